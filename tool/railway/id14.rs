//! PKP PLK's limits on track geometry.

use maszyna_track::Id14Class;

use super::speeds::SLOWEST_LINE_KMH;

/// The limit on the vertical value of `uneven`, which is constant past 160 km/h.
pub(crate) fn limit_mm(kmh: f64) -> f64 {
    Id14Class::C.limit_mm(kmh)
}

/// That limit to a tenth of a millimetre, if a vertical value is over it. No limit is meant for
/// the speeds that only mark buffer stops.
pub(crate) fn passed_limit_mm(up_mm: f32, kmh: f64) -> Option<f32> {
    let limit_mm = (limit_mm(kmh) * 10.0).round() as f32 / 10.0;
    (up_mm > limit_mm && kmh >= SLOWEST_LINE_KMH).then_some(limit_mm)
}

/// The limits for a recording car, from instruction D-1, annex 13, table 1. They are those of
/// Id-14 wherever both give one. After the speed, a row has the fields of [`Limits`] in order.
const ROWS: [(f64, [f64; 8]); 13] = [
    (20.0, [50.0, 53.0, 30.0, 32.0, 10.0, 25.0, 4.0, 14.5]),
    (30.0, [40.0, 44.0, 25.0, 25.0, 9.0, 25.0, 3.0, 11.2]),
    (40.0, [35.0, 35.0, 23.0, 20.0, 9.0, 25.0, 3.0, 9.6]),
    (50.0, [30.0, 29.0, 21.0, 17.0, 8.0, 25.0, 3.0, 8.2]),
    (60.0, [25.0, 24.0, 19.0, 15.0, 8.0, 25.0, 2.0, 7.0]),
    (70.0, [21.0, 20.0, 18.0, 12.0, 8.0, 20.0, 2.0, 6.1]),
    (80.0, [18.0, 17.0, 16.0, 10.0, 8.0, 20.0, 2.0, 5.3]),
    (100.0, [14.0, 13.0, 14.0, 10.0, 7.0, 15.0, 2.0, 4.3]),
    (120.0, [10.0, 9.0, 12.0, 9.0, 7.0, 12.0, 1.0, 3.3]),
    (140.0, [8.0, 7.0, 10.0, 8.0, 5.0, 12.0, 1.0, 2.7]),
    (160.0, [6.0, 6.0, 8.0, 6.0, 4.0, 8.0, 1.0, 2.1]),
    (180.0, [4.0, 5.0, 6.0, 5.0, 3.0, 6.0, 1.0, 1.6]),
    (200.0, [3.0, 4.0, 5.0, 4.0, 3.0, 5.0, 1.0, 1.3]),
];

/// What a recording car may find at one speed.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) vertical_mm: f32,
    pub(crate) horizontal_mm: f32,
    pub(crate) twist_mm: f32,
    pub(crate) widening_mm: f32,
    pub(crate) narrowing_mm: f32,
    pub(crate) cross_level_mm: f32,
    /// The change of gauge over a metre.
    pub(crate) gradient_mm: f32,
    pub(crate) index_j: f32,
}

impl Limits {
    pub(crate) const SLOWEST_KMH: u32 = 20;
    pub(crate) const FASTEST_KMH: u32 = 200;

    /// Linear between the table's rows, and constant outside them.
    pub(crate) fn at(kmh: f64) -> Self {
        let kmh = kmh.clamp(Self::SLOWEST_KMH.into(), Self::FASTEST_KMH.into());
        let row = ROWS.partition_point(|row| row.0 < kmh).max(1);
        let ((slow_kmh, loose), (fast_kmh, tight)) = (ROWS[row - 1], ROWS[row]);
        let share = (kmh - slow_kmh) / (fast_kmh - slow_kmh);
        let column = |at: usize| (loose[at] + (tight[at] - loose[at]) * share) as f32;
        Self {
            vertical_mm: column(0),
            horizontal_mm: column(1),
            twist_mm: column(2),
            widening_mm: column(3),
            narrowing_mm: column(4),
            cross_level_mm: column(5),
            gradient_mm: column(6),
            index_j: column(7),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_car_and_the_library_agree_on_the_vertical_limit_up_to_160() {
        for kmh in (1..=160).map(f64::from) {
            assert_eq!(Limits::at(kmh).vertical_mm, limit_mm(kmh) as f32, "{kmh}");
        }
    }
}
