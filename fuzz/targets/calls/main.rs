//! A series of C calls, with any arguments but wild pointers. No call reports an internal fault, no
//! output is NaN or infinite, and a failed call writes nothing.

#![no_main]

mod edits;
mod input;
mod meshes;
mod output;
mod queries;

use std::ptr::{null, null_mut};

use maszyna_track::abi::*;

use input::Input;
use output::given;

/// The handles that a series has made. Those that it has not made yet are null.
struct Host<'a> {
    input: Input<'a>,
    network: *mut mzt_network,
    /// The latest, and the one before.
    snapshots: [*mut mzt_snapshot; 2],
    profile: *mut mzt_profile,
    context: *mut mzt_context,
    /// Every id that was given, stale ones too.
    tracks: Vec<mzt_track>,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut host = Host {
        input: Input::new(bytes),
        network: given(|out| unsafe { mzt_network_create(null(), out) }),
        snapshots: [null_mut(); 2],
        profile: null_mut(),
        context: null_mut(),
        tracks: Vec::new(),
    };
    while !host.input.is_empty() {
        host.step();
    }
    host.commit();
    host.survey();
});

impl Host<'_> {
    fn step(&mut self) {
        match self.input.below(18) {
            0..=3 => self.add(),
            4 => self.update(),
            5 | 6 => self.rewire(),
            7 => self.configure(),
            8 | 9 => self.commit(),
            10 => self.ask_of_a_path(),
            11 => self.ride(),
            12 => self.ask_of_the_model(),
            13 => self.compare(),
            16 => self.ask_of_buckles_and_turnouts(),
            17 => self.retune(),
            _ => self.build(),
        }
    }

    /// Mostly an id that was given.
    fn track(&mut self) -> mzt_track {
        match self.input.below(256) {
            255 => self.input.any(),
            pick if !self.tracks.is_empty() => self.tracks[pick as usize % self.tracks.len()],
            _ => 0,
        }
    }

    fn commit(&mut self) {
        let latest = given(|out| unsafe { mzt_network_commit(self.network, out) });
        unsafe { mzt_snapshot_destroy(self.snapshots[1]) };
        self.snapshots = [latest, self.snapshots[0]];
    }
}

impl Drop for Host<'_> {
    fn drop(&mut self) {
        unsafe {
            mzt_profile_destroy(self.profile);
            mzt_network_destroy(self.network);
            mzt_context_destroy(self.context);
            mzt_snapshot_destroy(self.snapshots[0]);
            mzt_snapshot_destroy(self.snapshots[1]);
        }
    }
}
