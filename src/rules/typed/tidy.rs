//! Removes the blocks and temporaries that the translation made in case they were needed.

use super::form::*;
use super::types::Type;
use super::walk::*;
use super::writes::Surroundings;

pub(super) fn tidy(body: &mut Vec<Statement>, variables: &[Variable], surroundings: Surroundings<'_>) {
    simplify_jumps(body);
    let mut tidier = Tidier { variables, surroundings, mentions: vec![0; variables.len()] };
    each_expression(body, &mut |each| {
        if let Term::Variable(variable) = each.term {
            tidier.mentions[variable] += 1;
        }
    });
    tidier.block(body);
    each_statement_mut(body, &mut |statement| {
        if let Action::If(test, then, otherwise) = &mut statement.action
            && then.is_empty()
        {
            *test = test.clone().negated();
            std::mem::swap(then, otherwise);
        }
    });
}

fn retarget(block: &mut [Statement], from: Label, to: &Action) {
    each_statement_mut(block, &mut |statement| {
        if statement.action == Action::Break(from) {
            statement.action = to.clone();
        }
    });
}

/// Removes `jump` wherever nothing would run after it anyway.
fn drop_last(block: &mut Vec<Statement>, jump: &Action) {
    match block.last_mut().map(|last| &mut last.action) {
        Some(Action::If(_, then, otherwise)) => [then, otherwise].into_iter().for_each(|inner| drop_last(inner, jump)),
        Some(Action::Block(_, inner)) => drop_last(inner, jump),
        Some(action) if action == jump => drop(block.pop()),
        _ => {}
    }
}

/// Makes `jump` take the place of leaving a block or a loop that ends `block`.
fn retarget_last(block: &mut [Statement], jump: &Action) {
    match block.last_mut().map(|last| &mut last.action) {
        Some(Action::If(_, then, otherwise)) => {
            [then, otherwise].into_iter().for_each(|inner| retarget_last(inner, jump))
        }
        Some(Action::Block(label, inner)) => {
            retarget(inner, *label, jump);
            retarget_last(inner, jump);
        }
        _ => {}
    }
}

/// Makes a `Break` of the block around `block` leave the loop that ends it.
fn break_last_loop(block: &mut [Statement], outer: Label) {
    match block.last_mut().map(|last| &mut last.action) {
        Some(Action::If(_, then, otherwise)) => [then, otherwise].into_iter().for_each(|it| break_last_loop(it, outer)),
        Some(Action::While(label, _, body) | Action::For(label, _, _, body)) => {
            retarget(body, outer, &Action::Break(*label))
        }
        _ => {}
    }
}

/// Turns `if c: ...; break` and what follows it into `if c: ... else: ...`.
fn nest_after_break(block: &mut Vec<Statement>, label: Label) {
    let breaks = |inner: &[Statement]| inner.last().is_some_and(|last| last.action == Action::Break(label));
    let found =
        block.iter().position(|it| matches!(&it.action, Action::If(_, then, rest) if breaks(then) && rest.is_empty()));
    if let Some(place) = found {
        let mut rest = block.split_off(place + 1);
        nest_after_break(&mut rest, label);
        if let Action::If(_, _, otherwise) = &mut block[place].action {
            *otherwise = rest;
        }
    }
}

fn simplify_jumps(block: &mut Vec<Statement>) {
    for mut statement in std::mem::take(block) {
        if let Action::While(label, _, body) | Action::For(label, _, _, body) = &mut statement.action {
            retarget_last(body, &Action::Continue(*label));
            drop_last(body, &Action::Continue(*label));
        }
        if let Action::Block(label, body) = &mut statement.action {
            retarget_last(body, &Action::Break(*label));
        }
        statement.blocks_mut().into_iter().for_each(simplify_jumps);
        let Action::Block(label, body) = &mut statement.action else {
            block.push(statement);
            continue;
        };
        let jump = Action::Break(*label);
        nest_after_break(body, *label);
        drop_last(body, &jump);
        break_last_loop(body, *label);
        if any_statement(body, &|inner| inner.action == jump) { block.push(statement) } else { block.append(body) }
    }
}

/// Whether a place is as cheap to name again as a variable is.
fn is_alias(place: &Expression) -> bool {
    match &place.term {
        Term::Convert(inner) => matches!(inner.ty, Type::Sequence(..)) && is_alias(inner),
        _ => place.as_root().is_some(),
    }
}

struct Tidier<'t> {
    variables: &'t [Variable],
    surroundings: Surroundings<'t>,
    mentions: Vec<usize>,
}

impl Tidier<'_> {
    fn block(&mut self, block: &mut Vec<Statement>) {
        block.iter_mut().flat_map(Statement::blocks_mut).for_each(|inner| self.block(inner));
        for place in (0..block.len()).rev() {
            let (first, rest) = block[place..].split_at_mut(1);
            if let Action::Assign(Expression { term: Term::Variable(variable), .. }, value) = &first[0].action
                && self.variables[*variable].is_temporary
                && let Some(users) = self.users(*variable, value, rest)
            {
                each_expression_mut(&mut rest[..users], &mut |each| {
                    if each.term == Term::Variable(*variable) {
                        *each = value.clone();
                    }
                });
                if let Some((Root::Variable(other), _)) = value.place().filter(|_| is_alias(value)) {
                    self.mentions[other] = self.mentions[other] + self.mentions[*variable] - 2;
                }
                block.remove(place);
            }
        }
    }

    fn has_effects(&self, value: &Expression) -> bool {
        match value.term {
            Term::Call(function, _) => !self.surroundings.functions[function].is_empty(),
            _ => matches!(value.term, Term::Read(..)),
        }
    }

    /// If a temporary can be replaced by its value, how many of the statements after its assignment that concerns.
    fn users(&self, variable: VariableId, value: &Expression, rest: &[Statement]) -> Option<usize> {
        let (root, uses) = (Root::Variable(variable), self.mentions[variable] - 1);
        if let Some((source, _)) = value.place().filter(|_| is_alias(value)) {
            let (mut seen, mut users) = (0, 0);
            while seen < uses {
                seen += count_mentions(rest.get(users..=users)?, root);
                users += 1;
            }
            let writes = self.surroundings.writes(&rest[..users]);
            // A string or a tuple that is still being built is not the value that was taken from it.
            let is_kept = !writes.assigned.contains(&source)
                && !writes.assigned.contains(&root)
                && (value.ty.holds_mutable()
                    || !writes.changed.contains_key(&source) && !writes.changed.contains_key(&root));
            return is_kept.then_some(users);
        }
        let is_made =
            |value: &Expression| value.operands().is_empty() && value.as_root().is_none() && !self.has_effects(value);
        // Starting another variable off does not disturb the value.
        let is_start = |it: &&Statement| {
            matches!(&it.action, Action::Assign(target, first)
            if is_made(first) && matches!(target.term, Term::Variable(other) if !value.mentions(Root::Variable(other))))
        };
        let skipped = if self.has_effects(value) { 0 } else { rest.iter().take_while(is_start).count() };
        let next = rest.get(skipped).filter(|_| uses == 1)?;
        if let Action::If(_, then, _) = &next.action
            && is_made(value)
        {
            let is_stored = matches!(&then[..], [Statement { action: Action::Assign(_, stored), .. }] if stored.as_root() == Some(root));
            return is_stored.then_some(skipped + 1);
        }
        let own = next.expressions();
        let place = own.iter().position(|each| each.mentions(root))?;
        let is_sound = match &next.action {
            Action::Assign(target, whole) if self.has_effects(value) => {
                target.as_root().is_some() && whole.as_root() == Some(root)
            }
            _ if self.has_effects(value) => false,
            Action::While(..) => false,
            Action::Assign(target, _) if place == 0 => target.place()?.0 != root,
            Action::Change(container, _) if place == 0 => container.place()?.0 != root,
            Action::Change(container, _) => value.ty.is_scalar() || !value.mentions(container.place()?.0),
            Action::Assign(_, whole) | Action::Evaluate(whole) => value.ty.is_scalar() || !self.has_effects(whole),
            Action::For(_, _, Source::Items(_), body) => {
                let writes = self.surroundings.writes(body);
                !writes.changed.contains_key(&root) && !self.surroundings.disturbs(&writes, value)
            }
            _ => true,
        };
        is_sound.then_some(skipped + 1)
    }
}

/// Drops the variables that are never named, and gives integers to the types that no value has reached.
pub(super) fn settle(function: &mut Function) {
    let mut is_used: Vec<bool> = (0..function.variables.len()).map(|place| place < function.parameters).collect();
    each_expression(&function.body, &mut |each| {
        if let Term::Variable(variable) = each.term {
            is_used[variable] = true;
        }
    });
    each_statement(&function.body, &mut |statement| {
        if let Action::For(_, variable, ..) = statement.action {
            is_used[variable] = true;
        }
    });
    let mut count = 0;
    let places: Vec<usize> = is_used.iter().map(|&is_used| (count, count += usize::from(is_used)).0).collect();
    let mut kept = is_used.into_iter();
    function.variables.retain(|_| kept.next() == Some(true));
    function.variables.iter_mut().for_each(|variable| variable.ty = variable.ty.settled());
    function.result = function.result.settled();
    each_expression_mut(&mut function.body, &mut |each| {
        each.ty = each.ty.settled();
        if let Term::Variable(variable) = &mut each.term {
            *variable = places[*variable];
        }
    });
    each_statement_mut(&mut function.body, &mut |statement| {
        if let Action::For(_, variable, ..) = &mut statement.action {
            *variable = places[*variable];
        }
    });
}
