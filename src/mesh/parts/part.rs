//! Parts and sweeps.

use std::ops::Range;

use super::section::{BALLAST_POINTS, SURFACE_POINTS, VERGE_POINTS};
use crate::mesh::chunk::Role;
use crate::network::Track;
use crate::track::{Hand, Material, Outlines};

/// A section, which takes its sizes from the path that it is swept along.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// A rail, moved towards the centre line by `shifts_m` at the two ends of the sweep. It may start
    /// as a blade's tip.
    Rail {
        side: Hand,
        shifts_m: [f32; 2],
        from_tip: bool,
    },
    /// Ballast, of which one shoulder may lie under another bed.
    Ballast {
        covered: Option<Hand>,
    },
    /// The surface of a road or a river.
    Surface,
    Verge(Hand),
}

impl Shape {
    pub(super) fn rail(side: Hand) -> Self {
        Self::Rail {
            side,
            shifts_m: [0.0; 2],
            from_tip: false,
        }
    }

    pub(super) fn points(self, outlines: Outlines) -> usize {
        match self {
            Self::Rail { .. } => outlines.rail.len(),
            Self::Ballast { .. } => BALLAST_POINTS,
            Self::Surface => SURFACE_POINTS,
            Self::Verge(_) => VERGE_POINTS,
        }
    }
}

/// A shape carried along a path between any two distances. Each of those gets a ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(super) path: usize,
    pub(super) span_m: [f64; 2],
    pub(super) shape: Shape,
}

impl Sweep {
    /// From end to end of a path.
    pub(super) fn whole(track: &Track, path: usize, shape: Shape) -> Self {
        Self {
            path,
            span_m: [0.0, track.paths()[path].length_m()],
            shape,
        }
    }
}

/// How a chunk's contents are arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// Rings from `first_ring` on. Each holds `sheets` separate rows of `points`.
    Rings {
        first_ring: usize,
        pieces: usize,
        points: usize,
        sheets: usize,
    },
    /// A centre, and the rim's points with one repeated.
    Fan { vertices: usize },
    /// A matrix for each copy of a model.
    Instances { count: usize },
}

/// What one chunk is made of.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) role: Role,
    pub(crate) path: usize,
    pub(crate) material: Option<Material>,
    pub(crate) form: Form,
    pub(super) body: Body,
}

/// What a part's rings are made from.
#[derive(Clone, Debug)]
pub(super) enum Body {
    /// These entries in the list of sweeps, which are none if it has no rings.
    Swept(Range<usize>),
    /// One of the track's carved rails, with these entries in the list of carved rings.
    Carved(usize, Range<usize>),
}

/// The swept parts of one track, before its rings are placed.
pub(super) struct Draft<'a> {
    pub(super) parts: &'a mut Vec<(Role, Option<Material>, Range<usize>)>,
    pub(super) sweeps: &'a mut Vec<Sweep>,
}

impl Draft<'_> {
    /// Adds a part. Its sweeps either follow one another along one path, or lie side by side on
    /// consecutive paths that have as many rings.
    ///
    /// A part without a material is not drawn, but has its say in the rings like any other.
    #[inline]
    pub(super) fn add(&mut self, role: Role, material: Option<Material>, sweeps: &[Sweep]) {
        let first = self.sweeps.len();
        self.sweeps.extend_from_slice(sweeps);
        self.parts.push((role, material, first..self.sweeps.len()));
    }
}
