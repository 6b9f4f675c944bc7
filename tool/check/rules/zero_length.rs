//! A path that ends where it starts.

use maszyna_track::TrackKind;

use crate::check::draft::{Draft, Remedy, Removal, Severity};
use crate::check::facts::Facts;
use crate::check::tip::Tip;
use crate::messages::message;

pub(super) const CODE: &str = "zero-length";

/// Authors join switches with fillers of a few millimetres, which do no harm.
const NO_LENGTH_M: f64 = 1e-4;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    // A three-way crossing has a path of no length.
    let is_none =
        |start: &Tip| start.kind() != TrackKind::Crossing && start.length_m() < NO_LENGTH_M;
    facts.linking.starts().filter(is_none).map(draft).collect()
}

fn draft(start: Tip) -> Draft {
    let (message, advice) = (message!("no-length"), message!("no-length-advice"));
    let (track, is_all) = (start.index, start.kind().entered_paths() == 1);
    Draft::new(Severity::Warning, start.entry.place, message, advice)
        .on(start.whole_path(), start.point)
        .mended_by(is_all.then_some(Remedy::Remove(track, Removal::NoLength)))
}
