//! Statements.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::translator::*;
use super::value::{Closure, Value, address};
use crate::rules::compile::survey::{is_main_guard, only_imports};
use crate::rules::typed::form::*;
use crate::rules::typed::syntax::Body;

impl<'a> Translator<'a> {
    /// `yielded` takes what the statements yield.
    pub(super) fn statements(&mut self, block: &'a [Stmt], yielded: Sink<'_, 'a>) -> Step {
        block.iter().try_for_each(|statement| self.statement(statement, yielded))
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt, yielded: Sink<'_, 'a>) -> Step {
        self.within(self.frame, statement.range(), |this| {
            this.site = address(statement);
            this.any_order &= this.here().is_library;
            this.perform(statement, yielded)
        })
    }

    fn perform(&mut self, statement: &'a Stmt, yielded: Sink<'_, 'a>) -> Step {
        match statement {
            Stmt::Expr(it) => self.evaluate(&it.value, yielded),
            Stmt::Assign(it) => {
                let mut value = self.value(&it.value)?;
                if let (Value::Data(data), true) = (&mut value, it.targets.len() > 1) {
                    *data = self.pin(data.clone())?;
                }
                it.targets.iter().try_for_each(|target| self.assign(target, value.clone()))
            }
            Stmt::AnnAssign(it) => it.value.iter().try_for_each(|value| {
                let value = self.value(value)?;
                self.assign(&it.target, value)
            }),
            Stmt::AugAssign(it) => self.update(it),
            Stmt::Delete(it) => it.targets.iter().try_for_each(|target| self.delete(target)),
            Stmt::If(it) => self.conditional(Some(&it.test), &it.body, &it.elif_else_clauses, yielded),
            Stmt::While(it) => self.repeat(it, yielded),
            Stmt::For(it) => {
                let source = self.value(&it.iter)?;
                self.labelled(&mut |this, whole| {
                    this.iterate(source.clone(), &mut |this, item| {
                        this.assign(&it.target, item)?;
                        this.labelled(&mut |this, turn| {
                            this.loop_body(&it.body, [whole, turn].map(Action::Break), yielded)
                        })
                    })?;
                    this.statements(&it.orelse, yielded)
                })
            }
            Stmt::Break(_) | Stmt::Continue(_) => match self.here().loops.last().cloned() {
                Some([jump, _]) if statement.is_break_stmt() => self.leave(jump),
                Some([_, jump]) => self.leave(jump),
                None => self.refuse("this is outside any loop"),
            },
            Stmt::Return(it) => self.give_back(it.value.as_deref()),
            Stmt::Assert(it) => self.assertion(it),
            Stmt::Raise(_) => self.fail("an exception is raised"),
            Stmt::FunctionDef(function) => {
                let closure = Closure::of(function, self.frame);
                self.reset_cache(closure)?;
                self.bind(&function.name, function.start(), Value::Function(closure))
            }
            Stmt::Try(attempt) if only_imports(attempt) => Ok(()),
            Stmt::Pass(_) | Stmt::Import(_) | Stmt::ImportFrom(_) | Stmt::Global(_) | Stmt::Nonlocal(_) => Ok(()),
            _ => self.refuse("this kind of statement is not translated"),
        }
    }

    fn evaluate(&mut self, expression: &'a Expr, yielded: Sink<'_, 'a>) -> Step {
        match expression {
            Expr::Yield(ast::ExprYield { value: Some(item), .. }) => self.yield_item(item, yielded),
            Expr::Yield(_) => yielded(self, Expression::none().into()),
            Expr::YieldFrom(it) => self.yield_items(&it.value, yielded),
            Expr::EllipsisLiteral(_) | Expr::StringLiteral(_) => Ok(()),
            // The values are not used, so they need no common type.
            Expr::If(it) => {
                let test = self.condition(&it.test)?;
                self.branch(test, &mut |this, side| this.evaluate(if side { &it.body } else { &it.orelse }, yielded))
            }
            Expr::BoolOp(_) => self.condition(expression).map(|truth| self.discard(&truth.into())),
            _ => self.value(expression).map(|value| self.discard(&value)),
        }
    }

    /// The two sides of a choice of moves need no common type.
    fn yield_item(&mut self, item: &'a Expr, yielded: Sink<'_, 'a>) -> Step {
        if let (Expr::If(choice), Exit::Generator(Action::Return(_))) = (item, &self.here().exit) {
            let test = self.condition(&choice.test)?;
            return self.branch(test, &mut |this, side| {
                this.yield_item(if side { &choice.body } else { &choice.orelse }, yielded)
            });
        }
        let item = self.value(item)?;
        yielded(self, item)
    }

    pub(super) fn yield_items(&mut self, items: &'a Expr, yielded: Sink<'_, 'a>) -> Step {
        let items = self.value(items)?;
        self.iterate(items, yielded)
    }

    fn conditional(
        &mut self,
        test: Option<&'a Expr>,
        body: &'a [Stmt],
        clauses: &'a [ast::ElifElseClause],
        yielded: Sink<'_, 'a>,
    ) -> Step {
        let test = match test {
            Some(test) if is_main_guard(test) => Expression::truth(false),
            Some(test) => self.condition(test)?,
            None => Expression::truth(true),
        };
        self.branch(test, &mut |this, side| match clauses {
            _ if side => this.statements(body, yielded),
            [next, rest @ ..] => this
                .within(this.frame, next.range, |this| this.conditional(next.test.as_ref(), &next.body, rest, yielded)),
            [] => Ok(()),
        })
    }

    fn loop_body(&mut self, body: &'a [Stmt], jumps: [Action; 2], yielded: Sink<'_, 'a>) -> Step {
        self.here().loops.push(jumps);
        let ended = self.statements(body, yielded);
        self.here().loops.pop();
        ended
    }

    fn repeat(&mut self, it: &'a ast::StmtWhile, yielded: Sink<'_, 'a>) -> Step {
        self.labelled(&mut |this, whole| {
            let (label, mut head) = (this.label(), Expression::truth(true));
            let (body, _) = this.capture(|this| {
                let test = this.condition(&it.test)?;
                match this.draft.block.is_empty() {
                    true if test.constant() != Some(0) => head = test,
                    _ => this.when(test.negated(), &mut |this| this.leave(Action::Break(label)))?,
                }
                this.loop_body(&it.body, [Action::Break(whole), Action::Continue(label)], yielded)
            });
            let is_endless = head.constant().is_some() && !this.draft.broken.contains(&label);
            this.emit(Action::While(label, head, body));
            if is_endless { Err(Dead) } else { this.statements(&it.orelse, yielded) }
        })
    }

    fn assertion(&mut self, it: &'a ast::StmtAssert) -> Step {
        if self.is_in_main() {
            // It describes valid input, which is all that a submission meets.
            return self.for_effects(&it.test);
        }
        let test = self.condition(&it.test)?;
        let message = it.msg.as_deref().and_then(Expr::as_string_literal_expr).map(|text| text.value.to_str());
        self.fail_if(
            test.negated(),
            message.filter(|_| self.pass.frames[self.frame].is_library).unwrap_or("an assertion fails"),
        )
    }

    /// Keeps of an expression only what it reads, prints or changes.
    pub(super) fn for_effects(&mut self, expression: &'a Expr) -> Step {
        let names = Body::Expression(expression).bindings().assigned;
        let (first, before) = (self.draft.variables.len(), (self.pass.refusal.take(), self.pass.set_order));
        let (mut block, value) = self.capture(|this| this.value(expression));
        let matters = !names.is_empty() || self.surroundings().writes(&block).reaches_before(first);
        if matters {
            self.draft.block.append(&mut block);
        } else {
            self.pass.set_order = before.1;
        }
        self.pass.refusal = before.0.or(self.pass.refusal.take());
        if matters { value.map(drop).ok_or(Dead) } else { Ok(()) }
    }
}
