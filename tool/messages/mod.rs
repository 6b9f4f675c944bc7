//! What the program says, in English or Polish. The texts are Fluent files under `messages/`.

mod catalogue;
mod message;
pub(crate) mod page;
mod plain;
#[cfg(test)]
mod tests;

use std::env;
use std::sync::LazyLock;

use clap::{Args, ValueEnum};

pub(crate) use catalogue::polish_help;
pub(crate) use message::{Message, message};
pub(crate) use plain::plain;

/// Chooses the language for every run, as `--lang` does for one.
const VARIABLE: &str = "MASZYNA_TRACK_LANG";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Language {
    #[value(name = "en")]
    English,
    #[value(name = "pl")]
    Polish,
}

/// Has clap accept and describe the flag. [`Language::asked`] reads it.
#[derive(Args)]
pub(crate) struct LanguageArgs {
    /// The language of the messages [default: MASZYNA_TRACK_LANG, or else the system's]
    #[arg(long, global = true, value_name = "LANG", ignore_case = true)]
    lang: Option<Language>,
}

impl Language {
    pub(crate) const ALL: [Self; 2] = [Self::English, Self::Polish];

    pub(crate) fn code(self) -> &'static str {
        ["en", "pl"][self as usize]
    }

    /// The user's own choice, if there is one. The flag is read apart from the other arguments,
    /// since what is wrong with those must already be said in its language.
    pub(crate) fn asked() -> Option<Self> {
        let words = env::args_os().map(|word| word.to_string_lossy().into_owned());
        let mut words = words.take_while(|word| word != "--");
        let flag = words.find(|word| word == "--lang" || word.starts_with("--lang="));
        let given = flag.and_then(|flag| match flag.split_once('=') {
            Some((_, value)) => Some(value.into()),
            None => words.next(),
        });
        let mut tags = given.into_iter().chain(env::var(VARIABLE));
        tags.find_map(|tag| Self::of_tag(&tag))
    }

    /// That choice, or else the system's language, or else English.
    pub(crate) fn current() -> Self {
        static CURRENT: LazyLock<Language> = LazyLock::new(|| {
            let of_system = || Language::of_tag(&sys_locale::get_locale()?);
            let known = Language::asked().or_else(of_system);
            known.unwrap_or(Language::English)
        });
        *CURRENT
    }

    /// Of a tag such as `pl` or `pl-PL`.
    fn of_tag(tag: &str) -> Option<Self> {
        Self::from_str(tag.trim().split(['-', '_']).next()?, true).ok()
    }
}
