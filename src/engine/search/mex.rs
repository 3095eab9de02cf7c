//! Grundy values by the mex rule, or only whether they are 0.
//!
//! Under normal play the parts of a move add by XOR (Sprague, 1935; Grundy, 1939). Under misère play a state with
//! no move is worth 1, and a move that leaves a sum blocks the walk.

use std::cell::Cell;

use super::memo::{Memo, Word};
use super::searchable::{Marks, Options, Searchable};
use super::walk::{PassOf, Step, Valuation, Walk};
use crate::theory::{Budget, Convention, Effect, Error, ErrorKind, Flow, Result, Sink, until_stopped};

/// The word for a value is the value with its bits flipped. These two are for an outcome alone. `LOSS` is not the
/// value 0, which also says that no cycle is within reach.
const WIN: u32 = 3;
const LOSS: u32 = 4;
const MOST_MARKS: usize = 1 << 31;

#[inline(always)]
fn value_in(word: u32) -> Option<u64> {
    (word >> 31 == 1).then_some((!word).into())
}

#[inline(always)]
fn wins_by(word: u32) -> Option<bool> {
    word.is_settled().then_some(word != LOSS && word != !0)
}

/// What a move leaves.
#[derive(Hash)]
pub(crate) enum Parts<S> {
    One(S),
    Many(Box<[S]>),
}

/// The values that the moves so far reach: all below `first`, and those of the next 32 whose bits are set.
#[derive(Clone, Copy)]
pub(crate) struct Reached {
    first: u32,
    window: u32,
    wants_value: bool,
    has_move: bool,
}

impl Reached {
    const fn none(wants_value: bool) -> Self {
        Self { first: 0, window: 0, wants_value, has_move: false }
    }
}

/// The value v was reached in this enumeration if `reached[v] == stamp`.
#[derive(Default)]
struct Stamps {
    reached: Vec<Cell<u32>>,
    stamp: u32,
}

impl Stamps {
    #[cold]
    fn make_room_for(&mut self, value: usize, budget: &Budget) -> Result<()> {
        let length = (value + 1).next_power_of_two();
        if length > MOST_MARKS {
            return Err(Error::new(ErrorKind::Memory, "a search finds Grundy values below 2^31 only"));
        }
        budget.fit(4 * length as u64, "the search")?;
        self.reached.resize(length, Cell::new(0));
        Ok(())
    }
}

/// What is known of the Grundy values of a game under one convention.
pub(crate) struct GrundyValues<S> {
    walk: Walk<S, u32, Reached, Parts<S>>,
    stamps: Stamps,
    convention: Convention,
    /// Whether a move has turned up that no impartial game has.
    pub(crate) met_special: bool,
}

impl<S: Clone + Eq + std::hash::Hash> GrundyValues<S> {
    pub(crate) fn new(convention: Convention) -> Self {
        Self { walk: Walk::default(), stamps: Stamps::default(), convention, met_special: false }
    }

    /// The value of a sum, unless the walk is blocked. `other_bytes` is what else counts against the budget.
    pub(crate) fn value(
        &mut self,
        game: &impl Searchable<State = S>,
        sum: &[S],
        other_bytes: u64,
        budget: &Budget,
    ) -> Result<Option<u64>> {
        let rule = Rule { game, is_normal: self.convention == Convention::Normal };
        if !rule.covers(sum) {
            return Ok(None);
        }
        let mut total = if sum.is_empty() { rule.value_of_nothing() } else { 0 };
        for state in sum {
            total ^= loop {
                match rule.total(&self.walk.memo, std::slice::from_ref(state)) {
                    Ok(value) => break value,
                    Err(part) if self.settle(rule, part.clone(), true, other_bytes, budget)? => {}
                    Err(_) => return Ok(None),
                }
            };
        }
        Ok(Some(total))
    }

    /// Whether the player to move wins a sum, unless the walk is blocked. A lone state is searched only until a
    /// winning move turns up.
    pub(crate) fn wins(
        &mut self,
        game: &impl Searchable<State = S>,
        sum: &[S],
        other_bytes: u64,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let rule = Rule { game, is_normal: self.convention == Convention::Normal };
        while sum.len() == 1 {
            match rule.wins(&self.walk.memo, sum) {
                Ok(wins) => return Ok(Some(wins)),
                Err((part, wants_value)) if self.settle(rule, part.clone(), wants_value, other_bytes, budget)? => {}
                Err(_) => return Ok(None),
            }
        }
        Ok(self.value(game, sum, other_bytes, budget)?.map(|value| value != 0))
    }

    fn settle<G: Searchable<State = S>>(
        &mut self,
        rule: Rule<'_, G>,
        part: S,
        wants_value: bool,
        other_bytes: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let mut mex = Mex { rule, stamps: &mut self.stamps, met_special: &mut self.met_special, other_bytes };
        Ok(self.walk.run(&mut mex, part, Reached::none(wants_value), budget)? != u32::BLOCKED)
    }

    pub(crate) fn len(&self) -> usize {
        self.walk.memo.len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.walk.bytes() + 4 * self.stamps.reached.len() as u64
    }
}

/// How the parts of a move add up.
struct Rule<'a, G> {
    game: &'a G,
    is_normal: bool,
}

impl<G> Clone for Rule<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Rule<'_, G> {}

impl<G: Searchable> Rule<'_, G> {
    #[inline(always)]
    fn covers(self, parts: &[G::State]) -> bool {
        parts.len() < 2 || self.is_normal
    }

    fn value_of_nothing(self) -> u64 {
        u64::from(!self.is_normal)
    }

    #[inline(always)]
    fn theorem(self, state: &G::State) -> Option<u64> {
        if self.is_normal { self.game.value(state) } else { None }
    }

    #[inline(always)]
    fn known(self, memo: &Memo<G::State, u32>, state: &G::State) -> Option<u64> {
        self.theorem(state).or_else(|| value_in(memo.get(self.game.index(state), state)))
    }

    /// The value of a sum, or else a part whose value is missing.
    #[inline(always)]
    fn total(self, memo: &Memo<G::State, u32>, parts: &[G::State]) -> Result<u64, G::State> {
        let mut total = if parts.is_empty() { self.value_of_nothing() } else { 0 };
        for part in parts {
            total ^= match self.known(memo, part) {
                Some(value) => value,
                None if G::DECOMPOSES && self.is_normal => self.decomposed(memo, part)?,
                None => return Err(part.clone()),
            };
        }
        Ok(total)
    }

    #[inline(never)]
    fn decomposed(self, memo: &Memo<G::State, u32>, state: &G::State) -> Result<u64, G::State> {
        let mut total = Ok(0);
        self.game.decompose(state, &mut |part| {
            if let Ok(sum) = total {
                total = self.known(memo, &part).map(|value| sum ^ value).ok_or(part);
            }
        });
        total
    }

    /// Whether the player to move wins a sum, or else a part to search and whether its value is needed.
    #[inline(always)]
    fn wins(self, memo: &Memo<G::State, u32>, parts: &[G::State]) -> Result<bool, (G::State, bool)> {
        let known = |state: &G::State| {
            self.theorem(state).map(|value| value != 0).or_else(|| wins_by(memo.get(self.game.index(state), state)))
        };
        if let [state] = parts {
            if let Some(wins) = known(state) {
                return Ok(wins);
            }
            if !(G::DECOMPOSES && self.is_normal) {
                return Err((state.clone(), false));
            }
            let (mut count, mut last) = (0, None);
            self.game.decompose(state, &mut |part| (count, last) = (count + 1, Some(part)));
            if let Some(lone) = last.filter(|_| count == 1) {
                return known(&lone).ok_or((lone, false));
            }
        }
        self.total(memo, parts).map(|total| total != 0).map_err(|part| (part, true))
    }
}

struct Mex<'a, G> {
    rule: Rule<'a, G>,
    stamps: &'a mut Stamps,
    met_special: &'a mut bool,
    other_bytes: u64,
}

impl<G: Searchable> Mex<'_, G> {
    fn mark(&mut self, state: &G::State, pass: &mut PassOf<'_, Self>) -> Result<Reached> {
        self.stamps.stamp = self.stamps.stamp.wrapping_add(1);
        if self.stamps.stamp <= 1 {
            self.stamps.reached.fill(Cell::new(0));
            self.stamps.stamp = 1;
        }
        let (rule, reached, stamp) = (self.rule, &self.stamps.reached[..], self.stamps.stamp);
        let marks = Marks { values: pass.memo.dense(), reached, stamp };
        let (memo, met_special) = (pass.memo, &mut *self.met_special);
        let mut marker = Marker { rule, memo, reached, stamp, pass, met_special, has_move: false, overflows: false };
        let adds_by_xor = rule.is_normal || !rule.game.may_split();
        until_stopped(rule.game.moves(state, 0, &mut marker, adds_by_xor.then_some(&marks)))?;
        let Marker { has_move, overflows, .. } = marker;

        let is_marked = |mark: &Cell<u32>| mark.get() == stamp;
        // Whole chunks are compared by vectors.
        let is_full = |chunk: &&[Cell<u32>; 16]| chunk.iter().fold(0, |bits, mark| bits | (mark.get() ^ stamp)) == 0;
        let skipped = 16 * reached.as_chunks().0.iter().take_while(is_full).count();
        let first = skipped + reached[skipped..].iter().take_while(|mark| is_marked(mark)).count();
        let has_move = has_move || rule.is_normal || reached.iter().any(is_marked);
        let mut tally = Reached { first: first as u32, window: 0, wants_value: true, has_move };
        // Each waiting move fills one gap at most.
        let mut gaps = pass.waiting();
        for (mark, bit) in reached[first..].iter().zip(0..32) {
            tally.window |= u32::from(is_marked(mark)) << bit;
            let Some(fewer) = gaps.checked_sub(usize::from(!is_marked(mark))) else { break };
            gaps = fewer;
        }
        // Values beyond the marks were ignored, which is sound unless the window reaches them.
        if overflows && first + 32 > reached.len() {
            self.stamps.make_room_for(first + 32, pass.budget)?;
            tally.window = u32::MAX;
        }
        Ok(tally)
    }
}

impl<G: Searchable> Valuation for Mex<'_, G> {
    type State = G::State;
    type Word = u32;
    type Tally = Reached;
    type Waiting = Parts<G::State>;

    #[inline(always)]
    fn index(&self, state: &G::State) -> Option<usize> {
        self.rule.game.index(state)
    }

    fn enumerate(&mut self, state: &G::State, tally: &mut Reached, pass: &mut PassOf<'_, Self>) -> Result<()> {
        if tally.wants_value {
            *tally = self.mark(state, pass)?;
            return Ok(());
        }
        let mut finder = Finder { rule: self.rule, pass, tally, met_special: self.met_special };
        until_stopped(self.rule.game.moves(state, 0, &mut finder, None))
    }

    #[inline]
    fn count(
        &mut self,
        waiting: &Parts<G::State>,
        tally: &mut Reached,
        memo: &Memo<G::State, u32>,
    ) -> Result<Step<G::State, Reached>> {
        let parts = match waiting {
            Parts::One(state) => std::slice::from_ref(state),
            Parts::Many(parts) => parts,
        };
        let value = if tally.wants_value {
            self.rule.total(memo, parts).map_err(|part| (part, true))
        } else {
            self.rule.wins(memo, parts).map(u64::from)
        };
        Ok(match value {
            Ok(value) => {
                let bit = value.wrapping_sub(tally.first.into());
                tally.window |= if bit < 32 { 1 << bit } else { 0 };
                if value == 0 && !tally.wants_value { Step::Decided } else { Step::Counted }
            }
            Err((part, wants_value)) => Step::Needs(part, Reached::none(wants_value)),
        })
    }

    #[inline]
    fn close(&mut self, tally: Reached, budget: &Budget) -> Result<Option<u32>> {
        let value =
            if tally.has_move { tally.first + tally.window.trailing_ones() } else { (!self.rule.is_normal).into() };
        if !tally.wants_value {
            return Ok(Some(if value == 0 { LOSS } else { WIN }));
        }
        if tally.window == u32::MAX {
            return Ok(None);
        }
        if value as usize >= self.stamps.reached.len() {
            self.stamps.make_room_for(value as usize, budget)?;
        }
        Ok(Some(!value))
    }

    fn prunes(&self, tally: &Reached) -> bool {
        !tally.wants_value
    }

    fn bytes(&self) -> u64 {
        self.other_bytes + 4 * self.stamps.reached.len() as u64
    }

    fn doubt_end(&self, line: &[&G::State], far: &G::State, budget: &Budget) -> Result<()> {
        self.rule.game.doubt_end(line, far, budget)
    }
}

type MexPass<'a, S> = super::walk::Pass<'a, S, u32, Parts<S>>;

#[inline(never)]
fn wait<S: Clone + Eq + std::hash::Hash>(pass: &mut MexPass<'_, S>, parts: &[S]) -> Flow {
    pass.wait(if let [state] = parts { Parts::One(state.clone()) } else { Parts::Many(parts.into()) })
}

/// Marks the value that each move leaves.
struct Marker<'a, 'b, G: Searchable> {
    rule: Rule<'a, G>,
    memo: &'a Memo<G::State, u32>,
    reached: &'a [Cell<u32>],
    stamp: u32,
    pass: &'a mut MexPass<'b, G::State>,
    met_special: &'a mut bool,
    has_move: bool,
    /// Whether a value lay beyond the marks.
    overflows: bool,
}

impl<G: Searchable> Sink<G::State> for Marker<'_, '_, G> {
    #[inline(always)]
    fn split(&mut self, parts: &[G::State]) -> Flow {
        self.pass.spend()?;
        self.has_move = true;
        if !self.rule.covers(parts) {
            return self.pass.block();
        }
        let Ok(total) = self.rule.total(self.memo, parts) else { return wait(self.pass, parts) };
        match usize::try_from(total).ok().and_then(|total| self.reached.get(total)) {
            Some(mark) => mark.set(self.stamp),
            None => self.overflows = true,
        }
        Ok(())
    }

    fn budget(&self) -> &Budget {
        self.pass.budget
    }
}

impl<G: Searchable> Options<G::State> for Marker<'_, '_, G> {
    fn special(&mut self, _: &[G::State], _: Effect) -> Flow {
        *self.met_special = true;
        self.pass.block()
    }
}

/// Stops at the first move that leaves a loss.
struct Finder<'a, 'b, G: Searchable> {
    rule: Rule<'a, G>,
    pass: &'a mut MexPass<'b, G::State>,
    met_special: &'a mut bool,
    tally: &'a mut Reached,
}

impl<G: Searchable> Sink<G::State> for Finder<'_, '_, G> {
    #[inline(always)]
    fn split(&mut self, parts: &[G::State]) -> Flow {
        self.pass.spend()?;
        self.tally.has_move = true;
        if !self.rule.covers(parts) {
            return self.pass.block();
        }
        match self.rule.wins(self.pass.memo, parts) {
            Ok(true) => Ok(()),
            Ok(false) => {
                self.tally.window = 1;
                self.pass.decide()
            }
            Err(_) => wait(self.pass, parts),
        }
    }

    fn budget(&self) -> &Budget {
        self.pass.budget
    }
}

impl<G: Searchable> Options<G::State> for Finder<'_, '_, G> {
    fn special(&mut self, _: &[G::State], _: Effect) -> Flow {
        *self.met_special = true;
        self.pass.block()
    }
}
