//! Every way in which a collector can pass under the wires.
//!
//! It stays on the wire that it came with, so one way has a pass for each span that it can be
//! entered under. Most have one.

use maszyna_track::Snapshot;
use rustc_hash::FxHashMap;

use super::walk::{Steps, Walk};
use super::wires::Wires;
use crate::railway::way::Way;
use crate::support::failure::Outcome;

pub(super) struct Pass {
    pub(super) way: Way,
    pub(super) steps: Steps,
    /// What [`Walk::advance`] gives for each step, up to the last one under a wire.
    rises_m: Vec<Option<f32>>,
    /// The span overhead, from each number of steps on at which it changes.
    spans: Vec<(usize, Option<usize>)>,
    /// The indices of the passes that lead to it, and of those that follow.
    pub(super) before: Vec<usize>,
    pub(super) after: Vec<usize>,
}

impl Pass {
    fn new(snapshot: &Snapshot, wires: &Wires, way: Way, span: Option<usize>) -> Outcome<Self> {
        let path = way.geometry(snapshot);
        let steps = Steps::along(path, way.forward);
        let mut walk = Walk::new(wires, path, steps, 0, span);
        let (mut rises_m, mut spans) = (Vec::new(), vec![(0, span)]);
        for passed in 1..=steps.count {
            if let Some(rise_m) = walk.advance()? {
                rises_m.resize(passed - 1, None);
                rises_m.push(Some(rise_m as f32));
            }
            let span = walk.wire.map(|wire| wire.span);
            if span != spans[spans.len() - 1].1 {
                spans.push((passed, span));
            }
        }
        Ok(Self {
            way,
            steps,
            rises_m,
            spans,
            before: Vec::new(),
            after: Vec::new(),
        })
    }

    /// Those of all ways on which trains take current.
    pub(super) fn all(
        snapshot: &Snapshot,
        wires: &Wires,
        is_ridden: impl Fn(Way) -> bool,
    ) -> Outcome<Vec<Self>> {
        let ways = Way::all(snapshot).flat_map(Way::and_back);
        let mut passes: Vec<Self> = Vec::new();
        let mut known: FxHashMap<Way, Vec<usize>> = FxHashMap::default();
        for start in ways.filter(|&way| is_ridden(way)) {
            // A train may raise its pantograph anywhere, and then gets the lowest wire.
            let lowest = wires.lowest(
                &start
                    .geometry(snapshot)
                    .pose(start.on_path_m(snapshot, 0.0)),
            )?;
            let mut waiting = vec![(start, None)];
            while let Some((way, before)) = waiting.pop() {
                let span = before.map_or(lowest, |at: usize| passes[at].span_after(usize::MAX));
                let known = known.entry(way).or_default();
                let same = known.iter().find(|&&at| passes[at].span_after(0) == span);
                let index = same.copied().unwrap_or(passes.len());
                if index == passes.len() {
                    known.push(index);
                    passes.push(Self::new(snapshot, wires, way, span)?);
                    let onward = way.onward(snapshot).filter(|&next| is_ridden(next));
                    waiting.extend(onward.map(|next| (next, Some(index))));
                }
                if let Some(before) = before {
                    passes[before].after.push(index);
                    passes[index].before.push(before);
                }
            }
        }
        Ok(passes)
    }

    pub(super) fn is_wired(&self) -> bool {
        !self.rises_m.is_empty()
    }

    pub(super) fn span_after(&self, passed: usize) -> Option<usize> {
        self.spans[self.spans.partition_point(|&(first, _)| first <= passed) - 1].1
    }

    /// For the step that follows so many.
    pub(super) fn rise_m(&self, passed: usize) -> Option<f64> {
        Some(f64::from((*self.rises_m.get(passed)?)?))
    }
}
