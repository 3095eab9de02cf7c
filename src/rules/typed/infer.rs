//! From the text of a rule to its typed form.

use ruff_python_ast::{Expr, ModModule};
use ruff_text_size::TextRange;

use super::form::{Program, Untyped};
use super::translate::{Goal, translate};
use super::types::Type;
use super::{aliases, disguises, forgetting};
use crate::rules::source::{Source, on_large_stack};

/// The type of the present value of a variable of the module, if it has one.
type GlobalTypes<'g> = &'g (dyn Fn(&str) -> Option<Type> + Sync);

/// `moves` and what it calls, for the positions that can be reached from one whose arguments have these types.
pub(in crate::rules) fn infer_game(
    source: &Source,
    arguments: &[Type],
    global: GlobalTypes<'_>,
) -> Result<Program, Untyped> {
    infer(source, &Goal::Game { types: arguments, are_fields: false, global })
}

/// The same, given a type for each field of the state.
#[cfg(feature = "native")]
pub(in crate::rules) fn infer_game_from(
    source: &Source,
    state: &[Type],
    global: GlobalTypes<'_>,
) -> Result<Program, Untyped> {
    infer(source, &Goal::Game { types: state, are_fields: true, global })
}

/// A program whose first function calls `name` on so many integers.
pub(in crate::rules) fn infer_function(
    source: &Source,
    name: &str,
    arguments: usize,
    global: GlobalTypes<'_>,
) -> Result<Program, Untyped> {
    infer(source, &Goal::Function { name, arguments, global })
}

/// A whole problem file, with the values of `--set`.
pub(in crate::rules) fn infer_problem(source: &Source, settings: &[(&str, &Expr)]) -> Result<Program, Untyped> {
    infer(source, &Goal::Problem(settings))
}

fn infer(source: &Source, goal: &Goal<'_>) -> Result<Program, Untyped> {
    let typed = |module: ModModule| {
        let mut program = translate(&module.body, goal)?;
        aliases::resolve(&mut program).map_err(|(span, name)| Untyped {
            span,
            reason: format!(
                "{name} may share a container that is changed through another name: copy it where it is shared"
            ),
        })?;
        disguises::resolve(&mut program)?;
        forgetting::insert(&mut program);
        Ok(program)
    };
    on_large_stack(|| source.parse().map(typed))
        .unwrap_or_else(|error| Err(Untyped { span: TextRange::default(), reason: error.to_string() }))
}
