//! What lies around the tracks: the contact wires, and ground in place of the scenery's terrain.
//!
//! The ground is a smooth sheet through the feet of the tracks, so it climbs with a gradient. The
//! browser draws it behind all else, so it hides nothing where tracks lie at several heights.

use glam::{DVec2, DVec3, Mat4, Vec3Swizzles, Vec4};

use super::atlas::Atlas;
use super::mesh::{Finish, Mesh, VERTEX_BYTES, Vertex};
use crate::railway::world::World;

/// The centre follows the camera in steps of this.
const STEP_M: f64 = 32.0;
/// The grid has so many lines on each side of its centre, ever further apart.
const LINES: i32 = 16;
/// Within this, a track's every foot counts. Beyond it, a sample of the tracks does.
const NEAR_M: f64 = 500.0;
const MOST_FAR_TRACKS: usize = 500;
/// Nearer than about this, all feet weigh the same.
const SOFTNESS_M: f64 = 8.0;
const WIRE_RANGE_M: f64 = 2000.0;

pub(super) struct Surroundings {
    centre: DVec2,
}

impl Surroundings {
    pub(super) fn of(eye: DVec3) -> Self {
        Self {
            centre: (eye.xz() / STEP_M).round() * STEP_M,
        }
    }

    pub(super) fn name(&self) -> String {
        format!("around {},{}", self.centre.x, self.centre.y)
    }

    /// Their origin is on the ground.
    pub(super) fn meshes(&self, world: &World, atlas: &Atlas) -> Vec<Mesh> {
        let feet = self.feet(atlas);
        let origin = on_ground(&feet, self.centre);
        let mut meshes = vec![ground(&feet, origin), wires(world, origin)];
        meshes.retain(|mesh| !mesh.is_empty());
        meshes
    }

    fn feet(&self, atlas: &Atlas) -> Vec<DVec3> {
        let every = atlas.tracks.len().div_ceil(MOST_FAR_TRACKS);
        let mut feet = Vec::new();
        for (index, track) in atlas.tracks.iter().enumerate() {
            if track.middle().xz().distance(self.centre) < NEAR_M + track.reach_m() {
                feet.extend(&track.feet);
            } else if index % every == 0 {
                feet.push(track.feet[track.feet.len() / 2]);
            }
        }
        feet
    }
}

/// Shepard's interpolation, with the fourth power of the distance.
fn on_ground(feet: &[DVec3], at: DVec2) -> DVec3 {
    let (mut heights, mut weights) = (0.0, f64::MIN_POSITIVE);
    for foot in feet {
        let (x, z) = (foot.x - at.x, foot.z - at.y);
        let square = x * x + z * z + SOFTNESS_M * SOFTNESS_M;
        let weight = 1.0 / (square * square);
        heights += weight * foot.y;
        weights += weight;
    }
    DVec3::new(at.x, heights / weights, at.y)
}

fn ground(feet: &[DVec3], origin: DVec3) -> Mesh {
    // From 12 m apart in the middle, out to 36 km.
    let line_m = |line: i32| 24.0 * (f64::from(line) / 2.0).sinh();
    let lines_m: Vec<f64> = (-LINES..=LINES).map(line_m).collect();
    let side = lines_m.len();
    let mut vertices = vec![0; side * side * VERTEX_BYTES];
    for (index, mut vertex) in Vertex::all(&mut vertices).enumerate() {
        let at = origin.xz() + DVec2::new(lines_m[index % side], lines_m[index / side]);
        vertex.set_position((on_ground(feet, at) - origin).as_vec3());
    }
    let side = side as u32;
    let corners = (0..side * (side - 1)).filter(|corner| corner % side != side - 1);
    let square = |corner| [0, side, 1, 1, side, side + 1].map(|step| corner + step);
    let mut mesh = Mesh::new(Finish::Ground, origin);
    mesh.add_triangles(&vertices, corners.flat_map(square));
    mesh
}

fn wires(world: &World, origin: DVec3) -> Mesh {
    let mut mesh = Mesh::new(Finish::Wire, origin);
    for wire in world.scenery.wires() {
        let [start, end] = wire.ends.map(|end| end - origin);
        if start.midpoint(end).xz().length() < WIRE_RANGE_M + start.distance(end) / 2.0 {
            let span = (end - start).as_vec3().extend(0.0);
            let start = start.as_vec3().extend(1.0);
            mesh.add_instance(Mat4::from_cols(span, Vec4::Y, Vec4::Z, start));
        }
    }
    mesh
}
