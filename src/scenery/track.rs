//! Reads one `track` node.

use std::sync::Arc;

use glam::DVec3;

use super::keywords::{Attribute, Statement, Word};
use super::reader::{Name, Reader};
use super::stream::{Mark, NEAR_BYTES, Stream};
use super::{Place, SleeperModel, TrackEntry, UnevenSource, WarningKind};
use crate::limits::MAX_WARNINGS_OF_A_KIND;
use crate::network::{Ballast, Material, Sleepers, TrackDesc, TrackKind};
use crate::path::PathDesc;
use crate::text::{Separators, numeric_prefix, plain_number};
use crate::uneven::Uneven;

impl Reader<'_> {
    /// Reads on from the word `track`; `None` if the entry is left before its end.
    pub(super) fn track(&mut self, head: &Mark, name: Name) -> Option<()> {
        let Some(desc) = self.geometry(head) else {
            // An entry of an unknown kind has had its warning at this same place.
            self.stream.warn_at(WarningKind::InvalidTrack, head, |_| {
                "the track is left out: its entry ends before all its numbers are given".into()
            });
            return None;
        };
        let mut entry = TrackEntry {
            desc,
            name: if &*name.folded == "none" {
                Arc::default()
            } else {
                name.folded
            },
            name_bytes: name.bytes,
            place: self.stream.place_of(head),
            end: None,
            attribute_end: None,
            uneven_sources: Box::default(),
            has_early_uneven: false,
            velocity_kmh: None,
            sleeper_model: None,
        };
        self.attributes(&mut entry, head);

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
            desc.profile = self.profiles.fallback(&mut self.stream, head);
        }
        if let Err(error) = desc.validate() {
            self.stream.warn_at(WarningKind::InvalidTrack, head, |_| {
                format!("the track is left out: {error}")
            });
            return Some(());
        }
        let open = self.stream.outer.iter().chain([&self.stream.frame]);
        let files = &mut self.scenery.files_with_tracks;
        files.extend(open.map(|frame| frame.file.index()));
        files.extend([head.file].into_iter().chain(entry.end.map(Place::file)));
        files.extend(
            entry
                .uneven_sources
                .iter()
                .map(|source| source.keyword.file()),
        );
        let budget = &mut self.stream.budget;
        let kept = budget
            .tracks
            .spend(1)
            .and_then(|()| budget.memory.push(&mut self.scenery.tracks, entry));
        self.stream.check(kept)
    }

    /// Everything up to the attributes.
    fn geometry(&mut self, head: &Mark) -> Option<TrackDesc> {
        self.field()?;
        let mut desc = TrackDesc::new(self.kind(head)?);
        let [_length, width_m, _friction, spacing_m, _quality, _damage] = self.numbers()?;
        (desc.width_m, desc.joint_spacing_m) = (width_m, spacing_m);
        // The environment, then the visibility.
        self.field()?;
        self.field()?;
        desc.visible = self.stream.is("vis");
        if desc.visible {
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
            desc.paths[path] = self.path()?;
        }
        Some(desc)
    }

    fn kind(&mut self, head: &Mark) -> Option<TrackKind> {
        Some(match self.stream.word().get() {
            b"normal" => TrackKind::Plain,
            b"switch" => TrackKind::Switch,
            b"turn" | b"table" => TrackKind::Turntable,
            b"road" => TrackKind::Road,
            b"cross" => TrackKind::Crossing,
            b"river" => TrackKind::River,
            b"tributary" => TrackKind::Tributary,
            _ => {
                let kind = super::stream::quoted(&self.stream.frame.file, self.stream.text());
                self.stream.warn_at(WarningKind::InvalidTrack, head, |_| {
                    format!("the track is left out: {kind} is no kind of track")
                });
                while self.field().is_some() {}
                return None;
            }
        })
    }

    fn path(&mut self) -> Option<PathDesc> {
        let origin = self.stream.includes.placing.origin;
        let start = self.vector()? + origin;
        let [start_roll_deg] = self.numbers()?;
        let start_control = self.vector()?;
        let end_control = self.vector()?;
        let end = self.vector()? + origin;
        let [end_roll_deg, radius_m] = self.numbers()?;
        Some(PathDesc {
            start,
            start_control,
            end_control,
            end,
            start_roll_deg,
            end_roll_deg,
            radius_m,
        })
    }

    /// Moves to the next token if that still belongs to the entry.
    fn field(&mut self) -> Option<()> {
        self.stream.advance().then_some(())?;
        self.stay_in_entry()
    }

    #[inline]
    fn stay_in_entry(&mut self) -> Option<()> {
        if self.stream.interrupts() || (self.stream.is("endtrack") && !self.endtrack_follows()) {
            self.stream.put_back();
            return None;
        }
        Some(())
    }

    /// Whether this entry has an `endtrack` still to come, so that a keyword here is a mere name.
    fn endtrack_follows(&mut self) -> bool {
        let mut is_after_node = false;
        let answer = self.stream.look_ahead(NEAR_BYTES, |token, _| {
            if is_after_node && (token[0] == b'(' || numeric_prefix(token).is_some()) {
                return Some(false);
            }
            is_after_node = token.eq_ignore_ascii_case(b"node");
            token.eq_ignore_ascii_case(b"endtrack").then_some(true)
        });
        answer == Some(true)
    }

    fn number(&mut self) -> Option<f64> {
        self.stream.advance().then_some(())?;
        plain_number(self.stream.text())
            .or_else(|| self.stay_in_entry().map(|()| self.stream.number()))
    }

    fn vector(&mut self) -> Option<DVec3> {
        Some(DVec3::new(self.number()?, self.number()?, self.number()?))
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
        if self.stream.is("none") {
            return Some(None);
        }
        let name = self.name()?.folded;
        let names = &mut self.scenery.materials;
        let id = self.material_ids.entry(name).or_insert_with_key(|name| {
            names.push(name.clone());
            names.len() as u64
        });
        Some(Some(Material::new(*id)))
    }

    fn attributes(&mut self, entry: &mut TrackEntry, head: &Mark) {
        let mut sources = Vec::new();
        let mut last = self.stream.mark();
        // One warning serves an unknown attribute with all its values.
        let mut previous = Some(Attribute::End);
        let mut lacks_value = false;
        while entry.end.is_none() && self.stream.advance() {
            let (word, mark) = (self.stream.word(), self.stream.mark());
            let attribute = Attribute::of(&word);
            match attribute {
                Some(Attribute::End) => entry.end = Some(self.stream.place()),
                Some(Attribute::Uneven) => self.uneven(&mut entry.desc, &mut sources),
                Some(attribute) => {
                    lacks_value = self.attribute(attribute, entry).is_none();
                    if lacks_value {
                        self.warn_of_missing_value(&mark);
                    }
                }
                None if self.starts_statement(&word) => {
                    self.stream.put_back();
                    break;
                }
                None => {
                    entry.has_early_uneven |= matches!(
                        word.get(),
                        b"unevenup" | b"unevenside" | b"unevencross" | b"jointdip"
                    );
                    let after_uneven = matches!(previous, Some(Attribute::Uneven));
                    if after_uneven && numeric_prefix(self.stream.text()).is_some() {
                        self.stream.warn(WarningKind::BadUneven, |word| {
                            format!("{word} is skipped: a space ends the value of `uneven`")
                        });
                    } else if previous.is_some() || self.stream.starts_line() {
                        self.warn_of_unknown_attribute(&word);
                    }
                }
            }
            previous = attribute;
            last = mark;
        }
        entry.uneven_sources = sources.into();
        entry.attribute_end = entry.end.filter(|_| !lacks_value);
        entry.place = entry
            .place
            .through(entry.end.unwrap_or_else(|| self.stream.place_of(&last)));
        if entry.end.is_none() {
            let warning = self
                .stream
                .warn_at(WarningKind::UnfinishedEntry, head, |_| {
                    "the track has no `endtrack`".into()
                });
            self.stream.simulator_awaits("endtrack", warning, 0);
        }
    }

    /// A newer simulator's attribute may be on every track. Past its first few places it is only
    /// counted, so that it leaves room in the list for typos.
    fn warn_of_unknown_attribute(&mut self, word: &Word) {
        const LISTED_PLACES: usize = 20;
        let (stream, known) = (&mut self.stream, &mut self.unknown_attributes);
        let warn = |stream: &mut Stream| {
            stream.warn(WarningKind::UnknownAttribute, |word| {
                format!("{word} is no known attribute of a track, and is skipped")
            })
        };
        let is_word = word.get().first().is_some_and(u8::is_ascii_alphabetic);
        let has_room = known.len() < MAX_WARNINGS_OF_A_KIND;
        match known.get_mut(word.get()) {
            Some((LISTED_PLACES, last)) => stream.warnings.repeat(*last),
            Some((places, last)) => (*places, *last) = (*places + 1, warn(stream)),
            None if is_word && has_room => _ = known.insert(word.get().into(), (1, warn(stream))),
            None => _ = warn(stream),
        }
    }

    /// Whether a word where an attribute belongs shows that `endtrack` is missing.
    fn starts_statement(&mut self, word: &Word) -> bool {
        match Statement::of(word) {
            Some(Statement::Node) => self.stream.number_follows(),
            Some(_) => !self.endtrack_follows(),
            None => false,
        }
    }

    /// Reads an attribute's values; `None` if one is missing.
    fn attribute(&mut self, attribute: Attribute, entry: &mut TrackEntry) -> Option<()> {
        match attribute {
            Attribute::Velocity => {
                entry.velocity_kmh = Some(self.number()?).filter(|kmh| kmh.is_finite());
            }
            Attribute::Number => self.number().map(drop)?,
            Attribute::Trackbed => entry.desc.trackbed = self.material()?,
            Attribute::RailProfile => {
                self.field()?;
                let name = self.name()?.folded;
                if entry.desc.kind.is_rail() {
                    entry.desc.profile = self.profiles.named(&mut self.stream, name);
                }
            }
            Attribute::SleeperModel => {
                let [step_m] = self.numbers()?;
                let mut name = || self.field().and_then(|()| Some(self.name()?.written));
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
            }
            _ => self.field()?,
        }
        Some(())
    }

    fn uneven(&mut self, desc: &mut TrackDesc, sources: &mut Vec<UnevenSource>) {
        let keyword = self.stream.mark();
        let layout = desc.kind.uneven_layout();
        if layout.is_none() || !sources.is_empty() {
            self.stream
                .warn(WarningKind::IgnoredUneven, |word| match layout {
                    Some(_) => format!("{word} is given again, and replaces the earlier value"),
                    None => format!("{word} has no effect on this kind of track"),
                });
        }
        let value = self.uneven_value().map(|length| {
            if let Some(layout) = layout {
                let (value, flaws) = Uneven::parse(&self.stream.text()[..length], layout);
                desc.uneven = value;
                if !flaws.is_empty() {
                    self.stream.warn(WarningKind::BadUneven, |token| {
                        let flaws: Vec<String> = flaws.iter().map(ToString::to_string).collect();
                        format!("in the value {token}, {}", flaws.join("; "))
                    });
                }
            }
            self.stream.place()
        });
        if value.is_none() {
            self.warn_of_missing_value(&keyword);
        }
        let keyword = self.stream.place_of(&keyword);
        let spent = self
            .stream
            .budget
            .memory
            .spend(4 * size_of::<UnevenSource>());
        self.stream.check(spent);
        sources.push(UnevenSource { keyword, value });
    }

    /// Moves to the value of `uneven`, which keeps its semicolons, and returns its length.
    fn uneven_value(&mut self) -> Option<usize> {
        let stream = &mut self.stream;
        // One separator ends the keyword, even a semicolon.
        if stream.frame.file.text().get(stream.token.end) == Some(&b';') {
            stream.frame.lexer.at += 1;
        }
        stream.advance_with(Separators::WHITE_SPACE).then_some(())?;

        let text = stream.text();
        let is_keyword = |field: &[u8]| {
            let word = Word::of(field);
            Attribute::of(&word).is_some()
                || matches!(
                    Statement::of(&word),
                    Some(Statement::Node | Statement::Origin | Statement::EndOrigin)
                )
        };
        let fields = text
            .split(|&byte| byte == b';')
            .take_while(|field| !is_keyword(field));
        let before_keyword: usize = fields.map(|field| field.len() + 1).sum();
        if before_keyword > text.len() {
            return Some(text.len());
        }
        if before_keyword == 0 {
            stream.put_back();
            return None;
        }
        stream.warn(WarningKind::UnportableText, |token| {
            format!("the simulator takes all of {token} for the value of `uneven`: put a space after the value")
        });
        // What a parameter or a quote brought in cannot be read again from the file.
        if !stream.token.quoted && !stream.token.bracketed {
            stream.token.end = stream.token.start + before_keyword - 1;
            stream.frame.lexer.at = stream.token.end;
        }
        Some(before_keyword - 1)
    }
}
