//! The plan by formula: discovery proposes one for what `main` asks, and it must then pass every test.
//!
//! [`Shape`] and [`candidate`] are all that knows what discovery can take. The tests ask only for answers.

mod answers;
mod consistency;
mod shape;
mod structured;

use std::collections::BTreeSet;
use std::time::Duration;

use self::shape::{Point, Shape};
use super::cost::{self, Cost};
use super::draft::{self, Draft, End};
use super::log::Log;
use super::method::Cycles;
use super::rehearsal::Counts;
use super::updates::Updates;
use super::{Submission, attempt, decline, search};
use crate::discover::structured::Effort;
use crate::discover::{Aim, CodeTarget, Discovery, Language};
use crate::rules::{Answer, Datum, Question, QuestionKind, Script};
use crate::solver::{Settings, Solver};
use crate::text::{listed, plural};
use crate::theory::{Budget, Convention, Error, Evidence, Outcome, Result};

/// The time of one discovery.
const DISCOVERY_TIME: Duration = Duration::from_secs(10);
/// Where search is fast enough, only a formula of at most this many symbols is preferred to it.
const PLAIN: usize = 14;
/// Constants beyond this leave too little of a table to see a pattern in.
const LARGEST_SETTING: u64 = 200;
const LARGE_INPUTS: usize = 5;

/// A formula, and the questions that it is for.
struct Formula {
    discovery: Discovery,
    shape: Shape,
    /// Those of the file.
    constants: Vec<String>,
    player: u8,
    is_misere: bool,
    /// Whether it gives Grundy values that add up.
    has_values: bool,
    is_partizan: bool,
}

impl Formula {
    /// The value, or else 0 for a loss and 1 for a win.
    fn verdict(&self, point: &Point) -> Option<i128> {
        match self.has_values {
            true => self.discovery.value_at(&point.numbers, &point.constants),
            false => self.discovery.is_losing_at(&point.numbers, &point.constants).map(|is_lost| (!is_lost).into()),
        }
    }

    /// The answer to a question, and the largest number in it.
    fn answer(&self, question: &Question, constants: &[i64]) -> Option<(Answer, u64)> {
        let is_alike = (question.convention == Convention::Misere) == self.is_misere
            && (question.player == self.player || !self.is_partizan);
        let parts = Some(question.parts()).filter(|parts| is_alike && (self.has_values || parts.len() == 1))?;
        let (mut total, mut largest) = (0, 0);
        for part in &parts {
            let point = self.shape.point(part, constants)?;
            let verdict = self.verdict(&point)?;
            // A submission may use either of the two formulas.
            (self.discovery.is_losing_at(&point.numbers, &point.constants)? == (verdict == 0)).then_some(())?;
            total ^= i64::try_from(verdict).ok()?;
            let numbers = point.numbers.iter().map(|&number| number as u64);
            largest =
                numbers.chain(point.constants.iter().map(|constant| constant.unsigned_abs())).fold(largest, u64::max);
        }
        let outcome = if total == 0 { Outcome::Loss } else { Outcome::Win };
        match question.kind {
            QuestionKind::Value if self.has_values => Some((Answer::Number(total), largest)),
            QuestionKind::Wins | QuestionKind::Outcome => Some((Answer::Outcome(outcome), largest)),
            _ => None,
        }
    }

    fn sentence(&self) -> &str {
        let value = self.discovery.value().filter(|_| self.has_values);
        value.or(self.discovery.losing()).unwrap_or_default()
    }

    fn describe(&self, part: &[Datum], constants: &[i64]) -> String {
        let constants = self.constants.iter().zip(constants).map(|(name, value)| format!(", {name} = {value}"));
        format!("({}){}", listed(part, 8, ", "), String::from_iter(constants))
    }

    fn refuted(&self, reason: impl std::fmt::Display) -> Error {
        decline(format!("in small positions {}, but {reason}", self.sentence()))
    }
}

/// The values of the constants to discover with, and how many of them to fit to.
fn settings(log: &Log, shape: &Shape) -> (Vec<Vec<i64>>, usize) {
    let size = |setting: &[i64]| setting.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0);
    let mut seen = BTreeSet::new();
    for asked in log.asked.iter().filter(|asked| asked.question.size() < 100) {
        let points = asked.question.parts().into_iter().filter_map(|part| shape.point(&part, &asked.constants));
        seen.extend(points.map(|point| (size(&point.constants), point.constants)));
    }
    let seen = Vec::from_iter(seen.into_iter().filter(|own| own.0 <= LARGEST_SETTING).map(|own| own.1));
    let fitted = seen.len().min([1, 8, 21, 32][seen.first().map_or(0, Vec::len).min(3)]);
    let beyond = [1, 3, 6].map(|tenths| fitted + (seen.len() - fitted) * tenths * tenths / 100);
    let places = BTreeSet::from_iter((0..fitted).chain(beyond));
    (places.into_iter().filter_map(|place| seen.get(place).cloned()).collect(), fitted)
}

/// What discovery finds for the questions in the log, over the positions of `shape`.
fn candidate(draft: &Draft, shape: Shape, is_quick: bool) -> Result<Formula> {
    let questions = || draft.log.asked.iter().map(|asked| &asked.question);
    let is_partizan = draft.method.is_partizan;
    let ways = questions().map(|own| (own.player * u8::from(is_partizan), own.convention == Convention::Misere));
    let [(player, is_misere)] = Vec::from_iter(BTreeSet::from_iter(ways))[..] else {
        return Err(decline("it would take one formula for each player or kind of play"));
    };
    let adds_up = draft.method.has_values() && !is_misere;
    let needs_value = questions().any(|own| own.kind == QuestionKind::Value || own.is_split && own.parts().len() != 1);
    if needs_value && !adds_up {
        return Err(decline("the sums of this game are not decided by Grundy values"));
    }
    let (settings, fitted) = settings(&draft.log, &shape);
    if settings.is_empty() {
        return Err(decline("its constants are never small enough to tabulate"));
    }
    let budget = draft.slice(0.8);
    let budget = budget
        .clone()
        .with_time(budget.time_left().unwrap_or_default().min(DISCOVERY_TIME / if is_quick { 3 } else { 1 }));
    let convention = if is_misere { Convention::Misere } else { Convention::Normal };
    let own = Settings::default().with_convention(convention).with_player(player).with_budget(budget);
    let solver = Solver::from_rule(&draft.rule(&shape.adapter(&draft.outline, draft.script.parameters())), &own)?;
    let constants = draft.log.names.clone();
    let names = constants.iter().cloned().chain(shape.settings()).collect();
    let discovery = Aim { constants: names, settings, fitted, needs_value, is_quick }.run(&solver)?;
    let has_values = adds_up && discovery.value().is_some();
    if discovery.evidence().is_none() || discovery.has_draws() || needs_value && !has_values {
        return Err(decline(format!(
            "none was found for the {}",
            if needs_value { "values" } else { "losing positions" }
        )));
    }
    Ok(Formula { discovery, shape, constants, player, is_misere, has_values, is_partizan })
}

/// What a formula has to deal with at the limits.
#[derive(Clone, Copy, Default)]
struct Load {
    cost: Cost,
    inputs: usize,
    largest: u64,
    longest: u64,
}

impl Load {
    /// Other inputs than those that were drawn may get somewhat further.
    fn target(self, language: Language, has_updates: bool) -> CodeTarget {
        let largest = self.largest.saturating_mul(2).min(self.largest.max(10_u64.pow(18)));
        CodeTarget { language, largest, longest: 2 * self.longest, has_updates }
    }
}

/// Runs `main` at the limits, with the formula for its answers.
fn measure(draft: &mut Draft, formula: &Formula, updates: Option<&Updates>) -> Result<Load> {
    let (mut load, is_python) = (Load::default(), draft.language == Language::Python);
    let text = updates.map(|updates| updates.with_position(&draft.outline, false));
    let mut own = text.map(|text| draft.rule(&text).script(&[], &draft.budget)).transpose()?;
    for index in 0..LARGE_INPUTS {
        let Some(input) = draft.largest(index)? else { continue };
        let (mut counts, mut largest, allowed) = (Counts::default(), 0, draft.allowed());
        let (log, script) = (&mut draft.log, own.as_mut().unwrap_or(&mut draft.script));
        counts.note_input(input.text());
        log.start_input();
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            log.note(question, counts.questions, script, budget)?;
            counts.note_question(question);
            let answer = log.constants(script, budget)?.and_then(|constants| formula.answer(question, constants));
            let (answer, most) = answer.ok_or_else(|| Error::input("the formula is not for a position like this"))?;
            (largest, load.longest) = (largest.max(most), load.longest.max(question.size() as u64));
            let is_within = cost::by_formula(&counts, 1.0, is_python).is_within(allowed);
            if is_within { Ok(answer) } else { Err(decline("the questions are too many")) }
        };
        let end = draft::run(script, input.text(), &mut answerer, (is_python, allowed.seconds), &draft.budget)?;
        counts.work = script.work();
        // Where the numbers that will be asked about are not known, they may be any.
        let is_known = updates.is_none() && input.shortfall().is_none();
        load.largest = load.largest.max(if is_known { largest } else { 10_u64.pow(18) });
        load.longest = load.longest.max(counts.input_words);
        if updates.is_some() {
            // Each number of the input may be a change, which may take a path through a tree.
            counts.asked_words = 4 * counts.input_words;
        }
        load.cost = load.cost.max(cost::by_formula(&counts, formula.discovery.steps(load.largest), is_python));
        load.inputs += 1;
        match end {
            End::Printed(_) if load.cost.is_within(allowed) => {}
            End::Failed(error) => return Err(formula.refuted(search::failure(&error))),
            _ => return Err(formula.refuted(format!("with it the program would not keep to {}", draft.limits))),
        }
    }
    Ok(load)
}

/// The numbers in the rule that inputs get past, and the table of the discovery did not.
fn landmarks(draft: &Draft, formula: &Formula, largest: u64) -> BTreeSet<i64> {
    let rule = draft.outline.needed_by(&["moves", "start"]).into_iter();
    let is_fixed = |item: &&super::outline::Item| item.binds.is_disjoint(&draft.outline.constants);
    let numbers = rule.filter(is_fixed).flat_map(|item| item.numbers.iter().map(|number| number.saturating_abs()));
    numbers.filter(|&number| (formula.discovery.reach().max(1)..=largest).contains(&(number as u64))).collect()
}

fn test(draft: &mut Draft, formula: &Formula) -> Result<Submission> {
    let mut solved = 0;
    for asked in draft.log.asked.iter().filter(|asked| asked.answer.is_some()) {
        if formula.answer(&asked.question, &asked.constants).map(|answer| answer.0) != asked.answer {
            let part = asked.question.parts().concat();
            return Err(formula.refuted(format!("that fails at {}", formula.describe(&part, &asked.constants))));
        }
        solved += 1;
    }
    let updates = Updates::find(&draft.outline).filter(|updates| !updates.is_sum() && formula.shape.is_one_list());
    let load = measure(draft, formula, updates.as_ref())?;
    let evidence = formula.discovery.evidence().unwrap_or(Evidence::Proved);
    let mut tests = format!("It agreed with exact search on {} of generated inputs.", plural(solved, "question"));
    if evidence != Evidence::Proved {
        let mut landmarks = landmarks(draft, formula, load.largest);
        // After a move it is the other player's turn, for whom there is no formula.
        if !formula.is_partizan {
            let coverage = consistency::test(formula, &draft.log, &landmarks, &mut draft.script, &draft.budget)?;
            if let Some(position) = coverage.contradiction {
                return Err(formula.refuted(format!("the moves from {position} contradict that")));
            }
            landmarks.retain(|&landmark| landmark as u64 >= coverage.largest_complete);
            if coverage.positions > 0 {
                let (positions, largest) = (plural(coverage.positions, "position"), coverage.largest);
                tests +=
                    &format!(" It agreed with itself one move later at {positions}, with numbers up to {largest}.");
            }
        }
        if let Some(landmark) = landmarks.first() {
            return Err(formula.refuted(format!("no test got past the number {landmark} in the rule")));
        }
    }
    let mut remarks = vec![format!("{} It rests on a formula: {}.", draft.title(), formula.sentence())];
    remarks.extend([formula.discovery.grounds().to_owned(), tests, draft.estimate(load.cost, load.inputs)]);
    let text = answers::program(draft, formula, load, updates.as_ref(), &remarks)?;
    let discovery = Some(formula.discovery.clone());
    Ok(Submission {
        text,
        remarks,
        formula: Some(formula.sentence().to_owned()),
        discovery,
        evidence,
        cost: Some(load.cost),
    })
}

/// The shape of the positions, if the discovery for integers can take them, or else why not.
fn shape_for_integers(draft: &Draft) -> Result<Shape> {
    let names = draft.outline.library_names(&["main"]);
    if let Some(name) = ["score", "winning_moves", "gain"]
        .into_iter()
        .find(|name| names.contains(name))
        .or(draft.method.has_points.then_some("gain"))
    {
        return Err(decline(format!("none is sought for a problem that uses `{name}`")));
    }
    if draft.method.cycles == Cycles::Seen {
        return Err(decline("none is sought where play can go on for ever"));
    }
    if let Some(name) = &draft.log.obstacle {
        return Err(decline(format!("formulas take only integers for constants, and `{name}` is something else")));
    }
    Shape::new(&draft.log, draft.script.parameters()).map_err(decline)
}

/// A formula from whole tables of small positions. If the search `is_enough`, only a plain one is worth having.
fn by_tables(draft: &mut Draft, is_enough: bool) -> Result<(Discovery, Submission)> {
    shape_for_integers(draft)?;
    search::solve_middling(draft)?;
    let shape = Shape::new(&draft.log, draft.script.parameters()).map_err(decline)?;
    let mut failure = decline("the search is as good");
    // A formula that also holds for the positions that only play reaches can be tested further.
    for (shape, is_quick) in shape.widened().map(|wide| (wide, true)).into_iter().chain([(shape, is_enough)]) {
        match attempt(candidate(draft, shape, is_quick))? {
            Ok(formula) if is_enough && formula.discovery.size() > PLAIN => {}
            Ok(formula) => match attempt(test(draft, &formula))? {
                Ok(submission) => return Ok((formula.discovery, submission)),
                Err(error) => failure = error,
            },
            Err(error) if !failure.to_string().starts_with("in small") => failure = error,
            Err(_) => {}
        }
    }
    Err(failure)
}

/// Tries whole tables and samples of valid inputs, the likelier first. Tables show periods, digits and recurrences in
/// one or two numbers; samples cope with any shape, and with many numbers.
fn by_either<T>(
    draft: &mut Draft,
    of_tables: fn((Discovery, Submission)) -> T,
    by_samples: fn(&mut Draft, Effort) -> Result<T>,
) -> Result<T> {
    let Ok(shape) = shape_for_integers(draft) else { return by_samples(draft, Effort::Thorough) };
    let is_few = !shape.is_list() && shape.numbers() + draft.log.names.len() <= 2;
    let tables_first = is_few || Updates::find(&draft.outline).is_some();
    let effort = if shape.is_list() { Effort::Thorough } else { Effort::Usual };
    let mut failure: Option<Error> = None;
    for is_by_tables in [tables_first, !tables_first] {
        match attempt(if is_by_tables { by_tables(draft, false).map(of_tables) } else { by_samples(draft, effort) })? {
            Ok(found) => return Ok(found),
            Err(error) => failure = failure.filter(|first| first.to_string().starts_with("in small")).or(Some(error)),
        }
    }
    Err(failure.unwrap_or_else(|| decline("none was found")))
}

/// A submission by formula. If the search `is_enough`, only a plain formula is worth having.
pub(super) fn plan(draft: &mut Draft, is_enough: bool) -> Result<Submission> {
    if is_enough {
        by_tables(draft, true).map(|found| found.1)
    } else {
        by_either(draft, |found| found.1, structured::plan)
    }
}

/// The formula for what `main` asks.
pub(super) fn discover(draft: &mut Draft) -> Result<Discovery> {
    by_either(
        draft,
        |found| found.0,
        |draft, effort| Ok(structured::find(draft, effort)?.into_discovery(&draft.name, Vec::new())),
    )
}
