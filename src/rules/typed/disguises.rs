//! Follows the values that are kept as integers without being integers: booleans, and infinity.
//!
//! A boolean among integers differs from one only as text. Infinity is the number [`INFINITY`], which compares as it
//! should, and is tested for wherever it may be added to or printed. The analysis ignores the order of statements, and
//! does not tell a container from its items.

use std::collections::HashSet;

use super::form::*;
use super::types::Type;
use super::walk::{Root, each_expression, each_statement, each_statement_mut};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(FunctionId, VariableId),
    Global(GlobalId),
    Result(FunctionId),
}

fn holder(function: FunctionId, root: Root) -> Holder {
    match root {
        Root::Variable(variable) => Holder::Variable(function, variable),
        Root::Global(global) => Holder::Global(global),
    }
}

/// Where one kind of value may be.
struct Spread {
    is_infinity: bool,
    holders: HashSet<Holder>,
}

impl Spread {
    fn of(program: &Program, is_infinity: bool) -> Self {
        let mut spread = Self { is_infinity, holders: HashSet::new() };
        loop {
            let mut found = Vec::new();
            for (id, function) in program.functions.iter().enumerate() {
                spread.follow(program, id, &mut |to| found.push(to), &function.body);
            }
            let before = spread.holders.len();
            spread.holders.extend(found);
            if spread.holders.len() == before {
                return spread;
            }
        }
    }

    fn follow(&self, program: &Program, id: FunctionId, reach: &mut dyn FnMut(Holder), body: &[Statement]) {
        let owner = |place: &Expression| place.place().map(|(root, _)| holder(id, root));
        let mut flow = |to: Option<Holder>, value: &Expression, is_reference: bool| {
            to.filter(|_| self.is_in(id, value)).into_iter().for_each(&mut *reach);
            if is_reference && to.is_some_and(|to| self.holders.contains(&to)) {
                owner(value).into_iter().for_each(&mut *reach);
            }
        };
        let is_reference =
            |function: FunctionId, variable: VariableId| program.functions[function].variables[variable].is_reference;
        each_statement(body, &mut |statement| match &statement.action {
            Action::Assign(place, value) => {
                flow(owner(place), value, matches!(place.term, Term::Variable(variable) if is_reference(id, variable)));
            }
            Action::Change(place, Change::Push(value) | Change::Extend(value) | Change::Insert(_, value)) => {
                flow(owner(place), value, false)
            }
            Action::For(_, variable, Source::Items(items), _) => {
                flow(Some(Holder::Variable(id, *variable)), items, is_reference(id, *variable))
            }
            Action::Return(value) => flow(Some(Holder::Result(id)), value, false),
            _ => {}
        });
        each_expression(body, &mut |each| {
            if let Term::Call(callee, arguments) = &each.term {
                for (place, argument) in arguments.iter().enumerate() {
                    flow(Some(Holder::Variable(*callee, place)), argument, is_reference(*callee, place));
                }
            }
        });
    }

    fn is_in(&self, id: FunctionId, value: &Expression) -> bool {
        let is_in = |inner: &Expression| self.is_in(id, inner);
        if !value.ty.any(&|inner| matches!(inner, Type::Int | Type::Nested)) {
            return false;
        }
        match &value.term {
            Term::Integer(integer) => self.is_infinity && integer.unsigned_abs() == INFINITY.unsigned_abs(),
            Term::Convert(inner) if inner.ty == Type::Bool && value.ty == Type::Int => !self.is_infinity,
            Term::Variable(variable) => self.holders.contains(&Holder::Variable(id, *variable)),
            Term::Global(global) => self.holders.contains(&Holder::Global(*global)),
            Term::Call(callee, _) => self.holders.contains(&Holder::Result(*callee)),
            Term::Index(items, _) | Term::Slice(items, ..) | Term::Repeat(items, _) => is_in(items),
            Term::Unary(Unary::Negate | Unary::Abs, number) => self.is_infinity && is_in(number),
            Term::Unary(operator, _) if *operator != Unary::Keys => false,
            Term::Binary(operator, left, right) if value.ty == Type::Int => match operator {
                Binary::Min | Binary::Max => is_in(left) || is_in(right),
                Binary::Add | Binary::Subtract => self.is_infinity && (is_in(left) || is_in(right)),
                Binary::And | Binary::Or | Binary::Xor => is_in(left) && is_in(right),
                _ => false,
            },
            Term::Read(..) | Term::Ask(_) => false,
            _ => value.operands().into_iter().any(is_in),
        }
    }
}

/// The operands that an expression or a statement turns into text.
fn written(statement: &Statement) -> Vec<Expression> {
    let mut numbers = if let Action::Print(pieces) = &statement.action { pieces.clone() } else { Vec::new() };
    for expression in statement.expressions() {
        expression.each(&mut |each| {
            if let Term::Unary(Unary::Digits, number) = &each.term {
                numbers.push((**number).clone());
            }
        });
    }
    numbers
}

fn is_infinite(number: &Expression) -> Expression {
    let is = |bound: i64| number.clone().compare(Comparison::Equal, Expression::integer(bound));
    is(INFINITY).or(is(-INFINITY))
}

fn as_text(number: &Expression) -> Expression {
    let text = |text: &str| Term::Text(text.to_owned()).of(Type::Text);
    let name = number.clone().compare(Comparison::Less, Expression::integer(0)).choice(text("-inf"), text("inf"));
    is_infinite(number).choice(name, number.clone().unary(Unary::Digits, Type::Text))
}

/// Makes the sums and the text of infinity come out right, and refuses what cannot.
pub(super) fn resolve(program: &mut Program) -> Result<(), Untyped> {
    /// Each sum repeats its operands, so that a long one would grow beyond reading.
    const MOST_SUMS: usize = 4;
    let (truths, infinities) = (Spread::of(program, false), Spread::of(program, true));
    let mut refusal = None;
    for (id, function) in program.functions.iter_mut().enumerate() {
        each_statement_mut(&mut function.body, &mut |statement| {
            let mut refuse =
                |reason: &str, span| _ = refusal.get_or_insert(Untyped { span, reason: reason.to_owned() });
            let (span, mut sums) = (statement.span, 0);
            if written(statement).iter().any(|number| truths.is_in(id, number)) {
                refuse(
                    "this may be a boolean or an integer, which print differently: write `int(...)` around it",
                    span,
                );
            }
            let may_be_infinite = |number: &Expression| number.ty == Type::Int && infinities.is_in(id, number);
            for expression in statement.expressions_mut() {
                expression.each_mut(&mut |each| match &each.term {
                    Term::Unary(Unary::Digits, number) if may_be_infinite(number) => *each = as_text(number),
                    Term::Binary(operator, left, right) if may_be_infinite(left) || may_be_infinite(right) => {
                        sums += 1;
                        let other = match operator {
                            Binary::Min | Binary::Max => return sums -= 1,
                            Binary::Add if sums <= MOST_SUMS => (**right).clone(),
                            Binary::Subtract if sums <= MOST_SUMS => (**right).clone().unary(Unary::Negate, Type::Int),
                            _ => {
                                return refuse(
                                    "this may compute with infinity: use a large integer, such as `10**18`",
                                    span,
                                );
                            }
                        };
                        let mut sum = each.clone();
                        for (operand, result) in [(right, other), (left, (**left).clone())] {
                            if may_be_infinite(operand) {
                                sum = is_infinite(operand).choice(result, sum);
                            }
                        }
                        *each = sum;
                    }
                    _ => {}
                });
            }
            if let Action::Print(pieces) = &mut statement.action {
                pieces.iter_mut().filter(|piece| may_be_infinite(piece)).for_each(|piece| *piece = as_text(piece));
            }
        });
    }
    refusal.map_or(Ok(()), Err)
}
