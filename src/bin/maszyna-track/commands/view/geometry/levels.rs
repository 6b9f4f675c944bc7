//! Which tracks a camera gets, and at which level of detail: the coarsest that is within a pixel.
//!
//! The levels and the rule are those of `maszyna_track_streamer.hpp`. Tracks go by square cells,
//! which are smaller where the level is finer, so that a picture takes few draw calls.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_4, PI};

use glam::{DVec3, Vec3Swizzles};
use maszyna_track::limits::MAX_COORDINATE_M;
use serde::{Deserialize, Serialize};

use super::atlas::{Atlas, Bounds};
use crate::commands::view::endpoints::malformed;
use crate::support::failure::Outcome;

/// How far track is drawn, on the map.
pub(super) const RANGE_M: f64 = 6000.0;
/// The camera is taken to be this much nearer to everything, so that the detail is there when it
/// arrives.
const AHEAD_M: f64 = 16.0;
const MOST_PIXELS: f64 = 16384.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Level {
    /// 0 for the full mesh.
    pub(super) error_m: f64,
    /// The side of its cells.
    cell_m: f64,
}

/// From the finest to the coarsest.
pub(super) const LEVELS: [Level; 6] = [
    Level::new(0.0, 64.0),
    Level::new(0.05, 64.0),
    Level::new(0.08, 64.0),
    Level::new(0.125, 128.0),
    Level::new(0.25, 256.0),
    Level::new(1.1, 1024.0),
];

impl Level {
    const fn new(error_m: f64, cell_m: f64) -> Self {
        Self { error_m, cell_m }
    }

    /// Further off, a sleeper is under two pixels wide, and is painted on the ballast.
    pub(super) fn has_sleepers(self) -> bool {
        self.error_m < 0.125
    }

    pub(super) fn is_full(self) -> bool {
        self.error_m == 0.0
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Camera {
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

/// The tracks whose middles lie in one square, at one level.
pub(super) struct Cell<'a> {
    pub(super) centre: DVec3,
    pub(super) level: Level,
    pub(super) tracks: Vec<&'a Bounds>,
}

impl Cell<'_> {
    /// Within one stage, it settles the contents: no two sizes of square have a centre in common.
    pub(super) fn name(&self) -> String {
        let Self { centre, level, .. } = self;
        format!("{},{} {}", centre.x, centre.z, level.error_m)
    }
}

/// A camera, and the errors that it accepts.
pub(super) struct Eye {
    position: DVec3,
    forward: DVec3,
    /// The accepted error for each metre of distance, in the picture and outside it. A lens longer
    /// than 45° refines only what lies in and around its picture.
    seen_rad: f64,
    unseen_rad: f64,
    /// The angle between the middle of the picture and a corner.
    corner_rad: f64,
}

impl Eye {
    pub(super) fn new(camera: &Camera) -> Outcome<Self> {
        let refuse = |rule: &str| Err(malformed(format!("the camera's {rule}")));
        let position = DVec3::from(camera.eye);
        if position.abs().max_element() > 2.0 * MAX_COORDINATE_M {
            return refuse("`eye` is past the limit of the coordinates");
        }
        let Some(forward) = DVec3::from(camera.forward).try_normalize() else {
            return refuse("`forward` must have a length");
        };
        if !(camera.fov_y_rad > 0.0 && camera.fov_y_rad < PI) {
            return refuse("`fovYRad` must be between 0 and pi");
        }
        let sides_px = [camera.width_px, camera.height_px];
        if !sides_px.iter().all(|px| (1.0..=MOST_PIXELS).contains(px)) {
            return refuse(&format!(
                "picture must have 1 to {MOST_PIXELS} pixels a side"
            ));
        }
        let pixel_rad = |fov_rad: f64| 2.0 * (fov_rad / 2.0).tan() / camera.height_px;
        let seen_rad = pixel_rad(camera.fov_y_rad);
        Ok(Self {
            position,
            forward,
            seen_rad,
            unseen_rad: seen_rad.max(pixel_rad(FRAC_PI_4)),
            corner_rad: (seen_rad * camera.width_px.hypot(camera.height_px) / 2.0).atan(),
        })
    }

    pub(super) fn slack(&self) -> Slack {
        let is_long = self.seen_rad < self.unseen_rad;
        Slack {
            move_m: AHEAD_M / 2.0,
            turn_rad: if is_long { self.corner_rad / 2.0 } else { PI },
        }
    }

    /// Every track within range is in one of them.
    pub(super) fn cells<'a>(&self, atlas: &'a Atlas) -> Vec<Cell<'a>> {
        let mut cells = Vec::new();
        let coarsest = LEVELS[LEVELS.len() - 1];
        self.divide(atlas.tracks.iter().collect(), coarsest.cell_m, &mut cells);
        cells
    }

    /// Shares tracks out among squares, and quarters each that is too large for its level.
    fn divide<'a>(&self, tracks: Vec<&'a Bounds>, side_m: f64, cells: &mut Vec<Cell<'a>>) {
        let mut squares: BTreeMap<[i64; 2], Vec<&Bounds>> = BTreeMap::new();
        for track in tracks {
            let square = (track.middle().xz() / side_m).floor().to_array();
            let square = square.map(|index| index as i64);
            squares.entry(square).or_default().push(track);
        }
        for (square, tracks) in squares {
            let Some(finest) = tracks.iter().filter_map(|track| self.level(track)).min() else {
                continue;
            };
            let (level, [x, z]) = (LEVELS[finest], square.map(|at| (at as f64 + 0.5) * side_m));
            if side_m > level.cell_m {
                self.divide(tracks, side_m / 2.0, cells);
            } else {
                cells.push(Cell {
                    centre: DVec3::new(x, 0.0, z),
                    level,
                    tracks,
                });
            }
        }
    }

    /// Its index in [`LEVELS`]; `None` out of range.
    fn level(&self, track: &Bounds) -> Option<usize> {
        if track.distance_m(self.position.with_y(track.middle().y)) > RANGE_M {
            return None;
        }
        let pixel_rad = match self.sees(track) {
            true => self.seen_rad,
            false => self.unseen_rad,
        };
        let error_m = (track.distance_m(self.position) - AHEAD_M).max(0.0) * pixel_rad;
        LEVELS.iter().rposition(|level| level.error_m <= error_m)
    }

    /// Whether it reaches into twice the picture, so that a turning camera finds it refined.
    fn sees(&self, track: &Bounds) -> bool {
        let (way, ball_m) = (track.middle() - self.position, track.reach_m() + AHEAD_M);
        way.length() <= ball_m
            || way.angle_between(self.forward)
                <= 2.0 * self.corner_rad + (ball_m / way.length()).asin()
    }
}
