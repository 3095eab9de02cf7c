//! The memoised recursion for values, outcomes and scores, on a stack of its own. It takes time in proportion to the
//! moves that it sees.

use super::{Goal, Halt, Rehearsal, fingerprint, sign};
use crate::rules::{Script, Step};
use crate::theory::{Budget, Error, Result};

/// Stands in the table while a position is being searched.
const OPEN: i64 = i64::MIN;
/// With more words of moves than this on the stack, they are dropped, and listed again when their turn comes.
const MOST_WORDS: usize = 1 << 22;
/// A submission's scores must stay below this in size.
const LARGEST_SCORE: u64 = 1 << 62;

struct Frame {
    key: u64,
    player: u8,
    /// Where its position, its moves and the values of its options start, on their stacks.
    position: usize,
    moves: usize,
    values: usize,
    /// How many words of its moves are done.
    done: usize,
    best: Option<i64>,
}

#[derive(Default)]
struct Stack {
    frames: Vec<Frame>,
    positions: Vec<i64>,
    moves: Vec<i64>,
    values: Vec<i64>,
    /// The frames below this have lost their moves.
    first_listed: usize,
}

fn mex(values: &[i64]) -> i64 {
    let mut is_seen = vec![false; values.len() + 1];
    values.iter().filter(|&&value| value < values.len() as i64).for_each(|&value| is_seen[value as usize] = true);
    is_seen.iter().take_while(|&&is_seen| is_seen).count() as i64
}

impl Rehearsal<'_> {
    pub(super) fn walk(
        &mut self,
        goal: Goal,
        root: &[i64],
        player: u8,
        script: &mut Script,
        budget: &Budget,
    ) -> Result<i64> {
        self.counts.note_lookup(root);
        if let Some(&answer) = self.known.get(&fingerprint(goal, player, root)) {
            return Ok(answer);
        }
        let mut stack = Stack { positions: root.to_vec(), ..Stack::default() };
        let (mut entered, mut answer) = (Some((0, player)), 0);
        loop {
            if let Some((position, player)) = entered {
                self.enter(goal, position, player, &mut stack);
            }
            let depth = stack.frames.len();
            let Some(frame) = stack.frames.last_mut() else { return Ok(answer) };
            if entered.is_some() || depth <= stack.first_listed {
                frame.moves = stack.moves.len();
                stack.first_listed = stack.first_listed.min(depth - 1);
                self.options(
                    goal,
                    (&stack.positions[frame.position..], frame.player),
                    &mut stack.moves,
                    script,
                    budget,
                )?;
            }
            entered = match self.scan(goal, frame, &stack.moves, &mut stack.values)? {
                Some((unknown, mover)) => {
                    stack.positions.extend(unknown);
                    Some((stack.positions.len() - unknown.len(), mover))
                }
                None => {
                    answer = self.leave(goal, &mut stack);
                    None
                }
            };
        }
    }

    fn enter(&mut self, goal: Goal, position: usize, player: u8, stack: &mut Stack) {
        if stack.moves.len() > MOST_WORDS && stack.frames.len() >= stack.first_listed + 8 {
            stack.moves.clear();
            stack.first_listed = stack.frames.len();
        }
        let key = fingerprint(goal, player, &stack.positions[position..]);
        self.known.insert(key, OPEN);
        self.counts.note_state(&stack.positions[position..]);
        stack.frames.push(Frame { key, player, position, moves: 0, values: stack.values.len(), done: 0, best: None });
        self.counts.deepest = self.counts.deepest.max(stack.frames.len() as u64);
    }

    /// Goes on through the moves of `frame`, up to a position that is not known yet.
    fn scan<'m>(
        &mut self,
        goal: Goal,
        frame: &mut Frame,
        moves: &'m [i64],
        values: &mut Vec<i64>,
    ) -> Result<Option<(&'m [i64], u8)>> {
        let mut rest = &moves[frame.moves + frame.done..];
        while let Some(step) = Step::read(&mut rest) {
            let mover = frame.player ^ u8::from(self.method.is_partizan && !step.is_again());
            let mut later = 0;
            for part in Step::parts_of(step.parts) {
                match self.known.get(&fingerprint(goal, mover, part)) {
                    None => return Ok(Some((part, mover))),
                    Some(&OPEN) => return self.stop(Halt::Cycle),
                    Some(answer) => later ^= answer,
                }
                self.counts.note_lookup(part);
            }
            frame.done = moves.len() - rest.len() - frame.moves;
            if goal == Goal::Value {
                values.push(later);
                continue;
            }
            let lead = match step.ending() {
                Some(ending) if goal != Goal::Score => sign(ending),
                _ => step.points.saturating_add(if step.is_again() { later } else { -later }),
            };
            if lead.unsigned_abs() >= LARGEST_SCORE {
                return Err(Error::input("a score is too large for a submission, whose scores stay below 2^62"));
            }
            frame.best = frame.best.max(Some(lead));
            if lead > 0 && goal != Goal::Score && !self.is_thorough {
                break;
            }
        }
        Ok(None)
    }

    /// Stores the answer for the top frame, and gives it.
    fn leave(&mut self, goal: Goal, stack: &mut Stack) -> i64 {
        let Some(frame) = stack.frames.pop() else { return 0 };
        let answer = match goal {
            Goal::Value => mex(&stack.values[frame.values..]),
            Goal::Outcome { is_misere } => frame.best.unwrap_or(if is_misere { 1 } else { -1 }),
            _ => frame.best.unwrap_or(0),
        };
        if goal == Goal::Value && answer == 0 {
            let options = &stack.values[frame.values..];
            self.is_like_nim &= options.is_empty() || options.contains(&1);
        }
        self.known.insert(frame.key, answer);
        self.counts.largest_answer = self.counts.largest_answer.max(answer.unsigned_abs());
        if goal == Goal::Value || !self.method.has_sums {
            self.counts.extent.include(&stack.positions[frame.position..], frame.player == 0);
        }
        stack.positions.truncate(frame.position);
        stack.moves.truncate(frame.moves);
        stack.values.truncate(frame.values);
        answer
    }
}
