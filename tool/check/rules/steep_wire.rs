//! A wire that rises faster than a pantograph can, even over flat rail.

use glam::Vec3Swizzles;

use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::wiring::{Fault, is_of_wire};
use crate::messages::message;
use crate::railway::pantograph::{Cause, SpanEnd, Wires};
use crate::railway::way::Way;
use crate::support::text::rounded;

pub(super) const CODE: &str = "steep-wire";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts.of_wire_faults(draft)
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let (wires, loss) = (facts.wires, &fault.loss);
    let span = loss
        .cause
        .span()
        .filter(|&span| loss.cause == Cause::Climb(span) && is_of_wire(loss))?;
    let [first, second] = [0, 1].map(|side| SpanEnd { span, side });
    let high = if wires.point(first).y > wires.point(second).y {
        first
    } else {
        second
    };
    let steep = || {
        let words = [
            facts.gap(fault, facts.under(fault)),
            message!("steep-advice"),
        ];
        facts.wire_draft(fault, 0.0, facts.wire_words(culprit(wires, high))[1], words)
    };
    let draft = overlap(facts, fault, high).unwrap_or_else(steep);
    Some(
        draft
            .anchored(wires.point(high))
            .weighing(loss.real.gap_m)
            .safe_up_to(fault.top_kmh),
    )
}

/// The end to move: the high one, unless the wire dips at the other and is level beyond this one.
fn culprit(wires: &Wires, high: SpanEnd) -> SpanEnd {
    let rise_m = |end: SpanEnd| wires.point(end.opposite()).y - wires.point(end).y;
    let goes_back = |end: SpanEnd| {
        let next = wires.joined_to(end);
        next.is_some_and(|next| rise_m(next) / rise_m(end) > 0.5)
    };
    match goes_back(high.opposite()) && !goes_back(high) {
        true => high.opposite(),
        false => high,
    }
}

/// A span that rises to a free end runs to an anchor, and cannot be flattened. The fault is that
/// of the wire which should have taken the collector over where the rise begins.
fn overlap(facts: &Facts, fault: &Fault, high: SpanEnd) -> Option<Draft> {
    let (wires, snapshot) = (facts.wires, &facts.world.snapshot);
    let low = wires.point(high.opposite());
    let (_, way, near_m) = Way::nearest(snapshot, facts.ride.ways(&fault.loss), low.xz())?;
    let path = way.geometry(snapshot);
    // The rise may begin a little way past the path's end, where the path goes straight on.
    let pose = path.pose(
        near_m
            + (low - path.point(near_m))
                .with_y(0.0)
                .dot(path.direction(near_m)),
    );
    let (span, share) = wires.beside(high.opposite(), &pose)?;
    let ends = [0, 1].map(|side| SpanEnd { span, side });
    let heights_m = ends.map(|end| wires.point(end).y);
    let other_m = heights_m[0] + share * (heights_m[1] - heights_m[0]);
    // The higher end is the one to lower, unless it is too far away to matter.
    let weights = [1.0 - share, share];
    let higher = usize::from(heights_m[1] > heights_m[0]);
    let side = if weights[higher] >= 0.3 {
        higher
    } else {
        1 - higher
    };
    let wanted_m = heights_m[side] - (other_m - low.y) / weights[side];
    (wires.joined_to(high).is_none() && other_m > low.y).then(|| {
        let [x, z] = [low.x, low.z].map(|m| rounded(m, 1));
        let [y, other, now, wanted] =
            [low.y, other_m, heights_m[side], wanted_m].map(|m| rounded(m, 3));
        let loss = facts.gap(fault, facts.under(fault));
        let words = [
            message!("overlap", x, y, z, other, now, wanted, loss),
            message!("overlap-advice"),
        ];
        let draft = facts.wire_draft(fault, 0.0, facts.wire_words(ends[side])[1], words);
        draft.against(Mention::Text, facts.wire_words(high.opposite())[1])
    })
}
