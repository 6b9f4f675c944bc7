//! A buckle: a stretch of track that heat has thrown sideways.

use std::f64::consts::PI;

use super::shape::{Bump, Offset, Stretch};

/// A buckle as it lies on a track: a middle lobe, and a smaller one the other way on each side.
///
/// With u the distance from the centre and ℓ the lobe's length, the track is shifted to the right by
/// `amplitude_m · cos(πu/ℓ) · cos²(πu/3ℓ)` as far as u = ±1.5ℓ.
///
/// ```
/// # use maszyna_track::*;
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::Z * 100.0);
/// desc.buckle = Some(Buckle::new(400.0));
/// let mut network = Network::default();
/// let id = network.add(desc)?;
///
/// let snapshot = network.commit();
/// let path = snapshot.track(id)?.path(0)?;
/// let buckle = path.buckle().expect("it fits");
/// assert_eq!(buckle.lobe_m, 14.0);
/// assert!((path.pose(buckle.centre_m).displacement.length() - 0.4).abs() < 1e-9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuckleShape {
    /// The shift at the centre, positive to the right.
    pub amplitude_m: f64,
    /// The length of the middle lobe. The whole buckle is three times as long.
    pub lobe_m: f64,
    /// The distance of the centre along the track.
    pub centre_m: f64,
    /// Which way the track itself turns there: 1 right, -1 left, and 0 if it is straight.
    pub track_turn: i8,
}

impl BuckleShape {
    /// The drawn rail keeps this near the shape.
    pub(super) const DRAWN_WITHIN_M: f64 = 0.002;

    /// How far a buckle with lobes of this length reaches on each side of its centre.
    pub(crate) fn reach_m(lobe_m: f64) -> f64 {
        1.5 * lobe_m
    }

    /// The shift to the right at a distance along the track.
    pub fn shift_m(&self, s_m: f64) -> f64 {
        self.derivatives(s_m)[0]
    }

    /// The curvature that it adds under a bogie whose pivot is at `s_m`; 0 outside the buckle. It is
    /// positive where it tightens the track's own curve, and on straight track, to the right.
    pub fn curvature_per_m(&self, s_m: f64, wheelbase_m: f64) -> f64 {
        // Below this, the difference of two slopes is mostly rounding.
        const NO_WHEELBASE_M: f64 = 1e-4;
        if !self.stretch(s_m).inside {
            return 0.0;
        }
        let slope = |s_m| self.derivatives(s_m)[1];
        let to_the_right = if wheelbase_m.abs() < NO_WHEELBASE_M {
            self.derivatives(s_m)[2]
        } else {
            (slope(s_m + wheelbase_m / 2.0) - slope(s_m - wheelbase_m / 2.0)) / wheelbase_m
        };
        if self.track_turn < 0 {
            -to_the_right
        } else {
            to_the_right
        }
    }

    /// The shift and its first two derivatives. With c = cos(πu/3ℓ), the shape is 4c⁵ - 3c³.
    #[cold]
    fn derivatives(&self, s_m: f64) -> [f64; 3] {
        if !self.stretch(s_m).inside {
            return [0.0; 3];
        }
        let per_m = PI / (3.0 * self.lobe_m);
        let (sin, c) = libm::sincos((s_m - self.centre_m) * per_m);
        let (c2, c3) = (c * c, c * c * c);
        let by_c = (20.0 * c2 - 9.0) * c2;
        [
            (4.0 * c2 - 3.0) * c3,
            -sin * by_c * per_m,
            (sin * sin * (80.0 * c3 - 18.0 * c) - c * by_c) * (per_m * per_m),
        ]
        .map(|unit| self.amplitude_m * unit)
    }

    #[inline(always)]
    pub(super) fn offset(&self, s_m: f64) -> [Offset; 2] {
        let [shift_m, slope, _] = self.derivatives(s_m);
        [Offset::right(shift_m), Offset::right(slope)]
    }

    pub(super) fn bump(&self) -> Bump {
        /// From the top of the middle lobe to the bottom of its neighbours.
        const DEPTH: f64 = 1.37;
        let (size_m, per_m) = (self.amplitude_m.abs(), PI / self.lobe_m);
        Bump {
            slope: size_m * per_m,
            bend_per_m: 11.0 / 9.0 * size_m * per_m * per_m,
            height_m: DEPTH * size_m,
        }
    }

    pub(super) fn stretch(&self, s_m: f64) -> Stretch {
        let reach_m = Self::reach_m(self.lobe_m);
        let mut marks_m = [-reach_m, reach_m]
            .into_iter()
            .map(|u_m| self.centre_m + u_m);
        Stretch {
            inside: (s_m - self.centre_m).abs() < reach_m,
            end_m: marks_m
                .find(|&mark_m| mark_m > s_m)
                .unwrap_or(f64::INFINITY),
        }
    }
}
