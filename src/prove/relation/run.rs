//! Runs the statements of the typed form on terms in place of numbers, down all paths at once.

use std::cell::OnceCell;

use ruff_text_size::TextRange;

use super::value::{Item, Step, Value};
use crate::prove::logic::{Logic, Term};
use crate::rules::Closed;
use crate::rules::typed::{self, Action, Change, Expression, FunctionId, Label, Statement, Type};

/// The most statements to run, terms to build and calls to nest.
const MOST_STEPS: usize = 100_000;
const MOST_TERMS: usize = 200_000;
const DEEPEST: usize = 12;

/// Where control is: under which condition, and with which variables.
#[derive(Clone)]
pub(super) struct Branch {
    /// Since the start of the [`Scope`]. It may also hold where the rule has failed before.
    pub(super) path: Term,
    pub(super) variables: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Break(Label),
    Continue(Label),
    /// The result is in a last, extra variable.
    Return,
}

/// What one call, or one round of a loop, does besides changing its variables.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) moves: Vec<Item>,
    /// The conditions under which Python would raise an error, or never finish.
    pub(super) failures: Vec<Term>,
    pub(super) exits: Vec<(Destination, Branch)>,
}

pub(super) struct Run<'a> {
    pub(super) logic: &'a Logic,
    pub(super) closed: &'a Closed,
    pub(super) scope: Scope,
    /// The statement in hand.
    pub(super) span: TextRange,
    pub(super) globals: Vec<OnceCell<Value>>,
    steps: usize,
    depth: usize,
}

impl<'a> Run<'a> {
    pub(super) fn new(logic: &'a Logic, closed: &'a Closed) -> Self {
        let globals = vec![OnceCell::new(); closed.globals.len()];
        Self { logic, closed, scope: Scope::default(), span: TextRange::default(), globals, steps: 0, depth: 0 }
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<(T, Scope)> {
        let outer = std::mem::take(&mut self.scope);
        let result = work(self);
        let inner = std::mem::replace(&mut self.scope, outer);
        Ok((result?, inner))
    }

    pub(super) fn fail_if(&mut self, path: Term, condition: Term) {
        self.scope.failures.push(self.logic.all([path, condition]));
    }

    /// The result of a function, which is called where `path` holds.
    pub(super) fn call(&mut self, function: FunctionId, mut arguments: Vec<Value>, path: Term) -> Step<Value> {
        let (logic, function) = (self.logic, &self.closed.program.functions[function]);
        if function.variables.iter().any(|variable| variable.is_reference || variable.is_shared) {
            return Err("a container or a variable that is changed through another name");
        } else if self.depth == DEEPEST {
            return Err("a recursive function");
        }
        arguments.resize(function.variables.len(), Value::Unknown);
        arguments.push(Value::Fields(Vec::new()));
        let mut branch = Branch { path: logic.truth(true), variables: arguments };
        self.depth += 1;
        let ran = self.scoped(|this| this.catching(Destination::Return, &function.body, &mut branch));
        self.depth -= 1;
        let ((), scope) = ran?;
        self.scope.moves.extend(scope.moves.iter().map(|item| item.under(logic, &[], path)));
        self.fail_if(path, logic.any(scope.failures));
        Ok(branch.variables.pop().unwrap_or(Value::Unknown))
    }

    /// Runs a block, and lets control that leaves it for `destination` go on after it.
    pub(super) fn catching(&mut self, destination: Destination, block: &[Statement], branch: &mut Branch) -> Step<()> {
        let (path, first) = (branch.path, self.scope.exits.len());
        self.block(block, branch)?;
        self.catch(destination, path, first, branch);
        Ok(())
    }

    /// Merges into `branch` the exits for `destination` since the `first`, when control was on `path`.
    pub(super) fn catch(&mut self, destination: Destination, path: Term, first: usize, branch: &mut Branch) {
        let caught: Vec<_> = self.scope.exits.extract_if(first.., |exit| exit.0 == destination).collect();
        for (_, exit) in caught.into_iter().rev() {
            *branch = self.merge(exit.path, exit, branch.clone());
        }
        self.resume(path, first, branch);
    }

    /// Gives `branch` the plainest path: the one before, unless control has left since the `first` exit.
    fn resume(&self, path: Term, first: usize, branch: &mut Branch) {
        let logic = self.logic;
        if !logic.is_false(branch.path) {
            branch.path = logic.all(self.scope.exits[first..].iter().map(|exit| logic.not(exit.1.path)).chain([path]));
        }
    }

    /// Where either branch is reached, `condition` tells which. The path is left to `resume`.
    fn merge(&self, condition: Term, then: Branch, otherwise: Branch) -> Branch {
        if self.logic.is_false(then.path) {
            return otherwise;
        } else if self.logic.is_false(otherwise.path) {
            return then;
        }
        let pairs = then.variables.iter().zip(&otherwise.variables);
        Branch { variables: pairs.map(|(a, b)| Value::choice(self.logic, condition, a, b)).collect(), ..then }
    }

    /// Runs `work` where `condition` holds, and `otherwise` where it does not.
    pub(super) fn either(
        &mut self,
        condition: Term,
        branch: &mut Branch,
        work: impl FnOnce(&mut Self, &mut Branch) -> Step<()>,
        otherwise: &[Statement],
    ) -> Step<()> {
        let (logic, path, first) = (self.logic, branch.path, self.scope.exits.len());
        let mut then = Branch { path: logic.all([path, condition]), variables: branch.variables.clone() };
        branch.path = logic.all([path, logic.not(condition)]);
        if !logic.is_false(then.path) {
            work(self, &mut then)?;
        }
        self.block(otherwise, branch)?;
        *branch = self.merge(condition, then, branch.clone());
        self.resume(path, first, branch);
        Ok(())
    }

    pub(super) fn leave(&mut self, destination: Destination, branch: &mut Branch) {
        if !self.logic.is_false(branch.path) {
            self.scope.exits.push((destination, branch.clone()));
        }
        branch.path = self.logic.truth(false);
    }

    pub(super) fn spend(&mut self) -> Step<()> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.logic.len() > MOST_TERMS { Err("too many cases") } else { Ok(()) }
    }

    fn block(&mut self, block: &[Statement], branch: &mut Branch) -> Step<()> {
        for statement in block {
            if self.logic.is_false(branch.path) {
                break;
            }
            self.span = statement.span;
            self.spend()?;
            self.statement(&statement.action, branch)?;
        }
        Ok(())
    }

    fn statement(&mut self, action: &Action, branch: &mut Branch) -> Step<()> {
        match action {
            Action::Assign(place, value) => {
                let value = self.evaluate(value, branch)?;
                self.assign(place, value, branch)?;
            }
            Action::Change(place, change) => {
                let changed = self.changed(place, change, branch)?;
                self.assign(place, changed, branch)?;
            }
            Action::Evaluate(expression) => drop(self.evaluate(expression, branch)?),
            Action::If(test, then, otherwise) => {
                let condition = self.number(test, branch)?;
                self.either(condition, branch, |this, branch| this.block(then, branch), otherwise)?;
            }
            Action::While(label, test, body) => self.while_loop(*label, test, body, branch)?,
            Action::For(label, variable, source, body) => self.for_loop(*label, *variable, source, body, branch)?,
            Action::Block(label, body) => self.catching(Destination::Break(*label), body, branch)?,
            Action::Break(label) => self.leave(Destination::Break(*label), branch),
            Action::Continue(label) => self.leave(Destination::Continue(*label), branch),
            Action::Return(value) => {
                let value = self.evaluate(value, branch)?;
                branch.variables.pop();
                branch.variables.push(value);
                self.leave(Destination::Return, branch);
            }
            Action::Yield(made) => {
                let value = self.evaluate(made, branch)?;
                self.scope.moves.push(Item { variables: Vec::new(), guard: branch.path, value });
            }
            Action::Fail(_) => self.scope.failures.push(std::mem::replace(&mut branch.path, self.logic.truth(false))),
            Action::Print(_) | Action::Forget => return Err("output"),
        }
        Ok(())
    }

    fn assign(&mut self, place: &Expression, value: Value, branch: &mut Branch) -> Step<()> {
        let logic = self.logic;
        match &place.term {
            typed::Term::Variable(variable) => {
                branch.variables[*variable] = value;
                Ok(())
            }
            typed::Term::Index(container, index) if matches!(container.ty, Type::Sequence(..)) => {
                let (list, index) = (self.evaluate(container, branch)?, self.number(index, branch)?);
                let changed = list.by_shape(logic, |condition, list| {
                    let index = self.place_in(list.len(), index, logic.all([branch.path, condition]));
                    let own = |(old, at): (&Value, i128)| {
                        Value::choice(logic, logic.equal(index, logic.integer(at)), &value, old)
                    };
                    Ok(Some(Value::list(logic, list.iter().zip(0..).map(own))))
                })?;
                self.assign(container, changed, branch)
            }
            _ => Err("a change to a global, a dictionary or a field"),
        }
    }

    fn changed(&mut self, place: &Expression, change: &Change, branch: &Branch) -> Step<Value> {
        let (logic, old) = (self.logic, self.evaluate(place, branch)?);
        let reshaped = |result: &dyn Fn(Vec<Value>) -> Step<Vec<Value>>| {
            old.by_shape(logic, |_, list| Ok(Some(Value::list(logic, result(list)?))))
        };
        match (change, &place.ty) {
            (Change::Push(item), Type::Sequence(..) | Type::Set(..)) => {
                let added = vec![Item::always(logic, self.evaluate(item, branch)?)];
                Ok(self.extended(old.items(logic)?, added, &place.ty))
            }
            (Change::Extend(items), Type::Sequence(..) | Type::Set(..)) => {
                let added = self.items(items, branch)?;
                Ok(self.extended(old.items(logic)?, added, &place.ty))
            }
            (Change::Clear, _) => Ok(Value::Items(Vec::new())),
            (Change::Sort, Type::Sequence(_, item)) if is_ordered(item) => match old.items(logic)? {
                items if items.iter().any(|item| !item.variables.is_empty()) => Ok(old.clone()),
                _ => reshaped(&|list| Value::sorted(logic, list)),
            },
            (Change::Reverse, Type::Sequence(..)) => Ok(Value::Items(old.items(logic)?.into_iter().rev().collect())),
            (Change::Remove(index) | Change::Insert(index, _), Type::Sequence(..)) => {
                let index =
                    logic.constant(self.number(index, branch)?).ok_or("a change at an unknown place of a list")?;
                let item = if let Change::Insert(_, item) = change { Some(self.evaluate(item, branch)?) } else { None };
                reshaped(&|mut list| {
                    let index = if index < 0 { index + list.len() as i128 } else { index };
                    match &item {
                        Some(item) => list.insert(index.clamp(0, list.len() as i128) as usize, item.clone()),
                        None if (0..list.len() as i128).contains(&index) => drop(list.remove(index as usize)),
                        None => return Err("a removal from a list that may be too short"),
                    }
                    Ok(list)
                })
            }
            _ => Err("a change to a set, a string or a dictionary"),
        }
    }

    /// The items of a container in a loop over it. A set has no order.
    pub(super) fn items(&mut self, container: &Expression, branch: &Branch) -> Step<Vec<Item>> {
        let items = self.evaluate(container, branch)?.items(self.logic)?;
        let is_unordered = matches!(container.ty, Type::Set(..)) && self.closed.program.set_order.is_some();
        if is_unordered { Err("a result that depends on the order of a set") } else { Ok(items) }
    }

    /// An item that a set may hold already gets a variable, so that nothing counts it.
    pub(super) fn extended(&self, mut items: Vec<Item>, added: Vec<Item>, ty: &Type) -> Value {
        let logic = self.logic;
        for item in added {
            let is_new =
                |old: &Item| old.value.compare(logic, &item.value).is_ok_and(|(_, equal)| logic.is_false(equal));
            let is_apart = match ty {
                Type::Set(_, inner) => is_ordered(inner) && items.iter().all(is_new),
                _ => true,
            };
            items.push(if is_apart { item } else { item.under(logic, &[logic.variable(Some(0))], logic.truth(true)) });
        }
        Value::Items(items)
    }
}

/// Whether values of a type compare item by item.
pub(super) fn is_ordered(ty: &Type) -> bool {
    !ty.any(&|inner| matches!(inner, Type::Set(..) | Type::Dict(..) | Type::Move))
}
