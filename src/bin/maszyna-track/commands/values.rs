//! Values that several commands take.

use std::ops::RangeInclusive;

use clap::Args;
use glam::DVec2;
use maszyna_track::limits::MAX_COORDINATE_M;

use crate::grade::DEFAULT_KMH;

#[derive(Args)]
pub(crate) struct SpeedArgs {
    /// The speed of tracks that no `velocity` reaches
    #[arg(long, value_name = "KM/H", default_value_t = DEFAULT_KMH, value_parser = number_in(1.0..=500.0), allow_negative_numbers = true, help_heading = "Scenery")]
    pub(crate) default_speed: f64,
}

pub(super) fn number_in(
    range: RangeInclusive<f64>,
) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        let (least, most) = (range.start(), range.end());
        number.ok_or_else(|| {
            format!("expected a number from {least} to {most}, with a point before decimals")
        })
    }
}

pub(super) fn parse_point(text: &str) -> Result<DVec2, String> {
    let coordinate = number_in(-MAX_COORDINATE_M..=MAX_COORDINATE_M);
    let (x, z) = text
        .split_once(',')
        .ok_or("expected X,Z in metres, such as -107,2300")?;
    Ok(DVec2::new(coordinate(x)?, coordinate(z)?))
}
