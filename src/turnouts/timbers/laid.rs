//! What a track has laid.

use super::seat::Seated;
use super::way::Member;

/// Plain sleepers at even steps: square to one path, and under that alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) path: usize,
    pub(crate) first_m: f64,
    pub(crate) step_m: f64,
    pub(crate) count: usize,
}

impl Run {
    pub(super) fn s_m(&self, index: usize) -> f64 {
        self.first_m + self.step_m * f64::from(index as u32)
    }

    /// Takes in a run that goes on from this one at the same step.
    pub(super) fn absorb(&mut self, next: Self) -> bool {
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

/// One that lies near the track whose turn it is.
pub(in crate::turnouts) struct Other<'a> {
    pub(in crate::turnouts) member: Member<'a>,
    /// No more than the least distance between the two.
    pub(in crate::turnouts) apart_m: f64,
    /// What it has laid, if its turn came first.
    pub(in crate::turnouts) laid: Option<&'a Timbers>,
}
