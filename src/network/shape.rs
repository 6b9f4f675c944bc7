//! The curves of a track, which follow from its description and the settings alone.

use glam::DVec3;

use crate::error::{Error, Result, check_magnitude};
use crate::limits::{MAX_PATH_LENGTH_M, MAX_SLEEPERS, MAX_TRACK_VERTICES};
use crate::path::{Curve, PathDesc, Side};
use crate::phrase::{Phrase, Term, phrase};
use crate::track::{End, Settings, TrackDesc, TrackKind, Welded};
use crate::turnouts::ballast_drop_m;

/// The simulator raises railway paths by this, whatever the rail's real height.
const RAIL_RAISE_M: f64 = 0.18;
/// Ends this near can share a joint.
pub(super) const JOINT_REACH_M: f64 = 0.2;
/// A crossing whose starts lie this near has three arms.
const THREE_ARMS_WITHIN_M: f64 = 0.1;
const STRAIGHT_PIECE_M: f64 = 10.0;
const UNEVEN_PIECE_M: f64 = 2.0;

#[derive(Debug)]
pub(super) struct ShapePath {
    pub(super) curve: Curve,
    /// The entered points at which it starts and ends.
    pub(super) ends: [End; 2],
    pub(super) pieces: u32,
    /// How far the roll fix raises the entered start.
    start_lift_m: f64,
}

/// An end as a neighbour meets it: seen going into the track.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mouth {
    pub(super) point: DVec3,
    pub(super) right: Option<DVec3>,
    pub(super) roll_rad: f64,
}

#[derive(Debug)]
pub(super) struct Shape {
    pub(super) paths: Vec<ShapePath>,
    /// Whether `P3` lies on `P1`, as at the toe of a switch.
    pub(super) has_toe: bool,
    /// The ballast's height, grown by the roll fix.
    pub(super) height_m: f64,
    /// How far the ballast is lowered to show timbers.
    pub(super) ballast_drop_m: f32,
}

impl Shape {
    pub(super) fn new(desc: &TrackDesc, settings: Settings) -> Result<Self> {
        desc.validate()?;
        let settings = desc.settings.over(settings);
        let mut paths: Vec<_> = routes(desc)
            .iter()
            .enumerate()
            .map(|(index, &ends)| ShapePath::new(desc, settings, index, ends))
            .collect();
        if let (TrackKind::Switch, [main, branch]) = (desc.kind, &mut paths[..]) {
            // Its trackbed runs along both paths, ring by ring.
            main.pieces = main.pieces.max(branch.pieces);
            branch.pieces = main.pieces;
        }
        check_limits(desc, &paths)?;
        let entered_m = f64::from(desc.ballast.height_m);
        let is_water = matches!(desc.kind, TrackKind::River | TrackKind::Tributary);
        let lifts_m: f64 = paths.iter().map(|path| path.start_lift_m).sum();
        Ok(Self {
            ballast_drop_m: ballast_drop_m(desc, paths[0].curve.length_m(), settings),
            has_toe: paths.len() > 1 && starts_apart_m(desc) < JOINT_REACH_M,
            height_m: if is_water { -entered_m } else { entered_m } + lifts_m,
            paths,
        })
    }

    pub(super) fn span_count(&self) -> usize {
        self.paths.iter().map(|path| path.curve.span_count()).sum()
    }

    pub(super) fn mouth(&self, end: End) -> Mouth {
        let path = &self.paths[end.path()];
        let side = if path.ends[0] == end {
            Side::Start
        } else {
            Side::End
        };
        Mouth {
            point: path.curve.end_point(side),
            right: path
                .curve
                .end_right(side)
                .map(|right| right * side.inwards()),
            roll_rad: path.curve.end_roll_rad(side) * side.inwards(),
        }
    }
}

fn starts_apart_m(desc: &TrackDesc) -> f64 {
    desc.paths[0].start.distance(desc.paths[1].start)
}

/// The ends of each path that a vehicle can take, in the simulator's order.
fn routes(desc: &TrackDesc) -> Vec<[End; 2]> {
    use End::{P1, P2, P3, P4};
    let mut routes = vec![[P1, P2], [P3, P4]];
    routes.truncate(desc.kind.entered_paths());
    if desc.kind == TrackKind::Crossing {
        if !desc.paths[1].has_no_controls() {
            routes[1].reverse();
        }
        routes.push([P2, P4]);
        if starts_apart_m(desc) >= THREE_ARMS_WITHIN_M {
            routes.extend([[P4, P1], [P1, P3], [P3, P2]]);
        }
    }
    routes
}

impl ShapePath {
    fn new(desc: &TrackDesc, settings: Settings, index: usize, ends: [End; 2]) -> Self {
        // A crossing's turns are divided like its second entered path.
        let entered = &desc.paths[index.min(1)];
        let straight = match desc.kind {
            TrackKind::Crossing => entered.has_no_controls(),
            _ => entered.counts_as_straight(),
        };
        let mut path = *entered;
        (path.start, path.start_control, path.start_roll_deg) = desc.entered_end(ends[0]);
        (path.end, path.end_control, path.end_roll_deg) = desc.entered_end(ends[1]);
        if straight && index < 2 {
            path = path.straightened();
        }
        let raise_m = if desc.kind.is_rail() {
            RAIL_RAISE_M
        } else {
            0.0
        };
        let curve = match desc.chain(index) {
            [] => None,
            chain => Curve::chain(chain, raise_m, settings.roll_fix),
        };
        let curve = curve.unwrap_or_else(|| Curve::new(&path, raise_m, settings.roll_fix));

        let fidelity = f64::from(settings.spline_fidelity);
        let pieces = if desc.kind == TrackKind::Switch {
            (6.0 * fidelity).floor() * curve.cubic_count() as f64
        } else {
            let mut piece_m = wanted_piece_m(entered, straight, fidelity);
            if desc.is_uneven() {
                piece_m = piece_m.min(UNEVEN_PIECE_M);
            }
            // A length that is a whole number of pieces but for rounding gets no extra one.
            (curve.length_m() / piece_m - 1e-6).ceil().max(1.0)
        };
        Self {
            curve,
            ends,
            pieces: pieces as u32,
            start_lift_m: path.lifts_m(settings.roll_fix)[0],
        }
    }
}

fn wanted_piece_m(path: &PathDesc, straight: bool, fidelity: f64) -> f64 {
    let wanted_m = if path.radius_m != 0.0 {
        f64::from(path.radius_m.abs()) * 0.02 / fidelity
    } else if straight {
        return STRAIGHT_PIECE_M;
    } else {
        0.1 * path.start.distance(path.end)
    };
    wanted_m.clamp(2.0 / fidelity, 10.0 / fidelity)
}

impl TrackDesc {
    /// The most vertices that one piece of one path takes: two rails and the ballast, in strips.
    pub(crate) fn max_vertices_per_piece(&self) -> usize {
        4 * self.outlines().rail.len() + 10
    }
}

fn check_limits(desc: &TrackDesc, paths: &[ShapePath]) -> Result<()> {
    let mut sleepers = 0.0;
    let mut vertices = 0;
    for path in paths {
        let length_m = path.curve.length_m();
        check_magnitude(
            Term("path-length", "the length of a path"),
            length_m,
            MAX_PATH_LENGTH_M,
        )?;
        sleepers += desc
            .sleepers
            .map_or(0.0, |sleepers| length_m / f64::from(sleepers.step_m));
        vertices += path.pieces as usize * desc.max_vertices_per_piece();
    }
    let counts = [
        (
            Term("of-sleepers", "sleepers"),
            sleepers as usize,
            MAX_SLEEPERS,
        ),
        (
            Term("of-vertices", "vertices"),
            vertices,
            MAX_TRACK_VERTICES,
        ),
    ];
    match counts.into_iter().find(|(_, count, limit)| count > limit) {
        Some((what, count, limit)) => Err(Error::Limit(phrase!(
            "track-needs",
            "the track needs {number} {what}, past the limit of {limit}",
            number = count,
            what,
            limit
        ))),
        None => Ok(()),
    }
}

impl TrackDesc {
    /// Says so if its buckle is left out for want of room.
    pub(crate) fn flaw_of_buckle(&self) -> Option<Phrase> {
        let buckle = self.buckle.filter(|_| self.kind == TrackKind::Plain)?;
        let shape = Shape::new(self, Settings::default()).ok()?;
        let (desc, curve) = (self, &shape.paths[0].curve);
        let (needed_m, length_m) = (
            2.0 * Welded { desc, curve }.size(buckle).1,
            curve.length_m(),
        );
        (length_m < needed_m).then(|| {
            phrase!(
                "buckle-too-long",
                "`buckle` is not used: it needs {needed} m of track, and this has {length} m",
                needed = format!("{needed_m:.1}"),
                length = format!("{length_m:.1}")
            )
        })
    }
}
