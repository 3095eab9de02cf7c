//! The pair of Grundy values of a game, and the rule by which tame games add.

/// What is known about a game without its canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Worth {
    pub(super) normal: u32,
    pub(super) misere: u32,
    /// Whether it and every position that follows have a pair of values that some Nim position has.
    pub(super) tame: bool,
    /// Whether there is a move.
    pub(super) live: bool,
}

impl Worth {
    /// The game with no move.
    pub(super) const END: Self = Self { normal: 0, misere: 1, tame: true, live: false };

    /// Whether a tame game plays like Nim with no pile above 1, where the two values differ.
    pub(super) fn is_fickle(self) -> bool {
        self.normal != self.misere
    }

    /// The sum of two tame games is tame, and is fickle only if both are (Conway, "On Numbers and Games", chapter 12).
    pub(super) fn plus_tame(self, other: Self) -> Self {
        let normal = self.normal ^ other.normal;
        let misere = normal ^ u32::from(self.is_fickle() && other.is_fickle());
        Self { normal, misere, tame: true, live: self.live || other.live }
    }

    /// The worth of the game with these options.
    pub(super) fn of_options(options: &[Self]) -> Self {
        if options.is_empty() {
            return Self::END;
        }
        let normal = mex(options.iter().map(|option| option.normal));
        let misere = mex(options.iter().map(|option| option.misere));
        let like_nim = normal == misere || normal + misere == 1;
        Self { normal, misere, tame: like_nim && options.iter().all(|option| option.tame), live: true }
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
