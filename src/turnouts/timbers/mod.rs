//! The sleepers and timbers of built tracks.
//!
//! One rule serves every layout. Tracks take turns (`turns`), and so do the paths of a switch. A
//! path keeps the lines of the beams that already reach it (`earlier`), and spreads lines of its own
//! evenly between them (`stations`), square to the mean of the paths beside it (`company`). On each
//! line it lays what is still missing under its rails (`laying`), and makes that long enough for
//! the other rails that the line meets (`band`). A beam stops short of every earlier one, so none
//! overlap. Where no one direction suits all the rails, beams lie side by side (`packing`), and a rail
//! that is still left in the air gets `props`. All this is done in plan, on the design; a beam gets its
//! `seat` when it is drawn.

mod band;
mod beam;
mod company;
mod earlier;
mod laid;
mod laying;
mod packing;
mod pattern;
mod props;
mod seat;
mod stations;
mod way;

pub(super) use beam::FURTHEST_M;
pub(super) use laid::Other;
pub(crate) use laid::Timbers;
pub(super) use pattern::Pattern;
pub(crate) use pattern::ballast_drop_m;
pub(crate) use seat::Seated;
pub(super) use way::Member;

use self::company::Company;
use self::earlier::Earlier;
use self::laying::Laying;
use self::way::Way;

/// Lays the beams of a track, among the tracks near it.
pub(super) fn lay(own: Member, near: &[Other]) -> Timbers {
    let mut laid = Timbers {
        runs: Vec::new(),
        length_m: 2.0 * own.pattern.half_m,
        seat_m: own.pattern.seat_m,
        timbers: Seated::default(),
    };
    for way in Way::all(own) {
        let company = Company::of(way, own, near);
        let mut earlier = Earlier::new(way, !company.is_empty());
        earlier.add(own, &laid, 0.0);
        for other in near {
            if let Some(theirs) = other.laid {
                earlier.add(other.member, theirs, other.apart_m);
            }
        }
        earlier.sort();
        let stations = stations::along(way, &company, &earlier.crossings);
        Laying::new(&way, &company, &mut earlier, &mut laid).lay(&stations);
        for stretch_m in company.steep_stretches_m() {
            props::lay(&way, stretch_m, &mut earlier, &mut laid.timbers);
        }
    }
    laid.timbers.shrink_to_fit();
    laid
}
