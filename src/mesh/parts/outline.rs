//! Rail profiles with fewer points.
//!
//! Points are only left out, never moved. So each that stays has the position, the normal and the u
//! that it has in the full rail, and a coarser profile is part of every finer one.

use std::sync::Arc;

use glam::Vec2;

use crate::network::{Outlines, ProfilePoint, RailProfile};

/// The running band is the part of the head that lies within this of the top.
const BAND_DEPTH_M: f32 = 0.001;

/// A profile for a level of detail.
#[derive(Clone, Debug)]
pub(super) struct Simplified {
    pub(super) profile: Arc<RailProfile>,
    /// The part of the level's error that is set aside for it.
    pub(super) error_m: f64,
}

impl Simplified {
    /// Takes up to half of `error_m`. The feet stay, and so do the edges of the running band: a
    /// far rail is seen mostly by its shine.
    pub(super) fn new(outlines: Outlines, error_m: f64) -> Self {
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
        let heaviest_m = weights_m
            .iter()
            .copied()
            .filter(|weight| weight.is_finite());
        let error_m = (error_m / 2.0).min(heaviest_m.fold(0.0, f32::max).into());
        let kept = |outline: &[ProfilePoint]| -> Vec<_> {
            let weighed = outline.iter().zip(&weights_m);
            weighed
                .filter_map(|(point, &weight_m)| (f64::from(weight_m) > error_m).then_some(*point))
                .collect()
        };
        let profile = RailProfile::new(&[kept(rail), kept(outlines.tip)].concat());
        Self {
            profile: Arc::new(profile.expect("two or more points of a profile make one")),
            error_m,
        }
    }
}

/// Douglas and Peucker's method: gives each point between two others the error below which it is
/// needed, in the rail or in the blade's tip.
fn weigh(outlines: Outlines, [from, to]: [usize; 2], most_m: f32, weights_m: &mut [f32]) {
    let off_m = |index: usize| {
        let [rail, tip] = [outlines.rail, outlines.tip].map(|outline| {
            let [a, b, point] =
                [from, to, index].map(|i| Vec2::new(outline[i].x_m, outline[i].y_m));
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
