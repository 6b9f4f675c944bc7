//! The values of plain tracks.

use maszyna_track::Id14Class;
use rayon::prelude::*;

use super::Options;
use super::ceiling::{Ceiling, Demand, MOST_UP_MM, Ride};
use super::layout::{End, Layout};
use super::speed::Speed;
use super::state::{State, lot, lot_name};

const MOST_MM: f64 = 50.0;
/// Curvatures that differ by more than this, per metre, are a change of curvature.
const CURVATURE_STEP: f64 = 1.0 / 2500.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Amounts {
    pub(super) overall_mm: f64,
    pub(super) up_mm: f64,
    pub(super) side_mm: f64,
}

impl Amounts {
    fn new(overall_mm: f64, up_mm: f64, state: &State) -> Self {
        Self {
            overall_mm,
            up_mm,
            side_mm: (overall_mm * (0.9 + 0.4 * state.signs.curve)).min(MOST_MM),
        }
    }
}

/// Why a track may go closer to its limit.
#[derive(Clone, Copy)]
pub(super) enum Weakness {
    Timber,
    ChangeOfCurvature,
}

/// A plain track's value after each step.
pub(super) struct PlainSteps {
    pub(super) by_state: Amounts,
    pub(super) under_ceiling: Amounts,
    pub(super) weakness: Option<Weakness>,
    pub(super) near_limit: Option<Amounts>,
    pub(super) is_straight: bool,
}

impl PlainSteps {
    pub(super) fn amounts(&self) -> Amounts {
        self.near_limit.unwrap_or(self.under_ceiling)
    }

    pub(super) fn written(&self) -> Amounts {
        if self.is_straight {
            Amounts::default()
        } else {
            self.amounts()
        }
    }
}

pub(super) fn limit_mm(speed_kmh: f64) -> f64 {
    Id14Class::C.limit_mm(speed_kmh)
}

/// The ceiling, and the steps of every piece that is plain.
pub(super) fn choose(
    layout: &Layout,
    speeds: &[Speed],
    states: &[State],
    options: &Options,
) -> (Ceiling, Vec<Option<PlainSteps>>) {
    let by_state = |piece: usize| {
        let overall_mm = (states[piece].share * limit_mm(speeds[piece].kmh)).min(MOST_MM);
        Amounts::new(
            overall_mm,
            (1.25 * overall_mm).min(MOST_UP_MM),
            &states[piece],
        )
    };
    let demands = layout.pieces.par_iter().enumerate().map(|(index, piece)| {
        piece.is_plain().then(|| Demand {
            speed_kmh: speeds[index].kmh,
            state: states[index].share,
            wanted_up_mm: by_state(index).up_mm,
            most_up_mm: Ride::new(piece, speeds[index].kmh).most_up_mm(),
        })
    });
    let demands: Vec<Option<Demand>> = demands.collect();
    let pinned = options.ceiling.map(|product| Ceiling {
        product,
        set_by: None,
    });
    let ceiling = pinned.unwrap_or_else(|| Ceiling::find(&demands));

    let steps = demands.par_iter().enumerate().map(|(piece, demand)| {
        let demand = demand.as_ref()?;
        let by_state = by_state(piece);
        let scale = (demand.cap_mm(ceiling.product) / by_state.up_mm).min(1.0);
        let under_ceiling = Amounts {
            overall_mm: by_state.overall_mm * scale,
            up_mm: by_state.up_mm * scale,
            side_mm: by_state.side_mm * scale,
        };
        let weakness = weakness(layout, piece, &states[piece]);
        let target_mm =
            weakness.and_then(|_| target_mm(layout, piece, demand, under_ceiling, options));
        let near_limit = target_mm.map(|overall_mm| {
            let tries_mm = (0..).map(|halves| overall_mm - 0.5 * f64::from(halves));
            let mut higher_mm = tries_mm.take_while(|&mm| mm > under_ceiling.up_mm);
            let up_mm = higher_mm.find(|&mm| mm <= demand.most_up_mm);
            Amounts::new(
                overall_mm,
                up_mm.unwrap_or(under_ceiling.up_mm),
                &states[piece],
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

fn weakness(layout: &Layout, piece: usize, state: &State) -> Option<Weakness> {
    if state.looks[1].is_timber {
        return Some(Weakness::Timber);
    }
    let curvature = |end: End| layout.line(end).end_curvatures[end.side];
    let changes_at = |end: End| {
        let mut others = layout
            .joined(end)
            .filter(|&other| other.piece != piece && layout.is_plain(other));
        others.any(|other| {
            let sign = if other.side == end.side { -1.0 } else { 1.0 };
            (curvature(end) - sign * curvature(other)).abs() > CURVATURE_STEP
        })
    };
    let [start, end] = End::both(piece, 0);
    let changes = (curvature(start) - curvature(end)).abs() > CURVATURE_STEP
        || changes_at(start)
        || changes_at(end);
    changes.then_some(Weakness::ChangeOfCurvature)
}

/// The overall value nearer to the limit, if the lot falls on this track.
fn target_mm(
    layout: &Layout,
    piece: usize,
    demand: &Demand,
    now: Amounts,
    options: &Options,
) -> Option<f64> {
    let source = layout.pieces[piece].source;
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
