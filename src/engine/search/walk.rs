//! Depth-first search on an explicit stack, for any [`Valuation`]. Its time is linear in the moves.
//!
//! A state's moves are enumerated once, and counted as they come. Those that lead to unknown states wait on a stack
//! until these have been searched. Where too many would wait, the enumeration is cut off and later repeated.

use std::hash::Hash;

use super::interner::heap_bytes;
use super::memo::{Memo, Word};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Flow, Result, Stop};

/// Moves between two looks at the clock.
const FUEL: u32 = 1 << 13;
/// With so many entries on the stacks, their memory matters more than a second enumeration.
const DEEP: usize = 1 << 17;
/// The depth at which the game is first asked whether its play ends.
const SUSPICIOUS: usize = 1 << 12;

/// What a walk computes for each state from its moves.
pub(crate) trait Valuation {
    type State: Clone + Eq + Hash;
    type Word: Word;
    /// What is wanted of a state, and what its moves so far come to.
    type Tally: Copy;
    /// A move that cannot be counted yet.
    type Waiting: Hash;

    fn index(&self, state: &Self::State) -> Option<usize>;

    /// Enumerates the moves of `state` afresh. Each is counted in `tally`, or handed to `pass` to wait.
    fn enumerate(&mut self, state: &Self::State, tally: &mut Self::Tally, pass: &mut PassOf<'_, Self>) -> Result<()>;

    /// Tries again to count a move.
    fn count(
        &mut self,
        waiting: &Self::Waiting,
        tally: &mut Self::Tally,
        memo: &Memo<Self::State, Self::Word>,
    ) -> Result<Step<Self::State, Self::Tally>>;

    /// The word for a state whose moves are all counted, or `None` to have them enumerated again.
    fn close(&mut self, tally: Self::Tally, budget: &Budget) -> Result<Option<Self::Word>>;

    /// Whether one move may decide, so that moves are searched in their own order. Otherwise the last goes first:
    /// it is often the largest take, which keeps the stack low.
    fn prunes(&self, _tally: &Self::Tally) -> bool {
        false
    }

    /// What else counts against the budget.
    fn bytes(&self) -> u64;

    /// See [`Searchable::doubt_end`](super::Searchable::doubt_end).
    fn doubt_end(&self, _line: &[&Self::State], _far: &Self::State, _budget: &Budget) -> Result<()> {
        Ok(())
    }
}

/// What became of a waiting move.
pub(crate) enum Step<S, T> {
    Counted,
    /// It is so good that the other moves do not matter.
    Decided,
    /// This state must be searched first, for what this tally wants.
    Needs(S, T),
}

/// How an enumeration ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Whole,
    Cut,
    Decided,
    Blocked,
}

/// The walk's side of one enumeration.
pub(crate) struct Pass<'a, S, W, M> {
    pub(crate) memo: &'a Memo<S, W>,
    pub(crate) budget: &'a Budget,
    /// The bytes that the walk itself holds.
    pub(crate) bytes: u64,
    waiting: &'a mut Vec<M>,
    first: usize,
    most: usize,
    heap_bytes: u64,
    fuel: u32,
    ending: Ending,
}

pub(crate) type PassOf<'a, V> = Pass<'a, <V as Valuation>::State, <V as Valuation>::Word, <V as Valuation>::Waiting>;

impl<S: Clone + Eq + Hash, W: Word, M: Hash> Pass<'_, S, W, M> {
    /// Counts one move against the time.
    #[inline(always)]
    pub(crate) fn spend(&mut self) -> Result<()> {
        self.fuel -= 1;
        if self.fuel == 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        self.fuel = FUEL;
        self.budget.report("positions", self.memo.len() as u64, None);
        self.budget.check()
    }

    #[inline]
    pub(crate) fn wait(&mut self, waiting: M) -> Flow {
        self.heap_bytes += heap_bytes(&waiting);
        self.waiting.push(waiting);
        // A few long states are as many as a lot of short ones.
        let is_full = self.waiting() >= self.most || self.heap_bytes > 4096 * self.most.min(1 << 12) as u64;
        if is_full { self.end(Ending::Cut) } else { Ok(()) }
    }

    /// How many moves of this state wait.
    pub(crate) fn waiting(&self) -> usize {
        self.waiting.len() - self.first
    }

    /// Whether every move so far was counted.
    pub(crate) fn is_complete(&self) -> bool {
        self.ending == Ending::Whole && self.waiting() == 0
    }

    /// The tally is final, whatever the other moves are.
    pub(crate) fn decide(&mut self) -> Flow {
        self.end(Ending::Decided)
    }

    /// The valuation does not cover this move.
    pub(crate) fn block(&mut self) -> Flow {
        self.end(Ending::Blocked)
    }

    fn end(&mut self, ending: Ending) -> Flow {
        self.ending = ending;
        Err(Stop::ENOUGH)
    }
}

/// An open state.
struct Frame<S, T> {
    state: S,
    tally: T,
    place: u32,
    /// How many of the waiting moves are its own.
    waiting: u32,
    passes: u8,
    /// Whether every move is counted or waits.
    is_whole: bool,
}

/// A memo, and the stacks with which it is filled. It stays usable after an error.
pub(crate) struct Walk<S, W, T, M> {
    pub(crate) memo: Memo<S, W>,
    frames: Vec<Frame<S, T>>,
    waiting: Vec<M>,
    /// What the states on the two stacks keep on the heap.
    heap_bytes: u64,
    fuel: u32,
    next_doubt: usize,
}

impl<S, W, T, M> Default for Walk<S, W, T, M> {
    fn default() -> Self {
        let (frames, waiting) = (Vec::new(), Vec::new());
        Self { memo: Memo::default(), frames, waiting, heap_bytes: 0, fuel: FUEL, next_doubt: SUSPICIOUS }
    }
}

impl<S: Clone + Eq + Hash, W: Word, T: Copy, M: Hash> Walk<S, W, T, M> {
    /// Searches `root` for what `tally` wants, which the memo does not tell yet. It gives the root's word, which may
    /// be [`Word::BLOCKED`].
    pub(crate) fn run<V>(&mut self, valuation: &mut V, root: S, tally: T, budget: &Budget) -> Result<W>
    where
        V: Valuation<State = S, Word = W, Tally = T, Waiting = M>,
    {
        let result = self.drain(valuation, root, tally, budget);
        let depth = self.frames.len() as u64;
        if depth > 0 || self.next_doubt > SUSPICIOUS {
            // What is still open was cut short, or lies on the way to what blocked the walk.
            let left = if result.is_ok() { W::BLOCKED } else { W::UNKNOWN };
            for frame in std::mem::take(&mut self.frames) {
                self.memo.set(valuation.index(&frame.state), frame.place, left);
            }
            (self.waiting, self.heap_bytes, self.next_doubt) = (Vec::new(), 0, SUSPICIOUS);
        }
        result.map_err(|error| cut_short(error, self.memo.len() as u64, depth))
    }

    #[inline]
    pub(crate) fn bytes(&self) -> u64 {
        self.memo.bytes() + (size_of_val(&self.frames[..]) + size_of_val(&self.waiting[..])) as u64 + self.heap_bytes
    }

    fn drain<V>(&mut self, valuation: &mut V, root: S, tally: T, budget: &Budget) -> Result<W>
    where
        V: Valuation<State = S, Word = W, Tally = T, Waiting = M>,
    {
        let mut next = Some((root, tally));
        loop {
            if let Some((state, tally)) = next.take()
                && !self.open(valuation, state, tally, budget)?
            {
                return Ok(W::BLOCKED);
            }
            let is_deep = self.frames.len() + self.waiting.len() > DEEP;
            let Some(frame) = self.frames.last_mut() else { return Ok(W::UNKNOWN) };
            if let Some(waiting) = self.waiting.last().filter(|_| frame.waiting > 0) {
                let done = match valuation.count(waiting, &mut frame.tally, &self.memo)? {
                    Step::Counted => 1,
                    Step::Decided => {
                        frame.is_whole = true;
                        frame.waiting
                    }
                    Step::Needs(state, tally) => {
                        next = Some((state, tally));
                        let forgets = is_deep && frame.passes == 1;
                        frame.is_whole &= !forgets;
                        if forgets { frame.waiting } else { 0 }
                    }
                };
                frame.waiting -= done;
                (0..done).for_each(|_| self.heap_bytes -= self.waiting.pop().map_or(0, |done| heap_bytes(&done)));
            } else if frame.is_whole
                && let Some(word) = valuation.close(frame.tally, budget)?
            {
                self.memo.set(valuation.index(&frame.state), frame.place, word);
                self.heap_bytes -= heap_bytes(&frame.state);
                self.frames.pop();
                if self.frames.is_empty() {
                    return Ok(word);
                }
            } else if !self.enumerate(valuation, is_deep, budget)? {
                return Ok(W::BLOCKED);
            }
        }
    }

    /// Puts a state on the stack, unless it blocks the walk.
    #[inline]
    fn open<V>(&mut self, valuation: &V, state: S, tally: T, budget: &Budget) -> Result<bool>
    where
        V: Valuation<State = S>,
    {
        let bytes = self.bytes() + valuation.bytes();
        budget.fit(bytes, "the search")?;
        if self.frames.len() == self.next_doubt {
            self.next_doubt *= 2;
            let line: Vec<&S> = self.frames.iter().take(6).map(|frame| &frame.state).collect();
            valuation.doubt_end(&line, &state, budget)?;
        }
        let (word, place) = self.memo.entry(|state| valuation.index(state), &state, budget.bytes() - bytes)?;
        if word == W::OPEN || word == W::BLOCKED {
            return Ok(false);
        }
        self.memo.set(valuation.index(&state), place, W::OPEN);
        self.heap_bytes += heap_bytes(&state);
        self.frames.push(Frame { state, tally, place, waiting: 0, passes: 0, is_whole: false });
        Ok(true)
    }

    /// Enumerates the moves of the top state. It is false if one of them blocks the walk.
    #[inline]
    fn enumerate<V>(&mut self, valuation: &mut V, is_deep: bool, budget: &Budget) -> Result<bool>
    where
        V: Valuation<State = S, Word = W, Tally = T, Waiting = M>,
    {
        let (bytes, first) = (self.bytes(), self.waiting.len());
        let Some(frame) = self.frames.last_mut() else { return Ok(true) };
        // Letting every unknown move wait would make the stack quadratic, and one at a time the work.
        let most = 1 << (4 * u32::from(frame.passes) + if is_deep { 2 } else { 6 }).min(20);
        frame.passes = frame.passes.saturating_add(1);
        let (memo, waiting, fuel) = (&self.memo, &mut self.waiting, self.fuel);
        let mut pass = Pass { memo, budget, bytes, waiting, first, most, heap_bytes: 0, fuel, ending: Ending::Whole };
        pass.spend()?;
        valuation.enumerate(&frame.state, &mut frame.tally, &mut pass)?;
        let Pass { fuel, ending, heap_bytes, .. } = pass;
        self.fuel = fuel;
        if ending == Ending::Decided {
            self.waiting.truncate(first);
        } else {
            self.heap_bytes += heap_bytes;
        }
        if valuation.prunes(&frame.tally) {
            self.waiting[first..].reverse();
        }
        frame.waiting = (self.waiting.len() - first) as u32;
        frame.is_whole = ending != Ending::Cut;
        Ok(ending != Ending::Blocked)
    }
}

#[cold]
fn cut_short(error: Error, states: u64, depth: u64) -> Error {
    if error.kind() == ErrorKind::Undecided {
        return error;
    }
    let met = format!("the search met {}", plural(states, "position"));
    if depth < 100_000 {
        return error.after(met);
    }
    error.after(format!("{met}, and play was {depth} moves deep without an end in sight"))
}
