//! One end of one path, as it is entered.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::scenery::{Place, TrackEntry};
use maszyna_track::{End, PathDesc, Track, TrackKind, TrackPath};

use super::draft::{Draft, Severity};
use super::mention::Mention;
use super::words::EndWords;
use crate::messages::Message;
use crate::railway::way::{RAMP_SLOPE, is_railway};
use crate::railway::world::World;

/// Ends this near on each axis are linked.
pub(super) const TOUCHING_M: f64 = 0.02;
/// Rounding alone turns a shorter track by degrees, and no vehicle feels that.
pub(super) const FILLER_M: f64 = 1.0;
const CELL_M: f64 = 250.0;
/// The simulator's cells end this far from the origin.
pub(super) const MAP_REACH_M: f64 = 250_000.0;
/// The cosine of about 25°: directions that agree this well count as the same.
const ALIGNED: f64 = 0.9;
/// A buffer stop is drawn as a bump of tracks that are this short, and steeper than any railway.
const RAMP_M: f64 = 3.0;
/// Or it is a track up to this long, with a `velocity` up to this.
const STOP_M: f64 = 15.0;
const STOP_KMH: f64 = 1.0;
/// Cant is measured between the middles of the rails' heads.
const RAIL_HEAD_M: f64 = 0.065;
/// The damage flag of a track that derails every vehicle.
const NO_RAILS: u32 = 128;

/// The middle of a path.
pub(super) fn middle(track: &Track, path: usize) -> DVec3 {
    let path = &track.paths()[path];
    path.point(path.length_m() / 2.0)
}

/// One end of one path, before any neighbour has a say.
#[derive(Clone, Copy)]
pub(super) struct Tip<'a> {
    pub(super) track: &'a Track,
    pub(super) entry: &'a TrackEntry,
    /// The index of that entry among the scenery's.
    pub(super) index: usize,
    pub(super) end: End,
    /// With the lift for cant.
    pub(super) point: DVec3,
    /// The unit vector along which a train is meant to leave the track; zero on a track of no
    /// length. A control vector with the wrong sign counts as mended.
    pub(super) outward: DVec3,
}

impl<'a> Tip<'a> {
    pub(super) fn new(world: &World<'a>, track: &'a Track, end: End) -> Self {
        let unplaced = Self {
            track,
            entry: world.entry(track.id()),
            index: world.index(track.id()),
            end,
            point: DVec3::ZERO,
            outward: DVec3::ZERO,
        };
        unplaced.at(end)
    }

    /// The other end of its path.
    pub(super) fn opposite(self) -> Self {
        self.at(self.end.opposite())
    }

    fn at(mut self, end: End) -> Self {
        self.end = end;
        let mut controls = self.path().outline().controls;
        if !end.is_start() {
            controls.reverse();
        }
        let mut outwards = controls[1..].iter().map(|&inner| controls[0] - inner);
        let outward = outwards.find(|outward| outward.length() > 1e-6);
        self.point = controls[0];
        self.outward = match outward.map_or(DVec3::ZERO, DVec3::normalize) {
            outward if self.has_wrong_sign() => -outward,
            outward => outward,
        };
        self
    }

    pub(super) fn kind(self) -> TrackKind {
        self.entry.desc.kind
    }

    /// Whether it is of a plain track or a switch. A turntable links its ends as it turns.
    pub(super) fn is_railway(self) -> bool {
        is_railway(self.kind())
    }

    pub(super) fn path(self) -> &'a TrackPath {
        &self.track.paths()[self.end.path()]
    }

    pub(super) fn length_m(self) -> f64 {
        self.path().length_m()
    }

    pub(super) fn middle(self) -> DVec3 {
        middle(self.track, self.end.path())
    }

    pub(super) fn entered(self) -> &'a PathDesc {
        &self.entry.desc.paths[self.end.path()]
    }

    /// Whether its path is entered as pieces too, which then replace its control vectors.
    pub(super) fn has_pieces(self) -> bool {
        self.kind() == TrackKind::Switch && self.entry.desc.pieces[self.end.path()].is_some()
    }

    fn of_this_end<T>(self, start: T, end: T) -> T {
        if self.end.is_start() { start } else { end }
    }

    pub(super) fn entered_point(self) -> DVec3 {
        self.of_this_end(self.entered().start, self.entered().end)
    }

    pub(super) fn roll_deg(self) -> f32 {
        self.of_this_end(self.entered().start_roll_deg, self.entered().end_roll_deg)
    }

    pub(super) fn rails_apart_mm(self) -> f64 {
        1000.0 * (f64::from(self.entry.desc.width_m.abs()) + RAIL_HEAD_M)
    }

    pub(super) fn control(self) -> DVec3 {
        self.of_this_end(self.entered().start_control, self.entered().end_control)
    }

    pub(super) fn words(self) -> EndWords {
        EndWords::of(self.entry, self.end)
    }

    /// Whether its control vector would make an ordinary curve if it pointed the other way.
    pub(super) fn has_wrong_sign(self) -> bool {
        let path = self.entered();
        let (inward, control) = (
            self.of_this_end(1.0, -1.0) * (path.end - path.start),
            self.control(),
        );
        !(path.counts_as_straight() || self.has_pieces())
            && (TOUCHING_M..inward.length()).contains(&control.length())
            && control.normalize().dot(inward.normalize()) < -0.5
    }

    pub(super) fn is_misshapen(self) -> bool {
        self.has_wrong_sign() || self.opposite().has_wrong_sign()
    }

    /// The unit vector of `outward` on the map.
    pub(super) fn heading(self) -> DVec2 {
        self.outward.xz().normalize_or_zero()
    }

    /// Whether its path is so short that either end may be linked for the other.
    pub(super) fn is_tiny(self) -> bool {
        self.length_m() <= 2.0 * TOUCHING_M
    }

    pub(super) fn is_filler(self) -> bool {
        self.kind() == TrackKind::Plain && self.length_m() < FILLER_M
    }

    pub(super) fn is_ramp(self) -> bool {
        self.length_m() < RAMP_M && self.outward.y.abs() > RAMP_SLOPE
    }

    /// Whether its author has marked the track as a buffer stop, which no train is to pass.
    pub(super) fn is_stop(self) -> bool {
        let is_closed =
            (self.entry.velocity_kmh).is_some_and(|kmh| (0.0..=STOP_KMH).contains(&kmh));
        let is_short = self.kind() == TrackKind::Plain && self.length_m() <= STOP_M;
        (is_closed && is_short) || self.has_no_rails()
    }

    pub(super) fn has_no_rails(self) -> bool {
        self.entry.damage & NO_RAILS != 0
    }

    pub(super) fn faces(self, other: Self) -> bool {
        self.heading().dot(other.heading()) <= -ALIGNED
    }

    pub(super) fn runs_beside(self, other: Self) -> bool {
        self.heading().dot(other.heading()) >= ALIGNED
    }

    pub(super) fn is_on_map(self) -> bool {
        self.point.xz().abs().max_element() < MAP_REACH_M
    }

    pub(super) fn cell(self) -> DVec2 {
        (self.point.xz() / CELL_M).floor()
    }

    pub(super) fn mention(self) -> Mention {
        Mention::End(self.index, self.end)
    }

    /// Its whole track, for a message.
    pub(super) fn whole(self) -> Mention {
        Mention::Track(self.index)
    }

    /// Its whole path, for a message.
    pub(super) fn whole_path(self) -> Mention {
        Mention::Path(self.index, self.end.path())
    }

    /// A fault between this end and another, with the number at each that it concerns.
    pub(super) fn against(
        self,
        other: Self,
        severity: Severity,
        places: [Place; 2],
        [message, advice]: [Message; 2],
    ) -> Draft {
        Draft::new(severity, places[0], message, advice)
            .on(self.mention(), self.point)
            .against(other.mention(), places[1])
    }
}
