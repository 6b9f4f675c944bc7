//! The parts of plain track and of switches, in the simulator's order.

use super::part::{Draft, Shape, Sweep};
use crate::mesh::chunk::Role;
use crate::mesh::options::MeshRequest;
use crate::network::{Hand, Track};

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
    // A path's blade lies on the side towards the other path, and its stock rail on the other.
    let sides = match track.hand() {
        Some(Hand::Right) => [Hand::Right, Hand::Left],
        _ => [Hand::Left, Hand::Right],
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
        draft.add(Role::Blade, material, &blade);
        draft.add(Role::ClosureRail, material, &[closure]);
        draft.add(Role::StockRail, material, &[stock]);
    }
    let bed = |path: usize| {
        let covered = Some(sides[path]);
        Sweep::whole(track, path, Shape::Ballast { covered })
    };
    draft.add(Role::Trackbed, track.ballast_material(), &[bed(0), bed(1)]);
}
