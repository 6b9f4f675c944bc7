//! Values of `uneven` that are tried in place of the saved ones. The page keeps them, and sends
//! them with each request.

use maszyna_track::{Uneven, UnevenLayout};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::stage::Stage;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};
use crate::support::text::shortened;

const MAX_OVERRIDES: usize = 64;

/// A later override wins. With none, this is the scenery as it is saved.
#[derive(Deserialize, PartialEq)]
pub(super) struct Trial(Vec<Override>);

#[derive(Deserialize, Serialize, PartialEq)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Override {
    /// Their numbers, in the order of their route; `None` for all.
    pub(super) tracks: Option<Vec<usize>>,
    pub(super) uneven: String,
    /// Its fields are those of a switch, and not of plain track.
    #[serde(default)]
    pub(super) is_for_switches: bool,
}

impl Trial {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value for each track that gets one.
    pub(super) fn values(&self, stage: &Stage) -> Outcome<FxHashMap<usize, Uneven>> {
        if self.0.len() > MAX_OVERRIDES {
            let message = message!("view-too-many-values", most = MAX_OVERRIDES);
            return Err(Failure::Usage(message));
        }
        let mut values = FxHashMap::default();
        for one in &self.0 {
            let (tracks, value) = (one.entries(stage)?, one.value()?);
            values.extend(tracks.into_iter().map(|track| (track, value)));
        }
        Ok(values)
    }
}

impl Override {
    /// The indices of its tracks, but for those that are gone or take no value.
    pub(super) fn entries(&self, stage: &Stage) -> Outcome<Vec<usize>> {
        let (entries, numbers) = (stage.scenery().tracks(), stage.numbers());
        let mut indices = Vec::new();
        for &number in self.tracks.as_ref().unwrap_or(&numbers.of_entries) {
            indices.extend(numbers.index(number)?);
        }
        indices.retain(|&index| entries[index].desc.kind.uneven_layout().is_some());
        Ok(indices)
    }

    pub(super) fn value(&self) -> Outcome<Uneven> {
        let layout = match self.is_for_switches {
            true => UnevenLayout::Switch,
            false => UnevenLayout::Plain,
        };
        match Uneven::parse(&self.uneven, layout) {
            (value, flaws) if flaws.is_empty() => Ok(value),
            (_, flaws) => Err(Failure::Usage(message!(
                "view-bad-value",
                value = &*shortened(&self.uneven),
                cause = flaws[0].clone()
            ))),
        }
    }
}

/// A value as it is written.
pub(super) fn token(value: Uneven, layout: UnevenLayout) -> String {
    let token = Some(value.to_token(layout)).filter(|token| !token.is_empty());
    token.unwrap_or_else(|| "0".into())
}
