//! The beams that already lie on or beside a path when its turn comes.

use glam::DVec2;

use super::beam::{Beam, END_GAP_M, LEVEL_M, OVERSHOOT_M, REACH_M, WIDTH_M};
use super::laid::{Run, Timbers};
use super::way::{Member, Spot, Way};
use crate::turnouts::trace::{BULGE_M, Bounds};

/// How far beyond its ends a path looks for the beams that its own follow on from.
const LOOKOUT_M: f64 = 1.3;
/// A beam lies along a path at a smaller sine than this.
const ALONG: f64 = 0.1;

/// An earlier beam that lies across the path, or reaches into the room of its sleepers.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) s_m: f64,
    /// How far its line moves ahead for each metre to the right.
    pub(super) skew: f64,
    /// Whether it lies under the left rail, and under the right.
    pub(super) carries: [bool; 2],
}

pub(super) struct Earlier<'a> {
    way: Way<'a>,
    bounds: Bounds,
    /// How far to the side the path's own beams can reach, and how far beyond its ends.
    aside_m: f64,
    beyond_m: f64,
    /// Each with the distance along the path of its centre; in that order once sorted.
    beams: Vec<(f64, Beam)>,
    /// The furthest that any of them reaches along the path from there.
    spread_m: f64,
    pub(super) crossings: Vec<Crossing>,
}

impl<'a> Earlier<'a> {
    pub(super) fn new(way: Way<'a>, has_company: bool) -> Self {
        let half_m = way.pattern.half_m;
        let bounds = way.spans.iter().map(|span| span.bounds);
        Self {
            way,
            bounds: bounds.fold(Bounds::EMPTY, Bounds::with),
            aside_m: WIDTH_M + if has_company { REACH_M } else { half_m },
            beyond_m: LOOKOUT_M + if has_company { 2.0 * half_m } else { 0.0 },
            beams: Vec::with_capacity(if has_company { 128 } else { 8 }),
            spread_m: 0.0,
            crossings: Vec::with_capacity(if has_company { 64 } else { 8 }),
        }
    }

    /// Takes in what matters of the beams of a track that lies at least `apart_m` away.
    pub(super) fn add(&mut self, member: Member, laid: &Timbers, apart_m: f64) {
        let reach_m = self.aside_m + self.beyond_m + BULGE_M;
        if apart_m <= self.aside_m + REACH_M + 2.0 * OVERSHOOT_M {
            for beam in laid.timbers.beams() {
                if self
                    .bounds
                    .is_within(reach_m + beam.half_m, Bounds([beam.centre; 2]))
                {
                    self.add_beam(beam);
                }
            }
        }
        // Plain sleepers touch no other path's room, so a timber can meet only those close by.
        let aside_m = self.way.pattern.half_m + member.pattern.half_m + END_GAP_M;
        if apart_m > aside_m || laid.runs.is_empty() {
            return;
        }
        for other in Way::all(member) {
            let mut stretch_m = [f64::INFINITY, f64::NEG_INFINITY];
            for span in self.way.spans {
                other.beside(span, aside_m, |_| self.beyond_m).for_each(
                    |([from_m, to_m], sine)| {
                        let margin_m = self.beyond_m + aside_m * sine;
                        stretch_m = [
                            stretch_m[0].min(from_m - margin_m),
                            stretch_m[1].max(to_m + margin_m),
                        ];
                    },
                );
            }
            for run in laid.runs.iter().filter(|run| run.path == other.index()) {
                self.add_run(other, run, stretch_m);
            }
        }
    }

    fn add_run(&mut self, way: Way, run: &Run, stretch_m: [f64; 2]) {
        let after = |s_m: f64| (((s_m - run.first_m) / run.step_m + 1.0) as usize).min(run.count);
        for index in after(stretch_m[0])..after(stretch_m[1]) {
            let spot = way.at(run.s_m(index));
            self.add_beam(&Beam {
                centre: spot.point,
                axis: spot.ahead.perp(),
                half_m: way.pattern.half_m,
                width_m: WIDTH_M,
                height_m: spot.height_m,
            });
        }
    }

    fn add_beam(&mut self, beam: &Beam) {
        let mut nearest = (f64::INFINITY, &self.way.spans[0], DVec2::ZERO);
        for span in self.way.spans {
            let seen = span.local(beam.centre);
            let apart_m2 = span.off_chord(seen).length_squared();
            if apart_m2 < nearest.0 {
                nearest = (apart_m2, span, seen);
            }
        }
        let (_, span, seen) = nearest;
        let reach = DVec2::new(span.ahead.dot(beam.axis), span.ahead.perp_dot(beam.axis)).abs()
            * beam.half_m;
        let s_m = span.s_m(seen.x);
        if seen.y.abs() > self.aside_m + reach.y + BULGE_M
            || !self.way.holds(s_m, self.beyond_m + reach.x)
        {
            return;
        }
        let spot = Spot::from(span.at(s_m));
        if (spot.height_m - beam.height_m).abs() > LEVEL_M {
            return;
        }
        self.beams.push((s_m, *beam));
        self.spread_m = self.spread_m.max(reach.x);
        self.crossings.extend(self.crossing(beam, spot));
        // Sleepers go on from the ends of a beam that lies along a rail, as from one of their own.
        if reach.y < ALONG * beam.half_m && seen.y.abs() < self.way.pattern.rail_m + WIDTH_M {
            let ends_m = [-1.0, 1.0].map(|sign| s_m + sign * (reach.x - WIDTH_M / 2.0));
            let on_way = ends_m.into_iter().filter(|&s_m| self.way.holds(s_m, 0.0));
            self.crossings.extend(on_way.map(|s_m| Crossing {
                s_m,
                skew: 0.0,
                carries: [true; 2],
            }));
        }
    }

    fn crossing(&self, beam: &Beam, spot: Spot) -> Option<Crossing> {
        let mut meeting = spot.meet(beam.centre, beam.axis)?;
        if (meeting.s_m - spot.s_m).abs() > 0.5 {
            meeting = self.way.at(meeting.s_m).meet(beam.centre, beam.axis)?;
        }
        // To the right of the centre line.
        let (centre_m, half_m) = (
            -meeting.along_m * meeting.right,
            beam.half_m * meeting.right.abs(),
        );
        let pattern = self.way.pattern;
        let intrudes = centre_m.abs() - half_m < pattern.half_m + END_GAP_M / 2.0;
        (intrudes && self.way.holds(meeting.s_m, LOOKOUT_M)).then(|| Crossing {
            s_m: meeting.s_m,
            skew: meeting.ahead / meeting.right,
            carries: [-pattern.rail_m, pattern.rail_m].map(|x_m| (x_m - centre_m).abs() < half_m),
        })
    }

    pub(super) fn sort(&mut self) {
        self.beams.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.crossings.sort_by(|a, b| a.s_m.total_cmp(&b.s_m));
    }

    /// Adds one of the path's own beams, which reaches `spread_m` along the path from `s_m`.
    pub(super) fn insert(&mut self, s_m: f64, spread_m: f64, beam: Beam) {
        let index = match self.beams.last() {
            Some(last) if last.0 > s_m => self.beams.partition_point(|other| other.0 < s_m),
            _ => self.beams.len(),
        };
        self.beams.insert(index, (s_m, beam));
        self.spread_m = self.spread_m.max(spread_m);
    }

    /// At least the beams that come near one which reaches `spread_m` along the path from `s_m`.
    pub(super) fn around(&self, s_m: f64, spread_m: f64) -> impl Iterator<Item = &Beam> {
        // Beside a tight curve, distances along the path are stretched.
        let window_m = 1.5 * (self.spread_m + spread_m + WIDTH_M) + 0.3;
        let from = self.beams.partition_point(|other| other.0 < s_m - window_m);
        let within = self.beams[from..]
            .iter()
            .take_while(move |other| other.0 <= s_m + window_m);
        within.map(|(_, beam)| beam)
    }
}
