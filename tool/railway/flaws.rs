//! What the reader had to say of one stretch of text.

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, Warning};

/// The reader's warnings that start within a place.
pub(crate) fn within(scenery: &Scenery, place: Place) -> &[Warning] {
    let warnings = scenery.warnings();
    let [first, end] = [place.span().start, place.span().end].map(|offset| {
        warnings.partition_point(|warning| {
            (warning.place.file(), warning.place.span().start) < (place.file(), offset)
        })
    });
    &warnings[first..end]
}
