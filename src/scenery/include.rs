//! The `include` statement, which the tokens of a file take the place of.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::budget::Cost;
use super::cursor::{NEAR_BYTES, OpenFile};
use super::entries::IncludeEntry;
use super::files::Target;
use super::parameters::Parameters;
use super::source::{Mark, SourceFile};
use super::stream::Stream;
use super::warning::WarningKind;
use crate::error::{Error, Result};
use crate::limits::MAX_INCLUDE_DEPTH;
use crate::phrase::phrase;
use crate::text::{Separators, decode_piece, shown};

impl Stream<'_> {
    /// Moves to the next token, with includes expanded; false at the end of the top file.
    pub(super) fn advance(&mut self) -> bool {
        self.advance_with(Separators::SCENERY)
    }

    #[inline(always)]
    pub(super) fn advance_with(&mut self, separators: &Separators) -> bool {
        while self.advance_within(0, separators) {
            if !self.cursor.is("include") {
                if self.log.is_simulator_waiting() {
                    self.log.follow_simulator(self.cursor.text());
                }
                return true;
            }
            self.include(0);
        }
        false
    }

    /// Reads the statement that the current token starts, and enters its file. `nesting` counts
    /// the includes among whose parameters it stands.
    fn include(&mut self, nesting: usize) -> Option<()> {
        let (mut mark, depth) = (self.cursor.mark(), self.cursor.depth());
        self.check_keyword();
        self.budget.spend(Cost::Includes, 1)?;
        if depth + nesting >= MAX_INCLUDE_DEPTH {
            return self.budget.check(Err(Error::Limit(phrase!(
                "includes-too-deep",
                "includes are nested deeper than the limit of {limit}",
                limit = MAX_INCLUDE_DEPTH
            ))));
        }
        if !self.include_word(depth) || self.cursor.is("end") {
            self.warn_at(WarningKind::MissingValue, &mark, |word| {
                phrase!("names-no-file", "`{word}` names no file", word)
            });
            return None;
        }
        self.cursor.extend(&mut mark);
        let target = if self.cursor.text().starts_with(b"[") {
            self.random_set(depth)
        } else {
            self.target(0..self.cursor.text().len())
        };
        let parameters = self.parameters(&mark, depth, nesting)?;
        let target = target?;
        let entry = self.collect(&target, &parameters);
        match target.file {
            Ok(file) => return self.enter(file, parameters, entry),
            Err(_) => self.spare = parameters,
        }
        Some(())
    }

    /// Moves to the next word of an include; false if its file ends or another statement starts.
    fn include_word(&mut self, depth: usize) -> bool {
        if !self.advance_within(depth, Separators::SCENERY) {
            return false;
        }
        let is_over = self.interrupts() || (self.cursor.is("include") && self.cursor.starts_line());
        if is_over {
            self.cursor.put_back();
        }
        !is_over
    }

    fn parameters(&mut self, mark: &Mark, depth: usize, nesting: usize) -> Option<Parameters> {
        let mut parameters = std::mem::take(&mut self.spare);
        parameters.clear();
        let mut last = self.cursor.mark();
        while self.include_word(depth) {
            if self.cursor.is("end") && self.closes_include() {
                return Some(parameters);
            }
            last = self.cursor.mark();
            if self.cursor.is("include") {
                self.include(nesting + 1);
            } else {
                self.budget.check(parameters.push(self.cursor.text()))?;
            }
        }
        self.warn_of_missing_end(mark, &last, depth);
        self.budget.refusal().is_none().then_some(parameters)
    }

    #[cold]
    fn warn_of_missing_end(&mut self, statement: &Mark, last: &Mark, depth: usize) {
        let file = self.files.loaded[last.file].clone();
        let (stem, tail) = file.text()[last.span.clone()]
            .split_last_chunk::<3>()
            .unzip();
        let is_glued = tail.is_some_and(|tail| tail.eq_ignore_ascii_case(b"end"));
        let warning = self.warn_at(
            WarningKind::UnfinishedInclude,
            statement,
            |word| match is_glued {
                true => phrase!(
                    "glued-end",
                    "`{word}` has no `end`: it is glued to the last parameter",
                    word
                ),
                false => phrase!("no-end", "`{word}` has no `end`", word),
            },
        );
        self.log.simulator_awaits("end", warning, depth);

        // Words on later lines may be other statements, and the file may have been cut short.
        let line = |mark: &Mark| (mark.file, self.files.place_of(mark).line());
        let ends_line = file.text()[last.span.end..]
            .iter()
            .take(NEAR_BYTES)
            .any(|&byte| byte == b'\n');
        if line(statement) != line(last) || last.span.is_empty() {
            return;
        }
        if !is_glued && ends_line {
            self.offer_fix(warning, &last.end(), " end");
        } else if is_glued && matches!(stem, Some([.., b'0'..=b'9' | b')'])) {
            let mut glued = last.end();
            glued.span.start -= "end".len();
            self.offer_fix(warning, &glued, " end");
        }
    }

    /// The simulator knows only `end` in lower case. Another spelling is a parameter if a proper
    /// `end` follows on its line.
    fn closes_include(&mut self) -> bool {
        if self.cursor.text() == b"end" {
            return true;
        }
        let is_parameter =
            self.cursor
                .look_ahead(NEAR_BYTES, &mut self.budget, |token, starts_line| {
                    let is_over = starts_line() || token.eq_ignore_ascii_case(b"include");
                    (is_over || token == b"end").then_some(!is_over)
                });
        if is_parameter == Some(true) {
            return false;
        }
        let warning = self.warn(WarningKind::UnportableText, |word| {
            phrase!(
                "upper-case-end",
                "the simulator ends an include only at `end` in lower case, not at `{word}`",
                word
            )
        });
        if !self.cursor.is_cooked() {
            self.offer_fix(warning, &self.cursor.mark(), "end");
        }
        true
    }

    /// Reads `[a.inc b.inc]`, which in a cab's file stands for a member drawn by lot. Taking the
    /// first that exists makes every read alike.
    fn random_set(&mut self, depth: usize) -> Option<Target> {
        let mark = self.cursor.mark();
        self.warn(WarningKind::UnportableText, |word| {
            phrase!("no-random-set", "the simulator takes no random set in a scenery: it looks for a file named `{word}`, and includes nothing", word)
        });
        let mut chosen: Option<Target> = None;
        let mut open = 0;
        loop {
            let text = self.cursor.text();
            let start = text.iter().take_while(|&&byte| byte == b'[').count();
            let closed = text.iter().rev().take_while(|&&byte| byte == b']').count();
            let name = start..text.len() - closed;
            open = (open + start).saturating_sub(closed);
            if !name.is_empty() {
                let member = self.target(name)?;
                match (&chosen, &member.file) {
                    (Some(Target { file: Ok(_), name }), Ok(other))
                        if *name != member.name && self.files.has_tracks(other) =>
                    {
                        self.warn_at(WarningKind::RandomSet, &mark, |_| {
                            phrase!("one-of-set", "of this random set only {name} is read, but {other} has tracks too", name = &**name, other = &*member.name)
                        });
                    }
                    (None, _) | (Some(Target { file: Err(_), .. }), Ok(_)) => chosen = Some(member),
                    _ => {}
                }
            }
            if open == 0 {
                return chosen;
            }
            if !self.include_word(depth) || self.cursor.is("end") {
                if self.cursor.is("end") {
                    self.cursor.put_back();
                }
                self.warn_at(WarningKind::UnfinishedInclude, &mark, |_| {
                    phrase!("open-set", "this random set has no `]`")
                });
                return chosen;
            }
        }
    }

    /// The file that a part of the current token names.
    fn target(&mut self, name: Range<usize>) -> Option<Target> {
        let written = &self.cursor.text()[name];
        if let Some(target) = self.files.targets.get(written).cloned() {
            if let Err(warning) = target.file {
                self.log.repeat(warning);
            }
            return Some(target);
        }
        self.budget.spend(Cost::Memory, 8 * written.len())?;
        let written: Box<[u8]> = written.into();
        let name = decode_piece(&written);
        let file = match self.open(&name) {
            Ok(file) => Ok(file),
            Err(Error::Io(cause)) => Err(self.warn(WarningKind::MissingInclude, |_| {
                phrase!(
                    "include-skipped",
                    "the include `{word}` is skipped: {cause}",
                    word = shown(&written),
                    cause
                )
                .with("file", &*name)
            })),
            Err(error) => return self.budget.check(Err(error)),
        };
        let name = name.to_lowercase().into();
        let target = Target { name, file };
        self.files.targets.insert(written, target.clone());
        Some(target)
    }

    fn open(&mut self, name: &str) -> Result<Arc<SourceFile>> {
        if let Some(path) = self.files.find(name, &mut self.budget) {
            return self.files.load(&path, &mut self.budget);
        }
        let path = Path::new(name);
        // A path to another machine is never followed: Windows would log in there.
        let is_remote = name
            .bytes()
            .take(2)
            .all(|byte| matches!(byte, b'/' | b'\\'));
        if self.files.root.is_none() || is_remote || !path.is_absolute() || !path.exists() {
            return Err(Error::Io(phrase!("no-file", "there is no such file")));
        }
        self.warn(WarningKind::UnportableText, |word| {
            phrase!(
                "absolute-path",
                "`{word}` is an absolute path, but the simulator looks only from the scenery root",
                word
            )
        });
        self.files.load(path, &mut self.budget)
    }

    fn collect(&mut self, target: &Target, parameters: &Parameters) -> Option<usize> {
        let entries = self.includes.as_mut().filter(|_| !parameters.is_empty())?;
        let entry = IncludeEntry {
            file: target.name.clone(),
            placing: self.placing,
            sets_origin: false,
            parameters: decode_piece(parameters.text()).into(),
        };
        self.budget
            .spend(Cost::Memory, entry.parameters.len() + 16)?;
        self.budget.push(entries, entry)?;
        Some(entries.len() - 1)
    }

    fn enter(
        &mut self,
        file: Arc<SourceFile>,
        parameters: Parameters,
        entry: Option<usize>,
    ) -> Option<()> {
        // The simulator leaves `(p1)` in a file without parameters for an outer file to fill in.
        let parameters = match parameters.is_empty() {
            true => self.cursor.open.parameters.clone(),
            false => Some(Rc::new(parameters)),
        };
        // With other parameters a file may well include itself and still come to an end.
        let repeats =
            |open: &OpenFile| open.file.index() == file.index() && open.parameters == parameters;
        if self.cursor.open_files().any(repeats) {
            let path = file.path().display();
            self.budget.refuse(Error::Limit(phrase!(
                "include-cycle",
                "include cycle: {path} includes itself without end",
                path
            )));
        }
        self.budget.spend(Cost::Text, file.text().len());
        // A refusal is placed where the cursor has stopped.
        self.budget.refusal().is_none().then(|| {
            self.cursor.enter(OpenFile {
                parameters,
                entry,
                ..OpenFile::new(file)
            });
        })
    }
}
