//! `blades` and `timbermodel`: what an entry says of a switch's parts.

use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::sync::Arc;

use super::buckle::check_range;
use crate::error::{Error, Result};
use crate::limits::MAX_MODEL_NAME_BYTES;
use crate::phrase::phrase;
use crate::text::decode_piece;

/// The `blades` attribute of a switch. A size of 0 is left to the library.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Blades {
    /// The distance from the toe to the heel, where a blade stops moving.
    pub heel_m: f32,
    /// How far a blade's tip moves.
    pub throw_m: f32,
}

impl Blades {
    pub(crate) fn validate(self) -> Result<()> {
        check_range("the blades' heel", Some(self.heel_m), 0.0..=f32::MAX)?;
        check_range("the blades' throw", Some(self.throw_m), 0.0..=f32::MAX)
    }
}

/// The `timbermodel` attribute of a railway track: what the host draws its timbers with. The
/// names keep their letter case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimberModel(Arc<[CString; 2]>);

impl TimberModel {
    /// Each `\` in the model's name becomes `/`. The skin `none` stands for the model's own.
    /// A name may not be empty, nor hold a NUL.
    pub fn new(model: impl AsRef<[u8]>, skin: impl AsRef<[u8]>) -> Result<Self> {
        let mut model = checked(model.as_ref())?.into_bytes();
        for byte in model.iter_mut().filter(|byte| **byte == b'\\') {
            *byte = b'/';
        }
        Ok(Self(Arc::new([checked(&model)?, checked(skin.as_ref())?])))
    }

    /// The model's file.
    pub fn model(&self) -> Cow<'_, str> {
        decode_piece(self.0[0].as_bytes())
    }

    /// Its skin.
    pub fn skin(&self) -> Cow<'_, str> {
        decode_piece(self.0[1].as_bytes())
    }

    /// The model and the skin, with the bytes that they were given in.
    pub(crate) fn names(&self) -> [&CStr; 2] {
        [&self.0[0], &self.0[1]]
    }
}

fn checked(name: &[u8]) -> Result<CString> {
    if name.len() > MAX_MODEL_NAME_BYTES {
        return Err(Error::Limit(phrase!(
            "long-timber-name",
            "a name of the timbers is longer than the limit of {limit} bytes",
            limit = MAX_MODEL_NAME_BYTES
        )));
    }
    let name = CString::new(name).ok().filter(|name| !name.is_empty());
    name.ok_or_else(|| {
        Error::Invalid(phrase!(
            "empty-timber-name",
            "a name of the timbers is empty or holds a NUL"
        ))
    })
}
