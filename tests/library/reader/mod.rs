//! The scenery reader, and what its tests share.

mod entries;
mod includes;
mod limits;
mod saved;
mod simulator;
mod tools;
mod typos;

use maszyna_track::scenery::{TrackEntry, WarningKind};
use maszyna_track::{ReadOptions, Scenery, TrackDesc};
use tempfile::TempDir;

/// A plain track on three lines. `tail` is the third, and should close it.
fn entry(name: &str, tail: &str) -> String {
    format!(
        "node -1 0 {name} track normal 50 1.435 0.15 25 20 0 flat vis Rail_A 6 ballast 0.2 0.5 1.1\n\
         1 0.2 0 0  0 0 0  0 0 0  1 0.2 50 0  0\n{tail}\n"
    )
}

fn track(name: &str) -> String {
    entry(name, "endtrack")
}

fn options() -> ReadOptions {
    let mut options = ReadOptions::default();
    options.surroundings = true;
    options
}

fn parse(text: impl Into<Vec<u8>>) -> Scenery {
    Scenery::parse("test.scn", text, &options()).unwrap()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// Reads the first of the files.
fn read(files: &[(&str, &str)]) -> maszyna_track::Result<Scenery> {
    read_in(&folder(files), files[0].0)
}

fn read_in(folder: &TempDir, top: &str) -> maszyna_track::Result<Scenery> {
    Scenery::read(folder.path().join(top), &ReadOptions::default())
}

fn of_each<'a, T>(scenery: &'a Scenery, value: impl Fn(&'a TrackEntry) -> T) -> Vec<T> {
    scenery.tracks().iter().map(value).collect()
}

fn first(scenery: &Scenery) -> &TrackDesc {
    &scenery.tracks()[0].desc
}

fn names(scenery: &Scenery) -> Vec<&str> {
    of_each(scenery, |track| &*track.name)
}

fn warnings(scenery: &Scenery) -> Vec<(WarningKind, u32)> {
    let warnings = scenery.warnings().iter();
    warnings
        .map(|warning| (warning.kind, warning.place.line()))
        .collect()
}

fn kinds(scenery: &Scenery) -> Vec<WarningKind> {
    scenery.warnings().iter().map(|it| it.kind).collect()
}

/// It has the tracks of these names, and the warnings of these kinds and lines.
#[track_caller]
fn assert_read(scenery: &Scenery, tracks: &[&str], warned: &[(WarningKind, u32)]) {
    let text = String::from_utf8_lossy(scenery.files()[0].text());
    assert_eq!(names(scenery), tracks, "{text}");
    assert_eq!(warnings(scenery), warned, "{text}");
}
