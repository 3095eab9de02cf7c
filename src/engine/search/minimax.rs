//! Outcomes and scores by minimax (Zermelo, 1913), where the players may differ and a move may do more than hand
//! over a position. No theory adds such games, so a move that leaves a sum blocks the walk.

use std::hash::Hash;

use super::memo::{Memo, Word};
use super::searchable::{Each, Searchable};
use super::walk::{PassOf, Step, Valuation, Walk};
use crate::engine::standing::Standing;
use crate::theory::{Budget, Convention, Effect, Error, Outcome, Result, Sequel, until_stopped};

/// What a position is worth to the player to move.
pub(crate) trait Payoff: Copy {
    type Word: Word;

    /// Whether some payoff cannot be bettered.
    const HAS_BEST: bool;

    /// With no move.
    fn stuck(convention: Convention) -> Self;

    /// For the player whose move, with this effect, led here.
    fn before(self, effect: Effect) -> Result<Self>;

    fn merit(self) -> i64;

    fn is_best(self) -> bool;

    fn pack(self) -> Self::Word;

    fn unpack(word: Self::Word) -> Self;
}

impl Payoff for Standing {
    type Word = u32;

    const HAS_BEST: bool = true;

    fn stuck(convention: Convention) -> Self {
        Self::stuck(convention)
    }

    #[inline]
    fn before(self, effect: Effect) -> Result<Self> {
        Ok(self.before(effect))
    }

    #[inline]
    fn merit(self) -> i64 {
        self.merit()
    }

    #[inline]
    fn is_best(self) -> bool {
        self.outcome == Outcome::Win
    }

    #[inline]
    fn pack(self) -> u32 {
        (self.length + 1) << 2 | self.outcome as u32
    }

    #[inline]
    fn unpack(word: u32) -> Self {
        let outcome = [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Draw][word as usize & 3];
        Self { outcome, length: (word >> 2) - 1 }
    }
}

/// The points of the player to move less the opponent's.
#[derive(Clone, Copy)]
pub(crate) struct Score(pub(crate) i64);

impl Payoff for Score {
    type Word = u64;

    const HAS_BEST: bool = false;

    fn stuck(_: Convention) -> Self {
        Self(0)
    }

    #[inline]
    fn before(self, effect: Effect) -> Result<Self> {
        let score = match effect.sequel {
            Sequel::Opponent => effect.points.checked_sub(self.0),
            Sequel::Again => effect.points.checked_add(self.0),
            Sequel::End(None) => Some(effect.points),
            Sequel::End(Some(_)) => return Err(mixed_endings()),
        };
        score.map(Self).filter(|score| score.pack().is_settled()).ok_or_else(too_large)
    }

    #[inline]
    fn merit(self) -> i64 {
        self.0
    }

    fn is_best(self) -> bool {
        false
    }

    #[inline]
    fn pack(self) -> u64 {
        self.0.cast_unsigned() ^ 1 << 63
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        Self((word ^ 1 << 63).cast_signed())
    }
}

#[cold]
fn mixed_endings() -> Error {
    Error::input("a move ends the game with `WIN`, `LOSS` or `DRAW`, so the game has no score")
        .with_hint("in a game for points, `yield gain(points)` ends it")
}

#[cold]
fn too_large() -> Error {
    Error::input("a score does not fit 64 bits")
}

/// A state, and who moves. That is always 0 unless the players differ.
type Turn<S> = (S, u8);

/// Where a move leads, and what it does on the way.
type Successor<S> = (Turn<S>, Effect);

/// What is known of the payoffs of a game under one convention.
pub(crate) struct Payoffs<S, P: Payoff> {
    walk: Walk<Turn<S>, P::Word, Option<P>, Successor<S>>,
}

impl<S, P: Payoff> Default for Payoffs<S, P> {
    fn default() -> Self {
        Self { walk: Walk::default() }
    }
}

impl<S: Clone + Eq + Hash, P: Payoff> Payoffs<S, P> {
    /// The payoff, if it takes no search.
    pub(crate) fn known(&self, game: &impl Searchable<State = S>, turn: &Turn<S>) -> Option<P> {
        self.known_at(index(game, turn), turn)
    }

    pub(crate) fn known_at(&self, index: Option<usize>, turn: &Turn<S>) -> Option<P> {
        known(&self.walk.memo, index, turn)
    }

    /// The payoff, unless the walk is blocked. `other_bytes` is what else counts against the budget.
    pub(crate) fn search(
        &mut self,
        game: &impl Searchable<State = S>,
        turn: Turn<S>,
        convention: Convention,
        other_bytes: &dyn Fn() -> u64,
        budget: &Budget,
    ) -> Result<Option<P>> {
        if let Some(payoff) = self.known(game, &turn) {
            return Ok(Some(payoff));
        }
        let mut minimax = Minimax { game, stuck: P::stuck(convention), other_bytes };
        let word = self.walk.run(&mut minimax, turn, None, budget)?;
        Ok(word.is_settled().then(|| P::unpack(word)))
    }

    /// Stores a payoff that was found some other way.
    pub(crate) fn record(
        &mut self,
        index_of: impl Fn(&Turn<S>) -> Option<usize>,
        turn: &Turn<S>,
        payoff: P,
    ) -> Result<()> {
        let (_, place) = self.walk.memo.entry(&index_of, turn, u64::MAX)?;
        self.walk.memo.set(index_of(turn), place, payoff.pack());
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.walk.memo.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.walk.bytes()
    }
}

#[inline(always)]
fn index<G: Searchable>(game: &G, (state, player): &Turn<G::State>) -> Option<usize> {
    let index = game.index(state)?;
    if game.is_partizan() { Some(index.checked_mul(2)? + usize::from(*player)) } else { Some(index) }
}

#[inline(always)]
fn known<S: Clone + Eq + Hash, P: Payoff>(
    memo: &Memo<Turn<S>, P::Word>,
    index: Option<usize>,
    turn: &Turn<S>,
) -> Option<P> {
    let word = memo.get(index, turn);
    word.is_settled().then(|| P::unpack(word))
}

/// Keeps the better payoff, and says whether the other moves no longer matter.
#[inline(always)]
fn improve<P: Payoff>(best: &mut Option<P>, payoff: P) -> bool {
    if best.is_none_or(|best| payoff.merit() > best.merit()) {
        *best = Some(payoff);
    }
    payoff.is_best()
}

struct Minimax<'a, G, P> {
    game: &'a G,
    stuck: P,
    other_bytes: &'a dyn Fn() -> u64,
}

impl<G: Searchable, P: Payoff> Valuation for Minimax<'_, G, P> {
    type State = Turn<G::State>;
    type Word = P::Word;
    type Tally = Option<P>;
    type Waiting = (Turn<G::State>, Effect);

    #[inline(always)]
    fn index(&self, turn: &Self::State) -> Option<usize> {
        index(self.game, turn)
    }

    fn enumerate(&mut self, turn: &Self::State, best: &mut Option<P>, pass: &mut PassOf<'_, Self>) -> Result<()> {
        let (game, stuck, budget) = (self.game, self.stuck, pass.budget);
        let count = |parts: &[G::State], effect: Effect| {
            pass.spend()?;
            let next = match parts {
                [] => stuck,
                [state] => {
                    let next = (state.clone(), if game.is_partizan() { effect.next_player(turn.1) } else { 0 });
                    match known(pass.memo, index(game, &next), &next) {
                        Some(payoff) => payoff,
                        None => return pass.wait((next, effect)),
                    }
                }
                _ => return pass.block(),
            };
            if improve(best, next.before(effect)?) { pass.decide() } else { Ok(()) }
        };
        until_stopped(game.moves(&turn.0, turn.1, &mut Each(budget, count), None))
    }

    #[inline]
    fn count(
        &mut self,
        (next, effect): &Self::Waiting,
        best: &mut Option<P>,
        memo: &Memo<Self::State, P::Word>,
    ) -> Result<Step<Self::State, Option<P>>> {
        let Some(payoff) = known::<_, P>(memo, self.index(next), next) else {
            return Ok(Step::Needs(next.clone(), None));
        };
        Ok(if improve(best, payoff.before(*effect)?) { Step::Decided } else { Step::Counted })
    }

    #[inline]
    fn close(&mut self, best: Option<P>, _: &Budget) -> Result<Option<P::Word>> {
        Ok(Some(best.unwrap_or(self.stuck).pack()))
    }

    fn prunes(&self, _: &Option<P>) -> bool {
        P::HAS_BEST
    }

    fn bytes(&self) -> u64 {
        (self.other_bytes)()
    }

    fn doubt_end(&self, line: &[&Self::State], far: &Self::State, budget: &Budget) -> Result<()> {
        self.game.doubt_end(&line.iter().map(|turn| &turn.0).collect::<Vec<_>>(), &far.0, budget)
    }
}
