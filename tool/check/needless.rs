//! Tracks that should not be there: those of no length, and those that lie on others.

use glam::DVec3;
use maszyna_track::{End, Track, TrackKind};
use rustc_hash::FxHashSet;

use super::draft::{Draft, Mention, Remedy, Severity};
use super::fault::Fault;
use super::linking::Linking;
use super::tip::TOUCHING_M;

/// Authors join switches with fillers of a few millimetres, which do no harm.
const NO_LENGTH_M: f64 = 1e-4;
/// A track whose far end is this near to another's line lies on it. Far from the origin,
/// coordinates are rounded by as much.
const ON_TOP_M: f64 = 0.1;

/// Tracks whose wrong links are no findings of their own, as indices of the scenery's entries.
#[derive(Default)]
pub(super) struct Needless {
    /// Those that have a duplicate or are one.
    pub(super) twins: FxHashSet<usize>,
    /// Those that lie on the start of a longer track.
    pub(super) spares: FxHashSet<usize>,
}

pub(super) fn check(linking: &Linking, drafts: &mut Vec<Draft>) -> Needless {
    let mut needless = Needless::default();
    for (index, &tip) in linking.tips.iter().enumerate() {
        // A three-way crossing has a path of no length.
        if tip.end.is_start() && tip.kind() != TrackKind::Crossing && tip.length_m() < NO_LENGTH_M {
            let is_all = tip.kind().entered_paths() == 1;
            let remedy = is_all.then_some(Remedy::Remove {
                track: tip.index,
                twin: None,
            });
            let draft = Draft::new(Severity::Warning, Fault::ZeroLength, tip.entry.place);
            let subject = Mention::Path(tip.index, tip.end.path());
            drafts.push(draft.on(subject, tip.point).mended_by(remedy));
        }
        // Tiny fillers in a row are all within the tolerance of each other.
        if tip.end == End::P1 && !tip.is_tiny() {
            drafts.extend(duplicate(linking, index, &mut needless));
        }
    }
    for index in 0..linking.tips.len() {
        drafts.extend(spare(linking, index, &mut needless));
    }
    needless
}

fn duplicate(linking: &Linking, index: usize, needless: &mut Needless) -> Option<Draft> {
    let tip = linking.tips[index];
    let earlier = linking.touching(index).filter(|&other| other < index);
    let original = earlier.filter(|&other| coincide(tip.track, linking.tips[other].track));
    let original = linking.tips[original.min()?];
    needless.twins.extend([tip.index, original.index]);

    // The line is sound if it runs over one of the twins from end to end.
    let neighbours = linking
        .of_same_track(index)
        .flat_map(|end| linking.facing(end));
    let taken: FxHashSet<Option<usize>> = neighbours
        .map(|neighbour| linking.linked_track(neighbour))
        .collect();
    let takes_link = tip.is_railway() && (taken.len() > 1 || taken.contains(&None));
    let fault = Fault::Duplicate { takes_link };
    let draft = Draft::new(Severity::error_if(takes_link), fault, tip.entry.place)
        .on(tip.whole(), tip.middle())
        .against(original.whole(), original.entry.place);
    let (track, twin) = (tip.index, Some(original.index));
    Some(draft.mended_by(Remedy::Remove { track, twin }))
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

/// A plain track that starts with a longer one, runs along it, and leads nowhere.
fn spare(linking: &Linking, index: usize, needless: &mut Needless) -> Option<Draft> {
    let (tip, far) = (linking.tips[index], linking.tips[index ^ 1]);
    let is_known = needless.twins.contains(&tip.index) || needless.spares.contains(&tip.index);
    let is_loose = tip.kind() == TrackKind::Plain && linking.links[index ^ 1].is_none();
    if is_known || !is_loose || tip.is_tiny() || tip.is_stop() {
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
    let under = linking.tips[linking.touching(index).filter(lies_under).min()?];
    needless.spares.insert(tip.index);

    let mut neighbours = linking.facing(index);
    let takes_link = neighbours.any(|other| linking.linked_track(other) != Some(under.index));
    let length_m = tip.length_m();
    let fault = Fault::Spare {
        length_m,
        takes_link,
    };
    let draft = Draft::new(Severity::error_if(takes_link), fault, tip.entry.place)
        .on(tip.whole(), tip.middle())
        .against(under.whole(), under.entry.place);
    Some(draft.mended_by(Remedy::Remove {
        track: tip.index,
        twin: None,
    }))
}
