//! The binary form of glTF 2.0.

use std::fs::File;
use std::io::{self, Seek, Write};

use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    pub(super) uv: Vec2,
}

impl Vertex {
    pub(super) const BYTES: usize = 32;
}

/// How a material looks, as the scenery's textures are not at hand.
#[derive(Clone, Copy)]
pub(super) struct Look {
    /// Linear red, green and blue.
    pub(super) colour: [f64; 3],
    pub(super) metallic: f64,
    pub(super) roughness: f64,
}

/// Triangles with one material.
pub(super) struct Mesh {
    pub(super) material: String,
    pub(super) look: Look,
    pub(super) vertices: Vec<Vertex>,
    /// Otherwise only positions are written, and viewers shade each face flat.
    pub(super) is_smooth: bool,
    pub(super) indices: Vec<u32>,
}

pub(super) struct Object {
    pub(super) name: String,
    pub(super) translation: DVec3,
    /// Blender shows these as custom properties.
    pub(super) extras: Value,
    pub(super) meshes: Vec<Mesh>,
}

/// The items of one of the document's lists, kept as text: a tree of values takes ten times the
/// memory.
#[derive(Default)]
struct List {
    text: String,
    len: usize,
}

impl List {
    /// Returns the item's index.
    fn push(&mut self, item: &Value) -> usize {
        if self.len > 0 {
            self.text.push(',');
        }
        self.text += &item.to_string();
        self.len += 1;
        self.len - 1
    }
}

/// A file in the making. Its description comes first but is known last, so the vertices wait in
/// a scratch file.
pub(super) struct Glb {
    buffer: File,
    buffer_bytes: u64,
    nodes: List,
    meshes: List,
    materials: List,
    accessors: List,
    views: List,
    known_materials: FxHashMap<String, usize>,
    /// Meshes with the same section and as many pieces share their indices.
    known_indices: FxHashMap<Vec<u32>, usize>,
}

impl Glb {
    /// Longer lists of indices are rarely repeated, and are not remembered.
    const MAX_SHARED_INDICES: usize = 1 << 15;

    pub(super) fn new(scratch: File) -> Self {
        Self {
            buffer: scratch,
            buffer_bytes: 0,
            nodes: List::default(),
            meshes: List::default(),
            materials: List::default(),
            accessors: List::default(),
            views: List::default(),
            known_materials: FxHashMap::default(),
            known_indices: FxHashMap::default(),
        }
    }

    pub(super) fn add(&mut self, object: &Object) -> io::Result<()> {
        let mut primitives = Vec::new();
        for mesh in &object.meshes {
            primitives.push(json!({
                "attributes": self.add_vertices(mesh)?,
                "indices": self.add_indices(mesh)?,
                "material": self.add_material(mesh),
            }));
        }
        let mesh = json!({ "name": object.name, "primitives": primitives });
        self.nodes.push(&json!({
            "name": object.name,
            "mesh": self.meshes.push(&mesh),
            "translation": object.translation.to_array(),
            "extras": object.extras,
        }));
        Ok(())
    }

    /// Writes the file, which must have an object. `extras` go to its scene.
    pub(super) fn finish(mut self, extras: &Value, out: &mut dyn Write) -> io::Result<()> {
        let generator = concat!("maszyna-track ", env!("CARGO_PKG_VERSION"));
        let nodes: Vec<usize> = (0..self.nodes.len).collect();
        let head = format!(
            r#"{{"asset":{},"scene":0,"scenes":[{}],"buffers":[{}]"#,
            json!({ "version": "2.0", "generator": generator }),
            json!({ "nodes": nodes, "extras": extras }),
            json!({ "byteLength": self.buffer_bytes }),
        );
        let mut text = vec![&*head];
        for (key, list) in [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("accessors", &self.accessors),
            ("bufferViews", &self.views),
        ] {
            text.extend([",\"", key, "\":[", &list.text, "]"]);
        }
        text.push("}");
        let length: usize = text.iter().map(|part| part.len()).sum();
        let padded = length.next_multiple_of(4);
        text.push(&"   "[..padded - length]);

        let text_bytes = padded as u64;
        out.write_all(b"glTF")?;
        out.write_all(&2u32.to_le_bytes())?;
        let total_bytes = checked_size(HEADER_BYTES + text_bytes + self.buffer_bytes)?;
        out.write_all(&total_bytes.to_le_bytes())?;
        out.write_all(&checked_size(text_bytes)?.to_le_bytes())?;
        out.write_all(b"JSON")?;
        text.iter()
            .try_for_each(|part| out.write_all(part.as_bytes()))?;
        out.write_all(&checked_size(self.buffer_bytes)?.to_le_bytes())?;
        out.write_all(b"BIN\0")?;
        self.buffer.rewind()?;
        io::copy(&mut self.buffer, out).map(drop)
    }

    /// Returns the primitive's attributes.
    fn add_vertices(&mut self, mesh: &Mesh) -> io::Result<Value> {
        let floats = if mesh.is_smooth { 8 } else { 3 };
        let mut bytes = Vec::with_capacity(mesh.vertices.len() * floats * 4);
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for vertex in &mesh.vertices {
            let (p, n, uv) = (vertex.position, vertex.normal, vertex.uv);
            (min, max) = (min.min(p), max.max(p));
            for float in &[p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y][..floats] {
                bytes.extend(float.to_le_bytes());
            }
        }
        let fields = json!({ "target": ARRAY_BUFFER, "byteStride": floats * 4 });
        let view = self.add_view(bytes, fields)?;
        let accessor = |offset: usize, kind: &str| {
            json!({
                "bufferView": view,
                "byteOffset": offset,
                "componentType": FLOAT,
                "count": mesh.vertices.len(),
                "type": kind,
            })
        };
        let mut positions = accessor(0, "VEC3");
        positions["min"] = json!(min.to_array());
        positions["max"] = json!(max.to_array());
        let mut attributes = json!({ "POSITION": self.accessors.push(&positions) });
        if mesh.is_smooth {
            attributes["NORMAL"] = self.accessors.push(&accessor(12, "VEC3")).into();
            attributes["TEXCOORD_0"] = self.accessors.push(&accessor(24, "VEC2")).into();
        }
        Ok(attributes)
    }

    /// Returns the accessor.
    fn add_indices(&mut self, mesh: &Mesh) -> io::Result<usize> {
        if let Some(&known) = self.known_indices.get(&mesh.indices) {
            return Ok(known);
        }
        // The largest value of the type is not allowed as an index.
        let (component, size) = match u16::try_from(mesh.vertices.len()) {
            Ok(_) => (UNSIGNED_SHORT, 2),
            Err(_) => (UNSIGNED_INT, 4),
        };
        let index_bytes = |index: &u32| index.to_le_bytes().into_iter().take(size);
        let bytes = mesh.indices.iter().flat_map(index_bytes).collect();
        let view = self.add_view(bytes, json!({ "target": ELEMENT_ARRAY_BUFFER }))?;
        let accessor = self.accessors.push(&json!({
            "bufferView": view,
            "componentType": component,
            "count": mesh.indices.len(),
            "type": "SCALAR",
        }));
        if mesh.indices.len() <= Self::MAX_SHARED_INDICES {
            self.known_indices.insert(mesh.indices.clone(), accessor);
        }
        Ok(accessor)
    }

    fn add_view(&mut self, mut bytes: Vec<u8>, mut view: Value) -> io::Result<usize> {
        view["buffer"] = 0.into();
        view["byteOffset"] = self.buffer_bytes.into();
        view["byteLength"] = bytes.len().into();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.buffer.write_all(&bytes)?;
        self.buffer_bytes += bytes.len() as u64;
        Ok(self.views.push(&view))
    }

    fn add_material(&mut self, mesh: &Mesh) -> usize {
        let known = self.known_materials.entry(mesh.material.clone());
        *known.or_insert_with(|| {
            let [red, green, blue] = mesh.look.colour;
            self.materials.push(&json!({
                "name": mesh.material,
                "pbrMetallicRoughness": {
                    "baseColorFactor": [red, green, blue, 1.0],
                    "metallicFactor": mesh.look.metallic,
                    "roughnessFactor": mesh.look.roughness,
                },
            }))
        })
    }
}

/// A size as the format holds it.
pub(super) fn checked_size(bytes: u64) -> io::Result<u32> {
    u32::try_from(bytes).map_err(|_| {
        io::Error::other(
            "the model is past the 4 GiB that a glTF file holds; take a part with --origin and --radius",
        )
    })
}
