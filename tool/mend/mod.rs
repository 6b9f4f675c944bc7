//! Making the fixes that have one safe answer. Nothing here prints or writes.
//!
//! The fixes of a round are made in memory, and the result is read and checked afresh. If it has a
//! finding that was not there before, the fix nearest to that is dropped and the round is tried
//! again. Rounds go on until one makes no fix, so a second run finds nothing more to do.

mod edits;
mod rounds;

pub(crate) use edits::Doubt;
pub(crate) use rounds::{Checked, Item, Mended, mend};
