//! A graded value, in the tenths of a millimetre in which it is written.

use std::fmt;

use maszyna_track::UnevenLayout;

use super::plain::Amounts;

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
pub(super) struct Tenths(pub(super) u16);

impl Tenths {
    fn of(mm: f64) -> Self {
        Self(round_tenths(mm) as u16)
    }

    pub(super) fn mm(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    /// The first number, for each path. A plain track has only one path.
    pub(super) overall: [Tenths; 2],
    /// The vertical value of each path.
    pub(super) up: [Tenths; 2],
    /// The sideways value of a plain track; `None` on a switch.
    side: Option<Tenths>,
}

impl Value {
    pub(super) fn plain(amounts: Amounts) -> Self {
        Self {
            overall: [Tenths::of(amounts.overall_mm), Tenths(0)],
            up: [Tenths::of(amounts.up_mm), Tenths(0)],
            side: Some(Tenths::of(amounts.side_mm)),
        }
    }

    pub(super) fn switch(paths_mm: [f64; 2]) -> Self {
        Self {
            overall: paths_mm.map(Tenths::of),
            up: paths_mm.map(Tenths::of),
            side: None,
        }
    }

    pub(super) fn layout(self) -> UnevenLayout {
        self.side
            .map_or(UnevenLayout::Switch, |_| UnevenLayout::Plain)
    }

    /// The lower of each component; `None` for a plain track and a switch.
    pub(super) fn min(self, other: Self) -> Option<Self> {
        (self.layout() == other.layout()).then(|| Self {
            overall: [0, 1].map(|path| self.overall[path].min(other.overall[path])),
            up: [0, 1].map(|path| self.up[path].min(other.up[path])),
            side: self.side.min(other.side),
        })
    }

    /// What follows `uneven`; empty if a plain track gets no attribute.
    pub(super) fn token(self) -> String {
        let ([first, second], [up, second_up]) = (self.overall, self.up);
        match self.side {
            Some(_) if first == Tenths(0) => String::new(),
            Some(side) => format!("{first};{up};{side}"),
            None if second_up != second => format!("{first};{second};{up};;{second_up}"),
            None if up != first => format!("{first};{second};{up}"),
            None => format!("{first};{second}"),
        }
    }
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
