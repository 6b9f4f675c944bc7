//! Splits text into tokens: separators, comments and quotes.

use std::ops::Range;

use memchr::{memchr, memchr2};

use super::encoding::continues_letter;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Plain,
    Separator,
    /// May start a comment, a quote, a parameter, or a space that the simulator does not know.
    Special,
}

#[inline]
const fn is_special(byte: u8) -> bool {
    (byte == b'/') | (byte == b'"') | (byte == b'(') | !byte.is_ascii()
}

/// NUL and Ctrl-Z, which crashes and old editors leave in files. They part tokens here.
#[inline]
pub(crate) const fn is_filler(byte: u8) -> bool {
    (byte == 0) | (byte == 0x1a)
}

/// Which bytes part one token from the next.
pub(crate) struct Separators([Class; 256]);

impl Separators {
    pub(crate) const SCENERY: &Self = &Self::white_space_and(b";");
    pub(crate) const WHITE_SPACE: &Self = &Self::white_space_and(b"");
    pub(crate) const PROFILE: &Self = &Self::white_space_and(b";,{}");

    const fn white_space_and(others: &[u8]) -> Self {
        let mut classes = [Class::Special; 256];
        let mut byte = 0;
        while byte < 0x80 {
            classes[byte] = match byte as u8 {
                b' ' | b'\t' | b'\n' | b'\r' => Class::Separator,
                byte if is_special(byte) || is_filler(byte) => Class::Special,
                _ => Class::Plain,
            };
            byte += 1;
        }
        let mut other = 0;
        while other < others.len() {
            classes[others[other] as usize] = Class::Separator;
            other += 1;
        }
        Self(classes)
    }

    #[inline(always)]
    fn skip(&self, class: Class, text: &[u8], mut at: usize) -> usize {
        let differs = |byte: &u8| self.0[usize::from(*byte)] != class;
        // A chunk of fixed size is searched without a check for the end at each byte.
        while let Some(chunk) = text[at..].first_chunk::<16>() {
            match chunk.iter().position(differs) {
                Some(length) => return at + length,
                None => at += chunk.len(),
            }
        }
        text[at..]
            .iter()
            .position(differs)
            .map_or(text.len(), |length| at + length)
    }
}

/// Where a token stands in its text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token {
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// It has quotes, which [`unquote`] takes off.
    pub(crate) quoted: bool,
    /// It has a `(`, so it may name a parameter.
    pub(crate) bracketed: bool,
}

impl Token {
    #[inline]
    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Something that the lexer got past, and that the simulator reads otherwise than was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    NonBreakingSpace,
    Filler,
    CommentEndsAtCarriageReturn,
    UnclosedComment,
    UnclosedQuote,
    QuoteOverTracks,
}

/// A position in a text. A copy of it looks ahead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lexer {
    pub(crate) at: usize,
    /// Steps off the fast path, each of which takes about as long as a token.
    pub(crate) detours: usize,
    /// The first of each kind, with its offset.
    oddities: [Option<(Oddity, u32)>; 6],
}

impl Lexer {
    pub(crate) fn starting_at(at: usize) -> Self {
        Self {
            at,
            ..Self::default()
        }
    }

    /// Gets from a keyword to a value that keeps its semicolons, and gives what ends that value.
    pub(crate) fn before_fields(&mut self, text: &[u8]) -> &'static Separators {
        // One separator ends the keyword, even a semicolon.
        self.at += usize::from(text.get(self.at) == Some(&b';'));
        Separators::WHITE_SPACE
    }

    pub(crate) fn oddities(self) -> impl Iterator<Item = (Oddity, usize)> {
        let found = self.oddities.into_iter().flatten();
        found.map(|(oddity, at)| (oddity, at as usize))
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, text: &[u8], separators: &Separators) -> Option<Token> {
        let start = separators.skip(Class::Separator, text, self.at);
        let end = separators.skip(Class::Plain, text, start);
        match text.get(end) {
            Some(&byte) if separators.0[usize::from(byte)] == Class::Separator => {
                self.at = end;
                Some(Token {
                    start,
                    end,
                    ..Token::default()
                })
            }
            _ => self.next_special(text, separators, start, end),
        }
    }

    /// Moves past scenery tokens that cannot be a word with one of some pairs of letters, in either
    /// case, many times faster than by reading them. It may stop early.
    #[inline]
    pub(crate) fn skip_to_word_with(&mut self, text: &[u8], pairs: [[u8; 2]; 4]) {
        let stops = |before: u8, byte: u8| {
            let is =
                |pair: usize| (before | 0x20 == pairs[pair][0]) & (byte | 0x20 == pairs[pair][1]);
            // Whatever the parameter in `0,(p1)` or `-(p1)` is, the token is no word.
            let is_in_number = (byte == b'(') & ((before == b',') | (before == b'-'));
            is(0) | is(1) | is(2) | is(3) | (is_special(byte) & !is_in_number)
        };
        let is_separator =
            |&byte: &u8| Separators::SCENERY.0[usize::from(byte)] == Class::Separator;
        if !text.get(self.at).is_some_and(is_separator) {
            return;
        }
        let mut clear = self.at;
        while let Some(chunk) = text[clear..].first_chunk::<17>() {
            // Without a branch for each byte, this compiles to vector instructions.
            let hits =
                std::array::from_fn(|at| u8::from(stops(chunk[at], chunk[at + 1])).wrapping_neg());
            let hits = u128::from_le_bytes(hits);
            if hits != 0 {
                clear += 1 + hits.trailing_zeros() as usize / 8;
                break;
            }
            clear += 16;
        }
        self.at += text[self.at..clear]
            .iter()
            .rposition(is_separator)
            .unwrap_or(0);
    }

    /// Goes on with a token whose plain part ends at `at`.
    #[inline(never)]
    fn next_special(
        &mut self,
        text: &[u8],
        separators: &Separators,
        start: usize,
        mut at: usize,
    ) -> Option<Token> {
        let mut token = Token {
            start,
            ..Token::default()
        };
        loop {
            self.detours += 1;
            at = separators.skip(Class::Plain, text, at);
            token.end = at;
            let is_empty = at == token.start;
            at = match text[at..] {
                [] => break,
                [b'(', ..] => {
                    (token.bracketed, at) = (true, at + 1);
                    continue;
                }
                [b'"', b'"', ..] if is_empty => at + 2,
                [b'"', ..] => {
                    token.quoted = true;
                    at = self.skip_quote(text, at);
                    continue;
                }
                [b'/', b'/' | b'*', ..] if is_empty => self.skip_comment(text, at),
                [b'/', b'/' | b'*', ..] => break,
                [byte, ..] if separators.0[usize::from(byte)] == Class::Separator => {
                    if !is_empty {
                        break;
                    }
                    at
                }
                _ => match odd_space(&text[at..]) {
                    None => {
                        at += letter_len(&text[at..]);
                        continue;
                    }
                    Some(_) if !is_empty => break,
                    Some((oddity, len)) => {
                        self.note(oddity, at);
                        at + len
                    }
                },
            };
            at = separators.skip(Class::Separator, text, at);
            token.start = at;
        }
        self.at = at;
        (token.start < token.end).then_some(token)
    }

    fn skip_comment(&mut self, text: &[u8], start: usize) -> usize {
        let body = start + 2;
        if text[start + 1] == b'*' {
            let length = text[body..].windows(2).position(|mark| mark == b"*/");
            if length.is_none() {
                self.note(Oddity::UnclosedComment, start);
            }
            return length.map_or(text.len(), |length| body + length + 2);
        }
        let end = line_end(text, body);
        if let [b'\r', after @ ..] = &text[end..]
            && after
                .iter()
                .find(|&&byte| byte != b'\r')
                .is_some_and(|&byte| byte != b'\n')
        {
            self.note(Oddity::CommentEndsAtCarriageReturn, start);
        }
        end
    }

    /// A quote that is never closed ends with its line, so that it costs nothing else.
    fn skip_quote(&mut self, text: &[u8], start: usize) -> usize {
        let mut at = start + 1;
        // After one search has failed, another would only take as long again.
        while self.oddities[Oddity::UnclosedQuote as usize].is_none()
            && let Some(found) = text.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest))
        {
            at += found + 1;
            self.detours += 1;
            if text[at - 1] == b'"' {
                let quoted = &text[start..at];
                if memchr(b'\n', quoted).is_some()
                    && quoted
                        .windows(8)
                        .any(|word| word.eq_ignore_ascii_case(b"endtrack"))
                {
                    self.note(Oddity::QuoteOverTracks, start);
                }
                return at;
            }
            at += 1;
        }
        self.note(Oddity::UnclosedQuote, start);
        line_end(text, start)
    }

    fn note(&mut self, oddity: Oddity, at: usize) {
        self.oddities[oddity as usize].get_or_insert((oddity, at as u32));
    }
}

/// The space that `rest` starts with and the simulator takes for a letter, and its length.
fn odd_space(rest: &[u8]) -> Option<(Oddity, usize)> {
    let len = match rest {
        [byte, ..] if is_filler(*byte) => {
            let run = rest.iter().take_while(|&&byte| is_filler(byte));
            return Some((Oddity::Filler, run.count()));
        }
        // In Windows-1250, and in UTF-8.
        [0xa0, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        // Typographic spaces, and the byte-order mark of a file that was pasted in.
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => return None,
    };
    Some((Oddity::NonBreakingSpace, len))
}

/// A letter of UTF-8 is passed whole, since a later byte of it may look like a space.
pub(crate) fn letter_len(rest: &[u8]) -> usize {
    let len = rest[0].leading_ones() as usize;
    match rest.get(1..len) {
        Some(tail) if len <= 4 && tail.iter().all(|&byte| continues_letter(byte)) => len,
        _ => 1,
    }
}

fn line_end(text: &[u8], from: usize) -> usize {
    memchr2(b'\n', b'\r', &text[from..]).map_or(text.len(), |length| from + length)
}

/// Appends a token without its quotes and escapes. `fold` lowers the case outside the quotes.
pub(crate) fn unquote(token: &[u8], fold: bool, out: &mut Vec<u8>) {
    let mut inside = false;
    let mut bytes = token.iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => inside = !inside,
            b'\\' if inside => out.extend(bytes.next()),
            _ if fold && !inside => out.push(byte.to_ascii_lowercase()),
            _ => out.push(byte),
        }
    }
}

/// A token that reads as `text`, with quotes only if it needs them.
pub(crate) fn quote(text: &[u8]) -> Vec<u8> {
    let token = Lexer::default().next(text, Separators::SCENERY);
    if token.is_some_and(|token| token.span() == (0..text.len()) && !token.quoted) {
        return text.into();
    }
    let escape = |&byte: &u8| {
        matches!(byte, b'"' | b'\\')
            .then_some(b'\\')
            .into_iter()
            .chain([byte])
    };
    [b'"']
        .into_iter()
        .chain(text.iter().flat_map(escape))
        .chain([b'"'])
        .collect()
}
