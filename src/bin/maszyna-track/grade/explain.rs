//! Why a track got its value.

use std::io::{self, Write};

use super::ceiling::AIM_M;
use super::lower::Finding;
use super::plain::{Amounts, PlainSteps, Weakness, limit_mm};
use super::report::describe_gap;
use super::select::Finder;
use super::speed::Source;
use super::state::{BASE, WORST};
use super::switches::{Basis, MOST_MM, PathSteps};
use super::value::Value;
use super::{Fate, Grading, Steps, Track};
use crate::support::console::{HEADING, count, plain};

/// A label and what it says.
type Lines = Vec<(&'static str, String)>;

impl Grading<'_> {
    /// The tracks that `wanted` names, for [`write_explanation`](Self::write_explanation).
    pub(crate) fn find(&self, wanted: &str) -> Result<Vec<usize>, String> {
        let sources = self.tracks.iter().map(|track| track.source);
        Finder::new(self.scenery, sources.collect(), false).find(wanted)
    }

    pub(crate) fn write_explanation(&self, index: usize, out: &mut impl Write) -> io::Result<()> {
        let track = &self.tracks[index];
        let mut lines = Lines::new();
        match &track.steps {
            Steps::Plain(steps) => {
                self.explain_speed(track, &mut lines);
                self.explain_state(track, &mut lines);
                self.explain_plain(steps, &mut lines);
            }
            Steps::Switch(paths) => {
                lines.extend(
                    ["p1-p2", "p3-p4"]
                        .into_iter()
                        .zip(paths.map(|path| self.explain_path(path))),
                );
            }
        }
        self.explain_result(track, &mut lines);
        writeln!(
            out,
            "{HEADING}{}{HEADING:#}, {:.1} m",
            plain(&self.describe(index)),
            track.length_m
        )?;
        for (label, text) in lines {
            writeln!(out, "  {label:<12}{}", plain(&text))?;
        }
        Ok(())
    }

    fn explain_speed(&self, track: &Track, lines: &mut Lines) {
        let source = match track.speed.source {
            Source::Entry => "its own velocity".into(),
            Source::Neighbour(giver) => format!(
                "from its neighbours, starting with {}",
                self.describe(giver)
            ),
            Source::Guess => "a guess, as no velocity reaches it (--default-speed)".into(),
        };
        let speed_kmh = track.speed.kmh;
        lines.push(("speed", format!("{speed_kmh} km/h: {source}")));
        lines.push((
            "limit",
            format!("{:.1} mm by Id-14 at that speed", limit_mm(speed_kmh)),
        ));
    }

    fn explain_state(&self, track: &Track, lines: &mut Lines) {
        let (state, signs) = (&track.state, &track.state.signs);
        let texture = |slot: usize, known: Option<f64>, wear: f64| {
            let material = track.source.desc.materials[slot];
            let name = material.and_then(|material| self.scenery.material_name(material));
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
            match self.options.route {
                Some(_) => format!("route: {:.0} % of the way", 100.0 * signs.route),
                None => "route: none given, so half way".into(),
            },
            format!(
                "level crossing: {}",
                if signs.crossing > 0.0 { "yes" } else { "none" }
            ),
            "chance, fixed by its name or place".into(),
        ];
        let gain = self.options.gain;
        lines.push((
            "state",
            format!(
                "{:.3} of the limit: gain {gain} times this sum, which counts up to {WORST}",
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

    fn explain_plain(&self, steps: &PlainSteps, lines: &mut Lines) {
        let token = |amounts: Amounts| Value::plain(amounts).token();
        let product = self.ceiling.product;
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

    fn explain_path(&self, path: PathSteps) -> String {
        let mm = path.mm;
        let caps = format!(
            "at most {MOST_MM} mm and the product {} over the speed",
            self.ceiling.product
        );
        let basis = match path.basis {
            Basis::Tracks { speed_kmh, state } => format!(
                "the worst state at its ends, {state:.3}, times the limit of {:.1} mm at {speed_kmh} km/h; {caps}",
                limit_mm(speed_kmh)
            ),
            Basis::Switch(other) => {
                format!("as on the switch joined to it, {}", self.describe(other))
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

    fn explain_result(&self, track: &Track, lines: &mut Lines) {
        let entry = &self.entries[track.entry];
        if entry.tracks.len() > 1 {
            let (times, token) = (entry.tracks.len(), entry.chosen.token());
            lines.push(("placements", format!("the entry is placed {times} times, and gets the lowest of each component: {token}")));
        }
        for path in 0..2 {
            let cause = self
                .ride
                .as_ref()
                .and_then(|ride| ride.causes.get(&(track.entry, path)));
            if let Some(Finding { track: on, gap }) = cause {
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
                        describe_gap(gap.gap_m, gap),
                        self.describe(*on)
                    ),
                ));
                if gap.even_gap_m > AIM_M {
                    lines.push((
                        "",
                        format!(
                            "the wire alone gives {:.1} mm there, which must not be widened",
                            1000.0 * gap.even_gap_m
                        ),
                    ));
                }
            }
        }
        let attribute = match self
            .token(entry)
            .unwrap_or_else(|| self.uneven(track).to_token(entry.value.layout()))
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
}
