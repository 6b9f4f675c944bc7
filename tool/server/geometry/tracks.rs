//! One of the streamer's batches, dressed for the browser: a mesh for each finish.

use std::collections::BTreeMap;

use glam::{Mat4, Vec2};
use maszyna_track::{
    Batch, BatchPart, Context, Layer, MeshOptions, MeshRequest, Parts, Plan, Result, Role,
    Streamer, Topology, Track, TrackKind,
};

use super::atlas::Atlas;
use super::fastenings::Rails;
use super::mesh::{Finish, MATRIX_BYTES, Marks, Mesh, VERTEX_BYTES, Vertex, floats};
use crate::railway::sleeper::Block;
use crate::railway::world::World;

/// The length of track that a texture covers, if the entry gives none.
const USUAL_TEXTURE_M: f32 = 4.0;
/// Fastenings go in squares of this side, as the browser draws only the nearest.
const FASTENINGS_SQUARE_M: f32 = 16.0;
/// What the simulator's textures and models of concrete sleepers have in their names.
const CONCRETE_NAMES: [&str; 3] = ["tpb", "beton", "concrete"];

/// What a batch gets that the streamer does not give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Nearness {
    /// Fastenings, and blades that move.
    Near,
    /// Simpler blades that move.
    Middle,
    /// Nothing: the throw of a blade is under a pixel.
    Far,
}

impl Nearness {
    const MIDDLE_FROM_M: f64 = 0.05;

    /// Where a pixel measures so much.
    pub(super) fn at(pixel_m: f64) -> Self {
        match pixel_m {
            ..Self::MIDDLE_FROM_M => Self::Near,
            ..0.25 => Self::Middle,
            _ => Self::Far,
        }
    }
}

/// What sets a mesh apart from the others of its finish.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Whole,
    Switch(usize),
    Square([i32; 2]),
}

struct Builder<'a> {
    world: &'a World<'a>,
    numbers: &'a [usize],
    atlas: &'a Atlas,
    batch: &'a Batch,
    nearness: Nearness,
    meshes: BTreeMap<(Finish, Group), Mesh>,
}

pub(super) fn meshes(
    world: &World,
    numbers: &[usize],
    atlas: &Atlas,
    batch: &Batch,
    nearness: Nearness,
) -> Vec<Mesh> {
    let mut builder = Builder {
        world,
        numbers,
        atlas,
        batch,
        nearness,
        meshes: BTreeMap::new(),
    };
    for parts in batch.mesh.parts.chunk_by(|a, b| a.track == b.track) {
        // Blades past one of the library's limits are left out, as the simulator leaves them out.
        builder.add(parts).ok();
    }
    builder.meshes.into_values().collect()
}

impl Builder<'_> {
    /// All the parts are of one track.
    fn add(&mut self, parts: &[BatchPart]) -> Result<()> {
        let (world, merged) = (self.world, &self.batch.mesh);
        let track = world.snapshot.track(parts[0].track)?;
        let marks = Marks {
            track: self.numbers[world.index(track.id())],
            is_concrete: lies_on_concrete(world, track),
            ..Marks::default()
        };
        let can_move = track.desc().kind == TrackKind::Switch && self.nearness != Nearness::Far;
        let moves =
            |part: &BatchPart| can_move && matches!(part.role, Role::Blade | Role::MovableNose);
        for part in parts.iter().filter(|part| !moves(part)) {
            let [vertices, indices] =
                [&part.vertices, &part.indices].map(|all| all.start as usize..all.end as usize);
            let bytes = |each: usize| &merged.bytes[vertices.start * each..vertices.end * each];
            if self.batch.layer == Layer::Sleepers {
                self.add_sleepers(track, part.role, bytes(MATRIX_BYTES), marks.is_concrete);
                continue;
            }
            let mut bytes = bytes(VERTEX_BYTES).to_vec();
            let finish = dress(track, part.role, &mut bytes, marks);
            let indices = merged.indices[indices].iter();
            let indices = indices.map(|index| index - part.vertices.start);
            (self.mesh(finish, Group::Whole)).add_triangles(&bytes, indices);
        }
        if parts.iter().any(moves) {
            self.add_blades(track, marks)?;
        }
        Ok(())
    }

    /// The browser blends two positions vertex by vertex, so both need the same rings.
    fn add_blades(&mut self, track: &Track, marks: Marks) -> Result<()> {
        let mut options = MeshOptions::default();
        (options.layout, options.topology) = (Vertex::layout(), Topology::Indexed);
        options.tolerance_mm = Some(Streamer::SWITCH_TOLERANCE_MM);
        options.error_mm =
            (self.nearness == Nearness::Middle).then_some(Nearness::MIDDLE_FROM_M * 1000.0);
        let mut request = MeshRequest::new(track);
        (request.origin, request.parts) = (self.batch.origin, Parts::Blades);
        let [main, branch] =
            [MeshRequest::DRIVE_MAIN_M, MeshRequest::DRIVE_BRANCH_M].map(|drive_m| {
                request.drive_m = drive_m;
                Plan::new(&self.world.snapshot, &[request], options)
            });
        let (plan, context) = (main?, Context::default());
        let (main, branch) = (
            plan.build_to_vecs(&context)?,
            branch?.build_to_vecs(&context)?,
        );
        let indices: Vec<u32> = plan.indices().collect();
        for ((chunk, mut bytes), thrown) in plan.chunks().iter().zip(main).zip(branch) {
            // A path with other rails has its blade in another batch.
            if chunk.material == self.batch.material {
                let finish = dress(track, chunk.role, &mut bytes, marks);
                let mesh = self.mesh(finish, Group::Switch(marks.track));
                mesh.switch = Some(marks.track);
                mesh.thrown.extend(thrown);
                let indices = &indices[chunk.first_index..][..chunk.index_count];
                mesh.add_triangles(&bytes, indices.iter().copied());
            }
        }
        Ok(())
    }

    fn mesh(&mut self, finish: Finish, group: Group) -> &mut Mesh {
        let new = || Mesh::new(finish, self.batch.origin);
        self.meshes.entry((finish, group)).or_insert_with(new)
    }

    fn add_sleepers(&mut self, track: &Track, role: Role, matrices: &[u8], is_concrete: bool) {
        let is_in_switch = role == Role::Timbers && track.desc().kind == TrackKind::Switch;
        let finish = match is_concrete && !is_in_switch {
            true => Finish::Concrete,
            false => Finish::Wood,
        };
        let (cube, origin) = (Block::of(track, role).cube(), self.batch.origin);
        let rails =
            (self.nearness == Nearness::Near).then(|| Rails::near(self.world, self.atlas, track));
        for matrix in matrices.as_chunks::<MATRIX_BYTES>().0 {
            let sleeper = Mat4::from_cols_array(&floats(matrix)) * cube;
            self.mesh(finish, Group::Whole).add_instance(sleeper);
            let square = [sleeper.w_axis.x, sleeper.w_axis.z];
            let square = Group::Square(square.map(|m| (m / FASTENINGS_SQUARE_M).floor() as i32));
            for fastening in rails.iter().flat_map(|all| all.fasten(sleeper, origin)) {
                self.mesh(Finish::Fastening, square).add_instance(fastening);
            }
        }
    }
}

/// Gives a part's vertices their marks, and tells its finish.
fn dress(track: &Track, role: Role, bytes: &mut [u8], mut marks: Marks) -> Finish {
    let desc = track.desc();
    let finish = match role {
        Role::Ballast | Role::Trackbed => {
            dress_ballast(track, bytes, marks);
            return Finish::Ballast;
        }
        Role::RightVerge | Role::LeftVerge if desc.ballast.height_m >= 0.0 => {
            dress_verge(bytes, marks);
            return Finish::Ballast;
        }
        Role::Surface if desc.kind == TrackKind::River => Finish::Water,
        Role::Surface | Role::RightVerge | Role::LeftVerge => {
            marks.is_concrete = role != Role::Surface;
            Finish::Road
        }
        _ => Finish::Rail,
    };
    Vertex::all(bytes).for_each(|mut vertex| vertex.set_marks(marks));
    finish
}

/// The uv becomes: across the track in half gauges, and along it in metres.
fn dress_ballast(track: &Track, bytes: &mut [u8], marks: Marks) {
    let sizes = track.paths()[0].ends()[0].sizes;
    let half_gauge_m = (sizes.width_m / 2.0).max(0.1);
    let shoulder = (1.0 + sizes.shoulder_m / half_gauge_m) as f32;
    let foot = shoulder + (sizes.slope_m / half_gauge_m) as f32;
    let section = [
        (foot, 3),
        (shoulder, 0),
        (0.0, 0),
        (-shoulder, 0),
        (-foot, 3),
    ];
    let texture_m = match track.desc().texture_length_m {
        length_m @ 0.01.. => length_m,
        _ => USUAL_TEXTURE_M,
    };
    for (mut vertex, &(across, overgrown)) in Vertex::all(bytes).zip(section.iter().cycle()) {
        vertex.set_uv(Vec2::new(across, vertex.uv().y * texture_m));
        vertex.set_marks(Marks { overgrown, ..marks });
    }
}

/// A verge is stone that is far from any rail. The library's u falls from 1 at the road to 0.
fn dress_verge(bytes: &mut [u8], marks: Marks) {
    const FAR_FROM_RAILS: Vec2 = Vec2::new(9.0, 0.0);
    for mut vertex in Vertex::all(bytes) {
        let overgrown = if vertex.uv().x > 0.75 { 1 } else { 3 };
        vertex.set_uv(FAR_FROM_RAILS);
        vertex.set_marks(Marks { overgrown, ..marks });
    }
}

/// Judged by the name of its sleepers' model, or else of the texture that they are painted on.
fn lies_on_concrete(world: &World, track: &Track) -> bool {
    let model = world.entry(track.id()).sleeper_model.as_ref();
    let texture = || world.scenery.material_name(track.ballast_material()?);
    let name = model.map(|names| &*names.model).or_else(texture);
    let name = name.unwrap_or_default().to_ascii_lowercase();
    CONCRETE_NAMES.iter().any(|part| name.contains(part))
}
