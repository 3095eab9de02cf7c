//! Loops and comprehensions.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::builder::Label;
use super::compiler::Compiler;
use super::survey::Bindings;
use crate::rules::code::{Binary, Call, Instruction, Known, Register, Unary};
use crate::rules::library::{Builtin, Member};
use crate::theory::Result;

/// A value, or the fields of a tuple that need not be built.
#[derive(Clone)]
pub(super) enum Item {
    One(Register),
    Many(Vec<Item>),
}

/// The state of a loop. Ranges, `enumerate` and `zip` live in registers and allocate nothing.
pub(super) enum Stream {
    Count {
        counter: Register,
        stop: Register,
        step: Register,
    },
    Table(Box<Stream>, Box<[i64]>),
    Object {
        source: Register,
        cursor: Register,
        span: TextRange,
    },
    Zip(Vec<Stream>),
    /// A function, the streams of its arguments, and the span of the `map`.
    Map(Register, Vec<Stream>, TextRange),
}

type Body<'b, 'a> = dyn FnMut(&mut Compiler<'a>) -> Result<()> + 'b;

impl<'a> Compiler<'a> {
    /// The function and the arguments of a call to the library that has no keywords and no `*`.
    pub(super) fn plain_call(&self, expression: &'a Expr) -> Result<Option<(Member, &'a [Expr])>> {
        let Expr::Call(call) = expression else { return Ok(None) };
        let member = self.member(&call.func)?.filter(|_| super::call::is_plain(call));
        Ok(member.map(|member| (member, &*call.arguments.args)))
    }

    pub(super) fn stream(&mut self, iterable: &'a Expr) -> Result<Stream> {
        const RANGE: Member = Member::Builtin(Builtin::Range);
        let (zero, one) = (self.function.integer(0), self.function.integer(1));
        match self.plain_call(iterable)? {
            Some((RANGE, bounds @ ([_] | [_, _] | [_, _, _]))) => {
                let [start, stop, step] = self.range(bounds)?;
                return Ok(self.count(start, stop, step));
            }
            Some((Member::Builtin(Builtin::Reversed), [inner])) => {
                if let Some((RANGE, bounds @ ([_] | [_, _]))) = self.plain_call(inner)? {
                    let [start, stop, _] = self.range(bounds)?;
                    let [first, end] = [stop, start].map(|bound| self.function.binary(Binary::Subtract, bound, one));
                    let step = self.function.integer(-1);
                    return Ok(self.count(first, end, step));
                }
            }
            Some((Member::Prelude("enumerate"), [items, start @ ..])) if start.len() <= 1 => {
                let items = self.stream(items)?;
                let start = start.first().map_or(Ok(zero), |start| self.integer(start))?;
                let stop = self.function.integer(i64::MAX);
                return Ok(Stream::Zip(vec![self.count(start, stop, one), items]));
            }
            Some((Member::Prelude("zip"), columns @ [_, ..])) => {
                return Ok(Stream::Zip(columns.iter().map(|column| self.stream(column)).collect::<Result<_>>()?));
            }
            Some((Member::Prelude("map"), [function, columns @ ..])) if !columns.is_empty() => {
                let function = self.expression(function)?;
                let function = self.function.copy(function);
                let columns = columns.iter().map(|column| self.stream(column)).collect::<Result<_>>()?;
                return Ok(Stream::Map(function, columns, iterable.range()));
            }
            _ => {}
        }
        if let Some(table) = self.table(iterable) {
            let stop = self.function.integer(table.len() as i64);
            return Ok(Stream::Table(Box::new(self.count(zero, stop, one)), table));
        }
        let source = self.expression(iterable)?;
        Ok(self.object_stream(source, iterable.range()))
    }

    pub(super) fn object_stream(&mut self, source: Register, span: TextRange) -> Stream {
        let zero = self.function.integer(0);
        Stream::Object { source: self.function.copy(source), cursor: self.function.copy(zero), span }
    }

    /// The items of a tuple or a list that are all known integers.
    fn table(&self, iterable: &Expr) -> Option<Box<[i64]>> {
        let literal = |item: &Expr| item.as_number_literal_expr()?.value.as_int()?.as_i64();
        match (iterable, self.known_global(iterable)) {
            (Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }), _) => {
                elts.iter()
                    .map(|item| {
                        if let Some(&Known::Int(known)) = self.known_global(item) { Some(known) } else { literal(item) }
                    })
                    .collect()
            }
            (_, Some(Known::Table(table))) => Some(table.clone()),
            _ => None,
        }
    }

    pub(super) fn integer(&mut self, expression: &'a Expr) -> Result<Register> {
        let value = self.expression(expression)?;
        Ok(self.at(expression, |this| this.function.unary(Unary::Integer, value)))
    }

    fn range(&mut self, bounds: &'a [Expr]) -> Result<[Register; 3]> {
        let mut range = [self.function.integer(0), 0, self.function.integer(1)];
        for (register, bound) in range[usize::from(bounds.len() == 1)..].iter_mut().zip(bounds) {
            *register = self.integer(bound)?;
        }
        Ok(range)
    }

    fn count(&mut self, start: Register, stop: Register, step: Register) -> Stream {
        Stream::Count { counter: self.function.copy(start), stop, step }
    }

    /// Takes the next item, or jumps to `exit`.
    pub(super) fn advance(&mut self, stream: &Stream, exit: Label) -> Item {
        Item::One(match *stream {
            Stream::Count { counter, stop, step } => {
                self.function.produce(|to| Instruction::Count { to, counter, stop, step, exit })
            }
            Stream::Table(ref indices, ref table) => {
                let index = self.advance(indices, exit);
                let index = self.built(index);
                self.function.produce(|to| Instruction::Pick { to, index, table: table.clone() })
            }
            Stream::Object { source, cursor, span } => {
                self.at(span, |this| this.function.produce(|to| Instruction::Next { to, source, cursor, exit }))
            }
            Stream::Map(callee, ref columns, span) => {
                let argument = |column| {
                    let item = self.advance(column, exit);
                    self.built(item)
                };
                let arguments = columns.iter().map(argument).collect();
                let call = |to| Call { to, callee, arguments, spread: false, keywords: [].into() };
                self.at(span, |this| this.function.produce(|to| Instruction::Call(Box::new(call(to)))))
            }
            Stream::Zip(ref columns) => {
                return Item::Many(columns.iter().map(|column| self.advance(column, exit)).collect());
            }
        })
    }

    pub(super) fn repeat(
        &mut self,
        stream: &Stream,
        body: impl FnOnce(&mut Self, Item, Label) -> Result<()>,
    ) -> Result<()> {
        let [top, next, exit] = [(); 3].map(|()| self.function.label());
        self.function.place(top);
        let item = self.advance(stream, exit);
        self.maybe(|this| body(this, item, next))?;
        self.function.place(next);
        self.function.push(Instruction::Repeat { target: top });
        self.function.place(exit);
        Ok(())
    }

    pub(super) fn each(
        &mut self,
        iterable: &'a Expr,
        body: &mut dyn FnMut(&mut Self, Item) -> Result<()>,
    ) -> Result<()> {
        let stream = self.stream(iterable)?;
        self.repeat(&stream, |this, item, _| body(this, item))
    }

    /// Whether a loop over `iterable` is compiled in place, where its value would be a generator.
    pub(super) fn is_lazy(&self, iterable: &'a Expr) -> Result<bool> {
        let is_adapter = matches!(self.plain_call(iterable)?, Some((Member::Prelude("map" | "zip" | "enumerate"), _)));
        Ok(is_adapter || iterable.is_generator_expr())
    }

    /// Compiles a loop that runs to the end, or never comes back, around what `body` does with each item.
    pub(super) fn each_value(&mut self, iterable: &'a Expr, body: &mut dyn FnMut(&mut Self, Register)) -> Result<()> {
        match iterable {
            Expr::Generator(inner) => self.comprehension(&inner.generators, &mut |this| {
                this.expression(&inner.elt).map(|value| body(this, value))
            }),
            _ => self.each(iterable, &mut |this, item| {
                let value = this.built(item);
                body(this, value);
                Ok(())
            }),
        }
    }

    /// Compiles a comprehension as loops in the present function, around `body`.
    pub(super) fn comprehension(&mut self, clauses: &'a [ast::Comprehension], body: &mut Body<'_, 'a>) -> Result<()> {
        let first = self.stream(&clauses[0].iter)?;
        self.clauses(&first, clauses, body)
    }

    /// The same, once the first iterable has been evaluated outside the scope of the comprehension.
    pub(super) fn clauses(
        &mut self,
        first: &Stream,
        clauses: &'a [ast::Comprehension],
        body: &mut Body<'_, 'a>,
    ) -> Result<()> {
        let mut bindings = Bindings::default();
        clauses.iter().for_each(|clause| bindings.visit_expr(&clause.target));
        self.open_scope(clauses[0].range(), &[], &bindings);
        self.nest(first, clauses, body)?;
        self.function.scopes.pop();
        Ok(())
    }

    fn nest(&mut self, stream: &Stream, clauses: &'a [ast::Comprehension], body: &mut Body<'_, 'a>) -> Result<()> {
        let (clause, inner) = (&clauses[0], &clauses[1..]);
        if clause.is_async {
            return Err(self.lacks(clause, "`async`", "leave it out"));
        }
        self.repeat(stream, |this, item, next| {
            this.assign_once(&clause.target, item)?;
            clause.ifs.iter().try_for_each(|condition| this.branch(condition, false, next))?;
            let Some(following) = inner.first() else { return body(this) };
            let stream = this.stream(&following.iter)?;
            this.nest(&stream, inner, body)
        })
    }

    /// Adds the items of a comprehension to `container`.
    pub(super) fn collect(
        &mut self,
        container: Register,
        item: &'a Expr,
        clauses: &'a [ast::Comprehension],
    ) -> Result<Register> {
        self.comprehension(clauses, &mut |this| {
            let item = this.expression(item)?;
            this.function.push(Instruction::Append { container, item });
            Ok(())
        })?;
        Ok(container)
    }
}
