//! Tracks that lie on others. Their wrong links are no findings of their own.

use glam::DVec3;
use maszyna_track::{Track, TrackKind};
use rustc_hash::FxHashSet;

use super::linking::Linking;
use super::tip::{TOUCHING_M, Tip};

/// A track whose far end is this near to another's line lies on it. Far from the origin,
/// coordinates are rounded by as much.
const ON_TOP_M: f64 = 0.1;

#[derive(Default)]
pub(super) struct Needless {
    /// The p1 of each duplicate, and an end of its original, as indices of tips.
    pub(super) duplicates: Vec<[usize; 2]>,
    /// The same for each track that lies on the start of a longer one.
    pub(super) on_top: Vec<[usize; 2]>,
    /// The indices of the entries that have a duplicate or are one.
    pub(super) twins: FxHashSet<usize>,
    /// The same for those that lie on top.
    pub(super) spares: FxHashSet<usize>,
}

impl Needless {
    pub(super) fn new(linking: &Linking) -> Self {
        let (tips, mut needless) = (&linking.tips, Self::default());
        // Tiny fillers in a row are all within the tolerance of each other.
        for first in linking.firsts().filter(|&first| !tips[first].is_tiny()) {
            let is_same =
                |&other: &usize| other < first && coincide(tips[first].track, tips[other].track);
            if let Some(original) = linking.touching(first).filter(is_same).min() {
                needless
                    .twins
                    .extend([first, original].map(|at| tips[at].index));
                needless.duplicates.push([first, original]);
            }
        }
        for (at, tip) in tips.iter().enumerate() {
            if !needless.twins.contains(&tip.index)
                && let Some(under) = under(linking, at)
                && needless.spares.insert(tip.index)
            {
                needless.on_top.push([at, under]);
            }
        }
        needless
    }

    /// Whether a link joins two ends that leave side by side, other than those of needless tracks.
    pub(super) fn turns_back(&self, a: Tip, b: Tip) -> bool {
        let are_twins = [a, b].iter().all(|tip| self.twins.contains(&tip.index));
        let is_excused =
            |tip: Tip| tip.is_tiny() || tip.is_stop() || self.spares.contains(&tip.index);
        a.runs_beside(b) && !are_twins && !is_excused(a) && !is_excused(b)
    }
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
