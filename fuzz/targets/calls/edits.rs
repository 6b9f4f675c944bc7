//! Calls that change the network.

use std::ptr::{null, null_mut};

use maszyna_track::abi::*;

use crate::Host;
use crate::output::{get, given, list, succeeds};

fn new_desc() -> mzt_track_desc {
    let mut desc = given(|out| unsafe { mzt_track_desc_init(out, size_of::<mzt_track_desc>()) });
    [desc.materials[0].id, desc.materials[1].id] = [1, 2];
    desc.uneven.overall_mm = 20.0;
    desc.joint_spacing_m = 15.0;
    desc
}

impl Host<'_> {
    fn desc_of(&self, track: mzt_track) -> mzt_track_desc {
        let mut desc = new_desc();
        succeeds(unsafe { mzt_network_desc(self.network, track, &mut desc) });
        desc
    }

    /// Adds a track that starts at an end of another.
    pub fn add(&mut self) {
        let other = self.track();
        let other = self.desc_of(other).paths;
        let ends = [other[0].end, other[1].end, other[0].start, other[1].start];
        let start = ends[self.input.below(4) as usize];
        let mut desc = new_desc();
        desc.kind = self.input.code(7);
        desc.profile = self.profile;
        let along_m = self.input.number(2.0);
        for (path, aside_m) in desc.paths.iter_mut().zip([0.0, 2.0]) {
            path.start = start;
            path.end = [start[0] + aside_m, start[1], start[2] + along_m];
        }
        self.input.alter(&mut desc);
        let pieces = desc.paths.map(|path| self.input.pieces(path));
        desc.pieces = pieces.each_ref().map(|pieces| pieces.as_ptr());
        desc.piece_counts = pieces.each_ref().map(|pieces| pieces.len() as u32);
        let added = get(|out| unsafe { mzt_network_add(self.network, &desc, out) });
        self.tracks.extend(added);
    }

    pub fn update(&mut self) {
        let track = self.track();
        let mut desc = self.desc_of(track);
        self.input.alter(&mut desc);
        // The attributes come back from their own text.
        let text =
            list(|text, room, count| unsafe { mzt_attributes_format(&desc, text, room, count) });
        let storage = text.filter(|_| self.input.any()).map(|text| {
            given(|out| unsafe {
                mzt_attributes_parse(
                    text.as_ptr(),
                    text.len(),
                    null(),
                    &mut desc,
                    out,
                    null_mut(),
                )
            })
        });
        succeeds(unsafe { mzt_network_update(self.network, track, &desc) });
        unsafe { mzt_attributes_destroy(storage.unwrap_or(null_mut())) };
    }

    pub fn rewire(&mut self) {
        let (network, track, end) = (self.network, self.track(), self.input.code(4));
        succeeds(unsafe {
            match self.input.below(5) {
                0 => mzt_network_remove(network, track),
                1 => mzt_network_unlink(network, track, end),
                2 => mzt_network_open_end(network, track, end),
                _ => mzt_network_link(network, track, end, self.track(), self.input.code(4)),
            }
        });
    }

    /// Gives the network a table with one wave in each set.
    pub fn retune(&mut self) {
        let mut table = String::new();
        for set in ["x", "y", "z", "tilt_x", "tilt_z"] {
            let [angle, length_m, weight] = [0.3, 4.0, 0.04].map(|step| self.input.number(step));
            table += &format!(
                "set {set} {angle}\n{} {}\n",
                5.0 + length_m.abs(),
                weight.abs()
            );
        }
        succeeds(unsafe {
            mzt_network_set_waves(self.network, table.as_ptr().cast(), table.len())
        });
    }

    /// Changes the settings, or the profile of the tracks to come.
    pub fn configure(&mut self) {
        let input = &mut self.input;
        if input.any() {
            let settings = mzt_settings {
                struct_size: size_of::<mzt_settings>() as u32,
                spline_fidelity: 1.0 + input.float(0.125),
                roll_fix: input.code(2),
                switch_trackbeds: input.code(2),
                portable_vectors: input.code(2),
                turnouts: input.code(3),
                keep_painted_sleepers: input.code(2),
            };
            succeeds(unsafe { mzt_network_configure(self.network, &settings) });
            return;
        }
        let points: Vec<_> = (0..input.below(12))
            .map(|_| mzt_profile_point {
                x_m: input.float(0.01),
                y_m: input.float(-0.01),
                normal: [input.float(0.1), input.float(0.1)],
                u: input.float(0.1),
            })
            .collect();
        let made = get(|out| unsafe { mzt_profile_create(points.as_ptr(), points.len(), out) });
        if let Some(profile) = made {
            unsafe { mzt_profile_destroy(std::mem::replace(&mut self.profile, profile)) };
        }
    }
}
