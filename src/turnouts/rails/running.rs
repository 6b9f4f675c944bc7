//! The one rule for running rails: no head lies in another rail's flangeway.
//!
//! The strand on the other rail's inside is planed clear of the flangeway; or, at a frog, bent clear of
//! it as a wing. The one on its outside shares the room with the other rail along their bisector, which
//! makes the nose of a frog, the knuckle of an obtuse crossing, and the mitre of a square one.

use std::f64::consts::FRAC_PI_4;

use super::cut::{Cut, PLAY_M, POINT_M, head_left_m, pieces, with_a_head};
use super::encounter::Encounter;
use super::shape::{FLANGEWAY_M, Mark, RailSizes, Strand};
use crate::smooth::smoothstep;

/// Up to this angle a crossing has slender points, and a gap so long that wheels need a guide.
pub(super) const SLENDER_RAD: f64 = 0.35;
/// A wing runs on until the gauge lines are this far apart, and then flares over a length.
const WING_GAP_M: f64 = 0.15;
const FLARE_LENGTH_M: f64 = 0.3;
const FLARE_M: f64 = 0.02;
/// A movable nose is fixed where the gauge lines have parted by this much since the throat.
const NOSE_GAP_M: f64 = 0.4;

fn cut(encounter: &Encounter, outside: bool) -> Cut<'_> {
    match outside {
        true if encounter.is_along => Cut::parallel(encounter, true, 0.0),
        true => Cut::mitre(encounter, true, 0.0),
        false => Cut::parallel(encounter, false, -encounter.other.sizes.flangeway_m()),
    }
}

/// Whether a crossing is a frog with wings. Beside a grooved rail, the lip takes a wing's place.
pub(super) fn has_wings(encounter: &Encounter, sizes: RailSizes) -> bool {
    encounter.crosses
        && encounter.cos.is_sign_negative()
        && encounter.angle_rad <= FRAC_PI_4
        && sizes.groove.or(encounter.other.sizes.groove).is_none()
}

fn is_wing(cut: &Cut, sizes: RailSizes) -> bool {
    !cut.outside && has_wings(cut.encounter, sizes)
}

/// Where a strand ends.
fn end_m(cut: &Cut, sizes: RailSizes) -> f64 {
    if is_wing(cut, sizes) {
        return flare_m(cut.encounter)[1];
    }
    // A blunt knuckle would show a notch. A steep cut, or a frog without wings, would have a wider gap.
    let is_point = !cut.outside && cut.encounter.cos > 0.0 || has_wings(cut.encounter, sizes);
    let left_m = match is_point && cut.encounter.angle_rad <= SLENDER_RAD {
        true => POINT_M - PLAY_M,
        false => POINT_M / 2.0,
    };
    cut.leaves_m([0.0, sizes.head_m], left_m)
}

/// Where a strand's shape bends.
fn bends_m(cut: Cut, sizes: RailSizes) -> impl Iterator<Item = f64> {
    let edges_m = match cut.is_inner() {
        true => [sizes.foot_m[0], 0.0, sizes.head_m / 2.0],
        false => [sizes.foot_m[1], sizes.head_m, sizes.head_m / 2.0],
    };
    let is_wing = is_wing(&cut, sizes);
    let edges_m = (edges_m.into_iter()).filter(move |&x_m| !is_wing || x_m == 0.0);
    (cut.bends_m(sizes.foot_m, edges_m)).chain(is_wing.then(|| flare_m(cut.encounter)[0]))
}

/// Where the wings of a frog start to flare, and where they end.
pub(super) fn flare_m(frog: &Encounter) -> [f64; 2] {
    let start_m = frog.s_m(0.0) + WING_GAP_M * frog.cos.abs() / frog.slope;
    [start_m, start_m + FLARE_LENGTH_M * frog.slope.signum()]
}

/// The shape at a distance of a strand that has these cuts.
fn shape(cuts: &[Cut], sizes: RailSizes, s_m: f64) -> Mark {
    let mut mark = sizes.whole(s_m);
    for wing in cuts.iter().filter(|cut| is_wing(cut, sizes)) {
        let [start_m, end_m] = flare_m(wing.encounter);
        let flare_m = FLARE_M * ((s_m - start_m) / (end_m - start_m)).max(0.0);
        mark.shift_m = mark.shift_m.max(wing.x_m(s_m) + flare_m);
    }
    let planing = cuts.iter().filter(|cut| !is_wing(cut, sizes));
    planing.for_each(|cut| cut.plane(&mut mark));
    mark
}

/// The strands of a running rail over a span, whose two ends are to have these caps.
///
/// With `movable`, the nose at the switch's own frog swings. That part of it comes second.
pub(super) fn lay(
    encounters: &[Encounter],
    sizes: RailSizes,
    (span_m, caps): ([f64; 2], [bool; 2]),
    movable: bool,
) -> (Vec<Strand>, Option<Strand>) {
    let (mut strands, mut nose) = (Vec::new(), None);
    for mut piece in pieces(encounters.iter(), span_m, cut, |cut| end_m(cut, sizes)) {
        if sizes.groove.is_some() {
            // The wall of a groove leans, and at a knuckle would stand in a railway's deeper flangeway.
            let is_knuckle = |cut: &&Cut| {
                let met = cut.encounter;
                cut.outside && met.has_gap() && met.cos > 0.0 && met.other.sizes.groove.is_none()
            };
            let knuckles = piece.cuts.iter().filter(is_knuckle);
            let upright = knuckles.map(|cut| Cut::parallel(cut.encounter, true, 0.0));
            piece.cuts.extend(Vec::from_iter(upright));
        }
        let shape = |s_m| shape(&piece.cuts, sizes, s_m);
        let head_m = |s_m| head_left_m(shape(s_m), [0.0, sizes.head_m]);
        let Some([mut from_m, to_m]) = with_a_head(piece.span_m, head_m) else {
            continue;
        };
        // A wing that reaches an end of its track may or may not go on.
        let cap =
            |end: usize, s_m: f64| s_m != span_m[end] || caps[end] || shape(s_m).shift_m > 0.0;
        let mut caps = [cap(0, from_m), cap(1, to_m)];
        if let Some(frog) = piece
            .after
            .filter(|frog| movable && frog.other.is_own && frog.slope > 0.0)
        {
            from_m = frog.s_m(NOSE_GAP_M - FLANGEWAY_M).min(to_m);
            (nose, caps[0]) = (Some(movable_nose(frog, sizes, from_m)), false);
        }
        if from_m < to_m {
            let bends_m = piece.cuts.iter().flat_map(|&cut| bends_m(cut, sizes));
            strands.push(Strand::new([from_m, to_m], bends_m, caps, shape));
        }
    }
    (strands, nose)
}

/// One leg of a nose that reaches back to the throat. Both legs swing as one, so that the nose lies
/// against the wing of the path that is set.
fn movable_nose(frog: &Encounter, sizes: RailSizes, fixed_m: f64) -> Strand {
    const MARKS: u8 = 10;
    let (throat_m, tip_m) = (frog.s_m(-FLANGEWAY_M), frog.s_m(POINT_M - FLANGEWAY_M));
    let marks_m =
        (0..MARKS).map(|mark| tip_m + (fixed_m - tip_m) * f64::from(mark) / f64::from(MARKS));
    Strand::new([tip_m, fixed_m], marks_m, [true, false], |s_m| {
        let swing_m = FLANGEWAY_M * (1.0 - smoothstep((s_m - throat_m) / (fixed_m - throat_m)).0);
        let half_m = (frog.gap_m(s_m) + swing_m) / (1.0 - frog.cos) - PLAY_M;
        Mark {
            kept_m: [sizes.foot_m[0], half_m.max(0.001).min(sizes.foot_m[1])],
            swing_m,
            ..sizes.whole(s_m)
        }
    })
}

/// Where a running rail is last whole, coming from its start to the first crossing.
pub(super) fn whole_until_m(encounters: &[Encounter], sizes: RailSizes) -> f64 {
    let is_ahead = |it: &&Encounter| it.crosses && (it.is_along || it.s_m(0.0) > 0.0);
    let cuts = (encounters.iter().filter(is_ahead)).map(|it| cut(it, it.slope < 0.0));
    let first_cut_m = |cut: Cut| cut.leaves_m([0.0, sizes.head_m], sizes.head_m);
    cuts.map(first_cut_m).fold(f64::MAX, f64::min)
}
