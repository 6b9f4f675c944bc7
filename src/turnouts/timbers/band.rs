//! The paths that a station's line crosses, and how far its beam reaches to carry them.

use super::beam::{END_GAP_M, REACH_M};
use super::way::{Meeting, Way};

/// Two paths whose nearest rails are this far apart have a beam each.
const PARTING_M: f64 = 0.7;
/// A beam reaches at least this far past the middle of a rail, where it has the choice.
const GRIP_M: f64 = 0.2;

/// A path that a line crosses.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    pub(super) way: &'a Way<'a>,
    pub(super) meeting: Meeting,
    /// Where along the line its rails lie, and where its sleepers would end; the lower first.
    pub(super) rails_m: [f64; 2],
    pub(super) room_m: [f64; 2],
}

impl<'a> Band<'a> {
    pub(super) fn new(way: &'a Way<'a>, meeting: Meeting) -> Self {
        let stretch = meeting.right.abs().recip();
        let around = |half_m: f64| {
            [
                meeting.along_m - half_m * stretch,
                meeting.along_m + half_m * stretch,
            ]
        };
        Self {
            way,
            meeting,
            rails_m: around(way.pattern.rail_m),
            room_m: around(way.pattern.half_m),
        }
    }
}

/// How far a beam reaches to one side to carry the paths that lie close together there, and whether
/// that cuts it short. The first band is that of its own path.
pub(super) fn reach(bands: &[Band], sign: f64) -> (f64, bool) {
    let outwards = |[low, high]: [f64; 2]| {
        if sign > 0.0 {
            [low, high]
        } else {
            [-high, -low]
        }
    };
    let end_of = |band: &Band| outwards(band.room_m)[1];
    let (own_m, mut end_m) = (outwards(bands[0].rails_m)[1], end_of(&bands[0]));
    let mut rail_m = own_m;
    loop {
        let beyond = bands[1..].iter().map(|band| (outwards(band.rails_m), band));
        let beyond = beyond.filter(|([_, far_m], _)| *far_m > rail_m);
        let Some(([near_m, far_m], band)) = beyond.min_by(|a, b| a.0[0].total_cmp(&b.0[0])) else {
            return (end_m.min(REACH_M), end_m > REACH_M);
        };
        if (near_m - rail_m) * bands[0].meeting.right >= PARTING_M {
            let parting_m = (rail_m.midpoint(near_m) - END_GAP_M / 2.0).min(REACH_M);
            return (end_m.min(parting_m), parting_m < end_m);
        }
        if far_m + GRIP_M > REACH_M {
            break;
        }
        (rail_m, end_m) = (far_m, end_m.max(end_of(band)));
    }
    // Too long for one beam: it ends in the widest gap between two rails, and another goes on.
    let rails_m = || bands.iter().flat_map(|band| outwards(band.rails_m));
    let gaps_m = rails_m()
        .filter(|from_m| (own_m..REACH_M - GRIP_M).contains(from_m))
        .map(|from_m| {
            let to_m = rails_m()
                .filter(|&to_m| to_m > from_m)
                .fold(f64::INFINITY, f64::min);
            (to_m - from_m, from_m.midpoint(to_m))
        });
    let widest = gaps_m.max_by(|a, b| a.0.total_cmp(&b.0));
    (
        widest
            .map_or(end_m, |(_, middle_m)| middle_m - END_GAP_M / 2.0)
            .min(REACH_M),
        true,
    )
}
