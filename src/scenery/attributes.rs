//! Finds the values of the attributes that shape a track, and hands them to its description.

use super::budget::Cost;
use super::entries::UnevenSource;
use super::keywords::{Attribute as Keyword, Statement};
use super::source::Mark;
use super::stream::Stream;
use super::warning::WarningKind;
use crate::phrase::phrase;
use crate::text::Word;
use crate::track::TrackDesc;
use crate::track::attributes::{Attribute, Values, has_no_effect};

/// The kind of warning for a flaw in an attribute's values.
pub(super) fn kind_of_flaw(attribute: Attribute) -> WarningKind {
    match attribute {
        Attribute::Uneven => WarningKind::BadUneven,
        Attribute::Pieces(_) => WarningKind::BadPieces,
        _ => WarningKind::BadAttribute,
    }
}

/// Reads on from `uneven`, and adds it to the entry's `sources`.
pub(super) fn read_uneven(
    stream: &mut Stream,
    desc: &mut TrackDesc,
    sources: &mut Vec<UnevenSource>,
) {
    let keyword = stream.cursor.mark();
    if !sources.is_empty() && Attribute::Uneven.suits(desc.kind) {
        stream.warn(WarningKind::IgnoredUneven, |word| {
            phrase!(
                "given-again",
                "`{word}` is given again, and replaces the earlier value",
                word
            )
        });
    }
    let value = read(stream, Attribute::Uneven, desc).map(|()| stream.cursor.place());
    if value.is_none() {
        stream.warn_of_missing_value(&keyword);
    }
    let keyword = stream.files.place_of(&keyword);
    stream.budget.push(sources, UnevenSource { keyword, value });
}

/// Reads on from an attribute's keyword; `None` if a value is missing.
pub(super) fn read(stream: &mut Stream, attribute: Attribute, desc: &mut TrackDesc) -> Option<()> {
    let keyword = stream.cursor.mark();
    let suits = attribute.suits(desc.kind);
    if !suits {
        let kind = match attribute {
            Attribute::Uneven => WarningKind::IgnoredUneven,
            _ => WarningKind::IgnoredAttribute,
        };
        stream.warn(kind, has_no_effect);
    }
    let (mut values, mut marks) = (Values::of(attribute), Vec::new());
    while values.lacks_some() {
        let length = match attribute.syntax().keeps_semicolons {
            true => fields(stream, &keyword),
            false => value(stream),
        };
        if values.push(&stream.cursor.text()[..length?]) {
            marks.push(stream.cursor.mark());
        }
    }
    if !suits {
        return Some(());
    }
    let kind = kind_of_flaw(attribute);
    for flaw in desc.set_attribute(values, stream.placing.origin) {
        let mark = flaw.value.map_or(&keyword, |index| &marks[index]);
        stream.warn_at(kind, mark, |_| flaw.message);
    }
    let kept_bytes = match attribute {
        Attribute::Pieces(path) => {
            if let Some(flaw) = desc.flaw_of_pieces(path) {
                stream.warn_at(kind, &keyword, |_| flaw);
            }
            size_of_val(desc.pieces_of(path))
        }
        Attribute::Buckle => {
            if let Some(flaw) = desc.flaw_of_buckle() {
                stream.warn_at(kind, &keyword, |_| flaw);
            }
            0
        }
        Attribute::TimberModel => {
            let names = desc.timber_model.iter().flat_map(|timbers| timbers.names());
            names.map(|name| name.count_bytes() + 64).sum()
        }
        _ => 0,
    };
    stream.budget.spend(Cost::Memory, kept_bytes);
    Some(())
}

/// Whether a word belongs to no value, but shows that the value is missing.
fn is_keyword(word: &[u8]) -> bool {
    let word = Word::of(word);
    Keyword::of(&word).is_some()
        || matches!(
            Statement::of(&word),
            Some(Statement::Node | Statement::Origin | Statement::EndOrigin)
        )
}

/// Moves to a value, and returns its length.
fn value(stream: &mut Stream) -> Option<usize> {
    stream.advance().then_some(())?;
    if is_keyword(stream.cursor.written()) {
        stream.cursor.put_back();
        return None;
    }
    Some(stream.cursor.text().len())
}

/// Moves to a value that keeps its semicolons, and returns its length.
fn fields(stream: &mut Stream, keyword: &Mark) -> Option<usize> {
    let separators = stream.cursor.before_fields();
    stream.advance_with(separators).then_some(())?;

    let text = stream.cursor.text();
    let fields = text
        .split(|&byte| byte == b';')
        .take_while(|field| !is_keyword(field));
    let before_keyword: usize = fields.map(|field| field.len() + 1).sum();
    if before_keyword > text.len() {
        return Some(text.len());
    }
    if before_keyword == 0 {
        stream.cursor.put_back();
        return None;
    }
    let keyword =
        crate::text::shown(&stream.files.loaded[keyword.file].text()[keyword.span.clone()]);
    let warning = stream.warn(WarningKind::UnportableText, |word| {
        phrase!("glued-value", "the simulator takes all of `{word}` for the value of `{keyword}`: put a space after the value", word, keyword)
    });
    let length = before_keyword - 1;
    stream.cursor.shorten(length);
    if !stream.cursor.is_cooked() {
        let mut semicolon = stream.cursor.mark().end();
        semicolon.span.end += 1;
        stream.offer_fix(warning, &semicolon, " ");
    }
    Some(length)
}
