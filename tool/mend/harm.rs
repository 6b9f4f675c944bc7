//! Which fixes are to blame for findings that were not there before.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashMap;

use crate::check::{Finding, Group};

/// A finding that a fix has moved by less than this is still the same finding.
const SAME_PLACE_M: f64 = 5.0;

pub(super) type Found<'a> = (&'a Group, &'a Finding);

pub(super) fn findings(groups: &[Group]) -> impl Iterator<Item = Found<'_>> {
    (groups.iter()).flat_map(|group| group.findings.iter().map(move |finding| (group, finding)))
}

/// The findings `after` some fixes that none of those `expected` to stay accounts for.
pub(super) fn unexpected<'a, 'b>(
    expected: impl Iterator<Item = Found<'a>>,
    after: &'b [Group],
) -> Vec<&'b Finding> {
    let mut by_key: FxHashMap<&str, Vec<Found>> = FxHashMap::default();
    expected.for_each(|found| by_key.entry(&found.1.key.place).or_default().push(found));
    let mut changed: Vec<Found> = findings(after).collect();
    changed.retain(|(_, finding)| {
        by_key
            .get_mut(&*finding.key.place)
            .and_then(Vec::pop)
            .is_none()
    });
    // Those that are only in the text all lie at one point.
    let point = |finding: &Finding| finding.position.unwrap_or(DVec3::splat(1e9)).to_array();
    let mut gone: Vec<Found> = by_key.into_values().flatten().collect();
    gone.sort_by_key(|(group, finding)| (group.code, finding.place));
    let points = gone
        .iter()
        .zip(0..)
        .map(|(found, at)| GeomWithData::new(point(found.1), at));
    let (points, mut taken) = (RTree::bulk_load(points.collect()), BTreeSet::<usize>::new());
    changed.retain(|&(group, finding)| {
        let near = points.locate_within_distance(point(finding), SAME_PLACE_M.powi(2));
        let was_it =
            |at: &usize| gone[*at].0.code == group.code && gone[*at].0.severity <= group.severity;
        !near
            .map(|found| found.data)
            .filter(was_it)
            .any(|at| taken.insert(at))
    });
    changed.into_iter().map(|(_, finding)| finding).collect()
}

/// The findings that were fixed, by their indices.
pub(super) struct Suspects {
    on_map: RTree<GeomWithData<[f64; 3], usize>>,
    /// By file and line.
    in_text: BTreeMap<(usize, u32), usize>,
}

impl Suspects {
    pub(super) fn new<'a>(fixed: impl Iterator<Item = (usize, &'a Finding)> + Clone) -> Self {
        let points = fixed
            .clone()
            .filter_map(|(at, it)| Some(GeomWithData::new(it.position?.into(), at)));
        Self {
            on_map: RTree::bulk_load(points.collect()),
            in_text: fixed
                .map(|(at, it)| ((it.place.file(), it.place.line()), at))
                .collect(),
        }
    }

    pub(super) fn within(&self, point: DVec3, reach_m: f64) -> impl Iterator<Item = usize> {
        let near = self
            .on_map
            .locate_within_distance(point.into(), reach_m * reach_m);
        near.map(|found| found.data)
    }

    /// The nearest to each finding, on the map or else in the text, and all within `reach_m` of it.
    pub(super) fn blame(mut self, findings: &[&Finding], reach_m: f64) -> BTreeSet<usize> {
        let nearest = |finding: &&Finding| {
            let on_map = finding
                .position
                .and_then(|at| self.on_map.nearest_neighbor(&at.into()));
            let here = (finding.place.file(), finding.place.line());
            let around = [
                self.in_text.range(..=here).next_back(),
                self.in_text.range(here..).next(),
            ];
            let away =
                |((file, line), _): &(&(usize, u32), _)| (*file != here.0, line.abs_diff(here.1));
            let in_text = around.into_iter().flatten().min_by_key(away);
            on_map
                .map(|found| found.data)
                .or(in_text.map(|(_, &at)| at))
        };
        let mut blamed: BTreeSet<usize> = findings.iter().filter_map(nearest).collect();
        for point in findings.iter().filter_map(|finding| finding.position) {
            let near = self
                .on_map
                .drain_within_distance(point.into(), reach_m * reach_m);
            blamed.extend(near.map(|found| found.data));
        }
        blamed
    }
}
