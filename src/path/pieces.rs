//! The rules for the pieces that a path is made of.

use super::description::PathDesc;
use crate::error::{Error, Result};
use crate::limits::MAX_PATH_PIECES;
use crate::phrase::{Phrase, phrase};

/// Pieces join if their ends lie this near.
const JOINED_WITHIN_M: f64 = 0.02;

pub(crate) fn check_piece_count(count: usize) -> Result<()> {
    if count <= MAX_PATH_PIECES {
        return Ok(());
    }
    Err(Error::Limit(phrase!(
        "many-pieces",
        "a path has {count} pieces, past the limit of {limit}",
        count,
        limit = MAX_PATH_PIECES
    )))
}

/// The first place at which pieces fail to lead from a path's start to its end, in words.
pub(crate) fn first_gap(path: &PathDesc, pieces: &[PathDesc]) -> Option<Phrase> {
    let ends = [path.start]
        .into_iter()
        .chain(pieces.iter().map(|piece| piece.end));
    let starts = pieces.iter().map(|piece| piece.start).chain([path.end]);
    let mut gaps_m = ends
        .zip(starts)
        .map(|(end, start)| end.distance(start))
        .enumerate();
    // The margin lets a gap of exactly 2 cm through, however its coordinates are rounded.
    let (before, gap_m) = gaps_m.find(|&(_, gap_m)| gap_m > JOINED_WITHIN_M + 1e-8)?;
    let gap = format!("{gap_m:.3}");
    Some(match before {
        0 => phrase!(
            "first-piece",
            "piece 1 starts {gap} m from the path's start",
            gap
        ),
        piece if piece == pieces.len() => {
            phrase!(
                "last-piece",
                "piece {piece} ends {gap} m from the path's end",
                piece,
                gap
            )
        }
        _ => phrase!(
            "next-piece",
            "piece {piece} starts {gap} m from the end of piece {before}",
            piece = before + 1,
            gap,
            before
        ),
    })
}
