//! Where the numbers of an entry are written.

use glam::DVec3;
use maszyna_track::End;
use maszyna_track::scenery::{Place, TrackEntry, TrackWords};

/// The numbers at one end of a path.
pub(super) struct EndWords {
    pub(super) point: [Place; 3],
    pub(super) roll: Place,
    pub(super) control: [Place; 3],
}

impl EndWords {
    pub(super) fn of(entry: &TrackEntry, end: End) -> Self {
        let path = &of(entry).paths[end.path()];
        let (point, roll, control) = match end.is_start() {
            true => (path.start, path.start_roll, path.start_control),
            false => (path.end, path.end_roll, path.end_control),
        };
        Self {
            point,
            roll,
            control,
        }
    }
}

pub(super) fn of(entry: &TrackEntry) -> &TrackWords {
    let words = entry.words.as_deref();
    words.expect("the scenery is read with its surroundings")
}

/// The value of the track's `uneven`, or else its entry.
pub(super) fn uneven(entry: &TrackEntry) -> Place {
    let value = entry.uneven_sources.last().and_then(|source| source.value);
    value.unwrap_or(entry.place)
}

/// Of the three numbers of a vector, the one along which `difference` is largest.
pub(super) fn most_of(numbers: [Place; 3], difference: DVec3) -> Place {
    numbers[difference.abs().max_position()]
}
