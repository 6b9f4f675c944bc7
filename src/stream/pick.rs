//! Which track a ray meets.

use glam::{DVec3, Vec3A};

use super::filing::Filing;
use super::order::Workbench;
use super::parcel::ABSENT;
use crate::mesh::{Layer, MeshOptions, Topology, VertexLayout};
use crate::track::TrackId;

/// A batch keeps no triangles here, so the few parcels near the ray are built again.
pub(super) fn pick(filing: &Filing, from: DVec3, way: DVec3) -> Option<(TrackId, f64)> {
    let form = MeshOptions {
        layout: VertexLayout::BARE,
        topology: Topology::Indexed,
        ..MeshOptions::default()
    };
    let (mut workbench, mut nearest) = (Workbench::new(form), None);
    let direction = way.try_normalize()?.as_vec3a();
    for (kind, tree) in filing
        .forest
        .trees()
        .filter(|(kind, _)| kind.layer != Layer::Sleepers)
    {
        tree.visit(&mut |tile| {
            for parcel in tile
                .parcels
                .iter()
                .filter(|parcel| parcel.error_m != ABSENT)
            {
                let far_m = parcel.bounds.middle.distance(from.as_vec3()) + parcel.bounds.reach_m();
                if parcel.bounds.distance_m(from.as_vec3a(), direction * far_m) > parcel.error_m {
                    continue;
                }
                workbench.merged.clear();
                workbench.add(&filing.snapshot, *kind, parcel, from);
                let triangles = workbench.merged.triangles(VertexLayout::BARE);
                for distance_m in triangles.filter_map(|corners| hit_m(direction, corners)) {
                    if nearest.is_none_or(|(_, nearest_m)| f64::from(distance_m) < nearest_m) {
                        nearest = Some((parcel.track, distance_m.into()));
                    }
                }
            }
        });
    }
    nearest
}

/// How far a ray from the origin runs to either face of a triangle.
fn hit_m(direction: Vec3A, [a, b, c]: [Vec3A; 3]) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let distance_m = a.dot(normal) / direction.dot(normal);
    let point = direction * distance_m;
    let is_inside = |(from, to): (Vec3A, Vec3A)| (to - from).cross(point - from).dot(normal) >= 0.0;
    (distance_m >= 0.0 && [(a, b), (b, c), (c, a)].into_iter().all(is_inside)).then_some(distance_m)
}
