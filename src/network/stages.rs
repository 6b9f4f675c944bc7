//! What the stages of a commit remember of each track, so that the next commit can stop early.

use crate::track::{Material, TrackEnd, TrackId};
use crate::uneven::{Amounts, Joints};

/// The up and side amounts of the first path, then of the second. Each has its own minimum.
pub(super) type Values = [f32; 4];

/// A minimum that is not known, and that any value lowers.
pub(super) const UNKNOWN: f32 = f32::INFINITY;

/// What one switch brings to its group. While it stays the same, the group is left alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Membership {
    /// Its declared amounts, less the components that a plain neighbour lacks.
    pub(super) own_mm: Values,
    pub(super) peers: [Option<TrackId>; 4],
}

impl Membership {
    pub(super) fn peers(self) -> impl Iterator<Item = TrackId> {
        self.peers.into_iter().flatten()
    }
}

#[derive(Debug)]
pub(super) struct Grouping {
    pub(super) input: Option<Membership>,
    pub(super) lowest_mm: Values,
    /// What `lowest_mm` was when [`regroup`] last returned.
    pub(super) settled_mm: Values,
}

impl Default for Grouping {
    fn default() -> Self {
        Self {
            input: None,
            lowest_mm: [UNKNOWN; 4],
            settled_mm: [UNKNOWN; 4],
        }
    }
}

impl Grouping {
    /// The group's amounts for one path of a switch.
    pub(super) fn amounts(&self, path: usize) -> Amounts {
        Amounts::new(
            self.settled_mm[2 * path],
            self.settled_mm[2 * path + 1],
            0.0,
        )
    }
}

/// What one track brings to its run. While it stays the same, the run is not walked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RunPart {
    pub(super) length_m: f64,
    pub(super) keys: [Key; 2],
    /// The run's next track at each end.
    pub(super) links: [Option<TrackEnd>; 2],
}

/// Orders the ends from which a run could be counted: by place, then by the way they lead.
pub(super) type Key = [f64; 5];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    /// The end from which the run is counted.
    pub(super) start: TrackEnd,
    pub(super) closed: bool,
    /// The count where it enters this track.
    pub(super) entry_m: f64,
    /// The count at the start of the track's path, and 1 or -1 for whether it grows along it.
    pub(super) origin_m: f64,
    pub(super) sign: f64,
}

#[derive(Debug, Default)]
pub(super) struct Running {
    pub(super) input: Option<RunPart>,
    pub(super) place: Option<Place>,
}

impl Running {
    pub(super) fn joints(&self, spacing_m: f32) -> Option<Joints> {
        let Place { origin_m, sign, .. } = self.place?;
        Some(Joints {
            spacing_m: spacing_m.into(),
            origin_m,
            sign,
        })
    }

    /// Whether the run goes on past this end with its count unbroken. A closed run breaks where
    /// it starts.
    pub(super) fn continues_at(&self, at: TrackEnd) -> bool {
        let (Some(input), Some(place)) = (self.input, self.place) else {
            return false;
        };
        input.links[at.end as usize].is_some_and(|next| place.start != at && place.start != next)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum BallastSource {
    #[default]
    Bare,
    Own(Material),
    /// It inherits through these neighbours: the start's first.
    Heir([Option<TrackId>; 2]),
}

#[derive(Debug, Default)]
pub(super) struct Bedding {
    pub(super) input: BallastSource,
    /// The material, and how many tracks away its owner is.
    pub(super) found: Option<(Material, u32)>,
    /// A switch that gets no ballast, though it may pass the material on.
    pub(super) is_undrawn: bool,
}

impl Bedding {
    pub(super) fn material(&self) -> Option<Material> {
        self.found
            .filter(|_| !self.is_undrawn)
            .map(|(material, _)| material)
    }
}
