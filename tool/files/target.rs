//! Where a command's changes to a scenery go: into its own files, or into copies.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use maszyna_track::Scenery;
use maszyna_track::scenery::SourceFile;

use super::copies::{Copies, Wanted, check_current, layers};
use super::history;
use super::journal::{Journal, changed_meanwhile, hold};
use super::paths::{name_in, portable, real_path, real_paths};
use super::settings::SceneryArgs;
use super::store::{Change, Label, read};
use super::texts::Texts;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// Made right after the scenery is read, so that a wrong folder is refused before the work.
pub(crate) struct Target<'a> {
    command: &'static str,
    args: &'a SceneryArgs,
    scenery: &'a Scenery,
    read_at: SystemTime,
    /// The folder of copies; `None` for the scenery itself.
    out: Option<&'a Path>,
}

impl<'a> Target<'a> {
    pub(crate) fn new(
        command: &'static str,
        args: &'a SceneryArgs,
        scenery: &'a Scenery,
        out: Option<&'a Path>,
    ) -> Outcome<Self> {
        if let Some((out, root)) = out.zip(scenery.root())
            && let root = real_path(root)?
            && real_path(out)?.starts_with(&root)
        {
            let (out, root) = (out.display(), root.display());
            return Err(Failure::Usage(message!("out-is-in-root", out, root)));
        }
        let read_at = SystemTime::now();
        Ok(Self {
            command,
            args,
            scenery,
            read_at,
            out,
        })
    }

    /// Writes the changed files, and those that were read from copies. Returns how many there are.
    pub(crate) fn write(&self, texts: &Texts) -> Outcome<usize> {
        let wanted = self.wanted(texts)?;
        // The originals have only now been read.
        check_current(self.scenery, self.args.overlays())?;
        match self.out {
            Some(out) => self.write_copies(out, wanted),
            None => self.write_in_place(wanted),
        }
    }

    fn name_of(&self, path: &Path) -> Outcome<PathBuf> {
        match self.scenery.root() {
            Some(root) => name_in(root, path),
            None => Ok(path.to_owned()),
        }
    }

    fn wanted(&self, texts: &Texts) -> Outcome<Vec<Wanted>> {
        // Where all tracks are in one file, its copy serves as a scenery even if nothing changed.
        let with_tracks = Vec::from_iter(self.scenery.files_with_tracks());
        let (mut wanted, mut unknown) = (Vec::new(), BTreeSet::from_iter(texts.keys()));
        for (index, file) in self.scenery.files().iter().enumerate() {
            let path = file.original_path();
            let is_needed = file.path() != path || self.out.is_some() && with_tracks == [index];
            if unknown.remove(&path.to_owned()) || is_needed {
                let read = file.edited([])?;
                let new = texts.get(path).unwrap_or(&read).clone();
                if is_needed || new != read {
                    wanted.push(self.want(path, file.path(), read, new)?);
                }
            }
        }
        // A fix to an include may have brought in a file that the first reading lacks.
        for path in unknown {
            let copy = layers(self.args.overlays(), &self.name_of(path)?).next();
            let source = copy.map_or(path.clone(), |(_, copy)| copy);
            let bytes = read(&source)?.unwrap_or_default();
            let time = fs::metadata(&source).and_then(|facts| facts.modified());
            if !time.is_ok_and(|time| time < self.read_at) {
                return Err(changed_meanwhile(&source));
            }
            wanted.push(self.want(path, &source, bytes, texts[path].clone())?);
        }
        Ok(wanted)
    }

    fn want(&self, path: &Path, source: &Path, bytes: Vec<u8>, new: Vec<u8>) -> Outcome<Wanted> {
        Ok(Wanted {
            name: self.name_of(path)?,
            source: source.to_owned(),
            original: match source == path {
                true => bytes.clone(),
                false => read(path)?.unwrap_or_default(),
            },
            read: bytes,
            new,
        })
    }

    fn write_in_place(&self, wanted: Vec<Wanted>) -> Outcome<usize> {
        let changed = wanted.into_iter().filter(|file| file.new != file.original);
        let changes = Vec::from_iter(changed.map(|file| Change {
            name: file.name,
            before: Some(file.original),
            after: Some(file.new),
        }));
        let Some(root) = self.scenery.root().filter(|_| !changes.is_empty()) else {
            return Ok(0);
        };
        let tops = self
            .args
            .files
            .iter()
            .map(|top| Ok(portable(&self.name_of(top)?)));
        let label = Label {
            command: self.command.into(),
            scenery: tops.collect::<Outcome<_>>()?,
            ..Label::default()
        };
        let journal = Journal::open(root)?;
        // What is right for one file can depend on any other, as on the events that name a track.
        for file in self.scenery.files() {
            if read(file.path())? != Some(file.edited([])?) {
                return Err(changed_meanwhile(file.path()));
            }
        }
        history::write(&journal, &label, &changes)?;
        Ok(changes.len())
    }

    fn write_copies(&self, out: &Path, wanted: Vec<Wanted>) -> Outcome<usize> {
        self.check_places(out, &wanted)?;
        let held = hold(out)?;
        let overlays = self.args.overlays().iter().map(PathBuf::as_path);
        let folders = Vec::from_iter(self.scenery.root().into_iter().chain(overlays));
        let mut copies = Copies::new(out, self.command, &folders)?;
        let names = BTreeSet::from_iter(wanted.iter().map(|file| file.name.clone()));
        for file in wanted {
            copies.add(file)?;
        }
        let files = self.scenery.files().iter();
        let others = files.filter_map(|file| self.name_of(file.original_path()).ok());
        for name in others.filter(|name| !names.contains(name)) {
            copies.withdraw(name)?;
        }
        drop(held);
        let label = Label {
            command: self.command.into(),
            is_of_copies: true,
            ..Label::default()
        };
        Journal::open(out)?.write(&label, &copies.into_changes())?;
        Ok(names.len())
    }

    /// No link may lead a copy onto an original, or out of its folder.
    fn check_places(&self, out: &Path, wanted: &[Wanted]) -> Outcome<()> {
        let originals = real_paths(self.scenery, SourceFile::original_path)?;
        let root = self.scenery.root().map(real_path).transpose()?;
        let real_out = real_path(out)?;
        for file in wanted {
            let shown = out.join(&file.name);
            let real = real_path(&shown)?;
            let is_in_root = root.as_ref().is_some_and(|root| real.starts_with(root));
            let refusal = if originals.contains(&real) || is_in_root {
                message!("would-touch-original")
            } else if !real.starts_with(&real_out) {
                message!("link-leads-out")
            } else if real.exists() && !real.is_file() {
                message!("is-no-file")
            } else {
                continue;
            };
            return Err(Failure::writing(&shown, refusal));
        }
        Ok(())
    }
}
