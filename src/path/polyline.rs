//! Distances along a line whose chords stay near it.

use super::Centreline;

/// Finer than this is beyond the precision of a scenery.
const MIN_TOLERANCE_M: f64 = 0.001;
/// A cusp would take pieces without end.
const MIN_STEP_M: f64 = 0.05;
/// The largest second derivative of the easing into a joint, over a unit of length and of misfit.
const EASE_CURVATURE: f64 = 6.0;

impl Centreline {
    /// The distances, from 0 to the length. An end that is pulled far into its joint is divided
    /// apart from the rest.
    pub(crate) fn polyline_s_m(
        &self,
        tolerance_m: f64,
    ) -> impl ExactSizeIterator<Item = f64> + use<> {
        let tolerance_m = tolerance_m.max(MIN_TOLERANCE_M);
        let misfits_m = self.misfits.map(|misfit| misfit.position.length());
        let is_slight = |misfit_m: &f64| *misfit_m <= tolerance_m / 4.0;
        let slight_m = misfits_m.into_iter().filter(is_slight).fold(0.0, f64::max);
        let eased_m = misfits_m.map(|misfit_m| {
            if is_slight(&misfit_m) {
                0.0
            } else {
                self.ease_m
            }
        });

        let (length_m, curvature) = (self.length_m(), self.curve.max_curvature());
        let cuts_m = [0.0, eased_m[0], length_m - eased_m[1], length_m];
        let pieces = [(0, misfits_m[0]), (1, 0.0), (2, misfits_m[1])].map(|(stretch, misfit_m)| {
            let curvature = curvature + EASE_CURVATURE * misfit_m / (self.ease_m * self.ease_m);
            let step_m = (8.0 * (tolerance_m - slight_m) / curvature).sqrt();
            let stretch_m = cuts_m[stretch + 1] - cuts_m[stretch];
            let pieces = (stretch_m / step_m.max(MIN_STEP_M)).ceil() as usize;
            pieces.max(usize::from(stretch_m > 0.0))
        });
        (0..pieces.iter().sum::<usize>().max(1) + 1).map(move |mut index| {
            for (stretch, pieces) in pieces.into_iter().enumerate() {
                if index < pieces {
                    let stretch_m = cuts_m[stretch + 1] - cuts_m[stretch];
                    return cuts_m[stretch] + stretch_m * (index as f64 / pieces as f64);
                }
                index -= pieces;
            }
            length_m
        })
    }
}
