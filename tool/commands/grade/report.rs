//! The report of `grade`: the values by speed, and what they rest on.

use std::collections::{BTreeMap, BTreeSet};

use super::phrases;
use crate::grade::Graded;
use crate::grade::ceiling::CeilingBasis;
use crate::grade::entry::{Entry, Fate};
use crate::grade::grading::Grading;
use crate::grade::lower::{Lowering, TrackGap};
use crate::grade::placement::Placement;
use crate::messages::{Message, message};
use crate::railway::id14::{limit_mm, passed_limit_mm};
use crate::railway::speeds::Speeds;
use crate::support::console::{self, HEADING, styled};
use crate::support::text::{fixed, padded, plain, shortened};

const SHOWN_WIRE_FAULTS: usize = 5;

pub(super) fn text(graded: &Graded, speeds: &Speeds) -> String {
    let grading = &graded.grading;
    let plains = plain_tracks(grading).count();
    let (switches, km) = (
        grading.tracks.len() - plains,
        fixed(length_km(plain_tracks(grading)), 1),
    );
    let files = grading.scenery.files_with_tracks().count();
    let total = message!("grade-total", plains, km, switches, files);
    let mut lines = vec![format!("{total}\n")];
    if !grading.tracks.is_empty() {
        let mut sentences = Vec::from_iter(guess(grading));
        sentences.push(ceiling(grading));
        sentences.extend(unwired(grading));
        sentences.extend(limits(grading, speeds));
        sentences.extend(old_values(grading));
        sentences.push(pantograph(graded));
        lines.push(by_speed(grading));
        lines.extend(sentences.iter().map(Message::to_string));
        lines.extend(
            graded
                .lowering
                .iter()
                .flat_map(|lowering| wire_faults(grading, lowering)),
        );
        lines.extend(unknown_textures(grading));
    }
    lines.join("\n") + "\n"
}

pub(super) fn show_warnings(graded: &Graded) {
    let grading = &graded.grading;
    graded.warnings.iter().for_each(console::warning);
    let without_value = grading.entries.iter().filter_map(|entry| {
        let track = || name(grading, entry.tracks[0]);
        match entry.fate {
            Fate::Void => Some(message!("grade-void", track = track())),
            Fate::Unwritable => Some(message!("grade-unwritable", track = track())),
            Fate::Given | Fate::Graded | Fate::Kept | Fate::Elsewhere => None,
        }
    });
    console::warning_group(
        without_value.collect::<Vec<_>>().into_iter(),
        message!("more-alike"),
    );
    let kept_faults = graded
        .lowering
        .iter()
        .flat_map(|lowering| &lowering.kept_faults);
    let kept_faults = kept_faults.map(|TrackGap { track, gap }| {
        let (track, gap) = (
            name(grading, *track),
            phrases::gap(gap.gap_m, gap.position, gap.speed_kmh),
        );
        message!("grade-kept-fault", track, gap)
    });
    console::warning_group(
        kept_faults.collect::<Vec<_>>().into_iter(),
        message!("more-alike"),
    );
}

fn name(grading: &Grading, track: usize) -> Message {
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
        message!("grade-upper-headings"),
        message!("grade-lower-headings"),
    ];
    let headings = headings.map(console::headings);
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

fn guess(grading: &Grading) -> Option<Message> {
    let guessed = || plain_tracks(grading).filter(|track| track.speed.is_guess());
    guessed().next()?;
    let (km, kmh) = (
        fixed(length_km(guessed()), 1),
        grading.options.default_speed_kmh,
    );
    Some(message!(
        "grade-guessed",
        km,
        tracks = guessed().count(),
        kmh
    ))
}

fn ceiling(grading: &Grading) -> Message {
    let product = grading.ceiling.product;
    let basis = match grading.ceiling.basis {
        CeilingBasis::Given => message!("grade-ceiling-given"),
        CeilingBasis::Kept => message!("grade-ceiling-kept"),
        CeilingBasis::SetBy(track) => {
            message!("grade-ceiling-set-by", track = name(grading, track))
        }
        CeilingBasis::Highest => message!("grade-ceiling-highest"),
    };
    message!("grade-ceiling", product, basis)
}

fn limits(grading: &Grading, speeds: &Speeds) -> Vec<Message> {
    let is_graded = |track: &&Placement| grading.entries[track.entry].fate == Fate::Graded;
    let graded = || grading.tracks.iter().filter(is_graded);
    let moved = graded().filter_map(|track| track.plain_steps()?.near_limit);
    let mut lines = vec![message!("grade-closer", tracks = moved.count())];
    let held = graded()
        .filter(|track| grading.entries[track.entry].is_held_in_class)
        .count();
    lines.extend((held > 0).then(|| message!("grade-held", tracks = held)));
    let rough = grading
        .entries
        .iter()
        .flat_map(|entry| &entry.rough_neighbours);
    let rough = BTreeSet::from_iter(rough.copied());
    lines.extend(rough.first().map(|&first| {
        message!(
            "grade-beside-rough",
            tracks = rough.len(),
            first = name(grading, first)
        )
    }));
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
        message!(
            "grade-over",
            tracks = excesses_mm.len(),
            mm = fixed(most_mm, 1)
        )
    }));
    lines
}

/// What becomes of the values that the scenery has.
fn old_values(grading: &Grading) -> Vec<Message> {
    let count = |fates: &[Fate], was_marked: bool| {
        let has_value = |entry: &Entry| {
            !grading.tracks[entry.tracks[0]]
                .source
                .uneven_sources
                .is_empty()
        };
        let entries = grading.entries.iter().filter(|entry| has_value(entry));
        let tracks =
            entries.filter(|entry| fates.contains(&entry.fate) && entry.was_marked == was_marked);
        Some(tracks.count()).filter(|&tracks| tracks > 0)
    };
    let replaced = [Fate::Graded, Fate::Given];
    let sentences = [
        count(&[Fate::Kept], true).map(|tracks| message!("grade-kept-graded", tracks)),
        count(&[Fate::Kept], false).map(|tracks| message!("grade-kept", tracks)),
        count(&replaced, true).map(|tracks| message!("grade-refreshed", tracks)),
        count(&replaced, false).map(|tracks| message!("grade-replaced", tracks)),
    ];
    sentences.into_iter().flatten().collect()
}

fn unwired(grading: &Grading) -> Option<Message> {
    let tracks = || plain_tracks(grading).filter(|track| !track.has_ceiling);
    tracks().next()?;
    Some(message!(
        "grade-unwired",
        km = fixed(length_km(tracks()), 1)
    ))
}

fn pantograph(graded: &Graded) -> Message {
    let mm = fixed(1000.0 * graded.worst_gap_m, 1);
    let Some(lowering) = &graded.lowering else {
        return message!("grade-script-gap", mm);
    };
    let cuts_mm = graded.grading.tracks.iter().filter_map(|track| {
        let Entry { chosen, value, .. } = graded.grading.entries[track.entry];
        let [first, second] = [0, 1].map(|path| chosen.up[path].mm() - value.up[path].mm());
        (chosen != value).then(|| first.max(second))
    });
    let cuts_mm: Vec<f64> = cuts_mm.collect();
    let tracks = cuts_mm.len();
    let mean = fixed(cuts_mm.iter().sum::<f64>() / tracks.max(1) as f64, 1);
    let most = fixed(cuts_mm.into_iter().reduce(f64::max).unwrap_or_default(), 1);
    let has_faults = !(lowering.wire_faults.is_empty() && lowering.kept_faults.is_empty());
    message!("grade-lowered", tracks, mean, most, mm, has_faults)
}

fn wire_faults(grading: &Grading, lowering: &Lowering) -> Vec<String> {
    let faults = &lowering.wire_faults;
    let mut lines = Vec::new();
    if !faults.is_empty() {
        let heading = styled(HEADING, message!("grade-wire-faults"));
        let advice = message!("grade-wire-faults-advice");
        lines.push(format!("\n{heading}: {advice}"));
    }
    let scenery = grading.scenery;
    for fault in faults.iter().take(SHOWN_WIRE_FAULTS) {
        let loss = &fault.loss;
        let allows = match fault.top_kmh {
            kmh if kmh < loss.speed_kmh => message!("grade-wire-allows", kmh = kmh.floor()),
            _ => message!("grade-too-narrow"),
        };
        let gap = phrases::gap(loss.even.gap_m, loss.position, loss.speed_kmh);
        let wire = scenery.locate(scenery.wires()[fault.span].place);
        let (track, wire) = (name(grading, fault.track), plain(&wire));
        let on = message!("grade-on-under", track, wire);
        lines.push(format!("  {gap}, {allows}\n    {on}"));
    }
    if let Some(more @ 1..) = faults.len().checked_sub(SHOWN_WIRE_FAULTS) {
        lines.push(format!("  {}", message!("grade-narrower", count = more)));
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
        let heading = styled(HEADING, message!("grade-unknown-textures"));
        let wear = message!("grade-unknown-wear", wear = grading.options.wear.unknown());
        format!("\n{heading}, {wear}")
    });
    let rows = unknown.into_iter().map(|((role, name), tracks)| {
        let name = plain(&shortened(name)).into_owned();
        format!(
            "  {}",
            message!("grade-unknown-texture", role, name, tracks)
        )
    });
    heading.into_iter().chain(rows).collect()
}
