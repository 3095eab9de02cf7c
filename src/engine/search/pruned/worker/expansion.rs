//! Looks up every move of a state before any is searched.

use super::{Child, Knowledge, Part, Worker};
use crate::engine::search::interner::heap_bytes;
use crate::theory::{Budget, Flow, Game, Result, Sink, Stop, until_stopped};

/// Records the moves of a state, with what the table knows about each.
pub(super) struct Expansion<'w, 'a, G: Game> {
    worker: &'w mut Worker<'a, G>,
    guess: Option<u64>,
    known: Knowledge,
    /// The first move, and the first part, that have not been looked up.
    next_child: usize,
    next_part: usize,
}

impl<'w, 'a, G: Game> Expansion<'w, 'a, G> {
    /// Moves are looked up this many together, so that their reads of memory overlap.
    const BATCH: usize = 8;

    /// Pushes the moves of `state` until one refutes `guess`, and gives `known` with the values that they rule out.
    pub(super) fn run(
        worker: &'w mut Worker<'a, G>,
        state: &G::State,
        guess: Option<u64>,
        known: Knowledge,
    ) -> Result<Knowledge> {
        let (game, next_child, next_part) = (worker.game, worker.children.len(), worker.parts.len());
        let mut sink = Self { worker, guess, known, next_child, next_part };
        until_stopped(game.moves(state, &mut sink).and_then(|()| sink.look_up()))?;
        Ok(sink.known)
    }

    fn look_up(&mut self) -> Flow {
        let Worker { game, table, children, parts, meter, .. } = &mut *self.worker;
        meter.spend(256)?;
        for part in &mut parts[self.next_part..] {
            part.known = table.get(*game, &part.state);
        }
        let mut kept = self.next_child;
        for index in self.next_child..children.len() {
            let Child { mut total, first, end } = children[index];
            let (own, mut unknown, mut last) = (&mut parts[first as usize..end as usize], 0, 0);
            for (place, part) in own.iter().enumerate() {
                let value = part.known.value();
                total ^= value.unwrap_or(0);
                unknown += usize::from(value.is_none());
                last = if value.is_none() { place } else { last };
            }
            // Nearly always at most one part is unknown, and then nothing needs to move.
            if unknown > 1 {
                own.sort_unstable_by_key(|part| part.known.value().is_some());
                last = 0;
                unknown = without_pairs(&mut own[..unknown]);
                own[..unknown].sort_unstable_by_key(|part| game.difficulty(&part.state));
            }
            let settled = unknown == 0 && total < Knowledge::SMALL;
            self.known.rule_out(if settled { total } else { Knowledge::SMALL });
            let first = first + last as u32;
            children[kept] = Child { total, first, end: first + unknown as u32 };
            kept += usize::from(!settled);
        }
        children.truncate(kept);
        (self.next_child, self.next_part) = (kept, parts.len());
        if self.known.answers(self.guess) {
            return Err(Stop::ENOUGH);
        }
        Ok(self.worker.fit()?)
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
    #[inline]
    fn split(&mut self, states: &[G::State]) -> Flow {
        let worker = &mut *self.worker;
        let (game, first, mut total) = (worker.game, worker.parts.len() as u32, 0);
        for state in states {
            game.decompose(state, &mut |state| match game.value(&state) {
                Some(value) => total ^= value.get(),
                None => {
                    worker.heap_bytes += heap_bytes(&state);
                    worker.parts.push(Part { state, known: Knowledge::default() });
                }
            });
        }
        worker.children.push(Child { total, first, end: worker.parts.len() as u32 });
        if worker.children.len() - self.next_child < Self::BATCH { Ok(()) } else { self.look_up() }
    }

    fn budget(&self) -> &Budget {
        self.worker.budget
    }
}
