//! Calls that plan, build and compare meshes.

use maszyna_track::abi::*;

use crate::Host;
use crate::output::{FILLER, get, given, list, succeeds};

/// Larger plans are made but not built, to keep the fuzzer quick.
const MOST_BYTES: usize = 2 << 20;
const GUARD_BYTES: usize = 64;

impl Host<'_> {
    fn options(&mut self) -> mzt_mesh_options {
        let input = &mut self.input;
        let mut options = mzt_mesh_options {
            error_mm: [0.0, input.float(25.0)][input.below(2) as usize],
            struct_size: size_of::<mzt_mesh_options>() as u32,
            topology: input.code(2),
            tolerance_mm: input.float(1.0),
            layout: given(|out| unsafe { mzt_vertex_layout_init(out, input.below(4)) }),
        };
        let layout = &mut options.layout;
        for _ in 0..input.below(4) {
            let offset = (input.code(80) as i32).wrapping_sub(1);
            match input.below(7) {
                0 => layout.stride = input.code(120),
                1 => layout.position = offset,
                2 => layout.normal = offset,
                3 => layout.uv = offset,
                4 => layout.tangent = offset,
                5 => layout.direction_format = input.code(2),
                _ => layout.uv_format = input.code(2),
            }
        }
        options
    }

    pub fn compare(&mut self) {
        let ([after, before], options) = (self.snapshots, self.options());
        let made = get(|out| unsafe { mzt_changes_create(before, after, &options, out) });
        let Some(changes) = made else { return };
        list(|out, room, count| unsafe { mzt_changes_list(changes, out, room, count) }).unwrap();
        unsafe { mzt_changes_destroy(changes) };
    }

    fn request(&mut self) -> Option<mzt_mesh_request> {
        let (snapshot, track) = (self.snapshots[0], self.track());
        let mut request = get(|out| unsafe { mzt_mesh_request_init(out, snapshot, track) })?;
        if self.input.any() {
            request.origin = self.input.vector(100.0);
            request.drive_m = self.input.number(0.01);
            request.parts = self.input.code(4);
        }
        Some(request)
    }

    pub fn build(&mut self) {
        let requests: Vec<_> = (0..=self.input.below(4))
            .flat_map(|_| self.request())
            .collect();
        let (snapshot, options) = (self.snapshots[0], self.options());
        let plan = get(|out| unsafe {
            mzt_plan_create(snapshot, requests.as_ptr(), requests.len(), &options, out)
        });
        let Some(plan) = plan else { return };
        let chunks = list(|out, room, count| unsafe { mzt_plan_chunks(plan, out, room, count) });
        let chunks = chunks.unwrap();
        if chunks.iter().map(|chunk| chunk.size_bytes).sum::<usize>() <= MOST_BYTES {
            let indices = list::<u32>(|out, room, count| unsafe {
                mzt_plan_indices(plan, 4, out.cast(), room, count)
            });
            let (indices, built) = (indices.unwrap(), self.fill(plan, &chunks));
            for (chunk, bytes) in chunks.iter().zip(built.unwrap_or_default()) {
                let range = &indices[chunk.first_index..][..chunk.index_count];
                assert!(range.iter().all(|&index| (index as usize) < chunk.count));
                check_chunk(chunk, &options.layout, &bytes);
            }
        }
        unsafe { mzt_plan_destroy(plan) };
    }

    /// Builds a plan in one of the ways that there are, or cancels it.
    fn fill(&mut self, plan: *const mzt_plan, chunks: &[mzt_chunk]) -> Option<Vec<Vec<u8>>> {
        let room = |chunk: &mzt_chunk| vec![FILLER; chunk.size_bytes + GUARD_BYTES];
        let mut memory: Vec<_> = chunks.iter().map(room).collect();
        let lend = |bytes: &mut Vec<u8>| mzt_buffer {
            data: bytes.as_mut_ptr().cast(),
            size_bytes: bytes.len(),
        };
        let buffers: Vec<_> = memory.iter_mut().map(lend).collect();
        let (buffers, count, way) = (buffers.as_ptr(), buffers.len(), self.input.below(32));
        if way == 31 {
            unsafe { mzt_context_destroy(self.context) };
            self.context = given(|out| unsafe { mzt_context_create(self.input.below(3), out) });
        }
        if way < 16 {
            assert!(succeeds(unsafe {
                mzt_plan_build(plan, self.context, buffers, count)
            }));
            return Some(memory);
        }
        let build = given(|out| unsafe { mzt_plan_start(plan, self.context, buffers, count, out) });
        given(|out| unsafe { mzt_build_poll(build, out) });
        if way < 20 {
            unsafe { mzt_build_cancel(build) };
            return None;
        }
        assert!(succeeds(unsafe { mzt_build_collect(build) }));
        Some(memory)
    }
}

fn check_chunk(chunk: &mzt_chunk, layout: &mzt_vertex_layout, bytes: &[u8]) {
    let (bytes, guard) = bytes.split_at(chunk.size_bytes);
    assert!(chunk.count > 0 && guard == [FILLER; GUARD_BYTES]);

    let float_directions = usize::from(layout.direction_format == 0);
    let floats: &[(i32, usize)] = if chunk.primitive == mzt_primitive::MZT_PRIMITIVE_MATRICES as u32
    {
        &[(0, 16)]
    } else {
        &[
            (layout.position, 3),
            (layout.normal, 3 * float_directions),
            (layout.tangent, 4 * float_directions),
            (layout.uv, 2 * usize::from(layout.uv_format == 0)),
        ]
    };
    for &(offset, count) in floats.iter().filter(|span| span.0 != MZT_ABSENT) {
        for element in bytes.chunks(chunk.size_bytes / chunk.count) {
            let words = element[offset as usize..][..4 * count].as_chunks().0;
            let finite = words
                .iter()
                .all(|&word| f32::from_ne_bytes(word).is_finite());
            assert!(finite, "role {}, offset {offset}", chunk.role);
        }
    }
}
