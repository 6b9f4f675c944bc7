//! A file for each kind of finding, with its code, its severity, its words and its fix.
//!
//! A rule has a `CODE` and a `find`. Its title is the text with that id in `messages/*/findings.ftl`.

mod after_firstinit;
mod cant_side;
mod cant_step;
mod control_vector_sign;
mod doubles_back;
mod duplicate_name;
mod duplicate_track;
mod flat_switch;
mod flattened_curve;
mod kink;
mod missing_event;
mod missing_track;
mod odd_cant;
mod odd_gauge;
mod odd_velocity;
mod over_limit;
mod pantograph_gap;
mod shifted_numbers;
mod steep_wire;
mod too_fast;
mod unbuilt_turnout;
mod unlinked_ends;
mod wire_aside;
mod wire_hole;
mod wire_low;
mod wire_step;
mod wrong_link;
mod zero_length;

use super::draft::Draft;
use super::facts::Facts;

pub(super) struct Rule {
    /// A short name that never changes, for tools.
    pub(super) code: &'static str,
    pub(super) find: fn(&Facts) -> Vec<Draft>,
}

macro_rules! rules {
    ($($rule:ident)*) => { &[$(Rule { code: $rule::CODE, find: $rule::find }),*] };
}

/// In the order in which to mend them: an earlier fault can be the cause of a later one.
pub(super) const RULES: &[Rule] = rules! {
    shifted_numbers after_firstinit
    control_vector_sign doubles_back zero_length duplicate_track unlinked_ends wrong_link
    flattened_curve odd_cant cant_side kink cant_step odd_gauge odd_velocity too_fast
    wire_hole wire_step wire_low wire_aside steep_wire pantograph_gap
    over_limit flat_switch unbuilt_turnout
    missing_track missing_event duplicate_name
};

/// The rule that finds nothing unless turnouts are asked for.
pub(crate) const OF_TURNOUTS: &str = unbuilt_turnout::CODE;
