//! What the browser draws in one call. `page/scene/meshes.js` reads these layouts.

use glam::{DVec3, Mat4, Vec2, Vec3};
use maszyna_track::VertexLayout;
use serde::{Serialize, Serializer};

/// What a mesh is made of, which chooses its shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Finish {
    Rail,
    /// Also the verges of roads, and the banks of rivers.
    Ballast,
    Road,
    Water,
    Ground,
    /// Instances of a cube of side 1.
    Wood,
    /// The same.
    Concrete,
    /// Instances of what holds one side of a rail's foot; x points away from the rail.
    Fastening,
    /// Instances of a line from the origin to 1 on the x axis.
    Wire,
}

/// What a vertex tells its shader besides the library's attributes.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// The track's number, by which a click finds it.
    pub(super) track: usize,
    /// From 0 on clean stone to 3 where the grass has taken over.
    pub(super) overgrown: u8,
    /// Of the sleepers that are painted on ballast, or of a pavement.
    pub(super) is_concrete: bool,
}

/// A position, a normal and a uv in floats, then the marks. A packed normal would be too coarse for
/// the shine of a rail to show its waves.
pub(super) struct Vertex<'a>(pub(super) &'a mut [u8; VERTEX_BYTES]);

pub(super) const VERTEX_BYTES: usize = 36;
pub(super) const MATRIX_BYTES: usize = 64;
const UV_AT: usize = 24;
const MARKS_AT: usize = 32;

pub(super) fn floats<const N: usize>(bytes: &[u8]) -> [f32; N] {
    std::array::from_fn(|index| f32::from_ne_bytes(bytes.as_chunks().0[index]))
}

impl Vertex<'_> {
    pub(super) fn layout() -> VertexLayout {
        let mut layout = VertexLayout::FLOAT_48;
        (layout.stride, layout.uv, layout.tangent) = (VERTEX_BYTES, Some(UV_AT), None);
        layout
    }

    pub(super) fn all(bytes: &mut [u8]) -> impl Iterator<Item = Vertex<'_>> {
        bytes.as_chunks_mut().0.iter_mut().map(Vertex)
    }

    fn put(&mut self, at: usize, values: &[f32]) {
        let slots = self.0[at..].as_chunks_mut().0.iter_mut();
        for (slot, value) in slots.zip(values) {
            *slot = value.to_ne_bytes();
        }
    }

    pub(super) fn set_position(&mut self, position: Vec3) {
        self.put(0, &position.to_array());
    }

    pub(super) fn uv(&self) -> Vec2 {
        floats(&self.0[UV_AT..]).into()
    }

    pub(super) fn set_uv(&mut self, uv: Vec2) {
        self.put(UV_AT, &uv.to_array());
    }

    pub(super) fn set_marks(&mut self, marks: Marks) {
        let [low, middle, high, _] = (marks.track as u32).to_le_bytes();
        let flags = marks.overgrown | u8::from(marks.is_concrete) << 2;
        self.0[MARKS_AT..].copy_from_slice(&[low, middle, high, flags]);
    }
}

/// Triangles, or instances. As JSON, each buffer is its length in bytes.
#[derive(Serialize)]
pub(super) struct Mesh {
    finish: Finish,
    /// The point of the scenery from which its positions are given.
    origin: [f64; 3],
    /// The corners of a box around the positions of its vertices or instances.
    low: [f32; 3],
    high: [f32; 3],
    /// The track whose drive moves it.
    pub(super) switch: Option<usize>,
    /// Vertices, or a matrix for each instance.
    #[serde(serialize_with = "length")]
    vertices: Vec<u8>,
    /// On a moving rail, the same vertices with the switch set to path 1.
    #[serde(serialize_with = "length")]
    pub(super) thrown: Vec<u8>,
    #[serde(serialize_with = "length")]
    indices: Vec<u8>,
}

fn length<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    bytes.len().serialize(serializer)
}

impl Mesh {
    pub(super) fn new(finish: Finish, origin: DVec3) -> Self {
        Self {
            finish,
            origin: origin.into(),
            low: [f32::MAX; 3],
            high: [f32::MIN; 3],
            switch: None,
            vertices: Vec::new(),
            thrown: Vec::new(),
            indices: Vec::new(),
        }
    }

    /// The indices count from the first of these vertices.
    pub(super) fn add_triangles(&mut self, vertices: &[u8], indices: impl Iterator<Item = u32>) {
        let first = (self.vertices.len() / VERTEX_BYTES) as u32;
        (self.indices).extend(indices.flat_map(|index| (first + index).to_ne_bytes()));
        self.vertices.extend_from_slice(vertices);
        for vertex in vertices.as_chunks::<VERTEX_BYTES>().0 {
            self.enclose(floats(vertex).into());
        }
    }

    pub(super) fn add_instance(&mut self, matrix: Mat4) {
        let bytes = matrix.to_cols_array().map(f32::to_ne_bytes);
        self.vertices.extend_from_slice(bytes.as_flattened());
        for x in [-1.0, 1.0] {
            self.enclose(matrix.transform_point3(Vec3::X * x));
        }
    }

    fn enclose(&mut self, point: Vec3) {
        self.low = point.min(self.low.into()).into();
        self.high = point.max(self.high.into()).into();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    pub(super) fn buffers(&self) -> [&[u8]; 3] {
        [&self.vertices, &self.thrown, &self.indices]
    }
}

/// Tells a piece from all others, by one checksum of where it is and one of what it holds.
pub(super) fn key(meshes: &[Mesh]) -> String {
    let [mut place, mut contents] = [(); 2].map(|()| crc32fast::Hasher::new());
    for mesh in meshes {
        place.update(&[mesh.finish as u8]);
        place.update(mesh.origin.map(f64::to_ne_bytes).as_flattened());
        place.update(mesh.low.map(f32::to_ne_bytes).as_flattened());
        for buffer in mesh.buffers() {
            contents.update(buffer);
        }
    }
    format!("{:08x}{:08x}", place.finalize(), contents.finalize())
}
