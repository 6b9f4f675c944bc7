//! The parts of all the tracks in a plan.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::carved::Carvings;
use super::detail::Detail;
use super::division::Division;
use super::mesh::Mesh;
use super::outline::Simplified;
use super::part::{Body, Draft, Form, Part, Sweep};
use super::road::Fan;
use super::sleepers::Instances;
use super::{railway, road};
use crate::mesh::chunk::Role;
use crate::mesh::options::{MeshOptions, MeshRequest, Parts};
use crate::network::{Snapshot, Track};
use crate::track::{Material, Outlines, RailProfile, TrackKind};
use crate::turnouts::Timbers;
use crate::turnouts::rails::Rail;

/// A requested track, and where its data lies in a [`List`].
#[derive(Debug)]
pub(crate) struct Entry {
    track: Arc<Track>,
    request: MeshRequest,
    pub(crate) parts: Range<usize>,
    first_spacing: usize,
    /// What stands in for the track's own at a level of detail.
    profile: Option<Arc<RailProfile>>,
    span_m: Option<[f64; 2]>,
    timbers: Option<Arc<Timbers>>,
}

impl Entry {
    fn outlines(&self) -> Outlines<'_> {
        match &self.profile {
            Some(profile) => Outlines::of(Some(profile)),
            None => self.track.desc().outlines(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) parts: Vec<Part>,
    sweeps: Vec<Sweep>,
    division: Division,
    carvings: Carvings,
    /// By the address of the full profile's points, which the snapshot keeps while the list is made.
    simplified: FxHashMap<usize, Simplified>,
    /// Kept for its memory alone.
    drafted: Vec<(Role, Option<Material>, Range<usize>)>,
}

impl Parts {
    fn include(self, role: Role) -> bool {
        match self {
            Self::All => true,
            Self::Meshes => !Instances::ROLES.contains(&role),
            Self::Blades => matches!(role, Role::Blade | Role::MovableNose),
            Self::Sleepers => Instances::ROLES.contains(&role),
        }
    }
}

impl List {
    /// With room for the parts of so many ordinary tracks, a few switches among them.
    pub(crate) fn for_tracks(count: usize) -> Self {
        let mut list = Self::default();
        list.parts.reserve(4 * count);
        list.sweeps.reserve(5 * count);
        list.division.spacings.reserve(2 * count);
        list
    }

    /// How many rings stand at distances of their own.
    pub(crate) fn listed_rings(&self) -> usize {
        self.division.listed.len() + self.carvings.rings.len()
    }

    /// Forgets its tracks, and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.parts.clear();
        self.sweeps.clear();
        self.division.spacings.clear();
        self.division.listed.clear();
        self.carvings.distances_m.clear();
        self.carvings.rings.clear();
        self.simplified.clear();
    }

    /// Adds the requested parts of a track, in the simulator's order.
    #[inline]
    pub(crate) fn add(
        &mut self,
        (snapshot, track): (&Snapshot, &Arc<Track>),
        request: &MeshRequest,
        options: &MeshOptions,
    ) -> Entry {
        let has_timbers = request.parts.include(Role::Timbers);
        let mut detail = Detail {
            timbers: has_timbers.then(|| snapshot.timbers(track.id())).flatten(),
            tolerance_m: options.tolerance_mm.map(|mm| mm / 1000.0),
            ..Detail::default()
        };
        if let Some(error_m) = options.error_mm.map(|mm| mm / 1000.0) {
            let mut left_m = error_m;
            if track.desc().kind.is_rail() {
                let full = track.desc().outlines();
                let known = self.simplified.entry(full.rail.as_ptr().addr());
                let simplified = known.or_insert_with(|| Simplified::new(full, error_m / 2.0));
                // The profile has half of the error, unless it has no point left to lose.
                left_m -= match simplified.errors_m.end.is_finite() {
                    true => error_m / 2.0,
                    false => simplified.errors_m.start,
                };
                detail.profile = Some(simplified.profile.clone());
            }
            detail.error_m = Some((left_m - detail.choose_turnout(track, error_m)).max(0.0));
        }
        self.add_some(track, request, detail, |_, _| true)
    }

    /// Adds those of the requested parts that `wanted` picks by their role and material.
    #[inline]
    pub(crate) fn add_some(
        &mut self,
        track: &Arc<Track>,
        request: &MeshRequest,
        mut detail: Detail,
        wanted: impl Fn(Role, Option<Material>) -> bool,
    ) -> Entry {
        let wanted = |role, material| request.parts.include(role) && wanted(role, material);
        let mut entry = Entry {
            track: track.clone(),
            request: *request,
            parts: self.parts.len()..self.parts.len(),
            first_spacing: self.division.spacings.len(),
            profile: detail.profile.take(),
            span_m: detail.span_m,
            timbers: detail.timbers.take(),
        };
        let desc = track.desc();
        if desc.visible && request.parts != Parts::Sleepers {
            self.add_swept(&entry, &detail, wanted);
        }
        let mut add = |role, material, form| {
            if desc.visible && wanted(role, material) {
                self.parts.push(Part {
                    role,
                    path: 0,
                    material,
                    form,
                    body: Body::Swept(0..0),
                });
            }
        };
        let has_length = || {
            track
                .paths()
                .iter()
                .any(|path| path.line.curve.has_length())
        };
        if desc.kind == TrackKind::Crossing && desc.materials[0].is_some() && has_length() {
            let vertices = Fan::of(track).vertex_count();
            add(Role::Surface, desc.materials[0], Form::Fan { vertices });
        }
        for role in Instances::ROLES {
            let count = match wanted(role, None) {
                true => Instances::of(track, entry.timbers.as_deref(), role, entry.span_m).count(),
                false => 0,
            };
            if count > 0 {
                add(role, None, Form::Instances { count });
            }
        }
        entry.parts.end = self.parts.len();
        entry
    }

    fn add_swept(
        &mut self,
        entry: &Entry,
        detail: &Detail,
        wanted: impl Fn(Role, Option<Material>) -> bool,
    ) {
        let (track, request, first_sweep) = (&*entry.track, &entry.request, self.sweeps.len());
        let laid = track.built.rails.as_deref().filter(|_| !detail.is_plain);
        let carved = laid
            .filter(|_| !detail.is_uncarved)
            .map_or(&[][..], |laid| laid.carved(&track.bare));
        self.drafted.clear();
        let mut draft = Draft {
            parts: &mut self.drafted,
            sweeps: &mut self.sweeps,
        };
        match track.desc().kind {
            TrackKind::Plain | TrackKind::Turntable => railway::plain(&mut draft, track),
            TrackKind::Switch => railway::switch(&mut draft, track, request),
            TrackKind::Road | TrackKind::River => road::road(&mut draft, track),
            TrackKind::Crossing => road::crossing(&mut draft, track),
            TrackKind::Tributary => {}
        }
        self.division
            .add(track, &self.sweeps[first_sweep..], laid, detail);

        let (paths, outlines) = (track.paths(), entry.outlines());
        for (role, material, range) in &self.drafted {
            let sweeps = &self.sweeps[range.clone()];
            let (first, last) = (&sweeps[0], &sweeps[sweeps.len() - 1]);
            let has_length = |sweep: &Sweep| paths[sweep.path].line.curve.has_length();
            if material.is_none()
                || !wanted(*role, *material)
                || !has_length(first)
                || !has_length(last)
                || carved
                    .iter()
                    .any(|rail| rail.path == first.path && rail.role(track) == *role)
            {
                continue;
            }
            let spacing = &self.division.spacings[entry.first_spacing + first.path];
            let stations = spacing.stations(&paths[first.path], &self.division.listed);
            let on_first_path = sweeps.iter().rfind(|sweep| sweep.path == first.path);
            let end_m = on_first_path.unwrap_or(first).span_m[1];
            let [first_ring, last_ring] = stations.rings([first.span_m[0], end_m]);
            self.parts.push(Part {
                role: *role,
                path: first.path,
                material: *material,
                form: Form::Rings {
                    first_ring,
                    pieces: last_ring - first_ring,
                    points: first.shape.points(outlines),
                    sheets: last.path - first.path + 1,
                },
                body: Body::Swept(range.clone()),
            });
        }
        self.add_carved(entry, carved, wanted);
    }

    fn add_carved(
        &mut self,
        entry: &Entry,
        carved: &[Rail],
        wanted: impl Fn(Role, Option<Material>) -> bool,
    ) {
        let (track, request, outlines) = (&*entry.track, &entry.request, entry.outlines());
        let drawn = carved.iter().enumerate();
        for (index, rail) in drawn.filter(|(_, rail)| !rail.strands.is_empty()) {
            let (role, material) = (rail.role(track), track.desc().materials[rail.path]);
            if material.is_none() || !wanted(role, material) {
                continue;
            }
            let spacing = &self.division.spacings[entry.first_spacing + rail.path];
            let stations = spacing.stations(&track.paths()[rail.path], &self.division.listed);
            let outline = rail.outline(outlines.rail);
            let mut rings = self
                .carvings
                .add((track, request), rail, stations, &outline);
            if let Some(span_m) = entry.span_m {
                rings = self.carvings.clip(rings, span_m);
                if rings.len() < 2 {
                    continue;
                }
            }
            self.parts.push(Part {
                role,
                path: rail.path,
                material,
                form: Form::Rings {
                    first_ring: 0,
                    pieces: rings.len() - 1,
                    points: outline.len(),
                    sheets: 1,
                },
                body: Body::Carved(index, rings),
            });
        }
    }

    #[inline]
    pub(crate) fn mesh<'a>(&'a self, entry: &'a Entry) -> Mesh<'a> {
        Mesh {
            track: &entry.track,
            request: &entry.request,
            parts: &self.parts[entry.parts.clone()],
            span_m: entry.span_m,
            timbers: entry.timbers.as_deref(),
            outlines: entry.outlines(),
            spacings: &self.division.spacings[entry.first_spacing..],
            sweeps: &self.sweeps,
            listed: &self.division.listed,
            carvings: &self.carvings,
        }
    }
}
