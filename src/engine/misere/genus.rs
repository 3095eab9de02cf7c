//! The genus: how a game fares beside any number of Nim piles of 2.

use std::fmt::{self, Display};

use smallvec::{SmallVec, smallvec};

use super::forms::{Form, Forms};
use super::pair::{ValuePair, mex};
use crate::theory::{Budget, Result};

/// The misère Grundy values of a game with 0, 1, 2, ... piles of 2 added. The last two alternate for ever.
type Exponents = SmallVec<[u32; 4]>;

/// The genus of a game, shown as in "Winning Ways": `4^146` is the normal value 4 with the exponents 1, 4, 6, 4, 6, ...
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Genus {
    normal: u32,
    exponents: Exponents,
    is_hereditarily_tame: bool,
    is_wild: bool,
}

impl Genus {
    /// Whether the game and all its followers have the genus of a Nim position.
    pub(crate) fn is_hereditarily_tame(&self) -> bool {
        self.is_hereditarily_tame
    }

    /// Whether it is not tame in the sense of "Winning Ways", chapter 13.
    pub(crate) fn is_wild(&self) -> bool {
        self.is_wild
    }

    pub(crate) fn of_nim_pile(size: u32) -> Self {
        Self::of_tame(ValuePair { normal: size, misere: size ^ u32::from(size < 2), live: size > 0, tame: true })
    }

    pub(super) fn of_tame(pair: ValuePair) -> Self {
        Self { normal: pair.normal, exponents: tame_exponents(pair), is_hereditarily_tame: true, is_wild: false }
    }
}

impl Display for Genus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exponents: Vec<String> = self.exponents.iter().map(u32::to_string).collect();
        if exponents.iter().all(|exponent| exponent.len() == 1) {
            write!(out, "{}^{}", self.normal, exponents.concat())
        } else {
            write!(out, "{}^({})", self.normal, exponents.join(" "))
        }
    }
}

fn tame_exponents(pair: ValuePair) -> Exponents {
    let ValuePair { normal, misere, .. } = pair;
    if pair.is_fickle() { smallvec![misere, normal ^ 2, normal] } else { smallvec![normal, normal ^ 2] }
}

fn exponent(exponents: &[u32], piles: usize) -> u32 {
    let tail = exponents.len() - 2;
    exponents[if piles < tail { piles } else { tail + (piles - tail) % 2 }]
}

/// The exponents of the first forms, and which of them are wild.
#[derive(Default)]
pub(super) struct Genera {
    exponents: Vec<Exponents>,
    wild: Vec<bool>,
}

impl Genera {
    pub(super) fn of(&mut self, forms: &Forms, form: Form, budget: &Budget) -> Result<Genus> {
        let mut meter = budget.meter();
        for next in self.exponents.len() as Form..=form {
            meter.spend(8 * forms.options(next).len() as u64)?;
            let pair = forms.pair(next);
            self.exponents.push(if pair.tame { tame_exponents(pair) } else { self.follow(forms.options(next), pair) });
            self.wild.push(!pair.tame && !self.is_tame(forms, next));
        }
        let ValuePair { normal, tame, .. } = forms.pair(form);
        let (exponents, is_wild) = (self.exponents[form as usize].clone(), self.wild[form as usize]);
        Ok(Genus { normal, exponents, is_hereditarily_tame: tame, is_wild })
    }

    /// A game is tame if it has the values of a Nim position, its tame options alone give them, and each wild option
    /// can be answered by a move to a tame game with the same normal value, and by one with the same misère value.
    fn is_tame(&self, forms: &Forms, form: Form) -> bool {
        let tame_options = |form: Form| {
            forms.options(form).iter().filter(|&&option| !self.wild[option as usize]).map(|&option| forms.pair(option))
        };
        let pair = forms.pair(form);
        let is_answered = |&option: &Form| {
            !self.wild[option as usize]
                || (tame_options(option).any(|answer| answer.normal == pair.normal)
                    && tame_options(option).any(|answer| answer.misere == pair.misere))
        };
        pair.is_like_nim()
            && mex(tame_options(form).map(|option| option.normal)) == pair.normal
            && mex(tame_options(form).map(|option| option.misere)) == pair.misere
            && forms.options(form).iter().all(is_answered)
    }

    fn follow(&self, options: &[Form], pair: ValuePair) -> Exponents {
        let options = options.iter().map(|&option| &self.exponents[option as usize]);
        let settled = options.clone().map(|exponents| exponents.len()).max().unwrap_or(2);
        let mut own: Exponents = smallvec![pair.misere];
        let repeats = |own: &[u32]| matches!(own, [.., first, _, third] if first == third);
        while own.len() <= settled || !repeats(&own) {
            // A move takes a pile of 2 to 0 or to 1, and a pile of 1 flips the lowest bit of a misère value.
            let fewer = own[own.len() - 1];
            let reached = options.clone().map(|exponents| exponent(exponents, own.len()));
            own.push(mex(reached.chain([fewer, fewer ^ 1])));
        }
        while repeats(&own) {
            own.pop();
        }
        own
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.exponents[..]) + self.wild.len()) as u64
    }
}
