//! Which chunks a track has, in the simulator's order.

use arrayvec::ArrayVec;

use super::stations::{Division, Stations};
use super::{MeshRequest, Parts, Role, crossing, sleepers};
use crate::network::{Material, Track, TrackKind};

/// A switch has the most: three rails on each path, its trackbed and its sleepers.
pub(super) const MAX_CHUNKS: usize = 8;
pub(super) const BALLAST_POINTS: usize = 5;
pub(super) const SURFACE_POINTS: usize = 2;
pub(super) const VERGE_POINTS: usize = 3;

/// How a chunk's vertices are arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// Rings from `first_ring` on. Each holds `sheets` separate rows of `points`.
    Loft {
        first_ring: usize,
        pieces: usize,
        points: usize,
        sheets: usize,
    },
    /// A centre, and the rim's points with one repeated.
    Fan {
        vertices: usize,
    },
    Sleepers {
        count: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) role: Role,
    pub(super) path: usize,
    pub(super) material: Option<Material>,
    pub(super) form: Form,
}

/// A requested track, with its rings placed.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) track: &'a Track,
    pub(super) request: &'a MeshRequest,
    pub(super) division: &'a Division,
    pub(super) listed: &'a [f64],
}

impl<'a> Subject<'a> {
    pub(super) fn stations(self, path: usize) -> Stations<'a> {
        Stations::new(&self.track.paths()[path], self.division, self.listed)
    }

    pub(super) fn parts(self) -> ArrayVec<Part, MAX_CHUNKS> {
        let mut list = List {
            subject: self,
            parts: ArrayVec::new(),
        };
        if self.track.desc().visible {
            list.add_meshes();
            let count = sleepers::count(self.track);
            list.add(Role::Sleepers, 0, None, Form::Sleepers { count }, count > 0);
        }
        list.parts
    }
}

struct List<'a> {
    subject: Subject<'a>,
    parts: ArrayVec<Part, MAX_CHUNKS>,
}

impl List<'_> {
    fn add(
        &mut self,
        role: Role,
        path: usize,
        material: Option<Material>,
        form: Form,
        exists: bool,
    ) {
        let wanted = match self.subject.request.parts {
            Parts::All => true,
            Parts::Meshes => role != Role::Sleepers,
            Parts::Blades => role == Role::Blade,
            Parts::Sleepers => role == Role::Sleepers,
        };
        if wanted && exists {
            self.parts.push(Part {
                role,
                path,
                material,
                form,
            });
        }
    }

    fn add_loft(&mut self, role: Role, path: usize, material: Option<Material>, points: usize) {
        let (paths, stations) = (self.subject.track.paths(), self.subject.stations(path));
        let heel = || stations.blade_rings(&paths[path]).1;
        let (first_ring, last_ring) = match role {
            Role::Blade => (0, heel()),
            Role::ClosureRail => (heel(), stations.pieces()),
            _ => (0, stations.pieces()),
        };
        let sheets = if role == Role::Trackbed { 2 } else { 1 };
        let has_length = paths[path..path + sheets]
            .iter()
            .all(|path| path.line.curve.has_length());
        let form = Form::Loft {
            first_ring,
            pieces: last_ring - first_ring,
            points,
            sheets,
        };
        self.add(role, path, material, form, material.is_some() && has_length);
    }

    fn add_meshes(&mut self) {
        let track = self.subject.track;
        let desc = track.desc();
        let [first, second] = desc.materials;
        let rail_points = desc.outlines().rail.len();
        // A road leaves out a kerb of no width.
        let sizes = track.paths()[0].sizes[0];
        let verge = |width_m: f64| {
            second.filter(|_| {
                sizes.height_m >= 0.0 || width_m != 0.0 || desc.kind == TrackKind::River
            })
        };
        match desc.kind {
            TrackKind::Plain | TrackKind::Turntable => {
                self.add_loft(Role::Ballast, 0, track.ballast_material(), BALLAST_POINTS);
                self.add_loft(Role::RightRail, 0, first, rail_points);
                self.add_loft(Role::LeftRail, 0, first, rail_points);
            }
            TrackKind::Switch => {
                for (path, material) in desc.materials.into_iter().enumerate() {
                    for role in [Role::Blade, Role::ClosureRail, Role::StockRail] {
                        self.add_loft(role, path, material, rail_points);
                    }
                }
                self.add_loft(Role::Trackbed, 0, track.ballast_material(), BALLAST_POINTS);
            }
            TrackKind::Road | TrackKind::River => {
                self.add_loft(Role::Surface, 0, first, SURFACE_POINTS);
                self.add_loft(Role::RightVerge, 0, verge(sizes.slope_m), VERGE_POINTS);
                self.add_loft(Role::LeftVerge, 0, verge(sizes.shoulder_m), VERGE_POINTS);
            }
            TrackKind::Crossing => {
                for &path in crossing::rim_paths(track) {
                    self.add_loft(Role::LeftVerge, path, verge(sizes.shoulder_m), VERGE_POINTS);
                }
                let form = Form::Fan {
                    vertices: crossing::fan_vertices(self.subject),
                };
                let has_length = track
                    .paths()
                    .iter()
                    .any(|path| path.line.curve.has_length());
                self.add(Role::Surface, 0, first, form, first.is_some() && has_length);
            }
            TrackKind::Tributary => {}
        }
    }
}
