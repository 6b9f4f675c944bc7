//! The report's page with the viewer's parts added, and without its data.

use crate::commands::report::page::{self, Addition};
use crate::support::failure::Outcome;

const STYLES: &[&str] = &[
    include_str!("page/trial.css"),
    include_str!("page/ride/pane.css"),
];
/// They share one scope, and each may use those before it.
const SCRIPTS: &[&str] = &[
    include_str!("page/live-messages.js"),
    include_str!("page/ask.js"),
    include_str!("page/trials.js"),
    include_str!("page/live.js"),
    include_str!("page/changes.js"),
    include_str!("page/trial-bar.js"),
    include_str!("page/tried-tracks.js"),
    include_str!("page/scene/space.js"),
    include_str!("page/scene/lens.js"),
    include_str!("page/scene/meshes.js"),
    include_str!("page/scene/textures.js"),
    include_str!("page/scene/shaders.js"),
    include_str!("page/scene/painter.js"),
    include_str!("page/scene/supply.js"),
    include_str!("page/scene/scene.js"),
    include_str!("page/ride/messages.js"),
    include_str!("page/ride/vehicle.js"),
    include_str!("page/ride/cameras.js"),
    include_str!("page/ride/steering.js"),
    include_str!("page/ride/sound.js"),
    include_str!("page/ride/ride.js"),
    include_str!("page/ride/captions.js"),
    include_str!("page/ride/pane.js"),
];

/// It knows the revision, so its first requests need not wait for news.
pub(super) fn document(revision: u64) -> Outcome<Vec<u8>> {
    let start = format!("const FIRST_REVISION = {revision};");
    let addition = Addition {
        styles: STYLES,
        scene_pane: include_str!("page/ride/pane.html"),
        track_tools: "",
        scripts: &[&[&*start], SCRIPTS].concat(),
    };
    let mut document = Vec::new();
    page::write(None, Some(&addition), &mut document)?;
    Ok(document)
}
