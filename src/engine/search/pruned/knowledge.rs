//! What the search has found out about one state.

/// The value of a state, or else some small values that it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge(pub(super) u32);

impl Knowledge {
    /// Values below this can be ruled out one by one.
    pub(super) const SMALL: u64 = 25;
    pub(super) const MOST_VALUE: u64 = (1 << Self::SMALL) - 1;
    pub(super) const EXACT: u32 = 1 << Self::SMALL;

    /// `value` must not exceed `MOST_VALUE`.
    pub(super) fn exact(value: u64) -> Self {
        Self(Self::EXACT | value as u32)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u64> {
        (self.0 & Self::EXACT != 0).then_some(u64::from(self.0 ^ Self::EXACT))
    }

    /// Whether the value is `value`, if that is known.
    #[inline]
    pub(super) fn is(self, value: u64) -> Option<bool> {
        match self.value() {
            Some(own) => Some(own == value),
            None => (value < Self::SMALL && self.0 >> value & 1 == 1).then_some(false),
        }
    }

    /// Whether it tells if the value is `guess`, or without a guess, what the value is.
    #[inline]
    pub(super) fn answers(self, guess: Option<u64>) -> bool {
        guess.map_or(self.value().is_some(), |guess| self.is(guess).is_some())
    }

    /// How many values are ruled out, or all the small ones if the value is known.
    #[inline]
    pub(super) fn ruled_out(self) -> u32 {
        if self.value().is_some() { Self::SMALL as u32 } else { self.0.count_ones() }
    }

    /// Notes that an unknown value is not `value`, if that is small.
    #[inline]
    pub(super) fn rule_out(&mut self, value: u64) {
        if value < Self::SMALL {
            self.0 |= 1 << value;
        }
    }

    #[inline]
    pub(super) fn merge(self, other: Self) -> Self {
        if (self.0 | other.0) & Self::EXACT == 0 { Self(self.0 | other.0) } else { Self(self.0.max(other.0)) }
    }
}
