//! The files of texts. Those of a language are parsed when it is first needed.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::Language;

macro_rules! areas {
    ($($area:literal),*) => {
        &[$([
            include_str!(concat!("en/", $area, ".ftl")),
            include_str!(concat!("pl/", $area, ".ftl")),
        ]),*]
    };
}

/// For each area, its file in each language. The program names these texts by their ids.
pub(super) const NAMED: &[[&str; 2]] = areas![
    "check", "common", "files", "findings", "grade", "measure", "mend", "settings", "view"
];

/// The library brings its own English.
pub(super) const LIBRARY: &[[&str; 2]] = &[["", include_str!("pl/library.ftl")]];

/// Clap has the English help.
const HELP: &[[&str; 2]] = &[["", include_str!("pl/help.ftl")]];

/// The text `help-ID` in Polish, if there is one.
pub(crate) fn polish_help(id: &str, variables: &[(&str, &str)]) -> Option<String> {
    let bundle = bundle(Language::Polish);
    let pattern = bundle.get_message(&format!("help-{id}"))?.value()?;
    let variables = FluentArgs::from_iter(variables.iter().copied());
    Some(
        bundle
            .format_pattern(pattern, Some(&variables), &mut Vec::new())
            .into(),
    )
}

pub(super) fn bundle(language: Language) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [const { OnceLock::new() }; 2];
    BUNDLES[language as usize].get_or_init(|| {
        let tag = language.code().parse().expect("the code is well formed");
        let mut bundle = FluentBundle::new_concurrent(vec![tag]);
        // Marks of direction would show in terminals, and spoil what is copied from them.
        bundle.set_use_isolating(false);
        for area in NAMED.iter().chain(LIBRARY).chain(HELP) {
            let texts = FluentResource::try_new(area[language as usize].into());
            let texts = texts.map_err(|(_, errors)| errors);
            let added = bundle.add_resource(texts.expect("the texts are well formed"));
            added.expect("no id is given twice");
        }
        bundle
    })
}
