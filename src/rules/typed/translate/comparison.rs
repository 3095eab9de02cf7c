//! Comparisons, `in`, `is` and `isinstance`.

use ruff_python_ast::{CmpOp, Expr};

use super::translator::*;
use super::value::{Stream, Value, View};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type};
use crate::rules::typed::walk::Root;

/// Values of two different families are never equal. Types that span several have none.
fn family(ty: &Type) -> Option<&'static str> {
    Some(match ty {
        Type::None => "NoneType",
        Type::Bool | Type::Int => "int",
        Type::Char | Type::Text => "str",
        Type::Outcome => "outcome",
        Type::Tuple(_) | Type::Sequence(Kind::Frozen, _) => "tuple",
        Type::Sequence(Kind::Mutable, _) => "list",
        Type::Set(..) => "set",
        Type::Dict(..) => "dict",
        _ => return None,
    })
}

/// The global that a value is a part or a slice of.
fn global_behind(value: &Expression) -> Option<Root> {
    match &value.term {
        Term::Slice(items, ..) | Term::Index(items, _) => global_behind(items),
        _ => value.as_root().filter(|root| matches!(root, Root::Global(_))),
    }
}

impl<'a> Translator<'a> {
    pub(super) fn chain(
        &mut self,
        mut left: Value<'a>,
        operators: &'a [CmpOp],
        operands: &'a [Expr],
    ) -> Step<Expression> {
        let mut right = self.after(Vec::from_iter(left.data_mut()), |this| this.value(&operands[0]))?;
        if operators.len() == 1 {
            return self.relate(operators[0], left, right);
        }
        if let Value::Data(data) = &mut right {
            *data = self.at_hand(data.clone())?;
        }
        let first = self.relate(operators[0], left, right.clone())?;
        self.choose(first, &mut |this, holds| match holds {
            true => this.chain(right.clone(), &operators[1..], &operands[1..]),
            false => Ok(Expression::truth(false)),
        })
    }

    fn relate(&mut self, operator: CmpOp, left: Value<'a>, right: Value<'a>) -> Step<Expression> {
        let comparison = match operator {
            CmpOp::In => return self.membership(left, right),
            CmpOp::Is => return self.identity(left, right),
            CmpOp::NotIn | CmpOp::IsNot | CmpOp::NotEq => {
                return Ok(self.relate(operator.negate(), left, right)?.negated());
            }
            CmpOp::Eq => Comparison::Equal,
            CmpOp::Lt => Comparison::Less,
            CmpOp::LtE => Comparison::LessOrEqual,
            CmpOp::Gt => Comparison::Greater,
            CmpOp::GtE => Comparison::GreaterOrEqual,
        };
        if let (Value::Library(one), Value::Library(other), Comparison::Equal) = (&left, &right, comparison) {
            return Ok(Expression::truth(one == other));
        }
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        if comparison == Comparison::Equal {
            return self.equal(left, right);
        }
        let is_container = |other: &Expression| other.ty.item().is_some() || other.ty == Type::Nested;
        let (left, right) = match (&left.ty, &right.ty) {
            (Type::Nested, Type::Nested) => (left, right),
            _ => (self.unwrap(left.clone(), is_container(&right))?, self.unwrap(right, is_container(&left))?),
        };
        let (left, right) = self.unify_numbers(left, right)?;
        self.require_order(if let Type::Set(_, _) = left.ty { &Type::Int } else { &left.ty })?;
        Ok(left.compare(comparison, right))
    }

    fn unify_numbers(&mut self, left: Expression, right: Expression) -> Step<(Expression, Expression)> {
        match (&left.ty, &right.ty) {
            (Type::Bool, Type::Int) | (Type::Int, Type::Bool) => {
                Ok((self.integer(left.into())?, self.integer(right.into())?))
            }
            (Type::Set(_, one), Type::Set(_, other)) => {
                let item = self.join(one, other)?;
                let ty = if let Term::Build(_) = left.term { &right.ty } else { &left.ty }.map(|_| item.clone());
                Ok((self.coerce(left, &ty)?, self.coerce(right, &ty)?))
            }
            _ => self.unify(left, right),
        }
    }

    /// Refuses values of which Python has no total order.
    pub(super) fn require_order(&mut self, ty: &Type) -> Step {
        match ty.any(&|inner| matches!(inner, Type::Set(..) | Type::Dict(..) | Type::Outcome | Type::Move)) {
            true => self.refuse(format!("values of type {ty} are put in order here")),
            false => Ok(()),
        }
    }

    fn never(&mut self, operands: [Expression; 2]) -> Step<Expression> {
        operands.into_iter().for_each(|operand| self.discard(&operand.into()));
        Ok(Expression::truth(false))
    }

    pub(super) fn equal(&mut self, left: Expression, right: Expression) -> Step<Expression> {
        match (&left.ty, &right.ty) {
            (one, other) if family(one).zip(family(other)).is_some_and(|(one, other)| one != other) => {
                self.never([left, right])
            }
            (Type::Tuple(one), Type::Tuple(other)) if one.len() != other.len() => self.never([left, right]),
            (Type::None, Type::None) => Ok(self.never([left, right])?.negated()),
            (Type::Optional(_) | Type::Nested, Type::None) => Ok(left.is_none()),
            (Type::Move, Type::Outcome) => self.equal(left.unary(Unary::Ending, Type::Outcome.optional()), right),
            (Type::None, Type::Optional(_) | Type::Nested) | (Type::Outcome, Type::Move) => self.equal(right, left),
            (Type::Dict(Missing::Zero, ..), Type::Dict(Missing::Zero, ..)) => {
                self.use_library("_same_counts", vec![left, right])
            }
            _ => {
                let is_alike = global_behind(&left).is_some() && global_behind(&left) == global_behind(&right);
                let (left, right) = self.unify_numbers(left, right)?;
                let is_vague = |ty: &Type| match ty {
                    Type::Sequence(kind, _) => *kind == Kind::Iterator || *kind == Kind::Either && !is_alike,
                    other => matches!(other, Type::Dict(Missing::Zero, ..)),
                };
                match left.ty.any(&is_vague) {
                    true => self.refuse("this may compare a list with a tuple: write `tuple(...)` around both sides"),
                    false => Ok(left.compare(Comparison::Equal, right)),
                }
            }
        }
    }

    fn identity(&mut self, left: Value<'a>, right: Value<'a>) -> Step<Expression> {
        let is_unique = |data: &Expression| match &data.ty {
            Type::Optional(inner) => matches!(**inner, Type::Bool | Type::Outcome),
            other => matches!(other, Type::None | Type::Bool | Type::Outcome),
        };
        match (left, right) {
            (Value::Library(one), Value::Library(other)) => Ok(Expression::truth(one == other)),
            (Value::Data(left), Value::Data(right)) => {
                let is_sure = |one: &Expression| matches!(one.ty, Type::None | Type::Outcome);
                match is_sure(&left) || is_sure(&right) || is_unique(&left) && is_unique(&right) {
                    true => self.equal(left, right),
                    false => self.refuse("`is` compares only None, booleans and outcomes here: write `==`"),
                }
            }
            (Value::Data(_), _) | (_, Value::Data(_)) => Ok(Expression::truth(false)),
            _ => self.refuse("`is` compares only None, booleans and outcomes here"),
        }
    }

    fn membership(&mut self, item: Value<'a>, container: Value<'a>) -> Step<Expression> {
        let container = match container {
            Value::Range(range) if item.as_data().is_some_and(|item| item.ty == Type::Int) => {
                let [start, stop, step] = *range;
                return self.use_library_on("_in_range", vec![item, start.into(), stop.into(), step.into()]);
            }
            Value::Stream(ref stream) if let Stream::View(dictionary, View::Keys) = &**stream => dictionary.clone(),
            Value::Data(_) => self.container(container)?,
            _ => return self.use_library_on("_has", vec![container, item]),
        };
        let item = self.data(item)?;
        let written: Option<Vec<Expression>> = match (&container.ty, &container.term) {
            (Type::Tuple(_), _) => Some(self.fields(container.clone())?),
            (Type::Sequence(..) | Type::Set(..), Term::Build(pieces)) if pieces.len() <= 8 => {
                pieces.iter().map(|piece| if let Piece::Item(one) = piece { Some(one.clone()) } else { None }).collect()
            }
            _ => None,
        };
        if let Some(candidates) = written {
            let item = self.at_hand(item)?;
            return candidates
                .into_iter()
                .try_fold(Expression::truth(false), |any, one| Ok(any.or(self.equal(item.clone(), one)?)));
        }
        let Some(own) = container.ty.item() else { return self.refuse(format!("{} has no items", container.ty)) };
        let is_hashed = matches!(container.ty, Type::Set(..) | Type::Dict(..));
        match (&container.ty, &item.ty) {
            _ if own == Type::Unknown => self.never([item, container]),
            (Type::Text, Type::Char) => Ok(container.contains(item)),
            (Type::Text, _) => {
                let place = self.use_library("_str_find", vec![container, item])?;
                Ok(place.compare(Comparison::GreaterOrEqual, Expression::integer(0)))
            }
            (_, ty) if family(ty).zip(family(&own)).is_some_and(|(one, other)| one != other) => {
                self.never([item, container])
            }
            (_, Type::Optional(_)) if is_hashed && !matches!(own, Type::Optional(_)) => {
                self.use_library("_has_optional", vec![container, item])
            }
            _ if is_hashed => {
                let mut container = container;
                let key = self.fit_key(&mut container, item)?;
                Ok(container.contains(key))
            }
            (_, ty)
                if own.join(ty).as_ref() == Some(&own)
                    && !own.any(&|it| matches!(it, Type::Sequence(Kind::Either, _))) =>
            {
                self.coerce(item, &own).map(|item| container.contains(item))
            }
            _ => self.use_library("_has", vec![container, item]),
        }
    }

    /// `isinstance`, for one type or a tuple of them.
    pub(super) fn is_instance(&mut self, value: Value<'a>, class: &'a Expr) -> Step<Expression> {
        let value = match value {
            Value::Data(data) => self.at_hand(data)?.into(),
            other => other,
        };
        let classes = class.as_tuple_expr().map_or(std::slice::from_ref(class), |tuple| &tuple.elts[..]);
        classes.iter().try_fold(Expression::truth(false), |any, class| match (self.value(class)?, &value) {
            (Value::Library(class), Value::Data(data)) => Ok(any.or(self.has_class(data.clone(), class)?)),
            (Value::Library(class), Value::Range(_)) => Ok(any.or(Expression::truth(class == "range"))),
            _ => self.refuse("this test of a type is not translated"),
        })
    }

    pub(super) fn has_class(&mut self, value: Expression, class: &str) -> Step<Expression> {
        let is_tuple = || value.clone().unary(Unary::IsTuple, Type::Bool);
        Ok(match (&value.ty, class) {
            (Type::Optional(inner), _) => {
                value.is_none().negated().and(self.has_class(value.clone().convert((**inner).clone()), class)?)
            }
            (Type::Bool, "bool") | (Type::Set(Kind::Frozen, _), "frozenset") => Expression::truth(true),
            (Type::Set(Kind::Frozen, _), _) => Expression::truth(false),
            (Type::Nested, "tuple") => is_tuple(),
            (Type::Nested, "int") => is_tuple().or(value.is_none()).negated(),
            (Type::Nested, "list" | "str" | "set" | "frozenset" | "dict") => Expression::truth(false),
            (Type::Int, "bool") | (Type::Set(Kind::Either, _), _) | (_, "deque" | "Counter" | "defaultdict") => {
                return self.refuse("this test of a type is not translated");
            }
            (ty, _) => match family(ty) {
                Some(own) => Expression::truth(own == class),
                None => return self.refuse(format!("the type of this {ty} is not known until it runs")),
            },
        })
    }
}
