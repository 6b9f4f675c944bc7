//! Any text gives attributes within range, which can be written and read back.

#![no_main]

use maszyna_track::{DVec3, Error, Network, TrackDesc, TrackKind, Uneven, UnevenLayout};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    uneven(text);
    for kind in [TrackKind::Plain, TrackKind::Switch] {
        attributes(text, kind);
    }
});

fn attributes(text: &[u8], kind: TrackKind) {
    let mut desc = TrackDesc::new(kind);
    for warning in desc
        .parse_attributes(text, DVec3::ZERO)
        .into_iter()
        .chain(desc.warnings())
    {
        assert!(!warning.contains(char::is_control));
    }
    let (written, mut again) = (desc.format_attributes(), TrackDesc::new(kind));
    // Decoded, a name can be longer than its limit, or hold a letter that parts words.
    if text.is_ascii() {
        assert_eq!(
            again.parse_attributes(&written, DVec3::ZERO),
            [""; 0],
            "{written}"
        );
        assert_eq!(again, desc, "{written}");
    }
    let added = Network::default().add(desc);
    assert!(matches!(added, Ok(_) | Err(Error::Limit(_))), "{written}");
}

fn uneven(text: &[u8]) {
    for layout in [UnevenLayout::Plain, UnevenLayout::Switch] {
        let (value, warnings) = Uneven::parse(text, layout);
        for warning in warnings {
            assert!(!warning.to_string().contains(char::is_control));
        }
        let declared = |value: Uneven| {
            let [main, branch] = [0, 1].map(|path| value.amounts(layout, path));
            let fields = [main, branch].map(|of| [of.up_mm, of.side_mm, of.cross_mm]);
            [fields.as_flattened(), &[value.dip_depth_mm(layout)]].concat()
        };
        assert!(declared(value).iter().all(|mm| (0.0..=100.0).contains(mm)));

        let token = value.to_token(layout);
        let (again, warnings) = Uneven::parse(&token, layout);
        assert_eq!(declared(again), declared(value), "{token}");
        assert!(token.is_empty() || warnings.is_empty(), "{token}");
    }
}
