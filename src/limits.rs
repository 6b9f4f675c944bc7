//! The largest input that the library takes. Anything past these is refused with
//! [`Error::Limit`](crate::Error::Limit). A later release may raise a limit, never lower it.

/// Tracks in one network. Once settled, so many plain ones take about 500 MB.
pub const MAX_TRACKS: usize = 200_000;
/// Spans of 64 bytes by which all the curves of one network are measured. An ordinary curve takes
/// one or a few, and one that lacks a control vector about seventy.
pub const MAX_CURVE_SPANS: usize = 4_000_000;
/// Distance of a point from the scenery's origin, on each axis.
pub const MAX_COORDINATE_M: f64 = 10_000_000.0;
/// Length of one path.
pub const MAX_PATH_LENGTH_M: f64 = 50_000.0;
/// Pieces that one path is made of.
pub const MAX_PATH_PIECES: usize = 256;
/// A name in a `timbermodel` attribute.
pub const MAX_MODEL_NAME_BYTES: usize = 1024;
/// Any size of a cross-section: width, ballast, profile points, sleeper offsets.
pub const MAX_SECTION_SIZE_M: f64 = 10_000.0;
/// Points of a rail profile, for the rail and for the blade's tip each.
pub const MAX_PROFILE_POINTS: usize = 128;
/// Sleepers on one track.
pub const MAX_SLEEPERS: usize = 200_000;
/// Vertices in all the meshes of one track.
pub const MAX_TRACK_VERTICES: usize = 4_000_000;
/// Requests in one plan.
pub const MAX_PLAN_REQUESTS: usize = 500_000;
/// Rings that a tolerance places in one plan.
pub const MAX_PLAN_RINGS: usize = 16_000_000;
/// Track ends in one square of the plan, half a metre wide.
pub const MAX_CROWDED_ENDS: usize = 128;
/// Tracks in or beside one square of the plan, 64 m wide, for any of them to be built as
/// [turnouts](crate::Turnouts). Past this and the next two limits nothing is refused: a track is
/// drawn without the parts, and [says why](crate::Track::turnout_fault).
pub const MAX_TRACKS_IN_A_SQUARE: usize = 256;
/// Tracks that come within about 3 m of one that is built as a turnout.
pub const MAX_TRACKS_TOUCHING: usize = 64;
/// Length of a track that is built as a turnout, or that has a say in one.
pub const MAX_TURNOUT_TRACK_M: f64 = 2_000.0;
/// Waves in each set of a table.
pub const MAX_WAVES_IN_A_SET: usize = 8;
/// The shortest wave. Rings stand 2 m apart, and one sample of the field carries a whole rail.
pub const MIN_WAVE_LENGTH_M: f64 = 5.0;
/// The text of a table of waves.
pub const MAX_WAVE_TABLE_BYTES: usize = 64 << 10;
/// Worker threads in one context.
pub const MAX_WORKERS: usize = 256;
/// Cameras that one streamer serves.
pub const MAX_CAMERAS: usize = 64;
/// All the track that the program's pantograph rides.
pub const MAX_PANTOGRAPH_RIDE_M: f64 = 10_000_000.0;
/// Spans of contact wire within about 20 m of a place on a track.
pub const MAX_CROWDED_WIRES: usize = 512;

/// Size of one scenery file.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// Size of a rail profile's file.
pub const MAX_PROFILE_FILE_BYTES: usize = 1 << 20;
/// Memory for a scenery as read: its files, each once, and the entries and names kept from them.
pub const MAX_SCENERY_BYTES: usize = 640 << 20;
/// Different file names in one scenery, whether or not the files exist.
pub const MAX_FILE_NAMES: usize = 100_000;
/// Includes within includes.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// `include` statements read, each counted as often as its file is included.
pub const MAX_INCLUDES: usize = 4_000_000;
/// Text read, with every file counted as often as it is included and its parameters filled in.
pub const MAX_EXPANDED_BYTES: usize = 1 << 30;
/// Words read, counted in the same way. Most words of terrain and other foreign entries are free.
pub const MAX_EXPANDED_WORDS: usize = 100_000_000;
/// The parameters of one include together, or one word with its parameters filled in.
pub const MAX_PARAMETER_BYTES: usize = 1 << 20;
/// The name of a track or an event. A longer one is shortened; nothing is refused.
pub const MAX_NAME_BYTES: usize = 256;
/// Warnings of one kind that are listed. Further ones are only counted; nothing is refused.
pub const MAX_WARNINGS_OF_A_KIND: usize = 1_000;
