//! The rule for what guides the back of a flange: a check rail, a guard rail, or a grooved rail's lip.
//!
//! It too keeps out of other flangeways. On another rail's outside it ends against that rail's back. On
//! the inside it shares the corner with a guard of its own kind, along their bisector.

use super::cut::{Cut, PLAY_M, POINT_M, head_left_m, pieces, with_a_head};
use super::encounter::Encounter;
use super::shape::{Mark, RailSizes, Strand};

/// A guard whose head is planed away is lowered by this, out of the reach of any flange.
const SUNK_M: f64 = 0.05;

/// A length of guard, before other rails cut it.
pub(super) struct Guard<'a> {
    pub(super) span_m: [f64; 2],
    pub(super) caps: [bool; 2],
    /// Between which values of the profile's x its head lies.
    pub(super) head_m: [f64; 2],
    /// Its shape at any distance, and where that bends.
    pub(super) shape: &'a dyn Fn(f64) -> Mark,
    pub(super) bends_m: &'a [f64],
}

impl Guard<'_> {
    /// What some encounters of its running rail leave of it.
    pub(super) fn strands<'e>(
        &self,
        encounters: impl Iterator<Item = &'e Encounter> + Clone,
        sizes: RailSizes,
    ) -> Vec<Strand> {
        let cut = |encounter: &'e Encounter, outside| {
            let theirs = encounter.other.sizes;
            match (outside, sizes.groove.is_some() == theirs.groove.is_some()) {
                (true, _) => Cut::parallel(encounter, true, theirs.head_m + PLAY_M),
                (_, true) => {
                    Cut::mitre(encounter, false, sizes.guard_gap_m() - theirs.guard_gap_m())
                }
                (_, false) => Cut::parallel(encounter, false, -theirs.flangeway_m()),
            }
        };
        // From the gauge line, beside a crossing.
        let placed = |cut: &Cut| {
            let s_m = cut
                .encounter
                .s_m(0.0)
                .max(self.span_m[0])
                .min(self.span_m[1]);
            let mark = (self.shape)(s_m);
            [self.head_m, mark.kept_m].map(|range_m| range_m.map(|x_m| x_m + mark.shift_m))
        };
        let end_m = |cut: &Cut| cut.leaves_m(placed(cut)[0], POINT_M / 2.0);
        let strands = pieces(encounters, self.span_m, cut, end_m).filter_map(|piece| {
            let shape = |s_m| {
                let mut mark = (self.shape)(s_m);
                piece.cuts.iter().for_each(|cut| cut.plane(&mut mark));
                if head_left_m(mark, self.head_m) <= 0.0 {
                    mark.drop_m = SUNK_M;
                }
                mark
            };
            let span_m = with_a_head(piece.span_m, |s_m| head_left_m(shape(s_m), self.head_m))?;
            // One that is cut at an end of its track may or may not go on.
            let is_cut = |s_m| shape(s_m) != (self.shape)(s_m);
            let caps = [0, 1].map(|end| self.caps[end] || is_cut(span_m[end]));
            let bends_m = piece.cuts.iter().flat_map(|cut| {
                let [head_m, whole_m] = placed(cut);
                cut.bends_m(whole_m, head_m.into_iter().chain(whole_m))
            });
            let bends_m = bends_m.chain(self.bends_m.iter().copied());
            Some(Strand::new(span_m, bends_m, caps, shape))
        });
        strands.collect()
    }
}
