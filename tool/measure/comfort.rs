//! How hard the track shakes a cab, by the library's own model.

use maszyna_track::{Body, Pose};

use crate::railway::line::Line;

/// Those of a common locomotive.
pub(crate) const PIVOTS_APART_M: f64 = 8.5;
/// The rear pivot comes to where the front one was after so many steps. A step is short beside the
/// shortest wave.
const STEPS: usize = 6;
const STEP_M: f64 = PIVOTS_APART_M / STEPS as f64;

/// The square of the cab's input in a second, with the body's middle at each step along a line.
pub(super) struct Shaking(Vec<f32>);

impl Shaking {
    /// `pose` gives an axle that faces along the line, also a little beyond its ends.
    pub(super) fn along(line: &Line, pose: impl Fn(f64) -> Pose) -> Self {
        let count = (line.length_m / STEP_M) as usize + 1;
        let poses =
            (0..count + STEPS).map(|step| pose(step as f64 * STEP_M - PIVOTS_APART_M / 2.0));
        let poses: Vec<Pose> = poses.collect();
        let square = |step: usize| {
            let kmh = line.legs[line.leg_at(step as f64 * STEP_M)].speed.kmh;
            let input = Body::between(&poses[step + STEPS], &poses[step]).cab_input(kmh / 3.6, 1.0);
            (input.sideways.powi(2) + input.vertical.powi(2)) as f32
        };
        Self((0..count).map(square).collect())
    }

    /// The root mean square between two distances. Between two steps, it is that of the first.
    pub(super) fn rms_m_s2(&self, from_m: f64, to_m: f64) -> f32 {
        let last = ((to_m / STEP_M) as usize).min(self.0.len() - 1);
        let squares = &self.0[((from_m / STEP_M).ceil() as usize).min(last)..=last];
        (squares.iter().map(|&square| f64::from(square)).sum::<f64>() / squares.len() as f64).sqrt()
            as f32
    }
}
