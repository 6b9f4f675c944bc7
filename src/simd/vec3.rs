//! Eight vectors in space, a lane for each.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, prelude::*};

use super::LANES;

#[derive(Clone, Copy)]
pub(crate) struct Vec3x8<S: Simd> {
    pub(crate) x: f32x8<S>,
    pub(crate) y: f32x8<S>,
    pub(crate) z: f32x8<S>,
}

impl<S: Simd> Vec3x8<S> {
    #[inline(always)]
    pub(crate) fn new(x: f32x8<S>, y: f32x8<S>, z: f32x8<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, [x, y, z]: [f32; 3]) -> Self {
        Self::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd))
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Self {
        Self::new(
            (*x).simd_into(simd),
            (*y).simd_into(simd),
            (*z).simd_into(simd),
        )
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// Unit vectors; zero stays zero.
    #[inline(always)]
    pub(crate) fn normalize(self) -> Self {
        self * (1.0 / self.dot(self).max(f32::MIN_POSITIVE).sqrt())
    }
}

impl<S: Simd> Add for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<S: Simd> Sub for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

/// Component by component.
impl<S: Simd> Mul for Vec3x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }
}
