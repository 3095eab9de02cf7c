//! Whether the body of a loop over a set can tell in which order the items come.

use std::collections::HashMap;

use super::form::*;
use super::types::Type;
use super::walk::{Root, count_mentions, each_statement};
use super::writes::Surroundings;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Order {
    Hidden,
    /// It shows only in the order of the moves.
    OfMoves,
    /// It shows in the order of the keys of a dictionary.
    OfKeys,
    Matters,
}

/// A way to update a variable that gives the same result in any order, if it is the only way in use.
#[derive(PartialEq)]
enum Update<'b> {
    Constant(&'b Term),
    Fold(Binary),
    Own,
    Add,
    Remove,
}

fn is_constant(value: &Expression) -> bool {
    matches!(value.term, Term::Integer(_) | Term::Text(_) | Term::None)
}

fn update<'b>(target: &Expression, value: &'b Expression) -> Option<(Update<'b>, usize)> {
    use Binary::*;
    let root = target.place()?.0;
    match &value.term {
        _ if is_constant(value) => Some((Update::Constant(&value.term), 1)),
        Term::Binary(operator @ (Add | Subtract | Multiply | And | Or | Xor | Min | Max | Gcd | Lcm), left, right) => {
            let is_sum = matches!(operator, Add | Subtract) && target.ty == Type::Int;
            let is_fold = **left == *target && !right.mentions(root) || **right == *target && *operator != Subtract;
            is_fold.then_some((Update::Fold(if is_sum { Add } else { *operator }), 2))
        }
        _ => None,
    }
}

impl Order {
    /// `is_local` tells the variables that carry nothing from one turn to the next, or out of the loop.
    pub(super) fn of(
        item: VariableId,
        body: &[Statement],
        surroundings: Surroundings<'_>,
        is_local: &dyn Fn(VariableId) -> bool,
    ) -> Self {
        let is_outside = |root: Root| !matches!(root, Root::Variable(variable) if is_local(variable));
        let (mut order, mut labels, mut exits) = (Self::Hidden, Vec::new(), Vec::new());
        // How each outside variable is updated, and how often the updates name it.
        let mut updates: HashMap<Root, (Update<'_>, usize)> = HashMap::new();
        each_statement(body, &mut |statement| {
            let writes = || surroundings.writes(std::slice::from_ref(statement));
            let (place, found) = match &statement.action {
                Action::While(label, ..) | Action::For(label, ..) | Action::Block(label, _) => {
                    return labels.push(*label);
                }
                Action::Break(label) | Action::Continue(label) if labels.contains(label) => return,
                Action::Return(value) if !is_constant(value) => return order = Self::Matters,
                exit @ (Action::Break(_) | Action::Continue(_) | Action::Return(_)) => return exits.push(exit),
                Action::Yield(_) => {
                    return order = order.max(if order == Self::OfKeys { Self::Matters } else { Self::OfMoves });
                }
                Action::If(..) | Action::Fail(_) => return,
                _ if !writes().talks && !writes().roots().any(is_outside) => return,
                // Each turn stores under its own key.
                Action::Assign(target @ Expression { term: Term::Index(_, key), .. }, _)
                    if key.term == Term::Variable(item) && target.place().is_some_and(|it| it.1 == 1) =>
                {
                    (target, Some((Update::Own, 1)))
                }
                Action::Assign(target, value) => (target, update(target, value)),
                Action::Change(items, Change::Push(_) | Change::Extend(_)) => (items, Some((Update::Add, 1))),
                Action::Change(items, Change::Remove(_)) if matches!(items.ty, Type::Set(..)) => {
                    (items, Some((Update::Remove, 1)))
                }
                _ => return order = Self::Matters,
            };
            let root = place.place().map(|place| place.0).filter(|&root| is_outside(root));
            let Some((root, (how, mentions))) = root.zip(found) else { return order = Self::Matters };
            if how == Update::Add && !matches!(place.ty, Type::Set(..)) {
                order = Self::Matters;
            } else if matches!(&place.term, Term::Index(outer, _) if matches!(outer.ty, Type::Dict(..))) {
                order = order.max(if order == Self::OfMoves { Self::Matters } else { Self::OfKeys });
            }
            match updates.get_mut(&root) {
                Some(known) if known.0 == how => known.1 += mentions,
                Some(_) => order = Self::Matters,
                None => drop(updates.insert(root, (how, mentions))),
            }
        });
        let is_read = updates.iter().any(|(&root, known)| count_mentions(body, root) != known.1);
        // A search may stop at any item that it finds, so long as all that it leaves behind is a flag.
        let leaves_flag = match (&exits[..], updates.keys().collect::<Vec<_>>().as_slice()) {
            (_, []) => exits.iter().all(|exit| *exit == exits[0]),
            ([exit], [flag]) => updates[*flag].1 == 1 && is_set_before(body, **flag, exit),
            _ => false,
        };
        if is_read || !(exits.is_empty() || leaves_flag && order == Self::Hidden) { Self::Matters } else { order }
    }
}

fn is_set_before(block: &[Statement], flag: Root, exit: &Action) -> bool {
    let sets = |action: &Action| matches!(action, Action::Assign(target, _) if target.as_root() == Some(flag));
    block.windows(2).any(|pair| sets(&pair[0].action) && pair[1].action == *exit)
        || block.iter().flat_map(Statement::blocks).any(|inner| is_set_before(inner, flag, exit))
}
