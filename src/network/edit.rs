//! The network: what the host has declared, and the commit that settles it.

use std::mem::take;
use std::sync::Arc;

use super::Snapshot;
use super::linking::{self, EndGrid};
use super::nodes::{Declared, Nodes};
use super::settle::settle;
use super::shape::Shape;
use super::track::no_such_path;
use super::{bedding, groups, runs};
use crate::error::{Error, Result, refusal};
use crate::track::{
    End, PathOutline, Settings, TrackDesc, TrackEnd, TrackId, TrackSettings, distinct,
};
use crate::uneven::Waves;

/// A set of tracks and the links declared between them.
///
/// Edits take effect at the next [`commit`](Self::commit). The result depends only on the tracks
/// and declarations that then stand, never on the order in which they came.
///
/// ```
/// use maszyna_track::{DVec3, End, Network, PathDesc, TrackDesc, TrackKind};
///
/// let mut network = Network::default();
/// let [first, second] = [0.0, 50.0].map(|z| {
///     let mut desc = TrackDesc::new(TrackKind::Plain);
///     desc.paths[0] = PathDesc::straight(DVec3::Z * z, DVec3::Z * (z + 50.0));
///     network.add(desc).unwrap()
/// });
///
/// // Ends that meet are linked, unless the host says otherwise.
/// let link = network.commit().track(first)?.link(End::P2).unwrap();
/// assert_eq!(link.to, second.end(End::P1));
/// network.unlink(first.end(End::P2))?;
/// assert_eq!(network.commit().track(first)?.link(End::P2), None);
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Network {
    settings: Settings,
    waves: Waves,
    nodes: Nodes,
    grid: EndGrid,
    published: Snapshot,
    /// Since the last commit: tracks added or changed, tracks removed, and ends to link afresh.
    edited: Vec<TrackId>,
    removed: Vec<TrackId>,
    unsure: Vec<TrackEnd>,
}

impl Network {
    /// An empty network.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.validate()?;
        Ok(Self {
            settings,
            ..Self::default()
        })
    }

    /// Changes the settings of all tracks, present and future.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.validate()?;
        if settings == self.settings {
            return Ok(());
        }
        let ids: Vec<_> = self.nodes.iter().map(|node| node.id).collect();
        let shape = |&id: &TrackId| Ok((id, Shape::new(&self.nodes[id].desc, settings)?));
        let shapes = ids.iter().map(shape).collect::<Result<_>>()?;
        self.nodes.reshape(shapes)?;
        ids.into_iter().for_each(|id| self.touch(id));
        self.settings = settings;
        Ok(())
    }

    /// Takes on a scenery's settings where it has the defaults, and reshapes no track by that. Gives
    /// what the scenery's tracks must therefore carry themselves.
    pub(crate) fn adopt(&mut self, scenery: Settings) -> TrackSettings {
        let wanted = self.settings.filled_from(scenery);
        let shared = match self.nodes.iter().next() {
            None => wanted,
            Some(_) => TrackSettings::of(self.settings).over(wanted),
        };
        self.set_settings(shared)
            .expect("the reader has checked the settings, and no curve changes");
        TrackSettings::of(wanted).unlike(shared)
    }

    /// Changes the waves of all tracks, present and future.
    pub fn set_waves(&mut self, waves: Waves) {
        if waves != self.waves {
            self.edited.extend(self.nodes.iter().map(|node| node.id));
            self.waves = waves;
        }
    }

    /// Its waves: the built-in ones, unless it was given others.
    pub fn waves(&self) -> &Waves {
        &self.waves
    }

    /// Adds a track. Its ends are open: the library links them to what it finds.
    pub fn add(&mut self, desc: TrackDesc) -> Result<TrackId> {
        let shape = Shape::new(&desc, self.settings)?;
        self.grid.check_room(&desc, None)?;
        let id = self.nodes.insert(desc, shape)?;
        self.grid.insert(&self.nodes[id]);
        self.touch(id);
        Ok(id)
    }

    /// Replaces a track's description. It keeps its id, and what was declared of its ends.
    pub fn update(&mut self, id: TrackId, desc: TrackDesc) -> Result<()> {
        self.nodes.get(id)?;
        let shape = Shape::new(&desc, self.settings)?;
        self.grid.check_room(&desc, Some(id))?;
        self.nodes.reshape(vec![(id, shape)])?;
        for &lost in &End::ALL[desc.ends().len()..] {
            self.declare(id.end(lost), Declared::Open);
        }
        let node = &mut self.nodes[id];
        self.grid.remove(node);
        node.desc = Arc::new(desc);
        self.grid.insert(node);
        self.touch(id);
        Ok(())
    }

    /// Removes a track. The ends that were declared linked to it become open.
    pub fn remove(&mut self, id: TrackId) -> Result<()> {
        self.nodes.get(id)?;
        for end in End::ALL {
            self.declare(id.end(end), Declared::Open);
        }
        self.touch(id);
        self.grid.remove(&self.nodes[id]);
        self.nodes.remove(id);
        self.removed.push(id);
        Ok(())
    }

    /// Declares two ends linked, wherever they lie. Their earlier partners become open.
    pub fn link(&mut self, a: TrackEnd, b: TrackEnd) -> Result<()> {
        self.check_end(a)?;
        self.check_end(b)?;
        if a == b {
            return Err(Error::Invalid("an end cannot be linked to itself".into()));
        }
        self.declare(a, Declared::Open);
        self.declare(b, Declared::Linked(a));
        self.declare(a, Declared::Linked(b));
        Ok(())
    }

    /// Declares an end free, whatever lies there. Its earlier partner becomes open.
    pub fn unlink(&mut self, end: TrackEnd) -> Result<()> {
        self.check_end(end)?;
        self.declare(end, Declared::Free);
        Ok(())
    }

    /// Takes back what was declared of an end, so that it and its earlier partner are open.
    pub fn open_end(&mut self, end: TrackEnd) -> Result<()> {
        self.check_end(end)?;
        self.declare(end, Declared::Open);
        Ok(())
    }

    /// A track's description as it stands, committed or not.
    pub fn desc(&self, id: TrackId) -> Result<&TrackDesc> {
        Ok(&self.nodes.get(id)?.desc)
    }

    /// A path's curve and length as they stand, committed or not.
    pub fn outline(&self, id: TrackId, path: usize) -> Result<PathOutline> {
        let paths = &self.nodes.get(id)?.shape.paths;
        let found = paths
            .get(path)
            .ok_or_else(|| no_such_path(path, paths.len()))?;
        Ok(PathOutline::of(&found.curve))
    }

    /// Settles the edits since the last commit, at a cost that follows the tracks they reach.
    pub fn commit(&mut self) -> Snapshot {
        let nodes = &mut self.nodes;
        let mut touched = linking::relink(nodes, &self.grid, &take(&mut self.unsure));
        touched.extend(
            take(&mut self.edited)
                .into_iter()
                .filter(|&id| nodes.get(id).is_ok()),
        );

        let mut reached = nodes.with_neighbours(&distinct(touched));
        let regrouped = groups::regroup(nodes, &reached);
        let recounted = runs::recount(nodes, &self.grid, &reached);
        let rebedded = bedding::inherit(nodes, &reached, self.settings);
        reached.extend([nodes.with_neighbours(&regrouped), recounted, rebedded].concat());

        let (removed, reached) = (take(&mut self.removed), distinct(reached));
        for &id in &removed {
            self.published.remove(id);
        }
        let vectors = self.settings.vectors();
        for &id in &reached {
            self.published
                .put(settle(nodes, &nodes[id], vectors, &self.waves));
        }
        self.published
            .build_turnouts(&reached, &removed, self.settings);
        self.published.clone()
    }

    fn check_end(&self, at: TrackEnd) -> Result<()> {
        if self.desc(at.track)?.ends().contains(&at.end) {
            return Ok(());
        }
        Err(refusal!(
            Invalid,
            "a track with one path has no end {:?}",
            at.end
        ))
    }

    fn declare(&mut self, at: TrackEnd, declared: Declared) {
        let before = std::mem::replace(
            &mut self.nodes[at.track].declared[at.end as usize],
            declared,
        );
        if before == declared {
            return;
        }
        if let Declared::Linked(partner) = before {
            self.nodes[partner.track].declared[partner.end as usize] = Declared::Open;
            self.touch(partner.track);
        }
        self.touch(at.track);
    }

    /// Marks a track as changed, and its ends and their partners as needing to be linked afresh.
    fn touch(&mut self, id: TrackId) {
        let node = &self.nodes[id];
        self.edited.push(id);
        for (end, link) in End::ALL.into_iter().zip(node.links) {
            if link.is_some() || node.desc.ends().contains(&end) {
                self.unsure.push(id.end(end));
            }
            self.unsure.extend(link);
        }
    }
}
