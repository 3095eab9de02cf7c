//! Finds the names that a block of code binds and uses, before it is compiled.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};

use crate::rules::library;

/// What one scope binds. Inner functions are scopes of their own.
#[derive(Default)]
pub(in crate::rules) struct Bindings<'a> {
    /// In the order of the source, with repeats.
    pub(in crate::rules) assigned: Vec<&'a str>,
    /// Bound by `:=`, so they may change in the middle of an expression.
    pub(in crate::rules) volatile: HashSet<&'a str>,
    pub(super) deleted: HashSet<&'a str>,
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
            Expr::Name(name) if name.ctx.is_del() => {
                self.assigned.push(&name.id);
                self.deleted.insert(&name.id);
            }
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
    /// Those that are called, directly or through a module.
    pub(super) called: HashSet<&'a str>,
    /// The functions, classes and type aliases of the module, which are only visited once they are mentioned.
    unvisited: HashMap<&'a str, Vec<&'a Stmt>>,
    queue: Vec<&'a Stmt>,
}

impl<'a> Mentions<'a> {
    /// What running the module and calling `entries` can reach. The rest, such as a `main` that prints, is ignored.
    pub(super) fn reachable(module: &'a [Stmt], entries: &[&'a str]) -> Self {
        let mut mentions = Self::default();
        let mut foreign = Foreign::default();
        for statement in module {
            match foreign.definition(statement) {
                Some(name) => mentions.unvisited.entry(name).or_default().push(statement),
                None => mentions.queue.push(statement),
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

    /// Whether this statement of the module defines something that nothing uses.
    pub(in crate::rules) fn is_unused(&self, statement: &Stmt) -> bool {
        defined_name(statement)
            .and_then(|name| self.unvisited.get(name))
            .is_some_and(|unused| unused.iter().any(|&other| std::ptr::eq(other, statement)))
    }

    fn add(&mut self, name: &'a str) {
        self.names.insert(name);
        self.queue.extend(self.unvisited.remove(name).unwrap_or_default());
    }
}

impl<'a> Visitor<'a> for Mentions<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::TypeAlias(_) => {}
            Stmt::Global(global) => self.changing.extend(global.names.iter().map(ast::Identifier::as_str)),
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) => self.add(&name.id),
            Expr::Call(call) => self.called.extend(callee(call)),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

/// The name of a function that is called directly, or through a module.
pub(super) fn callee(call: &ast::ExprCall) -> Option<&str> {
    match &*call.func {
        Expr::Name(name) => Some(&name.id),
        // Files have a `read` too, but the module may be imported under any name.
        Expr::Attribute(attribute) if attribute.value.as_name_expr()?.id == "grundy" || attribute.attr != *"read" => {
            Some(&attribute.attr)
        }
        _ => None,
    }
}

/// The one name that a statement defines or assigns.
pub(super) fn defined_name(statement: &Stmt) -> Option<&str> {
    let target = match statement {
        Stmt::FunctionDef(function) => return Some(&function.name),
        Stmt::ClassDef(class) => return Some(&class.name),
        Stmt::Assign(assignment) if assignment.targets.len() == 1 => &assignment.targets[0],
        Stmt::AnnAssign(assignment) => &assignment.target,
        _ => return None,
    };
    Some(&target.as_name_expr()?.id)
}

/// Sorts the names of a module, from the top down, into the file's own values and those that mean nothing to a rule:
/// classes, types, and what the library lacks.
#[derive(Default)]
struct Foreign<'a> {
    names: HashSet<&'a str>,
    own: HashSet<&'a str>,
    functions: HashSet<&'a str>,
}

impl<'a> Foreign<'a> {
    /// The name of a function, a class, or an alias such as `State = tuple[int, ...]` or `input = sys.stdin.readline`.
    fn definition(&mut self, statement: &'a Stmt) -> Option<&'a str> {
        let value = match statement {
            Stmt::Assign(assignment) => Some(&*assignment.value),
            Stmt::AnnAssign(assignment) => assignment.value.as_deref(),
            _ => None,
        };
        match (statement, defined_name(statement)) {
            (Stmt::FunctionDef(_), Some(name)) => {
                self.functions.insert(name);
                self.own.insert(name);
                return Some(name);
            }
            (_, Some(name)) if statement.is_class_def_stmt() || value.is_some_and(|value| self.is_alias(value)) => {
                self.names.insert(name);
                return Some(name);
            }
            (Stmt::Import(import), _) => {
                let lacking = import.names.iter().filter(|alias| library::module(&alias.name).is_none());
                self.names.extend(lacking.map(bound_name));
            }
            (Stmt::ImportFrom(import), _) => {
                let module = import.module.as_ref().map_or("", ast::Identifier::as_str);
                let lacking = import.names.iter().filter(|alias| library::member(module, &alias.name).is_none());
                self.names.extend(lacking.map(bound_name));
            }
            _ => {
                let mut bindings = Bindings::default();
                bindings.visit_stmt(statement);
                self.own.extend(bindings.assigned);
            }
        }
        None
    }

    fn is_alias(&self, value: &'a Expr) -> bool {
        self.is_foreign(value) && Mentions::of(value).names.is_disjoint(&self.functions)
    }

    fn is_foreign(&self, value: &Expr) -> bool {
        const TYPES: &str = "int str bool float object type tuple list set frozenset dict deque defaultdict Counter \
            Any Hashable Tuple List Set FrozenSet Dict Union Optional Iterator Iterable Sequence Callable";
        match value {
            Expr::Name(name) => {
                let name = name.id.as_str();
                !self.own.contains(name) && (self.names.contains(name) || TYPES.split(' ').any(|ty| ty == name))
            }
            Expr::Attribute(attribute) => {
                match attribute.value.as_name_expr().and_then(|name| library::module(&name.id)) {
                    Some(module) => library::member(module, &attribute.attr).is_none(),
                    None => self.is_foreign(&attribute.value),
                }
            }
            Expr::Subscript(generic) => self.is_foreign(&generic.value),
            Expr::BinOp(union) => self.is_foreign(&union.left) || self.is_foreign(&union.right),
            Expr::Call(call) => match &*call.func {
                Expr::Name(name) => self.names.contains(name.id.as_str()),
                function => self.is_foreign(function),
            },
            _ => false,
        }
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
