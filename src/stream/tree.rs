//! The tiles of one kind of batch in one square of the map, as a tree that splits and joins.
//!
//! The tree is the plan: it says what is built or ordered, whether or not that has arrived.

use glam::Vec3;

use super::bounds::Extent;
use super::camera::{Demand, Eyes, Travel};
use super::parcel::{ABSENT, COARSEST_M, Parcel};
use crate::mesh::Layer;

/// What a tile may have beside a camera, and for each metre further off. More means fewer draw calls,
/// and more bytes built again as a camera moves.
const TILE_BYTES: f32 = 6000.0;
const TILE_BYTES_PER_M: f32 = 70.0;
/// Judging a parcel costs about as much as this many bytes of mesh do.
const PARCEL_BYTES: f32 = 16.0;

/// How the track that a tile holds differs from what its batch shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edit {
    #[default]
    None,
    OnlyLost,
    Gained,
}

/// The parcels that one batch draws.
#[derive(Default)]
pub(super) struct Tile {
    pub(super) parcels: Vec<Parcel>,
    pub(super) batch: Option<u64>,
    pub(super) edit: Edit,
    valid_until: Travel,
}

pub(super) struct Node {
    pub(super) verdict: Verdict,
    pub(super) shape: Shape,
}

pub(super) enum Shape {
    Tile(Tile),
    /// The second half has the parcels whose middles lie at or past `at_m` on an axis.
    Split {
        axis: usize,
        at_m: f32,
        halves: Box<[Node; 2]>,
    },
}

/// How some parcels serve the cameras. The sizes are estimates.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    parcels: f32,
    pub(super) nearest_m: f32,
    /// As they are, as they should be built now, and at their coarsest.
    pub(super) shown_bytes: f32,
    pub(super) wanted_bytes: f32,
    pub(super) least_bytes: f32,
    /// The worst [lack](Parcel::lack) in the picture, and anywhere.
    pub(super) seen_lack: f32,
    pub(super) lack: f32,
    /// Whether any that is needed in the picture is not drawn at all.
    pub(super) is_missing: bool,
}

impl Verdict {
    const NONE: Self = Self {
        parcels: 0.0,
        nearest_m: f32::INFINITY,
        shown_bytes: 0.0,
        wanted_bytes: 0.0,
        least_bytes: 0.0,
        seen_lack: 0.0,
        lack: 0.0,
        is_missing: false,
    };

    #[inline]
    fn of(parcel: &Parcel, demand: &Demand, layer: Layer) -> Self {
        let (lack, level_m) = (parcel.lack(demand), parcel.level_m(demand.wanted_m));
        Self {
            parcels: 1.0,
            nearest_m: demand.distance_m,
            shown_bytes: parcel.bytes(layer, parcel.error_m),
            wanted_bytes: parcel.bytes(layer, level_m),
            least_bytes: parcel.bytes(layer, parcel.level_m(level_m.max(COARSEST_M))),
            seen_lack: if demand.is_seen { lack } else { 0.0 },
            lack,
            is_missing: demand.is_seen && lack == f32::INFINITY,
        }
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self {
            parcels: self.parcels + other.parcels,
            nearest_m: self.nearest_m.min(other.nearest_m),
            shown_bytes: self.shown_bytes + other.shown_bytes,
            wanted_bytes: self.wanted_bytes + other.wanted_bytes,
            least_bytes: self.least_bytes + other.least_bytes,
            seen_lack: self.seen_lack.max(other.seen_lack),
            lack: self.lack.max(other.lack),
            is_missing: self.is_missing || other.is_missing,
        }
    }

    fn of_all(judged: &[Judged]) -> Self {
        let verdicts = judged.iter().map(|judged| judged.verdict);
        verdicts.fold(Self::NONE, Self::and)
    }
}

struct Judged {
    parcel: Parcel,
    wanted_m: f32,
    verdict: Verdict,
}

/// What a tree is judged by.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) eyes: &'a Eyes,
    pub(super) layer: Layer,
    pub(super) tile_factor: f32,
    /// The most that a tile should have at any distance.
    pub(super) tile_bytes: f32,
}

impl Judge<'_> {
    /// Over 1, some parcels are too much for one tile.
    ///
    /// A tile costs a draw call in each frame, and its bytes whenever a camera has moved by a share of
    /// its distance. So a tile may have bytes in proportion to its distance.
    pub(super) fn load(&self, verdict: &Verdict) -> f32 {
        let allowed = (TILE_BYTES + TILE_BYTES_PER_M * verdict.nearest_m) * self.tile_factor;
        match verdict.wanted_bytes > 0.0 {
            true => {
                (verdict.wanted_bytes + PARCEL_BYTES * verdict.parcels)
                    / allowed.min(self.tile_bytes)
            }
            false => 0.0,
        }
    }

    #[inline]
    fn parcel(&self, parcel: &Parcel) -> Judged {
        let demand = self
            .eyes
            .demand(&parcel.bounds, self.layer == Layer::Sleepers);
        Judged {
            parcel: *parcel,
            wanted_m: demand.wanted_m,
            verdict: Verdict::of(parcel, &demand, self.layer),
        }
    }

    /// Halves the parcels across their longer side, until each tile has few enough. `finish` makes the
    /// tile of those.
    fn divide(&self, judged: &mut [Judged], finish: &mut impl FnMut(&[Judged]) -> Tile) -> Node {
        let verdict = Verdict::of_all(judged);
        let cut = (self.load(&verdict) > 1.0).then(|| halve(judged));
        let shape = match cut.flatten() {
            Some((axis, at_m, first)) => {
                let halves = <[_; 2]>::from(judged.split_at_mut(first));
                let halves = Box::new(halves.map(|half| self.divide(half, finish)));
                Shape::Split { axis, at_m, halves }
            }
            None => Shape::Tile(finish(judged)),
        };
        Node { verdict, shape }
    }
}

/// Puts the first half first. Returns the axis, the cut and the size of that half, if they differ.
fn halve(judged: &mut [Judged]) -> Option<(usize, f32, usize)> {
    let middles = judged
        .iter()
        .map(|one| Extent([one.parcel.bounds.middle; 2]));
    let Extent([low, high]) = middles.fold(Extent::default(), Extent::with);
    let axis = (high - low).max_position();
    let (at_m, mut first) = (low[axis].midpoint(high[axis]), 0);
    for index in 0..judged.len() {
        if judged[index].parcel.bounds.middle[axis] < at_m {
            judged.swap(first, index);
            first += 1;
        }
    }
    // The limit on the size also limits the depth of the tree.
    (first > 0 && high[axis] - low[axis] > 1.0).then_some((axis, at_m, first))
}

impl Default for Node {
    fn default() -> Self {
        Self {
            verdict: Verdict::NONE,
            shape: Shape::Tile(Tile::default()),
        }
    }
}

impl Tile {
    pub(super) fn mark_changed(&mut self, edit: Option<Edit>) {
        self.edit = self.edit.max(edit.unwrap_or_default());
        self.valid_until = Travel::default();
    }
}

impl Node {
    /// None for a tile.
    pub(super) fn halves(&mut self) -> &mut [Self] {
        match &mut self.shape {
            Shape::Tile(_) => &mut [],
            Shape::Split { halves, .. } => halves.as_mut_slice(),
        }
    }

    /// The tile that holds a point.
    pub(super) fn tile_at(&mut self, point: Vec3) -> &mut Tile {
        match &mut self.shape {
            Shape::Tile(tile) => tile,
            Shape::Split { axis, at_m, halves } => {
                halves[usize::from(point[*axis] >= *at_m)].tile_at(point)
            }
        }
    }

    /// Visits the tiles that can have a parcel whose middle lies in a box.
    pub(super) fn visit_within(&mut self, within: Extent, visit: &mut impl FnMut(&mut Tile)) {
        match &mut self.shape {
            Shape::Tile(tile) => visit(tile),
            Shape::Split { axis, at_m, halves } => {
                if within.0[0][*axis] < *at_m {
                    halves[0].visit_within(within, visit);
                }
                if within.0[1][*axis] >= *at_m {
                    halves[1].visit_within(within, visit);
                }
            }
        }
    }

    pub(super) fn visit(&self, visit: &mut impl FnMut(&Tile)) {
        match &self.shape {
            Shape::Tile(tile) => visit(tile),
            Shape::Split { halves, .. } => halves.iter().for_each(|half| half.visit(visit)),
        }
    }

    /// Brings the verdicts up to date. A tile that has no batch splits at once, which costs nothing.
    pub(super) fn judge(&mut self, judge: Judge) {
        match &mut self.shape {
            Shape::Split { halves, .. } => {
                halves.iter_mut().for_each(|half| half.judge(judge));
                self.verdict = halves[0].verdict.and(halves[1].verdict);
            }
            Shape::Tile(tile) if !judge.eyes.have_passed(tile.valid_until) => {}
            Shape::Tile(tile) if tile.batch.is_none() => {
                let edit = tile.edit;
                *self = judge.divide(&mut self.judged(judge), &mut |judged| Tile {
                    parcels: judged.iter().map(|one| one.parcel).collect(),
                    batch: None,
                    edit,
                    valid_until: judge.eyes.valid_until(Verdict::of_all(judged).nearest_m),
                });
            }
            Shape::Tile(tile) => {
                let verdicts = tile
                    .parcels
                    .iter()
                    .map(|parcel| judge.parcel(parcel).verdict);
                self.verdict = verdicts.fold(Verdict::NONE, Verdict::and);
                tile.valid_until = judge.eyes.valid_until(self.verdict.nearest_m);
            }
        }
    }

    fn judged(&self, judge: Judge) -> Vec<Judged> {
        let mut judged = Vec::with_capacity(self.verdict.parcels as usize);
        self.visit(&mut |tile| {
            judged.extend(tile.parcels.iter().map(|parcel| judge.parcel(parcel)))
        });
        judged
    }

    /// Makes new tiles of its parcels, at `coarser` times the errors that are wanted. `order` gives each
    /// tile that draws anything its batch.
    pub(super) fn renew(
        &mut self,
        judge: Judge,
        coarser: f32,
        mut order: impl FnMut(&[Parcel]) -> u64,
    ) {
        let mut all = self.judged(judge);
        let (count, is_missing) = (all.len(), self.verdict.is_missing);
        *self = judge.divide(&mut all, &mut |judged| {
            // What cannot be divided would never get any finer.
            let coarser = if judged.len() < count || is_missing {
                coarser
            } else {
                1.0
            };
            let renewed = |one: &Judged| {
                let mut parcel = one.parcel;
                // A first form takes nothing away that is there.
                let level_m = parcel.level_m(one.wanted_m * coarser).min(parcel.error_m);
                parcel.error_m = level_m.max(parcel.level_m(one.wanted_m));
                parcel
            };
            let parcels: Vec<_> = judged.iter().map(renewed).collect();
            let is_drawn = parcels.iter().any(|parcel| parcel.error_m != ABSENT);
            Tile {
                batch: is_drawn.then(|| order(&parcels)),
                parcels,
                ..Tile::default()
            }
        });
    }
}
