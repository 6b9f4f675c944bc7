//! Files that are changed in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// The new bytes of files, by their paths without any folder of copies.
pub(crate) type Texts = BTreeMap<PathBuf, Vec<u8>>;
