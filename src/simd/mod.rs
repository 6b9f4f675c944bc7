//! Vector arithmetic, on instructions chosen at run time.
//!
//! Every kernel is written once, for eight lanes, from operations that IEEE 754 defines to the
//! bit, and never with a fused multiply-add. So all instruction sets give the same results.

mod transpose;
mod trig;
mod vec3;

pub(crate) use fearless_simd::{Simd, f32x8, prelude};
pub(crate) use transpose::transpose;
pub(crate) use trig::{ROUNDER, atan2, cos_turns, reduce_turns, sin_cos, sin_turns};
pub(crate) use vec3::Vec3x8;

/// How many values a kernel works on at once.
pub(crate) const LANES: usize = 8;

/// A computation that is compiled once for each instruction set.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`: code that is not
/// inlined is compiled without the wider instructions, and is correct but slow.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The instruction set that kernels run on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// What every processor of the target has.
    Portable,
}

/// All instruction sets give the same results, so the choice is no part of a value.
impl PartialEq for Vectors {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Vectors {
    /// The widest set that this processor has.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.vectorize(
                #[inline(always)]
                move || kernel.run(avx2),
            ),
            Self::Portable => run_portable(kernel),
        }
    }
}

/// Runs part of a kernel as a function of its own. That keeps one copy of it, and spares the
/// registers of the loop around it.
#[inline(never)]
pub(crate) fn apart<S: Simd, T>(simd: S, part: impl FnOnce() -> T) -> T {
    simd.vectorize(part)
}

#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    let level = fearless_simd::Level::baseline();
    // `dispatch!` would compile the kernel for three more levels that are never used.
    #[cfg(target_arch = "x86_64")]
    return kernel.run(level.as_sse2().expect("every x86-64 processor has SSE2"));
    #[cfg(not(target_arch = "x86_64"))]
    return fearless_simd::dispatch!(level, simd => kernel.run(simd));
}
