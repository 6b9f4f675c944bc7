//! Joins the page's files and its data into one document.

use std::io::{self, Write};

use serde::Serialize;

const HTML: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// They share one scope, and each may use those before it.
const SCRIPTS: [&str; 10] = [
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/colourings.js"),
    include_str!("page/view.js"),
    include_str!("page/gestures.js"),
    include_str!("page/map.js"),
    include_str!("page/chart.js"),
    include_str!("page/facts.js"),
    include_str!("page/lists.js"),
    include_str!("page/main.js"),
];

pub(super) fn write(data: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // The data goes in last, so that nothing in it is taken for a slot. Without a `<`, nothing in
    // it can end its element or open a comment either.
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    let page = HTML
        .replace("{{style}}", STYLE)
        .replace("{{script}}", &SCRIPTS.join("\n"))
        .replace("{{data}}", &json);
    out.write_all(page.as_bytes())
}
