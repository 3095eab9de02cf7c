//! What the search has found out about one state.

/// The value of a state, or else some small values that it does not have. The lowest bit says which of the two the
/// others hold, so the first few bits alone are true too, if the value fits them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge(pub(super) u32);

impl Knowledge {
    /// Values below this can be ruled out one by one.
    pub(super) const SMALL: u64 = 25;
    pub(super) const MOST_VALUE: u64 = (1 << Self::SMALL) - 1;

    /// `value` must not exceed `MOST_VALUE`.
    pub(super) fn exact(value: u64) -> Self {
        Self((value as u32) << 1 | 1)
    }

    #[inline]
    pub(super) fn value(self) -> Option<u64> {
        (self.0 & 1 == 1).then_some(u64::from(self.0 >> 1))
    }

    /// Whether the value is `value`, if that is known.
    #[inline]
    pub(super) fn is(self, value: u64) -> Option<bool> {
        match self.value() {
            Some(own) => Some(own == value),
            None => (value < Self::SMALL && self.0 & 2 << value != 0).then_some(false),
        }
    }

    /// Whether it tells if the value is `guess`, or without a guess, what the value is.
    #[inline]
    pub(super) fn answers(self, guess: Option<u64>) -> bool {
        guess.map_or(self.value().is_some(), |guess| self.is(guess).is_some())
    }

    /// What a test for `value` is likely to cost until one succeeds, as a factor of the work that the state takes.
    ///
    /// A larger value needs more moves to prove it. Each value that is ruled out makes the others likelier, and has
    /// left part of the work in the table. Values come in pairs that differ in the last bit, so the partner says most:
    /// in Cram, a test succeeds six times as often where the partner is ruled out.
    #[inline]
    pub(super) fn doubt(self, value: u64) -> f32 {
        if self.value().is_some() {
            return 0.0;
        }
        let size = [1.0, 1.1, 1.4, 1.55, 2.4][value.min(4) as usize];
        let partner = if self.is(value ^ 1).is_some() { 0.35 } else { 1.0 };
        size * partner / (1.0 + 0.12 * self.0.count_ones() as f32)
    }

    /// Notes that an unknown value is not `value`, if that is small.
    #[inline]
    pub(super) fn rule_out(&mut self, value: u64) {
        self.0 |= 2 << value.min(Self::SMALL) & !(2 << Self::SMALL);
    }

    #[inline]
    pub(super) fn merge(self, other: Self) -> Self {
        match (self.value(), other.value()) {
            (None, None) => Self(self.0 | other.0),
            (own, theirs) if own > theirs => self,
            _ => other,
        }
    }
}
