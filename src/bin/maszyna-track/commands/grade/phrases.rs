//! How the report and the explanation name tracks and gaps.

use maszyna_track::Scenery;
use maszyna_track::scenery::TrackEntry;

use crate::railway::pantograph::Gap;
use crate::support::text::{plain, shortened};

pub(super) fn track(scenery: &Scenery, entry: &TrackEntry) -> String {
    let place = scenery.locate(entry.place);
    let text = match &*shortened(&entry.name) {
        "" => format!("the unnamed track at {place}"),
        name => format!("{name} at {place}"),
    };
    plain(&text).into()
}

pub(super) fn gap(width_m: f64, gap: &Gap) -> String {
    let (x, z) = (gap.position.x.round() as i32, gap.position.z.round() as i32);
    format!(
        "a gap of {:.1} mm at {:.0} km/h near {x},{z}",
        1000.0 * width_m,
        gap.speed_kmh
    )
}
