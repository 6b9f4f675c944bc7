//! The pantograph's ride.

use super::{Gap, OPEN_GAP_M, Pantograph, RISE_M_S, Wires};
use maszyna_track::{
    DVec3, Error, Network, PathDesc, Settings, TrackDesc, TrackId, TrackKind, Uneven,
};

const RAIL_TOP_M: f64 = 0.18;

impl Pantograph {
    /// The widest gap on a track, on any path and either way; `None` if it never leaves the wire.
    fn worst(&self, track: TrackId) -> Option<Gap> {
        let gaps = self.gaps(track, 0.0).into_iter();
        gaps.max_by(|a, b| a.gap_m.total_cmp(&b.gap_m))
    }
}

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

fn ride(descs: Vec<TrackDesc>, wires: &[[DVec3; 2]], speed_kmh: f64) -> (Pantograph, Vec<TrackId>) {
    let (mut network, ids) = network(descs);
    (
        Pantograph::at(&network.commit(), &Wires::new(wires.into()), |_| {
            Some(speed_kmh)
        })
        .unwrap(),
        ids,
    )
}

#[test]
fn a_wire_that_rises_by_one_percent_allows_about_45_kmh() {
    let wires = [span(0.0, [(90.0, 5.5), (20.0, 6.2)])];
    let (ride, ids) = ride(line(&[0.0, 100.0]), &wires, 72.0);
    let gap = ride.worst(ids[0]).unwrap();
    assert!(
        (gap.gap_m - (0.7 - 3.5 * RISE_M_S)).abs() < 0.002,
        "{gap:?}"
    );
    assert_eq!(
        (gap.even_gap_m, gap.forward, gap.wire),
        (gap.gap_m, false, Some(0))
    );
    assert!((gap.position.z - 20.0).abs() < 0.3 && (gap.opens.s_m - 90.0).abs() < 0.3);
    let top = ride.top_speed(ids[0], OPEN_GAP_M);
    assert!(
        (top.kmh - 44.87).abs() < 0.01 && top.even_kmh == top.kmh,
        "{top:?}"
    );
}

#[test]
fn a_gap_is_carried_over_joints_whichever_way_the_tracks_are_laid() {
    let wires = [span(0.0, [(0.0, 5.5), (70.0, 6.2)])];
    let (whole, whole_ids) = ride(line(&[0.0, 70.0]), &wires, 72.0);
    let (cut, ids) = ride(
        [
            line(&[60.0, 70.0]),
            line(&[60.0, 31.0, 30.0]),
            line(&[0.0, 30.0]),
        ]
        .concat(),
        &wires,
        72.0,
    );
    let (expected, gap) = (
        whole.worst(whole_ids[0]).unwrap(),
        cut.worst(ids[0]).unwrap(),
    );
    assert!((gap.gap_m - expected.gap_m).abs() < 1e-6);
    assert_eq!(gap.opens.track, ids[3]);
    assert!(
        (cut.top_speed(ids[0], 0.01).kmh - whole.top_speed(whole_ids[0], 0.01).kmh).abs() < 1e-3
    );
}

#[test]
fn a_gap_is_carried_into_both_paths_of_a_switch_and_out_of_its_branch() {
    let mut switch = straight([0.0, 0.0, 50.0], [0.0, 0.0, 80.0]);
    switch.kind = TrackKind::Switch;
    switch.paths[1] = PathDesc::straight(DVec3::new(0.0, 0.0, 50.0), DVec3::new(3.0, 0.0, 80.0));
    let descs = [line(&[0.0, 50.0]), vec![switch]].concat();

    let (inwards, ids) = ride(descs.clone(), &[span(0.0, [(0.0, 5.5), (49.0, 6.2)])], 72.0);
    let paths: Vec<usize> = inwards
        .gaps(ids[1], 0.3)
        .iter()
        .map(|gap| gap.widest.path)
        .collect();
    assert_eq!(paths, [0, 1]);

    let (outwards, ids) = ride(
        descs,
        &[[DVec3::new(3.0, 5.5, 80.0), DVec3::new(1.0, 6.2, 60.0)]],
        72.0,
    );
    let gap = outwards.worst(ids[0]).unwrap();
    assert_eq!(
        (gap.opens.track, gap.opens.path, gap.forward),
        (ids[1], 1, false)
    );
}

#[test]
fn hand_overs_other_tracks_wires_and_buffer_ramps_open_no_gap() {
    let wires = [
        span(0.2, [(0.0, 5.5), (60.0, 5.5)]),
        span(-0.2, [(40.0, 5.8), (101.0, 5.8)]),
        // Above the lowest, beside the collector, and on a bridge overhead.
        span(0.0, [(10.0, 5.6), (30.0, 6.5)]),
        span(0.7, [(10.0, 4.0), (30.0, 5.0)]),
        span(0.0, [(-50.0, 12.0), (-5.0, 13.0)]),
    ];
    let ramp = straight([0.0, 0.0, 100.0], [0.0, 0.877, 101.0]);
    let (ride, ids) = ride(
        [line(&[-50.0, -1.0, 100.0]), vec![ramp]].concat(),
        &wires,
        120.0,
    );
    assert!(
        ids.iter()
            .all(|&id| ride.worst(id).is_none() && ride.top_speed(id, 0.01).kmh.is_infinite())
    );
    assert!(!ride.is_wired(ids[0]) && ride.is_wired(ids[1]));
}

#[test]
fn a_gap_names_the_steep_span_even_where_it_is_widest_under_the_next() {
    let wires = [
        span(0.0, [(20.0, 5.5), (40.0, 6.0)]),
        span(0.0, [(40.0, 6.0), (90.0, 6.4)]),
    ];
    let (ride, ids) = ride(line(&[0.0, 60.0, 100.0]), &wires, 72.0);
    assert!(
        ids.iter()
            .all(|&id| ride.worst(id).unwrap().wire == Some(0))
    );
}

#[test]
fn cant_leans_the_collector_towards_the_low_rail() {
    let mut canted = straight([0.0; 3], [0.0, 0.0, 100.0]);
    (canted.paths[0].start_roll_deg, canted.paths[0].end_roll_deg) = (5.0, 5.0);
    let is_under = |x: f64| {
        let (ride, ids) = ride(
            vec![canted.clone()],
            &[span(x, [(0.0, 5.5), (100.0, 5.5)])],
            40.0,
        );
        ride.is_wired(ids[0])
    };
    assert!(is_under(-1.0) && !is_under(0.3));
}

#[test]
fn at_its_top_speed_an_uneven_track_gives_just_the_limit() {
    let mut descs = line(&[0.0, 300.0]);
    descs[0].uneven = Uneven::new(18.0);
    let (slow, ids) = ride(descs.clone(), &[], 10.0);
    let top = slow.top_speed(ids[0], 0.01);
    let (fast, ids) = ride(descs, &[], top.kmh);
    let gap = fast.worst(ids[0]).unwrap();
    assert!(
        (gap.gap_m - 0.01).abs() < 1e-8 && top.even_kmh.is_infinite(),
        "{gap:?}"
    );
    assert_eq!((gap.even_gap_m, gap.wire), (0.0, None));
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
            .all(|&id| ride.gaps(id, 0.0) == fresh.gaps(id, 0.0))
    );
}

#[test]
fn the_time_without_current_runs_on_over_a_joint() {
    // A gap of 0.27 m opens in 3.5 s and closes in 2.2 s. The first and last centimetre do no harm.
    let wires = [span(0.0, [(0.0, 5.5), (70.0, 6.2)])];
    for joints_m in [&[0.0, 200.0][..], &[0.0, 30.0, 80.0, 200.0]] {
        let (ride, ids) = ride(line(joints_m), &wires, 72.0);
        let cut_s = ride.worst(*ids.last().unwrap()).unwrap().cut_s;
        assert!(
            (cut_s - (3.5 + 2.198 - 0.130 - 0.081)).abs() < 0.03,
            "{cut_s}"
        );
    }
}

#[test]
fn a_crowd_of_wires_is_refused() {
    let snapshot = network(line(&[0.0, 100.0])).0.commit();
    let crowd = Wires::new(vec![span(0.0, [(0.0, 5.5), (70.0, 5.5)]); 600]);
    let ride = Pantograph::at(&snapshot, &crowd, |_| Some(40.0));
    assert!(matches!(ride, Err(Error::Limit(_))));
}
