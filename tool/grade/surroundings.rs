//! Plants on the track, and roads across it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::limits::MAX_COORDINATE_M;
use maszyna_track::scenery::{IncludeEntry, Placing};
use maszyna_track::{Scenery, TrackKind};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::layout::{Polyline, polylines_of};
use crate::support::failure::Outcome;

const PLANT_FRAGMENTS: [&str; 4] = ["grass", "traw", "chwast", "weed"];
const PLANT_REACH_M: f64 = 2.5;
const PROBE_STEP_M: f64 = 3.0;
/// A road further above or below the track than this is on a bridge.
const LEVEL_WITHIN_M: f64 = 1.0;

type Chord = [DVec3; 2];

pub(super) struct Surroundings {
    plants: RTree<[f64; 2]>,
    roads: RTree<GeomWithData<Rectangle<[f64; 2]>, Chord>>,
    compat: bool,
}

impl Surroundings {
    pub(super) fn new(scenery: &Scenery, compat: bool) -> Outcome<Self> {
        let roads = scenery
            .tracks()
            .iter()
            .filter(|track| track.desc.kind == TrackKind::Road);
        let mut chords = Vec::new();
        for road in polylines_of(scenery, roads) {
            let polyline = &road?.1[0];
            chords.extend(
                polyline
                    .chords()
                    .map(|chord| GeomWithData::new(bounds(chord, 0.0).into(), chord)),
            );
        }
        Ok(Self {
            plants: RTree::bulk_load(plants(scenery, compat)),
            roads: RTree::bulk_load(chords),
            compat,
        })
    }

    /// How many plants stand near probes that are spread over the polyline's points.
    pub(super) fn plants_on(&self, polyline: &Polyline) -> usize {
        if self.plants.size() == 0 {
            return 0;
        }
        let steps = ((polyline.length_m / PROBE_STEP_M) as usize).max(1);
        let chords = polyline.points.len() - 1;
        let mut found = Vec::new();
        for step in 0..=steps {
            let along = (step * chords) as f64 / steps as f64;
            let chord = (along as usize).min(chords - 1);
            let probe =
                polyline.points[chord].lerp(polyline.points[chord + 1], along - chord as f64);
            let near = self
                .plants
                .locate_in_envelope(&bounds([probe; 2], PLANT_REACH_M));
            let near = near.filter(|&&plant| probe.xz().distance(plant.into()) < PLANT_REACH_M);
            found.extend(near.map(|plant| plant.map(f64::to_bits)));
        }
        found.sort_unstable();
        found.dedup();
        found.len()
    }

    pub(super) fn has_crossing(&self, polyline: &Polyline) -> bool {
        polyline.chords().any(|chord| {
            let mut roads = self
                .roads
                .locate_in_envelope_intersecting(&bounds(chord, 1e-6));
            roads.any(|road| {
                height_over(chord, road.data)
                    .is_some_and(|m| self.compat || m.abs() <= LEVEL_WITHIN_M)
            })
        })
    }
}

fn bounds([a, b]: Chord, margin_m: f64) -> AABB<[f64; 2]> {
    AABB::from_corners(
        (a.min(b).xz() - margin_m).into(),
        (a.max(b).xz() + margin_m).into(),
    )
}

/// How far the road lies above the track where they meet on the map, if they do.
fn height_over([a, b]: Chord, [c, d]: Chord) -> Option<f64> {
    let (track, road, offset) = ((b - a).xz(), (d - c).xz(), (c - a).xz());
    let cross = track.perp_dot(road);
    let (t, u) = (
        offset.perp_dot(road) / cross,
        offset.perp_dot(track) / cross,
    );
    let meet = cross.abs() >= 1e-9 && (0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&u);
    meet.then(|| c.lerp(d, u).y - a.lerp(b, t).y)
}

/// Where plants stand, each position once.
fn plants(scenery: &Scenery, compat: bool) -> Vec<[f64; 2]> {
    let is_plant = |file: &str| {
        PLANT_FRAGMENTS
            .iter()
            .any(|fragment| file.contains(fragment))
    };
    let place = |point: DVec3, placing: Placing, turns: bool| match turns && !compat {
        true => placing.apply(point),
        false => point + placing.origin,
    };
    let models = scenery
        .models()
        .iter()
        .filter(|model| is_plant(&model.file));
    let models = models.map(|model| place(model.position, model.placing, true));
    let includes = scenery
        .includes()
        .iter()
        .filter(|include| is_plant(&include.file));
    let includes = includes.filter_map(|include| {
        Some(place(
            position_of(include)?,
            include.placing,
            !include.sets_origin,
        ))
    });

    let positions = models.chain(includes).map(Vec3Swizzles::xz);
    let mut plants: Vec<DVec2> = positions
        .filter(|at| at.length() <= 2.0 * MAX_COORDINATE_M)
        .collect();
    let millimetres = |at: &DVec2| at.to_array().map(|m| (m * 1000.0).round() as i64);
    plants.sort_by_key(millimetres);
    plants.dedup_by_key(|at| millimetres(at));
    plants.into_iter().map(Into::into).collect()
}

/// By custom, an include's first three numbers are its position.
fn position_of(include: &IncludeEntry) -> Option<DVec3> {
    let mut numbers = include.parameters().filter_map(|text| text.parse().ok());
    Some(DVec3::new(
        numbers.next()?,
        numbers.next()?,
        numbers.next()?,
    ))
}
