//! Turnouts and crossings to order, laid out as sceneries do it.

pub(super) mod strategies;

use std::sync::{Arc, LazyLock};

use glam::{DVec3, dvec3};
use maszyna_track::*;

use crate::support::{arc, track};

/// The plain track that leads to and from a layout.
const APPROACH_M: f64 = 9.0;
/// Where a blade is this far from its stock rail, a flange passes behind its head.
const CLEAR_M: f64 = 0.131;

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Switch(Switch),
    /// Either track may have a joint in the crossing, and the second may be curved.
    Diamond {
        angle_deg: f64,
        joints: [Option<f64>; 2],
        curvature_per_m: f64,
    },
    /// Three or four straight tracks: the heading of each, and how far it passes from the middle.
    Knot([Option<(f64, f64)>; 4]),
    /// Its switches meet in the middle, or have short plain tracks between them.
    Slip {
        one_in: f64,
        double: bool,
        has_middle: bool,
    },
    /// The two lines are so many gauges apart.
    Scissors {
        radius_m: f64,
        gauges_apart: f64,
    },
    /// A switch to the right that ends just past its blades, and one to the left that starts there.
    DoubleSwitch {
        radius_m: f64,
        between_m: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Switch {
    /// That of the branch, were the main path straight.
    pub(super) radius_m: f64,
    /// How much of that curvature both paths have besides: -0.5 is symmetric, -1 swaps the paths.
    pub(super) bend: f64,
    /// Its length over the distance to its frog. Below 1, the frog lies on the plain tracks.
    pub(super) length: f64,
    pub(super) pieces: bool,
    /// The heel, over the distance at which the blade is clear; and the throw.
    pub(super) blades: Option<(f64, f32)>,
    pub(super) movable_nose: bool,
}

impl Switch {
    pub(super) const USUAL: Self = Self {
        radius_m: 300.0,
        bend: 0.0,
        length: 1.13,
        pieces: false,
        blades: None,
        movable_nose: false,
    };
}

/// A shape, and how it lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    pub(super) gauge_m: f64,
    pub(super) mirrored: bool,
    pub(super) yaw_rad: f64,
    pub(super) far_m: f64,
    /// All its rails lie in one plane, which rises by these along it and across it.
    pub(super) gradient: f64,
    pub(super) cant: f64,
    pub(super) uneven: bool,
    pub(super) rails: Rails,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rails {
    BuiltIn,
    Light,
    Grooved,
    /// Grooved on the track that runs along +z, and built in on those that cross it.
    Mixed,
}

pub(super) static GROOVED: LazyLock<Arc<RailProfile>> = LazyLock::new(|| {
    let text = include_str!("../../../../demo/models/tory/railprofile_tram.txt");
    Arc::new(RailProfile::parse(text).unwrap())
});

/// A place and a heading, from which paths are drawn one after another.
#[derive(Clone, Copy)]
struct Pen(DVec3, f64);

impl Pen {
    const START: Self = Self(DVec3::ZERO, 0.0);

    /// Draws a path that curves to the right, and moves to its end.
    fn draw(&mut self, length_m: f64, curvature_per_m: f64) -> PathDesc {
        let Self(start, yaw_rad) = *self;
        let path = match curvature_per_m {
            0.0 => PathDesc::straight(
                start,
                start + dvec3(-yaw_rad.sin(), 0.0, yaw_rad.cos()) * length_m,
            ),
            _ => arc(start, yaw_rad, length_m, length_m * curvature_per_m),
        };
        *self = Self(path.end, yaw_rad + length_m * curvature_per_m);
        path
    }

    fn moved(mut self, length_m: f64, curvature_per_m: f64) -> Self {
        self.draw(length_m, curvature_per_m);
        self
    }

    fn turned(self) -> Self {
        Self(self.0, self.1 + std::f64::consts::PI)
    }

    fn plain(&mut self, length_m: f64, curvature_per_m: f64) -> TrackDesc {
        track(
            TrackKind::Plain,
            &[self.draw(length_m, curvature_per_m)],
            "",
        )
    }

    /// A switch, and the pens at the ends of its paths.
    fn switch(self, length_m: f64, curvatures_per_m: [f64; 2]) -> (TrackDesc, [Self; 2]) {
        let mut pens = [self; 2];
        let paths = [0, 1].map(|path| pens[path].draw(length_m, curvatures_per_m[path]));
        (track(TrackKind::Switch, &paths, ""), pens)
    }
}

/// How far from the toe a branch has moved aside by a distance.
fn reach_m(aside_m: f64, radius_m: f64) -> f64 {
    (2.0 * aside_m * radius_m).sqrt()
}

fn switch(shape: Switch, gauge_m: f64) -> Vec<TrackDesc> {
    let frog_m = reach_m(gauge_m, shape.radius_m);
    let curvatures = [shape.bend, shape.bend + 1.0].map(|share| share / shape.radius_m);
    let (mut desc, mut ends) = Pen::START.switch(frog_m * shape.length, curvatures);
    desc.movable_nose = shape.movable_nose;
    if let Some((heel, throw_m)) = shape.blades {
        desc.blades.heel_m = (heel * reach_m(CLEAR_M, shape.radius_m)) as f32;
        desc.blades.throw_m = throw_m;
    }
    if shape.pieces {
        let mut pen = Pen::START;
        let pieces =
            [0.55, 0.45].map(|share| pen.draw(share * frog_m * shape.length, curvatures[1]));
        desc.pieces[1] = Some(pieces.into());
    }
    let mut all = vec![desc, Pen::START.turned().plain(APPROACH_M, 0.0)];
    all.extend([0, 1].map(|path| ends[path].plain(APPROACH_M + 0.3 * frog_m, curvatures[path])));
    all
}

/// How far from the middle of a diamond its sharp corners are.
fn corner_m(gauge_m: f64, angle_rad: f64) -> f64 {
    gauge_m / 2.0 / (angle_rad / 2.0).sin()
}

fn diamond(
    angle_rad: f64,
    joints: [Option<f64>; 2],
    curvature_per_m: f64,
    gauge_m: f64,
) -> Vec<TrackDesc> {
    let half_m = corner_m(gauge_m + 0.5, angle_rad) + APPROACH_M;
    // Its angle changes by a quarter at most.
    let most_per_m = angle_rad / 4.0 / half_m;
    let lines = [
        (0.0, 0.0),
        (angle_rad, curvature_per_m.clamp(-most_per_m, most_per_m)),
    ];
    let mut all = Vec::new();
    for ((yaw_rad, curvature), joint) in lines.into_iter().zip(joints) {
        let mut pen = Pen(DVec3::ZERO, yaw_rad).moved(-half_m, curvature);
        let first_m = joint.map_or(2.0 * half_m, |joint| {
            half_m + joint * corner_m(gauge_m, angle_rad)
        });
        all.push(pen.plain(first_m, curvature));
        all.extend(joint.map(|_| pen.plain(2.0 * half_m - first_m, curvature)));
    }
    all
}

fn knot(lines: [Option<(f64, f64)>; 4]) -> Vec<TrackDesc> {
    const HALF_M: f64 = 24.0;
    let line = |(heading_deg, aside_m): (f64, f64)| {
        let yaw_rad = heading_deg.to_radians();
        let middle = dvec3(yaw_rad.cos(), 0.0, yaw_rad.sin()) * aside_m;
        Pen(middle, yaw_rad)
            .moved(-HALF_M, 0.0)
            .plain(2.0 * HALF_M, 0.0)
    };
    lines.into_iter().flatten().map(line).collect()
}

fn slip(angle_rad: f64, double: bool, has_middle: bool, gauge_m: f64) -> Vec<TrackDesc> {
    // The toes stand where the inner rails are 0.27 m apart.
    let toe_m = corner_m(gauge_m - 0.27, angle_rad);
    let radius_m = toe_m / (angle_rad / 2.0).tan();
    let short_m = if has_middle {
        corner_m(0.12, angle_rad)
    } else {
        0.0
    };
    let curve_m = radius_m * angle_rad / 2.0 - short_m;
    let mut all = Vec::new();
    let half_turn = std::f64::consts::PI;
    let arms = [
        (0.0, 1.0),
        (angle_rad + half_turn, -1.0),
        (angle_rad, -1.0),
        (half_turn, 1.0),
    ];
    for (arm, (yaw_rad, hand)) in arms.into_iter().enumerate() {
        let toe = Pen(DVec3::ZERO, yaw_rad).moved(-toe_m, 0.0);
        all.push(toe.turned().plain(APPROACH_M, 0.0));
        let (mut main, mut curve) = (toe, toe);
        let paths = [
            main.draw(toe_m - short_m, 0.0),
            curve.draw(curve_m, hand / radius_m),
        ];
        let is_switch = double || arm < 2;
        all.push(match is_switch {
            true => track(TrackKind::Switch, &paths, ""),
            false => track(TrackKind::Plain, &paths[..1], ""),
        });
        if has_middle && arm % 2 == 0 {
            all.push(main.plain(2.0 * short_m, 0.0));
            all.extend(is_switch.then(|| curve.plain(2.0 * short_m, hand / radius_m)));
        }
    }
    all
}

fn scissors(radius_m: f64, apart_m: f64, gauge_m: f64) -> Vec<TrackDesc> {
    let length_m = Switch::USUAL.length * reach_m(gauge_m, radius_m);
    let (sin, cos) = (length_m / radius_m).sin_cos();
    let diagonal_m = (apart_m - 2.0 * radius_m * (1.0 - cos)) / sin;
    let whole_m = 2.0 * radius_m * sin + diagonal_m * cos;
    let mut all = Vec::new();
    for (x, hand) in [(0.0, 1.0), (-apart_m, -1.0)] {
        let near = Pen(DVec3::X * x, 0.0);
        let (first, [mut main, mut branch]) = near.switch(length_m, [0.0, hand / radius_m]);
        let far = near.moved(whole_m, 0.0).turned();
        all.extend([first, far.switch(length_m, [0.0, -hand / radius_m]).0]);
        all.extend([
            main.plain(whole_m - 2.0 * length_m, 0.0),
            branch.plain(diagonal_m, 0.0),
        ]);
        all.extend([near, far].map(|toe| toe.turned().plain(APPROACH_M, 0.0)));
    }
    all
}

fn double_switch(radius_m: f64, between_m: f64, gauge_m: f64) -> Vec<TrackDesc> {
    let (short_m, long_m) = (
        1.6 * reach_m(CLEAR_M, radius_m),
        Switch::USUAL.length * reach_m(gauge_m, radius_m),
    );
    let (first, [mut main, mut branch]) = Pen::START.switch(short_m, [0.0, 1.0 / radius_m]);
    let mut all = vec![
        first,
        Pen::START.turned().plain(APPROACH_M, 0.0),
        branch.plain(long_m, 1.0 / radius_m),
    ];
    all.extend((between_m > 0.0).then(|| main.plain(between_m, 0.0)));
    let (second, ends) = main.switch(long_m, [0.0, -1.0 / radius_m]);
    all.push(second);
    all.extend(ends.map(|mut end| end.plain(APPROACH_M, 0.0)));
    all
}

impl Layout {
    /// Of standard gauge, level and even, and along +z from the origin.
    pub(super) fn of(shape: Shape) -> Self {
        Self {
            shape,
            gauge_m: 1.435,
            mirrored: false,
            yaw_rad: 0.0,
            far_m: 0.0,
            gradient: 0.0,
            cant: 0.0,
            uneven: false,
            rails: Rails::BuiltIn,
        }
    }

    pub(super) fn descs(&self) -> Vec<TrackDesc> {
        let gauge_m = self.gauge_m;
        let mut all = match self.shape {
            Shape::Switch(shape) => switch(shape, gauge_m),
            Shape::Diamond {
                angle_deg,
                joints,
                curvature_per_m,
            } => diamond(angle_deg.to_radians(), joints, curvature_per_m, gauge_m),
            Shape::Knot(lines) => knot(lines),
            Shape::Slip {
                one_in,
                double,
                has_middle,
            } => slip(one_in.recip().atan(), double, has_middle, gauge_m),
            Shape::Scissors {
                radius_m,
                gauges_apart,
            } => scissors(radius_m, gauges_apart * gauge_m, gauge_m),
            Shape::DoubleSwitch {
                radius_m,
                between_m,
            } => double_switch(radius_m, between_m, gauge_m),
        };
        let light = RailProfile::parse(include_str!("../../../data/railprofile_light.txt"));
        let light = Arc::new(light.unwrap());
        for desc in &mut all {
            let is_along_z = desc.paths[0].start.x == 0.0 && desc.paths[0].end.x == 0.0;
            desc.profile = match self.rails {
                Rails::Light => Some(light.clone()),
                Rails::Grooved => Some(GROOVED.clone()),
                Rails::Mixed if is_along_z => Some(GROOVED.clone()),
                _ => None,
            };
            for path in &mut desc.paths[..desc.kind.entered_paths()] {
                *path = self.placed(*path);
            }
            for pieces in desc.pieces.iter_mut().flatten() {
                *pieces = pieces.iter().map(|&piece| self.placed(piece)).collect();
            }
            desc.width_m = gauge_m as f32;
            if self.uneven {
                let text = if desc.kind == TrackKind::Switch {
                    "18;35"
                } else {
                    "18"
                };
                desc.uneven = Uneven::parse(text, desc.kind.uneven_layout().unwrap()).0;
            }
        }
        all
    }

    fn placed(&self, flat: PathDesc) -> PathDesc {
        let mirror = dvec3(if self.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let rise = |way: DVec3| self.gradient * way.z + self.cant * way.x;
        let turned = |way: DVec3| {
            (way * mirror)
                .with_y(rise(way * mirror))
                .rotate_y(self.yaw_rad)
        };
        // The roll fix would raise a canted end out of the plane.
        let end = |point: DVec3, control: DVec3| {
            let heading = control.normalize_or((flat.end - flat.start).normalize()) * mirror;
            let roll_rad = -rise(heading.cross(DVec3::Y)).atan();
            let home = dvec3(self.far_m, 0.2 - 0.75 * roll_rad.sin().abs(), -self.far_m);
            (home + turned(point), roll_rad.to_degrees() as f32)
        };
        let mut path = flat;
        (path.start, path.start_roll_deg) = end(flat.start, flat.start_control);
        (path.end, path.end_roll_deg) = end(flat.end, -flat.end_control);
        (path.start_control, path.end_control) =
            (turned(flat.start_control), turned(flat.end_control));
        path.radius_m = flat.radius_m.abs();
        path
    }
}
