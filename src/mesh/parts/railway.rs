//! The parts of plain track and of switches, in the simulator's order.

use glam::FloatExt;

use super::part::{Draft, Shape, Sweep};
use crate::mesh::chunk::Role;
use crate::mesh::options::MeshRequest;
use crate::network::Track;
use crate::track::Hand;

/// How much of a switch's path its blade takes, in whole pieces and rounded up.
const BLADE_PERCENT: u32 = 65;

pub(super) fn plain(draft: &mut Draft, track: &Track) {
    let rails = track.desc().materials[0];
    let whole = |shape| [Sweep::whole(track, 0, shape)];
    let ballast = whole(Shape::Ballast { covered: None });
    draft.add(Role::Ballast, track.ballast_material(), &ballast);
    draft.add(Role::RightRail, rails, &whole(Shape::rail(Hand::Right)));
    draft.add(Role::LeftRail, rails, &whole(Shape::rail(Hand::Left)));
}

pub(super) fn switch(draft: &mut Draft, track: &Track, request: &MeshRequest) {
    // A path's stock rail lies on the side that the other path has its blade on.
    let sides = [0, 1].map(|path| track.bare.blade_side(path));
    let mut add = |role, material, sweeps: &[Sweep]| match has_uneven_cant(track) {
        true => draft.add(role, material, &split_at_corners(track, sweeps)),
        false => draft.add(role, material, sweeps),
    };
    for (path, material) in track.desc().materials.into_iter().enumerate() {
        let (length_m, pieces) = (track.paths()[path].length_m(), track.paths()[path].pieces());
        let heel = (pieces * BLADE_PERCENT).div_ceil(100);
        // Halfway to its heel, the blade has grown from its tip to a full rail.
        let [grown_m, heel_m] =
            [heel / 2, heel].map(|ring| length_m / f64::from(pieces) * f64::from(ring));
        let opening_m = request.opening_m(path) as f32;
        let rail = |span_m, shifts_m, from_tip| Sweep {
            path,
            span_m,
            shape: Shape::Rail {
                side: sides[path],
                shifts_m,
                from_tip,
            },
        };
        let blade = [
            rail([0.0, grown_m], [opening_m, opening_m / 2.0], true),
            rail([grown_m, heel_m], [opening_m / 2.0, 0.0], false),
        ];
        let closure = rail([heel_m, length_m], [0.0; 2], false);
        let stock = Sweep::whole(track, path, Shape::rail(sides[1 - path]));
        add(Role::Blade, material, &blade);
        add(Role::ClosureRail, material, &[closure]);
        add(Role::StockRail, material, &[stock]);
    }
    let bed = |path: usize| {
        let covered = Some(sides[path]);
        Sweep::whole(track, path, Shape::Ballast { covered })
    };
    add(Role::Trackbed, track.ballast_material(), &[bed(0), bed(1)]);
}

/// Whether its paths have pieces with a cant of their own. Each sweep then lies within one piece,
/// and takes its sections from there.
#[inline]
pub(super) fn has_uneven_cant(track: &Track) -> bool {
    !track.paths().iter().all(|path| path.line.has_even_cant())
}

/// Both paths are split at the same shares of their lengths, so that they keep as many rings.
#[cold]
fn split_at_corners(track: &Track, sweeps: &[Sweep]) -> Vec<Sweep> {
    let corners = track.paths().iter().flat_map(|path| {
        let corners = path.line.curve.corners();
        corners.map(|(s_m, _)| s_m / path.length_m())
    });
    // Rounded, two corners are either one or clearly two, on both paths alike.
    let mut shares: Vec<f64> = corners.map(|share| (share * 6e4).round() / 6e4).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup();
    let mut split = Vec::new();
    for &(mut rest) in sweeps {
        let length_m = track.paths()[rest.path].length_m();
        for s_m in shares.iter().map(|share| share * length_m) {
            let ([from_m, to_m], margin_m) = (rest.span_m, length_m * 1e-9);
            if s_m < from_m + margin_m || s_m > to_m - margin_m {
                continue;
            }
            let mut first = rest;
            (first.span_m[1], rest.span_m[0]) = (s_m, s_m);
            if let (
                Shape::Rail {
                    shifts_m: before, ..
                },
                Shape::Rail {
                    shifts_m: after,
                    from_tip,
                    ..
                },
            ) = (&mut first.shape, &mut rest.shape)
            {
                let shift_m = before[0].lerp(before[1], ((s_m - from_m) / (to_m - from_m)) as f32);
                // The blade is a full rail from its first corner on.
                (before[1], after[0], *from_tip) = (shift_m, shift_m, false);
            }
            split.push(first);
        }
        split.push(rest);
    }
    split
}
