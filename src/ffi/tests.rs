//! Faults of the library, which only a test build can be made to have.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use super::abi::mzt_status::{MZT_ERROR_INTERNAL, MZT_OK};
use super::abi::*;
use super::network::edit;
use crate::mesh::Chunk;

/// Drawing a track with this material panics.
const FAULTY: u64 = 0xfa17;

pub(crate) fn trip(chunks: &[Chunk]) {
    assert!(chunks[0].material != FAULTY, "a planted fault");
}

fn message() -> &'static str {
    // SAFETY: the message is a C string, and is read before the next call.
    let message = unsafe { CStr::from_ptr(mzt_error_message()) };
    message.to_str().unwrap()
}

#[track_caller]
fn given<T>(call: impl FnOnce(*mut T) -> mzt_status) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(out.as_mut_ptr()), MZT_OK, "{}", message());
    // SAFETY: a call that succeeds sets its output.
    unsafe { out.assume_init() }
}

/// Adds a track with one chunk of each material, and plans them.
unsafe fn plan(network: *mut mzt_network, materials: &[u64]) -> *mut mzt_plan {
    let mut desc = mzt_track_desc::default();
    desc.paths[0].end[2] = 500.0;
    // SAFETY: the caller's network is live, and the rest is made here.
    unsafe {
        let mut add = |&material| {
            desc.materials[1].id = material;
            given(|out| mzt_network_add(network, &desc, out))
        };
        let tracks: Vec<_> = materials.iter().map(&mut add).collect();
        let snapshot = given(|out| mzt_network_commit(network, out));
        let request = |track| given(|out| mzt_mesh_request_init(out, snapshot, track));
        let requests: Vec<_> = tracks.into_iter().map(request).collect();
        let plan =
            given(|out| mzt_plan_create(snapshot, requests.as_ptr(), requests.len(), null(), out));
        mzt_snapshot_destroy(snapshot);
        plan
    }
}

#[test]
fn a_panic_in_a_worker_is_a_status_and_the_context_carries_on() {
    let mut memory = [(); 3].map(|()| vec![0_u8; 1 << 20]);
    let buffers = memory.each_mut().map(|bytes| mzt_buffer {
        data: bytes.as_mut_ptr().cast(),
        size_bytes: bytes.len(),
    });
    // SAFETY: each handle is used while it lives, and the buffers outlive the builds.
    unsafe {
        let network = given(|out| mzt_network_create(null(), out));
        let context = given(|out| mzt_context_create(1, out));
        let (faulty, sound) = (plan(network, &[1, FAULTY, 1]), plan(network, &[1, 1, 1]));
        // A poll builds nothing where there is a worker, so the worker does it all.
        let on_the_worker = |plan| {
            let build = given(|out| mzt_plan_start(plan, context, buffers.as_ptr(), 3, out));
            while given(|out| mzt_build_poll(build, out)) == 0 {
                std::thread::yield_now();
            }
            mzt_build_collect(build)
        };
        assert_eq!(on_the_worker(faulty), MZT_ERROR_INTERNAL);
        assert_eq!(message(), "internal fault: a planted fault");
        assert_eq!(on_the_worker(sound), MZT_OK);
        assert_eq!(
            mzt_plan_build(faulty, null(), buffers.as_ptr(), 3),
            MZT_ERROR_INTERNAL
        );
        assert_eq!(mzt_plan_build(sound, context, buffers.as_ptr(), 3), MZT_OK);

        mzt_plan_destroy(faulty);
        mzt_plan_destroy(sound);
        mzt_context_destroy(context);
        mzt_network_destroy(network);
    }
}

#[test]
fn a_panic_in_an_edit_retires_the_network_and_spares_its_snapshots() {
    let desc = mzt_track_desc::default();
    // SAFETY: each handle is used while it lives.
    let (network, track, snapshot) = unsafe {
        let network = given(|out| mzt_network_create(null(), out));
        let track = given(|out| mzt_network_add(network, &desc, out));
        (
            network,
            track,
            given(|out| mzt_network_commit(network, out)),
        )
    };
    let status = entry!(|c| edit(c, network, |_| panic!("a planted fault")));
    assert_eq!(status, MZT_ERROR_INTERNAL);

    let (mut later, mut outline) = (null_mut(), MaybeUninit::uninit());
    // SAFETY: as above.
    unsafe {
        let statuses = [
            mzt_network_remove(network, track),
            mzt_network_outline(network, track, 0, outline.as_mut_ptr()),
            mzt_network_commit(network, &mut later),
        ];
        assert_eq!(statuses, [MZT_ERROR_INTERNAL; 3]);
        assert!(later.is_null() && message().contains("unusable"));
        mzt_network_destroy(network);
        given(|out| mzt_snapshot_track(snapshot, track, out));
        mzt_snapshot_destroy(snapshot);
    }
}
