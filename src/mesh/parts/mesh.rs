//! One track's share of a plan's data.

use super::carved::{Carve, Carvings};
use super::part::{Body, Part, Sweep};
use super::stations::{Spacing, Stations};
use crate::mesh::options::MeshRequest;
use crate::network::Track;
use crate::track::Outlines;
use crate::turnouts::Timbers;

/// All that there is to draw for one request.
#[derive(Clone, Copy)]
pub(crate) struct Mesh<'a> {
    pub(crate) track: &'a Track,
    pub(crate) request: &'a MeshRequest,
    pub(crate) parts: &'a [Part],
    /// The stretch of its one path that is drawn, if that is not all.
    pub(crate) span_m: Option<[f64; 2]>,
    pub(crate) timbers: Option<&'a Timbers>,
    pub(super) outlines: Outlines<'a>,
    /// From that of its first path on.
    pub(super) spacings: &'a [Spacing],
    /// The whole plan's.
    pub(super) sweeps: &'a [Sweep],
    pub(super) listed: &'a [f64],
    pub(super) carvings: &'a Carvings,
}

impl<'a> Mesh<'a> {
    pub(crate) fn stations(&self, path: usize) -> Stations<'a> {
        self.spacings[path].stations(&self.track.paths()[path], self.listed)
    }

    /// The distance from which v counts, in a chunk that starts with this ring. The stretches of a
    /// track all count from its start.
    pub(super) fn v_from_m(&self, stations: Stations, first_ring: usize) -> f32 {
        match self.span_m {
            Some(_) => 0.0,
            None => stations.s_m(first_ring) as f32,
        }
    }

    pub(super) fn sweeps(&self, part: &Part) -> &'a [Sweep] {
        match &part.body {
            Body::Swept(range) => &self.sweeps[range.clone()],
            Body::Carved(..) => &[],
        }
    }

    /// The rings of a part that has its own, and how each is carved.
    pub(crate) fn carved(&self, part: &Part) -> Option<(Stations<'a>, &'a [Carve])> {
        let Body::Carved(_, range) = &part.body else {
            return None;
        };
        let distances_m = &self.carvings.distances_m[range.clone()];
        Some((
            Stations::Listed(distances_m),
            &self.carvings.rings[range.clone()],
        ))
    }
}
