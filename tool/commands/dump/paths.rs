//! The tables of paths and of poses.

use std::io::{self, Write};

use maszyna_track::{Amounts, Hand, PathEnd, Track, TrackPath};

use crate::railway::world::World;
use crate::support::sheet::{Dialect, Sheet};

const PATH_COLUMNS: &str = "track kind path length_m pieces uneven hand blended \
    start_track start_joined_at end_track end_joined_at up_mm side_mm cross_mm \
    start_up_mm start_side_mm start_cross_mm end_up_mm end_side_mm end_cross_mm \
    dip_mm joint_spacing_m run_origin_m run_sign replaces_sway replaces_jolts \
    start_x_m start_y_m start_z_m end_x_m end_y_m end_z_m start_roll_rad end_roll_rad \
    start_shared start_shared_x_m start_shared_y_m start_shared_z_m start_across_x start_across_z \
    end_shared end_shared_x_m end_shared_y_m end_shared_z_m end_across_x end_across_z \
    ballast_height_m origin_x_m origin_z_m buckle_mm buckle_lobe_m buckle_centre_m attributes";
const POSE_COLUMNS: &str = "track path s_m t x_m y_m z_m roll_rad yaw_rad up_mm side_mm cross_mm \
    joint_phase_m dip_m bend_x_per_m bend_y_per_m bend_z_per_m pitch_rad cant_rad curvature_per_m \
    buckle_m";

/// A pose that would fall this near the end gives way to the one at the end.
const END_MARGIN_M: f64 = 0.001;

fn components(amounts: Amounts) -> [f32; 3] {
    [amounts.up_mm, amounts.side_mm, amounts.cross_mm]
}

pub(super) fn write_paths(out: &mut dyn Write, dialect: Dialect, world: &World) -> io::Result<()> {
    let mut table = Sheet::new(out, dialect, PATH_COLUMNS)?;
    for (entry, track) in world.tracks() {
        let (height_m, centre) = (track.own_height_m(), track.cell_centre());
        for (index, path) in track.paths().iter().enumerate() {
            table
                .text(&entry.name)
                .cell(track.desc().kind.keyword())
                .cell(index);
            add_path(&mut table, world, track, path);
            table.numbers(7, [height_m, centre.x, centre.z]);
            match path.buckle() {
                Some(it) => table.numbers(4, [it.amplitude_m * 1000.0, it.lobe_m, it.centre_m]),
                None => table.cell('-').cell('-').cell('-'),
            };
            table
                .text(track.desc().format_attributes().trim_end())
                .end_row()?;
        }
    }
    table.finish()
}

fn add_path(table: &mut Sheet, world: &World, track: &Track, path: &TrackPath) {
    let (ends, amounts, controls) = (path.ends(), path.amounts(), path.outline().controls);
    let rolled = ends.iter().any(|end| end.cant_rad != 0.0);
    let hand = track
        .hand()
        .map(|hand| if hand == Hand::Left { "left" } else { "right" });
    table
        .numbers(7, [path.length_m()])
        .cell(path.pieces())
        .cell(u8::from(path.is_uneven()));
    table
        .optional(hand)
        .cell(u8::from(rolled) + 2 * u8::from(ends[0].sizes != ends[1].sizes));
    for end in ends {
        match track.link(end.end) {
            Some(link) => table
                .text(&world.entry(link.to.track).name)
                .cell(format_args!("p{}", link.to.end as u8 + 1)),
            None => table.cell('-').cell('-'),
        };
    }
    table.numbers(
        4,
        [amounts, ends[0].amounts, ends[1].amounts]
            .into_iter()
            .flat_map(components),
    );
    table.numbers(4, [track.desc().declared_dip_mm(), path.joint_spacing_m()]);
    match path.run() {
        Some((origin_m, sign)) => table.numbers(7, [origin_m, sign]),
        None => table.cell('-').cell('-'),
    };
    table
        .cell(u8::from(amounts.replaces_sway()))
        .cell(u8::from(amounts.replaces_jolts()));
    table
        .numbers(7, controls[0].to_array())
        .numbers(7, controls[3].to_array());
    table.numbers(9, ends.map(|end| end.cant_rad));
    for PathEnd {
        shared,
        position,
        right,
        ..
    } in ends
    {
        table.cell(u8::from(shared));
        if shared {
            table
                .numbers(7, position.to_array())
                .numbers(9, [right.x, right.z]);
        } else {
            (0..5).for_each(|_| _ = table.cell('-'));
        }
    }
}

pub(super) fn write_poses(
    out: &mut dyn Write,
    dialect: Dialect,
    world: &World,
    step_m: f64,
) -> io::Result<()> {
    let mut table = Sheet::new(out, dialect, POSE_COLUMNS)?;
    for (entry, track) in world.tracks() {
        for (index, path) in track.paths().iter().enumerate() {
            let steps = (0_u32..).map(|count| f64::from(count) * step_m);
            for s_m in steps
                .take_while(|&s_m| s_m < path.length_m() - END_MARGIN_M)
                .chain([path.length_m()])
            {
                let pose = path.pose_with_bend(s_m);
                table
                    .text(&entry.name)
                    .cell(index)
                    .numbers(7, [s_m])
                    .numbers(9, [path.parameter(s_m)]);
                table
                    .numbers(7, pose.position().to_array())
                    .numbers(7, [pose.roll_rad(), pose.yaw_rad]);
                table.numbers(5, components(path.amounts_at(s_m)));
                table.numbers(
                    7,
                    [path.joint_phase_m(s_m).unwrap_or(-1.0), path.dip_at_m(s_m)],
                );
                table.numbers(9, pose.bend_per_m.to_array());
                table
                    .numbers(7, [pose.pitch_rad, pose.cant_rad])
                    .numbers(9, [pose.curvature_per_m]);
                let buckle_m = path.buckle().map_or(0.0, |buckle| buckle.shift_m(s_m));
                table.numbers(7, [buckle_m]).end_row()?;
            }
        }
    }
    table.finish()
}
