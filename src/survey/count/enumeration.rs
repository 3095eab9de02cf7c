//! Counts position by position, where values do not add up: misère play, draws, and games of many piles.

use super::Census;
use crate::solver::Solver;
use crate::survey::table::entry;
use crate::theory::{Convention, Error, ErrorKind, Outcome, Result};

const MOST_POSITIONS: u64 = 1_000_000_000;
const MOST_PILES: u64 = 100_000;

/// How many positions the census has, unless they are too many to visit.
fn positions(census: &Census) -> Option<u64> {
    let sizes = u128::from(census.to - census.from + 1);
    let mut positions = 1_u128;
    for piles in 1..=u128::from(Some(census.piles).filter(|&piles| piles <= MOST_PILES)?) {
        positions = if census.ordered { positions * sizes } else { positions * (sizes + piles - 1) / piles };
        if positions > MOST_POSITIONS.into() {
            return None;
        }
    }
    Some(positions as u64)
}

/// The losing, winning and drawn positions, whose components have `width` numbers.
pub(super) fn count(solver: &mut Solver, census: &Census, width: u64) -> Result<[u64; 3]> {
    let total = positions(census).ok_or_else(|| {
        let convention = if solver.convention() == Convention::Misere { " under misère play" } else { "" };
        let message = format!(
            "XOR does not count these positions of {}{convention}, so each is solved in turn, and that is limited to \
             10^9 positions of 10^5 piles",
            solver.name()
        );
        Error::new(ErrorKind::Undecided, message).with_hint("ask for fewer piles or smaller sizes")
    })?;
    let budget = solver.settings.budget.clone();
    let (mut numbers, mut counts, mut meter) = (vec![census.from; census.piles as usize], [0; 3], budget.meter());
    for done in 0..total {
        if done.is_multiple_of(256) {
            budget.report("positions", done, Some(total));
        }
        let cell = meter.spend(1024).and_then(|()| entry(solver, &numbers, width as usize, false));
        match cell.map_err(|error| error.after(format_args!("{done} of {total} positions were solved")))? {
            Some(cell) if cell.outcome() == Outcome::Loss => counts[0] += 1,
            Some(cell) if cell.outcome() == Outcome::Win => counts[1] += 1,
            Some(_) => counts[2] += 1,
            None => {}
        }
        if let Some(place) = numbers.iter().rposition(|&number| number < census.to) {
            numbers[place] += 1;
            let restart = if census.ordered { census.from } else { numbers[place] };
            numbers[place + 1..].fill(restart);
        }
    }
    Ok(counts)
}
