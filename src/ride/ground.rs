//! How far unevenness moves a point beside the centre line: a rail, or a model near the track.

use glam::DVec3;

use crate::error::{Result, refusal};
use crate::network::{NEARBY_REACH_M, Snapshot};
use crate::simd::{Kernel, prelude::*};
use crate::smooth::smoothstep;
use crate::track::TrackPath;

/// How far from a track's centre line things move with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    full_m: f64,
    zero_m: f64,
}

impl Reach {
    /// Points within `full_m` move in full, easing to nothing at `zero_m`, which is at most 10 m.
    pub fn new(full_m: f64, zero_m: f64) -> Result<Self> {
        if 0.0 <= full_m && full_m < zero_m && zero_m <= NEARBY_REACH_M {
            return Ok(Self { full_m, zero_m });
        }
        Err(refusal!(
            Invalid,
            "a reach of {full_m} to {zero_m} m must rise, within 0 to {NEARBY_REACH_M} m"
        ))
    }
}

impl TrackPath {
    /// How far unevenness moves the point `offset_m` to the right of the centre line, as it moves
    /// the meshes. At half the gauge, this is a rail.
    pub fn displacement_beside(&self, s_m: f64, offset_m: f64) -> DVec3 {
        self.vectors.run(Beside {
            path: self,
            s_m,
            offset_m,
        })
    }
}

impl Snapshot {
    /// How far to move a point of the scenery so that it stays with the nearest railway track.
    /// A run-off track, which is passive and invisible, does not count.
    pub fn displacement_near(&self, point: DVec3, reach: Reach) -> DVec3 {
        // The distance to the nearest path so far, and how it moves the point.
        let mut nearest = (reach.zero_m, [0.0; 3]);
        let tracks = self.rail_tracks_around(point);
        let real = tracks.filter(|track| track.desc().visible || !track.desc().passive);
        for path in real.flat_map(|track| track.paths()) {
            let s_m = path.nearest_s_m(point);
            let frame = path.line.frame(s_m);
            let distance_m = frame.position.distance(point);
            if distance_m <= nearest.0 {
                let offset_m = (point - frame.position).dot(frame.right);
                let found = (
                    distance_m,
                    path.displacement_beside(s_m, offset_m).to_array(),
                );
                // Comparing the whole makes a tie independent of the tracks' order.
                nearest = if found < nearest { found } else { nearest };
            }
        }
        let (share, _) = smoothstep((reach.zero_m - nearest.0) / (reach.zero_m - reach.full_m));
        DVec3::from(nearest.1) * share
    }
}

struct Beside<'a> {
    path: &'a TrackPath,
    s_m: f64,
    offset_m: f64,
}

impl Kernel for Beside<'_> {
    type Output = DVec3;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> DVec3 {
        let Self {
            path,
            s_m,
            offset_m,
        } = self;
        match &path.displacement {
            Some(displacement) => displacement.beside(simd, s_m, &path.line.frame(s_m), offset_m),
            None => DVec3::ZERO,
        }
    }
}
