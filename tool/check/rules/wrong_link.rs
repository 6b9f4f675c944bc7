//! A link to a road or a river, or to a track that leaves in the same direction.

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::messages::message;

pub(super) const CODE: &str = "wrong-link";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts
        .linking
        .railway_ends()
        .filter_map(|end| draft(facts, end))
        .collect()
}

fn draft(facts: &Facts, end: usize) -> Option<Draft> {
    let linking = facts.linking;
    let other = linking.links[end]?;
    let (ours, theirs) = (linking.tips[end], linking.tips[other]);
    let words = if !theirs.kind().is_rail() {
        [
            message!("linked-to-road"),
            message!("linked-to-road-advice"),
        ]
    } else if end < other && facts.turns_back([ours, theirs]) {
        [message!("turned-back"), message!("turned-back-advice")]
    } else {
        return None;
    };
    let places = [ours, theirs].map(|tip| tip.words().point[0]);
    Some(ours.against(theirs, Severity::Error, places, words))
}
