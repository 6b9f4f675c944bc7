//! The `include` statement: names, random sets and parameters.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::stream::{Frame, Mark, NEAR_BYTES, Stream, quoted};
use super::{IncludeEntry, Placing, SourceFile, WarningKind};
use crate::error::{Error, Result};
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_PARAMETER_BYTES};
use crate::text::Separators;

/// The parameters of one include.
#[derive(Default, PartialEq)]
pub(super) struct Parameters {
    /// Each parameter, followed by a NUL.
    text: Vec<u8>,
    ends: Vec<u32>,
}

impl Parameters {
    fn push(&mut self, parameter: &[u8]) -> Result<()> {
        check_length(self.text.len() + parameter.len())?;
        self.text.extend_from_slice(parameter);
        self.ends.push(self.text.len() as u32);
        self.text.push(0);
        Ok(())
    }

    /// The parameter that the `N` of `(pN)` names.
    fn named(&self, number: &[u8]) -> Option<&[u8]> {
        let mut digits = number.iter().take_while(|byte| byte.is_ascii_digit());
        let number = digits.try_fold(0_usize, |sum, digit| {
            sum.checked_mul(10)?.checked_add(usize::from(digit - b'0'))
        })?;
        let end = *self.ends.get(number.checked_sub(1)?)? as usize;
        let start = number
            .checked_sub(2)
            .map_or(0, |before| self.ends[before] as usize + 1);
        Some(&self.text[start..end])
    }

    /// Replaces each `(pN)` in `token`. The result is built behind it, so nothing is allocated.
    pub(super) fn fill_in(&self, token: &mut Vec<u8>, fold: bool) -> Result<()> {
        // Most often the token is one parameter and nothing else.
        if let [b'(', b'p', number @ b'1'..=b'9', b')'] = token[..]
            && let Some(value) = self.named(&[number]).filter(|_| !fold)
        {
            token.clear();
            token.extend_from_slice(value);
            return Ok(());
        }
        let (mut done, length) = (0, token.len());
        while let Some(open) = (done..length - length.min(1))
            .find(|&at| token[at] == b'(' && token[at + 1] | 0x20 == b'p')
            && let Some(close) = (open..length).find(|&at| token[at] == b')')
        {
            let value = self.named(&token[open + 2..close]).unwrap_or(b"none");
            check_length(token.len() - length + value.len())?;
            token.extend_from_within(done..open);
            token.extend(
                value
                    .iter()
                    .map(|b| if fold { b.to_ascii_lowercase() } else { *b }),
            );
            done = close + 1;
        }
        if done > 0 {
            token.extend_from_within(done..length);
            token.drain(..length);
        }
        Ok(())
    }
}

fn check_length(bytes: usize) -> Result<()> {
    if bytes <= MAX_PARAMETER_BYTES {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the include's parameters come to more than the limit of {MAX_PARAMETER_BYTES} bytes"
    )))
}

/// What a name stands for.
#[derive(Clone)]
struct Target {
    name: Arc<str>,
    /// The file, or the warning that it is missing.
    file: Result<Arc<SourceFile>, usize>,
}

/// What the stream remembers of includes.
#[derive(Default)]
pub(super) struct Includes {
    /// By the name as written, so that only its first use goes to the disk.
    targets: FxHashMap<Box<[u8]>, Target>,
    /// Parameter lists to use again.
    pub(super) spare: Parameters,
    /// Whether a file has tracks, by its index; known for members of random sets.
    has_tracks: FxHashMap<usize, bool>,
    /// The entries, if they are collected.
    pub(super) entries: Option<Vec<IncludeEntry>>,
    pub(super) placing: Placing,
}

impl Includes {
    pub(super) fn new(collect: bool) -> Self {
        Self {
            entries: collect.then(Vec::new),
            ..Self::default()
        }
    }

    /// The indices of the files that some include names.
    pub(super) fn files(&self) -> impl Iterator<Item = usize> {
        let found = self
            .targets
            .values()
            .filter_map(|target| target.file.as_ref().ok());
        found.map(|file| file.index())
    }
}

impl Stream {
    /// Reads the statement that the current token starts, and enters its file. `nesting` counts
    /// the includes among whose parameters it stands.
    pub(super) fn include(&mut self, nesting: usize) -> Option<()> {
        let mut mark = self.mark();
        let depth = self.outer.len();
        let spent = self.budget.includes.spend(1);
        self.check(spent)?;
        if depth + nesting >= MAX_INCLUDE_DEPTH {
            return self.check(Err(Error::Limit(format!(
                "includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}"
            ))));
        }
        if !self.include_word(depth) || self.is("end") {
            self.warn_at(WarningKind::MissingValue, &mark, |word| {
                format!("{word} names no file")
            });
            return None;
        }
        mark.span.end = self.token.end;
        let target = if self.text().starts_with(b"[") {
            self.random_set(depth)
        } else {
            let name = self.text().len();
            self.target(0..name)
        };
        let parameters = self.parameters(&mark, depth, nesting)?;
        let target = target?;
        let entry = self.collect(&target, &parameters);
        match target.file {
            Ok(file) => self.enter(file, parameters, entry, mark),
            Err(_) => self.includes.spare = parameters,
        }
        Some(())
    }

    /// Moves to the next word of an include; false if its file ends or another statement starts.
    fn include_word(&mut self, depth: usize) -> bool {
        if !self.advance_within(depth, Separators::SCENERY) {
            return false;
        }
        let is_over = self.interrupts() || (self.is("include") && self.starts_line());
        if is_over {
            self.put_back();
        }
        !is_over
    }

    fn parameters(&mut self, mark: &Mark, depth: usize, nesting: usize) -> Option<Parameters> {
        let mut parameters = std::mem::take(&mut self.includes.spare);
        parameters.text.clear();
        parameters.ends.clear();
        while self.include_word(depth) {
            if self.is("end") && self.closes_include() {
                return Some(parameters);
            } else if self.is("include") {
                self.include(nesting + 1);
            } else {
                let pushed = parameters.push(self.text());
                self.check(pushed)?;
            }
        }
        let warning = self.warn_at(WarningKind::UnfinishedInclude, mark, |statement| {
            let glued = parameters.text.to_ascii_lowercase().ends_with(b"end\0");
            let hint = if glued {
                ": it is glued to the last parameter"
            } else {
                ""
            };
            format!("{statement} has no `end`{hint}")
        });
        self.simulator_awaits("end", warning, depth);
        self.error.is_none().then_some(parameters)
    }

    /// The simulator knows only `end` in lower case. Another spelling is a parameter if a proper
    /// `end` follows on its line.
    fn closes_include(&mut self) -> bool {
        if self.text() == b"end" {
            return true;
        }
        let is_parameter = self.look_ahead(NEAR_BYTES, |token, starts_line| {
            let is_over = starts_line() || token.eq_ignore_ascii_case(b"include");
            (is_over || token == b"end").then_some(!is_over)
        });
        if is_parameter == Some(true) {
            return false;
        }
        self.warn(WarningKind::UnportableText, |word| {
            format!("the simulator ends an include only at `end` in lower case, not at {word}")
        });
        true
    }

    /// Reads `[a.inc b.inc]`. The simulator draws lots; taking the first member that exists
    /// makes every read alike.
    fn random_set(&mut self, depth: usize) -> Option<Target> {
        let mark = self.mark();
        let mut chosen: Option<Target> = None;
        let mut open = 0;
        loop {
            let text = self.text();
            let start = text.iter().take_while(|&&byte| byte == b'[').count();
            let closed = text.iter().rev().take_while(|&&byte| byte == b']').count();
            let name = start..text.len() - closed;
            open = (open + start).saturating_sub(closed);
            if !name.is_empty() {
                let member = self.target(name)?;
                match (&chosen, &member.file) {
                    (Some(Target { file: Ok(_), name }), Ok(other))
                        if *name != member.name && self.has_tracks(other) =>
                    {
                        self.warn_at(WarningKind::RandomSet, &mark, |_| {
                            format!(
                                "of this random set only {name} is read, but {} has tracks too",
                                member.name
                            )
                        });
                    }
                    (None, _) | (Some(Target { file: Err(_), .. }), Ok(_)) => chosen = Some(member),
                    _ => {}
                }
            }
            if open == 0 {
                return chosen;
            }
            if !self.include_word(depth) || self.is("end") {
                if self.is("end") {
                    self.put_back();
                }
                self.warn_at(WarningKind::UnfinishedInclude, &mark, |_| {
                    "this random set has no `]`".into()
                });
                return chosen;
            }
        }
    }

    fn has_tracks(&mut self, file: &SourceFile) -> bool {
        *self
            .includes
            .has_tracks
            .entry(file.index())
            .or_insert_with(|| {
                file.text()
                    .windows(8)
                    .any(|word| word.eq_ignore_ascii_case(b"endtrack"))
            })
    }

    /// The file that a part of the current token names.
    fn target(&mut self, name: std::ops::Range<usize>) -> Option<Target> {
        let written = &self.text()[name];
        if let Some(target) = self.includes.targets.get(written).cloned() {
            if let Err(warning) = target.file {
                self.warnings.repeat(warning);
            }
            return Some(target);
        }
        let written: Box<[u8]> = written.into();
        let name = self.frame.file.decode(&written).into_owned();
        let spent = self.spend_on_name(&name);
        self.check(spent)?;
        let file = match self.open(&name) {
            Ok(file) => Ok(file),
            Err(Error::Io(cause)) => {
                let name = quoted(&self.frame.file, &written);
                Err(self.warn(WarningKind::MissingInclude, |_| {
                    format!("the include {name} is skipped: {cause}")
                }))
            }
            Err(error) => return self.check(Err(error)),
        };
        let name = name.to_lowercase().into();
        let target = Target { name, file };
        self.includes.targets.insert(written, target.clone());
        Some(target)
    }

    /// Pays for a search on disk, which takes a step for each folder in the name.
    pub(super) fn spend_on_name(&mut self, name: &str) -> Result<()> {
        self.budget.memory.spend(2 * name.len())?;
        let folders = name.matches(['/', '\\']).count();
        self.budget.file_names.spend(1 + folders * folders / 32)
    }

    fn open(&mut self, name: &str) -> Result<Arc<SourceFile>> {
        if let Some(path) = self.files.find(name) {
            return self.files.load(&path, &mut self.budget.memory);
        }
        let path = Path::new(name);
        // A path to another machine is never followed: Windows would log in there.
        let is_remote = name
            .bytes()
            .take(2)
            .all(|byte| matches!(byte, b'/' | b'\\'));
        if self.files.root.is_none() || is_remote || !path.is_absolute() || !path.exists() {
            return Err(Error::Io("there is no such file".into()));
        }
        self.warn(WarningKind::UnportableText, |name| {
            format!(
                "{name} is an absolute path, but the simulator looks only from the scenery root"
            )
        });
        self.files.load(path, &mut self.budget.memory)
    }

    fn collect(&mut self, target: &Target, parameters: &Parameters) -> Option<usize> {
        let entries = self
            .includes
            .entries
            .as_mut()
            .filter(|_| !parameters.ends.is_empty())?;
        let entry = IncludeEntry {
            file: target.name.clone(),
            placing: self.includes.placing,
            sets_origin: false,
            parameters: self.frame.file.decode(&parameters.text).into(),
        };
        let index = entries.len();
        let memory = &mut self.budget.memory;
        let kept = memory
            .spend(entry.parameters.len() + 16)
            .and_then(|()| memory.push(entries, entry));
        self.check(kept).map(|()| index)
    }

    fn enter(
        &mut self,
        file: Arc<SourceFile>,
        parameters: Parameters,
        entry: Option<usize>,
        mark: Mark,
    ) {
        // With other parameters a file may well include itself and still come to an end.
        let repeats = |frame: &Frame| {
            frame.file.index() == file.index()
                && frame
                    .parameters
                    .as_ref()
                    .map_or(parameters.ends.is_empty(), |own| *own == parameters)
        };
        let spent = if self.outer.iter().chain([&self.frame]).any(repeats) {
            let path = file.path().display();
            Err(Error::Limit(format!(
                "include cycle: {path} includes itself without end"
            )))
        } else {
            self.budget.text.spend(file.text().len())
        };
        if let Err(error) = spent {
            return self.fail(mark, &error);
        }
        let inner = Frame {
            entry,
            ..Frame::new(file, Some(parameters))
        };
        self.outer.push(std::mem::replace(&mut self.frame, inner));
        self.rest_at(0);
    }
}
