//! Values of `uneven` that are tried in place of the saved ones. The page keeps them, and sends
//! them with each request.

use maszyna_track::{Scenery, Uneven, UnevenLayout};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::reply::malformed;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};
use crate::support::text::shortened;

const MAX_OVERRIDES: usize = 64;

/// A later override wins. With none, this is the scenery as it is saved.
#[derive(Deserialize, PartialEq)]
pub(super) struct Trial(Vec<Override>);

#[derive(Deserialize, Serialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub(super) struct Override {
    /// `None` for all. Kinds of track that take no value are passed over.
    pub(super) tracks: Option<Vec<usize>>,
    pub(super) uneven: String,
}

impl Trial {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value for each track that gets one.
    pub(super) fn values(&self, scenery: &Scenery) -> Outcome<FxHashMap<usize, Uneven>> {
        if self.0.len() > MAX_OVERRIDES {
            let message = message!("view-too-many-values", most = MAX_OVERRIDES);
            return Err(Failure::Usage(message));
        }
        let mut values = FxHashMap::default();
        for one in &self.0 {
            let (tracks, value) = one.read(scenery)?;
            values.extend(tracks.into_iter().map(|track| (track, value)));
        }
        Ok(values)
    }
}

impl Override {
    /// The tracks that take it, and its value.
    ///
    /// Its fields are those of plain track, unless it is for switches alone. Switches among plain
    /// track take the fields of the same meaning.
    pub(super) fn read(&self, scenery: &Scenery) -> Outcome<(Vec<usize>, Uneven)> {
        let all = || (0..scenery.tracks().len()).collect();
        let (mut tracks, mut layout) = (Vec::new(), UnevenLayout::Switch);
        for index in self.tracks.clone().unwrap_or_else(all) {
            let entry = scenery.tracks().get(index);
            let entry = entry.ok_or_else(|| malformed(format!("there is no track {index}")))?;
            if let Some(own) = entry.desc.kind.uneven_layout() {
                tracks.push(index);
                if own == UnevenLayout::Plain {
                    layout = own;
                }
            }
        }
        match Uneven::parse(&self.uneven, layout) {
            (value, flaws) if flaws.is_empty() => Ok((tracks, value)),
            (_, flaws) => Err(Failure::Usage(message!(
                "view-bad-value",
                value = &*shortened(&self.uneven),
                cause = flaws[0]
            ))),
        }
    }
}
