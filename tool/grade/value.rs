//! A graded value, in the tenths of a millimetre in which it is written.

use std::fmt;

use maszyna_track::{Uneven, UnevenLayout};

/// Ten times `value`, rounded as printing it with one decimal would: by its exact binary value,
/// ties to even.
pub(super) fn round_tenths(value: f64) -> f64 {
    let product = value * 10.0;
    let lost = value.mul_add(10.0, -product);
    if (product - product.trunc()).abs() == 0.5 && lost != 0.0 {
        product + 0.5_f64.copysign(lost)
    } else {
        product.round_ties_even()
    }
}

/// Tenths of a millimetre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tenths(pub(super) u16);

/// No value is lowered to zero, which would flatten the switches that its track touches and shift
/// the joints of its whole run.
pub(super) const LOWEST: Tenths = Tenths(1);

impl Tenths {
    fn of(mm: f64) -> Self {
        Self(round_tenths(mm.min(Uneven::MAX_MM.into())) as u16)
    }

    pub(crate) fn mm(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// The value of a plain track before it is rounded.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct PlainValue {
    pub(super) overall_mm: f64,
    pub(super) up_mm: f64,
    pub(super) side_mm: f64,
}

impl PlainValue {
    pub(super) fn times(self, factor: f64) -> Self {
        Self {
            overall_mm: self.overall_mm * factor,
            up_mm: self.up_mm * factor,
            side_mm: self.side_mm * factor,
        }
    }

    /// With a vertical value that is not over a limit.
    pub(super) fn within(self, limit_mm: f64) -> Self {
        let up_mm = self.up_mm.min(limit_mm);
        Self { up_mm, ..self }
    }
}

/// Each component has a number for each path. A plain track has only the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value {
    pub(crate) layout: UnevenLayout,
    overall: [Tenths; 2],
    pub(crate) up: [Tenths; 2],
    pub(super) side: [Tenths; 2],
}

impl Value {
    pub(crate) fn plain(value: PlainValue) -> Self {
        let first = |mm| [Tenths::of(mm), Tenths(0)];
        Self {
            layout: UnevenLayout::Plain,
            overall: first(value.overall_mm),
            up: first(value.up_mm),
            side: first(value.side_mm),
        }
    }

    pub(super) fn switch(paths_mm: [f64; 2]) -> Self {
        let overall = paths_mm.map(Tenths::of);
        Self {
            layout: UnevenLayout::Switch,
            overall,
            up: overall,
            side: overall,
        }
    }

    /// The lower of each component; `None` for a plain track and a switch.
    pub(super) fn min(self, other: Self) -> Option<Self> {
        let lower = |a: [Tenths; 2], b: [Tenths; 2]| [a[0].min(b[0]), a[1].min(b[1])];
        (self.layout == other.layout).then(|| Self {
            layout: self.layout,
            overall: lower(self.overall, other.overall),
            up: lower(self.up, other.up),
            side: lower(self.side, other.side),
        })
    }

    /// With every component lowered by a factor, though not to zero.
    pub(super) fn lowered(self, factor: f64) -> Self {
        let lower = |both: [Tenths; 2]| {
            both.map(|old| {
                Tenths((f64::from(old.0) * factor) as u16)
                    .max(LOWEST)
                    .min(old)
            })
        };
        Self {
            layout: self.layout,
            overall: lower(self.overall),
            up: lower(self.up),
            side: lower(self.side),
        }
    }

    /// Its highest component.
    pub(super) fn most(self) -> Tenths {
        let all = [self.overall, self.up, self.side];
        all.into_iter().flatten().max().unwrap_or_default()
    }

    /// What follows `uneven`; empty if a plain track gets no attribute.
    pub(crate) fn token(self) -> String {
        let Self {
            overall, up, side, ..
        } = self;
        if self.layout == UnevenLayout::Plain {
            return match overall[0] {
                Tenths(0) => String::new(),
                first => format!("{first};{};{}", up[0], side[0]),
            };
        }
        // An empty field takes the overall value of its path.
        let overall = [0, 1].map(|path| overall[path].min(up[path].max(side[path])));
        let mut token = format!("{};{}", overall[0], overall[1]);
        for (path, component) in [(0, up), (0, side), (1, up), (1, side)] {
            token.push(';');
            if component[path] != overall[path] {
                token += &component[path].to_string();
            }
        }
        token.trim_end_matches(';').into()
    }
}

/// With every field multiplied, and rounded as a graded one.
pub(super) fn scaled(mut uneven: Uneven, factor: f64) -> Uneven {
    let others = [
        &mut uneven.up_mm,
        &mut uneven.side_mm,
        &mut uneven.cross_mm,
        &mut uneven.dip_mm,
        &mut uneven.branch_mm,
        &mut uneven.branch_up_mm,
        &mut uneven.branch_side_mm,
    ];
    for mm in others.into_iter().flatten().chain([&mut uneven.overall_mm]) {
        *mm = Tenths::of(f64::from(*mm) * factor).mm() as f32;
    }
    uneven
}

/// The highest of the waves that a value asks for.
pub(super) fn most_mm(uneven: Uneven, layout: UnevenLayout) -> f64 {
    let amounts = [0, 1].map(|path| uneven.amounts(layout, path));
    let all = amounts.iter().flat_map(|path| [path.up_mm, path.side_mm]);
    all.fold(0.0, f32::max).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenths_round_as_printing_does() {
        for twentieths in 0..2000 {
            let mm = f64::from(twentieths) / 20.0;
            assert_eq!(Tenths::of(mm).to_string(), format!("{mm:.1}"));
        }
    }

    #[test]
    fn lowering_one_path_of_a_switch_changes_no_other_component() {
        for path in 0..2 {
            let mut value = Value::switch([14.0, 35.0]);
            value.up[path] = Tenths(95);
            let (read, _) = maszyna_track::Uneven::parse(value.token(), UnevenLayout::Switch);
            let amounts = [0, 1].map(|path| read.amounts(UnevenLayout::Switch, path));
            assert_eq!(amounts.map(|path| path.side_mm), [14.0, 35.0]);
            assert_eq!(
                amounts.map(|path| path.up_mm),
                [[9.5, 35.0], [14.0, 9.5]][path]
            );
        }
    }
}
