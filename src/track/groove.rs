//! Grooved rails, which are known by their profile alone.

use std::ops::Range;

use super::profile::ProfilePoint;

/// The head and the lip each have a point within this of the top.
const TOP_M: f32 = 0.015;
/// The lip lies at least this far inside the gauge line.
const NARROWEST_M: f32 = 0.02;
/// The lip reaches at most this far below the groove's floor.
const UNDER_FLOOR_M: f32 = 0.015;

/// The groove of a tram rail. x runs outwards from the gauge line, and y up from the top of the rail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Groove {
    /// From the gauge line to the lip.
    pub(crate) width_m: f32,
    /// The x of the lip's far side.
    pub(crate) rim_m: f32,
    pub(crate) floor_m: f32,
}

impl Groove {
    /// That of a rail which has a head, then lower points, and then a lip.
    pub(crate) fn of(rail: &[ProfilePoint]) -> Option<Self> {
        let top_m = rail.iter().map(|at| at.y_m).fold(f32::MIN, f32::max);
        let is_high = |at: &ProfilePoint| at.y_m > top_m - TOP_M;
        let is_lip = |at: &ProfilePoint| is_high(at) && at.x_m < -NARROWEST_M;
        let lip = rail.iter().position(is_lip)?;
        let head = rail.iter().rposition(|at| is_high(at) && !is_lip(at))?;
        let between = rail.get(head + 1..lip)?.iter();
        let floor_m = between.map(|at| at.y_m).reduce(f32::min)?;
        let lip_m = rail.iter().filter(|at| is_lip(at)).map(|at| at.x_m);
        let above_floor = rail[lip..].iter().take_while(|at| at.y_m > floor_m);
        Some(Self {
            width_m: -lip_m.fold(f32::MIN, f32::max),
            rim_m: above_floor.map(|at| at.x_m).fold(f32::MAX, f32::min),
            floor_m,
        })
    }

    /// The x at which a turnout parts the rail in two, so that it can cut each half by itself.
    pub(crate) fn middle_m(self) -> f32 {
        -self.width_m / 2.0
    }

    /// The rail without its lip, but with the bracket under that. A simpler form of the profile may be given.
    pub(crate) fn head(self, rail: &[ProfilePoint]) -> Vec<ProfilePoint> {
        let lip = self.lip_points(rail);
        let [floor, _] = self.parting(&rail[lip.clone()]);
        match lip.is_empty() {
            true => rail.to_vec(),
            false => [&rail[..lip.start], &[floor], &rail[lip.end - 1..]].concat(),
        }
    }

    /// The lip alone. Like a rail's, its outline starts and ends under its middle.
    pub(crate) fn lip(self, rail: &[ProfilePoint]) -> Vec<ProfilePoint> {
        let own = &rail[self.lip_points(rail)];
        let [mut floor, below] = self.parting(own);
        // The two halves have rings of their own, and on a curve would flicker where they overlap.
        floor.y_m -= 0.001;
        let x_m = (self.rim_m - self.width_m) / 2.0;
        let under = ProfilePoint { x_m, ..below };
        [&[under, below, floor], own, &[under]].concat()
    }

    /// A plate at the height of the floor, wide enough to be planed to any size.
    pub(crate) fn floor(self, rail: &[ProfilePoint]) -> Vec<ProfilePoint> {
        let [floor, _] = self.parting(&rail[self.lip_points(rail)]);
        Vec::from([1.0, -1.0].map(|x_m| ProfilePoint { x_m, ..floor }))
    }

    fn lip_points(self, rail: &[ProfilePoint]) -> Range<usize> {
        let is_own =
            |at: &ProfilePoint| at.x_m < self.middle_m() && at.y_m > self.floor_m - UNDER_FLOOR_M;
        let first = rail.iter().position(is_own).unwrap_or(0);
        first..rail.iter().rposition(is_own).map_or(0, |last| last + 1)
    }

    /// The top and the bottom of the cut between the head and these points of the lip.
    fn parting(self, lip: &[ProfilePoint]) -> [ProfilePoint; 2] {
        let bottom_m = lip.last().map_or(0.0, |at| at.y_m).min(self.floor_m);
        [(self.floor_m, 1.0), (bottom_m, -1.0)].map(|(y_m, up)| ProfilePoint {
            x_m: self.middle_m(),
            y_m,
            normal: [0.0, up],
            u: lip.first().map_or(0.0, |at| at.u),
        })
    }
}
