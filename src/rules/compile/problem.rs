//! What only a problem file has: a module that can run again, and `constants(...)`.

use std::collections::HashSet;

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::compiler::Compiler;
use super::effects::{Dependencies, binds_constants};
use crate::rules::code::{Instruction, Register, Value};
use crate::rules::library::{Builtin, Request};
use crate::rules::plan::{Globals, Plan, Settable, Step, bit_of};
use crate::text::{closest, quoted};
use crate::theory::Result;

impl<'a> Compiler<'a> {
    /// The names that `main` gives to `constants`, in the order of the file.
    pub(super) fn settable_names(&self, dependencies: &Dependencies<'a>, bound: &[&str]) -> Result<Vec<&'a str>> {
        let mut keywords = dependencies.of_calls(&["main"]).constants;
        keywords.retain(|_| self.is_problem && !bound.contains(&"constants"));
        keywords.sort_by_key(|keyword| keyword.range.start());
        let mut names = Vec::new();
        for keyword in keywords {
            let name = keyword.as_str();
            let other_case = bound.iter().copied().find(|other| other.eq_ignore_ascii_case(name));
            if !bound.contains(&name) && (other_case.is_some() || !self.mentions.names.contains(name)) {
                let hint = match other_case.or_else(|| closest(name, bound.iter().copied())) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => format!("give it a first value at the top of the file, such as `{name} = 3`"),
                };
                return Err(self.refuse(keyword, format!("the file has no constant {}", quoted(name)), hint));
            }
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// Whether working out these arguments can neither read nor change anything.
    pub(super) fn are_inert(&self, given: &ast::Arguments) -> bool {
        given.args.iter().chain(given.keywords.iter().map(|keyword| &keyword.value)).all(|item| self.is_inert(item))
    }

    fn is_inert(&self, expression: &Expr) -> bool {
        const COPIERS: [&str; 7] = ["split", "tuple", "list", "sorted", "frozenset", "zip", "len"];
        let are_inert = |items: &[&Expr]| items.iter().all(|item| self.is_inert(item));
        match expression {
            Expr::Name(_) => true,
            Expr::Starred(starred) => self.is_inert(&starred.value),
            Expr::Tuple(items) => items.iter().all(|item| self.is_inert(item)),
            Expr::BinOp(binary) => are_inert(&[&binary.left, &binary.right]),
            Expr::UnaryOp(unary) => self.is_inert(&unary.operand),
            Expr::Subscript(subscript) => are_inert(&[&subscript.value, &subscript.slice]),
            Expr::Slice(slice) => {
                [&slice.lower, &slice.upper, &slice.step].into_iter().flatten().all(|end| self.is_inert(end))
            }
            Expr::Call(call) => {
                let is_copier = match &*call.func {
                    Expr::Name(name) => {
                        COPIERS.contains(&name.id.as_str()) && matches!(self.member(&call.func), Ok(Some(_)))
                    }
                    Expr::Attribute(method) => method.attr.as_str() == "join" && method.value.is_string_literal_expr(),
                    _ => false,
                };
                is_copier && self.are_inert(&call.arguments)
            }
            other => other.is_literal_expr(),
        }
    }

    fn globals(&self, names: &HashSet<&str>) -> Globals {
        let slots = names.iter().filter_map(|name| self.slots.get(name));
        slots.fold(0, |globals, &slot| globals | 1 << bit_of(slot as usize))
    }

    /// A register of the module that starts out as `truth`, and that a later run may start otherwise.
    fn switch(&mut self, truth: bool) -> Register {
        let register = self.function.register();
        self.function.code.registers[register as usize] = truth.into();
        register
    }

    pub(super) fn begin_plan(&mut self) {
        let mut settable = Vec::new();
        for name in self.settable.clone() {
            let (is_given, value) = (self.switch(false), self.function.register());
            settable.push(Settable { slot: self.slots[name] as usize, is_given, value });
        }
        self.program.plan = Plan { settable, of_rule: self.globals(&self.rule.reads), ..Plan::default() };
    }

    /// Compiles a statement of the module so that a later run may pass over it.
    pub(super) fn planned_statement(&mut self, statement: &'a Stmt, dependencies: &Dependencies<'a>) -> Result<()> {
        let effects = dependencies.of_statement(statement);
        self.is_in_rule = effects.binds.is_empty() || !effects.binds.is_disjoint(&self.rule.reads);
        if !binds_constants(statement) {
            self.program.plan.mutable |= self.globals(&effects.binds);
        }
        let mutates = !effects.mutations.is_empty();
        self.planned(&effects.reads, &effects.binds, mutates, |this| this.statement(statement))
    }

    pub(super) fn planned(
        &mut self,
        reads: &HashSet<&str>,
        binds: &HashSet<&str>,
        mutates: bool,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.is_problem {
            return compile(self);
        }
        let (guard, end) = (self.switch(true), self.function.label());
        self.function.push(Instruction::Branch { condition: guard, when: false, target: end });
        compile(self)?;
        for (name, settable) in self.settable.iter().zip(&self.program.plan.settable) {
            if binds.contains(name) {
                let kept = self.function.label();
                self.function.push(Instruction::Branch { condition: settable.is_given, when: false, target: kept });
                self.function.push(Instruction::StoreGlobal { from: settable.value, slot: settable.slot as u32 });
                self.function.place(kept);
            }
        }
        self.function.place(end);
        let step = Step { guard, reads: self.globals(reads), binds: self.globals(binds), mutates };
        self.program.plan.steps.push(step);
        Ok(())
    }

    /// Keeps the second stage from folding any global that `constants` can change.
    pub(super) fn end_plan(&mut self) {
        let outdated = self.program.plan.outdated(self.globals(&self.settable.iter().copied().collect()), 0);
        let changing = self.slots.iter().filter(|&(_, &slot)| outdated >> bit_of(slot as usize) & 1 == 1);
        self.mentions.changing.extend(changing.map(|(name, _)| *name));
    }

    pub(super) fn set_constants(&mut self, call: &'a ast::ExprCall) -> Result<Register> {
        const FORM: &str = "name each one, as in `constants(K=k, STEPS=steps)`";
        if let Some(argument) = call.arguments.args.first() {
            return Err(self.refuse(argument, "constants() takes only keywords", FORM));
        }
        let mut arguments = Vec::new();
        for keyword in &call.arguments.keywords {
            let name = keyword.arg.as_ref().ok_or_else(|| self.lacks(keyword, "`**`", FORM))?;
            let place = self.settable.iter().position(|settable| *settable == name.as_str());
            let place = place.ok_or_else(|| self.refuse(call, "only `main` may set constants", FORM))?;
            arguments.extend([self.function.constant(Value::Int(place as i64)), self.expression(&keyword.value)?]);
        }
        Ok(self.function.builtin(Builtin::Request(Request::Constants), &arguments))
    }
}
