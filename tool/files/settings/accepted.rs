//! The findings that the author accepts or ignores.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::setup::Setup;
use super::stored::Listed;
use crate::check::{Accepted, codes};
use crate::files::user_file::read_text;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

#[derive(Args, Default)]
pub(crate) struct AcceptedArgs {
    /// Pass over the findings whose keys are in this file, one on each line
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,

    /// Pass over these kinds of finding, with commas between them
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = PossibleValuesParser::new(codes()), hide_possible_values = true)]
    ignore: Vec<String>,
}

impl AcceptedArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.accepted.as_deref()
    }

    pub(crate) fn read(&self, setup: &Setup) -> Outcome<Accepted> {
        let text = match (self.input(), &setup.stored.accepted) {
            (Some(path), _) => read_text(path)?,
            (None, Listed::File(path)) => read_text(path.existing()?)?,
            (None, Listed::Here(keys)) => {
                String::from_iter(keys.iter().map(|key| key.value.replace('\n', " ") + "\n"))
            }
        };
        let mut accepted = Accepted::parse(&text).map_err(|line| {
            let place = self.locate(setup, line);
            Failure::Usage(message!("expected-key", place))
        })?;
        accepted.ignore(match self.ignore.is_empty() {
            true => &setup.stored.ignore,
            false => &self.ignore,
        });
        Ok(accepted)
    }

    /// Where a line of what was [read](Self::read) stands, as `FILE:LINE`.
    pub(crate) fn locate(&self, setup: &Setup, line: usize) -> String {
        let path = match (self.input(), &setup.stored.accepted) {
            (Some(path), _) => path,
            (None, Listed::File(path)) => &path.value,
            (None, Listed::Here(keys)) => return keys[line - 1].place.clone(),
        };
        format!("{}:{line}", path.display())
    }
}
