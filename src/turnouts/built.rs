//! What turnouts add to a track.

use std::sync::Arc;

use super::fault::TurnoutFault;
use super::rails::Rails;
use super::timbers::Timbers;

/// The parts of one track. There are none unless the settings ask for them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Built {
    pub(crate) rails: Option<Arc<Rails>>,
    pub(crate) timbers: Option<Arc<Timbers>>,
    pub(crate) fault: Option<TurnoutFault>,
}

impl Built {
    /// A track whose rails cannot be built still lies on timbers, like the tracks around it.
    pub(super) fn may_have_timbers(&self) -> bool {
        let is_past_a_limit =
            |fault| matches!(fault, TurnoutFault::Crowded | TurnoutFault::TooLong);
        self.rails.is_some() || self.fault.is_some_and(|fault| !is_past_a_limit(fault))
    }
}
