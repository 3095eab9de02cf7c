//! Tells a problem file from a rule that is also the user's own program.

use std::collections::HashSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::survey::{Mentions, bound_name, callee, defined_name};
use crate::rules::library::{self, Builtin, Member, Request};

/// What the `main` of a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) enum Purpose {
    /// There is none, or it is the user's own business.
    Rule,
    /// It reads with `input()`.
    OwnProgram,
    Problem,
}

pub(in crate::rules) fn purpose(module: &[Stmt]) -> Purpose {
    let (mentions, mut everywhere) = (Mentions::reachable(module, &["main"]), Defined::default());
    everywhere.visit_body(module);
    let is_request = |name: &&str| match library::member("grundy", name) {
        Some(Member::Builtin(Builtin::Request(request))) => request.reads() || matches!(request, Request::Ask(_)),
        _ => false,
    };
    if !everywhere.functions.contains("main") {
        Purpose::Rule
    } else if mentions.called.iter().copied().filter(is_request).any(|name| !everywhere.contains(name)) {
        Purpose::Problem
    } else if mentions.names.contains("input") || everywhere.reads_stdin {
        Purpose::OwnProgram
    } else {
        Purpose::Rule
    }
}

/// The names that a file gives a meaning of its own, in any scope.
#[derive(Default)]
struct Defined<'a> {
    functions: HashSet<&'a str>,
    /// Parameters, variables, and names from other modules.
    others: HashSet<&'a str>,
    reads_stdin: bool,
}

impl Defined<'_> {
    fn contains(&self, name: &str) -> bool {
        self.functions.contains(name) || self.others.contains(name)
    }
}

impl<'a> Visitor<'a> for Defined<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => drop(self.functions.insert(&function.name)),
            Stmt::ImportFrom(import) if import.module.as_ref().is_none_or(|module| module != "grundy") => {
                self.others.extend(import.names.iter().map(bound_name));
            }
            Stmt::Assign(_) | Stmt::AnnAssign(_) => self.others.extend(defined_name(statement)),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.others.insert(&parameter.name);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.reads_stdin |= expression.as_attribute_expr().is_some_and(|attribute| attribute.attr == *"stdin");
        visitor::walk_expr(self, expression);
    }
}

/// Whether this statement of a module is `main()`.
pub(in crate::rules) fn calls_main(statement: &Stmt) -> bool {
    let call = statement.as_expr_stmt().and_then(|statement| statement.value.as_call_expr());
    call.and_then(callee) == Some("main")
}
