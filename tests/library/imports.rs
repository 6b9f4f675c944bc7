//! The files of a module, and the modules of a crate, import one another in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module or an item, by its names from the crate's root.
type Name = Vec<String>;

#[derive(Default)]
struct Crate {
    /// What each file's `use` lines name, and whether they only pass it on.
    files: BTreeMap<Name, Vec<(Name, bool)>>,
}

/// The paths of a `use` tree such as `a::{b, c::{d as e}}`.
fn paths(tree: &str) -> Vec<Name> {
    let (mut found, mut path, mut groups) = (Vec::new(), Name::new(), vec![0]);
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        let words = piece[..piece.len() - 1].split("::");
        let names = words.filter_map(|word| word.split_whitespace().next());
        path.extend(names.map(String::from));
        if piece.ends_with('{') {
            groups.push(path.len());
        } else if path.len() > groups[groups.len() - 1] {
            found.push(path.clone());
        }
        if piece.ends_with('}') {
            groups.pop();
        }
        path.truncate(groups[groups.len() - 1]);
    }
    found
}

impl Crate {
    fn read(&mut self, file: &Path, module: Name) {
        if file.is_dir() {
            for entry in fs::read_dir(file).unwrap() {
                let path = entry.unwrap().path();
                let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
                match stem.as_str() {
                    "tests" => {}
                    "mod" | "lib" | "main" => self.read(&path, module.clone()),
                    _ => self.read(&path, [&module[..], &[stem]].concat()),
                }
            }
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(file).unwrap();
            let mut imports = Vec::new();
            for (at, _) in text.match_indices("use ") {
                let before = text[..at].rsplit('\n').next().unwrap();
                if before.is_empty() || before.starts_with("pub") && !before.contains('"') {
                    let tree = text[at + 4..].split_inclusive(';').next().unwrap();
                    let whole = paths(tree).into_iter().map(|path| absolute(&module, path));
                    imports.extend(whole.map(|name| (name, !before.is_empty())));
                }
            }
            self.files.insert(module, imports);
        }
    }

    /// The file that defines a name, past those that pass it on.
    fn home(&self, name: &[String]) -> &Name {
        let mut modules = (0..=name.len()).rev();
        let file = modules.find_map(|len| self.files.get_key_value(&name[..len]));
        let (module, imports) = file.unwrap();
        let item = name.get(module.len());
        let mut sources = imports.iter().map(|(source, _)| source);
        let source = sources.find(|source| source.last() == item && source[..] != *name);
        source.map_or(module, |source| self.home(source))
    }

    /// Each import, as one between two parts of the smallest module that holds both its ends.
    fn edges(&self) -> BTreeSet<[String; 2]> {
        let mut edges = BTreeSet::new();
        for (from, imports) in &self.files {
            for (name, _) in imports.iter().filter(|(_, is_passed_on)| !is_passed_on) {
                let to = self.home(name);
                let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
                let part = |file: &Name| match file.len() > shared {
                    true => file[..=shared].join("/"),
                    false => file.join("/") + "/mod.rs",
                };
                edges.extend((from != to).then(|| [from, to].map(part)));
            }
        }
        edges
    }
}

/// A path of another crate comes out as one that no file but `module` holds.
fn absolute(module: &Name, path: Name) -> Name {
    let mut name = module.clone();
    for step in path {
        match step.as_str() {
            "crate" => name.clear(),
            "super" => drop(name.pop()),
            "self" => {}
            _ => name.push(step),
        }
    }
    name
}

/// The imports that lie on a circle.
fn circles(folder: &Path) -> Vec<[String; 2]> {
    let mut all = Crate::default();
    all.read(folder, Name::new());
    let edges = all.edges();
    let leads_back = |[from, to]: &&[String; 2]| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![to]);
        while let Some(file) = next.pop() {
            let onwards = edges.iter().filter(|edge| edge[0] == *file);
            next.extend(onwards.map(|edge| &edge[1]).filter(|&to| seen.insert(to)));
        }
        seen.contains(from)
    };
    edges.iter().filter(leads_back).cloned().collect()
}

#[test]
fn no_imports_form_a_circle() {
    for folder in ["src", "tool"] {
        let found = circles(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        assert!(found.is_empty(), "circles in {folder}: {found:?}");
    }
}

#[test]
fn a_circle_is_found_through_a_name_that_is_passed_on() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "pub use a::A;"),
        ("a.rs", "use crate::{b::{self, B}, c};"),
        ("b.rs", "use std::fmt;\nuse super::A;"),
        ("c.rs", ""),
    ] {
        fs::write(folder.path().join(file), text).unwrap();
    }
    assert_eq!(circles(folder.path()), [["a", "b"], ["b", "a"]]);
}
