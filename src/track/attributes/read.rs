//! Gives a description the values of its attributes.

use std::sync::Arc;

use glam::DVec3;

use super::syntax::Attribute;
use crate::error::Result;
use crate::limits::{MAX_MODEL_NAME_BYTES, MAX_PARAMETER_BYTES, MAX_PATH_PIECES};
use crate::path::{self, PATH_NUMBERS, PathDesc};
use crate::phrase::{Phrase, phrase};
use crate::text::{Fields, Lexer, Separators, Token, read_number, shown, unquote};
use crate::track::buckle::{Buckle, Cwr};
use crate::track::description::TrackDesc;
use crate::track::turnout::{Blades, TimberModel};
use crate::uneven::Uneven;

/// Something in an attribute that was not read as it stands.
pub(crate) struct Flaw {
    /// The index of the value at fault; `None` for the attribute as a whole.
    pub(crate) value: Option<usize>,
    pub(crate) message: Phrase,
}

pub(crate) fn lacks_value(word: String) -> Phrase {
    phrase!("lacks-value", "`{word}` lacks a value", word)
}

pub(crate) fn has_no_effect(word: String) -> Phrase {
    phrase!(
        "no-effect",
        "`{word}` has no effect on this kind of track",
        word
    )
}

/// The values of one attribute, as a tokenizer finds them.
pub(crate) struct Values {
    attribute: Attribute,
    tokens: Vec<Vec<u8>>,
    missing: usize,
    flaws: Vec<Flaw>,
}

impl TrackDesc {
    /// Reads attributes such as `uneven 18;9 buckle 400;18;60 cwr 22`, and returns a warning for
    /// each thing that was not read as it stands. Those that the text lacks keep their values.
    ///
    /// It knows `uneven`, `buckle`, `cwr`, `frogs`, `movablenose`, `blades`, `timbermodel`,
    /// `pieces1` and `pieces2`, and skips the `blend` words. Set the kind first. `origin` is
    /// added to the points of pieces.
    ///
    /// ```
    /// use maszyna_track::{DVec3, TrackDesc, TrackKind};
    ///
    /// let mut desc = TrackDesc::new(TrackKind::Plain);
    /// let warnings = desc.parse_attributes("cwr 22 buckle 5000;18", DVec3::ZERO);
    /// assert_eq!(warnings, ["in the value `5000;18`, field 1 is clamped to the range 0 to 1000"]);
    /// assert_eq!(desc.format_attributes(), "buckle 1000;18; cwr 22;1 ");
    /// ```
    pub fn parse_attributes(&mut self, text: impl AsRef<[u8]>, origin: DVec3) -> Vec<String> {
        let text = text.as_ref();
        let attribute_at = |token: Token| Attribute::of_any_case(&text[token.span()]);
        let (mut lexer, mut warnings) = (Lexer::default(), Vec::new());
        // One warning serves an unknown word with all its values.
        let mut is_astray = false;
        while let Some(token) = lexer.next(text, Separators::SCENERY) {
            let word = shown(&text[token.span()]);
            let Some(attribute) = attribute_at(token) else {
                if !std::mem::replace(&mut is_astray, true) {
                    warnings.push(format!(
                        "`{word}` is no attribute known here, and is skipped"
                    ));
                }
                continue;
            };
            is_astray = false;
            let mut values = Values::of(attribute);
            let separators = match attribute.syntax().keeps_semicolons {
                true => lexer.before_fields(text),
                false => Separators::SCENERY,
            };
            while values.lacks_some() {
                let mut ahead = lexer;
                let next = ahead.next(text, separators);
                let Some(token) = next.filter(|&token| attribute_at(token).is_none()) else {
                    break;
                };
                let mut value = Vec::new();
                unquote(&text[token.span()], false, &mut value);
                values.push(&value);
                lexer = ahead;
            }
            if values.lacks_some() {
                warnings.push(lacks_value(word).to_string());
            } else if !attribute.suits(self.kind) {
                warnings.push(has_no_effect(word).to_string());
            } else {
                let flaws = self.set_attribute(values, origin);
                warnings.extend(flaws.into_iter().map(|flaw| flaw.message.to_string()));
            }
        }
        warnings
    }

    /// Takes all the values of an attribute that suits this kind.
    pub(crate) fn set_attribute(&mut self, mut values: Values, origin: DVec3) -> Vec<Flaw> {
        match values.attribute {
            Attribute::Uneven => {
                if let Some(layout) = self.kind.uneven_layout() {
                    let (value, flaws) = Uneven::parse(values.text(0), layout);
                    self.uneven = value;
                    values.note_fields(flaws);
                }
            }
            Attribute::Buckle => self.buckle = values.fields(Buckle::read),
            Attribute::Cwr => self.cwr = values.fields(Cwr::read),
            Attribute::Frogs => self.frogs = true,
            Attribute::MovableNose => self.movable_nose = true,
            Attribute::Blades => {
                let [heel_m, throw_m] = [0, 1].map(|index| values.size(index));
                self.blades = Blades { heel_m, throw_m };
            }
            Attribute::TimberModel => {
                let timbers = TimberModel::new(values.text(0), values.text(1));
                self.timber_model = values.unless_refused(timbers);
            }
            Attribute::Pieces(path) => {
                let pieces = values.pieces(origin);
                let pieces = values.unless_refused(pieces);
                self.pieces[path] = pieces.filter(|pieces| !pieces.is_empty());
            }
            Attribute::Blend => {}
        }
        values.flaws
    }
}

impl Values {
    pub(crate) fn of(attribute: Attribute) -> Self {
        Self {
            attribute,
            tokens: Vec::new(),
            missing: attribute.syntax().values,
            flaws: Vec::new(),
        }
    }

    pub(crate) fn lacks_some(&self) -> bool {
        self.missing > 0
    }

    /// Takes the next value, and says whether it is kept. Past a limit, the rest is only counted.
    pub(crate) fn push(&mut self, token: &[u8]) -> bool {
        let syntax = self.attribute.syntax();
        self.missing -= 1;
        if self.tokens.is_empty() && syntax.values_per_count > 0 {
            let count = read_number(token).0 as usize;
            self.missing = count.saturating_mul(syntax.values_per_count);
        }
        let is_kept = self.tokens.len() <= MAX_PATH_PIECES * PATH_NUMBERS;
        if is_kept {
            let most = if syntax.keeps_semicolons {
                MAX_PARAMETER_BYTES
            } else {
                MAX_MODEL_NAME_BYTES + 1
            };
            self.tokens.push(token[..token.len().min(most)].into());
        }
        is_kept
    }

    fn text(&self, index: usize) -> &[u8] {
        &self.tokens[index]
    }

    fn note(&mut self, value: Option<usize>, message: Phrase) {
        self.flaws.push(Flaw { value, message });
    }

    fn note_fields(&mut self, flaws: Vec<Phrase>) {
        let join =
            |first: Phrase, second: Phrase| phrase!("both", "{first}; {second}", first, second);
        if let Some(cause) = flaws.into_iter().reduce(join) {
            let word = shown(self.text(0));
            self.note(
                Some(0),
                phrase!("in-value", "in the value `{word}`, {cause}", word, cause),
            );
        }
    }

    fn fields<V>(&mut self, read: fn(&mut Fields) -> V) -> V {
        let mut fields = Fields::new(self.text(0));
        let value = read(&mut fields);
        let flaws = fields.finish();
        self.note_fields(flaws);
        value
    }

    fn number(&mut self, index: usize) -> f64 {
        let (value, flaw) = read_number(self.text(index));
        if let Some(flaw) = flaw {
            self.note(Some(index), flaw.message(shown(self.text(index)), value));
        }
        value
    }

    fn size(&mut self, index: usize) -> f32 {
        let size_m = self.number(index) as f32;
        if (0.0..=f32::MAX).contains(&size_m) {
            // Adding zero turns -0 into 0.
            return size_m + 0.0;
        }
        let word = shown(self.text(index));
        self.note(
            Some(index),
            phrase!("no-size", "`{word}` is no size, and is read as 0", word),
        );
        0.0
    }

    fn pieces(&mut self, origin: DVec3) -> Result<Arc<[PathDesc]>> {
        path::check_piece_count(self.number(0) as usize)?;
        let firsts = (1..self.tokens.len()).step_by(PATH_NUMBERS);
        let piece = |first: usize| {
            let numbers = std::array::from_fn(|index| self.number(first + index));
            let piece = PathDesc::from_numbers(numbers, origin);
            piece.validate().map(|()| piece)
        };
        firsts.map(piece).collect()
    }

    fn unless_refused<V>(&mut self, value: Result<V>) -> Option<V> {
        let refused = |error| {
            self.note(
                None,
                phrase!(
                    "attribute-skipped",
                    "the attribute is skipped: {cause}",
                    cause = Phrase::from(error)
                ),
            )
        };
        value.map_err(refused).ok()
    }
}
