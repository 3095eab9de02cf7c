//! The Walsh-Hadamard transform, which turns XOR convolution into multiplication.

/// Replaces entry s by the sum of all entries v, negated where s & v has an odd number of bits. The length is a power
/// of two, and `butterfly` gives the sum and the difference of two entries.
pub(crate) fn walsh_hadamard<T: Copy>(entries: &mut [T], butterfly: impl Fn(T, T) -> (T, T)) {
    let mut half = 1;
    while half < entries.len() {
        for block in entries.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = butterfly(*a, *b));
        }
        half *= 2;
    }
}
