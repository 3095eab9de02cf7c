//! Reads each format and answers it.

use std::fmt::Display;
use std::io::{Read, Write};

use super::answers::Answers;
use super::fit::Fit;
use super::scorer::{ByFormula, BySolver, Scorer};
use super::{Format, Words};
use crate::engine::heaps::HeapFormula;
use crate::solver::Solver;
use crate::text::{Reader, plural};
use crate::theory::{Arity, Budget, Error, ErrorKind, Outcome, Result};

/// How far past the end of the format the input is read, to see which other format it fits.
const MOST_LEFT_OVER: u64 = 50_000_000;

/// Answers an online judge's input, as it streams in.
///
/// ```
/// use grundy::judge::{Format, Judge};
///
/// let mut output = Vec::new();
/// Judge::new(Format::Updates).run(&mut grundy::Solver::new("nim")?, "2 2  1 3  2 1  1 5".as_bytes(), &mut output)?;
/// assert_eq!(output, b"Li\nKan\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge {
    pub(super) format: Format,
    pub(super) words: Words,
    interactive: bool,
}

impl Judge {
    /// Reads `format`, and prints its usual words.
    pub fn new(format: Format) -> Self {
        Self { format, words: format.words(), interactive: false }
    }

    /// Prints these words instead.
    #[must_use]
    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// Stops after the last answer without waiting for the input to end, for someone who is typing it.
    #[must_use]
    pub fn interactive(self) -> Self {
        Self { interactive: true, ..self }
    }

    /// Writes one line for each position in `input`. The answers before an error are still written.
    pub fn run(&self, solver: &mut Solver, mut input: impl Read, mut output: impl Write) -> Result<()> {
        self.run_dynamic(solver, &mut input, &mut output)
    }

    // Not generic, so that the hot loops are compiled once, here, with this crate's optimisation.
    fn run_dynamic(&self, solver: &mut Solver, input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
        let (arity, convention) = (solver.arity(), solver.convention());
        let mut run = Run {
            judge: self,
            arity,
            width: self.format.width(solver.name(), arity)?,
            budget: solver.settings.budget.clone(),
            reader: Reader::new(input),
            answers: Answers::new(&self.words, output),
            fit: Fit::new(self.format),
        };
        let by_values = solver.has_values();
        let (rules, budget) = solver.begin();
        let result = match if by_values { rules.heap_formula(budget)? } else { None } {
            Some(HeapFormula::Size) => run.all(ByFormula::new(|size| size, convention)),
            // Division is the slowest step by far, and a mask can often stand in for it.
            Some(HeapFormula::Residue { modulus, divisor: 1 }) if modulus.is_power_of_two() => {
                run.all(ByFormula::new(move |size| size & (modulus - 1), convention))
            }
            Some(HeapFormula::Residue { modulus, divisor: 1 }) => {
                run.all(ByFormula::new(move |size| size % modulus, convention))
            }
            Some(HeapFormula::Residue { modulus, divisor }) => {
                run.all(ByFormula::new(|size| size % modulus / divisor, convention))
            }
            Some(HeapFormula::Periodic { preperiod: 0, values }) if values.len().is_power_of_two() => {
                run.all(ByFormula::new(|size| values[size as usize & (values.len() - 1)].into(), convention))
            }
            Some(HeapFormula::Periodic { preperiod, values }) => {
                let period = values.len() as u64 - preperiod;
                let place = |size: u64| size.checked_sub(preperiod).map_or(size, |past| preperiod + past % period);
                run.all(ByFormula::new(|size| values[place(size) as usize].into(), convention))
            }
            None => run.all(BySolver::new(solver)),
        };
        let flushed = run.answers.flush();
        result.and(flushed)
    }
}

struct Run<'a> {
    judge: &'a Judge,
    arity: Arity,
    width: usize,
    budget: Budget,
    reader: Reader<&'a mut dyn Read>,
    answers: Answers<'a>,
    fit: Fit,
}

impl Run<'_> {
    fn all(&mut self, mut scorer: impl Scorer) -> Result<()> {
        let scorer = &mut scorer;
        let last = match self.judge.format {
            Format::Cases => {
                let cases = self.number("the number of cases")?;
                for case in 1..=cases {
                    let count = self.number(format_args!("the count that starts case {case} of {cases}"))?;
                    self.case(scorer, count, format_args!("case {case}"))?;
                }
                plural(cases, "case")
            }
            Format::Single => {
                let count = self.number("the count of numbers")?;
                self.case(scorer, count, "the position")?;
                plural(count, "number")
            }
            Format::Each => {
                let cases = self.number("the number of cases")?;
                for case in 1..=cases {
                    self.case(scorer, self.width as u64, format_args!("case {case} of {cases}"))?;
                }
                plural(cases, "case")
            }
            Format::UntilZero => {
                for case in 1_u64.. {
                    let expected = format_args!("the count that starts case {case}");
                    if !self.fill(expected)? {
                        return Ok(());
                    }
                    match self.number(expected)? {
                        0 => break,
                        count => self.case(scorer, count, format_args!("case {case}"))?,
                    }
                }
                "the closing 0".to_owned()
            }
            Format::Pairs => return self.pairs(None, |pair| scorer.score(pair)),
            Format::Updates => plural(self.updates(scorer)?, "update"),
        };
        self.finish(&last)
    }

    /// Whether there is another number. Answers go out before any wait for it.
    #[inline]
    fn fill(&mut self, expected: impl Display) -> Result<bool> {
        if self.reader.is_drained() { self.refill(&expected) } else { Ok(true) }
    }

    #[inline(never)]
    fn refill(&mut self, expected: &dyn Display) -> Result<bool> {
        self.answers.flush()?;
        self.budget.restart();
        self.budget.check()?;
        let numbers = self.reader.fill(expected)?;
        self.fit.observe(numbers);
        Ok(!numbers.is_empty())
    }

    /// Between one and `most` numbers, which must be there. They stay in the reader.
    #[inline]
    fn peek(&mut self, most: u64, expected: impl Display) -> Result<&[u64]> {
        if !self.fill(&expected)? {
            return Err(self.advise(self.reader.ended_early(expected)));
        }
        let numbers = self.reader.buffered();
        Ok(&numbers[..most.min(numbers.len() as u64) as usize])
    }

    #[inline]
    fn number(&mut self, expected: impl Display) -> Result<u64> {
        let number = self.peek(1, expected)?[0];
        self.reader.consume(1);
        Ok(number)
    }

    /// Hands the next `count` numbers to `take`, in pieces.
    #[inline]
    fn numbers(&mut self, count: u64, place: impl Display, mut take: impl FnMut(&[u64]) -> Result<()>) -> Result<()> {
        if self.width > 1 && !count.is_multiple_of(self.width as u64) {
            let (count, width) = (plural(count, "number"), self.width);
            return Err(self
                .reader
                .error(format_args!("{place} has {count}, but the game takes them {width} at a time")));
        }
        let mut done = 0;
        while done < count {
            let next = done + 1;
            let numbers = self.peek(count - done, format_args!("number {next} of {count} in {place}"))?;
            let (length, taken) = (numbers.len(), take(numbers));
            self.reader.consume(length);
            taken.map_err(|error| self.locate(error))?;
            done += length as u64;
        }
        Ok(())
    }

    #[inline]
    fn case(&mut self, scorer: &mut impl Scorer, count: u64, place: impl Display) -> Result<()> {
        scorer.clear();
        self.numbers(count, place, |numbers| scorer.extend(numbers))?;
        let outcome = scorer.outcome().map_err(|error| self.locate(error))?;
        self.answers.push(outcome)
    }

    /// Answers `count` updates, or with no count, pairs until the input ends.
    #[inline]
    fn pairs(&mut self, count: Option<u64>, mut answer: impl FnMut(&[u64; 2]) -> Result<Outcome>) -> Result<()> {
        let (mut done, total) = (0, count.unwrap_or(u64::MAX));
        let names =
            if count.is_some() { ["the pile", "the new size"] } else { ["the first number", "the second number"] };
        while done < total {
            let pairs = self.reader.buffered().as_chunks::<2>().0;
            let pairs = &pairs[..(total - done).min(pairs.len() as u64) as usize];
            let (begun, result) = self.answers.extend(pairs, &mut answer);
            self.reader.consume(2 * begun);
            result.map_err(|error| self.locate(error))?;
            done += begun as u64;
            if done == total {
                break;
            }
            // The next pair is not wholly in this block.
            done += 1;
            let place = count.map_or_else(|| format!("pair {done}"), |count| format!("update {done} of {count}"));
            let [first, second] = names.map(|name| format!("{name} of {place}"));
            if count.is_none() && !self.fill(&first)? {
                break;
            }
            let pair = [self.number(first)?, self.number(second)?];
            self.answers.extend(&[pair], &mut answer).1.map_err(|error| self.locate(error))?;
        }
        Ok(())
    }

    fn updates(&mut self, scorer: &mut impl Scorer) -> Result<u64> {
        let (count, updates) = (self.number("the number of piles")?, self.number("the number of updates")?);
        // The list grows with the numbers that arrive, never with the count that was claimed.
        let (mut piles, budget) = (Vec::new(), self.budget.clone());
        self.numbers(count, "the position", |numbers| {
            budget.fit(8 * (piles.len() + numbers.len()) as u64, "the piles")?;
            piles.extend_from_slice(numbers);
            scorer.extend(numbers)
        })?;
        let piles = &mut piles[..];
        self.pairs(Some(updates), |&[pile, size]| {
            let place = usize::try_from(pile.wrapping_sub(1)).unwrap_or(usize::MAX);
            let old = std::mem::replace(piles.get_mut(place).ok_or_else(|| no_such_pile(pile, count))?, size);
            scorer.update(piles, place, old)
        })?;
        Ok(updates)
    }

    fn finish(&mut self, last: &str) -> Result<()> {
        let expected = format_args!("the end of the input after {last}");
        if (self.judge.interactive && self.reader.is_drained()) || !self.fill(expected)? {
            return Ok(());
        }
        self.reader.finish(last).map_err(|error| self.advise_from_the_rest(error))
    }

    fn advise_from_the_rest(&mut self, error: Error) -> Error {
        let limit = self.fit.total() + MOST_LEFT_OVER;
        while !self.judge.interactive && self.fit.total() < limit {
            self.reader.consume(self.reader.buffered().len());
            match self.fill("") {
                Ok(true) => {}
                Ok(false) => return self.advise(error),
                Err(_) => break,
            }
        }
        self.fit.advise_plainly(error)
    }

    #[cold]
    fn advise(&self, error: Error) -> Error {
        self.fit.advise(error, |format| format.width("", self.arity).ok())
    }

    /// Puts the line in front of an error that the game raised.
    #[cold]
    fn locate(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Io(_) => error,
            _ => error.at(format_args!("line {}", self.reader.line())),
        }
    }
}

#[cold]
fn no_such_pile(pile: u64, count: u64) -> Error {
    let error = Error::input(format!("expected a pile from 1 to {count}, but found {pile}"));
    if pile == 0 { error.with_hint("piles are counted from 1") } else { error }
}
