//! Makes both answers about equally likely.
//!
//! Half of the cases, chosen by a coin, are changed until their answer is another than it was at first. However rare
//! one of two answers is, that gives each half of the time, and nothing needs to know what the answers are.

use super::Inputs;
use super::chance::Plan;
use super::recorder::OnFailure;
use super::runner::{Answers, Run};
use super::tape::{Read, Value};
use crate::judge::generate::Random;
use crate::theory::Result;

/// How often one case is changed before it is left as it is.
const TRIES: u8 = 40;
const MOST_PASSES: u64 = 300;

/// What an output says, without the numbers of cases and moves. A lone number counts only if it may be a verdict.
fn verdict(output: &str) -> Vec<&str> {
    let mut words: Vec<&str> =
        output.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).take(3).collect();
    if words.is_empty() {
        words.extend(output.split_whitespace().next().filter(|first| ["-1", "0", "1", "2"].contains(first)));
    }
    words
}

impl Inputs {
    /// `best` is a valid run with exact answers, and `work` is what one more such run may take.
    pub(super) fn balanced(&mut self, mut best: Run, plan: Plan, random: &mut Random, work: u64) -> Result<Run> {
        // A score that is printed as it is has no two answers to balance.
        if !best.has_outcomes && !best.record.output.contains(char::is_alphabetic) {
            return Ok(best);
        }
        let first = best.record.clone();
        let count = first.tape.parts.len();
        let flips: Vec<bool> = (0..count).map(|part| random.one_in(2) && !first.output_of(part).is_empty()).collect();
        let is_met = |run: &Run, part: usize| {
            let (now, at_first) = (run.record.output_of(part), first.output_of(part));
            now.is_empty() == at_first.is_empty() && (verdict(now) != verdict(at_first)) == flips[part]
        };
        let (mut tries, mut is_chained, started) = (vec![0; count], false, self.runner.work);
        for pass in 0..MOST_PASSES {
            let open = (0..count).filter(|&part| tries[part] < TRIES && !is_met(&best, part));
            // Where one case changes the answers of the next, as updates do, they are settled in order.
            let open: Vec<usize> = open.take(if is_chained { 1 } else { count }).collect();
            if open.is_empty() || self.runner.work - started > 2 * work + 3 * pass {
                break;
            }
            let mut tape = best.record.tape.clone();
            let mut played = Vec::new();
            if pass % 4 == 0 && pass < 24 && !is_chained {
                played = self.run_tape(&tape, None, (Answers::WithMoves, OnFailure::Stop), work)?.played;
            }
            for &part in &open {
                tries[part] += 1;
                let found = played.binary_search_by_key(&part, |played| played.part);
                if !found.is_ok_and(|index| played[index].write(&self.layout, &mut tape.parts[part])) {
                    self.stir(&mut tape.parts[part], plan, random);
                }
            }
            let spare = Some((Plan { is_retry: false, ..plan.retry(random) }, random.next()));
            let run = self.run_tape(&tape, spare, (Answers::Exact, OnFailure::Collect), work)?;
            if run.is_valid() && !self.layout.has_free_cases && !is_chained {
                let is_moved =
                    |part: usize| open.binary_search(&part).is_err() && is_met(&run, part) != is_met(&best, part);
                is_chained = (0..count).any(is_moved);
            }
            let finished = if run.is_valid() { count } else { run.record.tape.cases() };
            let is_sound = |part: usize| run.record.flaws.binary_search_by_key(&part, |flaw| flaw.part).is_err();
            let hits: Vec<usize> =
                open.iter().copied().filter(|&part| part < finished && is_sound(part) && is_met(&run, part)).collect();
            if hits.is_empty() {
                continue;
            }
            let run = if hits.len() == open.len() && run.is_valid() {
                run
            } else {
                let mut tape = best.record.tape.clone();
                hits.into_iter().for_each(|part| tape.parts[part].clone_from(&run.record.tape.parts[part]));
                self.run_tape(&tape, None, (Answers::Exact, OnFailure::Stop), work)?
            };
            if run.is_valid() && run.record.tape.parts.len() == count {
                best = run;
            }
        }
        Ok(best)
    }

    /// Changes one number of a case by a little, or has some or all of the case drawn again.
    fn stir(&self, reads: &mut Vec<Read>, plan: Plan, random: &mut Random) {
        let free = |read: &&mut Read| !self.layout.is_length(read.site) && !matches!(read.value, Value::More(_));
        let mut free: Vec<&mut Read> = reads.iter_mut().filter(free).collect();
        let chosen = random.index(free.len().max(1));
        match (random.index(4), free.get_mut(chosen)) {
            (0, Some(read)) if !read.value.numbers().is_empty() => {
                let numbers = read.value.numbers_mut();
                let number = &mut numbers[random.index(numbers.len())];
                *number = number.saturating_add([-2, -1, -1, 1][random.index(4)]);
            }
            (1, Some(read)) => read.value = Value::Undrawn,
            (kind, Some(_)) if kind == 2 || plan.is_full => {
                free.into_iter().for_each(|read| read.value = Value::Undrawn)
            }
            _ => reads.clear(),
        }
    }
}
