//! What a grooved rail has besides its head: a lip, and a floor.
//!
//! The head is a running rail like any other, and the lip is a guard that runs all along it. Both keep
//! out of other flangeways, so each groove runs through.

use super::blade::Blade;
use super::encounter::Encounter;
use super::guard::Guard;
use super::shape::{Mark, RailSizes, Strand};
use crate::track::{Groove, Hand};

/// A floor lies this far below the rail's own, and that of a crossing rail twice as far.
const BELOW_M: f64 = 0.003;
/// Across a railway it lies this far below the top, clear of a deeper flange on uneven track.
const UNDER_RAILWAY_M: f64 = 0.065;
/// It reaches this far in under the head and the lip.
const TUCK_M: f64 = 0.008;
/// An open blade leaves this much room beside the lip.
const BLADE_ROOM_M: f64 = 0.008;
/// A lip that makes room for a blade bends at steps of this length.
const BEND_M: f64 = 0.5;

/// One rail of a path.
#[derive(Clone, Copy)]
pub(super) struct Grooved<'a> {
    pub(super) sizes: RailSizes,
    pub(super) groove: Groove,
    pub(super) side: Hand,
    pub(super) encounters: &'a [Encounter],
    /// If it starts with one. The lip then stands aside, so that the blade opens in the groove.
    pub(super) blade: Option<Blade>,
}

impl Grooved<'_> {
    fn lip_shift_m(self, s_m: f64) -> f64 {
        self.blade.map_or(0.0, |blade| {
            let needed_m = blade.swing_m(s_m) + BLADE_ROOM_M - self.sizes.flangeway_m();
            -needed_m.max(0.0) * (s_m / blade.tip_m.max(0.01)).min(1.0)
        })
    }

    /// Where the lip's shift bends.
    fn bends_m(self) -> Vec<f64> {
        let along = |blade: Blade| {
            let steps = ((blade.heel_m - blade.tip_m) / BEND_M) as u32;
            (0..=steps).map(move |step| blade.tip_m + BEND_M * f64::from(step))
        };
        self.blade.into_iter().flat_map(along).collect()
    }

    /// The strands of the lip over a span, whose two ends are to have these caps.
    pub(super) fn lip(self, (span_m, caps): ([f64; 2], [bool; 2])) -> Vec<Strand> {
        let (rim_m, middle_m) = (self.groove.rim_m.into(), self.groove.middle_m().into());
        let guard = Guard {
            span_m,
            caps,
            head_m: [rim_m, -self.sizes.flangeway_m()],
            shape: &|s_m| Mark {
                kept_m: [rim_m, middle_m],
                shift_m: self.lip_shift_m(s_m),
                ..self.sizes.whole(s_m)
            },
            bends_m: &self.bends_m(),
        };
        let is_in_the_way = |it: &&Encounter| it.crosses || !it.is_along;
        guard.strands(self.encounters.iter().filter(is_in_the_way), self.sizes)
    }

    /// The plates under the blade, if its stock rail lies `aside_m` away, and under each crossing.
    pub(super) fn floors(self, length_m: f64, aside_m: impl Fn(f64) -> f64) -> Vec<Strand> {
        let plate = |s_m, outer_m, drop_m| Mark {
            kept_m: [
                self.lip_shift_m(s_m) - self.sizes.flangeway_m() - TUCK_M,
                outer_m,
            ],
            drop_m,
            ..self.sizes.whole(s_m)
        };
        let heel_m = self.blade.map_or(0.0, |blade| blade.heel_m);
        let under_blade = self.blade.map(|_| {
            let shape = |s_m| plate(s_m, aside_m(s_m).max(0.0), BELOW_M);
            Strand::new([0.0, heel_m], self.bends_m(), [false; 2], shape)
        });
        let crossings = self.encounters.iter().filter(|it| it.has_gap());
        let mut plates = Vec::from_iter(crossings.map(|it| self.under(it)));
        plates.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let mut reached_m = heel_m;
        let under_crossings = plates.into_iter().filter_map(|([from_m, to_m], drop_m)| {
            let span_m = [from_m.max(reached_m), to_m.min(length_m)];
            reached_m = reached_m.max(to_m);
            let shape = |s_m| plate(s_m, TUCK_M, drop_m);
            (span_m[0] + 0.01 < span_m[1]).then(|| Strand::new(span_m, [], [false; 2], shape))
        });
        under_blade.into_iter().chain(under_crossings).collect()
    }

    /// The span in which a crossing cuts into the groove, and how far the plate is lowered there.
    fn under(self, crossing: &Encounter) -> ([f64; 2], f64) {
        let theirs = crossing.other.sizes;
        let ours_m = [self.groove.rim_m.into(), 0.0].map(|x_m: f64| crossing.cos * x_m);
        let ends_m = [
            crossing.s_m(-theirs.head_m - theirs.flangeway_m() - ours_m[0].max(ours_m[1])),
            crossing.s_m(theirs.head_m - ours_m[0].min(ours_m[1])),
        ];
        // Of two rails that cross, just one sees the other turned clockwise.
        let is_lower = crossing.slope * f64::from(self.side.sign()) > 0.0;
        let drop_m = match theirs.groove {
            Some(_) if is_lower => 2.0 * BELOW_M,
            Some(_) => BELOW_M,
            None => (UNDER_RAILWAY_M + f64::from(self.groove.floor_m)).max(BELOW_M),
        };
        ([ends_m[0].min(ends_m[1]), ends_m[0].max(ends_m[1])], drop_m)
    }
}
