//! The values of plain tracks.

use rayon::prelude::*;

use super::ceiling::{Ceiling, Demand, Heights, MOST_UP_MM, TrialRun};
use super::layout::Layout;
use super::options::Options;
use super::state::{State, lot, lot_name};
use super::value::PlainValue;
use crate::railway::id14::limit_mm;
use crate::railway::speeds::Speed;
use crate::railway::way::Way;

const MOST_MM: f64 = 50.0;
/// Curvatures that differ by more than this, per metre, are a change of curvature.
const CURVATURE_STEP: f64 = 1.0 / 2500.0;

/// Adds the sideways value, which is larger in curves.
fn with_side(overall_mm: f64, up_mm: f64, state: &State) -> PlainValue {
    PlainValue {
        overall_mm,
        up_mm,
        side_mm: (overall_mm * (0.9 + 0.4 * state.signs.curve)).min(MOST_MM),
    }
}

/// Why a track may go closer to its limit.
#[derive(Clone, Copy)]
pub(crate) enum Weakness {
    Timber,
    ChangeOfCurvature,
}

/// A plain track's value after each step.
pub(crate) struct PlainSteps {
    pub(crate) by_state: PlainValue,
    pub(crate) under_ceiling: PlainValue,
    pub(crate) weakness: Option<Weakness>,
    pub(crate) near_limit: Option<PlainValue>,
    pub(crate) is_straight: bool,
}

impl PlainSteps {
    pub(super) fn amounts(&self) -> PlainValue {
        self.near_limit.unwrap_or(self.under_ceiling)
    }

    pub(super) fn written(&self) -> PlainValue {
        if self.is_straight {
            PlainValue::default()
        } else {
            self.amounts()
        }
    }
}

/// The ceiling, and the steps of every shape that is plain.
pub(super) fn choose(
    layout: &Layout,
    speeds: &[Speed],
    states: &[State],
    waves: Heights,
    options: &Options,
    has_ceiling: &[bool],
    pinned: Option<Ceiling>,
) -> (Ceiling, Vec<Option<PlainSteps>>) {
    let by_state = |shape: usize| {
        let overall_mm = (states[shape].share * limit_mm(speeds[shape].kmh)).min(MOST_MM);
        with_side(
            overall_mm,
            (1.25 * overall_mm).min(MOST_UP_MM),
            &states[shape],
        )
    };
    let demands = layout.shapes.par_iter().enumerate().map(|(index, shape)| {
        shape.is_plain().then(|| Demand {
            speed_kmh: speeds[index].kmh,
            state: states[index].share,
            wanted_up_mm: by_state(index).up_mm,
            most_up_mm: match has_ceiling[index] {
                true => TrialRun::new(shape, speeds[index].kmh, waves).most_up_mm(),
                false => MOST_UP_MM,
            },
            has_ceiling: has_ceiling[index],
        })
    });
    let demands: Vec<Option<Demand>> = demands.collect();
    let ceiling = pinned.unwrap_or_else(|| Ceiling::find(&demands));

    let steps = demands.par_iter().enumerate().map(|(shape, demand)| {
        let demand = demand.as_ref()?;
        let by_state = by_state(shape);
        let scale = (demand.cap_mm(ceiling.product) / by_state.up_mm).min(1.0);
        let under_ceiling = by_state.times(scale);
        let weakness = weakness(layout, shape, &states[shape]);
        let target_mm =
            weakness.and_then(|_| target_mm(layout, shape, demand, under_ceiling, options));
        let near_limit = target_mm.map(|overall_mm| {
            let tries_mm = (0..).map(|halves| overall_mm - 0.5 * f64::from(halves));
            let mut higher_mm = tries_mm.take_while(|&mm| mm > under_ceiling.up_mm);
            let up_mm = higher_mm.find(|&mm| mm <= demand.most_up_mm);
            with_side(
                overall_mm,
                up_mm.unwrap_or(under_ceiling.up_mm),
                &states[shape],
            )
        });
        Some(PlainSteps {
            by_state,
            under_ceiling,
            weakness,
            near_limit,
            is_straight: false,
        })
    });
    let steps = steps.collect();
    (ceiling, steps)
}

fn weakness(layout: &Layout, shape: usize, state: &State) -> Option<Weakness> {
    if state.looks[1].is_timber {
        return Some(Weakness::Timber);
    }
    let curvature = |end: Way| layout.polyline(end).end_curvatures[usize::from(!end.forward)];
    let changes_at = |end: Way| {
        let mut others = layout
            .joined(end)
            .into_iter()
            .filter(|&other| layout.shape(other) != shape && layout.is_plain(other));
        others.any(|other| {
            let sign = if other.forward == end.forward {
                -1.0
            } else {
                1.0
            };
            (curvature(end) - sign * curvature(other)).abs() > CURVATURE_STEP
        })
    };
    let [start, end] = layout.ends_of(shape, 0);
    let changes = (curvature(start) - curvature(end)).abs() > CURVATURE_STEP
        || changes_at(start)
        || changes_at(end);
    changes.then_some(Weakness::ChangeOfCurvature)
}

/// The overall value nearer to the limit, if the lot falls on this track.
fn target_mm(
    layout: &Layout,
    shape: usize,
    demand: &Demand,
    now: PlainValue,
    options: &Options,
) -> Option<f64> {
    let source = layout.shapes[shape].source;
    let start = source.desc.paths[0].start;
    let (name, place) = (
        lot_name(source, options.compat),
        format!(":{:.0}:{:.0}", start.x, start.z),
    );
    let draw = |purpose: &[u8]| lot(&[purpose, &name, place.as_bytes()]);
    let room_mm = limit_mm(demand.speed_kmh) - now.overall_mm;
    (draw(b"near") < options.near_share && room_mm > 0.0)
        .then(|| now.overall_mm + room_mm * (0.5 + 0.45 * draw(b"how")))
}
