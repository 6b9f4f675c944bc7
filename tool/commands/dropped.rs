//! Files that are dropped on the program. They come as its only arguments.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::messages::message;
use crate::support::console;

/// No command or option has a dot or a folder in it, so a mistyped one is not taken for a file.
pub(super) fn are_dropped_files(args: &[OsString]) -> bool {
    let is_file = |arg: &OsString| {
        let path = Path::new(arg);
        !arg.as_encoded_bytes().starts_with(b"-")
            && (path.extension().is_some() || path.components().count() > 1)
    };
    !args.is_empty() && args.iter().all(is_file)
}

/// The window that a drop opens closes with the program, and would take its last message along.
pub(super) fn keep_window_open() {
    if cfg!(windows) && io::stdin().is_terminal() && io::stderr().is_terminal() {
        console::note(message!("view-press-enter"));
        let _ = io::stdin().read_line(&mut String::new());
    }
}
