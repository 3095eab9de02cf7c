//! Makes a failing input as small as it will go, within the limits, while it fails in the same way.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use super::subject::{Bench, Trial};
use crate::judge::generate::{Input, Limits};
use crate::theory::{Error, Result};

/// Steps that cost a run for each number, or for each pair of them, wait until the input is this short.
const SHORT: usize = 48;

struct Shrinker<'a, 'b, 'c> {
    bench: &'a mut Bench<'b, 'c>,
    limits: &'a Limits,
    /// Positions lose numbers this many at a time; if it is missing, their length is fixed.
    step: Option<usize>,
    best: Trial,
    tried: HashSet<u64, foldhash::fast::FixedState>,
    until: Instant,
}

/// The smallest failing trial that turns up within `time`.
pub(super) fn shrink(bench: &mut Bench<'_, '_>, limits: &Limits, failing: Trial, time: Duration) -> Result<Trial> {
    let format = bench.subject.judge.format;
    let step =
        Some(format.width(bench.subject.solver.name(), bench.subject.solver.arity())?).filter(|_| format.has_counts());
    let until = Instant::now() + time;
    let mut shrinker = Shrinker { bench, limits, step, best: failing, tried: HashSet::default(), until };
    loop {
        let before = shrinker.best.input.clone();
        shrinker.isolate()?;
        shrinker.shorten()?;
        if shrinker.best.input.sizes().nth(SHORT).is_none() {
            shrinker.merge()?;
            shrinker.lower()?;
        }
        if shrinker.best.input == before || Instant::now() > until {
            return Ok(shrinker.best);
        }
    }
}

impl Shrinker<'_, '_, '_> {
    /// Keeps the change that `edit` makes if the input is still allowed and still fails.
    fn attempt(&mut self, edit: impl FnOnce(&mut Input)) -> Result<bool> {
        if Instant::now() > self.until {
            return Ok(false);
        }
        let mut input = self.best.input.clone();
        edit(&mut input);
        let is_new = input != self.best.input && self.tried.insert(self.tried.hasher().hash_one(&input));
        if !is_new || !self.is_allowed(&input)? {
            return Ok(false);
        }
        let trial = self.bench.trial(input, self.best.expected.is_some())?;
        let fails_alike = trial.fault == self.best.fault;
        if fails_alike {
            self.best = trial;
        }
        Ok(fails_alike)
    }

    fn is_allowed(&mut self, input: &Input) -> Result<bool> {
        let is_whole = !input.positions.is_empty()
            && input.positions.iter().all(|numbers| !numbers.is_empty())
            && input.updates.is_empty() == self.best.input.updates.is_empty();
        if !is_whole || input.sizes().any(|size| size < self.limits.min || size > self.limits.top()) {
            return Ok(false);
        }
        self.bench.subject.is_valid(input)
    }

    /// Goes straight to the first wrong answer.
    fn isolate(&mut self) -> Result<()> {
        let Some(index) = self.best.first_wrong else { return Ok(()) };
        if self.best.input.updates.is_empty() {
            if !self.attempt(|input| input.positions = vec![input.asked(index)])? {
                self.attempt(|input| input.positions.truncate(index + 1))?;
            }
        } else {
            self.attempt(|input| input.updates.truncate(index + 1))?;
        }
        Ok(())
    }

    /// Calls `remove` on stretches of a list, from half of it down to single items.
    fn halve(&mut self, length: impl Fn(&Input) -> usize, remove: impl Fn(&mut Input, usize, usize)) -> Result<()> {
        let mut size = length(&self.best.input).div_ceil(2);
        while size > 0 && Instant::now() <= self.until {
            let (mut start, mut failures) = (0, 0);
            // Many failures in a row mean that the other steps are a better use of the time.
            while start < length(&self.best.input) && failures < SHORT {
                let end = (start + size).min(length(&self.best.input));
                if !self.attempt(|input| remove(input, start, end))? {
                    (start, failures) = (end, failures + 1);
                }
            }
            size /= 2;
        }
        Ok(())
    }

    fn shorten(&mut self) -> Result<()> {
        self.halve(|input| input.positions.len(), |input, start, end| drop(input.positions.drain(start..end)))?;
        // Early updates are first carried out on the piles, which keeps the later answers as they are.
        let mut count = self.best.input.updates.len().saturating_sub(1);
        while count > 0 {
            self.attempt(|input| {
                input.positions[0] = input.asked(count - 1);
                input.updates.drain(..count);
            })?;
            count = (count / 2).min(self.best.input.updates.len() - 1);
        }
        self.halve(|input| input.updates.len(), |input, start, end| drop(input.updates.drain(start..end)))?;

        let Some(step) = self.step else { return Ok(()) };
        for case in 0..self.best.input.positions.len().min(SHORT) {
            let length = move |input: &Input| input.positions[case].len() / step;
            if step == 1 {
                self.halve(length, |input, start, end| fold_piles(input, case, start, end))?;
            }
            self.halve(length, |input, start, end| remove_piles(input, case, start * step, end * step))?;
        }
        Ok(())
    }

    /// Removes two piles at once, or folds one into another, since a lost position rarely stays lost without one.
    fn merge(&mut self) -> Result<()> {
        for case in (0..self.best.input.positions.len()).filter(|_| self.step == Some(1)).collect::<Vec<_>>() {
            for later in (1..self.best.input.positions[case].len()).rev() {
                for earlier in 0..later {
                    if later >= self.best.input.positions[case].len() {
                        break;
                    }
                    self.attempt(|input| {
                        remove_piles(input, case, later, later + 1);
                        remove_piles(input, case, earlier, earlier + 1);
                    })?;
                }
            }
        }
        for update in 0..self.best.input.updates.len() {
            self.attempt(|input| input.updates[update].0 = 0)?;
        }
        Ok(())
    }

    /// Lowers the numbers: first all together, which keeps what relates them, then equal ones, then each alone.
    fn lower(&mut self) -> Result<()> {
        let min = self.limits.min;
        self.attempt(|input| input.sizes_mut().for_each(|size| *size = min))?;
        for shift in [32, 16, 8, 4, 2, 1] {
            self.attempt(|input| input.sizes_mut().for_each(|size| *size >>= shift))?;
        }
        for digits in [1, 2, 4, 8, 16, 32] {
            self.attempt(|input| input.sizes_mut().for_each(|size| *size &= (1 << digits) - 1))?;
        }
        for place in 0..self.best.input.sizes().count() {
            self.lower_one(place, true)?;
            self.lower_one(place, false)?;
        }
        for digit in (0..64).rev() {
            self.attempt(|input| input.sizes_mut().for_each(|size| *size &= !(1 << digit)))?;
        }
        Ok(())
    }

    fn lower_one(&mut self, place: usize, with_equals: bool) -> Result<()> {
        let min = self.limits.min;
        let lower_to = |shrinker: &mut Self, new: u64| {
            let old = shrinker.best.input.sizes().nth(place).unwrap_or(min);
            let is_chosen = |(other, size): &(usize, &mut u64)| *other == place || (with_equals && **size == old);
            let edit =
                |input: &mut Input| input.sizes_mut().enumerate().filter(is_chosen).for_each(|(_, size)| *size = new);
            Ok::<bool, Error>(new < old && shrinker.attempt(edit)?)
        };
        let small = (0..4).map(|step| min.saturating_add(step));
        for new in small.chain([1 << 31, 1 << 32]) {
            if lower_to(self, new)? {
                return Ok(());
            }
        }
        let current = |shrinker: &Self| shrinker.best.input.sizes().nth(place).unwrap_or(min);
        for digit in (0..current(self).checked_ilog2().map_or(0, |top| top + 1)).rev() {
            if let Some(new) = current(self).checked_sub(1 << digit) {
                lower_to(self, new)?;
            }
        }
        Ok(())
    }
}

/// Removes piles, and the updates of them.
fn remove_piles(input: &mut Input, case: usize, start: usize, end: usize) {
    input.positions[case].drain(start..end);
    input.updates.retain(|(place, _)| !(start..end).contains(place));
    input.updates.iter_mut().filter(|(place, _)| *place >= end).for_each(|(place, _)| *place -= end - start);
}

/// Removes piles but keeps the XOR of the position, by changing another pile.
fn fold_piles(input: &mut Input, case: usize, start: usize, end: usize) {
    let xor = input.positions[case][start..end].iter().fold(0, |xor, pile| xor ^ pile);
    remove_piles(input, case, start, end);
    let heir = start.saturating_sub(1);
    let updated = input.updates.iter_mut().filter(|(place, _)| *place == heir).map(|(_, size)| size);
    input.positions[case].get_mut(heir).into_iter().chain(updated).for_each(|size| *size ^= xor);
}
