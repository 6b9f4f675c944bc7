//! Any text reads as a scenery or is past a limit, and its tracks can be settled and ridden,
//! with turnouts or without.
//!
//! Form feeds split the input into the scenery and the files `a` and `b`, which it may include.

#![no_main]

use maszyna_track::{Error, Network, ReadOptions, Scenery, Turnouts};

const FORM_FEED: u8 = 12;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut options = ReadOptions::default();
    options.surroundings = true;
    // Without a slash, an include cannot leave the folder.
    if !input.contains(&FORM_FEED) || input.iter().any(|byte| b"/\\".contains(byte)) {
        return read(input, &options);
    }
    let folder = tempfile::tempdir().unwrap();
    let mut texts = input.splitn(3, |&byte| byte == FORM_FEED);
    let top = texts.next().unwrap();
    for (name, text) in ["a", "b"].into_iter().zip(texts) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    options.root = Some(folder.path().into());
    read(top, &options);
});

fn read(text: &[u8], options: &ReadOptions) {
    let scenery = match Scenery::parse("top", text, options) {
        Ok(scenery) => scenery,
        Err(error) => return assert!(matches!(error, Error::Limit(_)), "{error}"),
    };
    for warning in scenery.warnings() {
        assert!(!warning.message.contains(char::is_control));
        assert!(warning.place.line() > 0 && !scenery.locate(warning.place).is_empty());
        scenery.file(warning.place).excerpt(warning.place);
        if let Some(fix) = &warning.fix {
            let edit = (fix.place.span(), &*fix.text);
            scenery.file(fix.place).edited([edit]).unwrap();
        }
    }
    let mut settings = scenery.settings();
    settings.turnouts = [Turnouts::Off, Turnouts::Marked, Turnouts::All][text.len() % 3];
    let mut network = Network::new(settings).unwrap();
    scenery.add_to(&mut network);
    let snapshot = network.commit();
    for path in snapshot.tracks().flat_map(|track| track.paths()) {
        for share in [0.0, 0.3, 1.0] {
            let pose = path.pose_with_bend(share * path.length_m());
            let sum = pose.design_position + pose.displacement + pose.bend_per_m;
            assert!((sum + pose.yaw_rad + pose.pitch_rad + pose.cant_rad).is_finite());
        }
    }
}
