//! One track's meshes, from the library's chunks.

use glam::{DVec3, Mat4, Vec2, Vec3};
use maszyna_track::{
    Chunk, Context, Material, MeshOptions, MeshRequest, Plan, Role, Topology, Track, TrackKind,
    VertexLayout,
};
use serde_json::json;

use super::exaggerate::Exaggeration;
use super::glb::{Finish, Mesh, Object, Vertex};
use super::sleepers;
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
pub(super) struct Model<'a> {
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
    pub(super) fn new(world: &'a World, track: &'a Track, origin: DVec3) -> Outcome<Self> {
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
    pub(super) fn vertex_bytes(&self) -> u64 {
        let bytes = |chunk: &Chunk| match chunk.role {
            Role::Sleepers => chunk.count * sleepers::CORNERS * size_of::<Vec3>(),
            _ => chunk.size_bytes,
        };
        self.plan.chunks().iter().map(bytes).sum::<usize>() as u64
    }

    /// Its rails and ballast, and apart from them its sleepers: Blender shades a whole object
    /// smooth if a part of it has normals.
    pub(super) fn build(&self, context: &Context, factor: f64) -> Outcome<Vec<Object>> {
        let indices: Vec<u32> = self.plan.indices().collect();
        let exaggeration = Exaggeration::new(self.track, self.centre, factor);
        let buffers = self.plan.build_to_vecs(context)?;
        let chunks = self.plan.chunks().iter().zip(buffers);
        let meshes = chunks.map(|(chunk, bytes)| {
            let floats = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes);
            let floats: Vec<f32> = floats.collect();
            match chunk.role {
                Role::Sleepers => self.sleepers(&floats, exaggeration),
                _ => self.loft(chunk, &floats, &indices, exaggeration),
            }
        });

        let (scenery, entry) = (self.world.scenery, self.world.entry(self.track.id()));
        let desc = self.track.desc();
        let layout = desc.kind.uneven_layout();
        let name = match &*shortened(&entry.name) {
            "" => format!("{} at line {}", desc.kind.keyword(), entry.place.line()),
            name => name.into(),
        };
        let object = |(name, meshes)| Object {
            name,
            translation: self.translation,
            extras: json!({
                "source": scenery.locate(entry.place),
                "uneven": layout.map_or(String::new(), |layout| desc.uneven.to_token(layout)),
            }),
            meshes,
        };
        let (lofts, blocks): (Vec<Mesh>, Vec<Mesh>) = meshes.partition(|mesh| mesh.is_smooth);
        let parts = [(name.clone(), lofts), (format!("{name} sleepers"), blocks)];
        let parts = parts.into_iter().filter(|(_, meshes)| !meshes.is_empty());
        Ok(parts.map(object).collect())
    }

    fn loft(
        &self,
        chunk: &Chunk,
        floats: &[f32],
        indices: &[u32],
        exaggeration: Option<Exaggeration>,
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
            for (row, (path, s_m)) in self.rows(chunk, &mut vertices) {
                exaggeration.at(path, s_m).move_row(row, is_ballast);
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

    /// Each cross-section of a chunk, with its path and its distance along that.
    fn rows<'v>(
        &self,
        chunk: &Chunk,
        vertices: &'v mut [Vertex],
    ) -> impl Iterator<Item = (&'v mut [Vertex], (usize, f64))> {
        let paths = self.track.paths();
        let (first_path, pieces) = (chunk.path, paths[chunk.path].pieces() as usize);
        let sheets = if chunk.role == Role::Trackbed { 2 } else { 1 };
        // A blade and its closure rail share a path's length, and have its stock rail's section.
        let is_stock_rail =
            |other: &&Chunk| (other.role, other.path) == (Role::StockRail, chunk.path);
        let whole = match (self.track.desc().kind, sheets) {
            (TrackKind::Switch, 1) => self.plan.chunks().iter().find(is_stock_rail),
            _ => None,
        };
        let points = whole.unwrap_or(chunk).count / ((pieces + 1) * sheets);
        let first_ring = match chunk.role {
            Role::ClosureRail => pieces + 1 - chunk.count / points,
            _ => 0,
        };
        let places = (0..).map(move |row| {
            let (path, ring) = (first_path + row % sheets, first_ring + row / sheets);
            (path, paths[path].length_m() * (ring as f64 / pieces as f64))
        });
        vertices.chunks_mut(points).zip(places)
    }

    fn sleepers(&self, floats: &[f32], exaggeration: Option<Exaggeration>) -> Mesh {
        let matrices = floats.as_chunks().0.iter().map(Mat4::from_cols_array);
        let (vertices, indices) = sleepers::blocks(self.track, matrices, exaggeration);
        let model = self.world.entry(self.track.id()).sleeper_model.as_ref();
        Mesh {
            material: model.map_or("sleepers", |names| &names.model).into(),
            finish: SLEEPER,
            vertices,
            is_smooth: false,
            indices,
        }
    }
}
