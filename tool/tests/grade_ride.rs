//! `grade` is safe for pantographs: its copies are read afresh and ridden by a second, plainer
//! model, frame by frame as in the simulator.

use std::collections::HashMap;

use maszyna_track::{
    DVec3, End, Network, Pose, ReadOptions, Scenery, TrackDesc, TrackEnd, TrackPath, Uneven,
};

use crate::grade_kit::{Site, YARD, line, rows, shared, wire};
use crate::survey_kit::TOP;

/// With this, any track may have a wire.
const WIRES: &str = "include wires.inc end\n";
const AIM_M: f64 = 0.006;
const RISE_M_S: f64 = 0.12285;

struct Frame {
    pose: Pose,
    ahead: DVec3,
    up: DVec3,
}

impl Frame {
    fn new(path: &TrackPath, s_m: f64) -> Self {
        let (pose, ahead) = (path.pose(s_m), path.direction(s_m).with_y(0.0).normalize());
        let up = glam::DQuat::from_axis_angle(ahead, pose.cant_rad) * DVec3::Y;
        Self { pose, ahead, up }
    }

    fn lowest(&self, wires: &[[DVec3; 2]], half_width_m: f64) -> Option<[DVec3; 2]> {
        let runs_along = |[a, b]: &[DVec3; 2]| (*b - *a).normalize().dot(self.ahead).abs() > 0.9;
        let overhead = wires
            .iter()
            .copied()
            .filter(|&wire| self.abreast(wire).0 <= half_width_m)
            .filter(runs_along);
        overhead.min_by(|&a, &b| self.abreast(a).1.total_cmp(&self.abreast(b).1))
    }

    /// How far aside a span is, if it is overhead at all, and how high its line passes.
    fn abreast(&self, [a, b]: [DVec3; 2]) -> (f64, f64) {
        let Self { pose, ahead, up } = *self;
        let share = (pose.design_position - a).dot(ahead) / (b - a).dot(ahead);
        let offset = a.lerp(b, share) - pose.design_position;
        let is_over = (-0.001..=1.001).contains(&share) && (3.0..7.5).contains(&offset.dot(up));
        let aside_m = offset.dot(ahead.cross(up)).abs();
        (if is_over { aside_m } else { f64::MAX }, offset.dot(up))
    }
}

/// A graded copy: its plain tracks and switches, their speeds, and its wires.
struct Copy {
    scenery: Scenery,
    descs: Vec<TrackDesc>,
    speeds_kmh: Vec<f64>,
}

impl Copy {
    fn of(file: &str, args: &[&str]) -> Self {
        let site = Site::new();
        site.write(
            TOP,
            [&std::fs::read(file).unwrap(), WIRES.as_bytes()].join(&b'\n'),
        );
        let table = site
            .grade_top(&[&["--table", "--out", "out"], args].concat())
            .out();
        let mut options = ReadOptions::default();
        options.surroundings = true;
        let scenery = Scenery::read(site.path("out/line.scn"), &options).unwrap();
        let descs = scenery.tracks().iter().map(|track| track.desc.clone());
        Self {
            descs: descs
                .filter(|desc| desc.kind.uneven_layout().is_some())
                .collect(),
            speeds_kmh: rows(&table).iter().map(|row| row.speed_kmh).collect(),
            scenery,
        }
    }

    /// The widest gap on each track, were the tracks `descs`.
    fn gaps_m(&self, descs: impl Iterator<Item = TrackDesc>) -> Vec<f64> {
        let mut network = Network::new(self.scenery.settings()).unwrap();
        for desc in descs {
            network.add(desc).unwrap();
        }
        let snapshot = network.commit();
        let mut rides = Vec::new();
        for (index, track) in snapshot.tracks().enumerate() {
            let bend = |path: &TrackPath| path.ends()[0].right.distance(path.ends()[1].right);
            let straightest = track.paths().iter().map(bend).fold(f64::MAX, f64::min);
            for end in &End::ALL[..2 * track.paths().len()] {
                let path = &track.paths()[end.path()];
                let kmh = self.speeds_kmh[index].min(if bend(path) > straightest {
                    40.0
                } else {
                    f64::MAX
                });
                let shortfalls_m = self.shortfalls_m(path, end.is_start(), 1.1 * kmh / 3.6);
                rides.push((
                    index,
                    track.link(*end).map(|link| link.to),
                    track.id().end(end.opposite()),
                    shortfalls_m,
                ));
            }
        }
        // The gap with which a train leaves by each end. Each round carries it one track further.
        let mut leaving_m: HashMap<TrackEnd, f64> = HashMap::new();
        let mut gaps_m = vec![0.0_f64; self.descs.len()];
        for _round in 0..8 {
            for (index, from, exit, shortfalls_m) in &rides {
                let toe_twin = from
                    .filter(|from| from.end.is_start())
                    .map(|from| from.track.end(End::P3));
                let arrivals_m = [*from, toe_twin].map(|end| leaving_m.get(&end?).copied());
                let mut gap_m = arrivals_m.into_iter().flatten().fold(0.0, f64::max);
                for shortfall_m in shortfalls_m {
                    gaps_m[*index] = gaps_m[*index].max(gap_m);
                    gap_m = (gap_m + shortfall_m).max(0.0);
                }
                gaps_m[*index] = gaps_m[*index].max(gap_m);
                leaving_m.insert(*exit, gap_m);
            }
        }
        gaps_m
    }

    /// For each frame, how much more the wire draws away than the pantograph can rise.
    fn shortfalls_m(&self, path: &TrackPath, forward: bool, speed_m_s: f64) -> Vec<f64> {
        let length_m = path.length_m();
        let frames = (60.0 * length_m / speed_m_s)
            .ceil()
            .clamp(1.0, 20.0 * length_m + 1.0) as u32;
        let frame_m = length_m / f64::from(frames);
        let at_m = |frame: u32| frame_m * f64::from(if forward { frame } else { frames - frame });
        let frames: Vec<Frame> = (0..=frames)
            .map(|frame| Frame::new(path, at_m(frame)))
            .collect();

        let (low, high) = frames
            .iter()
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), frame| {
                (
                    low.min(frame.pose.design_position),
                    high.max(frame.pose.design_position),
                )
            });
        let is_near = |[a, b]: &[DVec3; 2]| {
            [0, 2]
                .iter()
                .all(|&i| a[i].max(b[i]) > low[i] - 2.0 && a[i].min(b[i]) < high[i] + 2.0)
        };
        let wires: Vec<_> = self
            .scenery
            .wires()
            .iter()
            .map(|wire| wire.ends)
            .filter(is_near)
            .collect();

        let spans: Vec<_> = frames
            .iter()
            .map(|frame| frame.lowest(&wires, 0.635))
            .collect();

        let shortfall_m = |(two, spans): (&[Frame], &[Option<[DVec3; 2]>])| {
            // This model has no horns, so it cannot say what a wire does that lies on one.
            if spans[1].is_none() && two[1].lowest(&wires, 1.016).is_some() {
                return -RISE_M_S * frame_m / speed_m_s;
            }
            let height_m = |frame: usize, span: usize| Some(two[frame].abreast(spans[span]?).1);
            let rise_m = |from, to| Some(height_m(1, to)? - height_m(0, from)?);
            // What the collector meets, short of a jump from one span to another.
            let [old_m, new_m, met_m] =
                [rise_m(0, 0), rise_m(1, 1), rise_m(0, 1)].map(Option::unwrap_or_default);
            let is_ramp = two.iter().any(|frame| frame.pose.pitch_rad.abs() > 0.12);
            let climb_m = if is_ramp {
                0.0
            } else {
                met_m.clamp(old_m.min(new_m), old_m.max(new_m))
            };
            let fall_m = two[0].pose.displacement.y - two[1].pose.displacement.y;
            climb_m + fall_m - RISE_M_S * frame_m / speed_m_s
        };
        frames
            .windows(2)
            .zip(spans.windows(2))
            .map(shortfall_m)
            .collect()
    }

    /// The tracks whose gap is over the aim though even rail keeps within it, with both gaps.
    fn failures(&self) -> Vec<(usize, f64, f64)> {
        let even = self.descs.iter().cloned().map(|mut desc| {
            desc.uneven = Uneven::default();
            desc
        });
        let gaps_m = self
            .gaps_m(self.descs.iter().cloned())
            .into_iter()
            .zip(self.gaps_m(even));
        let gaps_m = gaps_m
            .enumerate()
            .map(|(track, (gap_m, even_m))| (track, gap_m, even_m));
        gaps_m
            .filter(|&(_, gap_m, even_m)| gap_m > AIM_M && even_m < 0.95 * AIM_M)
            .collect()
    }
}

fn top_of(site: &Site) -> String {
    site.path("scenery/line.scn").to_str().unwrap().into()
}

#[test]
fn graded_track_keeps_the_wire_even_under_a_reckless_ceiling() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/demo.scn");
    let reckless = ["--regrade", "--ceiling", "4000", "--gain", "1.3"];
    for file in [YARD, demo] {
        assert_eq!(Copy::of(file, &["--regrade"]).failures(), [], "{file}");
        assert_eq!(Copy::of(file, &reckless).failures(), [], "{file}");
        assert_ne!(
            Copy::of(file, &[&reckless[..], &["--compat"]].concat()).failures(),
            [],
            "{file}"
        );
    }
}

#[test]
fn a_climbing_wire_lowers_the_track_under_it_and_never_becomes_a_worse_fault() {
    let under = |climb_m: f64| {
        Site::with(&(line("a", 0, 5, "velocity 80") + &wire(110.0, 5.5, 180.0, 5.5 + climb_m)))
    };
    let site = under(0.33);
    assert_eq!(Copy::of(&top_of(&site), &[]).failures(), []);
    assert_ne!(Copy::of(&top_of(&site), &["--compat"]).failures(), []);
    // On flat rail these give no gap that counts, a brief one, and one that trips the breaker.
    for climb_m in [0.37, 0.3974, 0.9] {
        under(climb_m).assert_grading_adds_no_finding(&[]);
    }
}

#[test]
fn only_vertical_values_are_lowered_and_no_further_than_it_takes() {
    let site = Site::with(&(line("a", 0, 12, "velocity 100") + WIRES));
    let options = ["--ceiling", "4000", "--gain", "1.5"];
    let lowered = Copy::of(&top_of(&site), &options);
    // Where trains coast, nothing is lowered.
    let coasting = Site::with(&(line("a", 0, 12, "velocity 100 overhead 0") + WIRES));
    let chosen = Copy::of(&top_of(&coasting), &options);
    let mut count = 0;
    for (track, (desc, chosen)) in lowered.descs.iter().zip(&chosen.descs).enumerate() {
        assert_eq!(
            (desc.uneven.overall_mm, desc.uneven.side_mm),
            (chosen.uneven.overall_mm, chosen.uneven.side_mm)
        );
        if desc.uneven != chosen.uneven {
            count += 1;
            let mut raised = lowered.descs.clone();
            raised[track].uneven.up_mm = desc.uneven.up_mm.map(|mm| mm + 1.0);
            assert!(
                lowered
                    .gaps_m(raised.into_iter())
                    .iter()
                    .any(|&gap_m| gap_m > AIM_M),
                "track {track}"
            );
        }
    }
    assert!((2..12).contains(&count), "{count}");
    assert!(
        site.grade_top(&options)
            .out()
            .contains(&format!("{count} tracks lowered, by "))
    );
}

#[test]
fn a_kept_value_that_loses_the_wire_is_pointed_out_and_flattens_no_neighbour() {
    let text = line("a", 0, 1, "velocity 100")
        + &line("rough", 1, 1, "uneven 60")
        + &line("b", 2, 1, "")
        + WIRES;
    let site = Site::with(&text);
    let run = site.grade_top(&["--ceiling", "700"]);
    assert!(
        run.out().contains("0 tracks lowered") && run.stderr.contains("rough at scenery"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn graded_real_sceneries_keep_the_wire() {
    for (name, args) in [
        ("td.scn", &["--default-speed", "120"][..]),
        ("td.scn", &[]),
        ("andrzejki.scn", &[]),
        ("linia053-misja5.scm", &[]),
    ] {
        assert_eq!(
            Copy::of(&shared(&format!("sceneries/{name}")), args).failures(),
            [],
            "{name}"
        );
    }
}
