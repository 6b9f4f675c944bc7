//! Placing rings so that the drawn rails stay within a tolerance of the true ones.
//!
//! A chord of length h leaves a curve by at most h²/8 times the curve's second derivative, and a
//! wave by at most twice its height. Adding these bounds up takes no sample of the field, so it
//! costs far less than the mesh does.

use std::f64::consts::{PI, TAU};

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles};

use super::stations::Division;
use crate::network::{Track, TrackKind, TrackPath};
use crate::path::Centreline;
use crate::simd::LANES;
use crate::smooth::{MAX_BEND, MAX_SLOPE, smoothstep};
use crate::uneven::waves::{TILT_X, TILT_Z, WAVES, WaveSet, X, Y, Z};
use crate::uneven::{Fade, Strength, dips};

const SHORTEST_PIECE_M: f64 = 0.05;
/// A ring is not placed this near the one before.
const SLIVER_M: f64 = 0.02;

/// Divides a track for a tolerance, adding its distances to `listed` if they are uneven.
pub(super) fn divide(track: &Track, tolerance_m: f64, listed: &mut Vec<f64>) -> Division {
    match track.desc().kind {
        TrackKind::Crossing | TrackKind::Tributary => Division::Split(1),
        // The blades keep their shape only if the simulator's rings stay.
        TrackKind::Switch => {
            let split = |path: &TrackPath| {
                let budget = Budget::new(path, tolerance_m);
                let piece_m = budget.longest_piece_m(budget.eases[0].plus(budget.eases[1]));
                (path.length_m() / f64::from(path.pieces()) / piece_m).ceil() as usize
            };
            Division::Split(track.paths().iter().map(split).fold(1, usize::max))
        }
        _ => {
            let first = listed.len();
            list_rings(&track.paths()[0], tolerance_m, listed);
            Division::Listed(first..listed.len())
        }
    }
}

/// Puts rings where each dip and each eased end begins and ends, and fills in evenly between.
fn list_rings(path: &TrackPath, tolerance_m: f64, listed: &mut Vec<f64>) {
    let (length_m, ease_m) = (path.length_m(), path.line.ease_m);
    let mut budget = Budget::new(path, tolerance_m);
    // A bump too low to need rings of its own is paid for everywhere instead.
    let bumps = [budget.dip, budget.eases[0], budget.eases[1]];
    let [dip, start, end] = bumps.map(|bump| {
        let low = bump.height_m < budget.allowed_m / 4.0;
        budget.allowed_m -= if low { bump.height_m } else { 0.0 };
        (!low).then_some(bump)
    });
    let joints = dip.and(path.course).and_then(|course| course.joints);
    let open_m = budget.longest_piece_m(Bump::default());
    let dipped_m = dip.map_or(open_m, |dip| budget.longest_piece_m(dip));

    listed.push(0.0);
    let mut from_m = 0.0;
    while from_m < length_m {
        let probe_m = from_m + SLIVER_M;
        let (mut to_m, mut dipped) = (length_m, false);
        if let Some(joints) = joints {
            let past_m = joints.past_nearest_m(probe_m);
            let marks_m = [
                -dips::REACH_M,
                0.0,
                dips::REACH_M,
                joints.spacing_m - dips::REACH_M,
            ];
            let mark_m = marks_m.into_iter().find(|&mark_m| mark_m > past_m);
            to_m = mark_m.map_or(to_m, |mark_m| to_m.min(probe_m + mark_m - past_m));
            dipped = past_m.abs() < dips::REACH_M;
        }
        let eased = match (start, end) {
            (Some(_), _) if probe_m < ease_m => (start, ease_m),
            (_, Some(_)) if probe_m < length_m - ease_m => (None, length_m - ease_m),
            _ => (end, length_m),
        };
        to_m = to_m.min(eased.1);
        if length_m - to_m < SLIVER_M {
            to_m = length_m;
        }
        let piece_m = match (eased.0, dip.filter(|_| dipped)) {
            (Some(ease), dip) => budget.longest_piece_m(ease.plus(dip.unwrap_or_default())),
            (None, Some(_)) => dipped_m,
            (None, None) => open_m,
        };
        let pieces = ((to_m - from_m) / piece_m).ceil().max(1.0);
        listed.extend((1..pieces as u32).map(|i| from_m + (to_m - from_m) * f64::from(i) / pieces));
        listed.push(to_m);
        from_m = to_m;
    }
}

/// A shape with a bounded second derivative, and a height that no chord is further from it than.
#[derive(Clone, Copy, Default)]
struct Bump {
    bend_per_m: f64,
    height_m: f64,
}

impl Bump {
    fn plus(self, other: Self) -> Self {
        Self {
            bend_per_m: self.bend_per_m + other.bend_per_m,
            height_m: self.height_m + other.height_m,
        }
    }

    fn error_m(self, piece_m: f64) -> f64 {
        (self.bend_per_m * piece_m * piece_m / 8.0).min(self.height_m)
    }
}

/// The most that a faded strength reaches along a path, and its derivatives.
#[derive(Clone, Copy)]
struct Envelope {
    peak: f64,
    slope: f64,
    bend: f64,
    /// On a path shorter than its two fades, they meet at an angle: the jump in slope.
    kink: f64,
}

/// The envelopes of up, side, cross and dip.
fn envelopes(fade: &Fade, length_m: f64) -> [Envelope; 4] {
    let rise = (fade.ends_mm[1] - fade.ends_mm[0]).abs() / length_m;
    let gaps = fade.ends_mm.map(|end_mm| (fade.own_mm - end_mm).abs());
    let gap = gaps[0].max(gaps[1]) / Fade::REACH_M;
    let slope = (rise + gap) * MAX_SLOPE;
    let bend = (rise / length_m + gap / Fade::REACH_M) * MAX_BEND
        + rise * gap * (2.0 * MAX_SLOPE * MAX_SLOPE);
    let in_metres = |mm: DVec4| Strength::from_mm(mm).to_array();
    let kink = gap * (2.0 * smoothstep(length_m / 2.0 / Fade::REACH_M).1);
    let [peak, slope, bend, kink] = [fade.peak_mm(), slope, bend, kink].map(in_metres);
    [0, 1, 2, 3].map(|i| Envelope {
        peak: peak[i],
        slope: slope[i],
        bend: bend[i],
        kink: kink[i],
    })
}

/// A path's directions in plan: none is further than `spread` from the unit vector `mean`.
#[derive(Clone, Copy)]
struct Headings {
    mean: DVec2,
    spread: f64,
}

impl Headings {
    fn of(line: &Centreline) -> Self {
        let mean = line.curve.chord().xz().normalize_or(DVec2::X);
        let legs = line
            .curve
            .control_polygons()
            .flat_map(|[a, b, c, d]| [b - a, c - b, d - c]);
        let legs = legs.filter_map(|leg| leg.xz().try_normalize());
        Self {
            mean,
            spread: legs.map(|leg| leg.distance(mean)).fold(0.0, f64::max),
        }
    }

    /// The most radians for each metre that a wave has along the path, and across it.
    fn wave_numbers(self, set: &WaveSet, wave: usize) -> [f64; 2] {
        let k = DVec2::new(set.turns_x[wave], set.turns_z[wave]) * TAU;
        let bound = |part: f64| (part.abs() + k.length() * self.spread).min(k.length());
        [k.dot(self.mean), k.perp_dot(self.mean)].map(bound)
    }
}

/// All that makes one path's chords leave its rails, and how much of that is allowed.
struct Budget {
    allowed_m: f64,
    length_m: f64,
    curvature_per_m: f64,
    /// The waves along x, up and along z.
    waves: [ArrayVec<Bump, { 3 * LANES }>; 3],
    kink: f64,
    dip: Bump,
    eases: [Bump; 2],
}

impl Budget {
    fn new(path: &TrackPath, tolerance_m: f64) -> Self {
        let (line, length_m) = (&path.line, path.length_m().max(SLIVER_M));
        let half_width_m = path.sizes[0].width_m.max(path.sizes[1].width_m) / 2.0;
        let curvature = line.curve.max_curvature();
        let eases = line.misfits.map(|misfit| {
            let height_m = misfit.position.length() + misfit.right.length() * half_width_m;
            Bump {
                bend_per_m: height_m * MAX_BEND / (line.ease_m * line.ease_m),
                height_m,
            }
        });
        let mut budget = Self {
            allowed_m: tolerance_m,
            length_m,
            curvature_per_m: curvature * (1.0 + curvature * half_width_m),
            waves: Default::default(),
            kink: 0.0,
            dip: Bump::default(),
            eases,
        };
        let Some(course) = &path.course else {
            return budget;
        };

        let [up, side, cross, dip] = envelopes(&course.fade, length_m);
        let headings = Headings::of(line);
        // An axle follows the field at the centre line, and each rail the field at its own place.
        let mut axle_off_m = DVec3::ZERO;
        let sets = [
            (0, &WAVES[X], side, 1.0),
            (1, &WAVES[Y], up, 1.0),
            (2, &WAVES[Z], side, 1.0),
            (1, &WAVES[TILT_X], cross, 0.5),
            (1, &WAVES[TILT_Z], cross, 0.5),
        ];
        for (
            axis,
            set,
            Envelope {
                peak,
                slope,
                bend,
                kink,
            },
            share,
        ) in sets
        {
            for wave in 0..set.count {
                let (weight, [along, across]) =
                    (set.weight[wave] * share, headings.wave_numbers(set, wave));
                let own_bend = along * along + across * curvature;
                budget.waves[axis].push(Bump {
                    bend_per_m: weight * (peak * own_bend + 2.0 * slope * along + bend),
                    height_m: 2.0 * weight * peak,
                });
                axle_off_m[axis] +=
                    weight * peak * (across * half_width_m) * (across * half_width_m) / 2.0;
                budget.kink += weight * kink;
            }
        }
        budget.allowed_m -= axle_off_m.length().min(tolerance_m / 2.0);
        if course.joints.is_some() {
            let k = PI / dips::REACH_M;
            budget.dip = Bump {
                bend_per_m: dip.peak * k * k / 2.0 + dip.slope * k + dip.bend,
                height_m: dip.peak,
            };
        }
        budget
    }

    fn error_m(&self, piece_m: f64, extra: Bump) -> f64 {
        let axis = |waves: &[Bump]| waves.iter().map(|wave| wave.error_m(piece_m)).sum();
        let waves_m = DVec3::new(
            axis(&self.waves[0]),
            axis(&self.waves[1]),
            axis(&self.waves[2]),
        );
        let curve_m = self.curvature_per_m * piece_m * piece_m / 8.0;
        curve_m + waves_m.length() + self.kink * piece_m / 4.0 + extra.error_m(piece_m)
    }

    /// The longest piece that keeps within the tolerance, to a few percent.
    fn longest_piece_m(&self, extra: Bump) -> f64 {
        let (mut fits_m, mut fails_m) = (SHORTEST_PIECE_M, self.length_m);
        if self.error_m(fails_m, extra) <= self.allowed_m {
            return fails_m;
        }
        while fails_m > 1.02 * fits_m {
            let piece_m = (fits_m * fails_m).sqrt();
            if self.error_m(piece_m, extra) <= self.allowed_m {
                fits_m = piece_m;
            } else {
                fails_m = piece_m;
            }
        }
        fits_m
    }
}
