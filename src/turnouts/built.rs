//! What turnouts add to a track.

use std::sync::Arc;

use super::fault::TurnoutFault;
use super::rails::Rails;

/// What a commit has found of one track. It is nothing unless the settings ask for turnouts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Built {
    pub(crate) rails: Option<Arc<Rails>>,
    pub(crate) fault: Option<TurnoutFault>,
    /// Whether it lays sleepers and timbers. One whose rails cannot be built still does, like the
    /// tracks around it.
    pub(crate) has_timbers: bool,
    /// Whether its ballast then goes without the sleepers that are painted on it.
    pub(crate) has_bare_bed: bool,
}
