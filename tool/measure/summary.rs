//! The figures of all lines together.

use super::car::Run;
use super::measured::{FIGURES, Measured};
use crate::railway::line::Leg;

#[derive(Default)]
pub(crate) struct Summary<'a> {
    pub(crate) length_m: f64,
    /// How much of that has a guessed speed.
    pub(crate) guessed_m: f64,
    /// The lines' [figures](Measured::figures), weighted by length.
    pub(crate) mean: [f64; FIGURES],
    /// The highest of each on any track.
    pub(crate) highest: [f64; FIGURES],
    /// The length of the tracks in each class.
    pub(crate) class_m: [f64; 4],
    /// The track that uses most of the vertical limit for its speed.
    pub(crate) worst: Option<(&'a Leg<'a>, &'a Measured)>,
}

impl<'a> Summary<'a> {
    pub(crate) fn of(runs: &'a [Run<'a>]) -> Self {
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
