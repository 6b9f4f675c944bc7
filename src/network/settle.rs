//! Gathers all that a track needs from its neighbours into a settled track.

use super::groups;
use super::joint::{ALIGNED, Meeting};
use super::nodes::{Declared, Node, Nodes};
use super::shape::ShapePath;
use crate::path::{Centreline, Seat, Side};
use crate::simd::Vectors;
use crate::track::{BareTrack, End, Link, SectionSizes, TrackKind, TrackPath, Welded};
use crate::uneven::{Amounts, Displacement, Fade, Feature, Waves};

/// The simulator gives every switch this distance between rail joints.
const SWITCH_JOINT_SPACING_M: f32 = 10.0;

pub(super) fn settle(nodes: &Nodes, node: &Node, vectors: Vectors, waves: &Waves) -> BareTrack {
    let link = |end: End| {
        let holder = node.link_holder(end) as usize;
        let found = node.declared[holder] == Declared::Open;
        node.links[holder].map(|to| Link { to, found })
    };
    let paths = node.shape.paths.iter().enumerate();
    BareTrack {
        id: node.id,
        desc: node.desc.clone(),
        paths: paths
            .map(|(index, path)| settle_path(nodes, node, index, path, vectors, waves))
            .collect(),
        links: End::ALL.map(link),
        ballast_material: node.bedding.material(),
        own_height_m: node.shape.height_m,
    }
}

fn settle_path(
    nodes: &Nodes,
    node: &Node,
    index: usize,
    path: &ShapePath,
    vectors: Vectors,
    waves: &Waves,
) -> TrackPath {
    let own_sizes = SectionSizes::of(node);
    let meetings = path.ends.map(|end| Meeting::at(nodes, node, end));
    let mut sizes = [own_sizes; 2];
    let seats = Side::BOTH.map(|side| {
        let (meeting, inwards) = (meetings[side as usize], side.inwards());
        // The second path at a toe may leave too steeply to use the joint.
        let joint = meeting.and_then(Meeting::shared).filter(|joint| {
            path.curve
                .end_right(side)
                .is_some_and(|own| own.dot(joint.right) * inwards >= ALIGNED)
        });
        sizes[side as usize] = meeting.map_or(own_sizes, |meeting| meeting.sizes(joint.is_some()));
        let shared_roll_rad = joint
            .and_then(|joint| joint.roll_rad)
            .map(|roll| roll * inwards);
        Seat {
            shared: joint.map(|joint| (joint.centre, joint.right * inwards)),
            roll_rad: shared_roll_rad.unwrap_or(path.curve.end_roll_rad(side)),
            gauge_m: sizes[side as usize].width_m,
        }
    });
    if node.is_switch() {
        take_trackbed_sizes(&mut sizes, meetings);
    }
    TrackPath {
        line: Centreline::new(path.curve.clone(), own_sizes.width_m, seats),
        displacement: displacement(node, index, path, meetings, waves),
        vectors,
        sizes,
        ends: path.ends,
        pieces: path.pieces,
        joint_spacing_m: if node.is_switch() {
            SWITCH_JOINT_SPACING_M
        } else {
            node.desc.joint_spacing_m
        },
    }
}

/// A trackbed goes from the ballast of the plain track at one end to that at the other.
fn take_trackbed_sizes(sizes: &mut [SectionSizes; 2], meetings: [Option<Meeting>; 2]) {
    let [start, end] = meetings.map(|meeting| meeting.and_then(Meeting::plain_neighbour_sizes));
    for (sizes, source) in sizes.iter_mut().zip([start.or(end), end.or(start)]) {
        if let Some(source) = source {
            *sizes = SectionSizes {
                width_m: sizes.width_m,
                ..source
            };
        }
    }
}

fn displacement(
    node: &Node,
    index: usize,
    path: &ShapePath,
    meetings: [Option<Meeting>; 2],
    waves: &Waves,
) -> Option<Displacement> {
    let desc = &node.desc;
    let own = match desc.kind {
        TrackKind::Plain => desc.declared_amounts(0),
        TrackKind::Switch => node.grouping.amounts(index),
        _ => return None,
    };
    let ends = [0, 1].map(|side| match meetings[side] {
        Some(meeting) => (meeting.amounts(), meeting.dip_mm()),
        None if node.is_switch() => (groups::amounts_at(node, path.ends[side]), 0.0),
        None => (Amounts::ZERO, 0.0),
    });
    // A passive track without a value still has to meet an uneven switch.
    let displaced = desc.is_uneven() || ends.iter().any(|(amounts, _)| *amounts != Amounts::ZERO);
    let curve = &path.curve;
    let buckle = desc
        .buckle
        .and_then(|buckle| Welded { desc, curve }.place(buckle, 0));
    (displaced || buckle.is_some()).then(|| {
        let fade = Fade::new((own, desc.declared_dip_mm()), ends, path.curve.length_m());
        let dips = node.running.joints(desc.joint_spacing_m).map(Feature::Dips);
        let features = dips.into_iter().chain(buckle.map(Feature::Buckle));
        Displacement::new(waves.clone(), fade, features)
    })
}
