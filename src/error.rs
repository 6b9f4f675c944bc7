//! Why a call was refused.

use crate::phrase::{Phrase, Value, phrase};

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument that has no meaning, such as NaN or a path that the track does not have.
    #[error("{0}")]
    Invalid(Phrase),
    /// An id that is stale, or belongs to another network.
    #[error("no such track: the id is stale, not yet committed, or from another network")]
    UnknownTrack,
    /// A buffer with less room than the call needs.
    #[error("{0}")]
    ShortBuffer(Phrase),
    /// Input past one of the [`limits`](crate::limits).
    #[error("{0}")]
    Limit(Phrase),
    /// A file that could not be read.
    #[error("{0}")]
    Io(Phrase),
    /// A fault of the library itself.
    #[error("internal fault: {0}")]
    Internal(Phrase),
}

/// An error of some kind that only a programmer can cause, so that its words need no code.
macro_rules! refusal {
    ($kind:ident, $($words:tt)*) => {
        $crate::error::Error::$kind(format!($($words)*).into())
    };
}
pub(crate) use refusal;

/// The result of a call that may be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Refuses a value that is NaN, infinite or further than `limit` from zero.
#[inline]
pub(crate) fn check_magnitude(
    name: impl Into<Value>,
    value: impl Into<f64>,
    limit: f64,
) -> Result<()> {
    let value: f64 = value.into();
    if value.abs() <= limit {
        Ok(())
    } else {
        Err(Error::out_of_range(name.into(), value, limit))
    }
}

/// The words for a value that is not in its range.
pub(crate) fn outside<N: Into<Value>>(
    what: impl Into<Value>,
    value: impl Into<Value>,
    least: N,
    most: N,
) -> Phrase {
    phrase!(
        "outside",
        "{what} is {value}, outside {least} to {most}",
        what,
        value,
        least,
        most
    )
}

impl From<Error> for Phrase {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(cause)
            | Error::ShortBuffer(cause)
            | Error::Limit(cause)
            | Error::Io(cause) => cause,
            other => other.to_string().into(),
        }
    }
}

impl Error {
    #[cold]
    fn out_of_range(what: Value, value: f64, limit: f64) -> Self {
        if !value.is_finite() {
            return Self::Invalid(phrase!(
                "not-finite",
                "{what} is {value}, not a finite number",
                what,
                value
            ));
        }
        // Written out, a huge number would fill the screen. Rounding outwards keeps it past the limit.
        let value = if value.abs() < 1e12 {
            ((value.abs() * 1000.0).ceil().copysign(value) / 1000.0).to_string()
        } else {
            format!("{value:e}")
        };
        Self::Limit(phrase!(
            "past-limit",
            "{what} is {value}, past the limit of {limit}",
            what,
            value,
            limit
        ))
    }

    pub(crate) fn from_panic(payload: &(dyn std::any::Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Self::Internal(text.unwrap_or("a panic without a message").into())
    }
}
