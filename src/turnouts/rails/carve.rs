//! From a survey to the strands of a track's rails.

use super::grooved::Grooved;
use super::line::SIDES;
use super::shape::{Duty, Rail, RailSizes, Strand};
use super::survey::{Survey, Switch, blade_side, free_ends, has_movable_nose};
use super::{blade, check, running};
use crate::track::BareTrack;

/// The rails that differ from the simulator's.
pub(super) fn carve(track: &BareTrack, survey: &Survey) -> Vec<Rail> {
    let (sizes, switch) = (RailSizes::of(track.desc.outlines()), survey.switch.as_ref());
    let further_heel_m = switch.map(|Switch { blades, .. }| blades[0].heel_m.max(blades[1].heel_m));
    let movable = has_movable_nose(track);

    let mut rails = Vec::new();
    for (path, found) in survey.paths.iter().enumerate() {
        let (length_m, free) = (track.paths[path].length_m(), free_ends(track, path));
        let encounters = &found.encounters;
        for (side, hand) in SIDES.into_iter().enumerate() {
            let mut add = |duty, strands: Vec<Strand>| {
                rails.push(Rail {
                    duty,
                    path,
                    side: hand,
                    strands,
                    groove: sizes.groove,
                })
            };
            let has_blade = |_: &&Switch| side == blade_side(track, path);
            let mut extent = ([0.0, length_m], free);
            if let Some(switch) = switch.filter(has_blade) {
                let (blade, [ours, stock]) = (switch.blades[path], switch.pair(path, side));
                add(Duty::Blade, vec![blade.strand(&ours, &stock, sizes)]);
                extent = ([blade.heel_m, length_m], [true, free[1]]);
            }
            let (mut strands, nose) = running::lay(&encounters[side], sizes, extent, movable);
            if let Some((stock, switch)) =
                strands.first_mut().zip(switch.filter(|it| !has_blade(it)))
            {
                let [ours, blade] = switch.pair(path, side);
                blade::shift_stock(stock, &ours, &blade);
                if sizes.groove.is_some() {
                    switch.blades[1 - path].clear_groove(stock);
                }
            }
            let whole = Strand::new([0.0, length_m], [], [false; 2], |s_m| sizes.whole(s_m));
            if strands != [whole] || sizes.groove.is_some() {
                add(Duty::Running, strands);
            }
            if let Some(nose) = nose {
                add(Duty::MovableNose, vec![nose]);
            }
            if let Some(groove) = sizes.groove {
                let own = switch.filter(has_blade);
                let grooved = Grooved {
                    sizes,
                    groove,
                    side: hand,
                    encounters: &encounters[side],
                    blade: own.map(|switch| switch.blades[path]),
                };
                // A stock rail has a blade in place of its lip.
                let extent = match switch.filter(|it| !has_blade(it)) {
                    Some(switch) => ([switch.blades[1 - path].heel_m, length_m], [true, free[1]]),
                    None => ([0.0, length_m], free),
                };
                add(Duty::Lip, grooved.lip(extent));
                let lines = own.map(|switch| switch.pair(path, side));
                let aside_m = lines.map(|[ours, stock]| blade::aside_m(&ours, &stock));
                let aside_m = |s_m| aside_m.as_ref().map_or(0.0, |aside_m| aside_m(s_m));
                add(Duty::Floor, grooved.floors(length_m, aside_m));
                continue;
            }
            let both = [&encounters[side][..], &encounters[1 - side]];
            let checks = check::lay(both, sizes, length_m, (further_heel_m, movable));
            if !checks.is_empty() {
                add(Duty::Check, checks);
            }
        }
    }
    rails
}
