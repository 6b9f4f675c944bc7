//! The files of texts, held against each other and against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Language::{self, English, Polish};
use super::catalogue::{NAMED, RECOGNISED};
use super::recognise::PATTERNS;
use super::{Message, message};
use crate::check::Kind;

/// The texts by their ids, each with its further lines.
type Texts = BTreeMap<&'static str, String>;

fn texts(areas: &[[&'static str; 2]], language: Language) -> Texts {
    let (mut texts, mut id) = (Texts::new(), "");
    let lines = areas
        .iter()
        .flat_map(|area| area[language as usize].lines());
    for mut line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with(char::is_alphabetic) {
            (id, line) = line.split_once(" =").unwrap();
        }
        *texts.entry(id).or_default() += line;
    }
    texts
}

fn all_texts(language: Language) -> Texts {
    texts(&[NAMED, RECOGNISED].concat(), language)
}

/// The name that follows each `mark`, of letters, digits and `joiner`.
fn names_after<'a>(text: &'a str, mark: &'a str, joiner: char) -> impl Iterator<Item = &'a str> {
    let ends_name = move |c: char| !c.is_ascii_alphanumeric() && c != joiner;
    let names = text.split(mark).skip(1);
    let names = names.filter_map(move |rest| rest.split(ends_name).next());
    names.filter(|name| !name.is_empty())
}

fn references(text: &str) -> impl Iterator<Item = &str> {
    names_after(text, "{ ", '-')
}

/// With those of the texts that it refers to.
fn variables<'a>(texts: &'a Texts, id: &str) -> BTreeSet<&'a str> {
    let text = texts.get(id).unwrap_or_else(|| panic!("no text is `{id}`"));
    let inner = references(text).flat_map(|other| variables(texts, other));
    names_after(text, "$", '_').chain(inner).collect()
}

/// The Rust files at a path of the package, without comments and tests.
fn source(path: impl AsRef<Path>) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if let Ok(entries) = path.read_dir() {
        return entries.map(|entry| source(entry.unwrap().path())).collect();
    }
    if path.extension() != Some("rs".as_ref()) || path.ends_with("tests.rs") {
        return String::new();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().map(str::trim);
    let lines = lines.take_while(|&line| line != "mod tests {");
    let lines = lines.filter(|line| !line.starts_with("//"));
    let joined = |line: &str| {
        line.strip_suffix('\\')
            .map_or(format!("{line}\n"), String::from)
    };
    lines.map(joined).collect()
}

/// The id and the arguments of each use of the macro.
fn calls(source: &str) -> impl Iterator<Item = (&str, &str)> {
    source.split("message!(").skip(1).filter_map(|call| {
        let (id, rest) = call.trim_start().strip_prefix('"')?.split_once('"')?;
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        Some((id, &rest[..end.expect("calls of the macro are not nested")]))
    })
}

#[test]
fn both_languages_have_the_same_texts_with_the_same_variables_and_columns() {
    let [english, polish] = Language::ALL.map(all_texts);
    let lone = english.keys().chain(polish.keys());
    let lone = lone.filter(|id| english.contains_key(*id) != polish.contains_key(*id));
    assert_eq!(Vec::from_iter(lone), [&""; 0]);
    let columns = |texts: &Texts, id| texts[id].matches('|').count();
    for id in english.keys() {
        // Polish declines a track's noun where English has none.
        let mut polish_variables = variables(&polish, id);
        polish_variables.retain(|&name| name != "kind" || !id.starts_with("mention-name"));
        assert_eq!(variables(&english, id), polish_variables, "{id}");
        assert_eq!(columns(&english, id), columns(&polish, id), "{id}");
    }
}

#[test]
fn every_text_that_the_source_names_exists_and_is_given_its_variables() {
    let (source, texts) = (source("tool"), texts(NAMED, Polish));
    for (id, arguments) in calls(&source) {
        let arguments = arguments.replace(char::is_whitespace, "");
        let given: BTreeSet<&str> = names_after(&arguments, ",", '_').collect();
        let wanted = variables(&texts, id);
        assert!(wanted.is_subset(&given), "{id}: {wanted:?}, {given:?}");
    }
}

#[test]
fn every_code_has_a_title_of_its_own_and_no_text_is_unused() {
    let source = source("tool");
    for language in Language::ALL {
        let texts = texts(NAMED, language);
        let titles: BTreeSet<&String> = Kind::codes().map(|code| &texts[code]).collect();
        assert_eq!(titles.len(), Kind::codes().count());
        let mut used: BTreeSet<&str> = calls(&source).map(|(id, _)| id).collect();
        used.extend(Kind::codes().map(|code| code as &str));
        used.extend(texts.values().flat_map(|text| references(text)));
        let unused = texts.keys().filter(|id| !used.contains(*id));
        assert_eq!(Vec::from_iter(unused), [&""; 0]);
    }
}

#[test]
fn every_text_can_be_put_into_words() {
    for language in Language::ALL {
        let texts = all_texts(language).into_iter();
        let texts: &'static Texts = Box::leak(Box::new(texts.collect()));
        for &id in texts.keys() {
            let value = |name| match name {
                "this" | "that" | "over" | "third" | "track" => {
                    message!("this-noun", kind = "road")
                }
                _ => Message::Count(2),
            };
            let values = variables(texts, id).into_iter();
            let message = Message::Phrase(id, values.map(|name| (name, value(name))).collect());
            let text = message.text(language);
            assert!(!text.contains("{$") && !text.contains('\n'), "{id}: {text}");
        }
    }
}

#[test]
fn polish_nouns_agree_with_their_numbers() {
    let counts: [usize; 8] = [0, 1, 2, 4, 5, 12, 22, 112];
    let words = counts.map(|tracks| message!("count-tracks", tracks).text(Polish).into_owned());
    assert_eq!(
        words.join(", "),
        "0 torów, 1 tor, 2 tory, 4 tory, 5 torów, 12 torów, 22 tory, 112 torów"
    );
}

#[test]
fn a_message_serialises_in_both_languages_with_the_user_s_text_tamed() {
    let track = message!("mention-name", kind = "switch", name = "{ $z }\u{1b}");
    let message = message!("mention-end", end = 2_usize, track);
    assert_eq!(
        serde_json::to_value(message).unwrap(),
        serde_json::json!({
            "en": "p2 of `{ $z }\u{fffd}`",
            "pl": "koniec p2 rozjazdu `{ $z }\u{fffd}`",
        })
    );
}

#[test]
fn the_library_s_words_are_translated_clause_by_clause_and_unknown_ones_stay() {
    for (english, polish) in [
        (
            "the track has no `endtrack`; the simulator loses the 3 tracks after it",
            "tor nie ma `endtrack`; symulator gubi 3 następne tory",
        ),
        (
            "in the value `x;1,5`, field 1 is not a number and is left out; field 2 is read only up to its comma: decimals take a point, fields a semicolon",
            "w wartości `x;1,5` pole 1 nie jest liczbą i zostaje pominięte; pole 2 jest czytane tylko do przecinka: ułamki pisze się z kropką, a pola dzieli średnikiem",
        ),
        (
            r"C:\a.scn:7: the scenery is past the limit of 9 tracks",
            r"C:\a.scn:7: sceneria przekracza granicę 9 torów",
        ),
        (
            "cannot read a.scn: Stale file handle (os error 116)",
            "nie można odczytać a.scn: Stale file handle (błąd systemu 116)",
        ),
    ] {
        let message = Message::English(english.into());
        assert_eq!(message.text(English), english);
        assert_eq!(message.text(Polish), polish);
    }
}

#[test]
fn every_pattern_of_the_library_is_still_in_the_source() {
    let source = source("src") + &source("tool");
    for pattern in PATTERNS.iter().filter(|one| one.id.starts_with("lib-")) {
        let clauses = pattern.words.iter().flat_map(|words| words.split(": "));
        for clause in clauses.map(|words| words.trim_matches(['`', ' '])) {
            assert!(source.contains(clause), "{}: {clause}", pattern.id);
        }
    }
}

#[test]
fn everything_that_the_reader_says_has_a_pattern() {
    let speakers = [
        "src/scenery",
        "src/text/fields.rs",
        "src/text/number.rs",
        "src/path/pieces.rs",
        "src/turnouts/fault.rs",
    ];
    let source: String = speakers.map(source).concat();
    let patterns: String = texts(RECOGNISED, English).into_values().collect();
    let lines = source.lines().filter(|line| !line.contains("expect("));
    let strings = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
    let clauses = strings.flat_map(|text| text.split(['{', '}', ':']));
    let clauses = Vec::from_iter(clauses.filter(|words| words.split_whitespace().count() > 2));
    assert!(clauses.len() > 80);
    let unknown = clauses.into_iter().map(str::trim);
    let unknown = unknown.filter(|clause| !patterns.contains(clause));
    assert_eq!(Vec::from_iter(unknown), [""; 0]);
}
