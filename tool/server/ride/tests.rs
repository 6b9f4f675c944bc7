//! The ride, as the page asks for it.

use glam::{DVec3, Vec3};
use maszyna_track::Body;

use super::approach::{self, ApproachRequest};
use super::course::Switches;
use super::start::{self, PlaceRequest, RouteRequest};
use super::stretch::{self, STRETCH_M, Stretch, StretchRequest};
use super::vehicle::{AHEAD_M, BEHIND_M, Frame, PIVOTS_APART_M, STEP_M, WHEELSETS_M};
use crate::check::check_with_standings;
use crate::railway::pantograph::{Cause, OPEN_GAP_M, Pantograph, Wires};
use crate::railway::speeds::{DEFAULT_KMH, Speeds};
use crate::railway::world::World;
use crate::server::samples::{DEMO, TURNOUTS, index_of, straight, world};
use crate::support::failure::{Failure, Outcome};

const STEEP_WIRE: &str = "\nnode -1 0 none traction pwr 3500 4500 0.01 cu 3 1
    0 5.5 20 0 6.2 90  0 9 20 0 9 90 0.4 4 3 0.04 vis endtraction\n";

struct Railway {
    world: World<'static>,
    speeds: Speeds,
    wires: Wires,
}

impl Railway {
    fn new(text: &str) -> Self {
        let world = world(text);
        Self {
            speeds: Speeds::new(&world, DEFAULT_KMH, &[]),
            wires: Wires::of(world.scenery),
            world,
        }
    }

    fn place(&self, request: &PlaceRequest) -> Option<StretchRequest> {
        start::place(&self.world, &self.speeds, request).map(|place| StretchRequest {
            legs: place.legs,
            switches: request.switches.clone(),
            ..StretchRequest::default()
        })
    }

    /// A ride from a point of the z axis, up it or down it.
    fn from(&self, z_m: f64, heading: f64) -> StretchRequest {
        let request = PlaceRequest {
            point: Some([0.0, z_m]),
            heading: [0.0, heading],
            ..PlaceRequest::default()
        };
        self.place(&request).unwrap()
    }

    fn stretch(&self, request: &StretchRequest) -> Outcome<Stretch> {
        stretch::stretch(&self.world, &self.speeds, &self.wires, request)
    }

    fn frames(&self, request: &StretchRequest) -> Vec<Frame> {
        self.stretch(request).unwrap().frames
    }

    /// All its stretches, each from the last frame of the one before.
    fn ride(&self, mut request: StretchRequest) -> Vec<Frame> {
        let mut frames = Vec::new();
        loop {
            let stretch = self.stretch(&request).unwrap();
            frames.pop();
            frames.extend(&stretch.frames);
            if stretch.is_last {
                return frames;
            }
            request = resumed(&request, &stretch, stretch.frames.len() - 1);
        }
    }
}

fn resumed(request: &StretchRequest, stretch: &Stretch, frame: usize) -> StretchRequest {
    StretchRequest {
        legs: stretch.legs.clone(),
        from_m: stretch.frames[frame].at_m,
        motion: stretch.frames[frame].motion,
        ..request.clone()
    }
}

#[test]
fn the_body_follows_the_librarys_poses_either_way() {
    let railway = Railway::new(&straight([0.0, 300.0], "uneven 30"));
    let path = &railway.world.track(0).unwrap().paths()[0];
    for heading in [1.0, -1.0] {
        let frames = railway.frames(&railway.from(150.0, heading));
        assert_eq!(frames.len(), (STRETCH_M / STEP_M) as usize + 1);
        for frame in &frames {
            let [front, rear] = [0.0, PIVOTS_APART_M].map(|back_m| {
                let pose = path.pose(150.0 + heading * (frame.at_m - back_m));
                if heading > 0.0 { pose } else { pose.reversed() }
            });
            let body = Body::between(&front, &rear);
            assert!(body.position.distance(frame.body.position.into()) < 1e-6);
            assert!(body.up.as_vec3().distance(frame.body.up.into()) < 1e-6);
            assert!((body.forward.as_vec3()).distance(frame.body.forward.into()) < 1e-6);
        }
        let leans = |frame: &Frame| Vec3::from(frame.body.up).x.abs() > 0.002;
        assert!(frames.iter().any(leans));
    }
}

#[test]
fn the_cab_shakes_with_unevenness_and_speed() {
    let throw_m = |attributes, kmh| {
        let railway = Railway::new(&straight([0.0, 300.0], attributes));
        let request = StretchRequest {
            kmh: Some(kmh),
            ..railway.from(100.0, 1.0)
        };
        let frames = railway.frames(&request).into_iter();
        (frames.flat_map(|frame| frame.motion.head_m)).fold(0.0, |most, m| m.abs().max(most))
    };
    assert_eq!(throw_m("", 100.0), 0.0);
    assert!(throw_m("uneven 30", 100.0) > 2.0 * throw_m("uneven 10", 100.0));
    assert!(throw_m("uneven 30", 100.0) > 2.0 * throw_m("uneven 30", 30.0));
}

#[test]
fn a_ride_resumed_from_any_frame_gives_the_same_frames() {
    let railway = Railway::new(&[TURNOUTS, STEEP_WIRE].concat());
    let request = StretchRequest {
        kmh: Some(100.0),
        ..railway.place(&PlaceRequest::default()).unwrap()
    };
    let whole = railway.stretch(&request).unwrap();
    let has = |test: fn(&Frame) -> bool| whole.frames.iter().any(test);
    assert!(has(|frame| frame.joints > 0) && has(|frame| frame.frogs > 0));
    assert!(has(|frame| frame
        .motion
        .contact
        .is_some_and(|at| at.gap_m > 0.0)));
    for first in (0..whole.frames.len()).step_by(7) {
        let again = railway.frames(&resumed(&request, &whole, first));
        for (frame, expected) in again.iter().zip(&whole.frames[first..]) {
            assert_eq!(frame, expected, "from frame {first}");
        }
    }
}

#[test]
fn a_ride_runs_without_a_jump_to_the_end_of_the_track() {
    let railway = Railway::new(DEMO);
    let frames = railway.ride(railway.from(-1000.0, 1.0));
    for pair in frames.windows(2) {
        let [from, to] = [0, 1].map(|i| DVec3::from(pair[i].body.position));
        assert!((from.distance(to) - STEP_M).abs() < 0.005, "{from}");
    }
    let terminus = railway.world.track(index_of(&railway.world, "terminus"));
    let path = &terminus.unwrap().paths()[0];
    let last = DVec3::from(frames.last().unwrap().design.position);
    let left_m = path.length_m() - path.nearest_s_m(last);
    assert!((AHEAD_M..AHEAD_M + STEP_M).contains(&left_m), "{left_m}");
}

#[test]
fn each_wheelset_knocks_once_for_each_joint() {
    for attributes in ["", "uneven 10;10;10;10;5"] {
        let railway = Railway::new(&straight([0.0, 300.0], attributes));
        let frames = railway.frames(&railway.from(60.1, 1.0));
        for wheelset in 0..WHEELSETS_M.len() {
            let knocks = frames[1..]
                .iter()
                .filter(|at| at.joints >> wheelset & 1 == 1);
            let places_m: Vec<f64> = knocks.map(|frame| frame.at_m).collect();
            assert_eq!(places_m.len(), 4, "{attributes}");
            assert!(places_m.windows(2).all(|m| m[1] - m[0] == 25.0));
        }
    }
}

/// Holds `check`, the map and the ride to one figure for each finding of the wire, whose codes it
/// returns. From the other heading, the ride meets nothing worse.
fn ride_every_wire_finding(text: &str) -> Vec<&'static str> {
    let railway = Railway::new(text);
    let Railway {
        world,
        speeds,
        wires,
    } = &railway;
    let (groups, standings) = check_with_standings(world, speeds).unwrap();
    let pantograph = Pantograph::new(world, speeds, wires).unwrap();
    let all = pantograph.losses(wires, OPEN_GAP_M).unwrap();
    let worst_gap_m = all
        .iter()
        .fold(OPEN_GAP_M, |most, loss| loss.real.gap_m.max(most));
    let mut codes = Vec::new();
    for group in &groups {
        for loss in group
            .findings
            .iter()
            .filter_map(|finding| finding.loss.as_ref())
        {
            codes.push(group.code);
            let shown = standings[&loss.spot.way.track].worst.as_ref().unwrap();
            assert!(shown.rank() >= loss.rank(), "{}", loss.position);

            let request = ApproachRequest {
                ride: loss.trail.clone(),
                back_m: 20.0,
            };
            let start = approach::start(world, speeds, &pantograph, &request).unwrap();
            assert!(loss.position.distance(start.place.position.into()) < 0.02);
            let request = StretchRequest {
                legs: start.place.legs,
                motion: start.motion,
                ..StretchRequest::default()
            };
            let frames = railway.frames(&request);
            let away_m = |frame: &&Frame| loss.position.distance(frame.design.position.into());
            let there = frames.iter().filter(|frame| away_m(frame) < 0.5);
            let gap_m = there
                .filter_map(|frame| frame.motion.contact)
                .fold(0.0, |most, at| at.gap_m.max(most));
            let worst = frames.last().unwrap().motion.pantograph.collector.worst;
            if matches!(loss.cause, Cause::Climb(_)) {
                assert!(
                    (gap_m - loss.real.gap_m).abs() < 1e-6,
                    "{}: {gap_m}",
                    loss.position
                );
            }
            let is_met =
                worst.gap_m > loss.real.gap_m - 1e-6 && worst.hole_m > loss.real.hole_m - 1e-6;
            assert!(
                is_met && worst.verdict() >= loss.real.verdict(),
                "{}: {worst:?}",
                loss.position
            );

            let back = PlaceRequest {
                point: Some([loss.position.x, loss.position.z]),
                heading: [-start.place.forward[0], -start.place.forward[2]],
                back_m: 50.0,
                ..PlaceRequest::default()
            };
            let frames = railway.frames(&railway.place(&back).unwrap());
            let worst = frames.last().unwrap().motion.pantograph.collector.worst;
            assert!(worst.gap_m < worst_gap_m + 1e-6, "{}", loss.position);
        }
    }
    codes.sort_unstable();
    codes.dedup();
    codes
}

#[test]
fn check_the_map_and_the_ride_agree_on_every_kind_of_loss() {
    let case = |name: &str| {
        std::fs::read_to_string(format!(
            "{}/tests/data/cases/{name}.scn",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    for (name, code) in [
        ("hole_in_wire", "wire-hole"),
        ("wire_steps_up", "wire-step"),
        ("wire_crosses_low", "wire-low"),
        ("wire_beside_pantograph", "wire-aside"),
        ("overlap_advice", "steep-wire"),
    ] {
        for attribute in ["endtrack", "uneven 9 endtrack"] {
            assert_eq!(
                ride_every_wire_finding(&case(name).replace("endtrack", attribute)),
                [code]
            );
        }
    }
    let rough =
        straight([200.0, 0.0], "velocity 100 uneven 40") + &STEEP_WIRE.replace("6.2", "5.5");
    assert_eq!(ride_every_wire_finding(&rough), ["pantograph-gap"]);
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn they_agree_on_real_sceneries() {
    for name in ["td.scn", "andrzejki.scn", "linia053-misja5.scm"] {
        let bytes = std::fs::read(format!(
            "{}/sceneries/{name}",
            std::env::var("MZT_SHARED").unwrap()
        ))
        .unwrap();
        let text = maszyna_track::scenery::decode(&bytes).replace("endtrack", "uneven 18 endtrack");
        assert_ne!(ride_every_wire_finding(&text), [""; 0]);
    }
}

#[test]
fn a_ride_takes_the_path_that_the_switch_is_set_to() {
    let railway = Railway::new(TURNOUTS);
    let switch = index_of(&railway.world, "switch");
    for (path, x_m) in [(0, -0.001..0.001), (1, -2.0..-1.0)] {
        let request = StretchRequest {
            switches: Switches::from_iter([(switch, path)]),
            ..railway.from(40.0, 1.0)
        };
        let frames = railway.frames(&request);
        let frame = &frames[(48.0 / STEP_M) as usize];
        assert!(x_m.contains(&frame.design.position[0]), "{frame:?}");
        let over_frog = frames.iter().take_while(|frame| frame.at_m < 60.0);
        assert_eq!(over_frog.filter(|frame| frame.frogs & 1 == 1).count(), 1);
    }
}

#[test]
fn at_a_toe_the_switch_decides_where_the_vehicle_stands() {
    let railway = Railway::new(TURNOUTS);
    let switch = index_of(&railway.world, "switch");
    // The point is nearer to the other path, by a tenth of a millimetre.
    for (path, x_m, switches) in [(0, -0.1, vec![]), (1, 0.1, vec![(switch, 1)])] {
        let request = PlaceRequest {
            point: Some([x_m, 60.25]),
            switches: Switches::from_iter(switches),
            ..PlaceRequest::default()
        };
        let legs = railway.place(&request).unwrap().legs;
        let leg = legs.iter().find(|leg| leg.track == switch).unwrap();
        assert_eq!(leg.path, path);
    }
}

#[test]
fn a_route_ends_at_its_last_point() {
    let railway = Railway::new(TURNOUTS);
    let ends = [[0.0, 300.0], [0.0, 50.0]];
    let mut runs = start::runs(&railway.world, &RouteRequest { ends });
    let run = runs.pop().unwrap();
    assert!(runs.is_empty());
    let frames = railway.ride(StretchRequest {
        legs: run.legs,
        end_m: Some(run.end_m),
        ..StretchRequest::default()
    });
    let [first_m, last_m] = [0, frames.len() - 1].map(|i| frames[i].design.position[2]);
    assert!((first_m - 300.0).abs() < 0.001 && (last_m - 50.0).abs() <= STEP_M);
}

#[test]
fn the_vehicle_is_placed_wholly_on_the_track() {
    let railway = Railway::new(&straight([0.0, 100.0], ""));
    for (z_m, expected_m) in [(-50.0, BEHIND_M), (40.0, 40.0), (900.0, 100.0 - AHEAD_M)] {
        let frames = railway.frames(&railway.from(z_m, 1.0));
        assert!((frames[0].design.position[2] - expected_m).abs() < 1e-6);
    }
    assert!(Railway::new("").place(&PlaceRequest::default()).is_none());
}

#[test]
fn a_place_is_found_whatever_the_numbers() {
    let railway = Railway::new(&straight([0.0, 2.0], "uneven 20"));
    for number in [0.0, -1e308, 1e308] {
        let request = PlaceRequest {
            point: Some([number; 2]),
            track: Some(usize::MAX),
            path: Some(7),
            heading: [number; 2],
            back_m: number,
            switches: Switches::from_iter([(0, 9)]),
        };
        if let Some(request) = railway.place(&request) {
            assert_eq!(railway.frames(&request).len(), 1);
        } else {
            assert_ne!(number, 0.0);
        }
    }
}

#[test]
fn a_stretch_that_cannot_be_is_refused() {
    let railway = Railway::new(TURNOUTS);
    let spoilers: [fn(&mut StretchRequest); 7] = [
        |request| request.legs.clear(),
        |request| request.legs[0].track = usize::MAX,
        |request| request.legs[0].path = 2,
        |request| request.legs.push(request.legs[0]),
        |request| request.from_m = 1e300,
        |request| request.kmh = Some(0.0),
        |request| request.kmh = Some(1e9),
    ];
    for (index, spoil) in spoilers.iter().enumerate() {
        let mut request = railway.from(40.0, 1.0);
        spoil(&mut request);
        let answer = railway.stretch(&request);
        assert!(matches!(answer, Err(Failure::Usage(_))), "{index}");
    }
}
