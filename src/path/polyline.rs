//! Distances along a line whose chords stay near it.

use super::centreline::Centreline;

/// Finer than this is beyond the precision of a scenery.
const MIN_TOLERANCE_M: f64 = 0.001;
/// A cusp would take pieces without end.
const MIN_STEP_M: f64 = 0.05;
/// The largest second derivative of the easing into a joint, over a unit of length and of misfit.
const EASE_CURVATURE: f64 = 6.0;

impl Centreline {
    /// The distances, from 0 to the length. Each cubic, and an end that is pulled far into its
    /// joint, is divided apart from the rest.
    pub(crate) fn polyline_s_m(&self, tolerance_m: f64) -> impl ExactSizeIterator<Item = f64> {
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

        let length_m = self.length_m();
        let cuts_m = [0.0, eased_m[0], length_m - eased_m[1], length_m];
        let stretches = self.curve.cubics().flat_map(move |cubic| {
            let curvature = cubic.max_curvature();
            [(0, misfits_m[0]), (1, 0.0), (2, misfits_m[1])].map(|(zone, misfit_m)| {
                let from_m = cuts_m[zone].max(cubic.start_m);
                let stretch_m = cuts_m[zone + 1].min(cubic.start_m + cubic.length_m()) - from_m;
                let curvature = curvature + EASE_CURVATURE * misfit_m / (self.ease_m * self.ease_m);
                let step_m = (8.0 * (tolerance_m - slight_m) / curvature).sqrt();
                let chords = (stretch_m / step_m.max(MIN_STEP_M)).ceil() as usize;
                (from_m, stretch_m, chords.max(usize::from(stretch_m > 0.0)))
            })
        });
        let chords: usize = stretches.clone().map(|(_, _, chords)| chords).sum();
        let mut starts_m = stretches.flat_map(|(from_m, stretch_m, chords)| {
            (0..chords).map(move |index| from_m + stretch_m * (index as f64 / chords as f64))
        });
        (0..chords.max(1) + 1).map(move |_| starts_m.next().unwrap_or(length_m))
    }
}
