//! Values of `uneven` that are too high, or that switch others off.

use maszyna_track::{Amounts, End, Track, TrackKind};
use rustc_hash::FxHashSet;

use super::finding::{Finding, Findings, Severity, that, this};
use super::kind::Kind;
use super::shapes::middle;
use crate::grade::passed_limit_mm;
use crate::railway::world::World;
use crate::survey::Speeds;
use crate::survey::line::Way;

type Component = fn(Amounts) -> f32;

/// The components that a track passes on to switches.
const COMPONENTS: [(&str, Component); 2] = [
    ("vertical", |amounts| amounts.up_mm),
    ("sideways", |amounts| amounts.side_mm),
];

pub(super) fn check(world: &World, speeds: &Speeds, findings: &mut Findings) {
    for way in Way::all(world) {
        check_limit(world, speeds, way, findings);
    }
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
        check_group(world, &switches, &plains, findings);
    }
}

fn is_switch(track: &Track) -> bool {
    track.desc().kind == TrackKind::Switch
}

fn check_limit(world: &World, speeds: &Speeds, way: Way, findings: &mut Findings) {
    let Way {
        track, index, path, ..
    } = way;
    let (up_mm, speed) = (
        track.desc().declared_amounts(path).up_mm,
        speeds.of(index, path),
    );
    let Some(limit_mm) = passed_limit_mm(up_mm, speed.kmh) else {
        return;
    };
    let on_path = match is_switch(track) {
        true => [" on p1-p2", " on p3-p4"][path],
        false => "",
    };
    let message = format!(
        "{} has a vertical value of {up_mm} mm{on_path}, at {speed}",
        this(world, track)
    );
    let finding = Finding::on_value(world, track, middle(track, path), message);
    let advice = format!(
        "at {} km/h, keep the vertical value within {limit_mm} mm, or lower the speed",
        speed.kmh
    );
    let finding = finding.weighing((up_mm / limit_mm).into());
    findings.add(Severity::Warning, Kind::OverLimit, advice, finding);
}

/// Names the tracks that hold a group of directly joined switches flat against their values.
fn check_group(world: &World, switches: &[&Track], plains: &[&Track], findings: &mut Findings) {
    // For each component and path, the switches that ask for it in vain.
    let held = COMPONENTS.map(|(_, of)| {
        [0, 1].map(|path| {
            let is_held = |switch: &&Track| {
                of(switch.desc().declared_amounts(path)) > 0.0
                    && of(switch.paths()[path].amounts()) == 0.0
            };
            switches.iter().copied().filter(is_held).collect::<Vec<_>>()
        })
    });
    for &track in plains.iter().chain(switches) {
        let (mut lacking, mut victims): (Vec<&str>, &[&Track]) = (Vec::new(), &[]);
        for ((name, of), held) in COMPONENTS.iter().zip(&held) {
            let lacks = |&path: &usize| of(track.desc().declared_amounts(path)) == 0.0;
            let most = (0..2)
                .filter(lacks)
                .map(|path| &held[path])
                .max_by_key(|held| held.len());
            if let Some(most) = most.filter(|most| !most.is_empty()) {
                lacking.push(name);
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
        let others = match victims.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more joined to it"),
        };
        let message = format!(
            "{} has no {} value, so there is none on {}{others}",
            this(world, track),
            lacking.join(" or "),
            that(world, first)
        );
        let finding = Finding::on_value(world, track, middle(track, 0), message);
        let advice = "give the track a value with that component; beside a switch even 0.1 will do";
        findings.add(
            Severity::Warning,
            Kind::FlatSwitch,
            advice,
            finding.weighing(victims.len() as f64),
        );
    }
}
