//! Time and memory at 1, 10 and 100 shifted copies of a scenery: the demo, or the file that
//! `SCENERY` names. Every figure is for one track or one call, so linear growth shows as a constant.

#![allow(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use maszyna_track::*;

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: as the caller vouches.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as the caller vouches.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The best time of a few runs in microseconds, the bytes that the result holds, and the result.
fn measure<T>(mut run: impl FnMut() -> T) -> (f64, f64, T) {
    let mut once = || {
        let (start, before) = (Instant::now(), LIVE_BYTES.load(Relaxed));
        let result = run();
        (
            start.elapsed().as_secs_f64() * 1e6,
            LIVE_BYTES.load(Relaxed).saturating_sub(before) as f64,
            result,
        )
    };
    let best_us = (0..4).map(|_| once().0).fold(f64::MAX, f64::min);
    let (_, bytes, result) = once();
    (best_us, bytes, result)
}

/// The whole text several times over, each copy 30 km from the one before.
fn copies(text: &[u8], count: usize) -> Vec<u8> {
    // The last line closes an entry that the file may leave unfinished.
    let copy = |index: usize| {
        [
            format!("\norigin {} 0 0\n", index * 30_000).as_bytes(),
            text,
            b"\nnode 0 0 none lines endline\nendorigin\n",
        ]
        .concat()
    };
    (0..count).flat_map(copy).collect()
}

fn main() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/demo.scn");
    let text = std::fs::read(std::env::var("SCENERY").unwrap_or(demo.into())).unwrap();
    let mut options = ReadOptions::default();
    (options.uneven, options.uneven_switch) = (Some(Uneven::new(18.0)), Some(Uneven::new(18.0)));

    println!(
        "copies\ttracks\tread_us\tread_bytes\tsettle_us\tsettle_bytes\tplan_bytes\tmesh_us\tpose_ns\tnear_ns\tedit_us"
    );
    for count in [1, 10, 100] {
        let text = copies(&text, count);
        let (read_us, read_bytes, scenery) =
            measure(|| Scenery::parse("copies", &*text, &options).unwrap());
        let (settle_us, settle_bytes, (mut snapshot, mut network)) = measure(|| {
            let mut network = Network::new(scenery.settings()).unwrap();
            scenery.add_to(&mut network);
            (network.commit(), network)
        });

        let requests: Vec<_> = snapshot.tracks().map(MeshRequest::new).collect();
        let plan = |requests| Plan::new(&snapshot, requests, MeshOptions::default()).unwrap();
        let (_, plan_bytes, _) = measure(|| plan(&requests));
        // Copy by copy, into the same buffers: a hundred would not fit in memory.
        let (sections, context) = (requests.chunks(requests.len() / count), Context::default());
        let first = sections.clone().next().unwrap();
        let mut buffers: Vec<_> = plan(first)
            .chunks()
            .iter()
            .map(|chunk| vec![0; 2 * chunk.size_bytes])
            .collect();
        let (mesh_us, ..) = measure(|| {
            sections
                .clone()
                .for_each(|section| plan(section).build(&context, &mut buffers).unwrap())
        });

        // The same tracks of the first copy, as a train or an editor would visit them.
        let ids: Vec<_> = first.iter().take(40).map(|it| it.track).collect();
        let path = |id| &snapshot.track(id).unwrap().paths()[0];
        let reach = Reach::new(3.0, 6.0).unwrap();
        let (pose_us, ..) =
            measure(|| ids.iter().for_each(|&id| _ = black_box(path(id).pose(1.0))));
        let (near_us, ..) = measure(|| {
            ids.iter().for_each(|&id| {
                _ = black_box(snapshot.displacement_near(path(id).point(1.0), reach))
            })
        });
        let (edit_us, ..) = measure(|| {
            for &id in &ids {
                let mut desc = network.desc(id).unwrap().clone();
                desc.uneven.overall_mm += 1.0;
                network.update(id, desc).unwrap();
                snapshot = network.commit();
            }
        });

        let each_track = [
            read_us,
            read_bytes,
            settle_us,
            settle_bytes,
            plan_bytes,
            mesh_us,
        ]
        .map(|total| total / requests.len() as f64);
        let each_call =
            [pose_us * 1e3, near_us * 1e3, edit_us].map(|total| total / ids.len() as f64);
        let figures: Vec<_> = each_track
            .iter()
            .chain(&each_call)
            .map(|figure| format!("{figure:.1}"))
            .collect();
        println!("{count}\t{}\t{}", requests.len(), figures.join("\t"));
    }
}
