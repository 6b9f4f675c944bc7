//! What the browser's camera may come to see before it asks again, as cameras for the streamer.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::DVec3;
use maszyna_track::{Batch, Camera};
use serde::{Deserialize, Serialize};

use crate::server::reply::malformed;
use crate::support::failure::Outcome;

pub(super) const RANGE_M: f64 = 6000.0;
/// How far the camera may move before the browser asks again.
const MOVE_M: f64 = 8.0;
/// Further off, such a move hardly changes what is needed.
const MOVE_MATTERS_M: f64 = 300.0;
/// The streamer keeps detail this far round a picture, or as far again round a narrower one.
const MARGIN_RAD: f64 = 0.2;
/// Where a pixel is wider, a sleeper is hardly one, and is only painted on the ballast.
const SLEEPERS_PIXEL_M: f64 = 0.2;
/// Sleepers come all round, so a long lens would otherwise fetch those of a whole station.
const MOST_SLEEPERS_M: f64 = 600.0;
const MOST_PIXELS: f64 = 16384.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sight {
    pub(super) eye: [f64; 3],
    forward: [f64; 3],
    fov_y_rad: f64,
    width_px: f64,
    height_px: f64,
}

/// How far the camera may move and turn before the browser has to ask again.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Slack {
    move_m: f64,
    turn_rad: f64,
}

impl Sight {
    /// The picture's own lens, and a usual one that looks all round. Each stands at the eye, and a
    /// move away on four sides. The streamer checks what this does not.
    pub(super) fn cameras(&self) -> Outcome<Vec<Camera>> {
        let Some(forward) = DVec3::from(self.forward).try_normalize() else {
            return Err(malformed("the camera's `forward` must have a length"));
        };
        if self.width_px.max(self.height_px) > MOST_PIXELS {
            return Err(malformed(format!("a side is past {MOST_PIXELS} pixels")));
        }
        let mut camera = Camera::default();
        (camera.width_px, camera.height_px) = (self.width_px, self.height_px);
        (camera.range_m, camera.sleeper_range_m) = (RANGE_M, self.sleepers_m() + 2.0 * MOVE_M);
        let mut cameras = Vec::new();
        for side in [DVec3::ZERO, DVec3::X, DVec3::Z, -DVec3::X, -DVec3::Z] {
            camera.position = DVec3::from(self.eye) + side * MOVE_M;
            for lens in [(forward, self.fov_y_rad), (DVec3::ZERO, self.usual_rad())] {
                (camera.direction, camera.field_of_view_rad) = lens;
                cameras.push(camera);
            }
            (camera.range_m, camera.sleeper_range_m) = (MOVE_MATTERS_M, 0.0);
        }
        Ok(cameras)
    }

    pub(super) fn slack(&self) -> Slack {
        let is_long = self.fov_y_rad < self.usual_rad();
        let margin_rad = self.corner_rad().min(MARGIN_RAD);
        Slack {
            move_m: MOVE_M,
            turn_rad: if is_long { margin_rad / 2.0 } else { PI },
        }
    }

    /// The distance from which sleepers are only painted.
    pub(super) fn sleepers_m(&self) -> f64 {
        (SLEEPERS_PIXEL_M / self.pixel_rad(self.fov_y_rad)).min(MOST_SLEEPERS_M)
    }

    /// The least that a pixel may measure on a batch, until the browser asks again.
    pub(super) fn pixel_m(&self, batch: &Batch) -> f64 {
        let from_eye = batch.origin - DVec3::from(self.eye);
        let [low, high] = batch.mesh.corners.map(|at| from_eye + at.as_dvec3());
        let (way, ball_m) = (low.midpoint(high), low.distance(high) / 2.0 + 2.0 * MOVE_M);
        let seen_rad = || 2.0 * self.corner_rad() + (ball_m / way.length()).asin();
        let is_aside = way.length() > ball_m && way.angle_between(self.forward.into()) > seen_rad();
        let fov_rad = match is_aside {
            true => self.usual_rad(),
            false => self.fov_y_rad,
        };
        let distance_m = low.max(-high).max(DVec3::ZERO).length();
        (distance_m - 2.0 * MOVE_M).max(0.0) * self.pixel_rad(fov_rad)
    }

    fn usual_rad(&self) -> f64 {
        self.fov_y_rad.max(FRAC_PI_4)
    }

    fn pixel_rad(&self, fov_rad: f64) -> f64 {
        2.0 * (fov_rad / 2.0).tan() / self.height_px
    }

    /// The angle between the middle of the picture and a corner.
    fn corner_rad(&self) -> f64 {
        (self.pixel_rad(self.fov_y_rad) * self.width_px.hypot(self.height_px) / 2.0).atan()
    }
}
