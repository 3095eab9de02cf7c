//! Why a verdict holds, as data that the page can tell in any language: what each move leads to.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;

use super::moves::MoveView;
use crate::api::game::optional;
use crate::api::play::Match;
use crate::solver::Solver;
use crate::theory::{Budget, Move, Number, Position, Result};

const MOST_COMPONENTS: usize = 4;
const MOST_ROWS: usize = 12;
/// A component with more moves is not worked through.
const MOST_MOVES: usize = 300;
/// The verdict may not have needed every move, and some are far harder than it was.
const TIME: Duration = Duration::from_secs(1);

#[derive(Default, Serialize)]
pub(super) struct Reasons {
    /// Where values add up.
    mex: Vec<Mex>,
    /// Elsewhere: the first moves of the whole position, and a best one.
    options: Vec<Prospect>,
}

#[derive(Serialize)]
struct Mex {
    component: usize,
    value: Number,
    /// How many moves it has.
    count: usize,
    /// The first of them.
    moves: Vec<Valued>,
    /// The values of all of them.
    reached: BTreeSet<Number>,
}

#[derive(Serialize)]
struct Valued {
    #[serde(flatten)]
    played: MoveView,
    value: Number,
}

#[derive(Serialize)]
struct Prospect {
    #[serde(flatten)]
    played: MoveView,
    /// As in the report, after this move.
    winner: Option<usize>,
    margin: Option<u128>,
}

impl Reasons {
    /// `values` are those of the components, if they decide the position. What takes too long is left out.
    pub(super) fn new(game: &mut Match, values: Option<&[Number]>) -> Result<Self> {
        let (position, whole) = (game.position().clone(), game.solver.settings.budget.clone());
        let (brief, mut reasons) = (whole.clone().with_time(TIME), Self::default());
        optional(match values {
            Some(values) => reasons.add_mex(&mut game.solver, &position, values, &brief),
            None => reasons.add_options(game, &position, &brief),
        })?;
        game.solver.set_budget(whole);
        Ok(reasons)
    }

    fn add_mex(&mut self, solver: &mut Solver, position: &Position, values: &[Number], budget: &Budget) -> Result<()> {
        let mut seen = BTreeSet::new();
        for (index, component) in position.in_play().filter(|own| seen.insert(own.1)).take(MOST_COMPONENTS) {
            solver.set_budget(budget.slice(TIME));
            let listed = solver.moves(&position.of_only(component), MOST_MOVES + 1)?;
            if listed.len() > MOST_MOVES {
                continue;
            }
            let (count, mut moves, mut reached) = (listed.len(), Vec::new(), BTreeSet::new());
            for played in listed {
                let mut value = Number::ZERO;
                for part in played.to() {
                    let Some(own) = solver.rules.value(part, budget)? else { return Ok(()) };
                    value ^= &own;
                }
                reached.insert(value.clone());
                if moves.len() < MOST_ROWS {
                    let played = MoveView::new(solver, position, &Move { component: index, ..played });
                    moves.push(Valued { played, value });
                }
            }
            self.mex.push(Mex { component: index + 1, value: values[index].clone(), count, moves, reached });
        }
        Ok(())
    }

    fn add_options(&mut self, game: &mut Match, position: &Position, budget: &Budget) -> Result<()> {
        game.solver.set_budget(budget.slice(TIME));
        let best = game.reply()?;
        let others = game.moves(MOST_ROWS)?.into_iter().filter(|played| Some(played) != best.as_ref());
        for played in best.iter().cloned().chain(others) {
            budget.check()?;
            game.solver.set_budget(budget.slice(TIME));
            let (length, played) = (game.length(), game.offer(played));
            game.play(&played)?;
            let prospect = game.winner().and_then(|winner| Ok((winner, game.margin()?)));
            game.rewind(length);
            let (winner, margin) = prospect?;
            self.options.push(Prospect { played: MoveView::new(game.solver(), position, &played), winner, margin });
        }
        Ok(())
    }
}
