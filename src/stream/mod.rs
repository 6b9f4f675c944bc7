//! What cameras need: all the track in range, within a pixel, in few draw calls.
//!
//! `filing` cuts tracks into `parcel`s and files them in the `forest`, which has a `tree` of tiles for
//! each kind of batch. In each frame, the `camera`s judge the tiles, the `schedule` chooses which to
//! build again within its `budget`, and the `pipeline` has workers build those `order`s.

mod bounds;
mod budget;
mod camera;
mod filing;
mod forest;
mod order;
mod parcel;
mod pick;
mod pipeline;
mod schedule;
mod settings;
mod tree;

use glam::DVec3;

use crate::error::{Result, check_magnitude};
use crate::limits::MAX_COORDINATE_M;
use crate::mesh::{Context, MeshOptions, SWITCH_TOLERANCE_M};
use crate::network::Snapshot;
use crate::track::TrackId;
pub use camera::Camera;
use camera::{Eyes, Travel};
use filing::Filing;
pub use filing::Look;
use pipeline::Pipeline;
pub use pipeline::{Batch, Delivery};
use schedule::{Frame, Schedule};
pub use settings::StreamSettings;

/// How far a [`Streamer`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StreamStatus {
    /// Whether the last update left nothing to build.
    pub is_settled: bool,
    /// Whether its workers have something left to do.
    pub is_building: bool,
    /// The error that it keeps: that of the settings, unless the ceiling has raised it.
    pub error_px: f64,
    /// The memory that the host does not have: records, and batches that are not yet taken.
    pub own_bytes: usize,
}

/// Keeps a host supplied with batches for its cameras.
///
/// ```
/// # use maszyna_track::*;
/// # let mut desc = TrackDesc::new(TrackKind::Plain);
/// # desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::Z * 100.0);
/// # desc.materials = [Some(Material::new(1)), Some(Material::new(2))];
/// # let mut network = Network::default();
/// # network.add(desc)?;
/// let mut streamer = Streamer::new(StreamSettings::default(), Context::default())?;
/// streamer.follow(&network.commit());
///
/// let mut drawn = std::collections::HashMap::new();
/// for _frame in 0..2 {
///     streamer.update(&[Camera::default()])?;
///     while let Some(delivery) = streamer.next_delivery() {
///         match delivery {
///             Delivery::Show(batch) => drawn.insert(batch.id, batch),
///             Delivery::Release(id) => drawn.remove(&id),
///         };
///     }
/// }
/// assert!(drawn.values().any(|batch| batch.layer == Layer::Bed));
/// # Ok::<(), Error>(())
/// ```
pub struct Streamer {
    settings: StreamSettings,
    filing: Filing,
    eyes: Eyes,
    schedule: Schedule,
    pipeline: Pipeline,
    /// Until when there is nothing to choose; `None` if there is now.
    idle_until: Option<Travel>,
}

impl Streamer {
    /// The finest form of a switch is that of this [`tolerance_mm`](MeshOptions::tolerance_mm). That of
    /// any other track is its full mesh.
    pub const SWITCH_TOLERANCE_MM: f64 = SWITCH_TOLERANCE_M * 1000.0;

    /// It builds on the context's workers. Without any, each update builds what the last one chose.
    pub fn new(settings: StreamSettings, context: Context) -> Result<Self> {
        settings.validate()?;
        let form = MeshOptions {
            layout: settings.layout,
            topology: settings.topology,
            ..MeshOptions::default()
        };
        Ok(Self {
            settings,
            filing: Filing::default(),
            eyes: Eyes::new(),
            schedule: Schedule::new(&settings),
            pipeline: Pipeline::new(form, context),
            idle_until: None,
        })
    }

    /// Takes over a snapshot. The next update delivers what it changes of the shown track, unless
    /// that is more than a frame's work. The cost follows the number of tracks that differ.
    pub fn follow(&mut self, snapshot: &Snapshot) {
        (self.filing).follow(snapshot, &mut self.pipeline.workbench.fitter);
        self.idle_until = None;
    }

    /// Sets how a track is drawn, from the next update on. Set a new track's before the snapshot that
    /// brings it is followed.
    pub fn set_look(&mut self, track: TrackId, look: Look) -> Result<()> {
        check_magnitude("the drive's position", look.drive_m, 1.0)?;
        self.filing.set_look(track, look);
        Ok(())
    }

    /// Call it once a frame, with the cameras in the same order each time, and then take the
    /// deliveries. It waits for a worker only if track would otherwise be missing from a picture.
    pub fn update(&mut self, cameras: &[Camera]) -> Result<()> {
        self.eyes.look(cameras, self.settings.error_px)?;
        let is_idle = self.is_settled();
        if (self.filing).advance(&mut self.pipeline.workbench.fitter, &self.eyes, is_idle) {
            self.idle_until = None;
        }
        self.pipeline.collect(self.settings.frame_bytes)?;
        if self
            .idle_until
            .is_some_and(|until| !self.eyes.have_passed(until))
        {
            return Ok(());
        }
        self.idle_until = None;
        let forest = &mut self.filing.forest;
        let is_final = (self.schedule).judge_all(forest, &mut self.eyes, &self.pipeline);
        let frame = Frame {
            snapshot: &self.filing.snapshot,
            eyes: &self.eyes,
            pipeline: &mut self.pipeline,
        };
        if self.schedule.run(forest, frame)? && is_final {
            self.idle_until = Some(self.eyes.pause());
        }
        Ok(())
    }

    /// The next change to what the host draws. Take them all before drawing.
    pub fn next_delivery(&mut self) -> Option<Delivery> {
        self.pipeline.deliveries.pop_front()
    }

    fn is_settled(&self) -> bool {
        self.idle_until.is_some() && self.pipeline.is_empty() && !self.filing.is_lagging()
    }

    /// How far it has come.
    pub fn status(&self) -> StreamStatus {
        let under_way = self.pipeline.ordered_bytes() + self.pipeline.shown_bytes(0);
        StreamStatus {
            is_settled: self.is_settled(),
            is_building: self.pipeline.is_building(),
            error_px: self.settings.error_px * f64::from(self.eyes.coarseness()),
            own_bytes: self.filing.size_bytes(self.pipeline.batch_count()) + under_way,
        }
    }

    /// The shown track that a ray meets first, and how far away that is. Sleepers do not count.
    pub fn pick(&self, from: DVec3, direction: DVec3) -> Result<Option<(TrackId, f64)>> {
        for value in [from, direction].into_iter().flat_map(|all| all.to_array()) {
            check_magnitude("a coordinate of the ray", value, 2.0 * MAX_COORDINATE_M)?;
        }
        Ok(pick::pick(&self.filing, from, direction))
    }
}
