//! The pair of Grundy values of a game, and the rule by which tame games add.

/// What is known about a game without its canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ValuePair {
    pub(crate) normal: u32,
    pub(crate) misere: u32,
    /// Whether it is hereditarily tame: it and every position that follows have the pair of some Nim position.
    pub(crate) tame: bool,
    /// Whether there is a move.
    pub(crate) live: bool,
}

impl ValuePair {
    /// The game with no move.
    pub(crate) const END: Self = Self { normal: 0, misere: 1, tame: true, live: false };

    /// Whether a tame game plays like Nim with no pile above 1, where the two values differ.
    pub(crate) fn is_fickle(self) -> bool {
        self.normal != self.misere
    }

    /// The sum of two tame games is tame, and is fickle only if both are (Conway, "On Numbers and Games", chapter 12).
    pub(crate) fn plus_tame(self, other: Self) -> Self {
        let normal = self.normal ^ other.normal;
        let misere = normal ^ u32::from(self.is_fickle() && other.is_fickle());
        Self { normal, misere, tame: true, live: self.live || other.live }
    }

    /// Whether some Nim position has these two values.
    pub(super) fn is_like_nim(self) -> bool {
        self.normal == self.misere || self.normal + self.misere == 1
    }

    /// As a word of a memo, which must be above 2.
    pub(super) fn pack(self) -> u64 {
        u64::from(self.normal) << 33
            | u64::from(self.misere) << 3
            | 4
            | u64::from(self.live) << 1
            | u64::from(self.tame)
    }

    pub(super) fn unpack(word: u64) -> Self {
        let (normal, misere) = ((word >> 33) as u32, (word >> 3) as u32 & ((1 << 30) - 1));
        Self { normal, misere, tame: word & 1 == 1, live: word & 2 == 2 }
    }

    /// The pair of the game with these options.
    pub(crate) fn of_options(options: &[Self]) -> Self {
        if options.is_empty() {
            return Self::END;
        }
        let normal = mex(options.iter().map(|option| option.normal));
        let misere = mex(options.iter().map(|option| option.misere));
        let pair = Self { normal, misere, tame: false, live: true };
        Self { tame: pair.is_like_nim() && options.iter().all(|option| option.tame), ..pair }
    }
}

pub(super) fn mex(values: impl Iterator<Item = u32> + Clone) -> u32 {
    let low = values.clone().fold(0_u128, |seen, value| seen | 1_u128.checked_shl(value).unwrap_or(0));
    if low != u128::MAX {
        return low.trailing_ones();
    }
    let mut seen = vec![false; values.clone().count() + 1];
    for value in values {
        if let Some(seen) = seen.get_mut(value as usize) {
            *seen = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count() as u32
}
