//! An order among tracks that does not depend on when they were added, for breaking ties.

use std::cmp::Ordering;
use std::ffi::CStr;
use std::sync::Arc;

use super::{
    Ballast, Blades, Buckle, Cwr, Hand, Material, ProfilePoint, RailProfile, Sleepers, TimberModel,
    TrackDesc, TrackEnd, TrackKind, TrackSettings,
};
use crate::path::PathDesc;
use crate::uneven::Uneven;

pub(crate) fn compare(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).expect("descriptions hold no NaN")
}

/// Orders two ends at one place by their whole tracks, so that the same one of two duplicates
/// comes first at both its ends. Only exact duplicates go by their ids.
pub(crate) fn break_tie(
    (a, a_end): (&TrackDesc, TrackEnd),
    (b, b_end): (&TrackDesc, TrackEnd),
) -> Ordering {
    let material_id = |desc| own_ballast(desc).map(|material| material.id);
    compare(&precedence(a), &precedence(b))
        .then_with(|| material_id(a).cmp(&material_id(b)))
        .then_with(|| compare(&whole(a), &whole(b)))
        .then_with(|| a_end.cmp(&b_end))
}

fn own_ballast(desc: &TrackDesc) -> Option<Material> {
    desc.trackbed.or(desc.materials[1])
}

/// What decides first. Stored sceneries get their links by it, so it never changes; a new field
/// belongs in [`whole`].
fn precedence(desc: &TrackDesc) -> Vec<f64> {
    let mut numbers = vec![f64::from(desc.kind as u8)];
    for &end in desc.ends() {
        let (point, control, roll_deg) = desc.entered_end(end);
        let amounts = desc.declared_amounts(end.path());
        numbers.extend(point.to_array().into_iter().chain(control.to_array()));
        numbers.extend([roll_deg, amounts.up_mm, amounts.side_mm, amounts.cross_mm].map(f64::from));
    }
    let ballast = desc.ballast;
    let sizes = [
        desc.width_m,
        ballast.height_m,
        ballast.shoulder_m,
        ballast.slope_m,
    ];
    let others = [
        desc.joint_spacing_m,
        desc.declared_dip_mm(),
        desc.texture_length_m,
    ];
    numbers.extend(sizes.into_iter().chain(others).map(f64::from));
    numbers.extend(
        [
            !desc.visible,
            desc.materials[1].is_none(),
            desc.trackbed.is_none(),
        ]
        .map(f64::from),
    );
    numbers.extend(
        desc.entered_paths()
            .iter()
            .map(|path| f64::from(path.radius_m)),
    );
    numbers.push(
        desc.sleepers
            .map_or(0.0, |sleepers| sleepers.ballast_shift_m.into()),
    );
    numbers.push(desc.outlines().rail_height_m().into());
    numbers.push(desc.texture_length_with(own_ballast(desc)).into());
    numbers
}

/// A value as numbers that differ wherever it does.
///
/// Each struct is taken apart without `..`, so a new field does not compile until it is listed.
trait Spelled {
    fn spell(&self, numbers: &mut Vec<f64>);
}

macro_rules! spell_fields {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Spelled for $type {
            fn spell(&self, numbers: &mut Vec<f64>) {
                let Self { $($field),* } = self;
                $($field.spell(numbers);)*
            }
        }
    )*};
}

spell_fields! {
    TrackDesc {
        kind, paths, width_m, joint_spacing_m, visible, passive, materials, trackbed,
        texture_length_m, ballast, uneven, profile, sleepers, buckle, cwr, name_key, frogs,
        movable_nose, blades, timber_model, pieces, settings
    }
    TrackSettings { spline_fidelity, roll_fix, inherits_ballast }
    Material { id, texture_length_m, aspect }
    Ballast { height_m, shoulder_m, slope_m }
    Uneven { overall_mm, up_mm, side_mm, cross_mm, dip_mm, branch_mm, branch_up_mm, branch_side_mm }
    RailProfile { points }
    ProfilePoint { x_m, y_m, normal, u }
    Sleepers { step_m, offset_m, ballast_shift_m }
    Buckle { amplitude_mm, lobe_m, centre_m, side }
    Cwr { neutral_c, grade, worked }
    Blades { heel_m, throw_m }
}

macro_rules! spell_as {
    ($($type:ty: $value:ident => $numbers:expr,)*) => {$(
        impl Spelled for $type {
            fn spell(&self, numbers: &mut Vec<f64>) {
                let $value = self;
                numbers.extend($numbers.into_iter().map(f64::from));
            }
        }
    )*};
}

spell_as! {
    bool: flag => [*flag],
    u8: number => [*number],
    f32: number => [*number],
    u64: number => [(number >> 32) as u32, *number as u32],
    TrackKind: kind => [*kind as u8],
    Hand: side => [side.sign()],
    PathDesc: path => path.to_numbers(),
    TimberModel: timbers => timbers.names().map(CStr::to_bytes_with_nul).concat(),
}

impl<T: Spelled> Spelled for [T] {
    fn spell(&self, numbers: &mut Vec<f64>) {
        numbers.push(self.len() as f64);
        self.iter().for_each(|item| item.spell(numbers));
    }
}

impl<T: Spelled> Spelled for Option<T> {
    fn spell(&self, numbers: &mut Vec<f64>) {
        self.as_slice().spell(numbers);
    }
}

impl<T: Spelled + ?Sized> Spelled for Arc<T> {
    fn spell(&self, numbers: &mut Vec<f64>) {
        T::spell(self, numbers);
    }
}

/// All of a description that can have an effect.
fn whole(desc: &TrackDesc) -> Vec<f64> {
    let mut desc = desc.clone();
    // A path that the kind lacks is never checked, and may hold NaN.
    desc.paths[desc.kind.entered_paths()..].fill(PathDesc::default());
    // Duplicates that differ only in name are linked in the order of the scenery, as in the
    // simulator. A name shapes nothing but a buckle.
    desc.name_key = desc.buckle.map_or(0, |_| desc.name_key);
    let mut numbers = Vec::new();
    desc.spell(&mut numbers);
    numbers
}

/// The items in order, each once.
pub(crate) fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
