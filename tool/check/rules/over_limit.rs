//! A vertical value that is over the Id-14 limit for its speed.

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::middle;
use crate::check::words;
use crate::messages::message;
use crate::railway::id14::passed_limit_mm;
use crate::railway::speeds::Speeds;
use crate::railway::way::Way;
use crate::railway::world::World;

pub(super) const CODE: &str = "over-limit";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let ways = Way::all(&facts.world.snapshot);
    ways.filter_map(|way| over_limit(facts.world, facts.speeds, way))
        .collect()
}

fn over_limit(world: &World, speeds: &Speeds, way: Way) -> Option<Draft> {
    let (track, speed) = (way.track_in(&world.snapshot), speeds.on(world, way));
    let up_mm = track.desc().declared_amounts(way.path).up_mm;
    let limit_mm = passed_limit_mm(up_mm, speed.kmh)?;
    let message = message!("too-uneven", mm = up_mm, speed);
    let advice = message!("too-uneven-advice", kmh = speed.kmh, mm = limit_mm);
    let place = words::uneven(world.entry(way.track));
    let draft = Draft::new(Severity::Warning, place, message, advice).on(
        Mention::Path(world.index(way.track), way.path),
        middle(track, way.path),
    );
    Some(draft.weighing((up_mm / limit_mm).into()))
}
