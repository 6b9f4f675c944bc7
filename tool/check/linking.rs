//! The links that the simulator makes when it loads a scenery, which are fewer than the library's.
//!
//! Only plain tracks, roads and rivers look for neighbours, from the last entry to the first. An
//! end takes the first track that is listed in its 250 m cell and has a free end within 2 cm on
//! each axis, after the lift for cant. Direction and kind play no part.

use std::ops::Range;

use glam::DVec3;
use maszyna_track::{End, TrackKind};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::tip::{TOUCHING_M, Tip};
use crate::railway::world::World;

/// Ends this near were meant to be one point.
pub(super) const VERY_NEAR_M: f64 = 0.2;
/// So were those that face each other in one point of the map, up to this step in height.
pub(super) const STEP_M: f64 = 4.0;
/// On a filler that is shorter, rounding can turn the control vectors any way.
const SHORTEST_CURVE_M: f64 = 0.2;

pub(super) struct Linking<'a> {
    /// In reading order, and on a track from p1 on.
    pub(super) tips: Vec<Tip<'a>>,
    /// For each tip, the one that it is linked to.
    pub(super) links: Vec<Option<usize>>,
    tree: RTree<GeomWithData<[f64; 3], usize>>,
    turntable_ends: RTree<[f64; 3]>,
}

impl<'a> Linking<'a> {
    /// Of the entries that are `wanted`, by their indices.
    pub(super) fn new(world: &'a World, wanted: impl Fn(usize) -> bool) -> Self {
        let tracks = world
            .snapshot
            .tracks()
            .filter(|track| wanted(world.index(track.id())));
        let tips = tracks.flat_map(|track| {
            let ends = &End::ALL[..2 * track.desc().kind.entered_paths()];
            ends.iter().map(move |&end| Tip::new(world, track, end))
        });
        let tips: Vec<Tip> = tips.collect();
        let points = tips.iter().enumerate();
        let points = points.map(|(index, tip)| GeomWithData::new(tip.point.into(), index));
        let of_turntables = tips.iter().filter(|tip| tip.kind() == TrackKind::Turntable);
        let mut linking = Self {
            turntable_ends: RTree::bulk_load(of_turntables.map(|tip| tip.point.into()).collect()),
            tree: RTree::bulk_load(points.collect()),
            links: vec![None; tips.len()],
            tips,
        };
        for start in (0..linking.tips.len()).step_by(2).rev() {
            use TrackKind::{Plain, River, Road};
            if matches!(linking.tips[start].kind(), Plain | Road | River) {
                linking.search(start);
                linking.search(start + 1);
            }
        }
        linking
    }

    pub(super) fn index_of(&self, tip: Tip) -> usize {
        self.tips.partition_point(|other| other.index < tip.index) + tip.end as usize
    }

    /// The p1 of each track.
    pub(super) fn firsts(&self) -> impl Iterator<Item = usize> {
        (0..self.tips.len()).filter(|&tip| self.tips[tip].end == End::P1)
    }

    /// The start of each path.
    pub(super) fn starts(&self) -> impl Iterator<Item = Tip<'a>> {
        self.tips.iter().step_by(2).copied()
    }

    /// Those whose control vectors matter. A crossing's paths only give its turns their ends.
    pub(super) fn curves(&self) -> impl Iterator<Item = Tip<'a>> {
        self.starts().filter(|start| {
            start.kind() != TrackKind::Crossing
                && start.length_m() >= SHORTEST_CURVE_M
                && !start.has_pieces()
        })
    }

    /// The ends of plain tracks and switches, with each toe once.
    pub(super) fn railway_ends(&self) -> impl Iterator<Item = usize> {
        (0..self.tips.len()).filter(|&at| self.tips[at].is_railway() && !self.is_second_toe(at))
    }

    /// Each [joint](Self::joined) once.
    pub(super) fn joints(&self) -> impl Iterator<Item = [Tip<'a>; 2]> {
        let later = |tip| Some([tip, self.joined(tip).filter(|&other| tip < other)?]);
        (0..self.tips.len())
            .filter_map(later)
            .map(|both| both.map(|tip| self.tips[tip]))
    }

    /// Whether the track that has this tip is linked to any other.
    pub(super) fn has_neighbour(&self, tip: usize) -> bool {
        self.of_same_track(tip).any(|end| self.links[end].is_some())
    }

    /// The tips within so much of a point on each axis, in no order.
    pub(super) fn around(&self, point: DVec3, reach_m: DVec3) -> impl Iterator<Item = usize> {
        let bounds = AABB::from_corners((point - reach_m).into(), (point + reach_m).into());
        self.tree
            .locate_in_envelope(&bounds)
            .map(|found| found.data)
    }

    pub(super) fn has_turntable_within(&self, point: DVec3, reach_m: DVec3) -> bool {
        let bounds = AABB::from_corners((point - reach_m).into(), (point + reach_m).into());
        self.turntable_ends
            .locate_in_envelope(&bounds)
            .next()
            .is_some()
    }

    /// The tips of other tracks that are near enough to be linked to this one, in no order.
    pub(super) fn touching(&self, tip: usize) -> impl Iterator<Item = usize> {
        let around = self.around(self.tips[tip].point, DVec3::splat(TOUCHING_M));
        around.filter(move |&other| self.tips[other].index != self.tips[tip].index)
    }

    /// Those of them that a train would run on to.
    pub(super) fn facing(&self, tip: usize) -> impl Iterator<Item = usize> {
        let leads_on = move |other: Tip| other.is_railway() && other.faces(self.tips[tip]);
        self.touching(tip)
            .filter(move |&other| leads_on(self.tips[other]))
    }

    /// The index of the entry that a tip is linked to.
    pub(super) fn linked_track(&self, tip: usize) -> Option<usize> {
        Some(self.tips[self.links[tip]?].index)
    }

    /// All tips of the track that has this one.
    pub(super) fn of_same_track(&self, tip: usize) -> Range<usize> {
        let first = tip - self.tips[tip].end as usize;
        first..first + 2 * self.tips[tip].kind().entered_paths()
    }

    /// Whether this is a p3 that lies at the toe, so that p1 speaks for it.
    pub(super) fn is_second_toe(&self, tip: usize) -> bool {
        let tips = &self.tips;
        tips[tip].end == End::P3 && tips[tip].point.distance(tips[tip - 2].point) < VERY_NEAR_M
    }

    /// The link of a tip, if it is a joint of two railway tracks and no fault of linking.
    pub(super) fn joined(&self, tip: usize) -> Option<usize> {
        let other = self.links[tip]?;
        let [ours, theirs] = [tip, other].map(|tip| self.tips[tip]);
        let is_sound = ours.is_railway() && theirs.is_railway() && !ours.runs_beside(theirs);
        (is_sound && self.links[other] == Some(tip)).then_some(other)
    }

    /// Whether the two tips are near enough to be linked.
    pub(super) fn touch(&self, a: usize, b: usize) -> bool {
        (self.tips[a].point - self.tips[b].point)
            .abs()
            .max_element()
            <= TOUCHING_M
    }

    fn search(&mut self, from: usize) {
        let tip = self.tips[from];
        if self.links[from].is_some() || !tip.is_on_map() {
            return;
        }
        let is_found = |&other: &usize| {
            let is_open = match self.tips[other].kind() {
                TrackKind::Turntable | TrackKind::Tributary => false,
                _ => self.links[other].is_none(),
            };
            let mut theirs = self.of_same_track(other);
            is_open
                && self.touch(from, other)
                && !theirs.contains(&from)
                && theirs.any(|end| self.tips[end].cell() == tip.cell())
        };
        let Some(found) = self
            .around(tip.point, DVec3::splat(2.0 * TOUCHING_M))
            .filter(is_found)
            .min()
        else {
            return;
        };
        (self.links[from], self.links[found]) = (Some(found), Some(from));
        if self.tips[found].kind() == TrackKind::Switch && self.tips[found].end.is_start() {
            // Both paths of a switch share the neighbour at their starts.
            for start in self.of_same_track(found).step_by(2) {
                self.links[start] = Some(from);
            }
        }
    }
}
