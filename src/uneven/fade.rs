//! How the amounts and the depth of the dips run along one path.

use glam::DVec4;

use super::amounts::Amounts;
use super::table::{CROSS_SHARE, METRES_PER_MM};
use crate::smooth::{MAX_BEND, MAX_SLOPE, smoothstep};

/// From the millimetres of each value to metres for a unit of the field.
const TO_METRES: DVec4 = DVec4::new(
    METRES_PER_MM,
    METRES_PER_MM,
    METRES_PER_MM * CROSS_SHARE,
    0.001,
);

/// Up, side, cross and dip depth along a path: each goes from its value at an end to the path's
/// own over [`Fade::REACH_M`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    own_mm: DVec4,
    ends_mm: [DVec4; 2],
    length_m: f64,
    per_length: f64,
}

impl Fade {
    pub(crate) const REACH_M: f64 = 20.0;

    /// Each value is the amounts and the dip depth.
    pub(crate) fn new(own: (Amounts, f32), ends: [(Amounts, f32); 2], length_m: f64) -> Self {
        let pack = |(amounts, dip_mm): (Amounts, f32)| {
            let parts = [amounts.up_mm, amounts.side_mm, amounts.cross_mm, dip_mm];
            DVec4::from(parts.map(f64::from))
        };
        Self {
            own_mm: pack(own),
            ends_mm: ends.map(pack),
            length_m,
            per_length: if length_m > 1e-9 { 1.0 / length_m } else { 0.0 },
        }
    }

    /// The values and their slopes. Beyond an end, they hold the end's value.
    #[inline(always)]
    fn at_mm(&self, s_m: f64) -> (DVec4, DVec4) {
        let (from_end_m, inwards) = match self.length_m - s_m {
            to_go_m if to_go_m < s_m => (to_go_m, -1.0),
            _ => (s_m, 1.0),
        };
        if from_end_m >= Self::REACH_M {
            return (self.own_mm, DVec4::ZERO);
        }
        let (along, along_slope) = smoothstep(s_m * self.per_length);
        let (inner, inner_slope) = smoothstep(from_end_m * (1.0 / Self::REACH_M));
        let rise = self.ends_mm[1] - self.ends_mm[0];
        let between = self.ends_mm[0] + rise * along;
        let gap = self.own_mm - between;
        let slope = rise * (along_slope * self.per_length * (1.0 - inner))
            + gap * (inner_slope * inwards * (1.0 / Self::REACH_M));
        (between + gap * inner, slope)
    }

    /// The values in metres, and their slopes.
    #[inline(always)]
    pub(super) fn at(&self, s_m: f64) -> [DVec4; 2] {
        let (values_mm, slopes_mm) = self.at_mm(s_m);
        [values_mm * TO_METRES, slopes_mm * TO_METRES]
    }

    pub(crate) fn amounts(&self, s_m: f64) -> Amounts {
        unpack(self.at_mm(s_m).0).0
    }

    #[inline]
    pub(crate) fn own_amounts(&self) -> Amounts {
        unpack(self.own_mm).0
    }

    /// The amounts and the dip depth at the start, and at the end.
    pub(crate) fn ends(&self) -> [(Amounts, f32); 2] {
        self.ends_mm.map(unpack)
    }

    /// The most that each value reaches, in metres.
    pub(super) fn peaks(&self) -> DVec4 {
        self.own_mm.max(self.ends_mm[0]).max(self.ends_mm[1]) * TO_METRES
    }

    /// The envelope of each value, on a path that is taken to be this long.
    pub(super) fn envelopes(&self, length_m: f64) -> [Envelope; 4] {
        let rise = (self.ends_mm[1] - self.ends_mm[0]).abs() / length_m;
        let gaps = self.ends_mm.map(|end_mm| (self.own_mm - end_mm).abs());
        let gap = gaps[0].max(gaps[1]) / Self::REACH_M;
        let slope = (rise + gap) * MAX_SLOPE;
        let bend = (rise / length_m + gap / Self::REACH_M) * MAX_BEND
            + rise * gap * (2.0 * MAX_SLOPE * MAX_SLOPE);
        let kink = gap * (2.0 * smoothstep(length_m / 2.0 / Self::REACH_M).1);
        let ([slope, bend, kink], peak) =
            ([slope, bend, kink].map(|mm| mm * TO_METRES), self.peaks());
        [0, 1, 2, 3].map(|i| Envelope {
            peak: peak[i],
            slope: slope[i],
            bend: bend[i],
            kink: kink[i],
        })
    }
}

#[inline]
fn unpack(values_mm: DVec4) -> (Amounts, f32) {
    let [up, side, cross, dip] = values_mm.to_array().map(|mm| mm as f32);
    (Amounts::new(up, side, cross), dip)
}

/// The most that a faded value reaches along a path, in metres, and the most of its derivatives.
#[derive(Clone, Copy)]
pub(super) struct Envelope {
    pub(super) peak: f64,
    pub(super) slope: f64,
    pub(super) bend: f64,
    /// On a path shorter than its two fades, they meet at an angle: the jump in slope.
    pub(super) kink: f64,
}
