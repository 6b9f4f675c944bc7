//! How a streamer works.

use crate::error::{Error, Result};
use crate::mesh::{Topology, UvFormat, VertexLayout};

/// How a [`Streamer`](super::Streamer) works.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StreamSettings {
    /// The caller's vertex. Its texture coordinates are floats.
    pub layout: VertexLayout,
    /// A batch has each vertex once, and indices. These make one strip, which takes a sixth less
    /// memory, or a list of triangles.
    pub topology: Topology,
    /// How far the drawn track may lie from its finest form, anywhere in a picture.
    pub error_px: f64,
    /// Over 1, tiles are larger: there are fewer draw calls, and a moving camera has more bytes
    /// delivered.
    pub tile_factor: f64,
    /// About the most that one frame delivers.
    pub frame_bytes: usize,
    /// The most that the batches take, those that are being built included. Detail gives way evenly to
    /// keep it, and at last the range does.
    pub ceiling_bytes: Option<usize>,
}

impl Default for StreamSettings {
    fn default() -> Self {
        Self {
            layout: VertexLayout::FLOAT_48,
            topology: Topology::Strips,
            error_px: 1.0,
            tile_factor: 1.0,
            frame_bytes: 1_500_000,
            ceiling_bytes: None,
        }
    }
}

impl StreamSettings {
    pub(super) fn validate(&self) -> Result<()> {
        self.layout.validate()?;
        let broken = if self.layout.uv_format != UvFormat::Float {
            "a batch has no one scale for its texture coordinates, so they must be floats"
        } else if !(0.01..=1000.0).contains(&self.error_px) {
            "`error_px` must be from 0.01 to 1,000"
        } else if !(0.1..=100.0).contains(&self.tile_factor) {
            "`tile_factor` must be from 0.1 to 100"
        } else if self.frame_bytes < 10_000 {
            "`frame_bytes` must be 10,000 or more"
        } else if self.ceiling_bytes.is_some_and(|bytes| bytes < 500_000) {
            "`ceiling_bytes` must be 500,000 or more"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(broken.into()))
    }
}
