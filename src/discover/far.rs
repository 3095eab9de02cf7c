//! Tests a formula where the table does not reach: in larger positions, longer lists and for larger constants.

use super::data::{Target, scramble};
use super::formula::{Expr, Op, Point, Unary};
use super::sample::Sample;
use super::search::period::Repeat;
use crate::solver::consistency::{Claim, Contradiction, Coverage, Doubt, Examiner, Solved};
use crate::theory::{Budget, ErrorKind, Evidence, Period, Result, saturated_size};

/// How many of the solved settings are tested, and how many far ones.
const SETTINGS: (usize, usize) = (3, 6);
/// The most turns of a recurrence for one position, and the largest number of which primes are counted.
const MOST_TURNS: u32 = 2000;
const LARGEST_COUNTED: i64 = 1 << 22;

/// How a formula fared.
#[derive(Clone, Debug)]
pub(super) enum Trial {
    Passed(Grounds),
    /// With the values of the swept constants.
    Contradicted(Vec<i64>, Contradiction),
    Doubted(Doubt, Grounds),
}

/// What was tested.
#[derive(Clone, Debug, Default)]
pub(super) struct Grounds {
    pub(super) coverage: Coverage,
    /// The same in words.
    pub(super) sentence: String,
}

impl Grounds {
    /// A sentence on the parts of the rule that no position has exercised, if there are any.
    pub(super) fn unexercised(&self) -> Option<String> {
        let places = self.coverage.one_sided();
        let (listed, more) =
            (places[..places.len().min(4)].join(", "), if places.len() > 4 { " and others" } else { "" });
        (!places.is_empty()).then(|| {
            format!("A test at {listed}{more} came out the same way in every position, so its other case is untested.")
        })
    }
}

struct Setting {
    constants: Vec<i64>,
    /// Its place in the sample, if it has a table.
    part: Option<usize>,
    examiner: Examiner,
}

pub(super) struct FarTest {
    settings: Vec<Setting>,
}

/// What is claimed for the part of the sample, if any, and the constants, at the numbers. It adds up its steps.
pub(super) type Answers<'a> = dyn FnMut(Option<usize>, &[i64], &[i64], &mut u64) -> Option<i64> + 'a;

impl FarTest {
    pub(super) fn new(sample: &Sample, budget: &Budget) -> Result<Self> {
        let (mut settings, last) = (Vec::new(), sample.parts.len() - 1);
        let mut parts = Vec::from_iter((0..SETTINGS.0).map(|index| last * index / (SETTINGS.0 - 1)));
        parts.dedup();
        for part in parts {
            let (solver, constants) = (&sample.parts[part].solver, sample.parts[part].constants.clone());
            let examiner = Examiner::new(solver, &solver.settings.clone().with_budget(budget.clone()))?;
            settings.push(Setting { constants, part: Some(part), examiner });
        }
        let solver = &sample.parts[0].solver;
        for constants in far_constants(sample, settings[0].examiner.landmarks()) {
            let named = sample.names.constants.iter().zip(&constants);
            let own = named.fold(solver.settings.clone(), |own, ((name, _), value)| own.with_constant(name, value));
            // A rule may build a table as large as its constant.
            let short = budget.clone().with_checks(64).with_bytes(budget.bytes().min(32 << 20));
            match Examiner::new(solver, &own.with_budget(short)) {
                Ok(examiner) => settings.push(Setting { constants, part: None, examiner }),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(_) => {}
            }
        }
        Ok(Self { settings })
    }

    /// Tests `answers` with `share` of the usual work.
    pub(super) fn run(
        &mut self,
        sample: &Sample,
        target: Target,
        answers: &mut Answers<'_>,
        share: f64,
        budget: &Budget,
    ) -> Result<Trial> {
        let (mut coverage, share) = (Coverage::default(), share / (self.settings.len() as f64 / 2.0).max(1.0));
        for Setting { constants, part, examiner } in &mut self.settings {
            let answers = &mut |numbers: &[i64], steps: &mut u64| answers(*part, constants, numbers, steps);
            let mut claim = Claim { is_value: target == Target::Value, has_draws: sample.has_draws(), answers };
            let solved = part.map(|part| solved(sample, part)).unwrap_or_default();
            if let Some(contradiction) = examiner.examine(&mut claim, &solved, share, &mut coverage, budget)? {
                return Ok(Trial::Contradicted(constants.clone(), contradiction));
            }
        }
        let reach = |(index, (name, _)): (usize, &(String, i64))| {
            let values = self.settings.iter().filter_map(|setting| setting.constants.get(index));
            Some(format!("{name} up to {}", values.max()?))
        };
        let constants = Vec::from_iter(sample.names.constants.iter().enumerate().filter_map(reach)).join(" and ");
        let sentence = coverage.describe(sample.arity.is_none(), Some(&*constants).filter(|words| !words.is_empty()));
        Ok(match coverage.doubt() {
            Some(doubt) => Trial::Doubted(doubt, Grounds { coverage, sentence }),
            None => Trial::Passed(Grounds { coverage, sentence }),
        })
    }

    /// The period that the table of a single pile suggests, if it agrees with `formula` and with itself further on.
    pub(super) fn period(&mut self, sample: &Sample, formula: &Expr, budget: &Budget) -> Result<Option<Period>> {
        if sample.arity != Some(1) || sample.parts.len() > 1 {
            return Ok(None);
        }
        let data = sample.whole(Target::Value);
        let values = &data.sequences[0];
        let Some((repeat, saltus)) =
            Repeat::find(values, budget)?.and_then(|repeat| repeat.saltus().map(|saltus| (repeat, saltus)))
        else {
            return Ok(None);
        };
        let evidence = Evidence::Conjectured { checked_to: sample.checked_to() };
        let (preperiod, length) = (repeat.preperiod as u64, repeat.length() as u64);
        let period = Period { preperiod, length, saltus: saltus.max(0) as u64, evidence, theorem: None };
        let value = |size: u64| (*values.get(saturated_size(size))?)?.try_into().ok();
        let evaluate = answers_of(formula);
        let agrees = |size: u64| {
            let (place, laps) = period.reduce(size);
            let repeated = value(place).map(|value: u64| i128::from(value) + i128::from(laps) * i128::from(saltus));
            repeated.zip(evaluate(&[], &[size as i64], &mut 0)).is_none_or(|(repeated, own)| repeated == own.into())
        };
        let mut sizes = (0..1024).map(|index| scramble(index) >> (4 + index % 48));
        let holds = saltus >= 0
            && sizes.all(agrees)
            && self.settings[0].examiner.supports(&period, &value, 0..values.len() as u64, budget)?;
        Ok(holds.then_some(period))
    }
}

/// Why a formula is in doubt, in words that can follow "but".
pub(super) fn in_words(sample: &Sample, doubt: &Doubt) -> String {
    match &doubt.numbers {
        Some(numbers) => {
            let position = sample.describe_numbers(numbers, &[]);
            format!("{} takes a new course at {position}, where that could not be tested", doubt.place)
        }
        None => format!("a test at {} has another case, which no position that was tried reaches", doubt.place),
    }
}

/// The answers of a formula, with the steps that each takes.
pub(super) fn answers_of(formula: &Expr) -> impl Fn(&[i64], &[i64], &mut u64) -> Option<i64> {
    let counts_primes = formula.contains(&|op| *op == Op::Unary(Unary::PrimeCount));
    let factors = formula.contains(&Op::factors_its_argument);
    let has_terms = formula.contains(&|op| matches!(op, Op::Sequence { .. } | Op::Automaton(_)));
    let size = formula.size().min(24) as u64;
    move |constants, numbers, steps| {
        let top = numbers.iter().copied().max().unwrap_or(0).max(1);
        if counts_primes && top > LARGEST_COUNTED {
            return None;
        }
        let wide: smallvec::SmallVec<[i128; 12]> = numbers.iter().map(|&number| number.into()).collect();
        let (answer, turns) = formula.evaluate_within(Point { numbers: &wide, constants }, MOST_TURNS);
        // Pollard's method takes the fourth root of a number at worst, and far less for most.
        let each = u64::from(factors) * (20 + top.isqrt().isqrt() as u64 / 16)
            + u64::from(counts_primes) * top.isqrt() as u64
            + u64::from(has_terms) * u64::from(top.ilog2());
        *steps += (size + each) * u64::from(turns + 1) * numbers.len() as u64;
        answer?.try_into().ok()
    }
}

/// The table of one setting.
pub(super) fn solved(sample: &Sample, part: usize) -> Solved {
    let (rows, walks) = (&sample.parts[part].rows, &sample.parts[part].walks);
    let count = rows.len();
    let spread = (0..128).filter(|_| count > 0).map(|index| (scramble(index) % count as u64) as usize);
    let indices = (0..count.min(160)).chain(spread).chain(count.saturating_sub(32)..count);
    let examples = indices.map(|index| rows[index].numbers.iter().map(|&number| number.into()).collect()).collect();
    let levels = walks.iter().map(|walk| (walk.numbers.len(), walk.level.into())).collect();
    Solved { levels, examples, ..Solved::default() }
}

/// Values of the swept constants far above their ranges and around the numbers in the rule. They keep any order that
/// the ranges have, since a formula for `L <= R` need not hold for others.
fn far_constants(sample: &Sample, landmarks: &[i64]) -> Vec<Vec<i64>> {
    let asked = Vec::from_iter(sample.parts[..sample.asked].iter().map(|part| &part.constants));
    let Some(&last) = asked.last().filter(|_| sample.is_open_ended) else { return Vec::new() };
    let (top, count) = (last.iter().copied().max().unwrap_or(0).max(1), last.len());
    let above = landmarks.iter().rev().filter(|&&mark| mark > top).take(2);
    let sizes = above.map(|mark| mark.saturating_add(1)).chain([top.saturating_mul(5), 1009, 1_000_000_000]);
    let mut settings = Vec::new();
    for size in sizes.filter(|&size| size > top) {
        let scale = |&own: &i64| (i128::from(own.max(1)) * i128::from(size) / i128::from(top)) as i64;
        settings.push(Vec::from_iter(last.iter().map(scale)));
    }
    for index in (0..count).filter(|_| count > 1) {
        settings
            .push(Vec::from_iter((0..count).map(|at| if at == index { top.saturating_add(1000) } else { last[at] })));
    }
    let keeps_order = |far: &Vec<i64>| {
        let mut pairs = (0..count).flat_map(|low| (0..count).map(move |high| (low, high)));
        pairs.all(|(low, high)| asked.iter().any(|near| near[low].cmp(&near[high]) == far[low].cmp(&far[high])))
    };
    settings.into_iter().filter(keeps_order).take(SETTINGS.1).collect()
}
