//! The portions into which batches divide a track: by layer, by material, and along its length.

use smallvec::SmallVec;

use crate::mesh::chunk::Role;
use crate::mesh::kernel::MATRIX_BYTES;
use crate::mesh::options::{MeshOptions, Parts, Topology};
use crate::mesh::parts::{Form, Part, Stations};
use crate::network::Track;
use crate::track::Material;

/// The parts of a track that a host draws in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Rails, or the surface of a road or a river.
    Surface,
    /// Ballast, or verges and banks.
    Bed,
    /// Sleepers and timbers.
    Sleepers,
}

impl Layer {
    fn of(role: Role) -> Self {
        match role {
            Role::Ballast | Role::Trackbed | Role::RightVerge | Role::LeftVerge => Self::Bed,
            Role::Sleepers | Role::Timbers => Self::Sleepers,
            _ => Self::Surface,
        }
    }

    pub(crate) fn parts(self) -> Parts {
        match self {
            Self::Sleepers => Parts::Sleepers,
            _ => Parts::Meshes,
        }
    }
}

fn id(material: Option<Material>) -> u64 {
    material.map_or(0, |material| material.id)
}

/// What one batch has of one track.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portion {
    pub(crate) layer: Layer,
    pub(crate) material: u64,
    /// Its first ring and its last, among the simulator's rings of the first path. Only a track with
    /// one path has less than all of them.
    pub(crate) rings: [u32; 2],
}

impl Portion {
    pub(super) fn holds(&self, role: Role, material: Option<Material>) -> bool {
        Layer::of(role) == self.layer && id(material) == self.material
    }

    /// `None` for the whole track.
    pub(crate) fn span_m(&self, track: &Track) -> Option<[f64; 2]> {
        let path = &track.paths()[0];
        let s_m = |ring: u32| Stations::even(path, 1).s_m(ring as usize);
        (self.rings != [0, path.pieces()]).then(|| self.rings.map(s_m))
    }
}

/// The size of what a whole track has of one layer and material, indices included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) layer: Layer,
    pub(crate) material: u64,
    /// That of the first and the last ring of each part. These stay at any error.
    pub(crate) ends_bytes: f32,
    pub(crate) inner_bytes: f32,
}

impl Share {
    pub(super) fn of_timbers(track: &Track) -> Self {
        const USUAL_PITCH_M: f64 = 0.6;
        let count = (track.paths()[0].length_m() / USUAL_PITCH_M) as usize + 1;
        Self {
            layer: Layer::Sleepers,
            material: 0,
            ends_bytes: 0.0,
            inner_bytes: (count * MATRIX_BYTES) as f32,
        }
    }

    /// From whole rails to about what carving makes of them: more strands, with caps and bends.
    pub(super) fn carve(&mut self) {
        if self.layer == Layer::Surface {
            self.inner_bytes += 5.0 * self.ends_bytes;
            self.ends_bytes *= 1.3;
        }
    }

    pub(super) fn all(parts: &[Part], form: &MeshOptions) -> SmallVec<[Self; 4]> {
        let (mut shares, stride) = (SmallVec::<[Self; 4]>::new(), form.layout.stride);
        for part in parts {
            let (layer, material) = (Layer::of(part.role), id(part.material));
            let (ends_bytes, inner_bytes) = match part.form {
                Form::Rings {
                    pieces,
                    points,
                    sheets,
                    ..
                } => {
                    let indices = match form.topology {
                        Topology::Strips => 2 * points + 2,
                        Topology::Indexed => 6 * (points - 1),
                    };
                    let ring_bytes = sheets * points * stride;
                    let piece_bytes = ring_bytes + sheets * indices * size_of::<u32>();
                    (
                        ring_bytes + piece_bytes,
                        pieces.saturating_sub(1) * piece_bytes,
                    )
                }
                Form::Fan { vertices } => (0, vertices * (stride + 6 * size_of::<u32>())),
                Form::Instances { count } => (0, count * MATRIX_BYTES),
            };
            let is_it = |share: &Self| (share.layer, share.material) == (layer, material);
            let index = shares.iter().position(is_it).unwrap_or_else(|| {
                shares.push(Self {
                    layer,
                    material,
                    ends_bytes: 0.0,
                    inner_bytes: 0.0,
                });
                shares.len() - 1
            });
            shares[index].ends_bytes += ends_bytes as f32;
            shares[index].inner_bytes += inner_bytes as f32;
        }
        shares
    }
}
