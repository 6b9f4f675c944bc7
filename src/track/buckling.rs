//! Where a declared buckle lies, and at which heat a track buckles by itself.
//!
//! All of it goes by the track's own curve, so no neighbour moves a buckle.

use super::buckle::{Buckle, name_key};
use super::description::{TrackDesc, TrackKind};
use super::id::Hand;
use crate::path::{Curve, right_of};
use crate::uneven::BuckleShape;

/// A track with a wider radius is straight, and has no outer side.
const STRAIGHT_ABOVE_M: f64 = 20_000.0;
/// A track with a narrower radius is a curve, and buckles in shorter lobes.
const CURVE_BELOW_M: f64 = 1_500.0;
/// A buckle keeps this far from the ends of its track.
const END_MARGIN_M: f64 = 2.0;
/// What the library's own draws are for. The simulator uses 1 and 2.
const CENTRE_DRAW: u64 = 3;
const SIDE_DRAW: u64 = 4;

/// At which heat a plain track buckles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeatLimits {
    /// From this temperature of the rail, a passing train may set a buckle off.
    pub low_c: f64,
    /// From this temperature, the track buckles by itself.
    pub high_c: f64,
    /// The radius in plan at the track's middle; `None` if it is straight.
    pub radius_m: Option<f64>,
    /// The buckle that heat gives it, unless it is too short or too sharply curved for one.
    pub natural: Option<Buckle>,
}

/// A track as welded rail: its description, and its first curve.
#[derive(Clone, Copy)]
pub(crate) struct Welded<'a> {
    pub(crate) desc: &'a TrackDesc,
    pub(crate) curve: &'a Curve,
}

impl Welded<'_> {
    /// A buckle's lobe, how far its centre keeps from the ends, and which way the track turns there.
    pub(crate) fn size(self, buckle: Buckle) -> (f64, f64, i8) {
        let centre_m = buckle
            .centre_m
            .map_or(self.curve.length_m() / 2.0, f64::from);
        let (radius_m, track_turn) = self.turn_at(centre_m);
        let lobe_m = buckle.lobe_m.unwrap_or(natural(radius_m).1).into();
        (
            lobe_m,
            BuckleShape::reach_m(lobe_m) + END_MARGIN_M,
            track_turn,
        )
    }

    pub(crate) fn place(self, buckle: Buckle, seed: u64) -> Option<BuckleShape> {
        let (length_m, centre_m) = (self.curve.length_m(), buckle.centre_m.map(f64::from));
        let (lobe_m, margin_m, track_turn) = self.size(buckle);
        if self.desc.kind != TrackKind::Plain || length_m < 2.0 * margin_m {
            return None;
        }
        let draw = |purpose| self.draw(seed, purpose, 0);
        let to_the_left = match buckle.side {
            Some(side) => side == Hand::Left,
            None if track_turn == 0 => draw(SIDE_DRAW) < 0.5,
            // A curve buckles outwards.
            None => track_turn > 0,
        };
        Some(BuckleShape {
            amplitude_m: f64::from(buckle.amplitude_mm)
                / if to_the_left { -1000.0 } else { 1000.0 },
            lobe_m,
            centre_m: match centre_m {
                Some(centre_m) => centre_m.min(length_m - margin_m).max(margin_m),
                None => margin_m + (length_m - 2.0 * margin_m) * draw(CENTRE_DRAW),
            },
            track_turn,
        })
    }

    pub(crate) fn heat_limits(self) -> Option<HeatLimits> {
        /// By grade: how far the rail may be over its neutral temperature, in kelvins.
        const RISES_K: [[f64; 2]; 3] = [[40.0, 55.0], [32.0, 45.0], [22.0, 32.0]];
        /// Heat leaves a sharper curve alone.
        const SHARPEST_M: f64 = 190.0;
        let (cwr, (radius_m, track_turn)) =
            (self.desc.cwr, self.turn_at(self.curve.length_m() / 2.0));
        let for_curve_k = match radius_m {
            ..300.0 => 6.0,
            ..600.0 => 3.0,
            _ => 0.0,
        };
        let for_waves_k = if self.desc.declared_amounts(0).side_mm > 15.0 {
            3.0
        } else {
            0.0
        };
        let [low_c, high_c] = RISES_K[if cwr.worked {
            2
        } else {
            usize::from(cwr.grade)
        }]
        .map(|rise_k| f64::from(cwr.neutral_c) + rise_k - for_curve_k - for_waves_k);
        let (amplitude_mm, lobe_m) = natural(radius_m);
        let buckle = Buckle {
            lobe_m: Some(lobe_m),
            ..Buckle::new(amplitude_mm)
        };
        (self.desc.kind == TrackKind::Plain).then(|| HeatLimits {
            low_c,
            high_c,
            radius_m: (track_turn != 0).then_some(radius_m),
            natural: Some(buckle)
                .filter(|_| radius_m >= SHARPEST_M && self.place(buckle, 0).is_some()),
        })
    }

    /// A number from 0 up to 1, by SplitMix64 from the track's name, or else from its place.
    pub(crate) fn draw(self, seed: u64, purpose: u64, number: u64) -> f64 {
        let mix = |state: u64| {
            let z = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ (z >> 31)
        };
        let key = match (self.desc.name_key, self.curve.middle()) {
            (0, at) => name_key(format!("{:.1};{:.1};{:.1}", at.x, at.y, at.z)),
            (key, _) => key,
        };
        let bits = mix(mix(mix(key ^ purpose).wrapping_add(seed)).wrapping_add(number));
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The radius in plan around a distance, and which way the track turns: 1 right, -1 left, or 0.
    fn turn_at(self, s_m: f64) -> (f64, i8) {
        let length_m = self.curve.length_m();
        let arm_m = (length_m / 4.0).min(5.0);
        let s_m = s_m.min(length_m - arm_m).max(arm_m);
        let [before, here, after] =
            [s_m - arm_m, s_m, s_m + arm_m].map(|s_m| self.curve.point(s_m));
        let inwards = ((before - here) + (after - here)).with_y(0.0);
        let radius_m = arm_m * arm_m / inwards.length();
        match right_of(after - before) {
            Some(right) if radius_m <= STRAIGHT_ABOVE_M => {
                (radius_m, inwards.dot(right).signum() as i8)
            }
            _ => (f64::INFINITY, 0),
        }
    }
}

/// The amplitude in millimetres and the lobe in metres with which track of this radius buckles.
fn natural(radius_m: f64) -> (f32, f32) {
    if radius_m < CURVE_BELOW_M {
        (200.0, 11.0)
    } else {
        (400.0, 14.0)
    }
}
