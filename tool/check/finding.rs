//! Findings in words, and how they are grouped.

use glam::DVec3;
use maszyna_track::Scenery;
use maszyna_track::scenery::Place;
use rustc_hash::FxHashMap;

use super::draft::{Draft, Remedy, Severity};
use super::key::{Key, Keys, set_apart};
use super::mention::Mention;
use super::rules::RULES;
use super::text;
use crate::messages::{Language, Message};
use crate::railway::pantograph::Loss;

pub(crate) struct Finding {
    /// The text to mend.
    pub(crate) place: Place,
    /// The text that it disagrees with.
    pub(crate) other_place: Option<Place>,
    /// Where it is in the scenery, unless it is only in the text.
    pub(crate) position: Option<DVec3>,
    /// The index of its track among the scenery's.
    pub(crate) track: Option<usize>,
    /// It quotes names from the scenery as they are.
    pub(crate) message: Message,
    pub(crate) key: Key,
    /// How often the same text has this very fault, as in a file that is included again.
    pub(crate) count: usize,
    /// The highest speed at which it does no harm, if that is the matter.
    pub(crate) top_speed_kmh: Option<f64>,
    /// The ride on which a pantograph meets it, if that is the matter.
    pub(crate) loss: Option<Loss>,
    pub(crate) remedy: Option<Remedy>,
    weight: f64,
}

/// Findings of one kind that are mended in the same way.
pub(crate) struct Group {
    pub(crate) code: &'static str,
    pub(crate) severity: Severity,
    pub(crate) title: Message,
    pub(crate) advice: Message,
    pub(crate) findings: Vec<Finding>,
}

/// The codes of all kinds of finding, in the order in which to mend them.
pub(crate) fn codes() -> impl Iterator<Item = &'static str> {
    let in_text = text::KINDS.iter().map(|kind| kind.code());
    in_text.chain(RULES.iter().map(|rule| rule.code))
}

pub(crate) fn tally(groups: &[Group], severity: Severity) -> usize {
    let groups = groups.iter().filter(|group| group.severity == severity);
    groups.map(|group| group.findings.len()).sum()
}

pub(super) fn gather(scenery: &Scenery, drafts: Vec<(&'static str, Draft)>) -> Vec<Group> {
    let keys = Keys::new(scenery);
    let mut alike: FxHashMap<_, Vec<Finding>> = FxHashMap::default();
    for (code, draft) in drafts {
        let (key, mut message) = (keys.of(code, &draft), draft.message);
        if let Message::Phrase(_, variables) = &mut message {
            if draft.subject.track().is_some() {
                variables.push(("this", draft.subject.name(scenery, None)));
            }
            let that = |(other, place): (Mention, _)| ("that", other.name(scenery, Some(place)));
            variables.extend(draft.other.map(that));
        }
        let findings = alike.entry((draft.severity, code, draft.advice));
        findings.or_default().push(Finding {
            place: draft.place,
            other_place: draft.other.map(|(_, place)| place),
            position: draft.position,
            track: draft.subject.track(),
            message,
            key,
            count: draft.count,
            top_speed_kmh: draft.top_kmh,
            loss: draft.loss,
            remedy: draft.remedy,
            weight: draft.weight,
        });
    }
    let group = |((severity, code, advice), findings)| Group {
        code,
        severity,
        title: Message::Phrase(code, Vec::new()),
        advice,
        findings: merge_repeats(findings),
    };
    let mut groups: Vec<Group> = alike.into_iter().map(group).collect();
    // The order is the same in every language.
    groups.sort_by_cached_key(|group| group.advice.text(Language::English).into_owned());
    let rank = |group: &Group| (group.severity, codes().position(|code| code == group.code));
    groups.sort_by(|a, b| {
        let by_kind = rank(a).cmp(&rank(b));
        by_kind.then(b.findings[0].weight.total_cmp(&a.findings[0].weight))
    });
    let mut all = Vec::from_iter(groups.iter_mut().flat_map(|group| &mut group.findings));
    all.sort_by_key(|finding| finding.place);
    set_apart(all.into_iter().map(|finding| &mut finding.key));
    groups
}

/// Sorts the worst first, and lets it stand for those that say the same of the same text.
fn merge_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.place.cmp(&b.place)));
    let mut seen = FxHashMap::default();
    let firsts: Vec<usize> = (findings.iter())
        .map(|finding| {
            let next = seen.len();
            *seen
                .entry((finding.place, &finding.message))
                .or_insert(next)
        })
        .collect();
    let mut merged: Vec<Finding> = Vec::new();
    for (finding, first) in findings.into_iter().zip(firsts) {
        match merged.get_mut(first) {
            Some(first) => first.count += finding.count,
            None => merged.push(finding),
        }
    }
    merged
}
