//! How fast trains run on each path: the speeds that grading assumes.

use std::fmt;

use maszyna_track::{Result, Scenery};

use crate::grade::{self, TrackSpeed};

#[derive(Clone, Copy)]
pub(crate) struct Speed {
    pub(crate) kmh: f64,
    /// No `velocity` reaches the track.
    pub(crate) is_guess: bool,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let guessed = if self.is_guess { "a guessed " } else { "" };
        write!(f, "{guessed}{} km/h", self.kmh)
    }
}

pub(crate) struct Speeds {
    tracks: Vec<Option<TrackSpeed>>,
    default_kmh: f64,
}

impl Speeds {
    pub(crate) fn new(scenery: &Scenery, default_kmh: f64) -> Result<Self> {
        Ok(Self {
            tracks: grade::speeds(scenery, default_kmh)?,
            default_kmh,
        })
    }

    /// The speed on a path of the scenery's entry with this index.
    pub(crate) fn of(&self, index: usize, path: usize) -> Speed {
        let track = self.tracks[index];
        Speed {
            kmh: track.map_or(self.default_kmh, |track| track.kmh[path]),
            is_guess: track.is_none_or(|track| track.is_guess),
        }
    }
}
