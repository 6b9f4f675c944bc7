//! Planing a rail along a line that follows another rail.
//!
//! A crossing parts our rail into two strands: one on the other rail's *inside*, towards that track's
//! centre line, and one on its *outside*. Running rails and guards differ only in where they are cut.

use super::encounter::Encounter;
use super::shape::Mark;

/// Two rails that share the room each stop this short of the other, so that no faces flicker.
pub(super) const PLAY_M: f64 = 0.0007;
/// A slender point ends bluntly where this much of its head is left, and any other cut at half of it.
pub(super) const POINT_M: f64 = 0.006;
/// A shorter strand is left out.
const SHORTEST_M: f64 = 0.02;
/// Past the end of a rail that does not cross, the planing runs out over this length.
const RUN_OUT_M: f64 = 0.3;
/// No guard lies further inside its gauge line, and no wing further outside.
const FURTHEST_M: [f64; 2] = [-0.4, 0.7];

/// A strand keeps the points for which `factor · x` is at most how far the gap is past `no_room_m`.
#[derive(Clone, Copy)]
pub(super) struct Cut<'a> {
    pub(super) encounter: &'a Encounter,
    /// Whether the strand lies on the other rail's outside, where a greater gap gives it more room.
    pub(super) outside: bool,
    factor: f64,
    no_room_m: f64,
}

impl<'a> Cut<'a> {
    /// Along a line that lies `aside_m` outside the other rail's gauge line.
    pub(super) fn parallel(encounter: &'a Encounter, outside: bool, aside_m: f64) -> Self {
        // A square cut would divide by zero.
        let cos = encounter.cos.abs().max(0.02).copysign(encounter.cos);
        Self {
            encounter,
            outside,
            factor: if outside { -cos } else { cos },
            no_room_m: aside_m,
        }
    }

    /// Along the bisector of our gauge line and a line that lies `aside_m` outside the other's.
    pub(super) fn mitre(encounter: &'a Encounter, outside: bool, aside_m: f64) -> Self {
        let (cos, sense) = (encounter.cos, if outside { 1.0 } else { -1.0 });
        Self {
            encounter,
            outside,
            factor: sense * (1.0 - cos).max(1e-3),
            no_room_m: aside_m + sense * PLAY_M * (2.0 - 2.0 * cos).max(0.0).sqrt(),
        }
    }

    fn sense(self) -> f64 {
        if self.outside { 1.0 } else { -1.0 }
    }

    /// The x at which the strand is cut off.
    pub(super) fn x_m(self, s_m: f64) -> f64 {
        self.sense() * (self.encounter.gap_m(s_m) - self.no_room_m) / self.factor
    }

    /// Where it is cut off at this x.
    pub(super) fn s_m(self, x_m: f64) -> f64 {
        (self.encounter).s_m(self.no_room_m + self.sense() * self.factor * x_m)
    }

    /// Whether it takes the side that is towards our track's centre line.
    pub(super) fn is_inner(self) -> bool {
        self.factor < 0.0
    }

    /// Where it leaves `left_m` of a head that lies between two values of x.
    pub(super) fn leaves_m(self, [inner_m, outer_m]: [f64; 2], left_m: f64) -> f64 {
        self.s_m(match self.is_inner() {
            true => outer_m - left_m,
            false => inner_m + left_m,
        })
    }

    /// Whether it passes between two values of x at a distance, or has taken all that lies between.
    fn bites(self, [inner_m, outer_m]: [f64; 2], s_m: f64) -> bool {
        match self.is_inner() {
            true => self.x_m(s_m) > inner_m,
            false => self.x_m(s_m) < outer_m,
        }
    }

    /// Whether it can touch a strand over a span. A gap that only rises or falls is least at an end.
    fn comes_near(self, [from_m, to_m]: [f64; 2]) -> bool {
        let [first_m, last_m] = self.encounter.span_m();
        let both_m = [from_m.max(first_m), to_m.min(last_m)];
        both_m[0] <= both_m[1]
            && (self.encounter.is_along || both_m.iter().any(|&s_m| self.bites(FURTHEST_M, s_m)))
    }

    pub(super) fn plane(self, mark: &mut Mark) {
        let ([from_m, to_m], [inner_m, outer_m]) = (self.encounter.span_m(), &mut mark.kept_m);
        if (from_m..=to_m).contains(&mark.s_m) {
            let x_m = self.x_m(mark.s_m) - mark.shift_m;
            match self.is_inner() {
                true => *inner_m = x_m.max(*inner_m).min(*outer_m),
                false => *outer_m = x_m.min(*outer_m).max(*inner_m),
            }
        }
    }

    /// Where it bends the shape of a strand that lies between the x of `whole_m`. The strand's
    /// outline has corners at `edges_m`.
    pub(super) fn bends_m(
        self,
        whole_m: [f64; 2],
        edges_m: impl IntoIterator<Item = f64>,
    ) -> impl Iterator<Item = f64> {
        let bites = move |s_m: &f64| self.bites(whole_m, *s_m);
        let ([from_m, to_m], crosses) = (self.encounter.span_m(), self.encounter.crosses);
        let run_outs_m = [(from_m, -RUN_OUT_M), (to_m, RUN_OUT_M)].into_iter();
        let run_outs_m = run_outs_m.filter(move |(end_m, _)| !crosses && bites(end_m));
        (edges_m.into_iter().map(move |x_m| self.s_m(x_m)))
            .filter(move |s_m| (from_m..=to_m).contains(s_m))
            .chain(self.encounter.distances_m().filter(bites))
            .chain(run_outs_m.map(|(end_m, further_m)| end_m + further_m))
    }
}

/// One of the lengths into which its crossings part a rail.
pub(super) struct Piece<'a> {
    /// Those that come near it.
    pub(super) cuts: Vec<Cut<'a>>,
    /// The last crossing before it.
    pub(super) after: Option<&'a Encounter>,
    pub(super) span_m: [f64; 2],
}

/// The pieces of a span. `cut` is told an encounter and whether a piece lies outside it, and `end_m`
/// says where such a cut ends the piece. The crossings must come first, and in order.
pub(super) fn pieces<'a>(
    encounters: impl Iterator<Item = &'a Encounter> + Clone,
    span_m: [f64; 2],
    cut: impl Fn(&'a Encounter, bool) -> Cut<'a>,
    end_m: impl Fn(&Cut) -> f64,
) -> impl Iterator<Item = Piece<'a>> {
    let crossings = encounters.clone().take_while(|it| it.crosses).count();
    (0..=crossings).filter_map(move |number| {
        let cut = |(index, encounter): (usize, &'a Encounter)| {
            let outside = match encounter.crosses {
                true => (index < number) == (encounter.slope > 0.0),
                false => encounter.is_along || encounter.gap_m(encounter.span_m()[0]) > 0.0,
            };
            cut(encounter, outside)
        };
        let mut cuts = Vec::from_iter(encounters.clone().enumerate().map(cut));
        let (before, after) = cuts[..crossings].split_at(number);
        let from_m = before.iter().map(&end_m).fold(span_m[0], f64::max);
        let to_m = after.iter().map(&end_m).fold(span_m[1], f64::min);
        if to_m - from_m < SHORTEST_M && [from_m, to_m] != span_m {
            return None;
        }
        let (after, span_m) = (before.last().map(|cut| cut.encounter), [from_m, to_m]);
        cuts.retain(|cut| cut.comes_near(span_m));
        Some(Piece {
            cuts,
            after,
            span_m,
        })
    })
}

/// How much a mark has left of a head that lies between two values of x.
pub(super) fn head_left_m(mark: Mark, [inner_m, outer_m]: [f64; 2]) -> f64 {
    mark.kept_m[1].min(outer_m) - mark.kept_m[0].max(inner_m)
}

/// Shortens a span at each end where the head is planed away, as a wing's is by a third rail.
pub(super) fn with_a_head(mut span_m: [f64; 2], head_m: impl Fn(f64) -> f64) -> Option<[f64; 2]> {
    const TRIES: u8 = 8;
    for end in 0..2 {
        if head_m(span_m[end]) > 0.0 {
            continue;
        }
        let (mut bare_m, step_m) = (
            span_m[end],
            (span_m[1 - end] - span_m[end]) / f64::from(TRIES),
        );
        let mut tried_m = (1..=TRIES).map(|step| bare_m + step_m * f64::from(step));
        span_m[end] = tried_m.find(|&s_m| head_m(s_m) >= POINT_M)?;
        while (span_m[end] - bare_m).abs() > 0.001 {
            let s_m = bare_m.midpoint(span_m[end]);
            *(if head_m(s_m) >= POINT_M {
                &mut span_m[end]
            } else {
                &mut bare_m
            }) = s_m;
        }
    }
    Some(span_m)
}
