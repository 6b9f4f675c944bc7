//! The largest input that the library takes. Anything past these is refused with
//! [`Error::Limit`](crate::Error::Limit). A later release may raise a limit, never lower it.

/// Tracks in one network.
pub const MAX_TRACKS: usize = 1_000_000;
/// Distance of a point from the scenery's origin, on each axis.
pub const MAX_COORDINATE_M: f64 = 10_000_000.0;
/// Length of one path.
pub const MAX_PATH_LENGTH_M: f64 = 50_000.0;
/// Any size of a cross-section: width, ballast, profile points, sleeper offsets.
pub const MAX_SECTION_SIZE_M: f64 = 10_000.0;
/// Points of a rail profile, for the rail and for the blade's tip each.
pub const MAX_PROFILE_POINTS: usize = 128;
/// Sleepers on one track.
pub const MAX_SLEEPERS: usize = 200_000;
/// Vertices in all the meshes of one track.
pub const MAX_TRACK_VERTICES: usize = 4_000_000;
/// Track ends in one square of the plan, half a metre wide.
pub const MAX_CROWDED_ENDS: usize = 256;
