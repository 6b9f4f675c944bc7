//! An order among tracks that does not depend on when they were added, for breaking ties.

use std::cmp::Ordering;

use super::nodes::Node;
use super::{End, Material, TrackDesc};

pub(super) fn compare(a: &[f64], b: &[f64]) -> Ordering {
    a.partial_cmp(b).expect("descriptions hold no NaN")
}

/// Orders two ends at one place by their whole tracks, so that the same one of two duplicates
/// comes first at both its ends. Only exact duplicates go by their ids.
pub(super) fn break_tie((a, a_end): (&Node, End), (b, b_end): (&Node, End)) -> Ordering {
    let material_id = |node: &Node| own_ballast(&node.desc).map(|material| material.id);
    compare(&signature(&a.desc), &signature(&b.desc))
        .then_with(|| material_id(a).cmp(&material_id(b)))
        .then_with(|| a.id.end(a_end).cmp(&b.id.end(b_end)))
}

fn own_ballast(desc: &TrackDesc) -> Option<Material> {
    desc.trackbed.or(desc.materials[1])
}

/// The numbers of a description that can tell two tracks in one place apart.
fn signature(desc: &TrackDesc) -> Vec<f64> {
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
