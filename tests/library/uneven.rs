//! The `uneven` attribute, read and written.

use maszyna_track::UnevenLayout::{Plain, Switch};
use maszyna_track::{Amounts, Id14Class, Uneven, UnevenLayout};
use proptest::prelude::*;

use crate::support::cases;

fn value(text: &str, layout: UnevenLayout) -> Uneven {
    Uneven::parse(text, layout).0
}

#[test]
fn absent_fields_of_a_plain_track_take_the_first_and_the_dip_follows_the_vertical() {
    for (text, [up, side, cross, dip]) in [
        ("20", [20.0, 20.0, 20.0, 8.0]),
        ("18;10", [10.0, 18.0, 18.0, 4.0]),
        ("18;;;25;6", [18.0, 18.0, 25.0, 6.0]),
        ("0;;30", [0.0, 30.0, 0.0, 0.0]),
        (";;;;6", [0.0, 0.0, 0.0, 6.0]),
    ] {
        let read = value(text, Plain);
        assert_eq!(
            read.amounts(Plain, 0),
            Amounts::new(up, side, cross),
            "{text}"
        );
        assert_eq!(read.dip_depth_mm(Plain), dip, "{text}");
    }
}

#[test]
fn the_second_path_of_a_switch_falls_back_on_its_own_number_then_on_the_first_path() {
    for (text, expected) in [
        ("14", [[14.0, 14.0], [14.0, 14.0]]),
        ("14;35", [[14.0, 14.0], [35.0, 35.0]]),
        ("14;;5;6", [[5.0, 6.0], [5.0, 6.0]]),
        ("14;35;5;6", [[5.0, 6.0], [35.0, 35.0]]),
        ("14;35;5;6;7;8", [[5.0, 6.0], [7.0, 8.0]]),
    ] {
        let read = value(text, Switch);
        for (path, [up, side]) in expected.into_iter().enumerate() {
            assert_eq!(
                read.amounts(Switch, path),
                Amounts::new(up, side, 0.0),
                "{text}"
            );
        }
        assert_eq!(read.dip_depth_mm(Switch), 0.0);
    }
}

#[test]
fn odd_fields_are_read_as_the_simulator_does_with_a_warning() {
    for (text, meant, code, field) in [
        ("18,5", "18", "field-comma", "field 1 "),
        ("1e1;12abc", "10;12", "field-trailing-text", "field 2 "),
        ("+18;7", "0;7", "field-no-number", "field 1 "),
        ("nan;18", "0;18", "field-no-number", "field 1 "),
        ("500", "100", "in-mm", "field 1 is clamped"),
        ("5;-3", "5;0", "in-mm", "field 2 is clamped"),
        ("1;2;3;4;5;6", "1;2;3;4;5", "extra-fields", "fields past"),
    ] {
        let (read, warnings) = Uneven::parse(text, Plain);
        assert_eq!((read, warnings.len()), (value(meant, Plain), 1), "{text}");
        assert_eq!(warnings[0].code(), code, "{text}");
        assert!(warnings[0].contains(field), "{text}");
    }
}

#[test]
fn writing_keeps_inner_gaps_drops_trailing_ones_and_omits_zero() {
    assert_eq!(
        value("18;;;25;;", Plain).to_attribute(Plain),
        "uneven 18;;;25 "
    );
    assert_eq!(value(";12", Plain).to_attribute(Plain), "uneven 0;12 ");
    assert_eq!(value("0", Plain).to_attribute(Plain), "");
}

#[test]
fn id14_limits_are_linear_between_rows_and_constant_outside() {
    let limits = [5.0, 75.0, 80.0, 300.0].map(|kmh| Id14Class::C.limit_mm(kmh));
    assert_eq!(limits, [50.0, 19.5, 18.0, 6.0]);
    assert_eq!(
        [Id14Class::A, Id14Class::B].map(|class| class.limit_mm(80.0)),
        [9.0, 13.5]
    );
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn any_text_gives_a_value_in_range_that_is_written_back_without_loss(text in "[0-9;.,eE+a-]{0,24}", is_switch: bool) {
        let layout = if is_switch { Switch } else { Plain };
        let read = value(&text, layout);
        prop_assert!((0.0..=100.0).contains(&read.amounts(layout, 1).up_mm));
        prop_assert_eq!(Uneven::parse(read.to_token(layout), layout), (read, vec![]));
    }
}
