//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::console;
use crate::messages::{Message, message};

/// What a command returns.
pub(crate) type Outcome<T = ExitCode> = Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The command line asks for something that cannot be done. Exit status 2.
    Usage(Message),
    /// The work failed. Exit status 1.
    Failed(Message),
    /// Whoever read the output has had enough, as `head` does. A quiet end.
    ClosedPipe,
}

impl Failure {
    /// Wrong use of an option or a file, which `subject` names.
    pub(crate) fn misusing(subject: impl Into<Message>, cause: impl Into<Message>) -> Self {
        Self::Usage(cause.into().about(subject))
    }

    /// A file that could not be written.
    pub(crate) fn writing(path: &Path, cause: impl Into<Message>) -> Self {
        Self::Failed(message!(
            "cannot-write",
            path = path.display(),
            cause = cause.into()
        ))
    }

    pub(crate) fn into_message(self) -> Message {
        match self {
            Self::Usage(message) | Self::Failed(message) => message,
            Self::ClosedPipe => io::Error::from(io::ErrorKind::BrokenPipe).into(),
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Failed(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        console::error(message);
        ExitCode::from(status)
    }
}

impl From<maszyna_track::Error> for Failure {
    fn from(error: maszyna_track::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// For writes to standard output. Those to a file go through [`Failure::writing`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(message!("cannot-print", cause = error)),
        }
    }
}
