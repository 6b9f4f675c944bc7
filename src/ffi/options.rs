//! What to build, and in which form.

use super::call::{Caller, Growing};
use super::convert::{Codes, check_reserved, codes, track_id};
use super::network::mzt_snapshot;
use super::output::{Output, macro_rules_derive};
use super::snapshot;
use super::status::mzt_status;
use super::values::{MZT_ABSENT, mzt_track};
use crate::error::{Result, refusal};
use crate::mesh::{
    DirectionFormat, MeshOptions, MeshRequest, Parts, Topology, UvFormat, VertexLayout,
};

/// A switch's drive is the position of the rod that moves its blades, as in the simulator. This is
/// the drive at rest on path 0. The blade of path 0 closes at 0.
pub const MZT_DRIVE_MAIN_M: f64 = -0.05;
/// The drive of a switch at rest on path 1. The blade of path 1 closes at 0.1.
pub const MZT_DRIVE_BRANCH_M: f64 = 0.15;
const _: () = assert!(
    MZT_DRIVE_MAIN_M == MeshRequest::DRIVE_MAIN_M
        && MZT_DRIVE_BRANCH_M == MeshRequest::DRIVE_BRANCH_M
);

/// How normals and tangents are stored.
#[repr(C)]
pub enum mzt_direction_format {
    /// Three floats for a normal, four for a tangent.
    MZT_DIRECTION_FLOAT = 0,
    /// Four bytes, as normalised GL_INT_2_10_10_10_REV.
    MZT_DIRECTION_PACKED = 1,
}

/// How texture coordinates are stored.
#[repr(C)]
pub enum mzt_uv_format {
    /// Two floats.
    MZT_UV_FLOAT = 0,
    /// Two normalised GL_SHORTs, to be multiplied by the chunk's `uv_scale`.
    MZT_UV_SCALED = 1,
}

/// The host's vertex, in bytes. Any attribute but the position may be MZT_ABSENT. The bytes between
/// attributes are never written, and nothing needs to be aligned.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_vertex_layout {
    /// At most 1024.
    pub stride: u32,
    /// Three floats, from the request's origin.
    pub position: i32,
    pub normal: i32,
    /// u runs across the track, and v falls along it.
    pub uv: i32,
    /// Along +u. Its w is 1 or -1: cross(normal, tangent) * w runs along +v.
    pub tangent: i32,
    /// An mzt_direction_format.
    pub direction_format: u32,
    /// An mzt_uv_format.
    pub uv_format: u32,
}

/// Ready-made vertex layouts.
#[repr(C)]
pub enum mzt_layout {
    /// The simulator's with GCC: position, normal, uv and tangent at 0, 12, 24 and 32.
    MZT_LAYOUT_FLOAT_48 = 0,
    /// The simulator's with MSVC: the same at 0, 16, 32 and 48.
    MZT_LAYOUT_FLOAT_64 = 1,
    /// Position, packed normal, packed tangent and float uv at 0, 12, 16 and 20.
    MZT_LAYOUT_PACKED_28 = 2,
    /// The same with scaled uv.
    MZT_LAYOUT_PACKED_24 = 3,
}

/// How vertices make triangles.
#[repr(C)]
pub enum mzt_topology {
    /// The simulator's strips, which hold every inner ring twice.
    MZT_TOPOLOGY_STRIPS = 0,
    /// Triangle lists, which hold every ring once. See mzt_plan_indices.
    MZT_TOPOLOGY_INDEXED = 1,
}

/// The form of a plan's meshes.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_mesh_options {
    pub struct_size: u32,
    /// An mzt_topology.
    pub topology: u32,
    /// 0 places the rings as the simulator does. From 0.1 up, it places them so that the drawn rails
    /// stay this near the true ones. Neighbours built at different tolerances still meet.
    pub tolerance_mm: f32,
    pub layout: mzt_vertex_layout,
    /// 0 gives the full mesh. More asks for a level of detail: fewer rings and simpler rails, with no
    /// face further than this from the full mesh. Every level keeps some of the full mesh's
    /// vertices, so any two levels meet. It has the same chunks, except that from 250 on a turnout is
    /// drawn as if `turnouts` were off. Sleepers are the same at every level.
    pub error_mm: f32,
}

/// Which chunks of a track to build.
#[repr(C)]
pub enum mzt_parts {
    /// Its meshes, sleepers and timbers.
    MZT_PARTS_ALL = 0,
    MZT_PARTS_MESHES = 1,
    /// A switch's two blades and any movable nose, which have the same vertex count at any opening.
    MZT_PARTS_BLADES = 2,
    /// Its sleepers and timbers.
    MZT_PARTS_SLEEPERS = 3,
}

/// One track of a plan.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_mesh_request {
    pub track: mzt_track,
    /// The point of the scenery from which its positions are given.
    pub origin: [f64; 3],
    /// Where a switch's drive stands, at most 1 m from zero. See MZT_DRIVE_MAIN_M.
    pub drive_m: f64,
    /// An mzt_parts.
    pub parts: u32,
    /// Zero. A later release may give it a meaning.
    pub reserved: u32,
}

const DIRECTIONS: Codes<DirectionFormat> = codes!(mzt_direction_format:
    MZT_DIRECTION_FLOAT => DirectionFormat::Float,
    MZT_DIRECTION_PACKED => DirectionFormat::Packed,
);
const UVS: Codes<UvFormat> = codes!(mzt_uv_format:
    MZT_UV_FLOAT => UvFormat::Float,
    MZT_UV_SCALED => UvFormat::Scaled,
);
const LAYOUTS: Codes<VertexLayout> = codes!(mzt_layout:
    MZT_LAYOUT_FLOAT_48 => VertexLayout::FLOAT_48,
    MZT_LAYOUT_FLOAT_64 => VertexLayout::FLOAT_64,
    MZT_LAYOUT_PACKED_28 => VertexLayout::PACKED_28,
    MZT_LAYOUT_PACKED_24 => VertexLayout::PACKED_24,
);
pub(super) const TOPOLOGIES: Codes<Topology> = codes!(mzt_topology:
    MZT_TOPOLOGY_STRIPS => Topology::Strips,
    MZT_TOPOLOGY_INDEXED => Topology::Indexed,
);
const PARTS: Codes<Parts> = codes!(mzt_parts:
    MZT_PARTS_ALL => Parts::All,
    MZT_PARTS_MESHES => Parts::Meshes,
    MZT_PARTS_BLADES => Parts::Blades,
    MZT_PARTS_SLEEPERS => Parts::Sleepers,
);

// SAFETY: it holds only numbers.
unsafe impl Growing for mzt_mesh_options {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, layout) + size_of::<mzt_vertex_layout>();
}

impl Default for mzt_mesh_options {
    fn default() -> Self {
        let options = MeshOptions::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            topology: TOPOLOGIES.encode(options.topology),
            tolerance_mm: 0.0,
            error_mm: 0.0,
            layout: options.layout.into(),
        }
    }
}

impl From<VertexLayout> for mzt_vertex_layout {
    fn from(layout: VertexLayout) -> Self {
        let offset = |offset: Option<usize>| offset.map_or(MZT_ABSENT, |offset| offset as i32);
        Self {
            stride: layout.stride as u32,
            position: layout.position as i32,
            normal: offset(layout.normal),
            uv: offset(layout.uv),
            tangent: offset(layout.tangent),
            direction_format: DIRECTIONS.encode(layout.direction_format),
            uv_format: UVS.encode(layout.uv_format),
        }
    }
}

impl mzt_vertex_layout {
    pub(super) fn decode(self) -> Result<VertexLayout> {
        let offset = |offset: i32| {
            usize::try_from(offset)
                .map_err(|_| refusal!(Invalid, "{offset} is no offset in a vertex"))
        };
        let optional = |at: i32| (at != MZT_ABSENT).then(|| offset(at)).transpose();
        Ok(VertexLayout {
            stride: self.stride as usize,
            position: offset(self.position)?,
            normal: optional(self.normal)?,
            uv: optional(self.uv)?,
            tangent: optional(self.tangent)?,
            direction_format: DIRECTIONS.decode(self.direction_format)?,
            uv_format: UVS.decode(self.uv_format)?,
        })
    }
}

pub(super) fn read_options(c: Caller, options: *const mzt_mesh_options) -> Result<MeshOptions> {
    let given = c.read_optional(options, "options")?;
    let unless_zero = |mm: f32| (mm != 0.0).then_some(mm.into());
    Ok(MeshOptions {
        layout: given.layout.decode()?,
        topology: TOPOLOGIES.decode(given.topology)?,
        tolerance_mm: unless_zero(given.tolerance_mm),
        error_mm: unless_zero(given.error_mm),
    })
}

impl mzt_mesh_request {
    pub(super) fn decode(self) -> Result<MeshRequest> {
        check_reserved(self.reserved)?;
        Ok(MeshRequest {
            track: track_id(self.track)?,
            origin: self.origin.into(),
            drive_m: self.drive_m,
            parts: PARTS.decode(self.parts)?,
        })
    }
}

/// Sets a layout to an mzt_layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_vertex_layout_init(
    layout: *mut mzt_vertex_layout,
    preset: u32,
) -> mzt_status {
    entry!(|c| c.out(layout, "layout")?.set(LAYOUTS.decode(preset)?.into()))
}

/// Sets the simulator's strips and rings, in MZT_LAYOUT_FLOAT_48. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_mesh_options_init(
    options: *mut mzt_mesh_options,
    struct_size: usize,
) -> mzt_status {
    entry!(|c| c
        .out_sized(options, struct_size, "options")?
        .set(Default::default()))
}

/// Asks for all of a track, from the centre of its cell, and set to path 0 if it is a switch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_mesh_request_init(
    request: *mut mzt_mesh_request,
    snapshot: *const mzt_snapshot,
    track: mzt_track,
) -> mzt_status {
    entry!(|c| {
        let whole = MeshRequest::new(snapshot::track(c, snapshot, track)?);
        c.out(request, "request")?.set(mzt_mesh_request {
            track,
            origin: whole.origin.into(),
            drive_m: whole.drive_m,
            parts: PARTS.encode(whole.parts),
            reserved: 0,
        })
    })
}
