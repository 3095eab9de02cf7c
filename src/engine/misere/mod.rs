//! Misère play of sums, where XOR does not apply.
//!
//! Hereditarily tame games add by a rule on their two Grundy values. So canonical forms, which take far more room,
//! are built only for a sum with some other part.

mod forms;
mod genus;
mod pair;
pub(crate) mod quotient;
mod valuations;

use self::forms::Form;
use self::genus::Genera;
pub(crate) use self::genus::Genus;
pub(crate) use self::pair::ValuePair;
use self::valuations::{Canonical, Pairs};
use super::search::Numbered;
use crate::text::plural;
use crate::theory::{Budget, Error, Result};

/// What has been worked out about one game's misère play. Every answer is `None` where play can go on for ever, or a
/// move is not that of an impartial game.
#[derive(Default)]
pub(crate) struct Misere {
    pairs: Pairs,
    canonical: Canonical,
    genera: Genera,
}

impl Misere {
    pub(crate) fn bytes(&self) -> u64 {
        self.pairs.bytes() + self.canonical.bytes() + self.genera.bytes()
    }

    pub(crate) fn pair(&mut self, game: &mut dyn Numbered, state: u32, budget: &Budget) -> Result<Option<ValuePair>> {
        self.pairs.search(&mut self.canonical, game, state, budget).map_err(|error| self.cut_short(error))
    }

    /// The misère Grundy value of a sum.
    pub(crate) fn value(&mut self, game: &mut dyn Numbered, sum: &[u32], budget: &Budget) -> Result<Option<u64>> {
        for &state in sum {
            if self.pair(game, state, budget)?.is_none() {
                return Ok(None);
            }
        }
        if let Some(pair) = self.pairs.easy_sum(sum) {
            return Ok(Some(pair.misere.into()));
        }
        let form = self.form(game, sum, budget)?;
        Ok(Some(self.canonical.forms.pair(form).misere.into()))
    }

    pub(crate) fn genus(&mut self, game: &mut dyn Numbered, state: u32, budget: &Budget) -> Result<Option<Genus>> {
        match self.pair(game, state, budget)? {
            Some(pair) if !pair.tame => {
                let form = self.form(game, &[state], budget)?;
                self.genera.of(&self.canonical.forms, form, budget).map(Some).map_err(|error| self.cut_short(error))
            }
            pair => Ok(pair.map(Genus::of_tame)),
        }
    }

    fn form(&mut self, game: &mut dyn Numbered, sum: &[u32], budget: &Budget) -> Result<Form> {
        let other_bytes = self.pairs.bytes() + self.genera.bytes();
        self.canonical.form(game, sum, other_bytes, budget).map_err(|error| self.cut_short(error))
    }

    fn cut_short(&self, error: Error) -> Error {
        match self.canonical.forms.len() as u64 {
            0 => error,
            forms => error.after(format!("misère play took {} so far", plural(forms, "canonical form"))),
        }
    }
}
