//! Timbers seen from above. `MZT_PICTURES` names the folder for the pictures.

use std::fmt::Write;

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::*;

use super::check::{Survey, WIDTH_M, foot};

/// Writes `NAME.svg`, if pictures are asked for, with the nearest track running to the right. The
/// beams of each track have a colour of their own, and each flaw a red ring.
pub(super) fn save(snapshot: &Snapshot, survey: &Survey, centre: DVec3, size_m: DVec2, name: &str) {
    let Some(folder) = std::env::var_os("MZT_PICTURES") else {
        return;
    };
    let is_seen = |point: DVec3| (point - centre).xz().length() < size_m.length();
    let seen: Vec<_> = survey
        .beams
        .iter()
        .filter(|beam| is_seen(beam.centre))
        .collect();
    let apart_m = |point: DVec3| (point - centre).xz().length();
    let nearest = seen
        .iter()
        .min_by(|a, b| apart_m(a.centre).total_cmp(&apart_m(b.centre)));
    let along = nearest.map_or(DVec2::Y, |beam| beam.forward.xz().normalize());
    let at = |point: DVec3| {
        let offset = (point - centre).xz();
        (DVec2::new(along.dot(offset), along.perp_dot(offset)) + size_m / 2.0).to_array()
    };
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' fill='none' style='background:white'>",
        size_m.x, size_m.y
    );
    let mut line = |points: &[DVec3], colour: &str, width_m: f64| {
        let points = points
            .iter()
            .map(|&point| at(point))
            .map(|[x, y]| format!("{x:.3},{y:.3} "));
        let points: String = points.collect();
        writeln!(
            svg,
            "<polyline points='{points}' stroke='{colour}' stroke-width='{width_m}'/>"
        )
        .unwrap();
    };
    for (count, beams) in seen.chunk_by(|a, b| a.track == b.track).enumerate() {
        let colour = [
            "peru",
            "steelblue",
            "yellowgreen",
            "orchid",
            "gold",
            "turquoise",
            "salmon",
        ][count % 7];
        beams
            .iter()
            .for_each(|beam| line(&beam.ends(), colour, WIDTH_M));
    }
    for track in snapshot
        .tracks()
        .filter(|track| track.desc().visible && track.desc().kind.is_rail())
    {
        for path in track
            .paths()
            .iter()
            .filter(|path| is_seen(path.point(path.nearest_s_m(centre))))
        {
            let steps = path.length_m() as u32 + 1;
            let distances_m =
                (0..=steps).map(|step| path.length_m() * f64::from(step) / f64::from(steps));
            for side in [-1.0, 1.0] {
                let rail: Vec<_> = distances_m
                    .clone()
                    .map(|s_m| foot(track, path, side, s_m, 0.0))
                    .collect();
                line(&rail, "black", 0.07);
            }
        }
    }
    for [x, y] in survey
        .flaws
        .iter()
        .filter(|flaw| is_seen(flaw.place))
        .map(|flaw| at(flaw.place))
    {
        writeln!(
            svg,
            "<circle cx='{x}' cy='{y}' r='0.4' stroke='red' stroke-width='0.06'/>"
        )
        .unwrap();
    }
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(
        std::path::Path::new(&folder).join(format!("{name}.svg")),
        svg + "</svg>",
    )
    .unwrap();
}
