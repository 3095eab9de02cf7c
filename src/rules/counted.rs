//! The moves of a problem's game for a caller with a search of its own, and the work that the rule does for them.

use super::encoding::{self, AGAIN, DRAW, ENDS, GAIN, LOSS, PARTS, Parts, WIN};
use super::machine::{Host, Work};
use super::question::Question;
use super::script::Script;
use crate::theory::datum::Datum;
use crate::theory::{Budget, Flow, Outcome, Result, Stop, until_stopped};

/// The most steps for the moves from one state. A search could afford only a few dozen such states.
const MOST_STEPS: u64 = 50_000_000;

/// One move, as [`Script::expand`] lists it.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    header: i64,
    pub(crate) points: i64,
    /// The states that it leaves, each behind its length.
    pub(crate) parts: &'a [i64],
}

impl<'a> Step<'a> {
    /// How many words of a state come before the items of a tuple or a string. The last of them is the length.
    pub(crate) const HEADER: usize = 3;

    /// Takes the first move off `words`.
    #[inline]
    pub(crate) fn read(words: &mut &'a [i64]) -> Option<Self> {
        let header = *words.split_off_first()?;
        let points = if header & GAIN == 0 { 0 } else { *words.split_off_first()? };
        let length = (0..header & PARTS).fold(0, |length, _| length + 1 + words[length] as usize);
        Some(Self { header, points, parts: words.split_off(..length)? })
    }

    pub(crate) fn is_again(self) -> bool {
        self.header & AGAIN != 0
    }

    /// The result with which it ends the game, for the player who makes it.
    pub(crate) fn ending(self) -> Option<Outcome> {
        match self.header & (WIN | LOSS | DRAW) {
            0 => None,
            WIN => Some(Outcome::Win),
            LOSS => Some(Outcome::Loss),
            _ => Some(Outcome::Draw),
        }
    }

    /// Appends the same move with `position` as its one part, unless it ends the game.
    pub(crate) fn push_with(self, position: &[i64], out: &mut Vec<i64>) {
        let goes_on = self.header & ENDS == 0;
        out.push(self.header & !PARTS | i64::from(goes_on));
        out.extend((self.header & GAIN != 0).then_some(self.points));
        if goes_on {
            Self::push_part(position, out);
        }
    }

    pub(crate) fn push_part(state: &[i64], parts: &mut Vec<i64>) {
        parts.push(state.len() as i64);
        parts.extend(state);
    }

    #[inline]
    pub(crate) fn parts_of(parts: &[i64]) -> impl Iterator<Item = &[i64]> {
        Parts::without_header(parts)
    }

    /// The arguments of `moves` that a state stands for.
    pub(crate) fn fields(state: &[i64]) -> Vec<Datum> {
        encoding::decode(state)
    }
}

struct Collector<'a> {
    budget: &'a Budget,
    out: &'a mut Vec<i64>,
    /// The length of `out` beyond which no more moves are wanted.
    most: usize,
}

impl Host for Collector<'_> {
    fn budget(&self) -> &Budget {
        self.budget
    }

    fn take(&mut self, moves: &[i64]) -> Flow {
        self.out.extend_from_slice(moves);
        if self.out.len() > self.most { Err(Stop::ENOUGH) } else { Ok(()) }
    }
}

impl Script {
    /// Counts from 0 again. With more than about `steps` steps from now on, a call fails as
    /// [`Undecided`](crate::theory::ErrorKind::Undecided).
    pub(crate) fn allow(&mut self, steps: u64) {
        self.machine().count_up_to(steps);
    }

    /// What has been done since the last call of [`allow`](Self::allow).
    pub(crate) fn work(&mut self) -> Work {
        self.machine().work()
    }

    /// The states of the components of a question, after `start`, each behind its length.
    pub(crate) fn states(&mut self, question: &Question, budget: &Budget) -> Result<Vec<i64>> {
        if !self.has_start() {
            return Ok(question.words[1..].to_vec());
        }
        let mut states = Vec::new();
        for named in Parts::of(&question.words) {
            Step::push_part(&self.state(named, budget)?, &mut states);
        }
        Ok(states)
    }

    /// Appends the moves from a state, in the rule's order. It stops soon after `most` words, and then gives `false`.
    /// It needs a call of [`allow`](Self::allow) first.
    pub(crate) fn expand(
        &mut self,
        state: &[i64],
        player: u8,
        most: usize,
        out: &mut Vec<i64>,
        budget: &Budget,
    ) -> Result<bool> {
        let most = out.len() + most;
        until_stopped(self.machine().counted_moves(state, player, &mut Collector { budget, out, most }, MOST_STEPS))?;
        Ok(out.len() <= most)
    }
}
