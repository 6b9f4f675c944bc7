//! Parcels: the lengths of track of which tiles are made, each at an error of its own.

use super::bounds::Capsule;
use super::camera::Demand;
use crate::mesh::{Layer, Portion, Share, rails_vanish_from_m};
use crate::network::Track;
use crate::track::TrackId;

/// A track with one path is cut into parcels of about this length.
const PARCEL_M: f64 = 100.0;
/// A smaller error gives the finest form, and a larger one saves nothing more.
const FINEST_M: f32 = 0.0008;
pub(super) const COARSEST_M: f32 = 1.5;
/// The error of a parcel that is not drawn.
pub(super) const ABSENT: f32 = f32::INFINITY;

#[derive(Clone, Copy, Debug)]
pub(super) struct Parcel {
    pub(super) track: TrackId,
    /// As in a [`Portion`].
    pub(super) rings: [u32; 2],
    pub(super) bounds: Capsule,
    pub(super) drive_m: f32,
    /// What it was last built to.
    pub(super) error_m: f32,
    /// The error that leaving it out makes: infinite, unless it is rails on a bed.
    absent_m: f32,
    /// As in a [`Share`]. Without inner bytes, it has only one form.
    ends_bytes: f32,
    inner_bytes: f32,
}

impl Parcel {
    /// Those of one share of a track, none of which is drawn yet.
    pub(super) fn all(track: &Track, share: Share, drive_m: f32) -> impl Iterator<Item = Self> {
        let rings = track.paths()[0].pieces();
        let count = match track.paths() {
            [path] => ((path.length_m() / PARCEL_M).round() as u32).clamp(1, rings.max(1)),
            _ => 1,
        };
        let is_fitted = track.desc().kind.is_rail() && share.layer != Layer::Sleepers;
        let (ends_bytes, inner_bytes) = match is_fitted {
            true => (
                share.ends_bytes,
                (share.inner_bytes / count as f32).max(1.0),
            ),
            false => ((share.ends_bytes + share.inner_bytes) / count as f32, 0.0),
        };
        let vanish_m = rails_vanish_from_m(track).filter(|_| share.layer == Layer::Surface);
        (0..count).map(move |index| {
            let ring = |cut: u32| (u64::from(cut) * u64::from(rings) / u64::from(count)) as u32;
            let portion = Portion {
                layer: share.layer,
                material: share.material,
                rings: [index, index + 1].map(ring),
            };
            // A track's timbers all go with its first parcel.
            let has_timbers =
                share.layer == Layer::Sleepers && index == 0 && track.built.has_timbers;
            let span_m = portion.span_m(track).filter(|_| !has_timbers);
            Self {
                track: track.id(),
                rings: portion.rings,
                bounds: bounds(track, share.layer, span_m),
                drive_m,
                error_m: ABSENT,
                absent_m: vanish_m.map_or(ABSENT, |m| m as f32),
                ends_bytes,
                inner_bytes,
            }
        })
    }

    /// The error to build it to, if it is to be within `error_m`.
    #[inline]
    pub(super) fn level_m(&self, error_m: f32) -> f32 {
        if error_m >= self.absent_m {
            ABSENT
        } else if error_m < FINEST_M || self.inner_bytes == 0.0 {
            0.0
        } else {
            error_m.min(COARSEST_M)
        }
    }

    /// Whether it is not drawn, and nothing else stands in for it.
    pub(super) fn is_gap(&self) -> bool {
        self.error_m.min(self.absent_m) == ABSENT
    }

    /// Its error over the one that is needed. Over 1, it must be built again.
    #[inline]
    pub(super) fn lack(&self, demand: &Demand) -> f32 {
        match demand.needed_m.is_finite() {
            true => self.error_m.min(self.absent_m) / demand.needed_m.max(FINEST_M),
            false => 0.0,
        }
    }

    /// About how large it is at a level. The curves were fitted to meshes at `uneven 18`.
    #[inline]
    pub(super) fn bytes(&self, layer: Layer, level_m: f32) -> f32 {
        if level_m == ABSENT {
            return 0.0;
        }
        let rings = |error: f32| 1.0 / (1.0 + error * (1.0 + error / (error + 1.0)));
        if layer == Layer::Bed {
            return self.ends_bytes + self.inner_bytes * rings(level_m * 110.0);
        }
        let points = 0.33 + 0.67 / (1.0 + (level_m * 22.0).powi(2));
        (self.ends_bytes + self.inner_bytes * rings(level_m * 150.0)) * points
    }
}

/// Around one layer of a track, or of a stretch of its one path.
pub(super) fn bounds(track: &Track, layer: Layer, span_m: Option<[f64; 2]>) -> Capsule {
    /// A path is sampled this often. The margin allows for a tram's curve between two samples, and
    /// for a rail's foot.
    const STEP_M: f64 = 4.0;
    const MARGIN_M: f64 = 0.2;
    let paths = track.paths();
    let span_of = |path: usize| span_m.unwrap_or([0.0, paths[path].length_m()]);
    let points = (0..paths.len()).flat_map(|path| {
        let [from_m, to_m] = span_of(path);
        let steps = ((to_m - from_m) / STEP_M).ceil().max(2.0);
        let s_m = move |step: u32| from_m + (to_m - from_m) * f64::from(step) / steps;
        (0..=steps as u32).map(move |step| paths[path].point(s_m(step)))
    });
    let reaches_m = paths.iter().flat_map(|path| {
        let waves_m = path
            .displacement
            .as_ref()
            .map_or(0.0, |all| all.wave_reach_m());
        let buckle_m = path.buckle().map_or(0.0, |buckle| buckle.amplitude_m.abs());
        path.sizes.map(|at| {
            let side_m = at.width_m.abs() / 2.0;
            let section_m = match layer {
                Layer::Surface => side_m,
                _ => libm::hypot(
                    side_m + at.shoulder_m.abs() + at.slope_m.abs(),
                    at.height_m.abs() + at.top_m.abs(),
                ),
            };
            section_m + waves_m + buckle_m
        })
    });
    let ends = span_of(0).map(|s_m| paths[0].point(s_m));
    Capsule::around(ends, points, reaches_m.fold(0.0, f64::max) + MARGIN_M)
}
