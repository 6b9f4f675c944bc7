//! The speeds and values of switches, which follow the tracks at their ends.

use super::layout::{End, Layout};
use super::plain::limit_mm;
use super::speed::{Source, Speed, TrackSpeed};
use super::state::State;

pub(super) const MOST_MM: f64 = 35.0;
/// No train takes a diverging path faster.
const DIVERGING_KMH: f64 = 40.0;
/// A shorter track is only a filler, and says nothing of speed or state.
const SHORTEST_M: f64 = 2.0;
const SWEEPS: usize = 5;

/// Where a path's number comes from.
#[derive(Clone, Copy)]
pub(super) enum Basis {
    /// The plain tracks at its ends, with their highest speed and worst state.
    Tracks {
        speed_kmh: f64,
        state: f64,
    },
    /// The switch that is this piece.
    Switch(usize),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct PathSteps {
    pub(super) mm: f64,
    pub(super) diverges: bool,
    pub(super) basis: Basis,
}

/// The steps of both paths of every piece. Those of a plain track mean nothing.
pub(super) fn choose(
    layout: &Layout,
    speeds: &[Speed],
    states: &[State],
    product: f64,
    default_kmh: f64,
) -> Vec<[PathSteps; 2]> {
    let mut numbers = for_each_path(layout, |piece, path| {
        let highest =
            |of: &dyn Fn(usize) -> f64| tracks_at(layout, piece, path).map(of).reduce(f64::max);
        let speed_kmh = on_path_kmh(layout, piece, path, highest(&|track| speeds[track].kmh)?);
        let state = highest(&|track| states[track].share)?;
        let mm = (state * limit_mm(speed_kmh))
            .min(MOST_MM)
            .min(product / speed_kmh);
        Some((mm, Basis::Tracks { speed_kmh, state }))
    });
    pass_on(layout, &mut numbers, |_, _, from, (mm, _)| {
        (mm, Basis::Switch(from))
    });
    for_each_path(layout, |piece, path| {
        let alone_mm = MOST_MM.min(product / on_path_kmh(layout, piece, path, default_kmh));
        let (mm, basis) = numbers[piece][path].unwrap_or((alone_mm, Basis::Nothing));
        let diverges = layout.pieces[piece].diverges(path);
        PathSteps {
            mm,
            diverges,
            basis,
        }
    })
}

/// The speed of trains on each path of every piece. A switch's own `velocity` can only raise it,
/// since its value is chosen for the speed of the tracks around it.
pub(super) fn path_speeds(layout: &Layout, speeds: &[Speed]) -> Vec<TrackSpeed> {
    let mut around = for_each_path(layout, |piece, path| {
        let tracks = tracks_at(layout, piece, path).map(|track| speeds[track]);
        let fastest = tracks.max_by(|a, b| a.kmh.total_cmp(&b.kmh))?;
        Some((
            on_path_kmh(layout, piece, path, fastest.kmh),
            fastest.source == Source::Guess,
        ))
    });
    pass_on(layout, &mut around, |piece, path, _, (kmh, is_guess)| {
        (on_path_kmh(layout, piece, path, kmh), is_guess)
    });
    let of_piece = |(piece, own): (usize, &Speed)| {
        let own = (own.kmh, own.source == Source::Guess);
        let offers = around[piece]
            .into_iter()
            .flatten()
            .chain((!own.1).then_some(own));
        let (kmh, is_guess) = offers.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(own);
        TrackSpeed {
            kmh: [0, 1].map(|path| on_path_kmh(layout, piece, path, kmh)),
            is_guess,
        }
    };
    speeds.iter().enumerate().map(of_piece).collect()
}

fn for_each_path<T>(layout: &Layout, value: impl Fn(usize, usize) -> T) -> Vec<[T; 2]> {
    (0..layout.pieces.len())
        .map(|piece| [0, 1].map(|path| value(piece, path)))
        .collect()
}

/// The speed on a path that trains approach at `kmh`.
fn on_path_kmh(layout: &Layout, piece: usize, path: usize, kmh: f64) -> f64 {
    if layout.pieces[piece].diverges(path) {
        kmh.min(DIVERGING_KMH)
    } else {
        kmh
    }
}

/// The ends of other pieces that are joined to a path of a switch; none for a plain track.
fn ends_at(layout: &Layout, piece: usize, path: usize) -> impl Iterator<Item = End> {
    let ends = End::both(piece, path)
        .into_iter()
        .filter(|&end| !layout.is_plain(end));
    ends.flat_map(|end| layout.joined(end))
        .filter(move |end| end.piece != piece)
}

fn tracks_at(layout: &Layout, piece: usize, path: usize) -> impl Iterator<Item = usize> {
    let counts = |&end: &End| layout.is_plain(end) && layout.line(end).length_m >= SHORTEST_M;
    ends_at(layout, piece, path)
        .filter(counts)
        .map(|end| end.piece)
}

/// Gives each path that has no number the highest of the switches joined to it, as `take` makes
/// it of the taker, its path, the giver and the giver's number.
fn pass_on<T: Copy>(
    layout: &Layout,
    numbers: &mut [[Option<(f64, T)>; 2]],
    take: impl Fn(usize, usize, usize, (f64, T)) -> (f64, T),
) {
    for _ in 0..SWEEPS {
        for End { piece, path, .. } in layout.ends().filter(|end| end.side == 0) {
            if numbers[piece][path].is_none() {
                let offers = ends_at(layout, piece, path)
                    .filter_map(|end| Some((end.piece, numbers[end.piece][end.path]?)));
                let highest = offers.max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
                numbers[piece][path] =
                    highest.map(|(giver, number)| take(piece, path, giver, number));
            }
        }
    }
}
