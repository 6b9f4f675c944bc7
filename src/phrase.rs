//! What the library says: English words, with a code and values for those who translate them.

use std::ops::Deref;
use std::{fmt, io};

/// A phrase from its code, its English text, and the values that the text names:
/// `phrase!("too-long", "`{word}` is longer than {limit} m", word, limit = MAX_M)`.
macro_rules! phrase {
    ($code:literal, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let [$($name),*]: [$crate::phrase::Value; _] =
            [$($crate::phrase::phrase!(@value $name $($value)?).into()),*];
        // After `concat!`, the text can name only these values.
        let text = format!(concat!($text) $(, $name = $name)*);
        $crate::phrase::Phrase::new($code, text, vec![$((stringify!($name), $name)),*])
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use phrase;

/// The words of an error or a warning. It reads and prints as its English text, and has a code and
/// values with which a program can say the same in another language.
///
/// ```
/// use maszyna_track::{Error, Value, Waves};
///
/// let Err(Error::Invalid(cause)) = Waves::parse("") else { panic!() };
/// assert_eq!(&*cause, "the set x is missing");
/// assert_eq!(cause.code(), "missing-set");
/// assert_eq!(cause.value("name"), Some(&Value::Text("x".into())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    code: &'static str,
    text: String,
    values: Vec<(&'static str, Value)>,
}

/// What stands in a gap of a [`Phrase`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A name, a path or a figure, which is the same in every language.
    Text(String),
    /// A whole number, with which the words around it may have to agree.
    Count(usize),
    /// More words.
    Phrase(Phrase),
}

/// A code and its English words: a phrase without values, which costs nothing until it is said.
#[derive(Clone, Copy)]
pub(crate) struct Term(pub(crate) &'static str, pub(crate) &'static str);

impl Phrase {
    pub(crate) fn new(
        code: &'static str,
        text: String,
        values: Vec<(&'static str, Value)>,
    ) -> Self {
        Self(Box::new(Parts { code, text, values }))
    }

    /// Adds a value that the English text does without.
    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.0.values.push((name, value.into()));
        self
    }

    /// The same after a file or a line, and a colon.
    pub(crate) fn at(self, place: impl Into<Value>) -> Self {
        phrase!("at-place", "{place}: {cause}", place, cause = self)
    }

    /// Names its wording. It is empty for a mistake that only a programmer can make.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// Its values, each with its name.
    pub fn values(&self) -> &[(&'static str, Value)] {
        &self.0.values
    }

    /// One of its values.
    pub fn value(&self, name: &str) -> Option<&Value> {
        let found = self.values().iter().find(|value| value.0 == name);
        found.map(|(_, value)| value)
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Phrase(phrase) => phrase.fmt(f),
        }
    }
}

/// The value `kind` names its [`io::ErrorKind`], such as `NotFound`.
impl From<io::Error> for Phrase {
    fn from(error: io::Error) -> Self {
        const SHARING_VIOLATION: i32 = 32;
        let kind = match error.raw_os_error() {
            Some(SHARING_VIOLATION) if cfg!(windows) => io::ErrorKind::ResourceBusy,
            _ => error.kind(),
        };
        phrase!("system", "{text}", text = error.to_string()).with("kind", format!("{kind:?}"))
    }
}

macro_rules! conversions {
    ($target:ty: $($($source:ty),+ => $convert:expr;)*) => {$($(
        impl From<$source> for $target {
            fn from(source: $source) -> Self {
                let convert: fn($source) -> Self = $convert;
                convert(source)
            }
        }
    )+)*};
}
conversions! { Phrase:
    String => |text| Self::new("", text, Vec::new());
    &str => |text| text.to_owned().into();
    Term => |Term(code, text)| Self::new(code, text.into(), Vec::new());
}
conversions! { Value:
    String, &str, std::path::Display<'_>, f32, f64, u64 => |value| Self::Text(value.to_string());
    usize => Self::Count;
    Phrase => Self::Phrase;
    Term, io::Error => |words| Self::Phrase(words.into());
}
