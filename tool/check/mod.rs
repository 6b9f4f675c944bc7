//! What will go wrong in the simulator. Each kind of finding is a file in [`rules`].

mod accepted;
mod draft;
mod facts;
mod finding;
mod linking;
mod mention;
mod needless;
mod phrases;
mod rules;
mod text;
mod tip;
mod wiring;
mod words;

use maszyna_track::TrackId;
use rustc_hash::FxHashMap;

use crate::railway::pantograph::{Loss, OPEN_GAP_M, Pantograph, Standing, Wires};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::Outcome;
pub(crate) use accepted::{Accepted, Sifted};
pub(crate) use draft::{Number, Remedy, Severity};
use facts::Facts;
pub(crate) use finding::{Finding, Group, codes, tally};
use linking::Linking;
use needless::Needless;
pub(crate) use rules::OF_TURNOUTS;
use wiring::Fault;

/// All findings, in groups that are mended alike: errors first, and in a group the worst first.
/// The scenery must have been read with its surroundings.
pub(crate) fn check(world: &World, speeds: &Speeds) -> Outcome<Vec<Group>> {
    Ok(findings(world, speeds, &Ridden::new(world, speeds)?))
}

/// The same, with how a pantograph fares on each track by the same ride.
pub(crate) fn check_with_standings(
    world: &World,
    speeds: &Speeds,
) -> Outcome<(Vec<Group>, FxHashMap<TrackId, Standing>)> {
    let ridden = Ridden::new(world, speeds)?;
    let standings = ridden.ride.standings(&ridden.wires, &ridden.losses)?;
    Ok((findings(world, speeds, &ridden), standings))
}

struct Ridden {
    wires: Wires,
    ride: Pantograph,
    losses: Vec<Loss>,
}

impl Ridden {
    fn new(world: &World, speeds: &Speeds) -> Outcome<Self> {
        world.check_length()?;
        let wires = Wires::of(world.scenery);
        let ride = Pantograph::new(world, speeds, &wires)?;
        let losses = ride.losses(&wires, OPEN_GAP_M)?;
        Ok(Self {
            wires,
            ride,
            losses,
        })
    }
}

fn findings(
    world: &World,
    speeds: &Speeds,
    Ridden {
        wires,
        ride,
        losses,
    }: &Ridden,
) -> Vec<Group> {
    let linking = Linking::new(world);
    let facts = Facts {
        world,
        speeds,
        needless: Needless::new(&linking),
        linking,
        wires,
        ride,
        wire_faults: Fault::all(ride, wires, losses),
    };
    let mut drafts = text::find(world);
    for rule in rules::RULES {
        drafts.extend(
            (rule.find)(&facts)
                .into_iter()
                .map(|draft| (rule.code, draft)),
        );
    }
    finding::gather(world.scenery, drafts)
}
