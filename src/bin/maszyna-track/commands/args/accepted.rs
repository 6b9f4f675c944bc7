//! The file of findings that the author accepts.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::support::failure::{Failure, Outcome};
use crate::support::language::message;
use crate::support::user_file::read_text;
use crate::survey::check::Accepted;

#[derive(Args)]
pub(crate) struct AcceptedArgs {
    /// Pass over the findings whose keys are in this file, one on each line
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
}

impl AcceptedArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.accepted.as_deref()
    }

    pub(crate) fn read(&self) -> Outcome<Accepted> {
        let Some(path) = self.input() else {
            return Ok(Accepted::default());
        };
        Accepted::parse(&read_text(path)?)
            .map_err(|line| Failure::Usage(message!("expected-key", path = path.display(), line)))
    }
}
