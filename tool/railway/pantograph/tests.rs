//! The pantograph's ride.

use super::{Cause, Loss, OPEN_GAP_M, Pantograph, RISE_M_S, Wires};
use maszyna_track::{DVec3, Network, PathDesc, Settings, TrackDesc, TrackId, TrackKind, Uneven};

use crate::messages::Message;

const RAIL_TOP_M: f64 = 0.18;

fn straight(from: [f64; 3], to: [f64; 3]) -> TrackDesc {
    let mut desc = TrackDesc::new(TrackKind::Plain);
    desc.paths[0] = PathDesc::straight(from.into(), to.into());
    desc
}

/// Level tracks between these values of z.
fn line(joints_m: &[f64]) -> Vec<TrackDesc> {
    joints_m
        .windows(2)
        .map(|z| straight([0.0, 0.0, z[0]], [0.0, 0.0, z[1]]))
        .collect()
}

/// A span at `x`, with its ends as z and height over the rail.
fn span(x: f64, ends: [(f64, f64); 2]) -> [DVec3; 2] {
    ends.map(|(z, height_m)| DVec3::new(x, RAIL_TOP_M + height_m, z))
}

fn network(descs: Vec<TrackDesc>) -> (Network, Vec<TrackId>) {
    let mut network = Network::new(Settings::default()).unwrap();
    let ids = descs
        .into_iter()
        .map(|desc| network.add(desc).unwrap())
        .collect();
    (network, ids)
}

struct Ride {
    pantograph: Pantograph,
    wires: Wires,
    ids: Vec<TrackId>,
}

impl Ride {
    fn new(descs: Vec<TrackDesc>, spans: &[[DVec3; 2]], kmh: f64) -> Self {
        let ((mut network, ids), wires) = (network(descs), Wires::new(spans.into()));
        let pantograph = Pantograph::at(&network.commit(), &wires, |_| Some(kmh)).unwrap();
        Self {
            pantograph,
            wires,
            ids,
        }
    }

    /// The worst first.
    fn losses(&self) -> Vec<Loss> {
        let mut losses = self.pantograph.losses(&self.wires, OPEN_GAP_M).unwrap();
        losses.sort_by_key(|loss| std::cmp::Reverse(loss.rank()));
        losses
    }

    fn causes(&self) -> Vec<Cause> {
        self.losses().iter().map(|loss| loss.cause).collect()
    }
}

/// A wire of six spans along the z axis, from 0 to 300 m.
fn long_wire() -> Vec<[DVec3; 2]> {
    let starts_m = (0..6).map(|index| 50.0 * f64::from(index));
    starts_m
        .map(|z| span(0.0, [(z, 5.8), (z + 50.0, 5.8)]))
        .collect()
}

#[test]
fn a_wire_that_rises_by_one_percent_allows_about_45_kmh() {
    let ride = Ride::new(
        line(&[0.0, 100.0]),
        &[span(0.0, [(90.0, 5.5), (20.0, 6.2)])],
        72.0,
    );
    let [loss] = &ride.losses()[..] else { panic!() };
    assert!((loss.real.gap_m - (0.7 - 3.5 * RISE_M_S)).abs() < 0.002);
    assert_eq!((loss.even, loss.cause), (loss.real, Cause::Climb(0)));
    assert!(!loss.spot.way.forward && (loss.position.z - 20.0).abs() < 0.3);
    assert!((ride.pantograph.top_kmh(loss, false) - 44.87).abs() < 0.01);
}

#[test]
fn a_gap_and_its_time_are_carried_over_joints_whichever_way_the_tracks_are_laid() {
    // A gap of 0.27 m opens in 3.5 s and closes in 2.2 s. The first and last centimetre do no harm.
    let wires = [
        span(0.0, [(0.0, 5.5), (70.0, 6.2)]),
        span(0.0, [(70.0, 6.2), (200.0, 6.2)]),
    ];
    let cut = [
        line(&[60.0, 200.0]),
        line(&[60.0, 31.0, 30.0]),
        line(&[0.0, 30.0]),
    ];
    let [whole, cut] =
        [line(&[0.0, 200.0]), cut.concat()].map(|descs| Ride::new(descs, &wires, 72.0));
    let [expected, loss] = [&whole, &cut].map(|ride| ride.losses().remove(0));
    assert!((loss.real.gap_m - expected.real.gap_m).abs() < 1e-6);
    assert!((loss.real.cut_s - (3.5 + 2.198 - 0.130 - 0.081)).abs() < 0.03);
    assert_eq!(cut.pantograph.ways(&loss).count(), 4);
    assert_eq!(
        cut.pantograph.gaps(cut.ids[0], 0.1, true)[0]
            .opens
            .way
            .track,
        cut.ids[3]
    );
}

#[test]
fn a_gap_is_carried_into_both_paths_of_a_switch_and_out_of_its_branch() {
    let mut switch = straight([0.0, 0.0, 50.0], [0.0, 0.0, 80.0]);
    switch.kind = TrackKind::Switch;
    switch.paths[1] = PathDesc::straight(DVec3::new(0.0, 0.0, 50.0), DVec3::new(3.0, 0.0, 80.0));
    let descs = [line(&[0.0, 50.0]), vec![switch]].concat();

    let inwards = Ride::new(descs.clone(), &[span(0.0, [(0.0, 5.5), (49.0, 6.2)])], 72.0);
    let gaps = inwards.pantograph.gaps(inwards.ids[1], 0.3, true);
    assert_eq!(
        Vec::from_iter(gaps.iter().map(|gap| gap.widest.way.path)),
        [0, 1]
    );

    let over_branch = [DVec3::new(3.0, 5.5, 80.0), DVec3::new(1.0, 6.2, 60.0)];
    let outwards = Ride::new(descs, &[over_branch], 72.0);
    let opens = outwards.pantograph.gaps(outwards.ids[0], 0.3, true)[0]
        .opens
        .way;
    assert_eq!(
        (opens.track, opens.path, opens.forward),
        (outwards.ids[1], 1, false)
    );
}

#[test]
fn a_level_hand_over_and_the_wires_of_other_tracks_open_no_gap() {
    let wires = [
        span(0.2, [(0.0, 5.5), (60.0, 5.5)]),
        span(-0.2, [(40.0, 5.5), (100.0, 5.5)]),
        // Above the lowest, low beside the collector, and on a bridge overhead.
        span(0.0, [(10.0, 5.6), (30.0, 6.5)]),
        span(0.7, [(10.0, 4.0), (30.0, 5.0)]),
        span(0.0, [(-50.0, 12.0), (-5.0, 13.0)]),
    ];
    let ride = Ride::new(line(&[-50.0, -1.0, 100.0]), &wires, 120.0);
    assert_eq!(ride.causes(), []);
    assert!(!ride.pantograph.is_wired(ride.ids[0]) && ride.pantograph.is_wired(ride.ids[1]));
}

#[test]
fn a_gap_names_the_steep_span_even_where_it_is_widest_under_the_next() {
    let wires = [
        span(0.0, [(20.0, 5.5), (40.0, 6.0)]),
        span(0.0, [(40.0, 6.0), (90.0, 6.4)]),
    ];
    assert_eq!(
        Ride::new(line(&[0.0, 60.0, 100.0]), &wires, 72.0).causes(),
        [Cause::Climb(0)]
    );
}

#[test]
fn a_low_wire_is_met_only_where_the_simulator_looks_for_another() {
    for (z, breaks) in [(25.0, true), (75.0, true), (125.0, false)] {
        let across = [
            DVec3::new(-5.0, 5.6, z - 10.0),
            DVec3::new(5.0, 5.6, z + 10.0),
        ];
        let ride = Ride::new(
            line(&[0.0, 300.0]),
            &[long_wire(), vec![across]].concat(),
            80.0,
        );
        let is_crossing = |cause: &Cause| matches!(cause, Cause::Crossing(_));
        assert_eq!(ride.causes().iter().any(is_crossing), breaks, "{z}");
    }
}

#[test]
fn cant_leans_the_collector_towards_the_low_rail() {
    let mut canted = straight([0.0; 3], [0.0, 0.0, 100.0]);
    (canted.paths[0].start_roll_deg, canted.paths[0].end_roll_deg) = (5.0, 5.0);
    let is_under = |x: f64| {
        let ride = Ride::new(
            vec![canted.clone()],
            &[span(x, [(0.0, 5.5), (100.0, 5.5)])],
            40.0,
        );
        ride.pantograph.is_wired(ride.ids[0])
    };
    assert!(is_under(-1.0) && !is_under(0.6));
}

#[test]
fn at_its_top_speed_an_uneven_track_gives_just_the_limit() {
    let mut descs = line(&[0.0, 300.0]);
    descs[0].uneven = Uneven::new(18.0);
    let standing = |kmh| {
        let ride = Ride::new(descs.clone(), &long_wire(), kmh);
        let standings = ride.pantograph.standings(&ride.wires, &ride.losses());
        standings.unwrap().remove(&ride.ids[0]).unwrap()
    };
    let top_kmh = standing(10.0).top_kmh.unwrap();
    let loss = standing(top_kmh).worst.unwrap();
    assert!((loss.real.gap_m - OPEN_GAP_M).abs() < 1e-8 && loss.even.gap_m == 0.0);
}

#[test]
fn an_update_gives_what_a_fresh_ride_does() {
    let mut descs = line(&[0.0, 60.0, 65.0, 130.0, 200.0, 300.0]);
    descs
        .iter_mut()
        .for_each(|desc| desc.uneven = Uneven::new(30.0));
    let (mut network, ids) = network(descs.clone());
    let mut ride = Pantograph::at(&network.commit(), &Wires::new(vec![]), |_| Some(160.0)).unwrap();
    descs[1].uneven = Uneven::new(5.0);
    network.update(ids[1], descs[1].clone()).unwrap();
    let snapshot = network.commit();
    let reached = ride.update(&snapshot);
    let fresh = Pantograph::at(&snapshot, &Wires::new(vec![]), |_| Some(160.0)).unwrap();
    assert!(reached.contains(&ids[0]) && !reached.contains(&ids[4]));
    assert!(
        ids.iter()
            .all(|&id| ride.gaps(id, 0.0, true) == fresh.gaps(id, 0.0, true))
    );
}

#[test]
fn a_crowd_of_wires_is_refused() {
    let snapshot = network(line(&[0.0, 100.0])).0.commit();
    let crowd = Wires::new(vec![span(0.0, [(0.0, 5.5), (70.0, 5.5)]); 600]);
    let ride = Pantograph::at(&snapshot, &crowd, |_| Some(40.0));
    let refusal = ride.err().unwrap().into_message();
    assert!(matches!(refusal, Message::Phrase("crowded-wires", _)));
}
