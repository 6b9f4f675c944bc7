//! The C ABI: checks and conversions, no logic. The comments here are the header's manual.
//!
//! Each function's body goes through `entry!`, which catches panics, keeps the message and gives
//! the [`Caller`](call::Caller) through which all pointers are checked and used.

#![allow(unsafe_code, non_camel_case_types, unreachable_pub)]
#![cfg_attr(fuzzing, allow(missing_docs))]

#[macro_use]
mod call;

// The chapters of the header, which `build.rs` reads. A type comes before its first use.

/// # Statuses and the version
/// Every call that can fail returns an mzt_status.
mod status;

mod version;

/// # Values that many calls share
mod values;

/// # Unevenness
/// The `uneven` attribute says how bent a track is, in millimetres. The library turns that into waves
/// that depend only on the place in the scenery, and into dips at the rail joints. A host needs
/// mzt_uneven_init or mzt_uneven_parse. The other calls here are for editors and tests.
mod model;

mod uneven;

/// # Describing a track
/// An mzt_track_desc holds one `node ... track` entry of a scenery. Initialise it, fill in what the entry
/// says, and add it to a network. Its rail profile and its buckle are optional.
mod profile;

mod buckle;

mod description;

/// # Attributes as text
/// For a host that reads and writes scenery files itself, and leaves the attributes that shape a track
/// to the library.
mod attributes;

/// # The network
/// The network is the only thing that a host edits. A commit works out what follows from the edits, such
/// as links, shared joints and turnouts, and gives a snapshot. A track in a snapshot is called settled.
mod network;

/// # Asking a snapshot about tracks and paths
/// A path is one way across a track: a plain track has one, and a switch has two. Its design line is
/// where it would lie without unevenness.
mod snapshot;

mod path;

/// # Vehicles
/// For each vehicle and step: ask for the poses of its two bogie pivots, and make its body from those.
mod ride;

mod turnout;

/// # Buckles and heat
mod buckling;

/// # Meshes
/// A plan lists the chunks of some tracks, with their sizes. The host provides a buffer for each chunk,
/// and the library fills those. To draw a whole scenery for a moving camera, use the streamer instead.
mod context;

mod options;

mod plan;

mod build;

/// # What an edit changed
mod changes;

/// # The streamer
/// It merges the track around the cameras into batches, each as fine as its distance needs, and tells the
/// host in each frame which batches to start and to stop drawing.
mod stream;

/// # Reading a scenery
/// For a host that has no reader of its own.
mod scenery;

// These have nothing in the header.

mod convert;
mod floats;
mod lent;
mod linkage;
mod output;
mod seal;
mod unload;

#[cfg(test)]
pub(crate) mod tests;

/// The whole ABI, for the tests and the fuzz targets that call it from Rust.
#[cfg(any(test, fuzzing))]
#[cfg_attr(test, allow(unused_imports))]
pub mod abi {
    pub use super::output::Output;
    pub use super::{
        attributes::*, buckle::*, buckling::*, build::*, changes::*, context::*, description::*,
        model::*, network::*, options::*, path::*, plan::*, profile::*, ride::*, scenery::*,
        snapshot::*, status::*, stream::*, turnout::*, uneven::*, values::*, version::*,
    };
}
