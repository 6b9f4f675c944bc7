//! A track that lacks a component of `uneven`, and so holds it at zero on the switches beside it.

use maszyna_track::{Amounts, End, Track, TrackKind};
use rustc_hash::FxHashSet;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::middle;
use crate::check::words;
use crate::messages::message;
use crate::railway::world::World;

pub(super) const CODE: &str = "flat-switch";

/// The components that a track passes on to switches.
const COMPONENTS: [fn(Amounts) -> f32; 2] = [|amounts| amounts.up_mm, |amounts| amounts.side_mm];

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (world, mut seen, mut drafts) = (facts.world, FxHashSet::default(), Vec::new());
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
        check_group(world, &switches, &plains, &mut drafts);
    }
    drafts
}

fn is_switch(track: &Track) -> bool {
    track.desc().kind == TrackKind::Switch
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
        let lacking = match lacking {
            [true, true] => "both",
            [true, false] => "vertical",
            [false, _] => "sideways",
        };
        let message = message!("held-flat", lacking, more = victims.len() - 1);
        let place = words::uneven(world.entry(track.id()));
        let draft = Draft::new(
            Severity::Warning,
            place,
            message,
            message!("held-flat-advice"),
        )
        .on(ours, middle(track, 0))
        .against(theirs, words::uneven(world.entry(first.id())));
        drafts.push(draft.weighing(victims.len() as f64));
    }
}
