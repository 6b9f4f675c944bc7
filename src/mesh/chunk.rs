//! A chunk: one buffer, drawn with one material.

use crate::track::TrackId;

/// What a chunk shows. Left and right are seen along its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The ballast of a plain track or a turntable.
    Ballast,
    /// Its right rail.
    RightRail,
    /// Its left rail.
    LeftRail,
    /// The moving rail of a switch's path.
    Blade,
    /// The rail that follows the blade.
    ClosureRail,
    /// The other rail of a switch's path.
    StockRail,
    /// The ballast under both paths of a switch.
    Trackbed,
    /// The surface of a road, a crossing or a river.
    Surface,
    /// The right verge, kerb or bank.
    RightVerge,
    /// The left verge, kerb or bank. A crossing has one between each two arms.
    LeftVerge,
    /// The copies of the track's `sleepermodel`, on all its paths.
    Sleepers,
    /// What guides flanges beside one rail of a [turnout](crate::Turnouts): its check rails and guard
    /// rails, or the lip or the floor of its groove.
    CheckRail,
    /// One leg of a turnout's movable nose, which moves with the blades.
    MovableNose,
    /// The timbers that a track lays with [turnouts](crate::Turnouts) on, some of which may carry its
    /// neighbours. Each matrix places the middle of a top face, and its left axis is as long as the
    /// timber. It is 0.26 m wide, times the length of its forward axis.
    Timbers,
}

/// What a chunk's buffer holds. Front faces are counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Primitive {
    /// The vertices of one triangle strip.
    Strip,
    /// The vertices of one triangle fan.
    Fan,
    /// Vertices for a range of the plan's indices.
    Triangles,
    /// Column-major matrices of 16 floats: the left, up and forward axes, then the position.
    Matrices,
}

/// One buffer of a [`Plan`](super::Plan).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// The track that it belongs to.
    pub track: TrackId,
    /// The place of that track's request in the plan's list.
    pub request: usize,
    /// What it shows.
    pub role: Role,
    /// The path that it follows; 0 if it covers several.
    pub path: usize,
    /// The id of its material; 0 for sleepers and timbers.
    pub material: u64,
    /// What it holds.
    pub primitive: Primitive,
    /// How many vertices or matrices.
    pub count: usize,
    /// The size of its buffer.
    pub size_bytes: usize,
    /// Where its triangles start in the plan's indices.
    pub first_index: usize,
    /// How many of those indices it uses. They count from its own first vertex.
    pub index_count: usize,
    /// What to multiply u and v by: 1, unless they are [scaled](super::UvFormat::Scaled).
    pub uv_scale: [f32; 2],
}
