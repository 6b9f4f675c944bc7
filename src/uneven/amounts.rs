//! How much of each component of the field a place gets.

/// The strength of each component of the field, in the millimetres of the attribute.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amounts {
    /// Vertical waves.
    pub up_mm: f32,
    /// Sideways waves.
    pub side_mm: f32,
    /// Cross level: one rail lower than the other.
    pub cross_mm: f32,
}

impl Amounts {
    /// Even track.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// Amounts from their three components.
    pub const fn new(up_mm: f32, side_mm: f32, cross_mm: f32) -> Self {
        Self {
            up_mm,
            side_mm,
            cross_mm,
        }
    }

    /// The lower of each component, which is what holds where two tracks meet.
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::new(
            self.up_mm.min(other.up_mm),
            self.side_mm.min(other.side_mm),
            self.cross_mm.min(other.cross_mm),
        )
    }

    /// Whether the track sways the cab itself, in place of the sway from lateral acceleration.
    pub fn replaces_sway(self) -> bool {
        self.side_mm > 0.0
    }

    /// Whether the track jolts the cab itself, in place of the random jolts.
    pub fn replaces_jolts(self) -> bool {
        self.up_mm > 0.0 || self.side_mm > 0.0
    }
}
