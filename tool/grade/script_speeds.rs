//! The speeds of the grading script, which only `--compat` goes by.

use std::collections::VecDeque;

use super::layout::Layout;
use crate::railway::speeds::{Source, Speed};
use crate::railway::way::Way;

/// Only a track shorter than this takes a speed from across switches.
const SHORT_M: f64 = 100.0;
const SWITCHES_IN_A_ROW: usize = 5;

/// The speed of every shape. Switches neither take nor give one.
pub(super) fn assign(layout: &Layout, default_kmh: f64) -> Vec<Speed> {
    let own = layout
        .shapes
        .iter()
        .map(|shape| match shape.source.velocity_kmh {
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
    spread(layout, &mut speeds, 0, f64::INFINITY);
    spread(layout, &mut speeds, SWITCHES_IN_A_ROW, SHORT_M);
    speeds
}

/// Breadth first, from the plain tracks that have a speed; the first offer wins.
fn spread(layout: &Layout, speeds: &mut [Speed], switches: usize, shorter_than_m: f64) {
    let gives = |&shape: &usize| layout.shapes[shape].is_plain() && !speeds[shape].is_guess();
    let mut queue: VecDeque<usize> = (0..speeds.len()).filter(gives).collect();
    while let Some(giver) = queue.pop_front() {
        let offer = speeds[giver].passed_on(layout.shapes[giver].index);
        for end in layout.ends_of(giver, 0) {
            for taker in plain_ends_within(layout, end, switches) {
                if speeds[layout.shape(taker)].source == Source::Guess
                    && layout.polyline(taker).length_m < shorter_than_m
                {
                    speeds[layout.shape(taker)] = offer;
                    queue.push_back(layout.shape(taker));
                }
            }
        }
    }
}

/// The ends of plain tracks that are joined to `start`, or lie straight on over so many switches.
fn plain_ends_within(layout: &Layout, start: Way, switches: usize) -> Vec<Way> {
    let mut found = Vec::new();
    let mut passed = rustc_hash::FxHashSet::default();
    let mut queue = VecDeque::from([(start, switches)]);
    while let Some((from, left)) = queue.pop_front() {
        for end in layout.joined(from) {
            if layout.is_plain(end) {
                found.push(end);
            } else if left > 0 && !layout.diverges(end) && passed.insert(layout.shape(end)) {
                queue.push_back((end.reversed(), left - 1));
            }
        }
    }
    found
}
