//! A game whose states are known by number. The searches of sums work on that, and so are compiled only once.

use std::hash::Hash;

use smallvec::SmallVec;

use super::interner::Interner;
use super::memo::longest_array;
use super::mex::GrundyValues;
use super::searchable::{Each, Searchable};
use crate::theory::{Budget, Effect, Flow, Result, Stop, until_stopped};

/// The number of states at which the game is first asked whether its play ends.
const SUSPICIOUS: usize = 1 << 17;

pub(crate) type Numbers = SmallVec<[u32; 4]>;

/// A move between numbered states.
#[derive(Clone, Copy)]
pub(crate) enum Listed<'a> {
    /// It leaves one state to the opponent, and no theorem gives its value.
    Plain(u32),
    Other(&'a [u32], Effect),
}

impl Listed<'_> {
    /// The states that it leaves, and whether it is plain.
    pub(crate) fn kept(self) -> (Numbers, bool) {
        match self {
            Self::Plain(state) => (Numbers::from_slice(&[state]), true),
            Self::Other(states, _) => (states.into(), false),
        }
    }
}

pub(crate) trait Numbered {
    /// Emits the moves of `player`, and numbers the states that they leave.
    fn moves(&mut self, state: u32, player: u8, budget: &Budget, sink: &mut dyn FnMut(Listed<'_>) -> Flow) -> Flow;

    /// The Nim pile that may stand for the state in a sum, if there is one.
    fn pile(&mut self, state: u32, budget: &Budget) -> Result<Option<u64>>;

    fn is_partizan(&self) -> bool;

    /// What it holds, with whatever else counts against the budget.
    fn bytes(&self) -> u64;
}

/// The numbers that have been given.
pub(crate) struct Numbering<S> {
    states: Interner<S>,
    /// A shortcut past the hash table: by the index of a state, one more than its number.
    by_index: Vec<u32>,
    /// Whether either player has a move, where that was asked.
    has_move: Vec<Option<bool>>,
    next_doubt: usize,
}

impl<S> Default for Numbering<S> {
    fn default() -> Self {
        Self { states: Interner::default(), by_index: Vec::new(), has_move: Vec::new(), next_doubt: SUSPICIOUS }
    }
}

impl<S: Clone + Eq + Hash> Numbering<S> {
    #[inline(always)]
    fn number(&mut self, index: Option<usize>, state: &S) -> Result<u32> {
        match index.and_then(|index| self.by_index.get(index)) {
            Some(&number @ 1..) => Ok(number - 1),
            _ => self.intern(index, state),
        }
    }

    #[inline(never)]
    fn intern(&mut self, index: Option<usize>, state: &S) -> Result<u32> {
        let number = self.states.intern(state)?;
        if let Some(index) = index.filter(|&index| index < longest_array(self.len())) {
            if index >= self.by_index.len() {
                self.by_index.resize(index + 1, 0);
            }
            self.by_index[index] = number + 1;
        }
        Ok(number)
    }

    pub(crate) fn len(&self) -> usize {
        self.states.states().len()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.states.bytes() + (4 * self.by_index.len() + self.has_move.len()) as u64
    }
}

/// A game together with its numbering.
pub(crate) struct Numberer<'a, G: Searchable> {
    pub(crate) game: &'a G,
    pub(crate) numbering: &'a mut Numbering<G::State>,
    /// Given under normal play of an impartial game, where a state from which all play ends is as good as a Nim
    /// pile. Otherwise only a state with no move is.
    pub(crate) values: Option<&'a mut GrundyValues<G::State>>,
    pub(crate) other_bytes: u64,
}

impl<G: Searchable> Numberer<'_, G> {
    pub(crate) fn numbers(&mut self, states: &[G::State]) -> Result<Numbers> {
        states.iter().map(|state| self.numbering.number(self.game.index(state), state)).collect()
    }

    /// Hands `sink` the move that leaves `parts`.
    #[inline(always)]
    pub(crate) fn list(
        &mut self,
        parts: &[G::State],
        effect: Effect,
        sink: &mut dyn FnMut(Listed<'_>) -> Flow,
    ) -> Flow {
        let is_plain = effect == Effect::NONE;
        match parts {
            _ if G::DECOMPOSES && self.values.is_some() => {
                let mut canonical = SmallVec::<[G::State; 2]>::new();
                parts.iter().for_each(|part| self.game.decompose(part, &mut |part| canonical.push(part)));
                match self.numbers(&canonical)?[..] {
                    [number] if is_plain && self.game.value(&canonical[0]).is_none() => sink(Listed::Plain(number)),
                    ref numbers => sink(Listed::Other(numbers, effect)),
                }
            }
            [state] if is_plain => sink(Listed::Plain(self.numbering.number(self.game.index(state), state)?)),
            _ => sink(Listed::Other(&self.numbers(parts)?, effect)),
        }
    }

    fn has_move(&mut self, number: usize, budget: &Budget) -> Result<bool> {
        if let Some(&Some(known)) = self.numbering.has_move.get(number) {
            return Ok(known);
        }
        let mut found = false;
        for player in 0..=u8::from(self.game.is_partizan()) {
            let mut sink = Each(budget, |_: &[G::State], _: Effect| {
                found = true;
                Err(Stop::ENOUGH)
            });
            until_stopped(self.game.moves(&self.numbering.states.states()[number], player, &mut sink, None))?;
        }
        let count = self.numbering.len();
        self.numbering.has_move.resize(count, None);
        Ok(*self.numbering.has_move[number].insert(found))
    }
}

impl<G: Searchable> Numbered for Numberer<'_, G> {
    fn moves(&mut self, state: u32, player: u8, budget: &Budget, sink: &mut dyn FnMut(Listed<'_>) -> Flow) -> Flow {
        let states = self.numbering.states.states();
        let (game, from) = (self.game, states[state as usize].clone());
        if states.len() >= self.numbering.next_doubt {
            game.doubt_end(&states.iter().take(6).collect::<Vec<_>>(), &from, budget)?;
            self.numbering.next_doubt *= 2;
        }
        let mut count = 0_u32;
        let each = |parts: &[G::State], effect: Effect| {
            count = count.wrapping_add(1);
            if count.is_multiple_of(1024) {
                budget.fit(self.bytes(), "the search")?;
                budget.check()?;
            }
            self.list(parts, effect, sink)
        };
        game.moves(&from, player, &mut Each(budget, each), None)
    }

    fn pile(&mut self, state: u32, budget: &Budget) -> Result<Option<u64>> {
        let Some(values) = &mut self.values else {
            return Ok((!self.has_move(state as usize, budget)?).then_some(0));
        };
        let state = &self.numbering.states.states()[state as usize];
        values.value(self.game, std::slice::from_ref(state), self.other_bytes + self.numbering.bytes(), budget)
    }

    fn is_partizan(&self) -> bool {
        self.game.is_partizan()
    }

    fn bytes(&self) -> u64 {
        self.other_bytes + self.numbering.bytes() + self.values.as_ref().map_or(0, |values| values.bytes())
    }
}
