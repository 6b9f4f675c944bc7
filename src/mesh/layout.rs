//! Where a vertex keeps its attributes, and in which formats.

use crate::error::{Result, refusal};

/// How normals and tangents are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DirectionFormat {
    /// Three floats for a normal, four for a tangent.
    Float,
    /// Four bytes, as normalised `GL_INT_2_10_10_10_REV`.
    Packed,
}

/// How texture coordinates are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UvFormat {
    /// Two floats.
    Float,
    /// Two normalised `GL_SHORT`s, to be multiplied by the chunk's
    /// [`uv_scale`](super::Chunk::uv_scale).
    Scaled,
}

/// The layout of the caller's vertex, in bytes. An attribute without an offset is left out, and
/// the bytes between attributes are never written. Nothing needs to be aligned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexLayout {
    /// From one vertex to the next; at most 1024.
    pub stride: usize,
    /// Three floats, from the origin given with the track.
    pub position: usize,
    /// The unit normal.
    pub normal: Option<usize>,
    /// u runs across the track, and v falls along it.
    pub uv: Option<usize>,
    /// The unit tangent along +u. In w, ±1: the normal crossed with it, times w, runs along +v.
    pub tangent: Option<usize>,
    /// The format of the normal and the tangent.
    pub direction_format: DirectionFormat,
    /// The format of the texture coordinates.
    pub uv_format: UvFormat,
}

impl VertexLayout {
    pub(super) const MAX_STRIDE: usize = 1024;

    /// The simulator's vertex as GCC lays it out.
    pub const FLOAT_48: Self = Self::floats(48, [12, 24, 32]);
    /// The simulator's vertex as MSVC lays it out.
    pub const FLOAT_64: Self = Self::floats(64, [16, 32, 48]);
    /// Position, packed normal, packed tangent, and uv in floats.
    pub const PACKED_28: Self = Self {
        direction_format: DirectionFormat::Packed,
        ..Self::floats(28, [12, 20, 16])
    };
    /// Position, packed normal, packed tangent, and scaled uv.
    pub const PACKED_24: Self = Self {
        stride: 24,
        uv_format: UvFormat::Scaled,
        ..Self::PACKED_28
    };

    /// Positions alone.
    pub(crate) const BARE: Self = Self {
        normal: None,
        uv: None,
        tangent: None,
        ..Self::floats(12, [0; 3])
    };

    const fn floats(stride: usize, [normal, uv, tangent]: [usize; 3]) -> Self {
        Self {
            stride,
            position: 0,
            normal: Some(normal),
            uv: Some(uv),
            tangent: Some(tangent),
            direction_format: DirectionFormat::Float,
            uv_format: UvFormat::Float,
        }
    }

    /// The same attributes in the same formats, in no more than 64 bytes.
    pub(super) fn without_wide_gaps(self) -> Self {
        if self.stride <= Self::FLOAT_64.stride {
            return self;
        }
        let tight = Self::FLOAT_48;
        Self {
            stride: tight.stride,
            position: tight.position,
            normal: self.normal.and(tight.normal),
            uv: self.uv.and(tight.uv),
            tangent: self.tangent.and(tight.tangent),
            ..self
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let stride = self.stride;
        if stride > Self::MAX_STRIDE {
            let limit = Self::MAX_STRIDE;
            return Err(refusal!(
                Limit,
                "a stride of {stride} bytes is past the limit of {limit}"
            ));
        }
        let packed = self.direction_format == DirectionFormat::Packed;
        let attributes = [
            ("position", Some(self.position), 12),
            ("normal", self.normal, if packed { 4 } else { 12 }),
            (
                "uv",
                self.uv,
                if self.uv_format == UvFormat::Scaled {
                    4
                } else {
                    8
                },
            ),
            ("tangent", self.tangent, if packed { 4 } else { 16 }),
        ];
        let spans = attributes.into_iter().filter_map(|(name, offset, size)| {
            offset.map(|offset| (name, offset, offset.saturating_add(size)))
        });
        for (index, (name, start, end)) in spans.clone().enumerate() {
            if end > stride {
                return Err(refusal!(
                    Invalid,
                    "the {name} ends at byte {end}, past the stride of {stride}"
                ));
            }
            if let Some((other, ..)) = spans
                .clone()
                .take(index)
                .find(|other| start < other.2 && other.1 < end)
            {
                return Err(refusal!(
                    Invalid,
                    "the {name} overlaps the {other} in the vertex"
                ));
            }
        }
        Ok(())
    }
}
