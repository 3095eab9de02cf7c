//! A sequence of values, stored as narrowly as they allow.

/// The values of heaps 0, 1, 2, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
    Longs(Vec<u64>),
}

/// Evaluates `$body` with `$list` bound to the vector inside, whatever its width.
macro_rules! each_width {
    ($values:expr, $list:ident => $body:expr) => {
        match $values {
            $crate::theory::Values::Bytes($list) => $body,
            $crate::theory::Values::Shorts($list) => $body,
            $crate::theory::Values::Words($list) => $body,
            $crate::theory::Values::Longs($list) => $body,
        }
    };
}
pub(crate) use each_width;

#[inline]
fn wide(value: impl Into<u64>) -> u64 {
    value.into()
}

impl Values {
    pub(crate) fn len(&self) -> usize {
        each_width!(self, list => list.len())
    }

    /// The value of `heap`, which must be in the table.
    #[inline]
    pub(crate) fn get(&self, heap: usize) -> u64 {
        each_width!(self, list => wide(list[heap]))
    }

    /// The bytes that each value takes.
    pub(crate) fn width(&self) -> usize {
        match self {
            Self::Bytes(_) => 1,
            Self::Shorts(_) => 2,
            Self::Words(_) => 4,
            Self::Longs(_) => 8,
        }
    }

    /// The bytes that each value takes once `value` is among them.
    pub(crate) fn width_for(value: u64) -> usize {
        (u64::BITS - value.leading_zeros()).div_ceil(8).next_power_of_two() as usize
    }

    /// Appends a value, widening all of them if it needs more room.
    #[inline]
    pub(crate) fn push(&mut self, value: u64) {
        match self {
            Self::Bytes(list) if value <= u8::MAX.into() => list.push(value as u8),
            Self::Shorts(list) if value <= u16::MAX.into() => list.push(value as u16),
            Self::Words(list) if value <= u32::MAX.into() => list.push(value as u32),
            Self::Longs(list) => list.push(value),
            _ => {
                self.widen_for(value);
                self.push(value);
            }
        }
    }

    /// Makes room for values up to `value`.
    #[cold]
    pub(crate) fn widen_for(&mut self, value: u64) {
        *self = match Self::width_for(value) {
            width if width <= self.width() => return,
            2 => Self::Shorts(self.iter().map(|value| value as u16).collect()),
            4 => Self::Words(self.iter().map(|value| value as u32).collect()),
            _ => Self::Longs(self.iter().collect()),
        };
    }

    /// A copy of the first `length` values, as narrow as they allow.
    pub(crate) fn prefix(&self, length: usize) -> Self {
        each_width!(self, list => {
            let values = list[..length.min(list.len())].iter().copied().map(wide);
            match Self::width_for(values.clone().fold(0, |all, value| all | value)) {
                1 => Self::Bytes(values.map(|value| value as u8).collect()),
                2 => Self::Shorts(values.map(|value| value as u16).collect()),
                4 => Self::Words(values.map(|value| value as u32).collect()),
                _ => Self::Longs(values.collect()),
            }
        })
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        each_width!(self, list => list.truncate(length));
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator + Clone {
        (0..self.len()).map(|heap| self.get(heap))
    }

    /// The largest value, or 0 if there is none.
    pub(crate) fn max(&self) -> u64 {
        each_width!(self, list => list.iter().copied().max().map_or(0, wide))
    }
}

impl Default for Values {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Extend<u64> for Values {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<u64> for Values {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut all = Self::default();
        all.extend(values);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_widen_instead_of_overflowing() {
        let (mut values, mut pushed) = (Values::default(), Vec::new());
        for (value, width) in [(0, 1), (255, 1), (256, 2), (3, 2), (1 << 16, 4), (1 << 32, 8), (u64::MAX, 8)] {
            values.push(value);
            pushed.push(value);
            assert_eq!((values.iter().collect::<Vec<_>>(), values.width()), (pushed.clone(), width));
        }
        (0..=pushed.len()).for_each(|length| assert_eq!(values.prefix(length), values.iter().take(length).collect()));
    }
}
