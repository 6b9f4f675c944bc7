//! The `buckle` and `cwr` attributes.

use libc::c_char;

use super::convert::{by_fields, flag};
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::MZT_ABSENT;
use crate::error::{Error, Result, refusal};
use crate::track::{Buckle, Cwr, Hand, name_key};

/// A value of the `buckle` attribute: a rail that heat has thrown sideways. What it leaves out, the
/// library chooses.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_buckle {
    /// How far the centre is thrown, up to 1000. With 0 there is no buckle, whatever the rest says.
    pub amplitude_mm: f32,
    /// The length of the middle lobe, from 4 to 60, or MZT_ABSENT. The whole is three times as long.
    pub lobe_m: f32,
    /// The distance of the centre from the track's start, or MZT_ABSENT.
    pub centre_m: f32,
    /// 1 for right, -1 for left, and 0 to leave it out.
    pub side: i32,
}

/// A value of the `cwr` attribute: the state of continuously welded rail.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_cwr {
    /// The temperature at which the rail is free of stress, from -20 to 60; by default 26.
    pub neutral_c: f32,
    /// How well the ballast holds the track, from 0, the best, to 2; by default 1.
    pub grade: u32,
    /// 1 if work on the track has lately disturbed the ballast.
    pub worked: u32,
}

impl From<Option<Buckle>> for mzt_buckle {
    fn from(buckle: Option<Buckle>) -> Self {
        let buckle = buckle.unwrap_or(Buckle::new(0.0));
        Self {
            amplitude_mm: buckle.amplitude_mm,
            lobe_m: buckle.lobe_m.unwrap_or(MZT_ABSENT as f32),
            centre_m: buckle.centre_m.unwrap_or(MZT_ABSENT as f32),
            side: buckle.side.map_or(0, Hand::sign),
        }
    }
}

impl TryFrom<mzt_buckle> for Option<Buckle> {
    type Error = Error;

    fn try_from(given: mzt_buckle) -> Result<Self> {
        if given.amplitude_mm == 0.0 {
            return Ok(None);
        }
        if !(-1..=1).contains(&given.side) {
            return Err(refusal!(
                Invalid,
                "the buckle's side is {}; it must be -1, 0 or 1",
                given.side
            ));
        }
        // Adding zero turns -0 into 0.
        let field = |m: f32| (m != MZT_ABSENT as f32).then_some(m + 0.0);
        Ok(Some(Buckle {
            amplitude_mm: given.amplitude_mm,
            lobe_m: field(given.lobe_m),
            centre_m: field(given.centre_m),
            side: Hand::of_sign(given.side as f32),
        }))
    }
}

by_fields!(Cwr => mzt_cwr: neutral_c, grade, worked);

impl TryFrom<mzt_cwr> for Cwr {
    type Error = Error;

    fn try_from(given: mzt_cwr) -> Result<Self> {
        let too_high = |_| {
            refusal!(
                Invalid,
                "the cwr's grade is {}, outside 0 to 2",
                given.grade
            )
        };
        Ok(Self {
            neutral_c: given.neutral_c,
            grade: given.grade.try_into().map_err(too_high)?,
            worked: flag(given.worked, "worked")?,
        })
    }
}

/// The `name_key` of a description: the 64-bit FNV-1a hash of the track's name as the simulator holds
/// it, in lower case. An empty name gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_name_key(
    name: *const c_char,
    length: usize,
    key: *mut u64,
) -> mzt_status {
    entry!(|c| c
        .out(key, "key")?
        .set(name_key(c.bytes(name, length, "name")?)))
}
