//! Writes a submission whose questions a formula answers.

use super::shape::Role;
use super::{Formula, Load};
use crate::discover::{Code, Language};
use crate::judge::emit::cpp::Translated;
use crate::judge::emit::draft::Draft;
use crate::judge::emit::edits::Edits;
use crate::judge::emit::outline::Outline;
use crate::judge::emit::template::{Template, defined_names};
use crate::judge::emit::updates::{POSITION_FUNCTIONS, Updates};
use crate::judge::emit::{decline, python};
use crate::theory::Result;

const PYTHON: &str = include_str!("answers.py");
const CPP: &str = include_str!("answers.cpp");

/// The file without the functions that only the rule needs, and without those in `provided`.
pub(super) fn without_rule(outline: &Outline, provided: &[&str]) -> Result<String> {
    let mut entries = vec!["main"];
    let statements = outline.items.iter().filter(|item| item.function.is_none());
    entries.extend(statements.flat_map(|item| &item.mentions).map(String::as_str));
    let (needed, mut edits) = (outline.needed_by(&entries), Edits::default());
    for item in &outline.items {
        let (Some(name), is_needed) = (&item.function, needed.iter().any(|own| own.range == item.range)) else {
            continue;
        };
        if is_needed && ["moves", "start"].contains(&name.as_str()) {
            return Err(decline(format!("`main` calls `{name}` itself")));
        }
        if !is_needed || provided.contains(&name.as_str()) {
            edits.remove_statement(&outline.text, item.range.clone());
        }
    }
    Ok(edits.apply_to_all(&outline.text))
}

/// The translation takes the fields of a position from `moves`, and has no other use for it where a formula answers.
pub(super) fn stub_moves(signature: &str, is_partizan: bool) -> String {
    let player = match is_partizan {
        true if signature.contains('*') => ", player",
        true => ", *, player",
        false => "",
    };
    format!("\n\ndef moves({signature}{player}):\n    return ()\n")
}

pub(super) fn program(
    draft: &Draft,
    formula: &Formula,
    load: Load,
    updates: Option<&Updates>,
    remarks: &[String],
) -> Result<String> {
    let rewritten = updates.map(|updates| Outline::new(&updates.with_position(&draft.outline, true))).transpose()?;
    let outline = rewritten.as_ref().unwrap_or(&draft.outline);
    let code = formula.discovery.code_for(load.target(draft.language, updates.is_some()))?;
    if let Some(warning) =
        code.warnings.iter().find(|warning| warning.contains("overflow") || warning.contains("each update"))
    {
        return Err(formula.refuted(warning));
    }
    let mut template = draft.method.template(outline, &["main"]);
    template.set("asks", false);
    template.set("outcome_names", template.holds("outcome | WIN | LOSS | DRAW"));
    template.set("by_position", updates.is_some());
    template.set("by_word", formula.shape.arguments.iter().any(|argument| matches!(argument.1, Role::Word(_))));
    template.set("has_values", formula.has_values && template.holds("value | split"));
    match draft.language {
        Language::Python => in_python(outline, formula, &code, template, remarks),
        _ => in_cpp(draft, outline, formula, &code, template, remarks),
    }
}

/// The formula's definitions, without the values that it would give the constants.
fn definitions(code: &Code) -> impl Iterator<Item = &str> {
    let sets_constant =
        |part: &&str| code.constants.first().is_some_and(|name| part.starts_with(&format!("{name} = ")));
    code.definitions.iter().map(String::as_str).filter(move |part| !part.is_empty() && !sets_constant(part))
}

fn in_python(
    outline: &Outline,
    formula: &Formula,
    code: &Code,
    mut template: Template,
    remarks: &[String],
) -> Result<String> {
    let arguments = &formula.shape.arguments;
    let given = formula.constants.iter().chain(arguments.iter().filter(|own| own.1 == Role::Setting).map(|own| &own.0));
    let differing = Vec::from_iter(code.constants.iter().zip(given).filter(|(own, given)| own != given));
    let mut settings = Vec::from_iter(differing.iter().map(|(own, _)| format!("    global {own}\n")));
    settings.extend(differing.iter().map(|(own, given)| format!("    {own} = {given}\n")));
    let number = |(name, role): &(String, Role)| match role {
        Role::Number => Some(name.clone()),
        Role::List => Some(format!("*{name}")),
        Role::Word(alphabet) => Some(format!("*map(\"{alphabet}\".index, {name})")),
        Role::Setting | Role::Fixed(_) => None,
    };
    template.define("settings\n", settings.concat());
    template.define("signature", formula.shape.signature());
    template.define("numbers", Vec::from_iter(arguments.iter().filter_map(number)).join(", "));
    let own = python::embedded(&Vec::from_iter(definitions(code)).join("\n\n\n"), &code.imports)?;
    let answers = format!("{own}\n\n\n{}", template.render(PYTHON));
    let mut shared = Vec::from_iter(formula.constants.iter().map(String::as_str));
    shared.extend(POSITION_FUNCTIONS);
    let provided = if template.holds("by_position") { &POSITION_FUNCTIONS[..] } else { &[] };
    python::program(&Outline::new(&without_rule(outline, provided)?)?, &template, &answers, &shared, remarks)
}

fn in_cpp(
    draft: &Draft,
    outline: &Outline,
    formula: &Formula,
    code: &Code,
    mut template: Template,
    remarks: &[String],
) -> Result<String> {
    let text = without_rule(outline, &[])? + &stub_moves(&formula.shape.signature(), formula.is_partizan);
    let provided = if template.holds("by_position") { &POSITION_FUNCTIONS[..] } else { &[] };
    let mut reserved = Vec::from_iter(defined_names(CPP).into_iter().filter(|name| !POSITION_FUNCTIONS.contains(name)));
    reserved.push("formula");
    let translated = Translated::new(&draft.rule(&text), &reserved, provided)?;
    let fields = || {
        formula
            .shape
            .arguments
            .iter()
            .zip(&translated.fields.declared)
            .map(|(own, field)| (&own.1, format!("state.{}", field.0)))
    };
    let global =
        |name: &String| translated.globals.iter().find(|global| global.0 == *name).map(|global| global.1.clone());
    let given = formula
        .constants
        .iter()
        .map(global)
        .chain(fields().filter(|own| *own.0 == Role::Setting).map(|own| Some(own.1)));
    let settings =
        code.constants.iter().zip(given).filter_map(|(own, given)| Some(format!("    formula::{own} = {};\n", given?)));
    let number = |(role, field): (&Role, String)| match role {
        Role::Number => Some(field),
        Role::List => Some(format!("formula::List({field}.begin(), {field}.end())")),
        Role::Word(alphabet) => Some(format!("places_in(\"{alphabet}\", {field})")),
        Role::Setting | Role::Fixed(_) => None,
    };
    template.define("settings\n", String::from_iter(settings));
    template.define("numbers", Vec::from_iter(fields().filter_map(number)).join(", "));
    let own = Vec::from_iter(definitions(code)).join("\n\n");
    let answers = format!("namespace formula {{\n\n{own}\n\n}}  // namespace formula\n\n{}", template.render(CPP));
    Ok(translated.program(&template, &code.imports, &answers, remarks))
}
