//! Id-14's parameters, their limits, and the figures that sum up a stretch of samples.

use std::slice;

use maszyna_track::Id14Class;

use super::Sample;

/// The one speed for which the limits of all parameters are known.
pub(crate) const FULL_ROW_KMH: f64 = 80.0;
/// The limit of the index J at that speed.
pub(crate) const J_LIMIT: f32 = 5.3;
/// The ends of the table of vertical limits.
const SLOWEST_KMH: u32 = 20;
pub(crate) const FASTEST_KMH: u32 = 160;
/// Figures are shown to a tenth, and one that reads as its limit is within it.
const ROUNDING: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameter {
    Vertical,
    Horizontal,
    Twist,
    Gauge,
    CrossLevel,
}

impl Parameter {
    pub(crate) const ALL: [Self; 5] = [
        Self::Vertical,
        Self::Horizontal,
        Self::Twist,
        Self::Gauge,
        Self::CrossLevel,
    ];

    /// Its name for people.
    pub(crate) fn label(self) -> &'static str {
        ["vertical", "horizontal", "twist", "gauge", "level"][self as usize]
    }

    /// The lowest and the highest value that Id-14 allows at a speed, where that is known.
    pub(crate) fn limits_mm(self, kmh: f64) -> Option<[f32; 2]> {
        let either_way = |mm: f32| Some([-mm, mm]);
        match self {
            Self::Vertical => either_way(Id14Class::C.limit_mm(kmh) as f32),
            _ if kmh != FULL_ROW_KMH => None,
            Self::Horizontal => either_way(17.0),
            Self::Twist => either_way(16.0),
            Self::Gauge => Some([-8.0, 10.0]),
            Self::CrossLevel => either_way(20.0),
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
    pub(crate) peaks_mm: [f32; 5],
    pub(crate) index_j: f32,
    /// Each place is held against its own speed, and again one in a thousand may be worse.
    pub(crate) class: Class,
    /// The highest speed whose limit the vertical peak keeps, up to [`FASTEST_KMH`]; `None` if
    /// it keeps none.
    pub(crate) allows_kmh: Option<u32>,
    /// For each parameter and then for J, whether it is past a limit that is known.
    pub(crate) is_over: [bool; 6],
}

impl Measured {
    /// There must be at least one sample.
    pub(super) fn of(samples: &[Sample], kmh: impl Fn(&Sample) -> f64) -> Self {
        let kmh = &kmh;
        let values = |parameter: Parameter| {
            samples.iter().flat_map(move |sample| {
                parameter
                    .of(sample)
                    .iter()
                    .map(move |&mm| (mm, kmh(sample)))
            })
        };
        // Sizes are never negative, so their bits sort as they do.
        let peaks_mm = Parameter::ALL.map(|parameter| {
            f32::from_bits(peak(values(parameter).map(|(mm, _)| mm.abs().to_bits())))
        });
        let [vertical, horizontal, twist, gauge, _] =
            Parameter::ALL.map(|parameter| deviation(values(parameter).map(|(mm, _)| mm)));
        let index_j = ((vertical + horizontal + twist + 0.5 * gauge) / 3.5) as f32;
        let class = peak(values(Parameter::Vertical).map(|(mm, kmh)| Class::of(mm, kmh)));

        let has_full_row = |sample: &Sample| kmh(sample) == FULL_ROW_KMH;
        let mut is_over = [false; 6];
        is_over[0] = class == Class::Beyond;
        if samples.iter().any(has_full_row) {
            for &parameter in &Parameter::ALL[1..] {
                is_over[parameter as usize] = peak(values(parameter).map(|(mm, kmh)| {
                    let limits_mm = parameter.limits_mm(kmh);
                    limits_mm.is_some_and(|[low, high]| (low - mm).max(mm - high) >= ROUNDING)
                }));
            }
            is_over[5] = samples.iter().all(has_full_row) && index_j - J_LIMIT >= ROUNDING;
        }
        Self {
            peaks_mm,
            index_j,
            class,
            allows_kmh: (SLOWEST_KMH..=FASTEST_KMH)
                .rfind(|&kmh| is_within(peaks_mm[0], Id14Class::C, kmh.into())),
            is_over,
        }
    }

    /// The peaks, and then J.
    pub(crate) fn figures(&self) -> [f64; 6] {
        std::array::from_fn(|index| f64::from(*self.peaks_mm.get(index).unwrap_or(&self.index_j)))
    }

    /// The vertical peak over its limit at a speed.
    pub(crate) fn share_of_limit(&self, kmh: f64) -> f64 {
        f64::from(self.peaks_mm[0]) / Id14Class::C.limit_mm(kmh)
    }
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
