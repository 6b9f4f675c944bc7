//! The small text files that an author keeps beside a scenery.

use std::path::Path;

use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};

const MAX_BYTES: u64 = 16 << 20;

/// Reads text in any encoding and with any line ends that a scenery may have.
pub(crate) fn read_text(path: &Path) -> Outcome<String> {
    let unreadable =
        |cause: Message| Failure::Usage(message!("cannot-read", path = path.display(), cause));
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(error.into()))?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(unreadable(message!("expected-small-file")));
    }
    let bytes = std::fs::read(path).map_err(|error| unreadable(error.into()))?;
    let text = with_plain_line_ends(&maszyna_track::scenery::decode(&bytes));
    // Text that is pasted from a web page brings these along.
    Ok(text.replace('\u{a0}', " "))
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
