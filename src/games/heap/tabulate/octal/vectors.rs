//! The few vector operations that the kernel is built from, and their portable form.

/// The bytes that are read from a row at once.
pub(super) const BYTES: usize = 64;
/// How many splits are compared at once.
pub(super) const STRIDE: usize = 64;

/// 512 bits, as eight words.
pub(super) type Bits = [u64; BYTES / 8];

/// The low and the high bytes of a stride of values.
pub(super) type Halves<'a> = [&'a [u8; STRIDE]; 2];

/// A table for each of the three lowest hexadecimal digits. It catches a value if their entries share a bit.
pub(super) type DigitTables = [[u8; 16]; 3];

/// A family of instructions. To hold one is to know that the processor has it.
pub(super) trait Vectors: Copy {
    /// [`Bits`] in registers.
    type Row: Copy;

    /// Whether `sift` is so fast that one pass for many values beats a pass for each.
    const HAS_LOOKUP: bool;

    fn load(self, bytes: &[u8; BYTES]) -> Self::Row;

    fn bits(self, row: Self::Row) -> Bits;

    #[inline(always)]
    fn row(self, bits: Bits) -> Self::Row {
        self.load(bits.map(u64::to_le_bytes).as_flattened().as_array().expect("it has that length"))
    }

    #[inline(always)]
    fn bytes(self, row: Self::Row) -> [u8; BYTES] {
        *self.bits(row).map(u64::to_le_bytes).as_flattened().as_array().expect("it has that length")
    }

    fn or(self, a: Self::Row, b: Self::Row) -> Self::Row;

    /// The bits from bit `shift` of a byte on, given those from that byte and those from the next.
    fn align(self, low: Self::Row, high: Self::Row, shift: usize) -> Self::Row;

    /// The bits from bit `shift` of `bytes` on. The last eight may be anything.
    #[inline(always)]
    fn load_block(self, bytes: &[u8; BYTES + 1], shift: usize) -> Self::Row {
        self.load_from(bytes, shift)
    }

    /// The bits from bit `shift` of `bytes` on.
    #[inline(always)]
    fn load_from(self, bytes: &[u8; BYTES + 1], shift: usize) -> Self::Row {
        let (low, high) = (bytes.first_chunk().expect("it fits"), bytes.last_chunk().expect("it fits"));
        self.align(self.load(low), self.load(high), shift)
    }

    /// Exchanges the bits that `mask` has in each word of `lower` with those `step` higher in `upper`.
    #[inline(always)]
    fn exchange(self, upper: &mut Bits, lower: &mut Bits, step: usize, mask: u64) {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> step ^ *lower) & mask;
            *upper ^= differing << step;
            *lower ^= differing;
        }
    }

    /// For each of `values`, a word with one bit, whose place is its sum with `value`, modulo 64.
    #[inline(always)]
    fn singletons(self, values: &[u16; 8], value: u16) -> Self::Row {
        self.row(values.map(|other| 1 << ((other ^ value) % 64)))
    }

    fn are_equal(self, a: Self::Row, b: Self::Row) -> bool;

    #[inline(always)]
    fn count_zeros(self, row: Self::Row) -> u32 {
        self.bits(row).iter().map(|word| word.count_zeros()).sum()
    }

    /// Whether some value of `forward` and its mirror image in `backward` add up to `value`.
    fn any_sum(self, forward: &[u16; STRIDE], backward: &[u16; STRIDE], value: u16) -> bool;

    /// The places at which `a` and `b` add up to a value that `sieve` catches. No sum may reach 2^15.
    fn sift(self, a: Halves<'_>, b: Halves<'_>, sieve: &DigitTables) -> u64;
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Vectors for Portable {
    type Row = Bits;

    const HAS_LOOKUP: bool = false;

    #[inline(always)]
    fn load(self, bytes: &[u8; BYTES]) -> Bits {
        std::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
    }

    #[inline(always)]
    fn bits(self, row: Bits) -> Bits {
        row
    }

    #[inline(always)]
    fn or(self, a: Bits, b: Bits) -> Bits {
        std::array::from_fn(|index| a[index] | b[index])
    }

    #[inline(always)]
    fn are_equal(self, a: Bits, b: Bits) -> bool {
        a == b
    }

    #[inline(always)]
    fn align(self, low: Bits, high: Bits, shift: usize) -> Bits {
        std::array::from_fn(|index| low[index] >> shift | high[index] << (8 - shift))
    }

    #[inline(always)]
    fn any_sum(self, forward: &[u16; STRIDE], backward: &[u16; STRIDE], value: u16) -> bool {
        forward.iter().zip(backward.iter().rev()).fold(false, |found, (a, b)| found | (a ^ b == value))
    }

    #[inline(always)]
    fn sift(self, a: Halves<'_>, b: Halves<'_>, sieve: &DigitTables) -> u64 {
        (0..STRIDE).fold(0, |found, place| {
            let [low, high] = [0, 1].map(|half| usize::from(a[half][place] ^ b[half][place]));
            found | u64::from(sieve[0][low % 16] & sieve[1][low / 16] & sieve[2][high % 16] != 0) << place
        })
    }
}
