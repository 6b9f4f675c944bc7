//! What will go wrong in the simulator.

mod ends;
mod finding;
mod gauges;
mod joints;
mod kind;
mod linking;
mod pantograph;
mod shapes;
mod shifted;
mod text;
mod values;

use crate::railway::pantograph::Pantograph;

use super::Speeds;
use crate::railway::world::World;
use finding::Findings;
pub(crate) use finding::{Finding, Group, Severity};
pub(crate) use kind::codes;
use linking::Linking;
pub(crate) use pantograph::ride;

/// All findings, in groups that are mended alike: errors first, and in a group the worst first.
pub(crate) fn check(world: &World, speeds: &Speeds, ride: &Pantograph) -> Vec<Group> {
    let mut findings = Findings::default();
    let linking = Linking::new(world);
    text::check(world, &mut findings);
    shifted::check(world, &linking, &mut findings);
    let twins = shapes::check(world, &linking, &mut findings);
    ends::check(world, &linking, &twins, &mut findings);
    joints::check(world, &linking, &mut findings);
    gauges::check(world, &linking, &mut findings);
    values::check(world, speeds, &mut findings);
    pantograph::check(world, speeds, ride, &mut findings);
    findings.into_groups()
}
