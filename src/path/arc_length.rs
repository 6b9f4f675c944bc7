//! From distance along a curve to its parameter.

use std::sync::Arc;

use super::bezier::Bezier;

/// How far along the curve a looked-up parameter may be off, at the places where it is checked.
const ACCURACY_M: f64 = 2e-6;
/// Even around a cusp, a span this many halvings deep is shorter than the accuracy.
const MAX_DEPTH: u32 = 24;

/// Five-point Gauss-Legendre quadrature on 0 to 1: nodes and weights.
const QUADRATURE: [(f64, f64); 5] = [
    (0.046_910_077_030_668, 0.118_463_442_528_094_54),
    (0.230_765_344_947_158_45, 0.239_314_335_249_683_23),
    (0.5, 0.284_444_444_444_444_46),
    (0.769_234_655_052_841_5, 0.239_314_335_249_683_23),
    (0.953_089_922_969_332, 0.118_463_442_528_094_54),
];

/// A stretch over which the parameter is a quintic in the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    start_m: f64,
    per_length: f64,
    coefficients: [f64; 6],
}

impl Span {
    /// The quintic that matches the parameter and two of its derivatives at both ends.
    fn fit(curve: &Bezier, [t0, t1]: [f64; 2], start_m: f64, length_m: f64) -> Self {
        let derivatives = |t: f64| {
            let velocity = curve.velocity(t);
            let slope = length_m / velocity.length();
            let stretch = velocity.dot(curve.acceleration(t)) / velocity.length_squared();
            (slope, -stretch * slope * slope)
        };
        let ((d0, e0), (d1, e1), rise) = (derivatives(t0), derivatives(t1), t1 - t0);
        let coefficients = [
            t0,
            d0,
            0.5 * e0,
            10.0 * rise - 6.0 * d0 - 4.0 * d1 - 1.5 * e0 + 0.5 * e1,
            -15.0 * rise + 8.0 * d0 + 7.0 * d1 + 1.5 * e0 - e1,
            6.0 * rise - 3.0 * (d0 + d1) - 0.5 * (e0 - e1),
        ];
        Self {
            start_m,
            per_length: 1.0 / length_m,
            coefficients,
        }
    }

    fn linear([t0, t1]: [f64; 2], start_m: f64, length_m: f64) -> Self {
        Self {
            start_m,
            per_length: if length_m > 1e-12 {
                1.0 / length_m
            } else {
                0.0
            },
            coefficients: [t0, t1 - t0, 0.0, 0.0, 0.0, 0.0],
        }
    }

    #[inline(always)]
    fn parameter(&self, s_m: f64) -> f64 {
        let u = (s_m - self.start_m) * self.per_length;
        let (u2, c) = (u * u, &self.coefficients);
        (c[0] + c[1] * u) + (c[2] + c[3] * u) * u2 + (c[4] + c[5] * u) * (u2 * u2)
    }
}

/// A curve's length, and its parameter at any distance, good to 0.01 mm. It depends on the curve
/// alone, not on how a mesh divides it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ArcLength {
    length_m: f64,
    /// Most curves of real sceneries need no more than this one.
    first: Span,
    rest: Arc<[Span]>,
}

impl ArcLength {
    pub(crate) fn new(curve: &Bezier) -> Self {
        let (mut spans, mut length_m) = (Vec::new(), 0.0);
        divide(curve, [0.0, 1.0], 0, &mut spans, &mut length_m);
        Self {
            length_m,
            first: spans[0],
            rest: spans[1..].into(),
        }
    }

    pub(crate) fn length_m(&self) -> f64 {
        self.length_m
    }

    pub(crate) fn span_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// Exactly 0 and 1 at the ends, and beyond them.
    #[inline(always)]
    pub(crate) fn parameter(&self, s_m: f64) -> f64 {
        if s_m <= 0.0 {
            return 0.0;
        }
        if s_m >= self.length_m {
            return 1.0;
        }
        match self.rest.partition_point(|span| span.start_m <= s_m) {
            0 => self.first.parameter(s_m),
            after => self.rest[after - 1].parameter(s_m),
        }
    }
}

fn integrate(curve: &Bezier, t0: f64, t1: f64) -> f64 {
    let term =
        |&(node, weight): &(f64, f64)| weight * curve.velocity(t0 + (t1 - t0) * node).length();
    (t1 - t0) * QUADRATURE.iter().map(term).sum::<f64>()
}

/// Appends spans for a range of the parameter, halving it until they fit.
fn divide(curve: &Bezier, range: [f64; 2], depth: u32, spans: &mut Vec<Span>, total_m: &mut f64) {
    let quarter = |i: usize| range[0] + (range[1] - range[0]) * 0.25 * i as f64;
    let mut distances_m = [0.0; 5];
    for i in 1..5 {
        distances_m[i] = distances_m[i - 1] + integrate(curve, quarter(i - 1), quarter(i));
    }
    let length_m = distances_m[4];
    let span = if length_m < ACCURACY_M || depth == MAX_DEPTH {
        Span::linear(range, *total_m, length_m)
    } else {
        let span = Span::fit(curve, range, *total_m, length_m);
        // Where the curve stands still, the fit is NaN, and this is false.
        let fits = |i: usize| {
            let t = span.parameter(*total_m + distances_m[i]);
            (t - quarter(i)).abs() * length_m < ACCURACY_M * (range[1] - range[0])
        };
        if !(1..4).all(fits) {
            divide(curve, [range[0], quarter(2)], depth + 1, spans, total_m);
            return divide(curve, [quarter(2), range[1]], depth + 1, spans, total_m);
        }
        span
    };
    spans.push(span);
    *total_m += length_m;
}
