//! The syntax of a function or a lambda.

use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::TextRange;

use super::survey::Bindings;

#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Block(&'a [Stmt]),
    Expression(&'a Expr),
}

/// The syntax of a function.
#[derive(Clone)]
pub(super) struct Definition<'a> {
    pub(super) name: &'a str,
    pub(super) span: TextRange,
    pub(super) parameters: Option<&'a ast::Parameters>,
    pub(super) body: Body<'a>,
    pub(super) captures: Vec<&'a str>,
}

impl<'a> Definition<'a> {
    pub(super) fn named_parameters(&self) -> impl Iterator<Item = &'a ast::ParameterWithDefault> + use<'a> {
        self.parameters.into_iter().flat_map(ast::Parameters::iter_non_variadic_params)
    }

    pub(super) fn bindings(&self) -> Bindings<'a> {
        let mut bindings = Bindings::default();
        match self.body {
            Body::Block(block) => bindings.visit_body(block),
            Body::Expression(expression) => bindings.visit_expr(expression),
        }
        bindings
    }
}
