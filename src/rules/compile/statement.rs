//! Statements and the targets of assignments.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::builder::{Exit, Label};
use super::compiler::Compiler;
use super::iteration::Item;
use super::survey::{Mentions, is_main_guard, only_imports};
use crate::rules::code::{FAILED_ASSERT, Instruction, Kind, Register, Value};
use crate::rules::library::{Builtin, PRELUDE};
use crate::text::quoted;
use crate::theory::Result;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, body: &'a [Stmt]) -> Result<()> {
        body.iter().try_for_each(|statement| self.statement(statement))
    }

    /// Compiles code that may not run, so that what it assigns does not count afterwards.
    pub(super) fn maybe<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let assigned = self.function.assigned.len();
        let result = compile(self);
        self.function.assigned.truncate(assigned);
        result
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        self.function.span = statement.range();
        match statement {
            Stmt::FunctionDef(function) => self.define(function)?,
            Stmt::Return(exit) => self.leave(exit.value.as_deref())?,
            Stmt::Assign(assignment) => self.assignment(&assignment.targets, &assignment.value)?,
            Stmt::AnnAssign(assignment) => {
                if let Some(value) = &assignment.value {
                    self.assignment(std::slice::from_ref(&assignment.target), value)?;
                }
            }
            Stmt::AugAssign(assignment) => self.update(assignment)?,
            Stmt::Delete(deletion) => {
                for target in &deletion.targets {
                    if target.is_name_expr() {
                        self.expression(target)?;
                    } else if !target.is_subscript_expr() {
                        return Err(self.lacks(target, "this kind of `del`", "delete each variable or item by itself"));
                    }
                    let unset = self.function.constant(Value::Unset);
                    self.assign(target, Item::One(unset))?;
                }
            }
            Stmt::If(branch) => self.branches(branch)?,
            Stmt::While(repeat) => {
                let (top, exit) = (self.function.label(), self.function.label());
                self.function.place(top);
                self.branch(&repeat.test, false, exit)?;
                self.loop_body(top, exit, &repeat.body, &repeat.orelse, |_| Ok(()))?;
            }
            Stmt::For(repeat) if !repeat.is_async => {
                let stream = self.stream(&repeat.iter)?;
                let (top, exit) = (self.function.label(), self.function.label());
                self.function.place(top);
                let item = self.advance(&stream, exit);
                self.loop_body(top, exit, &repeat.body, &repeat.orelse, |this| this.assign_once(&repeat.target, item))?;
            }
            Stmt::Break(_) | Stmt::Continue(_) => {
                let outside = || self.refuse(statement, "this is outside any loop", "check the indentation");
                let &(next, end) = self.function.loops.last().ok_or_else(outside)?;
                self.function.jump(if statement.is_break_stmt() { end } else { next });
            }
            Stmt::Assert(assertion) => {
                let end = self.function.label();
                self.maybe(|this| this.branch(&assertion.test, true, end))?;
                let message = match &assertion.msg {
                    Some(message) if self.is_library() => PRELUDE[message.range()].trim_matches('"'),
                    _ => FAILED_ASSERT,
                };
                self.function.push(Instruction::Fail { message });
                self.function.place(end);
            }
            Stmt::Raise(_) => self.function.push(Instruction::Fail { message: "the rule raised an exception" }),
            Stmt::Import(_) | Stmt::ImportFrom(_) => self.import(statement)?,
            Stmt::Nonlocal(nonlocal) => {
                if let Some(name) = nonlocal.names.iter().find(|name| !self.is_outer(name)) {
                    let message = format!("no function around this one has a variable {}", quoted(name));
                    return Err(self.refuse(name, message, "a variable of the file is declared with `global`"));
                }
            }
            Stmt::Expr(expression) if expression.value.is_yield_from_expr() => drop(self.yielding(&expression.value)?),
            Stmt::Expr(expression) if !expression.value.is_literal_expr() => drop(self.expression(&expression.value)?),
            Stmt::Expr(_) | Stmt::Pass(_) | Stmt::Global(_) | Stmt::TypeAlias(_) => {}
            Stmt::ClassDef(_) => return Err(self.lacks(statement, "classes", "use tuples and functions")),
            Stmt::Try(attempt) if only_imports(attempt) => self.block(&attempt.body)?,
            Stmt::Try(_) => return Err(self.lacks(statement, "`try`", "test for the failure with `if` beforehand")),
            Stmt::Match(_) => return Err(self.lacks(statement, "`match`", "use `if` and `elif`")),
            Stmt::With(_) => {
                return Err(self.lacks(statement, "`with`", "it has no files; put the data in a constant"));
            }
            Stmt::For(_) | Stmt::IpyEscapeCommand(_) => return Err(self.lacks(statement, "`async`", "leave it out")),
        }
        Ok(())
    }

    fn loop_body(
        &mut self,
        top: Label,
        exit: Label,
        body: &'a [Stmt],
        otherwise: &'a [Stmt],
        enter: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (next, end, span) = (self.function.label(), self.function.label(), self.function.span);
        self.function.loops.push((next, end));
        self.maybe(|this| enter(this).and_then(|()| this.block(body)))?;
        self.function.loops.pop();
        self.function.place(next);
        self.function.span = span;
        self.function.push(Instruction::Repeat { target: top });
        self.function.place(exit);
        self.maybe(|this| this.block(otherwise))?;
        self.function.place(end);
        Ok(())
    }

    fn branches(&mut self, branch: &'a ast::StmtIf) -> Result<()> {
        let first = (!is_main_guard(&branch.test)).then_some((Some(&*branch.test), &branch.body[..]));
        let others = branch.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body[..]));
        let (end, before) = (self.function.label(), self.function.assigned.len());
        // What every branch that reaches the end has assigned.
        let mut common: Option<Vec<Register>> = None;
        let mut meet = |assigned: &[Register]| match &mut common {
            Some(common) => common.retain(|variable| assigned.contains(variable)),
            None => common = Some(assigned.to_vec()),
        };
        let mut exhaustive = false;
        for (test, body) in first.into_iter().chain(others) {
            let next = self.function.label();
            match test {
                Some(test) => self.branch(test, false, next)?,
                None => exhaustive = true,
            }
            self.maybe(|this| -> Result<()> {
                this.block(body)?;
                if !matches!(body.last(), Some(Stmt::Return(_) | Stmt::Break(_) | Stmt::Continue(_) | Stmt::Raise(_))) {
                    meet(&this.function.assigned[before..]);
                }
                Ok(())
            })?;
            self.function.jump(end);
            self.function.place(next);
        }
        if !exhaustive {
            meet(&self.function.assigned[before..]);
        }
        self.function.place(end);
        self.function.assigned.truncate(before);
        self.function.assigned.extend(common.unwrap_or_default());
        Ok(())
    }

    /// Compiles `return`.
    pub(super) fn leave(&mut self, value: Option<&'a Expr>) -> Result<()> {
        if let (Exit::Emit { yields: false, end }, Some(moves)) = (self.function.exit, value) {
            self.emit_all(moves)?;
            self.function.jump(end);
            return Ok(());
        }
        let from = self.optional(value)?;
        match self.function.exit {
            Exit::Forbidden => {
                return Err(self.refuse(
                    self.function.span,
                    "`return` is outside any function",
                    "check the indentation",
                ));
            }
            Exit::Return => self.function.push(Instruction::Return { from }),
            Exit::Remember { memo, key } => {
                self.function.push(Instruction::SetIndex { from, container: memo, index: key });
                self.function.push(Instruction::Return { from });
            }
            Exit::Inline { to, end } => {
                self.function.push(Instruction::Move { to, from });
                self.function.jump(end);
            }
            Exit::Emit { yields: true, end } => self.function.jump(end),
            Exit::Emit { yields: false, .. } => {
                let message = "this gives no list of moves: `yield` each move, or `return []` where there is none";
                self.function.push(Instruction::Fail { message });
            }
        }
        Ok(())
    }

    fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) -> Result<()> {
        let item = match targets {
            [Expr::Name(_)] if self.is_type(value) => return Ok(()),
            [Expr::Tuple(_) | Expr::List(_)] => self.unbuilt(value)?,
            [_] => Item::One(self.expression(value)?),
            _ => {
                let value = self.expression(value)?;
                Item::One(self.function.snapshot(value))
            }
        };
        for target in targets {
            if targets.len() == 1 {
                self.assign_once(target, item.clone())?
            } else {
                self.assign(target, item.clone())?
            }
            if self.function.scopes.is_empty() {
                // In `S = sorted(S)` the setting has already taken effect.
                let (assigned, read) = (Mentions::of(target).names, Mentions::of(value).names);
                for (name, setting) in self.settings.clone() {
                    if assigned.contains(name) && !read.contains(name) && !target.is_subscript_expr() {
                        let mut from = self.setting(setting, target.range())?;
                        if target.is_name_expr() {
                            from = self.like(value, setting, from);
                        }
                        self.store(name, from);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether this is a type such as `tuple[int, int]`, which is named only for the sake of annotations.
    fn is_type(&self, value: &Expr) -> bool {
        const GENERICS: [&str; 12] = [
            "tuple",
            "list",
            "set",
            "dict",
            "frozenset",
            "Tuple",
            "List",
            "Set",
            "Union",
            "Optional",
            "Iterator",
            "Iterable",
        ];
        match value {
            Expr::BinOp(union) => {
                union.op == ast::Operator::BitOr && (self.is_type(&union.left) || self.is_type(&union.right))
            }
            Expr::Subscript(generic) => generic.value.as_name_expr().is_some_and(|name| {
                self.function.scopes.is_empty()
                    && GENERICS.contains(&name.id.as_str())
                    && !self.slots.contains_key(name.id.as_str())
            }),
            _ => false,
        }
    }

    /// Compiles a value from `--set`, whose own spans mean nothing in this file.
    pub(super) fn setting(&mut self, value: &'a Expr, span: TextRange) -> Result<Register> {
        let start = self.function.code.spans.len();
        let register = self.expression(value)?;
        self.function.code.spans[start..].fill(span);
        Ok(register)
    }

    /// Gives a setting without brackets, which is in `from`, the type of the collection that it replaces.
    fn like(&mut self, replaced: &Expr, setting: &Expr, from: Register) -> Register {
        let builtin = match replaced {
            Expr::Tuple(_) => Builtin::Tuple,
            Expr::List(_) | Expr::ListComp(_) => Builtin::List,
            Expr::Set(_) | Expr::SetComp(_) => Builtin::Set,
            _ => return from,
        };
        let items = match setting {
            Expr::Tuple(tuple) if !tuple.parenthesized => from,
            Expr::NumberLiteral(_) | Expr::UnaryOp(_) => self.function.build(Kind::Tuple, &[from]),
            _ => return from,
        };
        self.function.builtin(builtin, &[items])
    }

    /// Evaluates the right side of `a, b = b, a` without building its tuple.
    fn unbuilt(&mut self, value: &'a Expr) -> Result<Item> {
        match value {
            Expr::Tuple(tuple) if !tuple.elts.iter().any(Expr::is_starred_expr) => {
                Ok(Item::Many(tuple.elts.iter().map(|field| self.unbuilt(field)).collect::<Result<_>>()?))
            }
            _ => {
                let value = self.expression(value)?;
                Ok(Item::One(self.function.snapshot(value)))
            }
        }
    }

    pub(super) fn built(&mut self, item: Item) -> Register {
        match item {
            Item::One(register) => register,
            Item::Many(items) => {
                let items: Vec<Register> = items.into_iter().map(|item| self.built(item)).collect();
                self.function.build(Kind::Tuple, &items)
            }
        }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, item: Item) -> Result<()> {
        match target {
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                self.at(target, |this| this.unpack(elts, item))
            }
            Expr::Name(name) => {
                let from = self.built(item);
                self.store(&name.id, from);
                Ok(())
            }
            Expr::Subscript(subscript) => self.at(target, |this| {
                let (from, container) = (this.built(item), this.expression(&subscript.value)?);
                let instruction = match &*subscript.slice {
                    Expr::Slice(slice) => Instruction::SetSlice { from, container, bounds: this.bounds(slice)? },
                    index => Instruction::SetIndex { from, container, index: this.expression(index)? },
                };
                this.function.push(instruction);
                Ok(())
            }),
            _ => Err(self.refuse(target, "this cannot be assigned to", "assign to a variable or an item of a list")),
        }
    }

    fn unpack(&mut self, targets: &'a [Expr], item: Item) -> Result<()> {
        let starred = targets.iter().position(Expr::is_starred_expr);
        let items = match item {
            Item::Many(items) if items.len() == targets.len() && starred.is_none() => items,
            item => {
                let from = self.built(item);
                let registers: Box<[Register]> = targets.iter().map(|_| self.function.register()).collect();
                let items = registers.iter().copied().map(Item::One).collect();
                let starred = starred.map(|place| place as u32);
                self.function.push(Instruction::Unpack { from, starred, targets: registers });
                items
            }
        };
        for (place, (target, item)) in targets.iter().zip(items).enumerate() {
            match target {
                Expr::Starred(rest) if starred == Some(place) => self.assign(&rest.value, item)?,
                _ => self.assign(target, item)?,
            }
        }
        Ok(())
    }

    /// Compiles `+=` and its like.
    fn update(&mut self, assignment: &'a ast::StmtAugAssign) -> Result<()> {
        let operator = self.operator(assignment.op, assignment)?;
        let combine = |this: &mut Self, left| -> Result<Register> {
            let right = this.expression(&assignment.value)?;
            Ok(this.function.produce(|to| Instruction::Binary { operator, in_place: true, to, left, right }))
        };
        let Expr::Subscript(subscript) = &*assignment.target else {
            let left = self.expression(&assignment.target)?;
            let result = combine(self, left)?;
            return self.assign_once(&assignment.target, Item::One(result));
        };
        let container = self.expression(&subscript.value)?;
        let store = if let Expr::Slice(slice) = &*subscript.slice {
            let bounds = self.bounds(slice)?;
            let left = self.function.produce(|to| Instruction::Slice { to, container, bounds });
            Instruction::SetSlice { from: combine(self, left)?, container, bounds }
        } else {
            let index = self.expression(&subscript.slice)?;
            let left = self.function.produce(|to| Instruction::Index { to, container, index });
            Instruction::SetIndex { from: combine(self, left)?, container, index }
        };
        self.function.push(store);
        Ok(())
    }
}
