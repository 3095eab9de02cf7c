//! The numbers and the strings in the text of a rule.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Operator, Stmt};

use crate::discover::structured::Hints;

#[derive(Default)]
pub(super) struct Literals {
    pub(super) hints: Hints,
    /// The numbers that a length is compared with.
    pub(super) lengths: Vec<i64>,
}

/// The value of an integer, with its powers and products worked out.
fn integer(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::NumberLiteral(number) => number.value.as_int()?.as_i64(),
        Expr::BinOp(binary) => {
            let (left, right) = (integer(&binary.left)?, integer(&binary.right)?);
            match binary.op {
                Operator::Add => left.checked_add(right),
                Operator::Sub => left.checked_sub(right),
                Operator::Mult => left.checked_mul(right),
                Operator::Pow => left.checked_pow(right.try_into().ok()?),
                Operator::LShift => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}

impl<'a> Visitor<'a> for Literals {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let is_docstring = matches!(statement, Stmt::Expr(alone) if alone.value.is_string_literal_expr());
        if !is_docstring {
            visitor::walk_stmt(self, statement);
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        let is_length = |side: &Expr| {
            side.as_call_expr().and_then(|call| call.func.as_name_expr()).is_some_and(|name| name.id == "len")
        };
        match expr {
            _ if let Some(number) = integer(expr) => return self.hints.numbers.push(number),
            Expr::StringLiteral(text) => self.hints.words.push(text.value.to_string()),
            Expr::Compare(compare) if is_length(&compare.left) || compare.comparators.iter().any(is_length) => {
                self.lengths.extend(compare.comparators.iter().chain([&*compare.left]).filter_map(integer));
            }
            _ => {}
        }
        visitor::walk_expr(self, expr);
    }
}

impl Literals {
    /// Those outside `main`, without the values that `constants` replaces.
    pub(super) fn of(text: &str, replaced: &[&str]) -> Self {
        let is_replaced = |target: &Expr| match target {
            Expr::Tuple(names) => {
                names.iter().all(|name| name.as_name_expr().is_some_and(|name| replaced.contains(&name.id.as_str())))
            }
            _ => target.as_name_expr().is_some_and(|name| replaced.contains(&name.id.as_str())),
        };
        let mut literals = Self::default();
        for statement in ruff_python_parser::parse_module(text).iter().flat_map(|parsed| &parsed.syntax().body) {
            match statement {
                Stmt::FunctionDef(function)
                    if function.name.as_str() == "main" || function.name.starts_with("read") => {}
                Stmt::Assign(assign) if assign.targets.iter().all(is_replaced) => {}
                Stmt::AnnAssign(assign) if is_replaced(&assign.target) => {}
                _ => literals.visit_stmt(statement),
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        literals.hints.numbers.retain(|&number| seen.insert(number));
        literals.hints.words.retain(|word| word.is_ascii() && word != "__main__");
        literals
    }
}
