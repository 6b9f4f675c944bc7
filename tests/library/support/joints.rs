//! The promises made of every shared joint.

use maszyna_track::*;

use super::{indexed, meshes};

/// The points at one end of a path: of its ballast, or of its rails in the built-in profile.
fn end_ring(
    snapshot: &Snapshot,
    track: &Track,
    end: End,
    options: MeshOptions,
    ballast: bool,
) -> Vec<DVec3> {
    let mut points = Vec::new();
    for mesh in meshes(snapshot, MeshRequest::new(track), options) {
        let at_this_end = match mesh.chunk.role {
            Role::Ballast => ballast,
            Role::RightRail | Role::LeftRail | Role::StockRail => !ballast,
            Role::ClosureRail => !ballast && !end.is_start(),
            _ => false,
        };
        if at_this_end && mesh.chunk.path == end.path() {
            let size = if ballast { 5 } else { 12 };
            let first = if end.is_start() {
                0
            } else {
                mesh.chunk.count - size
            };
            points.extend(
                mesh.vertices()[first..first + size]
                    .iter()
                    .map(|vertex| vertex.position),
            );
        }
    }
    points
}

/// Checks that an axle crosses each shared railway joint without a jump, and that rails and ballast
/// meet there when the two sides are built at these tolerances. Gives how many it checked.
pub(crate) fn assert_closed(snapshot: &Snapshot, tolerances_mm: [Option<f64>; 2]) -> usize {
    let mut checked = 0;
    for track in snapshot.tracks().filter(|it| it.desc().kind.is_rail()) {
        for end in track.paths().iter().flat_map(TrackPath::ends) {
            if let Some(link) = track.link(end.end).filter(|_| end.shared) {
                let sides = [track.id().end(end.end), link.to];
                assert_meet(snapshot, sides, tolerances_mm, end.position);
                checked += 1;
            }
        }
    }
    checked
}

fn assert_meet(
    snapshot: &Snapshot,
    sides: [TrackEnd; 2],
    tolerances_mm: [Option<f64>; 2],
    place: DVec3,
) {
    let tracks = sides.map(|side| snapshot.track(side.track).unwrap());
    let ends = sides.map(|side| side.end);
    let [ours, mut theirs] = [0, 1].map(|side| {
        let (end, paths) = (ends[side], tracks[side].paths());
        let path = &paths[end.path()];
        path.pose(if end.is_start() { 0.0 } else { path.length_m() })
    });
    if ends[0].is_start() == ends[1].is_start() {
        theirs = theirs.reversed();
    }
    let jump_m = ours.position().distance(theirs.position());
    assert!(jump_m <= 1e-5, "the axle jumps at {place}");
    let jump_rad = (ours.roll_rad() - theirs.roll_rad()).abs();
    assert!(jump_rad <= 1e-5, "the roll jumps at {place}");

    let both_plain = tracks.iter().all(|it| it.desc().kind == TrackKind::Plain);
    let into_toe = tracks.iter().all(|it| it.hand().is_some()) && ends[1].is_start();
    for ballast in [false].into_iter().chain(both_plain.then_some(true)) {
        let [ours, theirs] = [0, 1].map(|side| {
            let options = indexed(tolerances_mm[side]);
            end_ring(snapshot, tracks[side], ends[side], options, ballast)
        });
        // At a toe, one side has only its stock rail to show; it is checked from that side.
        if theirs.len() >= ours.len() && !into_toe {
            for point in ours {
                let meets = theirs.iter().any(|other| other.distance(point) <= 1e-4);
                assert!(meets, "a crack at {place}, ballast: {ballast}");
            }
        }
    }
}
