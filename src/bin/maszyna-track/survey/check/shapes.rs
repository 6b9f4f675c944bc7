//! Faults in the shape of single tracks.

use glam::DVec3;
use maszyna_track::{End, PathDesc, Track, TrackId, TrackKind};
use rustc_hash::FxHashSet;

use super::finding::{Finding, Findings, Severity, that, this};
use super::kind::Kind;
use super::linking::{Linking, TOUCHING_M};
use crate::railway::world::World;

/// Authors join switches with fillers of a few millimetres, which do no harm.
const NO_LENGTH_M: f64 = 1e-4;
/// Control vectors of straights are rounded, so a smaller bow was not meant.
const BOW_M: f64 = 0.03;

/// Returns the tracks that have a duplicate or are one.
pub(super) fn check(
    world: &World,
    linking: &Linking,
    findings: &mut Findings,
) -> FxHashSet<TrackId> {
    let mut twins = FxHashSet::default();
    for (index, tip) in linking.tips.iter().enumerate() {
        let track = tip.track;
        if tip.end.is_start() {
            check_path(world, track, tip.end.path(), findings);
        }
        // Tiny fillers in a row are all within the tolerance of each other.
        if tip.end != End::P1 || tip.is_tiny() {
            continue;
        }
        let earlier = linking
            .around(tip.point, DVec3::splat(TOUCHING_M))
            .filter(|&other| other < index);
        let original = earlier
            .filter(|&other| coincide(track, linking.tips[other].track))
            .min();
        if let Some(original) = original.map(|other| linking.tips[other].track) {
            twins.extend([track.id(), original.id()]);
            let message = format!("{} repeats {}", this(world, track), that(world, original));
            let finding = Finding::on_track(world, track, middle(track, 0), message);
            findings.add(
                Severity::Warning,
                Kind::DuplicateTrack,
                "remove one of the two",
                finding,
            );
        }
    }
    twins
}

pub(super) fn middle(track: &Track, path: usize) -> DVec3 {
    let path = &track.paths()[path];
    path.point(path.length_m() / 2.0)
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

fn check_path(world: &World, track: &Track, path: usize, findings: &mut Findings) {
    let desc = track.desc();
    let mut warn = |kind, advice, fault: String, weight| {
        let name = match desc.kind.entered_paths() {
            1 => this(world, track),
            _ => format!(
                "path p{}-p{} of {}",
                2 * path + 1,
                2 * path + 2,
                this(world, track)
            ),
        };
        let finding =
            Finding::on_track(world, track, middle(track, path), format!("{name} {fault}"));
        findings.add(Severity::Warning, kind, advice, finding.weighing(weight));
    };
    // A three-way crossing has a path of no length, and crossings are never straightened.
    if desc.kind == TrackKind::Crossing {
        return;
    }
    let entered = &desc.paths[path];
    if track.paths()[path].length_m() < NO_LENGTH_M {
        let advice =
            "remove it, or move its ends apart; between two switches a few centimetres will do";
        warn(Kind::ZeroLength, advice, "ends where it starts".into(), 0.0);
    } else if entered.counts_as_straight() && bow_m(entered) > BOW_M {
        let advice = "make the first control vector 5 cm longer; within 2 cm of a third of the chord, it marks a straight";
        let fault = format!("is entered as a curve that bows by {:.2} m", bow_m(entered));
        warn(Kind::FlattenedCurve, advice, fault, bow_m(entered));
    }
}

/// How far the curve as entered leaves its chord.
fn bow_m(path: &PathDesc) -> f64 {
    const STEPS: u32 = 12;
    let chord = (path.end - path.start).normalize_or_zero();
    let [first, second] =
        [path.start_control, path.end_control].map(|control| control.reject_from_normalized(chord));
    let at = |t: f64| (3.0 * t * (1.0 - t) * first.lerp(second, t)).length();
    (1..STEPS)
        .map(|step| at(f64::from(step) / f64::from(STEPS)))
        .fold(0.0, f64::max)
}
