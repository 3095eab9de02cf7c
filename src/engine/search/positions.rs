//! Whole positions by number: a sum of states, a Nim pile, and the player to move.

use super::interner::Interner;
use super::numbering::{Listed, Numbered, Numbers};
use crate::theory::{Budget, Effect, Error, ErrorKind, Flow, Result, Sequel};

/// The pile stands for the parts that are as good as one.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Sum {
    /// In ascending order.
    states: Numbers,
    pile: u64,
    player: u8,
}

#[derive(Clone, Copy)]
enum Key {
    /// Twice the number of a state, plus the player.
    Lone(u32),
    Sum(u32),
}

/// Receives each move as the position that it leaves, unless it ends the game, and its effect.
pub(super) trait Successors: FnMut(Option<u32>, Effect) -> Flow {}

impl<F: FnMut(Option<u32>, Effect) -> Flow> Successors for F {}

#[derive(Default)]
pub(super) struct Positions {
    keys: Vec<Key>,
    /// By the key of a lone state, one more than the number of its position.
    of_lone: Vec<u32>,
    sums: Interner<Sum>,
    of_sums: Vec<u32>,
    /// Whether a pile stands for other parts anywhere, so that moves are not counted rightly.
    pub(super) has_piles: bool,
}

impl Positions {
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (8 * self.keys.len() + 4 * (self.of_lone.len() + self.of_sums.len())) as u64 + self.sums.bytes()
    }

    fn add(&mut self, key: Key) -> Result<u32> {
        if self.keys.len() >= 1 << 31 {
            return Err(Error::new(ErrorKind::Memory, "a search holds at most 2^31 positions"));
        }
        self.keys.push(key);
        Ok(self.keys.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn lone(&mut self, state: u32, player: u8) -> Result<u32> {
        let key = 2 * state + u32::from(player);
        match self.of_lone.get(key as usize) {
            Some(&position @ 1..) => Ok(position - 1),
            _ => self.add_lone(key),
        }
    }

    #[cold]
    fn add_lone(&mut self, key: u32) -> Result<u32> {
        let position = self.add(Key::Lone(key))?;
        self.of_lone.resize(self.of_lone.len().max(key as usize + 1), 0);
        self.of_lone[key as usize] = position + 1;
        Ok(position)
    }

    /// The position that is the sum of `states`.
    pub(super) fn sum(&mut self, game: &mut dyn Numbered, states: &[u32], player: u8, budget: &Budget) -> Result<u32> {
        self.join(game, Sum { player, ..Sum::default() }, states, budget)
    }

    /// Whether nothing is left of a position.
    pub(super) fn is_empty(&self, position: u32) -> bool {
        let is_empty = |sum: &Sum| sum.states.is_empty() && sum.pile == 0;
        matches!(self.keys[position as usize], Key::Sum(sum) if is_empty(&self.sums.states()[sum as usize]))
    }

    fn join(&mut self, game: &mut dyn Numbered, mut sum: Sum, states: &[u32], budget: &Budget) -> Result<u32> {
        for &state in states {
            match game.pile(state, budget)? {
                Some(pile) => (sum.pile, self.has_piles) = (sum.pile ^ pile, true),
                None => sum.states.push(state),
            }
        }
        if let ([state], 0) = (&sum.states[..], sum.pile) {
            return self.lone(*state, sum.player);
        }
        sum.states.sort_unstable();
        let number = self.sums.intern(&sum)?;
        if number as usize == self.of_sums.len() {
            let position = self.add(Key::Sum(number))?;
            self.of_sums.push(position);
        }
        Ok(self.of_sums[number as usize])
    }

    /// Emits every move of a position.
    pub(super) fn moves(
        &mut self,
        game: &mut dyn Numbered,
        from: u32,
        budget: &Budget,
        sink: &mut impl Successors,
    ) -> Flow {
        let sum = match self.keys[from as usize] {
            Key::Lone(key) => Sum { states: Numbers::from_slice(&[key / 2]), pile: 0, player: (key % 2) as u8 },
            Key::Sum(number) => self.sums.states()[number as usize].clone(),
        };
        let is_partizan = game.is_partizan();
        let next_player = |effect: Effect| if is_partizan { effect.next_player(sum.player) } else { 0 };
        let (mut meter, other_bytes) = (budget.meter(), game.bytes());
        for pile in 0..sum.pile {
            meter.spend(32)?;
            budget.fit(other_bytes + self.bytes(), "the search")?;
            sink(Some(self.join(game, Sum { pile, ..sum.clone() }, &[], budget)?), Effect::NONE)?;
        }
        for place in (0..sum.states.len()).filter(|&place| !sum.states[..place].ends_with(&[sum.states[place]])) {
            let mut rest = sum.clone();
            let mover = rest.states.remove(place);
            let is_lone = rest.states.is_empty() && rest.pile == 0;
            // To join parts asks the game about them, which must wait until it has finished.
            let mut later: Vec<(Numbers, Effect)> = Vec::new();
            game.moves(mover, sum.player, budget, &mut |listed| {
                match listed {
                    Listed::Plain(state) if is_lone => {
                        return sink(Some(self.lone(state, next_player(Effect::NONE))?), Effect::NONE);
                    }
                    Listed::Other(_, effect @ Effect { sequel: Sequel::End(_), .. }) => return sink(None, effect),
                    Listed::Plain(state) => later.push((Numbers::from_slice(&[state]), Effect::NONE)),
                    Listed::Other(states, effect) => later.push((states.into(), effect)),
                }
                Ok(budget.fit(other_bytes + size_of_val(&later[..]) as u64, "the list of moves")?)
            })?;
            for (states, effect) in later {
                meter.spend(32 + 8 * sum.states.len() as u64)?;
                let to = self.join(game, Sum { player: next_player(effect), ..rest.clone() }, &states, budget)?;
                budget.fit(other_bytes + self.bytes(), "the search")?;
                sink(Some(to), effect)?;
            }
        }
        Ok(())
    }
}
