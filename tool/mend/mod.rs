//! Making the fixes that have one safe answer. Nothing here prints or writes.
//!
//! The fixes of a round are made in memory, and the result is read and checked afresh. If it has a
//! finding that was not there before, the fix nearest to that is dropped and the round is tried
//! again. Rounds go on until one makes no fix.

mod doubt;
mod edits;
mod harm;
mod removal;
mod rounds;

pub(crate) use doubt::Doubt;
pub(crate) use rounds::{Item, Mended, mend};
