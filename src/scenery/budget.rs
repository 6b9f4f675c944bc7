//! What one read may spend, so that no input takes long or much memory.

use crate::error::{Error, Result};
use crate::limits;

/// What is left under one limit.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    left: usize,
    limit: usize,
    unit: &'static str,
}

impl Allowance {
    fn new(limit: usize, unit: &'static str) -> Self {
        Self {
            left: limit,
            limit,
            unit,
        }
    }

    #[inline]
    pub(super) fn spend(&mut self, amount: usize) -> Result<()> {
        self.left = self
            .left
            .checked_sub(amount)
            .ok_or_else(|| self.refusal())?;
        Ok(())
    }

    /// Adds to a list, and pays for the room.
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            // Doubling could overshoot the limit by as much again.
            let more = list.len() / 8 + 64;
            self.spend(more * size_of::<T>())?;
            list.try_reserve_exact(more).map_err(|_| out_of_memory())?;
        }
        list.push(item);
        Ok(())
    }

    #[cold]
    fn refusal(&self) -> Error {
        let Self { limit, unit, .. } = self;
        Error::Limit(format!("the scenery is past the limit of {limit} {unit}"))
    }
}

pub(super) fn out_of_memory() -> Error {
    Error::Limit("there is not enough memory for the scenery".into())
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) memory: Allowance,
    pub(super) file_names: Allowance,
    pub(super) includes: Allowance,
    pub(super) text: Allowance,
    pub(super) words: Allowance,
    pub(super) tracks: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            memory: Allowance::new(limits::MAX_SCENERY_BYTES, "bytes of memory"),
            file_names: Allowance::new(limits::MAX_FILE_NAMES, "different file names"),
            includes: Allowance::new(limits::MAX_INCLUDES, "includes"),
            text: Allowance::new(
                limits::MAX_EXPANDED_BYTES,
                "bytes of text with its includes expanded",
            ),
            words: Allowance::new(
                limits::MAX_EXPANDED_WORDS,
                "words with its includes expanded",
            ),
            tracks: Allowance::new(limits::MAX_TRACKS, "tracks"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{ReadOptions, Reader};
    use super::*;

    /// Each limit is tried small, since reaching the real ones takes seconds in a debug build.
    #[test]
    fn an_include_that_doubles_itself_stops_at_whichever_limit_comes_first() {
        let root = tempfile::tempdir().unwrap();
        for level in 0..30 {
            let next = level + 1;
            let text = format!("include {next}.inc (p1)a end include {next}.inc (p1)b end");
            std::fs::write(root.path().join(format!("{level}.inc")), text).unwrap();
        }
        let leaf = "include (p1).inc end\n\
            node 1 0 (p1) track normal 1 1 1 1 1 1 flat unvis 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack";
        std::fs::write(root.path().join("30.inc"), leaf).unwrap();

        let allowances: [fn(&mut Budget) -> &mut Allowance; 6] = [
            |budget| &mut budget.memory,
            |budget| &mut budget.file_names,
            |budget| &mut budget.includes,
            |budget| &mut budget.text,
            |budget| &mut budget.words,
            |budget| &mut budget.tracks,
        ];
        for allowance in allowances {
            let mut budget = Budget::default();
            let small = allowance(&mut budget);
            *small = Allowance::new(small.limit / 1000, small.unit);
            let expected = small.refusal().to_string();
            let options = ReadOptions::default();
            let reader = Reader::new(Some(root.path()), &options, budget).unwrap();
            let error = reader
                .read_text("top", b"include 0.inc x end".into())
                .unwrap_err();
            assert!(
                matches!(&error, Error::Limit(text) if text.ends_with(&expected)),
                "{error}"
            );
        }
    }
}
