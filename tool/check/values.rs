//! Values of `velocity` that look mistyped, and values of `uneven` that are too high or switch
//! others off.

use maszyna_track::{Amounts, End, Track, TrackKind};
use rustc_hash::FxHashSet;

use super::draft::{Draft, Mention, Severity};
use super::fault::Fault;
use super::linking::Linking;
use super::tip::middle;
use super::words;
use crate::railway::id14::passed_limit_mm;
use crate::railway::speeds::{FASTEST_LINE_KMH, SLOWEST_LINE_KMH, Speeds};
use crate::railway::way::Way;
use crate::railway::world::World;

/// The components that a track passes on to switches.
const COMPONENTS: [fn(Amounts) -> f32; 2] = [|amounts| amounts.up_mm, |amounts| amounts.side_mm];

pub(super) fn check(world: &World, speeds: &Speeds, linking: &Linking, drafts: &mut Vec<Draft>) {
    drafts.extend((0..linking.tips.len()).filter_map(|tip| odd_velocity(linking, tip)));
    drafts.extend(Way::all(&world.snapshot).filter_map(|way| over_limit(world, speeds, way)));
    let mut seen = FxHashSet::default();
    for seed in world.snapshot.tracks().filter(|track| is_switch(track)) {
        if !seen.insert(seed.id()) {
            continue;
        }
        let (mut switches, mut plains, mut next) = (vec![seed], Vec::new(), 0);
        while let Some(&switch) = switches.get(next) {
            next += 1;
            let links = End::ALL.into_iter().filter_map(|end| switch.link(end));
            for other in links.filter_map(|link| world.snapshot.track(link.to.track).ok()) {
                if !is_switch(other) {
                    plains.push(other);
                } else if seen.insert(other.id()) {
                    switches.push(other);
                }
            }
        }
        plains.sort_by_key(|track| track.id());
        plains.dedup_by_key(|track| track.id());
        check_group(world, &switches, &plains, drafts);
    }
}

fn is_switch(track: &Track) -> bool {
    track.desc().kind == TrackKind::Switch
}

/// A speed that no train runs at, or one that has a digit more or less than on both sides of it.
/// A round speed under those is a speed restriction.
fn odd_velocity(linking: &Linking, first: usize) -> Option<Draft> {
    let tip = Some(linking.tips[first]).filter(|tip| tip.end == End::P1 && tip.is_railway())?;
    let kmh = tip.entry.velocity_kmh?;
    let [behind, ahead] =
        [first, first + 1].map(|end| linking.tips[linking.joined(end)?].entry.velocity_kmh);
    let around_kmh = behind.filter(|&around| behind == ahead && around >= SLOWEST_LINE_KMH);
    let lacks_a_digit =
        |around: f64| around >= 100.0 && kmh == (around / 10.0).floor() && kmh % 5.0 != 0.0;
    let has_spare_digit = |around: f64| kmh > 200.0 && kmh >= 5.0 * around;
    let is_odd = kmh.abs() > FASTEST_LINE_KMH
        || around_kmh.is_some_and(|around| lacks_a_digit(around) || has_spare_digit(around));
    let place = words::of(tip.entry).velocity.filter(|_| is_odd)?;
    let draft = Draft::new(
        Severity::Warning,
        Fault::OddVelocity { kmh, around_kmh },
        place,
    );
    Some(draft.on(tip.whole(), tip.middle()))
}

fn over_limit(world: &World, speeds: &Speeds, way: Way) -> Option<Draft> {
    let (track, speed) = (way.track_in(&world.snapshot), speeds.on(world, way));
    let up_mm = track.desc().declared_amounts(way.path).up_mm;
    let limit_mm = passed_limit_mm(up_mm, speed.kmh)?;
    let fault = Fault::OverLimit {
        up_mm,
        limit_mm,
        speed,
    };
    let draft = Draft::new(
        Severity::Warning,
        fault,
        words::uneven(world.entry(way.track)),
    )
    .on(
        Mention::Path(world.index(way.track), way.path),
        middle(track, way.path),
    );
    Some(draft.weighing((up_mm / limit_mm).into()))
}

/// Names the tracks that hold a group of directly joined switches flat against their values.
fn check_group(world: &World, switches: &[&Track], plains: &[&Track], drafts: &mut Vec<Draft>) {
    // For each component and path, the switches that ask for it in vain.
    let held = COMPONENTS.map(|of| {
        [0, 1].map(|path| {
            let is_held = |switch: &&Track| {
                of(switch.desc().declared_amounts(path)) > 0.0
                    && of(switch.paths()[path].amounts()) == 0.0
            };
            switches.iter().copied().filter(is_held).collect::<Vec<_>>()
        })
    });
    for &track in plains.iter().chain(switches) {
        let (mut lacking, mut victims): (_, &[&Track]) = ([false; 2], &[]);
        for ((of, held), lacking) in COMPONENTS.iter().zip(&held).zip(&mut lacking) {
            let lacks = |&path: &usize| of(track.desc().declared_amounts(path)) == 0.0;
            let most = (0..2)
                .filter(lacks)
                .map(|path| &held[path])
                .max_by_key(|held| held.len());
            if let Some(most) = most.filter(|most| !most.is_empty()) {
                *lacking = true;
                victims = if most.len() > victims.len() {
                    most
                } else {
                    victims
                };
            }
        }
        let Some(first) = victims.first() else {
            continue;
        };
        let [ours, theirs] = [track, first].map(|track| Mention::Track(world.index(track.id())));
        let fault = Fault::FlatSwitch {
            lacks: lacking,
            switches: victims.len(),
        };
        let draft = Draft::new(
            Severity::Warning,
            fault,
            words::uneven(world.entry(track.id())),
        )
        .on(ours, middle(track, 0))
        .against(theirs, words::uneven(world.entry(first.id())));
        drafts.push(draft.weighing(victims.len() as f64));
    }
}
