//! `--write` and `--out`.

use std::path::PathBuf;

use clap::Args;
use maszyna_track::Scenery;

use crate::files::Texts;
use crate::files::settings::SceneryArgs;
use crate::files::target::Target;
use crate::messages::{Message, message};
use crate::support::failure::Outcome;
use crate::support::text::plain;

#[derive(Args)]
pub(crate) struct WriteArgs {
    /// Change the scenery's own files; `maszyna-track undo` takes that back
    #[arg(long, conflicts_with_all = ["out", "demo"])]
    write: bool,

    /// Write copies of the files that change to this folder, outside the scenery root
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl WriteArgs {
    pub(crate) fn is_asked(&self) -> bool {
        self.write || self.out.is_some()
    }

    /// Refuses a wrong folder before the work. The result writes the changed files, if that was
    /// asked for, and returns a sentence on it.
    pub(crate) fn writer<'a>(
        &'a self,
        command: &'static str,
        args: &'a SceneryArgs,
        scenery: &'a Scenery,
    ) -> Outcome<impl Fn(&Texts) -> Outcome<Message> + 'a> {
        let target = Target::new(command, args, scenery, self.out.as_deref())?;
        Ok(move |texts: &Texts| {
            if !self.is_asked() {
                return Ok(message!("wrote-nothing"));
            }
            Ok(match (target.write(texts)?, &self.out) {
                (0, _) => message!("wrote-no-change"),
                (files, None) => message!(
                    "wrote-in-place",
                    files,
                    top = plain(&args.files[0].to_string_lossy())
                ),
                (files, Some(out)) => {
                    message!("wrote-files", files, folder = plain(&out.to_string_lossy()))
                }
            })
        })
    }
}
