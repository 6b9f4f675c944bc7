//! The limits on vertical unevenness of PKP PLK's instruction Id-14, annex 1.

/// Speeds in km/h and their class C limits in mm.
const LIMITS: [(f64, f64); 15] = [
    (20.0, 50.0),
    (30.0, 40.0),
    (40.0, 35.0),
    (50.0, 30.0),
    (60.0, 25.0),
    (70.0, 21.0),
    (80.0, 18.0),
    (90.0, 16.0),
    (100.0, 14.0),
    (110.0, 12.0),
    (120.0, 10.0),
    (130.0, 9.0),
    (140.0, 8.0),
    (150.0, 7.0),
    (160.0, 6.0),
];

/// The state of a track by Id-14.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id14Class {
    /// Good: half the limit.
    A,
    /// Fair: three quarters of the limit.
    B,
    /// At the limit.
    C,
}

impl Id14Class {
    /// The largest vertical offset on a 10 m chord for this class at a speed, which is also the
    /// `uneven` value that gives it. Linear between the table's rows, and constant outside
    /// 20 to 160 km/h.
    pub fn limit_mm(self, speed_kmh: f64) -> f64 {
        let share = match self {
            Self::A => 0.5,
            Self::B => 0.75,
            Self::C => 1.0,
        };
        let speed_kmh = speed_kmh.clamp(LIMITS[0].0, LIMITS[LIMITS.len() - 1].0);
        let row = LIMITS.partition_point(|row| row.0 < speed_kmh).max(1);
        let ((slow, loose), (fast, tight)) = (LIMITS[row - 1], LIMITS[row]);
        share * (loose + (tight - loose) * (speed_kmh - slow) / (fast - slow))
    }
}
