//! The entries of one file, and which of them are the same in two of its versions.
//!
//! The library's reader does not serve here: it follows includes, and passes over most entries.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Kind, Token};

/// How many numbers a path has, and where its ends are among them.
const PATH: usize = 15;
const ENDS: [Range<usize>; 2] = [0..3, 10..13];

/// A `node` or an `include`, with the comments on its last line.
pub(super) struct Entry<'a> {
    pub(super) span: Range<usize>,
    pub(super) tokens: &'a [Token<'a>],
    pub(super) line: usize,
    /// The numbers of the innermost `origin` around it.
    origin: Vec<&'a str>,
}

pub(super) fn entries<'a>(tokens: &'a [Token<'a>]) -> Vec<Entry<'a>> {
    let (mut all, mut origins, mut at, mut line) = (Vec::new(), Vec::new(), 0, 1);
    while let Some(token) = tokens.get(at) {
        let mut span = at..at + 1;
        if token.is("node") || token.is("include") {
            span.end = at + length(&tokens[at..]);
            all.push(Entry {
                span: span.clone(),
                tokens: &tokens[span.clone()],
                line,
                origin: origins.last().cloned().unwrap_or_default(),
            });
        } else if token.is("origin") {
            origins.push(Vec::from_iter(words(&tokens[at..]).take(4)));
        } else if token.is("endorigin") {
            origins.pop();
        }
        at = span.end;
        line += tokens[span].iter().map(Token::line_ends).sum::<usize>();
    }
    all
}

fn words<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|it| it.is_read()).map(|it| it.text)
}

/// How many tokens the entry has that these start with. One that is not closed ends before a `node`.
fn length(tokens: &[Token]) -> usize {
    let kind = tokens.iter().filter(|it| it.is_read()).nth(4);
    let closes = |count: usize, token: &Token| match kind {
        _ if tokens[0].is("include") => token.is("end"),
        Some(kind) if kind.is("track") => token.is("endtrack"),
        _ => count > 3 && (token.text.get(..3)).is_some_and(|it| it.eq_ignore_ascii_case("end")),
    };
    let read = tokens.iter().zip(1..).filter(|(it, _)| it.is_read());
    let mut end = 1;
    for (count, (token, length)) in read.enumerate().skip(1) {
        if token.is("node") {
            break;
        }
        end = length;
        if closes(count, token) {
            break;
        }
    }
    let rest = tokens[end..].iter().zip(1..);
    let on_line = rest.take_while(|(it, _)| !it.is_read() && it.line_ends() == 0);
    let comment = on_line.filter(|(it, _)| it.kind == Kind::Comment).last();
    end + comment.map_or(0, |(_, length)| length)
}

/// What an entry is known by.
#[derive(Clone, Copy)]
enum Sign {
    Text,
    NameAndPlace,
    Place,
    Name,
    End(usize),
}

/// From the surest.
const SIGNS: [Sign; 6] = [
    Sign::Text,
    Sign::NameAndPlace,
    Sign::Place,
    Sign::Name,
    Sign::End(0),
    Sign::End(1),
];

/// Where an entry is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Line,
    Origin,
    File,
}

impl<'a> Entry<'a> {
    /// Its longest row of numbers, of which a track's paths are the last.
    fn place(&self) -> Vec<&'a str> {
        let read = Vec::from_iter(self.tokens.iter().filter(|it| it.is_read()));
        let rows = read.split(|token| token.kind == Kind::Word);
        let row = rows.max_by_key(|row| row.len()).unwrap_or_default();
        let start = row.len().saturating_sub(PATH);
        row[start..].iter().map(|token| token.text).collect()
    }

    fn sign(&self, sign: Sign) -> Option<Vec<&'a str>> {
        // A node's name and kind, or an include's file.
        let name = || match self.tokens[0].is("node") {
            true => Vec::from_iter(words(self.tokens).skip(3).take(2)),
            false => Vec::from_iter(words(self.tokens).take(2)),
        };
        let path = || Some(self.place()).filter(|place| place.len() == PATH);
        let is_name = |word: &&str| !word.eq_ignore_ascii_case("none");
        match sign {
            Sign::Text => Some(self.tokens.iter().map(|token| token.text).collect()),
            Sign::NameAndPlace => Some([name(), self.place()].concat()),
            Sign::Place => path(),
            Sign::Name => Some(name()).filter(|name| name.iter().all(is_name)),
            Sign::End(end) => Some(path()?[ENDS[end].clone()].into()),
        }
    }
}

/// For each entry of `base`, its index in `side`, if it is there beyond doubt: by a sign that no
/// other unpaired entry has. Exact twins are paired in their order, if both have as many.
pub(super) fn paired(base: &[Entry], side: &[Entry]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; base.len()], vec![false; side.len()]);
    for sign in SIGNS {
        for scope in [Scope::Line, Scope::Origin, Scope::File] {
            let ours = (0..base.len()).filter(|&at| pairs[at].is_none());
            let theirs = (0..side.len()).filter(|&at| !is_taken[at]);
            let mut alike: FxHashMap<_, [Vec<usize>; 2]> = FxHashMap::default();
            for (version, at) in ours.map(|at| (0, at)).chain(theirs.map(|at| (1, at))) {
                let entry = &[base, side][version][at];
                let line = (scope == Scope::Line).then_some(entry.line);
                let origin = (scope != Scope::File).then_some(&entry.origin);
                if let Some(words) = entry.sign(sign) {
                    alike.entry((words, line, origin)).or_default()[version].push(at);
                }
            }
            let are_twins = matches!(sign, Sign::Text) && scope != Scope::File;
            for [ours, theirs] in alike.into_values() {
                if ours.len() == theirs.len() && (ours.len() == 1 || are_twins) {
                    for (our, their) in ours.into_iter().zip(theirs) {
                        (pairs[our], is_taken[their]) = (Some(their), true);
                    }
                }
            }
        }
    }
    pairs
}
