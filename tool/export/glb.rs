//! The binary form of glTF 2.0.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, Write};

use glam::{DVec3, Vec2, Vec3};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::material::{PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Accessor, Buffer, Index, Material, Node, Root, Scene};
use rustc_hash::FxHashMap;
use serde_json::value::to_raw_value;
use serde_json::{Value, json};

/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
}

impl Vertex {
    pub(crate) const BYTES: usize = 32;
}

/// The surface of a material, as the scenery's textures are not at hand.
#[derive(Clone, Copy)]
pub(crate) struct Finish {
    /// Linear red, green and blue.
    pub(crate) colour: [f32; 3],
    pub(crate) metallic: f32,
    pub(crate) roughness: f32,
}

/// Triangles with one material.
pub(crate) struct Mesh {
    pub(crate) material: String,
    pub(crate) finish: Finish,
    pub(crate) vertices: Vec<Vertex>,
    /// Otherwise only positions are written, and viewers shade each face flat.
    pub(crate) is_smooth: bool,
    pub(crate) indices: Vec<u32>,
}

pub(crate) struct Object {
    pub(crate) name: String,
    pub(crate) translation: DVec3,
    /// Blender shows these as custom properties.
    pub(crate) extras: Value,
    pub(crate) meshes: Vec<Mesh>,
}

/// A file in the making. Its description comes first but is known last, so the vertices wait in
/// a scratch file.
pub(crate) struct Glb {
    root: Root,
    buffer: File,
    buffer_bytes: u64,
    known_materials: FxHashMap<String, Index<Material>>,
    /// Meshes with the same section and as many pieces share their indices.
    known_indices: FxHashMap<Vec<u32>, Index<Accessor>>,
}

impl Glb {
    /// Longer lists of indices are rarely repeated, and are not remembered.
    const MAX_SHARED_INDICES: usize = 1 << 15;

    pub(crate) fn new(scratch: File) -> Self {
        Self {
            root: Root::default(),
            buffer: scratch,
            buffer_bytes: 0,
            known_materials: FxHashMap::default(),
            known_indices: FxHashMap::default(),
        }
    }

    pub(crate) fn add(&mut self, object: &Object) -> io::Result<()> {
        let mut primitives = Vec::new();
        for mesh in &object.meshes {
            primitives.push(Primitive {
                attributes: self.add_vertices(mesh)?,
                indices: Some(self.add_indices(mesh)?),
                material: Some(self.add_material(mesh)),
                mode: Valid(Mode::Triangles),
                targets: None,
                extensions: None,
                extras: None,
            });
        }
        let mesh = self.root.push(gltf_json::Mesh {
            name: Some(object.name.clone()),
            primitives,
            weights: None,
            extensions: None,
            extras: None,
        });
        self.root.push(Node {
            name: Some(object.name.clone()),
            mesh: Some(mesh),
            translation: Some(object.translation.as_vec3().into()),
            extras: Some(to_raw_value(&object.extras)?),
            ..Node::default()
        });
        Ok(())
    }

    /// Writes the file, which must have an object. `extras` go to its scene.
    pub(crate) fn finish(mut self, extras: &Value, out: &mut dyn Write) -> io::Result<()> {
        let root = &mut self.root;
        root.asset.generator = Some(concat!("maszyna-track ", env!("CARGO_PKG_VERSION")).into());
        root.push(Buffer {
            byte_length: self.buffer_bytes.into(),
            name: None,
            uri: None,
            extensions: None,
            extras: None,
        });
        root.scene = Some(root.push(Scene {
            nodes: (0..root.nodes.len() as u32).map(Index::new).collect(),
            name: None,
            extensions: None,
            extras: Some(to_raw_value(extras)?),
        }));
        let mut text = root.to_vec()?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let text_bytes = text.len() as u64;
        out.write_all(b"glTF")?;
        out.write_all(&2u32.to_le_bytes())?;
        let total_bytes = checked_size(HEADER_BYTES + text_bytes + self.buffer_bytes)?;
        out.write_all(&total_bytes.to_le_bytes())?;
        out.write_all(&checked_size(text_bytes)?.to_le_bytes())?;
        out.write_all(b"JSON")?;
        out.write_all(&text)?;
        out.write_all(&checked_size(self.buffer_bytes)?.to_le_bytes())?;
        out.write_all(b"BIN\0")?;
        self.buffer.rewind()?;
        io::copy(&mut self.buffer, out).map(drop)
    }

    fn add_vertices(
        &mut self,
        mesh: &Mesh,
    ) -> io::Result<BTreeMap<Checked<Semantic>, Index<Accessor>>> {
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
        let view = self.add_view(bytes, Target::ArrayBuffer, Some(Stride(floats * 4)))?;
        let of_floats =
            |offset, kind| accessor(view, offset, mesh.vertices.len(), ComponentType::F32, kind);
        let positions = Accessor {
            min: Some(json!(min.to_array())),
            max: Some(json!(max.to_array())),
            ..of_floats(0, Type::Vec3)
        };
        let mut attributes = vec![(Semantic::Positions, positions)];
        if mesh.is_smooth {
            attributes.push((Semantic::Normals, of_floats(12, Type::Vec3)));
            attributes.push((Semantic::TexCoords(0), of_floats(24, Type::Vec2)));
        }
        let add = |(semantic, accessor)| (Valid(semantic), self.root.push(accessor));
        Ok(attributes.into_iter().map(add).collect())
    }

    fn add_indices(&mut self, mesh: &Mesh) -> io::Result<Index<Accessor>> {
        if let Some(&known) = self.known_indices.get(&mesh.indices) {
            return Ok(known);
        }
        // The largest value of the type is not allowed as an index.
        let component = match u16::try_from(mesh.vertices.len()) {
            Ok(_) => ComponentType::U16,
            Err(_) => ComponentType::U32,
        };
        let index_bytes = |index: &u32| index.to_le_bytes().into_iter().take(component.size());
        let bytes = mesh.indices.iter().flat_map(index_bytes).collect();
        let view = self.add_view(bytes, Target::ElementArrayBuffer, None)?;
        let added = self.root.push(accessor(
            view,
            0,
            mesh.indices.len(),
            component,
            Type::Scalar,
        ));
        if mesh.indices.len() <= Self::MAX_SHARED_INDICES {
            self.known_indices.insert(mesh.indices.clone(), added);
        }
        Ok(added)
    }

    fn add_view(
        &mut self,
        mut bytes: Vec<u8>,
        target: Target,
        byte_stride: Option<Stride>,
    ) -> io::Result<Index<View>> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.buffer_bytes.into()),
            byte_length: bytes.len().into(),
            byte_stride,
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: None,
        };
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.buffer.write_all(&bytes)?;
        self.buffer_bytes += bytes.len() as u64;
        Ok(self.root.push(view))
    }

    fn add_material(&mut self, mesh: &Mesh) -> Index<Material> {
        let known = self.known_materials.entry(mesh.material.clone());
        *known.or_insert_with(|| {
            let [red, green, blue] = mesh.finish.colour;
            self.root.push(Material {
                name: Some(mesh.material.clone()),
                pbr_metallic_roughness: PbrMetallicRoughness {
                    base_color_factor: PbrBaseColorFactor([red, green, blue, 1.0]),
                    metallic_factor: StrengthFactor(mesh.finish.metallic),
                    roughness_factor: StrengthFactor(mesh.finish.roughness),
                    ..PbrMetallicRoughness::default()
                },
                ..Material::default()
            })
        })
    }
}

fn accessor(
    view: Index<View>,
    offset: usize,
    count: usize,
    component: ComponentType,
    kind: Type,
) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: Some(offset.into()),
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(kind),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: None,
    }
}

/// A size as the format holds it.
pub(crate) fn checked_size(bytes: u64) -> io::Result<u32> {
    u32::try_from(bytes).map_err(|_| io::Error::other(crate::messages::message!("model-too-large")))
}
