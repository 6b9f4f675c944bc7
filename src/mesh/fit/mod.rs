//! Meshes that are fitted to an error by measuring it.
//!
//! A [`Fitter`] draws a portion of a track with the simplest rail profile that the error allows.
//! `rows` then measures which of the drawn rings can go, and `merged` joins the rest to other
//! tracks' for one draw call.

mod merged;
mod portion;
mod rows;

use std::sync::Arc;

use smallvec::SmallVec;

use super::chunk::{Chunk, Primitive};
use super::kernel::{Buffer, Scratch};
use super::options::{MeshOptions, MeshRequest, Parts, Topology};
use super::parts::{Detail, Form, List, Mesh, Part, Simplified};
use super::plan::describe;
use crate::network::{Snapshot, Track};
use crate::track::TrackKind;
use crate::turnouts::rails::Rails;
pub use merged::{BatchPart, Merged};
pub use portion::Layer;
pub(crate) use portion::{Portion, Share};
use rows::Rows;

/// The finest form of a switch is this near the true rails. Its six pieces alone would leave wheels
/// some centimetres beside them.
pub(crate) const SWITCH_TOLERANCE_M: f64 = 0.005;
/// No real switch is longer, and a longer one would take too many rings.
const LONGEST_SWITCH_M: f64 = 500.0;
/// The share of the error that a rail's profile may take.
const PROFILE_SHARE: f64 = 0.6;
/// Once a profile is this far from the full one, so is the cap on a rail's end from its sides.
const CAPS_BELOW_M: f64 = 0.045;
/// From this error on, bounds leave out rings before any is drawn, and take this share of it.
const BOUNDS_FROM_M: f64 = 0.6;
const BOUNDS_SHARE: f64 = 0.4;
/// The error that a bed keeps for itself, where it also stands in for the rails.
const BED_ALONE_M: f64 = 0.1;

/// The error from which a track's bed stands in for its rails; `None` if it has no bed.
pub(crate) fn rails_vanish_from_m(track: &Track) -> Option<f64> {
    /// How far a rail's foot reaches past the gauge line, and a switch's bed sags.
    const FOOT_M: f64 = 0.12;
    const SAG_M: f64 = 0.03;
    track
        .ballast_material()
        .filter(|_| track.desc().kind.is_rail())?;
    let sizes = track.paths().iter().flat_map(|path| path.sizes);
    let gaps_m = sizes.map(|at| at.top_m.abs() + (FOOT_M - at.shoulder_m).max(0.0));
    Some(gaps_m.fold(0.0, f64::max) + SAG_M + BED_ALONE_M)
}

fn finest(track: &Track) -> Detail {
    let is_short = || (track.paths().iter()).all(|path| path.length_m() <= LONGEST_SWITCH_M);
    let is_switch = track.desc().kind == TrackKind::Switch && is_short();
    Detail {
        tolerance_m: is_switch.then_some(SWITCH_TOLERANCE_M),
        ..Detail::default()
    }
}

/// The memory that one thread fits meshes with.
pub(crate) struct Fitter {
    /// The caller's, and the same with each ring once, as the kernel draws them.
    form: MeshOptions,
    options: MeshOptions,
    list: List,
    scratch: Box<Scratch>,
    /// With a track that has the full profile, which keeps its address from being used again.
    profiles: Vec<(Arc<Track>, Simplified)>,
    bytes: Vec<u8>,
    rows: Rows,
}

/// What is left of an error once the form to draw is chosen.
struct Allowance {
    /// For leaving out rings; `None` if all must stay.
    error_m: Option<f32>,
    has_caps: bool,
}

impl Fitter {
    pub(crate) fn new(form: MeshOptions) -> Self {
        Self {
            form,
            options: MeshOptions {
                topology: Topology::Indexed,
                ..form
            },
            list: List::default(),
            scratch: Box::default(),
            profiles: Vec::new(),
            bytes: Vec::new(),
            rows: Rows::default(),
        }
    }

    /// About what a track has of each layer and material, in its finest form. This carves no rail and
    /// lays no timber.
    pub(crate) fn shares(&mut self, track: &Arc<Track>) -> SmallVec<[Share; 4]> {
        self.list.clear();
        let (mut request, has_timbers) = (MeshRequest::new(track), track.built.has_timbers);
        if has_timbers {
            request.parts = Parts::Meshes;
        }
        let detail = Detail {
            is_uncarved: true,
            ..finest(track)
        };
        self.list.add_some(track, &request, detail, |_, _| true);
        let mut shares = Share::all(&self.list.parts, &self.form);
        if track.built.rails.as_deref().is_some_and(Rails::is_crossed) {
            shares.iter_mut().for_each(Share::carve);
        }
        shares.extend(has_timbers.then(|| Share::of_timbers(track)));
        shares
    }

    /// Adds a portion of a track, with no face further than `error_m` from its finest form.
    pub(crate) fn add(
        &mut self,
        (snapshot, track): (&Snapshot, &Arc<Track>),
        request: &MeshRequest,
        portion: Portion,
        error_m: f64,
        merged: &mut Merged,
    ) {
        let (mut detail, allowance) = self.choose(track, portion, error_m);
        match portion.layer {
            Layer::Sleepers => detail.timbers = snapshot.timbers(track.id()),
            Layer::Bed => detail.is_uncarved = true,
            Layer::Surface => {}
        }
        self.rows.may_slide = portion.layer == Layer::Surface;
        self.list.clear();
        let picks = |role, material| portion.holds(role, material);
        let entry = self.list.add_some(track, request, detail, picks);
        let mesh = self.list.mesh(&entry);
        let describe = |part| describe(track.id(), part, 0, &self.options);
        let chunks: SmallVec<[Chunk; 16]> = mesh.parts.iter().map(describe).collect();

        self.bytes.clear();
        self.bytes
            .resize(chunks.iter().map(|chunk| chunk.size_bytes).sum(), 0);
        let mut rest = self.bytes.as_mut_slice();
        let mut buffers: SmallVec<[Buffer; 16]> = (chunks.iter())
            .filter_map(|chunk| rest.split_off_mut(..chunk.size_bytes).map(Buffer::from))
            .collect();
        self.scratch
            .draw(&mesh, &chunks, &self.options, &mut buffers);
        drop(buffers);

        let (mut rest, form) = (self.bytes.as_slice(), &self.form);
        for (part, chunk) in mesh.parts.iter().zip(&chunks) {
            let bytes;
            (bytes, rest) = rest.split_at(chunk.size_bytes);
            merged.add_part(chunk, |merged| match (part.form, chunk.primitive) {
                (Form::Rings { .. }, _) => {
                    let drawn = (&mesh, part, bytes);
                    add_rings(&mut self.rows, drawn, &allowance, form, merged);
                }
                (_, Primitive::Matrices) => merged.add_matrices(bytes),
                _ => merged.add_fan(bytes, form),
            });
        }
    }

    fn choose(
        &mut self,
        track: &Arc<Track>,
        portion: Portion,
        error_m: f64,
    ) -> (Detail, Allowance) {
        let mut detail = finest(track);
        detail.span_m = portion.span_m(track);
        let mut allowance = Allowance {
            error_m: None,
            has_caps: true,
        };
        // A road's surface and its verges are in two batches, and must keep the rings that they share.
        if !track.desc().kind.is_rail() || portion.layer == Layer::Sleepers {
            return (detail, allowance);
        }
        let mut left_m = error_m;
        if portion.layer == Layer::Surface {
            left_m -= detail.choose_turnout(track, error_m);
            let simplified = self.profile(track, left_m * PROFILE_SHARE);
            left_m -= simplified.errors_m.start;
            allowance.has_caps = simplified.errors_m.start < CAPS_BELOW_M;
            detail.profile = Some(simplified.profile.clone());
        } else if let Some(from_m) = rails_vanish_from_m(track) {
            left_m = error_m.min(BED_ALONE_M) + (error_m - from_m).max(0.0);
        }
        if left_m >= BOUNDS_FROM_M {
            detail.error_m = Some(left_m * BOUNDS_SHARE);
            detail.is_plain = true;
            left_m *= 1.0 - BOUNDS_SHARE;
        }
        allowance.error_m = Some(left_m as f32);
        (detail, allowance)
    }

    fn profile(&mut self, track: &Arc<Track>, error_m: f64) -> &Simplified {
        let full = track.desc().outlines();
        let known = self.profiles.iter().position(|(owner, simplified)| {
            std::ptr::eq(owner.desc().outlines().rail, full.rail)
                && simplified.errors_m.contains(&error_m)
        });
        let index = known.unwrap_or_else(|| {
            // A host may give each track a profile of its own.
            self.profiles.truncate(31);
            self.profiles
                .push((track.clone(), Simplified::new(full, error_m)));
            self.profiles.len() - 1
        });
        &self.profiles[index].1
    }
}

/// Adds the rings of one drawn part that must stay. A carved rail goes strand by strand.
fn add_rings(
    rows: &mut Rows,
    (mesh, part, bytes): (&Mesh, &Part, &[u8]),
    allowance: &Allowance,
    form: &MeshOptions,
    merged: &mut Merged,
) {
    let Form::Rings {
        first_ring,
        pieces,
        points,
        sheets,
    } = part.form
    else {
        return;
    };
    let carved = mesh.carved(part);
    let stations = carved.map_or_else(|| mesh.stations(part.path), |carved| carved.0);
    let distances_m = (first_ring..=first_ring + pieces).map(|ring| stations.s_m(ring));
    rows.load(bytes, &form.layout, [points, sheets], distances_m);

    let Some((_, carves)) = carved else {
        rows.thin(0..pieces + 1, allowance.error_m);
        return merged.add_rows(rows, bytes, form);
    };
    let mut first = 0;
    for run in carves.chunk_by(|a, b| a.facing == b.facing) {
        let (facing, end) = (run[0].facing, first + run.len());
        // A cap is the two rings next to its strand. A third only leads on to the next strand.
        let (rings, error_m) = match facing {
            0.0 => (first..end, allowance.error_m),
            _ if !allowance.has_caps => (0..0, None),
            ..0.0 => (end.saturating_sub(2).max(first)..end, None),
            _ => (first..end.min(first + 2), None),
        };
        if rings.len() > 1 {
            rows.thin(rings, error_m);
            merged.add_rows(rows, bytes, form);
        }
        first = end;
    }
}
