//! The links that the simulator makes when it loads a scenery, which are fewer than the library's.
//!
//! Only plain tracks, roads and rivers look for neighbours, from the last entry to the first. An
//! end takes the first track that is listed in its 250 m cell and has a free end within 2 cm on
//! each axis, after the lift for cant. Direction and kind play no part.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::{End, Track, TrackKind};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::finding::{Finding, that, this};
use crate::railway::world::World;

/// Ends this near on each axis are linked.
pub(super) const TOUCHING_M: f64 = 0.02;
/// Ends this near were meant to be one point.
pub(super) const VERY_NEAR_M: f64 = 0.2;
const CELL_M: f64 = 250.0;
/// The simulator's cells end this far from the origin.
pub(super) const MAP_REACH_M: f64 = 250_000.0;
/// The cosine of about 25°: directions that agree this well count as the same.
const ALIGNED: f64 = 0.9;

/// One end of one path, as entered and before any neighbour has a say.
#[derive(Clone, Copy)]
pub(super) struct Tip<'a> {
    pub(super) track: &'a Track,
    pub(super) end: End,
    /// With the lift for cant.
    pub(super) point: DVec3,
    /// The unit vector along which a train leaves the track; zero on a track of no length.
    pub(super) outward: DVec3,
}

impl<'a> Tip<'a> {
    fn new(track: &'a Track, end: End) -> Self {
        let mut controls = track.paths()[end.path()].outline().controls;
        if !end.is_start() {
            controls.reverse();
        }
        let mut outwards = controls[1..].iter().map(|&inner| controls[0] - inner);
        let outward = outwards.find(|outward| outward.length() > 1e-6);
        Self {
            track,
            end,
            point: controls[0],
            outward: outward.map_or(DVec3::ZERO, DVec3::normalize),
        }
    }

    pub(super) fn kind(self) -> TrackKind {
        self.track.desc().kind
    }

    /// Whether it is of a plain track or a switch. A turntable links its ends as it turns.
    pub(super) fn is_railway(self) -> bool {
        matches!(self.kind(), TrackKind::Plain | TrackKind::Switch)
    }

    pub(super) fn length_m(self) -> f64 {
        self.track.paths()[self.end.path()].length_m()
    }

    /// The point as entered, and its roll in degrees.
    pub(super) fn entered(self) -> (DVec3, f64) {
        let path = &self.track.desc().paths[self.end.path()];
        match self.end.is_start() {
            true => (path.start, path.start_roll_deg.into()),
            false => (path.end, path.end_roll_deg.into()),
        }
    }

    /// The unit vector of `outward` in plan.
    pub(super) fn heading(self) -> DVec2 {
        self.outward.xz().normalize_or_zero()
    }

    /// Whether its path is so short that either end may be linked for the other.
    pub(super) fn is_tiny(self) -> bool {
        self.length_m() <= 2.0 * TOUCHING_M
    }

    pub(super) fn faces(self, other: Self) -> bool {
        self.heading().dot(other.heading()) <= -ALIGNED
    }

    pub(super) fn runs_beside(self, other: Self) -> bool {
        self.heading().dot(other.heading()) >= ALIGNED
    }

    pub(super) fn is_on_map(self) -> bool {
        self.point.xz().abs().max_element() < MAP_REACH_M
    }

    pub(super) fn cell(self) -> DVec2 {
        (self.point.xz() / CELL_M).floor()
    }

    /// A finding about this end and another, whose names `words` puts into a message.
    pub(super) fn finding(
        self,
        other: Self,
        world: &World,
        words: impl FnOnce(String, String) -> String,
    ) -> Finding {
        let name = |tip: Self, track| format!("p{} of {track}", tip.end as usize + 1);
        let (ours, theirs) = (this(world, self.track), that(world, other.track));
        let message = words(name(self, ours), name(other, theirs));
        Finding::on_track(world, self.track, self.point, message)
    }
}

pub(super) struct Linking<'a> {
    /// In reading order, and on a track from p1 on.
    pub(super) tips: Vec<Tip<'a>>,
    /// For each tip, the one that it is linked to.
    pub(super) links: Vec<Option<usize>>,
    tree: RTree<GeomWithData<[f64; 3], usize>>,
}

impl<'a> Linking<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let tips = world.snapshot.tracks().flat_map(|track| {
            let ends = &End::ALL[..2 * track.desc().kind.entered_paths()];
            ends.iter().map(|&end| Tip::new(track, end))
        });
        let tips: Vec<Tip> = tips.collect();
        let points = tips.iter().enumerate();
        let points = points.map(|(index, tip)| GeomWithData::new(tip.point.into(), index));
        let mut linking = Self {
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

    /// The tips within so much of a point on each axis, in no order.
    pub(super) fn around(&self, point: DVec3, reach_m: DVec3) -> impl Iterator<Item = usize> {
        let bounds = AABB::from_corners((point - reach_m).into(), (point + reach_m).into());
        self.tree
            .locate_in_envelope(&bounds)
            .map(|found| found.data)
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
