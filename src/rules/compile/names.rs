//! What each name refers to: variables, globals, imports and the library.

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::builder::{Scope, Variable};
use super::compiler::Compiler;
use super::iteration::Item;
use super::survey::{Bindings, bound_name};
use crate::rules::code::{Instruction, Known, Register, Value};
use crate::rules::library::{self, Builtin, IGNORED_MODULES, INTERNAL, MEMBERS, Member, Request};
use crate::text::{closest, quoted};
use crate::theory::{Error, Result, Setting};

enum Place {
    Local(Variable, TextRange),
    /// A variable of a function around this one.
    Outer,
    /// A global, a member of the library, or nothing.
    Module,
}

impl<'a> Compiler<'a> {
    fn find(&self, name: &str) -> Place {
        for (depth, function) in std::iter::once(&self.function).chain(self.enclosing.iter().rev()).enumerate() {
            for scope in function.scopes.iter().rev() {
                match scope.variables.get(name) {
                    Some(&variable) if depth == 0 => return Place::Local(variable, scope.span),
                    Some(_) => return Place::Outer,
                    None if scope.opaque || scope.globals.contains(name) => return Place::Module,
                    None => {}
                }
            }
            if function.captures.contains(&name) {
                return Place::Outer;
            }
        }
        Place::Module
    }

    pub(super) fn is_outer(&self, name: &str) -> bool {
        matches!(self.find(name), Place::Outer)
    }

    /// Starts a scope whose first variables, `parameters`, already have their values.
    pub(super) fn open_scope(&mut self, span: TextRange, parameters: &[(&'a str, Register)], bindings: &Bindings<'a>) {
        let mut scope = Scope { span, globals: bindings.global.clone(), ..Scope::default() };
        let locals = bindings.assigned.iter().chain(&bindings.imported);
        let locals = locals.filter(|name| !bindings.global.contains(*name) && !bindings.nonlocal.contains(*name));
        let parameters = parameters.iter().map(|&(name, register)| (name, Some(register)));
        for (name, given) in parameters.chain(locals.map(|&name| (name, None))) {
            if scope.variables.contains_key(name) {
                continue;
            }
            let shared = self.shared.contains(&(span, name));
            let register = if shared {
                let from = given.unwrap_or_else(|| self.function.constant(Value::Unset));
                self.function.produce(|to| Instruction::NewCell { to, from })
            } else {
                self.function.assigned.extend(given);
                given.unwrap_or_else(|| self.function.register())
            };
            scope.variables.insert(
                name,
                Variable {
                    register,
                    shared,
                    volatile: bindings.volatile.contains(name),
                    is_deleted: bindings.deleted.contains(name),
                },
            );
        }
        self.function.scopes.push(scope);
    }

    /// The register with the cell of a variable that is shared between functions.
    pub(super) fn cell(&mut self, name: &'a str) -> Register {
        if let Place::Local(variable, span) = self.find(name) {
            self.shared.insert((span, name));
            return variable.register;
        }
        self.capture(name)
    }

    pub(super) fn capture(&mut self, name: &'a str) -> Register {
        if let Some(place) = self.function.captures.iter().position(|&captured| captured == name) {
            return self.function.code.captures[place];
        }
        let register = self.function.register();
        self.function.captures.push(name);
        self.function.code.captures.push(register);
        register
    }

    pub(super) fn load(&mut self, name: &'a ast::ExprName) -> Result<Register> {
        let cell = match self.find(&name.id) {
            Place::Local(Variable { register, shared: false, volatile, is_deleted }, _) => {
                if is_deleted || !self.function.assigned.contains(&register) {
                    self.function.push(Instruction::Check { variable: register });
                }
                return Ok(if volatile { self.function.copy(register) } else { register });
            }
            Place::Local(variable, _) => variable.register,
            Place::Outer => self.capture(&name.id),
            Place::Module => {
                let Some(&slot) = self.slots.get(name.id.as_str()) else {
                    return self.load_member(self.named_member(&name.id).ok_or_else(|| self.undefined(name))?);
                };
                return Ok(match self.known.get(slot as usize) {
                    Some(&Known::Int(integer)) => self.function.integer(integer),
                    _ => self.function.produce(|to| Instruction::LoadGlobal { to, slot }),
                });
            }
        };
        Ok(self.function.produce(|to| Instruction::LoadCell { to, cell }))
    }

    /// Assigns an item that is not needed afterwards, which spares a variable the copy.
    pub(super) fn assign_once(&mut self, target: &'a Expr, item: Item) -> Result<()> {
        if let (Expr::Name(name), &Item::One(from)) = (target, &item)
            && let Place::Local(Variable { register, shared: false, .. }, _) = self.find(&name.id)
            && self.function.redirect(from, register)
        {
            self.function.assigned.push(register);
            return Ok(());
        }
        self.assign(target, item)
    }

    pub(super) fn store(&mut self, name: &'a str, from: Register) {
        let instruction = match self.find(name) {
            Place::Local(Variable { register, shared: false, .. }, _) => {
                self.function.assigned.push(register);
                Instruction::Move { to: register, from }
            }
            Place::Local(variable, _) => Instruction::StoreCell { from, cell: variable.register },
            Place::Outer => Instruction::StoreCell { from, cell: self.capture(name) },
            // Only a name in code that is refused anyway has no slot.
            Place::Module => match self.slots.get(name) {
                Some(&slot) => Instruction::StoreGlobal { from, slot },
                None => return,
            },
        };
        self.function.push(instruction);
    }

    /// What is known about the global that `expression` names.
    pub(super) fn known_global(&self, expression: &Expr) -> Option<&Known> {
        let name = expression.as_name_expr().filter(|name| matches!(self.find(&name.id), Place::Module))?;
        self.known.get(*self.slots.get(name.id.as_str())? as usize)
    }

    fn named_member(&self, name: &str) -> Option<Member> {
        if !matches!(self.find(name), Place::Module) || (self.slots.contains_key(name) && !self.is_library()) {
            return None;
        }
        let predefined = || library::predefined().find(|row| row.0 == name).map(|row| row.1);
        // An expression on the command line has nowhere to put an import.
        let unimported = || {
            let member = MEMBERS.iter().find(|row| row.1 == name && row.0 != INTERNAL).map(|row| row.2);
            member.or_else(|| library::module(name).map(Member::Module)).filter(|_| self.source.excerpt.is_some())
        };
        let is_offered =
            |member: &Member| *member == Member::Builtin(Builtin::CallBack) && self.source.callback.is_some();
        let internal = || library::member(INTERNAL, name).filter(|member| self.is_library() || is_offered(member));
        self.imports.get(name).copied().or_else(predefined).or_else(internal).or_else(unimported)
    }

    /// The member of the library that `expression` names, if it names one.
    pub(super) fn member(&self, expression: &Expr) -> Result<Option<Member>> {
        match expression {
            Expr::Name(name) => Ok(self.named_member(&name.id)),
            Expr::Attribute(attribute) => match self.member(&attribute.value)? {
                Some(Member::Module(module)) => self.module_member(module, &attribute.attr).map(Some),
                owner => Ok(owner.and_then(|owner| library::attribute(owner, &attribute.attr))),
            },
            _ => Ok(None),
        }
    }

    fn module_member(&self, module: &str, name: &ast::Identifier) -> Result<Member> {
        library::member(module, name).ok_or_else(|| {
            let names: Vec<&str> = library::members(module).map(|row| row.0).collect();
            let listing = || format!("from `{module}` it can use {}", names.join(", "));
            let hint = library::advice(name).map_or_else(listing, str::to_owned);
            self.lacks(name, &quoted(&format!("{module}.{name}")), hint)
        })
    }

    /// Records what kind of game the use of `member` makes this, and refuses what only `main` may use.
    pub(super) fn note(&mut self, member: Member) -> Result<()> {
        if let (Member::Builtin(builtin @ Builtin::Request(_)), false) = (member, self.is_problem) {
            let hint = "a rule has no input or output, and asks no questions; do this in `main`, or remove it";
            return Err(self.lacks(self.function.span, &quoted(builtin.name()), hint));
        }
        self.asks |= matches!(member, Member::Builtin(Builtin::Request(Request::Ask(_))));
        if self.is_in_rule {
            let features = &mut self.program.features;
            features.scoring |= member == Member::Builtin(Builtin::Gain);
            features.splits |= member == Member::Builtin(Builtin::Split);
            features.extra_turns |= member == Member::Builtin(Builtin::Again);
            features.endings |= matches!(member, Member::Ending(_));
        }
        Ok(())
    }

    pub(super) fn load_member(&mut self, member: Member) -> Result<Register> {
        self.note(member)?;
        match member {
            Member::Integer(integer) => Ok(self.function.integer(integer)),
            Member::Infinity => Ok(self.function.constant(Value::Infinity(1))),
            Member::Text(text) => Ok(self.text(text)),
            Member::Builtin(Builtin::Request(Request::Constants)) => {
                Err(self.lacks(self.function.span, "`constants` as a value", "call it: `constants(K=k)`"))
            }
            Member::Ending(outcome) => Ok(self.function.constant(outcome.into())),
            Member::Builtin(builtin) => Ok(self.function.constant(builtin.into())),
            Member::Prelude(name) => {
                let slot = self.program.library_slot(name).unwrap_or_else(|| self.slots[name]);
                Ok(self.function.produce(|to| Instruction::LoadGlobal { to, slot }))
            }
            Member::Cache => Err(self.lacks(self.function.span, "a cache in this way", "put `@cache` above a `def`")),
            Member::Module(module) => {
                let hint = format!("name one of its functions, as in `{module}.name(...)`");
                Err(self.lacks(self.function.span, "a module as a value", hint))
            }
        }
    }

    fn undefined(&self, name: &ast::ExprName) -> Error {
        let word = name.id.as_str();
        let scopes = self.enclosing.iter().chain([&self.function]).flat_map(|function| &function.scopes);
        let mut visible: Vec<&str> = scopes.flat_map(|scope| scope.variables.keys().copied()).collect();
        visible.sort_unstable();
        let locals = visible.join(", ");
        visible.extend(self.program.globals[self.program.library_globals..].iter().map(String::as_str));
        let other_case = visible.iter().copied().find(|other| other.eq_ignore_ascii_case(word));
        let near =
            other_case.or_else(|| closest(word, visible.iter().copied().chain(library::predefined().map(|row| row.0))));
        let hint = if let Some(advice) = library::advice(word) {
            advice.to_owned()
        } else if let Some((module, ..)) = MEMBERS.iter().find(|row| row.1 == word && row.0 != INTERNAL) {
            format!("add `from {module} import {word}`")
        } else if library::module(word).is_some() {
            format!("add `import {word}`")
        } else if word.starts_with(char::is_uppercase) && (near.is_none() || self.source.excerpt.is_some()) {
            let hint = "assign it at the top of the file, or give it a value from outside";
            let error = self.refuse(name, format!("{} is not defined", quoted(word)), hint);
            return error.with_setting(Setting::Constant(word.to_owned()));
        } else if let Some(near) = near {
            format!("did you mean {}?", quoted(near))
        } else if locals.is_empty() {
            "assign it before this line".to_owned()
        } else {
            format!("the variables here are {}", quoted(&locals))
        };
        self.refuse(name, format!("{} is not defined", quoted(word)), hint)
    }

    /// The names that an import binds.
    fn imported(&self, statement: &'a Stmt) -> Result<Vec<(&'a str, Member)>> {
        let module = |name: &str, span: TextRange| {
            library::module(name).ok_or_else(|| {
                let hint = "it can import from grundy, math, itertools, functools, collections, bisect, heapq, operator, \
                    string and copy";
                self.lacks(span, &format!("the module {}", quoted(name)), hint)
            })
        };
        // Only a failure is passed over, since a `--check` may yet use a name that the rule does not.
        // A whole program often starts with the imports of a template, of which it uses few.
        let is_program = self.slots.contains_key("main");
        let is_unreached = |alias: &ast::Alias| {
            self.unreached.contains(bound_name(alias))
                || (is_program && !self.mentions.names.contains(bound_name(alias)))
        };
        let mut names = Vec::new();
        match statement {
            Stmt::Import(import) => {
                for alias in import.names.iter().filter(|alias| !IGNORED_MODULES.contains(&alias.name.as_str())) {
                    match module(&alias.name, alias.name.range()) {
                        Err(_) if is_unreached(alias) => {}
                        module => names.push((bound_name(alias), Member::Module(module?))),
                    }
                }
            }
            Stmt::ImportFrom(import) => {
                let (name, span) = import.module.as_ref().map_or((".", import.range), |name| (name, name.range()));
                for alias in import.names.iter().filter(|_| !IGNORED_MODULES.contains(&name)) {
                    if alias.name == *"*" {
                        library::members(if is_program { name } else { module(name, span)? })
                            .for_each(|row| names.push(row));
                        continue;
                    }
                    match module(name, span).and_then(|module| self.module_member(module, &alias.name)) {
                        Err(_) if is_unreached(alias) => {}
                        member => names.push((bound_name(alias), member?)),
                    }
                }
            }
            _ => {}
        }
        Ok(names)
    }

    pub(super) fn declare_imports(&mut self, statement: &'a Stmt) -> Result<()> {
        let names = self.imported(statement)?;
        self.imports.extend(names);
        Ok(())
    }

    /// Compiles an import. It does something at run time only where its name is also a variable.
    pub(super) fn import(&mut self, statement: &'a Stmt) -> Result<()> {
        let is_star = statement.as_import_from_stmt().is_some_and(|import| import.names[0].name == *"*");
        for (name, member) in self.imported(statement)? {
            let is_variable = !matches!(self.find(name), Place::Module) || self.slots.contains_key(name);
            if is_variable && is_star && library::gives_way(name) {
                continue;
            }
            if is_variable && !matches!(member, Member::Cache | Member::Module(_) | Member::Ending(_)) {
                let from = self.load_member(member)?;
                self.store(name, from);
                continue;
            }
            if let Some(scope) = self.function.scopes.last_mut() {
                scope.variables.remove(name);
            }
            self.imports.insert(name, member);
        }
        Ok(())
    }
}
