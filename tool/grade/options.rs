//! What the user chooses.

use glam::DVec2;
use maszyna_track::{Uneven, UnevenLayout};

use super::wear::WearTable;

pub(crate) struct Options {
    /// Give the script's values, with its faults.
    pub(crate) compat: bool,
    pub(crate) regrade: bool,
    /// Grade anew the values that bear our mark.
    pub(crate) refresh: bool,
    pub(crate) gain: f64,
    pub(crate) near_share: f64,
    pub(crate) route: Option<[DVec2; 2]>,
    /// Each with whether it comes from the settings, and so will be known to the next run too.
    pub(crate) straight: Vec<(String, bool)>,
    /// A later one wins.
    pub(crate) conditions: Vec<Condition>,
    /// The indices of the only entries to touch, in order; `None` for all.
    pub(crate) only: Option<Vec<usize>>,
    pub(crate) default_speed_kmh: f64,
    pub(crate) ceiling: Option<f64>,
    pub(crate) wear: WearTable,
    /// Values to write as they stand, in place of graded ones: for plain tracks and switches.
    pub(crate) given: [Option<Uneven>; 2],
}

/// What the settings say of one stretch.
pub(crate) struct Condition {
    /// By their indices among the scenery's.
    pub(crate) entries: Vec<usize>,
    /// It takes the place of the scenery's, or multiplies the `uneven` of an earlier condition.
    pub(crate) gain: Option<f64>,
    pub(crate) uneven: Option<Uneven>,
}

impl Options {
    /// What is given in place of a graded value.
    pub(super) fn given_for(&self, layout: UnevenLayout) -> Option<Uneven> {
        self.given[usize::from(layout == UnevenLayout::Switch)]
    }

    /// The script multiplies the state, and its later steps undo much of that.
    pub(crate) fn gain_of_state(&self) -> f64 {
        if self.compat { self.gain } else { 1.0 }
    }
}
