//! Reads one `track` node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::attributes;
use super::budget::Cost;
use super::contents::Scenery;
use super::cursor::{KeptToken, NEAR_BYTES, may_be_number};
use super::entries::{PathWords, SleeperModel, TrackEntry, TrackWords};
use super::keywords::{Attribute, Statement};
use super::names::Names;
use super::options::ReadOptions;
use super::profile::Profiles;
use super::source::{Mark, Place};
use super::stream::Stream;
use super::warning::WarningKind;
use crate::limits::MAX_WARNINGS_OF_A_KIND;
use crate::path::{PATH_NUMBERS, PathDesc};
use crate::phrase::{Phrase, Term, phrase};
use crate::text::{Word, read_number, shown, starts_with_number};
use crate::track::attributes::Attribute as Shaping;
use crate::track::{Ballast, Material, Sleepers, TrackDesc, TrackKind, TrackSettings};

/// What one track leaves for the next.
#[derive(Default)]
pub(super) struct Seen {
    profiles: Profiles,
    material_ids: FxHashMap<Arc<str>, u64>,
    /// For each such word: at how many places it is listed, and the warning for the last.
    unknown_attributes: FxHashMap<Box<[u8]>, (usize, usize)>,
}

pub(super) struct TrackReader<'a, 'b> {
    pub(super) options: &'a ReadOptions,
    pub(super) stream: &'a mut Stream<'b>,
    pub(super) names: &'a mut Names,
    pub(super) seen: &'a mut Seen,
    pub(super) scenery: &'a mut Scenery,
    /// The entry, from `node` to `track`.
    pub(super) head: &'a Mark,
}

impl TrackReader<'_, '_> {
    /// Reads on from the word `track`; `None` if the entry is left before its end.
    pub(super) fn read(mut self, name: &KeptToken) -> Option<()> {
        let mut entry = self.start(name)?;
        if self.geometry(&mut entry).is_none() {
            // An entry of an unknown kind has had its warning at this same place.
            self.leave_out(Term(
                "cut-short",
                "its entry ends before all its numbers are given",
            ));
            return None;
        }
        self.attributes(&mut entry);

        let desc = &mut entry.desc;
        if entry.uneven_sources.is_empty() {
            let default = match desc.kind {
                TrackKind::Plain => self.options.uneven,
                TrackKind::Switch => self.options.uneven_switch,
                _ => None,
            };
            desc.uneven = default.unwrap_or_default();
        }
        if desc.kind.is_rail() && desc.profile.is_none() {
            desc.profile = self.seen.profiles.fallback(self.stream, self.head);
        }
        if let Err(error) = desc.validate() {
            self.leave_out(error);
            return Some(());
        }
        self.keep(entry)
    }

    fn leave_out(&mut self, cause: impl Into<Phrase>) {
        self.stream
            .warn_at(WarningKind::InvalidTrack, self.head, |_| {
                phrase!(
                    "left-out",
                    "the track is left out: {cause}",
                    cause = cause.into()
                )
            });
    }

    fn start(&mut self, token: &KeptToken) -> Option<TrackEntry> {
        let words = self.options.surroundings.then(|| {
            Box::new(TrackWords {
                name: self.stream.files.place_of(&token.mark),
                origin: self.stream.placing.origin,
                ..TrackWords::default()
            })
        });
        let name = self.names.of(token, self.stream)?;
        let mut desc = TrackDesc::new(TrackKind::Plain);
        desc.name_key = name.key;
        desc.settings = TrackSettings::of(self.scenery.settings);
        Some(TrackEntry {
            desc,
            name: name.of_entry(),
            name_bytes: name.bytes.clone(),
            place: self.stream.files.place_of(self.head),
            end: None,
            attribute_end: None,
            uneven_sources: Box::default(),
            has_early_uneven: false,
            velocity_kmh: None,
            overhead: None,
            damage: 0,
            is_bridge_or_tunnel: false,
            after_first_init: self.scenery.first_init.is_some(),
            sleeper_model: None,
            words,
        })
    }

    fn keep(self, entry: TrackEntry) -> Option<()> {
        let files = &mut self.scenery.files_with_tracks;
        files.extend(
            self.stream
                .cursor
                .open_files()
                .map(|open| open.file.index()),
        );
        files.extend(
            [self.head.file]
                .into_iter()
                .chain(entry.end.map(Place::file)),
        );
        files.extend(
            entry
                .uneven_sources
                .iter()
                .map(|source| source.keyword.file()),
        );
        let budget = &mut self.stream.budget;
        if let Some(words) = &entry.words {
            budget.spend(
                Cost::Memory,
                size_of::<TrackWords>() + size_of_val(&*words.paths),
            )?;
        }
        budget.spend(Cost::Tracks, 1)?;
        budget.push(&mut self.scenery.tracks, entry)
    }

    /// Everything up to the attributes.
    fn geometry(&mut self, entry: &mut TrackEntry) -> Option<()> {
        let desc = &mut entry.desc;
        self.field()?;
        desc.kind = self.kind()?;
        [_, desc.width_m] = self.numbers()?;
        if let Some(words) = &mut entry.words {
            words.gauge = self.stream.cursor.place();
            words.paths.reserve_exact(desc.kind.entered_paths());
        }
        let [_friction, spacing_m, _quality, damage] = self.numbers()?;
        (desc.joint_spacing_m, entry.damage) = (spacing_m, damage as i32 as u32);
        self.field()?;
        entry.is_bridge_or_tunnel =
            self.stream.cursor.is("bridge") || self.stream.cursor.is("tunnel");
        self.field()?;
        desc.visible = self.stream.cursor.is("vis");
        if desc.visible {
            self.stream.check_keyword();
            desc.materials[0] = self.material()?;
            [desc.texture_length_m] = self.numbers()?;
            desc.materials[1] = self.material()?;
            let [height_m, shoulder_m, slope_m] = self.numbers()?;
            desc.ballast = Ballast {
                height_m,
                shoulder_m,
                slope_m,
            };
        }
        for path in 0..desc.kind.entered_paths() {
            desc.paths[path] = self.path(entry.words.as_deref_mut())?;
        }
        Some(())
    }

    fn kind(&mut self) -> Option<TrackKind> {
        let kind = match self.stream.cursor.word().get() {
            b"normal" => TrackKind::Plain,
            b"switch" => TrackKind::Switch,
            b"turn" | b"table" => TrackKind::Turntable,
            b"road" => TrackKind::Road,
            b"cross" => TrackKind::Crossing,
            b"river" => TrackKind::River,
            b"tributary" => TrackKind::Tributary,
            _ => {
                let kind = shown(self.stream.cursor.text());
                self.leave_out(phrase!(
                    "no-kind",
                    "`{word}` is no kind of track",
                    word = kind
                ));
                while self.field().is_some() {}
                return None;
            }
        };
        self.stream.check_keyword();
        Some(kind)
    }

    fn path(&mut self, words: Option<&mut TrackWords>) -> Option<PathDesc> {
        let (mut numbers, mut places) = ([0.0; PATH_NUMBERS], [Place::default(); PATH_NUMBERS]);
        for (number, place) in numbers.iter_mut().zip(&mut places) {
            *number = self.number()?;
            if words.is_some() {
                *place = self.stream.cursor.place();
            }
        }
        if let Some(words) = words {
            words.paths.push(PathWords::new(places));
        }
        Some(PathDesc::from_numbers(numbers, self.stream.placing.origin))
    }

    /// Moves to the next token if that still belongs to the entry.
    fn field(&mut self) -> Option<()> {
        self.stream.advance().then_some(())?;
        self.stay_in_entry()
    }

    #[inline]
    fn stay_in_entry(&mut self) -> Option<()> {
        if self.stream.interrupts()
            || (self.stream.cursor.is("endtrack") && !self.endtrack_follows())
        {
            self.stream.cursor.put_back();
            return None;
        }
        Some(())
    }

    /// Whether this entry has an `endtrack` still to come, so that a keyword here is a mere name.
    fn endtrack_follows(&mut self) -> bool {
        let mut is_after_node = false;
        let Stream { cursor, budget, .. } = self.stream;
        let answer = cursor.look_ahead(NEAR_BYTES, budget, |token, _| {
            if is_after_node && may_be_number(token) {
                return Some(false);
            }
            is_after_node = token.eq_ignore_ascii_case(b"node");
            token.eq_ignore_ascii_case(b"endtrack").then_some(true)
        });
        answer == Some(true)
    }

    fn number(&mut self) -> Option<f64> {
        self.stream.advance().then_some(())?;
        let (value, flaw) = read_number(self.stream.cursor.text());
        if let Some(flaw) = flaw {
            self.stay_in_entry()?;
            self.stream.warn_of_number(flaw, value);
        }
        Some(value)
    }

    /// Numbers that the simulator holds in 32 bits.
    fn numbers<const N: usize>(&mut self) -> Option<[f32; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()? as f32;
        }
        Some(numbers)
    }

    /// The inner `None` is the material `none`.
    fn material(&mut self) -> Option<Option<Material>> {
        self.field()?;
        if self.stream.cursor.is("none") {
            return Some(None);
        }
        let name = &self.names.current(self.stream)?.folded;
        let id = self
            .seen
            .material_ids
            .get(name)
            .copied()
            .unwrap_or_else(|| {
                self.scenery.materials.push(name.clone());
                let id = self.scenery.materials.len() as u64;
                self.seen.material_ids.insert(name.clone(), id);
                id
            });
        Some(Some(Material::new(id)))
    }

    fn attributes(&mut self, entry: &mut TrackEntry) {
        let mut sources = Vec::new();
        // The last word of the entry so far.
        let mut last = self.stream.cursor.mark();
        // One warning serves an unknown attribute with all its values.
        let mut previous = Some(Attribute::End);
        let mut lacks_value = false;
        while entry.end.is_none() && self.stream.advance() {
            let (word, keyword) = (self.stream.cursor.word(), self.stream.cursor.mark());
            let attribute = Attribute::of(&word);
            if attribute.is_some() {
                self.stream.check_keyword();
            }
            match attribute {
                Some(Attribute::End) => entry.end = Some(self.stream.cursor.place()),
                Some(Attribute::Shaping(Shaping::Uneven)) => {
                    attributes::read_uneven(self.stream, &mut entry.desc, &mut sources);
                }
                Some(attribute) => {
                    lacks_value = self.attribute(attribute, entry).is_none();
                    if lacks_value {
                        self.stream.warn_of_missing_value(&keyword);
                    }
                }
                None if self.starts_statement(&word) => {
                    self.stream.cursor.put_back();
                    break;
                }
                None => self.stray_word(&word, previous, entry),
            }
            let is_whole =
                !lacks_value && sources.last().is_none_or(|source| source.value.is_some());
            previous = attribute;
            last = if is_whole {
                self.stream.cursor.mark()
            } else {
                keyword
            };
        }
        entry.attribute_end = entry.end.filter(|_| !lacks_value);
        let is_whole = previous.is_some()
            && !lacks_value
            && sources.iter().all(|source| source.value.is_some());
        entry.uneven_sources = sources.into();
        let end = entry
            .end
            .unwrap_or_else(|| self.stream.files.place_of(&last));
        entry.place = entry.place.through(end);
        if entry.end.is_none() {
            self.warn_of_missing_end(&last, is_whole);
        }
    }

    #[cold]
    fn warn_of_missing_end(&mut self, last: &Mark, is_whole: bool) {
        let stream = &mut *self.stream;
        let warning = stream.warn_at(WarningKind::UnfinishedEntry, self.head, |_| {
            phrase!("no-endtrack", "the track has no `endtrack`")
        });
        stream.log.simulator_awaits("endtrack", warning, 0);
        // A file that stops right at a word may have been cut in the middle of it.
        let is_cut = last.span.end == stream.files.loaded[last.file].text().len();
        if is_whole && !is_cut && last.file == self.head.file {
            stream.offer_fix(warning, &last.end(), " endtrack");
        }
    }

    /// Skips a word that is no attribute.
    fn stray_word(&mut self, word: &Word, previous: Option<Attribute>, entry: &mut TrackEntry) {
        entry.has_early_uneven |= matches!(
            word.get(),
            b"unevenup" | b"unevenside" | b"unevencross" | b"jointdip"
        );
        if let Some(Attribute::Shaping(attribute)) = previous
            && attribute.syntax().keeps_semicolons
            && starts_with_number(self.stream.cursor.text())
        {
            self.stream
                .warn(attributes::kind_of_flaw(attribute), |word| {
                    phrase!(
                        "space-ends-value",
                        "`{word}` is skipped: a space ends the value before it",
                        word
                    )
                });
        } else if previous.is_some() || self.stream.cursor.starts_line() {
            self.warn_of_unknown_attribute(word);
        }
    }

    /// A newer simulator's attribute may be on every track. Past its first few places it is only
    /// counted, so that it leaves room in the list for typos.
    #[cold]
    fn warn_of_unknown_attribute(&mut self, word: &Word) {
        const LISTED_PLACES: usize = 20;
        let (stream, known) = (&mut *self.stream, &mut self.seen.unknown_attributes);
        let warn = |stream: &mut Stream| {
            stream.warn(WarningKind::UnknownAttribute, |word| {
                phrase!(
                    "unknown-attribute",
                    "`{word}` is no known attribute of a track, and is skipped",
                    word
                )
            })
        };
        let is_word = word.get().first().is_some_and(u8::is_ascii_alphabetic);
        let has_room = known.len() < MAX_WARNINGS_OF_A_KIND;
        match known.get_mut(word.get()) {
            Some((LISTED_PLACES, last)) => stream.log.repeat(*last),
            Some((places, last)) => (*places, *last) = (*places + 1, warn(stream)),
            None if is_word && has_room => _ = known.insert(word.get().into(), (1, warn(stream))),
            None => _ = warn(stream),
        }
    }

    /// Whether a word where an attribute belongs shows that `endtrack` is missing.
    fn starts_statement(&mut self, word: &Word) -> bool {
        match Statement::of(word) {
            Some(Statement::Node) => self.stream.cursor.number_follows(&mut self.stream.budget),
            Some(_) => !self.endtrack_follows(),
            None => false,
        }
    }

    /// Reads an attribute's values; `None` if one is missing.
    fn attribute(&mut self, attribute: Attribute, entry: &mut TrackEntry) -> Option<()> {
        match attribute {
            Attribute::Shaping(attribute) => {
                attributes::read(self.stream, attribute, &mut entry.desc)?
            }
            Attribute::Velocity => {
                entry.velocity_kmh = Some(self.number()?).filter(|kmh| kmh.is_finite());
                if let Some(words) = &mut entry.words {
                    words.velocity = Some(self.stream.cursor.place());
                }
            }
            Attribute::Overhead => {
                entry.overhead = Some(self.number()?).filter(|value| value.is_finite())
            }
            Attribute::Event => {
                self.field()?;
                if let Some(words) = &mut entry.words {
                    let event = self.names.named(self.stream)?;
                    self.stream.budget.push(&mut words.events, event);
                }
            }
            Attribute::Number => self.number().map(drop)?,
            Attribute::Trackbed => entry.desc.trackbed = self.material()?,
            Attribute::RailProfile => {
                self.field()?;
                let name = self.names.current(self.stream)?.folded.clone();
                if entry.desc.kind.is_rail() {
                    entry.desc.profile = self.seen.profiles.named(self.stream, name);
                }
            }
            Attribute::SleeperModel => self.sleepers(entry)?,
            Attribute::Name | Attribute::End => self.field()?,
        }
        Some(())
    }

    fn sleepers(&mut self, entry: &mut TrackEntry) -> Option<()> {
        let [step_m] = self.numbers()?;
        let mut name = || {
            self.field()?;
            Some(self.names.current(self.stream)?.written.clone())
        };
        let (model, skin) = (name()?, name()?);
        let offset_m = self.numbers()?;
        let [ballast_shift_m] = self.numbers()?;
        if step_m > Sleepers::TOO_SHORT_STEP_M {
            entry.sleeper_model = Some(SleeperModel { model, skin });
            entry.desc.sleepers = Some(Sleepers {
                step_m,
                offset_m,
                ballast_shift_m,
            });
        }
        Some(())
    }
}
