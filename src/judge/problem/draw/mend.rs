//! Turns a random draw into a valid input, by drawing again what an `assert` refused.

use super::Inputs;
use super::chance::{Chance, Plan};
use super::recorder::{Flaw, MOST_NUMBERS, OnFailure, Record};
use super::replay::Replay;
use super::runner::{Ending, Mode, Run};
use super::tape::{Read, Tape, Value};
use crate::judge::generate::Random;
use crate::theory::{Error, Result};

/// How many passes may go by with no fewer flaws before it starts afresh.
const PATIENCE: u32 = 7;

/// How hard to try for a valid input.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) passes: u64,
    /// The most work for one run. No pass begins after twice as much in all.
    pub(super) work: u64,
    /// Whether the input may end up with fewer cases than were planned.
    pub(super) may_drop_cases: bool,
}

impl Inputs {
    /// Runs `main` on `tape`, and takes what the tape lacks from `plan`, or else makes it simple.
    pub(super) fn run_tape(&mut self, tape: &Tape, plan: Option<(Plan, u64)>, mode: Mode, work: u64) -> Result<Run> {
        let mut chance = plan.map(|(plan, seed)| Chance::new(&self.layout, plan, seed));
        let mut replay = Replay::new(&self.layout, tape, chance.as_mut().map(|chance| chance as _));
        self.runner.run(&self.layout, &mut replay, mode, work)
    }

    /// A valid input, unless none turns up. Then [`obstacle`](Self::obstacle) tells what was in the way.
    pub(super) fn valid(&mut self, plan: Plan, random: &mut Random, effort: Effort) -> Result<Option<Run>> {
        let (mode, started) = ((self.layout.answers(), OnFailure::Collect), self.runner.work);
        let mut tape = Tape::default();
        // The most and the fewest flaws since the last fresh start, and the passes since there were that few.
        let (mut most, mut fewest, mut stalled) = (0, usize::MAX, 0);
        for pass in 1.. {
            let plan = if pass == 1 { plan } else { plan.retry(random) };
            let run = self.run_tape(&tape, Some((plan, random.next())), mode, effort.work)?;
            match (&run.ending, run.record.flaws.first()) {
                (Ending::Complete, None) => return Ok(Some(run)),
                (Ending::Fault(error), _) => return Err(run.blame(error)),
                (_, Some(flaw)) => self.obstacle = Some(Obstacle::Refusal(*flaw)),
                (Ending::Beyond(error) | Ending::RuleFault(error), None) => {
                    self.obstacle = Some(Obstacle::Budget(error.clone()));
                }
                (Ending::Refused, None) => {}
            }
            let Record { flaws, text, tape: drawn, .. } = &run.record;
            stalled = if flaws.len() < fewest { 0 } else { stalled + 1 };
            (most, fewest) = (most.max(flaws.len()), fewest.min(flaws.len()));
            // Many flaws within the cases are those of single items. One in a long input is a guarantee about the
            // whole, which takes another style and not another try.
            let is_itemwise = most > 2 * drawn.parts.len();
            let is_whole = most == 1 && drawn.cases() <= 1 && text.len() > 1 << 16;
            let is_spent = self.runner.work - started > if is_whole { effort.work / 8 } else { 2 * effort.work };
            let is_closing_in = is_itemwise && effort.passes > 1 && pass < 10 * effort.passes && stalled < PATIENCE;
            if (pass >= effort.passes && !is_closing_in) || is_spent || flaws.is_empty() {
                return self.salvage(run, effort);
            }
            // What comes before the cases may leave none of them a chance.
            let is_all_flawed = flaws[0].part == 0 || flaws.chunk_by(|a, b| a.part == b.part).count() >= drawn.cases();
            if stalled >= PATIENCE && is_all_flawed {
                (tape, most, fewest) = (Tape::default(), 0, usize::MAX);
            } else {
                tape = self.loosened(run.record, is_itemwise, random);
            }
        }
        Ok(None)
    }

    /// The tape with holes where it should be drawn again.
    fn loosened(
        &self,
        Record { mut tape, flaws, announced, .. }: Record,
        is_itemwise: bool,
        random: &mut Random,
    ) -> Tape {
        let flawed = flaws.chunk_by(|a, b| a.part == b.part);
        let is_free = |read: &&mut Read| !self.layout.is_length(read.site);
        for flaws in flawed {
            let reads = &mut tape.parts[flaws[0].part];
            match random.index(8) {
                0 if !is_itemwise => reads.clear(),
                1..=3 if !is_itemwise => reads.iter_mut().filter(is_free).for_each(|read| read.value = Value::Undrawn),
                _ => {
                    for flaw in flaws {
                        let start = flaw.reads.saturating_sub(random.spread(1, 4) as usize);
                        let recent = reads[start..flaw.reads].iter_mut().filter(|read| !is_itemwise || is_free(read));
                        recent.for_each(|read| read.value = Value::Undrawn);
                    }
                }
            }
        }
        if let Some(cases) = announced.filter(|_| tape.cases() > 0) {
            tape.parts.resize(1 + cases.min(1 << 22) as usize, Vec::new());
        }
        tape
    }

    /// An input of only those cases that were valid: repeated up to the planned number, or else as far as they go.
    fn salvage(&mut self, run: Run, effort: Effort) -> Result<Option<Run>> {
        let Record { tape, flaws, announced, .. } = run.record;
        let planned = announced.map_or(tape.cases(), |cases| cases.min(1 << 22) as usize);
        let mut is_sound = vec![true; tape.parts.len()];
        flaws.iter().for_each(|flaw| is_sound[flaw.part] = false);
        is_sound[tape.cases()] &= matches!(run.ending, Ending::Complete);
        let sound = tape.parts.into_iter().zip(&is_sound).filter(|(_, is_sound)| **is_sound);
        let mut tape = Tape { parts: sound.map(|(part, _)| part).collect() };
        let count = tape.cases();
        if !is_sound[0] || count == 0 {
            return Ok(None);
        }
        if !matches!(run.ending, Ending::Beyond(_)) {
            let size = tape.items() / count + 1;
            for case in count..planned.min(MOST_NUMBERS as usize / 2 / size) {
                tape.parts.push(tape.parts[1 + case % count].clone());
            }
        }
        for _ in 0..3 {
            if tape.cases() == 0 || (tape.cases() < planned && !effort.may_drop_cases) {
                break;
            }
            let run = self.run_tape(&tape, None, (self.layout.answers(), OnFailure::Stop), 2 * effort.work)?;
            if run.is_valid() {
                return Ok(Some(run));
            }
            tape.parts.truncate(run.record.tape.cases().min(tape.cases()));
        }
        Ok(None)
    }
}

/// Why a draw came to nothing.
#[derive(Clone, Debug)]
pub(super) enum Obstacle {
    Refusal(Flaw),
    Budget(Error),
}
