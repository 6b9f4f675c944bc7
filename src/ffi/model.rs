//! The rules of the model one by one, for editors and tests.

use glam::DVec3;

use super::convert::{by_fields, distance, finite, point};
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use crate::error::{Error, Result, refusal};
use crate::uneven::{Amounts, Fade, Field, Uneven, dips};

/// How strong the vertical, sideways and cross-level waves are, in millimetres from 0 to 100.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_amounts {
    pub up_mm: f32,
    pub side_mm: f32,
    pub cross_mm: f32,
}

/// The simulator's own cab shake, which uneven track replaces. These are bits.
#[repr(C)]
pub enum mzt_shake {
    /// The sway from lateral acceleration.
    MZT_SHAKE_SWAY = 1,
    /// The random jolts at speed.
    MZT_SHAKE_JOLTS = 2,
}

/// The waves at one place, at unit strength. Multiply by an amount in mm and by `metres_per_mm` to
/// get metres, or radians for the roll.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_field {
    /// x and z go by the side amount, y by the vertical one.
    pub displacement: [f64; 3],
    /// How much lower the right rail lies, by the cross amount.
    pub cross_level: f64,
    /// The roll of an axle where the vertical and cross amounts are the same.
    pub roll: f64,
    pub metres_per_mm: f64,
}

by_fields!(Amounts => mzt_amounts: up_mm, side_mm, cross_mm);

impl mzt_amounts {
    fn checked(self) -> Result<Amounts> {
        for mm in [self.up_mm, self.side_mm, self.cross_mm] {
            Uneven::new(mm).validate()?;
        }
        Ok(Amounts::new(self.up_mm, self.side_mm, self.cross_mm))
    }
}

#[inline]
pub(super) fn replaced_shake(amounts: Amounts) -> u32 {
    u32::from(amounts.replaces_sway()) * mzt_shake::MZT_SHAKE_SWAY as u32
        + u32::from(amounts.replaces_jolts()) * mzt_shake::MZT_SHAKE_JOLTS as u32
}

fn positive(value: f64, name: &str) -> Result<f64> {
    if finite(value, name)? >= 1e-6 {
        return Ok(value);
    }
    Err(refusal!(
        Invalid,
        "{name} is {value}; it must be 0.000001 or more"
    ))
}

/// The built-in wave field at a place of the map, in full precision, under a track whose right vector is
/// (`right_x`, 0, `right_z`).
/// - The right vector is not zero; its length does not matter.
/// - The gauge is positive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_field_sample(
    x_m: f64,
    z_m: f64,
    right_x: f64,
    right_z: f64,
    gauge_m: f64,
    field: *mut mzt_field,
) -> mzt_status {
    entry!(|c| {
        let (place, right) = (point([x_m, 0.0, z_m])?, DVec3::new(right_x, 0.0, right_z));
        let right = right / positive(right.length(), "the length of the right vector")?;
        let waves = Field::at(place.x, place.z);
        c.out(field, "field")?.set(mzt_field {
            displacement: waves.displacement().into(),
            cross_level: waves.cross_level(right),
            roll: waves.roll(right, positive(gauge_m, "the gauge")?),
            metres_per_mm: Field::METRES_PER_MM,
        })
    })
}

/// The lower of each component, which is what holds where two tracks meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_amounts_min(
    a: *const mzt_amounts,
    b: *const mzt_amounts,
    lower: *mut mzt_amounts,
) -> mzt_status {
    entry!(|c| {
        let (a, b) = (c.read(a, "a")?.checked()?, c.read(b, "b")?.checked()?);
        c.out(lower, "lower")?.set(a.min(b).into())
    })
}

/// The amounts at `s_m` along a path. Over the 20 m next to each end, they fade from those of that
/// end to the path's own.
/// - The length is positive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_amounts_fade(
    own: *const mzt_amounts,
    start: *const mzt_amounts,
    end: *const mzt_amounts,
    length_m: f64,
    s_m: f64,
    faded: *mut mzt_amounts,
) -> mzt_status {
    entry!(|c| {
        let read =
            |amounts, name| Ok::<_, Error>((c.read::<mzt_amounts>(amounts, name)?.checked()?, 0.0));
        let ends = [read(start, "start")?, read(end, "end")?];
        let fade = Fade::new(read(own, "own")?, ends, positive(length_m, "the length")?);
        c.out(faded, "faded")?
            .set(fade.amounts(distance(s_m)?).into())
    })
}

/// The mzt_shake bits that a track with these amounts replaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_amounts_shake(
    amounts: *const mzt_amounts,
    replaced: *mut u32,
) -> mzt_status {
    entry!(|c| c
        .out(replaced, "replaced")?
        .set(replaced_shake(c.read(amounts, "amounts")?.checked()?)))
}

/// The share of a dip's depth at a distance from its joint: 1 on it, and 0 from 3 m away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_dip_share(from_joint_m: f64, share: *mut f64) -> mzt_status {
    entry!(|c| c
        .out(share, "share")?
        .set(dips::share(finite(from_joint_m, "the distance")?).0))
}

/// The distance since the last rail joint, at a distance along a run of tracks whose joints keep one
/// spacing. It is from 0 up to that spacing.
/// - The spacing is positive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_dip_phase(
    run_m: f64,
    spacing_m: f64,
    phase_m: *mut f64,
) -> mzt_status {
    entry!(|c| {
        let (run_m, spacing_m) = (
            finite(run_m, "the distance")?,
            positive(spacing_m, "the spacing")?,
        );
        c.out(phase_m, "phase_m")?
            .set(dips::phase_m(run_m, spacing_m))
    })
}
