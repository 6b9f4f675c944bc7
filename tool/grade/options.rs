//! What the user chooses.

use glam::DVec2;
use maszyna_track::{Uneven, UnevenLayout};

use super::wear::WearTable;

pub(crate) struct Options {
    /// Give the script's values, with its faults.
    pub(crate) compat: bool,
    pub(crate) regrade: bool,
    pub(crate) gain: f64,
    pub(crate) near_share: f64,
    pub(crate) route: Option<[DVec2; 2]>,
    pub(crate) straight: Vec<String>,
    pub(crate) default_speed_kmh: f64,
    pub(crate) ceiling: Option<f64>,
    pub(crate) wear: WearTable,
    /// Values to write as they stand, in place of graded ones: for plain tracks and switches.
    pub(crate) given: [Option<Uneven>; 2],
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

    /// We multiply the finished values, so that all of them follow.
    pub(crate) fn gain_of_values(&self) -> f64 {
        if self.compat { 1.0 } else { self.gain }
    }
}
