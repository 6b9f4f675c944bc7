//! The files of texts, held against each other and against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use maszyna_track::{ReadOptions, Scenery};

use super::Language::{self, English, Polish};
use super::catalogue::{LIBRARY, NAMED};
use super::{Message, message};
use crate::check::codes;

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
    let [english, polish] = Language::ALL.map(|language| texts(NAMED, language));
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
        // A finding gets the last two from what it is about.
        let given: BTreeSet<&str> = names_after(&arguments, ",", '_')
            .chain(["this", "that"])
            .collect();
        let wanted = variables(&texts, id);
        assert!(wanted.is_subset(&given), "{id}: {wanted:?}, {given:?}");
    }
}

#[test]
fn every_code_has_a_title_of_its_own_and_no_text_is_unused() {
    let source = source("tool");
    for language in Language::ALL {
        let texts = texts(NAMED, language);
        let titles: BTreeSet<&String> = codes().map(|code| &texts[code]).collect();
        assert_eq!(titles.len(), codes().count());
        let mut used: BTreeSet<&str> = calls(&source).map(|(id, _)| id).collect();
        used.extend(codes().map(|code| code as &str));
        used.extend(texts.values().flat_map(|text| references(text)));
        let unused = texts.keys().filter(|id| !used.contains(*id));
        assert_eq!(Vec::from_iter(unused), [&""; 0]);
    }
}

#[test]
fn every_text_can_be_put_into_words() {
    for language in Language::ALL {
        let texts = texts(&[NAMED, LIBRARY].concat(), language).into_iter();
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
fn the_library_s_phrases_are_translated_by_their_codes_whatever_their_values_hold() {
    let track = "node -1 0 a track normal 9 1 1 1 1 0 flat unvis 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0";
    let text = format!("{track} uneven \"x: y;1,5\"\n{track} endtrack");
    let scenery = Scenery::parse("a.scn", text, &ReadOptions::default()).unwrap();
    let mut messages = Vec::from_iter(scenery.warnings().iter().map(Message::from));
    messages.push(Message::advice(scenery.warnings()[0].kind));
    let missing = Scenery::read("a: b; c.scn", &ReadOptions::default());
    messages.push(missing.unwrap_err().into());
    messages.push(std::io::Error::other("stale handle").into());
    assert_eq!(
        Vec::from_iter(messages.iter().map(|message| message.text(Polish))),
        [
            "tor nie ma `endtrack`; symulator gubi następny tor",
            "w wartości `x: y;1,5` pole 1 nie jest liczbą i zostaje pominięte; pole 2 jest czytane tylko do przecinka: ułamki pisze się z kropką, a pola dzieli średnikiem",
            "dopisz słowo kończące albo odtwórz resztę pliku",
            "nie można odczytać a: b; c.scn: nie ma takiego pliku ani folderu",
            "stale handle",
        ]
    );
    assert_eq!(messages[0].text(English), scenery.warnings()[0].message);
}

#[test]
fn each_phrase_of_the_library_has_its_polish_with_the_same_values() {
    let (code, polish) = (source("src"), texts(LIBRARY, Polish));
    let calls = ["phrase!(", "Term("].map(|mark| code.split(mark).skip(1));
    let mut unused: BTreeSet<&str> = polish.keys().copied().collect();
    for call in calls.into_iter().flatten() {
        let ["", code, _, english] = Vec::from_iter(call.trim_start().split('"').take(4))[..]
        else {
            continue;
        };
        let id = format!("lib-{code}");
        let mut values = variables(&polish, &id);
        // These two choose their Polish by a value that the English does without.
        if !matches!(code, "system" | "advice") || !values.remove("kind") {
            assert_eq!(values, names_after(english, "{", '_').collect(), "{id}");
        }
        unused.remove(&*id);
    }
    assert_eq!(unused, BTreeSet::new());

    let warnings = source("src/scenery/warning.rs");
    let kinds = warnings.split("=> (").skip(1);
    let kinds = kinds.map(|texts| texts.split('"').nth(1).unwrap());
    assert!(kinds.eq(names_after(&polish["lib-advice"], "[", '-')));
}
