//! Numbers and places on the command line.

use std::ops::RangeInclusive;

use crate::messages::{Message, message};
use crate::railway::places::{Finder, Stop};
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};

pub(crate) fn number_in(
    range: RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, Message> + Clone {
    move |text| {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        let (least, most) = (*range.start(), *range.end());
        number.ok_or_else(|| message!("expected-number", least, most))
    }
}

/// A point may start with a minus, so the next option could pass for a missing place.
pub(crate) fn parse_place(text: &str) -> Result<String, Message> {
    match text.as_bytes() {
        [b'-', b'-' | b'a'..=b'z', ..] => Err(message!("expected-places")),
        _ => Ok(text.into()),
    }
}

/// The two places of `--route`, if it is given.
pub(crate) fn stops(world: &World, places: &[String]) -> Outcome<Option<[Stop; 2]>> {
    let Some([from, to]) = places.first_chunk() else {
        return Ok(None);
    };
    let finder = Finder::new(world, false);
    let stop = |text| finder.stop(text).map_err(route_refusal);
    Ok(Some([stop(from)?, stop(to)?]))
}

pub(crate) fn route_refusal(cause: Message) -> Failure {
    Failure::misusing("--route", cause)
}
