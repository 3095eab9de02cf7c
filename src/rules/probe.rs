//! Looks one move ahead from a position of any size, and says which parts of the rule that took.

use super::code::{Instruction, Value};
use super::encoding::{ESCAPE, GAIN, NONE, PARTS};
pub(crate) use super::forks::{Fork, ForkKind, Passage, Sampling};
use super::game::sequel;
use super::load::Loaded;
use super::machine::{Host, Watch};
use super::rule::Rule;
use crate::theory::{Arity, Budget, Component, ErrorKind, Flow, Result, Sequel, Stop};

/// Moves from one position, all of them real.
#[derive(Default)]
pub(crate) struct Listing {
    /// In the encoding of no fixed width.
    words: Vec<i64>,
    /// Whether no move is missing.
    pub(crate) is_complete: bool,
    pub(crate) steps: u64,
    /// About how many steps all the moves would take, if that can be told.
    pub(crate) all_steps: Option<u64>,
    pub(crate) forks: Vec<(Fork, Passage)>,
}

impl Listing {
    /// Adds a plain move. A part that is `None` is more than integers.
    pub(crate) fn push(&mut self, parts: &[Option<Vec<i64>>]) {
        self.words.push(parts.len() as i64);
        for part in parts {
            let words = part.as_deref().unwrap_or(&[ESCAPE, NONE, 0]);
            self.words.push(words.len() as i64);
            self.words.extend(words);
        }
    }

    /// What follows each move, and the states that it leaves.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Sequel, smallvec::SmallVec<[&[i64]; 2]>)> {
        let mut words = &self.words[..];
        std::iter::from_fn(move || {
            let header = *words.split_off_first()?;
            words.split_off(..usize::from(header & GAIN != 0))?;
            let part = |_| {
                let length = *words.split_off_first()? as usize;
                words.split_off(..length)
            };
            Some((sequel(header), (0..header & PARTS).map_while(part).collect()))
        })
    }
}

struct Collector<'a> {
    budget: &'a Budget,
    words: Vec<i64>,
    most: usize,
}

impl Host for Collector<'_> {
    fn budget(&self) -> &Budget {
        self.budget
    }

    fn take(&mut self, moves: &[i64]) -> Flow {
        self.words.extend(moves);
        if self.words.len() <= self.most { Ok(()) } else { Err(Stop::ENOUGH) }
    }
}

/// A rule that is run under watch.
pub(crate) struct Probe {
    loaded: Loaded,
    watch: Watch,
}

impl Probe {
    pub(crate) fn new(rule: &Rule, constants: &[(String, String)], budget: &Budget) -> Result<Self> {
        let mut loaded = Loaded::new(&rule.source, constants, budget)?;
        loaded.machine.widen();
        let codes = loaded.machine.program.codes.iter();
        let watch = Watch::new(codes.map(|code| if code.is_library { Vec::new() } else { Fork::all_of(code) }));
        Ok(Self { loaded, watch })
    }

    /// Every number in the rule, written or computed from constants, without its sign.
    pub(crate) fn numbers(&self) -> Vec<u64> {
        let mut numbers = self.loaded.machine.global_numbers();
        for code in self.loaded.machine.program.codes.iter().filter(|code| !code.is_library) {
            numbers.extend(code.registers.iter().copied().filter_map(Value::integer));
            for instruction in &code.instructions {
                if let Instruction::Pick { table, .. } = instruction {
                    numbers.extend(table);
                }
            }
        }
        // The compiler uses the largest integer for a count without an end.
        numbers.into_iter().filter(|&number| number != i64::MAX).map(i64::unsigned_abs).collect()
    }

    /// About how many steps the rule has taken.
    pub(crate) fn steps(&self) -> u64 {
        self.loaded.machine.steps()
    }

    /// `FILE:LINE` of a fork.
    pub(crate) fn place(&self, fork: Fork) -> String {
        self.loaded.machine.source.place(fork.span())
    }

    /// The state for the numbers that a user names, unless they are not valid.
    pub(crate) fn state(&mut self, named: &[i64], budget: &Budget) -> Result<Option<Vec<i64>>> {
        let loaded = &mut self.loaded;
        if !(loaded.named.least..=loaded.named.most).contains(&named.len()) || !loaded.accepts(named, budget)? {
            return Ok(None);
        }
        let start = loaded.start.map(|start| loaded.machine.position(start, named, budget)).transpose()?;
        Ok(Some(start.unwrap_or(named).to_vec()))
    }

    /// The numbers that a user would name for `state`, if there are such.
    pub(crate) fn name<'a>(&mut self, state: &'a [i64], budget: &Budget) -> Option<&'a [i64]> {
        let width = if let Arity::Fixed(width) = self.loaded.arity() { width } else { state.len() };
        let named = state.get(..width).filter(|named| !named.is_empty() && named.iter().all(|&number| number >= 0))?;
        let is_plain = self.loaded.valid.is_none() && self.loaded.start.is_none();
        let is_its_name = match is_plain {
            true => width == state.len() && width >= self.loaded.named.least,
            false => self.state(named, budget).ok().flatten().is_some_and(|started| started == state),
        };
        is_its_name.then_some(named)
    }

    pub(crate) fn component(&mut self, state: &[i64], budget: &Budget) -> Result<Component> {
        self.loaded.component(state, budget)
    }

    /// Moves of the first player from `state`. A rule that fails or takes too much gives those that came before.
    pub(crate) fn moves(&mut self, state: &[i64], sampling: &Sampling<'_>, budget: &Budget) -> Result<Listing> {
        let bytes = sampling.steps.saturating_mul(32).min(budget.bytes() / 4);
        let short = budget.clone().with_bytes(bytes.max(1 << 20)).with_checks(2 + (sampling.steps >> 14));
        let mut host = Collector { budget: &short, words: Vec::new(), most: (bytes / 32) as usize };
        let has_ended = match self.loaded.machine.watch_moves(state, sampling, &mut self.watch, &mut host) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            result => result.unwrap_or(false),
        };
        budget.check()?;
        let Watch { steps, turns, skipped, .. } = self.watch;
        let all_steps = has_ended.then(|| steps.saturating_add((steps / turns.max(1)).saturating_mul(skipped)));
        let (is_complete, steps) = (has_ended && skipped == 0, steps + host.words.len() as u64 / 4);
        Ok(Listing { words: host.words, is_complete, steps, all_steps, forks: self.watch.passed() })
    }
}
