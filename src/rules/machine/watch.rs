//! Runs `moves` one instruction at a time, to see which way it goes at each fork and to leave out most turns of a
//! long loop.

use std::collections::HashMap;

use super::Machine;
use super::heap::Object;
use super::host::Host;
use super::run::Run;
use super::stack::Link;
use crate::rules::code::{Address, Instruction, Register, Value};
use crate::rules::forks::{Fork, Passage, Sampling};
use crate::rules::independence::is_independent;
use crate::theory::{Result, Stop};

/// How many turns of a long loop are run at its start, within it, and at its end.
const TURNS: u64 = 8;
/// The steps that an instruction counts for if it was long enough to look at the clock.
const LONG_INSTRUCTION: u64 = 1 << 16;
const NO_FORK: u32 = u32::MAX;

/// What is noted while `moves` runs.
#[derive(Default)]
pub(in crate::rules) struct Watch {
    /// For each instruction of each function of the file, the index of its fork.
    indices: Vec<Vec<u32>>,
    forks: Vec<Fork>,
    /// For each fork, its passage in this run, and the turns so far if it is a loop.
    passages: Vec<(Passage, u64)>,
    independent: HashMap<(u32, Address), bool>,
    /// The steps that were run.
    pub(in crate::rules) steps: u64,
    /// The turns of loops over ranges that were run, and those that were left out.
    pub(in crate::rules) turns: u64,
    pub(in crate::rules) skipped: u64,
}

impl Watch {
    pub(in crate::rules) fn new(forks: impl Iterator<Item = Vec<Option<Fork>>>) -> Self {
        let mut watch = Self::default();
        for function in forks {
            let mut index = |fork: Fork| {
                watch.forks.push(fork);
                watch.forks.len() as u32 - 1
            };
            let indices = function.into_iter().map(|fork| fork.map_or(NO_FORK, &mut index)).collect();
            watch.indices.push(indices);
        }
        watch
    }

    /// The forks that the last run came to.
    pub(in crate::rules) fn passed(&self) -> Vec<(Fork, Passage)> {
        let all = self.forks.iter().zip(&self.passages).map(|(&fork, &(passage, _))| (fork, passage));
        all.filter(|(_, passage)| *passage != Passage::NONE).collect()
    }
}

impl Machine {
    /// Hands `host` moves from a position. Gives whether `moves` came to its end within the steps that were allowed.
    pub(in crate::rules) fn watch_moves(
        &mut self,
        position: &[i64],
        sampling: &Sampling<'_>,
        watch: &mut Watch,
        host: &mut dyn Host,
    ) -> Result<bool> {
        watch.passages = vec![(Passage::NONE, 0); watch.forks.len()];
        (watch.steps, watch.turns, watch.skipped) = (0, 0, 0);
        let (function, code) = self.emitter;
        let (result, stopped): (_, Option<Stop>) = self.run(host, |run| {
            // What the file has made at its top level takes nothing from the room for a position.
            run.room = run.room.saturating_add(run.heap.bytes);
            let has_ended = run.enter_position(code, function, position, 0).and_then(|()| run.watch(sampling, watch));
            (has_ended.and_then(|has_ended| run.flush().map(|()| has_ended)), run.stopped.take())
        });
        match result.map_err(|error| self.locate(error, Some((code, position)))) {
            Err(_) if stopped.is_some() => Ok(false),
            result => result,
        }
    }

    /// About how many steps it has taken.
    pub(in crate::rules) fn steps(&self) -> u64 {
        self.fuel.spent()
    }

    /// The integers that the globals of the file hold, with the first few of each container.
    pub(in crate::rules) fn global_numbers(&self) -> Vec<i64> {
        let mut values = self.heap.globals[self.program.library_globals..].to_vec();
        let mut next = 0;
        while let Some(&value) = values.get(next).filter(|_| values.len() < 4096) {
            match self.heap.get(value) {
                Some(Object::Sequence(_, items) | Object::Function { values: items, .. }) => {
                    values.extend(items.iter().take(64).chain(items.last()));
                    values.push(Value::Int(items.len() as i64));
                }
                Some(Object::Set { table, .. } | Object::Dict { table, .. }) => {
                    values.extend(table.entries().take(64).flat_map(|slot| [slot.key, slot.value]));
                }
                Some(&Object::Range(range)) if range.length > 0 => {
                    values.extend([range.at(0), range.at(range.length - 1)])
                }
                _ => {}
            }
            next += 1;
        }
        values.into_iter().filter_map(Value::integer).collect()
    }
}

impl Run<'_> {
    fn watch(&mut self, sampling: &Sampling<'_>, watch: &mut Watch) -> Result<bool> {
        let program = self.program;
        while watch.steps < sampling.steps {
            let (code, address) = (self.stack.top.code as usize, self.stack.top.next as usize);
            let instruction = &program.codes[code].instructions[address];
            let fork = watch.indices[code].get(address).copied().unwrap_or(NO_FORK) as usize;
            self.stack.top.next += 1;
            watch.steps += 1;
            if let Some((seen, _)) = watch.passages.get_mut(fork) {
                seen.join(self.passage(instruction));
            }
            match *instruction {
                Instruction::Return { .. } if self.stack.callers.is_empty() => return Ok(true),
                Instruction::Move { to, from } => self.set(to, self.get(from)),
                Instruction::Jump { target } => self.stack.top.next = target,
                Instruction::Repeat { target } => {
                    self.spend(1)?;
                    self.stack.top.next = target;
                }
                Instruction::Count { to, counter, exit, .. } if self.turns_left(instruction).is_some() => {
                    self.turn(instruction, (to, counter, exit), fork, sampling, watch);
                }
                _ => {
                    let (left, refills) = (self.fuel.left.get(), self.fuel.refills.get());
                    self.execute(instruction)?;
                    watch.steps += match self.fuel.refills.get().wrapping_sub(refills) {
                        0 => left.abs_diff(self.fuel.left.get()) / 4,
                        1 if left < 256 => 0,
                        count => u64::from(count) * LONG_INSTRUCTION / 4,
                    };
                    if let (Instruction::Contains { to, .. }, Some((seen, _))) =
                        (instruction, watch.passages.get_mut(fork))
                        && self.stack.top.code as usize == code
                    {
                        seen.join(Passage::of_truth(self.truth(self.get(*to))));
                    }
                }
            }
        }
        Ok(false)
    }

    /// The counter, the step and the turns to come of a loop over a range, unless its step is 0.
    fn turns_left(&self, instruction: &Instruction) -> Option<(i64, i64, u64)> {
        let Instruction::Count { counter, stop, step, .. } = *instruction else { return None };
        let (value, stop, step) = (self.get(counter).integer()?, self.get(stop).integer()?, self.get(step).integer()?);
        let distance = if (step > 0) == (value < stop) { value.abs_diff(stop) } else { 0 };
        match step.unsigned_abs() {
            0 => None,
            1 => Some((value, step, distance)),
            stride => Some((value, step, distance.div_ceil(stride))),
        }
    }

    /// Which way the instruction is about to go.
    fn passage(&self, instruction: &Instruction) -> Passage {
        match *instruction {
            Instruction::Branch { condition, .. } => Passage::of_truth(self.truth(self.get(condition))),
            Instruction::Binary { operator, left, right, .. } => {
                let integers = self.get(left).integer().zip(self.get(right).integer());
                integers.map_or(Passage::NONE, |(left, right)| Passage::of_operator(operator, left, right))
            }
            // `enumerate` counts without an end.
            Instruction::Count { stop, .. } if self.get(stop) != Value::Int(i64::MAX) => {
                let left = self.turns_left(instruction).map(|(.., left)| left);
                left.map_or(Passage::NONE, |left| Passage { gap: left, ..Passage::of_truth(left == 0) })
            }
            Instruction::Slice { container, bounds: [low, high, _], .. } => {
                let bound =
                    [low, high].into_iter().filter_map(|bound| self.get(bound).integer()).map(i64::unsigned_abs);
                bound.max().zip(self.full_length(self.get(container))).map_or(Passage::NONE, |(bound, length)| {
                    Passage { gap: bound.abs_diff(length), ..Passage::of_truth(bound < length) }
                })
            }
            _ => Passage::NONE,
        }
    }

    /// Begins the next turn of a loop over a range, or a later one.
    fn turn(
        &mut self,
        instruction: &Instruction,
        (to, counter, exit): (Register, Register, Address),
        fork: usize,
        sampling: &Sampling<'_>,
        watch: &mut Watch,
    ) {
        let Some((value, step, left)) = self.turns_left(instruction) else { return };
        let done = watch.passages.get_mut(fork).map_or(0, |(_, turns)| {
            let next = if left == 0 { 0 } else { *turns + 1 };
            std::mem::replace(turns, next)
        });
        if left == 0 {
            self.stack.top.next = exit;
            return;
        }
        let mut skipped = 0;
        if let Some(stops) = sampling.stops.filter(|_| done >= TURNS && left > 2 * TURNS && self.may_skip(watch)) {
            // Uneven strides, so that the turns fall into every residue class.
            let strides = (2 * TURNS).saturating_sub(done).max(1);
            skipped = ((left - TURNS) / strides).saturating_sub(if strides > 1 { done * done % 7 } else { 0 });
            let ahead = stops.iter().filter(|&&stop| stop == value || (stop > value) == (step > 0));
            skipped = ahead.map(|stop| stop.abs_diff(value) / step.unsigned_abs()).fold(skipped, u64::min);
        }
        let value = value.wrapping_add(step.wrapping_mul(skipped as i64));
        watch.turns += 1;
        watch.skipped = watch.skipped.saturating_add(skipped);
        self.set(to, Value::Int(value));
        self.set(counter, Value::Int(value.saturating_add(step)));
    }

    /// Whether the loop that is beginning a turn is independent, as are all the loops that wait for what it yields.
    fn may_skip(&self, watch: &mut Watch) -> bool {
        self.stack.callers.iter().chain([&self.stack.top]).all(|frame| {
            let (code, head) = (&self.program.codes[frame.code as usize], frame.next - 1);
            let examine = || is_independent(self.program, code, head as usize);
            matches!(frame.link, Link::Host | Link::Next { .. })
                && *watch.independent.entry((frame.code, head)).or_insert_with(examine)
        })
    }
}
