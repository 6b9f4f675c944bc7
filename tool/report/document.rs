//! Joins the page's files and its data into one document.
//!
//! The scripts are ES modules, which name each other as `page/dom.js`. An import map gives each such
//! name its source, so the document needs no other file.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::data::Data;
use crate::messages::{self, Language};

/// A name, and its source.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($name:literal,)*) => {
        &[$((concat!("page/", $name, ".js"), include_str!(concat!("../page/", $name, ".js")))),*]
    };
}

const PAGE: &[Module] = modules![
    "address",
    "chart",
    "colourings",
    "data",
    "dom",
    "events",
    "facts",
    "gestures",
    "language",
    "lists",
    "losses",
    "main",
    "map",
    "names",
    "point",
    "seams",
    "search",
    "selection",
    "view",
];
const VIEWER: &[Module] = modules![
    "viewer/ask",
    "viewer/changes",
    "viewer/live",
    "viewer/news",
    "viewer/stretches",
    "viewer/trial-bar",
    "viewer/trials",
    "viewer/tried-tracks",
    "viewer/ride/cameras",
    "viewer/ride/captions",
    "viewer/ride/pane",
    "viewer/ride/ride",
    "viewer/ride/sound",
    "viewer/ride/steering",
    "viewer/ride/switches",
    "viewer/ride/vehicle",
    "viewer/scene/lens",
    "viewer/scene/meshes",
    "viewer/scene/painter",
    "viewer/scene/scene",
    "viewer/scene/shaders",
    "viewer/scene/space",
    "viewer/scene/supply",
    "viewer/scene/textures",
];

const HTML: &str = include_str!("../page/page.html");
const STYLE: &str = include_str!("../page/page.css");
const VIEWER_HTML: &str = include_str!("../page/viewer/ride/pane.html");
const VIEWER_STYLE: &str = concat!(
    include_str!("../page/viewer/trial.css"),
    include_str!("../page/viewer/ride/pane.css"),
);

/// The page with its data inside.
pub(crate) fn report(data: &Data, out: &mut dyn Write) -> io::Result<()> {
    let data = embedded(data)?;
    // The data cannot hold its own hash, and the same scenery gives the same file.
    let nonce = BuildHasherDefault::<DefaultHasher>::default().hash_one(&data);
    let page = document(None, nonce)?;
    let (before, after) = page.split_once("{{data}}").expect("it has the slot");
    let mut parts = [before, &data, after].into_iter();
    parts.try_for_each(|part| out.write_all(part.as_bytes()))
}

/// The page with the viewer's parts, which ask for the data. It knows the scenery's revision, so
/// its first requests need not wait for news.
pub(crate) fn viewer(revision: u64) -> io::Result<String> {
    let nonce = RandomState::new().hash_one(revision);
    Ok(document(Some(revision), nonce)?.replace("{{data}}", "null"))
}

/// All but the data. Only the scripts with the `nonce` may run, and what they import.
fn document(revision: Option<u64>, nonce: u64) -> io::Result<String> {
    let served = |text| revision.map_or("", |_| text);
    let modules = PAGE.iter().chain(revision.map_or(&[][..], |_| VIEWER));
    let addresses = modules.clone().map(|module| (module.0, address(module)));
    let import_map = json!({ "imports": Value::from_iter(addresses) });
    let imports = modules.map(|(name, _)| format!("import '{name}';\n"));
    let body = revision.map(|number| format!(r#" class="with-scene" data-revision="{number}""#));
    let texts = messages::page::texts(revision.is_some());
    Ok(HTML
        .replace("{{language}}", Language::asked().map_or("", Language::code))
        .replace("{{nonce}}", &format!("{nonce:016x}"))
        .replace("{{policy}}", served("; connect-src 'self'"))
        .replace("{{body}}", &body.unwrap_or_default())
        .replace("{{scene-pane}}", served(VIEWER_HTML))
        .replace("{{style}}", &[STYLE, served(VIEWER_STYLE)].concat())
        .replace("{{texts}}", &embedded(&texts)?)
        .replace("{{imports}}", &String::from_iter(imports))
        .replace("{{import-map}}", &embedded(&import_map)?))
}

/// A `data:` address that holds the module. The browser's tools show it under its name.
fn address((name, source): &Module) -> String {
    let text = format!("{source}//# sourceURL={name}").replace('%', "%25");
    let text = text.replace('#', "%23").replace('\n', "%0A");
    // What follows a `?` is a query, in which a browser would escape far more.
    format!(
        "data:text/javascript;charset=utf-8,{}",
        text.replace('?', "%3F")
    )
}

/// JSON without a `<`, so that nothing in it can end its element or open a comment.
fn embedded(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
