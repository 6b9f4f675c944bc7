//! The rule for each option's value, which its flag and its setting share.

use std::ops::RangeInclusive;

use maszyna_track::{Uneven, UnevenLayout};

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

pub(crate) fn kmh(text: &str) -> Result<f64, Message> {
    number_in(1.0..=500.0)(text)
}

pub(crate) fn gain(text: &str) -> Result<f64, Message> {
    number_in(0.0..=10.0)(text)
}

pub(crate) fn near(text: &str) -> Result<f64, Message> {
    number_in(0.0..=1.0)(text)
}

pub(crate) fn ceiling(text: &str) -> Result<f64, Message> {
    number_in(1.0..=100_000.0)(text)
}

pub(crate) fn uneven(text: &str) -> Result<Uneven, Message> {
    sound_uneven(text, UnevenLayout::Plain)
}

pub(crate) fn uneven_switch(text: &str) -> Result<Uneven, Message> {
    sound_uneven(text, UnevenLayout::Switch)
}

/// A scenery's flawed value is read as far as it goes; that of an option is refused.
fn sound_uneven(text: &str, layout: UnevenLayout) -> Result<Uneven, Message> {
    match Uneven::parse(text.trim(), layout) {
        (value, flaws) if flaws.is_empty() && text.contains(|c: char| c.is_ascii_digit()) => {
            Ok(value)
        }
        _ => Err(message!("expected-uneven", most = Uneven::MAX_MM)),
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
