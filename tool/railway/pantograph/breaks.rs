//! Where the wire stops, jumps up or leaves the collector sideways.
//!
//! The collector follows a wire as in the simulator: it stays on one until that ends or leaves it,
//! and only then takes the lowest within reach of its horns. Slopes play no part here.

use glam::DVec3;
use maszyna_track::Result;

use super::gap::{OPEN_GAP_M, RISE_M_S, draws_current};
use super::wires::{HALF_WIDTH_M, Passage, SpanEnd, Stance, Wires};
use crate::railway::line::Line;
use crate::railway::way::Way;

const STEP_M: f64 = 0.25;
/// So many steps share one search for spans.
const STEPS_A_SEARCH: usize = 64;
/// Two spans. Track that is bare for longer was not meant to have a wire.
const LONGEST_HOLE_M: f64 = 150.0;

#[derive(Clone, Copy)]
pub(crate) enum Cause {
    /// There is no wire between these two ends.
    Hole([SpanEnd; 2]),
    /// The second wire takes over from the first, and hangs higher.
    Step {
        /// Those nearest to the place.
        ends: [SpanEnd; 2],
        /// The y of each wire at the place.
        heights_m: [f64; 2],
    },
    /// The wire lies this far from the middle of the collector, at or after this end.
    Stray { end: SpanEnd, aside_m: f64 },
}

/// A place where the current is cut, however even the rail.
#[derive(Clone, Copy)]
pub(crate) struct Break {
    pub(crate) cause: Cause,
    /// Where it starts.
    pub(crate) way: Way,
    pub(crate) position: DVec3,
    /// Over how much of it no wire is within reach.
    pub(crate) bare_m: f64,
    pub(crate) cut_s: f64,
}

/// A cut in the current that has begun.
struct Cut {
    way: Way,
    position: DVec3,
    /// The last contact before it.
    before: Passage,
    /// Where that wire is now, while it goes on, and where it has been furthest aside.
    old_wire: Option<Passage>,
    furthest: Passage,
    /// The last contact before the bare part, and the first after it.
    edges: Option<[Passage; 2]>,
    /// The highest jump from one wire to another.
    step: Option<([Passage; 2], f64)>,
    bare_m: f64,
    cut_s: f64,
}

impl Cut {
    /// `None` for track that has no wire of its own, between two wires that serve other tracks.
    fn cause(&self, wires: &Wires, after: Passage) -> Option<Cause> {
        let is_same_wire = self.old_wire.is_some_and(|old| old.span == after.span);
        let stray = is_same_wire.then_some(Cause::Stray {
            end: self.furthest.support(),
            aside_m: self.furthest.aside_m,
        });
        let Some(edges) = self.edges else {
            return match self.step {
                Some((both, rise_m)) if rise_m > OPEN_GAP_M => Some(Cause::Step {
                    ends: both.map(Passage::nearer_end),
                    heights_m: both.map(|passage| wires.point_at(passage).y),
                }),
                _ => stray,
            };
        };
        let ends_overhead = |edge: &Passage| {
            edge.aside_m <= HALF_WIDTH_M && wires.joined_to(edge.nearer_end()).is_none()
        };
        if edges.iter().any(ends_overhead) {
            return Some(Cause::Hole(edges.map(Passage::nearer_end)));
        }
        stray
    }
}

/// The breaks that a train meets along a line, either way. Most are found twice.
pub(crate) fn breaks(line: &Line, wires: &Wires) -> Result<Vec<Break>> {
    let steps = (line.length_m / STEP_M) as usize;
    let mut found = Vec::new();
    for is_forward in [true, false] {
        let mut follower = Follower::default();
        let line_m = |step: usize| STEP_M * (if is_forward { step } else { steps - step }) as f64;
        for first in (0..=steps).step_by(STEPS_A_SEARCH) {
            let place = line.legs[line.leg_at(line_m(first))].point(line_m(first));
            let near = wires.near(place, STEPS_A_SEARCH as f64 * STEP_M)?;
            if near.is_empty() && follower.contact.is_none() && follower.cut.is_none() {
                continue;
            }
            for line_m in (first..=steps).take(STEPS_A_SEARCH).map(line_m) {
                let leg = &line.legs[line.leg_at(line_m)];
                let stance = Stance::new(&leg.path().pose(leg.on_path_m(line_m)));
                match stance.filter(|_| draws_current(leg.entry)) {
                    Some(stance) => {
                        let step_s = STEP_M / (leg.speed.kmh / 3.6);
                        found.extend(follower.step(wires, &near, &stance, leg.way, step_s));
                    }
                    None => follower = Follower::default(),
                }
            }
        }
    }
    Ok(found)
}

#[derive(Default)]
struct Follower {
    /// The wire over the collector at the last step, and the last one that there was.
    contact: Option<Passage>,
    last_contact: Option<Passage>,
    gap_m: f64,
    cut: Option<Cut>,
}

impl Follower {
    /// Moves on to the next stance, and returns the break that has ended there.
    fn step(
        &mut self,
        wires: &Wires,
        near: &[usize],
        stance: &Stance,
        way: Way,
        step_s: f64,
    ) -> Option<Break> {
        let before = self.contact;
        let same = before.and_then(|before| wires.follow(before.span, stance));
        let now = wires.taken(near, stance, same);
        let mut step = None;
        self.gap_m = match before.zip(now) {
            Some((before, now)) => {
                let old = same.unwrap_or_else(|| wires.passage(before.span, stance));
                let rise_m = now.height_m - old.height_m;
                step = Some(([old, now], rise_m));
                let widening_m = rise_m + now.on_horn_m() - before.on_horn_m();
                (self.gap_m + widening_m - RISE_M_S * step_s).max(0.0)
            }
            None => 0.0,
        };
        let last_contact = self.last_contact;
        (self.contact, self.last_contact) = (now, now.or(last_contact));

        let is_cut = now.is_none() || self.gap_m > OPEN_GAP_M;
        if let Some(before) = before.filter(|_| is_cut && self.cut.is_none()) {
            self.cut = Some(Cut {
                way,
                position: stance.position,
                before,
                old_wire: Some(before),
                furthest: before,
                edges: None,
                step: None,
                bare_m: 0.0,
                cut_s: 0.0,
            });
        }
        let cut = self.cut.as_mut()?;
        cut.old_wire = cut.old_wire.and_then(|old| wires.follow(old.span, stance));
        if let Some(old) = cut
            .old_wire
            .filter(|old| old.aside_m > cut.furthest.aside_m)
        {
            cut.furthest = old;
        }
        if step.map(|step| step.1) > cut.step.map(|step| step.1) {
            cut.step = step;
        }
        match now {
            None => cut.bare_m += STEP_M,
            Some(now) if before.is_none() => {
                cut.edges = Some([last_contact.unwrap_or(cut.before), now]);
            }
            Some(_) => {}
        }
        if is_cut {
            cut.cut_s += step_s;
            self.cut.take_if(|cut| cut.bare_m > LONGEST_HOLE_M);
            return None;
        }
        let cut = self.cut.take()?;
        Some(Break {
            cause: cut.cause(wires, now?)?,
            way: cut.way,
            position: cut.position,
            bare_m: cut.bare_m,
            cut_s: cut.cut_s,
        })
    }
}
