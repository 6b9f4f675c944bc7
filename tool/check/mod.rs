//! What will go wrong in the simulator. Each kind of finding is a file in [`rules`].

mod accepted;
mod draft;
mod facts;
mod finding;
mod key;
mod linking;
mod mention;
mod needless;
mod phrases;
mod rules;
mod stops;
mod text;
mod tip;
mod wiring;
mod words;

use maszyna_track::TrackId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::railway::pantograph::{Loss, OPEN_GAP_M, Pantograph, Standing, Wires};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::Outcome;
pub(crate) use accepted::{Accepted, Sifted};
pub(crate) use draft::{Number, Remedy, Removal, Severity};
use facts::Facts;
pub(crate) use finding::{Finding, Group, codes, tally};
use linking::Linking;
pub(crate) use rules::OF_TURNOUTS;
use stops::Stops;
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
    let all = Linking::new(world, |_| true);
    let duplicates = needless::duplicates(&all);
    let repeats: FxHashSet<usize> = duplicates
        .iter()
        .map(|pair| all.tips[pair[0]].index)
        .collect();
    let without = (!repeats.is_empty()).then(|| Linking::new(world, |at| !repeats.contains(&at)));
    let linking = without.as_ref().unwrap_or(&all);
    let facts = Facts {
        world,
        speeds,
        with_duplicates: (&all, duplicates),
        spares: needless::spares(linking),
        stops: Stops::new(world.scenery, linking),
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
    for (_, draft) in &mut drafts {
        // A fault that has no place on the map is in the text, and may reach beyond its track.
        if draft.position.is_some() && draft.subject.track().is_some_and(|at| facts.stops.has(at)) {
            draft.severity = Severity::Warning;
        }
    }
    finding::gather(world.scenery, drafts)
}
