//! Functions, lambdas, generator expressions, and inlining.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::builder::{Builder, Exit};
use super::compiler::Compiler;
use super::definition::{Body, Definition};
use crate::rules::code::{Call, Instruction, Kind, Known, Register, Unary, Value};
use crate::rules::library::{Builtin, Member, Method};
use crate::text::quoted;
use crate::theory::Result;

/// The capture that holds the results of a function under `@cache`. No variable can have this name.
const MEMO: &str = "<memo>";
/// Limits on inlining, in instructions of the callee and of the caller, and in nested calls.
const LARGEST_CALLEE: usize = 200;
const LARGEST_CALLER: usize = 1500;
const DEEPEST_INLINING: usize = 4;

impl<'a> Compiler<'a> {
    pub(super) fn define(&mut self, function: &'a ast::StmtFunctionDef) -> Result<()> {
        if function.is_async {
            return Err(self.lacks(function, "`async`", "leave it out"));
        }
        let (name, span) = (function.name.as_str(), function.name.range());
        let (parameters, body) = (Some(&*function.parameters), Body::Block(&function.body));
        let mut definition = Definition { name, span, parameters, body, captures: Vec::new() };
        for decorator in &function.decorator_list {
            let called = decorator.expression.as_call_expr().map(|call| &*call.func);
            if self.member(called.unwrap_or(&decorator.expression))? != Some(Member::Cache) {
                let hint = "the only ones are `cache` and `lru_cache`, imported from functools";
                return Err(self.lacks(decorator, "this decorator", hint));
            }
            // The search remembers every position itself.
            if name != "moves" {
                if definition.bindings().yields {
                    return Err(self.lacks(decorator, "a cached generator, which runs only once", "return a tuple"));
                }
                definition.captures = vec![MEMO];
            }
        }
        let closure = self.closure(definition)?;
        self.store(name, closure);
        Ok(())
    }

    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Result<Register> {
        let (parameters, body) = (lambda.parameters.as_deref(), Body::Expression(&lambda.body));
        self.closure(Definition { name: "lambda", span: lambda.range(), parameters, body, captures: Vec::new() })
    }

    fn closure(&mut self, definition: Definition<'a>) -> Result<Register> {
        let mut defaults = Vec::new();
        for parameter in definition.named_parameters() {
            defaults.push(match &parameter.default {
                Some(default) => self.expression(default)?,
                None => self.function.constant(Value::Unset),
            });
        }
        let code = self.function_code(definition, false)?;
        let captures = self.definitions[&code].captures.clone();
        Ok(self.instantiate(code, defaults, &captures))
    }

    fn instantiate(&mut self, code: u32, mut values: Vec<Register>, captures: &[&'a str]) -> Register {
        for &name in captures {
            values.push(if name == MEMO { self.function.builtin(Builtin::Memo, &[]) } else { self.cell(name) });
        }
        self.function.produce(|to| Instruction::Function { to, code, values: values.into() })
    }

    /// Compiles an inner function with `write`, and gives its code and the names that it captures.
    fn nested(
        &mut self,
        name: &str,
        span: TextRange,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<(u32, Vec<&'a str>)> {
        self.enclosing.push(std::mem::take(&mut self.function));
        (self.function.code.name, self.function.code.span, self.function.span) = (name.to_owned(), span, span);
        self.function.exit = Exit::Return;
        write(self)?;
        let from = self.function.constant(Value::None);
        self.function.push(Instruction::Return { from });
        let outer: Builder = self.enclosing.pop().unwrap_or_default();
        let mut inner = std::mem::replace(&mut self.function, outer);
        let captures = std::mem::take(&mut inner.captures);
        Ok((self.add(inner.finish()), captures))
    }

    /// Compiles a function as it stands, or with `emits` as the source of a game's moves.
    pub(super) fn function_code(&mut self, definition: Definition<'a>, emits: bool) -> Result<u32> {
        let (code, captures) = self.nested(definition.name, definition.span, |this| {
            let parameters = this.parameters(&definition)?;
            for name in &definition.captures {
                this.capture(name);
            }
            let (bindings, end) = (definition.bindings(), this.function.label());
            if emits {
                this.function.exit = Exit::Emit { yields: bindings.yields, end };
            } else if definition.captures.contains(&MEMO) {
                this.recall(&parameters);
            } else {
                this.function.code.is_generator = bindings.yields;
            }
            this.open_scope(definition.span, &parameters, &bindings);
            this.body(&definition)?;
            this.function.place(end);
            Ok(())
        })?;
        self.definitions.insert(code, Definition { captures, ..definition });
        Ok(code)
    }

    fn parameters(&mut self, definition: &Definition<'a>) -> Result<Vec<(&'a str, Register)>> {
        let Some(all) = definition.parameters else { return Ok(Vec::new()) };
        if let Some(keywords) = &all.kwarg {
            return Err(self.lacks(&**keywords, "`**`", "name each parameter"));
        }
        let named = || definition.named_parameters().map(|named| &named.parameter.name);
        let code = &mut self.function.code;
        code.parameters = named().map(ToString::to_string).collect();
        code.positional = all.posonlyargs.len() + all.args.len();
        code.starred = all.vararg.as_ref().map(|starred| starred.name.to_string());
        let mut parameters: Vec<(&str, Register)> = Vec::new();
        for name in named().chain(all.vararg.as_ref().map(|starred| &starred.name)) {
            if parameters.iter().any(|other| other.0 == name.as_str()) {
                return Err(self.refuse(name, format!("two parameters are called {}", quoted(name)), "rename one"));
            }
            parameters.push((name, self.function.register()));
        }
        Ok(parameters)
    }

    /// Starts a cached function: it returns what it returned before for the same arguments.
    fn recall(&mut self, parameters: &[(&'a str, Register)]) {
        let (memo, unseen) = (self.capture(MEMO), self.function.label());
        let key = match parameters {
            &[(_, only)] => self.function.copy(only),
            _ => self.function.build(Kind::Tuple, &parameters.iter().map(|parameter| parameter.1).collect::<Vec<_>>()),
        };
        let (arguments, seen) = ([memo, key].into(), self.function.label());
        let from =
            self.function.produce(|to| Instruction::Method { method: Method::Get, spread: false, to, arguments });
        let condition = self.function.unary(Unary::IsNone, from);
        self.function.push(Instruction::Branch { condition, when: false, target: seen });
        let condition = self.function.produce(|to| Instruction::Contains { to, item: key, container: memo });
        self.function.push(Instruction::Branch { condition, when: false, target: unseen });
        self.function.place(seen);
        self.function.push(Instruction::Return { from });
        self.function.place(unseen);
        self.function.exit = Exit::Remember { memo, key };
    }

    fn body(&mut self, definition: &Definition<'a>) -> Result<()> {
        match definition.body {
            Body::Expression(value) => self.leave(Some(value)),
            Body::Block(block) => {
                self.block(block)?;
                self.function.span = definition.span;
                if always_returns(block) { Ok(()) } else { self.leave(None) }
            }
        }
    }

    /// Makes a generator expression that is run lazily: a function of its first iterable.
    pub(super) fn generator(&mut self, generator: &'a ast::ExprGenerator) -> Result<Register> {
        let first = &generator.generators[0].iter;
        let iterable = self.expression(first)?;
        let (code, captures) = self.nested("generator", generator.range(), |this| {
            let (source, code) = (this.function.register(), &mut this.function.code);
            (code.parameters, code.positional, code.is_generator) = (vec![String::new()], 1, true);
            let stream = this.object_stream(source, first.range());
            this.clauses(&stream, &generator.generators, &mut |this| {
                let from = this.expression(&generator.elt)?;
                this.function.push(Instruction::Yield { from });
                Ok(())
            })
        })?;
        let no_default = self.function.constant(Value::Unset);
        let callee = self.instantiate(code, vec![no_default], &captures);
        let call = |to| Call { to, callee, arguments: [iterable].into(), spread: false, keywords: [].into() };
        Ok(self.function.produce(|to| Instruction::Call(Box::new(call(to)))))
    }

    /// Compiles the body of a small helper in place of a call, if it can. The result goes to `to`; without one,
    /// it is a collection of moves, which are emitted.
    pub(super) fn inline(&mut self, call: &'a ast::ExprCall, to: Option<Register>) -> Result<bool> {
        let Some(&Known::Function(index)) = self.known_global(&call.func) else { return Ok(false) };
        let (code, caller) = (self.program.codes[index as usize].clone(), &self.function);
        let simple = super::call::is_plain(call)
            && [code.positional, code.parameters.len()] == [call.arguments.args.len(); 2]
            && code.starred.is_none()
            && code.captures.is_empty()
            && !(code.is_generator && to.is_some())
            // A variable would keep its value from the last time round.
            && !code.instructions.iter().any(|instruction| matches!(instruction, Instruction::Check { .. }));
        let small = code.instructions.len() <= LARGEST_CALLEE
            && caller.code.instructions.len() <= LARGEST_CALLER
            && caller.inlining.len() < DEEPEST_INLINING
            && !caller.inlining.contains(&index)
            && self.enclosing.len() == 1;
        let Some(definition) = self.definitions.get(&index).filter(|_| simple && small).cloned() else {
            return Ok(false);
        };

        let mut parameters = Vec::new();
        for (parameter, argument) in definition.named_parameters().zip(&call.arguments.args) {
            let argument = self.expression(argument)?;
            parameters.push((parameter.parameter.name.as_str(), self.function.copy(argument)));
        }
        let end = self.function.label();
        let exit = to.map_or(Exit::Emit { yields: code.is_generator, end }, |to| Exit::Inline { to, end });
        let (outer, span) = (std::mem::replace(&mut self.function.exit, exit), self.function.span);
        self.function.inlining.push(index);
        self.maybe(|this| {
            this.open_scope(definition.span, &parameters, &definition.bindings());
            this.function.scopes.last_mut().into_iter().for_each(|scope| scope.opaque = true);
            this.body(&definition)
        })?;
        self.function.scopes.pop();
        self.function.inlining.pop();
        (self.function.exit, self.function.span) = (outer, span);
        self.function.place(end);
        Ok(true)
    }
}

/// Whether control never reaches the end of a block, so that its function has no implicit `return None`.
fn always_returns(block: &[Stmt]) -> bool {
    match block.last() {
        Some(Stmt::Return(_)) => true,
        Some(Stmt::If(branch)) => {
            let clauses = &branch.elif_else_clauses;
            clauses.last().is_some_and(|last| last.test.is_none())
                && always_returns(&branch.body)
                && clauses.iter().all(|clause| always_returns(&clause.body))
        }
        _ => false,
    }
}
