//! Random tracks between the points of a small lattice, so that many ends meet.

use glam::dvec3;
use maszyna_track::TrackKind::*;
use maszyna_track::*;
use proptest::array::{uniform2, uniform4};
use proptest::prelude::*;
use proptest::sample::select;

use super::{at, sleepers_at, track};

prop_compose! {
    /// A path along +z or -z from one row to another, nudged by nothing, by 1 cm or by 10 cm.
    fn path()(
        (row, span, back) in (0..5_usize, select(vec![1_usize, 1, 1, 1, 2, 0]), any::<bool>()),
        lanes in [0..2, 0..2],
        nudges in uniform2(select(vec![0.0, 0.0, 0.0, 0.0, 0.01, 0.1])),
        rolls in uniform2(select(vec![0.0_f32, 0.0, 2.0, -3.5])),
    ) -> PathDesc {
        const ROWS_M: [f64; 7] = [0.0, 31.0, 39.5, 66.0, 66.7, 113.0, 140.0];
        let x = |side: usize| 4.0 * f64::from(lanes[side]) + nudges[side];
        let mut ends = [0, 1].map(|side| at(x(side), ROWS_M[row + side * span]));
        if back {
            ends.reverse();
        }
        let mut path = PathDesc::straight(ends[0], ends[1]);
        path.start_control = dvec3(0.0, 0.0, (ends[1].z - ends[0].z) * 0.3);
        path.end_control = -path.start_control;
        (path.start_roll_deg, path.end_roll_deg) = rolls.into();
        path
    }
}

/// A path as two pieces, which meet at its start's roll.
fn halves(path: PathDesc, bulge_m: f64) -> [PathDesc; 2] {
    let (mut first, mut second) = (path, path);
    first.end = path.start.midpoint(path.end) + DVec3::X * bulge_m;
    (second.start, first.end_roll_deg) = (first.end, path.start_roll_deg);
    [first, second].map(|mut piece| {
        piece.start_control /= 2.0;
        piece.end_control /= 2.0;
        piece
    })
}

prop_compose! {
    pub(crate) fn desc()(
        kind in select(vec![
            Plain, Plain, Plain, Plain, Plain, Plain, Switch, Switch, Switch, Turntable, Road, Crossing,
        ]),
        mut paths in [path(), path()],
        uneven in select(vec!["", "18", "18", "18", "35;20", "10;;0", "0;;;;6", "100"]),
        gauge_m in select(vec![1.435_f32, 1.435, 1.0]),
        height_m in select(vec![0.2_f32, 0.45]),
        spacing_m in select(vec![25.0_f32, 25.0, 25.0, 15.0, -1.0]),
        ballast in 0..5_u64,
        [hidden, passive, sleepers, apart] in uniform4(proptest::bool::weighted(0.1)),
        buckle in select(vec!["", "", "", "", "buckle 200;4", "buckle 300;5;12;-1 cwr 20"]),
        // For each path that has pieces, how far they bulge from it.
        bulges_m in uniform2(select(vec![None, None, None, Some(0.0), Some(0.3)])),
    ) -> TrackDesc {
        if !apart {
            paths[1] = paths[0];
            paths[1].end += DVec3::X * if paths[0].end.x < 2.0 { 4.0 } else { -4.0 };
        }
        let mut desc = track(kind, &paths, uneven);
        (desc.width_m, desc.ballast.height_m, desc.joint_spacing_m) = (gauge_m, height_m, spacing_m);
        (desc.visible, desc.passive) = (!hidden, passive);
        let ballast = (ballast > 1).then(|| Material::new(10 + ballast));
        match kind {
            Switch => desc.trackbed = ballast.filter(|material| material.id == 14),
            _ => desc.materials[1] = ballast,
        }
        desc.sleepers = sleepers.then(|| sleepers_at(3.0, -0.1));
        desc.parse_attributes(buckle, DVec3::ZERO);
        desc.pieces = [0, 1].map(|path| Some(halves(paths[path], bulges_m[path]?).into()));
        desc
    }
}

/// Some tracks, no two of which are exact duplicates.
pub(crate) fn descs(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<TrackDesc>> {
    proptest::collection::vec(desc(), count).prop_map(|descs| {
        let unique = |(desc, serial)| made_unique(desc, serial);
        descs.into_iter().zip(0..).map(unique).collect()
    })
}

pub(crate) fn made_unique(mut desc: TrackDesc, serial: u16) -> TrackDesc {
    desc.texture_length_m = 5.0 + f32::from(serial) / 64.0;
    desc
}

prop_compose! {
    fn wild_vector()(
        scale in select(vec![0.0, 1e-7, 0.01, 1.0, 40.0, 40.0, 40.0, 300.0]),
        (x, y, z) in (-1.0..1.0, select(vec![0.0, 0.0, 0.03, 1.0]), -1.0..1.0),
        vertical in 0..8,
    ) -> DVec3 {
        scale * if vertical == 0 { DVec3::Y } else { dvec3(x, y, z) }
    }
}

prop_compose! {
    /// Any curve at all: loops, cusps, missing controls and steep climbs.
    pub(crate) fn wild_path()(
        far in select(vec![0.0, 40_000.0, 800_000.0]),
        vectors in [wild_vector(), wild_vector(), wild_vector()],
        rolls in uniform2(-10.0..10.0_f32),
    ) -> PathDesc {
        let mut path = PathDesc::straight(at(far, -far), at(far, -far) + vectors[0]);
        (path.start_control, path.end_control) = (vectors[1], vectors[2]);
        if vectors[1] != DVec3::ZERO {
            (path.start_roll_deg, path.end_roll_deg) = rolls.into();
        }
        path
    }
}
