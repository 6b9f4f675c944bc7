//! What a commit finds out about a track's rails: where they meet others, and where the blades lie.

use std::sync::Arc;

use super::blade::Blade;
use super::encounter::{BEYOND_M, Encounter, Encounters, Other};
use super::gauging::{Contact, Gauged, Spans, merge};
use super::line::{GaugeLine, GaugeLines, SIDES};
use super::shape::RailSizes;
use crate::track::{BareTrack, Groove, Hand, TrackKind};
use crate::turnouts::fault::TurnoutFault;

/// Wings and check rails reach no further than this past the place where another rail is near.
const FINE_BEYOND_M: f64 = 3.0;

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

/// Where other rails are near a path, its pieces must be short for the drawn rails to leave the
/// flangeways clear.
#[derive(Debug, PartialEq)]
pub(crate) struct Fine {
    pub(crate) spans_m: Spans,
    pub(crate) piece_m: f64,
}

/// What the survey has found on one path.
#[derive(Debug, PartialEq)]
pub(crate) struct PathRails {
    pub(crate) turnout: Option<TurnoutPath>,
    /// Where one of its wheels crosses a flangeway, in order. A wheelset may be on the next track
    /// before its bogie's pivot, so this reaches a little beyond the ends.
    pub(crate) gaps_m: Vec<f64>,
    pub(crate) fine: Option<Fine>,
    /// Those of each rail, in the order of [`SIDES`].
    pub(super) encounters: [Vec<Encounter>; 2],
}

/// A switch's blade and its gauge lines, for each path.
#[derive(Debug, PartialEq)]
pub(super) struct Switch {
    pub(super) blades: [Blade; 2],
    pub(super) lines: [Arc<GaugeLines>; 2],
}

impl Switch {
    /// The gauge line on one side of a path, and that on the same side of the other path.
    pub(super) fn pair(&self, path: usize, side: usize) -> [GaugeLine<'_>; 2] {
        [path, 1 - path].map(|path| self.lines[path].whole()[side])
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Survey {
    pub(super) paths: Vec<PathRails>,
    pub(super) switch: Option<Switch>,
}

/// The side of a switch's path that has its blade, as an index into [`SIDES`].
pub(super) fn blade_side(track: &BareTrack, path: usize) -> usize {
    usize::from(track.blade_side(path) == Hand::Left)
}

/// A grooved rail needs none, as its gaps are short.
pub(super) fn has_movable_nose(track: &BareTrack) -> bool {
    let desc = &track.desc;
    desc.kind == TrackKind::Switch
        && desc.movable_nose
        && Groove::of(desc.outlines().rail).is_none()
}

/// Whether each end of a path is joined to nothing.
pub(super) fn free_ends(track: &BareTrack, path: usize) -> [bool; 2] {
    track.paths[path]
        .ends
        .map(|end| track.links[end as usize].is_none())
}

impl Survey {
    /// Of a plain track or a switch; `None` if its rails stay as they are, as most do.
    pub(super) fn of(
        track: &BareTrack,
        contacts: &[Contact],
        lines: &Gauged,
    ) -> Result<Option<Self>, TurnoutFault> {
        let is_switch = track.desc.kind == TrackKind::Switch;
        if !track.paths.iter().all(|path| path.line.curve.has_length()) {
            return if is_switch {
                Err(TurnoutFault::NoCommonToe)
            } else {
                Ok(None)
            };
        }
        let mut met: [[Encounters; 2]; 2] = Default::default();
        let foreign = |sizes| Other {
            sizes,
            is_own: false,
        };
        for Contact {
            paths,
            spans_m,
            sizes,
        } in contacts
        {
            let [ours, theirs] =
                [0, 1].map(|it| lines.lines(paths[it], spans_m[it]).over(spans_m[it]));
            for theirs in theirs {
                for (met, ours) in met[paths[0].1].iter_mut().zip(&ours) {
                    met.add(ours, theirs.0, foreign(*sizes));
                }
            }
        }
        let whole = |path: usize| lines.lines((track.id, path), [0.0; 2]).clone();
        let own = is_switch.then(|| [0, 1].map(whole));
        if let Some(own) = &own {
            let own = own.each_ref().map(|lines| lines.whole());
            let (sizes, is_own) = (RailSizes::of(track.desc.outlines()), true);
            for (path, met) in met.iter_mut().enumerate() {
                let (ours, theirs) = (own[path], own[1 - path]);
                let side = blade_side(track, path);
                met[side].add(&ours[side], theirs[1 - side].0, Other { sizes, is_own });
                for side in 0..2 {
                    met[side].add_parted(&ours[side], &theirs[side], foreign(sizes));
                }
            }
        }
        let paths = met.into_iter().zip(&*track.paths).enumerate();
        let mut paths = Vec::from_iter(paths.map(|(index, (met, path))| {
            let encounters = met.map(|met| met.finish(path.length_m()));
            PathRails::new(track, index, encounters, lines)
        }));
        if paths[0].fine.is_none() && free_ends(track, 0) == [false; 2] {
            return Ok(None);
        }
        let Some(lines) = own else {
            return Ok(Some(Self {
                paths,
                switch: None,
            }));
        };
        let blades = [blade(track, 0, &paths[0])?, blade(track, 1, &paths[1])?];
        for ((found, blade), path) in paths.iter_mut().zip(blades).zip(&*track.paths) {
            let frog = crossings(&found.encounters).find(|crossing| crossing.other.is_own);
            let frog_m = frog.map(|frog| frog.s_m(0.0));
            found.turnout = Some(TurnoutPath {
                tip_m: blade.tip_m,
                heel_m: blade.heel_m,
                frog_m: frog_m.filter(|s_m| (0.0..path.length_m()).contains(s_m)),
            });
        }
        let switch = Some(Switch { blades, lines });
        Ok(Some(Self { paths, switch }))
    }
}

fn crossings(encounters: &[Vec<Encounter>; 2]) -> impl Iterator<Item = &Encounter> {
    encounters.iter().flatten().filter(|it| it.has_gap())
}

fn blade(track: &BareTrack, path: usize, found: &PathRails) -> Result<Blade, TurnoutFault> {
    let (side, sizes) = (
        blade_side(track, path),
        RailSizes::of(track.desc.outlines()),
    );
    Blade::new(
        [&track.paths[path], &track.paths[1 - path]],
        SIDES[side],
        (sizes, track.desc.blades),
        &found.encounters[side],
    )
}

impl PathRails {
    fn new(
        track: &BareTrack,
        path: usize,
        encounters: [Vec<Encounter>; 2],
        lines: &Gauged,
    ) -> Self {
        let (is_switch, length_m) = (
            track.desc.kind == TrackKind::Switch,
            track.paths[path].length_m(),
        );
        let is_movable = has_movable_nose(track);
        let fixed =
            crossings(&encounters).filter(|crossing| !(is_movable && crossing.other.is_own));
        let mut gaps_m: Vec<_> = fixed.map(|crossing| crossing.s_m(0.0)).collect();
        gaps_m.retain(|s_m| (-BEYOND_M..length_m + BEYOND_M).contains(s_m));
        gaps_m.sort_by(f64::total_cmp);

        let around = |encounter: &Encounter| {
            let [from_m, to_m] = encounter.sampled_m();
            [from_m - FINE_BEYOND_M, to_m + FINE_BEYOND_M]
        };
        let mut spans_m = match is_switch {
            true => Spans::from_elem([0.0, length_m], 1),
            false => encounters.iter().flatten().map(around).collect(),
        };
        merge(&mut spans_m);
        let piece_m = (!spans_m.is_empty()).then(|| lines.piece_m((track.id, path)));
        Self {
            turnout: None,
            gaps_m,
            fine: piece_m.map(|piece_m| Fine { spans_m, piece_m }),
            encounters,
        }
    }
}
