//! Tracks that lie on others.

use std::collections::BTreeMap;

use glam::DVec3;
use maszyna_track::{Track, TrackKind};

use super::linking::Linking;
use super::tip::TOUCHING_M;

/// A track whose far end is this near to another's line lies on it. Far from the origin,
/// coordinates are rounded by as much.
const ON_TOP_M: f64 = 0.1;

/// The p1 of each track that repeats an earlier one, and an end of that one.
pub(super) fn duplicates(linking: &Linking) -> Vec<[usize; 2]> {
    let tips = &linking.tips;
    // Tiny fillers in a row are all within the tolerance of each other.
    let firsts = linking.firsts().filter(|&first| !tips[first].is_tiny());
    let pairs = firsts.filter_map(|first| {
        let is_same =
            |&other: &usize| other < first && coincide(tips[first].track, tips[other].track);
        Some([first, linking.touching(first).filter(is_same).min()?])
    });
    pairs.collect()
}

/// By its entry's index, an end of each track that lies on the start of a longer one, and that start.
pub(super) fn spares(linking: &Linking) -> BTreeMap<usize, [usize; 2]> {
    let tips = linking.tips.iter().enumerate().rev();
    tips.filter_map(|(at, tip)| Some((tip.index, [at, under(linking, at)?])))
        .collect()
}

/// Whether each path of one has a path of the other in its place, in either direction.
fn coincide(a: &Track, b: &Track) -> bool {
    let controls = |track: &Track, path: usize| track.paths()[path].outline().controls;
    let near = |(a, b): (&DVec3, &DVec3)| (a - b).abs().max_element() <= TOUCHING_M;
    let paths = 0..a.desc().kind.entered_paths();
    let has_twin = |ours: [DVec3; 4]| {
        paths.clone().map(|path| controls(b, path)).any(|theirs| {
            ours.iter().zip(&theirs).all(near) || ours.iter().rev().zip(&theirs).all(near)
        })
    };
    a.desc().kind == b.desc().kind && paths.clone().all(|path| has_twin(controls(a, path)))
}

/// The longer track that a plain one starts with and runs along, if it leads nowhere itself.
fn under(linking: &Linking, index: usize) -> Option<usize> {
    let (tip, far) = (linking.tips[index], linking.tips[index ^ 1]);
    let is_loose = tip.kind() == TrackKind::Plain && linking.links[index ^ 1].is_none();
    if !is_loose || tip.is_tiny() || tip.is_stop() {
        return None;
    }
    let lies_under = |&other: &usize| {
        let other = linking.tips[other];
        let path = other.path();
        other.is_railway()
            && other.runs_beside(tip)
            && other.length_m() > tip.length_m() + ON_TOP_M
            && path.point(path.nearest_s_m(far.point)).distance(far.point) <= ON_TOP_M
    };
    linking.touching(index).filter(lies_under).min()
}
