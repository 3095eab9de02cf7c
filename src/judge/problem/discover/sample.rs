//! Solves the positions that valid inputs ask about, at every scale that exact search can cope with.
//!
//! The scales are a grid of lengths and numbers. One is opened when the two below it have gone well, and the work is
//! shared among those that are open. So a game that is easy in long lists of small numbers, or the other way round, is
//! followed far in that direction. Work is counted, so the sample does not depend on the machine.

use foldhash::HashSet;

use super::position::{Position, Reader, answer_to, sign_of};
use crate::discover::structured::Measure;
use crate::judge::problem::draw::{Inputs, Scale};
use crate::judge::problem::input::Input;
use crate::rules::{Answer, Answerer, Question, Script};
use crate::theory::{Budget, Error, ErrorKind, Result};

const LENGTHS: [u64; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 28, 40, 64];
const NUMBERS: [u64; 17] = [2, 3, 4, 5, 7, 10, 14, 20, 30, 48, 80, 140, 300, 1000, 20_000, 1_000_000, u64::MAX];
const CASES: u64 = 6;
/// The work of one check of a budget, where that of an easy question is 1.
const CHECK_WORK: u64 = 8;
/// The most pieces of one question, and the most questions of one input, that are looked at.
const MOST_PIECES: usize = 12;
const MOST_QUESTIONS: usize = 80;

/// How one scale has gone.
#[derive(Clone, Copy, Default)]
struct Progress {
    work: u64,
    /// The inputs that were solved, and those that were too hard.
    solved: u32,
    failed: u32,
    /// How many of the last inputs had nothing new.
    idle: u32,
}

impl Progress {
    fn is_hard(self) -> bool {
        self.failed >= 2 && self.failed > self.solved
    }

    fn has_gone_well(self) -> bool {
        self.solved >= 3 && self.solved >= 2 * self.failed
    }
}

/// How much to solve.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) positions: usize,
    pub(super) work: u64,
    /// The checks of the budget that one position may take.
    pub(super) checks: u64,
}

pub(super) struct Sample<'a> {
    pub(super) script: &'a mut Script,
    pub(super) inputs: &'a mut Inputs,
    pub(super) budget: &'a Budget,
    pub(super) measure: Measure,
    pub(super) solved: Vec<(Position, i64)>,
    /// The first failure of the rule, or of a question.
    pub(super) failure: Option<Error>,
    seen: HashSet<Position>,
    scales: [[Progress; NUMBERS.len()]; LENGTHS.len()],
    seed: u64,
}

/// Runs `main` until it ends or fails, and fails itself only if the budget is spent.
pub(super) fn run(script: &mut Script, text: &str, answerer: &mut dyn Answerer, budget: &Budget) -> Result<()> {
    let (mut bytes, mut output) = (text.as_bytes(), std::io::sink());
    // The input is valid, so a failure is the answerer's way to stop, or comes of an answer that it made up.
    let _ = script.run(&mut Input::new(&mut bytes, &mut output), answerer, budget);
    budget.check()
}

pub(super) fn enough() -> Error {
    Error::new(ErrorKind::Undecided, "enough questions were seen")
}

impl<'a> Sample<'a> {
    pub(super) fn new(script: &'a mut Script, inputs: &'a mut Inputs, measure: Measure, budget: &'a Budget) -> Self {
        let (solved, seen, scales) = Default::default();
        Self { script, inputs, budget, measure, solved, failure: None, seen, scales, seed: 1 << 32 }
    }

    /// Solves the new positions of one input that are `wanted`. Gives the work, and whether all could be solved.
    fn take(&mut self, text: &str, checks: u64, wanted: &mut dyn FnMut(&Position) -> bool) -> Result<(u64, bool)> {
        let Self { script, budget, measure, solved, seen, failure, .. } = self;
        let (mut reader, mut work, mut is_solved, mut asked) =
            (Reader::default(), 1 + text.len() as u64 / 200, true, 0);
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            let (pieces, mut answers) = (reader.position(question, script, budget)?.pieces(*measure), Vec::new());
            let count = pieces.len();
            for piece in pieces.into_iter().take(MOST_PIECES) {
                if seen.contains(&piece) || !wanted(&piece) {
                    continue;
                }
                let own = budget.clone().with_checks(checks + 1);
                let answer = script.answer(&piece.question(*measure), &own);
                work += 1 + CHECK_WORK * (checks + 1 - own.checks_left());
                answers.push(match answer {
                    Ok(Answer::Outcome(outcome)) => sign_of(outcome),
                    Ok(Answer::Number(number)) => number,
                    Ok(Answer::Moves(_)) => return Err(enough()),
                    Err(error) => {
                        is_solved = false;
                        *failure = failure.take().or((error.kind() == ErrorKind::Input).then_some(error));
                        return Err(enough());
                    }
                });
                seen.insert(piece.clone());
                solved.extend(answers.last().map(|&answer| (piece, answer)));
            }
            asked += 1;
            let answer = answer_to(question, *measure, &answers).filter(|_| answers.len() == count);
            if asked < MOST_QUESTIONS { Ok(answer.unwrap_or_else(|| question.dummy())) } else { Err(enough()) }
        };
        run(script, text, &mut answerer, budget)?;
        Ok((work, is_solved))
    }

    /// Solves the very smallest inputs, where the special cases of a statement usually are.
    pub(super) fn take_smallest(&mut self, count: u64, checks: u64) -> Result<()> {
        let mut failures = 0;
        for drawn in self.inputs.smallest(count)? {
            if failures < 3 {
                failures += u32::from(!self.take(drawn.text(), checks, &mut |_| true)?.1);
            }
        }
        Ok(())
    }

    /// Lets the scales that were too hard, or had nothing new, have another try.
    pub(super) fn reopen(&mut self) {
        for progress in self.scales.iter_mut().flatten() {
            *progress = Progress { solved: progress.solved.min(3), ..Progress::default() };
        }
    }

    /// The open scale that has had the least of its share.
    fn next_scale(&self) -> Option<(usize, usize)> {
        let all = (0..LENGTHS.len()).flat_map(|long| (0..NUMBERS.len()).map(move |wide| (long, wide)));
        let is_open = |&(long, wide): &(usize, usize)| {
            let own = self.scales[long][wide];
            let below = [long.checked_sub(1).map(|long| (long, wide)), wide.checked_sub(1).map(|wide| (long, wide))];
            !own.is_hard()
                && own.idle < 8
                && below.into_iter().flatten().all(|(long, wide)| self.scales[long][wide].has_gone_well())
        };
        // An easy scale gets its first few inputs soon. After that, small numbers get more, since they have more ties.
        all.filter(is_open).min_by_key(|&(long, wide)| {
            let own = self.scales[long][wide];
            (own.solved >= 3 || own.work > 8 * CHECK_WORK, own.work * (2 + wide as u64))
        })
    }

    /// Solves more positions that are `wanted`, which also learns the index of their scale.
    pub(super) fn grow(&mut self, quota: Quota, wanted: &mut dyn FnMut(&Position, usize) -> bool) -> Result<()> {
        let (goal, mut work) = (self.solved.len() + quota.positions, 0);
        while let Some((long, wide)) = self.next_scale().filter(|_| self.solved.len() < goal && work < quota.work) {
            let (known, started) = (self.solved.len(), self.inputs.work());
            let is_first = self.scales[long][wide].solved < 3;
            self.seed += 1;
            let scale =
                Scale { cases: if is_first { 2 } else { CASES }, lengths: LENGTHS[long], numbers: NUMBERS[wide] };
            let (spent, is_solved) = match self.inputs.at_scale(scale, self.seed)? {
                Some(drawn) => self
                    .take(drawn.text(), quota.checks, &mut |position| wanted(position, long * NUMBERS.len() + wide))?,
                None => (1, true),
            };
            let spent = spent + (self.inputs.work() - started).min(100);
            let own = &mut self.scales[long][wide];
            own.work += spent;
            own.idle = if self.solved.len() > known { 0 } else { own.idle + 1 };
            *if is_solved { &mut own.solved } else { &mut own.failed } += 1;
            work += spent;
            self.budget.report("positions", self.solved.len() as u64, None);
        }
        Ok(())
    }
}
