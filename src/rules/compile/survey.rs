//! Finds the names that a block of code binds and uses, before it is compiled.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};

/// What one scope binds. Inner functions are scopes of their own.
#[derive(Default)]
pub(in crate::rules) struct Bindings<'a> {
    /// In the order of the source, with repeats.
    pub(in crate::rules) assigned: Vec<&'a str>,
    /// Bound by `:=`, so they may change in the middle of an expression.
    pub(in crate::rules) volatile: HashSet<&'a str>,
    pub(super) imported: Vec<&'a str>,
    pub(in crate::rules) global: HashSet<&'a str>,
    pub(in crate::rules) nonlocal: HashSet<&'a str>,
    pub(in crate::rules) yields: bool,
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.assigned.push(&function.name),
            Stmt::Try(attempt) if only_imports(attempt) => self.visit_body(&attempt.body),
            Stmt::Global(global) => self.global.extend(global.names.iter().map(ast::Identifier::as_str)),
            Stmt::Nonlocal(nonlocal) => self.nonlocal.extend(nonlocal.names.iter().map(ast::Identifier::as_str)),
            Stmt::ImportFrom(import) => self.imported.extend(import.names.iter().map(bound_name)),
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Lambda(_) => return,
            Expr::Name(name) if name.ctx.is_store() => self.assigned.push(&name.id),
            Expr::Named(named) => self.volatile.extend(named.target.as_name_expr().map(|name| name.id.as_str())),
            Expr::Yield(_) | Expr::YieldFrom(_) => self.yields = true,
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.visit_expr(&clause.iter);
        clause.ifs.iter().for_each(|condition| self.visit_expr(condition));
    }
}

/// Every name that some code mentions, inner functions included.
#[derive(Default)]
pub(super) struct Mentions<'a> {
    pub(super) names: HashSet<&'a str>,
    /// Those that a `global` statement may assign after the module has run.
    pub(super) changing: HashSet<&'a str>,
    /// The functions of the module, whose bodies are only visited once they are mentioned.
    unvisited: HashMap<&'a str, Vec<&'a Stmt>>,
    queue: Vec<&'a Stmt>,
}

impl<'a> Mentions<'a> {
    /// What running the module and calling `entries` can reach. The rest, such as a `main` that prints, is ignored.
    pub(super) fn reachable(module: &'a [Stmt], entries: &[&'a str]) -> Self {
        let mut mentions = Self::default();
        for statement in module {
            match statement {
                Stmt::FunctionDef(function) => mentions.unvisited.entry(&function.name).or_default().push(statement),
                _ => mentions.queue.push(statement),
            }
        }
        entries.iter().for_each(|name| mentions.add(name));
        while let Some(statement) = mentions.queue.pop() {
            mentions.visit_stmt(statement);
        }
        mentions
    }

    pub(super) fn of(expression: &'a Expr) -> Self {
        let mut mentions = Self::default();
        mentions.visit_expr(expression);
        mentions
    }

    fn add(&mut self, name: &'a str) {
        self.names.insert(name);
        self.queue.extend(self.unvisited.remove(name).unwrap_or_default());
    }
}

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Global(global) => self.changing.extend(global.names.iter().map(ast::Identifier::as_str)),
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Expr::Name(name) = expression {
            self.add(&name.id);
        }
        visitor::walk_expr(self, expression);
    }
}

/// Every name in a module, even where it is never run.
#[derive(Default)]
pub(super) struct Everywhere<'a>(pub(super) HashSet<&'a str>);

impl<'a> Visitor<'a> for Everywhere<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        self.0.extend(expression.as_name_expr().map(|name| name.id.as_str()));
        visitor::walk_expr(self, expression);
    }
}

/// Whether this is a fallback for running the file without Grundy. The imports succeed here, so it never applies.
pub(in crate::rules) fn only_imports(attempt: &ast::StmtTry) -> bool {
    let is_import = |statement: &Stmt| matches!(statement, Stmt::Import(_) | Stmt::ImportFrom(_));
    attempt.body.iter().all(is_import) && attempt.orelse.is_empty() && attempt.finalbody.is_empty()
}

pub(super) fn bound_name(alias: &ast::Alias) -> &str {
    alias.asname.as_ref().unwrap_or(&alias.name)
}

/// Whether this is `__name__ == "__main__"`, which is false: a rule is imported, not run.
pub(in crate::rules) fn is_main_guard(test: &Expr) -> bool {
    let Expr::Compare(comparison) = test else { return false };
    let ([CmpOp::Eq], [right]) = (&*comparison.ops, &*comparison.comparators) else { return false };
    matches!((&*comparison.left, right), (Expr::Name(name), Expr::StringLiteral(text))
        | (Expr::StringLiteral(text), Expr::Name(name)) if name.id == "__name__" && text.value.to_str() == "__main__")
}
