//! How the amounts and the dips run along one path.

use glam::DVec4;

use super::waves::{CROSS_SHARE, METRES_PER_MM};
use super::{Amounts, Joints, dips};
use crate::smooth::smoothstep;

/// Up, side, cross and dip depth along a path: each goes from its value at an end to the path's
/// own over [`Fade::REACH_M`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    pub(crate) own_mm: DVec4,
    pub(crate) ends_mm: [DVec4; 2],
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
    fn at(&self, s_m: f64) -> (DVec4, DVec4) {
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

    pub(crate) fn amounts(&self, s_m: f64) -> Amounts {
        Self::unpack(self.at(s_m).0).0
    }

    #[inline]
    pub(crate) fn unpack(values_mm: DVec4) -> (Amounts, f32) {
        let [up, side, cross, dip] = values_mm.to_array().map(|mm| mm as f32);
        (Amounts::new(up, side, cross), dip)
    }

    /// The most that each value reaches.
    pub(crate) fn peak_mm(&self) -> DVec4 {
        self.own_mm.max(self.ends_mm[0]).max(self.ends_mm[1])
    }
}

/// What one unit of each part of the field moves a place by, and the dip there, all in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Strength {
    pub(crate) up: f64,
    pub(crate) side: f64,
    pub(crate) cross: f64,
    pub(crate) dip: f64,
}

impl Strength {
    #[inline(always)]
    pub(crate) fn to_array(self) -> [f64; 4] {
        [self.up, self.side, self.cross, self.dip]
    }

    #[inline(always)]
    pub(crate) fn from_mm(values_mm: DVec4) -> Self {
        const SCALE: DVec4 = DVec4::new(
            METRES_PER_MM,
            METRES_PER_MM,
            METRES_PER_MM * CROSS_SHARE,
            0.001,
        );
        let [up, side, cross, dip] = (values_mm * SCALE).to_array();
        Self {
            up,
            side,
            cross,
            dip,
        }
    }
}

/// The unevenness of one path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    pub(crate) fade: Fade,
    pub(crate) joints: Option<Joints>,
}

impl Course {
    /// The strength at a distance along the path, and its slope.
    #[inline(always)]
    pub(crate) fn at(&self, s_m: f64) -> (Strength, Strength) {
        let (values_mm, slopes_mm) = self.fade.at(s_m);
        let (mut strength, mut slope) =
            (Strength::from_mm(values_mm), Strength::from_mm(slopes_mm));
        let (share, share_slope) = match self.joints {
            Some(joints) => dips::share(joints.past_nearest_m(s_m)),
            None => (0.0, 0.0),
        };
        slope.dip = slope.dip * share + strength.dip * share_slope;
        strength.dip *= share;
        (strength, slope)
    }
}
