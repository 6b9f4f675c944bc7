//! What every rule looks at.

use std::collections::BTreeMap;

use maszyna_track::scenery::Place;

use super::draft::{Draft, Severity};
use super::linking::Linking;
use super::stops::Stops;
use super::tip::Tip;
use super::wiring::Fault;
use crate::messages::{Message, message};
use crate::railway::pantograph::{Pantograph, SpanEnd, TRIP_S, Verdict, Wires};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::text::fixed;

pub(super) struct Facts<'a> {
    pub(super) world: &'a World<'a>,
    pub(super) speeds: &'a Speeds,
    /// The links as they will be without the duplicates, which so hide no other fault.
    pub(super) linking: &'a Linking<'a>,
    /// The links as they are, and the [duplicates](super::needless::duplicates) among those tips.
    pub(super) with_duplicates: (&'a Linking<'a>, Vec<[usize; 2]>),
    /// See [`super::needless::spares`].
    pub(super) spares: BTreeMap<usize, [usize; 2]>,
    pub(super) stops: Stops,
    pub(super) wires: &'a Wires,
    pub(super) ride: &'a Pantograph,
    pub(super) wire_faults: Vec<Fault>,
}

impl Facts<'_> {
    /// Whether a fault at the end of a track is part of a buffer stop, or of a spare track's finding.
    pub(super) fn is_excused(&self, tip: Tip) -> bool {
        self.stops.has(tip.index) || self.spares.contains_key(&tip.index)
    }

    /// Whether a link joins two ends of open line that leave side by side.
    pub(super) fn turns_back(&self, both: [Tip; 2]) -> bool {
        let counts = |tip: &Tip| !(tip.is_tiny() || tip.is_ramp() || self.is_excused(*tip));
        both[0].runs_beside(both[1]) && both.iter().all(counts)
    }

    /// The findings of a rule that looks at each fault of the wire by itself.
    pub(super) fn of_wire_faults(&self, draft: fn(&Facts, &Fault) -> Option<Draft>) -> Vec<Draft> {
        let faults = self.wire_faults.iter();
        faults.filter_map(|fault| draft(self, fault)).collect()
    }

    /// Where the coordinates of a wire's end are written.
    pub(super) fn wire_words(&self, end: SpanEnd) -> [Place; 3] {
        self.world.scenery.wires()[end.span].words[end.side]
    }

    /// A finding of the wire stands at a span, so the track under it is named with its place.
    pub(super) fn under(&self, fault: &Fault) -> Message {
        fault.track(self.world).placed(self.world.scenery)
    }

    pub(super) fn outage(&self, fault: &Fault) -> Message {
        let speed = self.speeds.on(self.world, fault.loss.spot.way);
        message!("outage", seconds = fixed(fault.loss.real.cut_s, 2), speed)
    }

    /// The words for a gap that opens slowly over a track.
    pub(super) fn gap(&self, fault: &Fault, track: Message) -> Message {
        let (mm, top) = (fixed(1000.0 * fault.loss.real.gap_m, 0), fault.top_kmh);
        message!("loss", mm, outage = self.outage(fault), track, top)
    }

    /// It is an error if the breaker trips at a speed that is known. At a guessed one, the
    /// current must be cut too long at any speed, which is for `least_cut_s`.
    pub(super) fn wire_draft(
        &self,
        fault: &Fault,
        least_cut_s: f64,
        place: Place,
        [message, advice]: [Message; 2],
    ) -> Draft {
        let loss = &fault.loss;
        let is_sure = !self.speeds.on(self.world, loss.spot.way).is_guess() || least_cut_s > TRIP_S;
        let severity = Severity::error_if(is_sure && loss.real.verdict() == Verdict::Trips);
        Draft::new(severity, place, message, advice)
            .on(fault.track(self.world), loss.position)
            .weighing(loss.real.cut_s)
            .showing(loss)
    }
}
