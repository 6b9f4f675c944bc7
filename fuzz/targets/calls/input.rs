//! Arguments from the fuzzer's bytes: mostly plausible, so that a series gets somewhere.

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use maszyna_track::abi::*;

/// At and around the limits and the thresholds of the rules.
const EDGES: [f64; 20] = [
    1e-320,
    1e-160,
    1e-44,
    1e-20,
    1e-9,
    1e-6,
    1e-3,
    0.0101,
    0.02,
    0.1,
    0.2,
    90.0,
    100.0,
    1e4,
    5e4,
    1e7,
    1e12,
    3e38,
    1e300,
    f64::INFINITY,
];

pub struct Input<'a>(Unstructured<'a>);

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn below(&mut self, count: u32) -> u32 {
        u32::from(self.any::<u8>()) % count
    }

    /// One of an enum's `count` values, or now and then none of them.
    pub fn code(&mut self, count: u32) -> u32 {
        match self.below(256) {
            254 => count,
            255 => self.any(),
            pick => pick % count,
        }
    }

    /// A small multiple of `step`, or now and then an extreme.
    pub fn number(&mut self, step: f64) -> f64 {
        match self.below(256) {
            250 | 251 => EDGES[self.below(20) as usize],
            252 => -EDGES[self.below(20) as usize],
            253 => self.number(step) + EDGES[self.below(11) as usize],
            254 => self.any::<f32>().into(),
            255 => self.any(),
            pick @ 0..200 => f64::from(pick % 25) * step,
            pick => -f64::from(pick % 25) * step,
        }
    }

    pub fn float(&mut self, step: f64) -> f32 {
        self.number(step) as f32
    }

    pub fn vector(&mut self, step: f64) -> [f64; 3] {
        [step, step / 16.0, step].map(|step| self.number(step))
    }

    pub fn point(&mut self) -> mzt_vec3 {
        let [x, y, z] = self.vector(4.0);
        mzt_vec3 { x, y, z }
    }

    pub fn amounts(&mut self) -> mzt_amounts {
        mzt_amounts {
            up_mm: self.float(4.0),
            side_mm: self.float(4.0),
            cross_mm: self.float(4.0),
        }
    }

    /// Mostly none. Otherwise pieces that lead along a path, each with a few flaws of its own.
    pub fn pieces(&mut self, path: mzt_path_desc) -> Vec<mzt_path_desc> {
        let count = self.below(12).saturating_sub(7);
        let mut start = path.start;
        let piece = |index: u32| {
            let share = f64::from(index) / f64::from(count);
            let mut end =
                [0, 1, 2].map(|axis| path.start[axis] * (1.0 - share) + path.end[axis] * share);
            end[0] += if index < count { self.number(0.1) } else { 0.0 };
            let mut piece = mzt_path_desc { start, end, ..path };
            match self.below(6) {
                0 => piece.start[0] += self.number(0.002),
                1 => piece.end = start,
                2 => piece.start_control = self.vector(1.0),
                3 => piece.end_roll_deg = self.float(0.5),
                _ => {}
            }
            start = piece.end;
            piece
        };
        (1..=count).map(piece).collect()
    }

    /// Changes a few fields of a description.
    pub fn alter(&mut self, desc: &mut mzt_track_desc) {
        for _ in 0..self.below(8) {
            let which = self.below(2) as usize;
            let (path, material) = (&mut desc.paths[which], &mut desc.materials[which]);
            match self.below(34) {
                0 => desc.kind = self.code(7),
                1 => path.start = self.vector(4.0),
                2 => path.end = self.vector(4.0),
                3 => path.start_control = self.vector(1.0),
                4 => path.end_control = self.vector(-1.0),
                5 => path.start[self.below(3) as usize] += self.number(0.01),
                6 => path.start_roll_deg = self.float(0.5),
                7 => path.end_roll_deg = self.float(0.5),
                8 => path.radius_m = self.float(50.0),
                9 => material.id = self.below(3).into(),
                10 => material.texture_length_m = self.float(1.0),
                11 => material.aspect = self.float(0.5),
                12 => desc.trackbed = *material,
                13 => desc.width_m = self.float(0.3),
                14 => desc.joint_spacing_m = self.float(2.0),
                15 => desc.texture_length_m = self.float(1.0),
                16 => desc.ballast_height_m = self.float(0.1),
                17 => desc.ballast_shoulder_m = self.float(0.1),
                18 => desc.ballast_slope_m = self.float(0.1),
                19 => desc.uneven.overall_mm = self.float(4.0),
                20 => desc.uneven.dip_mm = self.float(4.0),
                21 => desc.uneven.cross_mm = self.float(4.0),
                22 => desc.uneven.branch_mm = self.float(4.0),
                23 => desc.sleepers.step_m = self.float(0.3),
                24 => desc.sleepers.offset_m = self.vector(0.1).map(|m| m as f32),
                25 => desc.sleepers.ballast_shift_m = self.float(0.1),
                27 => desc.buckle.amplitude_mm = self.float(40.0),
                28 => desc.buckle.lobe_m = self.float(1.0),
                29 => desc.buckle.centre_m = self.float(2.0),
                30 => desc.buckle.side = self.code(3).wrapping_sub(1) as i32,
                31 => (desc.cwr.neutral_c, desc.cwr.grade) = (self.float(2.0), self.code(3)),
                32 => (desc.frogs, desc.blade_heel_m) = (self.code(2), self.float(0.5)),
                26 => desc.visible = self.code(2),
                _ => desc.passive = self.code(2),
            }
        }
    }
}
