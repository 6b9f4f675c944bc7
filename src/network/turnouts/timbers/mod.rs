//! The sleepers and timbers of built tracks.
//!
//! One rule serves every layout. Tracks take turns (`turns`), and so do the paths of a switch. A
//! path keeps the lines of the beams that already reach it (`earlier`), and spreads lines of its own
//! evenly between them (`stations`), square to the mean of the paths beside it (`company`). On each
//! line it lays what is still missing under its rails (`laying`), and makes that long enough for
//! the other rails that the line meets (`band`). A beam stops short of every earlier one, so none
//! overlap. All this is done in plan, on the design; a beam gets its `seat` when it is drawn.

mod band;
mod beam;
mod company;
mod earlier;
mod laying;
mod pattern;
mod seat;
mod stations;
mod turns;
mod way;

pub(in crate::network) use pattern::ballast_drop_m;
pub(crate) use seat::Seated;
pub(super) use turns::relay;

use self::company::Company;
use self::earlier::Earlier;
use self::laying::Laying;
use self::pattern::Pattern;
use self::way::Way;
use super::trace::Trace;
use crate::network::Track;

/// No beam reaches further from the centre line of the path that lays it.
const REACH_M: f64 = 4.4;
/// Nor does one lie further beyond that path's ends.
const OVERSHOOT_M: f64 = 0.6;
const _: () = assert!(2.0 * (REACH_M + OVERSHOOT_M + beam::WIDTH_M / 2.0) < super::sites::NEAR_M);
/// Tracks whose heights differ by more than this pass over one another.
const LEVEL_M: f64 = 0.5;

/// Plain sleepers at even steps: square to one path, and under that alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) path: usize,
    pub(crate) first_m: f64,
    pub(crate) step_m: f64,
    pub(crate) count: usize,
}

impl Run {
    fn s_m(&self, index: usize) -> f64 {
        self.first_m + self.step_m * f64::from(index as u32)
    }

    /// Takes in a run that goes on from this one at the same step.
    fn absorb(&mut self, next: Self) -> bool {
        let gap_m = next.first_m - self.s_m(self.count - 1);
        let fits = |run: &Self| run.count == 1 || (run.step_m - gap_m).abs() < 1e-9;
        let goes_on = self.path == next.path && gap_m > 0.0 && fits(self) && fits(&next);
        if goes_on {
            (self.step_m, self.count) = (gap_m, self.count + next.count);
        }
        goes_on
    }
}

/// All that a track lays. Some of it may carry its neighbours, and some of theirs may carry it.
#[derive(Debug, PartialEq)]
pub(crate) struct Timbers {
    pub(crate) runs: Vec<Run>,
    /// The length of a plain sleeper, and how far its top lies under the top of the rails.
    pub(crate) length_m: f64,
    pub(crate) seat_m: f64,
    /// All the other beams.
    pub(crate) timbers: Seated,
}

/// A track that has sleepers.
#[derive(Clone, Copy)]
struct Member<'a> {
    track: &'a Track,
    trace: &'a Trace,
    pattern: Pattern,
}

/// One that lies near the track whose turn it is.
struct Other<'a> {
    member: Member<'a>,
    /// No more than the least distance between the two.
    apart_m: f64,
    /// What it has laid, if its turn came first.
    laid: Option<&'a Timbers>,
}

fn lay(own: Member, near: &[Other]) -> Timbers {
    let mut laid = Timbers {
        runs: Vec::new(),
        length_m: 2.0 * own.pattern.half_m,
        seat_m: own.pattern.seat_m,
        timbers: Seated::default(),
    };
    for way in Way::all(own) {
        let company = Company::of(way, own, near);
        let mut earlier = Earlier::new(way, !company.is_empty());
        earlier.add(own, &laid, 0.0);
        for other in near {
            if let Some(theirs) = other.laid {
                earlier.add(other.member, theirs, other.apart_m);
            }
        }
        earlier.sort();
        let stations = stations::along(way, &company, &earlier.crossings);
        Laying::new(&way, &company, earlier, &mut laid).lay(&stations);
    }
    laid.timbers.shrink_to_fit();
    laid
}
