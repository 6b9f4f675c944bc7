//! Any text is refused as a rail profile, or gives one whose meshes are finite.

#![no_main]

use std::sync::Arc;

use maszyna_track::{
    Context, DVec3, Error, Material, MeshOptions, MeshRequest, Network, Plan, RailProfile,
    TrackDesc, TrackKind, Uneven,
};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let profile = match RailProfile::parse(text) {
        Ok(profile) => profile,
        Err(error) => return assert!(matches!(error, Error::Invalid(_) | Error::Limit(_))),
    };
    // A switch draws both the rail and the blade's tip.
    let mut desc = TrackDesc::new(TrackKind::Switch);
    desc.paths[0].end = DVec3::new(0.0, 0.0, 30.0);
    desc.paths[1].end = DVec3::new(2.0, 0.0, 30.0);
    desc.materials = [Some(Material::new(1)); 2];
    desc.uneven = Uneven::new(20.0);
    desc.profile = Some(Arc::new(profile));

    let mut network = Network::default();
    network.add(desc).unwrap();
    let snapshot = network.commit();
    let requests: Vec<_> = snapshot.tracks().map(MeshRequest::new).collect();
    let plan = Plan::new(&snapshot, &requests, MeshOptions::default()).unwrap();
    for buffer in plan.build_to_vecs(&Context::default()).unwrap() {
        let mut floats = buffer.as_chunks().0.iter().copied().map(f32::from_ne_bytes);
        assert!(floats.all(f32::is_finite));
    }
});
