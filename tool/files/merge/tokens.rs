//! Text as words, comments and blanks, and two sets of changes to those.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// In UTF-8 and in UTF-16, as [`Units`](super::units::Units) reads them.
const BYTE_ORDER_MARKS: [&str; 2] = ["\u{ef}\u{bb}\u{bf}", "\u{feff}"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Blank,
    Comment,
    Word,
    /// With its place in a row of numbers, so that no zero is taken for its neighbour.
    Number(usize),
    /// Stands for the whole entry with this index in the base, and has no text.
    Entry(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

impl Token<'_> {
    /// Whether the simulator reads it.
    pub(super) fn is_read(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number(_))
    }

    pub(super) fn is(&self, keyword: &str) -> bool {
        self.text.trim_matches(';').eq_ignore_ascii_case(keyword)
    }

    pub(super) fn line_ends(&self) -> usize {
        self.text.matches(['\r', '\n']).count() - self.text.matches("\r\n").count()
    }
}

/// Their texts add up to the whole.
pub(super) fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let (mut all, mut row) = (Vec::new(), 0);
    while !rest.is_empty() {
        let ends_word = |at: &usize| {
            let bytes = &rest.as_bytes()[*at..];
            matches!(bytes, [..=b' ', ..] | [b'/', b'/' | b'*', ..])
        };
        let mark = BYTE_ORDER_MARKS.iter().find(|mark| rest.starts_with(*mark));
        let (kind, end) = match (rest.as_bytes(), mark) {
            (_, Some(mark)) => (Kind::Blank, Some(mark.len())),
            ([..=b' ', ..], _) => (Kind::Blank, rest.find(|letter| letter > ' ')),
            ([b'/', b'/', ..], _) => (Kind::Comment, rest.find(['\r', '\n'])),
            ([b'/', b'*', ..], _) => (Kind::Comment, rest[2..].find("*/").map(|at| at + 4)),
            _ => (Kind::Word, (0..rest.len()).find(ends_word)),
        };
        let text;
        (text, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let mut token = Token { text, kind };
        if kind == Kind::Word {
            row += 1;
            match text
                .bytes()
                .all(|byte| b"0123456789+-.,;eE".contains(&byte))
            {
                true => token.kind = Kind::Number(row),
                false => row = 0,
            }
        }
        all.push(token);
    }
    all
}

/// Some tokens of the base, and those of a side that take their place.
struct Hunk {
    old: Range<usize>,
    new: Range<usize>,
}

fn hunks(base: &[Token], side: &[Token]) -> Vec<Hunk> {
    let steps = capture_diff_slices(Algorithm::Myers, base, side);
    let changes = steps.iter().map(|step| step.as_tag_tuple());
    let changes = changes.filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes.map(|(_, old, new)| Hunk { old, new }).collect()
}

/// Whether two changes may stand side by side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Touching {
    Allowed,
    Refused,
}

/// `edited` with the changes that lead from `base` to `wanted`. The error is the index of the token
/// in `edited` at which the two clash.
pub(super) fn both_changes<'a>(
    [base, edited, wanted]: [&[Token<'a>]; 3],
    touching: Touching,
) -> Result<Vec<Token<'a>>, usize> {
    if base == wanted {
        return Ok(edited.into());
    }
    let clash = |a: &Range<usize>, b: &Range<usize>| match touching {
        Touching::Allowed => a == b || (a.start < b.end && b.start < a.end),
        Touching::Refused => a.start <= b.end && b.start <= a.end,
    };
    let [ours, theirs] = [edited, wanted].map(|side| hunks(base, side));
    let (mut ours, mut theirs) = (ours.iter().peekable(), theirs.iter().peekable());
    let (mut result, mut done) = (Vec::new(), 0);
    loop {
        if let (Some(our), Some(their)) = (ours.peek(), theirs.peek())
            && clash(&our.old, &their.old)
        {
            if our.old != their.old || edited[our.new.clone()] != wanted[their.new.clone()] {
                return Err(our.new.start);
            }
            theirs.next();
        }
        let is_first = |our: &&Hunk| (theirs.peek()).is_none_or(|it| our.old.end <= it.old.start);
        let next = ours.next_if(is_first).map(|hunk| (hunk, edited));
        let Some((hunk, side)) = next.or_else(|| Some((theirs.next()?, wanted))) else {
            result.extend(&base[done..]);
            return Ok(result);
        };
        result.extend(&base[done..hunk.old.start]);
        result.extend(&side[hunk.new.clone()]);
        done = hunk.old.end;
    }
}
