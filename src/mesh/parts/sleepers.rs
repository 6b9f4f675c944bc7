//! Where sleepers and timbers lie.

use crate::mesh::chunk::Role;
use crate::network::Track;
use crate::track::TrackPath;
use crate::turnouts::{Seated, Timbers};

/// Copies of a model at even steps along a path.
pub(crate) struct Row<'a> {
    pub(crate) path: &'a TrackPath,
    pub(crate) first_m: f64,
    pub(crate) step_m: f64,
    pub(crate) count: usize,
    /// Of the model: to the left, forwards and up.
    pub(crate) offset_m: [f32; 3],
    /// How much the model is stretched across the track.
    pub(crate) stretch: f32,
}

impl Row<'_> {
    /// Those from the start of a stretch up to, but not at, its end.
    fn within(mut self, span_m: [f64; 2]) -> Self {
        let [from, to] = span_m.map(|s_m| match s_m {
            _ if s_m <= 0.0 => 0,
            _ if s_m >= self.path.length_m() => self.count,
            _ => (((s_m - self.first_m) / self.step_m).ceil() as usize).min(self.count),
        });
        self.first_m += self.step_m * from as f64;
        self.count = to.saturating_sub(from);
        self
    }
}

/// What a chunk of instances holds: first its rows, then its timbers.
pub(crate) struct Instances<'a> {
    track: &'a Track,
    laid: Option<&'a Timbers>,
    role: Role,
    /// The stretch of the track, if it is not all. The timbers go with the first stretch.
    span_m: Option<[f64; 2]>,
}

impl<'a> Instances<'a> {
    pub(super) const ROLES: [Role; 2] = [Role::Sleepers, Role::Timbers];

    pub(crate) fn of(
        track: &'a Track,
        laid: Option<&'a Timbers>,
        role: Role,
        span_m: Option<[f64; 2]>,
    ) -> Self {
        Self {
            track,
            laid,
            role,
            span_m,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.rows().map(|row| row.count).sum::<usize>() + self.timbers().map_or(0, Seated::len)
    }

    /// Plain sleepers are the track's own model if it names one, and otherwise short timbers.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let (paths, model) = (self.track.paths(), self.track.desc().sleepers);
        let is_own = model.is_some() == (self.role == Role::Sleepers);
        let laid = self.laid.filter(|_| is_own);
        let spaced = laid.into_iter().flat_map(move |laid| {
            let (offset_m, stretch) = match model {
                Some(model) => (model.offset_m, 1.0),
                None => ([0.0, 0.0, -laid.seat_m as f32], laid.length_m as f32),
            };
            laid.runs.iter().map(move |run| Row {
                path: &paths[run.path],
                first_m: run.first_m,
                step_m: run.step_m,
                count: run.count,
                offset_m,
                stretch,
            })
        });
        // Without turnouts, sleepers start afresh on each path, as in the simulator.
        let afresh = paths.iter().filter_map(move |path| {
            let model =
                model.filter(|_| is_own && laid.is_none() && path.line.curve.has_length())?;
            let step_m = f64::from(model.step_m);
            let first_m = step_m.min(path.length_m()) / 2.0;
            Some(Row {
                path,
                first_m,
                step_m,
                count: ((path.length_m() - first_m) / step_m).ceil() as usize,
                offset_m: model.offset_m,
                stretch: 1.0,
            })
        });
        let span_m = self.span_m;
        spaced.chain(afresh).map(move |row| match span_m {
            Some(span_m) => row.within(span_m),
            None => row,
        })
    }

    pub(crate) fn timbers(&self) -> Option<&'a Seated> {
        let laid = self.laid?;
        let is_first = self.span_m.is_none_or(|[from_m, _]| from_m <= 0.0);
        (self.role == Role::Timbers && is_first).then_some(&laid.timbers)
    }
}
