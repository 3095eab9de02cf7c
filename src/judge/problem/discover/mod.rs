//! Finds formulas for what the `main` of a problem asks, over the positions and constants that valid inputs reach.
//!
//! A formula is fitted to a `sample` of solved positions. It must then be right on a fresh sample that goes further,
//! in which its rare cases are favoured; a failure there joins the first sample, and the search goes on. At last it
//! must pass the test of `consistency` at large positions, and all of that must have had enough `reach`.

mod consistency;
mod literals;
mod plain;
mod position;
mod reach;
mod sample;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use foldhash::HashMap;

use self::literals::Literals;
pub(in crate::judge) use self::plain::problem_of;
use self::position::Position;
pub(in crate::judge) use self::position::{Reader, answer_to};
use self::reach::Extent;
use self::sample::{Quota, Sample};
use super::draw::{Inputs, Scale};
use crate::discover::Discovery;
use crate::discover::structured::{Effort, Examples, Measure, Record, Shape, Solution};
use crate::rules::{Question, QuestionKind, Script};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Result};

const SMALLEST_INPUTS: u64 = 400;
const FITTED: Quota = Quota { positions: 1800, work: 14_000, checks: 12 };
const FRESH: Quota = Quota { positions: 2500, work: 20_000, checks: 60 };
/// How often a formula may fail its tests before the search is given up. Each failure is a sign that formulas only
/// patch what they have been shown.
const MOST_FAILURES: usize = 4;
/// A formula must be right at this many fresh positions, and at so many more for each unit of its cost.
const LEAST_FRESH: (usize, usize) = (60, 15);
/// The lengths and the numbers of the inputs that are beyond exact search.
const FAR: [(u64, u64); 14] = [
    (3, 60),
    (7, 12),
    (14, 4),
    (5, 300),
    (12, 30),
    (30, 3),
    (2, 5000),
    (25, 12),
    (6, 3000),
    (60, 6),
    (3, 200_000),
    (200, 4),
    (5, u64::MAX),
    (100, u64::MAX),
];
const FAR_DRAWS: u64 = 8;
/// The words of moves that are listed to test the consistency of a formula.
const CONSISTENCY_WORDS: usize = 1_500_000;

/// Formulas that have passed every test.
#[derive(Clone, Debug)]
pub(in crate::judge) struct Tested {
    pub(in crate::judge) solution: Solution,
    /// A sentence on how they were fitted and tested.
    pub(in crate::judge) grounds: String,
    /// The largest number in a position that was solved exactly.
    pub(in crate::judge) largest: u64,
}

impl Tested {
    pub(in crate::judge) fn into_discovery(self, game: &str, notes: Vec<String>) -> Discovery {
        Discovery::of_structured(game, Some((self.solution, self.largest)), self.grounds, notes)
    }
}

fn least_fresh(solution: &Solution) -> usize {
    LEAST_FRESH.0 + LEAST_FRESH.1 * solution.cost
}

fn give_up(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Undecided, reason)
}

/// Positions of large inputs, and the kinds of question that `main` asks.
fn survey(script: &mut Script, inputs: &mut Inputs, budget: &Budget) -> Result<(Vec<Position>, Vec<QuestionKind>)> {
    let (mut positions, mut kinds) = (Vec::new(), Vec::new());
    for (seed, &(lengths, numbers)) in (0..FAR_DRAWS * FAR.len() as u64).zip(FAR.iter().cycle()) {
        if seed >= FAR.len() as u64 && inputs.work() > 3000 && positions.len() > 20 && seed % 4 != 0 {
            continue;
        }
        let Some(drawn) = inputs.at_scale(Scale { cases: 3, lengths, numbers }, seed)? else { continue };
        let (mut reader, mut asked) = (Reader::default(), 0_u32);
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            kinds.extend((!kinds.contains(&question.kind)).then_some(question.kind));
            asked += 1;
            if asked <= 6 || asked.is_power_of_two() {
                positions.push(reader.position(question, script, budget)?);
            }
            if asked < 256 { Ok(question.dummy()) } else { Err(sample::enough()) }
        };
        sample::run(script, drawn.text(), &mut answerer, budget)?;
    }
    Ok((positions, kinds))
}

/// The measures in which a formula would answer these questions, the most telling first.
fn measures(script: &Script, far: &[Position], kinds: &[QuestionKind]) -> Result<Vec<Measure>> {
    let (features, asks) = (script.features(), |kind| kinds.contains(&kind));
    let adds_up = !(features.partizan || features.endings || features.extra_turns)
        && far.iter().all(|position| !position.is_misere);
    let outcome = if asks(QuestionKind::Outcome) { Measure::Outcome } else { Measure::Victory };
    Ok(match () {
        () if far.is_empty() => return Err(give_up("no position is asked about")),
        () if asks(QuestionKind::WinningMoves) => return Err(give_up("none is sought for `winning_moves`")),
        () if asks(QuestionKind::Score) => vec![Measure::Score],
        () if features.scoring => vec![Measure::Score, outcome],
        () if asks(QuestionKind::Value) || adds_up && far.iter().any(|position| position.parts.len() != 1) => {
            vec![Measure::Value]
        }
        () => vec![outcome],
    })
}

/// The formulas for a problem, whose file is `text`. If none passes, this fails as [`ErrorKind::Undecided`].
pub(in crate::judge) fn find(
    script: &mut Script,
    inputs: &mut Inputs,
    text: &str,
    effort: Effort,
    budget: &Budget,
) -> Result<Tested> {
    script.allow(u64::MAX);
    let (far, kinds) = survey(script, inputs, budget)?;
    let mut failure = give_up("none was found");
    for measure in measures(script, &far, &kinds)? {
        let far = Vec::from_iter(far.iter().flat_map(|position| position.clone().pieces(measure).into_iter().take(4)));
        match Inquiry::new(Sample::new(script, inputs, measure, budget), far, text)
            .and_then(|mut inquiry| inquiry.pursue(effort))
        {
            Err(error) if error.kind() == ErrorKind::Undecided => failure = error,
            result => return result,
        }
    }
    Err(failure)
}

struct Inquiry<'a> {
    sample: Sample<'a>,
    far: Vec<Position>,
    shape: Shape,
    literals: Literals,
    /// One for each solved position.
    records: Vec<Record>,
    /// The places of the positions that refuted a formula.
    missed: Vec<usize>,
}

impl<'a> Inquiry<'a> {
    fn new(mut sample: Sample<'a>, far: Vec<Position>, text: &str) -> Result<Self> {
        sample.take_smallest(SMALLEST_INPUTS, FITTED.checks)?;
        sample.grow(FITTED, &mut |_, _| true)?;
        if sample.solved.len() < LEAST_FRESH.0 {
            let cause = sample
                .failure
                .iter()
                .map(|error| format!(": {}", error.to_string().lines().next().unwrap_or_default()));
            return Err(give_up(format!(
                "exact search solves too few positions to show one{}",
                String::from_iter(cause)
            )));
        }
        let positions = Vec::from_iter(sample.solved.iter().map(|solved| &solved.0).chain(&far));
        let shape = position::shape_of(&positions, sample.script.parameters());
        let shape =
            shape.ok_or_else(|| give_up("the positions differ in how many arguments or constants they have"))?;
        let literals =
            Literals::of(text, &Vec::from_iter(positions[0].constants.iter().map(|constant| constant.0.as_str())));
        Ok(Self { sample, far, shape, literals, records: Vec::new(), missed: Vec::new() })
    }

    fn read_records(&mut self) -> Result<()> {
        for (position, _) in &self.sample.solved[self.records.len()..] {
            let record = position.record(&self.shape);
            self.records
                .push(record.ok_or_else(|| give_up(format!("{} is unlike the other positions", position.describe())))?);
        }
        Ok(())
    }

    fn pursue(&mut self, effort: Effort) -> Result<Tested> {
        let mut failure = None;
        for _ in 0..=MOST_FAILURES {
            self.read_records()?;
            let rows = self.records.iter().zip(self.sample.solved.iter().map(|solved| solved.1)).collect();
            let examples = Examples {
                shape: &self.shape,
                measure: self.sample.measure,
                rows,
                hints: &self.literals.hints,
                missed: &self.missed,
            };
            let Some(solution) = examples.fit(effort, self.sample.budget)? else { break };
            let (fitted, claim) = (self.records.len(), solution.sentences().0.join("; "));
            let refuted = |reason: String| give_up(format!("in small positions {claim}, but {reason}"));
            match self.test_on_fresh_positions(&solution)? {
                Some(wrong) => {
                    failure = Some(refuted(format!("that fails at {}", self.sample.solved[wrong].0.describe())))
                }
                None => return self.test_beyond(solution, fitted)?.map_err(refuted),
            }
        }
        Err(failure.unwrap_or_else(|| {
            give_up(format!("none explains the {} that were solved", plural(self.records.len() as u64, "position")))
        }))
    }

    /// Solves more positions, and gives the place of the smallest one that refutes `solution`.
    fn test_on_fresh_positions(&mut self, solution: &Solution) -> Result<Option<usize>> {
        let (known, mut counts) = (self.records.len(), HashMap::<_, usize>::default());
        // The longer a formula, the more it could owe to chance.
        let rounds = 3 + solution.cost / 6;
        self.sample.reopen();
        for round in 1..=2 * rounds {
            if round > rounds && self.records.len() >= known + least_fresh(solution) {
                break;
            }
            // Half of the work goes to all positions alike, and half to the cases of the formula that are rare at a scale.
            let mut wanted = |position: &Position, scale: usize| {
                let count = counts
                    .entry((scale, position.record(&self.shape).map(|record| solution.branch(&record))))
                    .or_default();
                *count += 1;
                round % 2 == 1 || *count <= 6 * round || count.is_multiple_of(4)
            };
            self.sample.grow(Quota { positions: FRESH.positions / 3, work: FRESH.work / 3, ..FRESH }, &mut wanted)?;
            self.read_records()?;
            let mut wrong = Vec::from_iter(
                (known..self.records.len())
                    .filter(|&row| !solution.gives(&self.records[row], self.sample.solved[row].1)),
            );
            wrong.sort_by_key(|&row| self.records[row].length() as i128 + self.records[row].largest());
            if let Some(&smallest) = wrong.first() {
                self.missed.extend(wrong.iter().take(24).rev());
                return Ok(Some(smallest));
            }
        }
        Ok(None)
    }

    /// The last tests of a formula that was fitted to the first `fitted` positions, or why it fails them.
    fn test_beyond(&mut self, mut solution: Solution, fitted: usize) -> Result<Result<Tested, String>> {
        let fresh = self.records.len() - fitted;
        if fresh < least_fresh(&solution) {
            return Ok(Err(format!("only {} could be solved to test that", plural(fresh as u64, "more position"))));
        }
        let far = Vec::from_iter(self.far.iter().filter_map(|position| position.record(&self.shape)));
        let (solved, whole) =
            (Extent::new(&self.shape, &self.records), Extent::new(&self.shape, self.records.iter().chain(&far)));
        solution.is_signed = whole.is_signed();
        let branches = BTreeSet::from_iter(self.records.iter().map(|record| solution.answer(record).map(i64::signum)));
        if far.iter().any(|record| !branches.contains(&solution.answer(record).map(i64::signum))) {
            return Ok(Err("in large ones that gives an answer that no small one has".to_owned()));
        }
        let (script, budget) = (&mut *self.sample.script, self.sample.budget);
        let complete = Extent::new(&self.shape, []);
        let mut test =
            consistency::Test { solution: &solution, script, budget, domain: None, words: 0, complete, positions: 0 };
        // Play may lead to positions that no input has, and that the formula is wrong for. Solved ones show whether it does.
        for domain in [None, Some(&whole)] {
            (test.domain, test.words) = (domain, CONSISTENCY_WORDS / 5);
            let mut is_closed = true;
            for (position, _) in self.sample.solved.iter().step_by(self.records.len().div_ceil(600)) {
                is_closed = is_closed && test.follow(position, 3)?.is_none();
            }
            (test.complete, test.positions, test.words) = (Extent::new(&self.shape, []), 0, CONSISTENCY_WORDS);
            if is_closed {
                for position in &self.far {
                    if let Some(wrong) = test.follow(position, 4)? {
                        return Ok(Err(format!("the moves from {} contradict that", wrong.describe())));
                    }
                }
                break;
            }
        }
        if let Some(gap) = solved.gap(&test.complete, &whole, &self.shape, &self.literals) {
            return Ok(Err(gap));
        }
        let extent = |extent: &Extent| match (extent.longest, extent.largest) {
            (0, largest) => format!("numbers up to {largest}"),
            (longest, ..=1) => format!("lengths up to {longest}"),
            (longest, largest) => format!("lengths up to {longest} and numbers up to {largest}"),
        };
        let mut grounds = format!(
            "Conjectured, not proved: fitted to {fitted} positions of valid inputs, then checked by exact search on {fresh} more, with {}.",
            extent(&solved)
        );
        if test.positions > 0 {
            grounds +=
                &format!(" It agrees with itself one move later at {}", plural(test.positions, "larger position"));
            grounds += &if test.complete.total > 0 {
                format!(", and for every move with {}.", extent(&test.complete))
            } else {
                ".".to_owned()
            };
        }
        let largest = u64::try_from(solved.largest).unwrap_or(u64::MAX);
        Ok(Ok(Tested { solution, grounds, largest }))
    }
}
