//! Each documented item of release 1.0.0, used as that release declared it. It only has to compile.
//! Generated from the release's rustdoc JSON; never edit it to suit a change.

#![allow(clippy::all, dead_code, unused_imports)]
// A misspelt or missing variant would be taken for a variable.
#![deny(non_snake_case, unused_variables)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use maszyna_track::*;

const _: () = {
    fn traits() where Amounts: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn fields(Amounts { up_mm, side_mm, cross_mm }: Amounts) -> (f32, f32, f32,) { (up_mm, side_mm, cross_mm,) }
    const _: Amounts = Amounts::ZERO;
    fn new(a: f32, b: f32, c: f32) -> Amounts { Amounts::new(a, b, c) }
    fn min(a: Amounts, b: Amounts) -> Amounts { Amounts::min(a, b) }
    fn replaces_sway(a: Amounts) -> bool { Amounts::replaces_sway(a) }
    fn replaces_jolts(a: Amounts) -> bool { Amounts::replaces_jolts(a) }
};
const _: () = {
    fn traits() where Ballast: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(Ballast { height_m, shoulder_m, slope_m }: Ballast) -> (f32, f32, f32,) { (height_m, shoulder_m, slope_m,) }
};
const _: () = {
    fn traits() where Body: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(Body { position, forward, left, up, roll_rad, radius_m, grade, bend_per_m, .. }: Body) -> (DVec3, DVec3, DVec3, DVec3, f64, f64, f64, DVec3,) { (position, forward, left, up, roll_rad, radius_m, grade, bend_per_m,) }
    fn between(a: &Pose, b: &Pose) -> Body { Body::between(a, b) }
    fn cab_input(a: &Body, b: f64, c: f64) -> CabInput { Body::cab_input(a, b, c) }
};
const _: () = {
    fn traits() where CabInput: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn fields(CabInput { sideways, vertical, .. }: CabInput) -> (f64, f64,) { (sideways, vertical,) }
};
const _: () = {
    fn traits() where Change: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn fields(Change { track, kind, .. }: Change) -> (TrackId, ChangeKind,) { (track, kind,) }
};
const _: () = {
    fn traits() where ChangeKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: ChangeKind) { use ChangeKind::*; match a { Added | Removed | Meshes | Other => {}, _ => {} } }
};
const _: () = {
    fn traits() where Chunk: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(Chunk { track, request, role, path, material, primitive, count, size_bytes, first_index, index_count, uv_scale, .. }: Chunk) -> (TrackId, usize, Role, usize, u64, Primitive, usize, usize, usize, usize, [f32; 2],) { (track, request, role, path, material, primitive, count, size_bytes, first_index, index_count, uv_scale,) }
};
const _: () = {
    fn traits() where Clatter: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn new(a: f64) -> Clatter { Clatter::new(a) }
    fn step(a: &mut Clatter, b: &TrackPath, c: f64, d: f64) -> bool { Clatter::step(a, b, c, d) }
};
const _: () = {
    fn traits() where Context: Send + Sync + Unpin + Debug + Default {}
    fn new(a: usize) -> Result<Context> { Context::new(a) }
    fn default_workers() -> usize { Context::default_workers() }
    fn workers(a: &Context) -> usize { Context::workers(a) }
};
use maszyna_track::DVec3 as _;
const _: () = {
    fn traits() where DirectionFormat: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: DirectionFormat) { use DirectionFormat::*; match a { Float | Packed => {}, _ => {} } }
};
const _: () = {
    fn traits() where End: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
    fn variants(a: End) { use End::*; match a { P1 | P2 | P3 | P4 => {} } }
    const _: [End; 4] = End::ALL;
    fn path(a: End) -> usize { End::path(a) }
    fn is_start(a: End) -> bool { End::is_start(a) }
    fn opposite(a: End) -> End { End::opposite(a) }
};
const _: () = {
    fn traits() where Error: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + std::error::Error + Display {}
    fn variants(a: Error) { use Error::*; match a { Invalid(_) | UnknownTrack | ShortBuffer(_) | Limit(_) | Io(_) | Internal(_) => {}, _ => {} } }
};
const _: () = {
    fn traits() where Field: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    const _: f64 = Field::METRES_PER_MM;
    fn at(a: f64, b: f64) -> Field { Field::at(a, b) }
    fn displacement(a: Field) -> DVec3 { Field::displacement(a) }
    fn cross_level(a: Field, b: DVec3) -> f64 { Field::cross_level(a, b) }
    fn roll(a: Field, b: DVec3, c: f64) -> f64 { Field::roll(a, b, c) }
};
const _: () = {
    fn traits() where Hand: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: Hand) { use Hand::*; match a { Left | Right => {} } }
};
const _: () = {
    fn traits() where Id14Class: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord {}
    fn variants(a: Id14Class) { use Id14Class::*; match a { A | B | C => {} } }
    fn limit_mm(a: Id14Class, b: f64) -> f64 { Id14Class::limit_mm(a, b) }
};
const _: () = {
    fn traits() where Link: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn fields(Link { to, found, .. }: Link) -> (TrackEnd, bool,) { (to, found,) }
};
const _: () = {
    fn traits() where Material: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(Material { id, texture_length_m, aspect, .. }: Material) -> (u64, f32, f32,) { (id, texture_length_m, aspect,) }
    fn new(a: u64) -> Material { Material::new(a) }
};
const _: () = {
    fn traits() where MeshOptions: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Default {}
    fn fields(MeshOptions { layout, topology, tolerance_mm, .. }: MeshOptions) -> (VertexLayout, Topology, Option<f64>,) { (layout, topology, tolerance_mm,) }
};
const _: () = {
    fn traits() where MeshRequest: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(MeshRequest { track, origin, drive_m, parts, .. }: MeshRequest) -> (TrackId, DVec3, f64, Parts,) { (track, origin, drive_m, parts,) }
    const _: f64 = MeshRequest::DRIVE_MAIN_M;
    const _: f64 = MeshRequest::DRIVE_BRANCH_M;
    fn new(a: &Track) -> MeshRequest { MeshRequest::new(a) }
};
const _: () = {
    fn traits() where Network: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + Default {}
    fn new(a: Settings) -> Result<Network> { Network::new(a) }
    fn set_settings(a: &mut Network, b: Settings) -> Result<()> { Network::set_settings(a, b) }
    fn add(a: &mut Network, b: TrackDesc) -> Result<TrackId> { Network::add(a, b) }
    fn update(a: &mut Network, b: TrackId, c: TrackDesc) -> Result<()> { Network::update(a, b, c) }
    fn remove(a: &mut Network, b: TrackId) -> Result<()> { Network::remove(a, b) }
    fn link(a: &mut Network, b: TrackEnd, c: TrackEnd) -> Result<()> { Network::link(a, b, c) }
    fn unlink(a: &mut Network, b: TrackEnd) -> Result<()> { Network::unlink(a, b) }
    fn open_end(a: &mut Network, b: TrackEnd) -> Result<()> { Network::open_end(a, b) }
    fn desc(a: &Network, b: TrackId) -> Result<&TrackDesc> { Network::desc(a, b) }
    fn outline(a: &Network, b: TrackId, c: usize) -> Result<PathOutline> { Network::outline(a, b, c) }
    fn commit(a: &mut Network) -> Snapshot { Network::commit(a) }
};
const _: () = {
    fn traits() where Parts: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: Parts) { use Parts::*; match a { All | Meshes | Blades | Sleepers => {}, _ => {} } }
};
const _: () = {
    fn traits() where PathDesc: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn fields(PathDesc { start, start_control, end_control, end, start_roll_deg, end_roll_deg, radius_m, .. }: PathDesc) -> (DVec3, DVec3, DVec3, DVec3, f32, f32, f32,) { (start, start_control, end_control, end, start_roll_deg, end_roll_deg, radius_m,) }
    fn counts_as_straight(a: &PathDesc) -> bool { PathDesc::counts_as_straight(a) }
    fn straight(a: DVec3, b: DVec3) -> PathDesc { PathDesc::straight(a, b) }
};
const _: () = {
    fn traits() where PathEnd: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(PathEnd { end, shared, position, right, cant_rad, amounts, dip_mm, sizes, .. }: PathEnd) -> (End, bool, DVec3, DVec3, f64, Amounts, f32, SectionSizes,) { (end, shared, position, right, cant_rad, amounts, dip_mm, sizes,) }
};
const _: () = {
    fn traits() where PathOutline: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(PathOutline { controls, middle, length_m, .. }: PathOutline) -> ([DVec3; 4], DVec3, f64,) { (controls, middle, length_m,) }
};
const _: () = {
    fn traits() where Plan: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {}
    fn build(a: &Plan, b: &Context, c: &mut [impl AsMut<[u8]>]) -> Result<()> { Plan::build(a, b, c) }
    fn build_to_vecs(a: &Plan, b: &Context) -> Result<Vec<Vec<u8>>> { Plan::build_to_vecs(a, b) }
    fn new(a: &Snapshot, b: &[MeshRequest], c: MeshOptions) -> Result<Plan> { Plan::new(a, b, c) }
    fn chunks(a: &Plan) -> &[Chunk] { Plan::chunks(a) }
    fn index_count(a: &Plan) -> usize { Plan::index_count(a) }
    fn indices(a: &Plan) -> impl Iterator<Item = u32> { Plan::indices(a) }
};
const _: () = {
    fn traits() where Pose: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn fields(Pose { design_position, yaw_rad, pitch_rad, cant_rad, curvature_per_m, displacement, roll_offset_rad, bend_per_m, .. }: Pose) -> (DVec3, f64, f64, f64, f64, DVec3, f64, DVec3,) { (design_position, yaw_rad, pitch_rad, cant_rad, curvature_per_m, displacement, roll_offset_rad, bend_per_m,) }
    fn position(a: &Pose) -> DVec3 { Pose::position(a) }
    fn roll_rad(a: &Pose) -> f64 { Pose::roll_rad(a) }
    fn reversed(a: Pose) -> Pose { Pose::reversed(a) }
};
const _: () = {
    fn traits() where Primitive: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: Primitive) { use Primitive::*; match a { Strip | Fan | Triangles | Matrices => {}, _ => {} } }
};
const _: () = {
    fn traits() where ProfilePoint: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(ProfilePoint { x_m, y_m, normal, u }: ProfilePoint) -> (f32, f32, [f32; 2], f32,) { (x_m, y_m, normal, u,) }
};
const _: () = {
    fn traits() where RailProfile: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq {}
    fn new(a: &[ProfilePoint]) -> Result<RailProfile> { RailProfile::new(a) }
    fn parse(a: impl AsRef<[u8]>) -> Result<RailProfile> { RailProfile::parse(a) }
    fn read(a: impl AsRef<std::path::Path>) -> Result<RailProfile> { RailProfile::read(a) }
};
const _: () = {
    fn traits() where Reach: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn new(a: f64, b: f64) -> Result<Reach> { Reach::new(a, b) }
};
use maszyna_track::scenery::ReadOptions as _;
const _: () = {
    fn traits() where ReadOptions: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default {}
    fn fields(ReadOptions { root, settings, uneven, uneven_switch, .. }: ReadOptions) -> (Option<std::path::PathBuf>, Settings, Option<Uneven>, Option<Uneven>,) { (root, settings, uneven, uneven_switch,) }
};
use maszyna_track::Result as _;
const _: () = {
    fn traits() where Role: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + Hash {}
    fn variants(a: Role) { use Role::*; match a { Ballast | RightRail | LeftRail | Blade | ClosureRail | StockRail | Trackbed | Surface | RightVerge | LeftVerge | Sleepers => {}, _ => {} } }
};
use maszyna_track::scenery::Scenery as _;
const _: () = {
    fn traits() where Scenery: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default {}
    fn read(a: impl AsRef<std::path::Path>, b: &ReadOptions) -> Result<Scenery> { Scenery::read(a, b) }
    fn read_all(a: &[impl AsRef<std::path::Path>], b: &ReadOptions) -> Result<Scenery> { Scenery::read_all(a, b) }
    fn parse(a: &str, b: impl Into<Vec<u8>>, c: &ReadOptions) -> Result<Scenery> { Scenery::parse(a, b, c) }
    fn root(a: &Scenery) -> Option<&std::path::Path> { Scenery::root(a) }
    fn settings(a: &Scenery) -> Settings { Scenery::settings(a) }
    fn files(a: &Scenery) -> &[std::sync::Arc<scenery::SourceFile>] { Scenery::files(a) }
    fn file(a: &Scenery, b: scenery::Place) -> &scenery::SourceFile { Scenery::file(a, b) }
    fn locate(a: &Scenery, b: scenery::Place) -> String { Scenery::locate(a, b) }
    fn tracks(a: &Scenery) -> &[scenery::TrackEntry] { Scenery::tracks(a) }
    fn add_to(a: &Scenery, b: &mut Network) -> Vec<Result<TrackId>> { Scenery::add_to(a, b) }
    fn material_names(a: &Scenery) -> &[std::sync::Arc<str>] { Scenery::material_names(a) }
    fn material_name(a: &Scenery, b: Material) -> Option<&str> { Scenery::material_name(a, b) }
    fn warnings(a: &Scenery) -> &[scenery::Warning] { Scenery::warnings(a) }
};
const _: () = {
    fn traits() where SectionSizes: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(SectionSizes { width_m, height_m, shoulder_m, slope_m, top_m, .. }: SectionSizes) -> (f64, f64, f64, f64, f64,) { (width_m, height_m, shoulder_m, slope_m, top_m,) }
};
const _: () = {
    fn traits() where Settings: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Default {}
    fn fields(Settings { spline_fidelity, roll_fix, switch_trackbeds, portable_vectors, .. }: Settings) -> (f32, bool, bool, bool,) { (spline_fidelity, roll_fix, switch_trackbeds, portable_vectors,) }
};
const _: () = {
    fn traits() where Sleepers: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq {}
    fn fields(Sleepers { step_m, offset_m, ballast_shift_m, .. }: Sleepers) -> (f32, [f32; 3], f32,) { (step_m, offset_m, ballast_shift_m,) }
    fn new(a: f32) -> Sleepers { Sleepers::new(a) }
};
const _: () = {
    fn traits() where Snapshot: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default {}
    fn changes_since(a: &Snapshot, b: &Snapshot, c: MeshOptions) -> Result<Vec<Change>> { Snapshot::changes_since(a, b, c) }
    fn len(a: &Snapshot) -> usize { Snapshot::len(a) }
    fn is_empty(a: &Snapshot) -> bool { Snapshot::is_empty(a) }
    fn track(a: &Snapshot, b: TrackId) -> Result<&Track> { Snapshot::track(a, b) }
    fn tracks(a: &Snapshot) -> impl Iterator<Item = &Track> { Snapshot::tracks(a) }
    fn displacement_near(a: &Snapshot, b: DVec3, c: Reach) -> DVec3 { Snapshot::displacement_near(a, b, c) }
};
const _: () = {
    fn traits() where Topology: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: Topology) { use Topology::*; match a { Strips | Indexed => {}, _ => {} } }
};
const _: () = {
    fn traits() where Track: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + PartialEq {}
    fn id(a: &Track) -> TrackId { Track::id(a) }
    fn desc(a: &Track) -> &TrackDesc { Track::desc(a) }
    fn paths(a: &Track) -> &[TrackPath] { Track::paths(a) }
    fn path(a: &Track, b: usize) -> Result<&TrackPath> { Track::path(a, b) }
    fn link(a: &Track, b: End) -> Option<Link> { Track::link(a, b) }
    fn ballast_material(a: &Track) -> Option<Material> { Track::ballast_material(a) }
    fn own_height_m(a: &Track) -> f64 { Track::own_height_m(a) }
    fn hand(a: &Track) -> Option<Hand> { Track::hand(a) }
    fn cell_centre(a: &Track) -> DVec3 { Track::cell_centre(a) }
};
const _: () = {
    fn traits() where TrackDesc: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq {}
    fn fields(TrackDesc { kind, paths, width_m, joint_spacing_m, visible, passive, materials, trackbed, texture_length_m, ballast, uneven, profile, sleepers, .. }: TrackDesc) -> (TrackKind, [PathDesc; 2], f32, f32, bool, bool, [Option<Material>; 2], Option<Material>, f32, Ballast, Uneven, Option<std::sync::Arc<RailProfile>>, Option<Sleepers>,) { (kind, paths, width_m, joint_spacing_m, visible, passive, materials, trackbed, texture_length_m, ballast, uneven, profile, sleepers,) }
    fn new(a: TrackKind) -> TrackDesc { TrackDesc::new(a) }
    fn entered_paths(a: &TrackDesc) -> &[PathDesc] { TrackDesc::entered_paths(a) }
    fn declared_amounts(a: &TrackDesc, b: usize) -> Amounts { TrackDesc::declared_amounts(a, b) }
    fn declared_dip_mm(a: &TrackDesc) -> f32 { TrackDesc::declared_dip_mm(a) }
};
const _: () = {
    fn traits() where TrackEnd: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
    fn fields(TrackEnd { track, end }: TrackEnd) -> (TrackId, End,) { (track, end,) }
};
const _: () = {
    fn traits() where TrackId: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
    fn end(a: TrackId, b: End) -> TrackEnd { TrackId::end(a, b) }
};
const _: () = {
    fn traits() where TrackKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + Hash {}
    fn variants(a: TrackKind) { use TrackKind::*; match a { Plain | Switch | Turntable | Road | Crossing | River | Tributary => {}, _ => {} } }
    fn entered_paths(a: TrackKind) -> usize { TrackKind::entered_paths(a) }
    fn keyword(a: TrackKind) -> &'static str { TrackKind::keyword(a) }
    fn is_rail(a: TrackKind) -> bool { TrackKind::is_rail(a) }
    fn uneven_layout(a: TrackKind) -> Option<UnevenLayout> { TrackKind::uneven_layout(a) }
};
const _: () = {
    fn traits() where TrackPath: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + PartialEq {}
    fn length_m(a: &TrackPath) -> f64 { TrackPath::length_m(a) }
    fn outline(a: &TrackPath) -> PathOutline { TrackPath::outline(a) }
    fn pieces(a: &TrackPath) -> u32 { TrackPath::pieces(a) }
    fn is_uneven(a: &TrackPath) -> bool { TrackPath::is_uneven(a) }
    fn amounts(a: &TrackPath) -> Amounts { TrackPath::amounts(a) }
    fn amounts_at(a: &TrackPath, b: f64) -> Amounts { TrackPath::amounts_at(a, b) }
    fn dip_at_m(a: &TrackPath, b: f64) -> f64 { TrackPath::dip_at_m(a, b) }
    fn joint_spacing_m(a: &TrackPath) -> f32 { TrackPath::joint_spacing_m(a) }
    fn joint_phase_m(a: &TrackPath, b: f64) -> Option<f64> { TrackPath::joint_phase_m(a, b) }
    fn run(a: &TrackPath) -> Option<(f64, f64)> { TrackPath::run(a) }
    fn parameter(a: &TrackPath, b: f64) -> f64 { TrackPath::parameter(a, b) }
    fn ends(a: &TrackPath) -> [PathEnd; 2] { TrackPath::ends(a) }
    fn point(a: &TrackPath, b: f64) -> DVec3 { TrackPath::point(a, b) }
    fn direction(a: &TrackPath, b: f64) -> DVec3 { TrackPath::direction(a, b) }
    fn nearest_s_m(a: &TrackPath, b: DVec3) -> f64 { TrackPath::nearest_s_m(a, b) }
    fn polyline(a: &TrackPath, b: f64) -> impl ExactSizeIterator<Item = DVec3> { TrackPath::polyline(a, b) }
    fn displacement_beside(a: &TrackPath, b: f64, c: f64) -> DVec3 { TrackPath::displacement_beside(a, b, c) }
    fn pose(a: &TrackPath, b: f64) -> Pose { TrackPath::pose(a, b) }
    fn pose_with_bend(a: &TrackPath, b: f64) -> Pose { TrackPath::pose_with_bend(a, b) }
};
const _: () = {
    fn traits() where Uneven: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + Default + PartialEq {}
    fn fields(Uneven { overall_mm, up_mm, side_mm, cross_mm, dip_mm, branch_mm, branch_up_mm, branch_side_mm, .. }: Uneven) -> (f32, Option<f32>, Option<f32>, Option<f32>, Option<f32>, Option<f32>, Option<f32>, Option<f32>,) { (overall_mm, up_mm, side_mm, cross_mm, dip_mm, branch_mm, branch_up_mm, branch_side_mm,) }
    const _: f32 = Uneven::MAX_MM;
    fn new(a: f32) -> Uneven { Uneven::new(a) }
    fn parse(a: impl AsRef<[u8]>, b: UnevenLayout) -> (Uneven, Vec<UnevenWarning>) { Uneven::parse(a, b) }
    fn to_token(a: Uneven, b: UnevenLayout) -> String { Uneven::to_token(a, b) }
    fn to_attribute(a: Uneven, b: UnevenLayout) -> String { Uneven::to_attribute(a, b) }
    fn amounts(a: Uneven, b: UnevenLayout, c: usize) -> Amounts { Uneven::amounts(a, b, c) }
    fn dip_depth_mm(a: Uneven, b: UnevenLayout) -> f32 { Uneven::dip_depth_mm(a, b) }
};
const _: () = {
    fn traits() where UnevenLayout: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: UnevenLayout) { use UnevenLayout::*; match a { Plain | Switch => {}, _ => {} } }
};
const _: () = {
    fn traits() where UnevenWarning: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + Display {}
    fn variants(a: UnevenWarning) { use UnevenWarning::*; match a { NotANumber(_) | DecimalComma(_) | TrailingText(_) | OutOfRange(_) | ExtraFields => {}, _ => {} } }
};
const _: () = {
    fn traits() where UvFormat: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn variants(a: UvFormat) { use UvFormat::*; match a { Float | Scaled => {}, _ => {} } }
};
const _: () = {
    fn traits() where VertexLayout: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq {}
    fn fields(VertexLayout { stride, position, normal, uv, tangent, direction_format, uv_format, .. }: VertexLayout) -> (usize, usize, Option<usize>, Option<usize>, Option<usize>, DirectionFormat, UvFormat,) { (stride, position, normal, uv, tangent, direction_format, uv_format,) }
    const _: VertexLayout = VertexLayout::FLOAT_48;
    const _: VertexLayout = VertexLayout::FLOAT_64;
    const _: VertexLayout = VertexLayout::PACKED_28;
    const _: VertexLayout = VertexLayout::PACKED_24;
};
const _: f64 = limits::MAX_COORDINATE_M;
const _: usize = limits::MAX_CROWDED_ENDS;
const _: usize = limits::MAX_CROWDED_WIRES;
const _: usize = limits::MAX_CURVE_SPANS;
const _: usize = limits::MAX_EXPANDED_BYTES;
const _: usize = limits::MAX_EXPANDED_WORDS;
const _: usize = limits::MAX_FILE_BYTES;
const _: usize = limits::MAX_FILE_NAMES;
const _: usize = limits::MAX_INCLUDES;
const _: usize = limits::MAX_INCLUDE_DEPTH;
const _: f64 = limits::MAX_PANTOGRAPH_RIDE_M;
const _: usize = limits::MAX_PARAMETER_BYTES;
const _: f64 = limits::MAX_PATH_LENGTH_M;
const _: usize = limits::MAX_PLAN_REQUESTS;
const _: usize = limits::MAX_PLAN_RINGS;
const _: usize = limits::MAX_PROFILE_FILE_BYTES;
const _: usize = limits::MAX_PROFILE_POINTS;
const _: usize = limits::MAX_SCENERY_BYTES;
const _: f64 = limits::MAX_SECTION_SIZE_M;
const _: usize = limits::MAX_SLEEPERS;
const _: usize = limits::MAX_TRACKS;
const _: usize = limits::MAX_TRACK_VERTICES;
const _: usize = limits::MAX_WARNINGS_OF_A_KIND;
const _: usize = limits::MAX_WORKERS;
const _: () = {
    fn traits() where scenery::Place: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
    fn file(a: scenery::Place) -> usize { scenery::Place::file(a) }
    fn line(a: scenery::Place) -> u32 { scenery::Place::line(a) }
    fn span(a: scenery::Place) -> std::ops::Range<usize> { scenery::Place::span(a) }
};
const _: () = {
    fn traits() where scenery::SleeperModel: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {}
    fn fields(scenery::SleeperModel { model, skin, .. }: scenery::SleeperModel) -> (std::sync::Arc<str>, std::sync::Arc<str>,) { (model, skin,) }
};
const _: () = {
    fn traits() where scenery::SourceFile: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug {}
    fn path(a: &scenery::SourceFile) -> &std::path::Path { scenery::SourceFile::path(a) }
    fn text(a: &scenery::SourceFile) -> &[u8] { scenery::SourceFile::text(a) }
    fn decode<'a>(a: &scenery::SourceFile, b: &'a [u8]) -> std::borrow::Cow<'a, str> { scenery::SourceFile::decode(a, b) }
    fn line_of(a: &scenery::SourceFile, b: usize) -> u32 { scenery::SourceFile::line_of(a, b) }
};
const _: () = {
    fn traits() where scenery::TrackEntry: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug {}
    fn fields(scenery::TrackEntry { desc, name, place, velocity_kmh, sleeper_model, .. }: scenery::TrackEntry) -> (TrackDesc, std::sync::Arc<str>, scenery::Place, Option<f64>, Option<scenery::SleeperModel>,) { (desc, name, place, velocity_kmh, sleeper_model,) }
};
const _: () = {
    fn traits() where scenery::Warning: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq {}
    fn fields(scenery::Warning { kind, place, message, count, lost_tracks, .. }: scenery::Warning) -> (scenery::WarningKind, scenery::Place, String, usize, usize,) { (kind, place, message, count, lost_tracks,) }
};
const _: () = {
    fn traits() where scenery::WarningKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash {}
    fn variants(a: scenery::WarningKind) { use scenery::WarningKind::*; match a { MissingInclude | UnfinishedInclude | UnfinishedEntry | MissingValue | InvalidTrack | SwallowedText | UnportableText | BadNumber | BadUneven | IgnoredUneven | UnknownAttribute | UnknownWord | UnbalancedOrigin | BadRailProfile | RandomSet => {}, _ => {} } }
    fn code(a: scenery::WarningKind) -> &'static str { scenery::WarningKind::code(a) }
    fn advice(a: scenery::WarningKind) -> &'static str { scenery::WarningKind::advice(a) }
    fn breaks_simulator(a: scenery::WarningKind) -> bool { scenery::WarningKind::breaks_simulator(a) }
};
