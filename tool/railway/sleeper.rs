//! A plain block for a sleeper or a timber, in place of the simulator's model.

use glam::{Mat4, Vec3};
use maszyna_track::{Role, Track};

const LENGTH_IN_GAUGES: f32 = 1.75;
const WIDTH_M: f32 = 0.24;
const TIMBER_WIDTH_M: f32 = 0.26;
const HEIGHT_M: f32 = 0.16;
/// How far the top stands out of ballast that reaches the rails.
const LEAST_PROUD_M: f32 = 0.03;

/// A block, in the axes of the library's matrices.
pub(crate) struct Block {
    pub(crate) size: Vec3,
    /// The middle of its top.
    pub(crate) top: Vec3,
    /// The point with which it moves when unevenness is exaggerated.
    pub(crate) anchor: Vec3,
}

impl Block {
    /// A timber's matrix holds its length.
    const TIMBER: Self = Self {
        size: Vec3::new(1.0, HEIGHT_M, TIMBER_WIDTH_M),
        top: Vec3::ZERO,
        anchor: Vec3::ZERO,
    };

    /// What lies at each matrix of a track's chunk of sleepers or timbers.
    pub(crate) fn of(track: &Track, role: Role) -> Self {
        let own = Self::sleeper(track).filter(|_| role == Role::Sleepers);
        own.unwrap_or(Self::TIMBER)
    }

    /// What stands for a track's `sleepermodel`.
    fn sleeper(track: &Track) -> Option<Self> {
        let sleepers = track.desc().sleepers?;
        let [start, end] = track.paths()[0].ends().map(|end| end.sizes);
        let ballast_m = start.top_m.min(end.top_m) as f32;
        let top_m = ballast_m + LEAST_PROUD_M.max(-sleepers.ballast_shift_m);
        // The offset suits the origin of the model that is not here.
        let [left_m, ahead_m, up_m] = sleepers.offset_m;
        let axle = -Vec3::new(left_m, up_m, ahead_m);
        Some(Self {
            size: Vec3::new(
                LENGTH_IN_GAUGES * track.desc().width_m.abs(),
                HEIGHT_M,
                WIDTH_M.min(sleepers.step_m / 2.0),
            ),
            top: axle + Vec3::Y * top_m,
            anchor: axle,
        })
    }

    /// Makes it of a cube of side 1 about the origin.
    pub(crate) fn cube(&self) -> Mat4 {
        Mat4::from_translation(self.top - Vec3::Y * self.size.y / 2.0) * Mat4::from_scale(self.size)
    }
}
