//! A submission whose questions are answered by formulas for positions of any shape.

use super::answers::{stub_moves, without_rule};
use super::{LARGE_INPUTS, Load};
use crate::discover::structured::{Cell, Effort, Input, Measure, Origin, Reading, Solution, Subject};
use crate::discover::{Code, Language};
use crate::judge::emit::cpp::Translated;
use crate::judge::emit::draft::{self, Draft, End};
use crate::judge::emit::outline::Outline;
use crate::judge::emit::rehearsal::Counts;
use crate::judge::emit::template::{Template, defined_names};
use crate::judge::emit::{Submission, cost, decline, python, search};
use crate::judge::problem::discover::{self, Reader, Tested, answer_to};
use crate::rules::{Question, Script};
use crate::theory::{Budget, Error, Evidence, Result};

const PYTHON: &str = include_str!("structured.py");
const CPP: &str = include_str!("structured.cpp");
/// The bytes of the lists that a formula has at one time, for each number of a position, in C++ and in Python.
const BYTES_PER_NUMBER: [f64; 2] = [48.0, 80.0];

pub(super) fn find(draft: &mut Draft, effort: Effort) -> Result<Tested> {
    let budget = draft.slice(0.85);
    // The search of the draft keeps what it has solved, which is of no use here.
    let mut script = draft.rule(&draft.outline.text).script(&[], &budget)?;
    discover::find(&mut script, &mut draft.inputs, &draft.outline.text, effort, &budget)
}

pub(super) fn plan(draft: &mut Draft, effort: Effort) -> Result<Submission> {
    let Tested { mut solution, grounds, largest } = find(draft, effort)?;
    let (sentences, definitions) = solution.sentences();
    let sentence = sentences.join("; ");
    let refuted = |reason: Error| decline(format!("in small positions {sentence}, but {reason}"));
    check_outputs(draft, &solution).map_err(refuted)?;
    let load = measure(draft, &mut solution).map_err(refuted)?;
    let meanings =
        if definitions.is_empty() { String::new() } else { format!(", where {}", definitions.join(" and ")) };
    let remarks = [
        format!("{} It rests on a formula: {sentence}{meanings}.", draft.title()),
        grounds.clone(),
        draft.estimate(load.cost, load.inputs),
    ];

    let code = solution.code(load.target(draft.language, false));
    if let Some(warning) = code.warnings.first() {
        return Err(refuted(decline(warning)));
    }
    let mut template = draft.method.template(&draft.outline, &["main"]);
    template.set("asks", false);
    template.set("outcome_names", template.holds("outcome | WIN | LOSS | DRAW"));
    template.set("by_sum", solution.shape.is_sum);
    solution.subjects().for_each(|subject| template.set(&format!("by_{}", subject.name()), true));
    let text = match draft.language {
        Language::Python => in_python(&draft.outline, &solution, &code, template, &remarks)?,
        _ => in_cpp(draft, &solution, &code, template, &remarks)?,
    };
    let evidence = Evidence::Conjectured { checked_to: largest };
    let discovery = Some(Tested { solution, grounds, largest }.into_discovery(&draft.name, Vec::new()));
    Ok(Submission {
        text,
        remarks: remarks.to_vec(),
        formula: Some(sentence),
        discovery,
        evidence,
        cost: Some(load.cost),
    })
}

/// Runs `main` on `text` with the formulas for its answers, for no longer than a submission may.
fn run(
    draft: &mut Draft,
    solution: &Solution,
    text: &str,
    load: &mut Load,
    is_signed: &mut bool,
) -> Result<(End, Counts)> {
    let (mut reader, mut counts) = (Reader::default(), Counts::default());
    let (allowed, is_python) = (draft.allowed(), draft.language == Language::Python);
    counts.note_input(text);
    let mut answerer = |question: &Question, script: &mut Script, budget: &Budget| {
        let (mut answers, mut words) = (Vec::new(), 0);
        for piece in reader.position(question, script, budget)?.pieces(solution.measure) {
            let record = piece
                .record(&solution.shape)
                .ok_or_else(|| Error::input("the formula is not for a position like this"))?;
            answers.push(
                solution.answer(&record).ok_or_else(|| Error::input("the formula is undefined here, or overflows"))?,
            );
            load.largest = load.largest.max(record.largest() as u64);
            load.longest = load.longest.max(record.length() as u64);
            *is_signed =
                *is_signed || record.numbers.iter().chain(record.lists.iter().flatten()).any(|&number| number < 0);
            words += record.length() + record.numbers.len();
        }
        counts.note_question(question);
        // Constants are read again for each question.
        counts.asked_words += words.saturating_sub(question.size()) as u64;
        let is_within = cost::by_formula(&counts, 1.0, is_python).is_within(allowed);
        let answer = answer_to(question, solution.measure, &answers)
            .ok_or_else(|| Error::input("the formula does not answer this question"));
        if is_within { answer } else { Err(decline("the questions are too many")) }
    };
    let end = draft::run(&mut draft.script, text, &mut answerer, (is_python, allowed.seconds), &draft.budget)?;
    counts.work = draft.script.work();
    Ok((end, counts))
}

/// Compares whole outputs with those of exact search.
fn check_outputs(draft: &mut Draft, solution: &Solution) -> Result<()> {
    for (text, expected) in draft.small.clone() {
        if !matches!(run(draft, solution, &text, &mut Load::default(), &mut false)?.0, End::Printed(output) if output == expected)
        {
            return Err(decline(format!(
                "that fails for the input {}",
                Vec::from_iter(text.split_whitespace().take(40)).join(" ")
            )));
        }
    }
    Ok(())
}

/// Runs `main` at the limits.
fn measure(draft: &mut Draft, solution: &mut Solution) -> Result<Load> {
    let (mut load, mut is_signed, is_python) =
        (Load::default(), solution.is_signed, draft.language == Language::Python);
    for index in 0..LARGE_INPUTS {
        let Some(input) = draft.largest(index)? else { continue };
        let (end, counts) = run(draft, solution, input.text(), &mut load, &mut is_signed)?;
        let mut cost = cost::by_formula(&counts, solution.steps(load.largest), is_python);
        cost.bytes += load.longest as f64 * BYTES_PER_NUMBER[usize::from(is_python)];
        (load.cost, load.inputs) = (load.cost.max(cost), load.inputs + 1);
        if input.shortfall().is_some() {
            // The numbers that will be asked about are not known, so they may be any.
            (load.largest, load.longest) = (load.largest.max(10_u64.pow(18)), load.longest.max(1_000_000));
        }
        match end {
            End::Printed(_) if load.cost.is_within(draft.allowed()) => {}
            End::Failed(error) => return Err(search::failure(&error)),
            _ => return Err(decline(format!("with it the program would not keep to {}", draft.limits))),
        }
    }
    solution.is_signed = is_signed;
    Ok(load)
}

fn in_python(
    outline: &Outline,
    solution: &Solution,
    code: &Code,
    mut template: Template,
    remarks: &[String],
) -> Result<String> {
    let mut arguments = vec!["*part".to_owned()];
    if solution.shape.is_sum {
        let column = |origin: &Origin| match origin {
            Origin::Argument(place) => Some(format!("[part[{place}] for part in parts]")),
            Origin::Rest(place) => Some(format!("[part[{place}:] for part in parts]")),
            _ => None,
        };
        arguments = solution.shape.variables.iter().filter_map(|variable| column(&variable.origin)).collect();
    }
    arguments.extend(solution.keywords().map(|variable| match &variable.origin {
        Origin::Constant(name) => format!("{}={name}", variable.name),
        Origin::Player => format!("{}=player", variable.name),
        _ => format!("{}=misere", variable.name),
    }));
    template.define("arguments", arguments.join(", "));
    let mut own = Vec::from_iter(code.definitions.iter().filter(|part| !part.is_empty()).cloned()).join("\n\n\n");
    for name in solution.subjects().map(Subject::name) {
        own = own.replace(&format!("def {name}("), &format!("def formula_{name}("));
    }
    let answers = format!("{}\n\n\n{}", python::embedded(&own, &code.imports)?, template.render(PYTHON));
    let shared = Vec::from_iter(outline.constants.iter().map(String::as_str));
    python::program(&Outline::new(&without_rule(outline, &[])?)?, &template, &answers, &shared, remarks)
}

/// The C++ for a number or a list that a formula takes.
fn argument(input: &Input, solution: &Solution, translated: &Translated) -> Option<String> {
    let whole = match &solution.shape.variables[input.variable].origin {
        Origin::Argument(place) | Origin::Rest(place) => {
            let field = &translated.fields.declared.get(*place)?.0;
            if solution.shape.is_sum { format!("of_parts(parts, &State::{field})") } else { format!("state.{field}") }
        }
        Origin::Constant(name) => translated.globals.iter().find(|global| global.0 == *name)?.1.clone(),
        Origin::Player => "player".to_owned(),
        Origin::Misere => "misere".to_owned(),
    };
    let whole = input.path.iter().fold(whole, |whole, index| format!("field_of<{index}>({whole})"));
    let cells = match input.reading {
        Reading::Number => return Some(format!("ll({whole})")),
        Reading::Height => return Some(format!("ll({whole}.size())")),
        Reading::Width => return Some(format!("width_of({whole})")),
        Reading::Rows | Reading::Columns => {
            return Some(format!("places_of_cells({whole}, {})", input.reading == Reading::Rows));
        }
        Reading::Items(_) | Reading::Cells(_) => format!("flattened({whole})"),
        Reading::Field(_, index, width) => format!("column_of(flattened({whole}), {index}, {width})"),
    };
    Some(if input.reading.cell() == Some(Cell::Digit) { format!("as_digits({cells})") } else { cells })
}

fn in_cpp(
    draft: &Draft,
    solution: &Solution,
    code: &Code,
    mut template: Template,
    remarks: &[String],
) -> Result<String> {
    let text = without_rule(&draft.outline, &[])?
        + &stub_moves(&solution.shape.parameters().join(", "), draft.method.is_partizan);
    let reserved = Vec::from_iter(defined_names(CPP).into_iter().chain(["formula"]));
    let translated = Translated::new(&draft.rule(&text), &reserved, &[])?;
    let arguments = solution.inputs().map(|input| argument(input, solution, &translated)).collect::<Option<Vec<_>>>();
    let is_plain =
        !["Nested", "std::optional", "std::monostate"].iter().any(|name| translated.translation.rule.contains(name));
    let arguments = arguments.filter(|arguments| is_plain || arguments.is_empty());
    let arguments = arguments
        .ok_or_else(|| decline("the C++ of its formula cannot read such positions").with_hint("Python can"))?
        .join(", ");
    for helper in ["of_parts", "field_of", "width_of", "places_of_cells", "flattened", "column_of", "as_digits"] {
        template.set(helper, arguments.contains(helper));
    }
    template.set("by_parts", solution.measure == Measure::Value);
    template.define("arguments", arguments);
    let own = Vec::from_iter(code.definitions.iter().filter(|part| !part.is_empty()).cloned()).join("\n\n");
    let answers = format!("namespace formula {{\n\n{own}\n\n}}  // namespace formula\n\n{}", template.render(CPP));
    let imports = [&code.imports[..], &["#include <tuple>".to_owned()]].concat();
    Ok(translated.program(&template, &imports, &answers, remarks))
}
