//! Turns a random draw into a valid input, by drawing again what an `assert` refused.

use super::Inputs;
use super::chance::{Chance, Plan};
use super::recorder::{Flaw, OnFailure, Record};
use super::replay::Replay;
use super::runner::{Ending, Mode, Run};
use super::tape::{Read, Tape, Value};
use crate::judge::generate::Random;
use crate::theory::Result;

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
            // One flaw in a long input is a guarantee about the whole, which takes another style and not another try.
            let is_whole =
                run.record.tape.cases() <= 1 && run.record.flaws.len() == 1 && run.record.text.len() > 1 << 16;
            let is_spent = self.runner.work - started > if is_whole { effort.work / 8 } else { 2 * effort.work };
            if pass >= effort.passes || is_spent || run.record.flaws.is_empty() {
                return self.salvage(run, effort);
            }
            tape = self.loosened(run.record, pass, random);
        }
        Ok(None)
    }

    /// The tape with holes where it should be drawn again.
    fn loosened(&self, Record { mut tape, flaws, announced, .. }: Record, pass: u64, random: &mut Random) -> Tape {
        let flawed = flaws.chunk_by(|a, b| a.part == b.part);
        // What comes before the cases may leave none of them a chance.
        if pass.is_multiple_of(8) && flawed.clone().count() >= tape.cases() {
            return Tape::default();
        }
        let is_free = |read: &&mut Read| !self.layout.is_length(read.site);
        for flaws in flawed {
            let reads = &mut tape.parts[flaws[0].part];
            match random.index(8) {
                // Many flaws in a part are those of single items, which are far better mended one by one.
                0 if flaws.len() < 3 => reads.clear(),
                1..=3 if flaws.len() < 3 => {
                    reads.iter_mut().filter(is_free).for_each(|read| read.value = Value::Undrawn)
                }
                _ => {
                    for flaw in flaws {
                        let start = flaw.reads.saturating_sub(random.spread(1, 4) as usize);
                        reads[start..flaw.reads].iter_mut().for_each(|read| read.value = Value::Undrawn);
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
            for case in count..planned.min(super::recorder::MOST_NUMBERS as usize / 2 / size) {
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
    Budget(crate::theory::Error),
}
