//! Id-14's parameters, their limits, and the figures that sum up a stretch of samples.

use std::slice;

use maszyna_track::Id14Class;

use super::sample::Sample;
use crate::railway::id14::{Limits, limit_mm};

/// The classes and the speed for the vertical peak go by Id-14's own table, which ends here.
pub(crate) const FASTEST_CLASSED_KMH: u32 = 160;
/// How many figures sum up a stretch: one for each [`Parameter`], and then the index J.
pub(crate) const FIGURES: usize = Parameter::ALL.len() + 1;
/// Figures are shown to a tenth, and one that reads as its limit is within it.
const ROUNDING: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameter {
    Vertical,
    Horizontal,
    Twist,
    Gauge,
    CrossLevel,
    GaugeGradient,
}

impl Parameter {
    pub(crate) const ALL: [Self; 6] = [
        Self::Vertical,
        Self::Horizontal,
        Self::Twist,
        Self::Gauge,
        Self::CrossLevel,
        Self::GaugeGradient,
    ];

    /// Its name for people.
    pub(crate) fn label(self) -> &'static str {
        [
            "vertical",
            "horizontal",
            "twist",
            "gauge",
            "level",
            "gradient",
        ][self as usize]
    }

    /// The lowest and the highest value that is allowed.
    pub(crate) fn range_mm(self, limits: &Limits) -> [f32; 2] {
        let either_way = |mm: f32| [-mm, mm];
        match self {
            Self::Vertical => either_way(limits.vertical_mm),
            Self::Horizontal => either_way(limits.horizontal_mm),
            Self::Twist => either_way(limits.twist_mm),
            Self::Gauge => [-limits.narrowing_mm, limits.widening_mm],
            Self::CrossLevel => either_way(limits.cross_level_mm),
            Self::GaugeGradient => either_way(limits.gradient_mm),
        }
    }

    /// Its value in a sample, or one for each rail.
    pub(crate) fn of(self, sample: &Sample) -> &[f32] {
        match self {
            Self::Vertical => &sample.vertical_mm,
            Self::Horizontal => &sample.horizontal_mm,
            Self::Twist => slice::from_ref(&sample.twist_mm),
            Self::Gauge => slice::from_ref(&sample.gauge_mm),
            Self::CrossLevel => slice::from_ref(&sample.cross_level_mm),
            Self::GaugeGradient => slice::from_ref(&sample.gauge_gradient_mm),
        }
    }
}

/// The state of a stretch by its vertical value, from good to bad.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    A,
    B,
    C,
    Beyond,
}

impl Class {
    pub(crate) const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::Beyond];

    pub(crate) fn name(self) -> &'static str {
        ["A", "B", "C", "beyond"][self as usize]
    }

    fn of(vertical_mm: f32, kmh: f64) -> Self {
        let classes = [Id14Class::A, Id14Class::B, Id14Class::C].into_iter();
        Self::ALL[classes
            .filter(|&class| !is_within(vertical_mm, class, kmh))
            .count()]
    }
}

fn is_within(vertical_mm: f32, class: Id14Class, kmh: f64) -> bool {
    f64::from(vertical_mm.abs() - ROUNDING) < class.limit_mm(kmh)
}

/// The figures of a track or a line.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    /// For each [`Parameter`], the size that one value in a thousand passes.
    pub(crate) peaks_mm: [f32; Parameter::ALL.len()],
    pub(crate) index_j: f32,
    /// Each place is held against its own speed, and again one in a thousand may be worse.
    pub(crate) class: Class,
    /// For each parameter and then for J, whether it is past its limit in the same way.
    pub(crate) is_over: [bool; FIGURES],
    /// The highest speed whose limit the vertical peak keeps, up to [`FASTEST_CLASSED_KMH`];
    /// `None` if it keeps none.
    pub(crate) allows_kmh: Option<u32>,
    /// The same for all figures together, up to [`Limits::FASTEST_KMH`].
    pub(crate) all_allow_kmh: Option<u32>,
}

impl Measured {
    /// There must be at least one sample.
    pub(super) fn of(samples: &[Sample], kmh: impl Fn(&Sample) -> f64) -> Self {
        // Sizes are never negative, so their bits sort as they do.
        let peaks_mm = Parameter::ALL.map(|parameter| {
            f32::from_bits(peak(
                values(samples, parameter).map(|mm| mm.abs().to_bits()),
            ))
        });
        let parts: Vec<Part> = samples
            .chunk_by(|a, b| kmh(a) == kmh(b))
            .map(|samples| (samples, kmh(&samples[0])))
            .collect();
        let classes = parts.iter().flat_map(|&(samples, kmh)| {
            values(samples, Parameter::Vertical).map(move |mm| Class::of(mm, kmh))
        });
        let is_over = std::array::from_fn(|figure| match Parameter::ALL.get(figure) {
            Some(&parameter) => is_over(&parts, parameter),
            None => parts
                .iter()
                .any(|&(samples, kmh)| is_j_over(index_j(samples), kmh)),
        });

        // Only the gauge has two limits, so the peaks alone decide for the others.
        let index_j = index_j(samples);
        let all_allow = |kmh: u32| {
            let limits = Limits::at(kmh.into());
            let allows = |parameter: Parameter| match parameter {
                Parameter::Gauge => !self::is_over(&[(samples, kmh.into())], parameter),
                _ => peaks_mm[parameter as usize] - parameter.range_mm(&limits)[1] < ROUNDING,
            };
            !is_j_over(index_j, kmh.into()) && Parameter::ALL.into_iter().all(allows)
        };
        Self {
            peaks_mm,
            index_j,
            class: peak(classes),
            is_over,
            allows_kmh: top_kmh(FASTEST_CLASSED_KMH, |kmh| {
                is_within(peaks_mm[0], Id14Class::C, kmh.into())
            }),
            all_allow_kmh: top_kmh(Limits::FASTEST_KMH, all_allow),
        }
    }

    /// The peaks, and then J.
    pub(crate) fn figures(&self) -> [f64; FIGURES] {
        std::array::from_fn(|index| f64::from(*self.peaks_mm.get(index).unwrap_or(&self.index_j)))
    }

    /// The vertical peak over its limit at a speed.
    pub(crate) fn share_of_limit(&self, kmh: f64) -> f64 {
        f64::from(self.peaks_mm[0]) / limit_mm(kmh)
    }
}

/// Samples that have one speed, and that speed.
type Part<'a> = (&'a [Sample], f64);

fn values(samples: &[Sample], parameter: Parameter) -> impl Iterator<Item = f32> {
    samples
        .iter()
        .flat_map(move |sample| parameter.of(sample))
        .copied()
}

fn is_over(parts: &[Part], parameter: Parameter) -> bool {
    peak(parts.iter().flat_map(|&(samples, kmh)| {
        let [low, high] = parameter.range_mm(&Limits::at(kmh));
        values(samples, parameter).map(move |mm| (low - mm).max(mm - high) >= ROUNDING)
    }))
}

fn index_j(samples: &[Sample]) -> f32 {
    use Parameter::{Gauge, Horizontal, Twist, Vertical};
    let [vertical, horizontal, twist, gauge] =
        [Vertical, Horizontal, Twist, Gauge].map(|parameter| deviation(values(samples, parameter)));
    ((vertical + horizontal + twist + 0.5 * gauge) / 3.5) as f32
}

fn is_j_over(index_j: f32, kmh: f64) -> bool {
    index_j - Limits::at(kmh).index_j >= ROUNDING
}

/// The highest whole speed that is allowed. Limits never widen as the speed grows.
fn top_kmh(fastest_kmh: u32, allows: impl Fn(u32) -> bool) -> Option<u32> {
    let speeds: Vec<u32> = (Limits::SLOWEST_KMH..=fastest_kmh).collect();
    speeds[..speeds.partition_point(|&kmh| allows(kmh))]
        .last()
        .copied()
}

/// The value that only one in a thousand passes.
fn peak<T: Ord + Copy>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<T> = values.collect();
    let index = values.len() * 999 / 1000;
    *values.select_nth_unstable(index).1
}

/// The standard deviation of a whole population.
fn deviation(values: impl Iterator<Item = f32>) -> f64 {
    let (count, sum, squares) = values
        .map(f64::from)
        .fold((0.0, 0.0, 0.0), |totals, value| {
            (totals.0 + 1.0, totals.1 + value, totals.2 + value * value)
        });
    let mean: f64 = sum / count;
    (squares / count - mean * mean).max(0.0).sqrt()
}
