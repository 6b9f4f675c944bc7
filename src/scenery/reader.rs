//! Reads a scenery statement by statement.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Budget;
use super::files::Files;
use super::include::Includes;
use super::keywords::{Block, Statement};
use super::profile::Profiles;
use super::skip::OpenBlock;
use super::stream::{Frame, KeptToken, Mark, Stream, not_a_number};
use super::{ModelEntry, Placing, ReadOptions, Scenery, SourceFile, WarningKind, WireEntry};
use crate::error::{Error, Result};
use crate::limits::MAX_COORDINATE_M;
use crate::text::{Text, numeric_prefix};

/// A token that is kept, shared by all entries that have it.
#[derive(Clone)]
pub(super) struct Name {
    pub(super) bytes: Arc<[u8]>,
    pub(super) written: Arc<str>,
    pub(super) folded: Arc<str>,
}

pub(super) struct Reader<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) stream: Stream,
    pub(super) scenery: Scenery,
    pub(super) profiles: Profiles,
    pub(super) material_ids: FxHashMap<Arc<str>, u64>,
    /// For each such word: at how many places it is listed, and the warning for the last.
    pub(super) unknown_attributes: FxHashMap<Box<[u8]>, (usize, usize)>,
    names: FxHashMap<Arc<[u8]>, Name>,
    /// What each open `origin` replaced, and where it stands.
    origins: Vec<(DVec3, Mark)>,
    /// What each open `scale` replaced.
    scales: Vec<DVec3>,
    /// Where the statement or the stray text in hand starts, unless it is known to be a track.
    unexplained: Option<Mark>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        root: Option<&Path>,
        options: &'a ReadOptions,
        budget: Budget,
    ) -> Result<Self> {
        options.settings.validate()?;
        for default in [options.uneven, options.uneven_switch] {
            default.unwrap_or_default().validate()?;
        }
        if let Some(root) = &options.root
            && !Path::new(".").join(root).is_dir()
        {
            let root = root.display();
            return Err(Error::Io(format!(
                "the scenery root {root} is not a folder"
            )));
        }
        let nothing = Arc::new(SourceFile::new(0, "".into(), Text::new(Vec::new())));
        let includes = Includes::new(options.surroundings);
        Ok(Self {
            options,
            stream: Stream::new(nothing, Files::new(root), includes, budget),
            scenery: Scenery {
                settings: options.settings,
                ..Scenery::default()
            },
            profiles: Profiles::default(),
            material_ids: FxHashMap::default(),
            unknown_attributes: FxHashMap::default(),
            names: FxHashMap::default(),
            origins: Vec::new(),
            scales: Vec::new(),
            unexplained: None,
        })
    }

    pub(super) fn read_text(mut self, name: &str, text: Vec<u8>) -> Result<Scenery> {
        let Stream { files, budget, .. } = &mut self.stream;
        let file = files.add(Path::new(name), text, &mut budget.memory)?;
        self.read_top(file)?;
        Ok(self.finish())
    }

    pub(super) fn read_files(mut self, paths: &[&Path]) -> Result<Scenery> {
        let budget = self.stream.budget;
        let mut tops = Vec::new();
        for &path in paths {
            let Stream { files, budget, .. } = &mut self.stream;
            let known = files.loaded.len();
            let file = files.load(path, &mut budget.memory)?;
            if file.index() == known {
                tops.push((path, known));
                self.read_top(file)?;
            }
        }
        if tops.len() > 1 {
            // A file that a later one includes belongs where that one places it.
            let included: FxHashSet<usize> = self.stream.includes.files().collect();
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

    fn finish(self) -> Scenery {
        Scenery {
            root: self.stream.files.root,
            files: self.stream.files.loaded,
            includes: self.stream.includes.entries.unwrap_or_default(),
            warnings: self.stream.warnings.finish(),
            ..self.scenery
        }
    }

    fn read_top(&mut self, file: Arc<SourceFile>) -> Result<()> {
        self.stream.budget.text.spend(file.text().len())?;
        self.stream.frame = Frame::new(file, None);
        self.stream.rest_at(0);
        self.stream.includes.placing = Placing::default();
        self.scales.clear();

        // One warning serves a whole run of stray words.
        let mut is_astray = false;
        while self.stream.advance() {
            let statement = Statement::of(&self.stream.word());
            if statement.is_none() && !is_astray {
                self.stream.warn(WarningKind::UnknownWord, |word| {
                    format!("{word} starts no statement; the text up to the next one is skipped")
                });
            }
            if !is_astray || statement.is_some() {
                self.unexplained = Some(self.stream.mark());
            } else if self.stream.is("endtrack")
                && let Some(start) = self.unexplained.take()
            {
                self.stream.warn_at(WarningKind::InvalidTrack, &start, |_| {
                    "a track is left out: this does not start as `node MAX MIN NAME track`".into()
                });
            }
            is_astray = statement.is_none_or(|statement| self.statement(statement).is_none());
        }
        for (_, mark) in std::mem::take(&mut self.origins) {
            self.stream
                .warn_at(WarningKind::UnbalancedOrigin, &mark, |word| {
                    format!("{word} has no `endorigin`, so it moves everything after it")
                });
        }
        self.stream.leave_file();
        self.stream.error.take().map_or(Ok(()), Err)
    }

    /// Reads one statement; `None` if it is broken, and has had its warning.
    fn statement(&mut self, statement: Statement) -> Option<()> {
        let mark = self.stream.mark();
        let mut placing = self.stream.includes.placing;
        match statement {
            Statement::Node => return self.node(mark),
            Statement::Foreign(block) => OpenBlock::new(block, mark).skip_rest(&mut self.stream),
            Statement::Config => self.config(mark),
            Statement::Fixed(values) => (0..values).try_for_each(|_| self.value_of(&mark))?,
            Statement::Origin => {
                let stream = &mut self.stream;
                if let (Some(entries), Some(index)) =
                    (&mut stream.includes.entries, stream.frame.entry)
                {
                    entries[index].sets_origin = true;
                }
                let kept = stream
                    .budget
                    .memory
                    .push(&mut self.origins, (placing.origin, mark.clone()));
                stream.check(kept)?;
                placing.origin += self.vector_of(&mark);
            }
            Statement::EndOrigin => match self.origins.pop() {
                Some((origin, _)) => placing.origin = origin,
                None => {
                    self.stream.warn(WarningKind::UnbalancedOrigin, |word| {
                        format!("{word} has no `origin`")
                    });
                }
            },
            Statement::Rotate => placing.yaw_deg = self.vector_of(&mark).y,
            Statement::Scale => {
                let kept = self
                    .stream
                    .budget
                    .memory
                    .push(&mut self.scales, placing.scale);
                self.stream.check(kept)?;
                let factor = self.vector_of(&mark);
                if factor.min_element() > 0.0 {
                    placing.scale *= factor;
                }
            }
            Statement::EndScale => placing.scale = self.scales.pop().unwrap_or(DVec3::ONE),
        }
        self.stream.includes.placing = placing;
        Some(())
    }

    /// Moves to a value of the keyword at `mark`, or warns that it is missing.
    fn value_of(&mut self, mark: &Mark) -> Option<()> {
        if self.stream.advance() {
            if !self.stream.interrupts() {
                return Some(());
            }
            self.stream.put_back();
        }
        self.warn_of_missing_value(mark);
        None
    }

    pub(super) fn warn_of_missing_value(&mut self, mark: &Mark) -> usize {
        self.stream
            .warn_at(WarningKind::MissingValue, mark, |word| {
                format!("{word} lacks a value")
            })
    }

    /// Three numbers; those that are missing are 0.
    fn vector_of(&mut self, mark: &Mark) -> DVec3 {
        let mut vector = DVec3::ZERO;
        for axis in 0..3 {
            if self.value_of(mark).is_none() {
                break;
            }
            let is_word = self
                .stream
                .text()
                .first()
                .is_some_and(u8::is_ascii_alphabetic);
            if is_word && Statement::of(&self.stream.word()).is_some() {
                self.stream.put_back();
                self.warn_of_missing_value(mark);
                break;
            }
            vector[axis] = self.stream.number();
        }
        vector
    }

    fn config(&mut self, mark: Mark) {
        let (stream, settings) = (&mut self.stream, &mut self.scenery.settings);
        let is_on = |stream: &Stream| ["yes", "true", "1"].iter().any(|word| stream.is(word));
        let mut block = OpenBlock::new(Block::CONFIG, mark);
        while block.advance(stream) {
            let (key, mark) = (stream.word(), stream.mark());
            if !matches!(
                key.get(),
                b"splinefidelity" | b"rollfix" | b"createswitchtrackbeds"
            ) {
                continue;
            }
            if !block.advance(stream) {
                self.warn_of_missing_value(&mark);
                return;
            }
            match key.get() {
                b"splinefidelity" => {
                    settings.spline_fidelity = stream.number().clamp(1.0, 4.0) as f32
                }
                b"rollfix" => settings.roll_fix = is_on(stream),
                _ => settings.switch_trackbeds = is_on(stream),
            }
        }
    }

    fn node(&mut self, mut mark: Mark) -> Option<()> {
        // The two ranges of visibility.
        let mut odd_range = None;
        for _ in 0..2 {
            self.value_of(&mark)?;
            if numeric_prefix(self.stream.text()).is_none() {
                odd_range = Some(self.stream.mark());
            }
        }
        self.value_of(&mark)?;
        // Most nodes are not tracks, and their names are not worth keeping.
        let name = self.stream.keep_token();
        self.value_of(&mark)?;
        if self.stream.frame.file.index() == mark.file {
            mark.span.end = mark.span.end.max(self.stream.token.end);
        }
        let node_type = self.stream.word();
        if node_type.get() == b"track" {
            self.unexplained = None;
            if let Some(range) = odd_range {
                self.stream
                    .warn_at(WarningKind::BadNumber, &range, not_a_number);
            }
            let name = self.intern(name)?;
            return self.track(&mark, name);
        }
        let Some(block) = Block::of_node(&node_type) else {
            self.stream.warn(WarningKind::UnknownWord, |word| {
                format!("{word} is no type of node; the text up to the next statement is skipped")
            });
            return None;
        };
        let mut block = OpenBlock::new(block, mark.clone());
        match node_type.get() {
            b"traction" if self.options.surroundings => self.wire(&mut block, &mark),
            b"model" if self.options.surroundings => self.model(&mut block),
            _ => None,
        };
        block.skip_rest(&mut self.stream);
        Some(())
    }

    fn point(&mut self, block: &mut OpenBlock) -> Option<DVec3> {
        let mut number = || {
            block
                .advance(&mut self.stream)
                .then(|| self.stream.number())
        };
        Some(DVec3::new(number()?, number()?, number()?))
    }

    fn wire(&mut self, block: &mut OpenBlock, mark: &Mark) -> Option<()> {
        const ELECTRICAL_VALUES: usize = 7;
        (0..ELECTRICAL_VALUES).try_for_each(|_| block.advance(&mut self.stream).then_some(()))?;
        let origin = self.stream.includes.placing.origin;
        let ends = [self.point(block)? + origin, self.point(block)? + origin];
        if !ends
            .iter()
            .all(|end| end.abs().cmple(DVec3::splat(MAX_COORDINATE_M)).all())
        {
            self.stream.warn_at(WarningKind::BadNumber, mark, |_| {
                format!(
                    "the wire is left out: a coordinate is past the limit of {MAX_COORDINATE_M} m"
                )
            });
            return None;
        }
        let place = self.stream.place_of(mark);
        let kept = self
            .stream
            .budget
            .memory
            .push(&mut self.scenery.wires, WireEntry { ends, place });
        self.stream.check(kept)
    }

    fn model(&mut self, block: &mut OpenBlock) -> Option<()> {
        let position = self.point(block)?;
        // The angle, then the file.
        (0..2).try_for_each(|_| block.advance(&mut self.stream).then_some(()))?;
        let model = ModelEntry {
            file: self.name()?.folded,
            position,
            placing: self.stream.includes.placing,
        };
        let kept = self
            .stream
            .budget
            .memory
            .push(&mut self.scenery.models, model);
        self.stream.check(kept)
    }

    /// The current token, to keep.
    pub(super) fn name(&mut self) -> Option<Name> {
        let token = self.stream.keep_token();
        self.intern(token)
    }

    fn intern(&mut self, token: KeptToken) -> Option<Name> {
        let file = &self.stream.files.loaded[token.mark.file];
        let bytes = token
            .cooked
            .as_deref()
            .unwrap_or(&file.text()[token.mark.span]);
        if token.folded.is_none()
            && let Some(name) = self.names.get(bytes)
        {
            return Some(name.clone());
        }
        let written = file.decode(bytes);
        let name = Name {
            bytes: bytes.into(),
            folded: match &token.folded {
                Some(folded) => file.decode(folded).into(),
                None => written.to_ascii_lowercase().into(),
            },
            written: written.into(),
        };
        if token.folded.is_none() {
            self.names.insert(name.bytes.clone(), name.clone());
        }
        let spent = self
            .stream
            .budget
            .memory
            .spend(3 * name.written.len() + 4 * size_of::<Name>());
        self.stream.check(spent).map(|()| name)
    }
}
