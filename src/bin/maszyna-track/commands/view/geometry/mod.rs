//! The geometry that a camera needs, in pieces that the browser keeps for as long as it does.
//!
//! The server remembers nothing of a browser. A request says where the camera is and which pieces
//! the browser holds. The reply lists every piece to draw, and brings those that are missing. A
//! piece's key tells its contents, so two trials, or a scenery before and after a save, share all
//! that is the same in both.
//!
//! A reply is the length of its [`Header`] in four bytes, the header as JSON, and then the buffers
//! of the meshes in the order in which it lists them.

mod atlas;
mod fastenings;
mod ground;
mod levels;
mod mesh;
#[cfg(test)]
mod tests;
mod tracks;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::stage::Stage;
use crate::railway::world::World;
use crate::support::failure::Outcome;
pub(super) use atlas::Atlas;
use ground::Surroundings;
use levels::{Camera, Cell, Eye, Slack};
use mesh::Mesh;

#[derive(Deserialize)]
pub(super) struct Request {
    camera: Camera,
    /// The keys of the pieces that the browser has.
    held: FxHashSet<String>,
    /// By their names, the keys of those that came from this very stage. They are not built again.
    current: FxHashMap<String, String>,
}

#[derive(Serialize)]
struct Header<'a> {
    slack: Slack,
    pieces: &'a [Piece],
}

#[derive(Serialize)]
struct Piece {
    name: String,
    key: String,
    /// `None` if the browser has them.
    meshes: Option<Vec<Mesh>>,
}

pub(super) fn geometry(stage: &Stage, request: Request) -> Outcome<Vec<u8>> {
    request.answer(stage.world(), stage.atlas())
}

impl Request {
    fn answer(&self, world: &World, atlas: &Atlas) -> Outcome<Vec<u8>> {
        let eye = Eye::new(&self.camera)?;
        let around = Surroundings::of(self.camera.eye.into());
        let cell = |cell: &Cell| self.piece(cell.name(), || tracks::meshes(world, atlas, cell));
        let (mut pieces, surroundings): (Vec<Piece>, _) = rayon::join(
            || eye.cells(atlas).par_iter().map(cell).collect(),
            || self.piece(around.name(), || around.meshes(world, atlas)),
        );
        pieces.push(surroundings);

        let header = Header {
            slack: eye.slack(),
            pieces: &pieces,
        };
        let header = serde_json::to_vec(&header).expect("it holds only numbers and text");
        let length = (header.len() as u32).to_le_bytes();
        let meshes = pieces.iter().flat_map(|piece| &piece.meshes).flatten();
        let mut parts = vec![&length[..], &header];
        parts.extend(meshes.flat_map(Mesh::buffers));
        Ok(parts.concat())
    }

    fn piece(&self, name: String, build: impl FnOnce() -> Vec<Mesh>) -> Piece {
        let (key, meshes) = match self.current.get(&name) {
            Some(key) if self.held.contains(key) => (key.clone(), None),
            _ => {
                let meshes = build();
                let key = format!("{name} {:08x}", mesh::checksum(&meshes));
                let is_missing = !self.held.contains(&key);
                (key, is_missing.then_some(meshes))
            }
        };
        Piece { name, key, meshes }
    }
}
