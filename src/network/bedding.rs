//! The ballast's material, which switches and the tracks beside them inherit from the nearest
//! track that has its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::nodes::{Node, Nodes};
use super::stages::BallastSource;
use crate::track::{End, Material, Settings, TrackId, TrackKind};

fn input(nodes: &Nodes, node: &Node, settings: Settings) -> BallastSource {
    let desc = &node.desc;
    let mut sources =
        [End::P1, End::P2].map(|end| nodes.neighbour(node, end).map(|(other, _)| other));
    let inherits = (desc.settings.inherits_ballast).unwrap_or(settings.switch_trackbeds);
    let (own, inherits) = match desc.kind {
        TrackKind::Switch if inherits => (desc.trackbed, true),
        TrackKind::Switch if settings.switch_trackbeds => {
            // As it draws a switch that still has none, the simulator asks the plain track beside it.
            sources =
                sources.map(|other| other.filter(|other| other.desc.kind == TrackKind::Plain));
            (desc.trackbed, true)
        }
        TrackKind::Plain => {
            let touches_switch = sources.iter().flatten().any(|other| other.is_switch());
            (desc.materials[1], touches_switch && inherits)
        }
        TrackKind::Turntable => (desc.materials[1], false),
        _ => (None, false),
    };
    match own.filter(|_| desc.visible) {
        Some(material) => BallastSource::Own(material),
        None if inherits => BallastSource::Heir(sources.map(|source| source.map(|other| other.id))),
        None => BallastSource::Bare,
    }
}

/// The tracks that inherit through this one.
fn heirs(nodes: &Nodes, id: TrackId) -> impl Iterator<Item = TrackId> {
    let linked = nodes[id].links.into_iter().flatten().map(|link| link.track);
    linked.filter(move |&other| {
        matches!(nodes[other].bedding.input, BallastSource::Heir(sources) if sources.contains(&Some(id)))
    })
}

/// The best that a track can have from what is known so far.
fn offer(nodes: &Nodes, id: TrackId) -> Option<(Material, u32)> {
    match nodes[id].bedding.input {
        BallastSource::Bare => None,
        BallastSource::Own(material) => Some((material, 0)),
        BallastSource::Heir(sources) => {
            let known = sources
                .into_iter()
                .flatten()
                .filter_map(|id| nodes[id].bedding.found);
            known
                .min_by_key(|(_, steps)| *steps)
                .map(|(material, steps)| (material, steps + 1))
        }
    }
}

/// Brings these tracks and their heirs up to date, and names those whose material changed.
pub(super) fn inherit(nodes: &mut Nodes, ids: &[TrackId], settings: Settings) -> Vec<TrackId> {
    let mut pending = Vec::new();
    for &id in ids {
        let input = input(nodes, &nodes[id], settings);
        nodes[id].bedding.is_undrawn = nodes[id].is_switch() && !settings.switch_trackbeds;
        if std::mem::replace(&mut nodes[id].bedding.input, input) != input {
            pending.push(id);
        }
    }

    // Forget whatever has lost its source, then fill in, nearest first. Both stop at a track that
    // is offered what it has.
    let (mut before, mut unsure) = (FxHashMap::default(), Vec::new());
    let mut replace = |nodes: &mut Nodes, id: TrackId, found| {
        before.entry(id).or_insert(nodes[id].bedding.material());
        nodes[id].bedding.found = found;
    };
    while let Some(id) = pending.pop() {
        let found = nodes[id].bedding.found;
        if found.is_some() && found != offer(nodes, id) {
            replace(nodes, id, None);
            pending.extend(heirs(nodes, id));
        }
        unsure.push(id);
    }
    let queued = |nodes: &Nodes, id| offer(nodes, id).map(|(_, steps)| Reverse((steps, id)));
    let mut queue: BinaryHeap<_> = unsure.iter().filter_map(|&id| queued(nodes, id)).collect();
    while let Some(Reverse((_, id))) = queue.pop() {
        let offer = offer(nodes, id);
        if nodes[id].bedding.found != offer {
            replace(nodes, id, offer);
            queue.extend(heirs(nodes, id).filter_map(|heir| queued(nodes, heir)));
        }
    }
    let changed = before
        .into_iter()
        .filter(|&(id, material)| nodes[id].bedding.material() != material);
    changed.map(|(id, _)| id).collect()
}
