//! Computes the entries of a table.

use super::{Cell, Extent, Mark};
use crate::solver::Solver;
use crate::theory::{Arity, Budget, Component, Convention, Result, Values};

/// A value of up to 32 bits, the narrower copy while it is widened, and a mark.
const BYTES_AN_ENTRY: u64 = 7;
const ENTRIES_BETWEEN_REPORTS: usize = 256;

pub(super) struct Entries {
    pub(super) values: Values,
    pub(super) marks: Vec<Mark>,
    pub(super) scores: Vec<i64>,
}

/// The entries for every position within `limits`.
pub(super) fn fill(solver: &mut Solver, limits: &[u64], extent: &Extent) -> Result<Entries> {
    if let (&[to], Convention::Normal) = (limits, solver.convention())
        && solver.has_values()
        && let Some(mut values) = solver.rules.heap_values(to, &solver.settings.budget)?
    {
        values.truncate(to as usize + 1);
        return Ok(Entries { values, marks: invalid_heaps(solver, to)?, scores: Vec::new() });
    }
    let budget = solver.settings.budget.clone();
    let size = fitting_size(limits, BYTES_AN_ENTRY + if solver.is_scoring() { 8 } else { 0 }, &budget)?;
    let mut scores = vec![0; if solver.is_scoring() { size } else { 0 }];
    let (mut values, mut marks, mut meter) = (Values::default(), Vec::new(), budget.meter());
    let mut numbers = vec![0; limits.len()];
    let width = match solver.arity() {
        Arity::Fixed(width) => width,
        Arity::OneOrTwo => 2,
        Arity::Any => numbers.len(),
    };
    for index in 0..size {
        if index < ENTRIES_BETWEEN_REPORTS || index.is_multiple_of(ENTRIES_BETWEEN_REPORTS) {
            budget.report(if limits.len() == 1 { "heaps" } else { "entries" }, index as u64, Some(size as u64));
        }
        let is_left_out = extent.is_triangle() && numbers.iter().sum::<u64>() > last_antidiagonal(limits);
        let find = |()| if is_left_out { Ok(None) } else { entry(solver, &numbers, width, extent.wants_values()) };
        // One entry may take a search whose own meter never comes due.
        let cell = meter.spend(1024).and_then(find).map_err(|error| {
            error.after(format_args!("the table is complete before {}", Component::new(numbers.iter().copied())))
        })?;
        let mark = cell.map_or(Mark::Invalid, |cell| cell.value.map_or(Mark::Only(cell.outcome), |_| Mark::Valued));
        if mark != Mark::Valued {
            marks.resize(size, Mark::Valued);
            marks[index] = mark;
        }
        if let Some(score) = cell.and_then(Cell::score) {
            scores[index] = score;
        }
        values.push(cell.and_then(Cell::value).unwrap_or(0));
        advance(&mut numbers, limits);
    }
    Ok(Entries { values, marks, scores })
}

/// The largest sum of two numbers whose antidiagonal is whole, if they start at 1.
pub(super) fn last_antidiagonal(limits: &[u64]) -> u64 {
    limits.iter().min().map_or(0, |least| least + 1)
}

/// Steps to the next position in dictionary order.
fn advance(numbers: &mut [u64], limits: &[u64]) {
    for (number, &limit) in numbers.iter_mut().zip(limits).rev() {
        if *number < limit {
            *number += 1;
            return;
        }
        *number = 0;
    }
}

/// The marks for heaps whose values came all together.
fn invalid_heaps(solver: &Solver, to: u64) -> Result<Vec<Mark>> {
    let (rules, budget) = (&solver.rules, &solver.settings.budget);
    // A built-in game that has an empty heap has them all, and asking would cost as much as some kernels.
    if solver.rule().is_none() && rules.valid(&[0], budget)? {
        return Ok(Vec::new());
    }
    let (mut marks, mut meter) = (Vec::new(), budget.meter());
    for heap in 0..=to {
        meter.spend(64)?;
        if !rules.valid(&[heap], budget)? {
            marks.resize(to as usize + 1, Mark::Valued);
            marks[heap as usize] = Mark::Invalid;
        }
    }
    Ok(marks)
}

/// The number of entries, or an error with the largest limit that the memory allows.
fn fitting_size(limits: &[u64], each: u64, budget: &Budget) -> Result<usize> {
    let bytes =
        |most: u64| limits.iter().fold(each, |bytes, &limit| bytes.saturating_mul(limit.min(most).saturating_add(1)));
    let (needed, largest) = (bytes(u64::MAX), limits.iter().copied().max().unwrap_or(0));
    let budget = budget.clone().with_bytes(budget.bytes().min(isize::MAX as u64));
    budget.fit(needed, format_args!("a table to {largest}")).map_err(|error| {
        let bits = (0..u64::BITS).rev().map(|place| 1 << place);
        let fits = bits.fold(0, |fits, bit| if bytes(fits | bit) <= budget.bytes() { fits | bit } else { fits });
        error.after(format_args!("a table to {fits} would fit"))
    })?;
    Ok((needed / each) as usize)
}

/// The position with these numbers, `width` to a component, unless the game has no such position.
pub(crate) fn entry(solver: &mut Solver, numbers: &[u64], width: usize, wants_value: bool) -> Result<Option<Cell>> {
    let (rules, budget) = (&mut solver.rules, &solver.settings.budget);
    for named in numbers.chunks(width) {
        if !rules.valid(named, budget)? {
            return Ok(None);
        }
    }
    if numbers.len() <= width
        && solver.settings.convention == Convention::Normal
        && rules.facts().is_impartial()
        && (wants_value || !rules.prefers_outcomes())
        && let Some(value) = rules.small_value(numbers, budget)?
    {
        return Ok(Some(Cell::of_value(value)));
    }
    let states = numbers.chunks(width).map(|named| rules.start(Component::new(named.iter().copied()), budget));
    let states = states.collect::<Result<Vec<_>>>()?;
    let verdict = solver.ask_within(&states, 0, wants_value)?;
    Ok(Some(Cell {
        outcome: verdict.outcome(),
        value: verdict.value().and_then(|value| value.to_u64()),
        score: verdict.score(),
    }))
}
