//! A settled track: an immutable value that holds all it needs from its neighbours.

use glam::DVec3;

use crate::error::{Error, Result, refusal};
use crate::track::{
    BareTrack, Buckle, End, Hand, HeatLimits, Link, Material, TrackDesc, TrackId, TrackPath, Welded,
};
use crate::turnouts::rails::{PathRails, TurnoutPath};
use crate::turnouts::{Built, TurnoutFault};
use crate::uneven::BuckleShape;

/// The width of the simulator's cells.
const CELL_M: f64 = 250.0;

/// A track as it stands in a [`Snapshot`](super::Snapshot).
///
/// ```
/// use maszyna_track::{DVec3, Hand, Network, PathDesc, TrackDesc, TrackKind};
///
/// let mut desc = TrackDesc::new(TrackKind::Switch);
/// desc.paths = [0.0, -2.0].map(|x| PathDesc::straight(DVec3::ZERO, DVec3::new(x, 0.0, 30.0)));
/// let mut network = Network::default();
/// let id = network.add(desc)?;
///
/// let snapshot = network.commit();
/// let switch = snapshot.track(id)?;
/// assert_eq!((switch.paths().len(), switch.hand()), (2, Some(Hand::Right)));
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub(crate) bare: BareTrack,
    pub(crate) built: Built,
}

impl Track {
    /// Its id.
    pub fn id(&self) -> TrackId {
        self.bare.id
    }

    /// The description that it was made from.
    pub fn desc(&self) -> &TrackDesc {
        &self.bare.desc
    }

    /// The ways that a vehicle can take: the entered paths, and on a crossing also its turns.
    pub fn paths(&self) -> &[TrackPath] {
        &self.bare.paths
    }

    /// One of its [`paths`](Self::paths).
    #[inline]
    pub fn path(&self, index: usize) -> Result<&TrackPath> {
        self.bare
            .paths
            .get(index)
            .ok_or_else(|| no_such_path(index, self.bare.paths.len()))
    }

    /// What an end is joined to. At a toe with one link, `P1` and `P3` both give it.
    pub fn link(&self, end: End) -> Option<Link> {
        self.bare.links[end as usize]
    }

    /// The material of its ballast or trackbed, whether its own or inherited.
    pub fn ballast_material(&self) -> Option<Material> {
        self.bare.ballast_material
    }

    /// Its own [`height_m`](crate::SectionSizes::height_m), before its ends take after its neighbours.
    pub fn own_height_m(&self) -> f64 {
        self.bare.own_height_m
    }

    /// The side to which a switch's second path leaves its first, seen from the toe.
    pub fn hand(&self) -> Option<Hand> {
        self.bare.hand()
    }

    /// Why it is drawn as if [turnouts](crate::Settings::turnouts) were off, though they were asked for.
    pub fn turnout_fault(&self) -> Option<TurnoutFault> {
        self.built.fault
    }

    fn path_rails(&self, path: usize) -> Option<&PathRails> {
        self.built.rails.as_ref()?.path(path)
    }

    /// Where the blade and the frog lie on a path, if this is a switch that is built as a
    /// [turnout](crate::Turnouts).
    pub fn turnout(&self, path: usize) -> Option<TurnoutPath> {
        self.path_rails(path)?.turnout
    }

    /// The distances along a path at which a wheel crosses another rail's flangeway, in order. A
    /// movable nose leaves no such gap, and nor does a track that is not built as a turnout.
    pub fn gaps_m(&self, path: usize) -> &[f64] {
        let Some(all_m) = self
            .path_rails(path)
            .map(|rails| &rails.gaps_m)
            .filter(|all_m| !all_m.is_empty())
        else {
            return &[];
        };
        let before = |s_m: f64| all_m.partition_point(|&gap_m| gap_m < s_m);
        &all_m[before(0.0)..before(self.paths()[path].length_m())]
    }

    /// Whether a wheelset crosses one of the [gaps](Self::gaps_m) between two distances along a path.
    /// These may lie up to 2.5 m beyond its ends.
    pub fn crosses_gap(&self, path: usize, from_m: f64, to_m: f64) -> bool {
        let mut all_m = self
            .path_rails(path)
            .into_iter()
            .flat_map(|rails| &rails.gaps_m);
        all_m.any(|&gap_m| (from_m < gap_m) != (to_m < gap_m))
    }

    /// Where a buckle would lie on it, with draws from `seed` for what the buckle leaves out; `None`
    /// if the track is not plain, or too short. Its own buckle is placed with the seed 0.
    pub fn place_buckle(&self, buckle: Buckle, seed: u64) -> Result<Option<BuckleShape>> {
        buckle.validate()?;
        Ok(self.welded().place(buckle, seed))
    }

    /// At which heat it buckles. Only plain track does, and any other is refused.
    pub fn heat_limits(&self) -> Result<HeatLimits> {
        self.welded().heat_limits().ok_or_else(|| {
            let kind = self.bare.desc.kind.keyword();
            refusal!(Invalid, "only plain track buckles, and this is a `{kind}`")
        })
    }

    /// A number from 0 up to 1 that depends only on its name, or its place if it has none, and on the
    /// arguments. The purposes 3 and 4 choose a buckle's place and side.
    pub fn draw(&self, seed: u64, purpose: u64, number: u64) -> f64 {
        self.welded().draw(seed, purpose, number)
    }

    fn welded(&self) -> Welded<'_> {
        Welded {
            desc: &self.bare.desc,
            curve: &self.bare.paths[0].line.curve,
        }
    }

    /// The centre of the 250 m cell in which the simulator files the track: the usual origin of
    /// its meshes.
    pub fn cell_centre(&self) -> DVec3 {
        let centre = ((self.bare.paths[0].line.curve.middle() / CELL_M).floor() + 0.5) * CELL_M;
        centre.with_y(0.0)
    }
}

#[cold]
pub(super) fn no_such_path(index: usize, count: usize) -> Error {
    refusal!(
        Invalid,
        "there is no path {index} on a track with {count}, counted from 0"
    )
}
