//! Runs: chains of plain tracks along which the rail joints keep their spacing.
//!
//! Distance is counted from the outer end with the lower coordinates. An edit recounts from
//! itself onwards, and trusts the count up to there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::linking::EndGrid;
use super::nodes::{Node, Nodes};
use super::stages::{Key, Place, RunPart};
use crate::track::{End, TrackEnd, TrackId, TrackKind, break_tie, compare};
use crate::uneven::dips;

fn has_joints(node: &Node) -> bool {
    let desc = &node.desc;
    desc.kind == TrackKind::Plain
        && desc.declared_dip_mm() > 0.0
        && dips::fit_between(desc.joint_spacing_m)
}

fn key(node: &Node, end: End) -> Key {
    let mouth = node.shape.mouth(end);
    let (point, right) = (mouth.point, mouth.right.unwrap_or_default());
    [point.x, point.z, point.y, right.x, right.z]
}

/// Whether another track with joints starts just as this one does. Any part of their descriptions
/// may then decide from which a run is counted.
fn has_twin(nodes: &Nodes, grid: &EndGrid, node: &Node) -> bool {
    [End::P1, End::P2].into_iter().any(|end| {
        let others = grid.around(node.desc.entered_end(end).0);
        others.filter(|at| at.track != node.id).any(|at| {
            let other = &nodes[at.track];
            has_joints(other) && key(other, at.end) == key(node, end)
        })
    })
}

fn input(nodes: &Nodes, node: &Node) -> Option<RunPart> {
    let link = |end: End| {
        let (other, other_end) = nodes.neighbour(node, end)?;
        let same = has_joints(other) && other.desc.joint_spacing_m == node.desc.joint_spacing_m;
        (same && !node.desc.is_passive()).then(|| other.id.end(other_end))
    };
    has_joints(node).then(|| RunPart {
        length_m: node.shape.paths[0].curve.length_m(),
        keys: [End::P1, End::P2].map(|end| key(node, end)),
        links: [End::P1, End::P2].map(link),
    })
}

/// Where a walk along a run stopped.
#[derive(Clone, Copy)]
struct Stop {
    /// The outer end that lies this way.
    outer: TrackEnd,
    /// The end through which a count from `outer` enters the walked tracks, and the count there.
    entry: TrackEnd,
    entry_m: f64,
}

struct Recount<'a> {
    nodes: &'a mut Nodes,
    /// For each run as it was, by its start: the count up to which no edit has touched it.
    intact_m: FxHashMap<TrackEnd, f64>,
    counted: FxHashSet<TrackId>,
    changed: Vec<TrackId>,
}

impl Recount<'_> {
    fn input(&self, id: TrackId) -> &RunPart {
        self.nodes[id]
            .running
            .input
            .as_ref()
            .expect("a run holds only tracks with joints")
    }

    fn lower(&self, a: TrackEnd, b: TrackEnd) -> TrackEnd {
        let key = |at: TrackEnd| &self.input(at.track).keys[at.end as usize];
        let whole = |at: TrackEnd| (&*self.nodes[at.track].desc, at);
        let order = || compare(key(a), key(b)).then_with(|| break_tie(whole(a), whole(b)));
        if a == b || order().is_le() { a } else { b }
    }

    /// Walks out through `from` to an outer end, or to a count that still holds. Gives the lowest
    /// end of all instead if the run is closed.
    fn walk(&self, from: TrackEnd) -> Result<Stop, TrackEnd> {
        let (mut exit, mut lowest) = (from, from);
        while let Some(next) = self.input(exit.track).links[exit.end as usize] {
            if let Some(place) = self.nodes[next.track].running.place
                && !place.closed
                && self
                    .intact_m
                    .get(&place.start)
                    .is_some_and(|&intact_m| place.entry_m < intact_m)
            {
                let entry_m = place.entry_m + self.input(next.track).length_m;
                return Ok(Stop {
                    outer: place.start,
                    entry: exit,
                    entry_m,
                });
            }
            exit = next.track.end(next.end.opposite());
            lowest = self.lower(lowest, self.lower(next, exit));
            if exit == from {
                return Err(lowest);
            }
        }
        Ok(Stop {
            outer: exit,
            entry: exit,
            entry_m: 0.0,
        })
    }

    fn recount(&mut self, seed: TrackId) {
        let ways = self
            .walk(seed.end(End::P1))
            .and_then(|a| Ok((a, self.walk(seed.end(End::P2))?)));
        let stop = match ways {
            Ok((a, b)) if self.lower(a.outer, b.outer) == a.outer => a,
            Ok((_, b)) => b,
            Err(lowest) => Stop {
                outer: lowest,
                entry: lowest,
                entry_m: 0.0,
            },
        };
        let (mut next, mut entry_m) = (Some(stop.entry), stop.entry_m);
        while let Some(at) = next.filter(|at| self.counted.insert(at.track)) {
            let input = *self.input(at.track);
            let (origin_m, sign) = match at.end {
                End::P1 => (entry_m, 1.0),
                _ => (entry_m + input.length_m, -1.0),
            };
            let place = Some(Place {
                start: stop.outer,
                closed: ways.is_err(),
                entry_m,
                origin_m,
                sign,
            });
            if std::mem::replace(&mut self.nodes[at.track].running.place, place) != place {
                self.changed.push(at.track);
            }
            entry_m += input.length_m;
            next = input.links[at.end.opposite() as usize];
        }
    }
}

/// Brings the runs of these tracks up to date, and names the tracks whose place in them changed.
pub(super) fn recount(nodes: &mut Nodes, grid: &EndGrid, ids: &[TrackId]) -> Vec<TrackId> {
    let (mut seeds, mut intact_m) = (Vec::new(), FxHashMap::default());
    for &id in ids {
        let node = &nodes[id];
        let input = input(nodes, node);
        if input == node.running.input && !(input.is_some() && has_twin(nodes, grid, node)) {
            continue;
        }
        let running = &mut nodes[id].running;
        running.input = input;
        if let Some(place) = running.place.take() {
            let intact_m = intact_m.entry(place.start).or_insert(f64::INFINITY);
            *intact_m = place.entry_m.min(*intact_m);
        }
        seeds.extend(input.map(|_| id));
    }
    let mut state = Recount {
        nodes,
        intact_m,
        counted: FxHashSet::default(),
        changed: Vec::new(),
    };
    for seed in seeds {
        if !state.counted.contains(&seed) {
            state.recount(seed);
        }
    }
    state.changed
}
