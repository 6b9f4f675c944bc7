//! The point of a line that is nearest to another point.

use glam::DVec3;

use super::centreline::Centreline;

/// A cubic has at most three nearest points; this many brackets keep them apart.
const BRACKETS: usize = 16;
const ACCURACY_M: f64 = 1e-6;
const MAX_STEPS: usize = 48;

impl Centreline {
    /// The distance along the line at which it comes nearest to `point`.
    pub(crate) fn nearest_s_m(&self, point: DVec3) -> f64 {
        // Positive while going on brings the line nearer.
        let approach = |s_m: f64| {
            let frame = self.frame(s_m);
            (point - frame.position).dot(frame.heading.normalize() + frame.drift)
        };
        let gap = |s_m: f64| self.position(s_m).distance_squared(point);
        let nearer = |best: f64, s_m: f64| if gap(s_m) < gap(best) { s_m } else { best };

        let mut best = nearer(0.0, self.length_m());
        let mut before = (0.0, approach(0.0));
        for cubic in self.curve.cubics() {
            for i in 1..=BRACKETS {
                let s_m = cubic.start_m + cubic.length_m() * i as f64 / BRACKETS as f64;
                // The corner itself belongs to the next cubic, and is a bracket of its own.
                let is_corner = i == BRACKETS && s_m < self.length_m();
                for s_m in is_corner
                    .then_some(s_m - ACCURACY_M)
                    .into_iter()
                    .chain([s_m])
                {
                    let after = (s_m, approach(s_m));
                    if before.1 > 0.0 && after.1 <= 0.0 {
                        best = nearer(best, root(approach, before, after));
                    }
                    before = after;
                }
            }
        }
        best
    }
}

/// Where `f` falls through zero between two `(x, f(x))`, by the Illinois method.
fn root(f: impl Fn(f64) -> f64, mut kept: (f64, f64), mut last: (f64, f64)) -> f64 {
    for _ in 0..MAX_STEPS {
        if last.1.abs() < ACCURACY_M {
            break;
        }
        let x = last.0 - last.1 * (last.0 - kept.0) / (last.1 - kept.1);
        let next = (x, f(x));
        kept = if next.1 * last.1 < 0.0 {
            last
        } else {
            (kept.0, kept.1 / 2.0)
        };
        last = next;
    }
    last.0
}
