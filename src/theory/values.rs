//! A sequence of values, stored as narrowly as they allow.

/// The values of heaps 0, 1, 2, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
    Longs(Vec<u64>),
}
