//! How many components have each value: from a formula, a proved period or a table.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Census;
use super::transform::Histogram;
use crate::engine::heaps::HeapFormula;
use crate::solver::Solver;
use crate::survey::table::{Extent, Table};
use crate::theory::{Arity, Budget, Convention, Error, ErrorKind, Period, Result, Values};

/// A formula speaks for every heap, so only this many are asked whether they are valid.
const HEAPS_ASKED: u64 = 4096;
/// The most values by which the start or the end of an arithmetic period may be ragged.
const WIDEST_EDGE: u64 = 1 << 20;

type Steps = BTreeMap<u64, i128>;

/// The histogram of the components of `width` numbers in the census. `None` where outcomes must be found one by one.
pub(super) fn of_components(solver: &mut Solver, census: &Census, width: u64) -> Result<Option<Histogram>> {
    if solver.arity() == Arity::Fixed(1)
        && let Some(heaps) = valid_heaps(solver, census.from..census.to + 1)?
        && let Some(histogram) = by_theory(solver, heaps)?
    {
        return Ok(Some(histogram));
    }
    let lone = census.piles == width;
    if lone && (width > 1 || solver.rules.prefers_outcomes()) {
        return Ok(None);
    }
    // The rule of misère Nim applies to the values of normal play.
    let convention = std::mem::replace(&mut solver.settings.convention, Convention::Normal);
    let table = Table::within(solver, &Extent::to(census.to));
    solver.settings.convention = convention;
    let table = if width == 1 { table.map_err(explained)? } else { table? };
    of_table(&table, census.from, &solver.settings.budget)
}

/// The valid heaps among `heaps`, if they run without a gap.
fn valid_heaps(solver: &Solver, heaps: Range<u64>) -> Result<Option<Range<u64>>> {
    let mut first = None;
    for heap in heaps.clone().take(HEAPS_ASKED as usize) {
        if solver.rules.valid(&[heap], &solver.settings.budget)? {
            first.get_or_insert(heap);
        } else if first.is_some() {
            return Ok(None);
        }
    }
    Ok(first.map(|first| first..heaps.end))
}

/// Says what would let a count reach past a table that ran out of budget.
fn explained(error: Error) -> Error {
    if !matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) {
        return error;
    }
    let need = "larger piles need a proved period (see `grundy period`), whose values, if they rise, are evenly spread";
    let hint = error.hint().map_or_else(|| need.to_owned(), |own| format!("{own}; {need}"));
    error.with_hint(hint)
}

fn by_theory(solver: &mut Solver, heaps: Range<u64>) -> Result<Option<Histogram>> {
    let (rules, budget) = (&mut solver.rules, &solver.settings.budget);
    Ok(match rules.heap_formula(budget)? {
        Some(HeapFormula::Size) => Some(of_residues(heaps, u64::MAX, 1)),
        Some(HeapFormula::Residue { modulus, divisor }) => Some(of_residues(heaps, modulus, divisor)),
        Some(HeapFormula::Periodic { preperiod, values }) => {
            let length = values.len() as u64 - preperiod;
            Some(of_period(heaps, preperiod, length, &Values::Words(values), budget)?)
        }
        None => match rules.proved_period(heaps.end - 1, budget).map_err(explained)? {
            Some((period, values)) if period.saltus == 0 => {
                Some(of_period(heaps, period.preperiod, period.length, &values, budget)?)
            }
            Some((period, values)) => of_arithmetic_period(heaps, &period, &values),
            None => None,
        },
    })
}

fn zeroed(largest: u64, budget: &Budget) -> Result<Vec<u64>> {
    budget.fit(largest.saturating_add(1).saturating_mul(8), format_args!("a histogram of values up to {largest}"))?;
    Ok(vec![0; largest as usize + 1])
}

fn of_table(table: &Table, from: u64, budget: &Budget) -> Result<Option<Histogram>> {
    let first = if table.limits().len() == 1 { from as usize } else { 0 };
    let inside =
        |&index: &usize| table.limits().len() == 1 || table.numbers(index).iter().all(|&number| number >= from);
    let cells = || (first..table.size()).filter(inside).filter_map(|index| table.cell(index));
    let Some(largest) = cells().try_fold(0, |largest, cell| Some(cell.value()?.max(largest))) else { return Ok(None) };
    let mut counts = zeroed(largest, budget)?;
    cells().filter_map(|cell| cell.value()).for_each(|value| counts[value as usize] += 1);
    Ok(Some(Histogram::Dense(counts)))
}

fn add_step(steps: &mut Steps, end: u64, weight: i128) {
    let total = steps.entry(end).or_default();
    *total += weight;
    if *total == 0 {
        steps.remove(&end);
    }
}

/// For g(n) = n % modulus / divisor.
pub(super) fn of_residues(heaps: Range<u64>, modulus: u64, divisor: u64) -> Histogram {
    let mut steps = Steps::new();
    let laps = i128::from(heaps.end / modulus - heaps.start / modulus);
    for (end, weight) in [(modulus, laps), (heaps.end % modulus, 1), (heaps.start % modulus, -1)] {
        let (value, begun) = (end / divisor, end % divisor);
        add_step(&mut steps, value, weight * i128::from(divisor - begun));
        add_step(&mut steps, value.saturating_add(1), weight * i128::from(begun));
    }
    Histogram::Steps(steps)
}

/// Which of `first`, `first + length`, `first + 2 * length` and so on are among `heaps`, counted from 0.
fn laps(heaps: &Range<u64>, first: u64, length: u64) -> Range<u64> {
    heaps.start.saturating_sub(first).div_ceil(length)..heaps.end.saturating_sub(first).div_ceil(length)
}

fn of_period(heaps: Range<u64>, preperiod: u64, length: u64, values: &Values, budget: &Budget) -> Result<Histogram> {
    let mut counts = zeroed(values.max(), budget)?;
    for heap in 0..preperiod + length {
        let laps = laps(&heaps, heap, length);
        let times = if heap < preperiod { u64::from(heaps.contains(&heap)) } else { laps.end - laps.start };
        counts[values.get(heap as usize) as usize] += times;
    }
    Ok(Histogram::Dense(counts))
}

/// Each heap of the period gives values that rise by the saltus. If every remainder of the saltus is taken equally
/// often, together they cover all values evenly, but for a ragged edge at each end.
pub(super) fn of_arithmetic_period(heaps: Range<u64>, period: &Period, values: &Values) -> Option<Histogram> {
    let Period { preperiod, length, saltus, .. } = *period;
    let mut steps = Steps::new();
    for value in (heaps.start..heaps.end.min(preperiod)).map(|heap| values.get(heap as usize)) {
        add_step(&mut steps, value + 1, 1);
        add_step(&mut steps, value, -1);
    }
    // A run of values is one without end, less another that starts where it stops.
    for sign in [1, -1] {
        let start = |heap: u64| {
            let laps = laps(&heaps, heap, length);
            (if sign > 0 { laps.start } else { laps.end }).checked_mul(saltus)?.checked_add(values.get(heap as usize))
        };
        let starts = (preperiod..preperiod + length).map(start).collect::<Option<Vec<u64>>>()?;
        let (lowest, highest) = (*starts.iter().min()?, *starts.iter().max()?);
        let edge = (highest - lowest).checked_add(saltus).filter(|&edge| edge <= WIDEST_EDGE)? as usize;
        lowest.checked_add(edge as u64)?;
        let mut counts = vec![0_i128; edge];
        starts.iter().for_each(|&start| counts[(start - lowest) as usize] += 1);
        (saltus as usize..edge).for_each(|offset| counts[offset] += counts[offset - saltus as usize]);
        if counts[edge - saltus as usize..].iter().any(|&count| count != counts[edge - 1]) {
            return None;
        }
        let mut below = 0;
        for (value, count) in (lowest..).zip(counts) {
            add_step(&mut steps, value, sign * (below - count));
            below = count;
        }
    }
    Some(Histogram::Steps(steps))
}
