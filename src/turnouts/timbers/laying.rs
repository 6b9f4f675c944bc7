//! Laying the beams of one path, station by station.

use super::band::{Band, reach};
use super::beam::{Beam, CLEAR_M, OVERSHOOT_M, WIDTH_M, shortened};
use super::company::Company;
use super::earlier::Earlier;
use super::laid::{Run, Timbers};
use super::stations::{Kind, Station, WIDEST_STEP_M};
use super::way::Way;

const SHORTEST_M: f64 = 0.3;
/// A beam this near a plain sleeper in skew and in length is one.
const SQUARE: f64 = 0.002;
const SAME_LENGTH_M: f64 = 0.01;
/// Under the rails of other paths, a beam keeps so much room beside it that it cannot slip in between
/// two that lie at their pitch.
const CLEAR_ELSEWHERE_M: f64 = 0.06;

/// Where rails are carried, from the first of some beams to the last.
#[derive(Clone, Copy)]
struct Support {
    stretch_m: [f64; 2],
    skew: f64,
    carries: [bool; 2],
}

pub(super) struct Laying<'a, 'b> {
    way: &'a Way<'a>,
    company: &'a Company<'a>,
    earlier: &'a mut Earlier<'b>,
    laid: &'a mut Timbers,
    /// Those of the stations, in order, and then any others.
    supports: Vec<Support>,
    /// Those of the station in hand, the path's own first.
    bands: Vec<Band<'a>>,
}

impl<'a, 'b> Laying<'a, 'b> {
    pub(super) fn new(
        way: &'a Way<'a>,
        company: &'a Company<'a>,
        earlier: &'a mut Earlier<'b>,
        laid: &'a mut Timbers,
    ) -> Self {
        Self {
            way,
            company,
            earlier,
            laid,
            supports: Default::default(),
            bands: Vec::new(),
        }
    }

    pub(super) fn lay(mut self, stations: &[Station]) {
        self.supports.reserve(stations.len());
        let own = stations.iter().filter(|it| it.kind == Kind::Shared);
        self.laid.timbers.reserve(own.count());
        for &Station { s_m, skew, kind } in stations {
            if let Kind::Kept(carries) = kind {
                self.support([s_m; 2], skew, carries);
            }
            match kind {
                Kind::Plain(count, step_m) => self.lay_plain(s_m, step_m, count),
                Kind::Kept([true, true]) => {}
                Kind::Kept(_) if !self.way.holds(s_m, OVERSHOOT_M / 2.0) => {}
                Kind::Kept(carried) => {
                    self.lay_line(s_m, skew, carried.map(|carried| !carried), kind);
                }
                _ => self.lay_line(s_m, skew, [true; 2], kind),
            }
        }
        for side in 0..2 {
            if self.has_gap(side) {
                self.fill_gaps(side);
            }
        }
    }

    fn rail_m(&self, side: usize) -> f64 {
        [-self.way.pattern.rail_m, self.way.pattern.rail_m][side]
    }

    fn support(&mut self, stretch_m: [f64; 2], skew: f64, carries: [bool; 2]) {
        self.supports.push(Support {
            stretch_m,
            skew,
            carries,
        });
    }

    /// Those of some supports that carry a rail, with their distances along that rail.
    fn under(
        &self,
        side: usize,
        supports: impl Iterator<Item = Support>,
    ) -> impl Iterator<Item = Support> {
        let rail_m = self.rail_m(side);
        supports
            .filter(move |it| it.carries[side])
            .map(move |it| Support {
                stretch_m: it.stretch_m.map(|s_m| s_m + it.skew * rail_m),
                ..it
            })
    }

    /// Whether the stations alone leave a rail too long a span. They seldom do.
    fn has_gap(&self, side: usize) -> bool {
        let mut until_m = 0.0;
        let leaves_gap = |it: Support| {
            it.stretch_m[0] - std::mem::replace(&mut until_m, it.stretch_m[1]) > WIDEST_STEP_M
        };
        self.under(side, self.supports.iter().copied())
            .any(leaves_gap)
            || until_m < self.way.length_m() - WIDEST_STEP_M
    }

    /// Where beams that lean different ways have left a rail too long a span, it gets more.
    fn fill_gaps(&mut self, side: usize) {
        let earlier = self.earlier.crossings.iter().map(|it| Support {
            stretch_m: [it.s_m; 2],
            skew: it.skew,
            carries: it.carries,
        });
        let mut supports: Vec<_> = self
            .under(side, self.supports.iter().copied().chain(earlier))
            .collect();
        supports.sort_by(|a, b| a.stretch_m[0].total_cmp(&b.stretch_m[0]));
        let Some((&(mut before), rest)) = supports.split_first() else {
            return;
        };
        for &after in rest {
            let gap_m = after.stretch_m[0] - before.stretch_m[1];
            let steps = (gap_m / (WIDEST_STEP_M + 0.005)) as u32 + 1;
            for share in (1..steps).map(|step| f64::from(step) / f64::from(steps)) {
                let skew = before.skew + (after.skew - before.skew) * share;
                let s_m = before.stretch_m[1] + gap_m * share - skew * self.rail_m(side);
                if self.way.holds(s_m, OVERSHOOT_M) {
                    self.lay_line(s_m, skew, [side == 0, side == 1], Kind::Free);
                }
            }
            if after.stretch_m[1] > before.stretch_m[1] {
                before = after;
            }
        }
    }

    fn lay_plain(&mut self, first_m: f64, step_m: f64, count: usize) {
        let run = Run {
            path: self.way.index(),
            first_m,
            step_m,
            count,
        };
        self.support([first_m, run.s_m(count - 1)], 0.0, [true; 2]);
        let before = self.laid.runs.last_mut();
        if !before.is_some_and(|before| before.absorb(run)) {
            self.laid.runs.push(run);
        }
    }

    /// Lays as much of a line as is free and wanted, in pieces that each lie under one of `rails`.
    fn lay_line(&mut self, s_m: f64, skew: f64, rails: [bool; 2], kind: Kind) {
        let spot = self.way.at(s_m);
        let skew = if skew.abs() < SQUARE { 0.0 } else { skew };
        let axis = self.company.bands((self.way, spot), skew, &mut self.bands);
        let own = self.bands[0];
        let [(left_m, is_left_cut), (right_m, is_right_cut)] =
            [-1.0, 1.0].map(|sign| reach(&self.bands, sign));

        let (wanted_m, room_m) = ([-left_m, right_m], own.room_m);
        let mut pieces_m = [None; 2];
        for side in (0..2).filter(|&side| rails[side]) {
            pieces_m[side] = Some(wanted_m);
        }
        let (rails_m, spread_m) = (own.rails_m, left_m.max(right_m) * own.meeting.ahead.abs());
        for beam in self.earlier.around(s_m, spread_m) {
            let mut blocked = beam.blocks(spot.point, axis, CLEAR_ELSEWHERE_M);
            if blocked.is_some_and(|[from_m, to_m]| from_m < room_m[1] && to_m > room_m[0]) {
                blocked = beam.blocks(spot.point, axis, CLEAR_M);
            }
            if let Some(blocked_m) = blocked {
                pieces_m = [0, 1].map(|side| shortened(pieces_m[side]?, blocked_m, rails_m[side]));
            }
        }
        if pieces_m[0] == pieces_m[1] {
            pieces_m[1] = None;
        }

        for [from_m, to_m] in pieces_m
            .into_iter()
            .flatten()
            .filter(|[from_m, to_m]| to_m - from_m >= SHORTEST_M)
        {
            let beam = Beam {
                centre: spot.point + axis * from_m.midpoint(to_m),
                axis,
                half_m: (to_m - from_m) / 2.0,
                width_m: WIDTH_M,
                height_m: spot.height_m,
            };
            self.earlier.insert(s_m, spread_m, beam);
            let is_whole = [from_m, to_m] == wanted_m && !is_left_cut && !is_right_cut;
            // A model of a sleeper may be too wide to be packed.
            let may_be_plain = is_whole && skew == 0.0 && kind != Kind::Packed;
            if may_be_plain && beam.half_m < self.way.pattern.half_m + SAME_LENGTH_M {
                self.lay_plain(s_m, self.way.pattern.pitch_m, 1);
            } else {
                self.support(
                    [s_m; 2],
                    skew,
                    rails_m.map(|rail_m| from_m < rail_m && rail_m < to_m),
                );
                self.laid
                    .timbers
                    .push(beam, from_m.midpoint(to_m), is_whole, &self.bands);
            }
        }
    }
}
