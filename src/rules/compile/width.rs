//! Guesses from its syntax whether `moves` takes only integers, which the search stores far more compactly.
//!
//! A wrong guess never gives a wrong answer: the general form holds integers too, and the compact one refuses
//! anything else.

use std::collections::HashSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, CmpOp, Expr, Operator, Stmt};

use super::survey::is_main_guard;

const TAKE_INTEGERS: [&str; 10] =
    ["range", "divisors", "factors", "is_prime", "isqrt", "gcd", "abs", "bin", "divmod", "str"];
const TAKE_COLLECTIONS: [&str; 17] = [
    "len",
    "enumerate",
    "zip",
    "sorted",
    "reversed",
    "list",
    "tuple",
    "set",
    "frozenset",
    "sum",
    "Counter",
    "groupby",
    "combinations",
    "permutations",
    "isinstance",
    "ord",
    "any",
];
/// How many calls deep a parameter is followed.
const DEEPEST: usize = 6;

/// Whether each of `parameters`, in the function `body`, seems always to be an integer.
pub(super) fn are_integers<'a>(module: &'a [Stmt], parameters: &[&'a str], visit_body: impl Fn(&mut Uses<'a>)) -> bool {
    let mut others = OtherTypes(false);
    others.visit_body(module);
    parameters.iter().enumerate().all(|(place, &name)| {
        let mut uses = Uses::new(module, name, 0);
        uses.field = Some((place, parameters.len()));
        visit_body(&mut uses);
        !uses.as_other && (uses.as_integer || !others.0)
    })
}

/// How one parameter is used.
pub(super) struct Uses<'a> {
    module: &'a [Stmt],
    /// The parameter, and the variables that it is copied to.
    names: HashSet<&'a str>,
    /// Its place among the arguments of `moves`, and their number.
    field: Option<(usize, usize)>,
    depth: usize,
    as_integer: bool,
    as_other: bool,
}

impl<'a> Uses<'a> {
    fn new(module: &'a [Stmt], name: &'a str, depth: usize) -> Self {
        Self { module, names: [name].into(), field: None, depth, as_integer: false, as_other: false }
    }

    fn is(&self, expression: &Expr) -> bool {
        expression.as_name_expr().is_some_and(|name| self.names.contains(name.id.as_str()))
    }

    fn call(&mut self, call: &'a ast::ExprCall) {
        let Some(place) = call.arguments.args.iter().position(|argument| self.is(argument)) else { return };
        let name = match &*call.func {
            Expr::Name(name) => name.id.as_str(),
            Expr::Attribute(attribute) => attribute.attr.as_str(),
            _ => return,
        };
        let helper = self.module.iter().filter_map(Stmt::as_function_def_stmt).find(|helper| helper.name == *name);
        let Some(helper) = helper else {
            self.as_integer |= TAKE_INTEGERS.contains(&name);
            self.as_other |= TAKE_COLLECTIONS.contains(&name) && (place == 0 || name == "zip");
            self.as_other |= ["min", "max"].contains(&name) && call.arguments.args.len() == 1;
            return;
        };
        if let Some(parameter) = helper.parameters.args.get(place).filter(|_| self.depth < DEEPEST) {
            // Each helper is followed once for each level, which bounds the work.
            let mut inner = Self::new(self.module, &parameter.parameter.name, self.depth + 2);
            inner.visit_body(&helper.body);
            self.as_integer |= inner.as_integer;
            self.as_other |= inner.as_other;
        }
    }

    /// Looks at what a move puts in this parameter's place.
    fn position(&mut self, position: &Expr) {
        match (position, self.field) {
            (Expr::If(choice), _) => [&choice.body, &choice.orelse].into_iter().for_each(|arm| self.position(arm)),
            (Expr::Tuple(fields), Some((place, count))) if fields.len() == count => {
                self.as_other |= is_other(&fields.elts[place]) || fields.elts[place].is_tuple_expr();
            }
            (_, Some((_, 1))) => self.as_other |= is_other(position),
            _ => {}
        }
    }
}

/// Whether this is plainly no integer, nor the tuple of a move.
fn is_other(expression: &Expr) -> bool {
    match expression {
        Expr::Call(call) => call.func.as_name_expr().is_some_and(|name| ["frozenset", "str"].contains(&&*name.id)),
        Expr::BinOp(binary) => is_other(&binary.left) || is_other(&binary.right),
        _ => matches!(expression, Expr::StringLiteral(_) | Expr::FString(_) | Expr::NoneLiteral(_) | Expr::Set(_)),
    }
}

impl<'a> Visitor<'a> for Uses<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::For(repeat) => self.as_other |= self.is(&repeat.iter),
            Stmt::Assign(assignment) if self.is(&assignment.value) => match &assignment.targets[0] {
                Expr::Name(copy) => drop(self.names.insert(&copy.id)),
                target => self.as_other |= target.is_tuple_expr() || target.is_list_expr(),
            },
            // After `n = str(n)` the name no longer tells about the position.
            Stmt::Assign(assignment) if self.is(&assignment.targets[0]) && assignment.value.is_call_expr() => {
                self.visit_expr(&assignment.value);
                self.names.retain(|name| assignment.targets[0].as_name_expr().is_none_or(|own| own.id != **name));
                return;
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.as_other |= self.is(&clause.iter);
        visitor::walk_comprehension(self, clause);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Subscript(ast::ExprSubscript { value, .. }) | Expr::Starred(ast::ExprStarred { value, .. }) => {
                self.as_other |= self.is(value);
            }
            Expr::Attribute(attribute) => {
                self.as_other |= self.is(&attribute.value) && !attribute.attr.starts_with("bit_")
            }
            Expr::BinOp(binary) if self.is(&binary.left) || self.is(&binary.right) => {
                let operands = [&*binary.left, &*binary.right];
                let joins = binary.op == Operator::Add && operands.iter().any(|operand| operand.is_tuple_expr());
                self.as_other |= binary.op != Operator::Mult && (joins || is_other(expression));
                self.as_integer |= !matches!(binary.op, Operator::Add | Operator::Mult | Operator::BitOr)
                    || operands.iter().any(|operand| operand.is_number_literal_expr());
            }
            Expr::Compare(comparison) => {
                let lefts = std::iter::once(&*comparison.left).chain(&comparison.comparators);
                for ((left, operator), right) in lefts.zip(&comparison.ops).zip(&comparison.comparators) {
                    let (own, other) = if self.is(right) { (right, left) } else { (left, right) };
                    if matches!(operator, CmpOp::In | CmpOp::NotIn) {
                        self.as_other |= self.is(right) || (self.is(left) && right.is_string_literal_expr());
                    } else if self.is(own) {
                        self.as_other |= is_other(other) || other.is_tuple_expr();
                        self.as_integer |= other.is_number_literal_expr();
                    }
                }
            }
            Expr::Call(call) => self.call(call),
            Expr::Yield(ast::ExprYield { value: Some(position), .. }) => self.position(position),
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

/// Whether a file has anything from which a position of other types is usually made.
struct OtherTypes(bool);

impl<'a> Visitor<'a> for OtherTypes {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            Stmt::If(branch) if is_main_guard(&branch.test) => {}
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            // What is printed, or ends a line of the input, is no position.
            Expr::Call(call) if call.func.as_name_expr().is_some_and(|name| ["print", "read"].contains(&&*name.id)) => {
            }
            Expr::Name(name) => self.0 |= name.id == "frozenset",
            Expr::StringLiteral(_) | Expr::NoneLiteral(_) => self.0 = true,
            Expr::Dict(entries) if entries.iter_keys().flatten().any(Expr::is_tuple_expr) => self.0 = true,
            _ => visitor::walk_expr(self, expression),
        }
    }
}
