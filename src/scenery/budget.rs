//! What one read may spend, so that no input takes long or much memory.

use crate::error::{Error, Result};
use crate::limits;
use crate::phrase::{Term, phrase};

#[derive(Clone, Copy)]
pub(super) enum Cost {
    Memory,
    FileNames,
    Includes,
    Text,
    Words,
    Tracks,
}

/// The limit and the unit of each cost.
const LIMITS: [(usize, Term); 6] = [
    (
        limits::MAX_SCENERY_BYTES,
        Term("of-memory", "bytes of memory"),
    ),
    (
        limits::MAX_FILE_NAMES,
        Term("of-names", "different file names"),
    ),
    (limits::MAX_INCLUDES, Term("of-includes", "includes")),
    (
        limits::MAX_EXPANDED_BYTES,
        Term("of-text", "bytes of text with its includes expanded"),
    ),
    (
        limits::MAX_EXPANDED_WORDS,
        Term("of-words", "words with its includes expanded"),
    ),
    (limits::MAX_TRACKS, Term("of-tracks", "tracks")),
];

/// What is left under each limit. The first limit that is passed ends the read.
#[derive(Clone)]
pub(super) struct Budget {
    left: [usize; LIMITS.len()],
    refusal: Option<Error>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            left: LIMITS.map(|(limit, _)| limit),
            refusal: None,
        }
    }
}

impl Budget {
    /// A budget with a thousandth of one limit, and the words that its refusal ends with.
    #[cfg(test)]
    pub(super) fn short_of(cost: Cost) -> (Self, &'static str) {
        let mut budget = Self::default();
        budget.left[cost as usize] /= 1000;
        (budget, LIMITS[cost as usize].1.1)
    }

    /// Why the read has to end, once it has.
    #[inline]
    pub(super) fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// Ends the read if this is an error.
    #[inline]
    pub(super) fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.refuse(error)).ok()
    }

    #[cold]
    pub(super) fn refuse(&mut self, error: Error) {
        self.refusal.get_or_insert(error);
    }

    /// Pays, or ends the read.
    #[inline]
    pub(super) fn spend(&mut self, cost: Cost, amount: usize) -> Option<()> {
        let spent = self.try_spend(cost, amount);
        self.check(spent)
    }

    /// Pays, or leaves the error to the caller.
    #[inline]
    pub(super) fn try_spend(&mut self, cost: Cost, amount: usize) -> Result<()> {
        let left = &mut self.left[cost as usize];
        *left = left.checked_sub(amount).ok_or_else(|| past_limit(cost))?;
        Ok(())
    }

    /// Adds to a list, and pays for the room.
    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Option<()> {
        if list.len() == list.capacity() {
            // Doubling could overshoot the limit by as much again.
            let more = list.len() / 8 + 64.min(list.len() + 1);
            self.spend(Cost::Memory, more * size_of::<T>())?;
            self.check(list.try_reserve_exact(more).map_err(|_| out_of_memory()))?;
        }
        list.push(item);
        Some(())
    }
}

#[cold]
fn past_limit(cost: Cost) -> Error {
    let (limit, what) = LIMITS[cost as usize];
    Error::Limit(phrase!(
        "scenery-too-large",
        "the scenery is past the limit of {limit} {what}",
        limit,
        what
    ))
}

pub(super) fn out_of_memory() -> Error {
    Error::Limit(phrase!(
        "no-memory",
        "there is not enough memory for the scenery"
    ))
}
