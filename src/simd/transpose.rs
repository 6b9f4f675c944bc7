//! From a lane for each item to a record for each item.

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::LANES;

/// Gathers lane `i` of four vectors into record `i`.
#[inline(always)]
pub(crate) fn transpose<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x4<S>; LANES] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        // The portable shuffles below cross the halves of a register, which takes twice as many.
        let rows = avx2::transpose(avx2, [a.into(), b.into(), c.into(), d.into()]);
        let (r0, r4) = f32x8::simd_from(a.simd, rows[0]).split();
        let (r1, r5) = f32x8::simd_from(a.simd, rows[1]).split();
        let (r2, r6) = f32x8::simd_from(a.simd, rows[2]).split();
        let (r3, r7) = f32x8::simd_from(a.simd, rows[3]).split();
        return [r0, r1, r2, r3, r4, r5, r6, r7];
    }
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (r0, r1) = ac_low.zip_low(bd_low).split();
    let (r2, r3) = ac_low.zip_high(bd_low).split();
    let (r4, r5) = ac_high.zip_low(bd_high).split();
    let (r6, r7) = ac_high.zip_high(bd_high).split();
    [r0, r1, r2, r3, r4, r5, r6, r7]
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

    use fearless_simd::{f32x8, prelude::*};

    fearless_simd::kernel!(
        /// Transposes the low halves and the high halves apart.
        #[inline(always)]
        pub(super) fn transpose(avx2: Avx2, rows: [[f32; 8]; 4]) -> [[f32; 8]; 4] {
            let [a, b, c, d] = rows.map(|row| __m256::from(f32x8::simd_from(avx2, row)));
            let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
            [
                _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
                _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
                _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
                _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
            ]
            .map(|row| f32x8::simd_from(avx2, row).into())
        }
    );
}
