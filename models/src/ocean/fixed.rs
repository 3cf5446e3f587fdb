//! Fixed-point arithmetic for the work done on every pixel. The Cortex-A9 cannot divide integers.

use glam::{IVec3, Vec3};

/// Fraction bits in a direction, a slope or a share.
pub const BITS: u32 = 14;
/// 1, with [`BITS`] fraction bits.
pub const ONE: i32 = 1 << BITS;
/// Fraction bits in a distance in metres.
pub const METRE_BITS: u32 = 12;

/// A table of `$length` entries, worked out by the compiler.
macro_rules! table {
    ($length:expr, |$index:ident| $entry:expr) => {{
        let mut table = [0; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// The fixed-point form of a real number.
#[inline(always)]
pub const fn from_real(real: f32) -> i32 {
    (real * ONE as f32) as i32
}

/// The fixed-point form of a vector.
pub fn from_vector(vector: Vec3) -> IVec3 {
    (vector * ONE as f32).as_ivec3()
}

/// The product of two numbers.
#[inline(always)]
pub fn times(a: i32, b: i32) -> i32 {
    (a * b) >> BITS
}

/// The dot product.
#[inline(always)]
pub fn dot(a: IVec3, b: IVec3) -> i32 {
    a.dot(b) >> BITS
}

/// The product of a vector and a number.
#[inline(always)]
pub fn scale(vector: IVec3, factor: i32) -> IVec3 {
    (vector * factor) >> BITS
}

/// 1/√(1 + t), for t from 0 to 2: the inverse length of a vector with one part of 1.
#[inline(always)]
pub fn inverse_hypotenuse(t: i32) -> i32 {
    // It goes on to 4, so that a mask can stand in for a limit.
    const ENTRIES: usize = 4096;
    const STRIDE: usize = 4 * ONE as usize / ENTRIES;
    static TABLE: [u16; ENTRIES] = table!(ENTRIES, |index| {
        let square = ONE as u64 + (index * STRIDE + STRIDE / 2) as u64;
        ((1 << (3 * BITS)) / square).isqrt() as u16
    });
    TABLE[t as usize / STRIDE % ENTRIES].into()
}

/// log₂ x in 256ths, joined by straight lines between the powers of two.
#[inline(always)]
pub fn log2(x: u32) -> i32 {
    let zeros = x.max(1).leading_zeros();
    (((30 - zeros as i32) << 8) as u32).wrapping_add((x.max(1) << zeros) >> 23) as i32
}

/// What is left of 256 after so many 32nds of a halving.
#[inline(always)]
pub fn decay(thirty_seconds: u32) -> u32 {
    const ENTRIES: usize = 288;
    /// 2^(−1/32).
    const RATIO: f32 = 0.978_572_1;
    static TABLE: [u16; ENTRIES] = {
        let mut left = 256.0 / RATIO;
        table!(ENTRIES, |index| {
            left *= RATIO;
            (left + 0.25) as u16
        })
    };
    TABLE[(thirty_seconds as usize).min(ENTRIES - 1)].into()
}

/// The upper half of a product.
#[inline(always)]
pub fn high_product(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> u32::BITS) as u32
}

/// One over a whole number, to 18 bits, so that a multiplication can stand in for a division.
#[derive(Clone, Copy)]
pub struct Reciprocal {
    /// The divisor's leading zeros.
    shift: u32,
    /// 2⁶² over the divisor without its leading zeros.
    mantissa: u32,
}

impl Reciprocal {
    /// A guess from a table, and one round of Newton's method. Zero is taken for 1.
    #[inline(always)]
    pub fn of(divisor: u32) -> Self {
        static GUESSES: [u32; 256] =
            table!(256, |index| ((1 << 40) / (513 + 2 * index as u64)) as u32);
        let divisor = divisor.max(1);
        let shift = divisor.leading_zeros();
        let normalised = divisor << shift;
        let guess = GUESSES[usize::from((normalised >> 23) as u8)];
        let correction = (1 << 31) - high_product(normalised, guess);
        Self {
            shift,
            mantissa: high_product(guess, correction) << 2,
        }
    }

    /// `part`, of either sign, over the divisor, which must be no smaller, and from 2 to 2³¹.
    #[inline(always)]
    pub fn share(self, part: i32) -> i32 {
        let product = i64::from(part << (self.shift - 1)) * i64::from((self.mantissa / 2) as i32);
        (product >> u32::BITS) as i32 >> (28 - BITS)
    }

    /// 2 to the `power` over the divisor. The quotient must be below 2³⁰.
    #[inline(always)]
    pub fn of_power(self, power: u32) -> u32 {
        self.mantissa >> (62 - power - self.shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reciprocals_divide() {
        for divisor in (0..2100).map(|power| (2.0 * 1.009f64.powi(power)) as u32) {
            let reciprocal = Reciprocal::of(divisor);
            for part in [0, divisor / 3, divisor] {
                let exact = f64::from(part) / f64::from(divisor) * f64::from(ONE);
                assert!((f64::from(reciprocal.share(part as i32)) - exact).abs() < 1.1);
                assert!((f64::from(reciprocal.share(-(part as i32))) + exact).abs() < 1.1);
            }
        }
        assert!(Reciprocal::of(1000).of_power(39).abs_diff(549_755_814) < 1 << 12);
    }

    #[test]
    fn tables_follow_their_functions() {
        for t in 0..=2 * ONE {
            let exact = f64::from(ONE) / (1.0 + f64::from(t) / f64::from(ONE)).sqrt();
            assert!((f64::from(inverse_hypotenuse(t)) - exact).abs() < 6.0);
        }
        assert_eq!([1, 1024, 1536].map(log2), [0, 2560, 2688]);
        assert_eq!([0, 32, 64, u32::MAX].map(decay), [256, 128, 64, 0]);
    }
}
