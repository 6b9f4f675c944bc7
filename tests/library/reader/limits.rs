//! Input past the reader's limits is refused, with the place and the cause.

use maszyna_track::Error;
use maszyna_track::limits::{
    MAX_FILE_BYTES, MAX_INCLUDE_DEPTH, MAX_NAME_BYTES, MAX_WARNINGS_OF_A_KIND,
};

use super::*;

#[track_caller]
fn assert_refused(result: maszyna_track::Result<Scenery>, place: &str, cause: &str) {
    let Some(Error::Limit(message)) = result.err() else {
        panic!("not refused for a limit");
    };
    assert!(
        message.contains(place) && message.contains(cause),
        "{message}"
    );
}

/// Files that each include the next with `statement`, the last of which has a track.
fn read_chain(depth: usize, statement: &str) -> maszyna_track::Result<Scenery> {
    let text = |level: usize| match level {
        _ if level == depth => track("deep"),
        _ => statement.replace("NEXT", &format!("{}.inc", level + 1)),
    };
    let files: Vec<_> = (0..=depth)
        .map(|level| (format!("{level}.inc"), text(level)))
        .collect();
    read(
        &files
            .iter()
            .map(|(name, text)| (&**name, &**text))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn an_include_cycle_is_refused() {
    let files = [
        ("a.scn", "include b.inc end"),
        ("b.inc", "\ninclude A.scn end"),
    ];
    assert_refused(read(&files), "b.inc:2", "cycle");
}

#[test]
fn a_file_may_include_itself_with_other_parameters() {
    let inner = track("(p2)") + "include (p1) empty.inc second end";
    let files = [
        ("top.scn", "include a.inc a.inc first end"),
        ("a.inc", &inner),
        ("empty.inc", ""),
    ];
    assert_eq!(names(&read(&files).unwrap()), ["first", "second"]);
}

#[test]
fn includes_nest_up_to_the_limit_and_no_deeper() {
    assert_eq!(
        names(&read_chain(MAX_INCLUDE_DEPTH, "include NEXT end").unwrap()),
        ["deep"]
    );
    for (result, place) in [
        (
            read_chain(MAX_INCLUDE_DEPTH + 1, "include NEXT end"),
            "32.inc:1",
        ),
        (read_chain(40, &"include NEXT end ".repeat(2)), "32.inc:1"),
        (read(&[("a.scn", &"include a ".repeat(100_000))]), "a.scn:1"),
    ] {
        assert_refused(result, place, "nested deeper");
    }
}

#[test]
fn a_parameter_that_multiplies_itself_is_refused() {
    assert_refused(
        read_chain(30, "include NEXT (p1)(p1)(p1)(p1) end"),
        ".inc:1",
        "parameters",
    );
}

#[test]
fn a_huge_file_is_refused_unread() {
    let root = folder(&[("top.scn", "include huge.scm end")]);
    let huge = std::fs::File::create(root.path().join("huge.scm")).unwrap();
    huge.set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_refused(read_in(&root, "top.scn"), "top.scn:1", "256 MiB");
}

#[test]
fn a_very_long_name_is_shortened_and_stays_distinct() {
    let long = "ż".repeat(10_000);
    let scenery = parse(
        ["a", "b", "a"]
            .map(|end| track(&format!("x{long}{end}")))
            .concat(),
    );
    let names = names(&scenery);
    assert!(names[0].len() < MAX_NAME_BYTES + 20 && names[0].starts_with("xżż"));
    assert!(names[0] != names[1] && names[0] == names[2]);
}

#[cfg(unix)]
#[test]
fn a_device_or_a_pipe_is_refused_unopened() {
    let root = folder(&[
        ("pipe.scn", "include pipe end"),
        ("device.scn", "include /dev/zero end"),
    ]);
    let made = std::process::Command::new("mkfifo")
        .arg(root.path().join("pipe"))
        .status();
    assert!(made.unwrap().success());
    for name in ["pipe.scn", "device.scn", "pipe"] {
        assert_refused(read_in(&root, name), name, "device or a pipe");
    }
}

#[test]
fn a_flood_of_warnings_is_counted_and_hides_no_other_kind() {
    let scenery = parse("endorigin\n".repeat(5000) + &entry("a", "uneven 500 endtrack"));
    assert_eq!(scenery.warnings().len(), MAX_WARNINGS_OF_A_KIND + 2);
    assert_eq!(
        scenery
            .warnings()
            .iter()
            .map(|warning| warning.count)
            .sum::<usize>(),
        5001
    );
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_word_and_no_control_character() {
    let scenery = parse(format!("\x1b[2J{}", "x".repeat(100_000)));
    let message = &scenery.warnings()[0].message;
    assert!(
        message.len() < 200 && !message.contains('\x1b'),
        "{message}"
    );
}

#[test]
fn a_missing_top_file_or_root_is_an_error_that_names_it() {
    let mut options = ReadOptions::default();
    assert!(
        matches!(Scenery::read("gone.scn", &options), Err(Error::Io(text)) if text.contains("gone.scn"))
    );
    options.root = Some("nowhere".into());
    assert!(
        matches!(Scenery::parse("a", "", &options), Err(Error::Io(text)) if text.contains("nowhere"))
    );
}
