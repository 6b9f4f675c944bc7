//! The figures of all lines together.

use clap::ValueEnum;

use crate::railway::line::Leg;
use crate::survey::{FIGURES, Measured, Run};

/// What gets a row of figures.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum By {
    Line,
    Track,
}

#[derive(Default)]
pub(super) struct Summary<'a> {
    pub(super) length_m: f64,
    /// How much of that has a guessed speed.
    pub(super) guessed_m: f64,
    /// The lines' [figures](Measured::figures), weighted by length.
    pub(super) mean: [f64; FIGURES],
    /// The highest of each on any track.
    pub(super) highest: [f64; FIGURES],
    /// The length of the tracks in each class.
    pub(super) class_m: [f64; 4],
    /// The track that uses most of the vertical limit for its speed.
    pub(super) worst: Option<(&'a Leg<'a>, &'a Measured)>,
}

impl<'a> Summary<'a> {
    pub(super) fn of(runs: &'a [Run<'a>]) -> Self {
        let mut summary = Self {
            length_m: runs.iter().fold(0.0, |sum, run| sum + run.line.length_m),
            ..Self::default()
        };
        let mut worst_share = 0.0;
        for run in runs {
            let weight = run.line.length_m / summary.length_m.max(f64::MIN_POSITIVE);
            for (mean, figure) in summary.mean.iter_mut().zip(run.measured.figures()) {
                *mean += weight * figure;
            }
            for (leg, measured) in run.line.legs.iter().zip(&run.legs) {
                summary.class_m[measured.class as usize] += leg.length_m;
                if leg.speed.is_guess() {
                    summary.guessed_m += leg.length_m;
                }
                for (highest, figure) in summary.highest.iter_mut().zip(measured.figures()) {
                    *highest = highest.max(figure);
                }
                let share = measured.share_of_limit(leg.speed.kmh);
                if share > worst_share {
                    (worst_share, summary.worst) = (share, Some((leg, measured)));
                }
            }
        }
        summary
    }
}
