//! What the names at the top of a file stand for.

use std::collections::{BTreeSet, HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Stmt, StmtFunctionDef};

use super::syntax::{Body, FreeNames, last_name};
use crate::rules::compile::survey::is_main_guard;

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    Variable,
    Function(&'a StmtFunctionDef),
    /// A `lambda`, or another name for a function.
    Alias(&'a Expr),
    /// A module, or something that is imported from one, by its own name.
    Library(&'a str),
    /// A function that is defined twice, or under a condition.
    Ambiguous,
}

#[derive(Default)]
pub(super) struct Module<'a> {
    pub(super) body: &'a [Stmt],
    meanings: HashMap<&'a str, Meaning<'a>>,
    /// The names in `global` statements.
    pub(super) assigned_later: HashSet<&'a str>,
    /// The names that `constants(...)` sets.
    pub(super) set_later: HashSet<&'a str>,
    /// How many functions are being walked.
    depth: usize,
}

impl<'a> Module<'a> {
    pub(super) fn new(body: &'a [Stmt]) -> Self {
        let mut module = Self { body, ..Self::default() };
        module.visit_body(body);
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let later = module.assigned_later.iter().chain(&module.set_later).copied();
        for name in Body::Block(body).bindings().assigned.into_iter().chain(later) {
            *counts.entry(name).or_default() += 1;
            let meaning = module.meanings.entry(name).or_insert(Meaning::Variable);
            if let Meaning::Library(_) = meaning {
                *meaning = Meaning::Variable;
            }
        }
        for statement in body {
            let (name, meaning) = match statement {
                Stmt::FunctionDef(function) => (function.name.as_str(), Meaning::Function(function)),
                Stmt::Assign(assignment) => match &assignment.targets[..] {
                    [Expr::Name(name)] if module.is_function(&assignment.value) => {
                        (name.id.as_str(), Meaning::Alias(&assignment.value))
                    }
                    _ => continue,
                },
                _ => continue,
            };
            module.meanings.insert(name, if counts.get(name) == Some(&1) { meaning } else { Meaning::Ambiguous });
        }
        module
    }

    fn is_function(&self, value: &'a Expr) -> bool {
        match value {
            Expr::Lambda(_) => true,
            Expr::Name(name) => !matches!(self.meaning(&name.id), Meaning::Variable),
            Expr::Attribute(attribute) => self.is_function(&attribute.value),
            _ => false,
        }
    }

    /// The compiler of the interpreter has refused names that mean nothing, so any other name is the library's.
    pub(super) fn meaning(&self, name: &'a str) -> Meaning<'a> {
        self.meanings.get(name).copied().unwrap_or(Meaning::Library(name))
    }

    /// Notes a name that `--set` gives a value.
    pub(super) fn give(&mut self, name: &'a str) {
        self.meanings.insert(name, Meaning::Variable);
    }

    /// Whether no statement of the module assigns a variable, so that its value must be given.
    pub(super) fn is_given(&self, name: &str) -> bool {
        !Body::Block(self.body).bindings().assigned.contains(&name)
    }

    pub(super) fn defined(&self, name: &str) -> Option<Meaning<'a>> {
        self.meanings.get(name).copied()
    }

    /// Whether running a statement of the module does anything that is not known already.
    pub(super) fn acts(&self, statement: &'a Stmt) -> bool {
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::TypeAlias(_) => false,
            // A call of `main` at the end of the file is not a second run.
            Stmt::Expr(it) => it.value.as_call_expr().is_none_or(|call| last_name(&call.func) != Some("main")),
            Stmt::Assign(assignment) => match &assignment.targets[..] {
                [Expr::Name(name)] if matches!(self.meaning(&name.id), Meaning::Alias(_)) => false,
                // Such as `Pile = tuple[int, ...]`.
                [Expr::Name(_)] => !assignment.value.as_subscript_expr().is_some_and(|it| self.is_function(&it.value)),
                _ => true,
            },
            _ => true,
        }
    }

    /// The names that a statement uses, itself or through the functions that it names.
    pub(super) fn reach(&self, statement: &'a Stmt) -> BTreeSet<&'a str> {
        let mut names = FreeNames::of_statement(statement).names;
        let mut queue = Vec::from_iter(names.iter().copied());
        while let Some(name) = queue.pop() {
            let mut free = FreeNames::default();
            match self.meaning(name) {
                Meaning::Function(it) => free = FreeNames::of_function(Some(&it.parameters), Body::Block(&it.body)),
                Meaning::Alias(value) => free.visit_expr(value),
                _ => {}
            }
            queue.extend(free.names.into_iter().filter(|name| names.insert(name)));
        }
        names
    }

    /// The names that must outlive the statement that assigns them. The module's other names are its own variables.
    pub(super) fn lasting(&self) -> HashSet<&'a str> {
        let mut lasting = &self.assigned_later | &self.set_later;
        for statement in self.body {
            let mut names = FreeNames::of_statement(statement).names;
            // `constants(...)` may run some of the statements again, but never a part of one.
            if let Stmt::For(_) | Stmt::While(_) = statement {
                let own = Body::Block(std::slice::from_ref(statement)).bindings().assigned;
                names.retain(|name| !own.contains(name));
            }
            lasting.extend(names);
        }
        lasting
    }
}

impl<'a> Visitor<'a> for Module<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let imported = match statement {
            Stmt::Import(import) => &import.names[..],
            Stmt::ImportFrom(import) => &import.names[..],
            _ => &[],
        };
        for alias in imported {
            self.meanings.insert(alias.asname.as_ref().unwrap_or(&alias.name), Meaning::Library(&alias.name));
        }
        match statement {
            Stmt::Global(global) => self.assigned_later.extend(global.names.iter().map(|name| name.as_str())),
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            Stmt::Try(attempt) => self.visit_body(&attempt.body),
            Stmt::FunctionDef(function) => {
                if self.depth == 0 {
                    self.meanings.insert(&function.name, Meaning::Ambiguous);
                }
                self.depth += 1;
                self.visit_body(&function.body);
                self.depth -= 1;
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Some(call) = expression.as_call_expr().filter(|call| last_name(&call.func) == Some("constants")) {
            self.set_later.extend(call.arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_deref()));
        }
        visitor::walk_expr(self, expression);
    }
}
