//! What the translation asks of a syntax tree.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Parameters, Stmt};

use crate::rules::compile::survey::{Bindings, is_main_guard};

/// The code of a function.
#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Block(&'a [Stmt]),
    /// Of a `lambda`.
    Expression(&'a Expr),
}

impl<'a> Body<'a> {
    pub(super) fn visit(self, visitor: &mut impl Visitor<'a>) {
        match self {
            Self::Block(statements) => visitor.visit_body(statements),
            Self::Expression(expression) => visitor.visit_expr(expression),
        }
    }

    pub(super) fn bindings(self) -> Bindings<'a> {
        let mut bindings = Bindings::default();
        self.visit(&mut bindings);
        bindings
    }
}

/// The parameters in the order in which a translated function takes them: positional, starred, keyword.
pub(super) fn parameter_names(parameters: Option<&Parameters>) -> Vec<&ast::Identifier> {
    parameters.into_iter().flat_map(Parameters::iter).map(|parameter| parameter.name()).collect()
}

pub(super) fn target_names(target: &Expr) -> Vec<&str> {
    Body::Expression(target).bindings().assigned
}

/// The clauses of any kind of comprehension, and what it computes for each item.
pub(super) fn comprehension(expression: &Expr) -> Option<(&[ast::Comprehension], Vec<&Expr>)> {
    Some(match expression {
        Expr::ListComp(it) => (&it.generators, vec![&it.elt]),
        Expr::SetComp(it) => (&it.generators, vec![&it.elt]),
        Expr::Generator(it) => (&it.generators, vec![&it.elt]),
        Expr::DictComp(it) => (&it.generators, it.key.as_deref().into_iter().chain([&*it.value]).collect()),
        _ => return None,
    })
}

/// The names that a comprehension binds, each with whether its value is used at most once.
pub(super) fn comprehension_names<'a>(
    clauses: &'a [ast::Comprehension],
    elements: &[&'a Expr],
) -> Vec<(&'a str, bool)> {
    /// Counts a use that may be repeated as two.
    struct Uses<'n>(&'n str, usize);
    impl<'a> Visitor<'a> for Uses<'_> {
        fn visit_expr(&mut self, expression: &'a Expr) {
            let before = self.1;
            visitor::walk_expr(self, expression);
            self.1 += usize::from(is_name(expression, self.0));
            let first = comprehension(expression).map(|inner| &inner.0[0].iter);
            self.1 += usize::from(
                self.1 > before && (expression.is_lambda_expr() || first.is_some_and(|it| !is_name(it, self.0))),
            );
        }
    }
    fn is_name(expression: &Expr, name: &str) -> bool {
        expression.as_name_expr().is_some_and(|own| own.id == name && own.ctx.is_load())
    }
    let of_clause = |(place, clause): (usize, &'a ast::Comprehension)| {
        let (near, far) = clauses[place..].split_at(1);
        let is_used_once = |name: &str| {
            let (mut once, mut repeated) = (Uses(name, 0), Uses(name, 0));
            near[0].ifs.iter().chain(far.first().map(|next| &next.iter)).for_each(|it| once.visit_expr(it));
            let later = far.iter().flat_map(|it| &it.ifs).chain(far.iter().skip(1).map(|it| &it.iter));
            later.chain(elements.iter().copied()).for_each(|it| repeated.visit_expr(it));
            once.1 + repeated.1 * if far.is_empty() { 1 } else { 2 } <= 1
        };
        target_names(&clause.target).into_iter().map(|name| (name, is_used_once(name))).collect::<Vec<_>>()
    };
    clauses.iter().enumerate().flat_map(of_clause).collect()
}

/// The names that some code uses, and that no function or comprehension within it binds.
#[derive(Default)]
pub(super) struct FreeNames<'a> {
    pub(super) names: BTreeSet<&'a str>,
    /// Those that an inner function declares `nonlocal`.
    pub(super) shared: BTreeSet<&'a str>,
}

impl<'a> FreeNames<'a> {
    pub(super) fn of_function(parameters: Option<&'a Parameters>, body: Body<'a>) -> Self {
        let (mut free, bindings) = (Self::default(), body.bindings());
        body.visit(&mut free);
        let own =
            bindings.assigned.iter().copied().chain(parameter_names(parameters).into_iter().map(|name| name.as_str()));
        for name in own.filter(|name| !bindings.global.contains(name) && !bindings.nonlocal.contains(name)) {
            free.names.remove(name);
            free.shared.remove(name);
        }
        free.shared.extend(&bindings.nonlocal);
        let defaults = parameters.into_iter().flat_map(Parameters::iter).filter_map(|parameter| parameter.default());
        defaults.for_each(|default| free.visit_expr(default));
        free
    }

    pub(super) fn of_statement(statement: &'a Stmt) -> Self {
        let mut free = Self::default();
        free.visit_stmt(statement);
        free
    }

    fn add(&mut self, inner: Self) {
        self.names.extend(inner.names);
        self.shared.extend(inner.shared);
    }
}

impl<'a> Visitor<'a> for FreeNames<'a> {
    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(it) => self.add(Self::of_function(Some(&it.parameters), Body::Block(&it.body))),
            Stmt::If(branch) if is_main_guard(&branch.test) => {
                branch.elif_else_clauses.iter().for_each(|clause| self.visit_elif_else_clause(clause));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match (expression, comprehension(expression)) {
            (Expr::Name(name), _) => drop(self.names.insert(&name.id)),
            (Expr::Lambda(it), _) => self.add(Self::of_function(it.parameters.as_deref(), Body::Expression(&it.body))),
            (_, Some((clauses, elements))) => {
                let mut inner = Self::default();
                for (place, clause) in clauses.iter().enumerate() {
                    if place == 0 { &mut *self } else { &mut inner }.visit_expr(&clause.iter);
                    clause.ifs.iter().for_each(|condition| inner.visit_expr(condition));
                }
                elements.into_iter().for_each(|element| inner.visit_expr(element));
                for name in clauses.iter().flat_map(|clause| target_names(&clause.target)) {
                    inner.names.remove(name);
                }
                self.add(inner);
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}

/// The last name in `f` or `module.f`.
pub(super) fn last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}
