//! Choosing what to build in a frame, within its budget and under the ceiling on memory.

use std::cmp::Reverse;
use std::sync::Arc;

use super::bounds::Capsule;
use super::budget::{Budget, Reason, TILE_SHARE, When};
use super::camera::Eyes;
use super::forest::{Forest, Kind};
use super::order::Order;
use super::parcel::{ABSENT, Parcel};
use super::pipeline::{Job, Pipeline};
use super::settings::StreamSettings;
use super::tree::{Edit, Judge, Node, Shape};
use crate::error::Result;
use crate::mesh::Layer;
use crate::network::Snapshot;

/// A tile is built again for its memory alone once it has this many times the bytes that are wanted.
const WASTE: f32 = 6.0;
const CRAMPED_WASTE: f32 = 1.1;
/// Tiles are joined once their load together is below this.
const JOIN_LOAD: f32 = 0.2;
/// Shares of a frame's budget: for one job that splits a tile, and for the first form of all that is
/// missing.
const SPLIT_SHARE: f32 = 0.5;
const FIRST_FORM_SHARE: f32 = 0.6;
/// Under a ceiling, a batch may be this many times its estimate.
const ALLOWANCE: f32 = 1.5;
/// What is wanted is kept between these shares of a ceiling. The rest is for the detail that lingers,
/// and for builds under way.
const WANTED_SHARES: [f32; 2] = [0.4, 0.55];
/// Detail gives way, and comes back, in steps of this.
const COARSENESS_STEP: f32 = 1.2;

struct Wish<'a> {
    reason: Reason,
    kind: Kind,
    node: &'a mut Node,
}

/// Whether the ceiling has held a build back.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    Enough,
    /// Tiles give up all that they can spare.
    Cramped,
    /// They had nothing to spare, so detail must give way.
    None,
}

pub(super) struct Schedule {
    frame_bytes: f32,
    tile_factor: f32,
    ceiling_bytes: Option<f32>,
    room: Room,
    last_batch: u64,
}

/// What a frame's choice works on.
pub(super) struct Frame<'a> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) eyes: &'a Eyes,
    pub(super) pipeline: &'a mut Pipeline,
}

impl Schedule {
    pub(super) fn new(settings: &StreamSettings) -> Self {
        let ceiling_bytes = settings.ceiling_bytes.map(|bytes| bytes as f32);
        let most_bytes = ceiling_bytes.map_or(f32::MAX, |bytes| bytes / 4.0);
        Self {
            frame_bytes: (settings.frame_bytes as f32).min(most_bytes),
            tile_factor: settings.tile_factor as f32,
            ceiling_bytes,
            room: Room::Enough,
            last_batch: 0,
        }
    }

    fn judge<'a>(&self, eyes: &'a Eyes, kind: Kind) -> Judge<'a> {
        Judge {
            eyes,
            layer: kind.layer,
            tile_factor: self.tile_factor,
            tile_bytes: self.frame_bytes * TILE_SHARE,
        }
    }

    /// Brings the verdicts up to date, at the coarseness that the ceiling allows. Tells whether that
    /// is final.
    pub(super) fn judge_all(
        &self,
        forest: &mut Forest,
        eyes: &mut Eyes,
        pipeline: &Pipeline,
    ) -> bool {
        if self.room == Room::None {
            eyes.set_coarseness(eyes.coarseness() * COARSENESS_STEP);
        }
        let mut wanted_bytes = self.judge_forest(forest, eyes);
        let Some(ceiling_bytes) = self.ceiling_bytes else {
            return true;
        };
        let [least_bytes, most_bytes] = WANTED_SHARES.map(|share| share * ceiling_bytes);
        let before = eyes.coarseness();
        let mut judge_at = |coarseness| {
            eyes.set_coarseness(coarseness);
            self.judge_forest(forest, eyes)
        };
        let mut kept = before;
        while wanted_bytes > most_bytes && kept < Eyes::COARSEST {
            kept *= (wanted_bytes / most_bytes).max(COARSENESS_STEP);
            wanted_bytes = judge_at(kept);
        }
        let spare = least_bytes / wanted_bytes.max(pipeline.held_bytes as f32);
        let has_room = spare > 1.0 && self.room == Room::Enough && pipeline.is_empty();
        if before == 1.0 || kept > before || !has_room {
            return true;
        }
        // One step can bring in a whole station's rails, so it is tried before it is taken.
        let steps = [(spare * spare).max(COARSENESS_STEP), COARSENESS_STEP];
        if (steps.iter()).any(|step| judge_at(kept / step) <= most_bytes) {
            return false;
        }
        judge_at(kept);
        true
    }

    /// Returns the size of all that is wanted.
    fn judge_forest(&self, forest: &mut Forest, eyes: &Eyes) -> f32 {
        let mut wanted_bytes = 0.0;
        for square in forest.squares.values_mut() {
            square.is_live |= eyes.reach(square.extent);
            for (kind, tree) in square.trees.iter_mut().filter(|_| square.is_live) {
                tree.judge(self.judge(eyes, *kind));
                wanted_bytes += tree.verdict.wanted_bytes;
            }
        }
        wanted_bytes
    }

    fn wish<'a>(&self, node: &'a mut Node, kind: Kind, judge: Judge, wishes: &mut Vec<Wish<'a>>) {
        let verdict = node.verdict;
        let is_split = matches!(node.shape, Shape::Split { .. });
        if is_split && judge.load(&verdict) >= JOIN_LOAD {
            for half in node.halves() {
                self.wish(half, kind, judge, wishes);
            }
            return;
        }
        let spare = match self.room {
            Room::Enough => WASTE,
            _ => CRAMPED_WASTE,
        };
        let (mut edit, mut has_batch) = (Edit::None, false);
        node.visit(&mut |tile| {
            edit = edit.max(tile.edit);
            has_batch |= tile.batch.is_some();
        });
        let reason = match verdict.wanted_bytes {
            _ if edit == Edit::OnlyLost => Reason::Vacated,
            0.0 if edit == Edit::Gained || has_batch || is_split => Reason::Gone,
            _ if edit == Edit::Gained => Reason::Edited,
            _ if verdict.is_missing && kind.layer != Layer::Sleepers => Reason::Missing,
            _ if verdict.seen_lack > 1.0 => Reason::TooCoarse,
            _ if verdict.lack > 1.0 => Reason::TooCoarseUnseen,
            wanted if is_split || verdict.shown_bytes > spare * wanted => Reason::Wasteful,
            _ => return,
        };
        wishes.push(Wish { reason, kind, node });
    }

    /// All that should be built again, the most pressing first.
    fn wishes<'a>(&self, forest: &'a mut Forest, eyes: &Eyes) -> Vec<Wish<'a>> {
        let mut wishes = Vec::new();
        for square in forest.squares.values_mut().filter(|square| square.is_live) {
            let before = wishes.len();
            let is_drawn = |tree: &Node| tree.verdict.shown_bytes > 0.0;
            square.is_live = square.trees.values().any(is_drawn);
            for (kind, tree) in &mut square.trees {
                self.wish(tree, *kind, self.judge(eyes, *kind), &mut wishes);
            }
            square.is_live |= wishes.len() > before;
        }
        // The worst first, and sleepers after the track that they lie under.
        wishes.sort_by_key(|Wish { reason, kind, node }| {
            let lack = node.verdict.seen_lack.min(1e3).to_bits();
            let nearest = node.verdict.nearest_m.to_bits();
            (
                *reason,
                kind.layer == Layer::Sleepers,
                Reverse(lack),
                nearest,
            )
        });
        wishes
    }

    /// Starts the most pressing builds, and does edits at once. Tells whether that leaves nothing to
    /// choose.
    pub(super) fn run(&mut self, forest: &mut Forest, frame: Frame) -> Result<bool> {
        let wishes = self.wishes(forest, frame.eyes);
        let missing = wishes.iter().filter(|wish| wish.reason == Reason::Missing);
        let first_form = self.coarser_to_fit(missing.map(|wish| &*wish.node), FIRST_FORM_SHARE);
        let is_seen = |bounds: &Capsule| frame.eyes.demand(bounds, false).is_seen;
        let due_bytes = frame.pipeline.hurry(is_seen);
        let mut budget = Budget::new(self.frame_bytes, due_bytes, frame.pipeline.ordered_bytes());
        let (mut is_done, mut is_held_back, mut outcome) = (true, false, Ok(()));
        let held_bytes = frame.pipeline.held_bytes;
        for Wish { reason, kind, node } in wishes {
            let coarser = match reason {
                Reason::Gone | Reason::Edited | Reason::Vacated => 1.0,
                Reason::Missing => first_form,
                _ => self.coarser_to_fit([&*node].into_iter(), SPLIT_SHARE),
            };
            let bytes = estimate(node, coarser);
            let Some(when) = budget.when(reason, bytes) else {
                is_done = false;
                continue;
            };
            if !self.has_room(frame.pipeline, bytes, bytes > node.verdict.shown_bytes) {
                is_held_back = true;
                continue;
            }
            // Under a ceiling, each build or release changes the room for the others.
            let changes_room =
                self.ceiling_bytes.is_some() && bytes + node.verdict.shown_bytes > 0.0;
            is_done &= coarser == 1.0 && !changes_room;
            let mut job = self.order(node, kind, coarser, &frame);
            budget.spend(when, job.bytes);
            if when == When::Now {
                outcome = outcome.and(frame.pipeline.finish(job));
            } else {
                job.is_due = when == When::NextFrame;
                frame.pipeline.start(job);
            }
        }
        frame.pipeline.wake_workers();
        let is_stuck = frame.pipeline.is_empty() && frame.pipeline.held_bytes == held_bytes;
        self.room = match self.room {
            _ if !is_held_back => Room::Enough,
            Room::Cramped if is_stuck => Room::None,
            _ => Room::Cramped,
        };
        outcome.map(|()| is_done && !is_held_back)
    }

    /// How much coarser than wanted some tiles must be, to fit into a share of a frame's budget.
    fn coarser_to_fit<'a>(&self, nodes: impl Iterator<Item = &'a Node> + Clone, share: f32) -> f32 {
        let bytes = |coarser| {
            nodes
                .clone()
                .map(|node| estimate(node, coarser))
                .sum::<f32>()
        };
        let fits = |coarser: &f32| bytes(*coarser) <= share * self.frame_bytes;
        [1.0, 2.0, 4.0, 8.0, 16.0, 32.0]
            .into_iter()
            .find(fits)
            .unwrap_or(64.0)
    }

    /// A build that adds detail leaves room for those that free memory.
    fn has_room(&self, pipeline: &Pipeline, bytes: f32, grows: bool) -> bool {
        self.ceiling_bytes.is_none_or(|ceiling_bytes| {
            let used_bytes = (pipeline.held_bytes + pipeline.ordered_bytes()) as f32;
            bytes == 0.0
                || used_bytes + ALLOWANCE * bytes <= ceiling_bytes * if grows { 0.85 } else { 1.0 }
        })
    }

    fn order(&mut self, node: &mut Node, kind: Kind, coarser: f32, frame: &Frame) -> Job {
        let mut job = Job {
            replaced: Vec::new(),
            orders: Vec::new(),
            bytes: 0,
            is_due: false,
            gaps: Vec::new(),
        };
        node.visit(&mut |tile| {
            job.replaced.extend(tile.batch);
            let is_gap = |parcel: &&Parcel| parcel.is_gap() && kind.layer != Layer::Sleepers;
            (job.gaps).extend(
                tile.parcels
                    .iter()
                    .filter(is_gap)
                    .map(|parcel| parcel.bounds),
            );
        });
        node.renew(self.judge(frame.eyes, kind), coarser, |parcels| {
            let drawn = parcels.iter().filter(|parcel| parcel.error_m != ABSENT);
            let parcels: Vec<Parcel> = drawn.copied().collect();
            let bytes: f32 = (parcels.iter())
                .map(|parcel| parcel.bytes(kind.layer, parcel.error_m))
                .sum();
            let most_bytes = self.ceiling_bytes.map(|_| (ALLOWANCE * bytes) as usize);
            let finest = parcels.iter().min_by_key(|parcel| parcel.error_m.to_bits());
            self.last_batch += 1;
            job.bytes += most_bytes.unwrap_or(bytes as usize);
            job.orders.push(Arc::new(Order {
                batch: self.last_batch,
                kind,
                origin: frame
                    .eyes
                    .origin_for(&finest.expect("it draws something").bounds),
                snapshot: frame.snapshot.clone(),
                parcels,
                most_bytes,
                is_claimed: false.into(),
                built: Default::default(),
            }));
            self.last_batch
        });
        job
    }
}

/// The size of some tiles at `coarser` times the errors that are wanted.
fn estimate(node: &Node, coarser: f32) -> f32 {
    let verdict = &node.verdict;
    let fresh = verdict.least_bytes + (verdict.wanted_bytes - verdict.least_bytes) / coarser.sqrt();
    fresh.max(verdict.shown_bytes.min(verdict.wanted_bytes))
}
