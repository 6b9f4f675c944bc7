//! The geometry that a camera needs, in pieces that the browser keeps for as long as it does.
//!
//! A request says where the camera is and which pieces the browser holds. The stage's streamer goes
//! there, and each of its batches is a piece. The reply lists every piece to draw, and brings those
//! that are missing. A piece's key tells its contents, so two trials, or a scenery before and after a
//! save, share the batches that are the same in both.
//!
//! A reply is the length of its [`Header`] in four bytes, the header as JSON, and then the buffers
//! of the meshes in the order in which it lists them.

mod atlas;
mod fastenings;
mod ground;
mod mesh;
mod sight;
#[cfg(test)]
mod tests;
mod tracks;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use maszyna_track::{Batch, Context, Delivery, Error, StreamSettings, Streamer, Topology};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::reply::malformed;
use crate::railway::world::World;
use crate::support::failure::Outcome;
use atlas::Atlas;
use ground::Surroundings;
use mesh::{Mesh, Vertex};
use sight::{Sight, Slack};
use tracks::Nearness;

/// Half a pixel, which leaves room for the camera to move on while a reply is under way.
const ERROR_PX: f64 = 0.5;

#[derive(Deserialize)]
pub(super) struct Request {
    camera: Sight,
    /// The keys of the pieces that the browser has.
    held: FxHashSet<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Header<'a> {
    slack: Slack,
    sleepers_m: f64,
    pieces: &'a [Piece],
}

#[derive(Serialize)]
struct Piece {
    /// Within one stage, it settles the contents.
    #[serde(skip)]
    name: String,
    key: String,
    /// `None` if the browser has them.
    meshes: Option<Vec<Mesh>>,
}

/// What one stage makes its pieces from.
pub(super) struct Supply {
    atlas: Atlas,
    stream: Mutex<Stream>,
}

struct Stream {
    streamer: Streamer,
    /// Those that it shows, by their ids.
    batches: BTreeMap<u64, Batch>,
    /// The keys of the last reply's pieces, by their names.
    keys: FxHashMap<String, String>,
}

impl Supply {
    pub(super) fn new(world: &World) -> Self {
        let mut settings = StreamSettings::default();
        (settings.layout, settings.topology) = (Vertex::layout(), Topology::Indexed);
        // A reply is not a frame: it waits for all. With no workers, it is the same on any computer.
        (settings.error_px, settings.frame_bytes) = (ERROR_PX, 1 << 30);
        // A draw call costs a browser more than the bytes do.
        settings.tile_factor = 8.0;
        let mut streamer = Streamer::new(settings, Context::default()).expect("they are valid");
        streamer.follow(&world.snapshot);
        Self {
            atlas: Atlas::new(world),
            stream: Mutex::new(Stream {
                streamer,
                batches: BTreeMap::new(),
                keys: FxHashMap::default(),
            }),
        }
    }

    /// `numbers` has that of each entry.
    pub(super) fn answer(
        &self,
        world: &World,
        numbers: &[usize],
        request: Request,
    ) -> Outcome<Vec<u8>> {
        let (atlas, sight) = (&self.atlas, &request.camera);
        let mut stream = self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        stream.settle(sight)?;
        let Stream { batches, keys, .. } = &mut *stream;

        let piece = |name: String, build: &dyn Fn() -> Vec<Mesh>| {
            let (key, meshes) = match keys.get(&name) {
                Some(key) if request.held.contains(key) => (key.clone(), None),
                _ => {
                    let meshes = build();
                    let key = mesh::key(&meshes);
                    let is_missing = !request.held.contains(&key);
                    (key, is_missing.then_some(meshes))
                }
            };
            Piece { name, key, meshes }
        };
        let dressed = |(id, batch): (&u64, &Batch)| {
            let nearness = Nearness::at(sight.pixel_m(batch));
            let build = || tracks::meshes(world, numbers, atlas, batch, nearness);
            piece(format!("{id} {nearness:?}"), &build)
        };
        let around = Surroundings::of(sight.eye.into());
        let (mut pieces, surroundings): (Vec<Piece>, _) = rayon::join(
            || batches.par_iter().map(dressed).collect(),
            || piece(around.name(), &|| around.meshes(world, atlas)),
        );
        pieces.push(surroundings);
        let named = |piece: &Piece| (piece.name.clone(), piece.key.clone());
        *keys = pieces.iter().map(named).collect();
        drop(stream);

        let header = Header {
            slack: sight.slack(),
            sleepers_m: sight.sleepers_m(),
            pieces: &pieces,
        };
        let header = serde_json::to_vec(&header).expect("it holds only numbers and text");
        let length = (header.len() as u32).to_le_bytes();
        let meshes = pieces.iter().flat_map(|piece| &piece.meshes).flatten();
        let mut parts = vec![&length[..], &header];
        parts.extend(meshes.flat_map(Mesh::buffers));
        Ok(parts.concat())
    }
}

impl Stream {
    /// The first update looks ahead along the way from the last request, which suits a ride.
    fn settle(&mut self, sight: &Sight) -> Outcome<()> {
        let cameras = sight.cameras()?;
        loop {
            match self.streamer.update(&cameras) {
                Err(Error::Invalid(cause) | Error::Limit(cause)) => return Err(malformed(cause)),
                outcome => outcome?,
            }
            while let Some(delivery) = self.streamer.next_delivery() {
                match delivery {
                    Delivery::Show(batch) => self.batches.insert(batch.id, batch),
                    Delivery::Release(id) => self.batches.remove(&id),
                };
            }
            if self.streamer.status().is_settled {
                return Ok(());
            }
        }
    }
}
