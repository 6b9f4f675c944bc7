//! Where another rail crosses one of ours, or comes near it.
//!
//! An encounter is a *gap*: how far our gauge line lies outside the other rail's, as a function of the
//! distance along our path. A point x outside our gauge line then lies `cos · x + gap` outside the
//! other's. From -45 mm to 0, that is the other rail's flangeway.

use super::line::{GaugeLine, LEVEL_M, NEAR_M, Station};
use super::shape::RailSizes;

/// The sine of the slenderest frog.
const LEAST_SINE: f64 = 0.01;
/// Two rails of one side that meet at a smaller sine run along each other, as duplicates do.
const OVERLAP_SINE: f64 = 0.03;
/// Two such rails have parted where their gauge lines are this far apart.
const PARTED_M: f64 = 0.1;
/// Above this sine, a crossing is over so soon that both rails count as straight.
const STEEP_SINE: f64 = 0.5;
/// Gauge lines this near are the same line, or touch.
const TOUCH_M: f64 = 0.02;
/// A rail that runs along another stands in its flangeway from this gap on, and is beyond that
/// flangeway from the second.
const INTRUDES_M: f64 = -0.002;
const BEYOND_FLANGEWAY_M: f64 = -0.05;
/// It does so only where their tops are this near in height.
const FLUSH_M: f64 = 0.05;

/// Where a rail is far from ours, only one in so many of its stations is looked at.
const LONGEST_LEAP: usize = 8;

/// Our line runs straight on beyond its ends, which serves for this far.
pub(super) const BEYOND_M: f64 = 2.5;

/// A station of the other rail, as our rail sees it.
#[derive(Clone, Copy)]
struct Sample {
    s_m: f64,
    /// How far outside our gauge line it lies, and how far above.
    x_m: f64,
    y_m: f64,
    /// The cosine between the two outward directions, and the slope of the gap.
    cos: f64,
    slope: f64,
}

impl Sample {
    #[inline(always)]
    fn of(station: &Station, ours: &GaugeLine, piece: &mut usize) -> Self {
        let (here, x_m) = ours.abreast(station.position, piece);
        Self {
            s_m: here.s_m,
            x_m,
            y_m: station.position.y - here.position.y,
            cos: station.outward.dot(here.outward),
            slope: station.outward.dot(here.forward),
        }
    }

    fn gap_m(self) -> f64 {
        -self.cos * self.x_m
    }

    /// Where the other rail meets our gauge line, on its way to the next sample.
    fn meeting(self, next: Self) -> Self {
        let share = self.x_m / (self.x_m - next.x_m);
        let between = |from: f64, to: f64| from + (to - from) * share;
        Self {
            s_m: between(self.s_m, next.s_m),
            x_m: 0.0,
            y_m: between(self.y_m, next.y_m),
            cos: between(self.cos, next.cos),
            slope: between(self.slope, next.slope),
        }
    }
}

/// What is known of the other rail, besides where it lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Other {
    pub(super) sizes: RailSizes,
    /// Whether it is the one that makes a switch's own frog.
    pub(super) is_own: bool,
}

/// A stretch over which the gap to another rail only rises, or only falls.
#[derive(Debug, PartialEq)]
pub(super) struct Encounter {
    /// Distances along our path in order, each with its gap.
    gaps_m: Vec<[f64; 2]>,
    /// Where the rails are nearest: the cosine between their outward directions, which is negative at
    /// a frog, and the slope of the gap, which is the sine of their angle.
    pub(super) cos: f64,
    pub(super) slope: f64,
    /// The acute angle between them there.
    pub(super) angle_rad: f64,
    /// Whether the rails cross, if only beyond an end of our path.
    pub(super) crosses: bool,
    /// Whether ours runs along the other and into its flangeway, as a duplicate may. It then counts as
    /// crossing if it comes out on the far side of that.
    pub(super) is_along: bool,
    pub(super) other: Other,
}

impl Encounter {
    /// Whether a wheel on our rail passes over the other's flangeway.
    pub(super) fn has_gap(&self) -> bool {
        self.crosses && !self.is_along
    }

    /// The gap at any distance. Outside what was sampled, it goes straight on.
    pub(super) fn gap_m(&self, s_m: f64) -> f64 {
        self.look_up(s_m, 0, 1.0, self.slope)
    }

    /// Where the gap has a value.
    pub(super) fn s_m(&self, gap_m: f64) -> f64 {
        self.look_up(gap_m, 1, self.slope.signum(), 1.0 / self.slope)
    }

    /// One column of the table by the other, which runs the way of `order`.
    fn look_up(&self, key: f64, column: usize, order: f64, slope_outside: f64) -> f64 {
        let rows = &self.gaps_m;
        let after = rows.partition_point(|row| row[column] * order <= key * order);
        let (from, to) = (
            rows[after.saturating_sub(1)],
            rows[after.min(rows.len() - 1)],
        );
        let slope = match after == 0 || after == rows.len() {
            true => slope_outside,
            false => (to[1 - column] - from[1 - column]) / (to[column] - from[column]),
        };
        from[1 - column] + (key - from[column]) * slope
    }

    /// The distances at which it was sampled.
    pub(super) fn distances_m(&self) -> impl Iterator<Item = f64> {
        self.gaps_m.iter().map(|row| row[0])
    }

    /// Where it has a say: everywhere if the rails cross, and otherwise where it was sampled.
    pub(super) fn span_m(&self) -> [f64; 2] {
        match self.crosses {
            true => [f64::MIN, f64::MAX],
            false => self.sampled_m(),
        }
    }

    /// The first and the last distance at which it was sampled.
    pub(super) fn sampled_m(&self) -> [f64; 2] {
        [self.gaps_m[0][0], self.gaps_m[self.gaps_m.len() - 1][0]]
    }

    /// What a run of samples comes to on a path of this length, if anything.
    fn of(mut run: Vec<Sample>, other: Other, length_m: f64) -> Option<Self> {
        let meeting = run
            .windows(2)
            .find(|pair| (pair[0].x_m < 0.0) != (pair[1].x_m < 0.0));
        let nearest = match meeting {
            Some(pair) => pair[0].meeting(pair[1]),
            None => *run
                .iter()
                .min_by(|a, b| a.x_m.abs().total_cmp(&b.x_m.abs()))?,
        };
        let touches = nearest.x_m.abs() < TOUCH_M;
        // A frog on the next track may have its wings and check rails on this one.
        let meeting_m = nearest.s_m - nearest.gap_m() / nearest.slope;
        let leaves_us = (nearest.s_m < TOUCH_M && meeting_m < 0.0)
            || (nearest.s_m > length_m - TOUCH_M && meeting_m > length_m);
        let is_steep = nearest.slope.abs() > STEEP_SINE;
        // Tracks that overlap by mistake have their right rails together, and never part far.
        let overlaps = nearest.cos > 0.0
            && (nearest.slope.abs() < OVERLAP_SINE
                || run.iter().all(|sample| sample.x_m.abs() < PARTED_M));
        let crosses =
            !overlaps && nearest.slope.abs() >= LEAST_SINE && (touches || (leaves_us && !is_steep));
        if !crosses
            && !is_steep
            && let Some(along) = Self::along(&run, nearest, other, length_m)
        {
            return Some(along);
        }
        if nearest.y_m.abs() > LEVEL_M || (!crosses && (touches || is_steep)) {
            return None;
        }
        if is_steep {
            run = vec![nearest];
        }
        let mut found = Self::new(&run, nearest, other);
        found.crosses = crosses;
        found.keep_order();
        Some(found)
    }

    /// Of rails that do not cross, unless the caller knows better.
    fn new(run: &[Sample], nearest: Sample, other: Other) -> Self {
        Self {
            gaps_m: run.iter().map(|it| [it.s_m, it.gap_m()]).collect(),
            cos: nearest.cos,
            angle_rad: libm::atan2(nearest.slope.abs(), nearest.cos.abs()),
            slope: nearest.slope.abs().max(LEAST_SINE).copysign(nearest.slope),
            crosses: false,
            is_along: false,
            other,
        }
    }

    /// Unevenness may turn the gap back by a little, which a table that is read both ways may not do.
    fn keep_order(&mut self) {
        let (order, mut reached_m) = (self.slope.signum(), f64::MIN);
        for [_, gap_m] in &mut self.gaps_m {
            reached_m = (*gap_m * order).max(reached_m + 1e-9);
            *gap_m = reached_m * order;
        }
    }

    /// Of a rail of the same side, if ours stands in its flangeway without crossing it.
    fn along(run: &[Sample], nearest: Sample, other: Other, length_m: f64) -> Option<Self> {
        let (first, last) = (run[0], run[run.len() - 1]);
        let beside_m = [first.s_m.max(0.0), last.s_m.min(length_m)];
        if nearest.cos < 0.0
            || nearest.gap_m() < BEYOND_FLANGEWAY_M
            || beside_m[1] - beside_m[0] < TOUCH_M
            || run.iter().filter(|it| it.y_m.abs() < FLUSH_M).count() < 2
        {
            return None;
        }
        let mut found = Self::new(run, nearest, other);
        let inside_m = found
            .distances_m()
            .filter(|s_m| (0.0..length_m).contains(s_m));
        let gaps_m = inside_m.chain(beside_m).map(|s_m| found.gap_m(s_m));
        let [least_m, most_m] = gaps_m.fold([f64::MAX, f64::MIN], |[least_m, most_m], gap_m| {
            [least_m.min(gap_m), most_m.max(gap_m)]
        });
        if least_m > INTRUDES_M || most_m < BEYOND_FLANGEWAY_M {
            return None;
        }
        (found.is_along, found.crosses) = (true, least_m < BEYOND_FLANGEWAY_M);
        if found.crosses {
            found.slope = found.slope.copysign(last.gap_m() - first.gap_m());
            found.keep_order();
        }
        Some(found)
    }
}

/// A key that sorts as `total_cmp` does.
fn rank(s_m: f64) -> i64 {
    let bits = s_m.to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// Gathers the encounters of one rail.
#[derive(Default)]
pub(super) struct Encounters {
    /// Each in order along our path.
    runs: Vec<(Vec<Sample>, Other)>,
}

impl Encounters {
    /// Adds the rail on the same side of a switch's other path, from where the blade has left it.
    pub(super) fn add_parted(&mut self, ours: &GaugeLine, theirs: &GaugeLine, other: Other) {
        let mut piece = 0;
        let together =
            |station: &Station| ours.abreast(station.position, &mut piece).1.abs() < PARTED_M;
        let first = theirs
            .0
            .iter()
            .rposition(together)
            .map_or(0, |last| last + 1);
        if first + 1 < theirs.0.len() {
            self.add(ours, &theirs.0[first..], other);
        }
    }

    pub(super) fn add(&mut self, ours: &GaugeLine, theirs: &[Station], other: Other) {
        let theirs = &*ours.as_close(theirs);
        let [from_m, to_m] = [
            ours.0[0].s_m - BEYOND_M,
            ours.0[ours.0.len() - 1].s_m + BEYOND_M,
        ];
        let mut piece = ours.nearest_piece(theirs[0].position);
        let is_near = |a: &Sample, b: &Sample| {
            (a.x_m < NEAR_M || b.x_m < NEAR_M)
                && (a.x_m > -NEAR_M || b.x_m > -NEAR_M)
                && (a.s_m < to_m || b.s_m < to_m)
                && (a.s_m > from_m || b.s_m > from_m)
        };
        let rises = |a: &Sample, b: &Sample| a.slope + b.slope > 0.0;
        let (mut run, mut last, mut rest) = (
            Vec::new(),
            Sample::of(&theirs[0], ours, &mut piece),
            &theirs[1..],
        );
        let mut leap = LONGEST_LEAP;
        while !rest.is_empty() {
            let stride = if is_near(&last, &last) {
                1
            } else {
                leap.min(rest.len())
            };
            let next = Sample::of(&rest[stride - 1], ours, &mut piece);
            let is_near = is_near(&last, &next);
            if is_near && stride > 1 {
                leap = stride / 2;
                continue;
            }
            if matches!(&run[..], [a, b, ..] if !is_near || rises(a, b) != rises(&last, &next)) {
                self.push(std::mem::take(&mut run), other);
            }
            if is_near {
                if run.is_empty() {
                    run = Vec::with_capacity(rest.len().min(24) + 1);
                    run.push(last);
                }
                run.push(next);
                leap = LONGEST_LEAP;
            }
            (last, rest) = (next, &rest[stride..]);
        }
        self.push(run, other);
    }

    fn push(&mut self, mut run: Vec<Sample>, other: Other) {
        if let [first, .., last] = run[..] {
            if first.s_m > last.s_m {
                run.reverse();
            }
            self.runs.push((run, other));
        }
    }

    /// The encounters on a path of this length: first the crossings, in order along it.
    pub(super) fn finish(mut self, length_m: f64) -> Vec<Encounter> {
        // The other rail may go on from one track to the next.
        self.runs.sort_by_cached_key(|run| rank(run.0[0].s_m));
        let mut joined: Vec<(Vec<Sample>, Other)> = Vec::with_capacity(self.runs.len());
        for (run, other) in self.runs {
            let goes_on = |(earlier, _): &&mut (Vec<Sample>, Other)| {
                let (last, next) = (earlier[earlier.len() - 1], run[0]);
                (last.s_m - next.s_m).abs().max((last.x_m - next.x_m).abs()) < TOUCH_M
                    && last.cos * next.cos + last.slope * next.slope > 0.9
                    && (earlier[0].slope + last.slope > 0.0)
                        == (next.slope + run[run.len() - 1].slope > 0.0)
            };
            let starts_near = run[0].x_m.abs() < NEAR_M + TOUCH_M;
            match starts_near
                .then(|| joined.iter_mut().find(goes_on))
                .flatten()
            {
                Some(earlier) => {
                    // Where its profile changes, that nearest to our rail counts.
                    let is_nearer = |it: &Sample| it.x_m / run[0].x_m < 1.0;
                    if earlier.1.sizes != other.sizes && is_nearer(&run[1]) {
                        earlier.1.sizes = other.sizes;
                    }
                    earlier.0.pop();
                    earlier.0.extend(run);
                    earlier.1.is_own |= other.is_own;
                }
                None => joined.push((run, other)),
            }
        }
        let all = joined.into_iter();
        let mut all: Vec<_> = all
            .filter_map(|(run, other)| Encounter::of(run, other, length_m))
            .collect();
        all.sort_by_cached_key(|it| (!it.crosses, rank(it.s_m(0.0))));
        // Duplicate tracks, and the two paths at a toe, cross as one.
        all.dedup_by(|later, kept| {
            let is_same = later.crosses
                && later.gap_m(kept.s_m(0.0)).abs() < 0.005
                && later.cos * kept.cos + later.slope * kept.slope > 0.999;
            let worth = |it: &Encounter| (it.other.is_own, it.gaps_m.len());
            if is_same && worth(later) > worth(kept) {
                std::mem::swap(later, kept);
            }
            is_same
        });
        all
    }
}
