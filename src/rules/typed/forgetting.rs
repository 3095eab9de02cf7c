//! Makes `main` forget its answers whenever it changes a global that the rule reads, as `constants(...)` does.

use std::collections::BTreeSet;

use super::form::*;
use super::walk::{Root, count_mentions, each_expression};

pub(super) fn insert(program: &mut Program) {
    let (Some(game), Some(problem)) = (&program.game, &program.problem) else { return };
    let (mut of_rule, mut pending, mut watched) = (BTreeSet::from([game.moves]), vec![game.moves], BTreeSet::new());
    while let Some(function) = pending.pop() {
        each_expression(&program.functions[function].body, &mut |each| match each.term {
            Term::Call(callee, _) if of_rule.insert(callee) => pending.push(callee),
            Term::Global(global)
                if program.globals[global].changes && !program.globals[global].name.starts_with('@') =>
            {
                watched.insert(Root::Global(global));
            }
            _ => {}
        });
    }
    for id in (0..program.functions.len()).filter(|id| !of_rule.contains(id) && *id != problem.setup) {
        let mut body = std::mem::take(&mut program.functions[id].body);
        if watched.iter().any(|&global| count_mentions(&body, global) > 0) {
            let functions = &program.functions;
            let is_watched = |place: &Expression, is_changed: bool| match place.place() {
                Some((Root::Variable(variable), depth)) => {
                    functions[id].variables[variable].is_reference && (is_changed || depth > 0)
                }
                other => other.is_some_and(|(global, _)| watched.contains(&global)),
            };
            let passes = |value: &Expression| {
                matches!(&value.term, Term::Call(callee, arguments)
                if arguments.iter().zip(&functions[*callee].variables).any(|(place, own)| own.is_reference && is_watched(place, true)))
            };
            follow(&mut body, &|action| match action {
                Action::Assign(place, value) => is_watched(place, false) || passes(value),
                Action::Change(place, _) => is_watched(place, true),
                Action::Evaluate(value) => passes(value),
                _ => false,
            });
        }
        program.functions[id].body = body;
    }
}

/// Puts a `Forget` after each action that passes `test`.
fn follow(block: &mut Vec<Statement>, test: &dyn Fn(&Action) -> bool) {
    for mut statement in std::mem::take(block) {
        statement.blocks_mut().into_iter().for_each(|inner| follow(inner, test));
        let forget = test(&statement.action).then_some(Statement { span: statement.span, action: Action::Forget });
        block.extend([statement].into_iter().chain(forget));
    }
}
