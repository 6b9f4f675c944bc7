//! Where rails cross a sleeper. The library builds no fastenings; these are for the eye alone.

use glam::{DVec3, Mat4, Vec3};
use maszyna_track::{Track, TrackPath};

use super::atlas::{Atlas, Bounds};
use crate::railway::world::World;

/// From the gauge line to the middle of the rail.
const HALF_HEAD_M: f64 = 0.036;
/// The room that a fastening needs beside the middle of its rail, to a sleeper's end...
const REACH_M: f32 = 0.18;
/// ...and to the middle of another rail, which may be an open blade.
const CLEARANCE_M: f32 = 0.36;
/// A rail whose top is higher above a sleeper lies on another level.
const TALLEST_RAIL_M: f32 = 0.3;

/// The paths that may lie on one track's sleepers, each with its track's bounds and half gauge.
pub(super) struct Rails<'a>(Vec<(&'a TrackPath, &'a Bounds, f64)>);

impl<'a> Rails<'a> {
    pub(super) fn near(world: &'a World, atlas: &'a Atlas, track: &Track) -> Self {
        let (own, mut paths) = (Bounds::of(track), Vec::new());
        for bounds in &atlas.tracks {
            if own.distance_m(bounds.middle()) <= bounds.reach_m()
                && let Ok(track) = world.snapshot.track(bounds.id)
                && track.desc().kind.is_rail()
            {
                let half_gauge_m = f64::from(track.desc().width_m.abs()) / 2.0;
                let all = track.paths().iter();
                paths.extend(all.map(|path| (path, bounds, half_gauge_m)));
            }
        }
        Self(paths)
    }

    /// A matrix for each side of each rail on a sleeper, where there is room. The sleeper's own
    /// matrix places a cube of side 1, and all are given from `origin`.
    pub(super) fn fasten(&self, sleeper: Mat4, origin: DVec3) -> Vec<Mat4> {
        let top = sleeper.transform_point3(Vec3::Y / 2.0);
        let [along, up, across] = [0, 1, 2].map(|axis| sleeper.col(axis).truncate().normalize());
        let half_length_m = sleeper.x_axis.length() / 2.0;

        // How far along the sleeper each rail lies, and which way it runs.
        let mut seats: Vec<(f32, Vec3)> = Vec::new();
        let middle = origin + top.as_dvec3();
        for &(path, bounds, half_gauge_m) in &self.0 {
            if bounds.distance_m(middle) > 0.0 {
                continue;
            }
            let s_m = path.nearest_s_m(middle);
            let (axle, ahead) = (path.pose(s_m).position(), path.direction(s_m).as_vec3());
            let aside = up.cross(ahead) * (half_gauge_m + HALF_HEAD_M) as f32;
            for rail in [aside, -aside].map(|aside| (axle - middle).as_vec3() + aside) {
                let further_m = -rail.dot(across) / ahead.dot(across);
                let crossing = rail + ahead * further_m;
                if (0.0..path.length_m()).contains(&(s_m + f64::from(further_m)))
                    && (0.0..TALLEST_RAIL_M).contains(&crossing.dot(up))
                {
                    seats.push((crossing.dot(along), ahead));
                }
            }
        }
        seats.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut fastenings = Vec::new();
        for (index, &(at_m, ahead)) in seats.iter().enumerate() {
            for (side, next) in [(-1.0, index.wrapping_sub(1)), (1.0, index + 1)] {
                let is_crowded = |next: &(f32, Vec3)| (next.0 - at_m).abs() < CLEARANCE_M;
                if at_m.abs() + REACH_M <= half_length_m && !seats.get(next).is_some_and(is_crowded)
                {
                    let out = up.cross(ahead).normalize();
                    let out = out * out.dot(along * side).signum();
                    let [x, y, z] = [out, up, out.cross(up)].map(|axis| axis.extend(0.0));
                    fastenings.push(Mat4::from_cols(x, y, z, (top + along * at_m).extend(1.0)));
                }
            }
        }
        fastenings
    }
}
