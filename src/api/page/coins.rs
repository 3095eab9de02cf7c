//! The coins of a coin game, tails included. To the solver they are only a sum of heads.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::solver::Solver;
use crate::theory::{Arity, Component, ComponentKind, Number, Position};

/// The last place that is drawn, in a row and on a grid.
const LONGEST_ROW: u64 = 64;
const LONGEST_SIDE: u64 = 15;

/// The row and the column of a coin. A single row is row 0, and its places count from 1.
pub(super) type Place = [u64; 2];

#[derive(Serialize)]
pub(super) struct Coins {
    /// The corners of what is drawn. No move goes beyond the heads of the start, so they stay for the whole game.
    first: Place,
    last: Place,
    heads: BTreeSet<Place>,
}

impl Coins {
    /// The coins in `now`, if the game is one of coins and they are few enough to draw.
    pub(super) fn new(solver: &Solver, start: &Position, now: &Position) -> Option<Self> {
        let last = turned(solver, start.components())?.into_iter().reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])?;
        Some(Self { first: [0, u64::from(!is_grid(solver))], last, heads: turned(solver, now.components())? })
    }
}

fn is_grid(solver: &Solver) -> bool {
    solver.arity() == Arity::Fixed(2)
}

/// The places that `heads` name an odd number of times, unless they are no coins or one is too far off to draw.
pub(super) fn turned<'a>(solver: &Solver, heads: impl IntoIterator<Item = &'a Component>) -> Option<BTreeSet<Place>> {
    if solver.kind() != ComponentKind::Coin {
        return None;
    }
    let is_grid = is_grid(solver);
    let farthest = if is_grid { LONGEST_SIDE } else { LONGEST_ROW };
    let near = |number: &Number| number.to_u64().filter(|&number| number <= farthest);
    heads.into_iter().try_fold(BTreeSet::new(), |odd, head| {
        let (first, last) = (near(head.numbers().first()?)?, near(head.numbers().last()?)?);
        // In a row, two numbers are a run of heads.
        let places = if is_grid { [[first, last]].into() } else { (first..=last).map(|place| [0, place]).collect() };
        Some(&odd ^ &places)
    })
}
