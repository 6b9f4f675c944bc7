//! The report's page with the viewer's parts added, and without its data.

use crate::report::document::{self, Addition};
use crate::support::failure::Outcome;

const STYLES: &[&str] = &[
    include_str!("../page/viewer/trial.css"),
    include_str!("../page/viewer/ride/pane.css"),
];
/// They share one scope, and each may use those before it.
const SCRIPTS: &[&str] = &[
    include_str!("../page/viewer/live-messages.js"),
    include_str!("../page/viewer/ask.js"),
    include_str!("../page/viewer/trials.js"),
    include_str!("../page/viewer/live.js"),
    include_str!("../page/viewer/changes.js"),
    include_str!("../page/viewer/trial-bar.js"),
    include_str!("../page/viewer/tried-tracks.js"),
    include_str!("../page/viewer/scene/space.js"),
    include_str!("../page/viewer/scene/lens.js"),
    include_str!("../page/viewer/scene/meshes.js"),
    include_str!("../page/viewer/scene/textures.js"),
    include_str!("../page/viewer/scene/shaders.js"),
    include_str!("../page/viewer/scene/painter.js"),
    include_str!("../page/viewer/scene/supply.js"),
    include_str!("../page/viewer/scene/scene.js"),
    include_str!("../page/viewer/ride/messages.js"),
    include_str!("../page/viewer/ride/vehicle.js"),
    include_str!("../page/viewer/ride/cameras.js"),
    include_str!("../page/viewer/ride/steering.js"),
    include_str!("../page/viewer/ride/sound.js"),
    include_str!("../page/viewer/ride/ride.js"),
    include_str!("../page/viewer/ride/captions.js"),
    include_str!("../page/viewer/ride/pane.js"),
];

/// It knows the revision, so its first requests need not wait for news.
pub(super) fn document(revision: u64) -> Outcome<Vec<u8>> {
    let start = format!("const FIRST_REVISION = {revision};");
    let addition = Addition {
        styles: STYLES,
        scene_pane: include_str!("../page/viewer/ride/pane.html"),
        track_tools: "",
        scripts: &[&[&*start], SCRIPTS].concat(),
    };
    let mut document = Vec::new();
    document::write(None, Some(&addition), &mut document)?;
    Ok(document)
}
