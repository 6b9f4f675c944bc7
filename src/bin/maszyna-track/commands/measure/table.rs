//! Figures for people.

use std::io::{self, Write};

use anstyle::Style;
use maszyna_track::Scenery;

use super::By;
use super::summary::Summary;
use crate::support::console::count;
use crate::support::console::{ERROR, HEADING, plain};
use crate::survey::{Class, FASTEST_KMH, FULL_ROW_KMH, J_LIMIT, Leg, Measured, Parameter, Run};

/// The width of the columns before the figures.
const LEAD: usize = 22;
/// The headings of the figures, and the width of each.
const FIGURES: [&str; 6] = ["vert", "horiz", "twist", "gauge", "level", "J"];
const WIDTH: usize = 6;

pub(super) fn write(
    mut out: impl Write,
    scenery: &Scenery,
    runs: &[Run],
    by: By,
) -> io::Result<()> {
    if runs.is_empty() {
        writeln!(out, "The scenery has no plain track or switch to measure.")?;
        return out.flush();
    }
    write!(out, "{HEADING}{:>4}{:>9}{:>9}", "line", "metres", "km/h")?;
    for label in FIGURES {
        write!(out, "{label:>WIDTH$} ")?;
    }
    let last = if by == By::Line { "from, to" } else { "track" };
    writeln!(out, " class  allows  {last}{HEADING:#}")?;
    for (run, number) in runs.iter().zip(1..) {
        if by == By::Line {
            let speed = speed(run.line.speeds_kmh(), run.line.has_guessed_speed());
            write_row(&mut out, number, run.line.length_m, &speed, &run.measured)?;
            let [from, to] = run.line.ends().map(|leg| name(scenery, leg));
            match run.legs.len() {
                1 => writeln!(out, "{from}")?,
                _ => writeln!(out, "{from}, {to}")?,
            }
            continue;
        }
        for (leg, measured) in run.line.legs.iter().zip(&run.legs) {
            let speed = speed([leg.speed.kmh; 2], leg.speed.is_guess);
            write_row(&mut out, number, leg.length_m, &speed, measured)?;
            let path = match leg.way.track.desc().kind.entered_paths() {
                1 => "",
                _ => [" p1-p2", " p3-p4"][leg.way.path],
            };
            writeln!(out, "{}{path}", name(scenery, leg))?;
        }
    }
    write_summary(&mut out, scenery, runs)?;
    out.flush()
}

fn speed([least_kmh, most_kmh]: [f64; 2], is_guess: bool) -> String {
    let guess = if is_guess { "?" } else { " " };
    match least_kmh < most_kmh {
        true => format!("{least_kmh:.0}-{most_kmh:.0}{guess}"),
        false => format!("{most_kmh:.0}{guess}"),
    }
}

/// As `--route` takes it.
fn name(scenery: &Scenery, leg: &Leg) -> String {
    let entry = &scenery.tracks()[leg.way.index];
    let name = match &*entry.name {
        "" => {
            let file = scenery
                .file(entry.place)
                .path()
                .file_name()
                .unwrap_or_default();
            format!("{}:{}", file.to_string_lossy(), entry.place.line())
        }
        name => name.into(),
    };
    plain(&name).into_owned()
}

fn write_row(
    out: &mut impl Write,
    line: usize,
    length_m: f64,
    speed: &str,
    measured: &Measured,
) -> io::Result<()> {
    write!(out, "{line:>4}{length_m:>9.1}{speed:>9}")?;
    write_figures(out, measured.figures(), measured.is_over)?;
    let style = if measured.class == Class::Beyond {
        ERROR
    } else {
        Style::new()
    };
    write!(
        out,
        " {style}{:<6}{style:#} {:>6}  ",
        measured.class.name(),
        allowed(measured)
    )
}

fn write_figures(out: &mut impl Write, figures: [f64; 6], is_over: [bool; 6]) -> io::Result<()> {
    for (figure, is_over) in figures.into_iter().zip(is_over) {
        match is_over {
            true => write!(out, "{ERROR}{figure:>WIDTH$.1}!{ERROR:#}")?,
            false => write!(out, "{figure:>WIDTH$.1} ")?,
        }
    }
    Ok(())
}

fn allowed(measured: &Measured) -> String {
    match measured.allows_kmh {
        Some(FASTEST_KMH) => format!("{FASTEST_KMH}+"),
        Some(kmh) => kmh.to_string(),
        None => "none".into(),
    }
}

fn write_summary(out: &mut impl Write, scenery: &Scenery, runs: &[Run]) -> io::Result<()> {
    let summary = Summary::of(runs);
    for (label, figures) in [
        ("mean of the lines", summary.mean),
        ("highest on a track", summary.highest),
    ] {
        write!(out, "\n{label:<LEAD$}")?;
        write_figures(out, figures, [false; 6])?;
    }
    write!(out, "\n{:<LEAD$}", format!("Id-14 at {FULL_ROW_KMH} km/h"))?;
    let limits = Parameter::ALL.map(|parameter| match parameter.limits_mm(FULL_ROW_KMH) {
        Some([low, high]) if low != -high => format!("+{high}/{low}"),
        limits => limits.map_or_else(String::new, |[_, high]| high.to_string()),
    });
    for limit in limits.into_iter().chain([J_LIMIT.to_string()]) {
        write!(out, "{limit:>WIDTH$} ")?;
    }

    let km = |m: f64| format!("{:.2} km", m / 1000.0);
    let classes =
        Class::ALL.map(|class| format!("{} {}", class.name(), km(summary.class_m[class as usize])));
    let lines = count(runs.len(), "line", "lines");
    writeln!(
        out,
        "\n\n{} in {lines}. Tracks by class: {}.",
        km(summary.length_m),
        classes.join(", ")
    )?;
    match summary.worst {
        Some((leg, measured)) => writeln!(
            out,
            "Worst for its speed is {}: {:.1} mm at {}, class {}.",
            name(scenery, leg),
            measured.figures()[0],
            leg.speed,
            measured.class.name()
        )?,
        None if summary.highest == [0.0; 6] => {
            writeln!(
                out,
                "All of it is even. Try --uneven 18, or let `maszyna-track grade` choose values."
            )?;
        }
        None => {}
    }
    writeln!(
        out,
        "Peaks are in mm; `allows` is the top speed for the vertical one; `!` is over a limit."
    )?;
    if summary.guessed_m > 0.0 {
        writeln!(
            out,
            "The speed of {} is a guess, marked `?`; --default-speed sets it.",
            km(summary.guessed_m)
        )?;
    }
    Ok(())
}
