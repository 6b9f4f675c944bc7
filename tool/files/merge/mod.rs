//! Two sets of changes to one file, put together.
//!
//! Entries are much alike, so a comparison of lines would take one for another. Each is therefore
//! first found in all three versions, and merged by itself. The text around them is merged with
//! each entry standing as one word.

mod entries;
mod tokens;
mod units;

use entries::{Entry, entries, paired};
use tokens::{Kind, Token, Touching, both_changes, tokens};
use units::Units;

/// Why the changes do not go together.
#[derive(Clone, Copy)]
pub(super) enum Clash {
    /// At this line of the edited file.
    Edited(usize),
    /// The entry at this line of the base was to change, and is not found in the edited file.
    Lost(usize),
}

/// `edited` with the changes that lead from `base` to `wanted`.
pub(super) fn merged(base: &[u8], edited: &[u8], wanted: &[u8]) -> Result<Vec<u8>, Clash> {
    if edited == base || edited == wanted {
        return Ok(wanted.into());
    }
    let units = Units::of(base);
    if [edited, wanted].map(Units::of) != [units; 2] {
        return Err(Clash::Edited(1));
    }
    let texts = [base, edited, wanted].map(|bytes| units.text(bytes));
    let tokens = texts.each_ref().map(|text| tokens(text));
    let entries = tokens.each_ref().map(|tokens| entries(tokens));
    let [base, edited, wanted] = &entries;
    let pairs = [
        (0..base.len()).map(Some).collect(),
        paired(base, edited),
        paired(base, wanted),
    ];

    let mut merged_entries = Vec::new();
    for (index, entry) in base.iter().enumerate() {
        let edited = pairs[1][index].map(|at| &edited[at]);
        let wanted = pairs[2][index].map(|at| &wanted[at]);
        merged_entries.push(match (edited, wanted) {
            (Some(edited), Some(wanted)) => Some(merged_entry([entry, edited, wanted])?),
            (Some(edited), None) if edited.tokens != entry.tokens => {
                return Err(Clash::Edited(edited.line));
            }
            (None, wanted) if wanted.is_none_or(|it| it.tokens != entry.tokens) => {
                return Err(Clash::Lost(entry.line));
            }
            _ => None,
        });
    }

    let outlines = [0, 1, 2].map(|at| outline(&tokens[at], &entries[at], &pairs[at]));
    let sides = outlines.each_ref().map(|(outline, _)| &outline[..]);
    // What lies between entries is known only by its neighbours, so these must be as they were.
    let outline = both_changes(sides, Touching::Refused).map_err(|at| {
        let start = outlines[1].1.get(at).copied().unwrap_or(tokens[1].len());
        Clash::Edited(1 + line_ends(&tokens[1][..start]))
    })?;
    let mut text = String::new();
    for token in outline {
        match token.kind {
            // It is missing if one side has moved it, and the other has moved or removed it.
            Kind::Entry(at) => {
                text += &merged_entries[at]
                    .take()
                    .ok_or(Clash::Lost(base[at].line))?;
            }
            _ => text += token.text,
        }
    }
    Ok(units.bytes(&text))
}

fn merged_entry(sides: [&Entry; 3]) -> Result<String, Clash> {
    let [base, edited, wanted] = sides;
    if base.tokens == wanted.tokens {
        return Ok(edited.tokens.iter().map(|token| token.text).collect());
    }
    let result = both_changes(sides.map(|side| side.tokens), Touching::Allowed)
        .map_err(|at| Clash::Edited(edited.line + line_ends(&edited.tokens[..at])))?;
    let text = String::from_iter(result.iter().map(|token| token.text));
    // No words may have run together or into a comment, and no value may override another.
    let words = |tokens: &[Token]| tokens.iter().filter(|it| it.is_read()).count();
    let values = |tokens: &[Token]| tokens.iter().filter(|it| it.is("uneven")).count();
    let is_sound = words(&tokens(&text)) == words(&result)
        && values(&result) <= values(edited.tokens).max(values(wanted.tokens));
    is_sound.then_some(text).ok_or(Clash::Edited(edited.line))
}

/// The tokens with one for each paired entry, and the index of each among all.
fn outline<'a>(
    tokens: &[Token<'a>],
    entries: &[Entry],
    pairs: &[Option<usize>],
) -> (Vec<Token<'a>>, Vec<usize>) {
    let mut kept = Vec::from_iter(tokens.iter().copied().map(Some));
    for (index, pair) in pairs.iter().enumerate() {
        if let Some(Entry { span, .. }) = pair.map(|at| &entries[at]) {
            let (text, kind) = ("", Kind::Entry(index));
            kept[span.clone()].fill(None);
            kept[span.start] = Some(Token { text, kind });
        }
    }
    let kept = kept.into_iter().zip(0..);
    kept.filter_map(|(token, at)| Some((token?, at))).unzip()
}

fn line_ends(tokens: &[Token]) -> usize {
    tokens.iter().map(Token::line_ends).sum()
}
