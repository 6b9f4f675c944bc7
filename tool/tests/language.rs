//! Polish: how it is chosen, what it changes, and what it leaves alone.

use std::collections::BTreeSet;
use std::path::Path;

use crate::cases::case;
use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;

/// The status, the output and the messages of a command line.
fn said(site: &Site, args: &str, language: &str) -> (Option<i32>, String, String) {
    let args = Vec::from_iter(args.split(' ').chain([TOP, "--lang", language]));
    let output = site.command(&args).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, err)
}

fn cases() -> impl Iterator<Item = Site> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let sceneries = paths.filter(|path| path.extension() == Some("scn".as_ref()));
    sceneries.map(|path| case(path.file_stem().unwrap().to_str().unwrap()))
}

#[test]
fn the_flag_comes_before_the_variable_and_that_before_the_system() {
    let site = Site::with(&line("a", 0, 1, ""));
    let is_polish = |system: &str, variable: &str, args: &[&str]| {
        let mut command = site.command(args);
        command.env("LANGUAGE", system);
        let output = command.env("MASZYNA_TRACK_LANG", variable).output();
        let output = output.unwrap();
        assert!(output.status.success());
        output.stdout.starts_with(b"Sprawdzono 1 tor ")
    };
    assert!(is_polish("en_GB", "pl", &["check", TOP]));
    assert!(is_polish("en_GB", "en", &["--lang", "pl", "check", TOP]));
    assert!(is_polish("en_GB", "en", &["check", TOP, "--lang=PL"]));
    assert!(!is_polish("pl_PL", "pl", &["check", TOP, "--lang", "en"]));
    assert!(!is_polish("pl_PL", "en", &["check", TOP]));
    // Other systems do not keep their language in a variable.
    if cfg!(target_os = "linux") {
        assert!(is_polish("pl_PL.UTF-8", "", &["check", TOP]));
        assert!(!is_polish("de_DE", "", &["check", TOP]));
    }
}

#[test]
fn what_tools_read_is_the_same_in_both_languages() {
    let names = ["overlap_advice", "random_set", "velocity_typo", "ctrl_z"];
    for site in names.map(case) {
        for args in [
            "check --format json",
            "check --format csv",
            "check --format excel",
            "check --format keys",
            "measure --uneven 60 --format json",
            "measure --uneven 60 --format csv --by track",
            "measure --samples -",
            "grade --table",
            "grade --table --format excel",
            "dump paths",
        ] {
            let [english, polish] = ["en", "pl"].map(|language| said(&site, args, language));
            assert_ne!(english.1, "", "{args}: {}", english.2);
            assert_eq!((english.0, english.1), (polish.0, polish.1), "{args}");
        }
    }
}

#[test]
fn a_typo_in_a_file_of_speeds_is_placed_in_polish() {
    let site = Site::with(&line("a", 0, 1, ""));
    site.write("speeds.toml", "\nspeeds 80");
    let run = site.run("check", &["--speeds", "speeds.toml", "--lang", "pl"]);
    run.assert_refused(2, "speeds.toml:2: wpisz `klucz = wartość`");
}

#[test]
fn in_polish_no_english_is_left_and_codes_keys_and_flags_stay() {
    const ENGLISH: [&str; 12] = [
        "the", "is", "and", "of", "with", "has", "at", "in", "for", "tracks", "not", "are",
    ];
    let flags_and_codes = |text: &str| {
        let words = text.split([' ', '\n', ',', ';', ':', '.', '(', ')', '`']);
        let flags = words.filter(|word| word.starts_with("--"));
        let keys = text.lines().map(str::trim);
        let keys = keys.filter_map(|line| line.strip_prefix("= ")?.split_once(':'));
        let codes = text.lines();
        let codes = codes.filter_map(|line| line.split_once("]:")?.0.split_once('['));
        let names = keys.chain(codes).map(|(_, name)| name);
        BTreeSet::from_iter(flags.chain(names).map(String::from))
    };
    for site in cases() {
        for command in ["check", "mend", "grade", "measure --uneven 30"] {
            let [english, polish] = ["en", "pl"].map(|language| {
                let (_, out, err) = said(&site, command, language);
                out + &err
            });
            assert_eq!(flags_and_codes(&english), flags_and_codes(&polish));
            // Lines with a bar quote the scenery, and so does a comment in a diff.
            let lines = polish
                .lines()
                .filter(|line| !line.contains(" | ") && !line.starts_with(" //"));
            let mut words = lines.flat_map(str::split_whitespace);
            assert_eq!(words.find(|word| ENGLISH.contains(word)), None, "{polish}");
        }
    }
}

#[test]
fn help_in_polish_has_the_examples_and_no_english() {
    for command in ["--help", "grade --help", "dump -h"] {
        let (site, args) = (Site::new(), Vec::from_iter(command.split(' ')));
        let help = Run::of(site.command(&args).env("MASZYNA_TRACK_LANG", "pl")).out();
        let is_english =
            |word: &&str| ["the", "and", "Usage:", "Options:", "[default:"].contains(word);
        assert_eq!(help.split_whitespace().find(is_english), None);
        assert!(help.contains("Przykłady:\n  maszyna-track "), "{help}");
    }
}

#[test]
fn wrong_use_is_told_in_polish() {
    for (args, words) in [
        (
            &["chek"][..],
            "nieznane polecenie `chek`; może chodzi o `check`?",
        ),
        (&["check"], "brakuje: <FILE>..."),
        (
            &["check", "--demo", "--format", "xml"],
            "[do wyboru: text, json",
        ),
        (
            &["grade", "--demo", "--strip", "--regrade"],
            "nie może wystąpić razem",
        ),
    ] {
        Run::of(Site::new().command(args).args(["--lang", "pl"])).assert_refused(2, words);
    }
}
