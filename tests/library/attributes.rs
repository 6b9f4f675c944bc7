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
fn a_buckle_is_clamped_and_its_absent_fields_stay_absent() {
    use Hand::{Left, Right};
    for (token, fields, written, is_flawed) in [
        (
            "400;18;60",
            Some((400.0, Some(18.0), Some(60.0), None)),
            "400;18;60",
            false,
        ),
        (
            "250;;;-1",
            Some((250.0, None, None, Some(Left))),
            "250;;;-1",
            false,
        ),
        (
            "5000;100;-5;3",
            Some((1000.0, Some(60.0), None, Some(Right))),
            "1000;60;;1",
            true,
        ),
        (
            "300;1",
            Some((300.0, Some(4.0), None, None)),
            "300;4;",
            true,
        ),
        (
            "300;0;0;+1",
            Some((300.0, None, Some(0.0), Some(Right))),
            "300;;0;1",
            false,
        ),
        (
            "300;1e99;nan",
            Some((300.0, None, None, None)),
            "300;;",
            true,
        ),
        ("0;18;60", None, "", false),
        ("-5", None, "", true),
        ("x", None, "", true),
    ] {
        let (desc, warnings) = read(Plain, &format!("buckle {token}"));
        let got = desc
            .buckle
            .map(|it| (it.amplitude_mm, it.lobe_m, it.centre_m, it.side));
        assert_eq!((got, !warnings.is_empty()), (fields, is_flawed), "{token}");
        let written = fields.map(|_| format!("buckle {written} "));
        assert_eq!(desc.format_attributes(), written.unwrap_or_default());
    }
}

#[test]
fn a_cwr_is_clamped_and_left_out_at_its_defaults() {
    for (token, written, is_flawed) in [
        ("20;2;1", "cwr 20;2;1 ", false),
        ("22", "cwr 22;1 ", false),
        (";1.6;-1", "cwr 26;2 ", false),
        ("99;7", "cwr 60;2 ", true),
        ("-30;0", "cwr -20;0 ", true),
        ("26;1;0", "", false),
    ] {
        let (desc, warnings) = read(Plain, &format!("cwr {token}"));
        assert_eq!(
            (&*desc.format_attributes(), !warnings.is_empty()),
            (written, is_flawed)
        );
    }
}

#[test]
fn a_switch_s_attributes_are_written_in_the_simulator_s_order() {
    let text = r"TimberModel Tory\Oak.e3d None uneven 14;35 blendrails 1 3 blades;5.5;0.16 MovableNose frogs";
    let (desc, warnings) = read(Switch, text);
    assert_eq!(warnings, [""; 0]);
    assert_eq!(
        (
            desc.frogs,
            desc.movable_nose,
            desc.blades.heel_m,
            desc.blades.throw_m
        ),
        (true, true, 5.5, 0.16)
    );
    assert_eq!(
        desc.format_attributes(),
        "frogs movablenose blades 5.5 0.16 uneven 14;35 timbermodel Tory/Oak.e3d None "
    );
}

#[test]
fn what_cannot_be_heeded_gets_a_warning_and_costs_no_other_attribute() {
    for (kind, text, cause) in [
        (Plain, "frogs", "no effect"),
        (Plain, "blades 5 0.2", "no effect"),
        (Plain, "pieces2 0", "no effect"),
        (Switch, "buckle 400", "no effect"),
        (Switch, "blades -5 0", "no size"),
        (Switch, "blades 5", "lacks a value"),
        (Switch, "pieces1 1 0 0 0", "lacks a value"),
        (
            Switch,
            "pieces1 1 1e99 0 0 0 0 0 0 0 0 0 0 0 9 0 0",
            "past the limit",
        ),
        (
            Switch,
            &format!("pieces1 300{}", " 0".repeat(4500)),
            "300 pieces",
        ),
        (
            Switch,
            &format!("timbermodel {} none", "x".repeat(2000)),
            "1024 bytes",
        ),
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

#[test]
fn a_value_that_no_text_gives_is_refused() {
    let flaws: [fn(&mut TrackDesc); 7] = [
        |desc| desc.buckle = Some(Buckle::new(0.0)),
        |desc| desc.buckle = Some(Buckle::new(f32::NAN)),
        |desc| desc.buckle.insert(Buckle::new(9.0)).lobe_m = Some(3.0),
        |desc| desc.buckle.insert(Buckle::new(9.0)).centre_m = Some(f32::INFINITY),
        |desc| desc.cwr.grade = 3,
        |desc| desc.blades.throw_m = -0.1,
        |desc| desc.pieces[1] = Some([PathDesc::straight(DVec3::NAN, DVec3::ZERO)].into()),
    ];
    for (index, flaw) in flaws.into_iter().enumerate() {
        let mut desc = TrackDesc::new(Plain);
        flaw(&mut desc);
        assert!(
            matches!(Network::default().add(desc), Err(Error::Invalid(_))),
            "{index}"
        );
    }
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
