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
    for track in snapshot
        .tracks()
        .filter(|track| track.desc().kind.is_rail())
    {
        for (path, end) in track
            .paths()
            .iter()
            .flat_map(|path| path.ends().map(|end| (path, end)))
        {
            let Some(link) = track.link(end.end).filter(|_| end.shared) else {
                continue;
            };
            let other = snapshot.track(link.to.track).unwrap();
            let pose = |path: &TrackPath, end: End| {
                path.pose(if end.is_start() { 0.0 } else { path.length_m() })
            };
            let (ours, theirs) = (
                pose(path, end.end),
                pose(&other.paths()[link.to.end.path()], link.to.end),
            );
            let theirs = if end.end.is_start() == link.to.end.is_start() {
                theirs.reversed()
            } else {
                theirs
            };
            let place = end.position;
            assert!(
                ours.position().distance(theirs.position()) <= 1e-5,
                "the axle jumps at {place}"
            );
            assert!(
                (ours.roll_rad() - theirs.roll_rad()).abs() <= 1e-5,
                "the roll jumps at {place}"
            );

            let both_plain = [track, other]
                .iter()
                .all(|track| track.desc().kind == TrackKind::Plain);
            for ballast in [false, true]
                .into_iter()
                .filter(|&ballast| both_plain || !ballast)
            {
                let ours = end_ring(snapshot, track, end.end, indexed(tolerances_mm[0]), ballast);
                let theirs = end_ring(
                    snapshot,
                    other,
                    link.to.end,
                    indexed(tolerances_mm[1]),
                    ballast,
                );
                // At a toe, one side has only its stock rail to show; it is checked from that side.
                if theirs.len() >= ours.len()
                    && !(track.hand().is_some() && other.hand().is_some() && link.to.end.is_start())
                {
                    for point in ours {
                        let gap_m = theirs
                            .iter()
                            .map(|other| other.distance(point))
                            .fold(f64::MAX, f64::min);
                        assert!(
                            gap_m <= 1e-4,
                            "a crack of {gap_m} m at {place}, ballast: {ballast}"
                        );
                    }
                }
            }
            checked += 1;
        }
    }
    checked
}
