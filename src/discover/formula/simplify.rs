//! Rewrites a formula as a person would write it. Wherever it was defined, its value stays the same.

use super::Binary::{self, *};
use super::{Expr, Op, Unary};

impl Expr {
    pub(crate) fn simplified(&self) -> Self {
        let args: Vec<Self> = self.args.iter().map(Self::simplified).collect();
        match (&self.op, &args[..]) {
            (Op::Unary(Unary::Not), [condition]) => condition.negated(),
            (Op::Binary(operator), [left, right]) => binary(*operator, left, right),
            (Op::If, [condition, then, otherwise]) => choice(condition, then, otherwise),
            (Op::Among(members), [_]) if members.is_empty() => Op::Truth(false).into(),
            (Op::Among(members), [x]) if members.len() == 1 => binary(Equal, x, &members[0].into()),
            (Op::Lookup(table), [_]) if table.iter().all(|&entry| entry == table[0]) => table[0].into(),
            (Op::Lookup(table), [x]) if table.iter().zip(0..).all(|(&entry, index)| entry == index) => x.clone(),
            _ => Self::new(self.op.clone(), args),
        }
    }

    /// The condition that holds exactly when this is false or 0.
    pub(crate) fn negated(&self) -> Self {
        match (&self.op, &self.args[..]) {
            (Op::Truth(truth), _) => Op::Truth(!truth).into(),
            (Op::Unary(Unary::Not), [inner]) if inner.is_condition() => inner.clone(),
            (Op::Unary(Unary::Not), [inner]) => inner.clone().with(Unequal, 0),
            (Op::Binary(And), [left, right]) => left.negated().with(Or, right.negated()),
            (Op::Binary(Or), [left, right]) => left.negated().with(And, right.negated()),
            (Op::Binary(operator), [left, right]) if let Some(opposite) = operator.opposite() => {
                binary(opposite, left, right)
            }
            (Op::Among(_) | Op::Recur, _) => self.clone().apply(Unary::Not),
            (Op::If, [condition, then, otherwise]) => choice(condition, &then.negated(), &otherwise.negated()),
            _ => binary(Equal, self, &0.into()),
        }
    }

    /// A recurrence that steps down by a function of n // d until d divides n takes the same step many times in a
    /// row. This takes them at once.
    pub(crate) fn accelerated(&self) -> Self {
        let n = Self::number(0);
        let leap = || {
            let [condition, first, second] = &self.args[..] else { return None };
            let (stop, base, call) = match (&first.op, &second.op) {
                (_, Op::Recur) => (condition.clone(), first, second),
                (Op::Recur, _) => (condition.negated(), second, first),
                _ => return None,
            };
            let divisor = stop.args.first()?.args.get(1)?.clone();
            let (remainder, quotient) =
                (n.clone().with(Modulo, divisor.clone()), n.clone().with(Divide, divisor.clone()));
            let smaller = &call.args[0];
            let is_constant = matches!(divisor.op, Op::Constant(_));
            if !is_constant || stop != remainder.clone().with(Equal, 0) || !steps_by_quotient(smaller, &quotient) {
                return None;
            }
            let step = match (&smaller.op, &smaller.args[..]) {
                (Op::Binary(Subtract), [left, right]) if *left == n => right.clone(),
                (Op::Binary(Subtract), [left, right]) if left.args.first() == Some(&n) && left.op == smaller.op => {
                    left.args[1].clone().with(Add, right.clone())
                }
                _ => n.clone().with(Subtract, smaller.clone()),
            };
            let times = remainder.with(Divide, step.clone()).with(Max, 1);
            let call = Self::new(Op::Recur, [n.clone().with(Subtract, step.with(Multiply, times))]);
            Some(stop.choose(base.clone(), call))
        };
        leap().unwrap_or_else(|| self.clone())
    }
}

/// Whether `smaller` is n plus or minus terms that see n only through `quotient`.
fn steps_by_quotient(smaller: &Expr, quotient: &Expr) -> bool {
    let steady = |term: &Expr| !term.replace(quotient, &0.into()).contains(&|op| matches!(op, Op::Number(_)));
    match (&smaller.op, &smaller.args[..]) {
        (Op::Number(_), _) => true,
        (Op::Binary(Add | Subtract), [left, right]) => steps_by_quotient(left, quotient) && steady(right),
        _ => false,
    }
}

fn choice(condition: &Expr, then: &Expr, otherwise: &Expr) -> Expr {
    // Recursion stays in cases, which the emitters turn into loops.
    let joinable = |other: &Expr| other.is_condition() && !other.is_recursive();
    match (&condition.op, &then.op, &otherwise.op) {
        (Op::Truth(truth), ..) => if *truth { then } else { otherwise }.clone(),
        _ if then == otherwise => then.clone(),
        (_, Op::Truth(true), _) if joinable(otherwise) => binary(Or, condition, otherwise),
        (_, Op::Truth(false), _) if joinable(otherwise) => binary(And, &condition.negated(), otherwise),
        (_, _, Op::Truth(true)) if joinable(then) => binary(Or, &condition.negated(), then),
        (_, _, Op::Truth(false)) if joinable(then) => binary(And, condition, then),
        _ if then.is_condition() && then.negated() == *otherwise => condition.clone().with(Equal, then.clone()),
        (_, Op::Recur, _) if !otherwise.is_recursive() => condition.negated().choose(otherwise.clone(), then.clone()),
        _ => condition.clone().choose(then.clone(), otherwise.clone()),
    }
}

/// `x` as a term and a whole number that is added to it.
fn offset(x: &Expr) -> (&Expr, i64) {
    match (&x.op, &x.args[..]) {
        (Op::Binary(Add), [term, shift]) if let Some(shift) = shift.as_int() => (term, shift),
        (Op::Binary(Subtract), [term, shift]) if let Some(shift) = shift.as_int() => (term, -shift),
        _ => (x, 0),
    }
}

fn binary(operator: Binary, left: &Expr, right: &Expr) -> Expr {
    let compares = operator.opposite().is_some();
    let inner = |wanted: Binary| (left.op == Op::Binary(wanted)).then(|| (&left.args[0], &left.args[1]));
    match (operator, left.as_int(), right.as_int()) {
        (_, Some(x), Some(y)) if let Some(Ok(result)) = operator.apply(x.into(), y.into()).map(i64::try_from) => {
            if compares {
                Op::Truth(result != 0).into()
            } else {
                result.into()
            }
        }
        (And | Or, ..) if let Op::Truth(truth) = left.op => {
            if truth == (operator == And) { right } else { left }.clone()
        }
        (And | Or, ..) if let Op::Truth(truth) = right.op => {
            if truth == (operator == And) { left } else { right }.clone()
        }
        (Add | Xor, Some(0), _) | (Multiply, Some(1), _) => right.clone(),
        (Xor, _, Some(0)) | (Multiply | Divide, _, Some(1)) => left.clone(),
        (Multiply, Some(0), _) | (Multiply, _, Some(0)) | (Modulo, _, Some(1)) => 0.into(),
        (Multiply, None, Some(_)) => binary(Multiply, right, left),
        (Add, _, Some(1..)) if let Some(positive) = without_minus(left) => right.clone().with(Subtract, positive),
        (Greater | AtMost, _, Some(0)) if left.is_condition() => {
            if operator == Greater {
                left.clone()
            } else {
                left.negated()
            }
        }
        (Equal | Unequal, _, Some(0)) if left.op == Op::Unary(Unary::Absolute) => {
            binary(operator, &left.args[0], right)
        }
        (Greater, ..) if matches!(left.op, Op::Constant(_)) && !right.args.is_empty() => {
            right.clone().with(Less, left.clone())
        }
        (Add | Subtract, _, Some(y)) => {
            let (term, shift) = offset(left);
            match if operator == Add { shift + y } else { shift - y } {
                0 => term.clone(),
                total @ 1.. => term.clone().with(Add, total),
                total => term.clone().with(Subtract, -total),
            }
        }
        (Add, ..) if let Some(positive) = without_minus(right) => left.clone().with(Subtract, positive),
        (Add, ..) if let Some(positive) = without_minus(left) => right.clone().with(Subtract, positive),
        (Divide, _, Some(y))
            if let Some((x, divisor)) = inner(Divide)
                && let Some(product) = divisor.as_int().and_then(|divisor| divisor.checked_mul(y)) =>
        {
            x.clone().with(Divide, product)
        }
        (Equal | Unequal, _, Some(y @ (0 | 1))) if left.is_condition() => {
            if (operator == Equal) == (y == 1) {
                left.clone()
            } else {
                left.negated()
            }
        }
        (Unequal, _, Some(y @ (0 | 1))) if inner(Modulo).is_some_and(|(_, modulus)| modulus.as_int() == Some(2)) => {
            left.clone().with(Equal, 1 - y)
        }
        (_, _, Some(y)) if compares && offset(left).1 != 0 => {
            binary(operator, offset(left).0, &(y - offset(left).1).into())
        }
        (_, _, Some(0)) if compares && let Some((x, y)) = inner(Subtract) => x.clone().with(operator, y.clone()),
        _ => left.clone().with(operator, right.clone()),
    }
}

/// The opposite of a product whose first factor is a negative number.
fn without_minus(product: &Expr) -> Option<Expr> {
    let factor = product.args.first()?.as_int().filter(|&factor| factor < 0 && product.op == Op::Binary(Multiply))?;
    Some(binary(Multiply, &(-factor).into(), &product.args[1]))
}
