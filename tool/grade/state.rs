//! A track's state: the share of its Id-14 limit that it is worn to.

use maszyna_track::Scenery;
use maszyna_track::scenery::TrackEntry;
use rayon::prelude::*;

use super::layout::Layout;
use super::options::Options;
use super::route::Progress;
use super::surroundings::Surroundings;
use super::wear::Look;
use crate::messages::Message;
use crate::support::failure::Outcome;

/// What every track starts from.
pub(crate) const BASE: f64 = 0.5;
/// The most that the signs of wear can add up to.
pub(crate) const WORST: f64 = 1.2;
/// So many plants on 100 m make a track wholly overgrown.
const OVERGROWN_PLANTS: f64 = 14.0;

pub(crate) struct State {
    /// What the table says of the rails' and the ballast's texture.
    pub(crate) looks: [Look; 2],
    pub(crate) plants: usize,
    pub(crate) radius_m: f64,
    /// Each sign from 0 to 1; luck from -0.5 to 0.5.
    pub(crate) signs: Signs,
    pub(crate) share: f64,
}

pub(crate) struct Signs {
    pub(crate) ballast: f64,
    pub(crate) rail: f64,
    pub(crate) grass: f64,
    pub(crate) curve: f64,
    pub(crate) route: f64,
    pub(crate) crossing: f64,
    pub(crate) luck: f64,
}

impl Signs {
    /// What each adds to the state, in the order of the fields.
    pub(crate) fn terms(&self) -> [f64; 7] {
        [
            0.2 * self.ballast,
            0.1 * self.rail,
            0.12 * self.grass,
            0.06 * self.curve,
            0.22 * self.route,
            0.18 * self.crossing,
            0.06 * self.luck,
        ]
    }
}

/// The state of every shape. A switch is judged by its first path, without plants or crossings.
pub(super) fn judge(
    scenery: &Scenery,
    layout: &Layout,
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Outcome<Vec<State>> {
    let names = scenery.material_names().iter();
    let looks: Vec<Look> = names.map(|name| options.wear.look_up(name)).collect();
    let surroundings = Surroundings::new(scenery, options.compat)?;
    let route = options
        .route
        .map(|points| Progress::new(layout, points, warnings));

    let states = layout.shapes.par_iter().enumerate().map(|(index, shape)| {
        let polyline = &shape.polylines[0];
        let materials = shape.source.desc.materials;
        let looks = materials
            .map(|material| material.map_or_else(Look::default, |m| looks[m.id as usize - 1]));
        let plants = if shape.is_plain() {
            surroundings.plants_on(polyline)
        } else {
            0
        };
        let signs = Signs {
            ballast: looks[1].as_ballast.unwrap_or(options.wear.unknown()),
            rail: looks[0].as_rail.unwrap_or(options.wear.unknown()),
            grass: (100.0 * plants as f64 / polyline.length_m.max(5.0) / OVERGROWN_PLANTS).min(1.0),
            curve: ((1200.0 - polyline.radius_m) / 950.0).clamp(0.0, 1.0),
            route: route.as_ref().map_or(0.5, |route| route.of(layout, index)),
            crossing: f64::from(shape.is_plain() && surroundings.has_crossing(polyline)),
            luck: own_lot(shape.source, options.compat) - 0.5,
        };
        State {
            looks,
            plants,
            radius_m: polyline.radius_m,
            share: options.gain_of_state()
                * signs
                    .terms()
                    .iter()
                    .fold(BASE, |sum, term| sum + term)
                    .min(WORST),
            signs,
        }
    });
    Ok(states.collect())
}

/// A number from 0 to 1 that is always the same for the same text.
pub(super) fn lot(parts: &[&[u8]]) -> f64 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(part);
    }
    f64::from(hasher.finalize()) / f64::from(u32::MAX)
}

/// The name to draw lots by. The script's depends on the file's encoding and letter case.
pub(super) fn lot_name(source: &TrackEntry, compat: bool) -> Vec<u8> {
    match &*source.name {
        _ if compat => source.name_bytes.to_vec(),
        "" => b"none".into(),
        name => name.to_lowercase().into(),
    }
}

fn own_lot(source: &TrackEntry, compat: bool) -> f64 {
    if compat || !source.name.is_empty() {
        return lot(&[&lot_name(source, compat)]);
    }
    // By its place on the map, which unlike its line stays when the file is edited.
    let path = &source.desc.paths[0];
    let place = [path.start.x, path.start.z, path.end.x, path.end.z]
        .map(|m| (m.round() as i32).to_le_bytes());
    lot(&[place.as_flattened()])
}
