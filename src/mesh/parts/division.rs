//! Placing the rings of a track's paths.

use super::budget::{Budget, SLIVER_M};
use super::detail::Detail;
use super::part::Sweep;
use super::stations::{Spacing, Stations};
use crate::network::Track;
use crate::track::{TrackKind, TrackPath};
use crate::turnouts::rails::{Fine, Rails};
use crate::uneven::{Bump, Feature};

/// The rings of all the paths in a plan.
#[derive(Debug, Default)]
pub(super) struct Division {
    /// One for each path, track after track.
    pub(super) spacings: Vec<Spacing>,
    pub(super) listed: Vec<f64>,
}

impl Division {
    /// Adds the paths of a track, with a ring at each end of each of its sweeps. With an error,
    /// only as many of the other rings stay as keep every face that near its place.
    pub(super) fn add(
        &mut self,
        track: &Track,
        sweeps: &[Sweep],
        laid: Option<&Rails>,
        detail: &Detail,
    ) {
        let (first, paths) = (self.spacings.len(), track.paths());
        self.place_all(track, laid, detail.tolerance_m);
        if let Some(span_m) = detail.span_m {
            self.clip(first, &paths[0], span_m);
        }
        // A crossing's verges share their rings with its fan.
        let error_m = detail
            .error_m
            .filter(|_| track.desc().kind != TrackKind::Crossing);
        // The two sheets of a switch's trackbed keep the same rings.
        let stride = error_m.map_or(1, |error_m| {
            let stride = |(path, spacing): (&TrackPath, &Spacing)| {
                let piece_m = Budget::for_faces(path, error_m).safe_piece_m(path);
                spacing.stations(path, &self.listed).pieces_within(piece_m)
            };
            paths
                .iter()
                .zip(&self.spacings[first..])
                .map(stride)
                .min()
                .unwrap_or(1)
        });
        for (index, path) in paths.iter().enumerate() {
            if stride > 1 {
                self.thin(first + index, path, stride);
            }
            for sweep in sweeps.iter().filter(|sweep| sweep.path == index) {
                for s_m in sweep.span_m {
                    if 0.0 < s_m && s_m < path.length_m() {
                        self.cut(first + index, path, s_m);
                    }
                }
            }
        }
    }

    /// Adds the rings of the full mesh.
    fn place_all(&mut self, track: &Track, laid: Option<&Rails>, tolerance_m: Option<f64>) {
        let (paths, first) = (track.paths(), self.listed.len());
        let fine = |path: usize| laid.and_then(|laid| laid.path(path)?.fine.as_ref());
        let spacing = match (tolerance_m, paths) {
            (Some(tolerance_m), [path]) => {
                fit(path, tolerance_m, &mut self.listed);
                Spacing::Listed(first..self.listed.len())
            }
            (None, [path]) if fine(0).is_some() || exacting(path).next().is_some() => {
                refine(path, fine(0), &mut self.listed);
                Spacing::Listed(first..self.listed.len())
            }
            // The simulator's blades keep their shape only if its rings stay.
            _ if track.desc().kind == TrackKind::Switch
                && (tolerance_m.is_some() || laid.is_some()) =>
            {
                let split = |(index, path): (usize, &TrackPath)| {
                    let budget =
                        tolerance_m.map(|tolerance_m| Budget::for_rails(path, tolerance_m));
                    let pieces_m = [
                        budget.map(|budget| budget.safe_piece_m(path)),
                        fine(index).map(|fine| fine.piece_m),
                    ];
                    let piece_m = pieces_m.into_iter().flatten().fold(f64::MAX, f64::min);
                    (path.length_m() / f64::from(path.pieces()) / piece_m).ceil() as usize
                };
                Spacing::Split(paths.iter().enumerate().map(split).fold(1, usize::max))
            }
            _ => Spacing::Split(1),
        };
        self.spacings
            .extend(std::iter::repeat_n(spacing, paths.len()));
    }

    /// Keeps the rings of a path that lie in a stretch between two of them.
    fn clip(&mut self, spacing: usize, path: &TrackPath, span_m: [f64; 2]) {
        let (all, first) = (self.spacings[spacing].clone(), self.listed.len());
        let [from, to] = all.stations(path, &self.listed).rings(span_m);
        for ring in from..=to {
            let s_m = all.stations(path, &self.listed).s_m(ring);
            self.listed.push(s_m);
        }
        self.spacings[spacing] = Spacing::Listed(first..self.listed.len());
    }

    /// Keeps rings of a path evenly, so that no more than `stride` of its pieces become one.
    fn thin(&mut self, spacing: usize, path: &TrackPath, stride: usize) {
        let all = self.spacings[spacing].clone();
        let pieces = all.stations(path, &self.listed).pieces();
        let (first, kept) = (self.listed.len(), pieces.div_ceil(stride).max(1));
        for index in 0..=kept {
            let ring = index as u64 * pieces as u64 / kept as u64;
            let s_m = all.stations(path, &self.listed).s_m(ring as usize);
            self.listed.push(s_m);
        }
        self.spacings[spacing] = Spacing::Listed(first..self.listed.len());
    }

    /// Makes sure that a ring stands at `s_m`.
    fn cut(&mut self, spacing: usize, path: &TrackPath, s_m: f64) {
        let Err(ring) = self.spacings[spacing]
            .stations(path, &self.listed)
            .find(s_m)
        else {
            return;
        };
        if !matches!(&self.spacings[spacing], Spacing::Listed(range) if range.end == self.listed.len())
        {
            self.thin(spacing, path, 1);
        }
        if let Spacing::Listed(range) = &mut self.spacings[spacing] {
            self.listed.insert(range.start + ring, s_m);
            range.end += 1;
        }
    }
}

/// Adds the distances that divide a stretch evenly into pieces of at most `piece_m`, but its start.
fn fill(listed: &mut Vec<f64>, [from_m, to_m]: [f64; 2], piece_m: f64) {
    let pieces = ((to_m - from_m) / piece_m).ceil().max(1.0);
    listed.extend((1..pieces as u32).map(|i| from_m + (to_m - from_m) * f64::from(i) / pieces));
    listed.push(to_m);
}

/// The features of a path that the simulator's rings cannot draw, each with its tolerance.
fn exacting(path: &TrackPath) -> impl Iterator<Item = (&Feature, f64)> {
    let features = path.displacement.iter().flat_map(|all| &all.features);
    features.filter_map(|feature| Some((feature, feature.drawn_within_m()?)))
}

/// Keeps the simulator's rings, and divides those of its pieces that reach into such a feature, or
/// into a span that asks for shorter ones.
fn refine(path: &TrackPath, fine: Option<&Fine>, listed: &mut Vec<f64>) {
    let tolerance_m = exacting(path)
        .map(|(_, within_m)| within_m)
        .reduce(f64::min);
    let in_feature_m =
        tolerance_m.map(|within_m| Budget::for_rails(path, within_m).safe_piece_m(path));
    let even = Stations::even(path, 1);
    listed.push(0.0);
    for ring in 0..even.pieces() {
        let [from_m, to_m] = [even.s_m(ring), even.s_m(ring + 1)];
        let mut stretches = exacting(path).map(|(feature, _)| feature.stretch(from_m));
        let reached = stretches.any(|stretch| stretch.inside || stretch.end_m < to_m);
        let in_span = fine.filter(|fine| {
            fine.spans_m
                .iter()
                .any(|span_m| from_m < span_m[1] && span_m[0] < to_m)
        });
        let pieces_m = [
            in_feature_m.filter(|_| reached),
            in_span.map(|fine| fine.piece_m),
        ];
        fill(
            listed,
            [from_m, to_m],
            pieces_m.into_iter().flatten().fold(f64::MAX, f64::min),
        );
    }
}

/// Places rings so that the drawn rails stay within a tolerance of the true ones: where each feature
/// and each eased end begins and ends, and evenly between.
fn fit(path: &TrackPath, tolerance_m: f64, listed: &mut Vec<f64>) {
    let (length_m, ease_m) = (path.length_m(), path.line.ease_m);
    let mut budget = Budget::for_rails(path, tolerance_m);
    let counted_m = budget.length_m;
    let features = path
        .displacement
        .iter()
        .flat_map(|all| all.feature_bumps(counted_m));
    let features: Vec<_> = features
        .filter_map(|(feature, bump)| Some((feature, budget.absorb(bump)?)))
        .collect();
    let [start, end] = budget.eases.map(|ease| budget.absorb(ease));
    // Most stretches are like an earlier one.
    let mut known: Vec<(Bump, f64)> = Vec::new();

    listed.push(0.0);
    let mut from_m = 0.0;
    while from_m < length_m {
        let probe_m = from_m + SLIVER_M;
        let (ease, mut to_m) = match (start, end) {
            (Some(_), _) if probe_m < ease_m => (start, ease_m),
            (_, Some(_)) if probe_m < length_m - ease_m => (None, length_m - ease_m),
            _ => (end, length_m),
        };
        let mut extra = ease.unwrap_or_default();
        for (feature, bump) in &features {
            let stretch = feature.stretch(probe_m);
            to_m = to_m.min(stretch.end_m);
            extra = if stretch.inside {
                extra.plus(*bump)
            } else {
                extra
            };
        }
        if length_m - to_m < SLIVER_M {
            to_m = length_m;
        }
        let index = known
            .iter()
            .position(|known| known.0 == extra)
            .unwrap_or_else(|| {
                known.push((extra, budget.longest_piece_m(extra)));
                known.len() - 1
            });
        fill(listed, [from_m, to_m], known[index].1);
        from_m = to_m;
    }
}
