//! Finds things by their place in plan.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

/// Square cells, each with the numbers of the things that may reach into it.
pub(super) struct Grid {
    cell_m: f64,
    cells: FxHashMap<[i64; 2], Vec<usize>>,
}

impl Grid {
    /// Each thing lies within a radius of a line.
    pub(super) fn new(cell_m: f64, things: impl Iterator<Item = ([DVec3; 2], f64)>) -> Self {
        let mut cells = FxHashMap::<_, Vec<usize>>::default();
        for (index, (line, radius_m)) in things.enumerate() {
            for key in keys(cell_m, line, radius_m) {
                let cell = cells.entry(key).or_default();
                if cell.last() != Some(&index) {
                    cell.push(index);
                }
            }
        }
        Self { cell_m, cells }
    }

    /// At least the things within a radius of a line, in rising order.
    pub(super) fn near(&self, line: [DVec3; 2], radius_m: f64) -> Vec<usize> {
        let cells = keys(self.cell_m, line, radius_m).filter_map(|key| self.cells.get(&key));
        let mut found: Vec<_> = cells.flatten().copied().collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The pairs that share a cell, whose keys lie within a reach, and that are `wanted`: each once,
    /// in rising order.
    pub(super) fn pairs(
        &self,
        (key, reach): (impl Fn(usize) -> f64, f64),
        wanted: impl Fn(usize, usize) -> bool,
    ) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for cell in self.cells.values() {
            let mut cell = Vec::from_iter(cell.iter().map(|&thing| (key(thing), thing)));
            cell.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            for (place, &(least, a)) in cell.iter().enumerate() {
                let near = cell[place + 1..]
                    .iter()
                    .take_while(|b| b.0 <= least + reach);
                let near = near.map(|&(_, b)| [a.min(b), a.max(b)]);
                pairs.extend(near.filter(|&[a, b]| wanted(a, b)));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}

fn keys(cell_m: f64, line: [DVec3; 2], radius_m: f64) -> impl Iterator<Item = [i64; 2]> {
    let [start, end] = line.map(|point| point.xz());
    let steps = (start.distance(end) / cell_m) as u32 + 1;
    (0..steps).flat_map(move |step| {
        let [a, b] =
            [step, step + 1].map(|step| start.lerp(end, f64::from(step) / f64::from(steps)));
        let [low, high] = [a.min(b) - radius_m, a.max(b) + radius_m].map(|corner| {
            (corner / cell_m)
                .floor()
                .to_array()
                .map(|index| index as i64)
        });
        (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |z| [x, z]))
    })
}
