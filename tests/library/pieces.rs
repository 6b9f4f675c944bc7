//! Paths made of pieces.

use glam::dvec3;
use maszyna_track::*;
use proptest::prelude::*;

use crate::support::*;

/// Arcs from the origin, each with its length, its turn, and the corner before it.
fn arcs(shapes: &[(f64, f64, f64)]) -> Vec<PathDesc> {
    let (mut start, mut yaw) = (at(0.0, 0.0), 0.0);
    let piece = |&(length_m, turn, corner): &(f64, f64, f64)| {
        let piece = arc(start, yaw + corner, length_m, turn);
        (start, yaw) = (piece.end, yaw + corner + turn);
        piece
    };
    shapes.iter().map(piece).collect()
}

/// A switch whose branch is made of pieces, and is entered as their chord.
fn switch_of(pieces: &[PathDesc], uneven: &str) -> TrackDesc {
    let mut desc = switch(at(0.0, 0.0), uneven);
    desc.paths[1] = PathDesc::straight(pieces[0].start, pieces[pieces.len() - 1].end);
    desc.pieces[1] = Some(pieces.into());
    desc
}

fn branch(world: &World) -> &TrackPath {
    &world.track(0).paths()[1]
}

/// An arc of 190 m, and then a straight through the frog.
fn turnout() -> Vec<PathDesc> {
    arcs(&[(21.0, 21.0 / 190.0, 0.0), (9.0, 1e-9, 0.0)])
}

fn shapes() -> impl Strategy<Value = Vec<(f64, f64, f64)>> {
    let corner = prop::sample::select(vec![0.0, 0.0073, -0.2]);
    prop::collection::vec((0.5..20.0, 0.001..0.3, corner), 2..6)
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn a_chain_has_the_design_of_each_piece_by_itself(shapes in shapes(), rolls in prop::array::uniform7(-4.0..4.0_f32)) {
        let mut pieces = arcs(&shapes);
        for (piece, rolls) in pieces.iter_mut().zip(rolls.windows(2)) {
            (piece.start_roll_deg, piece.end_roll_deg) = (rolls[0], rolls[1]);
        }
        let world = World::new([switch_of(&pieces, "")]);
        let mut start_m = 0.0;
        for piece in &pieces {
            let alone = World::new([laid(*piece, "")]);
            for share in [1e-9, 0.3, 0.999] {
                let s_m = share * alone.path(0).length_m();
                let (got, want) = (branch(&world).pose(start_m + s_m), alone.path(0).pose(s_m));
                prop_assert!(got.design_position.distance(want.design_position) < 1e-9);
                assert_near(got.yaw_rad, want.yaw_rad, 1e-6);
                assert_near(got.cant_rad, want.cant_rad, 1e-9);
                assert_near(got.curvature_per_m, want.curvature_per_m, 1e-9);
            }
            start_m += alone.path(0).length_m();
        }
        assert_near(branch(&world).length_m(), start_m, 1e-9);
        prop_assert_eq!(branch(&world).pieces() as usize, 6 * pieces.len());
    }

    #[test]
    fn no_point_of_a_chain_is_nearer_than_the_nearest(shapes in shapes(), x in -30.0..10.0, z in -5.0..60.0) {
        let world = World::new([switch_of(&arcs(&shapes), "")]);
        crate::paths::assert_nearest(branch(&world), dvec3(x, 1.0, z));
    }

    #[test]
    fn a_chain_s_polyline_cuts_no_corner(shapes in shapes()) {
        let world = World::new([switch_of(&arcs(&shapes), "")]);
        let path = branch(&world);
        let points: Vec<_> = path.polyline(0.005).collect();
        for step in 0..=300 {
            let point = path.point(path.length_m() * f64::from(step) / 300.0);
            prop_assert!(distance_to_line(point, &points) <= 0.005);
        }
    }
}

#[test]
fn rails_sleepers_and_trackbed_follow_the_pieces_and_not_the_entered_curve() {
    let mut desc = switch_of(&turnout(), "");
    (desc.sleepers, desc.trackbed) = (Some(Sleepers::new(0.6)), Some(Material::new(3)));
    let world = World::new([desc]);
    let off_m = |point: DVec3| {
        let path = branch(&world);
        (point - path.point(path.nearest_s_m(point)))
            .with_y(0.0)
            .length()
    };
    let chord = [0.0, 30.0].map(|s_m| branch(&world).point(s_m));
    assert!(off_m(chord[0].midpoint(chord[1])) > 0.3);

    for options in [MeshOptions::default(), indexed(Some(5.0))] {
        let all = world.meshes(0, options);
        for role in [Role::StockRail, Role::ClosureRail] {
            for vertex in vertices_of(&all, role, 1) {
                // The profile reaches from 39 mm inside the gauge to 111 mm outside.
                assert_near(off_m(vertex.position), 0.7175 + 0.036, 0.0751);
            }
        }
        let sleepers = all.iter().filter(|mesh| mesh.chunk.role == Role::Sleepers);
        let places = sleepers
            .flat_map(Mesh::matrices)
            .map(|[.., position]| position);
        let beside_main: Vec<_> = places.filter(|place| place.x < -0.01).collect();
        assert!(beside_main.len() > 40 && beside_main.into_iter().all(|place| off_m(place) < 1e-3));
    }
}

#[test]
fn the_rails_of_a_chain_keep_within_a_tolerance_over_its_corners() {
    let pieces = arcs(&[(4.0, 1e-9, 0.0073), (17.0, 0.09, 0.0), (9.0, 1e-9, 0.03)]);
    let world = World::new([switch_of(&pieces, "18")]);
    let (rail_mm, axle_mm) = crate::forms::errors_mm(&world, 0, Some(3.0));
    assert!(
        rail_mm <= 3.0 && axle_mm <= 3.0,
        "{rail_mm} mm and {axle_mm} mm"
    );
}

#[test]
fn rails_and_trackbed_roll_with_each_piece_at_every_level() {
    let mut pieces = arcs(&[(7.0, 0.04, 0.0), (14.0, 0.07, 0.0), (9.0, 1e-9, 0.0)]);
    (pieces[0].end_roll_deg, pieces[2].start_roll_deg) = (4.0, 4.0);
    (pieces[1].start_roll_deg, pieces[1].end_roll_deg) = (4.0, 4.0);
    let mut desc = switch_of(&pieces, "");
    desc.trackbed = Some(Material::new(3));
    let world = World::new([desc]);
    let axle = |point: DVec3| branch(&world).pose(branch(&world).nearest_s_m(point));
    for error_mm in [None, Some(5.0), Some(600.0)] {
        let mut options = indexed(None);
        options.error_mm = error_mm;
        let all = world.meshes(0, options);

        // The height of each vertex over the plane of the axle, and the axle's roll.
        let over_axle = |vertex: &Vertex| {
            let pose = axle(vertex.position);
            let (off, (sin, cos)) = (vertex.position - pose.position(), pose.yaw_rad.sin_cos());
            let right_m = off.dot(dvec3(-cos, 0.0, -sin));
            (
                off.y * pose.cant_rad.cos() + right_m * pose.cant_rad.sin(),
                pose.cant_rad,
            )
        };
        let rail = Vec::from_iter(vertices_of(&all, Role::StockRail, 1).iter().map(over_axle));
        assert!(
            rail.iter()
                .all(|(height_m, _)| (-0.181..=0.001).contains(height_m))
        );
        assert!(
            rail.iter()
                .any(|&(height_m, cant_rad)| height_m > -0.011 && cant_rad > 0.069)
        );
        for ring in vertices_of(&all, Role::Trackbed, 0).chunks(10) {
            assert_near(over_axle(&ring[8]).0, -0.18, 0.026);
        }
    }
}

#[test]
fn a_chain_shares_its_joints_by_the_directions_of_its_end_pieces() {
    let pieces = turnout();
    let onward = arc(pieces[1].end + DVec3::X * 0.01, 21.0 / 190.0, 30.0, 0.01);
    let world = World::new([
        switch_of(&pieces, "18"),
        along(-30.0, 0.0, "18"),
        canted(laid(onward, "18"), 1.0, 1.0),
    ]);
    assert_eq!(world.link(0, End::P4), Some((2, End::P1)));
    assert_eq!(world.closed_joints(), 5);
    let right = world.path(2).direction(5.0).cross(DVec3::Y);
    assert_close(world.path(2).ends()[0].right, right, 3e-3);
}

#[test]
fn a_gap_of_two_centimetres_and_a_step_in_roll_are_closed() {
    let mut pieces = turnout();
    pieces[1].start.x += 0.02;
    (pieces[1].start_roll_deg, pieces[1].end_roll_deg) = (2.0, 2.0);
    // A piece of no length counts for nothing.
    pieces.insert(1, PathDesc::straight(pieces[0].end, pieces[0].end));
    let world = World::new([switch_of(&pieces, "")]);
    assert_eq!(world.track(0).desc().warnings(), [""; 0]);
    assert_eq!(branch(&world).pieces(), 12);
    let poses: Vec<_> = (20_900..21_100)
        .map(|mm| branch(&world).pose(f64::from(mm) / 1000.0))
        .collect();
    for pair in poses.windows(2) {
        assert_near(pair[0].position().distance(pair[1].position()), 0.001, 2e-5);
        assert_near(pair[0].roll_rad(), pair[1].roll_rad(), 1e-5);
    }
}

#[test]
fn pieces_that_do_not_join_get_a_warning_and_the_single_curve() {
    type Flaw = fn(&mut [PathDesc]);
    let flaws: [(Flaw, &str); 3] = [
        (
            |pieces| pieces[0].start.z -= 0.03,
            "piece 1 starts 0.030 m from the path's start",
        ),
        (
            |pieces| pieces[1].start.y += 0.021,
            "piece 2 starts 0.021 m from the end of piece 1",
        ),
        (
            |pieces| pieces[1].end.x += 1.0,
            "piece 2 ends 1.000 m from the path's end",
        ),
    ];
    for (flaw, cause) in flaws {
        let (mut desc, mut pieces) = (switch_of(&turnout(), "18"), turnout());
        flaw(&mut pieces);
        desc.pieces[1] = Some(pieces.into());
        assert_eq!(
            desc.warnings(),
            [format!(
                "`pieces2` is not used: {cause}, so the path is one curve"
            )]
        );
        let broken = World::new([desc.clone()]);
        desc.pieces[1] = None;
        assert_eq!(
            ridden_bits(broken.track(0)),
            ridden_bits(World::new([desc]).track(0))
        );
    }
}

#[test]
fn a_plain_track_keeps_its_pieces_and_does_not_follow_them() {
    let pieces = turnout();
    let mut desc = plain(pieces[0].start, pieces[1].end, "18");
    let without = World::new([desc.clone()]);
    desc.pieces[0] = Some(pieces.into());
    let with = World::new([desc.clone()]);
    assert_eq!(with.track(0).desc(), &desc);
    assert_eq!(ridden_bits(with.track(0)), ridden_bits(without.track(0)));
}

#[test]
fn a_piece_s_roll_does_not_raise_the_ballast() {
    let mut pieces = turnout();
    pieces[0].start_roll_deg = 5.0;
    assert_near(
        World::new([switch_of(&pieces, "")]).track(0).own_height_m(),
        0.2,
        1e-7,
    );
}

#[test]
fn a_path_takes_pieces_up_to_the_limit_and_no_more() {
    let add = |count| Network::default().add(switch_of(&arcs(&vec![(0.2, 0.001, 0.0); count]), ""));
    assert!(add(limits::MAX_PATH_PIECES).is_ok());
    assert!(
        matches!(add(limits::MAX_PATH_PIECES + 1), Err(Error::Limit(cause)) if cause.contains("pieces"))
    );
}
