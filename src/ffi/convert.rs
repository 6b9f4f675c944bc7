//! Turning the caller's plain numbers into checked values, and back.

use glam::DVec3;

use crate::error::{Error, Result, check_magnitude, refusal};
use crate::limits::{MAX_COORDINATE_M, MAX_PATH_LENGTH_M};
use crate::track::TrackId;

/// The values of a C enum, each beside what it stands for.
pub(super) struct Codes<T: 'static> {
    pub(super) name: &'static str,
    pub(super) pairs: &'static [(u32, T)],
}

/// The [`Codes`] of a C enum: `codes!(mzt_end: MZT_END_P1 => End::P1, ...)`.
macro_rules! codes {
    ($name:ident: $($code:ident => $value:expr),* $(,)?) => {
        Codes {
            name: stringify!($name),
            pairs: &[$(($name::$code as u32, $value)),*],
        }
    };
}
pub(super) use codes;

/// Implements `From` field by field, for structs whose fields have the same names:
/// `by_fields!(Amounts => mzt_amounts: up_mm, side_mm, cross_mm)`. With `<=>`, both ways.
macro_rules! by_fields {
    ($from:ident => $to:ident: $($field:ident),*) => {
        impl From<$from> for $to {
            #[inline]
            fn from(value: $from) -> Self {
                Self { $($field: value.$field.into()),* }
            }
        }
    };
    ($one:ident <=> $other:ident: $($field:ident),*) => {
        by_fields!($one => $other: $($field),*);
        by_fields!($other => $one: $($field),*);
    };
}
pub(super) use by_fields;

impl<T: Copy + PartialEq> Codes<T> {
    pub(super) fn decode(&self, code: u32) -> Result<T> {
        let pair = self.pairs.iter().find(|pair| pair.0 == code);
        pair.map(|pair| pair.1)
            .ok_or_else(|| refusal!(Invalid, "{code} is no {}", self.name))
    }

    pub(super) fn encode(&self, value: T) -> u32 {
        self.pairs
            .iter()
            .find(|pair| pair.1 == value)
            .expect("every value has a code")
            .0
    }
}

#[inline]
pub(super) fn track_id(bits: u64) -> Result<TrackId> {
    match TrackId::from_bits(bits) {
        Some(id) => Ok(id),
        None => Err(Error::UnknownTrack),
    }
}

/// Keeping such a field zero lets a later release give it a meaning.
pub(super) fn check_reserved(value: u32) -> Result<()> {
    match value {
        0 => Ok(()),
        _ => Err(refusal!(Invalid, "`reserved` is {value}; it must be 0")),
    }
}

pub(super) fn flag(value: u32, name: &str) -> Result<bool> {
    match value {
        0 | 1 => Ok(value == 1),
        _ => Err(refusal!(Invalid, "`{name}` is {value}; it must be 0 or 1")),
    }
}

/// A number that is finite, and small enough for its square to be so too.
#[inline]
pub(super) fn finite(value: f64, name: &str) -> Result<f64> {
    check_magnitude(name, value, 1e12).map(|()| value)
}

/// A finite number that the library itself may have given, however large.
#[inline]
pub(super) fn any_size(value: f64, name: &str) -> Result<f64> {
    check_magnitude(name, value, f64::MAX).map(|()| value)
}

/// A distance along a path, which may lie well beyond its ends.
#[inline]
pub(super) fn distance(s_m: f64) -> Result<f64> {
    check_magnitude("a distance along a path", s_m, 2.0 * MAX_PATH_LENGTH_M).map(|()| s_m)
}

/// A point in or around a scenery.
pub(super) fn point(coordinates: [f64; 3]) -> Result<DVec3> {
    let check = |value| check_magnitude("a coordinate", value, 2.0 * MAX_COORDINATE_M);
    coordinates
        .into_iter()
        .try_for_each(check)
        .map(|()| coordinates.into())
}
