//! Random tracks between the points of a small lattice, so that many ends meet.

use glam::dvec3;
use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::select;

use super::{at, track};

/// A path along +z or -z from one row to another, nudged by nothing, by 1 cm or by 10 cm.
fn path() -> impl Strategy<Value = PathDesc> {
    let nudge = || select(vec![0.0, 0.0, 0.0, 0.0, 0.01, 0.1]);
    let roll = || select(vec![0.0_f32, 0.0, 2.0, -3.5]);
    let rows = (
        0..5_usize,
        select(vec![1_usize, 1, 1, 1, 2, 0]),
        any::<bool>(),
    );
    (rows, [0..2, 0..2], [nudge(), nudge()], [roll(), roll()]).prop_map(
        |((row, span, back), lanes, nudges, rolls)| {
            const ROWS_M: [f64; 7] = [0.0, 31.0, 39.5, 66.0, 66.7, 113.0, 140.0];
            let mut ends = [0, 1].map(|side| {
                at(
                    4.0 * f64::from(lanes[side]) + nudges[side],
                    ROWS_M[row + side * span],
                )
            });
            if back {
                ends.reverse();
            }
            let mut path = PathDesc::straight(ends[0], ends[1]);
            path.start_control = dvec3(0.0, 0.0, (ends[1].z - ends[0].z) * 0.3);
            path.end_control = -path.start_control;
            (path.start_roll_deg, path.end_roll_deg) = rolls.into();
            path
        },
    )
}

/// The text of a buckle, and for each path that has pieces how far they bulge from it.
fn later_attributes() -> impl Strategy<Value = (&'static str, [Option<f64>; 2])> {
    let buckle = select(vec![
        "",
        "",
        "",
        "",
        "buckle 200;4",
        "buckle 300;5;12;-1 cwr 20",
    ]);
    let bulge_m = || select(vec![None, None, None, Some(0.0), Some(0.3)]);
    (buckle, [bulge_m(), bulge_m()])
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

pub(crate) fn desc() -> impl Strategy<Value = TrackDesc> {
    use TrackKind::*;
    let kind = select(vec![
        Plain, Plain, Plain, Plain, Plain, Plain, Switch, Switch, Switch, Turntable, Road, Crossing,
    ]);
    let uneven = select(vec![
        "", "18", "18", "18", "35;20", "10;;0", "0;;;;6", "100",
    ]);
    let sizes = (
        select(vec![1.435_f32, 1.435, 1.0]),
        select(vec![0.2_f32, 0.45]),
        select(vec![25.0_f32, 25.0, 25.0, 15.0, -1.0]),
    );
    let odd = || proptest::bool::weighted(0.1);
    (
        kind,
        [path(), path()],
        uneven,
        sizes,
        0..5_u64,
        [odd(), odd(), odd(), odd()],
        later_attributes(),
    )
        .prop_map(
            |(
                kind,
                mut paths,
                uneven,
                sizes,
                ballast,
                [hidden, passive, sleepers, apart],
                (buckle, bulges_m),
            )| {
                if !apart {
                    let ahead =
                        paths[0].end + DVec3::X * if paths[0].end.x < 2.0 { 4.0 } else { -4.0 };
                    paths[1] = paths[0];
                    paths[1].end = ahead;
                }
                let mut desc = track(kind, &paths, uneven);
                (desc.width_m, desc.ballast.height_m, desc.joint_spacing_m) = sizes;
                (desc.visible, desc.passive) = (!hidden, passive);
                let ballast = (ballast > 1).then(|| Material::new(10 + ballast));
                match kind {
                    Switch => desc.trackbed = ballast.filter(|material| material.id == 14),
                    _ => desc.materials[1] = ballast,
                }
                desc.sleepers = sleepers.then(|| {
                    let mut sleepers = Sleepers::new(3.0);
                    sleepers.ballast_shift_m = -0.1;
                    sleepers
                });
                desc.parse_attributes(buckle, DVec3::ZERO);
                desc.pieces = [0, 1]
                    .map(|path| bulges_m[path].map(|bulge_m| halves(paths[path], bulge_m).into()));
                desc
            },
        )
}

/// Some tracks, no two of which are exact duplicates.
pub(crate) fn descs(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<TrackDesc>> {
    proptest::collection::vec(desc(), count).prop_map(|mut descs| {
        descs
            .iter_mut()
            .zip(0..)
            .for_each(|(desc, serial)| make_unique(desc, serial));
        descs
    })
}

pub(crate) fn make_unique(desc: &mut TrackDesc, serial: u16) {
    desc.texture_length_m = 5.0 + f32::from(serial) / 64.0;
}

/// Any curve at all: loops, cusps, missing controls and steep climbs.
pub(crate) fn wild_path() -> impl Strategy<Value = PathDesc> {
    let vector = || {
        let scale = select(vec![0.0, 1e-7, 0.01, 1.0, 40.0, 40.0, 40.0, 300.0]);
        (
            scale,
            -1.0..1.0,
            select(vec![0.0, 0.0, 0.03, 1.0]),
            -1.0..1.0,
            0..8,
        )
            .prop_map(|(scale, x, y, z, vertical)| {
                if vertical == 0 {
                    DVec3::Y * scale
                } else {
                    dvec3(x, y, z) * scale
                }
            })
    };
    let far = select(vec![0.0, 40_000.0, 800_000.0]);
    (
        far,
        [vector(), vector(), vector()],
        [-10.0..10.0_f32, -10.0..10.0_f32],
    )
        .prop_map(|(far, vectors, rolls)| {
            let mut path = PathDesc::straight(at(far, -far), at(far, -far) + vectors[0]);
            (path.start_control, path.end_control) = (vectors[1], vectors[2]);
            (path.start_roll_deg, path.end_roll_deg) = if vectors[1] == DVec3::ZERO {
                (0.0, 0.0)
            } else {
                rolls.into()
            };
            path
        })
}
