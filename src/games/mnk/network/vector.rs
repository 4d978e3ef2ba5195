//! Runs plain loops with the widest vectors that the processor has.
//!
//! Every instruction set gives the same numbers: the integer sums are exact, and Rust
//! never reorders or fuses floating-point arithmetic.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m256i, __m512i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32, _mm256_setzero_si256,
    _mm512_add_epi32, _mm512_madd_epi16, _mm512_set1_epi32, _mm512_setzero_si512,
};
#[cfg(target_arch = "x86_64")]
use std::mem::transmute;

const SUMS: usize = 32;

/// Two inputs' weights in each sum.
pub type Pairs = [[i16; 2]; SUMS];

/// Proof that the processor has a set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    /// What every processor of the target has. On 64-bit Arm that includes NEON.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// The sets that this processor has, narrowest first.
    pub fn available() -> impl Iterator<Item = Vectors> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, is_x86_feature_detected!("avx512bw")),
        ];
        sets.into_iter().filter_map(|(set, is_there)| is_there.then_some(Vectors(set)))
    }

    pub fn widest() -> Vectors {
        Vectors::available().last().unwrap_or(Vectors(Set::Portable))
    }

    /// Only what is inlined into `work` gets the wider vectors, so mark it `#[inline(always)]`.
    #[allow(unsafe_code, reason = "the network takes most of a search's time without them")]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Set::Portable => work(),
            // SAFETY: only `available` makes this value, and it found the instructions.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { with_avx512(work) },
        }
    }

    /// The one loop that is written for each set. No input may exceed `i16::MAX`, and no sum
    /// overflow.
    #[inline(always)]
    #[allow(unsafe_code, reason = "the compiler misses the instruction that adds two products")]
    pub fn weighted_sums(self, weights: &[Pairs], inputs: &[[u16; 2]]) -> [i32; SUMS] {
        match self.0 {
            Set::Portable => plain_sums(weights, inputs),
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2_sums(weights, inputs) },
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512_sums(weights, inputs) },
        }
    }
}

#[inline(always)]
fn plain_sums(weights: &[Pairs], inputs: &[[u16; 2]]) -> [i32; SUMS] {
    let mut sums = [0; SUMS];
    for (pairs, &[a, b]) in weights.iter().zip(inputs) {
        for (sum, &[of_a, of_b]) in sums.iter_mut().zip(pairs) {
            *sum += i32::from(a) * i32::from(of_a) + i32::from(b) * i32::from(of_b);
        }
    }
    sums
}

macro_rules! wide_sums {
    ($name:ident, $feature:literal, $vector:ty, $zero:ident, $spread:ident, $madd:ident, $add:ident) => {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = $feature)]
        #[inline]
        #[allow(unsafe_code, reason = "it takes arrays for vectors")]
        fn $name(weights: &[Pairs], inputs: &[[u16; 2]]) -> [i32; SUMS] {
            type Wide = [$vector; size_of::<Pairs>() / size_of::<$vector>()];
            let mut sums: Wide = [$zero(); _];
            for (&pairs, &[low, high]) in weights.iter().zip(inputs) {
                // SAFETY: integers of the same total size, for which any bits are valid.
                let pairs = unsafe { transmute::<Pairs, Wide>(pairs) };
                let pair = $spread(i32::from(low) | i32::from(high) << 16);
                for (sum, pairs) in sums.iter_mut().zip(pairs) {
                    *sum = $add(*sum, $madd(pairs, pair));
                }
            }
            // SAFETY: as above.
            unsafe { transmute::<Wide, [i32; SUMS]>(sums) }
        }
    };
}

wide_sums!(
    avx2_sums,
    "avx2",
    __m256i,
    _mm256_setzero_si256,
    _mm256_set1_epi32,
    _mm256_madd_epi16,
    _mm256_add_epi32
);
wide_sums!(
    avx512_sums,
    "avx512bw",
    __m512i,
    _mm512_setzero_si512,
    _mm512_set1_epi32,
    _mm512_madd_epi16,
    _mm512_add_epi32
);

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}
