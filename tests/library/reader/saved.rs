//! Files as people save them give the same tracks as a clean one.

use maszyna_track::scenery::WarningKind::{UnknownWord, UnportableText};

use super::*;

fn clean() -> String {
    entry("żółć", "velocity 40 // łuk\nuneven 18;9\nendtrack")
        + "/* a\nb */\n"
        + &entry("b", "endtrack")
}

fn cp1250(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1250.encode(text).0.into_owned()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

type Saving = fn(&str) -> Vec<u8>;

/// Each way to save a text, and whether the simulator can read it too.
const SAVINGS: [(&str, Saving, bool); 14] = [
    ("CRLF", |text| text.replace('\n', "\r\n").into(), true),
    ("CR", |text| text.replace('\n', "\r").into(), false),
    ("BOM", |text| format!("\u{feff}{text}").into(), true),
    ("CP1250", cp1250, true),
    (
        "UTF-16LE",
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        false,
    ),
    (
        "UTF-16BE",
        |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        false,
    ),
    (
        "UTF-16 without a mark",
        |text| utf16(text, u16::to_le_bytes),
        false,
    ),
    ("capitals", |text| text.to_ascii_uppercase().into(), true),
    ("tabs", |text| text.replace(' ', "\t").into(), true),
    ("semicolons", |text| text.replace(' ', ";").into(), true),
    (
        "non-breaking spaces",
        |text| text.replace(' ', "\u{a0}").into(),
        false,
    ),
    (
        "non-breaking spaces in CP1250",
        |text| cp1250(&text.replace(' ', "\u{a0}")),
        false,
    ),
    (
        "comments for spaces",
        |text| {
            text.replace("/* a", "/*a")
                .replace("b */", "b*/")
                .replace(' ', "/**/")
                .into()
        },
        true,
    ),
    ("no final newline", |text| text.trim_end().into(), true),
];

#[test]
fn every_way_of_saving_gives_the_same_tracks_on_the_same_lines() {
    let expected = parse(clean());
    for (way, save, is_portable) in SAVINGS {
        let scenery = parse(save(&clean()));
        assert_eq!(names(&scenery), ["żółć", "b"], "{way}");
        for (track, clean) in scenery.tracks().iter().zip(expected.tracks()) {
            // The key goes by the name's bytes, as in the simulator.
            let mut desc = track.desc.clone();
            desc.name_key = clean.desc.name_key;
            assert_eq!(
                (&desc, track.velocity_kmh, track.place.line()),
                (&clean.desc, clean.velocity_kmh, clean.place.line()),
                "{way}"
            );
        }
        let kinds = kinds(&scenery);
        assert_eq!(kinds, [UnportableText][usize::from(is_portable)..], "{way}");
    }
}

#[test]
fn an_edit_is_made_in_the_files_own_encoding_and_touches_nothing_else() {
    for (way, save, _) in SAVINGS {
        let scenery = parse(save(&clean()));
        let value = scenery.tracks()[0].uneven_sources[0].value.unwrap();
        let edited = scenery.file(value).edited([(value.span(), "7.5")]).unwrap();
        assert_eq!(edited, save(&clean().replace("18;9", "7.5")), "{way}");
    }
}

#[test]
fn edits_that_overlap_or_lie_outside_are_refused() {
    let scenery = parse("firstinit");
    let file = &scenery.files()[0];
    assert!(file.edited([(0..4, ""), (2..6, "")]).is_err());
    assert!(file.edited([(5..50, "")]).is_err());
}

#[test]
fn letters_are_not_taken_for_spaces_or_for_another_script() {
    // In UTF-8, Š ends with the byte of CP1250's non-breaking space; in CP1250, ÓŁ is valid UTF-8.
    assert_eq!(names(&parse(entry("aŠb", "endtrack"))), ["aŠb"]);
    assert_eq!(
        names(&parse(cp1250(&entry("PÓŁ", "endtrack // ż")))),
        ["pÓŁ"]
    );
}

#[test]
fn each_word_of_a_file_in_two_encodings_keeps_its_letters() {
    let names_in_utf8 = entry("Šumperk", "endtrack") + &entry("Брест", "endtrack");
    let text = [
        names_in_utf8.into(),
        cp1250(&entry("łuk", "endtrack // żółć")),
    ]
    .concat();
    let scenery = parse(text.clone());
    assert_read(&scenery, &["Šumperk", "Брест", "łuk"], &[]);
    assert_eq!(scenery.files()[0].edited([]).unwrap(), text);
}

#[test]
fn a_long_line_is_cut_between_letters() {
    for padding in ["", "x"] {
        let word = "ż".repeat(300);
        let scenery = parse(format!("/*{word}{padding}*/ {padding}{word}"));
        let warning = &scenery.warnings()[0];
        let shown = scenery.file(warning.place).excerpt(warning.place).text + &warning.message;
        assert!(
            shown
                .chars()
                .all(|letter| letter.is_ascii() || "ż…".contains(letter)),
            "{shown}"
        );
    }
}

#[test]
fn an_excerpt_shows_the_line_with_the_place_marked() {
    let scenery = parse(cp1250("firstinit\r\n/* żółć */ błąd 1\r\n"));
    assert_eq!(warnings(&scenery), [(UnknownWord, 2)]);
    let place = scenery.warnings()[0].place;
    let excerpt = scenery.file(place).excerpt(place);
    assert_eq!(
        (&*excerpt.text, &excerpt.text[excerpt.mark.clone()]),
        ("/* żółć */ błąd 1", "błąd")
    );
}
