//! The meshes of several tracks, joined for one draw call.

use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::rows::{Rows, position};
use crate::mesh::chunk::{Chunk, Role};
use crate::mesh::indices::{fan_corners, quad_corners};
use crate::mesh::kernel::MATRIX_BYTES;
use crate::mesh::layout::VertexLayout;
use crate::mesh::options::{MeshOptions, Topology};
use crate::track::TrackId;

/// What one track has in a [`Merged`] mesh, in one role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchPart {
    /// The track.
    pub track: TrackId,
    /// What it shows.
    pub role: Role,
    /// Its vertices, or its matrices.
    pub vertices: Range<u32>,
    /// Its indices, which count from the first vertex of the whole mesh. They can be drawn alone.
    pub indices: Range<u32>,
}

/// Indexed triangles, or a list of matrices as in [`Primitive`](crate::Primitive).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merged {
    /// The vertices in the caller's layout, with zeros between the attributes; or the matrices.
    pub bytes: Vec<u8>,
    /// How many of those it has.
    pub count: u32,
    /// A list of triangles, or one strip, as the [`Topology`] says.
    pub indices: Vec<u32>,
    /// Whose they are.
    pub parts: Vec<BatchPart>,
    /// The lowest and the highest corner of a box around its positions.
    pub corners: [Vec3; 2],
}

impl Default for Merged {
    fn default() -> Self {
        Self {
            bytes: Vec::new(),
            count: 0,
            indices: Vec::new(),
            parts: Vec::new(),
            corners: [Vec3::INFINITY, Vec3::NEG_INFINITY],
        }
    }
}

impl Merged {
    /// What a renderer keeps of it.
    pub(crate) fn size_bytes(&self) -> usize {
        self.bytes.len() + size_of_val(self.indices.as_slice())
    }

    /// Empties it, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.indices.clear();
        self.parts.clear();
        (self.count, self.corners) = (0, Self::default().corners);
    }

    /// Its triangles, if they are a list, and the vertices have this layout.
    pub(crate) fn triangles(&self, layout: VertexLayout) -> impl Iterator<Item = [Vec3A; 3]> {
        let corner = move |index: u32| {
            position(&self.bytes[index as usize * layout.stride + layout.position..])
        };
        let (triangles, _) = self.indices.as_chunks();
        triangles.iter().map(move |corners| corners.map(corner))
    }

    /// Lists what `add` adds as a part.
    pub(super) fn add_part(&mut self, chunk: &Chunk, add: impl FnOnce(&mut Self)) {
        let (first_vertex, first_index) = (self.count, self.indices.len() as u32);
        add(self);
        if self.count > first_vertex {
            // What joins its strip to the one before is not its own.
            let is_own = |&at: &u32| {
                self.indices
                    .get(at as usize)
                    .is_none_or(|&index| index >= first_vertex)
            };
            let first_index = if is_own(&first_index) {
                first_index
            } else {
                first_index + 2
            };
            self.parts.push(BatchPart {
                track: chunk.track,
                role: chunk.role,
                vertices: first_vertex..self.count,
                indices: first_index..self.indices.len() as u32,
            });
        }
    }

    /// Adds the kept rows of a part whose vertices are `bytes`, and the faces between them.
    pub(super) fn add_rows(&mut self, rows: &Rows, bytes: &[u8], form: &MeshOptions) {
        let (first, width) = (self.count as usize, rows.points * rows.sheets);
        let (row_bytes, quad) = (width * form.layout.stride, quad_corners(width));
        for &row in &rows.kept {
            self.bytes
                .extend_from_slice(&bytes[row * row_bytes..][..row_bytes]);
            self.enclose(rows.row(row).iter().copied());
        }
        for sheet in 0..(rows.kept.len() - 1) * rows.sheets {
            let (start, end) = (
                first + sheet * rows.points,
                first + (sheet + 1) * rows.points,
            );
            if form.topology == Topology::Strips {
                let sides = (start..end).flat_map(|corner| [corner, corner + width]);
                self.add_strip(start, sides);
                continue;
            }
            for corner in start..end - 1 {
                self.indices
                    .extend_from_slice(&quad.map(|step| (corner + step) as u32));
            }
        }
    }

    pub(super) fn add_fan(&mut self, bytes: &[u8], form: &MeshOptions) {
        let (first, vertices) = (self.count as usize, bytes.chunks_exact(form.layout.stride));
        for triangle in 0..vertices.len() - 2 {
            let [a, b, c] = fan_corners(triangle).map(|corner| first + corner);
            match form.topology {
                Topology::Strips => self.add_strip(a, [a, b, c, c].into_iter()),
                Topology::Indexed => self.indices.extend([a, b, c].map(|corner| corner as u32)),
            }
        }
        self.bytes.extend_from_slice(bytes);
        self.enclose(vertices.map(|vertex| position(&vertex[form.layout.position..])));
    }

    /// Adds an even number of corners. The last corner before them and the first of them stand twice,
    /// so the triangles between have no area.
    #[inline]
    fn add_strip(&mut self, first: usize, corners: impl Iterator<Item = usize>) {
        if let Some(&last) = self.indices.last() {
            self.indices.extend([last, first as u32]);
        }
        self.indices.extend(corners.map(|corner| corner as u32));
    }

    pub(super) fn add_matrices(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        let matrices = bytes.chunks_exact(MATRIX_BYTES);
        self.enclose(matrices.map(|matrix| position(&matrix[MATRIX_BYTES / 4 * 3..])));
    }

    /// Counts the vertices that were added, and widens the box for them.
    fn enclose(&mut self, positions: impl ExactSizeIterator<Item = Vec3A>) {
        self.count += positions.len() as u32;
        let widen = |[low, high]: [Vec3A; 2], at: Vec3A| [low.min(at), high.max(at)];
        let corners = positions.fold(self.corners.map(Vec3A::from), widen);
        self.corners = corners.map(Vec3::from);
    }
}
