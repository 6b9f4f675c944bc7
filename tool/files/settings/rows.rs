//! The rows that say something of the way between two places: its speed, or its condition.

use maszyna_track::Uneven;

use super::values;
use crate::files::toml_file::{Item, Placed, Table};
use crate::messages::{Message, message};
use crate::railway::places::{Finder, Stop};
use crate::support::failure::Outcome;

/// The places of a way, in its order.
pub(crate) type Places = Placed<Vec<String>>;

impl Places {
    fn of_row(row: &mut Table) -> Outcome<Self> {
        let text = |item: Item| item.text().map(String::from);
        let from = text(row.required("from")?)?;
        let via = row.list("via", text)?;
        let to = text(row.required("to")?)?;
        Ok(row.placed([vec![from], via, vec![to]].concat()))
    }

    /// What `find` makes of the places, each found by [`Finder::lasting_stop`].
    pub(crate) fn lasting<T>(
        &self,
        finder: &Finder,
        find: impl FnOnce(&[Stop]) -> Result<T, Message>,
    ) -> Outcome<T> {
        let found = self.lasting_stops(finder).and_then(|stops| find(&stops));
        found.map_err(|cause| self.refusal(cause))
    }

    pub(super) fn lasting_stops(&self, finder: &Finder) -> Result<Vec<Stop>, Message> {
        let stops = self.value.iter().map(|text| finder.lasting_stop(text));
        stops.collect()
    }
}

pub(super) struct SpeedRow {
    pub(super) places: Places,
    pub(super) kmh: f64,
}

impl SpeedRow {
    pub(super) fn read(item: Item) -> Outcome<Self> {
        let mut row = item.row(&["from", "via", "to", "kmh"])?;
        Ok(Self {
            places: Places::of_row(&mut row)?,
            kmh: row.required("kmh")?.number(values::kmh)?,
        })
    }
}

/// It has a gain or a value, and not both.
pub(crate) struct StretchRow {
    pub(crate) places: Places,
    pub(crate) gain: Option<f64>,
    pub(crate) uneven: Option<Uneven>,
}

impl StretchRow {
    pub(super) fn read(item: Item) -> Outcome<Self> {
        let mut row = item.row(&["from", "via", "to", "gain", "uneven"])?;
        let stretch = Self {
            places: Places::of_row(&mut row)?,
            gain: row.optional("gain", |item| item.number(values::gain))?,
            uneven: row.optional("uneven", |item| item.number_or_text(values::uneven))?,
        };
        match stretch.gain.is_some() == stretch.uneven.is_some() {
            true => Err(row.refusal(message!("stretch-needs-one"))),
            false => Ok(stretch),
        }
    }
}
