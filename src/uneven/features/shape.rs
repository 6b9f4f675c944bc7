//! The terms in which every local feature tells its shape.

/// How far a feature moves the whole track, in metres; or the slope of that.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::uneven) struct Offset {
    pub(in crate::uneven) down: f64,
    pub(in crate::uneven) right: f64,
}

impl Offset {
    #[inline(always)]
    pub(super) fn down(down: f64) -> Self {
        Self { down, right: 0.0 }
    }

    #[inline(always)]
    pub(super) fn right(right: f64) -> Self {
        Self { down: 0.0, right }
    }

    #[inline(always)]
    pub(in crate::uneven) fn plus(self, other: Self) -> Self {
        Self {
            down: self.down + other.down,
            right: self.right + other.right,
        }
    }
}

/// The part of a path, from some distance on, that lies wholly in a feature or wholly outside it.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub(crate) inside: bool,
    /// Where it ends, which is a good place for a ring.
    pub(crate) end_m: f64,
}

/// Bounds on a shape: on its first and second derivatives, and on how far a chord can be from it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bump {
    pub(crate) slope: f64,
    pub(crate) bend_per_m: f64,
    pub(crate) height_m: f64,
}

impl Bump {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            slope: self.slope + other.slope,
            bend_per_m: self.bend_per_m + other.bend_per_m,
            height_m: self.height_m + other.height_m,
        }
    }

    /// How far a piece of this length can be from the shape. A chord leaves a curve by at most h²/8
    /// times its second derivative. The triangles of a face that is `sheared`, as the ballast's
    /// slope is between a shoulder that moves and a foot that stays, add h/4 times its first.
    pub(crate) fn error_m(self, piece_m: f64, sheared: bool) -> f64 {
        let shear_m = if sheared {
            self.slope * piece_m / 4.0
        } else {
            0.0
        };
        (self.bend_per_m * piece_m * piece_m / 8.0 + shear_m).min(self.height_m)
    }
}
