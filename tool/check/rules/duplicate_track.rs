//! A track in the place of another, or a short one on top of the start of a longer one.

use rustc_hash::FxHashSet;

use crate::check::draft::{Draft, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::phrases::length;
use crate::check::tip::Tip;
use crate::messages::{Message, message};

pub(super) const CODE: &str = "duplicate-track";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (linking, needless) = (&facts.linking, &facts.needless);
    let duplicates = needless
        .duplicates
        .iter()
        .map(|&pair| duplicate(linking, pair));
    duplicates
        .chain(needless.on_top.iter().map(|&pair| spare(linking, pair)))
        .collect()
}

fn duplicate(linking: &Linking, [ours, original]: [usize; 2]) -> Draft {
    let [tip, original] = [ours, original].map(|at| linking.tips[at]);
    // The line is sound if it runs over one of the twins from end to end.
    let neighbours = linking
        .of_same_track(ours)
        .flat_map(|end| linking.facing(end));
    let taken: FxHashSet<_> = neighbours.map(|end| linking.linked_track(end)).collect();
    let takes_link = tip.is_railway() && (taken.len() > 1 || taken.contains(&None));
    let words = [message!("repeats", takes_link), message!("repeats-advice")];
    draft([tip, original], takes_link, words, Some(original.index))
}

fn spare(linking: &Linking, [ours, under]: [usize; 2]) -> Draft {
    let [tip, under] = [ours, under].map(|at| linking.tips[at]);
    let mut neighbours = linking.facing(ours);
    let takes_link = neighbours.any(|other| linking.linked_track(other) != Some(under.index));
    let message = message!("spare", length = length(tip.length_m()), takes_link);
    draft(
        [tip, under],
        takes_link,
        [message, message!("spare-advice")],
        None,
    )
}

fn draft(
    [ours, theirs]: [Tip; 2],
    takes_link: bool,
    [message, advice]: [Message; 2],
    twin: Option<usize>,
) -> Draft {
    let track = ours.index;
    Draft::new(
        Severity::error_if(takes_link),
        ours.entry.place,
        message,
        advice,
    )
    .on(ours.whole(), ours.middle())
    .against(theirs.whole(), theirs.entry.place)
    .mended_by(Remedy::Remove { track, twin })
}
