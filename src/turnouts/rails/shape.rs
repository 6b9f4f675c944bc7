//! Rails as they are laid: in strands, each planed and shifted along its length.

use std::borrow::Cow;

use crate::track::{Groove, Hand, Outlines, ProfilePoint};

/// The width of a flangeway, inside the gauge line.
pub(super) const FLANGEWAY_M: f64 = 0.045;
/// It is narrower beside a check rail.
pub(super) const CHECK_GAP_M: f64 = 0.041;

/// The sizes of a rail's profile. x runs outwards from the gauge line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::turnouts) struct RailSizes {
    /// The inner and the outer edge of the foot.
    pub(super) foot_m: [f64; 2],
    /// The head reaches from 0 to this.
    pub(super) head_m: f64,
    /// How far the top of a blade's tip lies below that of the rail.
    pub(super) tip_drop_m: f64,
    pub(super) groove: Option<Groove>,
}

impl RailSizes {
    pub(super) fn of(outlines: Outlines) -> Self {
        /// The head is this share of the rail's height.
        const HEAD_SHARE: f32 = 0.3;
        /// However the profile has it, a tip is no higher than the stock rail's gauge corner.
        const LEAST_DROP_M: f32 = 0.01;
        let most = |values: &mut dyn Iterator<Item = f32>| values.fold(f32::MIN, f32::max);
        let rail = || outlines.rail.iter();
        let (top_m, depth_m) = (
            most(&mut rail().map(|at| at.y_m)),
            most(&mut rail().map(|at| -at.y_m)),
        );
        let head = rail().filter(|at| at.y_m >= top_m - HEAD_SHARE * (top_m + depth_m));
        let tip_top_m = most(&mut outlines.tip.iter().map(|at| at.y_m));
        Self {
            foot_m: [
                -most(&mut rail().map(|at| -at.x_m)),
                most(&mut rail().map(|at| at.x_m)),
            ]
            .map(f64::from),
            head_m: most(&mut head.map(|at| at.x_m)).max(0.01).into(),
            tip_drop_m: (top_m - tip_top_m).max(LEAST_DROP_M).into(),
            groove: Groove::of(outlines.rail),
        }
    }

    /// The room that its wheels' flanges need.
    pub(super) fn flangeway_m(self) -> f64 {
        (self.groove).map_or(FLANGEWAY_M, |groove| groove.width_m.into())
    }

    /// From the gauge line to what guides the back of a flange: a lip, or a check rail.
    pub(super) fn guard_gap_m(self) -> f64 {
        (self.groove).map_or(CHECK_GAP_M, |groove| groove.width_m.into())
    }

    /// The whole profile in its own place.
    pub(super) fn whole(self, s_m: f64) -> Mark {
        Mark {
            s_m,
            kept_m: self.foot_m,
            drop_m: 0.0,
            shift_m: 0.0,
            swing_m: 0.0,
        }
    }
}

/// The shape of a strand at one distance along its path. It changes evenly from mark to mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub(crate) s_m: f64,
    /// The profile is planed off outside these two values of x, and its top by `drop_m`.
    pub(crate) kept_m: [f64; 2],
    pub(crate) drop_m: f64,
    /// How far what is left then stands outwards.
    pub(crate) shift_m: f64,
    /// How far it moves inwards when the switch is set to the other path.
    pub(crate) swing_m: f64,
}

impl Mark {
    /// The shape at a distance between this mark and the next.
    pub(crate) fn towards(self, next: Self, s_m: f64) -> Self {
        let share = (s_m - self.s_m) / (next.s_m - self.s_m);
        let between = |from: f64, to: f64| from + (to - from) * share;
        Self {
            s_m,
            kept_m: [0, 1].map(|edge| between(self.kept_m[edge], next.kept_m[edge])),
            drop_m: between(self.drop_m, next.drop_m),
            shift_m: between(self.shift_m, next.shift_m),
            swing_m: between(self.swing_m, next.swing_m),
        }
    }
}

/// An unbroken length of rail.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Strand {
    /// Two or more, in order along the path.
    pub(crate) marks: Vec<Mark>,
    /// Whether its start and its end are closed, as no other rail goes on from there.
    pub(crate) caps: [bool; 2],
}

impl Strand {
    /// From the shape at the ends of a span, and at those of some distances that lie inside it.
    pub(super) fn new(
        [from_m, to_m]: [f64; 2],
        distances_m: impl IntoIterator<Item = f64>,
        caps: [bool; 2],
        shape: impl Fn(f64) -> Mark,
    ) -> Self {
        /// Marks that are nearer than this are one.
        const APART_M: f64 = 0.001;
        let inside = |s_m: &f64| from_m + APART_M < *s_m && *s_m < to_m - APART_M;
        let mut all_m: Vec<_> = distances_m
            .into_iter()
            .filter(inside)
            .chain([from_m, to_m])
            .collect();
        all_m.sort_by(f64::total_cmp);
        all_m.dedup_by(|later, earlier| *later - *earlier < APART_M && *later < to_m);
        let marks = all_m.into_iter().map(shape).collect();
        Self { marks, caps }
    }

    pub(super) fn span_m(&self) -> [f64; 2] {
        [self.marks[0].s_m, self.marks[self.marks.len() - 1].s_m]
    }

    /// Changes its shape in a way that bends at some distances.
    pub(super) fn reshape(
        &mut self,
        bends_m: impl IntoIterator<Item = f64>,
        change: impl Fn(&mut Mark),
    ) {
        let all_m = self.marks.iter().map(|mark| mark.s_m).chain(bends_m);
        *self = Self::new(self.span_m(), all_m, self.caps, |s_m| {
            let after = self.marks[1..].partition_point(|mark| mark.s_m < s_m);
            let mut mark = self.marks[after].towards(self.marks[after + 1], s_m);
            change(&mut mark);
            mark
        });
    }
}

/// What a rail is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// Wheels run on it, and it stands still. Wings and fixed noses are part of it.
    Running,
    Blade,
    MovableNose,
    /// Check rails and guard rails.
    Check,
    /// That of a grooved rail, whose other duties then have the rail without it.
    Lip,
    /// A plate that closes a groove from below, where its head and its lip are cut away.
    Floor,
}

/// The strands of one duty on one side of a path.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rail {
    pub(crate) duty: Duty,
    pub(crate) path: usize,
    pub(crate) side: Hand,
    pub(crate) strands: Vec<Strand>,
    /// That of the track's full profile.
    pub(super) groove: Option<Groove>,
}

impl Rail {
    /// What it has of the track's profile, or of a simpler form of that.
    pub(crate) fn outline<'a>(&self, whole: &'a [ProfilePoint]) -> Cow<'a, [ProfilePoint]> {
        match (self.groove, self.duty) {
            (None, _) => whole.into(),
            (Some(groove), Duty::Lip) => groove.lip(whole).into(),
            (Some(groove), Duty::Floor) => groove.floor(whole).into(),
            (Some(groove), _) => groove.head(whole).into(),
        }
    }
}
