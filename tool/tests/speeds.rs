//! A track's speed, which all commands share.

use serde_json::{Value, json};

use crate::grade_kit::{Site, line};
use crate::survey_kit::{along, column, switch};

fn speeds(site: &Site, args: &[&str]) -> Value {
    column(&site.json("measure", args)["tracks"], "speed_kmh")
}

#[test]
fn a_track_takes_the_speed_of_the_nearest_one_along_its_line() {
    let site = Site::with(
        &[
            along("a", 0.0, 10.0, "velocity 60"),
            along("long", 10.0, 500.0, ""),
            along("short", 500.0, 510.0, ""),
            along("typo", 510.0, 520.0, "velocity 1120"),
            along("b", 520.0, 530.0, "velocity 100"),
        ]
        .concat(),
    );
    assert_eq!(speeds(&site, &[]), json!([60.0, 60.0, 100.0, 100.0, 100.0]));
}

#[test]
fn a_switchs_velocity_holds_on_the_switch_and_a_negative_one_on_its_branch() {
    let with = |velocity| {
        let text = along("a", 0.0, 50.0, "velocity 120")
            + &switch("b", 50.0, velocity)
            + &along("c", 80.0, 400.0, "");
        speeds(&Site::with(&text), &[])
    };
    assert_eq!(with(""), json!([120.0, 120.0, 120.0, 40.0]));
    assert_eq!(with("velocity 30"), json!([120.0, 30.0, 120.0, 30.0]));
    assert_eq!(with("velocity -60"), json!([120.0, 120.0, 120.0, 60.0]));
}

#[test]
fn a_stated_speed_holds_on_its_stretch_in_every_command() {
    let site = Site::with(
        &(line("first", 0, 1, "")
            + &line("none", 1, 3, "uneven 18")
            + &line("stop", 4, 1, "velocity 1")),
    );
    site.write(
        "speeds.toml",
        "speeds = [\n{ from = 'first', to = 'stop', kmh = 70 },\n]",
    );
    let args = [
        "--speeds",
        "speeds.toml",
        "--speed",
        "-1,190",
        "1,310",
        "120",
    ];
    let expected = [70.0, 70.0, 120.0, 70.0, 1.0];
    assert_eq!(speeds(&site, &args), json!(expected));
    assert_eq!(site.json("measure", &args)["guessed_length_m"], 0.0);
    assert!(
        site.table(&args)
            .iter()
            .map(|row| row.speed_kmh)
            .eq(expected)
    );
    assert_eq!(
        column(&site.json("check", &args)["findings"], "line"),
        json!([9])
    );
}

#[test]
fn a_stated_speed_that_cannot_hold_is_refused_with_its_place() {
    let site = Site::with(&(line("a", 0, 1, "") + &line("island", 5, 1, "")));
    site.write(
        "speeds.toml",
        "speeds = [\n\n{ from = 'a', to = 'b', kmh = 70 }]",
    );
    for (args, cause) in [
        (
            &["--speeds", "speeds.toml"][..],
            "speeds.toml:3: no plain track or switch is named `b`",
        ),
        (&["--speed", "a", "island", "70"], "no track leads"),
        (&["--speed", "a", "a", "fast"], "from 1 to 500"),
        (&["--speed", "a", "a", "70", "--compat"], "--compat"),
    ] {
        site.grade_top(args).assert_refused(2, cause);
    }
}
