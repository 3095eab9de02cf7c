//! Expressions and conditions.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::builder::{Exit, Label};
use super::compiler::Compiler;
use crate::rules::code::{Binary, Instruction, Kind, Part, Register, Unary, Value};
use crate::rules::library::{Builtin, Method};
use crate::text::quoted;
use crate::theory::Result;

impl<'a> Compiler<'a> {
    /// Gives the register with the value, which must not be written to: it may be a variable's or a constant's.
    pub(super) fn expression(&mut self, expression: &'a Expr) -> Result<Register> {
        self.at(expression, |this| this.evaluate(expression))
    }

    pub(super) fn expressions(&mut self, expressions: &'a [Expr]) -> Result<Vec<Register>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    /// The value of an expression that is `None` if it is left out.
    pub(super) fn optional(&mut self, expression: Option<&'a Expr>) -> Result<Register> {
        match expression {
            Some(expression) => self.expression(expression),
            None => Ok(self.function.constant(Value::None)),
        }
    }

    fn evaluate(&mut self, expression: &'a Expr) -> Result<Register> {
        Ok(match expression {
            Expr::Name(name) => self.load(name)?,
            Expr::NumberLiteral(literal) => self.number(literal)?,
            Expr::BooleanLiteral(literal) => self.function.constant(literal.value.into()),
            Expr::NoneLiteral(_) => self.function.constant(Value::None),
            Expr::StringLiteral(literal) => self.text(literal.value.to_str()),
            Expr::FString(string) => self.formatted(string)?,
            Expr::UnaryOp(unary) => {
                let operator = match unary.op {
                    UnaryOp::Invert => Unary::Invert,
                    UnaryOp::Not => Unary::Not,
                    UnaryOp::UAdd => Unary::Integer,
                    UnaryOp::USub => Unary::Negate,
                };
                let from = self.expression(&unary.operand)?;
                self.function.unary(operator, from)
            }
            Expr::BinOp(binary) => {
                let operator = self.operator(binary.op, binary)?;
                let (left, right) = (self.expression(&binary.left)?, self.expression(&binary.right)?);
                self.function.binary(operator, left, right)
            }
            Expr::BoolOp(chain) => self.short_circuit(chain)?,
            Expr::Compare(comparison) => self.comparison(comparison)?,
            Expr::If(choice) => {
                let to = self.function.register();
                self.choose(choice, |this, value| {
                    let from = this.expression(value)?;
                    this.function.push(Instruction::Move { to, from });
                    Ok(())
                })?;
                to
            }
            Expr::Named(named) => {
                let value = self.expression(&named.value)?;
                self.assign(&named.target, super::iteration::Item::One(value))?;
                value
            }
            Expr::Tuple(tuple) => self.sequence(Kind::Tuple, &tuple.elts)?,
            Expr::List(list) => self.sequence(Kind::List, &list.elts)?,
            Expr::Set(set) => {
                let items = self.sequence(Kind::Tuple, &set.elts)?;
                let set = self.function.builtin(Builtin::Set, &[items]);
                // CPython copies a display of three or more constants from a frozen set, which affects its order.
                let is_constant =
                    |item: &Expr| item.as_unary_op_expr().map_or(item, |unary| &unary.operand).is_number_literal_expr();
                let copied = expression.as_set_expr().is_some_and(|set| set.len() > 2 && set.iter().all(is_constant));
                if copied { self.function.builtin(Builtin::Set, &[set]) } else { set }
            }
            Expr::Dict(dictionary) => {
                let container = self.function.builtin(Builtin::Dict, &[]);
                for item in &dictionary.items {
                    if let Some(key) = &item.key {
                        self.set_item(container, key, &item.value)?;
                        continue;
                    }
                    let arguments = [container, self.expression(&item.value)?].into();
                    self.function.produce(|to| Instruction::Method {
                        method: Method::Update,
                        spread: false,
                        to,
                        arguments,
                    });
                }
                container
            }
            Expr::ListComp(list) => {
                let container = self.function.build(Kind::List, &[]);
                self.collect(container, &list.elt, &list.generators)?
            }
            Expr::SetComp(set) => {
                let container = self.function.builtin(Builtin::Set, &[]);
                self.collect(container, &set.elt, &set.generators)?
            }
            Expr::DictComp(dictionary) => {
                let key = dictionary.key.as_ref().ok_or_else(|| self.lacks(expression, "`**`", "use `update`"))?;
                let container = self.function.builtin(Builtin::Dict, &[]);
                self.comprehension(&dictionary.generators, &mut |this| {
                    this.set_item(container, key, &dictionary.value)
                })?;
                container
            }
            Expr::Generator(generator) => self.generator(generator)?,
            Expr::Lambda(lambda) => self.lambda(lambda)?,
            Expr::Call(call) => self.call(call)?,
            Expr::Subscript(subscript) => {
                let container = self.expression(&subscript.value)?;
                if let Expr::Slice(slice) = &*subscript.slice {
                    let bounds = self.bounds(slice)?;
                    self.function.produce(|to| Instruction::Slice { to, container, bounds })
                } else {
                    let index = self.expression(&subscript.slice)?;
                    self.function.produce(|to| Instruction::Index { to, container, index })
                }
            }
            Expr::Attribute(attribute) => self.attribute(expression, attribute)?,
            Expr::YieldFrom(items) => self.delegating(items)?,
            Expr::Yield(_) => self.yielding(expression)?,
            Expr::TString(_) | Expr::BytesLiteral(_) => {
                return Err(self.lacks(expression, "this kind of string", "use a plain string or an f-string"));
            }
            Expr::Starred(_) => return Err(self.lacks(expression, "`*` here", "put it in a tuple: `(*items,)`")),
            Expr::Await(_) | Expr::EllipsisLiteral(_) | Expr::Slice(_) | Expr::IpyEscapeCommand(_) => {
                return Err(self.lacks(expression, "this kind of expression", "use integers, tuples, lists and sets"));
            }
        })
    }

    fn number(&mut self, literal: &ast::ExprNumberLiteral) -> Result<Register> {
        let Number::Int(integer) = &literal.value else {
            let hint = "use integers: `10**9` for 1e9, `a // b` to divide, `math.isqrt(n)` for a square root";
            return Err(self.lacks(literal, "floating-point numbers", hint));
        };
        let too_large = || self.refuse(literal, "this does not fit 64 bits", "integers go up to 2**63 - 1");
        let integer = integer.as_i64().ok_or_else(too_large)?;
        Ok(self.function.integer(integer))
    }

    fn attribute(&mut self, expression: &'a Expr, attribute: &'a ast::ExprAttribute) -> Result<Register> {
        if let Some(member) = self.member(expression)? {
            return self.load_member(member);
        }
        if let Some(operator) = self.integer_method(attribute)? {
            return Ok(self.function.constant(Builtin::Unary(operator).into()));
        }
        let this = self.expression(&attribute.value)?;
        let Some(method) = Method::named(&attribute.attr) else {
            let what = format!("the attribute {}", quoted(&attribute.attr));
            return Err(self.lacks(&attribute.attr, &what, "values have methods, but no attributes; use a tuple"));
        };
        let method = self.function.constant(Builtin::Method(method).into());
        Ok(self.function.builtin(Builtin::Bind, &[method, this]))
    }

    /// Whether a `yield` hands its value to the search, rather than to the reader of a generator.
    fn emits(&self, node: impl Ranged) -> Result<bool> {
        let emits = matches!(self.function.exit, Exit::Emit { yields: true, .. });
        if !emits && !self.function.code.is_generator {
            return Err(self.refuse(node, "`yield` is outside any function", "check the indentation"));
        }
        Ok(emits)
    }

    /// Compiles a `yield from` whose value is used, which is what the generator returns, or whose generator may have
    /// other readers.
    fn delegating(&mut self, items: &'a ast::ExprYieldFrom) -> Result<Register> {
        let (emits, source) = (self.emits(items)?, self.expression(&items.value)?);
        let source = self.function.copy(source);
        // A generator that had finished before gives None.
        self.function.builtin(Builtin::Returned, &[source]);
        let stream = self.object_stream(source, items.value.range());
        self.repeat(&stream, |this, item, _| {
            let from = this.built(item);
            let emit = Instruction::Emit { points: None, again: false, parts: [Part::Whole(from)].into() };
            if emits {
                this.function.push(emit);
            } else {
                let [lent, back] = [true, false].map(|truth| this.function.constant(truth.into()));
                this.function.builtin(Builtin::Lend, &[source, lent]);
                this.function.push(Instruction::Yield { from });
                this.function.builtin(Builtin::Lend, &[source, back]);
            }
            Ok(())
        })?;
        Ok(self.function.builtin(Builtin::Returned, &[source]))
    }

    /// Compiles a `yield`, or a `yield from` whose value is not used.
    pub(super) fn yielding(&mut self, expression: &'a Expr) -> Result<Register> {
        let emits = self.emits(expression)?;
        match expression {
            Expr::YieldFrom(items) if emits => self.emit_all(&items.value)?,
            Expr::YieldFrom(items)
                if !self.is_library() && matches!(*items.value, Expr::Name(_) | Expr::Subscript(_)) =>
            {
                self.delegating(items)?;
            }
            Expr::YieldFrom(items) => {
                self.each_value(&items.value, &mut |this, from| this.function.push(Instruction::Yield { from }))?;
            }
            Expr::Yield(ast::ExprYield { value: Some(value), .. }) if emits => self.emit(value)?,
            Expr::Yield(_) if emits => self.function.push(Instruction::Fail { message: "this yields no position" }),
            _ => {
                let from = self.optional(expression.as_yield_expr().and_then(|item| item.value.as_deref()))?;
                self.function.push(Instruction::Yield { from });
            }
        }
        Ok(self.function.constant(Value::None))
    }

    pub(super) fn operator(&self, operator: Operator, node: impl Ranged) -> Result<Binary> {
        Ok(match operator {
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
            Operator::Div => {
                return Err(self.lacks(node, "`/`, which gives a fraction", "`//` divides and rounds down"));
            }
            Operator::MatMult => return Err(self.lacks(node, "`@`", "`*` multiplies")),
        })
    }

    pub(super) fn bounds(&mut self, slice: &'a ast::ExprSlice) -> Result<[Register; 3]> {
        let [lower, upper, step] = [&slice.lower, &slice.upper, &slice.step].map(Option::as_deref);
        Ok([self.optional(lower)?, self.optional(upper)?, self.optional(step)?])
    }

    fn set_item(&mut self, container: Register, key: &'a Expr, value: &'a Expr) -> Result<()> {
        let (index, from) = (self.expression(key)?, self.expression(value)?);
        self.function.push(Instruction::SetIndex { from, container, index });
        Ok(())
    }

    /// A tuple or a list, some of whose items may be spread with `*`.
    pub(super) fn sequence(&mut self, kind: Kind, items: &'a [Expr]) -> Result<Register> {
        let (plain, rest) = items.split_at(items.iter().position(Expr::is_starred_expr).unwrap_or(items.len()));
        let plain = self.expressions(plain)?;
        let container = self.function.build(kind, &plain);
        for item in rest {
            let instruction = match item {
                Expr::Starred(spread) => Instruction::Extend { container, items: self.expression(&spread.value)? },
                _ => Instruction::Append { container, item: self.expression(item)? },
            };
            self.function.push(instruction);
        }
        Ok(container)
    }

    /// Compiles `a if test else b`, with `arm` for each of `a` and `b`.
    pub(super) fn choose(
        &mut self,
        choice: &'a ast::ExprIf,
        mut arm: impl FnMut(&mut Self, &'a Expr) -> Result<()>,
    ) -> Result<()> {
        let (otherwise, end) = (self.function.label(), self.function.label());
        self.branch(&choice.test, false, otherwise)?;
        self.maybe(|this| arm(this, &choice.body))?;
        self.function.jump(end);
        self.function.place(otherwise);
        self.maybe(|this| arm(this, &choice.orelse))?;
        self.function.place(end);
        Ok(())
    }

    fn short_circuit(&mut self, chain: &'a ast::ExprBoolOp) -> Result<Register> {
        let (to, end) = (self.function.register(), self.function.label());
        self.maybe(|this| {
            for value in &chain.values {
                let from = this.expression(value)?;
                this.function.push(Instruction::Move { to, from });
                this.function.push(Instruction::Branch { condition: from, when: chain.op == BoolOp::Or, target: end });
            }
            this.function.place(end);
            Ok(to)
        })
    }

    /// Jumps to `target` if the truth of `condition` is `when`.
    pub(super) fn branch(&mut self, condition: &'a Expr, when: bool, target: Label) -> Result<()> {
        match condition {
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => self.branch(&unary.operand, !when, target),
            Expr::BoolOp(chain) => self.maybe(|this| {
                let (decisive, end) = (chain.op == BoolOp::Or, this.function.label());
                for (place, value) in chain.values.iter().enumerate() {
                    if place + 1 == chain.values.len() || when == decisive {
                        this.branch(value, when, target)?;
                    } else {
                        this.branch(value, decisive, end)?;
                    }
                }
                this.function.place(end);
                Ok(())
            }),
            _ => {
                let condition = self.expression(condition)?;
                self.function.push(Instruction::Branch { condition, when, target });
                Ok(())
            }
        }
    }

    fn comparison(&mut self, comparison: &'a ast::ExprCompare) -> Result<Register> {
        let mut left = self.expression(&comparison.left)?;
        match (&*comparison.ops, &*comparison.comparators) {
            (
                [operator @ (CmpOp::In | CmpOp::NotIn)],
                [Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. })],
            ) if elts.len() <= 16 && !elts.iter().any(Expr::is_starred_expr) => {
                let mut found = self.function.constant(false.into());
                for candidate in self.expressions(elts)? {
                    let equal = self.function.binary(Binary::Equal, left, candidate);
                    found = self.function.binary(Binary::Or, found, equal);
                }
                return Ok(if *operator == CmpOp::In { found } else { self.function.unary(Unary::Not, found) });
            }
            ([operator], [right]) => return Ok(self.compare(*operator, left, right)?.0),
            _ => {}
        }
        let (to, end) = (self.function.register(), self.function.label());
        self.maybe(|this| {
            for (operator, right) in comparison.ops.iter().zip(&comparison.comparators) {
                let from;
                (from, left) = this.compare(*operator, left, right)?;
                this.function.push(Instruction::Move { to, from });
                this.function.push(Instruction::Branch { condition: from, when: false, target: end });
            }
            this.function.place(end);
            Ok(to)
        })
    }

    /// Gives the result, and the right operand for the next link of a chain.
    fn compare(&mut self, operator: CmpOp, left: Register, operand: &'a Expr) -> Result<(Register, Register)> {
        let right = self.expression(operand)?;
        let result = match operator {
            CmpOp::Eq => self.function.binary(Binary::Equal, left, right),
            CmpOp::NotEq => self.function.binary(Binary::NotEqual, left, right),
            CmpOp::Lt => self.function.binary(Binary::Less, left, right),
            CmpOp::LtE => self.function.binary(Binary::LessOrEqual, left, right),
            CmpOp::Gt => self.function.binary(Binary::Greater, left, right),
            CmpOp::GtE => self.function.binary(Binary::GreaterOrEqual, left, right),
            CmpOp::In | CmpOp::NotIn => {
                self.function.produce(|to| Instruction::Contains { to, item: left, container: right })
            }
            CmpOp::Is | CmpOp::IsNot if operand.is_none_literal_expr() => self.function.unary(Unary::IsNone, left),
            CmpOp::Is | CmpOp::IsNot => self.function.builtin(Builtin::Is, &[left, right]),
        };
        let negated = matches!(operator, CmpOp::NotIn | CmpOp::IsNot);
        Ok((if negated { self.function.unary(Unary::Not, result) } else { result }, right))
    }
}
