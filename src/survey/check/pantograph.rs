//! Places where a pantograph loses the wire.

use maszyna_track::{Gap, Pantograph, Result, Track};
use rustc_hash::FxHashMap;

use super::finding::{Finding, Findings, Severity, that, this};
use super::kind::Kind;
use crate::cli::world::World;
use crate::survey::Speeds;

/// A pantograph's ride at each track's speed, under the wires if the scenery was read with them.
pub(crate) fn ride(world: &World, speeds: &Speeds) -> Result<Pantograph> {
    let wires = world.scenery.wires().iter().map(|wire| wire.ends);
    Pantograph::new(&world.snapshot, wires, |track, path| {
        speeds.of(world.index(track.id()), path).kmh
    })
}

/// A gap on one track, and the highest speed at which it would not trip the breaker.
struct Loss<'a> {
    track: &'a Track,
    gap: Gap,
    top_kmh: f64,
}

pub(super) fn check(world: &World, speeds: &Speeds, ride: &Pantograph, findings: &mut Findings) {
    // One fault shows on every track that its gap runs over. Each fault keeps its worst.
    let mut faults: FxHashMap<(Option<usize>, usize), Loss> = FxHashMap::default();
    for track in world.snapshot.tracks() {
        let mut gaps = ride.gaps(track.id(), Pantograph::TRIP_GAP_M);
        gaps.retain(|gap| gap.wire.is_some() && gap.gap_m > Pantograph::TRIP_GAP_M);
        if gaps.is_empty() {
            continue;
        }
        let top_kmh = ride.top_speed(track.id(), Pantograph::TRIP_GAP_M).kmh;
        for gap in gaps {
            let key = match is_of_wire(&gap) {
                true => (gap.wire, 0),
                false => (None, world.index(gap.opens.track)),
            };
            let worst = faults.entry(key).or_insert(Loss {
                track,
                gap,
                top_kmh,
            });
            worst.top_kmh = worst.top_kmh.min(top_kmh);
            if gap.gap_m > worst.gap.gap_m {
                (worst.track, worst.gap) = (track, gap);
            }
        }
    }
    let mut faults: Vec<_> = faults.into_iter().collect();
    faults.sort_unstable_by_key(|(key, _)| *key);
    for (_, loss) in faults {
        report(world, speeds, &loss, findings);
    }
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
            "a gap of {gap_mm:.0} mm opens over {name} at {speed}; the pantograph keeps the wire up to {top_kmh} km/h"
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
