//! Places where a pantograph loses the wire.

use std::collections::BTreeMap;

use crate::railway::pantograph::{Gap, Pantograph};
use maszyna_track::{Result, Track};

use super::finding::{Finding, Findings, Severity, that, this};
use super::kind::Kind;
use crate::railway::world::World;
use crate::survey::Speeds;

/// A pantograph's ride at each track's speed, under the wires if the scenery was read with them.
pub(crate) fn ride(world: &World, speeds: &Speeds) -> Result<Pantograph> {
    let wires = world.scenery.wires().iter().map(|wire| wire.ends);
    Pantograph::new(&world.snapshot, wires, |track, path| {
        speeds.of(world.index(track.id()), path).kmh
    })
}

/// The widest of some gaps, and the highest speed at which none on their tracks trips the breaker.
#[derive(Clone, Copy)]
struct Loss<'a> {
    track: &'a Track,
    gap: Gap,
    top_kmh: f64,
}

pub(super) fn check(world: &World, speeds: &Speeds, ride: &Pantograph, findings: &mut Findings) {
    let on_track = |track| {
        let mut gaps = ride.gaps(Track::id(track), Pantograph::TRIP_GAP_M);
        gaps.retain(|gap| gap.wire.is_some() && gap.gap_m > Pantograph::TRIP_GAP_M);
        let top_kmh = match gaps.is_empty() {
            true => f64::INFINITY,
            false => ride.top_speed(track.id(), Pantograph::TRIP_GAP_M).kmh,
        };
        gaps.into_iter().map(move |gap| Loss {
            track,
            gap,
            top_kmh,
        })
    };
    // One gap shows on every track that it runs over; one span or track may open many.
    let gaps = worst_of_each(
        world.snapshot.tracks().flat_map(on_track),
        |Gap { opens, .. }| (opens.track, opens.path, opens.s_m.to_bits()),
    );
    let faults = worst_of_each(gaps, |gap| match is_of_wire(gap) {
        true => (gap.wire, None),
        false => (None, Some(gap.widest.track)),
    });
    for loss in faults {
        report(world, speeds, &loss, findings);
    }
}

fn worst_of_each<'a, K: Ord>(
    losses: impl IntoIterator<Item = Loss<'a>>,
    key: impl Fn(&Gap) -> K,
) -> Vec<Loss<'a>> {
    let mut groups = BTreeMap::new();
    for loss in losses {
        let worst = groups.entry(key(&loss.gap)).or_insert(loss);
        let top_kmh = worst.top_kmh.min(loss.top_kmh);
        let wider = if loss.gap.gap_m > worst.gap.gap_m {
            loss
        } else {
            *worst
        };
        *worst = Loss { top_kmh, ..wider };
    }
    groups.into_values().collect()
}

fn is_of_wire(gap: &Gap) -> bool {
    gap.even_gap_m > Pantograph::TRIP_GAP_M
}

fn report(world: &World, speeds: &Speeds, loss: &Loss, findings: &mut Findings) {
    let &Loss {
        track,
        gap,
        top_kmh,
    } = loss;
    let speed = speeds.of(world.index(track.id()), gap.widest.path);
    let top_kmh = top_kmh.floor();
    let message = |name| {
        let gap_mm = gap.gap_m * 1000.0;
        format!(
            "a gap of {gap_mm:.0} mm opens at {speed}; over {name}, a pantograph keeps the wire up to {top_kmh} km/h"
        )
    };
    let (kind, advice, finding) = match gap.wire.filter(|_| is_of_wire(&gap)) {
        Some(wire) => (
            Kind::SteepWire,
            "spread the wire's change of height above the rail over more spans, or lower the speed",
            Finding {
                place: world.scenery.wires()[wire].place,
                ..Finding::on_track(world, track, gap.position, message(that(world, track)))
            },
        ),
        None => (
            Kind::PantographGap,
            "lower the vertical value, which is the second field of a plain track, or let `maszyna-track grade` choose it",
            Finding::on_value(world, track, gap.position, message(this(world, track))),
        ),
    };
    let severity = if speed.is_guess {
        Severity::Warning
    } else {
        Severity::Error
    };
    let finding = Finding {
        top_speed_kmh: Some(top_kmh),
        ..finding
    };
    findings.add(severity, kind, advice, finding.weighing(gap.gap_m));
}
