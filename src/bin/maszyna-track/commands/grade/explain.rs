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
use crate::railway::id14::limit_mm;
use crate::railway::speeds::Source;
use crate::support::console::{HEADING, styled};
use crate::support::text::{count, padded, plain};

/// A label and what it says.
type Lines = Vec<(&'static str, String)>;

pub(super) fn text(graded: &Graded, index: usize) -> String {
    let grading = &graded.grading;
    let track = &grading.tracks[index];
    let mut lines = Lines::new();
    match &track.steps {
        Steps::Plain(steps) => {
            explain_speed(grading, track, &mut lines);
            explain_state(grading, track, &mut lines);
            explain_plain(grading, steps, &mut lines);
        }
        Steps::Switch(paths) => {
            let texts = paths.map(|path| explain_path(grading, path));
            lines.extend(["p1-p2", "p3-p4"].into_iter().zip(texts));
        }
    }
    if !grading.options.compat {
        let (gain, token) = (grading.options.gain, track.value.token());
        lines.push((
            "gain",
            format!("{token}: at most the limit vertically, and then all times {gain} (--gain)"),
        ));
    }
    explain_result(grading, graded.lowering.as_ref(), track, &mut lines);
    let rows = lines
        .into_iter()
        .map(|(label, text)| vec![label.into(), plain(&text).into()]);
    let name = styled(HEADING, describe(grading, index));
    format!("{name}, {:.1} m\n{}", track.length_m, padded("<<", rows))
}

fn describe(grading: &Grading, track: usize) -> String {
    phrases::track(grading.scenery, grading.tracks[track].source)
}

fn explain_speed(grading: &Grading, track: &Placement, lines: &mut Lines) {
    let source = match track.speed.source {
        Source::Entry => "its own velocity".into(),
        Source::Neighbour(giver) => format!(
            "from its neighbours, starting with {}",
            phrases::track(grading.scenery, &grading.scenery.tracks()[giver])
        ),
        Source::Stated => "as stated (--speed, --speeds)".into(),
        Source::Guess => "a guess, as no velocity reaches it (--default-speed)".into(),
    };
    let speed_kmh = track.speed.kmh;
    lines.push(("speed", format!("{speed_kmh} km/h: {source}")));
    lines.push((
        "limit",
        format!("{:.1} mm by Id-14 at that speed", limit_mm(speed_kmh)),
    ));
}

fn explain_state(grading: &Grading, track: &Placement, lines: &mut Lines) {
    let (state, signs) = (&track.state, &track.state.signs);
    let texture = |slot: usize, known: Option<f64>, wear: f64| {
        let material = track.source.desc.materials[slot];
        let name = material.and_then(|material| grading.scenery.material_name(material));
        let remark = if known.is_some() {
            ""
        } else {
            ", not in the table"
        };
        format!("texture {}{remark}: wear {wear}", name.unwrap_or("none"))
    };
    let causes = [
        format!(
            "ballast {}",
            texture(1, state.looks[1].as_ballast, signs.ballast)
        ),
        format!("rail {}", texture(0, state.looks[0].as_rail, signs.rail)),
        format!("grass: {}", count(state.plants, "plant", "plants")),
        match state.radius_m {
            ..100_000.0 => format!("curve: radius {:.0} m", state.radius_m),
            _ => "curve: none".into(),
        },
        match grading.options.route {
            Some(_) => format!("route: {:.0} % of the way", 100.0 * signs.route),
            None => "route: none given, so half way".into(),
        },
        format!(
            "level crossing: {}",
            if signs.crossing > 0.0 { "yes" } else { "none" }
        ),
        "chance, fixed by its name or place".into(),
    ];
    let gain = grading.options.gain_of_state();
    let times = if gain == 1.0 {
        String::new()
    } else {
        format!("gain {gain} times ")
    };
    lines.push((
        "state",
        format!(
            "{:.3} of the limit: {times}this sum, which counts up to {WORST}",
            state.share
        ),
    ));
    lines.push(("", format!("{BASE:+.3} every track")));
    lines.extend(
        signs
            .terms()
            .iter()
            .zip(causes)
            .map(|(term, cause)| ("", format!("{term:+.3} {cause}"))),
    );
}

fn explain_plain(grading: &Grading, steps: &PlainSteps, lines: &mut Lines) {
    let token = |amounts: PlainValue| Value::plain(amounts).token();
    let product = grading.ceiling.product;
    lines.push((
        "by state",
        format!("{} (overall;vertical;sideways)", token(steps.by_state)),
    ));
    lines.push((
        "ceiling",
        match steps.under_ceiling {
            same if same == steps.by_state => format!("already under the product {product}"),
            lower => format!("{} under the product {product}", token(lower)),
        },
    ));
    if let Some(weakness) = steps.weakness {
        let cause = match weakness {
            Weakness::Timber => "timber sleepers",
            Weakness::ChangeOfCurvature => "a change of curvature",
        };
        lines.push((
            "near limit",
            match steps.near_limit {
                Some(amounts) => format!("{} for {cause} (--near)", token(amounts)),
                None => format!("not moved, though it has {cause} (--near)"),
            },
        ));
    }
    if steps.is_straight {
        lines.push(("straight", "listed in --straight".into()));
    }
}

fn explain_path(grading: &Grading, path: PathSteps) -> String {
    let mm = path.mm;
    let caps = format!(
        "at most {MOST_MM} mm and the product {} over the speed",
        grading.ceiling.product
    );
    let basis = match path.basis {
        Basis::Tracks { speed_kmh, state } => format!(
            "the worst state at its ends, {state:.3}, times the limit of {:.1} mm at {speed_kmh} km/h; {caps}",
            limit_mm(speed_kmh)
        ),
        Basis::Switch(other) => {
            format!(
                "as on the switch joined to it, {}",
                describe(grading, other)
            )
        }
        Basis::Nothing => format!("no track is joined to it; {caps}"),
    };
    let role = if path.diverges {
        "diverging"
    } else {
        "straight on"
    };
    format!("{mm:.1} mm, {role}: {basis}")
}

fn explain_result(
    grading: &Grading,
    lowering: Option<&Lowering>,
    track: &Placement,
    lines: &mut Lines,
) {
    let entry = &grading.entries[track.entry];
    if entry.tracks.len() > 1 {
        let (times, token) = (entry.tracks.len(), entry.chosen.token());
        lines.push((
            "placements",
            format!(
                "the entry is placed {times} times, and gets the lowest of each component: {token}"
            ),
        ));
    }
    for path in 0..2 {
        let cause = lowering.and_then(|lowering| lowering.causes.get(&(track.entry, path)));
        if let Some(TrackGap { track: on, gap }) = cause {
            let (from, to) = (entry.chosen.up[path], entry.value.up[path]);
            let which = if matches!(track.steps, Steps::Plain(_)) {
                ""
            } else {
                [" of p1-p2", " of p3-p4"][path]
            };
            lines.push((
                "pantograph",
                format!("the vertical value{which} is lowered from {from} to {to} mm"),
            ));
            lines.push((
                "",
                format!(
                    "for {} on {}",
                    phrases::gap(gap.gap_m, gap),
                    describe(grading, *on)
                ),
            ));
            if gap.even_gap_m > AIM_M {
                lines.push((
                    "",
                    format!(
                        "the wire alone gives {:.1} mm there, and it must not become a worse fault",
                        1000.0 * gap.even_gap_m
                    ),
                ));
            }
        }
    }
    let attribute = match grading
        .token(entry)
        .unwrap_or_else(|| grading.uneven(track).to_token(entry.value.layout))
    {
        token if token.is_empty() => "no unevenness".into(),
        token => format!("uneven {token}"),
    };
    let remark = match entry.fate {
        Fate::Graded => "",
        Fate::Kept => ", kept from the original (--regrade replaces it)",
        Fate::Given => ", as given on the command line",
        Fate::Void => ", since its attribute gives it none (--regrade grades it)",
        Fate::Unwritable => ", since the entry is too broken to take a value",
    };
    lines.push(("result", format!("{attribute}{remark}")));
}
