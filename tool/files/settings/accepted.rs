//! The file of findings that the author accepts.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::check::Accepted;
use crate::files::user_file::read_text;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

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
