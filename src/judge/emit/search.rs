//! The plan by exact search: its check on small inputs, and its cost at the limits.

use super::cost::{Cost, Layout, Model};
use super::cpp::{self, Translated};
use super::draft::{Draft, End, Run, output_of};
use super::method::{Cycles, Route};
use super::rehearsal::{Counts, Extent, Halt};
use super::updates::Updates;
use super::{Submission, attempt, decline, python};
use crate::discover::Language;
use crate::rules::{Question, Script};
use crate::text::plural;
use crate::theory::{Budget, Error, ErrorKind, Evidence, Result};

const SMALL_INPUTS: u64 = 24;
const SMALLEST_CASES: u64 = 200;
const MOST_LARGE_INPUTS: usize = 24;
/// No more inputs are tried at the limits once the trial runs have done about this many nanoseconds of work.
const MOST_EFFORT: f64 = 3e9;

/// The model for runs whose cost does not matter, and which must only come to an end.
fn rough(draft: &Draft) -> Model {
    Model { method: draft.method, fields: None, bytes: f64::INFINITY }
}

/// Seconds of Python, for such a run.
fn at_most(seconds: f64) -> Cost {
    Cost { seconds, bytes: 1e9 }
}

/// Draws small inputs and solves them exactly. Gives whether the rule changed between questions without `constants`.
fn draw_small(draft: &mut Draft, count: u64) -> Result<bool> {
    let budget = draft.slice(0.25);
    let mut exact = draft.rule(&draft.outline.text).script(&[], &budget)?;
    let smallest = draft.inputs.smallest(SMALLEST_CASES)?;
    // Where an input holds one case, each costs a run of `main`, which may prepare a lot even for the smallest.
    let stride = smallest.len().div_ceil(2 * count as usize).max(1);
    let mut texts = Vec::from_iter(smallest.iter().step_by(stride).map(|drawn| drawn.text().to_owned()));
    for seed in (0..count).take_while(|&seed| seed < 4 || budget.check().is_ok()) {
        texts.push(draft.inputs.small(seed)?.text().to_owned());
    }
    let budget = draft.slice(0.25);
    let (may_go_stale, mut is_stale) = (draft.outline.constants.is_empty() || draft.outline.shares_globals(), false);
    for text in texts {
        let mut before = None;
        let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
            if may_go_stale {
                let now = (script.revision(), script.constants(budget)?);
                is_stale |= before.replace(now.clone()).is_some_and(|before| before.0 != now.0 && before.1 == now.1);
            }
            script.answer(question, budget)
        };
        match output_of(&mut exact, &text, &mut answerer, &budget) {
            Ok(output) => draft.small.push((text, output)),
            Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) && !draft.small.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(is_stale)
}

fn stale() -> Error {
    decline("`main` changes a global that the rule reads, and a submission would not forget its answers then")
        .with_hint("hand it to the rule with `constants(NAME=value)`")
}

/// Finds out whether play can come back to a position, by following every move in small inputs.
fn look_for_cycles(draft: &mut Draft) -> Result<()> {
    if draft.method.uses(Route::Values) && draft.method.conventions() == 0 || draft.method.has_points {
        return Ok(());
    }
    let (mut model, budget) = (rough(draft), draft.budget.clone());
    model.method.tries_misere_nim = false;
    for (text, _) in draft.small.clone() {
        if let End::Halted(Halt::Cycle) = draft.rehearse(&text, &model, at_most(0.2), true, &budget)?.end {
            draft.method.cycles = Cycles::Seen;
            break;
        }
    }
    Ok(())
}

/// Compares the search of the submission with the exact one. Gives the runs.
fn compare(draft: &mut Draft) -> Result<Vec<Counts>> {
    let (budget, mut runs) = (draft.budget.clone(), Vec::new());
    for (text, expected) in draft.small.clone() {
        let Run { counts, end } = draft.rehearse(&text, &rough(draft), at_most(2.0), false, &budget)?;
        match end {
            End::Printed(output) if output == expected => runs.push(counts),
            End::Printed(_) => {
                return Err(decline(format!("the search of a submission would be wrong for this input:\n{text}")));
            }
            End::Halted(Halt::Cycle) if draft.method.cycles != Cycles::Seen => {
                draft.method.cycles = Cycles::Seen;
                return compare(draft);
            }
            End::Halted(Halt::UnlikeNim) => {
                draft.method.tries_misere_nim = false;
                return compare(draft);
            }
            End::Halted(_) => {}
            End::Failed(error) => return Err(error),
        }
    }
    Ok(runs)
}

/// What both plans start with: settles the method, and checks it on small inputs.
pub(super) fn check(draft: &mut Draft) -> Result<()> {
    if draw_small(draft, SMALL_INPUTS)? {
        return Err(stale());
    }
    look_for_cycles(draft)?;
    let adds_up = draft.method.has_values() && draft.method.cycles == Cycles::Unseen;
    if let Some(updates) = Updates::find(&draft.outline).filter(|updates| updates.is_sum() && adds_up) {
        draft.rewrite(&updates.with_running_sum(&draft.outline))?;
    }
    compare(draft).map(drop)
}

/// Solves what it can of somewhat larger inputs, so that the log has their questions and answers.
pub(super) fn solve_middling(draft: &mut Draft) -> Result<()> {
    let (model, budget) = (rough(draft), draft.slice(0.3));
    for text in draft.middling()? {
        draft.rehearse(&text, &model, at_most(0.3), false, &budget)?;
    }
    Ok(())
}

/// The translation of the file, if the language needs one.
fn translate(draft: &Draft) -> Result<Option<Translated>> {
    let translated =
        (draft.language == Language::Cpp).then(|| Translated::new(&draft.rule(&draft.outline.text), &[], &[]));
    translated.transpose()
}

fn model(draft: &Draft, translated: Option<&Translated>) -> Model {
    Model { method: draft.method, fields: translated.map(|own| own.fields.clone()), bytes: draft.limits.bytes }
}

/// One layout for all the runs.
fn layout(model: &Model, runs: &[Counts]) -> Layout {
    let mut extent = Extent::default();
    runs.iter().for_each(|counts| extent.join(&counts.extent));
    let mut fullest = runs.iter().max_by_key(|counts| counts.most_held().states).cloned().unwrap_or_default();
    fullest.largest_answer = runs.iter().map(|counts| counts.largest_answer).max().unwrap_or(0);
    model.layout(&extent, &fullest)
}

fn write(
    draft: &Draft,
    translated: Option<Translated>,
    layout: &Layout,
    more: Vec<String>,
    cost: Option<Cost>,
) -> Result<Submission> {
    let (outline, method) = (&draft.outline, draft.method);
    let template = method.template(outline, &["main", "moves", "start"]);
    let searches = Some(method.description()).filter(|searches| !searches.is_empty());
    let grounds = searches
        .map_or("It asks nothing about the game.".to_owned(), |own| format!("It rests on the rule alone: {own}."));
    let remarks = [vec![format!("{} {grounds}", draft.title())], more].concat();
    let text = match translated {
        Some(translated) => translated.program(&template, &[], &cpp::search(&template, method, layout), &remarks),
        None => {
            let answers = if template.holds("asks") { python::search(&template) } else { String::new() };
            python::program(outline, &template, &answers, &["moves", "start"], &remarks)?
        }
    };
    Ok(Submission { text, remarks, formula: None, discovery: None, evidence: Evidence::Proved, cost })
}

fn checked(inputs: usize) -> String {
    format!("The method agreed with exact search on {}.", plural(inputs as u64, "small input"))
}

/// The search, whatever it costs.
pub(super) fn brute_force(draft: &mut Draft) -> Result<Submission> {
    let translated = translate(draft)?;
    // Inputs only serve to check it and to size its array, so it can do without them.
    if attempt(draw_small(draft, SMALL_INPUTS / 3))?.unwrap_or(false) {
        return Err(stale());
    }
    draft.method.tries_misere_nim = false;
    look_for_cycles(draft)?;
    let runs = compare(draft)?;
    let layout = layout(&model(draft, translated.as_ref()), &runs);
    if draft.method.cycles == Cycles::Unseen {
        draft.method.cycles = Cycles::Possible;
    }
    let purpose = "This is a brute force: nothing says that it is fast enough at the limits.";
    write(draft, translated, &layout, vec![format!("{} {purpose}", checked(runs.len()))], None)
}

/// The search, if it stays within the limits.
pub(super) fn plan(draft: &mut Draft) -> Result<Submission> {
    if draft.method.uses_misere_nim() {
        if let Ok(submission) = attempt(measured(draft, 0.4))? {
            return Ok(submission);
        }
        // The rule of misère Nim may fail. It also needs every move, where an outcome stops at the first that wins.
        draft.method.tries_misere_nim = false;
        compare(draft)?;
    }
    measured(draft, 0.9)
}

/// The search by the current method, whose trial runs may take `share` of the time that is left.
fn measured(draft: &mut Draft, share: f64) -> Result<Submission> {
    let (translated, budget) = (translate(draft)?, draft.slice(share));
    let (model, mut runs, mut effort) = (model(draft, translated.as_ref()), Vec::new(), 0.0);
    let (mut shortfall, mut is_at_limits) = (None, false);
    for index in 0..MOST_LARGE_INPUTS {
        let Some(input) = draft.largest(index)? else { continue };
        let Run { counts, end } = draft.rehearse(input.text(), &model, draft.allowed(), false, &budget)?;
        let cost = model.cost(&counts, &model.layout(&counts.extent, &counts));
        match end {
            End::Printed(_) if cost.is_within(draft.allowed()) => {}
            End::Halted(Halt::Cycle) if model.method.cycles == Cycles::Unseen && !model.method.has_points => {
                draft.method.cycles = Cycles::Seen;
                return measured(draft, 0.9);
            }
            End::Halted(Halt::Cycle) => return Err(decline("play can go on for ever, so there is no score or value")),
            // A run that the clock cuts short counts against the search only if it has become the dearest.
            End::Failed(error) if error.kind() == ErrorKind::Time && is_at_limits && has_dearer(&runs, &counts) => {
                break;
            }
            End::Failed(error) => return Err(failure(&error)),
            _ => return Err(too_dear(draft, cost, &counts)),
        }
        shortfall = shortfall.or(input.shortfall().map(String::from));
        is_at_limits |= input.shortfall().is_none() && index % 6 != 5;
        effort += super::cost::effort(&counts);
        runs.push(counts);
        // The costlier the runs, the fewer there is time for.
        if is_at_limits && effort > MOST_EFFORT * [3.0, 1.5, 1.0][runs.len().min(3) - 1] {
            break;
        }
    }
    if !is_at_limits {
        return Err(decline(format!(
            "its cost is unknown, since no input at the limits was found: {}",
            shortfall.unwrap_or_default()
        )));
    }
    let layout = layout(&model, &runs);
    let cost = runs.iter().fold(Cost::default(), |most, counts| most.max(model.cost(counts, &layout)));
    if !cost.is_within(draft.allowed()) {
        return Err(too_dear(draft, cost, &runs[0]));
    }
    let ends = draft.method.cycles == Cycles::Unseen && draft.method.conventions() > 0 && !draft.method.has_points;
    let ends = if ends { " Play is taken to end, as it did in all of them." } else { "" };
    let remarks = vec![checked(draft.small.len()) + ends, draft.estimate(cost, runs.len())];
    write(draft, translated, &layout, remarks, Some(cost))
}

/// Whether one of `runs` met as many positions and as many moves as `counts`.
fn has_dearer(runs: &[Counts], counts: &Counts) -> bool {
    runs.iter().any(|other| other.lookups >= counts.lookups && other.states >= counts.states)
}

/// Why a run at the limits did not reach its end.
pub(super) fn failure(error: &Error) -> Error {
    match error.kind() {
        ErrorKind::Time => decline("the time for the trial runs at the limits ran out"),
        _ => decline(format!("an input at the limits fails: {}", error.to_string().replace('\n', "\n    "))),
    }
}

fn too_dear(draft: &Draft, cost: Cost, counts: &Counts) -> Error {
    let excess = match () {
        () if cost.bytes > draft.limits.bytes => format!("it would outgrow {}", draft.limits.memory()),
        () if cost.seconds > draft.allowed().seconds => {
            format!("it would not keep well within {}", draft.limits.time())
        }
        () => "it is too much work to try out".to_owned(),
    };
    let (states, moves) = (plural(counts.states, "position"), plural(counts.lookups, "move"));
    decline(format!("at the limits {excess}; a trial run was given up after {states} and {moves}"))
}
