//! What tools want to know of the statements around the tracks: wires, models, events and trains.
//!
//! Each function reads the start of a block, and leaves the rest to be skipped.

use glam::DVec3;

use super::contents::Scenery;
use super::cursor::KeptToken;
use super::entries::{ModelEntry, Named, Stand, WireEntry, WireNames};
use super::names::Names;
use super::skip::OpenBlock;
use super::source::{Mark, Place};
use super::stream::Stream;
use super::warning::WarningKind;
use crate::limits::MAX_COORDINATE_M;
use crate::phrase::phrase;
use crate::text::read_number;

pub(super) struct Surroundings<'a, 'b> {
    pub(super) block: &'a mut OpenBlock,
    pub(super) stream: &'a mut Stream<'b>,
    pub(super) names: &'a mut Names,
    pub(super) scenery: &'a mut Scenery,
}

impl Scenery {
    /// Adds a train on a track, at the offset that is the current token.
    pub(super) fn add_stand(&mut self, track: Named, stream: &mut Stream) -> Option<()> {
        let stand = Stand {
            offset_m: read_number(stream.cursor.text()).0,
            tracks_before: self.tracks.len(),
        };
        stream.budget.push(&mut self.stands, stand)?;
        stream.budget.push(&mut self.trainset_tracks, track)
    }
}

impl Surroundings<'_, '_> {
    fn advance_by(&mut self, tokens: usize) -> Option<()> {
        self.block.advance_by(tokens, self.stream)
    }

    fn point(&mut self) -> Option<(DVec3, [Mark; 3])> {
        let mut number = || {
            self.advance_by(1)
                .map(|()| (self.stream.number(), self.stream.cursor.mark()))
        };
        let (x, y, z) = (number()?, number()?, number()?);
        Some((DVec3::new(x.0, y.0, z.0), [x.1, y.1, z.1]))
    }

    pub(super) fn wire(&mut self, head: &Mark, name: &KeptToken) -> Option<()> {
        const ELECTRICAL_VALUES: usize = 7;
        self.advance_by(ELECTRICAL_VALUES)?;
        let (origin, points) = (self.stream.placing.origin, [self.point()?, self.point()?]);
        let ends = points.each_ref().map(|(point, _)| *point + origin);
        if !ends
            .iter()
            .all(|end| end.abs().cmple(DVec3::splat(MAX_COORDINATE_M)).all())
        {
            self.stream.warn_at(WarningKind::BadNumber, head, |_| {
                phrase!(
                    "wire-too-far",
                    "the wire is left out: a coordinate is past the limit of {limit} m",
                    limit = MAX_COORDINATE_M
                )
            });
            return None;
        }
        let place = |mark: &Mark| -> Place { self.stream.files.place_of(mark) };
        let wire = WireEntry {
            ends,
            place: place(head),
            words: points.map(|(_, marks)| marks.each_ref().map(place)),
            origin,
            after_first_init: self.scenery.first_init.is_some(),
        };
        let name = self.names.of(name, self.stream)?.of_entry();
        let names = WireNames {
            name,
            parallel: self.parallel(),
        };
        self.stream
            .budget
            .push(&mut self.scenery.wire_names, names)?;
        self.stream.budget.push(&mut self.scenery.wires, wire)
    }

    /// The simulator knows the keyword only right after the visibility.
    fn parallel(&mut self) -> Option<Named> {
        // The messenger's two ends, its height, the droppers' step, two of the wires, the visibility.
        const VALUES_BEFORE: usize = 11;
        self.advance_by(VALUES_BEFORE + 1)?;
        self.stream.cursor.is("parallel").then_some(())?;
        self.advance_by(1)?;
        self.names.named(self.stream)
    }

    pub(super) fn model(&mut self) -> Option<()> {
        let (position, _) = self.point()?;
        // The angle, then the file.
        self.advance_by(2)?;
        let model = ModelEntry {
            file: self.names.current(self.stream)?.folded.clone(),
            position,
            placing: self.stream.placing,
        };
        self.stream.budget.push(&mut self.scenery.models, model)
    }

    /// A `dynamic` node outside a trainset.
    pub(super) fn lone_vehicle(&mut self) -> Option<()> {
        // The folder, the skin and the type, then the track.
        self.advance_by(4)?;
        let track = self.names.named(self.stream)?;
        self.advance_by(1)?;
        self.scenery.add_stand(track, self.stream)
    }

    pub(super) fn event(&mut self) -> Option<()> {
        self.advance_by(1)?;
        let event = self.part_of_token(0..self.stream.cursor.text().len())?;
        let is_ignored = event.name.starts_with("none_");
        self.stream
            .budget
            .push(&mut self.scenery.event_names, event)?;
        self.advance_by(1)?;
        let kind = self.stream.cursor.word();
        if is_ignored || !matches!(kind.get(), b"switch" | b"trackvel" | b"trackbuckle") {
            return Some(());
        }
        // The delay, then the targets.
        self.advance_by(2)?;
        let mut start = 0;
        while let Some(rest) = self.stream.cursor.text().get(start..) {
            let end = start + memchr::memchr2(b'|', b',', rest).unwrap_or(rest.len());
            let track = self.part_of_token(start..end)?;
            if !matches!(&*track.name, "" | "none") {
                self.stream
                    .budget
                    .push(&mut self.scenery.event_tracks, track)?;
            }
            start = end + 1;
        }
        Some(())
    }

    /// Some of the current token as a name. In an event, even quotes keep no capitals.
    fn part_of_token(&mut self, part: std::ops::Range<usize>) -> Option<Named> {
        let cursor = &self.stream.cursor;
        let mut token = KeptToken {
            mark: cursor.mark(),
            cooked: cursor
                .is_cooked()
                .then(|| cursor.text()[part.clone()].into()),
            folded: None,
        };
        if token.cooked.is_none() {
            let start = token.mark.span.start;
            token.mark.span = start + part.start..start + part.end;
        }
        Some(Named {
            name: self.names.of(&token, self.stream)?.label.clone(),
            place: self.stream.files.place_of(&token.mark),
        })
    }
}
