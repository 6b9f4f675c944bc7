//! The network's working record of each track.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::shape::Shape;
use super::stages::{Bedding, Grouping, Running};
use crate::error::{Error, Result};
use crate::limits::{MAX_CURVE_SPANS, MAX_TRACKS};
use crate::phrase::phrase;
use crate::track::{End, TrackDesc, TrackEnd, TrackId, TrackKind, distinct};

/// What the host has said of an end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Declared {
    /// Nothing: the library looks for a neighbour.
    #[default]
    Open,
    Free,
    Linked(TrackEnd),
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) id: TrackId,
    pub(super) desc: Arc<TrackDesc>,
    pub(super) shape: Shape,
    pub(super) declared: [Declared; 4],
    /// Declared and found links. Each is also recorded at its other end.
    pub(super) links: [Option<TrackEnd>; 4],
    pub(super) grouping: Grouping,
    pub(super) running: Running,
    pub(super) bedding: Bedding,
}

impl Node {
    pub(super) fn is_switch(&self) -> bool {
        self.desc.kind == TrackKind::Switch
    }

    /// The end whose link serves `end`: at a toe, one link serves both paths.
    pub(super) fn link_holder(&self, end: End) -> End {
        let twin = match end {
            End::P1 if self.shape.has_toe => End::P3,
            End::P3 if self.shape.has_toe => End::P1,
            _ => return end,
        };
        let linked = |end: End| self.links[end as usize].is_some();
        if !linked(end) && linked(twin) {
            twin
        } else {
            end
        }
    }

    pub(super) fn link(&self, end: End) -> Option<TrackEnd> {
        self.links[self.link_holder(end) as usize]
    }

    /// The end that speaks for `end` at its joint: at a toe with one link, `P1`.
    pub(super) fn speaker(&self, end: End) -> End {
        let one_link = self.shape.has_toe && self.link(End::P1) == self.link(End::P3);
        if end == End::P3 && one_link {
            End::P1
        } else {
            end
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Nodes {
    slots: Vec<Option<Node>>,
    vacant: Vec<usize>,
    /// Of the curves of all the tracks.
    span_count: usize,
}

/// Refuses a network whose curves would take so many spans.
fn check_span_count(count: usize) -> Result<usize> {
    if count <= MAX_CURVE_SPANS {
        return Ok(count);
    }
    Err(Error::Limit(phrase!(
        "many-spans",
        "the network's curves need more than {limit} spans; too many lack a control vector",
        limit = MAX_CURVE_SPANS
    )))
}

impl Nodes {
    pub(super) fn insert(&mut self, desc: TrackDesc, shape: Shape) -> Result<TrackId> {
        if self.vacant.is_empty() && self.slots.len() == MAX_TRACKS {
            return Err(Error::Limit(phrase!(
                "network-full",
                "the network is at its limit of {limit} tracks",
                limit = MAX_TRACKS
            )));
        }
        self.span_count = check_span_count(self.span_count + shape.span_count())?;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let id = TrackId::fresh(slot);
        self.slots[slot] = Some(Node {
            id,
            desc: Arc::new(desc),
            shape,
            declared: Default::default(),
            links: Default::default(),
            grouping: Grouping::default(),
            running: Running::default(),
            bedding: Bedding::default(),
        });
        Ok(id)
    }

    /// Gives these tracks new shapes: all of them, or none.
    pub(super) fn reshape(&mut self, shapes: Vec<(TrackId, Shape)>) -> Result<()> {
        let count = shapes.iter().fold(self.span_count, |count, (id, shape)| {
            count + shape.span_count() - self[*id].shape.span_count()
        });
        self.span_count = check_span_count(count)?;
        for (id, shape) in shapes {
            self[id].shape = shape;
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, id: TrackId) {
        self.span_count -= self[id].shape.span_count();
        self.slots[id.slot()] = None;
        self.vacant.push(id.slot());
    }

    pub(super) fn get(&self, id: TrackId) -> Result<&Node> {
        let node = self.slots.get(id.slot()).and_then(Option::as_ref);
        node.filter(|node| node.id == id).ok_or(Error::UnknownTrack)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Node> {
        self.slots.iter().flatten()
    }

    /// The track that has a say at an end, and its end there. A passive track has none, nor has
    /// a road at a railway.
    pub(super) fn neighbour(&self, node: &Node, end: End) -> Option<(&Node, End)> {
        let link = node.link(end)?;
        let other = &self[link.track];
        let same_category = other.desc.kind.category() == node.desc.kind.category();
        (same_category && !other.desc.is_passive()).then_some((other, link.end))
    }

    /// These tracks and all that are linked to them, each once.
    pub(super) fn with_neighbours(&self, ids: &[TrackId]) -> Vec<TrackId> {
        let links = ids.iter().flat_map(|&id| self[id].links).flatten();
        distinct(
            links
                .map(|link| link.track)
                .chain(ids.iter().copied())
                .collect(),
        )
    }
}

impl Index<TrackId> for Nodes {
    type Output = Node;

    fn index(&self, id: TrackId) -> &Node {
        self.slots[id.slot()]
            .as_ref()
            .expect("links name only live tracks")
    }
}

impl IndexMut<TrackId> for Nodes {
    fn index_mut(&mut self, id: TrackId) -> &mut Node {
        self.slots[id.slot()]
            .as_mut()
            .expect("links name only live tracks")
    }
}
