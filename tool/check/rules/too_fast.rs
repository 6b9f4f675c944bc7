//! Curves and kinks in which the simulator derails a train at the track's speed.
//!
//! It takes the radius from the angle between a vehicle's two bogies, and derails the vehicle once
//! the sideways acceleration that cant leaves, over gravity, passes its gauge over its height.

use glam::Vec3Swizzles;
use maszyna_track::TrackId;
use rustc_hash::FxHashSet;

use super::kink::steering;
use super::{control_vector_sign, doubles_back, odd_cant, odd_gauge};
use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::Tip;
use crate::check::tip::{FILLER_M, middle};
use crate::check::words;
use crate::messages::message;
use crate::railway::line::{Leg, Line};
use crate::railway::speeds::Source;
use crate::railway::world::World;
use crate::support::text::fixed;
use maszyna_track::End;

pub(super) const CODE: &str = "too-fast";

/// A common locomotive, the EU07.
const BOGIES_APART_M: f64 = 8.55;
const HEIGHT_M: f64 = 4.34;
/// Vehicles on a narrower gauge are lower.
const NARROW_GAUGE_M: f64 = 1.2;
const NARROW_HEIGHT_M: f64 = 3.3;
/// The damage flag of loose rails, on which the simulator counts the acceleration so many times.
const LOOSE_RAILS: (u32, f64) = (4, 1.4);
const GRAVITY_M_S2: f64 = 9.81;
/// No train gains or loses speed faster, so none is at full speed next to a slow track.
const SPEED_CHANGE_M_S2: f64 = 1.0;
const STEP_M: f64 = 1.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    // Tracks whose shape has a finding of its own are passed over.
    let rules = [
        control_vector_sign::find,
        doubles_back::find,
        odd_cant::find,
        odd_gauge::find,
    ];
    let (world, others) = (facts.world, rules.iter().flat_map(|find| find(facts)));
    let misshapen = others.filter_map(|draft| Some(world.track(draft.subject.track()?)?.id()));
    let misshapen: FxHashSet<TrackId> = misshapen.collect();
    let lines = Line::all(world, facts.speeds);
    let legs = lines
        .iter()
        .flat_map(|line| line.legs.iter().zip(dangers(world, line, &misshapen)));
    legs.filter_map(|(leg, danger)| Some(draft(world, leg, danger?)))
        .collect()
}

/// The worst place of a leg.
#[derive(Clone, Copy)]
struct Danger {
    line_m: f64,
    radius_m: f64,
    kmh: f64,
    top_kmh: f64,
}

fn dangers(world: &World, line: &Line, misshapen: &FxHashSet<TrackId>) -> Vec<Option<Danger>> {
    let caps = speed_caps(world, line);
    let mut worst: Vec<Option<Danger>> = vec![None; line.legs.len()];
    let steps = ((line.length_m - BOGIES_APART_M) / STEP_M + 1.0) as u32;
    for line_m in (0..steps).map(|step| BOGIES_APART_M / 2.0 + STEP_M * f64::from(step)) {
        let index = line.leg_at(line_m);
        let leg = &line.legs[index];
        let bogie = |side: f64| {
            let line_m = line_m + side * BOGIES_APART_M / 2.0;
            let leg = &line.legs[line.leg_at(line_m)];
            let is_sound = leg.length_m >= FILLER_M && !misshapen.contains(&leg.way.track);
            is_sound.then(|| leg.path().direction(leg.on_path_m(line_m)).xz() * leg.sign())
        };
        if leg.speed.is_guess() || misshapen.contains(&leg.way.track) {
            continue;
        }
        let Some((back, front)) = bogie(-1.0).zip(bogie(1.0)) else {
            continue;
        };
        let right_rad = back.angle_to(front);
        let radius_m = BOGIES_APART_M / (2.0 * (right_rad.abs() / 2.0).sin());
        let along_m = line_m - leg.start_m;
        let [from_behind, from_ahead] = [(0, along_m), (1, leg.length_m - along_m)]
            .map(|(side, m)| caps[index][side] + 2.0 * SPEED_CHANGE_M_S2 * m);
        let kmh = leg.speed.kmh.min(3.6 * from_behind.min(from_ahead).sqrt());

        let gauge_m = f64::from(leg.track.desc().width_m);
        let height_m = if gauge_m < NARROW_GAUGE_M {
            NARROW_HEIGHT_M
        } else {
            HEIGHT_M
        };
        let cant_rad = leg.path().pose(leg.on_path_m(line_m)).cant_rad * leg.sign();
        let is_loose = leg.entry.damage & LOOSE_RAILS.0 != 0;
        let held = gauge_m / height_m / if is_loose { LOOSE_RAILS.1 } else { 1.0 };
        let share = held + cant_rad * right_rad.signum() / gauge_m;
        let top_kmh = 3.6 * (share * GRAVITY_M_S2 * radius_m).sqrt();
        if top_kmh < kmh && worst[index].is_none_or(|worst| top_kmh < worst.top_kmh) {
            worst[index] = Some(Danger {
                line_m,
                radius_m,
                kmh,
                top_kmh,
            });
        }
    }
    worst
}

/// For each leg, the square of the highest speed in m/s that the legs behind it allow at its start,
/// and those ahead at its end.
fn speed_caps(world: &World, line: &Line) -> Vec<[f64; 2]> {
    let count = line.legs.len();
    let mut caps = vec![[f64::INFINITY; 2]; count];
    for side in [0, 1] {
        let mut cap = f64::INFINITY;
        for index in (0..count).map(|at| [at, count - 1 - at][side]) {
            let leg = &line.legs[index];
            caps[index][side] = cap;
            cap += 2.0 * SPEED_CHANGE_M_S2 * leg.length_m;
            if !leg.speed.is_guess() || leg.way.diverges(&world.snapshot) {
                cap = cap.min((leg.speed.kmh / 3.6).powi(2));
            }
        }
    }
    caps
}

fn draft(world: &World, leg: &Leg, danger: Danger) -> Draft {
    let Danger {
        line_m,
        radius_m,
        kmh,
        top_kmh,
    } = danger;
    // The speed is lowered where it comes from. Without one of its own, the curve is to be eased.
    let velocity = |entry| words::of(entry).velocity;
    let is_past_half = 2.0 * leg.on_path_m(line_m) > leg.path().length_m();
    let tip = Tip::new(
        world,
        leg.track,
        End::ALL[2 * leg.way.path + usize::from(is_past_half)],
    );
    let own = velocity(leg.entry).filter(|_| leg.speed.source == Source::Entry);
    let place = own.unwrap_or_else(|| steering(tip, false));
    // A speed that only a neighbour has may be held down by signals here.
    let severity = Severity::error_if(matches!(leg.speed.source, Source::Entry | Source::Stated));
    let ([radius, shown_kmh], top) = ([radius_m, kmh].map(|it| fixed(it, 0)), top_kmh.floor());
    let message = message!("derails", radius, kmh = shown_kmh, top);
    let advice = match leg.entry.damage & LOOSE_RAILS.0 {
        0 => message!("derails-advice"),
        _ => message!("loose-rails-advice"),
    };
    let mut draft = Draft::new(severity, place, message, advice);
    if let Source::Neighbour(giver) = leg.speed.source {
        let place = velocity(&world.scenery.tracks()[giver]);
        draft.other = place.map(|place| (Mention::Track(giver), place));
    }
    draft
        .safe_up_to(top)
        .on(
            Mention::Path(world.index(leg.way.track), leg.way.path),
            leg.point(line_m),
        )
        .anchored(middle(leg.track, leg.way.path))
        .weighing(kmh / top_kmh)
}
