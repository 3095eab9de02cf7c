//! Arithmetic modulo an odd word or a power of two, without division.

/// Remainders in some representation. A word that did not come from `represent` stands for itself times a fixed
/// unit, which cancels in a fraction with as many such factors above as below.
pub(super) trait Ring {
    fn represent(&self, number: u64) -> u128;

    /// The remainder that `element` stands for, up to a multiple of the modulus.
    fn remainder(&self, element: u128) -> u128;

    fn add(&self, a: u128, b: u128) -> u128;

    /// `b` may be any word.
    fn multiply(&self, a: u128, b: u128) -> u128;
}

/// The inverse of an odd number modulo 2^64, by Newton's iteration.
pub(super) fn word_inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |inverse, _| inverse.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(inverse))))
}

/// Montgomery's representation: x is held as x * 2^64.
pub(super) struct Montgomery {
    modulus: u64,
    inverse: u64,
}

impl Montgomery {
    pub(super) fn new(odd: u64) -> Self {
        Self { modulus: odd, inverse: word_inverse(odd) }
    }

    /// `a - b`, moved up by the modulus if it is negative.
    #[inline]
    fn difference(&self, a: u64, b: u64) -> u128 {
        let (difference, negative) = a.overflowing_sub(b);
        difference.wrapping_add(std::hint::select_unpredictable(negative, self.modulus, 0)).into()
    }
}

impl Ring for Montgomery {
    fn represent(&self, number: u64) -> u128 {
        (u128::from(number) << 64) % u128::from(self.modulus)
    }

    fn remainder(&self, element: u128) -> u128 {
        self.multiply(element, 1)
    }

    #[inline]
    fn add(&self, a: u128, b: u128) -> u128 {
        self.difference(a as u64, self.modulus - b as u64)
    }

    #[inline]
    fn multiply(&self, a: u128, b: u128) -> u128 {
        let product = u128::from(a as u64) * u128::from(b as u64);
        let same_low_word = u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        self.difference((product >> 64) as u64, (same_low_word >> 64) as u64)
    }
}

/// Modulo 2^128, and so modulo every smaller power of two.
pub(super) struct Wrapping;

impl Ring for Wrapping {
    fn represent(&self, number: u64) -> u128 {
        number.into()
    }

    fn remainder(&self, element: u128) -> u128 {
        element
    }

    #[inline]
    fn add(&self, a: u128, b: u128) -> u128 {
        a.wrapping_add(b)
    }

    #[inline]
    fn multiply(&self, a: u128, b: u128) -> u128 {
        a.wrapping_mul(b)
    }
}
