//! The value of every entry of a scenery.

use maszyna_track::{Scenery, TrackDesc, Uneven};

use super::ceiling::Ceiling;
use super::entry::{Entry, Fate};
use super::options::Options;
use super::placement::Placement;

pub(crate) struct Grading<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) options: &'a Options,
    /// In reading order.
    pub(crate) tracks: Vec<Placement<'a>>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) ceiling: Ceiling,
}

impl Grading<'_> {
    /// Which of the tracks is the scenery's entry with this index, if it is graded.
    pub(crate) fn track_of(&self, index: usize) -> Option<usize> {
        self.tracks
            .binary_search_by_key(&index, |track| track.index)
            .ok()
    }

    /// The token to write after `uneven`: empty for no attribute, `None` to leave the entry alone.
    pub(crate) fn token(&self, entry: &Entry) -> Option<String> {
        let layout = entry.value.layout;
        match entry.fate {
            Fate::Graded => Some(entry.value.token()),
            // Without an attribute, the next run would make it uneven.
            Fate::Given => Some(match entry.given?.to_token(layout) {
                token if token.is_empty() && !self.options.compat => "0".into(),
                token => token,
            }),
            Fate::Kept | Fate::Elsewhere | Fate::Void | Fate::Unwritable => None,
        }
    }

    /// The value that the simulator will read from the copies.
    pub(crate) fn uneven(&self, track: &Placement) -> Uneven {
        let entry = &self.entries[track.entry];
        match self.token(entry) {
            Some(token) => Uneven::parse(token, entry.value.layout).0,
            None => track.source.desc.uneven,
        }
    }

    /// The track that the simulator will read from the copies.
    pub(crate) fn desc(&self, track: &Placement) -> TrackDesc {
        let mut desc = track.source.desc.clone();
        desc.uneven = self.uneven(track);
        desc
    }

    /// The same for each of the scenery's entries.
    pub(crate) fn descs(&self) -> impl Iterator<Item = TrackDesc> {
        let entries = self.scenery.tracks().iter().enumerate();
        entries.map(|(index, entry)| match self.track_of(index) {
            Some(track) => self.desc(&self.tracks[track]),
            None => entry.desc.clone(),
        })
    }
}
