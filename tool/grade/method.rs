//! The steps of grading, in order.

use glam::DVec2;
use maszyna_track::{Field, Scenery, Uneven, UnevenLayout};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::ceiling::{Ceiling, CeilingBasis, Heights, TrialRun};
use super::grading::Grading;
use super::layout::Layout;
use super::lower::{self, Lowering};
use super::options::Options;
use super::placement::{Placement, Steps};
use super::plain::{self, PlainSteps};
use super::value::{Value, scaled};
use super::{entry, mark, script_speeds, script_waves, state, switches};
use crate::messages::{Message, message};
use crate::railway::flaws::has_all_names;
use crate::railway::id14::limit_mm;
use crate::railway::pantograph::{Wires, is_wired};
use crate::railway::places::Finder;
use crate::railway::speeds::{Speed, Speeds};
use crate::railway::world::World;
use crate::support::failure::Outcome;

pub(crate) struct Graded<'a> {
    pub(crate) grading: Grading<'a>,
    /// `None` with [`Options::compat`].
    pub(crate) lowering: Option<Lowering>,
    /// The widest gap, faults aside; with [`Options::compat`], by the script's model.
    pub(crate) worst_gap_m: f64,
    /// What the user should know of the options.
    pub(crate) warnings: Vec<Message>,
}

pub(crate) fn grade<'a>(
    world: &World<'a>,
    speeds: &Speeds,
    options: &'a Options,
) -> Outcome<Graded<'a>> {
    world.check_length()?;
    let mut warnings = Vec::new();
    let layout = Layout::new(world, options.compat)?;
    if layout.shapes.is_empty() {
        warnings.push(message!("grade-no-tracks"));
    }
    let on_paths = |index| [0, 1].map(|path| speeds.of(index, path));
    let straight_on = |[first, second]: [Speed; 2]| {
        if second.kmh > first.kmh {
            second
        } else {
            first
        }
    };
    let shape_speeds: Vec<Speed> = match options.compat {
        true => script_speeds::assign(&layout, options.default_speed_kmh),
        false => (layout.shapes.iter())
            .map(|shape| match shape.is_plain() {
                true => speeds.of(shape.index, 0),
                false => straight_on(on_paths(shape.index)),
            })
            .collect(),
    };
    let of_world =
        |point: DVec2| world.waves.displacement_at(point.x, point.y).y * Field::METRES_PER_MM;
    let waves: Heights = if options.compat {
        &script_waves::heights()
    } else {
        &of_world
    };
    let may_lack_wires = !has_all_names(world.scenery);
    let states = state::judge(world.scenery, &layout, options, &mut warnings)?;
    let wires = Wires::of(world.scenery);
    let has_ceiling = layout.shapes.par_iter().map(|shape| {
        let track = world
            .track(shape.index)
            .filter(|_| !options.compat && !may_lack_wires);
        track.map_or(Ok(true), |track| is_wired(&wires, shape.source, track))
    });
    let has_ceiling: Vec<bool> = has_ceiling.collect::<Outcome<_>>()?;
    let pinned = pinned_ceiling(world.scenery, options);
    let (ceiling, mut plains) = plain::choose(
        &layout,
        &shape_speeds,
        &states,
        waves,
        options,
        &has_ceiling,
        pinned,
    );
    let script_gap_m = options
        .compat
        .then(|| script_gap_m(&layout, &shape_speeds, &plains, waves));
    let straight = straighten(world, &layout, options, &mut plains, &mut warnings);
    let path_speeds = (!options.compat).then_some(speeds);
    let guess_kmh = options.default_speed_kmh;
    let switches = switches::choose(
        &layout,
        &shape_speeds,
        path_speeds,
        &states,
        |shape| {
            if has_ceiling[shape] {
                ceiling.product
            } else {
                f64::INFINITY
            }
        },
        guess_kmh,
    );

    let conditions = conditions(options);
    let mut tracks = Vec::new();
    for (at, (state, plain)) in states.into_iter().zip(plains).enumerate() {
        let (shape, speed, paths) = (&layout.shapes[at], shape_speeds[at], switches[at]);
        let limits_mm = on_paths(shape.index).map(|speed| match options.compat {
            true => f64::INFINITY,
            false => (10.0 * limit_mm(speed.kmh) + 1e-9).floor() / 10.0,
        });
        let (gain, stored) = conditions.get(&shape.index).copied().unwrap_or_default();
        let layout_of_value = match plain {
            Some(_) => UnevenLayout::Plain,
            None => UnevenLayout::Switch,
        };
        let given = match (straight.get(&at), options.given_for(layout_of_value)) {
            (Some(&is_stored), _) => (!options.compat).then(|| (Uneven::default(), is_stored)),
            (_, Some(given)) => Some((given, false)),
            _ => stored.map(|stored| (stored, true)),
        };
        let gain = gain.unwrap_or(if options.compat { 1.0 } else { options.gain });
        let is_sheltered = shape.source.is_bridge_or_tunnel && !options.compat;
        let shelter = is_sheltered.then(|| shelter(speed.kmh));
        let factor = gain * shelter.unwrap_or(1.0);
        tracks.push(Placement {
            source: shape.source,
            index: shape.index,
            entry: 0,
            length_m: shape.polylines[0].length_m,
            speed,
            state,
            gain,
            shelter,
            has_ceiling: has_ceiling[at],
            given,
            value: match &plain {
                Some(steps) => Value::plain(steps.written().within(limits_mm[0]).times(factor)),
                None => {
                    Value::switch([0, 1].map(|path| factor * paths[path].mm.min(limits_mm[path])))
                }
            },
            steps: plain.map_or(Steps::Switch(paths), Steps::Plain),
        });
    }
    let entries = entry::gather(world.scenery, &mut tracks, options, &mut warnings);
    let scenery = world.scenery;
    let mut grading = Grading {
        scenery,
        options,
        tracks,
        entries,
        ceiling,
    };
    let lowering = (!options.compat).then(|| lower::lower(&mut grading, world, speeds, &wires));
    let lowering = lowering.transpose()?;
    let ridden_gap_m = lowering.as_ref().map(|lowering| lowering.worst_gap_m);
    Ok(Graded {
        grading,
        lowering,
        worst_gap_m: ridden_gap_m.or(script_gap_m).unwrap_or_default(),
        warnings,
    })
}

/// The gain or the value that the settings give to entries, by their indices.
fn conditions(options: &Options) -> FxHashMap<usize, (Option<f64>, Option<Uneven>)> {
    let mut conditions: FxHashMap<usize, (Option<f64>, Option<Uneven>)> = FxHashMap::default();
    for condition in &options.conditions {
        for &index in &condition.entries {
            let (gain, uneven) = conditions.entry(index).or_default();
            (*gain, *uneven) = (condition.gain, condition.uneven.or(*uneven));
        }
    }
    for (gain, uneven) in conditions.values_mut() {
        *uneven = uneven.map(|uneven| gain.map_or(uneven, |gain| scaled(uneven, gain)));
    }
    conditions
}

/// Later runs keep the ceiling of the first, so that a change in one place stays there.
fn pinned_ceiling(scenery: &Scenery, options: &Options) -> Option<Ceiling> {
    let kept = || mark::usual_ceiling(scenery).filter(|_| !options.regrade && !options.compat);
    let given = options
        .ceiling
        .map(|product| (product, CeilingBasis::Given));
    let (product, basis) = given.or_else(|| Some((kept()?, CeilingBasis::Kept)))?;
    Some(Ceiling { product, basis })
}

/// Track on a bridge, in a tunnel or in a shed lies on something solid, so it is kept half as
/// uneven as open line. However slowly trains run there, it is no worse than on a main line.
fn shelter(speed_kmh: f64) -> f64 {
    const MAIN_LINE_KMH: f64 = 80.0;
    0.5 * limit_mm(speed_kmh.max(MAIN_LINE_KMH)) / limit_mm(speed_kmh)
}

fn script_gap_m(
    layout: &Layout,
    speeds: &[Speed],
    plains: &[Option<PlainSteps>],
    waves: Heights,
) -> f64 {
    let gaps_m = plains.par_iter().enumerate().filter_map(|(shape, steps)| {
        let up_mm = steps.as_ref()?.amounts().up_mm;
        Some(TrialRun::new(&layout.shapes[shape], speeds[shape].kmh, waves).gap_m(up_mm))
    });
    gaps_m.reduce(|| 0.0, f64::max)
}

/// Marks the plain tracks that the user wants even. Gives their shapes, and whether the settings do.
fn straighten(
    world: &World,
    layout: &Layout,
    options: &Options,
    plains: &mut [Option<PlainSteps>],
    warnings: &mut Vec<Message>,
) -> FxHashMap<usize, bool> {
    let mut straight = FxHashMap::default();
    if options.straight.is_empty() {
        return straight;
    }
    let finder = Finder::new(world, options.compat);
    let wanted = options
        .straight
        .iter()
        .map(|(wanted, is_stored)| (wanted.trim(), *is_stored));
    for (wanted, is_stored) in wanted.filter(|(wanted, _)| !wanted.is_empty()) {
        let mut warn = |cause: Message| warnings.push(cause.about("--straight"));
        let found = finder.find(wanted).map_err(&mut warn);
        let shape_of = |index| {
            layout
                .shapes
                .binary_search_by_key(&index, |shape| shape.index)
                .ok()
        };
        let found: Vec<usize> = found.into_iter().flatten().filter_map(shape_of).collect();
        if found.iter().any(|&shape| plains[shape].is_none()) {
            warn(message!("grade-straight-switch", wanted));
        }
        let is_kept = |&shape: &usize| {
            let source = layout.shapes[shape].source;
            let is_refreshed = options.refresh && mark::ceiling(world.scenery, source).is_some();
            source.desc.uneven != Uneven::default() && !is_refreshed
        };
        if !options.regrade && found.iter().any(is_kept) {
            warn(message!("grade-straight-kept", wanted));
        }
        for shape in found {
            if let Some(steps) = &mut plains[shape] {
                steps.is_straight = true;
                *straight.entry(shape).or_default() |= is_stored;
            }
        }
    }
    straight
}
