//! Any text is refused as a table of waves, or gives one that prints as itself and can be ridden.

#![no_main]

use maszyna_track::{
    Context, DVec3, Error, Material, MeshOptions, MeshRequest, Network, Plan, TrackDesc, TrackKind,
    Uneven, Waves,
};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let waves = match Waves::parse(text) {
        Ok(waves) => waves,
        Err(error) => return assert!(matches!(error, Error::Invalid(_) | Error::Limit(_))),
    };
    assert_eq!(Waves::parse(waves.to_string()).as_ref(), Ok(&waves));

    let mut desc = TrackDesc::new(TrackKind::Plain);
    (desc.paths[0].start, desc.paths[0].end) = (DVec3::X * 9e5, DVec3::new(9e5, 0.0, 50.0));
    desc.materials = [Some(Material::new(1)); 2];
    desc.uneven = Uneven::new(100.0);
    let mut network = Network::default();
    network.set_waves(waves);
    let id = network.add(desc).unwrap();
    let snapshot = network.commit();
    let track = snapshot.track(id).unwrap();
    let pose = track.paths()[0].pose_with_bend(25.0);
    assert!((pose.position() + pose.bend_per_m + pose.roll_rad()).is_finite());

    let mut options = MeshOptions::default();
    options.tolerance_mm = Some(20.0);
    let plan = Plan::new(&snapshot, &[MeshRequest::new(track)], options).unwrap();
    for buffer in plan.build_to_vecs(&Context::default()).unwrap() {
        let mut floats = buffer.as_chunks().0.iter().copied().map(f32::from_ne_bytes);
        assert!(floats.all(f32::is_finite));
    }
});
