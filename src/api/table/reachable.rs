//! The table of a game whose positions are not numbers from 0 up: whatever play can reach from one of them.

use std::collections::HashSet;

use crate::solver::Solver;
use crate::theory::{Component, Move, Position, Result, Verdict};

/// One line of a table of reachable positions.
#[derive(Clone, Debug)]
pub struct Row {
    position: Position,
    verdict: Verdict,
    best_move: Option<String>,
}

impl Row {
    /// A single component, and where the players differ, who moves in it.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who wins it, played by itself.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// In words, a move that wins, or else the best one where that is known.
    pub fn best_move(&self) -> Option<&str> {
        self.best_move.as_deref()
    }
}

/// Every component that play can reach from `start`, the nearest first. The whole list has the time of one question.
pub(super) fn rows(solver: &mut Solver, start: &Position) -> Result<Vec<Row>> {
    let budget = solver.begin().1.clone();
    let mut found = Found::default();
    found.add(start);
    let mut rows = Vec::new();
    while let Some(position) = found.list.get(rows.len()).cloned() {
        let mut row = || {
            budget.check()?;
            budget.report("positions", rows.len() as u64, None);
            let verdict = solver.solve(&position)?;
            for played in solver.moves(&position, usize::MAX)? {
                found.add(&position.after(&played));
            }
            let best = verdict.moves().first().or(verdict.resistance());
            let best_move = best.map(|played| solver.deed(position.components().first(), played));
            found.bytes += best.map_or(0, Move::bytes) + best_move.as_ref().map_or(0, String::len) as u64;
            budget.fit(found.bytes, "the table")?;
            Ok(Row { position: position.clone(), verdict, best_move })
        };
        let row: Result<Row> = row();
        rows.push(row.map_err(|error| error.after(format_args!("the table has {} positions so far", rows.len())))?);
    }
    Ok(rows)
}

#[derive(Default)]
struct Found {
    list: Vec<Position>,
    seen: HashSet<Position>,
    bytes: u64,
}

impl Found {
    fn add(&mut self, position: &Position) {
        // While others are played in, a component may come to be either player's turn.
        let is_sum = position.components().len() > 1;
        let other = position.player().filter(|_| is_sum).map(|player| Some(1 - player));
        for component in position.components() {
            for player in std::iter::once(position.player()).chain(other) {
                let alone = Position { player, ..position.of_only(component) };
                if !self.seen.contains(&alone) {
                    self.bytes += 3 * (Component::bytes(component) + size_of::<Row>() as u64);
                    self.list.push(alone.clone());
                    self.seen.insert(alone);
                }
            }
        }
    }
}
