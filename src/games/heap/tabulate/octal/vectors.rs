//! The few vector operations that the kernel is built from, and their portable form.

/// The bytes that are read from a row at once.
pub(super) const BYTES: usize = 64;
/// How many splits are compared at once.
pub(super) const STRIDE: usize = 64;

/// 512 bits, as eight words.
pub(super) type Bits = [u64; BYTES / 8];

/// How many values a [`Page`] covers.
pub(super) const PAGE: usize = 1024;

/// A set of values that agree above their last ten bits.
pub(super) struct Page {
    pub(super) first: u16,
    pub(super) words: [u64; PAGE / 64],
}

/// A family of instructions. To hold one is to know that the processor has it.
pub(super) trait Vectors: Copy {
    /// [`Bits`] in registers.
    type Row: Copy;

    /// Whether `sums_in` is so fast that one pass for many values beats a pass for each.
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

    fn are_equal(self, a: Self::Row, b: Self::Row) -> bool;

    #[inline(always)]
    fn count_zeros(self, row: Self::Row) -> u32 {
        self.bits(row).iter().map(|word| word.count_zeros()).sum()
    }

    /// Whether some value of `forward` and its mirror image in `backward` add up to `value`.
    fn any_sum(self, forward: &[u16; STRIDE], backward: &[u16; STRIDE], value: u16) -> bool;

    /// The places in `forward` at which they add up to a value in `page`.
    fn sums_in(self, forward: &[u16; STRIDE], backward: &[u16; STRIDE], page: &Page) -> u64;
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
    fn sums_in(self, forward: &[u16; STRIDE], backward: &[u16; STRIDE], page: &Page) -> u64 {
        let has = |place: usize| page.words.get(place / 64).map_or(0, |word| word >> (place % 64) & 1);
        forward.iter().rev().zip(backward).fold(0, |found, (a, b)| found << 1 | has((a ^ b ^ page.first).into()))
    }
}
