//! Rail profile files.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Cost, out_of_memory};
use super::files::{check_size, read_file};
use super::source::{Mark, SourceFile};
use super::stream::Stream;
use super::warning::WarningKind;
use crate::error::{Error, Result};
use crate::limits::MAX_PROFILE_FILE_BYTES;
use crate::phrase::{Phrase, phrase};
use crate::text::{Separators, Text, leading_number, shown};
use crate::track::{ProfilePoint, RailProfile};

impl RailProfile {
    /// Reads the text of a `railprofile_NAME.txt`: `x y nx ny u` for each point of the rail, then
    /// for each of the blade's tip. White space, `;`, `,` and braces separate the numbers.
    ///
    /// ```
    /// use maszyna_track::{RailProfile, TrackDesc, TrackKind};
    ///
    /// let rail = "0.07 -0.15 1 0 0   0.035 0 0 1 0.5   0 -0.15 -1 0 1";
    /// let tip = "0.01 -0.15 1 0 0   0.005 0 0 1 0.5   0 -0.15 -1 0 1";
    /// let mut desc = TrackDesc::new(TrackKind::Plain);
    /// desc.profile = Some(RailProfile::parse(format!("{rail} {tip}"))?.into());
    /// # Ok::<(), maszyna_track::Error>(())
    /// ```
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self> {
        let (name, text) = (Path::new("rail profile"), text.as_ref());
        check_size(name, text.len() as u64, MAX_PROFILE_FILE_BYTES)?;
        parse(name, text.to_vec())
    }

    /// Reads a file of the form that [`parse`](Self::parse) takes.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        parse(
            path,
            read_file(path, MAX_PROFILE_FILE_BYTES, &mut Budget::default())?,
        )
    }
}

fn parse(path: &Path, bytes: Vec<u8>) -> Result<RailProfile> {
    let content = Text::new(bytes).map_err(|_| out_of_memory())?;
    let file = SourceFile::new(0, [path, path].map(Path::to_owned), content);
    let mut lexer = file.lexer();
    let mut numbers: Vec<f32> = Vec::new();
    while let Some(token) = lexer.next(file.text(), Separators::PROFILE) {
        let text = &file.text()[token.span()];
        // The numeric start is enough: profiles copied from source code have `0.5f`.
        let number = leading_number(text).map(|(number, _)| number);
        numbers.push(number.ok_or_else(|| {
            let place = file.locate(file.place(token.span()));
            Error::Invalid(
                phrase!(
                    "profile-word",
                    "`{word}` is not a number",
                    word = shown(text)
                )
                .at(place),
            )
        })?);
    }
    let path = path.display();
    let (points, []) = numbers.as_chunks() else {
        let count = numbers.len();
        return Err(Error::Invalid(
            phrase!(
                "profile-numbers",
                "there are {count} numbers, but each point takes five",
                count
            )
            .at(path),
        ));
    };
    let point = |&[x_m, y_m, nx, ny, u]: &[f32; 5]| ProfilePoint {
        x_m,
        y_m,
        normal: [nx, ny],
        u,
    };
    RailProfile::new(&points.iter().map(point).collect::<Vec<_>>()).map_err(|error| match error {
        Error::Limit(cause) => Error::Limit(cause.at(path)),
        cause => Error::Invalid(Phrase::from(cause).at(path)),
    })
}

/// The profiles that a scenery has asked for. `None` stands for the default.
#[derive(Default)]
pub(super) struct Profiles {
    named: FxHashMap<Arc<str>, Option<Arc<RailProfile>>>,
    default: Option<Option<Arc<RailProfile>>>,
}

impl Profiles {
    /// The profile that the current token names.
    pub(super) fn named(
        &mut self,
        stream: &mut Stream,
        name: Arc<str>,
    ) -> Option<Arc<RailProfile>> {
        if &*name == "default" {
            return None;
        }
        let profile = self.named.entry(name).or_insert_with_key(|name| {
            let mark = stream.cursor.mark();
            load(stream, name, &mark).unwrap_or_else(|| {
                stream.warn(WarningKind::BadRailProfile, |word| {
                    phrase!(
                        "no-profile",
                        "there is no file for the rail profile `{word}`, so the default is used",
                        word
                    )
                });
                None
            })
        });
        profile.clone()
    }

    /// The profile of `railprofile_default.txt`, if there is one.
    pub(super) fn fallback(
        &mut self,
        stream: &mut Stream,
        mark: &Mark,
    ) -> Option<Arc<RailProfile>> {
        self.default
            .get_or_insert_with(|| load(stream, "default", mark).flatten())
            .clone()
    }
}

/// `None` if there is no such file; the inner `None` if it is unsound, after a warning.
fn load(stream: &mut Stream, name: &str, mark: &Mark) -> Option<Option<Arc<RailProfile>>> {
    let name = format!("models/tory/railprofile_{name}.txt");
    let Stream { files, budget, .. } = stream;
    // The game keeps its models beside the scenery root; a scenery by itself may hold its own.
    let path = files
        .find(&name, budget)
        .or_else(|| files.find(&format!("../{name}"), budget))?;
    let profile = read_file(&path, MAX_PROFILE_FILE_BYTES, budget).and_then(|bytes| {
        budget.spend(Cost::Memory, 7 * bytes.len());
        parse(&path, bytes)
    });
    let profile = profile.map_err(|error| {
        stream.warn_at(WarningKind::BadRailProfile, mark, |_| {
            phrase!(
                "profile-unused",
                "the rail profile is not used: {cause}",
                cause = Phrase::from(error)
            )
        })
    });
    Some(profile.ok().map(Arc::new))
}
