//! Why a track got its value.

use super::phrases;
use crate::grade::Graded;
use crate::grade::ceiling::AIM_M;
use crate::grade::entry::Fate;
use crate::grade::grading::Grading;
use crate::grade::lower::{Lowering, TrackGap};
use crate::grade::placement::{Placement, Steps};
use crate::grade::plain::{PlainSteps, Weakness};
use crate::grade::state::{BASE, WORST};
use crate::grade::switches::{Basis, MOST_MM, PathSteps};
use crate::grade::value::{PlainValue, Value};
use crate::messages::{Message, message};
use crate::railway::id14::limit_mm;
use crate::railway::speeds::Source;
use crate::support::console::{HEADING, styled};
use crate::support::text::{fixed, padded, plain};

/// A label and what it says.
type Lines = Vec<(Message, Message)>;

pub(super) fn text(graded: &Graded, index: usize) -> String {
    let grading = &graded.grading;
    let track = &grading.tracks[index];
    let mut lines = Lines::new();
    match &track.steps {
        Steps::Plain(steps) => {
            explain_speed(grading, track, &mut lines);
            explain_state(grading, track, &mut lines);
            explain_plain(grading, track, steps, &mut lines);
        }
        Steps::Switch(paths) => {
            let texts = paths.map(|path| explain_path(grading, track, path));
            lines.extend(["p1-p2", "p3-p4"].map(Message::from).into_iter().zip(texts));
        }
    }
    if !grading.options.compat {
        if let Some(factor) = track.shelter.map(|factor| fixed(factor, 2)) {
            lines.push((
                message!("explain-shelter"),
                message!("explain-shelter-text", factor),
            ));
        }
        let (gain, value) = (track.gain, track.value.token());
        lines.push((
            message!("explain-gain"),
            message!("explain-gain-text", value, gain),
        ));
    }
    explain_result(grading, graded.lowering.as_ref(), track, &mut lines);
    let rows = lines
        .into_iter()
        .map(|(label, text)| vec![label.to_string(), plain(&text.to_string()).into()]);
    let name = styled(HEADING, describe(grading, index));
    format!("{name}, {:.1} m\n{}", track.length_m, padded("<<", rows))
}

fn describe(grading: &Grading, track: usize) -> Message {
    phrases::track(grading.scenery, grading.tracks[track].source)
}

fn explain_speed(grading: &Grading, track: &Placement, lines: &mut Lines) {
    let kmh = track.speed.kmh;
    let speed = match track.speed.source {
        Source::Entry => message!("explain-speed-own", kmh),
        Source::Neighbour(giver) => {
            let track = phrases::track(grading.scenery, &grading.scenery.tracks()[giver]);
            message!("explain-speed-neighbour", kmh, track)
        }
        Source::Stated => message!("explain-speed-stated", kmh),
        Source::Guess => message!("explain-speed-guess", kmh),
    };
    let limit = message!("explain-limit-text", mm = fixed(limit_mm(kmh), 1));
    lines.push((message!("explain-speed"), speed));
    lines.push((message!("explain-limit"), limit));
}

fn explain_state(grading: &Grading, track: &Placement, lines: &mut Lines) {
    let (state, signs) = (&track.state, &track.state.signs);
    let texture = |role: &str, slot: usize, known: Option<f64>, wear: f64| {
        let material = track.source.desc.materials[slot];
        let name = material.and_then(|material| grading.scenery.material_name(material));
        let (name, is_known) = (name.unwrap_or("none"), known.is_some());
        message!("explain-texture", role, name, is_known, wear)
    };
    let causes = [
        texture("ballast", 1, state.looks[1].as_ballast, signs.ballast),
        texture("rail", 0, state.looks[0].as_rail, signs.rail),
        message!("explain-grass", plants = state.plants),
        match state.radius_m {
            ..100_000.0 => message!("explain-curve", radius = fixed(state.radius_m, 0)),
            _ => message!("explain-no-curve"),
        },
        match grading.options.route {
            Some(_) => message!("explain-route", percent = fixed(100.0 * signs.route, 0)),
            None => message!("explain-no-route"),
        },
        message!("explain-crossing", has_one = signs.crossing > 0.0),
        message!("explain-chance"),
    ];
    let (share, gain) = (fixed(state.share, 3), grading.options.gain_of_state());
    let has_gain = gain != 1.0;
    lines.push((
        message!("explain-state"),
        message!("explain-state-text", share, has_gain, gain, worst = WORST),
    ));
    let terms = signs.terms().into_iter().zip(causes);
    for (term, cause) in [(BASE, message!("explain-base"))].into_iter().chain(terms) {
        lines.push(("".into(), format!("{term:+.3} {cause}").into()));
    }
}

fn explain_plain(grading: &Grading, track: &Placement, steps: &PlainSteps, lines: &mut Lines) {
    let token = |amounts: PlainValue| Value::plain(amounts).token();
    let product = grading.ceiling.product;
    lines.push((
        message!("explain-by-state"),
        message!("explain-by-state-text", value = token(steps.by_state)),
    ));
    let ceiling = match steps.under_ceiling {
        _ if !track.has_ceiling => message!("explain-no-wire"),
        same if same == steps.by_state => message!("explain-ceiling-met", product),
        lower => message!("explain-ceiling-text", value = token(lower), product),
    };
    lines.push((message!("explain-ceiling"), ceiling));
    if let Some(weakness) = steps.weakness {
        let weakness = match weakness {
            Weakness::Timber => message!("explain-timber"),
            Weakness::ChangeOfCurvature => message!("explain-curvature"),
        };
        let near = match steps.near_limit.map(token) {
            Some(value) => message!("explain-near-moved", value, weakness),
            None => message!("explain-near-not-moved", weakness),
        };
        lines.push((message!("explain-near"), near));
    }
    if steps.is_straight {
        lines.push((
            message!("explain-straight"),
            message!("explain-straight-text"),
        ));
    }
}

fn explain_path(grading: &Grading, track: &Placement, path: PathSteps) -> Message {
    let product = grading.ceiling.product;
    let caps = message!(
        "explain-path-caps",
        most = MOST_MM,
        product,
        is_wired = track.has_ceiling
    );
    let basis = match path.basis {
        Basis::Tracks { speed_kmh, state } => {
            let (state, limit) = (fixed(state, 3), fixed(limit_mm(speed_kmh), 1));
            message!("explain-path-tracks", state, limit, kmh = speed_kmh, caps)
        }
        Basis::Switch(other) => message!("explain-path-switch", track = describe(grading, other)),
        Basis::Nothing => message!("explain-path-alone", caps),
    };
    let (mm, diverges) = (fixed(path.mm, 1), path.diverges);
    message!("explain-path", mm, diverges, basis)
}

fn explain_result(
    grading: &Grading,
    lowering: Option<&Lowering>,
    track: &Placement,
    lines: &mut Lines,
) {
    let entry = &grading.entries[track.entry];
    if entry.tracks.len() > 1 {
        let (count, value) = (entry.tracks.len(), entry.chosen.token());
        lines.push((
            message!("explain-placements"),
            message!("explain-placements-text", count, value),
        ));
    }
    if entry.is_held_in_class {
        lines.push((
            message!("explain-held"),
            message!("explain-held-text", value = entry.chosen.token()),
        ));
    }
    for path in 0..2 {
        let cause = lowering.and_then(|lowering| lowering.causes.get(&(track.entry, path)));
        if let Some(TrackGap { track: on, gap }) = cause {
            let [from, to] = [entry.chosen, entry.value].map(|value| value.up[path].to_string());
            let path: Message = match track.steps {
                Steps::Plain(_) => "only".into(),
                Steps::Switch(_) => path.into(),
            };
            lines.push((
                message!("explain-pantograph"),
                message!("explain-lowered", path, from, to),
            ));
            let (cause, track) = (
                phrases::gap(gap.gap_m, gap.position, gap.speed_kmh),
                describe(grading, *on),
            );
            lines.push((
                "".into(),
                message!("explain-lowered-for", gap = cause, track),
            ));
            if gap.even.gap_m > AIM_M {
                let mm = fixed(1000.0 * gap.even.gap_m, 1);
                lines.push(("".into(), message!("explain-wire-alone", mm)));
            }
        }
    }
    let attribute = match grading
        .token(entry)
        .unwrap_or_else(|| grading.uneven(track).to_token(entry.value.layout))
    {
        token if token.is_empty() => message!("explain-even"),
        token => format!("uneven {token}").into(),
    };
    let result = match entry.fate {
        Fate::Graded => attribute,
        Fate::Kept => message!("explain-kept", attribute),
        Fate::Elsewhere => message!("explain-elsewhere", attribute),
        Fate::Given => message!("explain-given", attribute),
        Fate::Void => message!("explain-void", attribute),
        Fate::Unwritable => message!("explain-unwritable", attribute),
    };
    lines.push((message!("explain-result"), result));
}
