//! Any text gives an `uneven` value within range, which can be written and read back.

#![no_main]

use maszyna_track::{Uneven, UnevenLayout};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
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
});
