//! The library against what the simulator's own code computes.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::DQuat;
use maszyna_track::*;

use crate::support::*;

const PLAN_M: f64 = 1.5e-3;
const HEIGHT_M: f64 = 1e-4;

struct Row(HashMap<String, String>);

impl Row {
    fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    fn vector(&self, pattern: &str) -> DVec3 {
        ["x", "y", "z"]
            .map(|axis| self.number(&pattern.replace('*', axis)))
            .into()
    }

    fn position_matches(&self, got: DVec3) -> bool {
        let off = got - self.vector("*_m");
        off.x.hypot(off.z) <= PLAN_M && off.y.abs() <= HEIGHT_M
    }
}

/// Calls `check` with each row of one kind of table, its case's name and world, and its track.
fn for_each_row(kind: &str, mut check: impl FnMut(&str, &World, &[&str], usize, &Row)) {
    let mut rows = 0;
    for file in std::fs::read_dir(data("reference"))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        let name = file.file_name().unwrap().to_str().unwrap();
        let Some(case) = name.strip_suffix(&format!(".{kind}.tsv")) else {
            continue;
        };
        let scenery = Scenery::read(
            data(&format!("reference/{case}.scn")),
            &ReadOptions::default(),
        )
        .unwrap();
        let names: Vec<&str> = scenery.tracks().iter().map(|entry| &*entry.name).collect();
        let (world, text) = (World::of(&scenery), std::fs::read_to_string(&file).unwrap());
        let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
        let columns = lines.next().unwrap();
        for row in lines.map(|cells| Row(columns.clone().zip(cells).collect())) {
            let index = names
                .iter()
                .position(|&name| name == row.text("track"))
                .unwrap();
            check(case, &world, &names, index, &row);
            rows += 1;
        }
    }
    assert!(rows > 20, "only {rows} rows of {kind}");
}

fn off_by_periods(got: f64, want: f64, period: f64) -> f64 {
    let off = (got - want) / period;
    (off - off.round()).abs() * period
}

/// Whether a place is still easing into a joint that is not where the path ends.
fn eases_into_joint(path: &TrackPath, s_m: f64, margin_m: f64) -> bool {
    let (controls, ends) = (path.outline().controls, path.ends());
    let moved = |side: usize| ends[side].position.distance(controls[3 * side]) > 1e-4;
    (moved(0) && s_m < 2.0 + margin_m) || (moved(1) && path.length_m() - s_m < 2.0 + margin_m)
}

#[test]
fn paths_have_the_simulator_s_lengths_links_amounts_and_runs() {
    for_each_row("paths", |case, world, names, index, row| {
        let (track, place) = (world.track(index), format!("{case} {}", names[index]));
        let path = &track.paths()[row.number("path") as usize];
        assert_near(path.length_m(), row.number("length_m"), 1e-5);
        assert_eq!(f64::from(path.pieces()), row.number("pieces"), "{place}");
        assert_eq!(path.is_uneven(), row.text("uneven") == "1", "{place}");
        assert_eq!(
            track
                .hand()
                .map_or("-".into(), |hand| format!("{hand:?}").to_lowercase()),
            row.text("hand")
        );
        let [start, end] = path.ends();
        for (side, end) in [("start", start), ("end", end)] {
            let link = world.link(index, end.end);
            assert_eq!(
                link.map_or("-", |link| names[link.0]),
                row.text(&format!("{side}_track")),
                "{place}"
            );
            let joined_at = link.map_or("-".into(), |link| format!("{:?}", link.1).to_lowercase());
            assert_eq!(joined_at, row.text(&format!("{side}_joined_at")), "{place}");
            assert_eq!(
                end.shared,
                row.text(&format!("{side}_shared")) == "1",
                "{place}"
            );
        }
        for (prefix, amounts) in [
            ("", path.amounts()),
            ("start_", start.amounts),
            ("end_", end.amounts),
        ] {
            let want = ["up", "side", "cross"]
                .map(|part| row.number(&format!("{prefix}{part}_mm")) as f32);
            assert_eq!(
                [amounts.up_mm, amounts.side_mm, amounts.cross_mm],
                want,
                "{place} {prefix}"
            );
        }
        match path.run() {
            Some((origin_m, sign)) => {
                assert_near(origin_m, row.number("run_origin_m"), 1e-4);
                assert_eq!(sign, row.number("run_sign"), "{place}");
            }
            None => assert_eq!(row.text("run_sign"), "-", "{place}"),
        }
        assert_eq!(
            track.cell_centre(),
            DVec3::new(row.number("origin_x_m"), 0.0, row.number("origin_z_m"))
        );
    });
}

#[test]
fn poses_are_the_simulator_s_except_where_they_ease_into_a_shared_joint() {
    for_each_row("poses", |case, world, names, index, row| {
        let (path, s_m) = (
            &world.track(index).paths()[row.number("path") as usize],
            row.number("s_m"),
        );
        let (pose, place) = (
            path.pose_with_bend(s_m),
            format!("{case} {} at {s_m}", names[index]),
        );
        assert!(
            eases_into_joint(path, s_m, 0.0) || row.position_matches(pose.position()),
            "{place}"
        );
        let bend_off = pose.bend_per_m.distance(row.vector("bend_*_per_m"));
        assert!(
            eases_into_joint(path, s_m, 1.5) || bend_off <= 1e-4,
            "{place}"
        );
        assert_near(pose.roll_rad(), row.number("roll_rad"), 1e-4);
        assert!(
            off_by_periods(pose.yaw_rad, row.number("yaw_rad"), TAU) <= 1e-4,
            "{place}"
        );
        match path.joint_phase_m(s_m) {
            Some(phase_m) => assert!(
                off_by_periods(
                    phase_m,
                    row.number("joint_phase_m"),
                    path.joint_spacing_m().into()
                ) <= 2e-3
            ),
            None => assert_eq!(row.number("joint_phase_m"), -1.0, "{place}"),
        }
    });
}

/// The correction that moves a vertex, if any. Each has its own test of the right result.
fn correction(case: &str, track: &str, role: &str, index: usize) -> Option<&'static str> {
    let (column, ring) = if role.starts_with("rail") {
        (index / 2 % 12, index / 24 + index % 2)
    } else {
        (index / 2 % 5, index / 10 + index % 2)
    };
    let shoulder = role == "ballast" && column % 2 == 1;
    let low_rail = if (case, track) == ("facing", "a") || track == "c" {
        "rail_l"
    } else {
        "rail_r"
    };
    match (case, track) {
        ("facing", _) if role == "ballast" => {
            Some("where like ends meet, the ballast takes the mean")
        }
        ("trapezoid", "c" | "d") if ring > 0 => {
            Some("where like ends meet, the sizes take the mean")
        }
        ("sleepers", "a") if role == "ballast" => Some("the sleepers' ballast shift is blended"),
        ("curve_cant", "ramp_in" | "arc") | ("facing", _) | ("sleepers", "a")
            if shoulder || role == low_rail =>
        {
            Some("rails and shoulders move in full, however deep the cant puts them")
        }
        ("trapezoid", "b") if role == "ballast" && column % 4 == 0 => {
            Some("the ballast's foot stays")
        }
        ("switch_plain_cant", "sw") if ring > 0 || role != "stock0" => {
            Some("each path of a switch has its own roll")
        }
        ("mismatch", "a") if ring == 3 => Some("a path eases into its joint"),
        ("mismatch", "b") if ring == 1 || ring == 3 => Some("a path eases into its joint"),
        ("mismatch", "c") if ring == 1 => Some("a path eases into its joint"),
        _ => None,
    }
}

fn role_name(chunk: &Chunk) -> String {
    match chunk.role {
        Role::RightRail => "rail_r".into(),
        Role::LeftRail => "rail_l".into(),
        Role::RightVerge => "verge0".into(),
        Role::LeftVerge => "verge1".into(),
        Role::Blade => format!("blade{}", chunk.path),
        Role::ClosureRail => format!("closure{}", chunk.path),
        Role::StockRail => format!("stock{}", chunk.path),
        role => format!("{role:?}").to_lowercase(),
    }
}

/// The same tracks with the same rings, but without waves or dips.
fn evened(world: &World) -> World {
    World::new(world.snapshot.tracks().map(|track| {
        let mut desc = track.desc().clone();
        if track.paths()[0].is_uneven() {
            // A radius this small gives even track the same 2 m pieces.
            (desc.paths[0].radius_m, desc.uneven) = (1.0, Uneven::default());
        }
        desc
    }))
}

/// The simulator's normals ignore the waves, so they are compared with those of even track. They
/// also ignore the gradient, and on the ballast the cant.
#[test]
fn normals_of_even_track_are_the_simulator_s_turned_by_gradient_and_cant() {
    let (mut worlds, mut built, mut compared) = (HashMap::new(), HashMap::new(), 0);
    for_each_row("vertices", |case, world, names, track, row| {
        let (role, index) = (row.text("role"), row.number("index") as usize);
        if correction(case, names[track], role, index).is_some() || row.text("state") == "1" {
            return;
        }
        let even = worlds
            .entry(case.to_owned())
            .or_insert_with(|| evened(world));
        let request = MeshRequest::new(even.track(track));
        let all = built.entry(request.track);
        let all = all.or_insert_with(|| meshes(&even.snapshot, request, MeshOptions::default()));
        let mesh = all
            .iter()
            .find(|mesh| role_name(&mesh.chunk) == role)
            .unwrap();
        let (vertex, path) = (
            mesh.vertices()[index],
            &even.track(track).paths()[mesh.chunk.path],
        );
        let s_m = path.nearest_s_m(vertex.position);
        if eases_into_joint(path, s_m, 0.0) {
            return;
        }
        let (pose, way) = (path.pose(s_m), path.direction(s_m));
        let leans = matches!(mesh.chunk.role, Role::Ballast | Role::Trackbed);
        let want = DQuat::from_rotation_arc(way.with_y(0.0).normalize(), way) * row.vector("n*");
        let limit = 2e-3 + if leans { pose.cant_rad.abs() } else { 0.0 };
        let off = vertex.normal.distance(want);
        assert!(
            off <= limit,
            "{case} {} {role} {index}: {off}",
            names[track]
        );
        compared += 1;
    });
    assert!(compared > 1000, "{compared}");
}

#[test]
fn vertices_are_the_simulator_s_except_where_a_correction_reaches() {
    let (mut counts, mut built) = (HashMap::new(), HashMap::new());
    for_each_row("vertices", |case, world, names, track, row| {
        let mut request = MeshRequest::new(world.track(track));
        if row.text("state") == "1" {
            request.drive_m = MeshRequest::DRIVE_BRANCH_M;
        }
        let (role, index) = (row.text("role"), row.number("index") as usize);
        let all = built.entry((request.track, row.text("state") == "1"));
        let all = all.or_insert_with(|| meshes(&world.snapshot, request, MeshOptions::default()));
        let mesh = all
            .iter()
            .find(|mesh| role_name(&mesh.chunk) == role)
            .unwrap();
        let (vertex, place) = (
            mesh.vertices()[index],
            format!("{case} {} {role}", names[track]),
        );
        assert!(
            off_by_periods(vertex.uv.y, row.number("v"), 1.0) <= 1e-3,
            "{place} {index}"
        );
        if correction(case, names[track], role, index).is_none() {
            assert!(row.position_matches(vertex.position), "{place} {index}");
            assert_near(vertex.uv.x, row.number("u"), 1e-3);
        }
        counts.insert(place, (mesh.chunk.count, index + 1));
    });
    for (place, (got, want)) in counts {
        assert_eq!(got, want, "{place}");
    }
}

#[test]
fn sleepers_are_the_simulator_s() {
    for_each_row("sleepers", |_, world, names, track, row| {
        let index = row.number("index") as usize;
        let [left, up, forward, position] = world.mesh(track, Role::Sleepers).matrices()[index];
        assert!(row.position_matches(position), "{} {index}", names[track]);
        for (axis, columns) in [(left, "xaxis_*"), (up, "yaxis_*"), (forward, "zaxis_*")] {
            assert!(
                axis.distance(row.vector(columns)) <= 1e-3,
                "{} {index} {columns}",
                names[track]
            );
        }
    });
}

#[test]
fn the_shared_joints_of_every_case_are_closed() {
    for case in [
        "curve_cant",
        "facing",
        "mismatch",
        "not_connected",
        "switch_plain_cant",
        "trapezoid",
        "sleepers",
        "crossover_direct",
    ] {
        let scenery = Scenery::read(
            data(&format!("reference/{case}.scn")),
            &ReadOptions::default(),
        )
        .unwrap();
        assert!(
            joints::assert_closed(&World::of(&scenery).snapshot, [None; 2]) >= 4,
            "{case}"
        );
    }
}
