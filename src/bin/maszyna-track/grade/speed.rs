//! Each track's speed: its own, a neighbour's, or a guess.

use std::collections::VecDeque;

use super::layout::{End, Layout};
use super::plain::limit_mm;

/// The guess, unless the user makes another.
pub(crate) const DEFAULT_KMH: f64 = 40.0;
/// A lower speed marks a buffer stop or the like, and says nothing of the line.
const SPREADS_FROM_KMH: f64 = 10.0;
/// Only a track shorter than this takes a speed from across switches.
const SHORT_M: f64 = 100.0;
const SWITCHES_IN_A_ROW: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Entry,
    /// It has spread from the entry of this piece.
    Neighbour(usize),
    Guess,
}

#[derive(Clone, Copy)]
pub(super) struct Speed {
    pub(super) kmh: f64,
    pub(super) source: Source,
}

/// The speed of trains on a plain track or a switch.
#[derive(Clone, Copy)]
pub(crate) struct TrackSpeed {
    /// On each path. A plain track has its one speed twice.
    pub(crate) kmh: [f64; 2],
    /// No `velocity` reaches it.
    pub(crate) is_guess: bool,
}

/// The Id-14 limit for a speed, to a tenth of a millimetre, if a vertical value is over it. Id-14
/// has no row near the speeds that only mark buffer stops.
pub(crate) fn passed_limit_mm(up_mm: f32, kmh: f64) -> Option<f32> {
    let limit_mm = (limit_mm(kmh) * 10.0).round() as f32 / 10.0;
    (up_mm > limit_mm && kmh >= SPREADS_FROM_KMH).then_some(limit_mm)
}

/// The speed of every piece. Switches neither take nor give one.
pub(super) fn assign(layout: &Layout, default_kmh: f64, compat: bool) -> Vec<Speed> {
    let own = layout
        .pieces
        .iter()
        .map(|piece| match piece.source.velocity_kmh {
            Some(kmh) if kmh > 0.0 => Speed {
                kmh,
                source: Source::Entry,
            },
            _ => Speed {
                kmh: default_kmh,
                source: Source::Guess,
            },
        });
    let mut speeds: Vec<Speed> = own.collect();
    let slowest_kmh = if compat { 0.0 } else { SPREADS_FROM_KMH };
    spread(layout, &mut speeds, slowest_kmh, 0, f64::INFINITY);
    spread(layout, &mut speeds, slowest_kmh, SWITCHES_IN_A_ROW, SHORT_M);
    speeds
}

/// Breadth first, from the plain tracks that have a speed; the first offer wins.
fn spread(
    layout: &Layout,
    speeds: &mut [Speed],
    slowest_kmh: f64,
    switches: usize,
    shorter_than_m: f64,
) {
    let gives = |&piece: &usize| {
        let Speed { kmh, source } = speeds[piece];
        layout.pieces[piece].is_plain() && source != Source::Guess && kmh >= slowest_kmh
    };
    let mut queue: VecDeque<usize> = (0..speeds.len()).filter(gives).collect();
    while let Some(giver) = queue.pop_front() {
        let offer = match speeds[giver] {
            Speed {
                kmh,
                source: Source::Entry,
            } => Speed {
                kmh,
                source: Source::Neighbour(giver),
            },
            passed_on => passed_on,
        };
        for end in End::both(giver, 0) {
            for taker in plain_ends_within(layout, end, switches) {
                if speeds[taker.piece].source == Source::Guess
                    && layout.line(taker).length_m < shorter_than_m
                {
                    speeds[taker.piece] = offer;
                    queue.push_back(taker.piece);
                }
            }
        }
    }
}

/// The ends of plain tracks that are joined to `start`, or lie straight on over so many switches.
fn plain_ends_within(layout: &Layout, start: End, switches: usize) -> Vec<End> {
    let mut found = Vec::new();
    let mut passed = rustc_hash::FxHashSet::default();
    let mut queue = VecDeque::from([(start, switches)]);
    while let Some((from, left)) = queue.pop_front() {
        for end in layout.joined(from) {
            if layout.is_plain(end) {
                found.push(end);
            } else if left > 0
                && !layout.pieces[end.piece].diverges(end.path)
                && passed.insert(end.piece)
            {
                queue.push_back((end.far(), left - 1));
            }
        }
    }
    found
}
