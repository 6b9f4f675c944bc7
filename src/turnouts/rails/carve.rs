//! From a survey to the strands of a track's rails.

use super::line::SIDES;
use super::shape::{Duty, Rail, RailSizes, Strand};
use super::survey::{Survey, Switch, blade_side, free_ends};
use super::{blade, check, running};
use crate::track::BareTrack;

/// The rails that differ from the simulator's.
pub(super) fn carve(track: &BareTrack, survey: &Survey) -> Vec<Rail> {
    let (sizes, switch) = (RailSizes::of(track.desc.outlines()), survey.switch.as_ref());
    let further_heel_m = switch.map(|Switch { blades, .. }| blades[0].heel_m.max(blades[1].heel_m));
    let movable = switch.is_some() && track.desc.movable_nose;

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
                stock.shift_start(&blade::stock_shifts_m(&ours, &blade));
            }
            let whole = Strand::new([0.0, length_m], [], [false; 2], |s_m| sizes.whole(s_m));
            if strands != [whole] {
                add(Duty::Running, strands);
            }
            if let Some(nose) = nose {
                add(Duty::MovableNose, vec![nose]);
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
