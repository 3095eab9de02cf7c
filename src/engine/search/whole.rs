//! Sums that no theory adds, searched whole: by minimax, and where play can return to a position by retrograde
//! analysis.

use std::cell::{Cell, RefCell};

use super::explore::{Explorer, Vertex};
use super::minimax::{Payoff, Payoffs, Score};
use super::numbering::Numbered;
use super::positions::Positions;
use super::searchable::{Marks, Options, Searchable};
use crate::engine::loopy::{Digraph, Retrograde};
use crate::engine::standing::Standing;
use crate::theory::{Budget, Convention, Effect, Error, Flow, Outcome, Result};

#[derive(Default)]
pub(crate) struct WholeSums {
    positions: Positions,
    explorer: Explorer,
    /// Under normal and under misère play.
    standings: [Payoffs<u32, Standing>; 2],
    scores: Payoffs<u32, Score>,
}

/// The game whose states are whole positions.
struct Joined<'a> {
    inner: RefCell<(&'a mut dyn Numbered, &'a mut Positions)>,
    bytes: Cell<u64>,
}

impl Searchable for Joined<'_> {
    type State = u32;

    fn moves(&self, &from: &u32, _: u8, sink: &mut impl Options<u32>, _: Option<&Marks<'_>>) -> Flow {
        let (game, positions) = &mut *self.inner.borrow_mut();
        let budget = sink.budget().clone();
        let flow = positions.moves(*game, from, &budget, &mut |to: Option<u32>, effect| match effect {
            Effect::NONE => sink.split(to.as_slice()),
            _ => sink.special(to.as_slice(), effect),
        });
        self.bytes.set(game.bytes() + positions.bytes());
        flow
    }

    fn index(&self, &position: &u32) -> Option<usize> {
        Some(position as usize)
    }
}

fn minimax<P: Payoff>(
    payoffs: &mut Payoffs<u32, P>,
    game: &mut dyn Numbered,
    positions: &mut Positions,
    root: u32,
    convention: Convention,
    budget: &Budget,
) -> Result<Option<P>> {
    let joined = Joined { inner: RefCell::new((game, positions)), bytes: Cell::new(0) };
    payoffs.search(&joined, (root, 0), convention, &|| joined.bytes.get(), budget)
}

fn known<P: Payoff>(payoffs: &Payoffs<u32, P>, position: u32) -> Option<P> {
    payoffs.known_at(Some(position as usize), &(position, 0))
}

impl WholeSums {
    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.positions.bytes() + self.standings.iter().map(Payoffs::bytes).sum::<u64>() + self.scores.bytes()
    }

    /// The number of the position in which `player` has the sum of `states`.
    pub(crate) fn position(
        &mut self,
        game: &mut dyn Numbered,
        states: &[u32],
        player: u8,
        budget: &Budget,
    ) -> Result<u32> {
        self.positions.sum(game, states, player, budget)
    }

    pub(crate) fn score(&mut self, game: &mut dyn Numbered, root: u32, budget: &Budget) -> Result<i64> {
        let score = minimax(&mut self.scores, game, &mut self.positions, root, Convention::Normal, budget)?;
        let endless = || {
            Error::input("play can return to a position, so the game has no score")
                .with_hint("a game for points must end: let the position count the moves or the passes")
        };
        Ok(score.ok_or_else(endless)?.0)
    }

    /// The standing of a position, if it takes no search.
    pub(crate) fn known(&self, position: u32, convention: Convention) -> Option<Standing> {
        let stuck = self.positions.is_empty(position).then(|| Standing::stuck(convention));
        stuck.or_else(|| known(&self.standings[convention as usize], position))
    }

    /// With `is_exact`, every time, the length is that of best play, since no move is left unsearched.
    pub(crate) fn standing(
        &mut self,
        game: &mut dyn Numbered,
        root: u32,
        convention: Convention,
        is_exact: bool,
        budget: &Budget,
    ) -> Result<Standing> {
        let Self { positions, explorer, standings, .. } = self;
        let standings = &mut standings[convention as usize];
        let quick = if is_exact {
            known(standings, root)
        } else {
            minimax(standings, game, positions, root, convention, budget)?
        };
        if let Some(standing) = quick {
            return Ok(standing);
        }

        let is_settled = |position| known(standings, position).is_some();
        let Some(graph) = explorer.explore(game, positions, &[root], &is_settled, false, budget)? else {
            return Ok(Standing::at_end(Outcome::Draw));
        };
        let end = |(&vertex, number): (&Vertex, u32)| match vertex {
            Vertex::Open(_) if graph.edges.row(number).is_empty() => Some((number, Standing::stuck(convention))),
            Vertex::Settled(position) => Some((number, known(standings, position)?)),
            Vertex::End(outcome) => Some((number, Standing::at_end(outcome))),
            _ => None,
        };
        let ends = graph.vertices.iter().zip(0..).filter_map(end).collect();
        let analysis = Retrograde::from_ends(&Digraph::of_rows(graph.edges, budget)?, ends, budget)?;
        for (vertex, number) in graph.vertices.iter().zip(0..) {
            if let Vertex::Open(position) = *vertex {
                standings.record(|turn| Some(turn.0 as usize), &(position, 0), analysis.standing(number))?;
            }
        }
        Ok(analysis.standing(graph.roots[0]))
    }
}
