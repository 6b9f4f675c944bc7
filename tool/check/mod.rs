//! What will go wrong in the simulator.
//!
//! Each file of checks makes drafts, which hold a [`fault::Fault`] and its places. [`wording`]
//! makes messages of them.

mod accepted;
mod cant;
mod curves;
mod draft;
mod ends;
mod fault;
mod finding;
mod gauges;
mod kind;
mod kinks;
mod linking;
mod names;
mod needless;
mod shapes;
mod text;
mod tip;
mod turnouts;
mod values;
mod wire;
mod wording;
mod words;

use maszyna_track::Result;

use crate::railway::line::Line;
use crate::railway::pantograph::{Pantograph, Wires};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
pub(crate) use accepted::{Accepted, Sifted};
pub(crate) use draft::{Number, Remedy, Severity};
pub(crate) use finding::{Finding, Group, tally};
pub(crate) use kind::Kind;
use linking::Linking;
pub(crate) use names::has_all_names;

/// All findings, in groups that are mended alike: errors first, and in a group the worst first.
/// The scenery must have been read with its surroundings.
pub(crate) fn check(world: &World, speeds: &Speeds) -> Result<Vec<Group>> {
    Ok(check_and_ride(world, speeds)?.0)
}

/// The same, with the pantograph's ride that it took.
pub(crate) fn check_and_ride(world: &World, speeds: &Speeds) -> Result<(Vec<Group>, Pantograph)> {
    world.check_length()?;
    let (linking, lines) = (Linking::new(world), Line::all(world, speeds));
    let wires = Wires::of(world.scenery);
    let ride = Pantograph::new(world, speeds, &wires)?;
    let mut drafts = Vec::new();
    text::check(world, &linking, &mut drafts);
    names::check(world, &mut drafts);
    let needless = needless::check(&linking, &mut drafts);
    ends::check(&linking, &needless, &mut drafts);
    shapes::check(&linking, &mut drafts);
    cant::check(&linking, &mut drafts);
    kinks::check(&linking, &mut drafts);
    gauges::check(&linking, &mut drafts);
    curves::check(world, &lines, &mut drafts);
    values::check(world, speeds, &linking, &mut drafts);
    turnouts::check(world, &mut drafts);
    wire::check_breaks(world, speeds, &lines, &wires, &mut drafts)?;
    wire::check_gaps(world, speeds, &wires, &ride, &mut drafts);
    Ok((finding::gather(world.scenery, drafts), ride))
}
