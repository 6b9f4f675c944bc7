//! The streamer.

use std::ptr;

use libc::c_void;

use super::call::Growing;
use super::context::{MZT_WORKERS_AUTO, start_workers};
use super::convert::{Codes, check_reserved, codes, flag, track_id};
use super::network::mzt_snapshot;
use super::options::{TOPOLOGIES, mzt_vertex_layout};
use super::output::{Output, macro_rules_derive};
use super::plan::ROLES;
use super::status::mzt_status;
use super::unload::Pool;
use super::values::{mzt_track, mzt_vec3};
use crate::error::Result;
use crate::mesh::Layer;
use crate::stream::{Batch, Camera, Delivery, Look, StreamSettings, Streamer};

/// Keeps a host supplied with batches: all the track in range of its cameras, within a pixel, in few
/// draw calls. It is for one thread at a time, and has workers of its own.
pub struct mzt_streamer {
    streamer: Streamer,
    /// What the last delivery points into.
    lent: Option<(Batch, Vec<mzt_batch_part>)>,
    _pool: Option<Pool>,
}

/// How a streamer works.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_stream_settings {
    pub struct_size: u32,
    /// As for mzt_context_create. With 0, each update builds what the last one chose.
    pub workers: u32,
    /// How far the drawn track may lie from its finest form, anywhere in a picture: 0.01 to 1,000.
    pub error_px: f64,
    /// From 0.1 to 100. Over 1, tiles are larger: there are fewer draw calls, and a moving camera has
    /// more bytes delivered.
    pub tile_factor: f64,
    /// About the most that one frame delivers: 10,000 or more.
    pub frame_bytes: u64,
    /// A limit on the memory of all batches, those being built included: 500,000 or more, or 0 for
    /// none. To keep under it, the streamer lowers the detail everywhere, and as a last resort the
    /// range.
    pub ceiling_bytes: u64,
    /// Its texture coordinates are floats.
    pub layout: mzt_vertex_layout,
    /// An mzt_topology. A batch has each vertex once, and indices. These make one strip, which takes a
    /// sixth less memory, or with MZT_TOPOLOGY_INDEXED a list of triangles.
    pub topology: u32,
}

/// One view of the scenery: the main one, a mirror, or an eye in VR.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mzt_camera {
    pub position: mzt_vec3,
    /// Where it looks, at any length. With zero, all round counts as in the picture.
    pub direction: mzt_vec3,
    /// From the bottom of the picture to its top.
    pub field_of_view_rad: f64,
    pub width_px: f64,
    pub height_px: f64,
    /// How far track is drawn.
    pub range_m: f64,
    /// How far sleepers are drawn; 0 for none. Outside the picture of a lens longer than 45 degrees, the
    /// range is as many times shorter, so it may be raised with the zoom.
    pub sleeper_range_m: f64,
}

/// The parts of a track that a host draws in one way.
#[repr(C)]
pub enum mzt_layer {
    /// Rails, or the surface of a road or a river.
    MZT_LAYER_SURFACE = 0,
    /// Ballast, or verges and banks.
    MZT_LAYER_BED = 1,
    /// Sleepers and timbers.
    MZT_LAYER_SLEEPERS = 2,
}

/// What the host decides for one track. A track that was given none has keys of 0, and is set to path 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mzt_look {
    /// For each mzt_layer, any number that stands for how it is drawn, such as its lighting, its shadow
    /// or its model. Only parts with the same key and material share a batch.
    pub keys: [u64; 3],
    /// As in mzt_mesh_request.
    pub drive_m: f64,
    pub hidden: u32,
    /// Zero. A later release may give it a meaning.
    pub reserved: u32,
}

/// What one track has in a batch, in one role.
#[repr(C)]
pub struct mzt_batch_part {
    pub track: mzt_track,
    /// An mzt_role.
    pub role: u32,
    /// Its range of the batch's vertices or matrices, and of its indices.
    pub first: u32,
    pub count: u32,
    pub first_index: u32,
    pub index_count: u32,
    pub reserved: u32,
}

/// What one draw call draws: indexed triangles, or for MZT_LAYER_SLEEPERS, matrices as in
/// MZT_PRIMITIVE_MATRICES.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_batch {
    /// Never given twice by one streamer.
    pub id: u64,
    /// The id of its material, or 0 for sleepers; and the key of its tracks for its layer.
    pub material: u64,
    pub key: u64,
    /// The point of the scenery from which its positions are given.
    pub origin: [f64; 3],
    /// The corners of a box around those positions.
    pub low: [f32; 3],
    pub high: [f32; 3],
    /// Its vertices or matrices, which need not be aligned.
    pub data: *const c_void,
    pub indices: *const u32,
    pub parts: *const mzt_batch_part,
    /// How many it has of each of those three.
    pub count: u32,
    pub index_count: u32,
    pub part_count: u32,
    /// An mzt_layer.
    pub layer: u32,
}

/// A streamer's progress and memory.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_stream_status {
    /// The error that it works to: that of the settings, unless `ceiling_bytes` has forced it up.
    pub error_px: f64,
    /// The memory that the streamer itself holds: its records, and batches that the host has not yet
    /// taken.
    pub own_bytes: u64,
    /// Whether the last update left nothing to build.
    pub settled: u32,
    /// Whether its workers have something left to do.
    pub building: u32,
}

const LAYERS: Codes<Layer> = codes!(mzt_layer:
    MZT_LAYER_SURFACE => Layer::Surface,
    MZT_LAYER_BED => Layer::Bed,
    MZT_LAYER_SLEEPERS => Layer::Sleepers,
);

// SAFETY: it holds only numbers.
unsafe impl Growing for mzt_stream_settings {
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Default for mzt_stream_settings {
    fn default() -> Self {
        let settings = StreamSettings::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            workers: MZT_WORKERS_AUTO,
            error_px: settings.error_px,
            tile_factor: settings.tile_factor,
            frame_bytes: settings.frame_bytes as u64,
            ceiling_bytes: 0,
            layout: settings.layout.into(),
            topology: TOPOLOGIES.encode(settings.topology),
        }
    }
}

impl mzt_stream_settings {
    fn decode(self) -> Result<StreamSettings> {
        let size = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX);
        Ok(StreamSettings {
            layout: self.layout.decode()?,
            topology: TOPOLOGIES.decode(self.topology)?,
            error_px: self.error_px,
            tile_factor: self.tile_factor,
            frame_bytes: size(self.frame_bytes),
            ceiling_bytes: (self.ceiling_bytes != 0).then(|| size(self.ceiling_bytes)),
        })
    }
}

impl From<mzt_camera> for Camera {
    fn from(camera: mzt_camera) -> Self {
        Self {
            position: camera.position.into(),
            direction: camera.direction.into(),
            field_of_view_rad: camera.field_of_view_rad,
            width_px: camera.width_px,
            height_px: camera.height_px,
            range_m: camera.range_m,
            sleeper_range_m: camera.sleeper_range_m,
        }
    }
}

impl mzt_batch {
    /// One with nothing in it.
    fn empty(id: u64) -> Self {
        Self {
            id,
            material: 0,
            key: 0,
            origin: [0.0; 3],
            low: [0.0; 3],
            high: [0.0; 3],
            data: ptr::null(),
            indices: ptr::null(),
            parts: ptr::null(),
            count: 0,
            index_count: 0,
            part_count: 0,
            layer: 0,
        }
    }

    fn lending(batch: &Batch, parts: &[mzt_batch_part]) -> Self {
        Self {
            id: batch.id,
            material: batch.material,
            key: batch.key,
            origin: batch.origin.into(),
            low: batch.mesh.corners[0].into(),
            high: batch.mesh.corners[1].into(),
            data: batch.mesh.bytes.as_ptr().cast(),
            indices: batch.mesh.indices.as_ptr(),
            parts: parts.as_ptr(),
            count: batch.mesh.count,
            index_count: batch.mesh.indices.len() as u32,
            part_count: parts.len() as u32,
            layer: LAYERS.encode(batch.layer),
        }
    }
}

fn parts(batch: &Batch) -> Vec<mzt_batch_part> {
    let parts = batch.mesh.parts.iter().map(|part| mzt_batch_part {
        track: part.track.to_bits(),
        role: ROLES.encode(part.role),
        first: part.vertices.start,
        count: part.vertices.len() as u32,
        first_index: part.indices.start,
        index_count: part.indices.len() as u32,
        reserved: 0,
    });
    parts.collect()
}

/// Sets the defaults: an error of one pixel, a factor of 1, 1.5 MB a frame, no ceiling,
/// MZT_WORKERS_AUTO, and strips of MZT_LAYOUT_FLOAT_48. Pass `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_stream_settings_init(
    settings: *mut mzt_stream_settings,
    struct_size: usize,
) -> mzt_status {
    entry!(|c| c
        .out_sized(settings, struct_size, "settings")?
        .set(Default::default()))
}

/// Makes a streamer, and starts its workers.
/// - `settings` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_create(
    settings: *const mzt_stream_settings,
    streamer: *mut *mut mzt_streamer,
) -> mzt_status {
    entry!(|c| {
        let given = c.read_optional(settings, "settings")?;
        let (out, settings) = (c.out(streamer, "streamer")?, given.decode()?);
        let (pool, context) = start_workers(given.workers)?;
        out.give(mzt_streamer {
            streamer: Streamer::new(settings, context)?,
            lent: None,
            _pool: pool,
        })
    })
}

/// Frees a streamer, and joins its workers as mzt_context_destroy does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_destroy(streamer: *mut mzt_streamer) {
    entry!(|c| c.destroy(streamer));
}

/// Gives it a snapshot to draw: call this after loading, and after each commit. Changes to visible
/// track arrive with the next update, or over several if they are more than a frame's work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_follow(
    streamer: *mut mzt_streamer,
    snapshot: *const mzt_snapshot,
) -> mzt_status {
    entry!(|c| {
        let snapshot = &c.handle(snapshot, "snapshot")?.0;
        c.handle_mut(streamer, "streamer")?
            .streamer
            .follow(snapshot);
        Ok(())
    })
}

/// Sets how a track is drawn, from the next update on. This is how a switch moves, and how a track is
/// hidden. Set a new track's look before following the snapshot that brings it. The look of a track that
/// is not in the snapshot is forgotten at the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_set_look(
    streamer: *mut mzt_streamer,
    track: mzt_track,
    look: *const mzt_look,
) -> mzt_status {
    entry!(|c| {
        let look = c.read(look, "look")?;
        check_reserved(look.reserved)?;
        let look = Look {
            keys: look.keys,
            drive_m: look.drive_m,
            is_hidden: flag(look.hidden, "hidden")?,
        };
        (c.handle_mut(streamer, "streamer")?.streamer).set_look(track_id(track)?, look)
    })
}

/// Call it once a frame, with up to 64 cameras in the same order each time. Then take all the deliveries
/// with mzt_streamer_next. It waits for a worker only if track would otherwise be missing from a picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_update(
    streamer: *mut mzt_streamer,
    cameras: *const mzt_camera,
    count: usize,
) -> mzt_status {
    entry!(|c| {
        // One more than the limit is enough to be refused.
        let cameras = c.read_each(cameras, count, "cameras")?;
        let cameras = cameras
            .take(crate::limits::MAX_CAMERAS + 1)
            .map(Camera::from);
        let cameras: smallvec::SmallVec<[Camera; 4]> = cameras.collect();
        c.handle_mut(streamer, "streamer")?
            .streamer
            .update(&cameras)
    })
}

/// Takes the next change to what the host draws.
/// - An `id` of 0 means that there is none left.
/// - A `count` of 0 means that the batch with this id is to be drawn no more.
/// - Any other batch is to be drawn from now on. What it points to is lent until this is next called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_next(
    streamer: *mut mzt_streamer,
    batch: *mut mzt_batch,
) -> mzt_status {
    entry!(|c| {
        let (own, out) = (c.handle_mut(streamer, "streamer")?, c.out(batch, "batch")?);
        own.lent = None;
        out.set(match own.streamer.next_delivery() {
            None => mzt_batch::empty(0),
            Some(Delivery::Release(id)) => mzt_batch::empty(id),
            Some(Delivery::Show(batch)) => {
                let parts = parts(&batch);
                let (batch, parts) = own.lent.insert((batch, parts));
                mzt_batch::lending(batch, parts)
            }
        })
    })
}

/// Its progress and its memory. It is cheap enough to ask in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_status(
    streamer: *const mzt_streamer,
    status: *mut mzt_stream_status,
) -> mzt_status {
    entry!(|c| {
        let now = c.handle(streamer, "streamer")?.streamer.status();
        c.out(status, "status")?.set(mzt_stream_status {
            error_px: now.error_px,
            own_bytes: now.own_bytes as u64,
            settled: now.is_settled.into(),
            building: now.is_building.into(),
        })
    })
}

/// The shown track that a ray meets first, or 0. Sleepers do not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_streamer_pick(
    streamer: *const mzt_streamer,
    from: *const mzt_vec3,
    direction: *const mzt_vec3,
    track: *mut mzt_track,
) -> mzt_status {
    entry!(|c| {
        let (from, direction) = (c.read(from, "from")?, c.read(direction, "direction")?);
        let own = c.handle(streamer, "streamer")?;
        let found = own.streamer.pick(from.into(), direction.into())?;
        (c.out(track, "track")?).set(found.map_or(0, |(track, _)| track.to_bits()))
    })
}
