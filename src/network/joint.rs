//! What two linked ends agree on. Each rule gives both sides the same answer, to the bit.

use glam::DVec3;

use super::groups;
use super::nodes::{Node, Nodes};
use super::shape::JOINT_REACH_M;
use crate::track::{End, SectionSizes, TrackKind};
use crate::uneven::Amounts;

/// The cosine of about 25°: directions that agree this well count as the same.
pub(super) const ALIGNED: f64 = 0.9;

/// A joint that two ends share, seen going into one of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct SharedJoint {
    pub(super) centre: DVec3,
    pub(super) right: DVec3,
    /// Roads and rivers keep their own.
    pub(super) roll_rad: Option<f64>,
}

/// An end of a track, and the neighbour that has a say there.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    own: &'a Node,
    own_end: End,
    other: &'a Node,
    other_end: End,
}

impl<'a> Meeting<'a> {
    pub(super) fn at(nodes: &'a Nodes, own: &'a Node, end: End) -> Option<Self> {
        let (other, other_end) = nodes.neighbour(own, end)?;
        Some(Self {
            own,
            own_end: own.speaker(end),
            other,
            other_end: other.speaker(other_end),
        })
    }

    /// The joint, if the ends are near and in line.
    pub(super) fn shared(self) -> Option<SharedJoint> {
        let (ours, theirs) = (
            self.own.shape.mouth(self.own_end),
            self.other.shape.mouth(self.other_end),
        );
        let (our_right, their_right) = (ours.right?, -theirs.right?);
        if ours.point.distance(theirs.point) >= JOINT_REACH_M
            || our_right.dot(their_right) < ALIGNED
        {
            return None;
        }
        let passive = self.own.desc.is_passive();
        let roll_rad = match (self.own.is_switch(), self.other.is_switch()) {
            _ if passive => -theirs.roll_rad,
            (true, false) => -theirs.roll_rad,
            (false, true) => ours.roll_rad,
            _ => (ours.roll_rad - theirs.roll_rad) / 2.0,
        };
        let (centre, right) = if passive {
            (theirs.point, their_right)
        } else {
            (
                (ours.point + theirs.point) / 2.0,
                (our_right + their_right).normalize(),
            )
        };
        Some(SharedJoint {
            centre,
            right,
            roll_rad: self.own.desc.kind.is_rail().then_some(roll_rad),
        })
    }

    /// The amounts at the joint.
    pub(super) fn amounts(self) -> Amounts {
        let theirs = match self.other.is_switch() {
            true => groups::amounts_at(self.other, self.other_end),
            // To the neighbour the end is free, and so even.
            false if self.own.desc.is_passive() => Amounts::ZERO,
            false => self.other.desc.declared_amounts(0),
        };
        match (self.own.is_switch(), self.other.is_switch()) {
            _ if self.own.desc.is_passive() => theirs,
            (true, true) => groups::amounts_at(self.own, self.own_end).min(theirs),
            (true, false) => groups::amounts_at(self.own, self.own_end),
            (false, true) => theirs,
            (false, false) => self.own.desc.declared_amounts(0).min(theirs),
        }
    }

    /// The depth of the dips at the joint.
    pub(super) fn dip_mm(self) -> f32 {
        if self.own.running.continues_at(self.own.id.end(self.own_end)) {
            self.own
                .desc
                .declared_dip_mm()
                .min(self.other.desc.declared_dip_mm())
        } else {
            0.0
        }
    }

    /// The section at the joint. The track that ends there blends into the one that starts;
    /// where like ends meet, both go halfway. A road takes the section of a road crossing.
    pub(super) fn sizes(self, shared: bool) -> SectionSizes {
        let (own, other) = (&self.own.desc, &self.other.desc);
        let (ours, theirs) = (SectionSizes::of(self.own), SectionSizes::of(self.other));
        let rails_meet = shared && own.kind.is_rail();
        let enters_crossing = (own.kind, other.kind) == (TrackKind::Road, TrackKind::Crossing);
        let agreed = match (self.own_end.is_start(), self.other_end.is_start()) {
            _ if own.is_passive() && shared => theirs,
            _ if own.is_passive() => ours,
            _ if own.visible != other.visible => {
                if own.visible {
                    ours
                } else {
                    theirs
                }
            }
            // A crossing has its left verge all round.
            _ if enters_crossing && shared => ours.facing(theirs, [theirs.shoulder_m; 2]),
            (false, true) if !enters_crossing => theirs,
            (true, true) | (false, false) if rails_meet => ours.halfway_to(theirs),
            (true, true) | (false, false) if shared => {
                ours.halfway_to(ours.facing(theirs, [theirs.slope_m, theirs.shoulder_m]))
            }
            _ => ours,
        };
        let blends = matches!(
            own.kind,
            TrackKind::Plain | TrackKind::Road | TrackKind::River
        );
        if blends && own.kind == other.kind || enters_crossing {
            agreed
        } else if rails_meet {
            SectionSizes {
                width_m: agreed.width_m,
                ..ours
            }
        } else {
            ours
        }
    }

    /// The neighbour's ballast, from which a switch's trackbed takes its sizes.
    pub(super) fn plain_neighbour_sizes(self) -> Option<SectionSizes> {
        (!self.other.is_switch()).then(|| SectionSizes::of(self.other))
    }
}

impl SectionSizes {
    /// A track's own section.
    pub(super) fn of(node: &Node) -> Self {
        let desc = &node.desc;
        // The simulator does not shift a switch's trackbed for its sleepers.
        let sleepers = desc.sleepers.filter(|_| !node.is_switch());
        let shift_m = sleepers.map_or(0.0, |sleepers| sleepers.ballast_shift_m);
        let top_m = if desc.kind.is_rail() {
            shift_m - desc.outlines().rail_height_m() - node.shape.ballast_drop_m
        } else {
            0.0
        };
        Self {
            width_m: desc.width_m.abs().into(),
            height_m: node.shape.height_m,
            shoulder_m: desc.ballast.shoulder_m.abs().into(),
            slope_m: desc.ballast.slope_m.abs().into(),
            top_m: top_m.into(),
        }
    }

    /// Another road's section in the terms of this one. A road with kerbs has no shoulder and slope, but
    /// a pavement on each side: `pavements_m` are the other's, on our left and on our right. A kerb
    /// cannot become a verge, so between those only the widths meet.
    fn facing(self, other: Self, pavements_m: [f64; 2]) -> Self {
        match (self.height_m < 0.0, other.height_m < 0.0) {
            (false, false) => other,
            (true, true) => Self {
                shoulder_m: pavements_m[0],
                slope_m: pavements_m[1],
                ..other
            },
            _ => Self {
                width_m: other.width_m,
                ..self
            },
        }
    }

    fn halfway_to(self, other: Self) -> Self {
        Self {
            width_m: self.width_m.midpoint(other.width_m),
            height_m: self.height_m.midpoint(other.height_m),
            shoulder_m: self.shoulder_m.midpoint(other.shoulder_m),
            slope_m: self.slope_m.midpoint(other.slope_m),
            top_m: self.top_m.midpoint(other.top_m),
        }
    }
}
