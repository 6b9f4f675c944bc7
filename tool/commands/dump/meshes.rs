//! The tables of vertices and of sleepers.

use std::io::{self, Write};

use maszyna_track::{
    Chunk, Context, DVec3, MeshOptions, MeshRequest, Parts, Plan, Primitive, Role, TrackKind,
};

use crate::railway::world::World;
use crate::support::sheet::{Dialect, Sheet};

const VERTEX_COLUMNS: &str =
    "track role state primitive index x_m y_m z_m nx ny nz u v tx ty tz tw";
const SLEEPER_COLUMNS: &str = "track index x_m y_m z_m \
    xaxis_x xaxis_y xaxis_z yaxis_x yaxis_y yaxis_z zaxis_x zaxis_y zaxis_z";

/// Requests built at once: enough for all threads, few enough to keep memory small.
const BATCH: usize = 32;

/// Builds the requests, and writes a row for each vertex or matrix: its track's name, and then what
/// `add` makes of its floats.
fn write_rows(
    mut table: Sheet,
    (world, context): (&World, &Context),
    requests: &[MeshRequest],
    add: fn(&mut Sheet, &MeshRequest, &Chunk, usize, &[f32]),
) -> io::Result<()> {
    for batch in requests.chunks(BATCH) {
        let plan =
            Plan::new(&world.snapshot, batch, MeshOptions::default()).map_err(io::Error::other)?;
        let buffers = plan.build_to_vecs(context).map_err(io::Error::other)?;
        for (chunk, bytes) in plan.chunks().iter().zip(buffers) {
            let floats =
                Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes));
            for (index, item) in floats.chunks(floats.len() / chunk.count).enumerate() {
                table.text(&world.entry(chunk.track).name);
                add(&mut table, &batch[chunk.request], chunk, index, item);
                table.end_row()?;
            }
        }
    }
    table.finish()
}

fn in_scenery(request: &MeshRequest, position: &[f32]) -> [f64; 3] {
    (request.origin + DVec3::new(position[0].into(), position[1].into(), position[2].into()))
        .to_array()
}

fn role_name(chunk: &Chunk) -> &'static str {
    let of_path = |names: [&'static str; 2]| names[chunk.path];
    match chunk.role {
        Role::Ballast => "ballast",
        Role::RightRail => "rail_r",
        Role::LeftRail => "rail_l",
        Role::Blade => of_path(["blade0", "blade1"]),
        Role::ClosureRail => of_path(["closure0", "closure1"]),
        Role::StockRail => of_path(["stock0", "stock1"]),
        Role::CheckRail => of_path(["check0", "check1"]),
        Role::MovableNose => of_path(["nose0", "nose1"]),
        Role::Trackbed => "trackbed",
        Role::Surface => "surface",
        Role::RightVerge => "verge0",
        Role::LeftVerge => "verge1",
        _ => "other",
    }
}

pub(super) fn write_vertices(
    out: &mut dyn Write,
    dialect: Dialect,
    world: &World,
    context: &Context,
) -> io::Result<()> {
    let mut requests = Vec::new();
    for (_, track) in world.tracks() {
        let mut request = MeshRequest::new(track);
        request.parts = Parts::Meshes;
        requests.push(request);
        if track.desc().kind == TrackKind::Switch {
            (request.parts, request.drive_m) = (Parts::Blades, MeshRequest::DRIVE_BRANCH_M);
            requests.push(request);
        }
    }
    let table = Sheet::new(out, dialect, VERTEX_COLUMNS)?;
    write_rows(table, (world, context), &requests, add_vertex)
}

fn add_vertex(row: &mut Sheet, request: &MeshRequest, chunk: &Chunk, index: usize, vertex: &[f32]) {
    let state = matches!(chunk.role, Role::Blade | Role::MovableNose)
        .then_some(u8::from(request.parts == Parts::Blades));
    let is_fan = chunk.primitive == Primitive::Fan;
    row.cell(role_name(chunk)).optional(state);
    row.cell(if is_fan { "fan" } else { "strip" }).cell(index);
    row.numbers(6, in_scenery(request, vertex));
    row.numbers(6, vertex[3..].iter().copied());
}

pub(super) fn write_sleepers(
    out: &mut dyn Write,
    dialect: Dialect,
    world: &World,
    context: &Context,
) -> io::Result<()> {
    let mut requests: Vec<_> = world.snapshot.tracks().map(MeshRequest::new).collect();
    requests
        .iter_mut()
        .for_each(|request| request.parts = Parts::Sleepers);
    let table = Sheet::new(out, dialect, SLEEPER_COLUMNS)?;
    write_rows(table, (world, context), &requests, add_sleeper)
}

fn add_sleeper(row: &mut Sheet, request: &MeshRequest, _: &Chunk, index: usize, matrix: &[f32]) {
    let axes = matrix[..12].chunks(4).flat_map(|axis| &axis[..3]);
    row.cell(index)
        .numbers(6, in_scenery(request, &matrix[12..]));
    row.numbers(7, axes.copied());
}
