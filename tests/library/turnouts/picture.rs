//! Rails seen from above, to see what a failure is. `MZT_PICTURES` names the folder for them.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use maszyna_track::*;

use super::gauge_line::gauge_point;
use super::routes::{Route, Routes, SIDES};
use super::triangles::Triangle;

const SIZE: [usize; 2] = [1600, 900];

/// What a picture shows. Its route runs to the right.
pub(super) struct View<'a> {
    pub(super) route: Route<'a>,
    /// The path that all switches are set to.
    pub(super) set_to: usize,
    pub(super) centre: DVec3,
    /// Along the route and across it.
    pub(super) size_m: DVec2,
}

impl View<'_> {
    /// Writes `NAME.ppm`, if pictures are asked for. Each track has a colour, which is paler on
    /// what moves. The route's true gauge lines are dotted in black, and the centre has a red ring.
    pub(super) fn save(&self, routes: &Routes, name: &str) {
        let Some(folder) = std::env::var_os("MZT_PICTURES") else {
            return;
        };
        let line = self.route.line();
        let s_m = line.nearest_s_m(self.centre);
        let (forwards, top) = (line.direction(s_m), line.point(s_m));
        let pixels = dvec2(SIZE[0] as f64, SIZE[1] as f64);
        let project = |point: DVec3| {
            let (along, offset) = (forwards.xz().normalize(), (point - self.centre).xz());
            let flat = dvec2(along.dot(offset), along.perp_dot(offset));
            ((flat / self.size_m + 0.5) * pixels).extend(point.y - top.y - flat.x * forwards.y)
        };

        let mut canvas = Canvas(vec![(f64::MIN, DVec3::ONE); SIZE[0] * SIZE[1]]);
        let rails = routes.rails_near(
            [self.centre].into_iter(),
            self.size_m.length() / 2.0,
            Topology::Indexed,
        );
        let tracks = rails.chunk_by(|a, b| a.part.track == b.part.track);
        for (track, triangles) in tracks.enumerate() {
            for triangle in triangles
                .iter()
                .filter(|triangle| triangle.part.is_there_when_set_to(self.set_to))
            {
                canvas.fill(triangle.corners.map(project), colour(track, triangle));
                // An upright face has no area from above.
                if triangle.cross().normalize().y.abs() < 0.1 {
                    for edge in triangle.edges() {
                        canvas.line(edge.map(project), colour(track, triangle));
                    }
                }
            }
        }
        for s_m in self.route.whole().distances_m(self.size_m.x / 300.0) {
            for side in SIDES {
                canvas.dot(project(gauge_point(line, side, s_m).0).xy(), DVec3::ZERO);
            }
        }
        for degrees in 0..360 {
            canvas.dot(
                pixels / 2.0 + DVec2::from_angle(f64::from(degrees).to_radians()) * 40.0,
                DVec3::X,
            );
        }

        let mut bytes = format!("P6 {} {} 255\n", SIZE[0], SIZE[1]).into_bytes();
        bytes.extend(
            canvas
                .0
                .iter()
                .flat_map(|pixel| pixel.1.to_array())
                .map(|value| (value * 255.0) as u8),
        );
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(
            std::path::Path::new(&folder).join(format!("{name}.ppm")),
            bytes,
        )
        .unwrap();
    }
}

fn colour(track: usize, triangle: &Triangle) -> DVec3 {
    let hue = 2.4 * track as f64 + 0.5 * triangle.part.path as f64;
    let own = dvec3(hue.cos(), (hue + 2.1).cos(), (hue + 4.2).cos()) * 0.35 + 0.55;
    let paleness = if triangle.part.set_to.is_some() {
        0.5
    } else {
        0.0
    };
    own.lerp(DVec3::ONE, paleness) * (0.5 + 0.5 * triangle.cross().normalize().y.abs().powi(8))
}

/// The height and the colour of each pixel.
struct Canvas(Vec<(f64, DVec3)>);

impl Canvas {
    fn fill(&mut self, [a, b, c]: [DVec3; 3], colour: DVec3) {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        for y in low.y as usize..(high.y as usize + 1).min(SIZE[1]) {
            for x in low.x as usize..(high.x as usize + 1).min(SIZE[0]) {
                let [p, q, r] = [a, b, c].map(|corner| corner.xy() - dvec2(x as f64, y as f64));
                let areas = dvec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
                let weights = areas / areas.element_sum();
                if weights.min_element() >= 0.0 {
                    self.paint(
                        dvec3(x as f64, y as f64, weights.dot(dvec3(a.z, b.z, c.z))),
                        colour,
                    );
                }
            }
        }
    }

    fn line(&mut self, [start, end]: [DVec3; 2], colour: DVec3) {
        let steps = start.distance(end) as u32 + 1;
        for step in 0..=steps {
            self.paint(start.lerp(end, f64::from(step) / f64::from(steps)), colour);
        }
    }

    /// What lies well below the top of the rail is washed out.
    fn paint(&mut self, at: DVec3, colour: DVec3) {
        if (0.0..SIZE[0] as f64).contains(&at.x) && (0.0..SIZE[1] as f64).contains(&at.y) {
            let pixel = &mut self.0[at.y as usize * SIZE[0] + at.x as usize];
            if at.z > pixel.0 {
                *pixel = (
                    at.z,
                    colour.lerp(DVec3::ONE, if at.z < -0.1 { 0.8 } else { 0.0 }),
                );
            }
        }
    }

    fn dot(&mut self, at: DVec2, colour: DVec3) {
        self.paint(at.extend(f64::MAX), colour);
    }
}
