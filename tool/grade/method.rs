//! The steps of grading, in order.

use glam::DVec2;
use maszyna_track::Field;
use rayon::prelude::*;

use super::ceiling::{Heights, TrialRun};
use super::grading::Grading;
use super::layout::Layout;
use super::lower::{self, Lowering};
use super::options::Options;
use super::placement::{Placement, Steps};
use super::plain::{self, PlainSteps};
use super::value::Value;
use super::{entry, script_speeds, script_waves, state, switches};
use crate::messages::{Message, message};
use crate::railway::id14::limit_mm;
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
    let states = state::judge(world.scenery, &layout, options, &mut warnings)?;
    let (ceiling, mut plains) = plain::choose(&layout, &shape_speeds, &states, waves, options);
    let script_gap_m = options
        .compat
        .then(|| script_gap_m(&layout, &shape_speeds, &plains, waves));
    straighten(world, &layout, options, &mut plains, &mut warnings);
    let path_speeds = (!options.compat).then_some(speeds);
    let guess_kmh = options.default_speed_kmh;
    let switches = switches::choose(
        &layout,
        &shape_speeds,
        path_speeds,
        &states,
        ceiling.product,
        guess_kmh,
    );

    let facts = layout.shapes.iter().zip(shape_speeds).zip(states);
    let tracks =
        facts
            .zip(plains)
            .zip(switches)
            .map(|((((shape, speed), state), plain), paths)| {
                let limits_mm = on_paths(shape.index).map(|speed| match options.compat {
                    true => f64::INFINITY,
                    false => (10.0 * limit_mm(speed.kmh) + 1e-9).floor() / 10.0,
                });
                let gain = options.gain_of_values();
                Placement {
                    source: shape.source,
                    index: shape.index,
                    entry: 0,
                    length_m: shape.polylines[0].length_m,
                    speed,
                    state,
                    value: match &plain {
                        Some(steps) => {
                            Value::plain(steps.written().within(limits_mm[0]).times(gain))
                        }
                        None => Value::switch(
                            [0, 1].map(|path| gain * paths[path].mm.min(limits_mm[path])),
                        ),
                    },
                    steps: plain.map_or(Steps::Switch(paths), Steps::Plain),
                }
            });
    let mut tracks: Vec<Placement> = tracks.collect();
    let entries = entry::gather(world.scenery, &mut tracks, options);
    let scenery = world.scenery;
    let mut grading = Grading {
        scenery,
        options,
        tracks,
        entries,
        ceiling,
    };
    let lowering = (!options.compat).then(|| lower::lower(&mut grading, world, speeds));
    let lowering = lowering.transpose()?;
    let ridden_gap_m = lowering.as_ref().map(|lowering| lowering.worst_gap_m);
    Ok(Graded {
        grading,
        lowering,
        worst_gap_m: ridden_gap_m.or(script_gap_m).unwrap_or_default(),
        warnings,
    })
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

/// Marks the plain tracks that the user wants even.
fn straighten(
    world: &World,
    layout: &Layout,
    options: &Options,
    plains: &mut [Option<PlainSteps>],
    warnings: &mut Vec<Message>,
) {
    if options.straight.is_empty() {
        return;
    }
    let finder = Finder::new(world, options.compat);
    let wanted = options.straight.iter().map(|wanted| wanted.trim());
    for wanted in wanted.filter(|wanted| !wanted.is_empty()) {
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
        let has_value = |&shape: &usize| !layout.shapes[shape].source.uneven_sources.is_empty();
        if !options.regrade && found.iter().any(has_value) {
            warn(message!("grade-straight-kept", wanted));
        }
        for shape in found {
            if let Some(steps) = &mut plains[shape] {
                steps.is_straight = true;
            }
        }
    }
}
