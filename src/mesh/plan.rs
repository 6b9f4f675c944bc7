//! A plan: the chunks of some tracks and their sizes, before any memory is lent.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::chunk::{Chunk, Primitive};
use super::indices::Indices;
use super::kernel::{Buffer, MATRIX_BYTES, Scratch};
use super::layout::UvFormat;
use super::options::{MeshOptions, MeshRequest, Topology};
use super::parts::{Entry, Form, List, Lofts, Mesh, Part};
use crate::error::{Error, Result, refusal};
use crate::limits::{MAX_PLAN_REQUESTS, MAX_PLAN_RINGS, MAX_TRACK_VERTICES};
use crate::network::{Snapshot, Track};
use crate::phrase::phrase;
use crate::track::TrackId;

#[derive(Debug)]
pub(super) struct Contents {
    options: MeshOptions,
    /// The requests that have any chunk.
    items: Vec<Entry>,
    /// There is a chunk for each of its parts.
    list: List,
    chunks: Vec<Chunk>,
    indices: Indices,
}

/// The chunks of some tracks, ready to be built.
///
/// It keeps its tracks as they were, whatever is edited afterwards. It never changes, is cheap to
/// clone, and may be built any number of times, on any threads.
///
/// ```
/// # use maszyna_track::*;
/// # let mut desc = TrackDesc::new(TrackKind::Plain);
/// # desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::Z * 100.0);
/// # desc.materials = [Some(Material::new(1)), Some(Material::new(2))];
/// # let mut network = Network::default();
/// # network.add(desc)?;
/// # let snapshot = network.commit();
/// let requests: Vec<_> = snapshot.tracks().map(MeshRequest::new).collect();
/// let plan = Plan::new(&snapshot, &requests, MeshOptions::default())?;
/// let roles: Vec<_> = plan.chunks().iter().map(|chunk| chunk.role).collect();
/// assert_eq!(roles, [Role::Ballast, Role::RightRail, Role::LeftRail]);
///
/// let mut buffers: Vec<_> = plan.chunks().iter().map(|chunk| vec![0; chunk.size_bytes]).collect();
/// plan.build(&Context::new(Context::default_workers())?, &mut buffers)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan(pub(super) Arc<Contents>);

impl Plan {
    /// Plans the requested tracks, in the order of the requests.
    pub fn new(
        snapshot: &Snapshot,
        requests: &[MeshRequest],
        options: MeshOptions,
    ) -> Result<Self> {
        options.validate()?;
        if requests.len() > MAX_PLAN_REQUESTS {
            return Err(refusal!(
                Limit,
                "{} requests are past the limit of {MAX_PLAN_REQUESTS} for one plan",
                requests.len()
            ));
        }
        let mut contents = Contents {
            options,
            items: Vec::with_capacity(requests.len()),
            list: List::for_tracks(requests.len()),
            chunks: Vec::with_capacity(4 * requests.len()),
            indices: Indices::default(),
        };
        let mut lofts = Lofts::default();
        for (index, request) in requests.iter().enumerate() {
            request.validate()?;
            let track = snapshot.shared_track(request.track)?;
            contents.add((snapshot, track), request, index, &mut lofts)?;
        }
        if options.topology == Topology::Indexed {
            let parts = &contents.list.parts;
            contents.indices = Indices::new(parts.iter().map(|part| part.form));
            for (chunk, part) in contents.chunks.iter_mut().zip(parts) {
                (chunk.first_index, chunk.index_count) = contents.indices.range(part.form);
            }
        }
        Ok(Self(Arc::new(contents)))
    }

    /// Its chunks, track by track. None is empty; a part without a material has no chunk.
    pub fn chunks(&self) -> &[Chunk] {
        &self.0.chunks
    }

    /// How many [`indices`](Self::indices) it has.
    pub fn index_count(&self) -> usize {
        self.0.indices.len()
    }

    /// The one list from which each indexed chunk takes a range. Chunks with the same section
    /// share theirs. They fit 16 bits if no chunk has more than 65,536 vertices.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.0.indices.iter()
    }
}

impl Contents {
    fn add(
        &mut self,
        (snapshot, track): (&Snapshot, &Arc<Track>),
        request: &MeshRequest,
        index: usize,
        lofts: &mut Lofts,
    ) -> Result<()> {
        let entry = self.list.add((snapshot, track), request, &self.options);
        let mut vertices = 0;
        for part in &self.list.parts[entry.parts.clone()] {
            let mut chunk = describe(track.id(), part, index, &self.options);
            if self.options.layout.uv_format == UvFormat::Scaled {
                let reach = lofts.uv_reach(&self.list.mesh(&entry), part);
                chunk.uv_scale = reach.max(Vec2::ONE).to_array();
            }
            if chunk.primitive != Primitive::Matrices {
                vertices += chunk.count;
            }
            self.chunks.push(chunk);
        }
        if vertices > MAX_TRACK_VERTICES {
            return Err(Error::Limit(phrase!(
                "fine-track",
                "at this tolerance, request {index} needs {vertices} vertices, past the limit of {limit}",
                index,
                vertices,
                limit = MAX_TRACK_VERTICES
            )));
        }
        if self.list.listed_rings() > MAX_PLAN_RINGS {
            return Err(Error::Limit(phrase!(
                "fine-plan",
                "at this tolerance, request {index} takes the plan past the limit of {limit} rings",
                index,
                limit = MAX_PLAN_RINGS
            )));
        }
        if !entry.parts.is_empty() {
            self.items.push(entry);
        }
        Ok(())
    }

    /// How many tracks there are to draw.
    pub(super) fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The chunks of one of those tracks.
    pub(super) fn item_chunks(&self, item: usize) -> Range<usize> {
        self.items[item].parts.clone()
    }

    pub(super) fn mesh(&self, item: usize) -> Mesh<'_> {
        self.list.mesh(&self.items[item])
    }

    /// Draws one track into a buffer of the exact size for each of its chunks.
    pub(super) fn draw(&self, item: usize, scratch: &mut Scratch, buffers: &mut [Buffer]) {
        let chunks = &self.chunks[self.item_chunks(item)];
        scratch.draw(&self.mesh(item), chunks, &self.options, buffers);
    }
}

#[inline]
pub(super) fn describe(
    track: TrackId,
    part: &Part,
    request: usize,
    options: &MeshOptions,
) -> Chunk {
    let (stride, indexed) = (options.layout.stride, options.topology == Topology::Indexed);
    let (primitive, count, size) = match part.form {
        Form::Rings {
            pieces,
            points,
            sheets,
            ..
        } => match indexed {
            true => (Primitive::Triangles, (pieces + 1) * points * sheets, stride),
            false => (Primitive::Strip, 2 * pieces * points * sheets, stride),
        },
        Form::Fan { vertices } if indexed => (Primitive::Triangles, vertices, stride),
        Form::Fan { vertices } => (Primitive::Fan, vertices, stride),
        Form::Instances { count } => (Primitive::Matrices, count, MATRIX_BYTES),
    };
    Chunk {
        track,
        request,
        role: part.role,
        path: part.path,
        material: part.material.map_or(0, |material| material.id),
        primitive,
        count,
        size_bytes: count.saturating_mul(size),
        first_index: 0,
        index_count: 0,
        uv_scale: [1.0; 2],
    }
}
