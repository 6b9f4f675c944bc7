//! How long a piece may be, for the mesh to stay within a given distance of the true track.

use crate::smooth::MAX_BEND;
use crate::track::{SectionSizes, TrackPath};
use crate::uneven::{Bump, WaveBounds};

const SHORTEST_PIECE_M: f64 = 0.05;
/// A ring is not placed this near the one before, and no path counts as shorter.
pub(super) const SLIVER_M: f64 = 0.02;

/// All that makes one path's pieces leave the track, and how much of that is allowed.
pub(super) struct Budget {
    allowed_m: f64,
    pub(super) length_m: f64,
    curvature_per_m: f64,
    /// A piece of length h is off by a quarter of h times this.
    kink: f64,
    waves: Option<WaveBounds>,
    /// See [`Bump::error_m`].
    sheared: bool,
    /// How the path leaves its joints.
    pub(super) eases: [Bump; 2],
}

impl Budget {
    /// The design alone, out to `half_width_m` from the centre line.
    fn design(path: &TrackPath, half_width_m: f64, allowed_m: f64) -> (Self, f64) {
        let (line, curvature) = (&path.line, path.line.curve.max_curvature());
        let eases = line.misfits.map(|misfit| {
            let height_m = misfit.position.length() + misfit.right.length() * half_width_m;
            Bump {
                bend_per_m: height_m * MAX_BEND / (line.ease_m * line.ease_m),
                height_m,
                ..Bump::default()
            }
        });
        let budget = Self {
            allowed_m,
            length_m: path.length_m().max(SLIVER_M),
            curvature_per_m: curvature * (1.0 + curvature * half_width_m),
            kink: line.curve.corners().map(|(_, jump)| jump).sum(),
            waves: None,
            sheared: false,
            eases,
        };
        (budget, curvature)
    }

    fn add_waves(&mut self, path: &TrackPath, curvature_per_m: f64) {
        self.waves = path.displacement.as_ref().map(|all| {
            let waves = all.wave_bounds(
                &path.line,
                self.length_m,
                curvature_per_m,
                half_gauge_m(path),
            );
            self.kink += waves.kink;
            waves
        });
    }

    /// For the rails, and for the axles on them.
    pub(super) fn for_rails(path: &TrackPath, tolerance_m: f64) -> Self {
        let (mut budget, curvature) = Self::design(path, half_gauge_m(path), tolerance_m);
        budget.add_waves(path, curvature);
        if let Some(waves) = &budget.waves {
            budget.allowed_m -= waves.axle_off_m.min(tolerance_m / 2.0);
        }
        budget
    }

    /// For every face of the mesh, and the texture on it.
    pub(super) fn for_faces(path: &TrackPath, error_m: f64) -> Self {
        let [start, end] = path.sizes;
        let top_m = |sizes: SectionSizes| sizes.width_m / 2.0 + sizes.shoulder_m;
        let half_width_m = (top_m(start) + start.slope_m).max(top_m(end) + end.slope_m);
        let (mut budget, curvature) = Self::design(path, half_width_m, error_m);
        budget.sheared = true;

        // A face whose two ends are not parallel is folded along its diagonal, by a quarter of the
        // difference between them.
        let roll_rad = path.line.cant_swing_rad();
        let sizes = |s: SectionSizes| [s.width_m, s.height_m, s.shoulder_m, s.slope_m];
        let resized = sizes(start).into_iter().zip(sizes(end));
        let resized_m: f64 = resized.map(|(a, b)| (a - b).abs()).sum();
        let face_m = top_m(start)
            .max(top_m(end))
            .max(start.slope_m)
            .max(end.slope_m);
        let face_m = face_m.max(start.width_m).max(end.width_m);
        budget.kink += (roll_rad * face_m + resized_m) / budget.length_m + curvature * face_m;

        if let Some(displacement) = &path.displacement {
            // Far away the waves fit into the error whole, which is much quicker to tell.
            match 2.0 * displacement.wave_reach_m() {
                waves_m if waves_m < error_m * 0.6 => budget.allowed_m -= waves_m,
                _ => budget.add_waves(path, curvature),
            }
        }
        budget
    }

    /// Pays everywhere for a bump that is too low to need rings of its own. Gives any other back.
    pub(super) fn absorb(&mut self, bump: Bump) -> Option<Bump> {
        if bump.height_m < self.allowed_m / 4.0 {
            self.allowed_m -= bump.height_m;
            return None;
        }
        Some(bump)
    }

    fn error_m(&self, piece_m: f64, extra: Bump) -> f64 {
        let curve_m = self.curvature_per_m * piece_m * piece_m / 8.0;
        let waves = self.waves.as_ref();
        let waves_m = waves.map_or(0.0, |waves| waves.error_m(piece_m, self.sheared));
        curve_m + waves_m + self.kink * piece_m / 4.0 + extra.error_m(piece_m, self.sheared)
    }

    /// The longest piece that is allowed where there is an `extra` bump, to a few percent.
    pub(super) fn longest_piece_m(&self, extra: Bump) -> f64 {
        let (mut fits_m, mut fails_m) = (SHORTEST_PIECE_M, self.length_m);
        if self.error_m(fails_m, extra) <= self.allowed_m {
            return fails_m;
        }
        while fails_m > 1.02 * fits_m {
            let piece_m = (fits_m * fails_m).sqrt();
            if self.error_m(piece_m, extra) <= self.allowed_m {
                fits_m = piece_m;
            } else {
                fails_m = piece_m;
            }
        }
        fits_m
    }

    /// The longest piece that is allowed anywhere on the path.
    pub(super) fn safe_piece_m(&self, path: &TrackPath) -> f64 {
        let features = path
            .displacement
            .iter()
            .flat_map(|all| all.feature_bumps(self.length_m));
        let eases = self.eases[0].plus(self.eases[1]);
        self.longest_piece_m(features.fold(eases, |sum, (_, bump)| sum.plus(bump)))
    }
}

fn half_gauge_m(path: &TrackPath) -> f64 {
    path.sizes[0].width_m.max(path.sizes[1].width_m) / 2.0
}
