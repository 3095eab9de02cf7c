//! Which variables can refer to a container instead of copying it.

use std::collections::HashMap;

use super::form::*;
use super::walk::{Root, count_mentions, each_statement};

/// Whether a reference may hold a copy instead.
pub(super) fn can_copy(function: &Function, variable: VariableId) -> bool {
    let mut is_loop = false;
    each_statement(&function.body, &mut |it| {
        is_loop |= matches!(it.action, Action::For(_, own, ..) if own == variable)
    });
    function.variables[variable].is_reference && !is_loop
}

/// Marks each variable that is given a mutable place once, and used only in the rest of that block.
pub(super) fn propose_references(function: &mut Function) {
    let mut blocks = vec![&function.body];
    each_statement(&function.body, &mut |statement| blocks.extend(statement.blocks()));
    let mut assignments: HashMap<Root, usize> = HashMap::new();
    for statement in blocks.iter().copied().flatten() {
        if let Action::Assign(target, _) = &statement.action {
            target.as_root().inspect(|&root| *assignments.entry(root).or_default() += 1);
        }
    }
    for (block, place) in blocks.iter().flat_map(|block| (0..block.len()).map(move |place| (block, place))) {
        let variable = match &block[place].action {
            Action::For(_, variable, Source::Items(items), _) if items.place().is_some() => *variable,
            Action::Assign(Expression { term: Term::Variable(variable), ty }, value) if ty.holds_mutable() => {
                let root = Root::Variable(*variable);
                let is_local = || count_mentions(&block[place..], root) == count_mentions(&function.body, root);
                if value.place().is_none() || *variable < function.parameters || assignments[&root] > 1 || !is_local() {
                    continue;
                }
                *variable
            }
            _ => continue,
        };
        function.variables[variable].is_reference = function.variables[variable].ty.holds_mutable();
    }
}
