//! Which names of tracks a scenery may use.

use maszyna_track::Scenery;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::railway::flaws::has_all_names;

pub(super) struct Names<'a> {
    scenery: &'a Scenery,
    /// For each name, its tracks in reading order, and how often it stands elsewhere than on them.
    by_name: FxHashMap<&'a str, (Vec<usize>, usize)>,
    /// What stands before and after the parameters in each word that has some, such as `(p1)_a`.
    patterns: FxHashSet<[String; 2]>,
    /// Text that was not read may use any name.
    is_whole: bool,
}

impl<'a> Names<'a> {
    /// Events name tracks in many ways, so any word of the text counts as a use.
    pub(super) fn new(scenery: &'a Scenery) -> Self {
        let mut by_name: FxHashMap<&str, (Vec<usize>, usize)> = FxHashMap::default();
        let mut own = FxHashSet::default();
        for (index, entry) in scenery.tracks().iter().enumerate() {
            by_name.entry(&entry.name).or_default().0.push(index);
            own.extend(
                entry
                    .words
                    .as_ref()
                    .map(|words| (words.name.file(), words.name.span().start)),
            );
        }
        let mut patterns = FxHashSet::default();
        for (index, file) in scenery.files().iter().enumerate() {
            let mut start = 0;
            for word in file
                .text()
                .split(|byte| *byte <= b' ' || b";:|,\"/*".contains(byte))
            {
                let at = start;
                start += word.len() + 1;
                if word.is_empty() || own.contains(&(index, at)) {
                    continue;
                }
                let text = file.decode(word).to_ascii_lowercase();
                // A space that does not break parts words too.
                for word in text.split_whitespace() {
                    if let Some((_, uses)) = by_name.get_mut(word) {
                        *uses += 1;
                    }
                    let around = word.split_once("(p").zip(word.rsplit_once(')'));
                    patterns
                        .extend(around.map(|(before, after)| [before.0.into(), after.1.into()]));
                }
            }
        }
        patterns.remove(&[String::new(), String::new()]);
        Self {
            scenery,
            by_name,
            patterns,
            is_whole: has_all_names(scenery) && !scenery.has_scripts(),
        }
    }

    /// Whether every use of a track's name means the same without it. `heir` is an earlier entry
    /// that is the same in all but its name.
    pub(super) fn can_spare(&self, track: usize, heir: Option<usize>) -> bool {
        let name = &*self.scenery.tracks()[track].name;
        let (tracks, uses) = &self.by_name[name];
        let before = tracks[..tracks.partition_point(|&other| other < track)].last();
        let fits = |[start, end]: &[String; 2]| name.starts_with(start) && name.ends_with(end);
        // After an `@` comes a track circuit. The other marks would have cut the name into words.
        let is_plain = !name.contains(|c: char| c <= ' ' || "@;:|,\"/*".contains(c));
        let is_unused =
            || self.is_whole && is_plain && *uses == 0 && !self.patterns.iter().any(fits);
        (heir.is_some() && heir == before.copied()) || is_unused()
    }
}
