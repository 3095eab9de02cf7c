//! How statements use their variables, and whether what a turn of a loop allocates can outlive that turn.

use foldhash::HashMap;

use crate::rules::typed::{
    Action, Change, Expression, Function, Label, Program, Source, Statement, Term, Type, Unary, VariableId,
};

fn unconverted(expression: &Expression) -> &Expression {
    match &expression.term {
        Term::Convert(inner) if matches!(inner.ty, Type::Sequence(..) | Type::Set(..)) => unconverted(inner),
        _ => expression,
    }
}

/// Whether an expression gives a container that nothing else refers to.
fn is_fresh(expression: &Expression) -> bool {
    matches!(
        unconverted(expression).term,
        Term::Build(_)
            | Term::Text(_)
            | Term::Repeat(..)
            | Term::Slice(..)
            | Term::Binary(..)
            | Term::Unary(Unary::Divisors | Unary::Factors | Unary::Digits | Unary::Keys, _)
    )
}

#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    mentions: usize,
    pub(super) assignments: usize,
    /// Whether it may be read before the statements have assigned it.
    is_input: bool,
    /// Whether it is assigned a container that may be someone else's.
    is_alias: bool,
    /// Whether its container is made to hold something newly allocated.
    grows: bool,
}

/// What some statements do.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) variables: Vec<Uses>,
    /// How many statements and expressions they have.
    pub(super) size: usize,
    /// Whether they have no loop, and make no container.
    pub(super) is_plain: bool,
    /// Whether they may store something newly allocated in a container that no variable of theirs names.
    leaks: bool,
}

/// Which variables are sure to have been assigned. Where control cannot reach, all have.
type Assigned = Vec<bool>;

fn meet(assigned: &mut Assigned, other: &Assigned) {
    assigned.iter_mut().zip(other).for_each(|(own, other)| *own &= other);
}

struct Survey<'a> {
    program: &'a Program,
    usage: Usage,
    assigned: Assigned,
    /// What holds at every `Break` of a label so far.
    at_breaks: HashMap<Label, Assigned>,
}

impl Usage {
    pub(super) fn of(statements: &[Statement], function: &Function, program: &Program) -> Self {
        let count = function.variables.len();
        let usage = Self { variables: vec![Uses::default(); count], is_plain: true, ..Self::default() };
        let mut survey = Survey { program, usage, assigned: vec![false; count], at_breaks: HashMap::default() };
        survey.statements(statements);
        survey.usage
    }

    /// Whether the statements may make a container grow that they did not make themselves.
    pub(super) fn changes_others(&self, function: &Function) -> bool {
        let mut variables = self.variables.iter().enumerate();
        self.leaks || variables.any(|(index, uses)| uses.grows && (uses.is_alias || index < function.parameters))
    }

    /// Whether all that this body of a loop allocates is garbage when the next turn begins. `whole` is the usage
    /// of its function. What a cache keeps is protected by the floor of the memory.
    pub(super) fn leaves_only_garbage(&self, whole: &Self, function: &Function) -> bool {
        let mut variables = self.variables.iter().zip(&whole.variables).zip(&function.variables).enumerate();
        !self.leaks
            && variables.all(|(index, ((uses, all), variable))| {
                let is_touched = uses.grows || (uses.assignments > 0 && !variable.ty.is_scalar());
                let is_local = uses.mentions == all.mentions && !uses.is_input && index >= function.parameters;
                !is_touched || (is_local && !(uses.grows && uses.is_alias))
            })
    }
}

impl Survey<'_> {
    fn read(&mut self, expression: &Expression) {
        self.usage.size += 1;
        self.usage.is_plain &= expression.ty.is_scalar() || !is_fresh(expression);
        match &expression.term {
            &Term::Variable(variable) => {
                self.usage.variables[variable].mentions += 1;
                self.usage.variables[variable].is_input |= !self.assigned[variable];
            }
            Term::Call(callee, arguments) => {
                let callee = &self.program.functions[*callee];
                for (argument, parameter) in arguments.iter().zip(&callee.variables) {
                    self.usage.leaks |= callee.has_effects && parameter.ty.holds_mutable();
                    if let (true, &Term::Variable(variable)) = (parameter.is_shared, &argument.term) {
                        self.usage.variables[variable].assignments += 2;
                        self.usage.leaks |= !parameter.ty.is_scalar();
                    }
                }
            }
            _ => {}
        }
        expression.operands().into_iter().for_each(|operand| self.read(operand));
    }

    fn assign(&mut self, variable: VariableId, is_fresh: bool) {
        let uses = &mut self.usage.variables[variable];
        uses.mentions += 1;
        uses.assignments += 1;
        uses.is_alias |= !is_fresh;
        self.assigned[variable] = true;
    }

    fn grow(&mut self, container: &Expression) {
        match unconverted(container).term {
            Term::Variable(variable) => self.usage.variables[variable].grows = true,
            Term::Global(_) => {}
            _ => self.usage.leaks = true,
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        self.usage.size += statements.len();
        statements.iter().for_each(|statement| self.action(&statement.action));
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Assign(Expression { term: Term::Variable(variable), .. }, value) => {
                self.read(value);
                self.assign(*variable, is_fresh(value));
            }
            Action::Assign(place, value) => {
                self.read(value);
                self.read(place);
                if let Term::Index(container, _) = &place.term
                    && (matches!(container.ty, Type::Dict(..)) || !value.ty.is_scalar())
                {
                    self.grow(container);
                }
            }
            Action::Change(place, change) => {
                self.read(place);
                match change {
                    Change::Push(value) | Change::Extend(value) | Change::Remove(value) => self.read(value),
                    Change::Insert(index, value) => [index, value].into_iter().for_each(|each| self.read(each)),
                    Change::Sort | Change::Reverse | Change::Clear => {}
                }
                if matches!(change, Change::Push(_) | Change::Extend(_) | Change::Insert(..)) {
                    self.grow(place);
                }
            }
            Action::Evaluate(value) | Action::Yield(value) => self.read(value),
            Action::If(condition, yes, no) => {
                self.read(condition);
                let before = self.assigned.clone();
                self.statements(yes);
                let after_yes = std::mem::replace(&mut self.assigned, before);
                self.statements(no);
                meet(&mut self.assigned, &after_yes);
            }
            Action::While(_, condition, body) => {
                self.read(condition);
                self.perhaps(None, body);
            }
            Action::For(_, variable, source, body) => {
                match source {
                    Source::Range(start, stop, step) => {
                        [start, stop, step].into_iter().for_each(|each| self.read(each))
                    }
                    Source::Items(items) => self.read(items),
                }
                self.perhaps(Some(*variable), body);
            }
            Action::Block(label, body) => {
                self.statements(body);
                self.at_breaks.remove(label).iter().for_each(|at_break| meet(&mut self.assigned, at_break));
            }
            Action::Break(label) => {
                meet(self.at_breaks.entry(*label).or_insert_with(|| self.assigned.clone()), &self.assigned);
                self.assigned.fill(true);
            }
            Action::Return(value) => {
                self.read(value);
                self.assigned.fill(true);
            }
            Action::Continue(_) | Action::Fail(_) => self.assigned.fill(true),
            Action::Print(_) | Action::Forget => {}
        }
    }

    /// The body of a loop, which may not run at all.
    fn perhaps(&mut self, variable: Option<VariableId>, body: &[Statement]) {
        self.usage.is_plain = false;
        let before = self.assigned.clone();
        variable.into_iter().for_each(|variable| self.assign(variable, false));
        self.statements(body);
        self.assigned = before;
    }
}
