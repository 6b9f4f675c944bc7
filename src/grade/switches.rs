//! The values of switches, which follow the tracks at their ends.

use super::Options;
use super::layout::{End, Layout};
use super::plain::limit_mm;
use super::speed::Speed;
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
    /// The plain tracks at its ends, with their worst state.
    Tracks {
        state: f64,
    },
    /// The switch that is this piece.
    Switch(usize),
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct PathSteps {
    pub(super) mm: f64,
    /// The speed of trains on the path, as its surroundings suggest.
    pub(super) speed_kmh: f64,
    pub(super) diverges: bool,
    pub(super) basis: Basis,
}

/// The steps of both paths of every piece. Those of a plain track mean nothing.
pub(super) fn choose(
    layout: &Layout,
    speeds: &[Speed],
    states: &[State],
    product: f64,
    options: &Options,
) -> Vec<[PathSteps; 2]> {
    let joined = |piece, path| {
        End::both(piece, path)
            .into_iter()
            .flat_map(|end| layout.joined(end))
    };
    let by_tracks = |piece: usize, path| {
        let diverges = layout.pieces[piece].diverges(path);
        let tracks = joined(piece, path).filter(|&end| {
            !layout.pieces[piece].is_plain()
                && layout.is_plain(end)
                && layout.line(end).length_m >= SHORTEST_M
        });
        let facts = tracks.map(|end| (speeds[end.piece].kmh, states[end.piece].share));
        let highest = facts.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let speed_kmh = on_path_kmh(
            diverges,
            highest.map_or(options.default_speed_kmh, |(kmh, _)| kmh),
        );
        let worn_mm = highest.map_or(MOST_MM, |(_, state)| state * limit_mm(speed_kmh));
        PathSteps {
            mm: worn_mm.min(MOST_MM).min(product / speed_kmh),
            speed_kmh,
            diverges,
            basis: highest.map_or(Basis::Nothing, |(_, state)| Basis::Tracks { state }),
        }
    };
    let mut steps: Vec<[PathSteps; 2]> = (0..speeds.len())
        .map(|piece| [0, 1].map(|path| by_tracks(piece, path)))
        .collect();

    let is_set = |steps: &PathSteps| !matches!(steps.basis, Basis::Nothing);
    let paths: Vec<End> = layout
        .ends()
        .filter(|&end| end.side == 0 && !layout.is_plain(end))
        .collect();
    for _ in 0..SWEEPS {
        for &End { piece, path, .. } in &paths {
            if is_set(&steps[piece][path]) {
                continue;
            }
            let others = joined(piece, path).filter(|end| end.piece != piece);
            let others = others.map(|end| (end.piece, steps[end.piece][end.path]));
            let highest = others
                .filter(|(_, other)| is_set(other))
                .max_by(|a, b| a.1.mm.total_cmp(&b.1.mm));
            if let Some((other, from)) = highest {
                let own = &mut steps[piece][path];
                own.mm = from.mm;
                own.speed_kmh = on_path_kmh(own.diverges, from.speed_kmh);
                own.basis = Basis::Switch(other);
            }
        }
    }
    steps
}

/// The speed on a path of a switch that trains approach at `kmh`.
pub(super) fn on_path_kmh(diverges: bool, kmh: f64) -> f64 {
    if diverges {
        kmh.min(DIVERGING_KMH)
    } else {
        kmh
    }
}
