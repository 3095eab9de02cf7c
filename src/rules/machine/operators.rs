//! Operators and methods on values of any type.

use super::heap::{ITEM, Missing, Object, View};
use super::quick::mixed;
use super::run::Run;
use crate::rules::code::{Binary, Kind, Unary, Value};
use crate::rules::library::Method;
use crate::text::plural;
use crate::theory::{Error, Result, clamped_size};

/// Arithmetic of which one operand is an infinity, where the result is one too.
fn infinite(operator: Binary, left: Value, right: Value) -> Option<Value> {
    let sign = |value: Value| if let Value::Infinity(sign) = value { Some(sign) } else { value.integer().map(|_| 0) };
    let factor = |value: Value| value.integer().map(i64::signum).or(sign(value));
    let sign = match operator {
        Binary::Add => sign(left)? + sign(right)?,
        Binary::Subtract => sign(left)? - sign(right)?,
        Binary::Multiply => factor(left)? * factor(right)?,
        _ => 0,
    };
    (sign != 0).then_some(Value::Infinity(sign.signum()))
}

impl Run<'_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: Value) -> Result<Value> {
        match (operator, operand) {
            (Unary::Not, _) => Ok((!self.truth(operand)).into()),
            (Unary::Truth, _) => Ok(self.truth(operand).into()),
            (Unary::IsNone, _) => Ok((operand == Value::None).into()),
            (Unary::Negate, Value::Infinity(sign)) => Ok(Value::Infinity(-sign)),
            (Unary::Abs, Value::Infinity(_)) => Ok(Value::Infinity(1)),
            _ => {
                let operand = self.integer(operand)?;
                self.spend(if operator == Unary::IsPrime { 256 } else { 1 })?;
                let result = operator.apply(operand).ok_or_else(|| Error::input(operator.complaint(operand)))?;
                Ok(Value::of_unary(operator, result))
            }
        }
    }

    pub(super) fn binary(&mut self, operator: Binary, in_place: bool, left: Value, right: Value) -> Result<Value> {
        if let (Some(first), Some(second)) = (left.integer(), right.integer()) {
            return mixed(operator, left, right).ok_or_else(|| Error::input(operator.complaint(first, second)));
        }
        let is_set_operator = operator.is_bitwise() || operator == Binary::Subtract;
        match (operator, self.heap.get(left), self.heap.get(right)) {
            (Binary::Add, Some(Object::Sequence(Kind::List, _)), _) if in_place => {
                self.extend(left, right).map(|()| left)
            }
            (Binary::Add, Some(&Object::Sequence(kind, _)), Some(&Object::Sequence(other, _)))
                if kind == other && matches!(kind, Kind::Tuple | Kind::List | Kind::Text) =>
            {
                self.concatenation(kind, left, right)
            }
            (_, Some(Object::View(View::Keys | View::Items, _)), _) | (_, _, Some(Object::View(View::Keys | View::Items, _)))
                if is_set_operator || (operator.is_comparison() && self.is_like_a_set(left) && self.is_like_a_set(right)) =>
            {
                let (left, right) = (self.new_set(false, Some(left))?, self.new_set(false, Some(right))?);
                self.binary(operator, false, left, right)
            }
            _ if let Some(result) = self.compare(operator, left, right)? => Ok(result),
            (Binary::Multiply, Some(&Object::Sequence(kind @ (Kind::Tuple | Kind::List | Kind::Text), _)), None) => {
                let (items, times) = (self.slice_of(left), clamped_size(self.integer(right)?));
                self.afford(items.len().saturating_mul(times), ITEM)?;
                let repeated = match items {
                    &[only] => self.heap.collected(std::iter::repeat_n(only, times)),
                    _ => items.repeat(times),
                };
                let repeated = self.sequence(kind, repeated)?;
                if in_place && kind == Kind::List {
                    return self.set_slice(left, [Value::None; 3], repeated).map(|()| left);
                }
                Ok(repeated)
            }
            (Binary::Multiply, None, Some(Object::Sequence(..))) => self.binary(operator, false, right, left),
            (_, Some(Object::Set { .. }), Some(Object::Set { .. })) if is_set_operator => {
                self.combine(operator, in_place, left, right)
            }
            (
                Binary::Add | Binary::Subtract | Binary::And | Binary::Or,
                Some(Object::Dict { missing: Missing::Zero, .. }),
                Some(Object::Dict { missing, .. }),
            ) if in_place || matches!(missing, Missing::Zero) => self.combine_counts(operator, in_place, left, right),
            (Binary::Or, Some(Object::Dict { .. }), Some(Object::Dict { .. })) => self.merged(in_place, left, right),
            (Binary::Add, Some(Object::Deque(_)), _) if in_place => self.method(Method::Extend, left, &[right]).map(|_| left),
            (Binary::Remainder, Some(Object::Sequence(Kind::Text, _)), _) => self.interpolate(left, right),
            (Binary::Add, Some(Object::Sequence(kind, _)), _) | (Binary::Add, _, Some(Object::Sequence(kind, _))) => {
                Err(Error::input(format!("{} cannot be added to {}", self.noun(right), self.noun(left))).with_hint(match kind {
                    Kind::Text => "`+` joins two strings; `str(n)` makes one of a number",
                    _ => "`+` joins two tuples or two lists; a tuple of one is `(x,)`, and a sum of games is `split(a, b)`",
                }))
            }
            _ => infinite(operator, left, right).ok_or_else(|| {
                Error::input(format!("this does not apply to {} and {}", self.noun(left), self.noun(right)))
            }),
        }
    }

    fn is_like_a_set(&self, value: Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Set { .. } | Object::View(View::Keys | View::Items, _)))
    }

    pub(super) fn method(&mut self, method: Method, this: Value, arguments: &[Value]) -> Result<Value> {
        let result = match (self.heap.get(this), method, arguments) {
            (Some(Object::Sequence(Kind::Text, _)), ..) => self.text_method(method, this, arguments)?,
            (Some(&Object::Sequence(kind, _)), ..) => self.sequence_method(method, this, kind, arguments)?,
            (Some(&Object::Set { frozen, .. }), ..) => self.set_method(method, this, frozen, arguments)?,
            (Some(&Object::Dict { missing, .. }), ..) => self.dict_method(method, this, missing, arguments)?,
            (Some(Object::Deque(_)), ..) => self.deque_method(method, this, arguments)?,
            (Some(&Object::Range(range)), ..) => self.range_method(method, range, arguments)?,
            (Some(Object::View(..)), Method::IsDisjoint, &[other]) if self.is_like_a_set(this) => {
                Some((!self.has_any(other, this, true)?).into())
            }
            (Some(Object::Function { values, .. }), Method::CacheClear, []) => {
                let is_memo = |value: &&Value| {
                    matches!(self.heap.get(**value), Some(Object::Dict { missing: Missing::Memo, .. }))
                };
                values.iter().find(is_memo).copied().into_iter().for_each(|memo| self.table_mut(memo).clear());
                Some(Value::None)
            }
            _ => None,
        };
        result.ok_or_else(|| {
            let (noun, count) = (self.noun(this), plural(arguments.len() as u64, "argument"));
            let error = Error::input(format!("{noun} has no method `{}` that takes {count}", method.name()));
            match (noun, method) {
                ("a tuple", _) => error.with_hint("a tuple cannot be changed; `list(...)` makes a copy that can"),
                ("a list", Method::Add) => error.with_hint("a list has `append`"),
                ("a set", Method::Append) => error.with_hint("a set has `add`"),
                _ => error,
            }
        })
    }
}
