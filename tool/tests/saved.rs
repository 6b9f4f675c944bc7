//! Every command gives the same for a scenery however it was saved, and tells of the typos in it.

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;

#[test]
fn every_command_reads_each_encoding_and_line_end_alike() {
    let text = line("żuraw", 0, 3, "velocity 60 uneven 12") + "// Łódź\n";
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 4] = [
        text.clone().into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        encoding_rs::WINDOWS_1250
            .encode(&text.replace('\n', "\r"))
            .0
            .into(),
        utf16(format!("\u{feff}{text}")),
    ];
    let results = forms.map(|bytes| {
        let site = Site::new();
        site.write(TOP, bytes);
        site.run("export", &["-o", "track.glb"]).out();
        let dump = Run::of(&mut site.command(&["dump", "poses", TOP])).out();
        let tables = [
            site.run("measure", &["--format", "csv"]).out(),
            site.grade_top(&["--table"]).out(),
            dump,
        ];
        (tables, std::fs::read(site.path("track.glb")).unwrap())
    });
    assert!(results[0].0[2].contains("żuraw"));
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_typo_that_loses_a_track_is_an_error() {
    let sound = line("a", 0, 1, "");
    for (right, wrong) in [
        ("node", "nod"),
        (" track ", " trak "),
        (" track ", " 1 track "),
    ] {
        let site = Site::with(&(sound.replacen(right, wrong, 1) + &line("b", 1, 1, "")));
        let output = site.command(&["check", TOP]).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.code() == Some(1) && text.contains("a track is left out"),
            "{text}"
        );
    }
}

#[test]
fn a_space_inside_the_value_of_uneven_is_named_as_the_cause() {
    let site = Site::with(&line("a", 0, 1, "uneven 18; 11"));
    assert!(
        site.run("measure", &[])
            .stderr
            .contains("a space ends the value")
    );
}

#[test]
fn a_file_without_tracks_and_a_dash_for_an_output_are_not_passed_over() {
    assert!(
        Site::with("// nothing\n")
            .run("check", &[])
            .stderr
            .contains("no track was found")
    );
    Site::with(&line("a", 0, 1, ""))
        .run("report", &["-o", "-"])
        .assert_refused(2, "standard output");
}
