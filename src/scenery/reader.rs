//! Reads a scenery statement by statement.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::budget::{Budget, Cost};
use super::contents::Scenery;
use super::cursor::Cursor;
use super::entries::Placing;
use super::files::Files;
use super::keywords::{Block, Statement};
use super::log::Log;
use super::names::Names;
use super::options::ReadOptions;
use super::parameters::Parameters;
use super::skip::OpenBlock;
use super::source::{Mark, SourceFile};
use super::stream::Stream;
use super::surroundings::Surroundings;
use super::track::{Seen, TrackReader};
use super::warning::WarningKind;
use crate::error::{Error, Result};
use crate::phrase::{Phrase, phrase};
use crate::text::{NumberFlaw, Text, starts_with_number};

impl Scenery {
    /// Reads a file with its includes.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::read_all(&[path], options)
    }

    /// Reads several files as one scenery. One that another includes is not read by itself too.
    pub fn read_all(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let first = paths.first();
        let first = first
            .ok_or_else(|| Error::Invalid(phrase!("no-scenery", "no scenery file was given")))?;
        let root = options.root.as_deref().or(first.parent());
        Reader::new(root, options, Budget::default())?.read_files(&paths)
    }

    /// Reads text in memory, in any encoding that a file may have. Messages call it `name`.
    pub fn parse(name: &str, text: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self> {
        Reader::new(options.root.as_deref(), options, Budget::default())?
            .read_text(name, text.into())
    }
}

struct Reader<'a> {
    options: &'a ReadOptions,
    stream: Stream<'a>,
    scenery: Scenery,
    names: Names,
    seen: Seen,
    /// What each open `origin` replaced, and where it stands.
    origins: Vec<(DVec3, Mark)>,
    /// What each open `scale` replaced.
    scales: Vec<DVec3>,
    is_in_trainset: bool,
    /// `createswitchtrackbeds` at the first `FirstInit`.
    inherits_ballast: Option<bool>,
    /// Where the statement or the stray text in hand starts, unless it is known to be a track.
    unexplained: Option<Mark>,
}

impl<'a> Reader<'a> {
    fn new(root: Option<&Path>, options: &'a ReadOptions, budget: Budget) -> Result<Self> {
        options.validate()?;
        let nothing = SourceFile::new(0, Default::default(), Text::default());
        Ok(Self {
            options,
            stream: Stream {
                cursor: Cursor::new(Arc::new(nothing)),
                files: Files::new(root, options),
                budget,
                log: Log::default(),
                placing: Placing::default(),
                includes: options.surroundings.then(Vec::new),
                spare: Parameters::default(),
            },
            scenery: Scenery {
                settings: options.settings,
                ..Scenery::default()
            },
            names: Names::default(),
            seen: Seen::default(),
            origins: Vec::new(),
            scales: Vec::new(),
            is_in_trainset: false,
            inherits_ballast: None,
            unexplained: None,
        })
    }

    fn read_text(mut self, name: &str, text: Vec<u8>) -> Result<Scenery> {
        let Stream { files, budget, .. } = &mut self.stream;
        let file = files.add(Path::new(name), text, budget)?;
        self.read_top(file)?;
        Ok(self.finish())
    }

    fn read_files(mut self, paths: &[&Path]) -> Result<Scenery> {
        let budget = self.stream.budget.clone();
        let mut tops = Vec::new();
        for &path in paths {
            let Stream { files, budget, .. } = &mut self.stream;
            let known = files.loaded.len();
            let file = files.load(path, budget)?;
            if file.index() == known {
                tops.push((path, known));
                self.read_top(file)?;
            }
        }
        if tops.len() > 1 {
            // A file that a later one includes belongs where that one places it.
            let included: FxHashSet<usize> = self.stream.files.included().collect();
            let outermost = tops.iter().filter(|(_, file)| !included.contains(file));
            let outermost: Vec<&Path> = outermost.map(|&(path, _)| path).collect();
            if (1..tops.len()).contains(&outermost.len()) {
                let again = Self::new(self.stream.files.root.as_deref(), self.options, budget)?;
                drop(self);
                return again.read_files(&outermost);
            }
        }
        Ok(self.finish())
    }

    fn finish(mut self) -> Scenery {
        for entry in &mut self.scenery.tracks {
            let own = &mut entry.desc.settings;
            own.inherits_ballast = self.inherits_ballast;
            *own = own.unlike(self.scenery.settings);
        }
        Scenery {
            root: self.stream.files.root,
            files: self.stream.files.loaded,
            includes: self.stream.includes.unwrap_or_default(),
            warnings: self.stream.log.finish(),
            ..self.scenery
        }
    }

    fn read_top(&mut self, file: Arc<SourceFile>) -> Result<()> {
        self.stream
            .budget
            .try_spend(Cost::Text, file.text().len())?;
        self.stream.cursor = Cursor::new(file);
        self.stream.placing = Placing::default();
        self.scales.clear();
        self.statements();
        for (_, mark) in std::mem::take(&mut self.origins) {
            self.stream
                .warn_at(WarningKind::UnbalancedOrigin, &mark, |word| {
                    phrase!(
                        "no-endorigin",
                        "`{word}` has no `endorigin`, so it moves everything after it",
                        word
                    )
                });
        }
        if self.stream.budget.refusal().is_none() {
            self.stream.leave_file();
        }
        let Stream { cursor, budget, .. } = &self.stream;
        budget.refusal().map_or(Ok(()), |error| {
            let place = cursor.open.file.locate(cursor.place());
            Err(Error::Limit(Phrase::from(error.clone()).at(place)))
        })
    }

    fn statements(&mut self) {
        // One warning serves a whole run of stray words.
        let mut is_astray = false;
        while self.stream.advance() {
            let statement = Statement::of(&self.stream.cursor.word());
            if statement.is_none() && !is_astray {
                self.stream.warn(WarningKind::UnknownWord, |word| {
                    phrase!(
                        "no-statement",
                        "`{word}` starts no statement; the text up to the next one is skipped",
                        word
                    )
                });
            }
            if !is_astray || statement.is_some() {
                self.unexplained = Some(self.stream.cursor.mark());
            } else if self.stream.cursor.is("endtrack")
                && let Some(start) = self.unexplained.take()
            {
                self.stream.warn_at(WarningKind::InvalidTrack, &start, |_| {
                    phrase!(
                        "bad-start",
                        "a track is left out: this does not start as `node MAX MIN NAME track`"
                    )
                });
            }
            is_astray = statement.is_none_or(|statement| self.statement(statement).is_none());
        }
    }

    /// Reads one statement; `None` if it is broken, and has had its warning.
    fn statement(&mut self, statement: Statement) -> Option<()> {
        self.stream.check_keyword();
        let mark = self.stream.cursor.mark();
        match statement {
            Statement::Node => return self.node(mark),
            Statement::Foreign(block) => OpenBlock::new(block, mark).skip_rest(&mut self.stream),
            Statement::Event => self.block(Block::EVENT, mark, |around| around.event()),
            Statement::Config => self.config(mark),
            Statement::Origin => self.origin(mark)?,
            Statement::EndOrigin => match self.origins.pop() {
                Some((origin, _)) => self.stream.placing.origin = origin,
                None => {
                    self.stream.warn(WarningKind::UnbalancedOrigin, |word| {
                        phrase!("no-origin", "`{word}` has no `origin`", word)
                    });
                }
            },
            Statement::Rotate => self.stream.placing.yaw_deg = self.vector_of(&mark).y,
            Statement::Scale => {
                self.stream
                    .budget
                    .push(&mut self.scales, self.stream.placing.scale)?;
                let factor = self.vector_of(&mark);
                if factor.min_element() > 0.0 {
                    self.stream.placing.scale *= factor;
                }
            }
            Statement::EndScale => {
                self.stream.placing.scale = self.scales.pop().unwrap_or(DVec3::ONE)
            }
            Statement::FirstInit => {
                let scenery = &mut self.scenery;
                scenery.first_init.get_or_insert(self.stream.cursor.place());
                self.inherits_ballast
                    .get_or_insert(scenery.settings.switch_trackbeds);
            }
            Statement::Lua => {
                self.scenery.has_scripts = true;
                self.value_of(&mark)?;
            }
            Statement::Trainset => self.trainset(&mark)?,
            Statement::EndTrainset => self.is_in_trainset = false,
            Statement::Group => {}
        }
        Some(())
    }

    /// Skips a block, after `collect` has read its start if surroundings are wanted.
    fn block(
        &mut self,
        block: Block,
        mark: Mark,
        collect: impl FnOnce(&mut Surroundings) -> Option<()>,
    ) {
        let mut block = OpenBlock::new(block, mark);
        if self.options.surroundings {
            collect(&mut Surroundings {
                block: &mut block,
                stream: &mut self.stream,
                names: &mut self.names,
                scenery: &mut self.scenery,
            });
        }
        block.skip_rest(&mut self.stream);
    }

    /// Moves to a value of the keyword at `mark`, or warns that it is missing.
    fn value_of(&mut self, mark: &Mark) -> Option<()> {
        if self.stream.advance() {
            if !self.stream.interrupts() {
                return Some(());
            }
            self.stream.cursor.put_back();
        }
        self.stream.warn_of_missing_value(mark);
        None
    }

    /// Three numbers; those that are missing are 0.
    fn vector_of(&mut self, mark: &Mark) -> DVec3 {
        let mut vector = DVec3::ZERO;
        for axis in 0..3 {
            if self.value_of(mark).is_none() {
                break;
            }
            let cursor = &mut self.stream.cursor;
            let is_word = cursor.text().first().is_some_and(u8::is_ascii_alphabetic);
            if is_word && Statement::of(&cursor.word()).is_some() {
                cursor.put_back();
                self.stream.warn_of_missing_value(mark);
                break;
            }
            vector[axis] = self.stream.number();
        }
        vector
    }

    fn origin(&mut self, mark: Mark) -> Option<()> {
        let stream = &mut self.stream;
        if let (Some(includes), Some(index)) = (&mut stream.includes, stream.cursor.open.entry) {
            includes[index].sets_origin = true;
        }
        stream
            .budget
            .push(&mut self.origins, (stream.placing.origin, mark.clone()))?;
        let offset = self.vector_of(&mark);
        self.stream.placing.origin += offset;
        Some(())
    }

    /// `trainset NAME TRACK OFFSET SPEED`
    fn trainset(&mut self, mark: &Mark) -> Option<()> {
        self.is_in_trainset = true;
        (0..2).try_for_each(|_| self.value_of(mark))?;
        let track = self
            .options
            .surroundings
            .then(|| self.names.named(&mut self.stream));
        self.value_of(mark)?;
        if let Some(track) = track {
            self.scenery.add_stand(track?, &mut self.stream)?;
        }
        self.value_of(mark)
    }

    fn config(&mut self, mark: Mark) {
        let (stream, settings) = (&mut self.stream, &mut self.scenery.settings);
        let is_on = |stream: &Stream| {
            ["yes", "true", "1"]
                .iter()
                .any(|word| stream.cursor.is(word))
        };
        let mut block = OpenBlock::new(Block::CONFIG, mark);
        while block.advance(stream) {
            let (key, mark) = (stream.cursor.word(), stream.cursor.mark());
            if !matches!(
                key.get(),
                b"splinefidelity" | b"rollfix" | b"createswitchtrackbeds" | b"trackwaves"
            ) {
                continue;
            }
            if !block.advance(stream) {
                return stream.warn_of_missing_value(&mark);
            }
            // The simulator uses these two as it reads each track, and the third only later.
            let before = (settings.spline_fidelity, settings.roll_fix);
            match key.get() {
                b"splinefidelity" => {
                    settings.spline_fidelity = stream.number().clamp(1.0, 4.0) as f32
                }
                b"rollfix" => settings.roll_fix = is_on(stream),
                b"trackwaves" => {
                    if let Some(name) = self.names.current(stream) {
                        let table = (name.written.clone(), stream.cursor.place());
                        stream.budget.push(&mut self.scenery.wave_tables, table);
                    }
                }
                _ => settings.switch_trackbeds = is_on(stream),
            }
            if before != (settings.spline_fidelity, settings.roll_fix)
                && !self.scenery.tracks.is_empty()
            {
                stream.warn_at(WarningKind::LateConfig, &mark, |word| {
                    phrase!("late-config", "`{word}` holds only for the tracks after it; those before it keep the earlier value", word)
                });
            }
        }
    }

    fn node(&mut self, mut head: Mark) -> Option<()> {
        // The two ranges of visibility.
        let mut odd_range = None;
        for _ in 0..2 {
            self.value_of(&head)?;
            if !starts_with_number(self.stream.cursor.text()) {
                odd_range = Some(self.stream.cursor.mark());
            }
        }
        self.value_of(&head)?;
        // Most nodes are not tracks, and their names are not worth keeping.
        let name = self.stream.cursor.keep_token(&mut self.stream.budget);
        self.value_of(&head)?;
        self.stream.cursor.extend(&mut head);
        let node_type = self.stream.cursor.word();
        if node_type.get() == b"track" {
            self.stream.check_keyword();
            self.unexplained = None;
            if let Some(range) = odd_range {
                self.stream
                    .warn_at(WarningKind::BadNumber, &range, |token| {
                        NumberFlaw::NotANumber.message(token, 0.0)
                    });
            }
            let reader = TrackReader {
                options: self.options,
                stream: &mut self.stream,
                names: &mut self.names,
                seen: &mut self.seen,
                scenery: &mut self.scenery,
                head: &head,
            };
            return reader.read(&name);
        }
        let Some(block) = Block::of_node(&node_type) else {
            self.stream.warn(WarningKind::UnknownWord, |word| {
                phrase!(
                    "no-node",
                    "`{word}` is no type of node; the text up to the next statement is skipped",
                    word
                )
            });
            return None;
        };
        self.stream.check_keyword();
        let is_alone = !self.is_in_trainset;
        self.block(block, head.clone(), |around| match node_type.get() {
            b"traction" => around.wire(&head, &name),
            b"model" => around.model(),
            b"dynamic" if is_alone => around.lone_vehicle(),
            _ => None,
        });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each limit is tried small, since reaching the real ones takes seconds in a debug build.
    #[test]
    fn an_include_that_doubles_itself_stops_at_whichever_limit_comes_first() {
        let root = tempfile::tempdir().unwrap();
        for level in 0..30 {
            let next = level + 1;
            let text = format!("include {next}.inc (p1)a end include {next}.inc (p1)b end");
            std::fs::write(root.path().join(format!("{level}.inc")), text).unwrap();
        }
        let leaf = "include (p1).inc end\n\
            node 1 0 (p1) track normal 1 1 1 1 1 1 flat unvis 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack";
        std::fs::write(root.path().join("30.inc"), leaf).unwrap();

        use Cost::*;
        for cost in [Memory, FileNames, Includes, Text, Words, Tracks] {
            let ((budget, unit), options) = (Budget::short_of(cost), ReadOptions::default());
            let reader = Reader::new(Some(root.path()), &options, budget).unwrap();
            let error = reader
                .read_text("top", b"include 0.inc x end".into())
                .unwrap_err();
            assert!(
                matches!(&error, Error::Limit(text) if text.ends_with(unit)),
                "{error}"
            );
        }
    }
}
