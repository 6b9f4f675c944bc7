//! The rails of switches and crossings: blades, frogs, check rails and caps.
//!
//! There is no catalogue of cases. Each rail is compared with the rails near it, whichever track they
//! belong to (`encounter`), and gives way to their flangeways (`running`). A diamond, a slip and a
//! switch's own frog all follow from that.

mod blade;
mod check;
mod encounter;
mod line;
mod running;
mod shape;

pub(crate) use line::half_gauge_m;
pub(crate) use shape::{Duty, Mark, Rail, Strand};

use self::blade::Blade;
use self::encounter::{BEYOND_M, Encounter, Encounters};
use self::line::{GaugeLine, SIDES, fine_piece_m, near_spans};
use self::shape::RailSizes;
use super::fault::TurnoutFault;
use crate::track::{BareTrack, Hand, TrackKind, TrackPath};

/// The distances along one path of a switch at which its parts lie.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurnoutPath {
    /// The tip of the blade.
    pub tip_m: f64,
    /// Its heel, where a wheel that trails the switch begins to force it.
    pub heel_m: f64,
    /// Where the gauge lines meet at the frog; `None` if that is beyond the switch's end.
    pub frog_m: Option<f64>,
}

/// What one path has of the rails.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PathRails {
    pub(crate) turnout: Option<TurnoutPath>,
    /// Where one of its wheels crosses a flangeway, in order. A wheelset may be on the next track
    /// before its bogie's pivot, so this reaches a little beyond the ends.
    pub(crate) gaps_m: Vec<f64>,
    /// The span in which other rails are near, and how short its pieces must be there for the drawn
    /// rails to leave the flangeways clear.
    pub(crate) fine: Option<([f64; 2], f64)>,
}

/// A track's rails, as far as they differ from those that the simulator draws.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rails {
    /// A running rail that is not here is whole from end to end.
    pub(crate) rails: Vec<Rail>,
    pub(crate) paths: [PathRails; 2],
}

impl Rails {
    /// Whether other rails come near, and not only caps set them apart from the simulator's.
    pub(crate) fn is_crossed(&self) -> bool {
        self.paths[0].fine.is_some()
    }
}

/// Lays the rails of a plain track or a switch, among the tracks that come near it.
pub(super) fn lay(track: &BareTrack, near: &[&BareTrack]) -> Result<Rails, TurnoutFault> {
    let (desc, paths) = (&*track.desc, &*track.paths);
    let (sizes, is_switch) = (
        RailSizes::of(desc.outlines()),
        desc.kind == TrackKind::Switch,
    );
    if !paths.iter().all(|path| path.line.curve.has_length()) {
        return if is_switch {
            Err(TurnoutFault::NoCommonToe)
        } else {
            Ok(Rails::default())
        };
    }
    let is_free = |path: &TrackPath| path.ends.map(|end| track.links[end as usize].is_none());
    let mut surveys: Vec<_> = paths
        .iter()
        .map(|path| Survey::new(path, near, is_switch))
        .collect();
    // Most tracks are left alone.
    if surveys[0].fine.is_none() && is_free(&paths[0]) == [false; 2] {
        return Ok(Rails::default());
    }
    // As an index into `SIDES`.
    let blade_side = |path: usize| usize::from(track.blade_side(path) == Hand::Left);
    if let [main, branch] = &mut surveys[..] {
        let [ours, theirs] = [blade_side(0), blade_side(1)];
        main.met[ours].add(&main.lines[ours], &branch.lines[theirs].0, true);
        branch.met[theirs].add(&branch.lines[theirs], &main.lines[ours].0, true);
        for side in 0..2 {
            main.met[side].add_parted(&main.lines[side], &branch.lines[side]);
            branch.met[side].add_parted(&branch.lines[side], &main.lines[side]);
        }
    }
    let finish = |(survey, path): (&mut Survey, &TrackPath)| {
        std::mem::take(&mut survey.met).map(|met| met.finish(path.length_m()))
    };
    let encounters: Vec<[Vec<Encounter>; 2]> = surveys.iter_mut().zip(paths).map(finish).collect();

    let blade = |path: usize| {
        let side = blade_side(path);
        let free_until_m = running::whole_until_m(&encounters[path][side], sizes, 0.0);
        Blade::new(
            [&paths[path], &paths[1 - path]],
            SIDES[side],
            (sizes, desc.blades),
            free_until_m,
        )
    };
    let blades = if is_switch {
        Some([blade(0)?, blade(1)?])
    } else {
        None
    };
    let further_heel_m = blades.map(|[main, branch]| main.heel_m.max(branch.heel_m));
    let movable = is_switch && desc.movable_nose;

    let mut laid = Rails::default();
    for (index, (path, encounters)) in paths.iter().zip(&encounters).enumerate() {
        let length_m = path.length_m();
        let free = is_free(path);
        for (side, hand) in SIDES.into_iter().enumerate() {
            let mut add = |duty, strands: Vec<Strand>| {
                laid.rails.push(Rail {
                    duty,
                    path: index,
                    side: hand,
                    strands,
                });
            };
            let mut extent = ([0.0, length_m], free);
            if let Some(blade) = blades
                .map(|both| both[index])
                .filter(|_| side == blade_side(index))
            {
                let (ours, stock) = (&surveys[index].lines[side], &surveys[1 - index].lines[side]);
                add(Duty::Blade, vec![blade.strand(ours, stock, sizes)]);
                extent = ([blade.heel_m, length_m], [true, free[1]]);
            }
            let (mut strands, nose) = running::lay(&encounters[side], sizes, extent, movable);
            if let Some(stock) = strands
                .first_mut()
                .filter(|_| is_switch && side != blade_side(index))
            {
                let (ours, blade) = (&surveys[index].lines[side], &surveys[1 - index].lines[side]);
                stock.shift_start(&blade::stock_shifts_m(ours, blade));
            }
            let whole = Strand::new([0.0, length_m], [], [false; 2], |s_m| sizes.whole(s_m));
            if strands != [whole] {
                add(Duty::Running, strands);
            }
            if let Some(nose) = nose {
                add(Duty::MovableNose, vec![nose]);
            }
            let both = [&encounters[side][..], &encounters[1 - side]];
            let checks = check::lay(both, sizes, length_m, (further_heel_m, movable));
            if !checks.is_empty() {
                add(Duty::Check, checks);
            }
        }

        let on_path = |s_m: &f64| (0.0..length_m).contains(s_m);
        let crossings = || {
            encounters
                .iter()
                .flatten()
                .filter(|encounter| encounter.crosses)
        };
        let fixed = crossings().filter(|crossing| !(movable && crossing.is_own));
        let mut gaps_m: Vec<_> = fixed.map(|crossing| crossing.s_m(0.0)).collect();
        gaps_m.retain(|s_m| (-BEYOND_M..length_m + BEYOND_M).contains(s_m));
        gaps_m.sort_by(f64::total_cmp);
        let frog = crossings().find(|crossing| crossing.is_own);
        laid.paths[index] = PathRails {
            turnout: blades.map(|both| TurnoutPath {
                tip_m: both[index].tip_m,
                heel_m: both[index].heel_m,
                frog_m: frog.map(|frog| frog.s_m(0.0)).filter(on_path),
            }),
            gaps_m,
            fine: surveys[index]
                .fine
                .filter(|_| is_switch || encounters.iter().any(|met| !met.is_empty())),
        };
    }
    Ok(laid)
}

/// The gauge lines of one path where other rails are near, and what they meet there.
struct Survey {
    fine: Option<([f64; 2], f64)>,
    lines: [GaugeLine; 2],
    met: [Encounters; 2],
}

impl Survey {
    /// A switch's path is surveyed `whole`.
    fn new(path: &TrackPath, near: &[&BareTrack], whole: bool) -> Self {
        let others = near.iter().flat_map(|track| track.paths.iter());
        let others = others.filter(|other| other.line.curve.has_length());
        let others: Vec<_> = others
            .filter_map(|other| Some((other, near_spans(path, other)?)))
            .collect();
        let spans_m = others.iter().map(|(_, [own_m, _])| *own_m);
        let span_m = spans_m
            .chain(whole.then_some([0.0, path.length_m()]))
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);

        let fine = span_m.map(|span_m| (span_m, fine_piece_m(path)));
        let mut survey = Self {
            fine,
            lines: fine.map_or_else(Default::default, |(span_m, piece_m)| {
                GaugeLine::pair(path, span_m, piece_m)
            }),
            met: Default::default(),
        };
        for (other, [_, span_m]) in others {
            for theirs in &GaugeLine::pair(other, span_m, fine_piece_m(other)) {
                for (met, ours) in survey.met.iter_mut().zip(&survey.lines) {
                    met.add(ours, &theirs.0, false);
                }
            }
        }
        survey
    }
}
