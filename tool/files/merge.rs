//! Two sets of changes to one file, put together.

use similar::TextMerge;

/// Lines are merged first. Where both sides changed lines that touch, the words of those are.
const PIECE_ENDS: [fn(&u8) -> bool; 2] = [
    |byte| matches!(byte, b'\n' | b'\r'),
    u8::is_ascii_whitespace,
];

/// `edited` with the changes that lead from `base` to `wanted`. If both change one word, or words
/// side by side, the error is the offset in `edited` where that starts.
pub(super) fn merged(base: &[u8], edited: &[u8], wanted: &[u8]) -> Result<Vec<u8>, usize> {
    merged_by(&PIECE_ENDS, [base, edited, wanted])
}

fn merged_by(ends: &[fn(&u8) -> bool], sides: [&[u8]; 3]) -> Result<Vec<u8>, usize> {
    let (ends_piece, finer) = ends.split_first().ok_or(0_usize)?;
    let pieces = sides.map(|side| Vec::from_iter(side.split_inclusive(ends_piece)));
    // The crate merges lines of text, so each piece becomes one, whatever its encoding.
    let [base, edited, wanted] = pieces.each_ref().map(|pieces| {
        let lines = pieces
            .iter()
            .map(|piece| format!("{}\n", piece.escape_ascii()));
        String::from_iter(lines)
    });
    let (mut result, mut offset) = (Vec::new(), 0);
    for region in TextMerge::from_lines(&base, &edited, &wanted).regions() {
        let base = pieces[0][region.base_range()].concat();
        let edited = pieces[1][region.ours_range()].concat();
        let wanted = pieces[2][region.theirs_range()].concat();
        let length = edited.len();
        result.extend(match region.is_conflict() {
            true => merged_by(finer, [&base, &edited, &wanted]).map_err(|at| offset + at)?,
            false if edited == base => wanted,
            false => edited,
        });
        offset += length;
    }
    Ok(result)
}
