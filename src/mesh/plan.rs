//! A plan: the chunks of some tracks and their sizes, before any memory is lent.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::draw::Drawing;
use super::indices::Indices;
use super::lofts::Lofts;
use super::parts::{Form, Part, Subject};
use super::stations::Division;
use super::{Chunk, MeshOptions, MeshRequest, Parts, Primitive, Topology, UvFormat};
use super::{crossing, sleepers, tolerance};
use crate::error::{Error, Result};
use crate::limits::{MAX_PLAN_REQUESTS, MAX_PLAN_RINGS, MAX_TRACK_VERTICES};
use crate::network::{Snapshot, Track};

#[derive(Debug)]
struct Item {
    track: Arc<Track>,
    request: MeshRequest,
    division: Division,
    chunks: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    options: MeshOptions,
    /// The requests that have any chunk.
    items: Vec<Item>,
    /// The distances of the rings that a tolerance placed.
    listed: Vec<f64>,
    chunks: Vec<Chunk>,
    parts: Vec<Part>,
    indices: Indices,
}

/// The chunks of some tracks, ready to be built.
///
/// It keeps its tracks as they were, whatever is edited afterwards. It never changes, is cheap to
/// clone, and may be built any number of times, on any threads.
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
            return Err(Error::Limit(format!(
                "{} requests are past the limit of {MAX_PLAN_REQUESTS} for one plan",
                requests.len()
            )));
        }
        let mut contents = Contents {
            options,
            ..Contents::default()
        };
        contents.items.reserve(requests.len());
        contents.chunks.reserve(3 * requests.len());
        contents.parts.reserve(3 * requests.len());
        for (index, request) in requests.iter().enumerate() {
            request.validate()?;
            contents.add(snapshot.shared_track(request.track)?, request, index)?;
        }
        if options.topology == Topology::Indexed {
            contents.indices = Indices::new(contents.parts.iter().map(|part| part.form));
            for (chunk, part) in contents.chunks.iter_mut().zip(&contents.parts) {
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
    fn add(&mut self, track: &Arc<Track>, request: &MeshRequest, index: usize) -> Result<()> {
        let division = match self.options.tolerance_mm {
            Some(mm) if request.parts != Parts::Sleepers => {
                tolerance::divide(track, mm / 1000.0, &mut self.listed)
            }
            _ => Division::Split(1),
        };
        let subject = Subject {
            track,
            request,
            division: &division,
            listed: &self.listed,
        };
        let first = self.chunks.len();
        for part in subject.parts() {
            self.chunks
                .push(describe(subject, &part, index, &self.options));
            self.parts.push(part);
        }
        let meshes = self.chunks[first..]
            .iter()
            .filter(|chunk| chunk.primitive != Primitive::Matrices);
        let vertices: usize = meshes.map(|chunk| chunk.count).sum();
        if vertices > MAX_TRACK_VERTICES {
            return Err(Error::Limit(format!(
                "at this tolerance, request {index} needs {vertices} vertices, past the limit of {MAX_TRACK_VERTICES}"
            )));
        }
        if self.listed.len() > MAX_PLAN_RINGS {
            return Err(Error::Limit(format!(
                "at this tolerance, request {index} takes the plan past the limit of {MAX_PLAN_RINGS} rings"
            )));
        }
        let chunks = first..self.chunks.len();
        if !chunks.is_empty() {
            self.items.push(Item {
                track: track.clone(),
                request: *request,
                division,
                chunks,
            });
        }
        Ok(())
    }

    /// How many tracks there are to draw.
    pub(super) fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The chunks of one of those tracks.
    pub(super) fn item_chunks(&self, item: usize) -> Range<usize> {
        self.items[item].chunks.clone()
    }

    /// Draws one track into a buffer of the exact size for each of its chunks.
    pub(super) fn draw(&self, item: usize, buffers: &mut [&mut [u8]]) {
        let Item {
            track,
            request,
            division,
            chunks,
        } = &self.items[item];
        let drawing = Drawing {
            subject: Subject {
                track,
                request,
                division,
                listed: &self.listed,
            },
            options: &self.options,
            parts: &self.parts[chunks.clone()],
            chunks: &self.chunks[chunks.clone()],
            buffers,
        };
        drawing.draw();
    }
}

fn describe(subject: Subject, part: &Part, request: usize, options: &MeshOptions) -> Chunk {
    let stride = options.layout.stride;
    let (primitive, count, size) = match (part.form, options.topology) {
        (
            Form::Loft {
                pieces,
                points,
                sheets,
                ..
            },
            Topology::Strips,
        ) => (Primitive::Strip, 2 * pieces * points * sheets, stride),
        (
            Form::Loft {
                pieces,
                points,
                sheets,
                ..
            },
            Topology::Indexed,
        ) => (Primitive::Triangles, (pieces + 1) * points * sheets, stride),
        (Form::Fan { vertices }, Topology::Strips) => (Primitive::Fan, vertices, stride),
        (Form::Fan { vertices }, Topology::Indexed) => (Primitive::Triangles, vertices, stride),
        (Form::Sleepers { count }, _) => (Primitive::Matrices, count, sleepers::MATRIX_BYTES),
    };
    Chunk {
        track: subject.track.id(),
        request,
        role: part.role,
        path: part.path,
        material: part.material.map_or(0, |material| material.id),
        primitive,
        count,
        size_bytes: count.saturating_mul(size),
        first_index: 0,
        index_count: 0,
        uv_scale: match options.layout.uv_format {
            UvFormat::Float => [1.0; 2],
            UvFormat::Scaled => uv_reach(subject, part).max(Vec2::ONE).to_array(),
        },
    }
}

/// The largest u and v that a chunk can have, without their signs.
fn uv_reach(subject: Subject, part: &Part) -> Vec2 {
    match part.form {
        Form::Loft { sheets, .. } => {
            let (mut reach, mut lofts) = (Vec2::ZERO, Lofts::default());
            for path in part.path..part.path + sheets {
                lofts.gather(subject, std::slice::from_ref(part), path);
                let v =
                    subject.track.paths()[path].length_m() as f32 / lofts.lofts[0].texture_length_m;
                let ends = lofts
                    .points
                    .iter()
                    .flat_map(|point| [point.start.u, point.start.u + point.change.u]);
                reach = ends.fold(reach, |reach, u| reach.max(Vec2::new(u.abs(), v)));
            }
            reach
        }
        Form::Fan { .. } => crossing::uv_reach(subject),
        Form::Sleepers { .. } => Vec2::ONE,
    }
}
