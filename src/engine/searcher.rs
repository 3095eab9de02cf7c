//! Chooses, for each question about a sum of states, the cheapest search that can answer it.

use std::hash::Hash;

use super::misere::{Genus, Misere, ValuePair};
use super::search::{Cycles, GrundyValues, Numberer, Numbering, Payoffs, Score, Searchable, WholeSums};
use super::standing::Standing;
use crate::theory::{Budget, Convention, Effect, Finding, Outcome, Result, until_stopped};

/// A verdict without its moves, and those moves: each the index of a component and the place in its list of options.
pub(crate) type Chosen = (Finding, Vec<(usize, usize)>);

/// Everything that has been computed about one game.
pub(crate) struct Memory<S> {
    values: GrundyValues<S>,
    /// Most games need nothing else, and some are forgotten after each question.
    rest: Option<Box<Rest<S>>>,
}

struct Rest<S> {
    misere_values: GrundyValues<S>,
    /// For lone states, under normal and under misère play.
    standings: [Payoffs<S, Standing>; 2],
    scores: Payoffs<S, Score>,
    /// Whether a sum or a cycle has turned up, so that `sums` has taken over from the two above.
    searches_sums: bool,
    numbering: Numbering<S>,
    theories: Theories,
}

/// The searches that work on numbered states.
#[derive(Default)]
struct Theories {
    misere: Misere,
    cycles: Cycles,
    sums: WholeSums,
}

impl<S: Clone + Eq + Hash> Default for Memory<S> {
    fn default() -> Self {
        Self { values: GrundyValues::new(Convention::Normal), rest: None }
    }
}

impl<S: Clone + Eq + Hash> Memory<S> {
    /// How many states have been searched, each as often as it was searched for something else.
    pub(crate) fn states(&self) -> usize {
        let rest = |rest: &Rest<S>| {
            let standings: usize = rest.standings.iter().map(Payoffs::len).sum();
            rest.misere_values.len()
                + standings
                + rest.scores.len()
                + rest.numbering.len().max(rest.theories.sums.len())
        };
        self.values.len() + self.rest.as_deref().map_or(0, rest)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.values.bytes() + self.rest.as_deref().map_or(0, Rest::bytes)
    }

    /// The rest, and the bytes of everything.
    fn rest(&mut self) -> (&mut Rest<S>, u64) {
        let bytes = self.bytes();
        (self.rest.get_or_insert_with(Rest::new), bytes)
    }
}

impl<S: Clone + Eq + Hash> Rest<S> {
    fn new() -> Box<Self> {
        Box::new(Self {
            misere_values: GrundyValues::new(Convention::Misere),
            standings: Default::default(),
            scores: Payoffs::default(),
            searches_sums: false,
            numbering: Numbering::default(),
            theories: Theories::default(),
        })
    }

    fn bytes_of_lone_states(&self) -> u64 {
        self.misere_values.bytes() + self.standings.iter().map(Payoffs::bytes).sum::<u64>() + self.scores.bytes()
    }

    fn bytes(&self) -> u64 {
        let Theories { misere, cycles, sums } = &self.theories;
        self.bytes_of_lone_states() + self.numbering.bytes() + misere.bytes() + cycles.bytes() + sums.bytes()
    }

    /// Lengths from two searches do not fit together, so one of them gives way for good.
    fn turn_to_sums(&mut self) {
        if !self.searches_sums {
            (self.searches_sums, self.standings, self.scores) = (true, Default::default(), Payoffs::default());
        }
    }
}

/// A game together with its memory.
pub(crate) struct Searcher<'a, G: Searchable> {
    pub(crate) game: &'a G,
    pub(crate) memory: &'a mut Memory<G::State>,
}

impl<G: Searchable> Searcher<'_, G> {
    /// The Grundy value or the misère Grundy value of a sum, if the game is impartial from there on and all play ends.
    #[inline]
    pub(crate) fn acyclic_value(
        &mut self,
        sum: &[G::State],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<u64>> {
        let game = self.game;
        if game.is_partizan() {
            return Ok(None);
        }
        let (values, other_bytes) = self.values(convention);
        match values.value(game, sum, other_bytes, budget)? {
            None if convention == Convention::Misere => self.misere_value(sum, budget),
            value => Ok(value),
        }
    }

    /// The Grundy value of a sum under normal play, which is the generalised value where play can return to a state.
    pub(crate) fn value(&mut self, sum: &[G::State], budget: &Budget) -> Result<Option<u64>> {
        match self.acyclic_value(sum, Convention::Normal, budget)? {
            None => Ok(self.loopy_result(sum, budget)?.and_then(|finding| finding.value?.to_u64())),
            value => Ok(value),
        }
    }

    /// Who wins. A lone state is searched only until a winning move turns up.
    pub(crate) fn outcome(
        &mut self,
        sum: &[G::State],
        player: u8,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        let game = self.game;
        let stays_lone = sum.len() == 1 && !game.may_split();
        if !(game.is_partizan() || (stays_lone && game.has_sequels())) {
            let (values, other_bytes) = self.values(convention);
            let by_values = match values.wins(game, sum, other_bytes, budget)? {
                Some(wins) => Some(Outcome::win_if(wins)),
                None if stays_lone => None,
                None if convention == Convention::Normal => self.loopy_result(sum, budget)?.map(|found| found.outcome),
                None => self.misere_value(sum, budget)?.map(|value| Outcome::win_if(value != 0)),
            };
            if let Some(outcome) = by_values {
                return Ok(outcome);
            }
        }
        Ok(self.standing(sum, player, convention, budget)?.outcome)
    }

    /// Who wins and how soon, with no use of values. In an impartial game the length is that of best play.
    pub(crate) fn standing(
        &mut self,
        sum: &[G::State],
        player: u8,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Standing> {
        let (game, player) = (self.game, self.mover(player));
        let is_exact = !game.is_partizan() && !game.has_sequels();
        let (rest, bytes) = self.memory.rest();
        let lone = &mut rest.standings[convention as usize];
        let other_bytes = bytes - lone.bytes();
        let quick = match sum {
            [] => Some(Standing::stuck(convention)),
            [state] if !is_exact && !rest.searches_sums => {
                lone.search(game, (state.clone(), player), convention, &|| other_bytes, budget)?
            }
            _ => None,
        };
        if let Some(standing) = quick {
            return Ok(standing);
        }
        rest.turn_to_sums();
        self.by_graph(sum, false, |theories, game, sum| {
            let root = theories.sums.position(game, sum, player, budget)?;
            theories.sums.standing(game, root, convention, is_exact, budget)
        })
    }

    /// The same, if an earlier `standing` has found it on the way.
    pub(crate) fn known_standing(
        &mut self,
        sum: &[G::State],
        player: u8,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Standing>> {
        let (game, player) = (self.game, self.mover(player));
        let (rest, _) = self.memory.rest();
        match sum {
            [] => Ok(Some(Standing::stuck(convention))),
            _ if rest.searches_sums => self.by_graph(sum, false, |theories, game, sum| {
                let root = theories.sums.position(game, sum, player, budget)?;
                Ok(theories.sums.known(root, convention))
            }),
            [state] => Ok(rest.standings[convention as usize].known(game, &(state.clone(), player))),
            _ => Ok(None),
        }
    }

    /// The points of the player to move less the opponent's, with best play.
    pub(crate) fn score(&mut self, sum: &[G::State], player: u8, budget: &Budget) -> Result<i64> {
        let (game, player) = (self.game, self.mover(player));
        let (rest, bytes) = self.memory.rest();
        let other_bytes = bytes - rest.scores.bytes();
        let quick = match sum {
            [] => Some(Score(0)),
            [state] if !rest.searches_sums => {
                rest.scores.search(game, (state.clone(), player), Convention::Normal, &|| other_bytes, budget)?
            }
            _ => None,
        };
        if let Some(Score(score)) = quick {
            return Ok(score);
        }
        rest.turn_to_sums();
        self.by_graph(sum, false, |theories, game, sum| {
            let root = theories.sums.position(game, sum, player, budget)?;
            theories.sums.score(game, root, budget)
        })
    }

    pub(crate) fn pair(&mut self, state: &G::State, budget: &Budget) -> Result<Option<ValuePair>> {
        self.by_numbers(std::slice::from_ref(state), false, |theories, game, sum| {
            theories.misere.pair(game, sum[0], budget)
        })
    }

    pub(crate) fn genus(&mut self, state: &G::State, budget: &Budget) -> Result<Option<Genus>> {
        self.by_numbers(std::slice::from_ref(state), false, |theories, game, sum| {
            theories.misere.genus(game, sum[0], budget)
        })
    }

    /// Answers for a sum under normal play in which play can return to a state, unless the game is not impartial.
    /// `options` lists the moves of each state. It names all that win, or else the one best move.
    pub(crate) fn choose_in_cycles(
        &mut self,
        sum: &[G::State],
        options: &[Vec<Vec<G::State>>],
        all: bool,
        budget: &Budget,
    ) -> Result<Option<Chosen>> {
        if !self.may_be_impartial() {
            return Ok(None);
        }
        self.by_graph(sum, true, |theories, game, sum| {
            let Some(choice) = theories.cycles.choose(game, sum, all, budget)? else { return Ok(None) };
            let mut chosen = Vec::new();
            for (index, options) in options.iter().enumerate() {
                for (place, parts) in options.iter().enumerate() {
                    let mut left = None;
                    until_stopped(game.list(parts, Effect::NONE, &mut |listed| {
                        left = Some(listed.kept());
                        Ok(())
                    }))?;
                    let Some((states, is_plain)) = left else { continue };
                    if choice.moves.contains(&(index, theories.cycles.position(game, &states, is_plain, budget)?)) {
                        chosen.push((index, place));
                    }
                }
            }
            Ok(Some((choice.finding, chosen)))
        })
    }

    /// The outcome and any finite value of such a sum.
    pub(crate) fn loopy_result(&mut self, sum: &[G::State], budget: &Budget) -> Result<Option<Finding>> {
        if !self.may_be_impartial() {
            return Ok(None);
        }
        self.by_graph(sum, true, |theories, game, sum| theories.cycles.result(game, sum, budget))
    }

    fn may_be_impartial(&self) -> bool {
        !self.game.is_partizan() && !self.memory.values.met_special
    }

    fn mover(&self, player: u8) -> u8 {
        if self.game.is_partizan() { player } else { 0 }
    }

    /// The values under one convention, and the bytes of everything else.
    #[inline]
    fn values(&mut self, convention: Convention) -> (&mut GrundyValues<G::State>, u64) {
        if convention == Convention::Normal {
            return (&mut self.memory.values, self.memory.rest.as_deref().map_or(0, Rest::bytes));
        }
        let (rest, bytes) = self.memory.rest();
        let other_bytes = bytes - rest.misere_values.bytes();
        (&mut rest.misere_values, other_bytes)
    }

    fn misere_value(&mut self, sum: &[G::State], budget: &Budget) -> Result<Option<u64>> {
        if self.values(Convention::Misere).0.met_special || (sum.len() == 1 && !self.game.may_split()) {
            return Ok(None);
        }
        self.by_numbers(sum, false, |theories, game, sum| theories.misere.value(game, sum, budget))
    }

    fn by_numbers<T>(
        &mut self,
        sum: &[G::State],
        has_piles: bool,
        search: impl FnOnce(&mut Theories, &mut Numberer<'_, G>, &[u32]) -> Result<T>,
    ) -> Result<T> {
        let Memory { values, rest } = &mut *self.memory;
        let rest = rest.get_or_insert_with(Rest::new);
        let other_bytes = rest.bytes_of_lone_states() + if has_piles { 0 } else { values.bytes() };
        let values = has_piles.then_some(values);
        let mut game = Numberer { game: self.game, numbering: &mut rest.numbering, values, other_bytes };
        let sum = game.numbers(sum)?;
        search(&mut rest.theories, &mut game, &sum)
    }

    /// The same for a search that may write out a graph. One without end must not be in the way of the next question.
    fn by_graph<T>(
        &mut self,
        sum: &[G::State],
        has_piles: bool,
        search: impl FnOnce(&mut Theories, &mut Numberer<'_, G>, &[u32]) -> Result<T>,
    ) -> Result<T> {
        self.by_numbers(sum, has_piles, search).inspect_err(|_| self.memory.rest = None)
    }
}
