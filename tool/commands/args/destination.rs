//! Where a command's result goes: to standard output, or to a file.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use maszyna_track::Scenery;

use crate::files::output::OutputFile;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::sheet::Dialect;

#[derive(Args)]
pub(crate) struct SaveArgs {
    /// Write to this file what would be printed, such as table.csv with --format excel
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl SaveArgs {
    /// `inputs` are the other files that the command reads.
    pub(crate) fn destination(
        &self,
        scenery: &Scenery,
        inputs: &[PathBuf],
    ) -> Outcome<Destination> {
        let file = self
            .save
            .as_deref()
            .map(|path| OutputFile::new(scenery, inputs, path));
        Ok(Destination(file.transpose()?))
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum SheetFormat {
    Tsv,
    /// CSV that Excel opens by a double click under Polish settings
    Excel,
}

impl From<SheetFormat> for Dialect {
    fn from(format: SheetFormat) -> Self {
        match format {
            SheetFormat::Tsv => Self::Tsv,
            SheetFormat::Excel => Self::Excel,
        }
    }
}

pub(crate) struct Destination(Option<OutputFile>);

impl Destination {
    pub(crate) fn data(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        if let Some(file) = &self.0 {
            return file.write(fill);
        }
        let mut out = console::stdout();
        Ok(fill(&mut out).and_then(|()| out.flush())?)
    }

    /// A list that the author is meant to edit.
    pub(crate) fn list(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let Some(file) = &self.0 else {
            return self.data(fill);
        };
        let mut list = Vec::new();
        fill(&mut list)?;
        file.write_list(&list)
    }

    pub(crate) fn json(&self, document: &impl serde::Serialize) -> Outcome<()> {
        self.data(|out| {
            serde_json::to_writer_pretty(&mut *out, document)?;
            writeln!(out)
        })
    }

    /// Text for people, whose styles only a terminal gets.
    pub(crate) fn text(&self, text: &str) -> Outcome<()> {
        match &self.0 {
            Some(file) => file.write(|out| write!(out, "{}", anstream::adapter::strip_str(text))),
            None => Ok(console::print(text)?),
        }
    }
}
