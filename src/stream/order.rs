//! An order for one batch, which any thread can build.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::DVec3;

use super::forest::Kind;
use super::parcel::{ABSENT, COARSEST_M, Parcel};
use crate::error::{Error, Result};
use crate::mesh::{Fitter, Merged, MeshOptions, MeshRequest, Portion};
use crate::network::Snapshot;

/// Two parcels of a track are built as one if their errors are within this factor.
const ALIKE: f32 = 1.3;

/// The memory that one thread builds with.
pub(super) struct Workbench {
    pub(super) fitter: Fitter,
    pub(super) merged: Merged,
}

impl Workbench {
    pub(super) fn new(form: MeshOptions) -> Self {
        Self {
            fitter: Fitter::new(form),
            merged: Merged::default(),
        }
    }

    /// Adds a parcel to `merged`.
    pub(super) fn add(&mut self, snapshot: &Snapshot, kind: Kind, parcel: &Parcel, origin: DVec3) {
        let Ok(track) = snapshot.shared_track(parcel.track) else {
            return;
        };
        let request = MeshRequest {
            track: parcel.track,
            origin,
            drive_m: parcel.drive_m.into(),
            parts: kind.layer.parts(),
        };
        let portion = Portion {
            layer: kind.layer,
            material: kind.material,
            rings: parcel.rings,
        };
        (self.fitter).add(
            (snapshot, track),
            &request,
            portion,
            parcel.error_m.into(),
            &mut self.merged,
        );
    }
}

pub(super) struct Order {
    pub(super) batch: u64,
    pub(super) kind: Kind,
    pub(super) origin: DVec3,
    pub(super) snapshot: Snapshot,
    /// Those that are drawn.
    pub(super) parcels: Vec<Parcel>,
    /// Under a ceiling, the size for which there is room. A larger mesh is built again, coarser.
    pub(super) most_bytes: Option<usize>,
    pub(super) is_claimed: AtomicBool,
    pub(super) built: OnceLock<Result<Merged>>,
}

impl Order {
    /// Builds it, unless another thread has begun to.
    pub(super) fn try_to_build(&self, workbench: &mut Workbench) {
        if !self.is_claimed.swap(true, Ordering::Relaxed) {
            let built = catch_unwind(AssertUnwindSafe(|| self.build(workbench)));
            self.built
                .get_or_init(|| built.map_err(|panic| Error::from_panic(&*panic)));
        }
    }

    fn build(&self, workbench: &mut Workbench) -> Merged {
        let mut parcels = self.parcels.clone();
        parcels.sort_unstable_by_key(|parcel| (parcel.track, parcel.rings));
        loop {
            workbench.merged.clear();
            let mut rest = parcels
                .iter()
                .filter(|parcel| parcel.error_m != ABSENT)
                .peekable();
            while let Some(&(mut run)) = rest.next() {
                let errors_m = run.error_m / ALIKE..=run.error_m * ALIKE;
                while let Some(next) = rest.next_if(|next| {
                    (next.track, next.rings[0]) == (run.track, run.rings[1])
                        && errors_m.contains(&next.error_m)
                }) {
                    (run.rings[1], run.error_m) = (next.rings[1], run.error_m.min(next.error_m));
                }
                workbench.add(&self.snapshot, self.kind, &run, self.origin);
            }
            let fits = (self.most_bytes).is_none_or(|most| workbench.merged.size_bytes() <= most);
            if fits || !coarsen(&mut parcels) {
                // A copy has no room to spare.
                return workbench.merged.clone();
            }
        }
    }
}

/// Tells whether any parcel had a coarser form.
fn coarsen(parcels: &mut [Parcel]) -> bool {
    let mut has_changed = false;
    for parcel in parcels
        .iter_mut()
        .filter(|parcel| parcel.error_m < COARSEST_M)
    {
        let level_m = parcel.level_m(2.0 * parcel.error_m + 0.002);
        has_changed |= std::mem::replace(&mut parcel.error_m, level_m) != level_m;
    }
    has_changed
}
