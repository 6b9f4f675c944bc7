//! How the report and the explanation name tracks and gaps.

use glam::DVec3;
use maszyna_track::Scenery;
use maszyna_track::scenery::TrackEntry;

use crate::messages::{Message, message};
use crate::support::text::{fixed, plain, shortened};

pub(super) fn track(scenery: &Scenery, entry: &TrackEntry) -> Message {
    let place = plain(&scenery.locate(entry.place)).into_owned();
    match &*plain(&shortened(&entry.name)) {
        "" => message!("grade-unnamed-track", place),
        name => message!("grade-track", name, place),
    }
}

pub(super) fn gap(width_m: f64, position: DVec3, speed_kmh: f64) -> Message {
    let [x, z] = [position.x, position.z].map(|m| (m.round() as i32).to_string());
    let (mm, kmh) = (fixed(1000.0 * width_m, 1), fixed(speed_kmh, 0));
    message!("grade-gap", mm, kmh, x, z)
}
