//! The `uneven` attribute of a track entry: its text, and what its fields mean.

use super::Amounts;
use crate::error::{Error, Result, outside};
use crate::phrase::{Phrase, Term, phrase};
use crate::text::Fields;

/// The depth of a joint dip that is not given, as a share of the vertical amount.
const DEFAULT_DIP_SHARE: f32 = 0.4;

/// The order of the attribute's fields, which goes by the kind of the entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnevenLayout {
    /// `overall;up;side;cross;dip`
    Plain,
    /// `overall;branch;up;side;branch up;branch side`
    Switch,
}

/// A value of the `uneven` attribute, in millimetres. A field that is `None` takes its default.
///
/// The fields go by meaning, not by position, so a value read in one layout can be written in
/// the other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Uneven {
    /// The largest offset of a rail on a 10 m chord; the default of the other fields.
    pub overall_mm: f32,
    /// Vertical waves; on a switch, those of path 0.
    pub up_mm: Option<f32>,
    /// Sideways waves; on a switch, those of path 0.
    pub side_mm: Option<f32>,
    /// Cross level. Plain track only.
    pub cross_mm: Option<f32>,
    /// Depth of the dips at rail joints. Plain track only.
    pub dip_mm: Option<f32>,
    /// The overall value of a switch's path 1.
    pub branch_mm: Option<f32>,
    /// Vertical waves of a switch's path 1.
    pub branch_up_mm: Option<f32>,
    /// Sideways waves of a switch's path 1.
    pub branch_side_mm: Option<f32>,
}

impl Uneven {
    /// The distance from each end of a path over which its amounts fade to its neighbour's.
    pub const FADE_M: f64 = super::Fade::REACH_M;

    /// The largest value of a field.
    pub const MAX_MM: f32 = 100.0;

    /// The attribute with its first field alone.
    pub fn new(overall_mm: f32) -> Self {
        Self {
            overall_mm,
            ..Self::default()
        }
    }

    /// Reads the token that follows the keyword, such as `18;;;25;6`. Any text gives a value,
    /// and a warning for each thing in it that was not read as it stands.
    pub fn parse(text: impl AsRef<[u8]>, layout: UnevenLayout) -> (Self, Vec<Phrase>) {
        let (mut value, mut fields) = (Self::default(), Fields::new(text.as_ref()));
        let mut read = || {
            // The simulator takes no leading plus here, unlike in its other numbers.
            let mm = fields.number_if(|text, _| text[0] != b'+')?;
            let in_mm = |clamped: Phrase| phrase!("in-mm", "{clamped} mm", clamped);
            Some(fields.clamp_with_unit(mm, 0.0..=Self::MAX_MM, in_mm))
        };
        value.overall_mm = read().unwrap_or(0.0);
        for field in value.optional_fields(layout) {
            *field = read();
        }
        (value, fields.finish())
    }

    /// The token that [`parse`](Self::parse) reads back; empty if there is nothing to write.
    pub fn to_token(mut self, layout: UnevenLayout) -> String {
        let overall_mm = self.overall_mm;
        let mut token = overall_mm.to_string();
        for field in self.optional_fields(layout) {
            token.push(';');
            token.extend(field.map(|mm| mm.to_string()));
        }
        token.truncate(token.trim_end_matches(';').len());
        if overall_mm == 0.0 && !token.contains(';') {
            token.clear();
        }
        token
    }

    /// The text that goes before `endtrack`: the keyword, the token and one space, or nothing.
    pub fn to_attribute(self, layout: UnevenLayout) -> String {
        match self.to_token(layout) {
            token if token.is_empty() => token,
            token => format!("uneven {token} "),
        }
    }

    /// The amounts declared for a path, with the defaults filled in.
    pub fn amounts(self, layout: UnevenLayout, path: usize) -> Amounts {
        let or_overall = |field: Option<f32>| field.unwrap_or(self.overall_mm);
        let (up, side) = match layout {
            UnevenLayout::Switch if path > 0 => (
                self.branch_up_mm.or(self.branch_mm).or(self.up_mm),
                self.branch_side_mm.or(self.branch_mm).or(self.side_mm),
            ),
            _ => (self.up_mm, self.side_mm),
        };
        let cross_mm = match layout {
            UnevenLayout::Plain => or_overall(self.cross_mm),
            UnevenLayout::Switch => 0.0,
        };
        Amounts::new(or_overall(up), or_overall(side), cross_mm)
    }

    /// The declared depth of the dips at rail joints. A switch has none.
    pub fn dip_depth_mm(self, layout: UnevenLayout) -> f32 {
        match layout {
            UnevenLayout::Plain => self
                .dip_mm
                .unwrap_or(DEFAULT_DIP_SHARE * self.amounts(layout, 0).up_mm),
            UnevenLayout::Switch => 0.0,
        }
    }

    /// Refuses a value that no text gives.
    pub(crate) fn validate(self) -> Result<()> {
        let fields = [
            Some(self.overall_mm),
            self.up_mm,
            self.side_mm,
            self.cross_mm,
            self.dip_mm,
            self.branch_mm,
            self.branch_up_mm,
            self.branch_side_mm,
        ];
        let allowed = 0.0..=Self::MAX_MM;
        match fields
            .into_iter()
            .flatten()
            .find(|mm| !allowed.contains(mm))
        {
            Some(mm) => Err(Error::Invalid(outside(
                Term("uneven-field", "a field of uneven"),
                mm,
                "0",
                "100 mm",
            ))),
            None => Ok(()),
        }
    }

    /// The fields after the first, in the order of the text.
    fn optional_fields(&mut self, layout: UnevenLayout) -> Vec<&mut Option<f32>> {
        let (up, side) = (&mut self.up_mm, &mut self.side_mm);
        match layout {
            UnevenLayout::Plain => vec![up, side, &mut self.cross_mm, &mut self.dip_mm],
            UnevenLayout::Switch => vec![
                &mut self.branch_mm,
                up,
                side,
                &mut self.branch_up_mm,
                &mut self.branch_side_mm,
            ],
        }
    }
}
