//! Where sleepers and timbers lie.

use crate::mesh::chunk::Role;
use crate::network::{Seated, Track, TrackPath};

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

/// What a chunk of instances holds: first its rows, then its timbers.
pub(crate) struct Instances<'a> {
    track: &'a Track,
    role: Role,
}

impl<'a> Instances<'a> {
    pub(super) const ROLES: [Role; 2] = [Role::Sleepers, Role::Timbers];

    pub(crate) fn of(track: &'a Track, role: Role) -> Self {
        Self { track, role }
    }

    pub(super) fn count(&self) -> usize {
        self.rows().map(|row| row.count).sum::<usize>() + self.timbers().map_or(0, Seated::len)
    }

    /// Plain sleepers are the track's own model if it names one, and otherwise short timbers.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let (paths, model) = (self.track.paths(), self.track.desc().sleepers);
        let is_own = model.is_some() == (self.role == Role::Sleepers);
        let laid = self.track.built.timbers.as_deref().filter(|_| is_own);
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
        spaced.chain(afresh)
    }

    pub(crate) fn timbers(&self) -> Option<&'a Seated> {
        let laid = self.track.built.timbers.as_deref()?;
        (self.role == Role::Timbers).then_some(&laid.timbers)
    }
}
