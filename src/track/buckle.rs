//! `buckle` and `cwr`: a rail that heat has thrown sideways, and how readily it does so.

use std::ops::RangeInclusive;

use super::id::Hand;
use crate::error::{Error, Result, outside};
use crate::text::Fields;

/// The `buckle` attribute of a plain track, as declared. What it leaves out is chosen when the
/// track is settled.
///
/// ```
/// use maszyna_track::{Buckle, Hand, TrackDesc, TrackKind};
///
/// let mut buckle = Buckle::new(250.0);
/// buckle.side = Some(Hand::Left);
///
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.buckle = Some(buckle);
/// assert_eq!(desc.format_attributes(), "buckle 250;;;-1 ");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Buckle {
    /// How far the centre is thrown: over 0, and at most 1,000.
    pub amplitude_mm: f32,
    /// The length of the middle lobe, from 4 to 60. The whole buckle is three times as long.
    pub lobe_m: Option<f32>,
    /// The distance of the centre from the track's start.
    pub centre_m: Option<f32>,
    /// The side to which the centre is thrown, seen along the track.
    pub side: Option<Hand>,
}

impl Buckle {
    const AMPLITUDES_MM: RangeInclusive<f32> = 0.0..=1000.0;
    const LOBES_M: RangeInclusive<f32> = 4.0..=60.0;
    const CENTRES_M: RangeInclusive<f32> = 0.0..=f32::MAX;

    /// A buckle that leaves its length, place and side to the library.
    pub fn new(amplitude_mm: f32) -> Self {
        Self {
            amplitude_mm,
            lobe_m: None,
            centre_m: None,
            side: None,
        }
    }

    /// `amplitude;lobe;centre;side`
    pub(super) fn read(fields: &mut Fields) -> Option<Self> {
        let amplitude_mm = fields
            .number()
            .map(|mm| fields.clamp(mm, Self::AMPLITUDES_MM));
        let lobe_m = fields.number().filter(|&m| m > 0.0);
        let buckle = Self {
            amplitude_mm: amplitude_mm.unwrap_or(0.0),
            lobe_m: lobe_m.map(|m| fields.clamp(m, Self::LOBES_M)),
            centre_m: fields.number().filter(|&m| m >= 0.0),
            side: fields.number().and_then(Hand::of_sign),
        };
        (buckle.amplitude_mm > 0.0).then_some(buckle)
    }

    pub(super) fn to_token(self) -> String {
        let [lobe, centre] =
            [self.lobe_m, self.centre_m].map(|m| m.map(|m| m.to_string()).unwrap_or_default());
        let side = self.side.map(|side| format!(";{}", side.sign()));
        format!(
            "{};{lobe};{centre}{}",
            self.amplitude_mm,
            side.unwrap_or_default()
        )
    }

    /// Refuses a value that no text gives.
    pub(crate) fn validate(self) -> Result<()> {
        if self.amplitude_mm == 0.0 {
            return Err(Error::Invalid(
                "the buckle's amplitude is 0: leave the buckle out instead".into(),
            ));
        }
        let amplitude_mm = Some(self.amplitude_mm);
        check_range("the buckle's amplitude", amplitude_mm, Self::AMPLITUDES_MM)?;
        check_range("the buckle's lobe", self.lobe_m, Self::LOBES_M)?;
        check_range("the buckle's centre", self.centre_m, Self::CENTRES_M)
    }
}

/// The `cwr` attribute of a plain track: the state of its continuously welded rail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cwr {
    /// The temperature at which the rail is free of stress, from -20 to 60 °C.
    pub neutral_c: f32,
    /// How well the ballast holds the track: 0 is the best, and 2 the worst.
    pub grade: u8,
    /// The ballast has lately been disturbed by work on the track.
    pub worked: bool,
}

impl Default for Cwr {
    fn default() -> Self {
        Self {
            neutral_c: 26.0,
            grade: 1,
            worked: false,
        }
    }
}

impl Cwr {
    const NEUTRALS_C: RangeInclusive<f32> = -20.0..=60.0;
    const GRADES: RangeInclusive<f32> = 0.0..=2.0;

    /// `temperature;grade;worked`
    pub(super) fn read(fields: &mut Fields) -> Self {
        let default = Self::default();
        let neutral_c = fields.number().map(|c| fields.clamp(c, Self::NEUTRALS_C));
        let grade = fields
            .number()
            .map(|grade| fields.clamp(grade.round(), Self::GRADES));
        Self {
            neutral_c: neutral_c.unwrap_or(default.neutral_c),
            grade: grade.map_or(default.grade, |grade| grade as u8),
            worked: fields.number().is_some_and(|worked| worked > 0.0),
        }
    }

    pub(super) fn to_token(self) -> String {
        let worked = if self.worked { ";1" } else { "" };
        format!("{};{}{worked}", self.neutral_c, self.grade)
    }

    pub(crate) fn validate(self) -> Result<()> {
        let (neutral_c, grade) = (Some(self.neutral_c), Some(self.grade.into()));
        check_range("the cwr's temperature", neutral_c, Self::NEUTRALS_C)?;
        check_range("the cwr's grade", grade, Self::GRADES)
    }
}

pub(super) fn check_range(
    name: &str,
    value: Option<f32>,
    range: RangeInclusive<f32>,
) -> Result<()> {
    let Some(value) = value.filter(|value| !range.contains(value)) else {
        return Ok(());
    };
    Err(Error::Invalid(match range.into_inner() {
        (least, f32::MAX) => {
            format!("{name} is {value}; it must be finite, and {least} or more").into()
        }
        (least, most) => outside(name, value, least, most),
    }))
}

/// The [key](crate::TrackDesc::name_key) of a track's name: the 64-bit FNV-1a hash of its bytes,
/// or 0 for an empty name. Give the name as the simulator holds it, in lower case.
///
/// ```
/// assert_eq!(maszyna_track::name_key("tor_1234"), 0xf179_5c66_1638_0af7);
/// ```
pub fn name_key(name: impl AsRef<[u8]>) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    match name.as_ref() {
        [] => 0,
        bytes => bytes.iter().fold(0xcbf2_9ce4_8422_2325, step),
    }
}
