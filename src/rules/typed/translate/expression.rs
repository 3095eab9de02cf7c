//! Expressions.

use ruff_python_ast::{self as ast, BoolOp, Expr, UnaryOp};
use ruff_text_size::Ranged;

use super::translator::*;
use super::value::{Argument, Arguments, Closure, Stream, Value, address};
use crate::rules::typed::form::*;
use crate::rules::typed::syntax::{Body, comprehension};
use crate::rules::typed::types::{Kind, Missing, Type, WIDEST};

/// Whether `test` coming out as `truth` shows that `operator` does not hold of `value`.
fn rules_out(test: &Expression, truth: bool, operator: Unary, value: &Expression) -> bool {
    match (&test.term, truth) {
        (Term::Unary(Unary::Not, inner), _) => rules_out(inner, !truth, operator, value),
        (Term::Unary(own, operand), false) => *own == operator && **operand == *value,
        (Term::And(left, right), true) | (Term::Or(left, right), false) => {
            [left, right].iter().any(|part| rules_out(part, truth, operator, value))
        }
        _ => false,
    }
}

/// The value on one side of a choice, at the type that its test has shown it to have.
fn narrowed(value: Expression, test: &Expression, truth: bool) -> Expression {
    let is_not = |operator| rules_out(test, truth, operator, &value);
    match value.ty.clone() {
        Type::Optional(inner) if is_not(Unary::IsNone) => value.convert(*inner),
        Type::Nested if is_not(Unary::IsNone) && is_not(Unary::IsTuple) => value.convert(Type::Int),
        _ => value,
    }
}

impl<'a> Translator<'a> {
    fn at<T>(&mut self, node: &'a Expr, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        self.within(self.frame, node.range(), |this| {
            this.site = address(node);
            this.any_order &= this.here().is_library;
            work(this)
        })
    }

    pub(super) fn value(&mut self, node: &'a Expr) -> Step<Value<'a>> {
        /// Tuples of tuples double in size with each line.
        const LARGEST: usize = 2000;
        self.at(node, |this| match this.compute(node)? {
            Value::Data(data) if data.ty.size() > LARGEST => this.refuse("this has too many tuples within tuples"),
            value => Ok(value),
        })
    }

    pub(super) fn expression(&mut self, node: &'a Expr) -> Step<Expression> {
        self.at(node, |this| this.value(node).and_then(|value| this.data(value)))
    }

    /// From left to right.
    pub(super) fn expressions(&mut self, nodes: &[&'a Expr]) -> Step<Vec<Expression>> {
        let mut all = Vec::new();
        for node in nodes {
            let (block, next) = self.capture(|this| this.expression(node));
            if !block.is_empty() {
                self.place_after(all.iter_mut().collect(), block)?;
            }
            all.push(next.ok_or(Dead)?);
        }
        Ok(all)
    }

    fn compute(&mut self, node: &'a Expr) -> Step<Value<'a>> {
        Ok(Value::Data(match node {
            Expr::NumberLiteral(number) => match number.value.as_int().and_then(ast::Int::as_i64) {
                Some(integer) => Expression::integer(integer),
                None => return self.refuse("this number is not an integer of 64 bits"),
            },
            Expr::BooleanLiteral(literal) => Expression::truth(literal.value),
            Expr::NoneLiteral(_) => Expression::none(),
            Expr::StringLiteral(literal) => Expression::text(literal.value.to_str()),
            Expr::FString(text) => self.interpolate(text)?,
            Expr::Name(name) => return self.read_name(&name.id, name.start()),
            Expr::Named(it) => {
                let value = self.value(&it.value)?;
                self.assign(&it.target, value)?;
                return self.value(&it.target);
            }
            Expr::Attribute(it) => return self.attribute(it),
            Expr::Call(call) => return self.call_node(call),
            Expr::Lambda(it) => {
                let (parameters, body) = (it.parameters.as_deref(), Body::Expression(&it.body));
                let (span, address, frame) = (self.span, address(it), self.frame);
                return Ok(Value::Function(Closure {
                    name: "function",
                    span,
                    address,
                    parameters,
                    body,
                    frame,
                    decorator: None,
                }));
            }
            Expr::UnaryOp(it) => {
                if it.op == UnaryOp::Not {
                    return Ok(self.condition(node)?.into());
                }
                let operand = self.value(&it.operand)?;
                let operand = self.integer(operand)?;
                match it.op {
                    UnaryOp::USub => operand.unary(Unary::Negate, Type::Int),
                    UnaryOp::Invert => operand.unary(Unary::Invert, Type::Int),
                    _ => operand,
                }
            }
            Expr::BinOp(it) => {
                let mut left = self.value(&it.left)?;
                let right = self.after(Vec::from_iter(left.data_mut()), |this| this.value(&it.right))?;
                self.operate(it.op, left, right)?
            }
            Expr::BoolOp(it) => self.either(it.op, &it.values)?,
            Expr::Compare(it) => {
                let left = self.value(&it.left)?;
                self.chain(left, &it.ops, &it.comparators)?
            }
            Expr::If(it) => {
                let test = self.condition(&it.test)?;
                let side = |side: bool| if side { &*it.body } else { &*it.orelse };
                match test.constant() {
                    Some(truth) => return self.value(side(truth != 0)),
                    None => self.choose(test.clone(), &mut |this, truth| {
                        Ok(narrowed(this.expression(side(truth))?, &test, truth))
                    })?,
                }
            }
            Expr::Tuple(it) => {
                let items = self.listed(&it.elts, false)?.positional;
                self.pack(items)?
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Set(ast::ExprSet { elts, .. }) => {
                let items = self.listed(elts, node.is_set_expr())?.positional;
                let pieces = self.pieces(items)?;
                if node.is_set_expr() {
                    self.set(Kind::Mutable, pieces)?
                } else {
                    self.sequence(Kind::Mutable, pieces)?
                }
            }
            Expr::Dict(it) if it.items.iter().all(|item| item.key.is_some()) => {
                let all = self.expressions(&Vec::from_iter(
                    it.items.iter().flat_map(|item| item.key.iter().chain([&item.value])),
                ))?;
                self.dictionary(all)?
            }
            Expr::Generator(_) => return self.stream(node),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => {
                let items = self.stream(node)?;
                match node {
                    Expr::ListComp(_) => self.collect(items)?,
                    Expr::SetComp(_) => self.collect_set(items, Kind::Mutable)?,
                    _ => self.collect_dictionary(items)?,
                }
            }
            Expr::Subscript(it) => return self.subscript(it),
            _ => return self.refuse("this kind of expression is not translated"),
        }))
    }

    /// The items of a comprehension.
    pub(super) fn stream(&mut self, node: &'a Expr) -> Step<Value<'a>> {
        let first = self.value(&comprehension(node).ok_or(Dead)?.0[0].iter)?;
        Ok(Stream::Comprehension(node, self.pin_value(first)?, self.frame).into())
    }

    pub(super) fn pin_value(&mut self, value: Value<'a>) -> Step<Value<'a>> {
        if let Value::Data(data) = value { self.pin(data).map(Value::Data) } else { Ok(value) }
    }

    fn attribute(&mut self, it: &'a ast::ExprAttribute) -> Step<Value<'a>> {
        match self.value(&it.value)? {
            Value::Library("set" | "frozenset" | "str" | "int" | "list" | "tuple" | "dict")
                if it.attr.as_str() != "fromkeys" =>
            {
                Ok(Value::Method(None, &it.attr))
            }
            Value::Library(_) => self.library(&it.attr),
            object => {
                let object = self.data(object)?;
                Ok(Value::Method(Some(self.pin(object)?), &it.attr))
            }
        }
    }

    /// The items of a display, or the positional arguments of a call.
    pub(super) fn listed(&mut self, nodes: &'a [Expr], any_order: bool) -> Step<Arguments<'a>> {
        let mut all = Arguments::default();
        for node in nodes {
            let (block, next) = self.capture(|this| {
                let Expr::Starred(starred) = node else { return Ok(vec![Argument::One(this.value(node)?)]) };
                let items = this.value(&starred.value)?;
                this.at(node, |this| {
                    this.any_order = any_order;
                    this.spread(items)
                })
            });
            // Most items need no statements, and a long table would take quadratic time if each looked at those before it.
            if !block.is_empty() {
                self.place_after(all.data_mut(), block)?;
            }
            all.positional.extend(next.ok_or(Dead)?);
        }
        Ok(all)
    }

    pub(super) fn spread(&mut self, items: Value<'a>) -> Step<Vec<Argument<'a>>> {
        let items = self.items(items)?;
        let one = |field: Expression| Argument::One(field.into());
        Ok(match (&items.ty, &items.term) {
            (Type::Tuple(_), _) => self.fields(items)?.into_iter().map(one).collect(),
            (Type::Sequence(..), Term::Build(pieces)) if pieces.iter().all(|piece| matches!(piece, Piece::Item(_))) => {
                pieces.iter().map(|piece| one(piece.expression().clone())).collect()
            }
            (Type::Sequence(..) | Type::Text, _) => vec![Argument::Spread(items)],
            _ => vec![Argument::Spread(self.collect(items.into())?)],
        })
    }

    pub(super) fn pieces(&mut self, arguments: Vec<Argument<'a>>) -> Step<Vec<Piece>> {
        let piece = |argument| match argument {
            Argument::One(value) => self.data(value).map(Piece::Item),
            Argument::Spread(items) => Ok(Piece::Items(items)),
        };
        arguments.into_iter().map(piece).collect()
    }

    /// Arguments as one tuple.
    pub(super) fn pack(&mut self, arguments: Vec<Argument<'a>>) -> Step<Expression> {
        let pieces = self.pieces(arguments)?;
        match &pieces[..] {
            [Piece::Items(items)] => self.collect_as(items.clone().into(), Kind::Frozen),
            _ if pieces.len() <= WIDEST && pieces.iter().all(|piece| matches!(piece, Piece::Item(_))) => {
                Ok(Expression::tuple(pieces.iter().map(|piece| piece.expression().clone()).collect()))
            }
            _ => self.sequence(Kind::Frozen, pieces),
        }
    }

    /// `entries` holds keys and values in turn.
    fn dictionary(&mut self, entries: Vec<Expression>) -> Step<Expression> {
        let empty = Expression::empty(Type::dictionary(Missing::Fails, Type::Unknown));
        if entries.is_empty() {
            return Ok(empty);
        }
        let table = self.hold("table", self.key_here("table"), empty)?;
        entries.chunks(2).try_for_each(|entry| self.store(table.clone(), entry[0].clone(), entry[1].clone()))?;
        Ok(self.refreshed(table))
    }

    /// A variable at the type that it has grown to.
    pub(super) fn refreshed(&self, value: Expression) -> Expression {
        if let Term::Variable(variable) = value.term { self.variable(variable) } else { value }
    }

    pub(super) fn collect_dictionary(&mut self, pairs: Value<'a>) -> Step<Expression> {
        self.gather(pairs, Type::dictionary(Missing::Fails, Type::Unknown), &|this, table, pair| {
            let pair = this.container(pair)?;
            let [key, item] = match &pair.ty {
                Type::Tuple(fields) if fields.len() == 2 => this.fields(pair)?.try_into().map_err(|_| Dead)?,
                _ => return this.use_library("_store_pair", vec![table, pair]).map(drop),
            };
            this.store(table, key, item)
        })
    }

    fn subscript(&mut self, it: &'a ast::ExprSubscript) -> Step<Value<'a>> {
        let container = self.value(&it.value)?;
        let mut container = self.container(container)?;
        let Expr::Slice(slice) = &*it.slice else {
            let index = self.after_place(&mut container, |this| this.expression(&it.slice))?;
            return Ok(self.index(container, index)?.into());
        };
        let bounds = self.after_place(&mut container, |this| this.bounds(slice))?;
        Ok(self.slice(container, bounds)?.into())
    }

    fn slice(&mut self, items: Expression, bounds: [Expression; 3]) -> Step<Expression> {
        let known = |bound: &Expression| if bound.term == Term::None { Some(None) } else { bound.constant().map(Some) };
        let [start, stop, step] = [0, 1, 2].map(|place| known(&bounds[place]));
        if let (Type::Tuple(fields), Some(start), Some(stop), Some(None | Some(1 | -1))) =
            (&items.ty, start, stop, step)
            && (step != Some(Some(-1)) || start.or(stop).is_none())
        {
            let count = fields.len() as i64;
            let clamp = |bound: i64| (if bound < 0 { bound + count } else { bound }).clamp(0, count) as usize;
            let mut kept: Vec<_> = self
                .fields(items)?
                .into_iter()
                .take(clamp(stop.unwrap_or(count)))
                .skip(clamp(start.unwrap_or(0)))
                .collect();
            if step == Some(Some(-1)) {
                kept.reverse();
            }
            return Ok(Expression::tuple(kept));
        }
        if !matches!(items.ty, Type::Tuple(_) | Type::Sequence(..) | Type::Text) {
            return self.refuse(format!("{} cannot be sliced", items.ty));
        }
        let items = self.uniform(items)?;
        let ty = items.ty.clone();
        if (start, stop, step) == (Some(None), Some(None), Some(Some(-1))) {
            let copy = self.temporary("backwards", items.copied(ty));
            self.emit(Action::Change(copy.clone(), Change::Reverse));
            return Ok(copy);
        }
        if !matches!(step, Some(None | Some(1)))
            || bounds.iter().any(|bound| matches!(bound.ty, Type::Optional(_) | Type::Nested))
        {
            let picked = self.use_library("_stepped", [vec![items], bounds.to_vec()].concat())?;
            return if ty == Type::Text {
                self.build(vec![Piece::Items(picked)], &ty)
            } else {
                self.coerce(picked, &ty)
            };
        }
        let [start, stop, _] = bounds.map(|bound| Some(bound).filter(|bound| bound.ty != Type::None));
        let mut integer = |bound: Option<Expression>| bound.map(|bound| self.integer(bound.into())).transpose();
        Ok(items.slice(integer(start)?, integer(stop)?))
    }

    /// `and` or `or`, whose value is that of an operand.
    fn either(&mut self, operator: BoolOp, operands: &'a [Expr]) -> Step<Expression> {
        let first = self.expression(&operands[0])?;
        if operands.len() == 1 {
            return Ok(first);
        }
        let is_or = operator == BoolOp::Or;
        let first = if first.ty == Type::Bool { first } else { self.at_hand(first)? };
        let test = self.truth(first.clone())?;
        self.choose(test, &mut |this, truth| match &first.ty {
            _ if truth != is_or => this.either(operator, &operands[1..]),
            Type::Bool => Ok(Expression::truth(truth)),
            Type::Optional(inner) if is_or => Ok(first.clone().convert((**inner).clone())),
            _ => Ok(first.clone()),
        })
    }

    pub(super) fn condition(&mut self, node: &'a Expr) -> Step<Expression> {
        self.at(node, |this| match node {
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => Ok(this.condition(&it.operand)?.negated()),
            Expr::BoolOp(it) => it.values[1..].iter().try_fold(this.condition(&it.values[0])?, |all, next| {
                let is_or = it.op == BoolOp::Or;
                this.choose(all, &mut |this, truth| {
                    if truth == is_or { Ok(Expression::truth(truth)) } else { this.condition(next) }
                })
            }),
            _ => this.compute(node).and_then(|value| this.truth_of(value)),
        })
    }

    pub(super) fn truth_of(&mut self, value: Value<'a>) -> Step<Expression> {
        let data = match value {
            Value::Data(data) => data,
            Value::Range(range) => self.range_length(*range)?,
            Value::Stream(ref stream) if let Stream::View(dictionary, _) = &**stream => dictionary.clone(),
            Value::Split(parts) => self.pack(parts)?,
            _ => Expression::truth(true),
        };
        self.truth(data)
    }

    pub(super) fn truth(&mut self, value: Expression) -> Step<Expression> {
        let nonzero = |number: Expression| number.compare(Comparison::NotEqual, Expression::integer(0));
        Ok(match value.ty.clone() {
            Type::Bool => value,
            Type::Int => nonzero(value),
            Type::None | Type::Char | Type::Outcome | Type::Sequence(Kind::Iterator, _) => {
                let truth = value.ty != Type::None;
                self.discard(&value.into());
                Expression::truth(truth)
            }
            Type::Optional(inner) => {
                let value = self.at_hand(value)?;
                self.choose(value.is_none().negated(), &mut |this, is_some| match is_some {
                    true if matches!(*inner, Type::Char | Type::Outcome) => Ok(Expression::truth(true)),
                    true => this.truth(value.clone().convert((*inner).clone())),
                    false => Ok(Expression::truth(false)),
                })?
            }
            Type::Nested => self.use_library("_is_true", vec![value])?,
            Type::Move | Type::State => return self.refuse("the truth of a move is not translated"),
            _ => nonzero(value.length()),
        })
    }
}
