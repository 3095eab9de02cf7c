//! Inputs within reach of exact search.

use super::chance::{Plan, Scale};
use super::mend::{Effort, Obstacle};
use super::recorder::OnFailure;
use super::runner::{Answers, Ending, Run};
use super::{Drawn, Inputs};
use crate::judge::generate::Random;
use crate::theory::{Error, ErrorKind, Result, Setting};

/// The work that a small input may take, beyond a few times that of the smallest.
const EASY_WORK: u64 = 24;
/// The work that the smallest input may take, at first and at most.
const FLOOR_WORK: [u64; 2] = [300, 20_000];
const USUAL_CASES: u64 = 10;
/// A rule that fails on numbers beyond these may only have overflowed, which says that they are out of its reach.
const HARMLESS_NUMBERS: u64 = 16;
const EFFORT: Effort = Effort { passes: 48, work: 1000, may_drop_cases: true };

/// The least scale that holds a valid input, and what it takes to answer one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    scale: Scale,
    from_top: bool,
    work: u64,
}

/// What came of drawing an input and searching for its answers.
pub(in crate::judge) enum Solved {
    Answered(Drawn),
    Beyond(Drawn),
    NoneValid,
}

impl Inputs {
    /// An input within easy reach of exact search, with its output, and with both answers about equally often.
    ///
    /// The same seed gives the same input after the same earlier calls.
    pub fn small(&mut self, seed: u64) -> Result<Drawn> {
        let mut random = Random::new(seed);
        let cases = self.cases.unwrap_or(USUAL_CASES);
        let numbers = [4, 6, 10, 10, 16, 30, 100, 1000][random.index(8)];
        let scale = Scale { cases, lengths: random.between(3, 12), numbers };
        self.within_reach(scale, false, &mut random, EASY_WORK)
    }

    /// An answered input at `scale`, or else at the largest part of it that can be answered with `work`.
    pub(super) fn within_reach(
        &mut self,
        mut scale: Scale,
        is_full: bool,
        random: &mut Random,
        work: u64,
    ) -> Result<Drawn> {
        let lower = |top: u64| if top > 64 { top.isqrt().max(top / 8) } else { (top * 3 / 5).max(2) };
        for _ in 0..60 {
            let is_below = |&&(hard, allowed): &&(Scale, u64)| {
                hard.lengths <= scale.lengths && hard.numbers <= scale.numbers && allowed >= work
            };
            let is_least = scale.lengths.max(scale.numbers) <= 3;
            if is_least || self.too_hard.iter().filter(is_below).count() < 2 {
                match self.solved(scale, is_full, random, work)? {
                    Solved::Answered(drawn) => return Ok(drawn),
                    Solved::Beyond(_) => self.too_hard.push((scale, work)),
                    Solved::NoneValid => {
                        scale.lengths = (scale.lengths * 2 / 3).max(2) + random.between(0, 1);
                        continue;
                    }
                }
            }
            match random.index(4) {
                0 if scale.numbers > 4 => scale.numbers = lower(scale.numbers),
                1 if scale.lengths > 4 => scale.lengths = lower(scale.lengths),
                _ => (scale.lengths, scale.numbers) = (lower(scale.lengths), lower(scale.numbers)),
            }
            if is_least {
                scale.cases = scale.cases.div_ceil(2);
            }
        }
        Ok(self.floor()?.1.into())
    }

    /// Draws at `scale`, or at the least scale that holds a valid input, and balances the answers.
    pub(in crate::judge) fn solved(
        &mut self,
        scale: Scale,
        is_full: bool,
        random: &mut Random,
        work: u64,
    ) -> Result<Solved> {
        let floor = self.floor()?.0;
        let is_harmless = scale.numbers.max(scale.lengths) <= HARMLESS_NUMBERS;
        let scale = Scale {
            lengths: scale.lengths.max(floor.scale.lengths),
            numbers: scale.numbers.max(floor.scale.numbers),
            ..scale
        };
        let plan = Plan { from_top: floor.from_top, ..Plan::new(self.capped(scale), is_full, random.next()) };
        let Some(drawn) = self.valid(plan, random, EFFORT)? else { return Ok(Solved::NoneValid) };
        let work = work.saturating_add(4 * floor.work);
        let started = self.runner.work;
        let run = self.run_tape(&drawn.record.tape, None, (Answers::Exact, OnFailure::Stop), work)?;
        match &run.ending {
            Ending::Complete => {
                let spent = self.runner.work - started;
                Ok(Solved::Answered(self.balanced(run, plan, random, work.min(EASY_WORK + 4 * spent))?.into()))
            }
            Ending::Refused => Ok(Solved::NoneValid),
            Ending::Fault(error) => Err(run.blame(error)),
            Ending::RuleFault(error) if is_harmless => Err(run.blame(error)),
            Ending::RuleFault(_) | Ending::Beyond(_) => Ok(Solved::Beyond(drawn.into())),
        }
    }

    /// A valid input of one case at about the least scale that has one.
    pub(super) fn least_valid(&mut self, from_top: bool, random: &mut Random) -> Result<(Run, Scale)> {
        let started = self.runner.work;
        let numbers = [2, 4, 8, 16, 64, 256, 1 << 12, 1 << 16, 1 << 24, 1 << 32, u64::MAX];
        let mut rungs: Vec<(usize, usize)> =
            (0..9).flat_map(|long| (0..numbers.len()).map(move |wide| (long, wide))).collect();
        rungs.sort_by_key(|&(long, wide)| 2 * long + wide);
        // The same again with more patience, for guarantees that are rare at every scale.
        for passes in [EFFORT.passes, 1000] {
            for &(long, wide) in rungs.iter().filter(|(long, _)| passes == EFFORT.passes || *long < 4) {
                if self.runner.work - started > 100_000 {
                    break;
                }
                let scale = Scale { cases: 1, lengths: 2 << long, numbers: numbers[wide] };
                let plan = Plan { from_top, ..Plan::new(scale, false, random.next()) };
                if let Some(run) = self.valid(plan, random, Effort { passes, ..EFFORT })? {
                    return Ok((run, scale));
                }
            }
        }
        Err(match self.obstacle.take() {
            Some(Obstacle::Budget(error)) => error.at("no input could be drawn"),
            Some(Obstacle::Refusal(flaw)) => {
                let error = self.runner.problem.script.point(flaw.site, "no input that was drawn got past this");
                let hint =
                    "check it against the statement; bounds in the readers are easier to keep to than an `assert`";
                Error::new(ErrorKind::Undecided, error.to_string()).with_hint(hint).with_setting(Setting::Generator)
            }
            None => Error::new(ErrorKind::Undecided, "no valid input could be drawn"),
        })
    }

    fn floor(&mut self) -> Result<(Floor, Run)> {
        if let Some(floor) = &self.floor {
            return floor.clone();
        }
        let floor = self.find_floor();
        self.floor = Some(floor.clone());
        floor
    }

    fn find_floor(&mut self) -> Result<(Floor, Run)> {
        let mut random = Random::new(0);
        let mut cause = None;
        for allowed in FLOOR_WORK {
            for from_top in [false, true] {
                let (drawn, scale) = match self.least_valid(from_top, &mut random) {
                    Err(error) if from_top && error.kind() != ErrorKind::Interrupted => continue,
                    least => least?,
                };
                let started = self.runner.work;
                let run = self.run_tape(&drawn.record.tape, None, (Answers::Exact, OnFailure::Stop), allowed)?;
                match &run.ending {
                    Ending::Complete => return Ok((Floor { scale, from_top, work: self.runner.work - started }, run)),
                    Ending::Fault(error) | Ending::RuleFault(error) if !from_top => return Err(run.blame(error)),
                    Ending::Beyond(error) if !from_top => cause = Some(run.blame(error)),
                    _ => {}
                }
            }
        }
        let message = "even the smallest inputs are beyond exact search";
        Err(cause.map_or_else(|| Error::new(ErrorKind::Undecided, message), |cause| cause.at(message)))
    }
}
