//! Beams side by side, where rails cross too steeply for any one direction to suit them all.
//!
//! That is so in a square crossing, and where three tracks cross. A rail that runs nearly along the
//! beams could lie between two of them, unless they leave no room for it.

use super::band::{Band, reach};
use super::beam::LEVEL_M;
use super::company::Company;
use super::way::{Spot, Way};

/// Five of these are as far apart as the rails of standard gauge.
pub(super) const PITCH_M: f64 = 0.3;
/// A rail may meet beams this many times as far apart as the path that lays them does.
const MOST_STRETCH: f64 = 1.2;
/// A line this near to a rail's middle counts as under it.
const UNDER_M: f64 = 0.2;

/// A path that is poorly served by a line which passes under it.
#[derive(Clone, Copy)]
struct Oblique {
    /// The sine of its angle to the line.
    sine: f64,
    /// Where its centre line crosses ours.
    s_m: f64,
}

/// The distance and the skew of each line that must be packed.
pub(super) fn lines(way: &Way, company: &Company) -> Vec<(f64, f64)> {
    let (mut lines, mut bands) = (Vec::new(), Vec::new());
    let skew_at = |s_m| company.skew(&way.at(s_m)).unwrap_or(0.0);
    let mut oblique = |s_m, skew| most_oblique((way, way.at(s_m)), skew, company, &mut bands);
    for [from_m, to_m] in company.steep_stretches_m() {
        let tried = steps([from_m.max(0.0), to_m.min(way.length_m())], 0.0, PITCH_M);
        let tried = Vec::from_iter(tried.map(|s_m| (s_m, oblique(s_m, skew_at(s_m)))));
        for run in tried.chunk_by(|a, b| a.1.is_some() == b.1.is_some()) {
            let found = run.iter().filter_map(|tried| tried.1);
            let Some(worst) = found.min_by(|a, b| a.sine.total_cmp(&b.sine)) else {
                continue;
            };
            // They have one skew, or their ends would meet.
            let span_m = [run[0].0 - PITCH_M, run[run.len() - 1].0 + PITCH_M];
            let skew = skew_at(span_m[0].midpoint(span_m[1]));
            let step_m = PITCH_M * (1.0 + skew * skew).sqrt();
            let all_m = steps(span_m, worst.s_m + step_m / 2.0, step_m);
            let needed = all_m.filter(|&s_m| way.holds(s_m, 0.0) && oblique(s_m, skew).is_some());
            lines.extend(needed.map(|s_m| (s_m, skew)));
        }
    }
    lines
}

/// The distances in a span that lie whole steps from an origin.
fn steps(span_m: [f64; 2], origin_m: f64, step_m: f64) -> impl Iterator<Item = f64> {
    let [first, last] = span_m.map(|s_m| (s_m - origin_m) / step_m);
    (first.ceil() as i32..=last.floor() as i32).map(move |step| origin_m + step_m * f64::from(step))
}

/// Earlier paths do not count, as they have their beams.
fn most_oblique<'a>(
    (way, spot): (&'a Way<'a>, Spot),
    skew: f64,
    company: &'a Company<'a>,
    bands: &mut Vec<Band<'a>>,
) -> Option<Oblique> {
    let axis = company.bands((way, spot), skew, bands);
    let ends = [-1.0, 1.0].map(|sign| spot.point + axis * sign * reach(bands, sign).0);
    let all = company.later(&spot).filter_map(|(other, span)| {
        let there = Spot::from(span.at(span.s_m(span.local(spot.point).x)));
        let aside_m = |point| there.ahead.perp_dot(point - there.point);
        let overlaps = |[a, b]: [f64; 2], [from, to]: [f64; 2]| a.max(b) > from && a.min(b) < to;
        let (sine, rails_m) = (
            there.ahead.perp_dot(axis).abs(),
            other.pattern.rail_m + UNDER_M,
        );
        let is_oblique = sine * MOST_STRETCH < bands[0].meeting.right
            && overlaps(ends.map(aside_m), [-rails_m, rails_m])
            && overlaps(ends.map(|end| span.local(end).x), [0.0, span.chord_m])
            && (there.height_m - spot.height_m).abs() <= LEVEL_M;
        let nearing = there.ahead.perp_dot(spot.ahead);
        is_oblique.then(|| Oblique {
            sine,
            s_m: spot.s_m - aside_m(spot.point) / nearing.abs().max(0.1).copysign(nearing),
        })
    });
    all.min_by(|a, b| a.sine.total_cmp(&b.sine))
}
