//! The two promises of docs/guarantees.md, for Rust programs and for stored files.
//!
//! Each release has a folder here, which later changes must leave as it is. `make check-releases` and
//! `make check-abi` use the `commit` in it for programs in C and C++.

#[rustfmt::skip]
#[path = "1.0.0/items.rs"]
mod items_1_0_0;
#[cfg(feature = "cli")]
mod stored;
