//! A blade: where its tip and its heel are, how it bends, and how it is planed to its stock rail.
//!
//! Tip and heel go by the design, so they stay where they are when the track is made uneven. The
//! planing goes by the rails as they really lie.

use super::encounter::Encounter;
use super::line::{GaugeLine, Station, abreast, half_gauge_m};
use super::running::whole_until_m;
use super::shape::{Mark, RailSizes, Strand};
use crate::track::{Blades, Hand, TrackPath};
use crate::turnouts::TurnoutFault;

/// How far a tip moves, unless the switch says. That of a grooved rail moves within the groove.
const THROW_M: f64 = 0.16;
const GROOVED_THROW_M: f64 = 0.08;
/// An open blade should leave this much more than a flangeway beside its stock rail. A groove has
/// its own room to spare.
const SPARE_M: f64 = 0.013;
/// It may do with this much more, if it would otherwise come too near another blade.
const LEAST_SPARE_M: f64 = 0.003;
/// The room between the feet of two blades that open towards each other.
const BETWEEN_BLADES_M: f64 = 0.1;
/// A blade in a groove and its stock rail are planed this far inside their gauge lines.
const IN_GROOVE_M: f64 = 0.0045;
/// A closed blade leaves this much, so that the two faces do not flicker.
const PLAY_M: f64 = 0.0005;
/// The head has risen to its full height where it is this wide.
const RISEN_AT_M: f64 = 0.05;
/// The two paths may be this far apart at the toe, or the wrong way round just after it.
const TOE_GAP_M: f64 = 0.05;

/// A width that grows along a path: distances in order, each with the width there.
struct Widths(Vec<[f64; 2]>);

impl Widths {
    /// How far a stock rail lies outside a blade's gauge line by the design, until that is `enough_m`.
    fn by_design([own, other]: [&TrackPath; 2], side: Hand, enough_m: f64) -> Self {
        let (sign, mut other_m, mut rows) = (f64::from(side.sign()), 0.0, Vec::with_capacity(64));
        let mut s_m = 0.0;
        loop {
            let here = own.line.frame(s_m);
            let point = here.position + here.right * (sign * half_gauge_m(own, s_m));
            let (found_m, there) = abreast(other, point, other_m, 0.02);
            let inside_m =
                sign * (there.position - point).dot(there.right) + half_gauge_m(other, found_m);
            rows.push([s_m, inside_m]);
            if inside_m >= enough_m || s_m >= own.length_m() {
                return Self(rows);
            }
            // The tip is found where the width grows slowest, and a long switch needs no more steps.
            let step_m =
                if inside_m < 0.005 { 0.1 } else { 0.25 } * (own.length_m() / 50.0).max(1.0);
            (s_m, other_m) = ((s_m + step_m).min(own.length_m()), found_m + step_m);
        }
    }

    /// The same between the rails as they really lie.
    fn as_laid(ours: &GaugeLine, stock: &GaugeLine) -> Self {
        let mut piece = 0;
        let row = |station: &Station| {
            let (here, x_m) = ours.abreast(station.position, &mut piece);
            [here.s_m, x_m]
        };
        Self(ours.as_close(stock.0).iter().map(row).collect())
    }

    fn at_m(&self, s_m: f64) -> f64 {
        let after = self
            .0
            .partition_point(|row| row[0] <= s_m)
            .clamp(1, self.0.len() - 1);
        let ([from_m, narrow_m], [to_m, wide_m]) = (self.0[after - 1], self.0[after]);
        narrow_m + (wide_m - narrow_m) * (s_m - from_m) / (to_m - from_m).max(1e-9)
    }

    /// Where the width reaches a value for the last time; its end, if it never does.
    fn reaches_m(&self, width_m: f64) -> f64 {
        match self.0.iter().rposition(|row| row[1] < width_m) {
            None => self.0[0][0],
            Some(last) if last + 1 == self.0.len() => self.0[last][0],
            Some(row) => {
                let ([from_m, narrow_m], [to_m, wide_m]) = (self.0[row], self.0[row + 1]);
                from_m + (to_m - from_m) * (width_m - narrow_m) / (wide_m - narrow_m)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blade {
    pub(super) tip_m: f64,
    pub(super) heel_m: f64,
    throw_m: f64,
    /// It bends from its heel. Otherwise it turns about it.
    flexible: bool,
}

impl Blade {
    /// The shortest blade on the first of two paths that opens enough, among the encounters of its rail.
    pub(super) fn new(
        paths: [&TrackPath; 2],
        side: Hand,
        (sizes, declared): (RailSizes, Blades),
        encounters: &[Encounter],
    ) -> Result<Self, TurnoutFault> {
        let (flangeway_m, free_until_m) = (sizes.flangeway_m(), whole_until_m(encounters, sizes));
        let wanted_m = flangeway_m + sizes.groove.map_or(SPARE_M, |_| 0.0);
        // From here on, the foot too is clear of the stock rail's.
        let apart_m = (sizes.foot_m[1] - sizes.foot_m[0] + PLAY_M).max(sizes.head_m + wanted_m);
        let widths = Widths::by_design(paths, side, apart_m);
        if widths.0.len() < 2 || widths.0[0][1].abs() > TOE_GAP_M {
            return Err(TurnoutFault::NoCommonToe);
        }
        if widths.0.iter().any(|row| row[1] < -TOE_GAP_M) {
            return Err(TurnoutFault::PathsSwapSides);
        }
        let (shorter_m, clear_m) = (
            paths[0].length_m().min(paths[1].length_m()),
            widths.reaches_m(sizes.head_m + wanted_m),
        );
        let room_m = (0.9 * shorter_m).max(clear_m).min(paths[0].length_m());
        let (limit_m, tip_m) = (room_m.min(free_until_m - 0.05), tip_m(&widths));
        let cramped = if limit_m < room_m {
            TurnoutFault::CrossedAtBlades
        } else {
            TurnoutFault::TooShort
        };
        if limit_m < tip_m + 0.5 {
            return Err(cramped);
        }

        // Until the head is whole, the room only shrinks. From `clear_m` on, there is enough.
        // The simulator tries it every 10 cm, which moves the heel by a few centimetres.
        let corner_m = widths.reaches_m(sizes.head_m);
        let row = |s_m| [s_m, widths.at_m(s_m)];
        let corner = [(10.0 * corner_m).floor(), (10.0 * corner_m).ceil()].map(|dm| row(dm / 10.0));
        let from = widths.0.partition_point(|row| row[0] <= corner[1][0]);
        let tight = &widths.0[from..widths.0.partition_point(|row| row[0] <= clear_m).max(from)];
        let opening_m = |blade: Self| {
            let rows = tight
                .iter()
                .copied()
                .chain(corner)
                .filter(|row| row[0] < blade.heel_m);
            let room_m =
                |[s_m, width_m]: [f64; 2]| (width_m - sizes.head_m).max(0.0) + blade.swing_m(s_m);
            rows.chain([row(blade.heel_m)])
                .map(room_m)
                .fold(f64::MAX, f64::min)
        };
        let usual_m = sizes.groove.map_or(THROW_M, |_| GROOVED_THROW_M);
        let rigid = |throw_m| Self {
            tip_m,
            heel_m: limit_m,
            throw_m,
            flexible: false,
        };
        let mut throw_m = f64::from(declared.throw_m);
        if throw_m <= 0.0 {
            throw_m = usual_m.min(room_to_open_m(encounters, sizes, tip_m).max(wanted_m));
            while throw_m < usual_m && opening_m(rigid(throw_m)) < flangeway_m + LEAST_SPARE_M {
                throw_m = usual_m.min(throw_m + 0.004);
            }
        }
        let with = |heel_m, flexible| Self {
            heel_m,
            flexible,
            ..rigid(throw_m)
        };
        let opens = |blade: Self| opening_m(blade) >= wanted_m - 1e-9;
        let best_at = |heel_m| {
            Some(with(heel_m, true))
                .filter(|&blade| opens(blade))
                .unwrap_or(with(heel_m, false))
        };
        if declared.heel_m > 0.0 {
            return Ok(best_at(
                f64::from(declared.heel_m).clamp(tip_m + 0.5, limit_m),
            ));
        }
        let longest = best_at(limit_m);
        // A throw that was asked for is heeded, however little it opens.
        if opening_m(Self {
            throw_m: throw_m.max(usual_m),
            ..longest
        }) < flangeway_m - 0.004
        {
            return Err(cramped);
        }
        let [mut short_m, mut long_m] = [clear_m.min(limit_m), limit_m];
        while opens(longest) && long_m - short_m > 0.002 {
            let heel_m = short_m.midpoint(long_m);
            *(if opens(with(heel_m, longest.flexible)) {
                &mut long_m
            } else {
                &mut short_m
            }) = heel_m;
        }
        Ok(best_at(long_m.max(widths.reaches_m(apart_m).min(limit_m))))
    }

    pub(super) fn swing_m(self, s_m: f64) -> f64 {
        let lever = ((self.heel_m - s_m) / (self.heel_m - self.tip_m)).clamp(0.0, 1.0);
        // A beam that is clamped at one end and pushed at the other.
        self.throw_m
            * if self.flexible {
                lever * lever * (3.0 - lever) / 2.0
            } else {
                lever
            }
    }

    /// Planes the floor and the foot of its grooved stock rail, where it slides over them.
    pub(super) fn clear_groove(self, stock: &mut Strand) {
        let span_m = self.tip_m / 2.0..=self.heel_m;
        stock.reshape(
            [*span_m.start(), self.heel_m, self.heel_m + 0.002],
            |mark| {
                if span_m.contains(&mark.s_m) {
                    mark.kept_m[0] = mark.kept_m[0].max(-IN_GROOVE_M);
                }
            },
        );
    }

    /// The blade, planed to lie against its stock rail.
    pub(super) fn strand(self, ours: &GaugeLine, stock: &GaugeLine, sizes: RailSizes) -> Strand {
        let mut widths = Widths::as_laid(ours, stock);
        let past = widths.0.iter().position(|row| row[0] > self.heel_m);
        widths
            .0
            .truncate(past.map_or(usize::MAX, |row| (row + 1).max(2)));
        let edges_m =
            [RISEN_AT_M, sizes.head_m, sizes.foot_m[1]].map(|x_m| widths.reaches_m(x_m + PLAY_M));
        let bends_m = ours.0.iter().map(|station| station.s_m).chain(edges_m);
        let inner_m = sizes.groove.map_or(sizes.foot_m[0], |_| -IN_GROOVE_M);
        Strand::new([self.tip_m, self.heel_m], bends_m, [true; 2], |s_m| {
            let room_m = (widths.at_m(s_m) - PLAY_M).max(0.001);
            Mark {
                kept_m: [inner_m, room_m.min(sizes.foot_m[1])],
                drop_m: sizes.tip_drop_m * (1.0 - room_m / RISEN_AT_M).max(0.0),
                swing_m: self.swing_m(s_m),
                ..sizes.whole(s_m)
            }
        })
    }
}

/// How far a tip can open towards the rails that face it. In a double slip, such a rail has a blade too.
fn room_to_open_m(encounters: &[Encounter], sizes: RailSizes, tip_m: f64) -> f64 {
    let faces = |it: &&Encounter| {
        let [from_m, to_m] = it.sampled_m();
        it.cos < 0.0 && (from_m..=to_m).contains(&tip_m)
    };
    let gaps_m = encounters.iter().filter(faces).map(|it| -it.gap_m(tip_m));
    let nearest_m = gaps_m.filter(|&gap_m| gap_m > 0.0).fold(f64::MAX, f64::min);
    (nearest_m - BETWEEN_BLADES_M) / 2.0 + sizes.foot_m[0]
}

/// How far a stock rail lies outside a blade's gauge line, at any distance.
pub(super) fn aside_m(ours: &GaugeLine, stock: &GaugeLine) -> impl Fn(f64) -> f64 + use<> {
    let widths = Widths::as_laid(ours, stock);
    move |s_m| widths.at_m(s_m)
}

/// Rounded coordinates often make a branch swing out to the wrong side before it leaves. Until the
/// tip, the stock rail serves both paths, so there it follows the outer of the two gauge lines.
pub(super) fn shift_stock(strand: &mut Strand, stock: &GaugeLine, blade: &GaugeLine) {
    const SLIGHT_M: f64 = 0.001;
    /// It stays in place this near to the joint.
    const JOINT_M: f64 = 0.1;
    let mut rows = Widths::as_laid(stock, blade).0;
    let parted = rows.iter().position(|row| row[1] < -TOE_GAP_M);
    rows.truncate(parted.unwrap_or(usize::MAX));
    rows.retain(|row| row[0] > JOINT_M);
    let Some(last) = rows.iter().rposition(|row| row[1] > SLIGHT_M) else {
        return;
    };
    let back_m = rows.get(last + 1).map_or(rows[last][0] + 1.0, |row| row[0]);
    let shifts = Widths([&[[0.0; 2]], &rows[..=last], &[[back_m, 0.0]]].concat());
    strand.reshape(shifts.0.iter().map(|row| row[0]), |mark| {
        mark.shift_m += shifts.at_m(mark.s_m.min(back_m)).max(0.0);
    });
}

/// A blade that leaves its stock rail at an angle starts where it is 3 mm wide. One that leaves it on a
/// tangent would be too slender there, and starts a little before it is 5 mm wide.
fn tip_m(widths: &Widths) -> f64 {
    widths.reaches_m(0.003).max(widths.reaches_m(0.005) - 0.125)
}
