//! Fixes are tried, checked and kept, round by round.

use std::collections::{BTreeMap, BTreeSet};

use maszyna_track::Scenery;
use maszyna_track::scenery::Place;

use super::edits::{Doubt, Editor, Fix};
use crate::check::{Accepted, Finding, Group, Severity};
use crate::files::Texts;
use crate::messages::Message;
use crate::support::failure::Outcome;

/// A finding that a fix has moved by less than this is still the same finding.
const SAME_PLACE_M: f64 = 5.0;

pub(crate) struct Checked {
    pub(crate) scenery: Scenery,
    pub(crate) groups: Vec<Group>,
}

/// A finding as it is told to the author.
pub(crate) struct Item {
    pub(crate) code: &'static str,
    pub(crate) severity: Severity,
    /// As `FILE:LINE`.
    pub(crate) place: String,
    pub(crate) message: Message,
}

pub(crate) struct Mended {
    /// The scenery with all fixes; `None` if there are none.
    pub(crate) scenery: Option<Scenery>,
    pub(crate) texts: Texts,
    pub(crate) fixed: Vec<Item>,
    /// What remains, without the accepted findings. Places are those in the mended text.
    pub(crate) left: Vec<(Doubt, Item)>,
}

type Found<'a> = (&'a Group, &'a Finding);

impl Checked {
    fn findings(&self) -> impl Iterator<Item = Found<'_>> {
        let groups = self.groups.iter();
        groups.flat_map(|group| group.findings.iter().map(move |finding| (group, finding)))
    }

    fn item(&self, (group, finding): Found) -> Item {
        Item {
            code: group.code,
            severity: group.severity,
            place: self.scenery.locate(finding.place),
            message: finding.message.clone(),
        }
    }
}

/// `check` reads the scenery with some files replaced, and checks it.
pub(crate) fn mend(
    original: &Checked,
    accepted: &Accepted,
    check: impl Fn(&Texts) -> Outcome<Checked>,
) -> Outcome<Mended> {
    let (mut latest, mut texts, mut fixed) = (None, Texts::new(), Vec::new());
    loop {
        let now = latest.as_ref().unwrap_or(original);
        let mut round = Round::new(now, accepted);
        let Some((next, next_texts)) = round.run(&texts, &check)? else {
            let left = round.doubts.iter();
            let left = left
                .map(|(&at, &doubt)| (doubt, now.item(round.findings[at])))
                .collect();
            let scenery = latest.map(|latest| latest.scenery);
            return Ok(Mended {
                scenery,
                texts,
                fixed,
                left,
            });
        };
        fixed.extend(
            round
                .chosen()
                .iter()
                .map(|&at| now.item(round.findings[at])),
        );
        (latest, texts) = (Some(next), next_texts);
    }
}

struct Round<'a> {
    scenery: &'a Scenery,
    findings: Vec<Found<'a>>,
    /// Each finding that is not accepted is in one of these, by its index.
    fixes: BTreeMap<usize, Fix>,
    doubts: BTreeMap<usize, Doubt>,
}

impl<'a> Round<'a> {
    fn new(now: &'a Checked, accepted: &Accepted) -> Self {
        let editor = Editor::new(&now.scenery);
        let (mut fixes, mut doubts) = (BTreeMap::new(), BTreeMap::new());
        let open = now.findings().enumerate();
        for (index, (_, finding)) in open.filter(|(_, (_, finding))| !accepted.has(&finding.key)) {
            let remedy = finding.remedy.as_ref().ok_or(Doubt::NoSafeAnswer);
            match remedy.and_then(|remedy| editor.fix(remedy)) {
                Ok(fix) => _ = fixes.insert(index, fix),
                Err(doubt) => _ = doubts.insert(index, doubt),
            }
        }
        Self {
            scenery: &now.scenery,
            findings: now.findings().collect(),
            fixes,
            doubts,
        }
    }

    /// The scenery after as many fixes as do no harm; `None` if none is left.
    fn run(
        &mut self,
        texts: &Texts,
        check: impl Fn(&Texts) -> Outcome<Checked>,
    ) -> Outcome<Option<(Checked, Texts)>> {
        while !self.fixes.is_empty() {
            let chosen = self.chosen();
            let texts = self.applied(&chosen, texts.clone())?;
            let next = check(&texts)?;
            let harmful: BTreeSet<usize> = self
                .unexpected(&chosen, &next)
                .filter_map(|finding| self.nearest(&chosen, finding))
                .collect();
            if harmful.is_empty() {
                return Ok(Some((next, texts)));
            }
            for index in harmful {
                self.fixes.remove(&index);
                self.doubts.insert(index, Doubt::DoesHarm);
            }
        }
        Ok(None)
    }

    /// The fixes that touch no text of an earlier one. The others wait for the next round.
    fn chosen(&self) -> BTreeSet<usize> {
        let mut claimed: BTreeSet<Place> = BTreeSet::new();
        let touch = |a: Place, b: Place| {
            a.file() == b.file() && a.span().start <= b.span().end && b.span().start <= a.span().end
        };
        let mut claim = |fix: &Fix| {
            let is_free = fix.claims.iter().all(|&place| {
                let around = [
                    claimed.range(..place).next_back(),
                    claimed.range(place..).next(),
                ];
                !around
                    .into_iter()
                    .flatten()
                    .any(|&other| touch(place, other))
            });
            claimed.extend(fix.claims.iter().filter(|_| is_free));
            is_free
        };
        self.fixes
            .iter()
            .filter(|(_, fix)| claim(fix))
            .map(|(&index, _)| index)
            .collect()
    }

    fn applied(&self, chosen: &BTreeSet<usize>, mut texts: Texts) -> Outcome<Texts> {
        let mut edits: Vec<_> = chosen
            .iter()
            .flat_map(|index| &self.fixes[index].edits)
            .collect();
        edits.sort_by_key(|edit| (edit.file, edit.span.start));
        for edits in edits.chunk_by(|a, b| a.file == b.file) {
            let file = &self.scenery.files()[edits[0].file];
            let bytes = file.edited(edits.iter().map(|edit| (edit.span.clone(), &*edit.text)))?;
            texts.insert(file.original_path().into(), bytes);
        }
        Ok(texts)
    }

    /// The findings after some fixes that none of those without a fix accounts for.
    fn unexpected<'b>(
        &self,
        chosen: &BTreeSet<usize>,
        next: &'b Checked,
    ) -> impl Iterator<Item = &'b Finding> {
        let mut by_key: BTreeMap<&str, Vec<Found>> = BTreeMap::new();
        for (index, &found) in self.findings.iter().enumerate() {
            if !chosen.contains(&index) {
                by_key.entry(&found.1.key).or_default().push(found);
            }
        }
        let is_known = |finding: &Finding, by_key: &mut BTreeMap<&str, Vec<Found>>| {
            by_key.get_mut(&*finding.key).and_then(Vec::pop).is_some()
        };
        let mut changed: Vec<Found> = next
            .findings()
            .filter(|(_, finding)| !is_known(finding, &mut by_key))
            .collect();
        let mut gone: Vec<Found> = by_key.into_values().flatten().collect();
        changed.retain(|&(group, finding)| {
            let was_it = |&(old_group, old): &Found| {
                let moved_m = old
                    .position
                    .zip(finding.position)
                    .map(|(a, b)| a.distance(b));
                old_group.code == group.code
                    && old_group.severity <= group.severity
                    && moved_m.is_none_or(|m| m < SAME_PLACE_M)
            };
            gone.iter()
                .position(was_it)
                .map(|at| gone.swap_remove(at))
                .is_none()
        });
        changed.into_iter().map(|(_, finding)| finding)
    }

    /// The fix that is most likely the cause of a finding: on the map, or else in the text.
    fn nearest(&self, chosen: &BTreeSet<usize>, finding: &Finding) -> Option<usize> {
        chosen.iter().copied().min_by_key(|&index| {
            let fixed = self.findings[index].1;
            let lines = fixed.place.line().abs_diff(finding.place.line());
            match fixed.position.zip(finding.position) {
                Some((a, b)) => (0, a.distance(b).to_bits()),
                None => (
                    1 + u8::from(fixed.place.file() != finding.place.file()),
                    lines.into(),
                ),
            }
        })
    }
}
