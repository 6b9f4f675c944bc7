//! The values of switches, which follow the tracks at their ends.

use super::layout::Layout;
use super::state::State;
use crate::railway::id14::limit_mm;
use crate::railway::speeds::{DIVERGING_KMH, Speed, Speeds};
use crate::railway::way::Way;

pub(crate) const MOST_MM: f64 = 35.0;
/// A shorter track is only a filler, and says nothing of speed or state.
const SHORTEST_M: f64 = 2.0;
const SWEEPS: usize = 5;

/// Where a path's number comes from.
#[derive(Clone, Copy)]
pub(crate) enum Basis {
    /// The plain tracks at its ends, with their highest speed and worst state.
    Tracks {
        speed_kmh: f64,
        state: f64,
    },
    /// The switch that is this shape.
    Switch(usize),
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct PathSteps {
    pub(crate) mm: f64,
    pub(crate) diverges: bool,
    pub(crate) basis: Basis,
}

/// The steps of both paths of every shape. Those of a plain track mean nothing. Without
/// `path_speeds`, a path takes the speed of the fastest track at its ends, as in the script.
pub(super) fn choose(
    layout: &Layout,
    speeds: &[Speed],
    path_speeds: Option<&Speeds>,
    states: &[State],
    product: impl Fn(usize) -> f64,
    guess_kmh: f64,
) -> Vec<[PathSteps; 2]> {
    let own_kmh = |shape: usize, path| Some(path_speeds?.of(layout.shapes[shape].index, path).kmh);
    let speed_kmh = |shape, path, around_kmh| {
        own_kmh(shape, path).unwrap_or_else(|| on_path_kmh(layout, shape, path, around_kmh))
    };
    let mut numbers = for_each_path(layout, |shape, path| {
        let highest =
            |of: &dyn Fn(usize) -> f64| tracks_at(layout, shape, path).map(of).reduce(f64::max);
        let speed_kmh = speed_kmh(shape, path, highest(&|track| speeds[track].kmh)?);
        let state = highest(&|track| states[track].share)?;
        let mm = (state * limit_mm(speed_kmh))
            .min(MOST_MM)
            .min(product(shape) / speed_kmh);
        Some((mm, Basis::Tracks { speed_kmh, state }))
    });
    pass_on(layout, &mut numbers);
    for_each_path(layout, |shape, path| {
        let alone_mm = MOST_MM.min(product(shape) / speed_kmh(shape, path, guess_kmh));
        let (mm, basis) = numbers[shape][path].unwrap_or((alone_mm, Basis::Nothing));
        PathSteps {
            mm: own_kmh(shape, path).map_or(mm, |kmh| mm.min(product(shape) / kmh)),
            diverges: layout.diverges(layout.ends_of(shape, path)[0]),
            basis,
        }
    })
}

fn for_each_path<T>(layout: &Layout, value: impl Fn(usize, usize) -> T) -> Vec<[T; 2]> {
    (0..layout.shapes.len())
        .map(|shape| [0, 1].map(|path| value(shape, path)))
        .collect()
}

/// The speed on a path that trains approach at `kmh`.
fn on_path_kmh(layout: &Layout, shape: usize, path: usize, kmh: f64) -> f64 {
    if layout.diverges(layout.ends_of(shape, path)[0]) {
        kmh.min(DIVERGING_KMH)
    } else {
        kmh
    }
}

/// The ends of other shapes that are joined to a path of a switch; none for a plain track.
fn ends_at(layout: &Layout, shape: usize, path: usize) -> impl Iterator<Item = Way> {
    let ends = layout
        .ends_of(shape, path)
        .into_iter()
        .filter(|&end| !layout.is_plain(end));
    ends.flat_map(|end| layout.joined(end))
        .filter(move |&end| layout.shape(end) != shape)
}

fn tracks_at(layout: &Layout, shape: usize, path: usize) -> impl Iterator<Item = usize> {
    let counts = |&end: &Way| layout.is_plain(end) && layout.polyline(end).length_m >= SHORTEST_M;
    ends_at(layout, shape, path)
        .filter(counts)
        .map(|end| layout.shape(end))
}

/// Gives each path that has no number the highest of the switches joined to it.
fn pass_on(layout: &Layout, numbers: &mut [[Option<(f64, Basis)>; 2]]) {
    for _ in 0..SWEEPS {
        for way in layout.ends().filter(|end| end.forward) {
            let (shape, path) = (layout.shape(way), way.path);
            if numbers[shape][path].is_none() {
                let offers = ends_at(layout, shape, path).filter_map(|end| {
                    Some((layout.shape(end), numbers[layout.shape(end)][end.path]?))
                });
                let highest = offers.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
                numbers[shape][path] = highest.map(|(giver, (mm, _))| (mm, Basis::Switch(giver)));
            }
        }
    }
}
