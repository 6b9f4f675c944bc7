//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::console;

/// What a command returns.
pub(crate) type Outcome<T = ExitCode> = Result<T, Failure>;

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The command line asks for something that cannot be done. Exit status 2.
    Usage(String),
    /// The work failed. Exit status 1.
    Failed(String),
    /// Whoever read the output has had enough, as `head` does. A quiet end.
    ClosedPipe,
}

impl Failure {
    /// A file that could not be written.
    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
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
        Self::Failed(error.to_string())
    }
}

/// For writes to standard output. Those to a file go through [`Failure::writing`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }
}
