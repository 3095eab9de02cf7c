//! A Python expression over the numbers of a position, such as a guess at its value.

use ruff_python_ast::{Expr, UnaryOp};

use super::code::Value;
use super::load::{ENTRIES, load};
use super::machine::Machine;
use super::rule::Rule;
use super::shorthand::with_expression;
use super::source::Source;
use crate::theory::{Budget, Result};

/// What messages call the expression, in place of the name of a file.
const OPTION: &str = "<guess>";

pub(crate) struct Formula {
    machine: Machine,
    function: Value,
    is_condition: bool,
}

impl Formula {
    /// Compiles `expression` over `parameters`, of which the last may be starred. It sees the constants and the
    /// functions of `rule`; without one, `constants` define their names.
    pub(crate) fn new(
        expression: &str,
        parameters: &[String],
        rule: Option<&Rule>,
        constants: &[(String, String)],
        budget: &Budget,
    ) -> Result<Self> {
        const NAME: &str = "formula";
        let is_condition = with_expression(OPTION, expression, |expression, _| Ok(is_condition(expression)))?;
        let mut source = rule.map_or_else(|| Source::new("", ""), |rule| rule.source.clone());
        source.text.push('\n');
        source.define(NAME, parameters, OPTION, expression);
        load(&source, &[&ENTRIES[..], &[NAME]].concat(), constants, budget, |machine, _, _| {
            Ok(Self { function: machine.global(NAME).unwrap_or(Value::None), machine, is_condition })
        })
    }

    /// Whether it is true or false, by its form, rather than a number.
    pub(crate) fn is_condition(&self) -> bool {
        self.is_condition
    }

    /// Its value, with `True` as 1.
    pub(crate) fn evaluate(&mut self, numbers: &[i64], budget: &Budget) -> Result<i64> {
        self.machine.integer(self.function, numbers, budget)
    }
}

fn is_condition(expression: &Expr) -> bool {
    match expression {
        Expr::Compare(_) | Expr::BooleanLiteral(_) => true,
        Expr::UnaryOp(unary) => unary.op == UnaryOp::Not,
        Expr::BoolOp(chain) => chain.values.iter().all(is_condition),
        Expr::If(choice) => is_condition(&choice.body) && is_condition(&choice.orelse),
        Expr::Call(call) => {
            call.func.as_name_expr().is_some_and(|name| ["any", "all", "bool", "is_prime"].contains(&name.id.as_str()))
        }
        _ => false,
    }
}
