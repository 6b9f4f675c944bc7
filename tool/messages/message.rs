//! Something to say, kept apart from its words until the language is known.

use std::borrow::Cow;
use std::{fmt, io, path};

use fluent_bundle::FluentArgs;
use maszyna_track::scenery::{Warning, WarningKind};
use maszyna_track::{Error, Phrase, TurnoutFault, Value};
use serde::{Serialize, Serializer};

use super::Language;
use super::catalogue::bundle;
use super::plain::plain;

/// The text with an id, and its variables: `message!("wrote-files", files = 3, folder)`.
macro_rules! message {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::messages::Message::Phrase($id, vec![$((
            stringify!($name),
            $crate::messages::Message::from(
                $crate::messages::message!(@value $name $($value)?)
            ),
        )),*])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use message;

/// It displays in the user's language, and serialises as `{"en": "...", "pl": "..."}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Message {
    /// A text of the catalogue, with its variables.
    Phrase(&'static str, Vec<(&'static str, Message)>),
    /// The same in every language: a name, a place, or a figure with its decimal point.
    Verbatim(Cow<'static, str>),
    /// A number that the words around it agree with.
    Count(usize),
    /// Words of the library or the system.
    Library(Phrase),
}

impl Message {
    /// How to mend what the reader warns of.
    pub(crate) fn advice(kind: WarningKind) -> Self {
        Self::Library(kind.advice_phrase())
    }

    /// The same after a place or an option, and a colon.
    pub(crate) fn about(self, subject: impl Into<Self>) -> Self {
        message!("about", subject = subject.into(), cause = self)
    }

    pub(crate) fn text(&self, language: Language) -> Cow<'_, str> {
        match self {
            Self::Phrase(id, variables) => {
                word(language, id, None, &arguments(language, variables)).into()
            }
            Self::Count(count) => count.to_string().into(),
            Self::Library(phrase) if language == Language::English || phrase.code().is_empty() => {
                Cow::Borrowed(phrase)
            }
            Self::Library(phrase) => {
                let values = phrase.values().iter();
                let values = Vec::from_iter(values.map(|(name, value)| (*name, value.into())));
                let id = format!("lib-{}", phrase.code());
                word(language, &id, None, &arguments(language, &values)).into()
            }
            Self::Verbatim(text) => Cow::Borrowed(text),
        }
    }
}

/// A phrase in a variable brings its other grammatical forms along: its attribute `.genitive` in
/// `$track` is `$track-genitive`.
fn arguments<'a>(language: Language, variables: &'a [(&'static str, Message)]) -> FluentArgs<'a> {
    let mut all = FluentArgs::with_capacity(variables.len());
    for &(name, ref value) in variables {
        match value {
            Message::Count(count) => all.set(name, count),
            Message::Phrase(id, variables) => {
                let inner = arguments(language, variables);
                let phrase = bundle(language).get_message(id);
                for form in phrase.iter().flat_map(|phrase| phrase.attributes()) {
                    let text = word(language, id, Some(form.id()), &inner);
                    all.set([name, form.id()].join("-"), text);
                }
                all.set(name, word(language, id, None, &inner));
            }
            other => all.set(name, other.text(language)),
        }
    }
    all
}

fn word(language: Language, id: &str, form: Option<&str>, arguments: &FluentArgs) -> String {
    let (bundle, mut errors) = (bundle(language), Vec::new());
    let pattern = bundle.get_message(id).and_then(|phrase| match form {
        Some(form) => Some(phrase.get_attribute(form)?.value()),
        None => phrase.value(),
    });
    let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors));
    debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
    text.unwrap_or(id.into()).into_owned()
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::current()))
    }
}

impl std::error::Error for Message {}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |language: Language| (language.code(), plain(&self.text(language)).to_string());
        serializer.collect_map(Language::ALL.map(entry))
    }
}

/// What may stand in a variable, and as what.
macro_rules! from {
    ($($($source:ty),+ => $convert:expr;)*) => {$($(
        impl From<$source> for Message {
            fn from(source: $source) -> Self {
                let convert: fn($source) -> Self = $convert;
                convert(source)
            }
        }
    )+)*};
}
from! {
    &str, &String, Cow<'_, str>, path::Display<'_>, f32, f64, bool => |value| value.to_string().into();
    String => |text| Self::Verbatim(text.into());
    usize => Self::Count;
    io::Error, Error, TurnoutFault => |words| Self::Library(words.into());
    Phrase => Self::Library;
    &Error => |error| error.clone().into();
    &Warning => |warning| Self::Library(warning.phrase());
    &Value => |value| match value {
        Value::Text(text) => text.into(),
        Value::Count(count) => Self::Count(*count),
        Value::Phrase(phrase) => Self::Library(phrase.clone()),
    };
}
