//! One track's share of a plan's data.

use super::part::{Part, Sweep};
use super::stations::{Spacing, Stations};
use crate::mesh::options::MeshRequest;
use crate::network::{Outlines, Track};

/// All that there is to draw for one request.
#[derive(Clone, Copy)]
pub(crate) struct Mesh<'a> {
    pub(crate) track: &'a Track,
    pub(crate) request: &'a MeshRequest,
    pub(crate) parts: &'a [Part],
    pub(super) outlines: Outlines<'a>,
    /// From that of its first path on.
    pub(super) spacings: &'a [Spacing],
    /// The whole plan's.
    pub(super) sweeps: &'a [Sweep],
    pub(super) listed: &'a [f64],
}

impl<'a> Mesh<'a> {
    pub(crate) fn stations(&self, path: usize) -> Stations<'a> {
        self.spacings[path].stations(&self.track.paths()[path], self.listed)
    }

    pub(super) fn sweeps(&self, part: &Part) -> &'a [Sweep] {
        &self.sweeps[part.sweeps.clone()]
    }
}
