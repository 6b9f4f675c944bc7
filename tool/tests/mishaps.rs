//! Kills, full disks and other commands, at every step of a write. `mishap.c` brings them about.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grade_kit::{Run, Site, line};
use crate::in_place::{FILES, flawed_site};
use crate::survey_kit::TOP;

const PROGRAM: &str = env!("CARGO_BIN_EXE_maszyna-track");
const GRADE: &[&str] = &["grade", TOP, "--write"];
const UNDO: &[&str] = &["undo", TOP];

static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
    let shim = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("mishap.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tool/tests/mishap.c");
    Run::of(
        Command::new("cc")
            .args(["-shared", "-fPIC", source, "-o"])
            .arg(&shim),
    )
    .out();
    shim
});

fn with_mishap<'a>(command: &'a mut Command, mishap: &str, step: usize) -> &'a mut Command {
    command.env("LD_PRELOAD", &*SHIM).env("MISHAP", mishap);
    command.env("MISHAP_AT", step.to_string())
}

impl Site {
    /// `None` if the command ends before that step.
    fn suffer(&self, args: &[&str], mishap: &str, step: usize) -> Option<Run> {
        let run = Run::of(with_mishap(&mut self.command(args), mishap, step));
        run.stderr.contains("mishap\n").then_some(run)
    }

    /// All files but those of the history.
    fn state(&self) -> BTreeMap<String, Vec<u8>> {
        let mut files = self.files();
        let is_kept = |name: &str| {
            ["/history/", "/lock", "/.gitignore"]
                .iter()
                .any(|it| name.contains(it))
        };
        files.retain(|name, _| !is_kept(name));
        files
    }

    fn next_command(&self, args: &[&str]) {
        Run::of(self.command(&["dump", "paths", TOP]).args(args)).out();
    }
}

fn linked_site() -> Site {
    let site = flawed_site();
    std::fs::hard_link(site.path(FILES[1]), site.path("twin")).unwrap();
    site
}

fn graded_site() -> Site {
    let site = linked_site();
    Run::of(&mut site.command(GRADE)).out();
    site
}

fn site_with_copies() -> Site {
    let site = flawed_site();
    site.grade_top(&["--out", "out"]).out();
    site
}

fn assert_all_or_nothing(site: fn() -> Site, args: &[&str], next: &[&str], mishaps: &[&str]) {
    let whole = site();
    let before = whole.state();
    Run::of(&mut whole.command(args)).out();
    let after = whole.state();
    assert!(before != after);
    for mishap in mishaps {
        let mut site_in_hand = site();
        for step in 0.. {
            let Some(run) = site_in_hand.suffer(args, mishap, step) else {
                assert!(step > 10, "{mishap}");
                break;
            };
            site_in_hand.next_command(next);
            let now = site_in_hand.state();
            let is_right = match run.status {
                Some(0) => now == after,
                Some(1) => now == before,
                _ => now == before || now == after,
            };
            assert!(
                is_right,
                "{mishap} at {step}: {} {:?}",
                run.stderr,
                now.keys()
            );
            if now == after || !site_in_hand.path("scenery/.maszyna-track/history").exists() {
                site_in_hand = site();
            }
        }
    }
}

#[test]
fn a_write_in_place_changes_all_files_or_none_wherever_it_is_cut_short() {
    assert_all_or_nothing(linked_site, GRADE, &[], &["kill", "full", "fail"]);
}

#[test]
fn so_does_undo() {
    assert_all_or_nothing(graded_site, UNDO, &[], &["kill"]);
}

#[test]
fn so_does_a_write_of_copies() {
    let args = ["grade", TOP, "--out", "out", "--gain", "0.5"];
    assert_all_or_nothing(site_with_copies, &args, &["--overlay", "out"], &["kill"]);
}

/// Killed when the first of its files is replaced, and the last is not.
fn half_written_site() -> Site {
    static STEP: LazyLock<usize> = LazyLock::new(|| {
        (0..)
            .find(|&step| killed_at(step).text(FILES[0]).contains("uneven"))
            .unwrap()
    });
    fn killed_at(step: usize) -> Site {
        let site = flawed_site();
        site.suffer(GRADE, "kill", step).unwrap();
        site
    }
    let site = killed_at(*STEP);
    assert!(!site.text(FILES[2]).contains("uneven"));
    site
}

#[test]
fn taking_a_killed_write_back_may_be_killed_too() {
    let before = flawed_site().state();
    for step in 0.. {
        let site = half_written_site();
        let run = site.suffer(&["dump", "paths", TOP], "kill", step);
        site.next_command(&[]);
        assert!(site.state() == before, "{step}");
        if run.is_none() {
            break;
        }
    }
}

#[test]
fn a_killed_write_is_completed_if_one_of_its_values_was_edited_since() {
    let site = half_written_site();
    let edited = site.text(FILES[0]).replace("uneven ", "uneven 1");
    site.write(FILES[0], &edited);
    assert!(
        site.run("measure", &[])
            .stderr
            .contains("has now been completed")
    );
    assert_eq!(site.text(FILES[0]), edited);
    assert!(site.text(FILES[2]).contains("uneven"));
}

#[test]
fn edits_that_bar_both_ways_stay_and_so_do_both_texts_of_the_write() {
    let site = half_written_site();
    let first = site.text(FILES[0]).replace("uneven ", "uneven 1");
    let last = site.text(FILES[2]).replace("endtrack", "uneven 3 endtrack");
    site.write(FILES[0], &first);
    site.write(FILES[2], &last);
    assert!(site.run("measure", &[]).stderr.contains("unfinished-1"));
    assert_eq!([site.text(FILES[0]), site.text(FILES[2])], [first, last]);
    let backup = site.text("scenery/.maszyna-track/unfinished-1/before/line.scn");
    assert_eq!(backup, flawed_site().text(TOP));
    assert!(!site.run("measure", &[]).stderr.contains("cut short"));
}

#[test]
fn a_file_that_is_saved_during_the_write_is_not_written() {
    let (mut refusals, mut misses) = (0, 0);
    for step in 0.. {
        let site = flawed_site();
        let edit = format!("echo '// mine' >> {}", FILES[1]);
        let Some(run) = site.suffer(GRADE, &edit, step) else {
            break;
        };
        let graded = FILES.map(|file| site.text(file).contains("uneven"));
        assert_eq!(graded, [run.status == Some(0); 3]);
        refusals += usize::from(run.stderr.contains("has changed since it was read"));
        misses += usize::from(!site.text(FILES[1]).ends_with("// mine\n"));
    }
    // No check can come between the last one and the renaming of that very file.
    assert!(refusals > 10 && misses == 1, "{refusals} {misses}");
}

#[test]
fn of_two_commands_that_read_the_same_files_only_one_writes() {
    let site = flawed_site();
    let other = format!("'{PROGRAM}' mend {TOP} --write > /dev/null");
    let run = site.suffer(GRADE, &other, 0).unwrap();
    run.assert_refused(1, "has changed since it was read");
    let mended = flawed_site();
    mended.run("mend", &["--write"]).out();
    assert!(site.state() == mended.state());
}

#[test]
fn a_command_waits_for_a_write_that_is_under_way() {
    let site = flawed_site();
    // The other command runs on, and the write goes on once that waits for the lock.
    let other = format!(
        "'{PROGRAM}' dump paths {TOP} > seen & while ! grep -q -- \"-> FLOCK.* $! \" /proc/locks; do kill -0 $! || exit 1; done"
    );
    site.suffer(GRADE, &other, 12).unwrap().out();
    assert_eq!(
        site.text("seen"),
        Run::of(&mut site.command(&["dump", "paths", TOP])).out()
    );
}

#[test]
fn ctrl_c_takes_a_write_back_at_once_and_an_ignored_hang_up_does_nothing() {
    // The pause lets the program's handler run.
    let (site, interrupt) = (flawed_site(), "kill -INT $PPID; sleep 0.3");
    let before = site.state();
    for args in [GRADE, &["report", TOP, "-o", "page.html"]] {
        let step = if args == GRADE { 6 } else { 0 };
        site.suffer(args, interrupt, step)
            .unwrap()
            .assert_refused(130, "");
        assert!(site.state() == before);
    }

    let mut nohup = crate::grade_kit::in_english("nohup");
    nohup.current_dir(site.path("")).arg(PROGRAM).args(GRADE);
    Run::of(with_mishap(&mut nohup, "kill -HUP $PPID; sleep 0.1", 6)).out();
    assert!(site.text(TOP).contains("uneven"));
}

#[test]
fn the_hidden_file_of_a_killed_output_goes_with_the_next_one_in_its_folder() {
    let site = flawed_site();
    site.suffer(&["report", TOP, "-o", "a.html"], "kill", 0)
        .unwrap();
    let hidden = || {
        site.files()
            .keys()
            .filter(|name| name.ends_with(".tmp"))
            .count()
    };
    assert_eq!(hidden(), 1);
    let other = format!("'{PROGRAM}' check {TOP} --save found.txt; test -f found.txt");
    site.suffer(&["report", TOP, "-o", "b.html"], &other, 0)
        .unwrap()
        .out();
    assert_eq!(hidden(), 0);
}

#[derive(Clone, Debug)]
enum Act {
    /// In this file, at the place with this number, of this kind.
    Edit(usize, usize, usize),
    /// The command with this index, which may be killed at a step.
    Run(usize, Option<usize>),
}

const COMMANDS: [&[&str]; 9] = [
    &["mend", TOP, "--write"],
    GRADE,
    &["grade", TOP, "--write", "--gain", "0.5", "--straight", "b"],
    UNDO,
    UNDO,
    &["mend", TOP, "--out", "out"],
    &["grade", TOP, "--overlay", "out", "--out", "out"],
    &["grade", TOP, "--out", "out"],
    &["mend", TOP, "--overlay", "out", "--write"],
];

fn act() -> impl Strategy<Value = Act> {
    prop_oneof![
        2 => (0..6_usize, 0..9_usize, 0..4_usize).prop_map(|(file, at, kind)| Act::Edit(file, at, kind)),
        3 => (0..COMMANDS.len(), prop::option::weighted(0.4, 8..26_usize))
            .prop_map(|(command, step)| Act::Run(command, step)),
    ]
}

/// Returns the edited text, and a word that shows the edit.
fn edited(text: &str, at: usize, kind: usize, number: usize) -> (String, String) {
    let mark = format!("mine{number}_");
    let (before, new) = match kind {
        0 => ("node ", format!("// {mark}\n")),
        1 => ("endtrack", format!("event1 {mark} ")),
        2 => ("rail_used1", mark.clone()),
        _ => ("node ", line(&mark, 100 + 2 * number as i32, 1, "")),
    };
    let places = Vec::from_iter(text.match_indices(before).map(|(offset, _)| offset));
    let (start, rest) = text.split_at(places[at % places.len()]);
    (format!("{start}{new}{rest}"), mark)
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(20), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn every_hand_edit_outlasts_any_series_of_writes_undos_and_kills(acts in prop::collection::vec(act(), 14)) {
        let (site, mut marks) = (flawed_site(), Vec::new());
        for (number, act) in acts.iter().enumerate() {
            match *act {
                Act::Edit(file, at, kind) => {
                    let copy = FILES[file % 3].replace("scenery", "out");
                    let is_copy = file >= 3 && site.path(&copy).exists();
                    let name = if is_copy { copy } else { FILES[file % 3].into() };
                    let (text, mark) = edited(&site.text(&name), at, kind, number);
                    site.write(&name, text);
                    marks.push((name, mark));
                }
                Act::Run(command, step) => {
                    let mut command = site.command(COMMANDS[command]);
                    let run = Run::of(with_mishap(&mut command, "kill", step.unwrap_or(9999)));
                    prop_assert!(matches!(run.status, None | Some(0..=2)), "{}", run.stderr);
                }
            }
        }
        site.run("measure", &["--overlay", "out"]);
        site.next_command(&[]);
        for (name, mark) in marks {
            prop_assert_eq!(site.text(&name).matches(&mark).count(), 1, "{} in {}", mark, name);
        }
        let is_left = |name: &&String| [".new", ".tmp", "/draft/", "/pending/"].iter().any(|it| name.contains(it));
        let files = site.files();
        prop_assert_eq!(files.keys().find(is_left), None);
    }
}
