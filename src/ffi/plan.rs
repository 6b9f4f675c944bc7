//! Plans and their chunks.

use libc::c_void;

use super::convert::{Codes, codes};
use super::network::mzt_snapshot;
use super::options::{mzt_mesh_options, mzt_mesh_request, read_options};
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::mzt_track;
use crate::error::{Result, refusal};
use crate::mesh::{Chunk, Plan, Primitive, Role};

/// The chunks of some tracks and their sizes. It keeps its tracks as they were, whatever is edited or
/// destroyed afterwards. It never changes: any threads may use it, and build it, at once.
pub struct mzt_plan(pub(super) Plan);

/// What a chunk shows. Left and right are seen along its path.
#[repr(C)]
pub enum mzt_role {
    /// Of a plain track or a turntable.
    MZT_ROLE_BALLAST = 0,
    MZT_ROLE_RIGHT_RAIL = 1,
    MZT_ROLE_LEFT_RAIL = 2,
    /// Of each path of a switch: the moving rail, the rail that follows it, and the other rail.
    MZT_ROLE_BLADE = 3,
    MZT_ROLE_CLOSURE_RAIL = 4,
    MZT_ROLE_STOCK_RAIL = 5,
    /// The ballast under both paths of a switch.
    MZT_ROLE_TRACKBED = 6,
    /// Of a road, a crossing or a river. A crossing has a left verge between each two arms.
    MZT_ROLE_SURFACE = 7,
    MZT_ROLE_RIGHT_VERGE = 8,
    MZT_ROLE_LEFT_VERGE = 9,
    /// The copies of the track's `sleepermodel`, on all its paths.
    MZT_ROLE_SLEEPERS = 10,
    /// Only with `turnouts`: what guides flanges beside one rail, which is its check rails and guard
    /// rails, or the lip or the floor of its groove; and one leg of a movable nose.
    MZT_ROLE_CHECK_RAIL = 11,
    MZT_ROLE_MOVABLE_NOSE = 12,
    /// Only with `turnouts`: the timbers that a track lays, some of which may carry its neighbours.
    /// Each matrix places the middle of a top face, and its left axis is as long as the timber. So it
    /// fits a box from -0.5 to 0.5 in x, -0.16 to 0 in y, and -0.13 to 0.13 in z. Where one must be
    /// narrower, its forward axis is shorter than 1.
    MZT_ROLE_TIMBERS = 13,
}

/// What a chunk's buffer holds. Front faces are counter-clockwise.
#[repr(C)]
pub enum mzt_primitive {
    MZT_PRIMITIVE_STRIP = 0,
    MZT_PRIMITIVE_FAN = 1,
    /// Vertices for a range of the plan's indices.
    MZT_PRIMITIVE_TRIANGLES = 2,
    /// Column-major matrices of 16 floats: the left, up and forward axes, then the position.
    MZT_PRIMITIVE_MATRICES = 3,
}

/// One buffer of a plan, drawn with one material.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_chunk {
    pub track: mzt_track,
    /// The id of its material; 0 for sleepers and timbers.
    pub material: u64,
    /// The place of its track's request in the plan's list.
    pub request: usize,
    /// How many vertices or matrices it has, never 0, and the size of its buffer.
    pub count: usize,
    pub size_bytes: usize,
    /// Its range of the plan's indices, which count from its own first vertex.
    pub first_index: usize,
    pub index_count: usize,
    /// What to multiply u and v by: 1, unless they are MZT_UV_SCALED.
    pub uv_scale: [f32; 2],
    /// An mzt_role.
    pub role: u32,
    /// The path that it follows; 0 if it covers several.
    pub path: u32,
    /// An mzt_primitive.
    pub primitive: u32,
}

pub(super) const ROLES: Codes<Role> = codes!(mzt_role:
    MZT_ROLE_BALLAST => Role::Ballast,
    MZT_ROLE_RIGHT_RAIL => Role::RightRail,
    MZT_ROLE_LEFT_RAIL => Role::LeftRail,
    MZT_ROLE_BLADE => Role::Blade,
    MZT_ROLE_CLOSURE_RAIL => Role::ClosureRail,
    MZT_ROLE_STOCK_RAIL => Role::StockRail,
    MZT_ROLE_TRACKBED => Role::Trackbed,
    MZT_ROLE_SURFACE => Role::Surface,
    MZT_ROLE_RIGHT_VERGE => Role::RightVerge,
    MZT_ROLE_LEFT_VERGE => Role::LeftVerge,
    MZT_ROLE_SLEEPERS => Role::Sleepers,
    MZT_ROLE_CHECK_RAIL => Role::CheckRail,
    MZT_ROLE_MOVABLE_NOSE => Role::MovableNose,
    MZT_ROLE_TIMBERS => Role::Timbers,
);
const PRIMITIVES: Codes<Primitive> = codes!(mzt_primitive:
    MZT_PRIMITIVE_STRIP => Primitive::Strip,
    MZT_PRIMITIVE_FAN => Primitive::Fan,
    MZT_PRIMITIVE_TRIANGLES => Primitive::Triangles,
    MZT_PRIMITIVE_MATRICES => Primitive::Matrices,
);

impl From<&Chunk> for mzt_chunk {
    fn from(chunk: &Chunk) -> Self {
        Self {
            track: chunk.track.to_bits(),
            material: chunk.material,
            request: chunk.request,
            count: chunk.count,
            size_bytes: chunk.size_bytes,
            first_index: chunk.first_index,
            index_count: chunk.index_count,
            uv_scale: chunk.uv_scale,
            role: ROLES.encode(chunk.role),
            path: chunk.path as u32,
            primitive: PRIMITIVES.encode(chunk.primitive),
        }
    }
}

/// Plans the meshes and sleepers of any set of tracks. It costs far less than building them,
/// but the first plan that has a turnout also carves its rails and lays its timbers.
/// - `options` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_create(
    snapshot: *const mzt_snapshot,
    requests: *const mzt_mesh_request,
    count: usize,
    options: *const mzt_mesh_options,
    plan: *mut *mut mzt_plan,
) -> mzt_status {
    entry!(|c| {
        let (snapshot, out) = (&c.handle(snapshot, "snapshot")?.0, c.out(plan, "plan")?);
        let requests = c
            .read_each(requests, count, "requests")?
            .map(mzt_mesh_request::decode);
        out.give(mzt_plan(Plan::new(
            snapshot,
            &requests.collect::<Result<Vec<_>>>()?,
            read_options(c, options)?,
        )?))
    })
}

/// Frees a plan. Its builds under way carry on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_destroy(plan: *mut mzt_plan) {
    entry!(|c| c.destroy(plan));
}

/// Lists its chunks, request by request, each track's in the simulator's order. A part without a
/// material has no chunk, nor has an invisible track or a path of no length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_chunks(
    plan: *const mzt_plan,
    chunks: *mut mzt_chunk,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let all = c.handle(plan, "plan")?.0.chunks();
        c.give_list(
            (all.len(), all.iter().map(Into::into)),
            (chunks, capacity),
            count,
        )
    })
}

/// Lists the indices from which each MZT_PRIMITIVE_TRIANGLES chunk takes a range. Chunks with the same
/// section share theirs, so the list is short. `capacity` counts indices.
/// - `index_bytes` is 4, or 2 if no chunk has more than 65,536 vertices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_indices(
    plan: *const mzt_plan,
    index_bytes: u32,
    indices: *mut c_void,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let plan = &c.handle(plan, "plan")?.0;
        let too_large = |chunk: &&Chunk| chunk.index_count > 0 && chunk.count > 1 << 16;
        match (index_bytes, plan.chunks().iter().find(too_large)) {
            (4, _) => c.give_list(
                (plan.index_count(), plan.indices()),
                (indices.cast(), capacity),
                count,
            ),
            (2, None) => {
                let short = plan.indices().map(|index| index as u16);
                c.give_list(
                    (plan.index_count(), short),
                    (indices.cast(), capacity),
                    count,
                )
            }
            (2, Some(chunk)) => Err(refusal!(
                Limit,
                "a chunk of request {} has {} vertices, too many for 16-bit indices",
                chunk.request,
                chunk.count
            )),
            _ => Err(refusal!(
                Invalid,
                "an index has 2 or 4 bytes, not {index_bytes}"
            )),
        }
    })
}
