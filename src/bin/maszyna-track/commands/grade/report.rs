//! The report of `grade`: the values by speed, and what they rest on.

use std::collections::{BTreeMap, HashSet};

use super::phrases;
use crate::grade::Graded;
use crate::grade::entry::{Entry, Fate};
use crate::grade::grading::Grading;
use crate::grade::lower::{Lowering, TrackGap};
use crate::grade::placement::Placement;
use crate::railway::id14::{limit_mm, passed_limit_mm};
use crate::railway::speeds::Speeds;
use crate::support::console::{self, HEADING, styled};
use crate::support::text::{count, padded, plain, shortened};

const SHOWN_WIRE_FAULTS: usize = 20;

pub(super) fn text(graded: &Graded, speeds: &Speeds) -> String {
    let grading = &graded.grading;
    let plains = plain_tracks(grading).count();
    let mut lines = vec![format!(
        "{} ({:.1} km) and {} in {}.\n",
        count(plains, "plain track", "plain tracks"),
        length_km(plain_tracks(grading)),
        count(grading.tracks.len() - plains, "switch", "switches"),
        count(grading.scenery.files_with_tracks().count(), "file", "files")
    )];
    if !grading.tracks.is_empty() {
        lines.push(by_speed(grading));
        lines.extend(guess(grading));
        lines.push(ceiling(grading));
        lines.extend(limits(grading, speeds));
        lines.extend(kept(grading));
        match &graded.lowering {
            Some(lowering) => {
                lines.push(lowered(graded, lowering));
                lines.extend(wire_faults(grading, lowering));
            }
            None => lines.push(format!(
                "Pantograph: the worst gap by the script's model is {:.1} mm.",
                1000.0 * graded.worst_gap_m
            )),
        }
        lines.extend(unknown_textures(grading));
    }
    lines.join("\n") + "\n"
}

pub(super) fn show_warnings(graded: &Graded) {
    let grading = &graded.grading;
    graded.warnings.iter().for_each(console::warning);
    let without_value = grading.entries.iter().filter_map(|entry| {
        let cause = match entry.fate {
            Fate::Void => {
                "its attribute is malformed or of an early spelling; mend it, or give --regrade"
            }
            Fate::Unwritable => "the end of its entry is broken, or serves two kinds of track",
            Fate::Given | Fate::Graded | Fate::Kept => return None,
        };
        Some(format!(
            "{} gets no value: {cause}",
            name(grading, entry.tracks[0])
        ))
    });
    console::warning_group(without_value.collect::<Vec<_>>().into_iter(), "like it");
    let kept_faults = graded
        .lowering
        .iter()
        .flat_map(|lowering| &lowering.kept_faults);
    let kept_faults = kept_faults.map(|TrackGap { track, gap }| {
        format!(
            "{} has {}, from a value that was kept or given; --regrade replaces kept values",
            name(grading, *track),
            phrases::gap(gap.gap_m, gap)
        )
    });
    console::warning_group(kept_faults.collect::<Vec<_>>().into_iter(), "like it");
}

fn name(grading: &Grading, track: usize) -> String {
    phrases::track(grading.scenery, grading.tracks[track].source)
}

fn plain_tracks<'a>(grading: &'a Grading) -> impl Iterator<Item = &'a Placement<'a>> {
    grading
        .tracks
        .iter()
        .filter(|track| track.plain_steps().is_some())
}

fn length_km<'a>(tracks: impl IntoIterator<Item = &'a Placement<'a>>) -> f64 {
    tracks
        .into_iter()
        .fold(0.0, |sum, track| sum + track.length_m)
        / 1000.0
}

fn by_speed(grading: &Grading) -> String {
    let mut groups: BTreeMap<u64, Vec<&Placement>> = BTreeMap::new();
    for track in plain_tracks(grading) {
        // Positive numbers sort as their bits do.
        groups
            .entry(track.speed.kmh.to_bits())
            .or_default()
            .push(track);
    }
    let headings = [
        ["", "", "", "uneven", "", "", "vertical", "", "", "Id-14"],
        [
            "km/h", "tracks", "km", "least", "mean", "most", "least", "mean", "most", "mm",
        ],
    ];
    let headings = headings.map(|row| row.map(|word| styled(HEADING, word)).to_vec());
    let rows = groups.into_iter().rev().map(|(bits, tracks)| {
        let kmh = f64::from_bits(bits);
        let values: Vec<_> = tracks.iter().map(|track| grading.uneven(track)).collect();
        let overall = spread(values.iter().map(|value| value.overall_mm));
        let up = spread(
            values
                .iter()
                .map(|value| value.up_mm.unwrap_or(value.overall_mm)),
        );
        let mut row = vec![kmh.to_string(), tracks.len().to_string()];
        let figures = [&[length_km(tracks)][..], &overall, &up, &[limit_mm(kmh)]].concat();
        row.extend(figures.iter().map(|figure| format!("{figure:.1}")));
        row
    });
    padded(">>>>>>>>>>", headings.into_iter().chain(rows))
}

/// The least, the mean and the most.
fn spread(values: impl ExactSizeIterator<Item = f32> + Clone) -> [f64; 3] {
    let values = values.map(f64::from);
    [
        values.clone().fold(f64::MAX, f64::min),
        values.clone().sum::<f64>() / values.len() as f64,
        values.fold(0.0, f64::max),
    ]
}

fn guess(grading: &Grading) -> Option<String> {
    let guessed = || plain_tracks(grading).filter(|track| track.speed.is_guess());
    guessed().next()?;
    Some(format!(
        "Speed: {:.1} km ({}) rest on a guess of {} km/h; --speed, --speeds or --default-speed changes it.",
        length_km(guessed()),
        count(guessed().count(), "track", "tracks"),
        grading.options.default_speed_kmh
    ))
}

fn ceiling(grading: &Grading) -> String {
    let product = grading.ceiling.product;
    let basis = match grading.ceiling.set_by {
        _ if grading.options.ceiling.is_some() => "as given".into(),
        Some(track) => format!(
            "set by {}; --ceiling {product} pins it",
            name(grading, track)
        ),
        None => "the highest there is, since no track fails".into(),
    };
    format!("Ceiling: product {product} (vertical mm × km/h), {basis}.")
}

fn limits(grading: &Grading, speeds: &Speeds) -> Vec<String> {
    let is_graded = |track: &&Placement| grading.entries[track.entry].fate == Fate::Graded;
    let graded = || grading.tracks.iter().filter(is_graded);
    let moved = graded().filter_map(|track| track.plain_steps()?.near_limit);
    let mut lines = vec![format!(
        "Closer to the Id-14 limit: {}.",
        count(moved.count(), "track", "tracks")
    )];
    let excesses_mm = graded().filter_map(|track| {
        let desc = grading.desc(track);
        let paths = (0..desc.kind.entered_paths()).filter_map(|path| {
            let up_mm = desc.declared_amounts(path).up_mm;
            Some(up_mm - passed_limit_mm(up_mm, speeds.of(track.index, path).kmh)?)
        });
        paths.reduce(f32::max)
    });
    let excesses_mm: Vec<f32> = excesses_mm.collect();
    lines.extend(excesses_mm.iter().copied().reduce(f32::max).map(|most_mm| {
        format!(
            "Over it: {}, by up to {most_mm:.1} mm vertically, which `check` will warn of; a lower --gain avoids that.",
            count(excesses_mm.len(), "track", "tracks")
        )
    }));
    lines
}

fn kept(grading: &Grading) -> Option<String> {
    let kept = grading
        .entries
        .iter()
        .filter(|entry| entry.fate == Fate::Kept)
        .count();
    (kept > 0).then(|| {
        format!(
            "Kept: {} with a value already; --regrade replaces it.",
            count(kept, "track", "tracks")
        )
    })
}

fn lowered(graded: &Graded, lowering: &Lowering) -> String {
    let cuts_mm = graded.grading.tracks.iter().filter_map(|track| {
        let Entry { chosen, value, .. } = graded.grading.entries[track.entry];
        let [first, second] = [0, 1].map(|path| chosen.up[path].mm() - value.up[path].mm());
        (chosen != value).then(|| first.max(second))
    });
    let cuts_mm: Vec<f64> = cuts_mm.collect();
    let by = cuts_mm.iter().copied().reduce(f64::max).map(|most_mm| {
        let mean_mm = cuts_mm.iter().sum::<f64>() / cuts_mm.len() as f64;
        format!(", by {mean_mm:.1} mm on average and {most_mm:.1} mm at most")
    });
    let has_faults = !(lowering.wire_faults.is_empty() && lowering.kept_faults.is_empty());
    format!(
        "Pantograph: {} lowered{}; the worst gap is {:.1} mm{}.",
        count(cuts_mm.len(), "track", "tracks"),
        by.unwrap_or_default(),
        1000.0 * graded.worst_gap_m,
        if has_faults { ", faults aside" } else { "" }
    )
}

fn wire_faults(grading: &Grading, lowering: &Lowering) -> Vec<String> {
    // A span can open a gap on several tracks. The widest comes first, and speaks for it.
    let mut listed = HashSet::new();
    let faults: Vec<_> = (lowering.wire_faults.iter())
        .filter(|(fault, _)| fault.gap.wire.is_none_or(|wire| listed.insert(wire)))
        .collect();
    let mut lines = Vec::new();
    if !faults.is_empty() {
        let heading = styled(HEADING, "Wire faults");
        lines.push(format!(
            "\n{heading}: these gaps open on flat rail too. Mend the wire, then grade again."
        ));
    }
    let scenery = grading.scenery;
    for (TrackGap { track, gap }, top_speed) in faults.iter().take(SHOWN_WIRE_FAULTS) {
        let allows = match top_speed.even_kmh.floor() {
            kmh if kmh < gap.speed_kmh => format!("the wire allows {kmh} km/h"),
            _ => "too narrow to cut the current".into(),
        };
        let wire = gap
            .wire
            .map(|wire| scenery.locate(scenery.wires()[wire].place));
        let under = wire.map(|wire| format!(", under the wire at {}", plain(&wire)));
        lines.push(format!("  {}, {allows}", phrases::gap(gap.even_gap_m, gap)));
        lines.push(format!(
            "    on {}{}",
            name(grading, *track),
            under.unwrap_or_default()
        ));
    }
    if let Some(more @ 1..) = faults.len().checked_sub(SHOWN_WIRE_FAULTS) {
        lines.push(format!(
            "  and {more} narrower; `maszyna-track check` lists those that cut the current"
        ));
    }
    lines
}

fn unknown_textures(grading: &Grading) -> Vec<String> {
    let mut unknown: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for track in &grading.tracks {
        let [rail, ballast] = track.state.looks;
        let [first, second] = track.source.desc.materials;
        // A switch's second texture is of rails, so the ballast rows cannot be meant to know it.
        let second = second.filter(|_| track.plain_steps().is_some());
        for (role, material, wear) in [
            ("rail", first, rail.as_rail),
            ("ballast", second, ballast.as_ballast),
        ] {
            let name = material.and_then(|material| grading.scenery.material_name(material));
            if let (Some(name), None) = (name, wear) {
                *unknown.entry((role, name)).or_default() += 1;
            }
        }
    }
    let heading = (!unknown.is_empty()).then(|| {
        format!(
            "\n{}, taken as wear {}; --wear gives a table of your own:",
            styled(HEADING, "Unknown textures"),
            grading.options.wear.unknown()
        )
    });
    let rows = unknown.into_iter().map(|((role, name), tracks)| {
        format!(
            "  {role} {} ({})",
            plain(&shortened(name)),
            count(tracks, "track", "tracks")
        )
    });
    heading.into_iter().chain(rows).collect()
}
