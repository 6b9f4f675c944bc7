//! Why a collector has left its wire.

use super::collector::{OPEN_GAP_M, Pair};
use super::wires::{HALF_WIDTH_M, Passage, SpanEnd, Stance, Wires};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// There is no wire between these two ends.
    Hole([SpanEnd; 2]),
    /// One wire takes over from another at another height.
    Step(Levels),
    /// A wire is met so far below the other that it breaks the pantograph.
    Crossing(Levels),
    /// The wire lies this far from the middle of the collector, at or after this end.
    Stray { end: SpanEnd, aside_m: f64 },
    /// The wire is this high over the rail, where no collector gets, near this end.
    OutOfReach { end: SpanEnd, height_m: f64 },
    /// The wire climbs, or the rail sinks. This is the steepest span.
    Climb(usize),
    /// The track leaves the wires, and has none of its own. That is no fault.
    Unwired,
}

/// Two wires at one place, the lower one first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Levels {
    /// Those nearest to the place.
    pub(crate) ends: [SpanEnd; 2],
    pub(crate) heights_m: [f64; 2],
}

/// One step of a collector, from the wire that it was under to the one that it is under.
pub(super) struct Move {
    pub(super) before: Option<Passage>,
    pub(super) now: Option<Passage>,
    pub(super) stance: Stance,
}

impl Move {
    /// Where the old wire is now, and the new one.
    fn both(&self, wires: &Wires) -> Option<[Passage; 2]> {
        let span = self.before?.span;
        let old = wires.follow(span, &self.stance);
        Some([old.or(wires.passage(span, &self.stance))?, self.now?])
    }
}

impl Cause {
    /// For the moves from one touch of the wire to the next, of which the one at `widest` has the
    /// widest gap. The last does not touch if the track ends first. Also gives the index of the move
    /// at which to show it.
    pub(super) fn of(
        wires: &Wires,
        moves: &[Move],
        widest: usize,
        end: Pair,
    ) -> Option<(Self, usize)> {
        let worst = end.real.worst;
        let levels = |both: [Passage; 2]| Levels {
            ends: both.map(Passage::nearer_end),
            heights_m: both.map(|passage| wires.point_at(passage).y),
        };
        let jump_m = |[old, new]: [Passage; 2]| new.height_m - old.height_m;
        let jumps = || (0..moves.len()).filter_map(|at| Some((moves[at].both(wires)?, at)));
        if worst.is_broken {
            let ([high, low], at) = jumps().min_by(|a, b| jump_m(a.0).total_cmp(&jump_m(b.0)))?;
            let cause = match wires.ends_at(low) {
                true => Self::Step,
                false => Self::Crossing,
            };
            return Some((cause(levels([low, high])), at));
        }

        // The first wire, for as long as it goes on.
        let first = moves.first()?.before?;
        let (mut old, mut furthest, mut remotest) = (Some(first), first, first);
        for one in moves {
            old = old.and_then(|old| wires.follow(old.span, &one.stance));
            furthest = old
                .filter(|old| old.aside_m > furthest.aside_m)
                .unwrap_or(furthest);
            remotest = old
                .filter(|old| old.out_of_reach_m() > remotest.out_of_reach_m())
                .unwrap_or(remotest);
        }
        let stray = |wire: Passage| Self::Stray {
            end: wire.support(),
            aside_m: wire.aside_m,
        };
        let last = moves.last()?.now.filter(|_| end.real.gap_m == 0.0);
        let is_back = last.is_some_and(|last| Some(last.span) == old.map(|old| old.span));
        if worst.hole_m > 0.0 {
            let at = moves.iter().position(|one| one.now.is_none())?;
            let edges = [moves[at].before?, last?];
            let ends_overhead =
                |edge: &Passage| edge.aside_m <= HALF_WIDTH_M && wires.ends_at(*edge);
            return match edges.iter().any(ends_overhead) {
                true => Some((Self::Hole(edges.map(Passage::nearer_end)), at)),
                false if furthest.aside_m <= HALF_WIDTH_M && remotest.out_of_reach_m() > 0.0 => {
                    let (end, height_m) = (remotest.nearer_end(), remotest.height_m);
                    is_back.then_some((Self::OutOfReach { end, height_m }, at))
                }
                false => is_back.then_some((stray(furthest), at)),
            };
        }

        // Otherwise it goes by what makes most of the gap. A step or a horn that does no harm on
        // even rail only adds to what the rail does.
        let is_of_wire = end.even.worst.gap_m > OPEN_GAP_M;
        let half_m = worst.gap_m / 2.0;
        let (both, at) = jumps().max_by(|a, b| jump_m(a.0).total_cmp(&jump_m(b.0)))?;
        if is_of_wire && jump_m(both) > half_m.max(OPEN_GAP_M) {
            return Some((Self::Step(levels(both)), at));
        }
        if moves[widest].now?.on_horn_m() - first.on_horn_m() > half_m {
            let is_taken_over = last.is_some_and(|last| last.on_horn_m() < half_m);
            let wire = if is_back {
                furthest
            } else {
                moves[widest].now?
            };
            if !(is_back || is_taken_over) {
                return None;
            } else if is_of_wire {
                return Some((stray(wire), widest));
            }
        }
        let climbs = moves[..=widest].iter().filter_map(|one| {
            let (before, now) = one.before.zip(one.now)?;
            (before.span == now.span).then_some((now.height_m - before.height_m, now.span))
        });
        let steepest = climbs.max_by(|a, b| a.0.total_cmp(&b.0));
        Some((
            Self::Climb(steepest.map_or(first.span, |one| one.1)),
            widest,
        ))
    }

    /// The span at fault.
    pub(crate) fn span(self) -> Option<usize> {
        match self {
            Self::Hole([end, _]) | Self::Stray { end, .. } | Self::OutOfReach { end, .. } => {
                Some(end.span)
            }
            Self::Step(levels) => Some(levels.ends[1].span),
            Self::Crossing(levels) => Some(levels.ends[0].span),
            Self::Climb(span) => Some(span),
            Self::Unwired => None,
        }
    }
}
