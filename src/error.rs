//! Why a call was refused.

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument that has no meaning, such as NaN or a path that the track does not have.
    #[error("{0}")]
    Invalid(String),
    /// An id that is stale, or belongs to another network.
    #[error("no such track: the id is stale, not yet committed, or from another network")]
    UnknownTrack,
    /// A buffer with less room than the call needs.
    #[error("{0}")]
    ShortBuffer(String),
    /// Input past one of the [`limits`](crate::limits).
    #[error("{0}")]
    Limit(String),
    /// A file that could not be read.
    #[error("{0}")]
    Io(String),
    /// A fault of the library itself.
    #[error("internal fault: {0}")]
    Internal(String),
}

/// The result of a call that may be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Refuses a value that is NaN, infinite or further than `limit` from zero.
#[inline]
pub(crate) fn check_magnitude(name: &str, value: impl Into<f64>, limit: f64) -> Result<()> {
    let value: f64 = value.into();
    if value.abs() <= limit {
        Ok(())
    } else {
        Err(Error::out_of_range(name, value, limit))
    }
}

impl Error {
    #[cold]
    fn out_of_range(name: &str, value: f64, limit: f64) -> Self {
        if !value.is_finite() {
            return Self::Invalid(format!("{name} is {value}, not a finite number"));
        }
        // Written out, a huge number would fill the screen. Rounding outwards keeps it past the limit.
        let value = if value.abs() < 1e12 {
            ((value.abs() * 1000.0).ceil().copysign(value) / 1000.0).to_string()
        } else {
            format!("{value:e}")
        };
        Self::Limit(format!("{name} is {value}, past the limit of {limit}"))
    }

    pub(crate) fn from_panic(payload: &(dyn std::any::Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Self::Internal(text.unwrap_or("a panic without a message").into())
    }
}
