//! One thread of the pruned search.
//!
//! A state has the value k exactly when some move reaches each lower value and none reaches k. So the search only ever
//! looks for one move with a given value, and stops at the first.

mod expansion;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use self::expansion::Expansion;
use super::knowledge::Knowledge;
use super::table::TranspositionTable;
use crate::engine::search::interner::heap_bytes;
use crate::theory::{Budget, Error, ErrorKind, Game, Meter, Result};

/// What the threads of one search share beside the table.
pub(super) struct Team {
    /// Hashes of states that a thread is in, so that the others try their other moves first (Weill's ABDADA).
    busy: Box<[AtomicU64]>,
    pub(super) finished: AtomicBool,
    pub(super) searched: AtomicU64,
}

impl Team {
    /// Deeper states are over too soon to be worth sharing out.
    const SHARED_DEPTH: usize = 8;

    pub(super) fn new(threads: usize, searched: u64) -> Self {
        let busy = (0..if threads > 1 { 256 * threads } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        Self { busy, finished: AtomicBool::new(false), searched: AtomicU64::new(searched) }
    }
}

struct Part<S> {
    state: S,
    known: Knowledge,
}

/// A move: the XOR of the values that are known, and the other parts from the easiest to the hardest.
#[derive(Clone, Copy)]
struct Child {
    total: u64,
    first: u32,
    end: u32,
}

/// A state that is being searched.
struct Frame {
    /// Its place among the parts, where what is learnt about it is kept.
    part: usize,
    /// The value to confirm or refute, or none if the value itself is wanted.
    guess: Option<u64>,
    /// Every lower value is reached by a move.
    floor: u64,
    /// No move reaches the guess.
    capped: bool,
    /// The value that a move is sought for.
    target: u64,
    first_child: usize,
    first_part: usize,
    first_queued: usize,
    cursor: usize,
    pass: Pass,
    searched_before: u64,
}

/// How a frame treats moves that another thread is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// It has tried no move yet. The first is the likeliest to settle it, so every thread joins in.
    Eldest,
    Polite,
    /// It has put off a move.
    Owing,
    Final,
}

pub(super) struct Worker<'a, G: Game> {
    game: &'a G,
    table: &'a TranspositionTable<G::State>,
    team: &'a Team,
    budget: &'a Budget,
    meter: Meter<'a>,
    frames: Vec<Frame>,
    children: Vec<Child>,
    /// For each frame, the moves that may reach its target: their cost in the high half, their place in the low.
    queue: Vec<u64>,
    parts: Vec<Part<G::State>>,
    heap_bytes: u64,
    searched: u64,
}

impl<'a, G: Game> Worker<'a, G> {
    /// States between two looks at what the other threads have done.
    const ROUND: u64 = 64;

    pub(super) fn new(
        game: &'a G,
        table: &'a TranspositionTable<G::State>,
        team: &'a Team,
        budget: &'a Budget,
    ) -> Self {
        let (frames, children, queue, parts) = Default::default();
        Self {
            game,
            table,
            team,
            budget,
            meter: budget.meter(),
            frames,
            children,
            queue,
            parts,
            heap_bytes: 0,
            searched: 0,
        }
    }

    /// Searches `root` until `guess` is answered, the team has finished, or its count of states searched is `limit`.
    pub(super) fn run(mut self, root: &G::State, guess: Option<u64>, limit: u64) -> Result<Knowledge> {
        self.parts.push(Part { state: root.clone(), known: self.table.get(self.game, root) });
        let result = if self.parts[0].known.answers(guess) { Ok(()) } else { self.search(guess, limit) };
        // What the open states have ruled out so far is worth keeping, and says how far the search got.
        self.unwind(0);
        self.team.searched.fetch_add(self.searched % Self::ROUND, Relaxed);
        result.map(|()| self.parts[0].known)
    }

    fn search(&mut self, guess: Option<u64>, limit: u64) -> Result<()> {
        let mut next = Some((0, guess));
        while let Some((part, guess)) = next {
            self.enter(part, guess)?;
            if self.searched.is_multiple_of(Self::ROUND) && !self.catch_up(limit) {
                break;
            }
            next = self.next_question()?;
        }
        Ok(())
    }

    /// Leaves the states that another thread has answered. It is false if this thread should stop.
    fn catch_up(&mut self, limit: u64) -> bool {
        let searched = self.team.searched.fetch_add(Self::ROUND, Relaxed);
        if (searched / Self::ROUND).is_multiple_of(64) {
            self.budget.report("positions", searched, None);
        }
        for depth in 0..if self.team.busy.is_empty() { 0 } else { self.frames.len().min(Team::SHARED_DEPTH) } {
            let Frame { part, guess, .. } = self.frames[depth];
            if self.refresh(part).answers(guess) {
                self.unwind(depth);
                break;
            }
        }
        searched + Self::ROUND < limit && !self.team.finished.load(Relaxed)
    }

    /// Where and how a thread shows that it is in this part, if others should know.
    #[inline]
    fn busy_slot(&self, part: usize, depth: usize) -> Option<(&'a AtomicU64, u64)> {
        let busy = &self.team.busy;
        let hash =
            (depth < Team::SHARED_DEPTH && !busy.is_empty()).then(|| self.table.hash(&self.parts[part].state))?;
        Some((&busy[hash as usize % busy.len()], hash))
    }

    fn refresh(&mut self, part: usize) -> Knowledge {
        let part = &mut self.parts[part];
        part.known = part.known.merge(self.table.get(self.game, &part.state));
        part.known
    }

    /// Opens a frame, and looks up every move before any is searched.
    fn enter(&mut self, part: usize, guess: Option<u64>) -> Result<()> {
        let (first_child, first_part) = (self.children.len(), self.parts.len());
        if let Some((slot, hash)) = self.busy_slot(part, self.frames.len()) {
            slot.store(hash, Relaxed);
        }
        let mut frame = Frame {
            part,
            guess,
            floor: 0,
            capped: false,
            target: 0,
            first_child,
            first_part,
            first_queued: self.queue.len(),
            cursor: 0,
            pass: Pass::Eldest,
            searched_before: self.searched,
        };
        self.searched += 1;
        let (state, known) = (self.parts[part].state.clone(), self.parts[part].known);
        let known = Expansion::run(self, &state, guess, known)?;
        self.parts[part].known = known;
        if !known.answers(guess) {
            self.aim(&mut frame)?;
        }
        self.frames.push(frame);
        Ok(())
    }

    fn fit(&self) -> Result<()> {
        let bytes = size_of_val(&self.frames[..])
            + (size_of::<Child>() + 8) * self.children.len()
            + size_of_val(&self.parts[..]);
        if self.parts.len().max(self.children.len()) > u32::MAX as usize / 2 {
            return Err(Error::new(ErrorKind::Memory, "the stack of the search holds at most 2^31 positions"));
        }
        // The table may take the other three quarters.
        self.budget.fit(4 * (bytes as u64 + self.heap_bytes), "the stack of the search")
    }

    /// Chooses the next value to look for among the moves, or concludes that none is left.
    fn aim(&mut self, frame: &mut Frame) -> Result<()> {
        let known = &mut self.parts[frame.part].known;
        while frame.floor < Knowledge::SMALL && known.is(frame.floor) == Some(false) && known.value().is_none() {
            frame.floor += 1;
        }
        if frame.floor > Knowledge::MOST_VALUE {
            return Err(Error::new(ErrorKind::Memory, "the pruned search finds Grundy values below 2^25 only"));
        }
        if frame.capped && frame.guess == Some(frame.floor) {
            *known = Knowledge::exact(frame.floor);
        }
        // A move to the guess refutes it at once, so that is sought first.
        frame.target = frame.guess.filter(|_| !frame.capped).unwrap_or(frame.floor);
        self.queue.truncate(frame.first_queued);
        (frame.cursor, frame.pass) = (frame.first_queued, Pass::Eldest);
        if known.answers(frame.guess) {
            return Ok(());
        }
        self.meter.spend((self.children.len() - frame.first_child) as u64)?;
        for index in frame.first_child..self.children.len() {
            let child = self.children[index];
            let cost = match &self.parts[child.first as usize..child.end as usize] {
                [] if child.total != frame.target => continue,
                [only] if only.known.is(child.total ^ frame.target) == Some(false) => continue,
                [only] => self.game.difficulty(&only.state) as f32 * only.known.doubt(child.total ^ frame.target),
                parts => parts.iter().fold(0.0, |sum, part| sum + self.game.difficulty(&part.state) as f32),
            };
            // Floats that are not negative are in the order of their bits.
            self.queue.push(u64::from(cost.to_bits()) << 32 | index as u64);
        }
        self.queue[frame.first_queued..].sort_unstable();
        Ok(())
    }

    /// Closes frames until one needs a part searched, and gives that part and the guess to test.
    fn next_question(&mut self) -> Result<Option<(usize, Option<u64>)>> {
        while let Some(mut frame) = self.frames.pop() {
            if let Some(question) = self.advance(&mut frame).transpose() {
                self.frames.push(frame);
                return question.map(Some);
            }
            self.close(&frame);
        }
        Ok(None)
    }

    /// Goes through the moves of the top frame until it is answered or has a question.
    fn advance(&mut self, frame: &mut Frame) -> Result<Option<(usize, Option<u64>)>> {
        while !self.parts[frame.part].known.answers(frame.guess) {
            self.meter.spend(4)?;
            if frame.cursor == self.queue.len() {
                if frame.pass == Pass::Owing {
                    (frame.cursor, frame.pass) = (frame.first_queued, Pass::Final);
                } else if frame.target == frame.floor {
                    self.parts[frame.part].known = Knowledge::exact(frame.floor);
                } else {
                    frame.capped = true;
                    self.aim(frame)?;
                }
            } else if let Some((part, guess)) = self.examine(self.queued(frame), frame.target) {
                let busy =
                    self.busy_slot(part, self.frames.len() + 1).is_some_and(|(slot, hash)| slot.load(Relaxed) == hash);
                match frame.pass {
                    Pass::Polite | Pass::Owing if busy => (frame.cursor, frame.pass) = (frame.cursor + 1, Pass::Owing),
                    Pass::Eldest => {
                        frame.pass = Pass::Polite;
                        return Ok(Some((part, guess)));
                    }
                    _ => return Ok(Some((part, guess))),
                }
            } else {
                let child = self.children[self.queued(frame)];
                frame.cursor += 1;
                if child.first == child.end {
                    self.parts[frame.part].known.rule_out(child.total);
                    frame.floor += u64::from(child.total == frame.floor);
                    if child.total == frame.target {
                        self.aim(frame)?;
                    }
                }
            }
        }
        Ok(None)
    }

    fn queued(&self, frame: &Frame) -> usize {
        self.queue[frame.cursor] as u32 as usize
    }

    /// What must be found out to tell whether a move leaves `target`: the value of each part but the hardest, and
    /// then whether the hardest makes up the difference (Lemoine and Viennot).
    fn examine(&mut self, index: usize, target: u64) -> Option<(usize, Option<u64>)> {
        loop {
            let child = self.children[index];
            if child.first == child.end {
                return None;
            }
            let part = child.first as usize;
            let guess =
                Some(target ^ child.total).filter(|&guess| child.first + 1 == child.end && guess < Knowledge::SMALL);
            if !self.parts[part].known.answers(guess) && !self.refresh(part).answers(guess) {
                return Some((part, guess));
            }
            let total = child.total ^ self.parts[part].known.value()?;
            self.children[index] = Child { total, first: child.first + 1, ..child };
        }
    }

    /// Stores what a frame that has left the stack found, and frees its moves.
    fn close(&mut self, frame: &Frame) {
        let part = &self.parts[frame.part];
        self.table.put(self.game, &part.state, part.known, self.searched - frame.searched_before);
        if let Some((slot, _)) = self.busy_slot(frame.part, self.frames.len()) {
            slot.store(0, Relaxed);
        }
        self.children.truncate(frame.first_child);
        self.queue.truncate(frame.first_queued);
        self.heap_bytes -= self.parts.drain(frame.first_part..).map(|part| heap_bytes(&part.state)).sum::<u64>();
    }

    fn unwind(&mut self, depth: usize) {
        while self.frames.len() > depth {
            if let Some(frame) = self.frames.pop() {
                self.close(&frame);
            }
        }
    }
}
