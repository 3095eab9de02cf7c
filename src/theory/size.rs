//! Numbers as sizes and indices, on a system whose addresses may have only 32 bits.

/// A size that is as large as any, or an index that is out of range, where `number` is beyond the addresses. A cast
/// would keep its low bits.
#[inline(always)]
pub(crate) fn saturated_size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// The same for a count of Python's, which is 0 if it is negative.
#[inline(always)]
pub(crate) fn clamped_size(number: i64) -> usize {
    saturated_size(number.max(0).cast_unsigned())
}
