//! The library's chunks of a cell's tracks, joined into one mesh for each finish.

use std::collections::BTreeMap;

use glam::{Mat4, Vec2};
use maszyna_track::{
    Chunk, Context, MeshOptions, MeshRequest, Parts, Plan, Result, Role, Topology, Track, TrackKind,
};

use super::atlas::{Atlas, Bounds};
use super::fastenings::Rails;
use super::levels::Cell;
use super::mesh::{Finish, MATRIX_BYTES, Marks, Mesh, Vertex, floats};
use crate::railway::sleeper::Block;
use crate::railway::world::World;

/// The length of track that a texture covers, if the entry gives none.
const USUAL_TEXTURE_M: f32 = 4.0;
/// From this error on, the throw of a blade is under a pixel.
const STILL_BLADES_M: f64 = 0.25;
/// Fastenings go in squares of this side, as the browser draws only the nearest.
const FASTENINGS_SQUARE_M: f32 = 16.0;
/// What the simulator's textures and models of concrete sleepers have in their names.
const CONCRETE_NAMES: [&str; 3] = ["tpb", "beton", "concrete"];

/// What sets a mesh apart from the others of its finish.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Whole,
    Switch(usize),
    Square([i32; 2]),
}

struct Builder<'a> {
    world: &'a World<'a>,
    atlas: &'a Atlas,
    cell: &'a Cell<'a>,
    meshes: BTreeMap<(Finish, Group), Mesh>,
}

pub(super) fn meshes(world: &World, atlas: &Atlas, cell: &Cell) -> Vec<Mesh> {
    let mut builder = Builder {
        world,
        atlas,
        cell,
        meshes: BTreeMap::new(),
    };
    for bounds in &cell.tracks {
        // A track past one of the library's limits is left out, as the simulator leaves it out.
        builder.add(bounds).ok();
    }
    builder.meshes.into_values().collect()
}

impl Builder<'_> {
    fn add(&mut self, bounds: &Bounds) -> Result<()> {
        let (world, level) = (self.world, self.cell.level);
        let track = world.snapshot.track(bounds.id)?;
        let parts = match level.has_sleepers() {
            true => Parts::All,
            false => Parts::Meshes,
        };
        let (plan, buffers) = self.build(track, parts, MeshRequest::DRIVE_MAIN_M)?;
        let mut thrown = Vec::new().into_iter();
        if track.desc().kind == TrackKind::Switch && level.error_m < STILL_BLADES_M {
            let (_, blades) = self.build(track, Parts::Blades, MeshRequest::DRIVE_BRANCH_M)?;
            thrown = blades.into_iter();
        }

        let marks = Marks {
            track: world.index(track.id()),
            is_concrete: lies_on_concrete(world, track),
            ..Marks::default()
        };
        let indices: Vec<u32> = plan.indices().collect();
        for (chunk, mut bytes) in plan.chunks().iter().zip(buffers) {
            if matches!(chunk.role, Role::Sleepers | Role::Timbers) {
                self.add_sleepers(track, bounds, chunk.role, &bytes, marks.is_concrete);
                continue;
            }
            let finish = self.dress(track, chunk, &mut bytes, marks);
            let moves = matches!(chunk.role, Role::Blade | Role::MovableNose);
            let mesh = match moves.then(|| thrown.next()).flatten() {
                Some(thrown) => {
                    let mesh = self.mesh(finish, Group::Switch(marks.track));
                    mesh.switch = Some(marks.track);
                    mesh.thrown.extend(thrown);
                    mesh
                }
                None => self.mesh(finish, Group::Whole),
            };
            mesh.add_triangles(&bytes, &indices[chunk.first_index..][..chunk.index_count]);
        }
        Ok(())
    }

    fn build(&self, track: &Track, parts: Parts, drive_m: f64) -> Result<(Plan, Vec<Vec<u8>>)> {
        let mut request = MeshRequest::new(track);
        (request.origin, request.parts, request.drive_m) = (self.cell.centre, parts, drive_m);
        let mut options = MeshOptions::default();
        (options.layout, options.topology) = (Vertex::layout(), Topology::Indexed);
        let level = self.cell.level;
        options.error_mm = (!level.is_full()).then_some(level.error_m * 1000.0);
        let plan = Plan::new(&self.world.snapshot, &[request], options)?;
        let buffers = plan.build_to_vecs(&Context::default())?;
        Ok((plan, buffers))
    }

    fn mesh(&mut self, finish: Finish, group: Group) -> &mut Mesh {
        let new = || Mesh::new(finish, self.cell.centre);
        self.meshes.entry((finish, group)).or_insert_with(new)
    }

    /// Gives a chunk's vertices their marks, and tells its finish.
    fn dress(&self, track: &Track, chunk: &Chunk, bytes: &mut [u8], mut marks: Marks) -> Finish {
        let desc = track.desc();
        let finish = match chunk.role {
            Role::Ballast | Role::Trackbed => {
                marks.has_painted_sleepers = !self.cell.level.has_sleepers();
                dress_ballast(track, bytes, marks);
                return Finish::Ballast;
            }
            Role::RightVerge | Role::LeftVerge if desc.ballast.height_m >= 0.0 => {
                dress_verge(bytes, marks);
                return Finish::Ballast;
            }
            Role::Surface if desc.kind == TrackKind::River => Finish::Water,
            Role::Surface | Role::RightVerge | Role::LeftVerge => {
                marks.is_concrete = chunk.role != Role::Surface;
                Finish::Road
            }
            _ => Finish::Rail,
        };
        Vertex::all(bytes).for_each(|mut vertex| vertex.set_marks(marks));
        finish
    }

    fn add_sleepers(
        &mut self,
        track: &Track,
        bounds: &Bounds,
        role: Role,
        matrices: &[u8],
        is_concrete: bool,
    ) {
        let is_in_switch = role == Role::Timbers && track.desc().kind == TrackKind::Switch;
        let finish = match is_concrete && !is_in_switch {
            true => Finish::Concrete,
            false => Finish::Wood,
        };
        let (cube, origin) = (Block::of(track, role).cube(), self.cell.centre);
        let rails =
            (self.cell.level.is_full()).then(|| Rails::near(self.world, self.atlas, bounds));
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
