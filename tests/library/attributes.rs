//! The attributes other than `uneven`, read and written.

use glam::dvec3;
use maszyna_track::TrackKind::{Plain, Road, Switch};
use maszyna_track::*;
use proptest::prelude::*;

use crate::support::cases;

fn read(kind: TrackKind, text: &str) -> (TrackDesc, Vec<String>) {
    let mut desc = TrackDesc::new(kind);
    let warnings = desc.parse_attributes(text, DVec3::ZERO);
    (desc, warnings)
}

#[test]
fn a_switch_s_attributes_are_written_in_the_simulator_s_order() {
    let text = r"TimberModel Tory\Oak.e3d None uneven 14;35 blendrails 1 3 blades;5.5;0.16 MovableNose frogs";
    let (desc, warnings) = read(Switch, text);
    assert_eq!(warnings, [""; 0]);

    assert_eq!(
        desc.format_attributes(),
        "frogs movablenose blades 5.5 0.16 uneven 14;35 timbermodel Tory/Oak.e3d None "
    );
}

#[test]
fn what_cannot_be_heeded_gets_a_warning_and_costs_no_other_attribute() {
    let far = "pieces1 1 1e99 0 0 0 0 0 0 0 0 0 0 0 9 0 0";
    let many = format!("pieces1 300{}", " 0".repeat(4500));
    let long = format!("timbermodel {} none", "x".repeat(2000));
    for (kind, text, cause) in [
        (Plain, "frogs", "no effect"),
        (Plain, "blades 5 0.2", "no effect"),
        (Plain, "pieces2 0", "no effect"),
        (Switch, "buckle 400", "no effect"),
        (Switch, "blades -5 0", "no size"),
        (Switch, "blades 5", "lacks a value"),
        (Switch, "pieces1 1 0 0 0", "lacks a value"),
        (Switch, far, "past the limit"),
        (Switch, &many, "300 pieces"),
        (Switch, &long, "1024 bytes"),
        (Switch, "grooved 1 2", "no attribute"),
    ] {
        let (desc, warnings) = read(kind, &format!("{text} uneven 7"));
        assert!(
            matches!(&warnings[..], [only] if only.contains(cause)),
            "{warnings:?}"
        );
        assert_eq!(desc.format_attributes(), "uneven 7 ", "{cause}");
    }
}

#[test]
fn a_kind_writes_only_what_it_heeds() {
    let mut desc = read(Plain, "uneven 5 buckle 400 cwr 22 timbermodel a b").0;
    desc.kind = Road;
    assert_eq!(desc.format_attributes(), "");
}

#[test]
fn the_origin_moves_the_points_of_pieces_and_not_their_controls() {
    let mut desc = TrackDesc::new(Plain);
    desc.parse_attributes(
        "pieces1 1  1 2 3 4  5 6 7  8 9 10  11 12 13 14.1  15",
        dvec3(100.0, 0.0, 0.5),
    );
    assert_eq!(
        desc.format_attributes(),
        "pieces1 1 101 2 3.5 4 5 6 7 8 9 10 111 12 13.5 14.1 15 "
    );
}

/// The C ABI's sweep tries the other values that no text gives. To it, this one means no buckle.
#[test]
fn a_buckle_of_no_amplitude_is_refused() {
    let mut desc = TrackDesc::new(Plain);
    desc.buckle = Some(Buckle::new(0.0));
    assert!(matches!(
        Network::default().add(desc),
        Err(Error::Invalid(_))
    ));
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn any_text_gives_a_sound_description_that_is_written_back_without_loss(
        text in r#"((buckle|cwr|uneven) [0-9;.,e+-]{0,14} |blades( [0-9.e-]{1,4}){2} |frogs |movablenose |timbermodel( "[a/\\ ;*ż(]{1,5}x"| [A/\\ż]{1,4}){2} |pieces[12] 1( -?[0-9]{1,2}\.[0-9]{0,9}){15} ){0,6}"#,
        is_switch: bool,
    ) {
        let kind = if is_switch { Switch } else { Plain };
        let desc = read(kind, &text).0;
        prop_assert_eq!(read(kind, &desc.format_attributes()), (desc.clone(), vec![]));
        prop_assert!(Network::default().add(desc).is_ok());
    }
}

#[test]
fn a_timber_model_named_like_a_keyword_is_written_back_whole() {
    let mut desc = TrackDesc::new(Plain);
    desc.timber_model = Some(TimberModel::new("frogs", "a \"b\"").unwrap());
    assert_eq!(read(Plain, &desc.format_attributes()), (desc, vec![]));
}
