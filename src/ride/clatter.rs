//! When a wheelset passes a rail joint.

use crate::track::TrackPath;
use crate::uneven::dips;

/// What one wheelset remembers from step to step, to tell when it passes a rail joint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clatter {
    /// The joint spacing at the last step.
    pub(crate) spacing_m: f64,
    /// The joint phase at the last step, where the track had dips.
    pub(crate) phase_m: Option<f64>,
    /// The distance since the last joint, where it has none.
    pub(crate) odometer_m: f64,
}

impl Clatter {
    /// A wheelset this far ahead of its vehicle's middle. On track without dips, that is what
    /// makes the wheelsets sound one after another.
    pub fn new(offset_m: f64) -> Self {
        Self {
            odometer_m: offset_m,
            ..Self::default()
        }
    }

    /// Whether the wheelset has passed a joint since the last step, in which its vehicle moved
    /// forwards by `moved_m`. `s_m` may lie beyond an end of the path.
    ///
    /// Where the track has dips, the sound falls on them. The first step, and the first after the
    /// spacing changes, are silent.
    pub fn step(&mut self, path: &TrackPath, s_m: f64, moved_m: f64) -> bool {
        let spacing_m = f64::from(path.joint_spacing_m());
        let armed = std::mem::replace(&mut self.spacing_m, spacing_m) == spacing_m;
        let before_m = std::mem::replace(&mut self.phase_m, path.joint_phase_m(s_m));
        if spacing_m <= 0.0 {
            return false;
        }
        let odometer_m = self.odometer_m + moved_m;
        self.odometer_m = dips::phase_m(odometer_m, spacing_m);
        let passed = match self.phase_m {
            Some(now_m) => {
                before_m.is_some_and(|before_m| (now_m - before_m).abs() > spacing_m / 2.0)
            }
            None => !(0.0..spacing_m).contains(&odometer_m),
        };
        armed && passed
    }
}
