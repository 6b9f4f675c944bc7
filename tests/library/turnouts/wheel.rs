//! Whether a wheel can run through: its flange has room, and its tread has a rail under it.

use glam::{DVec3, dvec3};
use maszyna_track::*;

use super::gauge_line::{GaugeLine, Seen, gauge_point, uncovered};
use super::layouts::GROOVED;
use super::routes::{Meeting, Route, Routes, SIDES, Stretch};
use super::triangles::{Part, Triangle};

/// The sizes of a wheel, and of the rails that it is made for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wheel {
    /// The width and the depth of the room that its flange needs, inside the gauge line.
    flange_m: f64,
    /// The width of its tread, outside the gauge line.
    tread_m: f64,
    /// The width of a rail's head, and of the flangeway that its track takes out of others, with play.
    head_m: f64,
    flangeway_m: f64,
}

impl Wheel {
    pub(super) const TRAIN: Self = Self {
        flange_m: 0.038,
        tread_m: 0.1025,
        head_m: 0.07,
        flangeway_m: 0.048,
    };
    const TRAM: Self = Self {
        flange_m: 0.025,
        tread_m: 0.065,
        head_m: 0.053,
        flangeway_m: 0.039,
    };

    pub(super) fn of(track: &Track) -> Self {
        match track.desc().profile.as_ref() == Some(&GROOVED) {
            true => Self::TRAM,
            false => Self::TRAIN,
        }
    }

    /// How far it has nothing under it where the flangeway of another wheel crosses its rail.
    ///
    /// A flangeway that is f wide takes f / sin α out of the rail. The two cuts are slanted, so across
    /// a head of width h they reach h / tan α towards each other. On a railway, that leaves 48 mm at a
    /// right angle, and nothing below 46°.
    pub(super) fn unavoidable_gap_m(self, other: Self, angle_rad: f64) -> f64 {
        ((other.flangeway_m - self.head_m * angle_rad.cos()) / angle_rad.sin()).max(0.0)
    }
}

/// Drawn rails are chords and a wheelset has play, so that room may lie this much to either side.
const PLAY_M: f64 = 0.005;
/// The room must also be open to this height above the rail, where the wheel itself is.
const HEADROOM_M: f64 = 0.1;
/// A rail carries the tread if it comes this near to the height of the true rail.
const CARRIES_WITHIN_M: f64 = 0.01;
/// The gap of a rail joint, which a wheel bridges anywhere.
const JOINT_GAP_M: f64 = 0.01;
/// Below this angle, a wheel is carried across any number of flangeways.
const STEEP_RAD: f64 = 0.35;
/// A flange keeps its place across the track over this length.
const SLICE_M: f64 = 0.01;

/// A stretch of one rail that a wheel cannot pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Failure<'a> {
    pub(super) stretch: Stretch<'a>,
    pub(super) side: Hand,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// The flangeway has only so much room at its narrowest.
    Blocked { room_m: f64, by: Part },
    /// No rail lies under the tread, for longer than a wheel may have to bridge there.
    Gap { allowed_m: f64 },
}

impl Failure<'_> {
    /// The middle of the stretch, on the gauge line.
    pub(super) fn place(&self) -> DVec3 {
        let Stretch { route, span_m } = self.stretch;
        gauge_point(route.line(), self.side, span_m[0].midpoint(span_m[1])).0
    }

    pub(super) fn describe(&self, name: &dyn Fn(TrackId) -> String) -> String {
        let Stretch {
            route,
            span_m: [from_m, to_m],
        } = self.stretch;
        let cause = match self.cause {
            Cause::Blocked { room_m, by } => {
                format!(
                    "{:.1} mm of flangeway left by {}",
                    room_m * 1e3,
                    by.describe(name)
                )
            }
            Cause::Gap { allowed_m } => format!(
                "no rail under the tread for {:.0} mm, where {:.0} mm are allowed",
                (to_m - from_m) * 1e3,
                allowed_m * 1e3
            ),
        };
        let (track, place) = (name(route.track.id()), self.place());
        format!(
            "{track}, path {}, {:?} rail, {from_m:.2} to {to_m:.2} m (x {:.2}, z {:.2}): {cause}",
            route.path, self.side, place.x, place.z
        )
    }
}

/// Runs a wheelset along some stretches, among the rails of all tracks.
pub(super) fn run<'a>(
    routes: &Routes,
    stretches: &[Stretch<'a>],
    topology: Topology,
) -> Vec<Failure<'a>> {
    let points = stretches.iter().flat_map(|stretch| {
        stretch
            .distances_m(1.0)
            .map(|s_m| stretch.route.line().point(s_m))
    });
    run_among(routes, stretches, &routes.rails_near(points, 1.5, topology))
}

/// The same among given triangles. The route's own switch is set for it; any other may stand
/// either way.
pub(super) fn run_among<'a>(
    routes: &Routes,
    stretches: &[Stretch<'a>],
    triangles: &[Triangle],
) -> Vec<Failure<'a>> {
    let mut failures = Vec::new();
    for &stretch in stretches {
        let Route { track, path } = stretch.route;
        let is_there = |triangle: &&Triangle| {
            triangle.part.track != track.id() || triangle.part.is_there_when_set_to(path)
        };
        let there: Vec<_> = triangles.iter().filter(is_there).collect();
        for side in SIDES {
            let found = run_one_wheel(stretch, side, &there, routes.meetings(stretch.route));
            failures.extend(found.into_iter().map(|(span_m, cause)| Failure {
                stretch: Stretch { span_m, ..stretch },
                side,
                cause,
            }));
        }
    }
    failures
}

fn run_one_wheel(
    stretch: Stretch,
    side: Hand,
    triangles: &[&Triangle],
    meetings: &[Meeting],
) -> Vec<([f64; 2], Cause)> {
    let (own, wheel) = (stretch.route.track.id(), Wheel::of(stretch.route.track));
    // Where the tread is carried, for each way that the other switches may be set.
    let (mut found, mut carried) = (Vec::new(), [Vec::new(), Vec::new()]);
    GaugeLine::new(stretch, side).walk(triangles, &mut |span_m, in_view| {
        find_blocks(
            wheel,
            span_m,
            &in_view.iter().collect::<Vec<_>>(),
            &mut found,
        );
        // Two tracks that cross each have their own unevenness, and the wheel steps between them.
        let near =
            (meetings.iter()).filter(|it| it.side == side && (it.s_m - span_m[0]).abs() < 0.5);
        let step_m = near.map(|it| it.step_m).fold(0.0, f64::min);
        for seen in in_view {
            let below_m = if seen.part.track == own { 0.0 } else { step_m };
            let tread = [
                dvec3(span_m[0], 0.0, below_m - CARRIES_WITHIN_M),
                dvec3(span_m[1], wheel.tread_m, CARRIES_WITHIN_M),
            ];
            let Some([from, to]) = seen.within(tread) else {
                continue;
            };
            for (set_to, spans) in carried.iter_mut().enumerate() {
                if seen.part.track == own || seen.part.is_there_when_set_to(set_to) {
                    spans.push([from.x, to.x]);
                }
            }
        }
    });
    for gap_m in carried
        .into_iter()
        .flat_map(|spans| uncovered(stretch.span_m, spans))
    {
        // A tread and a flangeway away, with a margin for unevenness.
        let is_here = |meeting: &&Meeting| {
            meeting.side == side && (gap_m[0] - 0.2..gap_m[1] + 0.2).contains(&meeting.s_m)
        };
        let crossed = meetings.iter().filter(is_here);
        let crossed = Vec::from_iter(crossed.map(|it| (Wheel::of(it.other), it.angle_rad)));
        // The cuts of two flangeways slant in different ways, so no head reaches in between them.
        let whole_m = |&(other, angle_rad): &(Wheel, f64)| other.flangeway_m / angle_rad.sin();
        let allowed_m = JOINT_GAP_M
            + match crossed[..] {
                [(other, angle_rad)] => wheel.unavoidable_gap_m(other, angle_rad),
                _ => crossed
                    .iter()
                    .filter(|it| it.1 > STEEP_RAD)
                    .map(whole_m)
                    .sum(),
            };
        let gap = (gap_m, Cause::Gap { allowed_m });
        if gap_m[1] - gap_m[0] > allowed_m && !found.contains(&gap) {
            found.push(gap);
        }
    }
    found
}

/// Adds the slices of a span in which a flange has no room, joined to those just before them.
fn find_blocks(
    wheel: Wheel,
    span_m: [f64; 2],
    in_view: &[&Seen],
    found: &mut Vec<([f64; 2], Cause)>,
) {
    let across_m = [-wheel.flange_m - PLAY_M, PLAY_M];
    let flangeway = [
        dvec3(span_m[0], across_m[0], -wheel.flange_m),
        dvec3(span_m[1], across_m[1], HEADROOM_M),
    ];
    let (taken, inside): (Vec<_>, Vec<_>) = in_view
        .iter()
        .filter_map(|&seen| {
            seen.within(flangeway)
                .map(|[low, high]| ([low.y, high.y], seen))
        })
        .unzip();
    let free = uncovered(across_m, taken.clone());
    let room_m = free.iter().map(|[from, to]| to - from).fold(0.0, f64::max);
    if room_m >= wheel.flange_m {
        return;
    }
    if span_m[1] - span_m[0] > SLICE_M {
        let middle_m = span_m[0].midpoint(span_m[1]);
        find_blocks(wheel, [span_m[0], middle_m], &inside, found);
        return find_blocks(wheel, [middle_m, span_m[1]], &inside, found);
    }
    let off_middle =
        |[from, to]: [f64; 2]| (from + wheel.flange_m / 2.0).max(-wheel.flange_m / 2.0 - to);
    let deepest = taken
        .into_iter()
        .zip(inside)
        .min_by(|a, b| off_middle(a.0).total_cmp(&off_middle(b.0)));
    let cause = Cause::Blocked {
        room_m,
        by: deepest.unwrap().1.part,
    };
    match found.last_mut() {
        Some((before_m, worst)) if span_m[0] - before_m[1] < SLICE_M => {
            before_m[1] = span_m[1];
            if matches!(*worst, Cause::Blocked { room_m: least_m, .. } if room_m < least_m) {
                *worst = cause;
            }
        }
        _ => found.push((span_m, cause)),
    }
}
