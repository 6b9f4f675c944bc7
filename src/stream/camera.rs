//! What cameras can tell apart.

use std::f64::consts::{FRAC_PI_4, PI};

use glam::{DVec3, Vec3A};

use super::bounds::{Capsule, Extent};
use crate::error::{Result, check_magnitude, refusal};
use crate::limits::{MAX_CAMERAS, MAX_COORDINATE_M};

/// A camera that has come further than this in one frame has jumped.
const JUMP_M: f64 = 100.0;
/// What is needed is judged for where a camera can be when a build is done.
const FRAMES_AHEAD: f32 = 2.0;
/// A slow camera is looked at only every so many frames, or metres. It is judged as much further ahead.
const PAUSE_FRAMES: f32 = 8.0;
const PAUSE_M: f32 = 5.0;
/// A tile is judged again once a camera has moved by this share of its distance.
const RECHECK_SHARE: f32 = 0.03;
/// How far past its corners a picture is taken to reach, so that a turning camera finds it sharp.
const MARGIN_RAD: f64 = 0.22;
/// The pixels of error that are accepted further out, for each one in the picture.
const UNSEEN_FACTOR: f64 = 3.0;
/// A parcel is built this much finer than is needed, and this much further out than the range.
const SPARE: f32 = 1.15;
const RANGE_SPARE: f32 = 1.2;
/// What a camera is coming towards is built to last until it is at one of these distances: the first,
/// or a multiple by the growth. So each parcel is built only a few times on the way.
const FIRST_STOP_M: f32 = 50.0;
const STOP_GROWTH: f32 = 2.2;
/// How far a camera may leave its course, for each metre that it goes.
const SWERVE: f32 = 0.05;
/// Origins lie on a grid of this size, so that neighbouring batches mostly round alike.
const ORIGIN_GRID_M: f64 = 256.0;
/// Past this much [coarseness](Eyes::coarseness), the range of track gives way too.
const MOST_COARSENESS: f32 = 64.0;

/// One view of the scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it stands.
    pub position: DVec3,
    /// Where it looks, at any length. With zero, all round counts as in the picture.
    pub direction: DVec3,
    /// From the bottom of the picture to its top.
    pub field_of_view_rad: f64,
    /// The width of the picture.
    pub width_px: f64,
    /// Its height.
    pub height_px: f64,
    /// How far track is drawn.
    pub range_m: f64,
    /// How far sleepers are drawn; 0 for none. Outside the picture of a lens longer than 45°, the range
    /// is as many times shorter, so it may be raised with the zoom.
    pub sleeper_range_m: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: DVec3::ZERO,
            direction: DVec3::ZERO,
            field_of_view_rad: FRAC_PI_4,
            width_px: 1920.0,
            height_px: 1080.0,
            range_m: 7500.0,
            sleeper_range_m: 250.0,
        }
    }
}

impl Camera {
    fn validate(&self) -> Result<()> {
        for value in self.position.to_array() {
            check_magnitude("a camera's coordinate", value, 2.0 * MAX_COORDINATE_M)?;
        }
        for value in self.direction.to_array() {
            check_magnitude("a camera's direction", value, 1e12)?;
        }
        let (sides_px, ranges_m) = (
            [self.width_px, self.height_px],
            [self.range_m, self.sleeper_range_m],
        );
        let broken = if !(self.field_of_view_rad > 0.0 && self.field_of_view_rad < PI) {
            "field of view must be between 0 and pi"
        } else if !sides_px.iter().all(|px| (1.0..=1e6).contains(px)) {
            "picture must have from 1 to 1,000,000 pixels a side"
        } else if !ranges_m.iter().all(|m| (0.0..f64::INFINITY).contains(m)) {
            "ranges must be finite, and not negative"
        } else {
            return Ok(());
        };
        Err(refusal!(Invalid, "a camera's {broken}"))
    }

    /// The width of a pixel in the middle of the picture, for each metre of distance.
    fn pixel_rad(&self, field_of_view_rad: f64) -> f64 {
        2.0 * libm::tan(field_of_view_rad / 2.0) / self.height_px
    }
}

/// All the directions within an angle of a camera's.
#[derive(Clone, Copy)]
struct Cone {
    sin: f32,
    cos: f32,
}

impl Cone {
    fn new(angle_rad: f64) -> Self {
        let (sin, cos) = match angle_rad < PI {
            true => libm::sincos(angle_rad),
            false => (0.0, -1.0),
        };
        Self {
            sin: sin as f32,
            cos: cos as f32,
        }
    }
}

/// All about a camera that neither moves nor turns with it.
struct Lens {
    /// The accepted error for each metre of distance: in the picture, and away from it.
    seen_rad: f32,
    unseen_rad: f32,
    /// What counts as in the picture, and what is built as if it were.
    cones: [Cone; 2],
    /// How far the first of those reaches past the corners.
    margin_rad: f32,
    /// Of track, and of sleepers.
    ranges_m: [f32; 2],
    /// The share of the second that holds away from the picture.
    unseen_share: f32,
}

impl Lens {
    fn new(camera: &Camera, error_px: f64) -> Self {
        let pixel_rad = camera.pixel_rad(camera.field_of_view_rad);
        let corner = pixel_rad * libm::hypot(camera.width_px, camera.height_px) / 2.0;
        // Perspective stretches what lies in a corner.
        let seen_rad = pixel_rad / (1.0 + corner * corner);
        let corner_rad = libm::atan(corner);
        let margin_rad = corner_rad.min(MARGIN_RAD);
        let all_round = if camera.direction == DVec3::ZERO {
            PI
        } else {
            0.0
        };
        // A long lens leaves the rest as a usual one would.
        let usual_rad = pixel_rad.max(camera.pixel_rad(FRAC_PI_4));
        let unseen_rad = usual_rad * UNSEEN_FACTOR;
        Self {
            seen_rad: (error_px * seen_rad) as f32,
            unseen_rad: (error_px * unseen_rad) as f32,
            cones: [1.0, 2.0]
                .map(|margins| Cone::new(all_round + corner_rad + margins * margin_rad)),
            margin_rad: margin_rad as f32,
            ranges_m: [camera.range_m, camera.sleeper_range_m].map(|m| m.min(1e9) as f32),
            unseen_share: (pixel_rad / usual_rad) as f32,
        }
    }

    /// The largest share by which it differs from another. A host's lens may waver by its rounding.
    fn change(&self, before: &Self) -> f32 {
        let sizes = |lens: &Self| {
            let [range_m, sleepers_m] = lens.ranges_m;
            [lens.seen_rad, lens.unseen_rad, range_m, sleepers_m]
        };
        let share =
            |(now, then): (f32, f32)| (now - then).abs() / now.max(then).max(f32::MIN_POSITIVE);
        let shares = sizes(self).into_iter().zip(sizes(before)).map(share);
        shares.fold(0.0, f32::max)
    }
}

struct Eye {
    lens: Lens,
    place: DVec3,
    position: Vec3A,
    /// Of unit length, or zero.
    direction: Vec3A,
    /// How far it has come since the last frame, and how far it may come before a build is done.
    step: Vec3A,
    ahead: Vec3A,
}

/// What the cameras ask of something.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// From the nearest of them.
    pub(super) distance_m: f32,
    /// The error that it must keep now, and that which it should be built to so as to last a while.
    /// Each is infinite if it may be left out.
    pub(super) needed_m: f32,
    pub(super) wanted_m: f32,
    pub(super) is_seen: bool,
}

/// How far the cameras have moved and turned in all. Turning and zooming count 1 for as much as
/// a judgement outlasts.
#[derive(Clone, Copy, Default)]
pub(super) struct Travel {
    moved_m: f64,
    turned: f64,
}

/// The cameras of one frame.
pub(super) struct Eyes {
    eyes: Vec<Eye>,
    travel: Travel,
    /// What the accepted error is multiplied by, to keep under a ceiling on memory.
    coarseness: f32,
}

impl Eyes {
    /// The coarseness at which nothing is in range any more.
    pub(super) const COARSEST: f32 = 1e9;

    pub(super) fn new() -> Self {
        Self {
            eyes: Vec::new(),
            travel: Travel::default(),
            coarseness: 1.0,
        }
    }

    /// Takes the next frame's cameras, in the same order as before.
    pub(super) fn look(&mut self, cameras: &[Camera], error_px: f64) -> Result<()> {
        if cameras.len() > MAX_CAMERAS {
            return Err(refusal!(
                Limit,
                "the cameras are past the limit of {MAX_CAMERAS}"
            ));
        }
        cameras.iter().try_for_each(Camera::validate)?;
        let (mut moved_m, mut turned) =
            (0.0_f32, 2.0 * f32::from(cameras.len() != self.eyes.len()));
        self.eyes.truncate(cameras.len());
        for (index, camera) in cameras.iter().enumerate() {
            let mut eye = Eye {
                lens: Lens::new(camera, error_px),
                place: camera.position,
                position: camera.position.as_vec3a(),
                direction: camera.direction.normalize_or_zero().as_vec3a(),
                step: Vec3A::ZERO,
                ahead: Vec3A::ZERO,
            };
            let Some(before) = self.eyes.get_mut(index) else {
                self.eyes.push(eye);
                continue;
            };
            let step = eye.place - before.place;
            if step.length() < JUMP_M {
                eye.step = step.as_vec3a();
                eye.ahead = eye.step * FRAMES_AHEAD + eye.step.normalize_or_zero() * eye.pause_m();
            }
            moved_m = moved_m.max(step.length() as f32 + eye.ahead.distance(before.ahead));
            let turn = eye.direction.distance(before.direction) / (eye.lens.margin_rad / 4.0);
            turned = turned.max(turn + eye.lens.change(&before.lens) / (RECHECK_SHARE / 3.0));
            *before = eye;
        }
        self.travel.moved_m += f64::from(moved_m);
        self.travel.turned += f64::from(turned.min(2.0));
        Ok(())
    }

    pub(super) fn coarseness(&self) -> f32 {
        self.coarseness
    }

    pub(super) fn set_coarseness(&mut self, coarseness: f32) {
        self.coarseness = coarseness.clamp(1.0, Self::COARSEST);
        self.travel.turned += 2.0;
    }

    /// Until when a judgement holds that was made now, of something so far away.
    pub(super) fn valid_until(&self, distance_m: f32) -> Travel {
        let margins = self.eyes.iter().map(|eye| eye.lens.margin_rad / 4.0);
        self.after(margins.fold(RECHECK_SHARE, f32::min) * distance_m)
    }

    /// Until when nothing need be judged.
    pub(super) fn pause(&self) -> Travel {
        let pauses_m = self.eyes.iter().map(Eye::pause_m);
        self.after(pauses_m.fold(PAUSE_M, f32::min))
    }

    fn after(&self, moved_m: f32) -> Travel {
        /// Less than the margin of any bounds.
        const LEAST_M: f32 = 0.05;
        Travel {
            moved_m: self.travel.moved_m + f64::from(moved_m.max(LEAST_M)),
            turned: self.travel.turned + 1.0,
        }
    }

    pub(super) fn have_passed(&self, limit: Travel) -> bool {
        self.travel.moved_m >= limit.moved_m || self.travel.turned >= limit.turned
    }

    /// Whether anything in a box can be wanted.
    pub(super) fn reach(&self, extent: Extent) -> bool {
        self.eyes.iter().any(|eye| {
            let range_m = eye.lens.ranges_m[0].max(eye.lens.ranges_m[1]);
            extent.distance_m(eye.position.into()) <= range_m * RANGE_SPARE + eye.ahead.length()
        })
    }

    /// An origin near the camera that is nearest to something. Floats are then finest where it shows.
    pub(super) fn origin_for(&self, bounds: &Capsule) -> DVec3 {
        let away = |eye: &&Eye| {
            eye.position
                .distance_squared(bounds.middle.into())
                .to_bits()
        };
        let place = self.eyes.iter().min_by_key(away).map(|eye| eye.place);
        (place.unwrap_or_default() / ORIGIN_GRID_M).round() * ORIGIN_GRID_M
    }

    #[inline]
    pub(super) fn demand(&self, bounds: &Capsule, is_sleepers: bool) -> Demand {
        let mut demand = Demand {
            distance_m: f32::INFINITY,
            needed_m: f32::INFINITY,
            wanted_m: f32::INFINITY,
            is_seen: false,
        };
        let shortened = match is_sleepers {
            true => self.coarseness,
            false => (self.coarseness / MOST_COARSENESS).max(1.0),
        };
        for eye in &self.eyes {
            let range_m = eye.lens.ranges_m[usize::from(is_sleepers)] / shortened;
            let distance_m = bounds.distance_m(eye.position, eye.ahead);
            demand.distance_m = demand.distance_m.min(distance_m);
            let sure_m = distance_m * (1.0 - RECHECK_SHARE);
            if sure_m >= range_m * RANGE_SPARE {
                continue;
            }
            let [is_seen, is_beside] = eye.sees(bounds);
            let range_m = |is_seen: bool| match is_sleepers && !is_seen {
                true => range_m * eye.lens.unseen_share,
                false => range_m,
            };
            if sure_m >= range_m(is_beside) * RANGE_SPARE {
                continue;
            }
            let rate = |is_seen| match is_seen {
                true => eye.lens.seen_rad * self.coarseness,
                false => eye.lens.unseen_rad * self.coarseness,
            };
            if sure_m < range_m(is_seen) {
                demand.needed_m = demand.needed_m.min(sure_m * rate(is_seen));
                demand.is_seen |= is_seen;
            }
            let later_m = eye.later_distance_m(bounds, distance_m);
            demand.wanted_m = demand.wanted_m.min(later_m * rate(is_beside) / SPARE);
        }
        demand
    }
}

impl Eye {
    fn pause_m(&self) -> f32 {
        let step_m = self.step.length();
        (PAUSE_FRAMES * step_m).min(PAUSE_M - step_m).max(0.0)
    }

    /// Whether something reaches into each of the two cones.
    #[inline]
    fn sees(&self, bounds: &Capsule) -> [bool; 2] {
        let way = Vec3A::from(bounds.middle) - self.position;
        let along_m = way.dot(self.direction);
        let aside_m = (way - self.direction * along_m).length();
        let reach_m = bounds.reach_m() + self.ahead.length();
        self.lens.cones.map(|Cone { sin, cos }| {
            // Behind a cone, its tip is the nearest point.
            let (outside_m, behind_m) = (
                aside_m * cos - along_m * sin,
                -along_m * cos - aside_m * sin,
            );
            outside_m <= 0.0 || outside_m.powi(2) + behind_m.max(0.0).powi(2) <= reach_m * reach_m
        })
    }

    /// How near it comes to something, if it keeps its course for a while.
    #[inline]
    fn later_distance_m(&self, bounds: &Capsule, distance_m: f32) -> f32 {
        let step_m = self.step.length();
        if step_m == 0.0 {
            return distance_m;
        }
        let (mut stop_m, mut next_m) = (0.0, FIRST_STOP_M);
        while 2.0 * next_m <= distance_m {
            (stop_m, next_m) = (next_m, next_m * STOP_GROWTH);
        }
        // A camera that creeps will not get far.
        let course = self.ahead + self.step * (2.0 * next_m / step_m).min(2000.0);
        (bounds.distance_m(self.position, course) - SWERVE * distance_m).max(stop_m)
    }
}
