//! A vehicle with two bogies, a cab and a pantograph, at one place of its ride.

use glam::DVec2;
use maszyna_track::{Body, Clatter, Pose};
use serde::{Deserialize, Serialize};

use super::course::Rails;
use crate::railway::pantograph::{Contact, Rider, Wires};
use crate::railway::speeds::SLOWEST_LINE_KMH;
use crate::support::failure::Outcome;

/// From frame to frame. The shortest wave of unevenness is twenty times as long.
pub(super) const STEP_M: f64 = 0.25;
/// The vehicle's place is that of its front pivot, which the pantograph stands over.
pub(super) const PIVOTS_APART_M: f64 = crate::measure::PIVOTS_APART_M;
pub(super) const WHEELBASE_M: f64 = 3.0;
/// How much track it needs before that place, and behind it.
pub(super) const AHEAD_M: f64 = 3.75;
pub(super) const BEHIND_M: f64 = PIVOTS_APART_M + AHEAD_M;
pub(super) const WHEELSETS_M: [f64; 4] = [
    WHEELBASE_M / 2.0,
    -WHEELBASE_M / 2.0,
    WHEELBASE_M / 2.0 - PIVOTS_APART_M,
    -WHEELBASE_M / 2.0 - PIVOTS_APART_M,
];

/// The driver's head is a mass on a damped spring. The library gives only what shakes it.
const HEAD_RAD_S: f64 = 12.0;
const HEAD_DAMPING: f64 = 0.5;
const HEAD_TRAVEL_M: f64 = 0.12;
/// The spring is moved on in steps no longer than this.
const SPRING_STEP_S: f64 = 0.004;

/// Where something stands, and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Placement {
    pub(super) position: [f64; 3],
    pub(super) forward: [f32; 3],
    pub(super) up: [f32; 3],
}

impl From<Body> for Placement {
    fn from(body: Body) -> Self {
        Self {
            position: body.position.into(),
            forward: body.forward.as_vec3().into(),
            up: body.up.as_vec3().into(),
        }
    }
}

/// All that a frame has from those before it. With this, a ride goes on from any frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Motion {
    /// How far the driver's head is thrown to the left and up, and how fast it moves.
    pub(super) head_m: [f64; 2],
    head_m_s: [f64; 2],
    /// Its gap is the widest since the frame before, so that the frames miss no peak.
    pub(super) contact: Option<Contact>,
    pub(super) pantograph: Rider,
    /// How far along the ride the pantograph has come; `None` before it is raised.
    pub(super) pantograph_m: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub(super) at_m: f64,
    pub(super) kmh: f64,
    gauge_m: f32,
    /// The front pivot by the design, and upright. It is the same in every trial.
    pub(super) design: Placement,
    pub(super) body: Placement,
    /// The front one first.
    pub(super) bogies: [Placement; 2],
    /// A bit for each wheelset, from the front, that has passed one since the frame before.
    pub(super) joints: u8,
    pub(super) frogs: u8,
    pub(super) motion: Motion,
}

pub(super) struct Vehicle<'a> {
    pub(super) rails: Rails<'a>,
    pub(super) wires: &'a Wires,
    /// `None` for the speed of the line.
    pub(super) kmh: Option<f64>,
    pub(super) motion: Motion,
}

impl Vehicle<'_> {
    /// Comes to a place, from `moved_m` before it.
    pub(super) fn move_to(&mut self, at_m: f64, moved_m: f64) -> Outcome<Frame> {
        let (leg, _) = self.rails.under(at_m);
        let kmh = self.kmh.unwrap_or(leg.speed.kmh.max(SLOWEST_LINE_KMH));
        let gauge_m = leg.entry.desc.width_m.abs();
        let step_s = moved_m / (kmh / 3.6);
        let [front, rear] = [at_m, at_m - PIVOTS_APART_M].map(|m| self.rails.pose(m));
        let body = Body::between(&front, &rear);
        let chord = front.design_position - rear.design_position;
        self.follow_wire(at_m, &front)?;
        self.motion.shake(&body, kmh / 3.6, step_s);

        let wheelsets_m = WHEELSETS_M.map(|offset_m| at_m + offset_m);
        let axles = wheelsets_m.map(|m| self.rails.pose(m));
        let knocks = wheelsets_m.map(|m| self.knocks(m));
        let bits = |kind: usize| (0..4).map(|i| u8::from(knocks[i][kind]) << i).sum();
        Ok(Frame {
            at_m,
            kmh,
            gauge_m,
            design: Placement {
                position: front.design_position.into(),
                forward: chord.normalize_or(body.forward).as_vec3().into(),
                up: [0.0, 1.0, 0.0],
            },
            body: body.into(),
            bogies: [0, 2].map(|i| Body::between(&axles[i], &axles[i + 1]).into()),
            joints: bits(0),
            frogs: bits(1),
            motion: self.motion,
        })
    }

    fn follow_wire(&mut self, at_m: f64, axle: &Pose) -> Outcome<()> {
        let motion = &mut self.motion;
        let from_m = motion
            .pantograph_m
            .replace(at_m)
            .unwrap_or(at_m - 2.0 * STEP_M);
        let (legs, line_m) = self.rails.between([from_m, at_m]);
        let mut widest_m: Option<f64> = None;
        for leg in legs {
            let kmh = self.kmh.unwrap_or(leg.speed.kmh);
            let gap_m = motion.pantograph.ride(self.wires, leg, line_m, kmh)?;
            widest_m = gap_m.into_iter().chain(widest_m).reduce(f64::max);
        }
        let gap_m = widest_m.or(motion.contact.map(|contact| contact.gap_m));
        motion.contact = (motion.pantograph).contact(self.wires, axle, gap_m.unwrap_or(0.0));
        Ok(())
    }

    /// Whether a wheelset has passed a rail joint, and a frog's gap, in the step up to a place.
    fn knocks(&self, at_m: f64) -> [bool; 2] {
        let (leg, s_m) = self.rails.under(at_m);
        let before_m = s_m - leg.sign() * STEP_M;
        // Its first step is silent, and tells it all that it would remember from the ride so far.
        let mut clatter = Clatter::new(at_m - STEP_M);
        clatter.step(leg.path(), before_m, 0.0);
        [
            clatter.step(leg.path(), s_m, STEP_M),
            leg.track.crosses_gap(leg.way.path, before_m, s_m),
        ]
    }
}

impl Motion {
    /// At rest, with a pantograph that has yet to come from a place behind.
    pub(super) fn with_pantograph(pantograph: Rider, at_m: f64) -> Self {
        Self {
            pantograph,
            pantograph_m: Some(at_m),
            ..Self::default()
        }
    }

    fn shake(&mut self, body: &Body, speed_m_s: f64, step_s: f64) {
        let steps = (step_s / SPRING_STEP_S).ceil();
        let (mut head_m, mut head_m_s) = (DVec2::from(self.head_m), DVec2::from(self.head_m_s));
        for _ in 0..steps as usize {
            let dt_s = step_s / steps;
            let input = body.cab_input(speed_m_s, dt_s);
            let pull = HEAD_RAD_S * (HEAD_RAD_S * head_m + 2.0 * HEAD_DAMPING * head_m_s);
            head_m_s += DVec2::new(input.sideways, input.vertical) - pull * dt_s;
            head_m = (head_m + head_m_s * dt_s).clamp_length_max(HEAD_TRAVEL_M);
        }
        (self.head_m, self.head_m_s) = (head_m.into(), head_m_s.into());
    }
}
