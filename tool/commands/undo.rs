//! `maszyna-track undo`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::files::history::{KEPT_WRITES, Undone, undo};
use crate::messages::message;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::text::plain;

/// Take back the last --write of `mend` or `grade`; run it again for the one before
///
/// Edits that you have made since are kept. If one is in the way, nothing changes, and you are told
/// where the backup is.
#[derive(Args)]
#[command(after_help = format!("The last {KEPT_WRITES} writes of each scenery are kept, in .maszyna-track in its root."))]
pub(super) struct UndoArgs {
    /// The scenery, or a file that the write changed
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

impl UndoArgs {
    pub(super) fn run(self) -> Outcome {
        let Undone {
            command,
            files,
            edited,
            left,
        } = undo(&self.file)?;
        let mut lines = vec![message!("undone", command, files)];
        lines.extend(
            (edited.iter()).map(|path| message!("undone-keeps-edits", path = path.display())),
        );
        lines.push(message!("undone-left", left));
        let lines = lines
            .iter()
            .map(|line| format!("{}\n", plain(&line.to_string())));
        console::print(&String::from_iter(lines))?;
        Ok(ExitCode::SUCCESS)
    }
}
