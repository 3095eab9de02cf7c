//! Loops. A short one is written out. Any other becomes one round with an index, for which each variable that the
//! rounds change must have a closed form: it counts, doubles, halves, or goes through Fibonacci numbers.

use std::collections::BTreeMap;

use super::course::{Course, Index};
use super::run::{Branch, Destination, Run, Scope};
use super::value::{Item, Step, Value};
use crate::prove::logic::{Logic, Term};
use crate::rules::typed::walk::{Root, count_mentions, each_expression, each_statement};
use crate::rules::typed::{self, Action, Binary, Change, Expression, Label, Source, Statement, VariableId};

/// A loop is written out if it has just so many rounds, or at most `MOST_ROUNDS` and no plain closed form.
const FEW_ROUNDS: i128 = 8;
const MOST_ROUNDS: i128 = 256;

type Courses = BTreeMap<VariableId, Course>;

/// A loop, as its rounds see it.
#[derive(Clone, Copy)]
struct Loop<'b> {
    label: Label,
    /// That of a `while`.
    test: Option<&'b Expression>,
    /// That of a `for`.
    variable: Option<VariableId>,
    body: &'b [Statement],
}

/// The variables that a loop changes.
struct Changed {
    carried: Vec<VariableId>,
    /// Containers that it only adds to, and never reads.
    gathered: Vec<VariableId>,
}

impl Loop<'_> {
    fn changed(&self) -> Changed {
        let mut additions = BTreeMap::<VariableId, usize>::new();
        each_statement(self.body, &mut |statement| {
            if let Action::Assign(place, _) | Action::Change(place, _) = &statement.action
                && let Some((Root::Variable(variable), _)) = place.place()
            {
                let adds = matches!(statement.action, Action::Change(_, Change::Push(_) | Change::Extend(_)));
                *additions.entry(variable).or_default() += usize::from(adds && place.as_root().is_some());
            }
        });
        let is_gathered = |&variable: &VariableId| {
            let root = Root::Variable(variable);
            count_mentions(self.body, root) == additions[&variable]
                && !self.test.is_some_and(|test| test.mentions(root))
        };
        let (gathered, carried) = additions.keys().copied().partition(is_gathered);
        Changed { carried, gathered }
    }

    /// Whether the variable of a `for` is used as an exponent.
    fn raises(&self) -> bool {
        let mut raises = false;
        each_expression(self.body, &mut |expression| {
            if let typed::Term::Binary(Binary::Power | Binary::ShiftLeft | Binary::ShiftRight, _, exponent) =
                &expression.term
            {
                raises |= self.variable.is_some_and(|variable| exponent.mentions(Root::Variable(variable)));
            }
        });
        raises
    }
}

/// The numbers of a `range`.
#[derive(Clone, Copy)]
struct Progression {
    start: Term,
    stop: Term,
    step: i128,
}

impl Progression {
    fn holds(self, logic: &Logic, item: Term) -> Term {
        if self.step > 0 { logic.less(item, self.stop) } else { logic.less(self.stop, item) }
    }

    fn rounds(self, logic: &Logic) -> Term {
        let distance = logic.times(logic.subtract(self.stop, self.start), self.step.signum());
        logic.max(logic.quotient(logic.plus(distance, self.step.abs() - 1), self.step.abs()), logic.integer(0))
    }
}

impl Run<'_> {
    pub(super) fn while_loop(
        &mut self,
        label: Label,
        test: &Expression,
        body: &[Statement],
        branch: &mut Branch,
    ) -> Step<()> {
        let (logic, path, first) = (self.logic, branch.path, self.scope.exits.len());
        let own = Loop { label, test: Some(test), variable: None, body };
        // While the test is sure to hold, the loop may be one over constants.
        let mut is_over = false;
        for _ in 0..if matches!(test.term, typed::Term::Integer(_)) { 0 } else { MOST_ROUNDS } {
            let holds = self.number(test, branch)?;
            is_over = logic.is_false(holds) || logic.is_false(branch.path);
            if is_over || !logic.is_true(holds) {
                break;
            }
            self.catching(Destination::Continue(label), body, branch)?;
        }
        if !is_over {
            let courses = self.courses(own, branch)?;
            self.summarise(own, None, &courses, branch)?;
        }
        self.catch(Destination::Break(label), path, first, branch);
        Ok(())
    }

    pub(super) fn for_loop(
        &mut self,
        label: Label,
        variable: VariableId,
        source: &Source,
        body: &[Statement],
        branch: &mut Branch,
    ) -> Step<()> {
        let (path, first) = (branch.path, self.scope.exits.len());
        let own = Loop { label, test: None, variable: Some(variable), body };
        match source {
            Source::Range(start, stop, step) => {
                let (start, stop, step) =
                    (self.number(start, branch)?, self.number(stop, branch)?, self.number(step, branch)?);
                let step = self.logic.constant(step).filter(|&step| step != 0).ok_or("a range with an unknown step")?;
                self.over_range(own, Progression { start, stop, step }, branch)?;
            }
            Source::Items(items) => match self.items(items, branch)? {
                items if items.iter().all(|item| item.variables.is_empty()) => self.write_out(own, items, branch)?,
                items => self.in_any_order(own, &items, branch)?,
            },
        }
        self.catch(Destination::Break(label), path, first, branch);
        Ok(())
    }

    fn write_out(&mut self, own: Loop<'_>, items: Vec<Item>, branch: &mut Branch) -> Step<()> {
        for Item { guard, value, .. } in items {
            self.spend()?;
            let round = |this: &mut Self, branch: &mut Branch| {
                own.variable.into_iter().for_each(|variable| branch.variables[variable] = value.clone());
                this.catching(Destination::Continue(own.label), own.body, branch)
            };
            self.either(guard, branch, round, &[])?;
        }
        Ok(())
    }

    /// One round by itself. The containers that it only adds to start empty.
    fn round(&mut self, own: Loop<'_>, mut variables: Vec<Value>, item: Value) -> Step<(Branch, Scope)> {
        let logic = self.logic;
        own.changed().gathered.into_iter().for_each(|variable| variables[variable] = Value::Items(Vec::new()));
        own.variable.into_iter().for_each(|variable| variables[variable] = item.clone());
        self.scoped(|this| {
            let mut branch = Branch { path: logic.truth(true), variables };
            if let Some(test) = own.test {
                let ends = logic.not(this.number(test, &branch)?);
                let leave = |this: &mut Self, branch: &mut Branch| {
                    this.leave(Destination::Break(own.label), branch);
                    Ok(())
                };
                this.either(ends, &mut branch, leave, &[])?;
            }
            this.catching(Destination::Continue(own.label), own.body, &mut branch)?;
            Ok(branch)
        })
    }

    /// How each variable goes from round to round, found by running a round on unknown numbers.
    fn courses(&mut self, own: Loop<'_>, branch: &Branch) -> Step<Courses> {
        let (logic, carried, mut before) = (self.logic, own.changed().carried, branch.variables.clone());
        let unknown = || Value::Number(logic.unknown("a variable of a loop", &[]));
        for &variable in carried.iter().filter(|&&variable| branch.variables[variable].number().is_ok()) {
            before[variable] = unknown();
        }
        loop {
            let (after, _) = self.round(own, before.clone(), unknown())?;
            let after = if logic.is_false(after.path) { &before } else { &after.variables };
            let courses = Course::of_all(logic, &carried, &before, after);
            // The others may have seemed regular only because this container was taken to stay the same.
            let is_wrong = |&variable: &VariableId| {
                courses[&variable] == Course::Lost && matches!(before[variable], Value::Fields(_) | Value::Items(_))
            };
            let wrong: Vec<VariableId> = carried.iter().copied().filter(is_wrong).collect();
            if wrong.is_empty() {
                return Ok(courses);
            }
            wrong.into_iter().for_each(|variable| before[variable] = Value::Unknown);
        }
    }

    fn over_range(&mut self, own: Loop<'_>, range: Progression, branch: &mut Branch) -> Step<()> {
        let (logic, rounds) = (self.logic, range.rounds(self.logic));
        let most = logic.range(rounds).most.filter(|&most| most <= MOST_ROUNDS);
        if most.is_none_or(|most| most > if logic.constant(rounds).is_some() { FEW_ROUNDS } else { 1 }) {
            let courses = self.courses(own, branch);
            let is_idle = |(&variable, course): (&VariableId, &Course)| {
                *course == Course::Same || branch.variables[variable] == Value::Unknown
            };
            // A short list keeps its order and its length.
            let is_short_list = !own.changed().gathered.is_empty() && most <= Some(2 * FEW_ROUNDS);
            let is_plain =
                courses.as_ref().is_ok_and(|courses| courses.iter().all(is_idle)) && !own.raises() && !is_short_list;
            if most.is_none() || is_plain {
                return self.summarise(own, Some(range), &courses?, branch);
            }
        }
        let item = |round: i128| {
            let value = logic.plus(range.start, range.step * round);
            Item { variables: Vec::new(), guard: range.holds(logic, value), value: Value::Number(value) }
        };
        self.write_out(own, (0..most.unwrap_or(0)).map(item).collect(), branch)
    }

    fn summarise(
        &mut self,
        own: Loop<'_>,
        range: Option<Progression>,
        courses: &Courses,
        branch: &mut Branch,
    ) -> Step<()> {
        let (logic, path, gathered) = (self.logic, branch.path, own.changed().gathered);
        let rounds = range.map(|range| range.rounds(logic));
        let index = Index::new(logic, courses, own.raises(), rounds.and_then(|rounds| logic.range(rounds).most));
        let at = |index: &Index| {
            let mut variables = branch.variables.clone();
            for (&variable, course) in courses {
                variables[variable] = course.at(logic, index, variable, &branch.variables);
            }
            variables
        };
        let item = range.map(|range| logic.sum(0, [(range.start, 1), (index.count, range.step)]));
        let in_range = logic
            .all(range.zip(item).map(|(range, item)| range.holds(logic, item)).into_iter().chain([index.is_round]));
        let (end, scope) = self.round(own, at(&index), item.map_or(Value::Unknown, Value::Number))?;

        let variable = index.variable;
        let leaves = logic.all([in_range, logic.any(scope.exits.iter().map(|exit| exit.1.path))]);
        let reached = logic.all([path, in_range, logic.none_before(variable, leaves)]);
        self.scope.moves.extend(scope.moves.iter().map(|item| item.under(logic, &[variable], reached)));
        self.scope.failures.push(logic.exists(&[variable], logic.all([reached, logic.any(scope.failures)])));

        let mut after = rounds.map_or_else(|| branch.variables.clone(), |rounds| at(&index.after(logic, rounds)));
        for &container in &gathered {
            let mut items = branch.variables[container].items(logic)?;
            for end in scope.exits.iter().map(|exit| &exit.1).chain([&end]).filter(|end| !logic.is_false(end.path)) {
                let added = end.variables[container].items(logic)?;
                items.extend(added.iter().map(|item| item.under(logic, &[variable], logic.all([reached, end.path]))));
            }
            after[container] = Value::Items(items);
        }
        let last = || Some(logic.least(variable, leaves));
        for (destination, exit) in scope.exits {
            let mut variables: Vec<Value> =
                exit.variables.iter().map(|value| value.substituted(logic, variable, &last)).collect();
            gathered.iter().for_each(|&container| variables[container] = after[container].clone());
            self.leave(
                destination,
                &mut Branch { path: logic.exists(&[variable], logic.all([reached, exit.path])), variables },
            );
        }
        *branch = Branch { path: logic.all([path, logic.not(logic.exists(&[variable], leaves))]), variables: after };
        if range.is_none() {
            // The loop never ends.
            self.scope.failures.push(std::mem::replace(&mut branch.path, logic.truth(false)));
        }
        Ok(())
    }

    /// A loop over items whose order and repeats are not known, so that no round may depend on another.
    fn in_any_order(&mut self, own: Loop<'_>, items: &[Item], branch: &mut Branch) -> Step<()> {
        let (logic, path, Changed { carried, gathered }) = (self.logic, branch.path, own.changed());
        let items: Vec<Item> = items.iter().map(|item| item.renamed(logic)).collect();
        let rounds = loop {
            let round = |item: &Item| self.round(own, branch.variables.clone(), item.value.clone());
            let rounds = items.iter().map(round).collect::<Step<Vec<_>>>()?;
            let changes = |&variable: &VariableId| {
                let old = &branch.variables[variable];
                *old != Value::Unknown
                    && rounds.iter().any(|(end, _)| !logic.is_false(end.path) && end.variables[variable] != *old)
            };
            let lost: Vec<VariableId> = carried.iter().copied().filter(changes).collect();
            if lost.is_empty() {
                break rounds;
            }
            lost.into_iter().for_each(|variable| branch.variables[variable] = Value::Unknown);
        };

        let mut left: Option<(Destination, Branch)> = None;
        let is_quiet = gathered.is_empty() && rounds.iter().all(|(_, scope)| scope.moves.is_empty());
        for (item, (end, scope)) in items.iter().zip(rounds) {
            // The new variable stands for repeats, and for the order.
            let variables = [&item.variables[..], &[logic.variable(Some(0))]].concat();
            let guard = logic.all([path, item.guard]);
            self.scope.moves.extend(scope.moves.iter().map(|made| made.under(logic, &variables, guard)));
            self.scope.failures.push(logic.exists(&variables, logic.all([guard, logic.any(scope.failures)])));
            for &container in gathered.iter().filter(|_| !logic.is_false(end.path)) {
                let mut all = branch.variables[container].items(logic)?;
                all.extend(
                    end.variables[container].items(logic)?.iter().map(|added| added.under(logic, &variables, guard)),
                );
                branch.variables[container] = Value::Items(all);
            }
            for (destination, mut exit) in scope.exits {
                if !is_quiet || left.as_ref().is_some_and(|left| left.0 != destination) {
                    return Err("a loop over a list of unknown length that stops early");
                }
                // Any item may be the one that stops it, so only what all would leave alike is known.
                for (place, value) in exit.variables.iter_mut().enumerate() {
                    *value =
                        variables.iter().fold(value.clone(), |value, &own| value.substituted(logic, own, &|| None));
                    if left.as_ref().is_some_and(|left| left.1.variables[place] != *value) {
                        *value = Value::Unknown;
                    }
                }
                let stops = logic.exists(&variables, logic.all([guard, exit.path]));
                exit.path = logic.any(left.iter().map(|left| left.1.path).chain([stops]));
                left = Some((destination, exit));
            }
        }
        if let Some((destination, mut exit)) = left {
            branch.path = logic.all([path, logic.not(exit.path)]);
            self.leave(destination, &mut exit);
        }
        Ok(())
    }
}
