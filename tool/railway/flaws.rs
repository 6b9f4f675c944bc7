//! What the reader had to say of the text.

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, Warning, WarningKind};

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

/// Whether all text that can define a name has been read.
pub(crate) fn has_all_names(scenery: &Scenery) -> bool {
    let mut warnings = scenery.warnings().iter();
    warnings.all(|warning| warning.kind != WarningKind::MissingInclude)
}
