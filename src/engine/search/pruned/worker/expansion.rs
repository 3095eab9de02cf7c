//! Looks up every move of a state before any is searched.

use super::{Child, Knowledge, Part, Worker};
use crate::engine::search::interner::heap_bytes;
use crate::theory::{Budget, Flow, Game, Result, Sink, Stop, until_stopped};

/// Records the moves of a state, with what the table knows about each.
///
/// Nothing branches on what the table says about one move. So the processor goes on to the next while it waits for
/// memory, and the reads overlap.
pub(super) struct Expansion<'w, 'a, G: Game> {
    worker: &'w mut Worker<'a, G>,
    guess: Option<u64>,
    known: Knowledge,
    moves: usize,
}

impl<'w, 'a, G: Game> Expansion<'w, 'a, G> {
    /// Moves between two looks at whether the guess is refuted.
    const BATCH: usize = 4;

    /// Pushes the moves of `state` until one refutes `guess`, and gives `known` with the values that they rule out.
    pub(super) fn run(
        worker: &'w mut Worker<'a, G>,
        state: &G::State,
        guess: Option<u64>,
        known: Knowledge,
    ) -> Result<Knowledge> {
        let (game, first_child) = (worker.game, worker.children.len());
        let mut sink = Self { worker, guess, known, moves: 0 };
        until_stopped(game.moves(state, &mut sink))?;
        sink.account()?;
        if !sink.known.answers(guess) {
            sink.order_parts(first_child);
        }
        Ok(sink.known)
    }

    fn account(&mut self) -> Result<()> {
        self.worker.meter.spend(32 * std::mem::take(&mut self.moves) as u64)?;
        self.worker.fit()
    }

    fn pause(&mut self) -> Flow {
        if self.moves >= 64 {
            self.account()?;
        }
        if self.known.answers(self.guess) { Err(Stop::ENOUGH) } else { Ok(()) }
    }

    /// Puts the parts of each move in order from the easiest, without pairs.
    fn order_parts(&mut self, first_child: usize) {
        let Worker { game, children, parts, .. } = &mut *self.worker;
        for child in children[first_child..].iter_mut().filter(|child| child.end - child.first > 1) {
            let own = &mut parts[child.first as usize..child.end as usize];
            let count = without_pairs(own);
            own[..count].sort_unstable_by_key(|part| game.difficulty(&part.state));
            child.end = child.first + count as u32;
            if count == 0 {
                self.known.rule_out(child.total);
            }
        }
    }
}

/// Moves pairs of equal parts, which cancel, to the end, and counts the others.
fn without_pairs<S: Eq>(parts: &mut [Part<S>]) -> usize {
    let (mut place, mut count) = (0, parts.len());
    while place < count {
        if let Some(twin) = (place + 1..count).find(|&other| parts[other].state == parts[place].state) {
            parts.swap(twin, count - 1);
            parts.swap(place, count - 2);
            count -= 2;
        } else {
            place += 1;
        }
    }
    count
}

impl<G: Game> Sink<G::State> for Expansion<'_, '_, G> {
    #[inline(always)]
    fn split(&mut self, states: &[G::State]) -> Flow {
        let Worker { game, table, children, parts, heap_bytes: bytes, .. } = &mut *self.worker;
        let (game, table, first, mut total) = (*game, *table, parts.len(), 0);
        for state in states {
            game.decompose(state, &mut |state| match game.value(&state) {
                Some(value) => total ^= value.get(),
                None => {
                    let known = table.get(game, &state);
                    total ^= known.value().unwrap_or(0);
                    *bytes += if known.value().is_none() { heap_bytes(&state) } else { 0 };
                    push_if(parts, Part { state, known }, known.value().is_none());
                }
            });
        }
        let settled = if parts.len() == first { total } else { Knowledge::SMALL };
        self.known.rule_out(settled);
        push_if(children, Child { total, first: first as u32, end: parts.len() as u32 }, settled >= Knowledge::SMALL);
        self.moves += 1;
        if self.moves.is_multiple_of(Self::BATCH) { self.pause() } else { Ok(()) }
    }

    fn budget(&self) -> &Budget {
        self.worker.budget
    }
}

/// A push without a branch.
#[inline(always)]
fn push_if<T>(list: &mut Vec<T>, item: T, is_kept: bool) {
    let length = list.len();
    list.push(item);
    list.truncate(length + usize::from(is_kept));
}
