//! Keeping the forest up to date with snapshots, and with what the host says of each track.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bounds::Extent;
use super::camera::Eyes;
use super::forest::{Forest, Kind};
use super::parcel::{Parcel, bounds};
use crate::mesh::{Fitter, Layer, MeshRequest};
use crate::network::Snapshot;
use crate::track::TrackId;

/// A track that changes twice within so many frames is moving, until it has been still for as many.
const REST_FRAMES: u32 = 60;
/// A change to more tracks than this is an edit like any other, however often it comes.
const MOST_MOVING: usize = 128;
/// While a drive keeps moving, what is drawn may lag by this share of the accepted error.
const DRIVE_LAG: f32 = 0.3;

/// What the host decides for one track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// For each [`Layer`], any number. Only parts with the same key and material share a batch.
    pub keys: [u64; 3],
    /// As in a [`MeshRequest`].
    pub drive_m: f64,
    /// Whether it is left out.
    pub is_hidden: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            keys: [0; 3],
            drive_m: MeshRequest::DRIVE_MAIN_M,
            is_hidden: false,
        }
    }
}

/// How much of a track a change touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Rails,
    All,
}

impl Scope {
    fn covers(self, layer: Layer) -> bool {
        self == Self::All || layer == Layer::Surface
    }
}

#[derive(Default)]
struct Record {
    look: Look,
    /// Around the middles of its parcels.
    extent: Extent,
    /// The frame of its last change; 0 for none.
    changed_in: u32,
    /// The drive's position in its parcels.
    filed_drive_m: f32,
}

#[derive(Default)]
pub(super) struct Filing {
    pub(super) snapshot: Snapshot,
    pub(super) forest: Forest,
    records: FxHashMap<TrackId, Record>,
    /// The tracks whose parcels are out of date, and those that are moving.
    stale: BTreeMap<TrackId, Scope>,
    moving: BTreeMap<TrackId, Scope>,
    /// The tracks whose drives lag, and whether each has moved on since the last frame.
    lagging: BTreeMap<TrackId, bool>,
    frame: u32,
}

impl Filing {
    pub(super) fn set_look(&mut self, track: TrackId, look: Look) {
        let before = std::mem::replace(&mut self.records.entry(track).or_default().look, look);
        let drive_m = look.drive_m;
        if (Look { drive_m, ..before }) != look || self.snapshot.track(track).is_err() {
            self.mark(track, Scope::All);
        } else if before != look {
            self.lagging.insert(track, true);
        }
    }

    fn mark(&mut self, track: TrackId, scope: Scope) {
        let known = self.stale.entry(track).or_insert(scope);
        *known = scope.max(*known);
    }

    pub(super) fn follow(&mut self, snapshot: &Snapshot, fitter: &mut Fitter) {
        let before = std::mem::replace(&mut self.snapshot, snapshot.clone());
        for track in snapshot.differences(&before).flatten().flatten() {
            self.mark(track.id(), Scope::All);
        }
        // A whole new scenery comes in as it does after a jump.
        let is_edit = self.frame > 0 && !before.is_empty();
        self.file_stale(fitter, is_edit);
    }

    /// Starts a frame, and tells whether it has changed the forest. If the streamer `is_idle`, a track
    /// that has come to rest joins the others again.
    pub(super) fn advance(&mut self, fitter: &mut Fitter, eyes: &Eyes, is_idle: bool) -> bool {
        let is_edit = self.frame > 0;
        self.frame = self.frame.wrapping_add(1).max(1);
        for (track, has_moved) in std::mem::take(&mut self.lagging) {
            if has_moved && !self.shows_lag(track, eyes) {
                self.lagging.insert(track, false);
            } else {
                self.mark(track, Scope::Rails);
            }
        }
        if is_idle && self.stale.is_empty() {
            let mut moving = self.moving.iter();
            let rested = moving.find(|(track, _)| !self.has_just_changed(&self.records[track]));
            self.stale.extend(rested);
        }
        let has_changed = !self.stale.is_empty();
        if has_changed {
            self.file_stale(fitter, is_edit);
        }
        has_changed
    }

    pub(super) fn is_lagging(&self) -> bool {
        !self.lagging.is_empty()
    }

    fn shows_lag(&self, track: TrackId, eyes: &Eyes) -> bool {
        self.snapshot.shared_track(track).is_ok_and(|settled| {
            let record = &self.records[&track];
            let demand = eyes.demand(&bounds(settled, Layer::Surface, None), false);
            (record.look.drive_m as f32 - record.filed_drive_m).abs() > DRIVE_LAG * demand.needed_m
        })
    }

    fn has_just_changed(&self, record: &Record) -> bool {
        record.changed_in > 0 && self.frame.wrapping_sub(record.changed_in) < REST_FRAMES
    }

    fn file_stale(&mut self, fitter: &mut Fitter, is_edit: bool) {
        let mut stale = std::mem::take(&mut self.stale);
        let mut touched = Extent::default();
        let newcomers = stale
            .keys()
            .filter(|track| !self.moving.contains_key(track));
        let is_few = self.moving.len() + newcomers.count() <= MOST_MOVING;
        for (track, scope) in &mut stale {
            *scope = *self.moving.get(track).unwrap_or(scope).max(scope);
            self.lagging.remove(track);
            touched = touched.with(self.records.entry(*track).or_default().extent);
        }
        let scopes: FxHashMap<_, _> = stale.iter().collect();
        self.forest.remove(touched, |layer, parcel| {
            (scopes.get(&parcel.track)).is_some_and(|scope| scope.covers(layer))
        });
        for (&track, &scope) in &stale {
            let mut record = self.records.remove(&track).unwrap_or_default();
            let was_moving = self.moving.remove(&track).is_some();
            let Ok(settled) = self.snapshot.shared_track(track) else {
                continue;
            };
            let is_moving = is_edit && (was_moving || is_few) && self.has_just_changed(&record);
            if is_moving {
                self.moving.insert(track, scope);
            }
            record.changed_in = if is_edit { self.frame } else { 0 };
            record.filed_drive_m = record.look.drive_m as f32;
            if scope == Scope::All {
                record.extent = Extent::default();
            }
            let is_filed = |layer| scope.covers(layer) && !record.look.is_hidden;
            for share in fitter
                .shares(settled)
                .into_iter()
                .filter(|share| is_filed(share.layer))
            {
                let kind = Kind {
                    layer: share.layer,
                    material: share.material,
                    key: record.look.keys[share.layer as usize],
                    is_moving,
                };
                for parcel in Parcel::all(settled, share, record.filed_drive_m) {
                    record.extent = record.extent.with(Extent([parcel.bounds.middle; 2]));
                    self.forest.insert(kind, parcel, is_edit);
                }
            }
            touched = touched.with(record.extent);
            self.records.insert(track, record);
        }
        self.forest.tidy(touched);
    }

    pub(super) fn size_bytes(&self, batches: usize) -> usize {
        self.forest.size_bytes(batches) + self.records.capacity() * size_of::<(TrackId, Record)>()
    }
}
