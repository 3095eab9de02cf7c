//! Depth-first search on an explicit stack.
//!
//! A state's moves are never stored. They are enumerated, and if some lead to unknown states, those are searched and
//! the moves are enumerated again. So a table filled in order costs one lookup and one mark a move.

use std::hash::Hash;

use super::heap_bytes;
use super::memo::{Memo, Slot};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Flow, Game, Nimber, Result, Sink, Stop, until_stopped};

/// How much must be known about a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Value,
    Outcome,
}

struct Task<S> {
    state: S,
    goal: Goal,
    /// How often its moves were enumerated. It is open unless that is 0.
    passes: u8,
}

/// The stack and scratch space of a search.
pub(super) struct Walk<S> {
    tasks: Vec<Task<S>>,
    task_heap_bytes: u64,
    /// The value v was reached in this pass if `marks[v] == stamp`.
    marks: Vec<u32>,
    stamp: u32,
    /// Moves until the clock is read.
    fuel: u32,
    /// States that the last pass wants to know more about.
    wanted: Vec<(S, Goal)>,
}

impl<S> Default for Walk<S> {
    fn default() -> Self {
        Self { tasks: Vec::new(), task_heap_bytes: 0, marks: Vec::new(), stamp: 0, fuel: FUEL, wanted: Vec::new() }
    }
}

const FUEL: u32 = 1 << 13;
const MOST_MARKS: usize = 1 << 31;

/// What one enumeration of a state's moves comes to.
enum Step {
    Done(Slot),
    Again,
    Cycle,
}

impl<S: Clone + Eq + Hash> Walk<S> {
    /// Searches until the slot of `root` meets `goal` or is [`Slot::LOOPY`].
    pub(super) fn run<G: Game<State = S>>(
        &mut self,
        game: &G,
        memo: &mut Memo<S>,
        root: &S,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Slot> {
        self.push(root.clone(), goal);
        let finished = self.drain(game, memo, budget);
        // What is still open was cut short, or lies on the way to a cycle.
        let left = if finished.is_ok() { Slot::LOOPY } else { Slot::UNKNOWN };
        let mut depth = 0;
        for task in self.tasks.drain(..).filter(|task| task.passes > 0) {
            memo.set(game, &task.state, left);
            depth += 1;
        }
        self.tasks.shrink_to(1024);
        self.task_heap_bytes = 0;
        finished.map_err(|error| cut_short(error, memo.len() as u64, depth))?;
        Ok(memo.get(game, root))
    }

    fn push(&mut self, state: S, goal: Goal) {
        self.task_heap_bytes += heap_bytes(&state);
        self.tasks.push(Task { state, goal, passes: 0 });
    }

    fn pop(&mut self) {
        self.task_heap_bytes -= self.tasks.pop().map_or(0, |task| heap_bytes(&task.state));
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&self.tasks[..]) + size_of_val(&self.marks[..])) as u64 + self.task_heap_bytes
    }

    /// Works until the stack is empty or a cycle is found.
    fn drain<G: Game<State = S>>(&mut self, game: &G, memo: &mut Memo<S>, budget: &Budget) -> Result<()> {
        while let Some(task) = self.tasks.last() {
            let (top, goal) = (self.tasks.len() - 1, task.goal);
            let known = if task.passes == 0 { memo.get(game, &task.state) } else { Slot::OPEN };
            let slot = if known.value().is_some() || (goal == Goal::Outcome && known.wins().is_some()) {
                known
            } else if known == Slot::LOOPY {
                return Ok(());
            } else {
                if task.passes == 0 {
                    memo.open(game, &task.state, self.bytes(), budget)?;
                }
                self.tasks[top].passes = self.tasks[top].passes.saturating_add(1);
                match self.pass(game, memo, budget)? {
                    Step::Done(slot) => {
                        memo.set(game, &self.tasks[top].state, slot);
                        slot
                    }
                    Step::Again => continue,
                    Step::Cycle => return Ok(()),
                }
            };
            self.pop();
            if goal == Goal::Outcome && slot.wins() == Some(false) {
                self.win_parent(game, memo);
            }
        }
        Ok(())
    }

    /// The state just finished is lost and was the whole of a move, so its parent's other moves do not matter.
    fn win_parent<G: Game<State = S>>(&mut self, game: &G, memo: &mut Memo<S>) {
        while let Some(task) = self.tasks.last() {
            let is_parent = task.passes > 0;
            if is_parent {
                memo.set(game, &task.state, Slot::WIN);
            }
            self.pop();
            if is_parent {
                return;
            }
        }
    }

    /// Enumerates the moves of the top task.
    fn pass<G: Game<State = S>>(&mut self, game: &G, memo: &Memo<S>, budget: &Budget) -> Result<Step> {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.marks.fill(0);
            self.stamp = 1;
        }
        let room = budget.bytes().saturating_sub(memo.bytes() + self.bytes());
        let Self { tasks, marks, stamp, fuel, wanted, .. } = self;
        let Some(task) = tasks.last() else { return Ok(Step::Again) };
        wanted.clear();
        // Wanting every unknown move at once would make the stack quadratic, and one at a time the work.
        let most = 1_usize << (4 * u32::from(task.passes) - 2).min(22);
        let mut gaps = Gaps { game, memo, budget, wanted, most, room, cycle: false };
        gaps.burn(fuel)?;
        let (goal, stamp) = (task.goal, *stamp);
        let (flow, wins) = if goal == Goal::Value {
            let mut sink = Marker { game, memo, marks, stamp, fuel: *fuel, gaps: &mut gaps };
            let flow = game.moves(&task.state, &mut sink);
            *fuel = sink.fuel;
            (flow, false)
        } else {
            let mut sink = Finder { fuel, gaps: &mut gaps, wins: false };
            (game.moves(&task.state, &mut sink), sink.wins)
        };
        until_stopped(flow)?;

        if wins {
            return Ok(Step::Done(Slot::WIN));
        }
        if gaps.cycle {
            return Ok(Step::Cycle);
        }
        if !self.wanted.is_empty() {
            let mut wanted = std::mem::take(&mut self.wanted);
            // The largest take comes last and so is searched first, which keeps the stack low.
            wanted.drain(..).for_each(|(state, goal)| self.push(state, goal));
            self.wanted = wanted;
            return Ok(Step::Again);
        }
        if goal == Goal::Outcome {
            return Ok(Step::Done(Slot::LOSS));
        }
        match self.marks.iter().position(|&mark| mark != stamp) {
            Some(mex) => Ok(Step::Done(Slot::of_value(mex as u32))),
            None => self.widen(memo, budget).map(|()| Step::Again),
        }
    }

    /// Values beyond the marks are ignored, which is sound until every mark is taken.
    fn widen(&mut self, memo: &Memo<S>, budget: &Budget) -> Result<()> {
        let length = (2 * self.marks.len()).max(256);
        if length > MOST_MARKS {
            return Err(Error::new(ErrorKind::Memory, "a search finds Grundy values below 2^31 only"));
        }
        budget.fit(memo.bytes() + self.bytes() + 2 * length as u64, "the search")?;
        self.marks.resize(length, 0);
        Ok(())
    }
}

fn cut_short(error: Error, states: u64, depth: u64) -> Error {
    let met = format!("the search met {}", plural(states, "position"));
    if depth < 100_000 {
        return error.after(met);
    }
    error.after(format!("{met}, and play was {depth} moves deep without an end in sight"))
}

/// The slow side of a pass: collects the states that are not known well enough yet.
struct Gaps<'a, G: Game> {
    game: &'a G,
    memo: &'a Memo<G::State>,
    budget: &'a Budget,
    wanted: &'a mut Vec<(G::State, Goal)>,
    most: usize,
    /// The bytes that are left for `wanted`.
    room: u64,
    cycle: bool,
}

impl<G: Game> Gaps<'_, G> {
    #[inline(always)]
    fn burn(&self, fuel: &mut u32) -> Result<()> {
        *fuel -= 1;
        if *fuel == 0 {
            *fuel = FUEL;
            return self.refuel();
        }
        Ok(())
    }

    #[cold]
    fn refuel(&self) -> Result<()> {
        self.budget.report("positions", self.memo.len() as u64, None);
        self.budget.check()
    }

    /// The value of a sum, or `None` after asking for the values of its canonical parts.
    #[inline(never)]
    fn total(&mut self, states: &[G::State]) -> Result<Option<u64>, Stop> {
        let (game, mut total) = (self.game, Some(0));
        for state in states {
            game.decompose(state, &mut |part| match self.memo.value(game, &part) {
                Some(value) => total = total.map(|total| total ^ value),
                None => {
                    total = None;
                    self.want(part, Goal::Value);
                }
            });
        }
        self.go_on().map(|()| total)
    }

    /// Whether the player to move wins a sum, or `None` after asking for what would tell.
    #[inline(never)]
    fn wins(&mut self, states: &[G::State]) -> Result<Option<bool>, Stop> {
        let (game, mut count, mut lone) = (self.game, 0, None);
        if let [state] = states {
            game.decompose(state, &mut |part| (count, lone) = (count + 1, Some(part)));
        }
        let Some(lone) = lone.filter(|part| count == 1 && game.value(part).is_none()) else {
            return Ok(self.total(states)?.map(|total| total != 0));
        };
        let wins = self.memo.get(game, &lone).wins();
        if wins.is_none() {
            self.want(lone, Goal::Outcome);
        }
        self.go_on().map(|()| wins)
    }

    fn want(&mut self, part: G::State, goal: Goal) {
        self.cycle |= matches!(self.memo.get(self.game, &part), Slot::OPEN | Slot::LOOPY);
        self.room = self.room.saturating_sub(2 * size_of::<Task<G::State>>() as u64 + heap_bytes(&part));
        self.wanted.push((part, goal));
    }

    fn go_on(&self) -> Flow {
        let full = !self.wanted.is_empty() && self.room == 0;
        if self.cycle || full || self.wanted.len() >= self.most { Err(Stop::ENOUGH) } else { Ok(()) }
    }
}

/// Marks the value that each move leaves.
struct Marker<'a, 'b, G: Game> {
    game: &'a G,
    memo: &'a Memo<G::State>,
    marks: &'a mut [u32],
    stamp: u32,
    fuel: u32,
    gaps: &'a mut Gaps<'b, G>,
}

impl<G: Game> Sink<G::State> for Marker<'_, '_, G> {
    #[inline(always)]
    fn split(&mut self, parts: &[G::State]) -> Flow {
        self.gaps.burn(&mut self.fuel)?;
        let mut total = 0;
        for part in parts {
            if let Some(value) = self.memo.value(self.game, part) {
                total ^= value;
                continue;
            }
            let Some(whole) = self.gaps.total(parts)? else { return Ok(()) };
            total = whole;
            break;
        }
        if let Some(mark) = usize::try_from(total).ok().and_then(|total| self.marks.get_mut(total)) {
            *mark = self.stamp;
        }
        Ok(())
    }

    fn budget(&self) -> &Budget {
        self.gaps.budget
    }
}

/// Stops at the first move that leaves a loss.
struct Finder<'a, 'b, G: Game> {
    fuel: &'a mut u32,
    gaps: &'a mut Gaps<'b, G>,
    wins: bool,
}

impl<G: Game> Sink<G::State> for Finder<'_, '_, G> {
    #[inline(always)]
    fn split(&mut self, parts: &[G::State]) -> Flow {
        self.gaps.burn(self.fuel)?;
        let Gaps { game, memo, .. } = *self.gaps;
        let known = match parts {
            [lone] => game.value(lone).map(|value| value != Nimber::ZERO).or_else(|| memo.get(game, lone).wins()),
            _ => parts.iter().try_fold(0, |total, part| Some(total ^ memo.value(game, part)?)).map(|total| total != 0),
        };
        let opponent_wins = if known.is_some() { known } else { self.gaps.wins(parts)? };
        if opponent_wins == Some(false) {
            self.wins = true;
            return Err(Stop::ENOUGH);
        }
        Ok(())
    }

    fn budget(&self) -> &Budget {
        self.gaps.budget
    }
}
