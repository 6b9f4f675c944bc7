//! What a network has lent to the host, and so keeps for as long as it lives.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::description::mzt_track_desc;
use crate::path::PathDesc;
use crate::track::{RailProfile, TimberModel, TrackDesc};

/// Pieces and names are kept once for each value. Profiles are kept by address, since the host
/// knows them by their handles.
#[derive(Default)]
pub(super) struct Lent {
    profiles: BTreeMap<usize, Arc<RailProfile>>,
    pieces: FxHashSet<Pieces>,
    timbers: BTreeSet<TimberModel>,
}

impl Lent {
    /// The description, with pointers that hold for as long as this lives.
    pub(super) fn lend(&mut self, desc: &TrackDesc) -> mzt_track_desc {
        let mut desc = desc.clone();
        if let Some(profile) = &desc.profile {
            self.profiles
                .insert(Arc::as_ptr(profile).addr(), profile.clone());
        }
        for pieces in desc.pieces.iter_mut().flatten() {
            let wanted = Pieces(pieces.clone());
            match self.pieces.get(&wanted) {
                Some(kept) => *pieces = kept.0.clone(),
                None => _ = self.pieces.insert(wanted),
            }
        }
        if let Some(timbers) = &mut desc.timber_model {
            match self.timbers.get(timbers) {
                Some(kept) => *timbers = kept.clone(),
                None => _ = self.timbers.insert(timbers.clone()),
            }
        }
        (&desc).into()
    }
}

/// Pieces that are compared by their bits.
struct Pieces(Arc<[PathDesc]>);

impl Pieces {
    fn bits(&self) -> impl Iterator<Item = u64> {
        let numbers = self.0.iter().flat_map(|piece| piece.to_numbers());
        numbers.map(f64::to_bits)
    }
}

impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        self.bits().eq(other.bits())
    }
}

impl Eq for Pieces {}

impl Hash for Pieces {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().for_each(|bits| state.write_u64(bits));
    }
}
