//! Calls that read a snapshot or the model. Taking an output checks that it is finite.

use maszyna_track::abi::*;

use crate::Host;
use crate::output::{get, get_many, given, list};

impl Host<'_> {
    /// Looks at every path of the latest snapshot.
    pub fn survey(&self) {
        let snapshot = self.snapshots[0];
        let tracks =
            list(|out, room, count| unsafe { mzt_snapshot_tracks(snapshot, out, room, count) });
        for track in tracks.unwrap() {
            let info = given(|out| unsafe { mzt_snapshot_track(snapshot, track, out) });
            for link in info.links.iter().filter(|link| link.track != 0) {
                given(|out| unsafe { mzt_snapshot_track(snapshot, link.track, out) });
            }
            for path in 0..info.path_count {
                let info = given(|out| unsafe { mzt_snapshot_path(snapshot, track, path, out) });

                let parts =
                    given(|out| unsafe { mzt_snapshot_turnout(snapshot, track, path, out) });

                assert!(parts.tip_m <= parts.heel_m);
                for s_m in [0.0, info.outline.length_m] {
                    let flags = mzt_axle_flag::MZT_AXLE_BEND as u32;
                    let axle = mzt_axle {
                        track,
                        s_m,
                        path,
                        flags,
                    };
                    given(|out| unsafe { mzt_snapshot_pose(snapshot, &axle, out) });
                }
            }
        }
    }

    pub fn ask_of_buckles_and_turnouts(&mut self) {
        let (snapshot, track) = (self.snapshots[0], self.track());
        let input = &mut self.input;
        let (seed, path, number) = (input.any(), input.code(2), input.number(0.2));
        let wanted = mzt_buckle {
            amplitude_mm: input.float(40.0),
            lobe_m: input.float(1.0),
            centre_m: input.float(1.0),
            side: input.code(3).wrapping_sub(1) as i32,
        };
        let pivot = mzt_axle {
            track,
            s_m: input.number(2.0),
            path,
            flags: input.code(4),
        };
        for wanted in [std::ptr::null(), &raw const wanted] {
            get(|out| unsafe { mzt_snapshot_buckle(snapshot, track, wanted, seed, out) });
        }
        get(|out| unsafe { mzt_snapshot_heat_limits(snapshot, track, out) });
        get(|out| unsafe { mzt_snapshot_turnout(snapshot, track, path, out) });
        get(|out| unsafe { mzt_snapshot_buckle_curvature(snapshot, &pivot, number, out) });
        let drawn = get(|out| unsafe { mzt_snapshot_draw(snapshot, track, seed, seed, seed, out) });
        assert!(drawn.is_none_or(|drawn| (0.0..1.0).contains(&drawn)));
    }

    pub fn ask_of_a_path(&mut self) {
        let (snapshot, track, path) = (self.snapshots[0], self.track(), self.input.code(6));
        let (point, number) = (self.input.point(), self.input.number(2.0));
        match self.input.below(4) {
            0 => _ = get(|out| unsafe { mzt_snapshot_place(snapshot, track, path, number, out) }),
            1 => _ = get(|out| unsafe { mzt_snapshot_nearest(snapshot, track, path, &point, out) }),
            2 => {
                list(|out, room, count| unsafe {
                    mzt_snapshot_polyline(snapshot, track, path, number / 100.0, out, room, count)
                });
            }
            _ => {
                let (points, zero_m) = ([point, self.input.point()], self.input.number(0.4));
                get_many(2, |out| unsafe {
                    mzt_snapshot_displacements(snapshot, points.as_ptr(), 2, number, zero_m, out)
                });
            }
        }
    }

    /// Two pivots, their body, its cab and a wheelset.
    pub fn ride(&mut self) {
        let snapshot = self.snapshots[0];
        let axles = [(); 2].map(|()| mzt_axle {
            track: self.track(),
            s_m: self.input.number(2.0),
            path: self.input.code(6),
            flags: self.input.code(4),
        });
        let poses = get_many(2, |out| unsafe {
            mzt_snapshot_poses(snapshot, axles.as_ptr(), 2, out)
        });
        let Some(poses) = poses else { return };

        let [speed, step, offset] = [2.0, 0.01, 1.0].map(|step| self.input.number(step));

        if let Some(body) = get(|out| unsafe { mzt_body_from_poses(&poses[0], &poses[1], out) }) {
            get(|out| unsafe { mzt_body_cab_input(&body, speed, step, out) });
        }
        let [front, rear] = &axles;
        get(|out| unsafe { mzt_snapshot_cab_input(snapshot, front, rear, speed, step, out) });
        if let Some(mut clatter) = get(|out| unsafe { mzt_clatter_init(out, offset) }) {
            for axle in &axles {
                get(|out| unsafe { mzt_clatter_step(&mut clatter, snapshot, axle, speed, out) });
                assert!(clatter.is_finite());
            }
        }
    }

    pub fn ask_of_the_model(&mut self) {
        let [a, b, c, d, e] = [(); 5].map(|()| self.input.number(2.0));
        let [own, start, end] = [(); 3].map(|()| self.input.amounts());
        let class = self.input.code(3);
        get(|out| unsafe { mzt_field_sample(a, b, c, d, e, out) });
        get(|out| unsafe { mzt_amounts_fade(&own, &start, &end, a, b, out) });
        get(|out| unsafe { mzt_dip_share(a, out) });
        get(|out| unsafe { mzt_dip_phase(a, b, out) });
        get(|out| unsafe { mzt_id14_limit(a, class, out) });
    }
}
