//! Rail profiles with fewer points.
//!
//! Points are only left out, never moved. So each that stays has the position and the u that it has
//! in the full rail, and a coarser profile is part of every finer one.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use crate::track::{Outlines, ProfilePoint, RailProfile};

/// The running band is the part of the head that lies within this of the top.
const BAND_DEPTH_M: f32 = 0.001;

/// A profile for a level of detail.
#[derive(Clone, Debug)]
pub(crate) struct Simplified {
    pub(crate) profile: Arc<RailProfile>,
    /// From the error that it makes, up to that at which another point would go.
    pub(crate) errors_m: Range<f64>,
}

impl Simplified {
    /// The fewest points within `error_m`. The feet stay, and so do the edges of the running band: a
    /// far rail is seen mostly by its shine.
    pub(crate) fn new(outlines: Outlines, error_m: f64) -> Self {
        let (rail, last) = (outlines.rail, outlines.rail.len() - 1);
        let top_m = rail.iter().map(|point| point.y_m).fold(f32::MIN, f32::max);
        let on_band = |point: &ProfilePoint| point.y_m >= top_m - BAND_DEPTH_M;
        let band = [
            rail.iter().position(on_band),
            rail.iter().rposition(on_band),
        ];
        let fixed = [0, band[0].unwrap_or(0), band[1].unwrap_or(last), last];

        let mut weights_m = vec![f32::INFINITY; rail.len()];
        for ends in fixed.windows(2) {
            weigh(outlines, [ends[0], ends[1]], f32::MAX, &mut weights_m);
        }
        let mut errors_m = 0.0..f64::INFINITY;
        for weight_m in weights_m.iter().copied().map(f64::from) {
            match weight_m > error_m {
                true => errors_m.end = errors_m.end.min(weight_m),
                false => errors_m.start = errors_m.start.max(weight_m),
            }
        }
        let kept = (0..=last).filter(|&index| f64::from(weights_m[index]) > error_m);
        let kept: Vec<_> = kept.collect();
        let points = [rail, outlines.tip].map(|outline| {
            let mut points = outline.to_vec();
            let outer = kept.iter().rev().filter(|&&index| index <= fixed[1]);
            shade(&mut points, outline, outer);
            let inner = kept.iter().filter(|&&index| index >= fixed[2]);
            shade(&mut points, outline, inner);
            kept.iter().map(move |&index| points[index])
        });
        let profile = RailProfile::new(&Vec::from_iter(points.into_iter().flatten()));
        Self {
            profile: Arc::new(profile.expect("two or more points of a profile make one")),
            errors_m,
        }
    }
}

fn position(point: &ProfilePoint) -> Vec2 {
    Vec2::new(point.x_m, point.y_m)
}

/// Turns the normals of one side's kept points, given from the top down, so that a face catches as
/// much light as those that it replaces. Otherwise the whole side would face the sky, as its top does.
fn shade<'a>(
    points: &mut [ProfilePoint],
    full: &[ProfilePoint],
    side: impl Iterator<Item = &'a usize>,
) {
    let normal = |point: &ProfilePoint| Vec2::from(point.normal).normalize_or_zero();
    let mut side = side.copied().peekable();
    let Some(mut upper) = side.next() else { return };
    while let Some(lower) = side.next() {
        let faces = full[upper.min(lower)..=upper.max(lower)].windows(2);
        if faces.len() > 1 {
            let weighed = faces.map(|ends| {
                (normal(&ends[0]) + normal(&ends[1]))
                    * position(&ends[0]).distance(position(&ends[1]))
            });
            let mean = weighed.sum::<Vec2>().normalize_or(normal(&full[lower]));
            // The two ends lean from the mean by as much, each half way only if it serves another face.
            let top = (normal(&points[upper]) + mean).normalize_or(mean);
            let mut bottom = 2.0 * top.dot(mean) * mean - top;
            if side.peek().is_some() {
                bottom = (bottom + normal(&full[lower])).normalize_or(mean);
            }
            (points[upper].normal, points[lower].normal) = (top.into(), bottom.into());
        }
        upper = lower;
    }
}

/// Douglas and Peucker's method: gives each point between two others the error below which it is
/// needed, in the rail or in the blade's tip.
fn weigh(outlines: Outlines, [from, to]: [usize; 2], most_m: f32, weights_m: &mut [f32]) {
    let off_m = |index: usize| {
        let [rail, tip] = [outlines.rail, outlines.tip].map(|outline| {
            let [a, b, point] = [from, to, index].map(|i| position(&outline[i]));
            let along = (point - a).dot(b - a) / (b - a).length_squared().max(f32::MIN_POSITIVE);
            point.distance(a.lerp(b, along.clamp(0.0, 1.0)))
        });
        (rail.max(tip), index)
    };
    if let Some((weight_m, index)) = (from + 1..to).map(off_m).max_by(|a, b| a.0.total_cmp(&b.0)) {
        weights_m[index] = weight_m.min(most_m);
        weigh(outlines, [from, index], weights_m[index], weights_m);
        weigh(outlines, [index, to], weights_m[index], weights_m);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The mean light on what an eye sees of an outline. Both directions lead away from the rail.
    fn light(outline: &[ProfilePoint], eye: Vec2, sun: Vec2) -> f32 {
        let seen = |across_m: f32| {
            let hits = outline.windows(2).filter_map(|ends| {
                let [from, to] = [0, 1].map(|end| position(&ends[end]));
                let share = (across_m - eye.perp_dot(from)) / eye.perp_dot(to - from);
                let normal = Vec2::from(ends[0].normal).lerp(ends[1].normal.into(), share);
                (0.0..=1.0)
                    .contains(&share)
                    .then(|| (from.lerp(to, share).dot(eye), normal))
            });
            let (_, normal) = hits.max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(normal.normalize().dot(sun).max(0.0))
        };
        let all: Vec<_> = (-300..300)
            .filter_map(|mm| seen(mm as f32 / 1000.0))
            .collect();
        all.iter().sum::<f32>() / all.len() as f32
    }

    #[test]
    fn a_far_rail_is_lit_as_the_full_one_is() {
        let full = Outlines::of(None);
        let towards = |deg: f32| Vec2::from_angle(deg.to_radians());
        for error_m in [0.035, 0.05, 0.125, 1.1] {
            let simplified = Simplified::new(full, error_m / 2.0);
            let coarse = Outlines::of(Some(&simplified.profile));
            assert!(coarse.rail.len() < full.rail.len());
            for eye_deg in [2.0, 20.0, 45.0, 135.0, 160.0, 178.0] {
                for sun_deg in [30.0, 60.0, 90.0, 120.0, 150.0] {
                    let [want, got] =
                        [full, coarse].map(|it| light(it.rail, towards(eye_deg), towards(sun_deg)));
                    assert!(
                        (want - got).abs() < 0.2,
                        "{error_m} m, {eye_deg}°, {sun_deg}°: {got} for {want}"
                    );
                }
            }
        }
    }
}
