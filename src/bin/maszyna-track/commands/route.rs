//! The two places of `--route`, each a point or a track.

use maszyna_track::Scenery;

use super::values::parse_point;
use crate::grade::{Finder, Stop, is_graded};
use crate::support::failure::{Failure, Outcome};

/// A point may start with a minus, so the next option could pass for a missing place.
pub(super) fn parse_place(text: &str) -> Result<String, String> {
    match text.as_bytes() {
        [b'-', b'-' | b'a'..=b'z', ..] => {
            Err("expected two places, each X,Z or a track as NAME or FILE:LINE".into())
        }
        _ => Ok(text.into()),
    }
}

/// `None` if no route is given.
pub(super) fn stops(scenery: &Scenery, places: &[String]) -> Outcome<Option<[Stop; 2]>> {
    let Some([from, to]) = places.first_chunk() else {
        return Ok(None);
    };
    let stop = |text| stop(scenery, text).map_err(refusal);
    Ok(Some([stop(from)?, stop(to)?]))
}

pub(super) fn refusal(cause: String) -> Failure {
    Failure::Usage(format!("--route: {cause}"))
}

fn stop(scenery: &Scenery, text: &str) -> Result<Stop, String> {
    let no_point = match parse_point(text) {
        Ok(point) => return Ok(Stop::Point(point)),
        Err(cause) => cause,
    };
    let entries = scenery.tracks();
    let is_railway = |&index: &usize| is_graded(&entries[index]);
    let indices: Vec<usize> = (0..entries.len()).filter(is_railway).collect();
    let tracks = indices.iter().map(|&index| &entries[index]).collect();
    let found = match Finder::new(scenery, tracks, false).find(text) {
        Ok(found) => found,
        Err(_) if text.contains(',') => return Err(format!("`{text}`: {no_point}")),
        Err(cause) => return Err(format!("{cause}; a point is given as X,Z")),
    };
    let locate = |found: usize| scenery.locate(entries[indices[found]].place);
    match found[..] {
        [only] => Ok(Stop::Track(indices[only])),
        [first, second, ..] if locate(first) != locate(second) => Err(format!(
            "`{text}` means {} tracks, the first at {} and the next at {}; give one as FILE:LINE, or a point as X,Z",
            found.len(),
            locate(first),
            locate(second)
        )),
        _ => Err(format!(
            "`{text}` means {} tracks, as its file is included again; give a point as X,Z",
            found.len()
        )),
    }
}
