//! Places where a pantograph loses the wire.

use std::collections::BTreeMap;

use glam::DVec3;
use maszyna_track::scenery::Place;
use maszyna_track::{Result, TrackId};

use super::draft::{Draft, Mention, Severity};
use super::fault::{Fault, Loss, Outage};
use super::tip::middle;
use super::words;
use crate::railway::line::Line;
use crate::railway::pantograph::{
    Break, Cause, Gap, OPEN_GAP_M, Pantograph, RISE_M_S, SpanEnd, TRIP_S, Verdict, Wires, breaks,
};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;

/// A hole that no train crosses in time at this speed is an error even where the speed is a guess.
const FAST_KMH: f64 = 160.0;

pub(super) fn check_breaks(
    world: &World,
    speeds: &Speeds,
    lines: &[Line],
    wires: &Wires,
    drafts: &mut Vec<Draft>,
) -> Result<()> {
    // One fault is met from both sides, and on every track under it.
    let mut worst = BTreeMap::new();
    for line in lines {
        for found in breaks(line, wires)? {
            let mut points = match found.cause {
                Cause::Hole(ends) | Cause::Step { ends, .. } => ends,
                Cause::Stray { end, .. } => [end, wires.joined_to(end).unwrap_or(end)],
            };
            points.sort();
            let known: &mut Break = worst.entry(points).or_insert(found);
            if found.cut_s > known.cut_s {
                *known = found;
            }
        }
    }
    drafts.extend(
        worst
            .into_values()
            .map(|found| of_break(world, speeds, wires, found)),
    );
    Ok(())
}

fn numbers(world: &World, end: SpanEnd) -> [Place; 3] {
    world.scenery.wires()[end.span].words[end.side]
}

fn of_break(world: &World, speeds: &Speeds, wires: &Wires, found: Break) -> Draft {
    let outage = Outage {
        cut_s: found.cut_s,
        speed: speeds.on(world, found.way),
    };
    let mut cut_at_any_speed_s = found.bare_m / (FAST_KMH / 3.6);
    // The end to change, the one to compare it with, and the way in which they differ.
    let (fault, ours, theirs, difference) = match found.cause {
        Cause::Hole(mut pair) => {
            pair.sort();
            let (ends, bare_m) = (pair.map(|end| wires.point(end)), found.bare_m);
            (
                Fault::WireHole {
                    bare_m,
                    ends,
                    outage,
                },
                pair[0],
                Some(pair[1]),
                ends[1] - ends[0],
            )
        }
        Cause::Step {
            ends: [low, high],
            heights_m: [low_m, high_m],
        } => {
            cut_at_any_speed_s = (high_m - low_m - OPEN_GAP_M) / RISE_M_S;
            let heights_m = [high_m, low_m];
            (
                Fault::WireStep { heights_m, outage },
                high,
                Some(low),
                DVec3::Y,
            )
        }
        Cause::Stray { end, aside_m } => {
            let across = (wires.point(end) - wires.point(end.opposite())).cross(DVec3::Y);
            (Fault::WireAside { aside_m, outage }, end, None, across)
        }
    };
    let is_sure = !outage.speed.is_guess() || cut_at_any_speed_s > TRIP_S;
    let severity = Severity::error_if(is_sure && Verdict::of(found.cut_s) == Verdict::Trips);
    let place = |end| words::most_of(numbers(world, end), difference);
    let mut draft = Draft::new(severity, fault, place(ours))
        .on(Mention::Track(world.index(found.way.track)), found.position)
        .anchored(wires.point(ours))
        .weighing(found.cut_s);
    draft.other = theirs.map(|end| (Mention::Text, place(end)));
    draft
}

/// The widest of some gaps, with the longest times and the lowest top speed among them.
#[derive(Clone, Copy)]
struct Worst {
    gap: Gap,
    top_kmh: f64,
    /// The track that has that top speed.
    slowest: TrackId,
}

impl Worst {
    fn of_each<K: Ord>(all: impl IntoIterator<Item = Self>, key: impl Fn(&Gap) -> K) -> Vec<Self> {
        let mut groups = BTreeMap::new();
        for next in all {
            let worst = groups.entry(key(&next.gap)).or_insert(next);
            let (wider, other) = match next.gap.gap_m > worst.gap.gap_m {
                true => (next, *worst),
                false => (*worst, next),
            };
            let gap = Gap {
                cut_s: wider.gap.cut_s.max(other.gap.cut_s),
                even_cut_s: wider.gap.even_cut_s.max(other.gap.even_cut_s),
                ..wider.gap
            };
            *worst = match other.top_kmh < wider.top_kmh {
                true => Self { gap, ..other },
                false => Self { gap, ..wider },
            };
        }
        groups.into_values().collect()
    }
}

/// Whether even rail is as bad.
fn is_of_wire(gap: &Gap) -> bool {
    Verdict::of(gap.even_cut_s) >= Verdict::of(gap.cut_s)
}

pub(super) fn check_gaps(
    world: &World,
    speeds: &Speeds,
    wires: &Wires,
    ride: &Pantograph,
    drafts: &mut Vec<Draft>,
) {
    let on_tracks = world.snapshot.tracks().flat_map(|track| {
        let mut gaps = ride.gaps(track.id(), OPEN_GAP_M);
        gaps.retain(|gap| gap.wire.is_some() && gap.gap_m > OPEN_GAP_M);
        let top_kmh = match gaps.is_empty() {
            true => f64::INFINITY,
            false => ride.top_speed(track.id(), OPEN_GAP_M).kmh.floor(),
        };
        gaps.into_iter().map(move |gap| Worst {
            gap,
            top_kmh,
            slowest: track.id(),
        })
    });
    // One gap shows on every track that it runs over; one span or track may open many.
    let gaps = Worst::of_each(on_tracks, |Gap { opens, .. }| {
        (opens.track, opens.path, opens.s_m.to_bits())
    });
    let faults = Worst::of_each(gaps, |gap| match is_of_wire(gap) {
        true => (gap.wire, None),
        false => (None, Some(gap.widest.track)),
    });
    drafts.extend(
        faults
            .into_iter()
            .map(|worst| of_gap(world, speeds, wires, worst)),
    );
}

fn of_gap(world: &World, speeds: &Speeds, wires: &Wires, worst: Worst) -> Draft {
    let gap = worst.gap;
    let index = world.index(gap.widest.track);
    let speed = speeds.of(index, gap.widest.path);
    let loss = Loss {
        gap_m: gap.gap_m,
        outage: Outage {
            cut_s: gap.cut_s,
            speed,
        },
        top_kmh: worst.top_kmh,
        slowest: world.index(worst.slowest),
    };
    let severity =
        Severity::error_if(!speed.is_guess() && Verdict::of(gap.cut_s) == Verdict::Trips);
    let draft = match gap.wire.filter(|_| is_of_wire(&gap)) {
        Some(span) => {
            let first = SpanEnd { span, side: 0 };
            let is_first_higher = wires.point(first).y > wires.point(first.opposite()).y;
            let high = if is_first_higher {
                first
            } else {
                first.opposite()
            };
            let steep = || Draft::new(severity, Fault::SteepWire(loss), numbers(world, high)[1]);
            let draft = overlap(world, wires, &gap, high, loss, severity).unwrap_or_else(steep);
            draft.anchored(wires.point(high))
        }
        None => {
            let place = words::uneven(&world.scenery.tracks()[index]);
            let mut draft = Draft::new(severity, Fault::PantographGap(loss), place);
            draft.anchor = world.track(index).map(|track| middle(track, 0));
            draft
        }
    };
    draft
        .on(Mention::Track(index), gap.position)
        .weighing(gap.gap_m)
}

/// A span that rises to a free end runs to an anchor, and cannot be flattened. The fault is that
/// of the wire which should have taken the collector over where the rise begins.
fn overlap(
    world: &World,
    wires: &Wires,
    gap: &Gap,
    high: SpanEnd,
    loss: Loss,
    severity: Severity,
) -> Option<Draft> {
    let low = wires.point(high.opposite());
    let path = &world.snapshot.track(gap.opens.track).ok()?.paths()[gap.opens.path];
    // The rise may begin a little way past the path's end, where the path goes straight on.
    let near_m = path.nearest_s_m(low);
    let pose = path.pose(
        near_m
            + (low - path.point(near_m))
                .with_y(0.0)
                .dot(path.direction(near_m)),
    );
    let (span, share) = wires.beside(high.opposite(), &pose)?;
    let ends = [0, 1].map(|side| SpanEnd { span, side });
    let heights_m = ends.map(|end| wires.point(end).y);
    let other_m = heights_m[0] + share * (heights_m[1] - heights_m[0]);
    // The higher end is the one to lower, unless it is too far away to matter.
    let weights = [1.0 - share, share];
    let higher = usize::from(heights_m[1] > heights_m[0]);
    let side = if weights[higher] >= 0.3 {
        higher
    } else {
        1 - higher
    };
    let end_m = [
        heights_m[side],
        heights_m[side] - (other_m - low.y) / weights[side],
    ];
    (wires.joined_to(high).is_none() && other_m > low.y).then(|| {
        let fault = Fault::Overlap {
            loss,
            low,
            other_m,
            end_m,
        };
        Draft::new(severity, fault, numbers(world, ends[side])[1])
            .against(Mention::Text, numbers(world, high.opposite())[1])
    })
}
