//! The binary operators.

use ruff_python_ast::Operator;

use super::translator::*;
use super::value::{Argument, Arguments, Stream, Value, View};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type, WIDEST};

fn is_sequence(ty: &Type) -> bool {
    matches!(ty, Type::Tuple(_) | Type::Sequence(..) | Type::Text | Type::Char)
}

/// The kind of a sequence or a set, if it is certain.
fn kind(ty: &Type) -> Option<Kind> {
    match ty {
        Type::Sequence(kind, _) | Type::Set(kind, _) => Some(*kind).filter(|kind| *kind != Kind::Either),
        _ => Some(Kind::Frozen),
    }
}

impl<'a> Translator<'a> {
    pub(super) fn operate(&mut self, operator: Operator, left: Value<'a>, right: Value<'a>) -> Step<Expression> {
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        if operator == Operator::Mod && matches!(left.ty, Type::Text | Type::Char) {
            return self.percent(left, right);
        }
        if operator == Operator::Add && left.ty == Type::Nested && right.ty == Type::Nested {
            return self.use_library("_add_nested", vec![left, right]);
        }
        let joins = |other: &Expression| operator == Operator::Add && is_sequence(&other.ty);
        let (joins_left, joins_right) = (joins(&right), joins(&left));
        let (left, right) = (self.unwrap(left, joins_left)?, self.unwrap(right, joins_right)?);
        let binary = match operator {
            Operator::Add if is_sequence(&left.ty) && is_sequence(&right.ty) => return self.concatenate(left, right),
            Operator::Mult if is_sequence(&left.ty) => return self.repetition(left, right),
            Operator::Mult if is_sequence(&right.ty) => return self.repetition(right, left),
            Operator::Add => Binary::Add,
            Operator::Sub => Binary::Subtract,
            Operator::Mult => Binary::Multiply,
            Operator::FloorDiv => Binary::Divide,
            Operator::Mod => Binary::Remainder,
            Operator::Pow => Binary::Power,
            Operator::LShift => Binary::ShiftLeft,
            Operator::RShift => Binary::ShiftRight,
            Operator::BitOr => Binary::Or,
            Operator::BitXor => Binary::Xor,
            Operator::BitAnd => Binary::And,
            Operator::Div | Operator::MatMult => return self.refuse("this operator is not translated"),
        };
        match (binary, &left.ty, &right.ty) {
            (Binary::And | Binary::Or | Binary::Xor | Binary::Subtract, Type::Set(..), Type::Set(..)) => {
                self.combine(binary, left, right)
            }
            (_, Type::Dict(one, ..), Type::Dict(other, ..)) if one == other => {
                let copy = self.use_library("_dict_copy", vec![left])?;
                let copy = self.pin(copy)?;
                self.combine_into(operator, copy.clone(), right.into())?;
                Ok(self.refreshed(copy))
            }
            (Binary::And, Type::Bool, Type::Bool) => Ok(left.and(right)),
            (Binary::Or, Type::Bool, Type::Bool) => Ok(left.or(right)),
            (Binary::Xor, Type::Bool, Type::Bool) => Ok(left.compare(Comparison::NotEqual, right)),
            _ => Ok(self.integer(left.into())?.binary(binary, self.integer(right.into())?)),
        }
    }

    /// The keys or the items of a dictionary act as a set.
    pub(super) fn operand(&mut self, value: Value<'a>) -> Step<Expression> {
        match &value {
            Value::Stream(stream) if matches!(**stream, Stream::View(_, View::Keys | View::Items)) => {
                self.collect_set(value, Kind::Mutable)
            }
            _ => self.data(value),
        }
    }

    /// An operator such as `+=` on a mutable container.
    pub(super) fn combine_into(&mut self, operator: Operator, container: Expression, right: Value<'a>) -> Step {
        let method = match (operator, &container.ty) {
            (Operator::Add, Type::Sequence(..)) => "extend",
            (Operator::Mult, Type::Sequence(..)) => "repeat",
            (Operator::Add, Type::Dict(Missing::Zero, ..)) => "add_counts",
            (Operator::Sub, Type::Dict(Missing::Zero, ..)) => "subtract_counts",
            (Operator::BitOr, Type::Dict(Missing::Zero, ..)) => "greater_counts",
            (Operator::BitAnd, Type::Dict(Missing::Zero, ..)) => "lesser_counts",
            (Operator::BitOr, Type::Set(..) | Type::Dict(..)) => "update",
            (Operator::BitAnd, Type::Set(..)) => "intersection_update",
            (Operator::Sub, Type::Set(..)) => "difference_update",
            (Operator::BitXor, Type::Set(..)) => "symmetric_difference_update",
            _ => return self.refuse(format!("this operator on {} is not translated", container.ty)),
        };
        self.method(container, method, Arguments::of([right])).map(drop)
    }

    /// An operator on two sets.
    pub(super) fn combine(&mut self, operator: Binary, left: Expression, right: Expression) -> Step<Expression> {
        let item = self.item_of(&[Piece::Items(left.clone()), Piece::Items(right.clone())])?;
        let ty = left.ty.map(|_| item.clone());
        let (left, right) = (self.coerce(left, &ty)?, self.coerce(right, &ty)?);
        Ok(Term::Binary(operator, Box::new(left), Box::new(right)).of(ty))
    }

    fn concatenate(&mut self, left: Expression, right: Expression) -> Step<Expression> {
        match (&left.ty, &right.ty) {
            (Type::Text | Type::Char, Type::Text | Type::Char) => self.joined(vec![left, right]),
            (Type::Text | Type::Char, _) | (_, Type::Text | Type::Char) => {
                self.fail("a string is added to something else")
            }
            (Type::Tuple(one), Type::Tuple(other)) if one.len() + other.len() <= WIDEST => {
                Ok(Expression::tuple([self.fields(left)?, self.fields(right)?].concat()))
            }
            (one, other) => match (kind(one), kind(other)) {
                (Some(one), Some(other)) if one != other => self.fail("a list and a tuple are added"),
                (one, other) => {
                    self.sequence(one.or(other).unwrap_or(Kind::Either), vec![Piece::Items(left), Piece::Items(right)])
                }
            },
        }
    }

    fn repetition(&mut self, items: Expression, count: Expression) -> Step<Expression> {
        let count = self.integer(count.into())?;
        if let (Type::Tuple(fields), Some(times @ 0..=12)) = (&items.ty, count.constant())
            && fields.len() * times as usize <= WIDEST
        {
            let fields = self.fields(items)?.into_iter().map(|field| self.pin(field)).collect::<Step<Vec<_>>>()?;
            let all = (0..times).flat_map(|_| fields.clone());
            return self.pack(all.map(|field| Argument::One(field.into())).collect());
        }
        let items = self.container(items.into())?;
        let items = self.uniform(items)?;
        let ty = items.ty.clone();
        Ok(Term::Repeat(Box::new(items), Box::new(count)).of(ty))
    }
}
