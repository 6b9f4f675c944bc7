//! Whole sceneries. The real ones are not ours to ship: `MZT_SHARED` names the folder that has them.

use maszyna_track::*;

use crate::support::*;

const REAL: [&str; 3] = ["linia053-misja5.scm", "andrzejki.scn", "td.scn"];

/// With 18 on plain tracks and 18;35 on switches.
fn real(name: &str) -> World {
    let mut options = ReadOptions::default();
    options.uneven = Some(Uneven::new(18.0));
    options.uneven_switch = Some(Uneven::parse("18;35", UnevenLayout::Switch).0);
    World::of(&Scenery::read(real_scenery(name), &options).unwrap())
}

#[test]
fn every_shared_joint_of_the_demo_is_closed() {
    assert!(World::demo().closed_joints() > 50);
}

#[test]
#[ignore = "needs the real sceneries"]
fn real_sceneries_have_no_nan_and_no_open_joint() {
    for name in REAL {
        let world = real(name);
        for track in world.snapshot.tracks() {
            assert_rides_finitely(track);
            let desc = track.desc();
            let has_rails = desc.kind.is_rail() && desc.visible && desc.materials[0].is_some();
            // Building checks that every number of every vertex is finite.
            let is_drawn = !drawn_bits(&world.snapshot, track.id()).is_empty();
            assert!(
                is_drawn || !has_rails || track.paths()[0].length_m() < 1e-6,
                "{name}"
            );
        }
        assert!(world.closed_joints() > world.ids.len());
    }
}

#[test]
#[ignore = "needs the real sceneries"]
fn in_real_sceneries_the_ballast_s_foot_is_where_it_is_without_unevenness() {
    for name in REAL {
        let uneven = real(name);
        let even = uneven.evened();
        let feet = |world: &World, index: usize| -> Vec<DVec3> {
            let all = world.meshes(index, indexed(None));
            let beds = all
                .iter()
                .filter(|mesh| matches!(mesh.chunk.role, Role::Ballast | Role::Trackbed));
            beds.flat_map(|mesh| {
                mesh.vertices()
                    .chunks(5)
                    .flat_map(|ring| [ring[0].position, ring[4].position])
                    .collect::<Vec<_>>()
            })
            .collect()
        };
        for index in 0..uneven.ids.len() {
            assert!(
                feet(&uneven, index) == feet(&even, index),
                "{name}, track {index}"
            );
        }
    }
}

#[test]
#[ignore = "needs the real sceneries"]
fn linia053_has_the_simulator_s_vertex_count() {
    let count = real(REAL[0]).vertex_count(TrackKind::is_rail, MeshOptions::default());
    assert_near(count as f64, 2_269_734.0, 2_269_734.0 * 0.005);
}

#[test]
#[ignore = "needs the real sceneries"]
fn in_a_real_scenery_rails_and_axles_keep_within_the_tolerance() {
    let world = real(REAL[0]);
    let drawn = |&index: &usize| {
        world.track(index).desc().kind.is_rail() && world.track(index).desc().materials[0].is_some()
    };
    for index in (0..world.ids.len()).filter(drawn).step_by(3) {
        let (rail_mm, axle_mm) = crate::forms::errors_mm(&world, index, Some(5.0));
        // Rails also shift along the track, and axles do not. On a buffer stop's ramp, that parts them.
        let is_ramp = world.path(index).direction(0.0).y.abs() > 0.1;
        assert!(
            rail_mm <= 5.0 && (axle_mm <= 5.0 || is_ramp),
            "track {index}: {rail_mm} mm and {axle_mm} mm"
        );
    }
}
