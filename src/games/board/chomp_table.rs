//! The Grundy values of Chomp on every staircase inside one, in order of rank. The time is that of listing the moves.
//!
//! Staircases with the same first few rows make a block of ranks. A move that leaves its block lands in an earlier one,
//! and no further from the start of that. So threads take the blocks in turn, each keeping behind those before it.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::staircases::Staircases;
use crate::theory::{Budget, Error, ErrorKind, Result, threads};

/// About how many moves a thread lists between two looks at the others.
const STEP: usize = if cfg!(test) { 64 } else { 1 << 17 };
/// A table of fewer steps is filled by one thread.
const FEWEST_SHARED_STEPS: usize = 32;

/// Holds a value. The lock of the [`Relay`] orders every write before its reads on other threads.
trait Cell: Default + Sync {
    fn get(&self) -> usize;
    fn set(&self, value: usize);
}

macro_rules! cell {
    ($type:ty) => {
        impl Cell for $type {
            #[inline(always)]
            fn get(&self) -> usize {
                self.load(Relaxed) as usize
            }

            #[inline(always)]
            fn set(&self, value: usize) {
                self.store(value as _, Relaxed);
            }
        }
    };
}

cell!(AtomicU8);
cell!(AtomicU32);

/// No value is as large as the number of squares.
enum Cells {
    Narrow(Vec<AtomicU8>),
    Wide(Vec<AtomicU32>),
}

pub(super) struct ChompTable {
    pub(super) staircases: Staircases,
    cells: Cells,
}

impl ChompTable {
    pub(super) fn new(staircases: Staircases) -> Self {
        let cells = if staircases.squares() <= 256 { Cells::Narrow(Vec::new()) } else { Cells::Wide(Vec::new()) };
        Self { staircases, cells }
    }

    /// How many ranks have their value.
    pub(super) fn len(&self) -> usize {
        match &self.cells {
            Cells::Narrow(cells) => cells.len(),
            Cells::Wide(cells) => cells.len(),
        }
    }

    pub(super) fn value(&mut self, rank: usize, budget: &Budget) -> Result<u64> {
        match &mut self.cells {
            Cells::Narrow(cells) => value(&self.staircases, cells, rank, budget),
            Cells::Wide(cells) => value(&self.staircases, cells, rank, budget),
        }
    }
}

fn value<C: Cell>(staircases: &Staircases, cells: &mut Vec<C>, rank: usize, budget: &Budget) -> Result<u64> {
    let known = cells.len();
    if rank >= known {
        let what = format!("a table of its {rank} positions");
        budget.fit((rank as u64).saturating_mul(size_of::<C>() as u64), &what)?;
        let refused = |_| Error::new(ErrorKind::Memory, format!("the system has no memory for {what}"));
        cells.try_reserve_exact(rank + 1 - known).map_err(refused)?;
        cells.resize_with(rank + 1, C::default);
        let relay = Relay { state: Mutex::new(Progress { next: known, ..Progress::default() }), moved: Condvar::new() };
        let step = STEP.div_ceil(staircases.squares());
        let threads = if (rank - known) / step < FEWEST_SHARED_STEPS { 1 } else { budget.threads() };
        let results = threads::on_each(threads, || relay.work(staircases, cells, step, budget));
        results.into_iter().collect::<Result<()>>().inspect_err(|_| cells.truncate(known))?;
    }
    Ok(cells[rank].get() as u64)
}

#[derive(Default)]
struct Progress {
    /// The first rank that no thread has taken on.
    next: usize,
    /// The start of each block that is being filled, and how many of its ranks are done.
    open: Vec<(usize, usize)>,
    has_failed: bool,
}

struct Relay {
    state: Mutex<Progress>,
    moved: Condvar,
}

impl Relay {
    fn change<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> T {
        let result = change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.moved.notify_all();
        result
    }

    /// Waits until the blocks before the one from `start` have `count` ranks done. It is false if a thread has failed.
    fn wait(&self, start: usize, count: usize) -> bool {
        let is_ahead = |progress: &mut Progress| {
            !progress.has_failed && progress.open.iter().any(|&(other, done)| other < start && done < count)
        };
        let progress = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        !self.moved.wait_while(progress, is_ahead).unwrap_or_else(PoisonError::into_inner).has_failed
    }

    fn work(&self, staircases: &Staircases, cells: &[impl Cell], step: usize, budget: &Budget) -> Result<()> {
        let claim = |progress: &mut Progress| {
            let first = Some(progress.next).filter(|&first| first < cells.len())?;
            let block = staircases.block(first, staircases.height().div_ceil(4));
            progress.next = block.end.min(cells.len());
            progress.open.push((block.start, first - block.start));
            Some((block.start, first..progress.next))
        };
        while let Some((start, ranks)) = self.change(claim) {
            for first in ranks.clone().step_by(step) {
                let end = ranks.end.min(first + step);
                budget.check().inspect_err(|_| self.change(|progress| progress.has_failed = true))?;
                budget.report("positions", first as u64, Some(cells.len() as u64));
                if !self.wait(start, end - start) {
                    return Ok(());
                }
                fill(staircases, cells, first..end);
                self.change(|progress| {
                    progress.open.retain(|open| open.0 != start);
                    progress.open.extend((end < ranks.end).then_some((start, end - start)));
                });
            }
        }
        Ok(())
    }
}

fn fill(staircases: &Staircases, cells: &[impl Cell], ranks: Range<usize>) {
    let (mut rows, mut lost) = (staircases.rows(ranks.start), vec![0; staircases.width()]);
    let mut is_seen = vec![false; staircases.squares().max(256) + 1];
    for rank in ranks {
        let (earlier, is_seen) = (&cells[..rank], &mut is_seen[..]);
        staircases.moves(&rows, &mut lost, |lost| is_seen[earlier[rank - lost].get()] = true);
        cells[rank].set(is_seen.iter().position(|&is_seen| !is_seen).unwrap_or(0));
        is_seen.fill(false);
        staircases.advance(&mut rows);
    }
}

#[cfg(test)]
mod tests {
    use hashbrown::HashMap;

    use super::*;

    fn by_definition(rows: &[usize], known: &mut HashMap<Vec<usize>, u64>) -> u64 {
        if let Some(&value) = known.get(rows) {
            return value;
        }
        let squares = rows.iter().enumerate().flat_map(|(row, &length)| (0..length).map(move |column| (row, column)));
        let bitten = |(top, left): (usize, usize)| {
            Vec::from_iter(
                rows.iter().enumerate().map(|(row, &length)| if row < top { length } else { length.min(left) }),
            )
        };
        let values = Vec::from_iter(squares.skip(1).map(|square| by_definition(&bitten(square), known)));
        let value = (0..).find(|value| !values.contains(value)).unwrap();
        *known.entry(rows.to_vec()).or_insert(value)
    }

    #[test]
    fn threads_and_pauses_change_no_value() {
        for (outline, threads) in
            [(&[7, 7, 6, 6, 5, 3][..], 1), (&[7, 7, 6, 6, 5, 3], 4), (&[4; 9], 3), (&[300, 3, 1], 2)]
        {
            let (mut table, mut known) = (ChompTable::new(Staircases::inside(outline).unwrap()), HashMap::new());
            let (last, budget) = (table.staircases.rank(outline).unwrap(), Budget::default().with_threads(threads));
            for rank in [last / 3, last].into_iter().chain(0..last) {
                let expected = by_definition(&table.staircases.rows(rank), &mut known);
                assert_eq!(table.value(rank, &budget).unwrap(), expected, "{outline:?} at {rank}");
            }
        }
    }
}
