//! All the parcels of a snapshot, filed by square of the map and by kind of batch.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::bounds::Extent;
use super::parcel::Parcel;
use super::tree::{Edit, Node};
use crate::mesh::Layer;

/// The side of a square, and so of the largest tile. The scenery's origin is in the middle of one.
const SQUARE_M: f32 = 8192.0;

/// What all the parcels of a batch have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub(super) layer: Layer,
    pub(super) material: u64,
    pub(super) key: u64,
    /// Tracks that change in every frame have tiles of their own.
    pub(super) is_moving: bool,
}

#[derive(Default)]
pub(super) struct Square {
    pub(super) trees: BTreeMap<Kind, Node>,
    /// Around all that it has ever held.
    pub(super) extent: Extent,
    /// False only if it has no batch and no edited tile.
    pub(super) is_live: bool,
}

#[derive(Default)]
pub(super) struct Forest {
    pub(super) squares: BTreeMap<[i32; 2], Square>,
    parcels: usize,
}

impl Forest {
    pub(super) fn insert(&mut self, kind: Kind, parcel: Parcel, is_edit: bool) {
        let middle: Vec3 = parcel.bounds.middle;
        let place = (middle.xz() / SQUARE_M).round().to_array();
        let square = self.squares.entry(place.map(|at| at as i32)).or_default();
        square.extent = square.extent.with(parcel.bounds.extent());
        square.is_live |= is_edit;
        let tile = square.trees.entry(kind).or_default().tile_at(middle);
        tile.parcels.push(parcel);
        self.parcels += 1;
        tile.mark_changed(is_edit.then_some(Edit::Gained));
    }

    /// Takes out the parcels that `goes` picks. All their middles lie in a box.
    pub(super) fn remove(&mut self, within: Extent, goes: impl Fn(Layer, &Parcel) -> bool) {
        let squares = self.squares.values_mut();
        for square in squares.filter(|square| square.extent.meets(within)) {
            for (kind, tree) in &mut square.trees {
                tree.visit_within(within, &mut |tile| {
                    let before = tile.parcels.len();
                    tile.parcels.retain(|parcel| !goes(kind.layer, parcel));
                    if tile.parcels.len() < before {
                        self.parcels -= before - tile.parcels.len();
                        tile.mark_changed(tile.batch.and(Some(Edit::OnlyLost)));
                    }
                });
            }
        }
    }

    /// Gives back the memory of trees that edits have emptied, and of room for more parcels.
    pub(super) fn tidy(&mut self, within: Extent) {
        self.squares.retain(|_, square| {
            if square.extent.meets(within) {
                square.trees.retain(|_, tree| {
                    tree.visit_within(within, &mut |tile| tile.parcels.shrink_to_fit());
                    let mut is_used = false;
                    tree.visit(&mut |tile| {
                        is_used |= tile.batch.is_some() || !tile.parcels.is_empty()
                    });
                    is_used
                });
            }
            !square.trees.is_empty()
        });
    }

    pub(super) fn trees(&self) -> impl Iterator<Item = (&Kind, &Node)> {
        self.squares.values().flat_map(|square| &square.trees)
    }

    /// About its size. Each tree has a tile for each of its batches, and few without.
    pub(super) fn size_bytes(&self, batches: usize) -> usize {
        let trees: usize = self.squares.values().map(|square| square.trees.len()).sum();
        2 * size_of::<Node>() * (trees + batches) + size_of::<Parcel>() * self.parcels
    }
}
