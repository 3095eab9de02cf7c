//! A rule as a game that can be searched.

use std::cell::RefCell;
use std::marker::PhantomData;

use smallvec::SmallVec;

use super::code::Features;
use super::encoding::{self, AGAIN, DRAW, ENDS, GAIN, LOSS, PARTS, WIN};
use super::endless;
use super::machine::{Host, Machine};
use super::state::{State, Words};
use crate::engine::search::{Marks, Options, Searchable};
use crate::theory::{Budget, Datum, Effect, Flow, Outcome, Result, Sequel};

pub(super) struct RuleGame<'a, S> {
    machine: RefCell<&'a mut Machine>,
    features: Features,
    state: PhantomData<S>,
}

impl<'a, S> RuleGame<'a, S> {
    pub(super) fn new(machine: &'a mut Machine, features: Features) -> Self {
        Self { machine: machine.into(), features, state: PhantomData }
    }
}

impl<S: State> RuleGame<'_, S> {
    /// Emits each move as often as the rule yields it, and in its order.
    pub(super) fn listed_moves(&self, state: &S, player: u8, sink: &mut impl Options<S>) -> Flow {
        self.machine.borrow_mut().interpreted_moves(&state.words(), player, &mut Relay { sink, state: PhantomData })
    }
}

/// The words of a state in the encoding of no fixed width.
pub(super) fn general_words<S: State>(state: &S) -> Words {
    let words = state.words();
    if S::WIDTH.is_none() || !words.contains(&encoding::ESCAPE) {
        return words;
    }
    let mut escaped = Vec::new();
    words.iter().for_each(|&integer| encoding::encode(&Datum::Int(integer), &mut escaped));
    escaped.into()
}

/// Passes moves from the machine to a sink.
struct Relay<'a, S, K> {
    sink: &'a mut K,
    state: PhantomData<S>,
}

impl<S: State, K: Options<S>> Relay<'_, S, K> {
    /// Passes on a plain move, whose header has been read, and some of those that follow it. They are all packed
    /// before any is looked up, so that the processor can wait for several entries of the memo at once.
    fn push_several(&mut self, moves: &mut &[i64]) -> Flow {
        let mut states = [const { None }; 16];
        let mut count = 0;
        while count == 0 || (count < states.len() && moves.first() == Some(&1)) {
            *moves = &moves[count.min(1)..];
            states[count] = Some(S::read(moves));
            count += 1;
        }
        states[..count].iter().flatten().try_for_each(|state| self.sink.split(std::slice::from_ref(state)))
    }
}

impl<S: State, K: Options<S>> Host for Relay<'_, S, K> {
    fn budget(&self) -> &Budget {
        self.sink.budget()
    }

    fn take(&mut self, mut moves: &[i64]) -> Flow {
        while let Some(&header) = moves.split_off_first() {
            if header == 1 && S::WIDTH.is_none() {
                self.push_several(&mut moves)?;
                continue;
            }
            if header == 1 {
                self.sink.push(S::read(&mut moves))?;
                continue;
            }
            let points = if header & GAIN == 0 { 0 } else { moves.split_off_first().copied().unwrap_or(0) };
            let effect = Effect { points, sequel: sequel(header) };
            let mut hand_over = |parts: &[S]| {
                if header & !PARTS == 0 { self.sink.split(parts) } else { self.sink.special(parts, effect) }
            };
            match header & PARTS {
                1 => hand_over(&[S::read(&mut moves)])?,
                2 => hand_over(&[S::read(&mut moves), S::read(&mut moves)])?,
                count => hand_over(&(0..count).map(|_| S::read(&mut moves)).collect::<SmallVec<[S; 4]>>())?,
            }
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn sequel(header: i64) -> Sequel {
    match header & (AGAIN | ENDS) {
        0 => Sequel::Opponent,
        AGAIN => Sequel::Again,
        _ => {
            let results = [(WIN, Outcome::Win), (LOSS, Outcome::Loss), (DRAW, Outcome::Draw)];
            Sequel::End(results.into_iter().find(|(flag, _)| header & flag != 0).map(|(_, result)| result))
        }
    }
}

impl<S: State> Searchable for RuleGame<'_, S> {
    type State = S;

    #[inline]
    fn moves(&self, state: &S, player: u8, sink: &mut impl Options<S>, marks: Option<&Marks<'_>>) -> Flow {
        let (mut machine, mut relay) = (self.machine.borrow_mut(), Relay { sink, state: PhantomData });
        match state.plain_words() {
            Some(words) => machine.moves(words, player, &mut relay, marks),
            None => machine.moves(&state.words(), player, &mut relay, marks),
        }
    }

    #[inline(always)]
    fn is_partizan(&self) -> bool {
        self.features.partizan
    }

    fn has_sequels(&self) -> bool {
        self.features.endings || self.features.extra_turns || self.features.scoring
    }

    fn may_split(&self) -> bool {
        self.features.splits
    }

    #[inline(always)]
    fn index(&self, state: &S) -> Option<usize> {
        state.index()
    }

    fn doubt_end(&self, line: &[&S], far: &S, budget: &Budget) -> Result<()> {
        let line: Vec<Words> = line.iter().map(|state| general_words(*state)).collect();
        endless::doubt(&mut self.machine.borrow_mut(), &line, &general_words(far), budget)
    }
}
