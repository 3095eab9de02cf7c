//! A position to start playing from.

use std::time::Duration;

use crate::api::game::optional;
use crate::solver::Solver;
use crate::survey::Table;
use crate::theory::{Outcome, Result};

/// So many positions of a table are asked whether they have a move.
const MOST_TRIES: usize = 2000;
/// Beyond the table, sizes double this often.
const DOUBLINGS: u32 = 40;
const TIME: Duration = Duration::from_millis(500);

/// A position that has a move. It is won, and its stones are quickly counted, if the table has such a one.
pub(super) fn position(solver: &mut Solver, table: &Table) -> Result<Option<String>> {
    let largest = if table.limits().len() == 1 { 21 } else { 9 };
    let won = table.find(Outcome::Win).map(|index| table.numbers(index));
    let (mut small, large): (Vec<_>, Vec<_>) = won.partition(|numbers| numbers.iter().all(|&number| number <= largest));
    // Unequal numbers make a better game.
    small.sort_by_key(|numbers| (numbers.is_sorted_by(|a, b| a + 1 < *b), numbers.iter().sum::<u64>()));
    let within = Vec::from_iter(small.into_iter().rev().chain(large.into_iter().rev()).take(MOST_TRIES));
    let doubled = |times: u32| table.limits().iter().map(|&limit| limit.max(1) << times).collect();

    let budget = solver.settings.budget.clone().with_time(TIME);
    let text = |numbers: &Vec<u64>| numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    for numbers in within.iter().cloned().chain((0..=DOUBLINGS).map(doubled)) {
        solver.set_budget(budget.slice(TIME));
        let moves = solver.position(numbers.iter().copied()).and_then(|position| solver.moves(&position, 1));
        if optional(moves)?.is_some_and(|moves| !moves.is_empty()) {
            return Ok(Some(text(&numbers)));
        }
        // A rule too slow to ask gets the likeliest.
        if optional(budget.check())?.is_none() {
            return Ok(within.first().map(text));
        }
    }
    Ok(None)
}
