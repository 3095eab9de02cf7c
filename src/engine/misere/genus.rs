//! The genus: how a game fares beside any number of Nim piles of 2.

use std::fmt::{self, Display};

use smallvec::{SmallVec, smallvec};

use super::forms::{Form, Forms};
use super::worth::{Worth, mex};
use crate::theory::{Budget, Result};

/// The misère Grundy values of a game with 0, 1, 2, ... piles of 2 added. The last two alternate for ever.
type Exponents = SmallVec<[u32; 4]>;

/// The genus of a game, shown as in "Winning Ways": `4^146` is the normal value 4 with the exponents 1, 4, 6, 4, 6, ...
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Genus {
    normal: u32,
    exponents: Exponents,
    tame: bool,
}

impl Genus {
    /// Whether the game and all its followers have the genus of a Nim position, so that it adds like one.
    pub(crate) fn is_tame(&self) -> bool {
        self.tame
    }

    pub(crate) fn of_nim_pile(size: u32) -> Self {
        Self::of_tame(Worth { normal: size, misere: size ^ u32::from(size < 2), live: size > 0, tame: true })
    }

    pub(super) fn of_tame(worth: Worth) -> Self {
        Self { normal: worth.normal, exponents: tame_exponents(worth), tame: true }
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

fn tame_exponents(worth: Worth) -> Exponents {
    let Worth { normal, misere, .. } = worth;
    if worth.is_fickle() { smallvec![misere, normal ^ 2, normal] } else { smallvec![normal, normal ^ 2] }
}

fn exponent(exponents: &[u32], piles: usize) -> u32 {
    let tail = exponents.len() - 2;
    exponents[if piles < tail { piles } else { tail + (piles - tail) % 2 }]
}

/// The exponents of the first forms.
#[derive(Default)]
pub(super) struct Genera(Vec<Exponents>);

impl Genera {
    pub(super) fn of(&mut self, forms: &Forms, form: Form, budget: &Budget) -> Result<Genus> {
        let mut meter = budget.meter();
        for next in self.0.len() as Form..=form {
            meter.spend(8 * forms.options(next).len() as u64)?;
            let worth = forms.worth(next);
            self.0.push(if worth.tame { tame_exponents(worth) } else { self.follow(forms.options(next), worth) });
        }
        let Worth { normal, tame, .. } = forms.worth(form);
        Ok(Genus { normal, exponents: self.0[form as usize].clone(), tame })
    }

    fn follow(&self, options: &[Form], worth: Worth) -> Exponents {
        let options = options.iter().map(|&option| &self.0[option as usize]);
        let settled = options.clone().map(|exponents| exponents.len()).max().unwrap_or(2);
        let mut own: Exponents = smallvec![worth.misere];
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
        size_of_val(&self.0[..]) as u64
    }
}
