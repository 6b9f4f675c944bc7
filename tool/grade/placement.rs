//! One placement of a plain track or a switch, with the steps to its value.

use maszyna_track::Uneven;
use maszyna_track::scenery::TrackEntry;

use super::plain::PlainSteps;
use super::state::State;
use super::switches::PathSteps;
use super::value::Value;
use crate::railway::speeds::Speed;

pub(crate) enum Steps {
    Plain(PlainSteps),
    Switch([PathSteps; 2]),
}

pub(crate) struct Placement<'a> {
    pub(crate) source: &'a TrackEntry,
    /// Its index among the scenery's tracks.
    pub(crate) index: usize,
    /// Its index among the grading's entries.
    pub(crate) entry: usize,
    pub(crate) length_m: f64,
    /// On a switch, that of the straight path.
    pub(crate) speed: Speed,
    pub(crate) state: State,
    pub(crate) steps: Steps,
    /// What the finished value is multiplied by. The script has put its gain into the state.
    pub(crate) gain: f64,
    /// The same for a bridge or a tunnel.
    pub(crate) shelter: Option<f64>,
    /// Whether the ceiling holds for it: it has a wire, or one may lie in a missing include.
    pub(crate) has_ceiling: bool,
    /// What the user asks for in place of a graded value, and whether the settings do.
    pub(crate) given: Option<(Uneven, bool)>,
    /// What the steps give, within the limit for the speed and times those two.
    pub(crate) value: Value,
}

impl Placement<'_> {
    pub(crate) fn plain_steps(&self) -> Option<&PlainSteps> {
        match &self.steps {
            Steps::Plain(steps) => Some(steps),
            Steps::Switch(_) => None,
        }
    }
}
