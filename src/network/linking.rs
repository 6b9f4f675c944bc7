//! Finding the links that the host did not declare.
//!
//! Open ends are paired nearest first. Whether two ends pair depends only on the ends that could
//! pair with them, and so on outwards, so an edit redoes just that cluster.

use std::cmp::Ordering;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::joint::ALIGNED;
use super::nodes::{Declared, Node, Nodes};
use super::shape::JOINT_REACH_M;
use crate::error::{Error, Result};
use crate::limits::MAX_CROWDED_ENDS;
use crate::phrase::phrase;
use crate::track::{End, TrackDesc, TrackEnd, TrackId, TrackKind, break_tie, compare};

/// Ends this near on each axis pair at any angle, as in the simulator.
const TOUCHING_M: f64 = 0.02;
/// A shorter track is no loop, however near its two ends are.
const SHORTEST_LOOP_M: f64 = 1.0;
const CELL_M: f64 = 0.5;

type Cell = (i32, i32);

fn cell_of(point: DVec3) -> Cell {
    (
        (point.x / CELL_M).floor() as i32,
        (point.z / CELL_M).floor() as i32,
    )
}

fn entered_points(desc: &TrackDesc) -> impl Iterator<Item = (End, DVec3)> {
    desc.ends()
        .iter()
        .map(|&end| (end, desc.entered_end(end).0))
}

/// Every track end, by its place in the plan.
#[derive(Debug, Default)]
pub(super) struct EndGrid {
    cells: FxHashMap<Cell, Vec<TrackEnd>>,
}

impl EndGrid {
    /// Refuses a track that would crowd a cell, not counting the ends of the track it replaces.
    pub(super) fn check_room(&self, desc: &TrackDesc, replaced: Option<TrackId>) -> Result<()> {
        for (_, point) in entered_points(desc) {
            let cell = cell_of(point);
            let there = self.cells.get(&cell).into_iter().flatten();
            let others = there.filter(|end| Some(end.track) != replaced).count();
            let own = entered_points(desc).filter(|(_, point)| cell_of(*point) == cell);
            if others + own.count() > MAX_CROWDED_ENDS {
                return Err(Error::Limit(phrase!(
                    "crowded-ends",
                    "more than {limit} track ends lie at x = {x}, z = {z}",
                    limit = MAX_CROWDED_ENDS,
                    x = point.x,
                    z = point.z
                )));
            }
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, node: &Node) {
        for (end, point) in entered_points(&node.desc) {
            self.cells
                .entry(cell_of(point))
                .or_default()
                .push(node.id.end(end));
        }
    }

    pub(super) fn remove(&mut self, node: &Node) {
        for (_, point) in entered_points(&node.desc) {
            let cell = cell_of(point);
            if let Some(ends) = self.cells.get_mut(&cell) {
                ends.retain(|end| end.track != node.id);
                if ends.is_empty() {
                    self.cells.remove(&cell);
                }
            }
        }
    }

    /// At least the ends that could share a joint at a point.
    pub(super) fn around(&self, point: DVec3) -> impl Iterator<Item = TrackEnd> {
        let (low, high) = (
            cell_of(point - JOINT_REACH_M),
            cell_of(point + JOINT_REACH_M),
        );
        let cells = (low.0..=high.0).flat_map(move |x| (low.1..=high.1).map(move |z| (x, z)));
        cells
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .copied()
    }
}

/// An end that may be paired.
#[derive(Clone, Copy)]
struct OpenEnd<'a> {
    node: &'a Node,
    end: End,
    point: DVec3,
}

impl<'a> OpenEnd<'a> {
    fn at(nodes: &'a Nodes, at: TrackEnd) -> Option<Self> {
        let (node, end) = (nodes.get(at.track).ok()?, at.end);
        let undeclared = |end: End| node.declared[end as usize] == Declared::Open;
        let open = match end {
            End::P1 if node.shape.has_toe => undeclared(End::P1) && undeclared(End::P3),
            End::P3 if node.shape.has_toe => false,
            _ => undeclared(end) && node.desc.ends().contains(&end),
        };
        let point = node.desc.entered_end(end).0;
        (open && node.desc.kind != TrackKind::Turntable).then_some(Self { node, end, point })
    }

    fn name(self) -> TrackEnd {
        self.node.id.end(self.end)
    }

    fn order(self, other: Self) -> Ordering {
        let place = |end: Self| [end.point.x, end.point.z, end.point.y];
        compare(&place(self), &place(other)).then_with(|| {
            break_tie(
                (&self.node.desc, self.name()),
                (&other.node.desc, other.name()),
            )
        })
    }
}

/// Two ends that could be linked.
struct Pair {
    /// Their places among the members of their cluster.
    ends: [u32; 2],
    /// The lowest goes first.
    rank: [f64; 4],
}

/// How well two ends pair, if they may.
fn rank(a: OpenEnd, b: OpenEnd) -> Option<[f64; 4]> {
    let gap = a.point - b.point;
    let (ours, theirs) = (&a.node.desc, &b.node.desc);
    if gap.length() >= JOINT_REACH_M || ours.kind.category() != theirs.kind.category() {
        return None;
    }
    let is_short =
        |end: OpenEnd| end.node.shape.paths[end.end.path()].curve.length_m() < SHORTEST_LOOP_M;
    if a.node.id == b.node.id && (a.end == b.end || is_short(a) || is_short(b)) {
        return None;
    }
    let touching = gap.abs().max_element() <= TOUCHING_M;
    let alike = match (
        a.node.shape.mouth(a.end).right,
        b.node.shape.mouth(b.end).right,
    ) {
        (Some(ours), Some(theirs)) => ours.dot(theirs),
        // A track of no length is taken into the chain, not left beside it.
        _ if touching => -2.0,
        _ => return None,
    };
    let allowed = if touching {
        alike < ALIGNED
    } else {
        alike <= -ALIGNED
    };
    // A passive track goes last, so that it never takes a link from another.
    let passive = ours.is_passive() || theirs.is_passive();
    allowed.then(|| {
        [
            f64::from(passive),
            f64::from(!touching),
            gap.length_squared(),
            alike,
        ]
    })
}

/// The open ends that `seed` can affect, and all the pairs among them, best first. `seen` gets
/// each member's place.
fn cluster<'a>(
    nodes: &'a Nodes,
    grid: &EndGrid,
    seed: OpenEnd<'a>,
    seen: &mut FxHashMap<TrackEnd, u32>,
) -> (Vec<OpenEnd<'a>>, Vec<Pair>) {
    let (mut members, mut pairs) = (vec![seed], Vec::new());
    seen.insert(seed.name(), 0);
    let mut next = 0;
    while let Some(&a) = members.get(next as usize) {
        let around = grid.around(a.point);
        for b in around.filter_map(|end| OpenEnd::at(nodes, end)) {
            let Some(rank) = rank(a, b) else { continue };
            let place = *seen.entry(b.name()).or_insert_with(|| {
                members.push(b);
                members.len() as u32 - 1
            });
            if next < place {
                let ends = [next, place];
                pairs.push(Pair { ends, rank });
            }
        }
        next += 1;
    }
    if pairs.len() > 1 {
        let mut in_order: Vec<_> = (0..members.len()).collect();
        in_order.sort_unstable_by(|&a, &b| members[a].order(members[b]));
        let mut turns = vec![0; members.len()];
        for (turn, member) in in_order.into_iter().enumerate() {
            turns[member] = turn;
        }
        let tie_break = |pair: &Pair| {
            let [a, b] = pair.ends.map(|end| turns[end as usize]);
            (a.min(b), a.max(b))
        };
        pairs.sort_unstable_by(|a, b| {
            compare(&a.rank, &b.rank).then_with(|| tie_break(a).cmp(&tie_break(b)))
        });
    }
    (members, pairs)
}

/// Brings the links up to date around the given ends, and names the tracks whose links changed.
/// With each end whose place or declaration changed, `seeds` must hold the end it was linked to.
pub(super) fn relink(nodes: &mut Nodes, grid: &EndGrid, seeds: &[TrackEnd]) -> Vec<TrackId> {
    let mut links = FxHashMap::default();
    let mut seen = FxHashMap::default();
    for &seed in seeds {
        let Ok(node) = nodes.get(seed.track) else {
            continue;
        };
        if let Some(open) = OpenEnd::at(nodes, seed) {
            if !seen.contains_key(&seed) {
                let (members, pairs) = cluster(nodes, grid, open, &mut seen);
                links.extend(members.iter().map(|end| (end.name(), None)));
                for pair in pairs {
                    let [a, b] = pair.ends.map(|end| members[end as usize].name());
                    if links[&a].is_none() && links[&b].is_none() {
                        links.extend([(a, Some(b)), (b, Some(a))]);
                    }
                }
            }
        } else if let Declared::Linked(other) = node.declared[seed.end as usize] {
            links.insert(seed, Some(other));
        } else {
            links.insert(seed, None);
        }
    }
    let changed = links.into_iter().filter(|&(at, link)| {
        std::mem::replace(&mut nodes[at.track].links[at.end as usize], link) != link
    });
    changed.map(|(at, _)| at.track).collect()
}
