//! Seating a beam under rails as they really lie: with gradient, cant and unevenness.

use glam::{DVec2, Vec3Swizzles};

use super::band::Band;
use super::beam::{Beam, Timber};
use super::way::Meeting;

/// A line that is no more skew than this meets both rails of a path under one axle.
const ONE_AXLE: f64 = 0.15;
/// Rails nearer together than this give no slope.
const SHORTEST_BASE_M: f64 = 0.3;

/// The foot of a rail.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    along_m: f64,
    y_m: f64,
    /// How far unevenness and cant have moved it along the line.
    moved_m: f64,
}

impl Band<'_> {
    fn feet(&self, axis: DVec2) -> [Foot; 2] {
        let Self { way, meeting } = self;
        let shared = (meeting.ahead.abs() <= ONE_AXLE).then(|| way.path.pose(meeting.s_m));
        self.rails_m().map(|along_m| {
            let off_m = along_m - meeting.along_m;
            let (pose, ahead_m) = match shared {
                Some(pose) => (pose, off_m * meeting.ahead),
                None => (way.path.pose(meeting.s_m + off_m * meeting.ahead), 0.0),
            };
            // Near enough to the sine and cosine for any cant that a train could take.
            let (roll, seat_m) = (pose.roll_rad().clamp(-0.5, 0.5), way.pattern.seat_m);
            let (sin, cos) = (roll * (1.0 - roll * roll / 6.0), 1.0 - roll * roll / 2.0);
            let below_m = (off_m * meeting.right * sin + seat_m) / cos;
            let displaced_m = if way.is_buckled {
                0.0
            } else {
                pose.displacement.xz().dot(axis)
            };
            Foot {
                along_m,
                y_m: pose.position().y + ahead_m * pose.pitch_rad - below_m,
                moved_m: displaced_m - seat_m * sin * meeting.right,
            }
        })
    }
}

/// The piece of a line that a beam takes.
pub(super) struct Piece {
    pub(super) stretch_m: [f64; 2],
    /// Whether both its ends are as long as its rails want them.
    pub(super) is_whole: bool,
    /// That of its own path.
    pub(super) gradient: f64,
}

/// A timber slopes as its outermost rails do. Those between may lie off that line, as paths differ
/// in cant or unevenness, and it then splits the difference. A whole timber also moves along itself
/// with its rails; one that was cut stays, to keep clear of the next. `feet` is lent for its memory.
pub(super) fn seated(beam: Beam, piece: Piece, bands: &[Band], feet: &mut Vec<Foot>) -> Timber {
    let [from_m, to_m] = piece.stretch_m;
    let carries = |along_m: f64| from_m < along_m && along_m < to_m;
    let own = bands[0].feet(beam.axis);
    feet.clear();
    feet.extend(own);
    for band in bands[1..]
        .iter()
        .filter(|band| band.rails_m().into_iter().any(carries))
    {
        feet.extend(band.feet(beam.axis));
    }
    feet.retain(|foot| carries(foot.along_m));
    let mut outermost = [own[1], own[0]];
    for &foot in &*feet {
        if foot.along_m < outermost[0].along_m {
            outermost[0] = foot;
        }
        if foot.along_m > outermost[1].along_m {
            outermost[1] = foot;
        }
    }
    let has_base = outermost[1].along_m - outermost[0].along_m >= SHORTEST_BASE_M;
    let [left, right] = if has_base { outermost } else { own };
    let along = (right.y_m - left.y_m) / (right.along_m - left.along_m);
    let tops_m = feet
        .iter()
        .map(|foot| foot.y_m + along * (from_m.midpoint(to_m) - foot.along_m));
    let top_m = tops_m
        .clone()
        .fold(f64::INFINITY, f64::min)
        .midpoint(tops_m.fold(f64::NEG_INFINITY, f64::max));
    let moved_m = if piece.is_whole {
        left.moved_m.midpoint(right.moved_m)
    } else {
        0.0
    };
    let Meeting { right, ahead, .. } = bands[0].meeting;
    Timber {
        beam,
        offset_m: [moved_m, top_m - beam.height_m].map(|m| m as f32),
        slopes: [along, (piece.gradient - along * ahead) / right].map(|slope| slope as f32),
    }
}
