//! `--moves EXPRESSION`: works out the parameters from the names that the expression leaves free.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::library::is_reserved;
use super::source::{Source, on_large_stack};
use crate::theory::{Error, Result};

/// Parses an expression from the command line, and hands it to `read` with the text that its spans refer to.
pub(super) fn with_expression<T: Send>(
    option: &'static str,
    expression: &str,
    read: impl FnOnce(&Expr, &str) -> Result<T> + Send,
) -> Result<T> {
    if expression.trim().is_empty() {
        return Err(Error::input(format!("the expression after {option} is empty")));
    }
    let mut source = Source::new(option, "");
    source.define("f", &[], option, expression);
    on_large_stack(|| match &source.parse()?.body[..] {
        [Stmt::FunctionDef(function)]
            if let [Stmt::Return(ast::StmtReturn { value: Some(value), .. })] = &function.body[..] =>
        {
            read(value, &source.text)
        }
        _ => {
            Err(Error::input(format!("{option} takes one expression")).with_hint("put anything longer in a rule file"))
        }
    })
}

pub(super) fn source(moves: &str) -> Result<Source> {
    const OPTION: &str = "--moves";
    let (parameters, body) = with_expression(OPTION, moves, |expression, text| {
        if let Expr::Lambda(ast::ExprLambda { parameters: Some(parameters), body, .. }) = expression {
            return Ok((vec![text[parameters.range()].to_owned()], text[body.range()].to_owned()));
        }
        let mut names = Names::default();
        names.visit_expr(expression);
        Ok((names.parameters(), moves.to_owned()))
    })?;
    let mut source = Source::new(OPTION, "");
    source.define("moves", &parameters, OPTION, &body);
    Ok(source)
}

#[derive(Default)]
struct Names<'a> {
    read: BTreeSet<&'a str>,
    /// Bound by a comprehension, a lambda or `:=`, or called.
    excluded: BTreeSet<&'a str>,
    /// Used as a sequence.
    sequences: BTreeSet<&'a str>,
    tuples: Vec<&'a [Expr]>,
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let name = |expression: &'a Expr| expression.as_name_expr().map(|name| name.id.as_str());
        match expression {
            Expr::Name(name) if name.ctx.is_store() => drop(self.excluded.insert(&name.id)),
            Expr::Name(name) => drop(self.read.insert(&name.id)),
            Expr::Tuple(tuple) if tuple.ctx.is_load() => self.tuples.push(&tuple.elts),
            Expr::Subscript(ast::ExprSubscript { value, .. }) | Expr::Starred(ast::ExprStarred { value, .. }) => {
                self.sequences.extend(name(value));
            }
            Expr::Call(call) => {
                self.excluded.extend(name(&call.func));
                let readers = ["len", "enumerate", "sum", "min", "max", "sorted", "reversed", "list", "tuple", "set"];
                if let (Some(function), [only]) = (name(&call.func), &*call.arguments.args) {
                    self.sequences.extend(name(only).filter(|_| readers.contains(&function)));
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.sequences.extend(clause.iter.as_name_expr().map(|name| name.id.as_str()));
        visitor::walk_comprehension(self, clause);
    }

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.excluded.insert(&parameter.name);
    }
}

impl Names<'_> {
    fn parameters(&self) -> Vec<String> {
        // Names in capitals are constants, for --set.
        let is_free = |name: &&str| !is_reserved(name) && !name.starts_with(char::is_uppercase);
        let mut names: Vec<&str> = self.read.difference(&self.excluded).copied().filter(is_free).collect();
        match names[..] {
            [] => return vec!["n".to_owned()],
            [only] if self.sequences.contains(only) => return vec![format!("*{only}")],
            _ => {}
        }
        // A name belongs where the positions keep it, as `n` does in `(n - k, limit)`; otherwise the alphabet decides.
        let mut places: Vec<Option<&str>> = vec![None; names.len()];
        for tuple in self.tuples.iter().filter(|tuple| tuple.len() == names.len()).collect::<Vec<_>>() {
            for (place, field) in places.iter_mut().zip(*tuple).filter(|(place, _)| place.is_none()) {
                let leftmost =
                    std::iter::successors(Some(field), |field| field.as_bin_op_expr().map(|binary| &*binary.left))
                        .last();
                let found = leftmost
                    .and_then(Expr::as_name_expr)
                    .and_then(|name| names.iter().position(|other| name.id == *other));
                *place = found.map(|found| names.remove(found));
            }
        }
        let mut others = names.into_iter();
        places.into_iter().filter_map(|place| place.or_else(|| others.next())).map(str::to_owned).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn parameters_follow_from_the_free_names() {
        for (moves, parameters) in [
            ("[n - k for k in (1, 3, 9) if k <= n]", "n"),
            ("x - k for k in range(1, K + 1) if gcd(x, k) == 1", "x"),
            ("[(x, b) for x in range(a)] + [(a, y) for y in range(b)]", "a, b"),
            ("[(n - k, 2 * k) for k in range(1, min(limit, n) + 1)]", "n, limit"),
            ("[p[:i] + (x,) + p[i+1:] for i in range(len(p)) for x in range(p[i])]", "*p"),
            ("lambda b, a: [(a, b)]", "b, a"),
        ] {
            let text = super::source(moves).unwrap().text;
            assert!(text.starts_with(&format!("def moves({parameters}):")), "{text}");
        }
    }
}
