//! Where check rails stand, which guide a wheelset while one of its wheels crosses a gap. At a steep
//! crossing they run right through on both sides, and are called guard rails.

use super::encounter::Encounter;
use super::guard::Guard;
use super::running::{SLENDER_RAD, flare_m, has_wings};
use super::shape::{CHECK_GAP_M, Mark, RailSizes, Strand};

/// A guard rail reaches this far past each crossing of its track's rails.
const GUARD_M: f64 = 1.12;
/// What other rails leave of one is dropped if it is shorter.
const STUB_M: f64 = 0.25;
/// Its top lies this low, so that it cannot flicker with a wing that reaches into it.
const DROP_M: f64 = 0.002;
/// An end opens by this, over a length.
const FLARE_M: f64 = 0.04;
const FLARE_LENGTH_M: f64 = 0.6;
/// Check rails that are nearer than this become one.
const MERGED_WITHIN_M: f64 = 2.0;
/// What is left of one after cutting is dropped if it is shorter.
const SHORTEST_M: f64 = 1.0;
/// A check rail keeps this far from a blade's heel.
const CLEARANCE_M: f64 = 0.3;
/// It keeps this far from the end of a wing on the same line.
const WING_CLEARANCE_M: f64 = 0.05;

/// A length of check rail, and whether each end flares. The end at a knuckle does not.
#[derive(Clone, Copy)]
struct Length {
    span_m: [f64; 2],
    flares: [bool; 2],
}

impl Length {
    /// Across the track from a frog, and centred on its gap.
    fn of_frog(frog: &Encounter) -> Self {
        let length_m = (0.5 * (frog.cos / frog.slope).abs()).clamp(3.6, 9.0);
        let centre_m = frog.s_m(0.0) - 0.25 * frog.slope.signum();
        Self {
            span_m: [centre_m - length_m / 2.0, centre_m + length_m / 2.0],
            flares: [true; 2],
        }
    }

    /// Beside both rails of a track that one rail crosses steeply.
    fn of_steep(crossing: &Encounter) -> Self {
        Self {
            span_m: [-GUARD_M, GUARD_M].map(|m| crossing.s_m(0.0) + m),
            flares: [true; 2],
        }
    }

    /// Beside the point of an obtuse crossing. It meets the other track's check rail in a knuckle.
    fn of_point(crossing: &Encounter, sizes: RailSizes) -> Self {
        const LENGTH_M: f64 = 1.2;
        let (knuckle_m, before) = (knuckle_m(crossing, sizes), crossing.slope > 0.0);
        Self {
            span_m: if before {
                [knuckle_m - LENGTH_M, knuckle_m]
            } else {
                [knuckle_m, knuckle_m + LENGTH_M]
            },
            flares: [before, !before],
        }
    }

    /// What is left of it before a blocked span, and after. The new ends take the block's flares.
    fn without(self, block: Self) -> impl Iterator<Item = Self> {
        let [from_m, to_m] = block.span_m;
        let (mut before, mut after) = (self, self);
        if from_m < self.span_m[1] {
            (before.span_m[1], before.flares[1]) = (from_m, block.flares[0]);
        }
        if to_m > self.span_m[0] {
            (after.span_m[0], after.flares[0]) = (to_m, block.flares[1]);
        }
        [before, after]
            .into_iter()
            .filter(|left| left.span_m[1] - left.span_m[0] >= SHORTEST_M)
    }

    /// What the steep crossings of its running rail leave of it, on a path of this length.
    fn strands(self, beside: &[Encounter], sizes: RailSizes, length_m: f64) -> Vec<Strand> {
        let [from_m, to_m] = self.span_m;
        let flared_m = FLARE_LENGTH_M.min(0.4 * (to_m - from_m));
        let shape = |s_m: f64| {
            let inside_m = [s_m - from_m, to_m - s_m];
            let ends = (0..2).filter(|&end| self.flares[end]);
            let open = ends
                .map(|end| 1.0 - inside_m[end] / flared_m)
                .fold(0.0, f64::max);
            let shift_m = -CHECK_GAP_M - sizes.head_m - FLARE_M * open;
            Mark {
                // Its foot stops short of the running rail's.
                kept_m: [
                    sizes.foot_m[0],
                    (sizes.foot_m[0] - shift_m)
                        .max(sizes.head_m)
                        .min(sizes.foot_m[1]),
                ],
                shift_m,
                drop_m: DROP_M,
                ..sizes.whole(s_m)
            }
        };
        let span_m = [from_m.max(0.0), to_m.min(length_m)];
        // A point's short check rail is often left out on the next track, which would leave a stub.
        let least_m = if self.flares == [true; 2] { 0.01 } else { 0.5 };
        if span_m[1] - span_m[0] <= least_m {
            return Vec::new();
        }
        let guard = Guard {
            span_m,
            caps: [true; 2],
            head_m: [0.0, sizes.head_m],
            shape: &shape,
            bends_m: &[from_m + flared_m, to_m - flared_m],
        };
        let mut strands = guard.strands(beside.iter().filter(|it| is_steep(it)), sizes);
        // A stub at a joint may go on along the next track.
        strands.retain(|strand| {
            let [from_m, to_m] = strand.span_m();
            to_m - from_m > STUB_M || from_m == 0.0 || to_m == length_m
        });
        strands
    }
}

fn is_steep(encounter: &Encounter) -> bool {
    encounter.has_gap() && encounter.angle_rad > SLENDER_RAD
}

/// Where a check rail ends at an obtuse crossing. It and the other track's are cut square, so each stops
/// where their backs meet.
fn knuckle_m(crossing: &Encounter, sizes: RailSizes) -> f64 {
    let short_m = (CHECK_GAP_M + sizes.head_m) * libm::tan(crossing.angle_rad / 2.0) + 0.001;
    crossing.s_m(0.0) - short_m * crossing.slope.signum()
}

/// Where a check rail would touch another rail, its flangeway or its wing. A steep rail cuts it
/// instead, so there only the wing is in the way.
fn block(encounter: &Encounter, sizes: RailSizes) -> Option<Length> {
    let has_wings = has_wings(encounter, sizes);
    if is_steep(encounter) && !has_wings || encounter.is_along && !encounter.crosses {
        return None;
    }
    let back_m = -CHECK_GAP_M - sizes.head_m - FLARE_M;
    let ours_m = [-CHECK_GAP_M, back_m].map(|x_m| encounter.cos * x_m);
    // The end on the other rail's inside, and that on its outside.
    let mut ends = [
        (encounter.s_m(back_m - ours_m[0].max(ours_m[1])), true),
        (
            encounter.s_m(sizes.foot_m[1] - ours_m[0].min(ours_m[1])),
            true,
        ),
    ];
    let way = encounter.slope.signum();
    if has_wings {
        ends[1].0 = flare_m(encounter)[1] + WING_CLEARANCE_M * way;
    }
    if is_steep(encounter) {
        ends[0] = (encounter.s_m(-CHECK_GAP_M), false);
    } else if encounter.has_gap() && encounter.cos > 0.0 && encounter.other.sizes.groove.is_none() {
        ends[0] = (knuckle_m(encounter, sizes), false);
    }
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [from_m, to_m] = encounter.span_m();
    let span_m = [ends[0].0.max(from_m), ends[1].0.min(to_m)];
    (span_m[0] < span_m[1]).then(|| Length {
        span_m,
        flares: ends.map(|end| end.1),
    })
}

/// The check rails beside one rail, from its encounters and those of the rail across the track. A
/// switch gives its further heel, and whether its own frog has a movable nose.
pub(super) fn lay(
    [beside, across]: [&[Encounter]; 2],
    sizes: RailSizes,
    length_m: f64,
    (heel_m, movable): (Option<f64>, bool),
) -> Vec<Strand> {
    // The gap at a groove is too short to need a guide.
    let needs_a_guide = |it: &&Encounter| {
        it.has_gap() && it.other.sizes.groove.is_none() && !(movable && it.other.is_own)
    };
    let needs_one = |it: &&Encounter| needs_a_guide(it) && !is_steep(it);
    let steep = (beside.iter().chain(across)).filter(|it| needs_a_guide(it) && is_steep(it));
    let frogs = across
        .iter()
        .filter(needs_one)
        .filter(|crossing| crossing.cos < 0.0);
    let points = beside
        .iter()
        .filter(needs_one)
        .filter(|crossing| crossing.cos > 0.0);
    let mut lengths: Vec<_> = frogs
        .map(Length::of_frog)
        .chain(points.map(|point| Length::of_point(point, sizes)))
        .chain(steep.map(Length::of_steep))
        .collect();
    lengths.sort_by(|a, b| a.span_m[0].total_cmp(&b.span_m[0]));
    lengths.dedup_by(|later, kept| {
        let merges = later.span_m[0] - kept.span_m[1] < MERGED_WITHIN_M;
        if merges && later.span_m[1] > kept.span_m[1] {
            (kept.span_m[1], kept.flares[1]) = (later.span_m[1], later.flares[1]);
        }
        merges
    });
    let blades = heel_m.map(|heel_m| Length {
        span_m: [f64::MIN, heel_m + CLEARANCE_M],
        flares: [true; 2],
    });
    for block in beside
        .iter()
        .filter_map(|encounter| block(encounter, sizes))
        .chain(blades)
    {
        lengths = lengths
            .into_iter()
            .flat_map(|length| length.without(block))
            .collect();
    }
    lengths
        .into_iter()
        .flat_map(|length| length.strands(beside, sizes, length_m))
        .collect()
}
