//! A track in the place of another, or a short one on top of the start of a longer one.

use rustc_hash::FxHashSet;

use crate::check::draft::{Draft, Remedy, Removal, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::phrases::length;
use crate::check::tip::Tip;
use crate::messages::{Message, message};

pub(super) const CODE: &str = "duplicate-track";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (all, duplicates) = &facts.with_duplicates;
    let duplicates = duplicates.iter().map(|&pair| duplicate(facts, all, pair));
    let spares = facts.spares.values().map(|&pair| spare(facts, pair));
    duplicates.chain(spares).collect()
}

/// The ends of open line that a train would run on to from a tip.
fn neighbours(facts: &Facts, linking: &Linking, tip: usize) -> Vec<usize> {
    let is_open = |&other: &usize| !facts.stops.has(linking.tips[other].index);
    linking.facing(tip).filter(is_open).collect()
}

fn duplicate(facts: &Facts, linking: &Linking, [ours, original]: [usize; 2]) -> Draft {
    let [tip, original] = [ours, original].map(|at| linking.tips[at]);
    // The line is sound if it runs over one of the twins from end to end.
    let ends = linking
        .of_same_track(ours)
        .flat_map(|end| neighbours(facts, linking, end));
    let taken: FxHashSet<_> = ends.map(|end| linking.linked_track(end)).collect();
    let is_line = tip.is_railway() && !tip.is_ramp() && !facts.stops.has(original.index);
    // The simulator links once, at `FirstInit`.
    let takes_link =
        is_line && !tip.entry.after_first_init && (taken.len() > 1 || taken.contains(&None));
    let words = [message!("repeats", takes_link), message!("repeats-advice")];
    draft(
        [tip, original],
        takes_link,
        words,
        Removal::Twin(original.index),
    )
}

fn spare(facts: &Facts, [ours, under]: [usize; 2]) -> Draft {
    let linking = facts.linking;
    let [tip, under] = [ours, under].map(|at| linking.tips[at]);
    let is_astray = |&other: &usize| linking.linked_track(other) != Some(under.index);
    let takes_link = !(facts.stops.has(under.index) || tip.entry.after_first_init)
        && neighbours(facts, linking, ours).iter().any(is_astray);
    let message = message!("spare", length = length(tip.length_m()), takes_link);
    let words = [message, message!("spare-advice")];
    draft(
        [tip, under],
        takes_link,
        words,
        Removal::OnTopOf(under.index),
    )
}

fn draft(
    [ours, theirs]: [Tip; 2],
    takes_link: bool,
    [message, advice]: [Message; 2],
    why: Removal,
) -> Draft {
    Draft::new(
        Severity::error_if(takes_link),
        ours.entry.place,
        message,
        advice,
    )
    .on(ours.whole(), ours.middle())
    .against(theirs.whole(), theirs.entry.place)
    .mended_by(Remedy::Remove(ours.index, why))
}
