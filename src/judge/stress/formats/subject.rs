//! A game in one of the formats, as the source of the right answers.

use crate::judge::Judge;
use crate::judge::generate::{Generator, Input, is_beyond_budget, width};
use crate::judge::stress::trial::{self, Subject};
use crate::solver::Solver;
use crate::text::decode;
use crate::theory::Result;

pub(super) type Bench<'a, 'b> = trial::Bench<'a, Formatted<'b>>;
pub(super) type Trial = trial::Trial<Input>;

pub(in crate::judge::stress) struct Formatted<'a> {
    pub(super) solver: &'a mut Solver,
    /// The same game with no conjecture, once it has solved a failing input.
    pub(super) exact: Option<Solver>,
    pub(super) judge: &'a Judge,
    pub(super) full: Generator,
    /// The largest part of the limits that the solver can answer in.
    pub(super) reach: Generator,
    /// That part in words, if it is not the whole.
    pub(super) checked_to: Option<String>,
    /// The most numbers in an input so far.
    pub(super) longest: u64,
}

impl Formatted<'_> {
    /// Whether the game has every position of `input`.
    pub(super) fn is_valid(&mut self, input: &Input) -> Result<bool> {
        let (rules, budget) = self.solver.begin();
        for numbers in &input.positions {
            let (mut numbers, width) = (numbers.clone(), width(rules.facts().arity, numbers.len()));
            for component in numbers.chunks(width) {
                if !rules.valid(component, budget)? {
                    return Ok(false);
                }
            }
            for &(place, number) in &input.updates {
                numbers[place] = number;
                if !rules.valid(numbers.chunks(width).nth(place / width).unwrap_or_default(), budget)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn output(&mut self, text: &str) -> Result<Option<String>> {
        output(self.judge, self.solver, text)
    }
}

/// The right output for an input, unless it is beyond the solver.
pub(super) fn output(judge: &Judge, solver: &mut Solver, text: &str) -> Result<Option<String>> {
    let mut output = Vec::new();
    match judge.run(solver, text.as_bytes(), &mut output) {
        Err(error) if is_beyond_budget(&error) => Ok(None),
        result => result.map(|()| Some(decode(&output))),
    }
}

impl Subject for Formatted<'_> {
    type Input = Input;

    fn text(&self, input: &Input) -> Result<String> {
        Ok(decode(&input.text(self.judge.format)?))
    }

    fn parse(&mut self, text: &str) -> Result<Input> {
        // The judge has the better words for what is wrong with an input.
        self.output(text)?;
        Input::parse(text, self.judge.format, self.full.limits.piles as usize)
    }

    fn answer(&mut self, _: &Input, text: &str) -> Result<Option<String>> {
        self.output(text)
    }
}
