//! Games whose moves leave at most two heaps: octal codes and Grundy's game.
//!
//! Heaps are settled a block at a time. First [`survey`] marks, for hundreds of heaps at once, the values that they
//! are sure to reach. Then [`settle`] takes the heaps in turn, and tests each unmarked value exactly until one is
//! missing. Marks are only ever true, so the plan behind them decides the speed and never the result.

#[cfg(target_arch = "x86_64")]
mod byte_sieve;
mod census;
mod digit_sieve;
mod helpers;
mod plan;
mod planes;
mod rare;
mod rows;
mod settle;
mod sieve;
mod splits;
mod survey;
#[cfg(test)]
mod tests;
mod vectors;
mod witnesses;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::RwLock;

use self::helpers::Helpers;
use self::plan::Plan;
use self::planes::Planes;
use self::rows::BLOCK;
use self::splits::Takes;
use self::survey::Marks;
use self::vectors::Vectors;
use super::{Tabulator, reserve};
use crate::games::heap::Code;
use crate::theory::{Budget, Instructions, Result, Values};

pub(super) struct Octal {
    takes: Takes,
    instructions: Instructions,
    has_byte_sieve: bool,
    /// It outlives a call, since a call may end in the middle of a block.
    block: Option<Block>,
}

/// All that the threads share.
struct Block {
    takes: Takes,
    /// The table, which is kept here during a call.
    values: Vec<u16>,
    plan: Plan,
    marks: Marks,
    /// Up to date only in a dense game.
    planes: Planes,
    /// The heaps that the marks are for.
    start: usize,
    end: usize,
}

/// The hot loops, which are compiled once for each family of instructions.
enum Task<'a> {
    Survey(&'a Block, &'a Budget),
    Gather(&'a mut Block),
    Settle(&'a mut Block, usize),
}

impl Task<'_> {
    #[cfg(target_arch = "x86_64")]
    fn run_with(self, instructions: Instructions) {
        x86::run(self, instructions);
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn run_with(self, _: Instructions) {
        self.run(vectors::Portable);
    }

    #[inline(always)]
    fn run(self, vectors: impl Vectors) {
        match self {
            Self::Survey(block, budget) => block.survey(vectors, budget),
            Self::Gather(block) => block.gather(vectors),
            Self::Settle(block, length) => block.settle(vectors, length),
        }
    }
}

impl Octal {
    pub(super) fn new(code: &Code, instructions: Instructions) -> Self {
        #[cfg(target_arch = "x86_64")]
        let has_byte_sieve = instructions == Instructions::Avx512 && byte_sieve::is_available();
        #[cfg(not(target_arch = "x86_64"))]
        let has_byte_sieve = false;
        Self { takes: Takes::of_code(&code.head), instructions, has_byte_sieve, block: None }
    }

    pub(super) fn unequal_split(instructions: Instructions) -> Self {
        Self { takes: Takes::unequal_split(), instructions, has_byte_sieve: false, block: None }
    }

    /// Tries every move, as is right for the first heaps and for values beyond 16 bits.
    fn extend_plainly(&self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        let mut meter = budget.meter();
        while values.len() < length {
            meter.spend((values.len() * self.takes.splitting.len()) as u64)?;
            values.push(self.takes.next_value(values));
        }
        Ok(())
    }

    fn extend_in_blocks(&mut self, values: &mut Vec<u16>, length: usize, budget: &Budget) -> Result<()> {
        reserve(values, length)?;
        let mut block = self.block.take().unwrap_or_else(|| Block {
            takes: self.takes.clone(),
            values: Vec::new(),
            plan: Plan::new(self.has_byte_sieve),
            marks: Marks::default(),
            planes: Planes::default(),
            start: 0,
            end: 0,
        });
        std::mem::swap(values, &mut block.values);
        let helpers = if block.plan.is_worth_sharing() { budget.threads() - 1 } else { 0 };
        let (shared, instructions) = (RwLock::new(block), self.instructions);
        let help = |block: &Block| Task::Survey(block, budget).run_with(instructions);
        let result = Helpers::work(&shared, helpers, &help, |helpers| {
            loop {
                budget.check()?;
                let mut block = helpers.pause();
                if block.values.len() >= block.end {
                    block.begin(budget);
                    if block.plan.sliced > 0 {
                        block = helpers.share(block);
                    }
                    Task::Gather(&mut block).run_with(instructions);
                    if block.plan.is_dense() {
                        block = helpers.share(block);
                        budget.check()?;
                    }
                }
                Task::Settle(&mut block, length).run_with(instructions);
                if block.values.len() >= length || block.is_full() {
                    return Ok(());
                }
            }
        });
        let mut block = shared.into_inner().expect("no thread panicked");
        std::mem::swap(values, &mut block.values);
        self.block = Some(block);
        result
    }
}

impl Block {
    fn begin(&mut self, budget: &Budget) {
        (self.start, self.end) = (self.values.len(), self.values.len() + BLOCK);
        self.plan.catch_up(&self.takes, &self.values, budget);
        self.marks.reset(self.plan.span, self.plan.era);
    }

    /// Whether the next value might not fit 16 bits.
    fn is_full(&self) -> bool {
        self.values.last().is_some_and(|&last| last > LARGEST_VALUE)
    }
}

/// While no value exceeds this, the next one fits 16 bits.
const LARGEST_VALUE: u16 = u16::MAX / 2;

impl Tabulator for Octal {
    fn extend(&mut self, values: &mut Values, length: usize, budget: &Budget) -> Result<()> {
        self.extend_plainly(values, length.min(self.takes.first_block()), budget)?;
        if values.len() >= length {
            return Ok(());
        }
        values.widen_for(u16::MAX.into());
        let unseen = self.block.as_ref().map_or(0, |block| block.start);
        if let Values::Shorts(list) = values
            && list[unseen..].iter().all(|&value| value <= LARGEST_VALUE)
        {
            self.extend_in_blocks(list, length, budget)?;
        }
        self.extend_plainly(values, length, budget)
    }

    fn bytes_for_each_heap(&self) -> u64 {
        2
    }

    fn quick_length(&self) -> usize {
        if self.takes.splitting.len() <= 4 { 1 << 11 } else { 1 << 9 }
    }
}
