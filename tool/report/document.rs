//! Joins the page's files and its data into one document.

use std::io::{self, Write};

use super::data::Data;
use crate::messages::Language;

const HTML: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");
/// They share one scope, and each may use those before it.
const SCRIPTS: &[&str] = &[
    include_str!("../page/language.js"),
    include_str!("../page/messages.js"),
    include_str!("../page/dom.js"),
    include_str!("../page/data.js"),
    include_str!("../page/colourings.js"),
    include_str!("../page/view.js"),
    include_str!("../page/gestures.js"),
    include_str!("../page/names.js"),
    include_str!("../page/map.js"),
    include_str!("../page/chart.js"),
    include_str!("../page/facts.js"),
    include_str!("../page/lists.js"),
    include_str!("../page/search.js"),
    include_str!("../page/address.js"),
    include_str!("../page/selection.js"),
    include_str!("../page/main.js"),
    include_str!("../page/seams.js"),
];

/// What a served page has over the report. Such a page may also fetch from its own server.
#[derive(Default)]
pub(crate) struct Addition<'a> {
    pub(crate) styles: &'a [&'a str],
    /// The markup in the pane beside the map.
    pub(crate) scene_pane: &'a str,
    /// The markup in the selected track's panel.
    pub(crate) track_tools: &'a str,
    /// They run after the page's own, in one block inside their scope. See `page/seams.js`.
    pub(crate) scripts: &'a [&'a str],
}

/// Without `data`, the page waits until a script of the addition calls `page.replace`.
pub(crate) fn write(
    data: Option<&Data>,
    addition: Option<&Addition>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (policy, class) = match addition {
        Some(_) => ("; connect-src 'self'", "with-scene"),
        None => ("", ""),
    };
    let nothing = Addition::default();
    let added = addition.unwrap_or(&nothing);
    let script = format!(
        "{}\n{{\n{}\n}}",
        SCRIPTS.join("\n"),
        added.scripts.join("\n")
    );
    // The data goes in last, so that nothing in it is taken for a slot. Without a `<`, nothing in
    // it can end its element or open a comment either.
    let json = serde_json::to_string(&data)?.replace('<', "\\u003c");
    let page = HTML
        .replace("{{language}}", Language::asked().map_or("", Language::code))
        .replace("{{policy}}", policy)
        .replace("{{class}}", class)
        .replace("{{scene-pane}}", added.scene_pane)
        .replace("{{track-tools}}", added.track_tools)
        .replace("{{style}}", &[STYLE, &added.styles.join("\n")].concat())
        .replace("{{script}}", &script)
        .replace("{{data}}", &json);
    out.write_all(page.as_bytes())
}
