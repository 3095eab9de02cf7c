//! Loops, comprehensions, and the moves that `moves` gives.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::{Ranged, TextRange};

use super::builder::Label;
use super::compiler::Compiler;
use super::survey::Bindings;
use crate::rules::code::{Binary, Instruction, Known, Part, Register, Unary};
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
    Count { counter: Register, stop: Register, step: Register },
    Table(Box<Stream>, Box<[i64]>),
    Object { source: Register, cursor: Register, span: TextRange },
    Zip(Vec<Stream>),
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
            Some((Member::Prelude("reversed"), [inner])) => {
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

    fn integer(&mut self, expression: &'a Expr) -> Result<Register> {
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
            Stream::Zip(ref columns) => {
                return Item::Many(columns.iter().map(|column| self.advance(column, exit)).collect());
            }
        })
    }

    fn repeat(&mut self, stream: &Stream, body: impl FnOnce(&mut Self, Item, Label) -> Result<()>) -> Result<()> {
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
            this.assign(&clause.target, item)?;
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

    /// Emits one move.
    pub(super) fn emit(&mut self, position: &'a Expr) -> Result<()> {
        if let Expr::If(choice) = position {
            return self.choose(choice, Self::emit);
        }
        let (points, then) = match self.plain_call(position)? {
            Some((Member::Builtin(Builtin::Gain), [points, then])) => (Some(self.integer(points)?), then),
            _ => (None, position),
        };
        let (again, then) = match self.plain_call(then)? {
            Some((Member::Builtin(Builtin::Again), [then])) => (true, then),
            _ => (false, then),
        };
        let parts = match self.plain_call(then)? {
            Some((Member::Builtin(Builtin::Split), parts)) => parts,
            _ => std::slice::from_ref(then),
        };
        let part = |part: &'a Expr| match part {
            Expr::Tuple(tuple) if !tuple.elts.iter().any(Expr::is_starred_expr) => {
                Ok(Part::Fields(self.expressions(&tuple.elts)?.into()))
            }
            _ => self.expression(part).map(Part::Whole),
        };
        let parts = parts.iter().map(part).collect::<Result<_>>()?;
        self.at(position, |this| this.function.push(Instruction::Emit { points, again, parts }));
        Ok(())
    }

    /// Emits each of `moves`, where possible without building the collection.
    pub(super) fn emit_all(&mut self, moves: &'a Expr) -> Result<()> {
        match moves {
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(generators, &mut |this| this.emit(elt))
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                elts.iter().try_for_each(|item| match item {
                    Expr::Starred(spread) => self.emit_all(&spread.value),
                    _ => self.emit(item),
                })
            }
            Expr::BinOp(sum) if is_list(moves) => self.emit_all(&sum.left).and_then(|()| self.emit_all(&sum.right)),
            Expr::If(choice) => self.choose(choice, Self::emit_all),
            _ => {
                if let Some((Member::Builtin(Builtin::List | Builtin::Tuple), [items])) = self.plain_call(moves)? {
                    return self.emit_all(items);
                }
                if let Expr::Call(call) = moves
                    && self.inline(call, None)?
                {
                    return Ok(());
                }
                self.each(moves, &mut |this, item| {
                    let part = match item {
                        Item::One(whole) => Part::Whole(whole),
                        Item::Many(fields) => Part::Fields(fields.into_iter().map(|field| this.built(field)).collect()),
                    };
                    this.at(moves, |this| {
                        this.function.push(Instruction::Emit { points: None, again: false, parts: [part].into() })
                    });
                    Ok(())
                })
            }
        }
    }
}

/// Whether this is a list display, a list comprehension or a concatenation of them.
fn is_list(expression: &Expr) -> bool {
    match expression {
        Expr::BinOp(sum) => sum.op == Operator::Add && is_list(&sum.right) && is_list(&sum.left),
        _ => matches!(expression, Expr::List(_) | Expr::ListComp(_)),
    }
}
