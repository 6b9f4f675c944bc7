//! Which tracks get timbers, and what becomes of their ballast.

use glam::{DVec3, Vec3Swizzles};
use maszyna_track::*;

use super::check::beams;
use super::{built, read};
use crate::support::*;
use crate::turnouts::settings;

fn instance_roles(world: &World, index: usize) -> Vec<Role> {
    let plan = Plan::new(
        &world.snapshot,
        &[MeshRequest::new(world.track(index))],
        MeshOptions::default(),
    );
    let chunks = plan.unwrap().chunks().to_vec();
    let instances = chunks
        .iter()
        .filter(|chunk| chunk.primitive == Primitive::Matrices);
    instances.map(|chunk| chunk.role).collect()
}

fn keeping_paint() -> Settings {
    let mut settings = settings(Turnouts::All);
    settings.keep_painted_sleepers = true;
    settings
}

/// A marked switch with a trackbed, and the plain track before it.
fn marked(edit: impl Fn(&mut TrackDesc)) -> [TrackDesc; 2] {
    let mut descs = [
        switch(at(0.0, 30.0), "18"),
        plain(at(0.0, 0.0), at(0.0, 30.0), "18"),
    ];
    descs[0].frogs = true;
    descs.iter_mut().for_each(edit);
    descs
}

#[test]
fn painted_sleepers_are_replaced_only_on_all_track_and_by_a_host_that_can() {
    let descs = marked(|_| ());
    let ballast = |world: &World| world.mesh(1, Role::Ballast).vertices();
    let off = World::new(descs.clone());
    for settings in [settings(Turnouts::Marked), keeping_paint()] {
        let world = World::with(settings, descs.clone());
        assert_eq!([0, 1].map(|index| instance_roles(&world, index)), [[], []]);
        assert_eq!(ballast(&world), ballast(&off));
    }
    let all = built(descs);
    assert_eq!(
        [0, 1].map(|index| instance_roles(&all, index)),
        [[Role::Timbers]; 2]
    );
    assert_near(
        ballast(&off)[4].position.y - ballast(&all)[4].position.y,
        0.05,
        1e-5,
    );
}

#[test]
fn a_track_that_names_a_model_gets_beams_whenever_it_is_built() {
    let sleepers = marked(|desc| desc.sleepers = Some(Sleepers::new(0.6)));
    let timbers = marked(|desc| desc.timber_model = TimberModel::new("oak.t3d", "none").ok());
    for settings in [settings(Turnouts::Marked), keeping_paint()] {
        let world = World::with(settings, sleepers.clone());
        assert_eq!(instance_roles(&world, 0), [Role::Sleepers, Role::Timbers]);
        assert_eq!(instance_roles(&world, 1), [Role::Sleepers]);
        let world = World::with(settings, timbers.clone());
        assert_eq!(instance_roles(&world, 1), [Role::Timbers]);
        assert!(least_proud_m(&world) > 0.005);
    }
}

/// The least and the largest distance of any bed's u from the middle of its texture, with the sign.
fn u_range(world: &World, error_mm: Option<f64>, on_top: bool) -> [f64; 2] {
    let mut options = indexed(None);
    options.error_mm = error_mm;
    let requests = world.snapshot.tracks().map(MeshRequest::new);
    let all = requests.flat_map(|request| meshes(&world.snapshot, request, options));
    let beds = all.filter(|mesh| matches!(mesh.chunk.role, Role::Ballast | Role::Trackbed));
    let vertices = beds.flat_map(|bed| bed.vertices().into_iter().enumerate());
    let wanted = vertices.filter(|(index, _)| !on_top || (1..4).contains(&(index % 5)));
    let offs = wanted.map(|(_, vertex)| 0.5 - vertex.uv.x);
    offs.fold([f64::MAX, f64::MIN], |[least, most], off| {
        [least.min(off), most.max(off)]
    })
}

#[test]
fn under_real_sleepers_a_bed_shows_neither_the_painted_ones_nor_the_edge_of_its_texture() {
    // How far from the middle of the texture sleepers 3.4 m long end, and the usual bed's foot lies.
    for (texture_m, sleepers_u, foot_u) in [(4.0, 0.32, 0.5), (6.0, 0.284, 0.389)] {
        for (model, slope_m) in [(None, 1.1), (None, 0.1), (Some(Sleepers::new(0.6)), 4.0)] {
            let descs = marked(|desc| {
                (desc.texture_length_m, desc.sleepers) = (texture_m, model);
                desc.ballast.slope_m = slope_m;
            });
            let world = built(descs.clone());
            for error_mm in [None, Some(50.0), Some(2000.0)] {
                let [least, most] = u_range(&world, error_mm, false);
                assert!(least > sleepers_u && most <= 0.5, "{least} to {most}");
                assert!(u_range(&world, error_mm, true)[1] < 0.95 * foot_u);
            }
            let undrawn = World::with(keeping_paint(), descs.clone());
            for painted in [World::new(descs), undrawn] {
                assert!(u_range(&painted, None, true)[0] < -0.16);
            }
        }
    }
}

#[test]
fn track_without_ballast_or_without_rails_gets_none() {
    for material in [0, 1] {
        let mut desc = plain(at(0.0, 0.0), at(0.0, 30.0), "");
        desc.materials[material] = None;
        assert_eq!(instance_roles(&built([desc]), 0), []);
    }
}

#[test]
fn a_model_of_several_sleepers_is_laid_as_without_turnouts() {
    let descs = marked(|desc| desc.sleepers = Some(Sleepers::new(5.0)));
    let [off, all] = [World::new(descs.clone()), built(descs)];
    for index in [0, 1] {
        assert_eq!(
            all.mesh(index, Role::Sleepers).floats,
            off.mesh(index, Role::Sleepers).floats
        );
        assert_eq!(instance_roles(&all, index), [Role::Sleepers]);
    }
}

/// The least height of any beam's top over the ballast of the track that laid it.
fn least_proud_m(world: &World) -> f64 {
    let mut least_m = f64::INFINITY;
    for beams in beams(&world.snapshot).chunk_by(|a, b| a.track == b.track) {
        let request = MeshRequest::new(world.snapshot.track(beams[0].track).unwrap());
        let mut beds = meshes(&world.snapshot, request, MeshOptions::default());
        beds.retain(|mesh| matches!(mesh.chunk.role, Role::Ballast | Role::Trackbed));
        let strip: Vec<_> = beds
            .iter()
            .flat_map(Mesh::vertices)
            .map(|vertex| vertex.position)
            .collect();
        let points = beams
            .iter()
            .flat_map(|beam| [-0.3, 0.0, 0.3].map(|share| beam.centre + beam.left * share));
        for point in points {
            let depths_m = strip
                .windows(3)
                .filter_map(|corners| height_over_m(point, corners));
            least_m = depths_m.fold(least_m, f64::min);
        }
    }
    assert!(least_m.is_finite(), "no beam lies over ballast");
    least_m
}

fn height_over_m(point: DVec3, corners: &[DVec3]) -> Option<f64> {
    let [a, b, c] = [0, 1, 2].map(|index| corners[index] - point);
    let areas = DVec3::new(
        b.xz().perp_dot(c.xz()),
        c.xz().perp_dot(a.xz()),
        a.xz().perp_dot(b.xz()),
    );
    let weights = areas / areas.element_sum();
    (areas.element_sum().abs() > 1e-3 && weights.min_element() >= 0.0)
        .then(|| -weights.dot(DVec3::new(a.y, b.y, c.y)))
}

#[test]
fn on_uneven_turnouts_of_every_kind_the_ballast_stays_well_under_the_timbers() {
    let least_m = least_proud_m(&read(&data("../../demo/turnouts.scn")));
    assert!(least_m > 0.01, "{least_m}");
}
