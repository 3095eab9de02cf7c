//! Inputs at the limits, or as near to them as the guarantees allow.

use super::chance::{Plan, Scale};
use super::mend::{Effort, Obstacle};
use super::recorder::MOST_NUMBERS;
use super::runner::Run;
use super::{Drawn, Inputs};
use crate::judge::generate::Random;
use crate::theory::{ErrorKind, Result};

/// The work of one run of `main` at the limits, without and with search.
pub(super) const LARGE_WORK: u64 = 8000;
const SEARCH_WORK: u64 = 300;
/// How many styles are tried on short inputs, and how many of those that pass are then tried at full size.
const STYLES: (usize, usize) = (300, 3);

impl Inputs {
    fn effort(&self, may_drop_cases: bool) -> Effort {
        Effort { passes: 24, work: if self.layout.needs_answers { SEARCH_WORK } else { LARGE_WORK }, may_drop_cases }
    }

    /// An input whose lengths are near the top of `scale`, with no search and no output, unless none is found.
    pub(crate) fn at_scale(&mut self, scale: Scale, seed: u64) -> Result<Option<Drawn>> {
        let (mut plan, effort) = (Plan::new(self.capped(scale), true, seed), self.effort(true));
        Ok(self.full(&mut plan, &mut Random::new(seed), effort)?.map(Drawn::from))
    }

    /// An input at the limits, with no search and no output. The seed picks its shapes and how totals are spent.
    pub(crate) fn extreme(&mut self, seed: u64) -> Result<Drawn> {
        let (run, shortfall) = self.at_limits(seed)?;
        Ok(Drawn { shortfall, ..run.into() })
    }

    /// An input at the limits whose single numbers are each at a bound, which is where many games are longest. The
    /// bits of `corner` say which of them are at the lower one. `items_at_top` puts all the items of lists and
    /// words at one bound too. There may be no such input.
    pub(crate) fn corner(&mut self, corner: u64, items_at_top: Option<bool>) -> Result<Option<Drawn>> {
        let plan =
            Plan { corner: Some(corner), items_at_top, ..Plan::new(self.capped(Scale::LIMITS), true, corner + 1) };
        let effort = Effort { passes: 2, ..self.effort(false) };
        Ok(self.valid(plan, &mut Random::new(corner), effort)?.map(Drawn::from))
    }

    /// Leaves in `plan` the style that is most likely to be valid.
    fn full(&mut self, plan: &mut Plan, random: &mut Random, effort: Effort) -> Result<Option<Run>> {
        if let Some(run) = self.valid(*plan, random, effort)? {
            return Ok(Some(run));
        }
        if !matches!(self.obstacle, Some(Obstacle::Refusal(_))) {
            return Ok(None);
        }
        let (obstacle, started) = (self.obstacle.clone(), self.runner.work);
        let (once, mut tried) = (Effort { passes: 1, ..effort }, 0);
        for _ in 0..STYLES.0 {
            if tried == STYLES.1 || self.runner.work - started > effort.work {
                break;
            }
            let styled = plan.retry(random);
            let short = |lengths: u64| Scale { cases: 1, lengths: lengths.min(plan.scale.lengths), ..plan.scale };
            let [first, second] = [30, 200].map(|lengths| Plan { scale: short(lengths), unbounded: None, ..styled });
            if self.valid(first, random, once)?.is_some() && self.valid(second, random, once)?.is_some() {
                (*plan, tried) = (styled, tried + 1);
                if let Some(run) = self.valid(styled, random, Effort { passes: 4, ..effort })? {
                    return Ok(Some(run));
                }
            }
        }
        self.obstacle = obstacle;
        Ok(None)
    }

    /// The input, and why it stays below the limits if it does.
    pub(super) fn at_limits(&mut self, seed: u64) -> Result<(Run, Option<String>)> {
        let mut random = Random::new(seed);
        let mut plan = Plan::new(self.capped(Scale::LIMITS), true, seed);
        // Where not every case can be long, some inputs have a few long ones and others many short ones.
        let effort = self.effort(seed % 3 != 2);
        self.obstacle = None;
        if let Some(run) = self.full(&mut plan, &mut random, effort)? {
            let cases = run.record.tape.cases();
            let is_cut = matches!(self.obstacle, Some(Obstacle::Budget(_)));
            return Ok((run, is_cut.then(|| format!("{}, so it has only {cases} of the cases", self.hindrance()))));
        }
        let hindrance = self.hindrance();
        // Where a product of lengths is bounded, one of them may well be at its limit.
        let lengths = &self.layout.lengths;
        let unbounded = lengths.get(random.index(2 * lengths.len().max(1))).copied().filter(|_| lengths.len() > 1);
        let dropping = Effort { may_drop_cases: true, ..effort };
        let is_search = self.layout.needs_answers;
        for (unbounded, bounds_numbers, effort) in
            [(unbounded, is_search, effort), (None, is_search, dropping), (None, true, dropping)]
        {
            if let Some((run, top)) = self.longest(Plan { unbounded, ..plan }, bounds_numbers, &mut random, effort)? {
                let what = if bounds_numbers { "lengths and numbers" } else { "lengths" };
                return Ok((run, Some(format!("{hindrance}, so some {what} go only about {top} above their least"))));
            }
        }
        let run = self.least_valid(false, &mut random)?.0;
        Ok((run, Some(format!("{hindrance}, so it is small"))))
    }

    /// The input at the greatest scale that gives one, by doubling and then bisection.
    fn longest(
        &mut self,
        plan: Plan,
        bounds_numbers: bool,
        random: &mut Random,
        effort: Effort,
    ) -> Result<Option<(Run, u64)>> {
        let effort = Effort { passes: 12, work: effort.work / 2, ..effort };
        let (mut best, mut reached, mut failed) = (None, 0, None);
        let started = self.runner.work;
        while self.runner.work - started < 8 * effort.work {
            let top = match failed {
                None if reached > MOST_NUMBERS * 4 => break,
                None => (reached * 4).max(2),
                Some(failed) if failed - reached <= 1.max(reached / 16) => break,
                Some(failed) => u64::midpoint(reached, failed),
            };
            let scale = Scale { lengths: top, numbers: if bounds_numbers { top } else { u64::MAX }, ..plan.scale };
            match self.valid(Plan { scale, ..plan }, random, effort)? {
                Some(run) => (best, reached) = (Some(run), top),
                // The shortest inputs may be too short to be valid.
                None if best.is_none() && top < 32 && matches!(self.obstacle, Some(Obstacle::Refusal(_))) => {
                    reached = top
                }
                None if best.is_none() => break,
                None => failed = Some(top),
            }
        }
        Ok(best.map(|run| (run, reached)))
    }

    /// What was in the way of the last draw that failed, in words.
    fn hindrance(&self) -> String {
        match &self.obstacle {
            Some(Obstacle::Refusal(flaw)) => {
                format!(
                    "{} refused the inputs that were drawn at the limits",
                    self.runner.problem.script.place(flaw.site)
                )
            }
            _ if self.layout.needs_answers => "whether an input is valid depends on its answers".to_owned(),
            Some(Obstacle::Budget(error)) if error.kind() == ErrorKind::Memory => {
                "an input at the limits is too large to hold".to_owned()
            }
            _ => "`main` takes too long at the limits even without its questions".to_owned(),
        }
    }
}
