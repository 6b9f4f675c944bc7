//! The `uneven` attribute.

use libc::c_char;

use super::convert::{Codes, codes, finite};
use super::model::mzt_amounts;
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::{KINDS, MZT_ABSENT, mzt_text};
use crate::error::{Error, refusal};
use crate::track::TrackDesc;
use crate::uneven::{Id14Class, Uneven};

/// A value of the `uneven` attribute: millimetres from 0 to 100. Each field but the first may be
/// MZT_ABSENT, and then takes its default. Fields go by meaning, not by their place in the text.
/// A field of 0 switches its component off, so start from mzt_uneven_init or mzt_uneven_parse.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_uneven {
    /// How far a rail strays from a 10 m chord, at most. The other fields default to this.
    pub overall_mm: f32,
    /// Vertical and sideways waves; on a switch, those of path 0.
    pub up_mm: f32,
    pub side_mm: f32,
    /// Plain track only: cross level, and the depth of the dips at rail joints.
    pub cross_mm: f32,
    pub dip_mm: f32,
    /// Switches only: the overall value of path 1, and its two components.
    pub branch_mm: f32,
    pub branch_up_mm: f32,
    pub branch_side_mm: f32,
}

/// The state of a track by PKP PLK's instruction Id-14.
#[repr(C)]
pub enum mzt_id14_class {
    /// Good: half the limit.
    MZT_ID14_CLASS_A = 0,
    /// Fair: three quarters of it.
    MZT_ID14_CLASS_B = 1,
    /// At the limit.
    MZT_ID14_CLASS_C = 2,
}

const CLASSES: Codes<Id14Class> = codes!(mzt_id14_class:
    MZT_ID14_CLASS_A => Id14Class::A,
    MZT_ID14_CLASS_B => Id14Class::B,
    MZT_ID14_CLASS_C => Id14Class::C,
);

impl From<Uneven> for mzt_uneven {
    fn from(value: Uneven) -> Self {
        let field = |mm: Option<f32>| mm.unwrap_or(MZT_ABSENT as f32);
        Self {
            overall_mm: value.overall_mm,
            up_mm: field(value.up_mm),
            side_mm: field(value.side_mm),
            cross_mm: field(value.cross_mm),
            dip_mm: field(value.dip_mm),
            branch_mm: field(value.branch_mm),
            branch_up_mm: field(value.branch_up_mm),
            branch_side_mm: field(value.branch_side_mm),
        }
    }
}

impl TryFrom<mzt_uneven> for Uneven {
    type Error = Error;

    fn try_from(value: mzt_uneven) -> Result<Self, Error> {
        // Adding zero turns -0 into 0.
        let field = |mm: f32| (mm != MZT_ABSENT as f32).then_some(mm + 0.0);
        let value = Self {
            overall_mm: value.overall_mm + 0.0,
            up_mm: field(value.up_mm),
            side_mm: field(value.side_mm),
            cross_mm: field(value.cross_mm),
            dip_mm: field(value.dip_mm),
            branch_mm: field(value.branch_mm),
            branch_up_mm: field(value.branch_up_mm),
            branch_side_mm: field(value.branch_side_mm),
        };
        value.validate().map(|()| value)
    }
}

/// Sets a value to that of `uneven` with one number: every other field is MZT_ABSENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_uneven_init(uneven: *mut mzt_uneven, overall_mm: f32) -> mzt_status {
    entry!(|c| {
        let value = Uneven::try_from(mzt_uneven {
            overall_mm,
            ..Uneven::default().into()
        })?;
        c.out(uneven, "uneven")?.set(value.into())
    })
}

/// Reads the token after the keyword `uneven`, such as `18;;;25;6`, for an entry of an mzt_kind.
/// Any text gives a value; a kind that ignores the attribute gets an empty one.
/// - The token ends at white space only: it keeps its semicolons.
/// - `warnings` may be null. It gets a line for each thing that was not read as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_uneven_parse(
    text: *const c_char,
    length: usize,
    kind: u32,
    uneven: *mut mzt_uneven,
    warnings: *mut mzt_text,
) -> mzt_status {
    entry!(|c| {
        let (text, kind, out) = (
            c.bytes(text, length, "text")?,
            KINDS.decode(kind)?,
            c.out(uneven, "uneven")?,
        );
        let (value, lines) = match kind
            .uneven_layout()
            .map(|layout| Uneven::parse(text, layout))
        {
            Some((value, flaws)) => (value, flaws.iter().map(ToString::to_string).collect()),
            None => (
                Uneven::default(),
                vec![format!("`{}` entries ignore it", kind.keyword())],
            ),
        };
        if !warnings.is_null() {
            c.out(warnings, "warnings")?
                .set(mzt_text::of_lines(&lines))?;
        }
        out.set(value.into())
    })
}

/// Writes the attribute for an entry of an mzt_kind: the keyword, the token and one space. The text
/// is empty if there is nothing to write.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_uneven_format(
    uneven: *const mzt_uneven,
    kind: u32,
    text: *mut mzt_text,
) -> mzt_status {
    entry!(|c| {
        let value = Uneven::try_from(c.read(uneven, "uneven")?)?;
        let attribute = KINDS
            .decode(kind)?
            .uneven_layout()
            .map(|layout| value.to_attribute(layout));
        c.out(text, "text")?
            .set(mzt_text::of_lines(attribute.as_slice()))
    })
}

/// The amounts and the dip depth that a value gives to one path of a track of an mzt_kind, with the
/// defaults filled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_uneven_amounts(
    uneven: *const mzt_uneven,
    kind: u32,
    path: u32,
    amounts: *mut mzt_amounts,
    dip_mm: *mut f32,
) -> mzt_status {
    entry!(|c| {
        let mut desc = TrackDesc::new(KINDS.decode(kind)?);
        desc.uneven = c.read(uneven, "uneven")?.try_into()?;
        if path as usize >= desc.kind.entered_paths() {
            return Err(refusal!(
                Invalid,
                "a `{}` entry has no path {path}",
                desc.kind.keyword()
            ));
        }
        let (amounts, dip_mm) = (c.out(amounts, "amounts")?, c.out(dip_mm, "dip_mm")?);
        amounts.set(desc.declared_amounts(path as usize).into())?;
        dip_mm.set(desc.declared_dip_mm())
    })
}

/// The `uneven` value of track in an mzt_id14_class for a speed: the instruction's limit on vertical
/// unevenness. It is constant below 20 km/h and above 160.
/// - The speed is not negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_id14_limit(
    speed_kmh: f64,
    id14_class: u32,
    limit_mm: *mut f64,
) -> mzt_status {
    entry!(|c| {
        if finite(speed_kmh, "the speed")? < 0.0 {
            return Err(refusal!(
                Invalid,
                "the speed is {speed_kmh} km/h, below zero"
            ));
        }
        c.out(limit_mm, "limit_mm")?
            .set(CLASSES.decode(id14_class)?.limit_mm(speed_kmh))
    })
}
