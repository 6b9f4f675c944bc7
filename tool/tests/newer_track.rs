//! The newer attributes, buckles, paths of pieces and other waves, in the commands.

use serde_json::json;

use crate::check_kit::{assert_clean, fields};
use crate::grade_kit::{Run, Site, line, wire};
use crate::survey_kit::{TOP, along, column, entry, number, path, straight, switch};

const LONGER_WAVES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/longer_waves.txt");

#[test]
fn every_command_knows_the_attributes_and_grading_keeps_them() {
    let text = along(
        "a",
        -50.0,
        50.0,
        "buckle 400;18;60 cwr 20;2;1 timbermodel Belka.t3d none blend 2 3",
    ) + &switch("b", 50.0, "frogs movablenose blades 12 0.16");
    let site = Site::with(&text);
    assert_eq!(site.findings(&[]), json!([]));
    for run in [site.run("measure", &[]), site.grade_top(&["--out", "out"])] {
        assert_eq!(run.stderr, "");
    }
    assert_eq!(site.text("out/line.scn").matches("uneven").count(), 2);
    site.grade_top(&["--overlay", "out", "--strip", "--out", "out"])
        .out();
    assert_eq!(site.text("out/line.scn"), text);
}

#[test]
fn the_car_measures_a_buckle_and_names_it_as_the_line_meets_it() {
    let site =
        Site::with(&(along("a", -10.0, 0.0, "") + &along("b", 100.0, 0.0, "buckle 400;14;30;1")));
    let track = &site.json("measure", &[])["tracks"][1];
    assert_eq!(
        fields(track, ["buckle_mm", "buckle_lobe_m", "buckle_at_m"]),
        json!([-400.0, 14.0, 80.0])
    );
    // 400 mm at the centre, less 400 cos(5π/14) cos²(5π/42) at the chord's ends.
    assert!(
        (number(&track["horizontal_mm"]) - 249.6).abs() < 0.1,
        "{track}"
    );
    assert_eq!(track["all_allowed_speed_kmh"], json!(null));
    let printed = |args| site.run("measure", args).out();
    assert!(printed(&[]).contains("Buckled: b, by 400 mm with a lobe of 14 m, at 10,70."));
    assert!(!printed(&["--route", "10,0", "10,40"]).contains("Buckled"));
}

#[test]
fn a_path_of_pieces_is_measured_and_checked_in_place_of_its_curve() {
    let (toe, knee, heel) = ([10.0, 50.0], [10.0, 60.0], [12.0, 80.0]);
    let paths = format!("{} {}", path(toe, [10.0, 80.0]), path(toe, heel));
    let pieces = format!("pieces2 2 {} {}", path(toe, knee), path(knee, heel));
    let text = [
        entry("points", "switch", &paths, &pieces),
        straight("branch", heel, [14.0, 100.0], ""),
    ];
    // The single curve would leave the toe at 3.8°, and meet the branch at 1.9°.
    assert_clean(&text);
    let tracks = Site::with(&text.concat()).json("measure", &[])["tracks"].take();
    assert_eq!(column(&tracks, "length_m"), json!([30.1, 20.1, 30.0]));
}

#[test]
fn the_printed_table_of_waves_changes_nothing_and_another_is_followed() {
    let site = Site::with(&line("none", 0, 6, "velocity 100"));
    site.write("waves.txt", Run::of(&mut site.command(&["waves"])).out());
    for args in [
        &["measure", TOP, "--uneven", "18"][..],
        &["grade", TOP, "--table"],
    ] {
        let with = |waves: &[&str]| Run::of(site.command(args).args(waves)).out();
        assert_eq!(with(&["--waves", "waves.txt"]), with(&[]));
        assert_ne!(with(&["--waves", LONGER_WAVES]), with(&[]));
    }
    site.write("waves.txt", "set y 0\n2 0.5\n");
    site.run("check", &["--waves", "waves.txt"])
        .assert_refused(2, "waves.txt: line 2");
}

#[test]
fn the_ceiling_follows_the_table_and_with_the_built_in_one_is_the_scripts() {
    let site = Site::with(
        &(line("none", 0, 6, "velocity 100").replace("new2", "old2") + &wire(0.0, 5.8, 600.0, 5.8)),
    );
    let product = |args: &[&str]| {
        let table = site.grade_top(&[&["--table"], args].concat()).out();
        table
            .split([' ', '='])
            .nth(2)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert_eq!(product(&[]), product(&["--compat"]));
    let steeper = std::fs::read_to_string(LONGER_WAVES)
        .unwrap()
        .replace("8.0 0.121", "8.0 0.9");
    site.write("steep.txt", steeper);
    assert!(product(&["--waves", "steep.txt"]) < 0.6 * product(&[]));
}
