//! Search that asks "is the value k?" and so leaves most of a game unvisited.
//!
//! It follows Lemoine and Viennot, "Nimbers are inevitable" (2012), and Beling and Rogalski, "On pruning search trees
//! of impartial games" (2020).

mod knowledge;
mod packed;
mod pages;
mod shards;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

use self::knowledge::Knowledge;
use self::table::TranspositionTable;
use self::worker::{Team, Worker};
use crate::text::plural;
use crate::theory::{Budget, Game, Nimber, Result};

/// Solves a [`Game`] with far more states than memory holds, on all the threads of the budget.
///
/// It suits boards that fall apart and have small values. Its table grows to the memory budget and then replaces
/// entries. Every play must end: for cycles, and for tables in which every value is needed, use
/// [`Search`](crate::engine::Search).
///
/// ```
/// use grundy::engine::PrunedSearch;
/// use grundy::{Budget, Flow, Game, Nimber, Sink};
///
/// /// Knock down one pin of a row, or two that touch.
/// struct Kayles;
///
/// impl Game for Kayles {
///     type State = u32;
///
///     fn moves(&self, &row: &u32, sink: &mut impl Sink<u32>) -> Flow {
///         for rest in [1, 2].into_iter().filter_map(|pins| row.checked_sub(pins)) {
///             (0..=rest / 2).try_for_each(|left| sink.split(&[left, rest - left]))?;
///         }
///         Ok(())
///     }
///
///     fn difficulty(&self, &row: &u32) -> u64 {
///         u64::from(row).pow(2)
///     }
/// }
///
/// let (mut search, budget) = (PrunedSearch::new(Kayles), Budget::default());
/// assert_eq!(search.value(&27, &budget)?, Nimber::new(8));
/// assert!(search.has_value(&[5, 9], Nimber::ZERO, &budget)?);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct PrunedSearch<G: Game> {
    game: G,
    table: TranspositionTable<G::State>,
    searched: u64,
}

impl<G: Game<State: Send + Sync> + Sync> PrunedSearch<G> {
    /// Threads start only once this many states have not sufficed.
    const SEARCHED_ALONE: u64 = if cfg!(test) { 1 } else { 4096 };

    /// A search that knows nothing yet.
    pub fn new(game: G) -> Self {
        Self { game, table: TranspositionTable::new(), searched: 0 }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The Grundy value of `state`.
    pub fn value(&mut self, state: &G::State, budget: &Budget) -> Result<Nimber> {
        self.sum(std::slice::from_ref(state), budget)
    }

    pub(crate) fn sum(&mut self, states: &[G::State], budget: &Budget) -> Result<Nimber> {
        let (total, parts) = self.unknown_parts(states);
        self.add_values(total, &parts, budget).map(Nimber::new)
    }

    /// Whether the sum of `states` has this value, which is often far cheaper to tell than what its value is. With
    /// the value 0 it says whether the player to move loses.
    pub fn has_value(&mut self, states: &[G::State], value: Nimber, budget: &Budget) -> Result<bool> {
        let (total, parts) = self.unknown_parts(states);
        let Some((hardest, others)) = parts.split_last() else { return Ok(total == value.get()) };
        let guess = self.add_values(total ^ value.get(), others, budget)?;
        let known = self.learn(hardest, Some(guess).filter(|&guess| guess < Knowledge::SMALL), budget)?;
        Ok(known.is(guess) == Some(true))
    }

    /// The answer of `has_value`, if it takes no search.
    pub(crate) fn recall(&self, states: &[G::State], value: Nimber) -> Option<bool> {
        match self.unknown_parts(states) {
            (total, parts) if parts.is_empty() => Some(total == value.get()),
            (total, parts) if parts.len() == 1 => self.table.get(&self.game, &parts[0]).is(total ^ value.get()),
            _ => None,
        }
    }

    /// The XOR of the values that are known, and the other parts from the easiest on, without pairs, which cancel.
    fn unknown_parts(&self, states: &[G::State]) -> (u64, Vec<G::State>) {
        let (mut all, mut total, mut unknown) = (Vec::new(), 0, Vec::new());
        states.iter().for_each(|state| self.game.decompose(state, &mut |part| all.push(part)));
        let mut odd = hashbrown::HashSet::new();
        for part in &all {
            if !odd.remove(part) {
                odd.insert(part);
            }
        }
        for part in all.iter().filter(|part| odd.remove(part)) {
            match self.game.value(part).map(Nimber::get).or_else(|| self.table.get(&self.game, part).value()) {
                Some(value) => total ^= value,
                None => unknown.push(part.clone()),
            }
        }
        unknown.sort_by_key(|part| self.game.difficulty(part));
        (total, unknown)
    }

    fn add_values(&mut self, total: u64, parts: &[G::State], budget: &Budget) -> Result<u64> {
        parts.iter().try_fold(total, |total, part| Ok(total ^ self.learn(part, None, budget)?.value().unwrap_or(0)))
    }

    /// Searches until `guess` is answered, in rounds between which the table may grow.
    fn learn(&mut self, part: &G::State, guess: Option<u64>, budget: &Budget) -> Result<Knowledge> {
        let (mut known, before) = (self.table.get(&self.game, part), self.searched);
        while !known.answers(guess) {
            // Ever longer rounds cannot be spent wholly on finding the way back to where the last one stopped.
            let states = self.table.make_room(budget).max((self.searched - before) / 8);
            let (threads, states) =
                if self.searched == before { (1, Self::SEARCHED_ALONE) } else { (budget.threads(), states) };
            known = self.round(part, guess, threads, states, budget).map_err(|error| {
                error.after(format_args!("the search went through {}", plural(self.searched, "position")))
            })?;
        }
        Ok(known)
    }

    fn round(
        &mut self,
        part: &G::State,
        guess: Option<u64>,
        threads: usize,
        states: u64,
        budget: &Budget,
    ) -> Result<Knowledge> {
        let (team, limit) = (Team::new(threads, self.searched), self.searched.saturating_add(states));
        let work = || {
            let known = Worker::new(&self.game, &self.table, &team, budget).run(part, guess, limit);
            team.finished.store(true, Relaxed);
            known
        };
        let results: Vec<Result<Knowledge>> = crate::theory::threads::on_each(threads, work);
        self.searched = team.searched.into_inner();
        let known = results.iter().flatten().fold(Knowledge::default(), |all, &known| all.merge(known));
        match results.into_iter().find_map(Result::err) {
            Some(error) if !known.answers(guess) => Err(error),
            _ => Ok(known),
        }
    }
}

impl<G: Game> fmt::Debug for PrunedSearch<G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("PrunedSearch").field("searched", &self.searched).finish_non_exhaustive()
    }
}
