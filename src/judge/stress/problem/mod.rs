//! The inputs that test a program for a problem file.

mod explain;
mod ladder;
mod timing;

use std::io;
use std::time::{Duration, Instant};

use super::hints::{OVERFLOW, breaks_at_32_bits};
use super::report::{Origin, StressReport, Timing};
use super::strategy::{Hint, Next, Stage, Strategy};
use super::trial::{Bench, Subject, Trial};
use crate::judge::generate::{Batch, Level, Random, is_beyond_budget};
use crate::judge::problem::draw::{Drawn, Inputs, Solved, Tape, shrink};
use crate::judge::problem::input::Input;
use crate::text::decode;
use crate::theory::{Error, ErrorKind, Result, Setting};
use ladder::{Direction, Ladder};

/// About how many checks of its budget a search makes in a second.
const WORK_IN_A_SECOND: f64 = 2000.0;
/// The most cases of a level that is checked whole.
const MOST_CASES: u64 = 10_000;

pub(super) struct Posed {
    inputs: Inputs,
    /// The work for the answers of an input that may be beyond the search.
    work: u64,
    ladders: [Ladder; 3],
    /// Whether the last input at the limits was beyond the search, even with all of its time.
    are_limits_beyond: bool,
    /// The greatest length and the largest other number in an input that was answered.
    answered: (u64, u64),
    shortfall: Option<String>,
}

impl Posed {
    /// `time` is what the answers of one input may take.
    pub(super) fn new(inputs: Inputs, time: Duration) -> Self {
        Self {
            inputs,
            work: (time.as_secs_f64() * WORK_IN_A_SECOND / 10.0).ceil() as u64,
            ladders: [Direction::Numbers, Direction::Lengths, Direction::Both].map(Ladder::new),
            are_limits_beyond: false,
            answered: (0, 0),
            shortfall: None,
        }
    }

    fn climb(&mut self, ladder: usize, random: &mut Random) -> Result<Next<Drawn>> {
        let (rung, scale) = self.ladders[ladder].next(random);
        let solved = self.inputs.solved(scale, ladder > 0, random, self.work)?;
        let is_last = self.ladders[ladder].is_last(scale);
        self.ladders[ladder].learn(rung, !matches!(solved, Solved::Beyond(_)), is_last);
        Ok(match solved {
            Solved::Answered(input) => Next::Test { input, origin: Origin::Search, compare: true },
            Solved::Beyond(input) => Next::Test { input, origin: Origin::Search, compare: false },
            Solved::NoneValid => Next::Skip,
        })
    }

    fn output(&mut self, text: &str) -> Result<Option<String>> {
        let mut output = Vec::new();
        match self.inputs.problem().judge(text.as_bytes(), &mut output) {
            Err(error) if is_beyond_budget(&error) => Ok(None),
            result => result.map(|()| Some(decode(&output))),
        }
    }
}

impl Subject for Posed {
    type Input = Drawn;

    fn text(&self, input: &Drawn) -> Result<String> {
        Ok(input.text().to_owned())
    }

    fn parse(&mut self, text: &str) -> Result<Drawn> {
        let (mut bytes, mut sink) = (text.as_bytes(), io::sink());
        self.inputs.read(Input::new(&mut bytes, &mut sink))
    }

    fn answer(&mut self, input: &Drawn, text: &str) -> Result<Option<String>> {
        let output = match input.output() {
            Some(output) => Some(output.to_owned()),
            None => match self.output(text) {
                // The input is valid, so the rule has overflowed, or met a position too large for it.
                Err(error) if error.kind() == ErrorKind::Input && input.tape.largest() > 1000 => None,
                output => output?,
            },
        };
        if output.is_some() {
            let layout = self.inputs.layout();
            let (longest, largest) = self.answered;
            self.answered = (longest.max(layout.extent(&input.tape).1), largest.max(layout.largest(&input.tape)));
        }
        Ok(output)
    }

    fn was_beyond(&mut self, origin: &Origin) {
        self.are_limits_beyond |= matches!(origin, Origin::Large(_));
    }
}

impl Strategy for Posed {
    const KNOWS_GUARANTEES: bool = true;

    fn other_words(differs_in_case: bool) -> Hint {
        if differs_in_case {
            ("change the words in `main`, or have the case ignored".to_owned(), Some(Setting::IgnoreCase))
        } else {
            ("change what `main` prints".to_owned(), None)
        }
    }

    fn smallest(&mut self, level: Level, most_inputs: u64) -> Result<Option<Batch<Drawn>>> {
        self.inputs.level(level, MOST_CASES, most_inputs)
    }

    fn next(&mut self, stage: Stage, index: u64, random: &mut Random) -> Result<Next<Drawn>> {
        match stage {
            Stage::Small => {
                Ok(Next::Test { input: self.inputs.small(random.next())?, origin: Origin::Search, compare: true })
            }
            Stage::Short if index % 2 == 1 => self.next(Stage::Small, index, random),
            Stage::Short => self.climb(0, random),
            Stage::Varied => self.climb(1, random),
            Stage::Reach => self.climb(2, random),
            Stage::Limits => {
                // The remainder by 3 decides how totals are spent, so each way has its turn.
                let seed = 3 * random.between(0, 9999) + (index + 2) % 3;
                let input = self.inputs.large(seed)?;
                self.shortfall =
                    input.shortfall().map(str::to_owned).filter(|_| index == 0 || self.shortfall.is_some());
                let compare = input.output().is_some() || !self.are_limits_beyond;
                Ok(Next::Test { input, origin: Origin::Large(seed), compare })
            }
        }
    }

    fn conclude(&self, report: &mut StressReport) {
        let sizes = [("lengths", self.answered.0), ("numbers", self.answered.1)].into_iter().filter(|size| size.1 > 0);
        let sizes: Vec<String> = sizes.map(|(what, top)| format!("{what} of {top}")).collect();
        let reach = if sizes.is_empty() { "small inputs".to_owned() } else { sizes.join(" or ") };
        report.checked_to = self.are_limits_beyond.then_some(reach);
        report.shortfall.clone_from(&self.shortfall);
    }

    fn is_tiny(&self, trial: &Trial<Drawn>) -> bool {
        trial.input.tape.items() <= 24 && trial.input.tape.largest() <= 24
    }

    fn shrink(bench: &mut Bench<'_, Self>, mut best: Trial<Drawn>, time: Duration) -> Result<Trial<Drawn>> {
        let (layout, tape, until) =
            (bench.subject.inputs.layout().clone(), Tape::clone(&best.input.tape), Instant::now() + time);
        let mut tried = foldhash::HashSet::default();
        let shrunk = shrink(&layout, tape, &mut |tape| {
            if Instant::now() > until {
                return Err(Error::new(ErrorKind::Time, "the time for shrinking is up"));
            }
            let is_simpler = |input: &Drawn| input.tape.complexity() < best.input.tape.complexity();
            let Some(input) = bench.subject.inputs.replay(tape)?.filter(is_simpler) else { return Ok(None) };
            if !tried.insert(std::hash::BuildHasher::hash_one(tried.hasher(), input.text())) {
                return Ok(None);
            }
            // A crash needs no answers, which may be beyond the search.
            let trial = bench.trial(input, best.expected.is_some())?;
            if trial.fault != best.fault {
                return Ok(None);
            }
            best = trial;
            Ok(Some(Tape::clone(&best.input.tape)))
        });
        shrunk.or_else(|error| if error.kind() == ErrorKind::Time { Ok(()) } else { Err(error) })?;
        if best.expected.is_none() && best.is_small() {
            best.expected = bench.subject.answer(&best.input, &best.text)?;
        }
        Ok(best)
    }

    fn evidence(&mut self, index: u64, random: &mut Random) -> Result<Option<Drawn>> {
        (index < 16).then(|| self.inputs.small(random.next())).transpose()
    }

    fn mistakes(bench: &mut Bench<'_, Self>, smallest: &Trial<Drawn>) -> Result<Vec<Hint>> {
        Ok(Vec::from_iter(breaks_at_32_bits(&bench.history, smallest).then(|| (OVERFLOW.to_owned(), None))))
    }

    fn explain(&mut self, trial: &Trial<Drawn>) -> Result<Vec<String>> {
        let Some(line) = trial.first_wrong else { return Ok(Vec::new()) };
        match explain::questions_of_line(self.inputs.problem(), &trial.text, line) {
            Err(error) if is_beyond_budget(&error) => Ok(Vec::new()),
            sentences => sentences,
        }
    }

    fn growth(bench: &mut Bench<'_, Self>, slow: &Drawn, origin: &Origin) -> Result<(Vec<Timing>, Option<String>)> {
        timing::measure(bench, slow, if let Origin::Large(seed) = *origin { Inputs::style_of_large(seed) } else { 1 })
    }
}
