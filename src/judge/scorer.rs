//! Turns the numbers of a position, which arrive in pieces, into its outcome.

use crate::engine::ruleset::Tally;
use crate::solver::Solver;
use crate::theory::{Arity, Convention, Error, Number, Outcome, Result};

/// Follows one position at a time.
pub(super) trait Scorer {
    /// Starts on an empty position.
    fn clear(&mut self);

    fn extend(&mut self, numbers: &[u64]) -> Result<()>;

    fn outcome(&mut self) -> Result<Outcome>;

    /// The outcome after the number at `place` has changed from `old`. `numbers` is the whole position.
    fn update(&mut self, numbers: &[u64], place: usize, old: u64) -> Result<Outcome>;

    #[inline]
    fn score(&mut self, numbers: &[u64]) -> Result<Outcome> {
        self.clear();
        self.extend(numbers)?;
        self.outcome()
    }
}

/// [`Total`](crate::engine::sum::Total) for values of 64 bits, which keeps to registers.
#[derive(Clone, Copy, Default)]
struct SmallTotal {
    xor: u64,
    above_one: u64,
}

impl SmallTotal {
    #[inline]
    fn replace(&mut self, old: u64, new: u64) {
        self.xor ^= old ^ new;
        self.above_one = self.above_one + u64::from(new > 1) - u64::from(old > 1);
    }

    #[inline]
    fn value(self, misere: bool) -> u64 {
        self.xor ^ u64::from(misere && self.above_one == 0)
    }

    #[inline]
    fn outcome(self, misere: bool) -> Outcome {
        Outcome::win_if(self.value(misere) != 0)
    }

    /// What would have to stand in place of `value` for the sum to be lost.
    fn losing_value(self, value: u64, misere: bool) -> u64 {
        self.xor ^ value ^ u64::from(misere && self.above_one == u64::from(value > 1))
    }
}

/// For heaps whose value is a function that the compiler can see.
pub(super) struct ByFormula<F> {
    value: F,
    misere: bool,
    total: SmallTotal,
}

impl<F: Fn(u64) -> u64> ByFormula<F> {
    pub(super) fn new(value: F, convention: Convention) -> Self {
        Self { value, misere: convention == Convention::Misere, total: SmallTotal::default() }
    }

    /// The value that a heap of this size would need for the position just scored to be lost.
    pub(super) fn losing_value(&self, size: u64) -> u64 {
        self.total.losing_value((self.value)(size), self.misere)
    }
}

impl<F: Fn(u64) -> u64> Scorer for ByFormula<F> {
    #[inline]
    fn clear(&mut self) {
        self.total = SmallTotal::default();
    }

    #[inline]
    fn extend(&mut self, numbers: &[u64]) -> Result<()> {
        let values = numbers.iter().map(|&size| (self.value)(size));
        if self.misere {
            values.for_each(|value| self.total.replace(0, value));
        } else {
            self.total.xor = values.fold(self.total.xor, |xor, value| xor ^ value);
        }
        Ok(())
    }

    #[inline]
    fn outcome(&mut self) -> Result<Outcome> {
        Ok(self.total.outcome(self.misere))
    }

    #[inline]
    fn update(&mut self, numbers: &[u64], place: usize, old: u64) -> Result<Outcome> {
        let (old, new) = ((self.value)(old), (self.value)(numbers[place]));
        if self.misere {
            self.total.replace(old, new);
        } else {
            self.total.xor ^= old ^ new;
        }
        self.outcome()
    }
}

/// For any game: by its tally or the values of its components where it has them, and by asking the solver otherwise.
pub(super) struct BySolver<'a> {
    pub(super) solver: &'a mut Solver,
    /// With how many numbers it has been given.
    tally: Option<(Box<dyn Tally>, u64)>,
    /// The numbers that `total` does not cover.
    pending: Vec<u64>,
    total: SmallTotal,
    /// Whether `total` covers any numbers.
    folded: bool,
}

impl<'a> BySolver<'a> {
    /// Up to this many numbers are kept, in case a later component turns out to have no value.
    const KEPT: usize = 1 << 19;

    pub(super) fn new(solver: &'a mut Solver) -> Self {
        let mut scorer = Self { solver, tally: None, pending: Vec::new(), total: SmallTotal::default(), folded: false };
        scorer.clear();
        scorer
    }

    /// Whether an update of the position just scored takes constant time.
    pub(super) fn is_incremental(&self) -> bool {
        self.folded || self.tally.is_some()
    }

    /// The value that `component` would need for the position just scored to be lost, if values decide it.
    pub(super) fn losing_value(&mut self, component: &[u64]) -> Result<Option<u64>> {
        if !self.folded {
            return Ok(None);
        }
        let value = self.solver.rules.small_value(component, &self.solver.settings.budget)?;
        Ok(value.map(|value| self.total.losing_value(value, self.is_misere())))
    }

    fn is_misere(&self) -> bool {
        self.solver.convention() == Convention::Misere
    }

    /// The numbers in each component, if values decide the game and a position of `count` numbers is worth them.
    fn width(&self, count: usize) -> Option<usize> {
        let rules = &self.solver.rules;
        let Arity::Fixed(width) = rules.facts().arity else { return None };
        let is_lone = count <= width && !self.folded;
        (!(is_lone && rules.prefers_outcomes()) && self.solver.has_values()).then_some(width)
    }

    /// Moves the whole components of `pending` into `total`, unless one of them has no value.
    fn fold(&mut self) -> Result<()> {
        let Some(width) = self.width(self.pending.len()) else { return Ok(()) };
        let (mut total, (rules, budget)) = (self.total, self.solver.begin());
        for component in self.pending.chunks_exact(width) {
            match rules.small_value(component, budget)? {
                Some(value) => total.replace(0, value),
                None if self.folded => {
                    let limit = Self::KEPT;
                    return Err(Error::input(format!("a position with a draw in it may have {limit} numbers at most")));
                }
                None => return Ok(()),
            }
        }
        self.pending.drain(..self.pending.len() / width * width);
        (self.total, self.folded) = (total, true);
        Ok(())
    }
}

impl Scorer for BySolver<'_> {
    fn clear(&mut self) {
        self.tally = self.solver.rules.tally(self.solver.convention()).map(|tally| (tally, 0));
        self.pending.clear();
        (self.total, self.folded) = (SmallTotal::default(), false);
    }

    fn extend(&mut self, numbers: &[u64]) -> Result<()> {
        if let Some((tally, count)) = &mut self.tally {
            (*count..).zip(numbers).for_each(|(place, &number)| tally.insert(place, number));
            *count += numbers.len() as u64;
            return Ok(());
        }
        let before = self.pending.len();
        // Each number becomes a component of its own if the solver has to be asked.
        self.solver
            .settings
            .budget
            .fit(80 * (before + numbers.len()).saturating_sub(Self::KEPT) as u64, "the position")?;
        self.pending.extend_from_slice(numbers);
        if before <= Self::KEPT && self.pending.len() > Self::KEPT { self.fold() } else { Ok(()) }
    }

    fn outcome(&mut self) -> Result<Outcome> {
        if let Some((tally, _)) = &self.tally {
            return Ok(Outcome::win_if(tally.wins()));
        }
        self.fold()?;
        if self.folded {
            return Ok(self.total.outcome(self.is_misere()));
        }
        let position = self.solver.group(vec![self.pending.iter().copied().map(Number::from).collect()])?;
        self.solver.outcome(&position)
    }

    fn update(&mut self, numbers: &[u64], place: usize, old: u64) -> Result<Outcome> {
        if let Some((tally, _)) = &mut self.tally {
            tally.remove(place as u64, old);
            tally.insert(place as u64, numbers[place]);
            return self.outcome();
        }
        if let Some(width) = self.width(numbers.len()).filter(|_| self.folded && self.pending.is_empty()) {
            let after = &numbers[place / width * width..][..width];
            let mut before = smallvec::SmallVec::<[u64; 4]>::from_slice(after);
            before[place % width] = old;
            let (rules, budget) = self.solver.begin();
            if let (Some(old), Some(new)) = (rules.small_value(&before, budget)?, rules.small_value(after, budget)?) {
                self.total.replace(old, new);
                return Ok(self.total.outcome(self.is_misere()));
            }
        }
        self.score(numbers)
    }
}
