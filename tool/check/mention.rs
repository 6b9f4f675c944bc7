//! What a finding names, and its words for that.

use maszyna_track::scenery::Place;
use maszyna_track::{End, Scenery, TrackKind};

use crate::messages::{Message, message};
use crate::support::text::shortened;

/// What a message names. Tracks are given by their index among the scenery's entries.
#[derive(Clone, Copy)]
pub(super) enum Mention {
    Track(usize),
    Path(usize, usize),
    End(usize, End),
    /// Something that is named by its place alone.
    Text,
}

impl Mention {
    pub(super) fn track(self) -> Option<usize> {
        match self {
            Self::Track(index) | Self::Path(index, _) | Self::End(index, _) => Some(index),
            Self::Text => None,
        }
    }

    /// With the place of its entry.
    pub(super) fn placed(self, scenery: &Scenery) -> Message {
        self.name(
            scenery,
            self.track().map(|index| scenery.tracks()[index].place),
        )
    }

    /// As "this track" where the finding stands, and with its place otherwise.
    pub(super) fn name(self, scenery: &Scenery, elsewhere: Option<Place>) -> Message {
        let place = elsewhere.map(|place| scenery.locate(place));
        let Some(entry) = self.track().map(|index| &scenery.tracks()[index]) else {
            return message!("mention-place", place = place.unwrap_or_default());
        };
        let kind = match entry.desc.kind {
            TrackKind::Switch => "switch",
            TrackKind::Turntable => "turntable",
            TrackKind::Road | TrackKind::Crossing => "road",
            TrackKind::River | TrackKind::Tributary => "river",
            _ => "track",
        };
        let track = match (&*shortened(&entry.name), place) {
            ("", None) => message!("this-noun", kind),
            ("", Some(place)) => message!("mention-noun-at", kind, place),
            (name, None) => message!("mention-name", kind, name),
            (name, Some(place)) => message!("mention-name-at", kind, name, place),
        };
        match self {
            Self::End(_, end) => message!("mention-end", end = end as usize + 1, track),
            Self::Path(_, path) if entry.desc.kind.entered_paths() > 1 => {
                let start = 2 * path + 1;
                message!("mention-path", start, end = start + 1, track)
            }
            _ => track,
        }
    }
}
