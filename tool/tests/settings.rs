//! `NAME.track.toml`, and a scenery's own `config trackwaves`.

use serde_json::json;

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::{TOP, along, column, straight, switch};

const SETTINGS: &str = "scenery/line.track.toml";

fn site_with(settings: &str) -> Site {
    let names = ["a", "b", "none", "twin", "twin", "c"].into_iter().zip(0..);
    let site = Site::with(&String::from_iter(
        names.map(|(name, at)| line(name, at, 1, "")),
    ));
    site.write(SETTINGS, settings);
    site
}

fn other_waves(site: &Site) -> String {
    let table = Run::of(&mut site.command(&["waves"])).out();
    table.replace("set y 0", "set y 1")
}

fn poses(site: &Site, args: &[&str]) -> Run {
    Run::of(
        site.command(&["dump", "poses", TOP, "--step", "20"])
            .args(args),
    )
}

#[test]
fn each_setting_acts_as_its_flag_and_the_flag_overrides_it() {
    let site = site_with("");
    site.write("scenery/own/wear.toml", "unknown = 1");
    site.write(
        "speeds.toml",
        "speeds = [{ from = 'a', to = 'b', kmh = 90 }]",
    );
    site.write("other.toml", "speeds = []\n");
    site.write("mild.toml", "unknown = 0");
    let table = |args: &str| {
        let args = format!("--table {args}");
        site.grade_top(&Vec::from_iter(args.split_whitespace()))
            .out()
    };
    for (setting, same, other) in [
        ("gain = 0.5", "--gain 0.5", "--gain 2"),
        ("ceiling = 300", "--ceiling 300", "--ceiling 200"),
        (
            "default-speed = 80",
            "--default-speed 80",
            "--default-speed 20",
        ),
        (
            "default_speed = 80",
            "--default-speed 80",
            "--default-speed 20",
        ),
        ("uneven = 7", "--uneven 7", "--uneven 8"),
        ("uneven = '7;3'", "--uneven 7;3", "--uneven 8"),
        ("route = ['a', '0,550']", "--route a 0,550", "--route c a"),
        (
            r"wear = 'own\wear.toml'",
            "--wear scenery/own/wear.toml",
            "--wear mild.toml",
        ),
        (
            "speeds = '../speeds.toml'",
            "--speeds speeds.toml",
            "--speeds other.toml",
        ),
        (
            "[[speeds]]\nfrom = 'a'\nto = 'b'\nkmh = 90",
            "--speed a b 90",
            "--speed a b 20",
        ),
    ] {
        site.write(SETTINGS, setting);
        let flagged = |args| table(&format!("--no-settings {args}"));
        assert!(
            table("") == flagged(same) && flagged(same) != flagged(""),
            "{setting}"
        );
        assert_eq!(table(other), flagged(other), "{setting}");
    }
}

#[test]
fn every_command_says_on_standard_error_that_it_reads_the_settings_and_none_writes_over_them() {
    let site = site_with("gain = 0.5\nuneven = 9");
    for command in [
        "check",
        "mend",
        "grade",
        "measure",
        "report -o a.html",
        "export -o a.glb",
        "dump paths",
    ] {
        let run = Run::of(site.command(&Vec::from_iter(command.split(' '))).arg(TOP));
        assert!(!run.out().contains("track.toml"), "{command}");
        assert_eq!(
            run.stderr,
            format!("note: the settings are from {SETTINGS}\n")
        );
    }
    assert_eq!(
        poses(&site, &[]).out(),
        poses(&site, &["--no-settings"]).out()
    );
    site.run("check", &["--save", SETTINGS])
        .assert_refused(2, "the command reads it");

    std::fs::rename(site.path(SETTINGS), site.path(format!("{SETTINGS}.txt"))).unwrap();
    assert!(
        site.run("check", &[])
            .stderr
            .contains("toml.txt is not read")
    );
}

#[test]
fn the_root_the_accepted_and_ignored_findings_and_turnouts_are_remembered() {
    let site = Site::new();
    site.write(
        "scenery/sub/top.scm",
        "include sub/a.inc end include gone.inc end",
    );
    site.write(
        "scenery/sub/a.inc",
        along("a", 0.0, 50.1, "") + &along("b", 50.0, 100.0, "") + &switch("s", 100.0, ""),
    );
    let run = |args: &[&str]| Run::of(site.command(args).arg("scenery/sub/top.scm"));
    let settings = "root = '..'\nignore = ['missing-include']\n";
    site.write("scenery/sub/top.track.toml", settings);
    run(&["check", "--format", "keys", "--save", "scenery/sub/ok.txt"]).assert_refused(1, "");
    let keys = site.text("scenery/sub/ok.txt");
    let key = keys.split('#').next().unwrap();

    for accepted in [
        "'ok.txt'".into(),
        format!("[\n'{key}', 'warning kink 1,1',\n]"),
    ] {
        site.write(
            "scenery/sub/top.track.toml",
            format!("{settings}accepted = {accepted}"),
        );
        assert!(run(&["check"]).out().contains("1 finding is accepted"));
        assert!(
            run(&["report", "-o", "a.html"])
                .out()
                .contains("0 errors and 0 warnings")
        );
    }
    assert!(
        run(&["check"])
            .stderr
            .contains("top.track.toml:4: no finding has this key")
    );

    let visible = site
        .text("scenery/sub/a.inc")
        .replace("novis", "vis rail 4 bed 0.2 0.5 1.1");
    site.write("scenery/sub/a.inc", visible);
    let asked = run(&["dump", "sleepers", "--turnouts"]).out();
    assert_ne!(run(&["dump", "sleepers"]).out(), asked);
    site.write("scenery/sub/top.track.toml", "root = '..'\nturnouts = true");
    assert_eq!(run(&["dump", "sleepers"]).out(), asked);
}

/// A main line from `a` to `b`, and a loop beside it.
fn site_with_loop(settings: &str) -> Site {
    let facing = switch("s2", 0.0, "")
        .replace("10 0.2 0 0", "10 0.2 210 0")
        .replace(" 30 0", " 180 0");
    let site = Site::with(
        &[
            along("a", 0.0, 50.0, ""),
            switch("s1", 50.0, ""),
            along("main", 80.0, 180.0, ""),
            straight("loop", [11.5, 80.0], [11.5, 180.0], ""),
            facing.replace("0 0 10  -1 0 -10", "0 0 -10  -1 0 10"),
            along("b", 210.0, 260.0, ""),
        ]
        .concat(),
    );
    site.write(SETTINGS, settings);
    site
}

#[test]
fn via_chooses_the_way_of_a_speed() {
    let speeds = |via| {
        let site = site_with_loop(&format!(
            "speeds = [{{ from = 'a', via = [{via}], to = 'b', kmh = 30 }}]"
        ));
        json!(Vec::from_iter(
            site.table(&[])[2..4].iter().map(|row| row.speed_kmh)
        ))
    };
    assert_eq!(speeds(""), json!([30.0, 40.0]));
    assert_eq!(speeds("'loop'"), json!([40.0, 30.0]));
    assert_eq!(speeds("'11.5,100'"), json!([40.0, 30.0]));
}

#[test]
fn a_stretch_has_its_own_condition_which_a_refresh_follows_but_never_over_a_hand_value() {
    let site = site_with_loop("");
    let values = |settings: &str| {
        site.write(SETTINGS, format!("ceiling = 5000\n{settings}"));
        site.grade_top(&["--refresh", "--write"]).out();
        let text = site.text(TOP);
        let words = text
            .lines()
            .map(|line| line.split(" uneven ").nth(1).unwrap());
        Vec::from_iter(words.map(|rest| rest.split(' ').next().unwrap().to_owned()))
    };
    let (plain, halved) = (values(""), values("gain = 0.5"));
    let now = values(
        "straight = ['10,235']
         stretches = [
             { from = 'a', via = ['loop'], to = 'b', gain = 0.5 },
             { from = '10,25', to = 'a', uneven = '25' },
         ]",
    );
    assert_eq!(
        [&now[0], &now[2], &now[3], &now[5]],
        ["25", &plain[2], &halved[3], "0"]
    );
    assert!(plain[3] != halved[3] && values("") == plain);

    site.write(TOP, site.text(TOP).replacen(&plain[0], "3", 1));
    let now = values("uneven = 7\nstretches = [{ from = 'a', to = 'main', uneven = 9 }]");
    assert_eq!([&now[0], &now[2], &now[3]], ["3", "9", "7"]);
}

#[test]
fn a_line_in_a_file_of_speeds_stays_on_its_track_when_mend_removes_an_entry_above() {
    let site = Site::with(&(line("none", 0, 1, "") + &line("none", 0, 4, "")));
    site.write(
        "speeds.toml",
        "speeds = [{ from = 'line.scn:10', to = 'line.scn:10', kmh = 90 }]",
    );
    site.write(
        "gone.toml",
        "speeds = [{ from = 'line.scn:1', to = 'line.scn:4', kmh = 90 }]",
    );
    site.run("mend", &["--write"]).out();
    let tracks = &site.json("measure", &["--speeds", "speeds.toml"])["tracks"];
    assert_eq!(column(tracks, "speed_kmh"), json!([40.0, 40.0, 90.0, 40.0]));
    site.run("measure", &["--speeds", "gone.toml"])
        .assert_refused(2, "gone.toml:1: there is no plain track");
}

#[test]
fn a_fault_under_a_row_of_speeds_is_shown_and_mended_but_stops_grading() {
    let row = "speeds = [{ from = 'a', to = 'b', kmh = 120 }]";
    let [a, b] = [line("a", 0, 1, ""), line("b", 1, 1, "")];
    let gap = a.clone() + &b.replace("0.2 100 ", "0.2 100.3 ");
    for (text, code) in [(gap, "unlinked-ends"), (a + &b + &b, "duplicate-track")] {
        for settings in [row, "speeds = 'speeds.toml'"] {
            let site = Site::with(&text);
            site.write(SETTINGS, settings);
            site.write("scenery/speeds.toml", row);
            let check = site.run("check", &["--save", "found.txt"]);
            assert!(site.text("found.txt").contains(code));
            assert!(check.stderr.contains(".toml:1: this speed is left out"));
            site.run("report", &["-o", "page.html"]).out();
            site.run("grade", &[]).assert_refused(2, ".toml:1: ");
            site.run("mend", &["--write"]).out();
            let tracks = &site.json("measure", &[])["tracks"];
            assert_eq!(column(tracks, "speed_kmh"), json!([120.0, 120.0]));
        }
    }
}

#[test]
fn a_mistake_gets_its_line_and_its_cause_in_both_languages() {
    let site = site_with("");
    for (mistake, english, polish) in [
        ("gain = 0,9", "write 0.9", "z kropką; wpisz 0.9"),
        (
            "gain = '0,9'",
            "gain: expected a number from 0 to 10",
            "z kropką",
        ),
        (
            "stretches = [{ from = 'a', to = 'b', gain = 0,5 }]",
            "write 0.5",
            "wpisz 0.5",
        ),
        (
            r#"waves = "C:\MaSzyna\fale.txt""#,
            "with `/`",
            "ścieżkę z `/`",
        ),
        (r#"waves = "tables\new.txt""#, "with `/`", "ścieżkę z `/`"),
        (r#"root = "..\""#, "with `/`", "ścieżkę z `/`"),
        ("gian = 1", "did you mean `gain`?", "czy chodzi o `gain`?"),
        (
            "speeds = [{ from = 'a', to = 'b', khm = 1 }]",
            "mean `kmh`",
            "o `kmh`",
        ),
        ("colour = 1", "one of: root, waves", "do wyboru są: root"),
        ("ignore = ['kinks']", "mean `kink`", "o `kink`"),
        (
            "gain = '0.9'",
            "gain: expected a number, without",
            "bez cudzysłowu",
        ),
        ("wear = ''", "path is empty", "jest pusta"),
        ("gain = 11", "from 0 to 10", "od 0 do 10"),
        ("gain = nan", "from 0 to 10", "od 0 do 10"),
        ("straight = 'a'", "straight: expected a list", "podaj listę"),
        ("straight = [a]", r#"quotes: "a""#, "prosty cudzysłów"),
        (
            "waves = „fale.txt”",
            r#"quotes: "fale.txt""#,
            "prosty cudzysłów",
        ),
        (
            "speeds = [{ from = 0,450 }]",
            r#"quotes: "0,450""#,
            r#""0,450""#,
        ),
        ("turnouts = 'yes'", "`true` or `false`", "`true` albo"),
        ("near = 0.5", "`near` is given twice", "dwa razy"),
        ("gain 0.9", "`key = value`", "`klucz = wartość`"),
        ("straight = ['a]", "closing quote", "zamykającego"),
        (
            "straight = ['a',\n'b'",
            "`[` is never closed",
            "nie został zamknięty",
        ),
        (
            "straight = ['a' 'b']",
            "comma is missing",
            "brakuje przecinka",
        ),
        (
            "speeds = [{ from = 'a', to = 'b' }]",
            "`kmh` is missing",
            "brakuje `kmh`",
        ),
        (
            "stretches = [{ from = 'a', to = 'b' }]",
            "`gain` or `uneven`",
            "albo `gain`",
        ),
        (
            "route = ['a', 'c']\nuneven = 3",
            "`stretches`",
            "`stretches`",
        ),
        ("route = ['a']", "two places", "dwa miejsca"),
        (
            "wear = 'gone.toml'",
            "cannot read scenery/gone.toml",
            "nie ma takiego pliku",
        ),
        ("straight = ['line.scn:4']", r#"write "b""#, r#"tego "b""#),
        (
            "straight = ['line.scn:7']",
            r#"write "0,250""#,
            r#"tego "0,250""#,
        ),
        (
            "straight = ['4,150']",
            r#"4 m from the nearest track; if you mean that one, write "0,150""#,
            "4 m od",
        ),
        ("straight = ['z']", "named `z`", "nie nazywa się `z`"),
        (
            "route = ['a', 'twin']",
            r#"such as "0,350""#,
            "oznacza 2 tory",
        ),
        (
            "speeds = [{ from = 'line.scn:1', to = 'b', kmh = 9 }]",
            r#"write "a""#,
            "wskaże inny tor",
        ),
    ] {
        site.write(SETTINGS, format!("near\u{a0}= 0.6\r\n# żółw\r{mistake}\n"));
        for (language, cause) in [("en", english), ("pl", polish)] {
            let run = site.grade_top(&["--lang", language]);
            run.assert_refused(2, &format!("{SETTINGS}:3: "));
            run.assert_refused(2, cause);
        }
    }
}

#[test]
fn an_empty_table_of_wear_is_refused() {
    let site = site_with("");
    for text in ["", "# nothing\n", "ballast = []"] {
        site.write("wear.toml", text);
        site.grade_top(&["--wear", "wear.toml"])
            .assert_refused(2, "wear.toml:1: the table of wear is empty");
    }
}

#[test]
fn the_scenery_s_own_table_of_waves_is_found_as_the_simulator_finds_it_or_else_beside_it() {
    let tracks = line("a", 0, 2, "uneven 18");
    let site = Site::with(&tracks);
    site.write("tables/Own.txt", other_waves(&site));
    site.write(
        "scenery/tables/Own.txt",
        "hidden by the one in the simulator's folder",
    );
    site.write("scenery/beside.txt", other_waves(&site));
    site.write("built-in.txt", Run::of(&mut site.command(&["waves"])).out());
    let (built_in, own) = (
        poses(&site, &[]).out(),
        poses(&site, &["--waves", "tables/Own.txt"]).out(),
    );
    assert_ne!(built_in, own);

    for (config, expected, warning) in [
        (r"TrackWaves tables\Own.txt", &own, ""),
        ("trackwaves beside.txt", &own, ""),
        ("trackwaves beside.txt trackwaves none", &built_in, ""),
        (
            "trackwaves beside.txt trackwaves gone.txt",
            &own,
            "line.scn:7: `trackwaves` is passed over",
        ),
        ("trackwaves line.scn", &built_in, "line.scn: line 1"),
    ] {
        site.write(TOP, format!("{tracks}config {config} endconfig"));
        let run = poses(&site, &[]);
        assert!(run.out() == *expected, "{config}");
        assert!(
            run.stderr.contains(warning) && run.stderr.is_empty() == warning.is_empty(),
            "{}",
            run.stderr
        );
        assert!(poses(&site, &["--waves", "built-in.txt"]).out() == built_in);
    }
    site.write(SETTINGS, "waves = 'beside.txt'");
    assert!(poses(&site, &[]).out() == own);
}

#[test]
fn view_follows_settings_that_appear_the_files_that_they_name_and_the_scenery_s_waves() {
    let site = Site::with(&(line("a", 0, 2, "uneven 18") + "config trackwaves own.txt endconfig"));
    site.write("lists/speeds.toml", "speeds = []");
    let mut view = site.view(&[]);
    for (name, text) in [
        (
            SETTINGS,
            "speeds = '../lists/speeds.toml'\ndefault-speed = 70".into(),
        ),
        (
            "lists/speeds.toml",
            "speeds = [{ from = '0,1', to = '0,199', kmh = 90 }]".into(),
        ),
        ("own.txt", other_waves(&site)),
    ] {
        let before = view.data();
        site.write(name, text);
        while view.data() == before {
            view.await_news();
        }
    }
}
