//! Id-14's parameters, their limits, and the figures that sum up a stretch of samples.

use std::slice;

use maszyna_track::Id14Class;

use super::sample::Sample;
use crate::railway::id14::{Limits, limit_mm};

/// The classes go by Id-14's own table, which ends here.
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

    /// The waves move each rail on its own, so they change the gauge more, and more quickly, than
    /// any real track does. That is no fault of a value, and no train feels it.
    pub(crate) fn is_passed_by_nature(self) -> bool {
        matches!(self, Self::Gauge | Self::GaugeGradient)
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
    /// The highest speed whose limit the vertical peak keeps, up to [`Limits::FASTEST_KMH`];
    /// `None` if it keeps none.
    pub(crate) allows_kmh: Option<u32>,
    /// The same for all figures together, but for those that are passed by nature.
    pub(crate) all_allow_kmh: Option<u32>,
    /// The root mean square of the cab's input at the track's speed.
    pub(crate) comfort_m_s2: f32,
}

impl Measured {
    /// There must be at least one sample.
    pub(super) fn of(samples: &[Sample], kmh: impl Fn(&Sample) -> f64, comfort_m_s2: f32) -> Self {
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

        let index_j = index_j(samples);
        let allows = |parameter: Parameter, kmh: u32| {
            peaks_mm[parameter as usize] - parameter.range_mm(&Limits::at(kmh.into()))[1] < ROUNDING
        };
        let all_allow = |kmh: u32| {
            let is_kept =
                |parameter: Parameter| parameter.is_passed_by_nature() || allows(parameter, kmh);
            !is_j_over(index_j, kmh.into()) && Parameter::ALL.into_iter().all(is_kept)
        };
        Self {
            peaks_mm,
            index_j,
            class: peak(classes),
            is_over,
            comfort_m_s2,
            allows_kmh: top_kmh(|kmh| allows(Parameter::Vertical, kmh)),
            all_allow_kmh: top_kmh(all_allow),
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

/// How far a sample is past what grading allows: the vertical limit for its speed, and the other
/// limits for the lowest speed. Over 1, it may put its track beyond the classes or allow it no speed.
pub(super) fn shares(kmh: f64) -> impl Fn(&Sample) -> f32 {
    let mut limits = Limits::at(Limits::SLOWEST_KMH.into());
    limits.vertical_mm = limit_mm(kmh) as f32;
    move |sample| {
        let counted = Parameter::ALL
            .into_iter()
            .filter(|it| !it.is_passed_by_nature());
        let most_mm = |it: Parameter| {
            it.of(sample)
                .iter()
                .fold(0.0, |most, mm| mm.abs().max(most))
        };
        counted
            .map(|it| most_mm(it) / it.range_mm(&limits)[1])
            .fold(0.0, f32::max)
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
fn top_kmh(allows: impl Fn(u32) -> bool) -> Option<u32> {
    let speeds: Vec<u32> = (Limits::SLOWEST_KMH..=Limits::FASTEST_KMH).collect();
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
