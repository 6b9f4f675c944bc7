//! The library against what the simulator's own code computes.

use std::collections::HashMap;
use std::f64::consts::TAU;

use glam::DQuat;
use maszyna_track::*;

use crate::support::*;

const PLAN_M: f64 = 1.5e-3;
const HEIGHT_M: f64 = 1e-4;

/// A row of a table, with the case that it is about.
struct Row<'a> {
    cells: HashMap<&'a str, &'a str>,
    case: &'a str,
    world: &'a World,
    names: &'a [&'a str],
    /// The index of its track.
    track: usize,
    /// For a failed check.
    place: String,
}

impl Row<'_> {
    fn text(&self, column: &str) -> &str {
        self.cells[column]
    }

    fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    fn vector(&self, pattern: &str) -> DVec3 {
        ["x", "y", "z"]
            .map(|axis| self.number(&pattern.replace('*', axis)))
            .into()
    }

    fn index(&self, column: &str) -> usize {
        self.text(column).parse().unwrap()
    }

    fn path(&self) -> &TrackPath {
        &self.world.track(self.track).paths()[self.index("path")]
    }

    #[track_caller]
    fn assert_text(&self, column: &str, got: &str) {
        assert_eq!(got.to_lowercase(), self.text(column), "{}", self.place);
    }

    /// Whole periods do not count.
    #[track_caller]
    fn assert_periodic(&self, column: &str, got: f64, period: f64, limit: f64) {
        let off = (got - self.number(column)) / period;
        assert!(
            (off - off.round()).abs() * period <= limit,
            "{}",
            self.place
        );
    }

    fn position_matches(&self, got: DVec3) -> bool {
        let off = got - self.vector("*_m");
        off.x.hypot(off.z) <= PLAN_M && off.y.abs() <= HEIGHT_M
    }
}

/// Calls `check` with each row of one kind of table.
fn for_each_row(kind: &str, mut check: impl FnMut(&Row)) {
    let mut rows = 0;
    for file in data("reference").read_dir().unwrap() {
        let file = file.unwrap().path();
        let name = file.file_name().unwrap().to_str().unwrap();
        let Some(case) = name.strip_suffix(&format!(".{kind}.tsv")) else {
            continue;
        };
        let scenery = read_data(&format!("reference/{case}.scn"));
        let names: Vec<&str> = scenery.tracks().iter().map(|entry| &*entry.name).collect();
        let (world, text) = (World::of(&scenery), std::fs::read_to_string(&file).unwrap());
        let columns = text.lines().next().unwrap().split('\t');
        for (line, number) in text.lines().zip(1..).skip(1) {
            let cells: HashMap<_, _> = columns.clone().zip(line.split('\t')).collect();
            check(&Row {
                track: names.iter().position(|&it| it == cells["track"]).unwrap(),
                cells,
                case,
                world: &world,
                names: &names,
                place: format!("{name}:{number}"),
            });
            rows += 1;
        }
    }
    assert!(rows > 20, "only {rows} rows of {kind}");
}

/// Whether a place is still easing into a joint that is not where the path ends.
fn eases_into_joint(path: &TrackPath, s_m: f64, margin_m: f64) -> bool {
    let (controls, ends) = (path.outline().controls, path.ends());
    let moved = |side: usize| ends[side].position.distance(controls[3 * side]) > 1e-4;
    (moved(0) && s_m < 2.0 + margin_m) || (moved(1) && path.length_m() - s_m < 2.0 + margin_m)
}

#[test]
fn paths_have_the_simulator_s_lengths_links_amounts_and_runs() {
    for_each_row("paths", |row| {
        let (track, path, place) = (row.world.track(row.track), row.path(), &row.place);
        assert_near(path.length_m(), row.number("length_m"), 1e-5);
        assert_eq!(f64::from(path.pieces()), row.number("pieces"), "{place}");
        assert_eq!(path.is_uneven(), row.text("uneven") == "1", "{place}");
        let hand = track.hand().map_or("-".into(), |hand| format!("{hand:?}"));
        row.assert_text("hand", &hand);
        let [start, end] = path.ends();
        for (side, end) in [("start", start), ("end", end)] {
            let link = row.world.link(row.track, end.end);
            let joined_at = link.map_or("-".into(), |link| format!("{:?}", link.1));
            row.assert_text(
                &format!("{side}_track"),
                link.map_or("-", |link| row.names[link.0]),
            );
            row.assert_text(&format!("{side}_joined_at"), &joined_at);
            row.assert_text(&format!("{side}_shared"), &u8::from(end.shared).to_string());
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
    for_each_row("poses", |row| {
        let (path, s_m, place) = (row.path(), row.number("s_m"), &row.place);
        let (pose, eases) = (path.pose_with_bend(s_m), |m| eases_into_joint(path, s_m, m));
        assert!(
            eases(0.0) || row.position_matches(pose.position()),
            "{place}"
        );
        let bend_off = pose.bend_per_m.distance(row.vector("bend_*_per_m"));
        assert!(eases(1.5) || bend_off <= 1e-4, "{place}");
        assert_near(pose.roll_rad(), row.number("roll_rad"), 1e-4);
        row.assert_periodic("yaw_rad", pose.yaw_rad, TAU, 1e-4);
        let spacing_m = path.joint_spacing_m().into();
        match path.joint_phase_m(s_m) {
            Some(phase_m) => row.assert_periodic("joint_phase_m", phase_m, spacing_m, 2e-3),
            None => assert_eq!(row.number("joint_phase_m"), -1.0, "{place}"),
        }
    });
}

/// The correction that moves a vertex, if any. Each has its own test of the right result.
fn correction(row: &Row) -> Option<&'static str> {
    let (case, track) = (row.case, row.text("track"));
    let (role, index) = (row.text("role"), row.index("index"));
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

/// Finds each row's chunk and vertex, and builds a track only once for each state of its blades.
#[derive(Default)]
struct Built(HashMap<(TrackId, bool), Vec<Mesh>>);

impl Built {
    fn find(&mut self, world: &World, row: &Row) -> (Chunk, Vertex) {
        let (mut request, is_thrown) = (world.request(row.track), row.text("state") == "1");
        if is_thrown {
            request.drive_m = MeshRequest::DRIVE_BRANCH_M;
        }
        let all = self.0.entry((request.track, is_thrown));
        let all = all.or_insert_with(|| meshes(&world.snapshot, request, MeshOptions::default()));
        let is_it = |mesh: &&Mesh| role_name(&mesh.chunk) == row.text("role");
        let mesh = all.iter().find(is_it).unwrap();
        (mesh.chunk, mesh.vertices()[row.index("index")])
    }
}

/// The simulator's normals ignore the waves, so they are compared with those of even track. They
/// also ignore the gradient, and on the ballast the cant.
#[test]
fn normals_of_even_track_are_the_simulator_s_turned_by_gradient_and_cant() {
    let (mut worlds, mut built, mut compared) = (HashMap::new(), Built::default(), 0);
    for_each_row("vertices", |row| {
        if correction(row).is_some() || row.text("state") == "1" {
            return;
        }
        let even = worlds.entry(row.case.to_owned());
        let even = even.or_insert_with(|| row.world.evened());
        let (chunk, vertex) = built.find(even, row);
        let path = &even.track(row.track).paths()[chunk.path];
        let s_m = path.nearest_s_m(vertex.position);
        if eases_into_joint(path, s_m, 0.0) {
            return;
        }
        let (pose, way) = (path.pose(s_m), path.direction(s_m));
        let leans = matches!(chunk.role, Role::Ballast | Role::Trackbed);
        let want = DQuat::from_rotation_arc(way.with_y(0.0).normalize(), way) * row.vector("n*");
        let limit = 2e-3 + if leans { pose.cant_rad.abs() } else { 0.0 };
        let off = vertex.normal.distance(want);
        assert!(off <= limit, "{}: {off}", row.place);
        compared += 1;
    });
    assert!(compared > 1000, "{compared}");
}

#[test]
fn vertices_are_the_simulator_s_except_where_a_correction_reaches() {
    let (mut counts, mut built) = (HashMap::new(), Built::default());
    for_each_row("vertices", |row| {
        let (chunk, vertex) = built.find(row.world, row);
        row.assert_periodic("v", vertex.uv.y, 1.0, 1e-3);
        if correction(row).is_none() {
            assert!(row.position_matches(vertex.position), "{}", row.place);
            assert_near(vertex.uv.x, row.number("u"), 1e-3);
        }
        let part = [row.case, row.text("track"), row.text("role")].join(" ");
        counts.insert(part, (chunk.count, row.index("index") + 1));
    });
    for (place, (got, want)) in counts {
        assert_eq!(got, want, "{place}");
    }
}

#[test]
fn sleepers_are_the_simulator_s() {
    for_each_row("sleepers", |row| {
        let matrices = row.world.mesh(row.track, Role::Sleepers).matrices();
        let [left, up, forward, position] = matrices[row.index("index")];
        assert!(row.position_matches(position), "{}", row.place);
        for (axis, columns) in [(left, "xaxis_*"), (up, "yaxis_*"), (forward, "zaxis_*")] {
            assert!(axis.distance(row.vector(columns)) <= 1e-3, "{}", row.place);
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
        let world = World::of(&read_data(&format!("reference/{case}.scn")));
        assert!(world.closed_joints() >= 4, "{case}");
    }
}
