//! One track's meshes, from the library's chunks.

use glam::{DVec3, Mat4, Vec2, Vec3};
use maszyna_track::{
    Chunk, Context, Material, MeshOptions, MeshRequest, Plan, Role, Topology, Track, VertexLayout,
};
use serde_json::{Value, json};

use super::exaggerate::Exaggeration;
use super::glb::{Finish, Mesh, Object, Vertex};
use super::sleepers;
use crate::railway::sleeper::Block;
use crate::railway::world::World;
use crate::support::failure::Outcome;
use crate::support::text::shortened;

const RAIL: Finish = Finish {
    colour: [0.16, 0.17, 0.19],
    metallic: 0.7,
    roughness: 0.45,
};
const BALLAST: Finish = Finish {
    colour: [0.30, 0.26, 0.20],
    metallic: 0.0,
    roughness: 1.0,
};
const SLEEPER: Finish = Finish {
    colour: [0.09, 0.055, 0.035],
    metallic: 0.0,
    roughness: 0.9,
};

/// A track that is planned but not yet built.
pub(crate) struct Model<'a> {
    world: &'a World<'a>,
    track: &'a Track,
    plan: Plan,
    /// Where the object stands in the model. Whole metres are exact in 32 bits, so tracks meet as
    /// well far from the origin as near it.
    translation: DVec3,
    /// The same point in the scenery.
    centre: DVec3,
}

impl<'a> Model<'a> {
    pub(crate) fn new(world: &'a World, track: &'a Track, origin: DVec3) -> Outcome<Self> {
        let path = &track.paths()[0];
        let translation = (path.point(path.length_m() / 2.0) - origin).round();
        let mut request = MeshRequest::new(track);
        request.origin = origin + translation;
        let mut options = MeshOptions::default();
        options.topology = Topology::Indexed;
        options.layout = VertexLayout::FLOAT_48;
        (options.layout.stride, options.layout.tangent) = (Vertex::BYTES, None);
        Ok(Self {
            world,
            track,
            plan: Plan::new(&world.snapshot, &[request], options)?,
            translation,
            centre: request.origin,
        })
    }

    /// What its vertices will take in the file.
    pub(crate) fn vertex_bytes(&self) -> u64 {
        let bytes = |chunk: &Chunk| match chunk.role {
            Role::Sleepers | Role::Timbers => chunk.count * sleepers::CORNERS * size_of::<Vec3>(),
            _ => chunk.size_bytes,
        };
        self.plan.chunks().iter().map(bytes).sum::<usize>() as u64
    }

    /// Its rails and ballast, and apart from them its sleepers: Blender shades a whole object
    /// smooth if a part of it has normals.
    pub(crate) fn build(&self, context: &Context, factor: f64) -> Outcome<Vec<Object>> {
        let indices: Vec<u32> = self.plan.indices().collect();
        let mut exaggeration = Exaggeration::new(self.track, self.centre, factor);
        let buffers = self.plan.build_to_vecs(context)?;
        let chunks = self.plan.chunks().iter().zip(buffers);
        let meshes = chunks.map(|(chunk, bytes)| {
            let floats = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes);
            let floats: Vec<f32> = floats.collect();
            match chunk.role {
                Role::Sleepers | Role::Timbers => {
                    self.blocks(chunk.role, &floats, exaggeration.as_ref())
                }
                _ => self.loft(chunk, &floats, &indices, exaggeration.as_mut()),
            }
        });

        let entry = self.world.entry(self.track.id());
        let desc = self.track.desc();
        let name = match &*shortened(&entry.name) {
            "" => format!("{} at line {}", desc.kind.keyword(), entry.place.line()),
            name => name.into(),
        };
        let object = |(name, meshes)| Object {
            name,
            translation: self.translation,
            extras: self.extras(),
            meshes,
        };
        let (lofts, blocks): (Vec<Mesh>, Vec<Mesh>) = meshes.partition(|mesh| mesh.is_smooth);
        let parts = [(name.clone(), lofts), (format!("{name} sleepers"), blocks)];
        let parts = parts.into_iter().filter(|(_, meshes)| !meshes.is_empty());
        Ok(parts.map(object).collect())
    }

    /// What Blender shows as the objects' custom properties.
    fn extras(&self) -> Value {
        let (desc, entry) = (self.track.desc(), self.world.entry(self.track.id()));
        let uneven = desc
            .kind
            .uneven_layout()
            .map(|layout| desc.uneven.to_token(layout));
        let mut extras = json!({
            "source": self.world.scenery.locate(entry.place),
            "uneven": uneven.unwrap_or_default(),
            "attributes": desc.format_attributes().trim_end(),
        });
        if let Some(buckle) = self.track.paths()[0].buckle() {
            extras["buckle_mm"] = json!((buckle.amplitude_m * 1000.0) as f32);
            extras["buckle_lobe_m"] = json!(buckle.lobe_m);
            extras["buckle_centre_m"] = json!(buckle.centre_m);
        }
        extras
    }

    fn loft(
        &self,
        chunk: &Chunk,
        floats: &[f32],
        indices: &[u32],
        exaggeration: Option<&mut Exaggeration>,
    ) -> Mesh {
        let vertex = |&[x, y, z, nx, ny, nz, u, v]: &[f32; 8]| Vertex {
            position: Vec3::new(x, y, z),
            normal: Vec3::new(nx, ny, nz),
            // glTF counts v from the top of a texture, and the simulator from the bottom.
            uv: Vec2::new(u, 1.0 - v),
        };
        let mut vertices: Vec<Vertex> = floats.as_chunks().0.iter().map(vertex).collect();
        let is_ballast = matches!(chunk.role, Role::Ballast | Role::Trackbed);
        if let Some(exaggeration) = exaggeration {
            match chunk.role {
                Role::Ballast => exaggeration.move_ballast(&mut vertices, 1),
                Role::Trackbed => exaggeration.move_ballast(&mut vertices, 2),
                _ => exaggeration.move_rail(&mut vertices, chunk.path),
            }
        }
        let name = self
            .world
            .scenery
            .material_name(Material::new(chunk.material));
        Mesh {
            material: name.unwrap_or_default().into(),
            finish: if is_ballast { BALLAST } else { RAIL },
            vertices,
            is_smooth: true,
            indices: indices[chunk.first_index..][..chunk.index_count].into(),
        }
    }

    fn blocks(&self, role: Role, floats: &[f32], exaggeration: Option<&Exaggeration>) -> Mesh {
        let matrices = floats.as_chunks().0.iter().map(Mat4::from_cols_array);
        let model = self.world.entry(self.track.id()).sleeper_model.as_ref();
        let material = match role {
            Role::Sleepers => model.map_or("sleepers", |names| &names.model),
            _ => "timbers",
        };
        let block = Block::of(self.track, role);
        let (vertices, indices) = sleepers::at_each(&block, matrices, exaggeration);
        Mesh {
            material: material.into(),
            finish: SLEEPER,
            vertices,
            is_smooth: false,
            indices,
        }
    }
}
