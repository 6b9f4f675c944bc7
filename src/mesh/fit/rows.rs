//! Measuring which rings of a drawn part can be left out.
//!
//! Each point is compared with the one at the same distance and the same place in the section. So the
//! ballast's texture keeps its place within the error, as the faces do.

use std::ops::Range;

use glam::Vec3A;

use crate::mesh::layout::VertexLayout;

/// The positions of a part, with a row for each ring.
#[derive(Default)]
pub(super) struct Rows {
    positions: Vec<Vec3A>,
    /// From the first ring.
    distances_m: Vec<f32>,
    /// Each row has so many sheets, of so many points.
    pub(super) points: usize,
    pub(super) sheets: usize,
    /// Whether it looks the same all along, as a rail does. A shift along it is then no error.
    pub(super) may_slide: bool,
    /// The rows that [`thin`](Self::thin) has left.
    pub(super) kept: Vec<usize>,
}

impl Rows {
    pub(super) fn load(
        &mut self,
        bytes: &[u8],
        layout: &VertexLayout,
        [points, sheets]: [usize; 2],
        distances_m: impl Iterator<Item = f64>,
    ) {
        (self.points, self.sheets) = (points, sheets);
        let vertices = bytes.chunks_exact(layout.stride);
        self.positions.clear();
        self.positions
            .extend(vertices.map(|vertex| position(&vertex[layout.position..])));
        let mut first_m = None;
        self.distances_m.clear();
        self.distances_m
            .extend(distances_m.map(|s_m| (s_m - *first_m.get_or_insert(s_m)) as f32));
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[Vec3A] {
        let width = self.points * self.sheets;
        &self.positions[row * width..][..width]
    }

    /// Keeps the first and the last of some rows, and makes each step between as long as fits.
    pub(super) fn thin(&mut self, rows: Range<usize>, error_m: Option<f32>) {
        self.kept.clear();
        let Some(error_m) = error_m else {
            return self.kept.extend(rows);
        };
        let (mut from, last) = (rows.start, rows.end - 1);
        self.kept.push(from);
        if self.fits([from, last], error_m) {
            return self.kept.push(last);
        }
        while from < last {
            // The step doubles until it fails. Then the gap is halved.
            let (mut fits, mut fails) = (from + 1, last + 1);
            while fails - fits > 1 {
                let to = match fails > last {
                    true => (2 * fits - from).min(last),
                    false => fits.midpoint(fails),
                };
                match self.fits([from, to], error_m) {
                    true => fits = to,
                    false => fails = to,
                }
            }
            from = fits;
            self.kept.push(from);
        }
    }

    /// Whether faces straight from one row to another pass within the error of the rows between:
    /// with their edges, and with the diagonals along which they are folded.
    fn fits(&self, [from, to]: [usize; 2], error_m: f32) -> bool {
        let (start, end, most) = (self.row(from), self.row(to), error_m * error_m);
        let along = match self.may_slide {
            true => (end[0] - start[0]).normalize_or_zero(),
            false => Vec3A::ZERO,
        };
        let from_m = self.distances_m[from];
        let per_m = 1.0 / (self.distances_m[to] - from_m).max(f32::MIN_POSITIVE);
        let row_fits = |row: usize| {
            let (here, share) = (self.row(row), (self.distances_m[row] - from_m) * per_m);
            // From the row, where the numbers are small.
            let off = |a: Vec3A, b: Vec3A| {
                let off = a + (b - a) * share;
                off.length_squared() - off.dot(along).powi(2)
            };
            let mut worst: f32 = 0.0;
            for first in (0..here.len()).step_by(self.points) {
                let mut before = end[first] - here[first];
                worst = worst.max(off(start[first] - here[first], before));
                for point in first + 1..first + self.points {
                    let (a, b) = (start[point] - here[point], end[point] - here[point]);
                    worst = worst.max(off(a, b)).max(off(a, before));
                    before = b;
                }
            }
            worst <= most
        };
        // The middle fails soonest.
        let middle = from.midpoint(to).max(from + 1);
        (middle..to).chain(from + 1..middle).all(row_fits)
    }
}

#[inline]
pub(super) fn position(bytes: &[u8]) -> Vec3A {
    let (floats, _) = bytes[..12].as_chunks();
    Vec3A::from([0, 1, 2].map(|axis| f32::from_ne_bytes(floats[axis])))
}
