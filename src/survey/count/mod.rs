//! How many positions of K piles are lost and won.
//!
//! For a mask s, give each pile the sign (-1)^(bits of s in its value). Over all masks, the product of the signs of a
//! position averages 1 if its values XOR to 0, and 0 otherwise. So the number of losing positions is the average, over
//! the masks, of a signed count that depends only on how many piles get each sign: a [`Character`]. The
//! Walsh-Hadamard transform of the histogram of values gives them all, and few of them differ.

mod enumeration;
mod histogram;
mod modular;
mod power;
mod ring;
#[cfg(test)]
mod tests;
mod transform;

use num_bigint::BigInt;
use num_integer::Integer;

use crate::solver::Solver;
use crate::text::plural;
use crate::theory::{Arity, Convention, Error, Evidence, Number, Result};
use transform::Character;
pub(crate) use transform::walsh_hadamard;

/// With this, a number of piles fits a signed word, and one more for each chosen pile an unsigned word.
const LARGEST_PILE: u64 = 9_000_000_000_000_000_000;
/// Multisets take time in proportion to their size.
const LARGEST_MULTISET: u64 = 100_000_000;

/// A question of counting: how many positions of so many piles, each within a range of sizes, are lost and won.
///
/// ```
/// use grundy::Solver;
/// use grundy::survey::Census;
///
/// // Project Euler 310.
/// let counts = Census::new(3, 29).with_smallest(0).unordered().count(&mut Solver::new("sub:squares")?)?;
/// assert_eq!(*counts.losing(), 1160);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    piles: u64,
    from: u64,
    to: u64,
    ordered: bool,
    modulus: Option<u64>,
}

impl Census {
    /// Ordered positions of `piles` numbers from 1 to `to`, counted exactly.
    pub fn new(piles: u64, to: u64) -> Self {
        Self { piles, from: 1, to, ordered: true, modulus: None }
    }

    /// Lets the sizes start at `from`.
    #[must_use]
    pub fn with_smallest(self, from: u64) -> Self {
        Self { from, ..self }
    }

    /// Counts multisets: only the positions whose numbers never decrease.
    #[must_use]
    pub fn unordered(self) -> Self {
        Self { ordered: false, ..self }
    }

    /// Gives the remainders of the counts. The modulus need not be prime.
    #[must_use]
    pub fn with_modulus(self, modulus: u64) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Answers it for a game, as one question for the solver's budget.
    pub fn count(&self, solver: &mut Solver) -> Result<Counts> {
        let width = self.check(solver)?;
        solver.begin();
        let by_values = (solver.convention() == Convention::Normal || solver.rules.facts().is_misere_nim)
            && solver.arity() != Arity::Any
            && (self.ordered || width == 1);
        let histogram = if by_values { histogram::of_components(solver, self, width)? } else { None };
        let [losing, winning, drawn] = match histogram {
            Some(histogram) => self.by_transform(solver, histogram, self.piles / width)?,
            None => enumeration::count(solver, self, width)?.map(BigInt::from),
        }
        .map(|count| self.modulus.map_or(count.clone(), |modulus| count.mod_floor(&modulus.into())))
        .map(Number::from_signed);
        Ok(Counts { losing, winning, drawn, evidence: solver.evidence() })
    }

    /// Refuses a question that makes no sense, and gives the numbers in one component.
    fn check(&self, solver: &Solver) -> Result<u64> {
        let Self { piles, from, to, .. } = *self;
        let (name, noun) = (solver.name(), solver.noun());
        let refuse = |message: String| Err(Error::input(message));
        match solver.arity() {
            Arity::Fixed(0) => {
                Err(Error::input(format!("{name} is one position with no numbers, so there is nothing to count"))
                    .with_hint("`grundy solve` says who wins it"))
            }
            _ if piles == 0 => refuse("a position needs at least one pile".to_owned()),
            _ if from > to => refuse(format!("no size is at least {from} and at most {to}")),
            _ if to > LARGEST_PILE => refuse("the largest size that can be counted to is 9 * 10^18".to_owned()),
            _ if self.modulus == Some(0) => refuse("the modulus must be at least 1".to_owned()),
            _ if !self.ordered && piles > LARGEST_MULTISET => {
                refuse("a multiset may have at most 10^8 piles".to_owned())
            }
            Arity::Fixed(width) if !piles.is_multiple_of(width as u64) => refuse(format!(
                "{name} takes {} for each {noun}, so a position cannot have {piles}",
                plural(width as u64, "number")
            )),
            Arity::Fixed(width) => Ok(width as u64),
            Arity::OneOrTwo => Ok(1),
            Arity::Any => Ok(piles),
        }
    }

    fn by_transform(&self, solver: &Solver, histogram: transform::Histogram, components: u64) -> Result<[BigInt; 3]> {
        let budget = &solver.settings.budget;
        let small = Character { even: histogram.count(0), odd: histogram.count(1) };
        let mut spectrum = histogram.transform(budget)?;
        let all = Character { even: spectrum.total, odd: 0 };
        if solver.convention() == Convention::Misere {
            // Where no value exceeds 1 the outcomes swap: those with XOR 0 leave, and those with XOR 1 join.
            spectrum.terms.push((small, -(1 << spectrum.bits)));
        }
        let selection = power::Selection { size: components, ordered: self.ordered, modulus: self.modulus };
        selection.fit(spectrum.total)?;
        let losing = selection.average(&spectrum.terms, spectrum.bits, budget)?;
        let winning = selection.average(&[(all, 1)], 0, budget)? - &losing;
        Ok([losing, winning, BigInt::ZERO])
    }
}

/// The answer to a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    losing: Number,
    winning: Number,
    drawn: Number,
    evidence: Evidence,
}

impl Counts {
    /// The positions that the player to move loses.
    pub fn losing(&self) -> &Number {
        &self.losing
    }

    /// The positions that the player to move wins.
    pub fn winning(&self) -> &Number {
        &self.winning
    }

    /// The positions in which neither player can force an end.
    pub fn drawn(&self) -> &Number {
        &self.drawn
    }

    /// What the counts rest on.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}
