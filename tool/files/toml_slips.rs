//! Why a text is no TOML, told from the tokens around the place where the parser stopped.

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{self, *};

use crate::messages::{Message, message};
use crate::support::text::shortened;

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: TokenKind,
    start: usize,
    text: &'a str,
}

impl Token<'_> {
    fn is_digits(self) -> bool {
        let digits = self.text.trim_start_matches('-');
        self.kind == Atom && !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn is_text(self) -> bool {
        matches!(self.kind, BasicString | LiteralString)
    }

    fn is_unclosed_text(self) -> bool {
        self.is_text() && !self.text[1..].ends_with(&self.text[..1])
    }

    fn opens(self) -> bool {
        matches!(self.kind, LeftSquareBracket | LeftCurlyBracket)
    }

    fn closes(self) -> bool {
        matches!(self.kind, RightSquareBracket | RightCurlyBracket)
    }
}

/// Whether text in double quotes has a `\` that stands for a folder, and not for an escape.
pub(super) fn has_lone_backslash(written: &str) -> bool {
    written.starts_with('"') && written.replace(r"\\", "").contains('\\')
}

/// The offset and the cause of the mistake that stopped the parser at `stop`.
pub(super) fn slip(text: &str, stop: usize) -> (usize, Message) {
    let tokens = Source::new(text).lex().map(|token| Token {
        kind: token.kind(),
        start: token.span().start(),
        text: &text[token.span().start()..token.span().end()],
    });
    let tokens = Vec::from_iter(tokens.filter(|token| !matches!(token.kind, Whitespace | Comment)));
    let at = tokens.partition_point(|token| token.start + token.text.len() <= stop);
    let at = at.min(tokens.len() - 1);
    let first = tokens[..at].iter().rposition(|token| token.kind == Newline);
    let mut lines = tokens[first.map_or(0, |end| end + 1)..].split(|token| token.kind == Newline);
    let line = lines.next().unwrap_or_default();

    in_line(line)
        .or_else(|| in_structure(&tokens, at))
        .unwrap_or_else(|| {
            let start = line.first().map_or(stop, |token| token.start);
            let line = text.get(start..).and_then(|rest| rest.lines().next());
            (
                stop,
                message!("toml-other", line = shortened(line.unwrap_or_default())),
            )
        })
}

fn in_line(line: &[Token]) -> Option<(usize, Message)> {
    let cause = |index: usize| {
        let token = line[index];
        match line[index..] {
            _ if has_lone_backslash(token.text) => Some(message!("toml-backslash")),
            _ if token.is_unclosed_text() => Some(message!("toml-unclosed-text")),
            [key, equals, whole, comma, rest, ..]
                if (equals.kind, comma.kind) == (Equals, Comma)
                    && whole.is_digits()
                    && rest.is_digits() =>
            {
                let (key, whole, rest) = (key.text, whole.text, rest.text);
                Some(match key {
                    "from" | "to" => {
                        message!("toml-needs-quotes", word = format!("{whole},{rest}"))
                    }
                    _ => message!("toml-decimal-comma", whole, rest),
                })
            }
            [key, next, ..] if index == 0 && key.kind == Atom && next.kind == Atom => {
                Some(message!("toml-lacks-equals"))
            }
            _ => None,
        }
    };
    (0..line.len()).find_map(|index| Some((line[index].start, cause(index)?)))
}

fn in_structure(tokens: &[Token], at: usize) -> Option<(usize, Message)> {
    let mut open: Vec<&Token> = Vec::new();
    for token in &tokens[..at] {
        open.extend(token.opens().then_some(token));
        open.pop_if(|_| token.closes());
    }
    let is_word = |token: &&Token| token.kind != Newline;
    let (here, before) = (tokens[at], tokens[..at].iter().rfind(is_word));
    let is_key = tokens.get(at + 1).is_some_and(|next| next.kind == Equals);
    let count = |test: fn(Token<'_>) -> bool| tokens.iter().filter(|&&token| test(token)).count();
    let follows_value = before.is_some_and(|it| it.is_text() || it.closes() || it.kind == Atom);
    let starts_value = before.is_some_and(|it| matches!(it.kind, Equals | Comma) || it.opens());
    let is_same_key = |pair: &[Token]| pair[0].text == here.text && pair[1].kind == Equals;

    if let Some(bracket) = open.last()
        && count(|token| token.opens()) > count(|token| token.closes())
    {
        return Some((
            bracket.start,
            message!("toml-unclosed", bracket = bracket.text),
        ));
    }
    let cause = if !open.is_empty() && follows_value && !here.closes() {
        message!("toml-lacks-comma")
    } else if is_key && tokens[..at].windows(2).any(is_same_key) {
        message!("toml-twice", key = shortened(here.text))
    } else if starts_value && here.kind == Atom && !is_key {
        let rest = tokens[at..].iter();
        let word = rest.take_while(|token| matches!(token.kind, Atom | Dot));
        let word = String::from_iter(word.map(|token| token.text));
        let word = word.trim_matches(['„', '“', '”', '‘', '’']);
        message!("toml-needs-quotes", word = shortened(word))
    } else {
        return None;
    };
    Some((here.start, cause))
}
