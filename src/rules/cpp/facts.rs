//! What the printer knows of the variables of a function: how they are used, and where to declare them.

use std::collections::HashMap;

use super::types::is_flat;
use crate::rules::typed::walk::{Root, any_statement, each_expression, each_statement};
use crate::rules::typed::*;

#[derive(Clone, Default)]
pub(super) struct Usage {
    pub(super) assignments: usize,
    /// Not counting those in its own assignments.
    pub(super) reads: usize,
    pub(super) is_changed: bool,
    /// Whether it is a list that loses or gains items at the front, and is never passed on whole.
    pub(super) is_queue: bool,
    pub(super) may_be_negative: bool,
}

pub(super) struct Facts {
    pub(super) usage: Vec<Usage>,
    /// The variables to declare at each statement, by its address.
    declarations: HashMap<*const Statement, Vec<VariableId>>,
}

fn variable_of(expression: &Expression) -> Option<VariableId> {
    if let Term::Variable(variable) = expression.term { Some(variable) } else { None }
}

fn mentions(statement: &Statement, root: Root) -> bool {
    any_statement(std::slice::from_ref(statement), &|inner| inner.expressions().iter().any(|each| each.mentions(root)))
}

/// Whether these statements give a variable a value before they use it, or leave.
fn assigns_first(block: &[Statement], root: Root) -> bool {
    match block.iter().find(|statement| mentions(statement, root)).map(|first| &first.action) {
        Some(Action::Assign(target, value)) => target.as_root() == Some(root) && !value.mentions(root),
        Some(Action::If(test, then, otherwise)) => {
            !test.mentions(root) && assigns_first(then, root) && assigns_first(otherwise, root)
        }
        Some(_) => false,
        None => block.last().is_some_and(Statement::leaves),
    }
}

impl Facts {
    /// With `reuses_memory`, containers are declared outside loops, so that each turn can use the last one's memory.
    pub(super) fn of(function: &Function, program: &Program, reuses_memory: bool) -> Self {
        let mut facts = Self { usage: vec![Usage::default(); function.variables.len()], declarations: HashMap::new() };
        facts.count(function, program);
        facts.find_queues(function);
        facts.find_signs(function);
        facts.place_declarations(function, reuses_memory);
        facts
    }

    pub(super) fn declared_at(&self, statement: &Statement) -> Vec<VariableId> {
        self.declarations.get(&std::ptr::from_ref(statement)).cloned().unwrap_or_default()
    }

    fn count(&mut self, function: &Function, program: &Program) {
        each_statement(&function.body, &mut |statement| {
            let assigned = if let Action::Assign(target, _) = &statement.action { variable_of(target) } else { None };
            assigned.inspect(|&variable| self.usage[variable].assignments += 1);
            let mut changed = match &statement.action {
                Action::Assign(place, _) | Action::Change(place, _) if assigned.is_none() => vec![place],
                _ => Vec::new(),
            };
            if let Action::Assign(_, value) | Action::Evaluate(value) = &statement.action
                && let Term::Call(callee, arguments) = &value.term
            {
                let parameters = &program.functions[*callee].variables;
                changed.extend(arguments.iter().zip(parameters).filter(|it| it.1.is_reference).map(|it| it.0));
            }
            for place in changed {
                if let Some((Root::Variable(variable), _)) = place.place() {
                    self.usage[variable].is_changed = true;
                }
            }
            for expression in statement.expressions() {
                expression.each(&mut |each| {
                    variable_of(each).filter(|&it| Some(it) != assigned).inspect(|&it| self.usage[it].reads += 1);
                });
            }
        });
    }

    fn find_queues(&mut self, function: &Function) {
        // How many mentions of each variable would not work on a `std::deque`.
        let mut whole = vec![0_i64; self.usage.len()];
        let mut count = |expression: &Expression, amount: i64| {
            variable_of(expression).into_iter().for_each(|it| whole[it] += amount)
        };
        each_expression(&function.body, &mut |each| {
            count(each, 1);
            match &each.term {
                Term::Unary(Unary::Length, items) | Term::Index(items, _) | Term::Contains(items, _) => {
                    count(items, -1)
                }
                Term::Build(pieces) => {
                    pieces.iter().filter(|it| matches!(it, Piece::Items(_))).for_each(|it| count(it.expression(), -1))
                }
                _ => {}
            }
        });
        each_statement(&function.body, &mut |statement| match &statement.action {
            Action::Assign(items, _) | Action::For(_, _, Source::Items(items), _) => count(items, -1),
            Action::Change(items, change) => {
                count(items, -1);
                if let (Change::Remove(index) | Change::Insert(index, _), Type::Sequence(..)) = (change, &items.ty) {
                    variable_of(items).inspect(|&it| self.usage[it].is_queue |= index.constant() == Some(0));
                }
            }
            _ => {}
        });
        for (place, usage) in self.usage.iter_mut().enumerate() {
            usage.is_queue &= whole[place] == 0 && usage.assignments > 0 && !function.variables[place].is_reference;
        }
    }

    /// Takes every variable to be at least 0 until one of its values may not be.
    fn find_signs(&mut self, function: &Function) {
        for (place, usage) in self.usage.iter_mut().enumerate() {
            usage.may_be_negative = place < function.parameters || usage.is_changed;
        }
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            each_statement(&function.body, &mut |statement| {
                let (variable, is_natural) = match &statement.action {
                    Action::Assign(Expression { term: Term::Variable(variable), .. }, value) => {
                        (variable, self.is_natural(value))
                    }
                    Action::For(_, variable, Source::Range(start, stop, step), _) => {
                        let goes_down = step.constant().is_some_and(|step| step < 0);
                        let ends_above = stop.constant() == Some(-1) || self.is_natural(stop);
                        (variable, if goes_down { ends_above } else { self.is_natural(start) && self.is_natural(step) })
                    }
                    Action::For(_, variable, ..) => (variable, false),
                    _ => return,
                };
                is_settled &= is_natural || std::mem::replace(&mut self.usage[*variable].may_be_negative, true);
            });
        }
    }

    /// Whether an integer is surely not negative.
    pub(super) fn is_natural(&self, integer: &Expression) -> bool {
        use Binary::*;
        match &integer.term {
            Term::Integer(constant) => *constant >= 0,
            Term::Variable(variable) => !self.usage[*variable].may_be_negative,
            Term::Unary(operator, _) => !matches!(operator, Unary::Negate | Unary::Invert),
            Term::Convert(inner) => matches!(inner.ty, Type::Bool | Type::Char),
            Term::Choice(_, then, otherwise) => self.is_natural(then) && self.is_natural(otherwise),
            Term::Binary(operator, left, right) => match operator {
                Add | Multiply | Divide | Or | Xor | Min => self.is_natural(left) && self.is_natural(right),
                And | Max => self.is_natural(left) || self.is_natural(right),
                Power | ShiftLeft | ShiftRight => self.is_natural(left),
                Remainder => self.is_natural(right),
                Gcd | Lcm | Choose => true,
                Subtract => false,
            },
            _ => false,
        }
    }

    fn place_declarations(&mut self, function: &Function, reuses_memory: bool) {
        /// The blocks around a statement, from the outermost, each with the place within it.
        type Path<'f> = Vec<(&'f [Statement], usize)>;
        fn walk<'f>(block: &'f [Statement], path: &mut Path<'f>, firsts: &mut [Option<Path<'f>>]) {
            for (place, statement) in block.iter().enumerate() {
                path.push((block, place));
                let mut note = |each: &Expression| {
                    let Some(variable) = variable_of(each) else { return };
                    let first = firsts[variable].get_or_insert_with(|| path.clone());
                    let shared =
                        first.iter().zip(path.iter()).take_while(|(one, other)| std::ptr::eq(one.0, other.0)).count();
                    first.truncate(shared);
                };
                statement.expressions().into_iter().for_each(|expression| expression.each(&mut note));
                statement.blocks().into_iter().for_each(|inner| walk(inner, path, firsts));
                path.pop();
            }
        }
        let mut firsts = vec![None; function.variables.len()];
        walk(&function.body, &mut Vec::new(), &mut firsts);
        each_statement(&function.body, &mut |statement| {
            if let Action::For(_, variable, ..) = statement.action {
                firsts[variable] = None;
            }
        });
        for (id, path) in firsts.into_iter().enumerate().skip(function.parameters) {
            let Some((path, &(block, place))) = path.as_ref().and_then(|path| Some((path, path.last()?))) else {
                continue;
            };
            let variable = &function.variables[id];
            let is_made = !matches!(&block[place].action, Action::Assign(_, value) if value.place().is_some() || matches!(value.term, Term::Call(..) | Term::Choice(..) | Term::Unary(..)));
            let is_reused = reuses_memory && !is_flat(&variable.ty) && !variable.is_reference && is_made;
            let is_carried = !assigns_first(&block[place..], Root::Variable(id));
            let mut statements = path.iter().map(|&(block, place)| &block[place]);
            let outermost_loop = statements.find(|it| matches!(it.action, Action::While(..) | Action::For(..)));
            let at = outermost_loop.filter(|_| is_reused || is_carried).unwrap_or(&block[place]);
            self.declarations.entry(std::ptr::from_ref(at)).or_default().push(id);
        }
    }
}
