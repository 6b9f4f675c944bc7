//! Fixes are tried, checked and kept, round by round.

use std::collections::{BTreeMap, BTreeSet};

use maszyna_track::Scenery;
use maszyna_track::scenery::Place;
use rustc_hash::FxHashSet;

use super::doubt::Doubt;
use super::edits::{Editor, Fix};
use super::harm::{Found, Suspects, findings, unexpected};
use crate::check::{Accepted, Finding, Group, Severity, check};
use crate::files::Texts;
use crate::messages::Message;
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::Outcome;

/// How often the scenery is read again at most, so that the time stays linear.
const MOST_READINGS: usize = 8;
/// In each try of a round, how far from a new finding fixes are dropped along with the nearest.
const BLAME_M: [f64; 4] = [0.0, 0.0, 200.0, 5000.0];
/// A fix that was dropped is tried again after one has been made this near to it.
const RETRY_M: f64 = 100.0;

/// A finding as it is told to the author.
pub(crate) struct Item {
    pub(crate) code: &'static str,
    pub(crate) severity: Severity,
    /// As `FILE:LINE`. No fix adds or removes a line.
    pub(crate) place: String,
    pub(crate) message: Message,
}

#[derive(Default)]
pub(crate) struct Mended {
    pub(crate) texts: Texts,
    pub(crate) fixed: Vec<Item>,
    /// What remains of the open findings.
    pub(crate) left: Vec<(Doubt, Item)>,
}

/// Mends the findings that are not `accepted`. `read` reads the scenery with some files replaced.
pub(crate) fn mend(
    world: &World,
    speeds: &Speeds,
    accepted: &Accepted,
    read: impl Fn(&Texts) -> Outcome<Scenery>,
) -> Outcome<Mended> {
    let (mut latest, mut groups) = (None::<Scenery>, check(world, speeds)?);
    let (mut mended, mut readings) = (Mended::default(), 0);
    // The keys of the findings whose fixes have done harm.
    let mut harmful = FxHashSet::default();
    loop {
        let scenery = latest.as_ref().unwrap_or(world.scenery);
        let mut round = Round::new(scenery, &groups, accepted, &harmful);
        let mut kept = None;
        for blame_m in BLAME_M {
            if round.fixes.is_empty() || readings == MOST_READINGS {
                break;
            }
            readings += 1;
            let chosen = round.chosen();
            let texts = round.applied(&chosen, mended.texts.clone())?;
            let next = read(&texts)?;
            let next_world = World::new(&next, world.waves.clone())?;
            let next_groups = check(&next_world, &speeds.carried(world, &next_world))?;
            let staying = (0..round.findings.len()).filter(|at| !chosen.contains(at));
            let new = unexpected(staying.map(|at| round.findings[at]), &next_groups);
            let suspects = Suspects::new(chosen.iter().map(|&at| (at, round.findings[at].1)));
            if new.is_empty() {
                harmful = round.still_harmful(&suspects);
                mended.fixed.extend(chosen.iter().map(|&at| round.item(at)));
                mended.texts = texts;
                kept = Some((next, next_groups));
                break;
            }
            for index in suspects.blame(&new, blame_m) {
                round.fixes.remove(&index);
                round.doubts.insert(index, Doubt::DoesHarm);
            }
        }
        let Some((next, next_groups)) = kept else {
            let untried = round.fixes.keys().map(|&at| (at, Doubt::Untried));
            let left = round
                .doubts
                .iter()
                .map(|(&at, &doubt)| (at, doubt))
                .chain(untried);
            mended.left = left.map(|(at, doubt)| (doubt, round.item(at))).collect();
            return Ok(mended);
        };
        (latest, groups) = (Some(next), next_groups);
    }
}

struct Round<'a> {
    scenery: &'a Scenery,
    findings: Vec<Found<'a>>,
    /// Each open finding is in one of these, by its index.
    fixes: BTreeMap<usize, Fix>,
    doubts: BTreeMap<usize, Doubt>,
}

impl<'a> Round<'a> {
    fn new(
        scenery: &'a Scenery,
        groups: &'a [Group],
        accepted: &Accepted,
        harmful: &FxHashSet<String>,
    ) -> Self {
        let editor = Editor::new(scenery);
        let (mut fixes, mut doubts) = (BTreeMap::new(), BTreeMap::new());
        let open = findings(groups).enumerate();
        for (index, (_, finding)) in
            open.filter(|(_, (group, finding))| !accepted.has(group, finding))
        {
            let fix = match &finding.remedy {
                None => Err(Doubt::NoSafeAnswer),
                Some(_) if harmful.contains(&finding.key.to_string()) => Err(Doubt::DoesHarm),
                Some(remedy) => editor.fix(remedy),
            };
            match fix {
                Ok(fix) => _ = fixes.insert(index, fix),
                Err(doubt) => _ = doubts.insert(index, doubt),
            }
        }
        Self {
            scenery,
            findings: findings(groups).collect(),
            fixes,
            doubts,
        }
    }

    fn item(&self, index: usize) -> Item {
        let (group, finding) = self.findings[index];
        Item {
            code: group.code,
            severity: group.severity,
            place: self.scenery.locate(finding.place),
            message: finding.message.clone(),
        }
    }

    /// The keys of the dropped fixes that none of those that were `made` is near to.
    fn still_harmful(&self, made: &Suspects) -> FxHashSet<String> {
        let dropped = self
            .doubts
            .iter()
            .filter(|(_, doubt)| **doubt == Doubt::DoesHarm);
        let is_alone = |finding: &&Finding| {
            (finding.position).is_none_or(|at| made.within(at, RETRY_M).next().is_none())
        };
        let alone = dropped.map(|(&at, _)| self.findings[at].1).filter(is_alone);
        alone.map(|finding| finding.key.to_string()).collect()
    }

    /// The fixes that touch no text of an earlier one, and remove no entry that an earlier one
    /// relies on. The others wait for the next round.
    fn chosen(&self) -> BTreeSet<usize> {
        let (mut changed, mut relied_on) = (BTreeSet::new(), BTreeSet::new());
        let touches = |places: &BTreeSet<Place>, place: Place| {
            let around = [
                places.range(..place).next_back(),
                places.range(place..).next(),
            ];
            around.into_iter().flatten().any(|other| {
                let (a, b) = (place.span(), other.span());
                place.file() == other.file() && a.start <= b.end && b.start <= a.end
            })
        };
        let mut claim = |fix: &Fix| {
            let is_free = |&place: &Place| !touches(&changed, place) && !touches(&relied_on, place);
            let is_free = fix.changes.iter().all(is_free)
                && !fix.relies_on.is_some_and(|place| touches(&changed, place));
            if is_free {
                changed.extend(&fix.changes);
                relied_on.extend(fix.relies_on);
            }
            is_free
        };
        // A track that has been changed is no longer a twin, so twins go first.
        let mut fixes = Vec::from_iter(&self.fixes);
        fixes.sort_by_key(|(_, fix)| fix.relies_on.is_none());
        let free = fixes.into_iter().filter(|(_, fix)| claim(fix));
        free.map(|(&index, _)| index).collect()
    }

    fn applied(&self, chosen: &BTreeSet<usize>, mut texts: Texts) -> Outcome<Texts> {
        let mut edits = Vec::from_iter(chosen.iter().flat_map(|index| &self.fixes[index].edits));
        edits.sort_by_key(|edit| (edit.file, edit.span.start));
        for edits in edits.chunk_by(|a, b| a.file == b.file) {
            let file = &self.scenery.files()[edits[0].file];
            let bytes = file.edited(edits.iter().map(|edit| (edit.span.clone(), &*edit.text)))?;
            texts.insert(file.original_path().into(), bytes);
        }
        Ok(texts)
    }
}
