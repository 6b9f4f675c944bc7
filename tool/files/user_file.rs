//! The small text files that an author keeps beside a scenery. Errors name the file and the line.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};

const MAX_BYTES: u64 = 16 << 20;

/// Reads text in any encoding that a scenery may have.
pub(crate) fn read_text(path: &Path) -> Outcome<String> {
    let unreadable =
        |cause: Message| Failure::Usage(message!("cannot-read", path = path.display(), cause));
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(error.into()))?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES {
        return Err(unreadable(message!("expected-small-file")));
    }
    let bytes = std::fs::read(path).map_err(|error| unreadable(error.into()))?;
    Ok(maszyna_track::scenery::decode(&bytes).into_owned())
}

/// A file's text, which can say where a fault in it lies.
pub(crate) struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl<'a> TomlFile<'a> {
    pub(crate) fn read(path: &'a Path) -> Outcome<Self> {
        let text = read_text(path)?;
        Ok(Self { path, text })
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Outcome<T> {
        toml::from_str(&self.text).map_err(|error| {
            let cause = Message::from(&error);
            self.refusal(error.span().map_or(0, |span| span.start), cause)
        })
    }

    /// Refuses the file for what stands at a byte of its text.
    pub(crate) fn refusal(&self, offset: usize, cause: Message) -> Failure {
        let line = self.text.as_bytes()[..offset].split(|&byte| byte == b'\n');
        Failure::misusing(format!("{}:{}", self.path.display(), line.count()), cause)
    }
}
