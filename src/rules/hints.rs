//! Recognises a game that was written in some other way than the one that Grundy reads, and shows the right form.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::compile::survey::Bindings;
use super::library::TWO_PLAYERS;
use super::source::Source;
use crate::theory::Result;
use crate::theory::datum::Datum;

pub(super) const SCORING: &str = "a move that scores is written `yield gain(points, position)`, as in \
    `yield gain(A[left], (left + 1, right))`";
const ONE_TUPLE: &str = "a position is the arguments of `moves`, not one tuple: write `moves(a, b)`, or \
    `moves(*piles)` for any number of them";
const NO_NUMBER: &str = "a position is the arguments of `moves`, not one tuple: write `moves(a, b)`, or \
    `moves(*piles)` for any number of them. If it takes a word, it needs a command that is given one, such as `solve`";
const SPREAD: &str = "a question takes the arguments of `moves`, so spread a list with a star: `wins(*piles)`, or \
    `wins(split(*piles))` for independent piles";

/// A misunderstanding that the text of `moves` suggests, should it fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suspicion {
    /// It yields `points, position`.
    Points,
    /// It takes its one parameter apart.
    OneTuple,
    /// Its one parameter is starred, so a list that was not spread goes unnoticed.
    Starred,
}

impl Suspicion {
    /// The advice for a failure in the position with these arguments.
    pub(super) fn hint(self, arguments: &[Datum]) -> Option<&'static str> {
        match (self, arguments) {
            (Self::Points, _) => Some(SCORING),
            (Self::OneTuple, [Datum::Int(_)]) => Some(NO_NUMBER),
            (Self::OneTuple, [Datum::Tuple(_)]) => Some(ONE_TUPLE),
            (Self::Starred, [Datum::Tuple(_)]) => Some(SPREAD),
            _ => None,
        }
    }
}

/// For a move with `given` arguments where `moves` takes `wanted`.
pub(super) fn for_width(given: usize, wanted: usize) -> &'static str {
    if (given, wanted) == (2, 1) {
        "a tuple holds the arguments of `moves`; write `split(a, b)` for a sum of independent positions, or \
         `gain(points, position)` for a move that scores"
    } else if given == wanted + 1 {
        "a tuple holds the arguments of `moves`; write `split(a, b)` for a sum of independent positions, or \
         `gain(points, (a, b))` for a move that scores"
    } else {
        "a tuple holds the arguments of `moves`; write `split(a, b)` for a sum of independent positions"
    }
}

/// The same for a question, whose one argument may be a list.
pub(super) fn for_question(given: usize, wanted: usize, is_packed: bool) -> &'static str {
    match () {
        () if is_packed => SPREAD,
        () if given > wanted => {
            "a question takes the arguments of `moves`, or of `start` if there is one; independent positions are \
             `wins(split(a, b))`, and the second player is `wins(n, player=1)`"
        }
        () => "a question takes the arguments of `moves`, or of `start` if there is one",
    }
}

/// Whether a function with this name seems to hold the moves of one of two players.
pub(super) fn is_of_a_player(name: &str) -> bool {
    let players = ["first", "second", "left", "right", "alice", "bob", "player", "white", "black"];
    players.iter().any(|player| name.to_ascii_lowercase().contains(player))
}

/// Reads the text of `moves`.
#[derive(Default)]
struct Reading<'a> {
    /// The parameters that have no default, and the starred one.
    required: Vec<&'a str>,
    starred: Option<&'a str>,
    has_points: bool,
    takes_apart: bool,
    /// A comparison of `player` with something that it never is.
    odd_player: Option<TextRange>,
}

impl Reading<'_> {
    fn is_only_parameter(&self, expression: &Expr) -> bool {
        self.starred.is_none() && expression.as_name_expr().is_some_and(|name| self.required == [name.id.as_str()])
    }

    /// Whether this is a pair of which only one half looks like a whole position.
    fn is_scored(&self, yielded: &Expr) -> bool {
        fn is_part_of(expression: &Expr, row: &str) -> bool {
            match expression {
                Expr::BinOp(sum) => is_part_of(&sum.left, row) || is_part_of(&sum.right, row),
                Expr::Subscript(part) => {
                    part.slice.is_slice_expr() && part.value.as_name_expr().is_some_and(|name| name.id == row)
                }
                _ => false,
            }
        }
        let is_position = |half: &&Expr| match (half, self.starred) {
            (_, Some(row)) => is_part_of(half, row),
            (Expr::Tuple(fields), _) => fields.len() == self.required.len() && fields.len() > 1,
            _ => false,
        };
        yielded.as_tuple_expr().is_some_and(|pair| pair.len() == 2 && pair.iter().filter(is_position).count() == 1)
    }
}

impl<'a> Visitor<'a> for Reading<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.takes_apart |= match statement {
            Stmt::Assign(unpacking) => unpacking.targets[0].is_tuple_expr() && self.is_only_parameter(&unpacking.value),
            Stmt::For(repeat) => self.is_only_parameter(&repeat.iter),
            _ => false,
        };
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Yield(ast::ExprYield { value: Some(yielded), .. })
            | Expr::ListComp(ast::ExprListComp { elt: yielded, .. }) => {
                self.has_points |= self.is_scored(yielded);
            }
            Expr::Subscript(item) => self.takes_apart |= self.is_only_parameter(&item.value),
            Expr::Call(call) if let (Expr::Name(name), [only]) = (&*call.func, &*call.arguments.args) => {
                let loops = ["len", "enumerate", "list", "sorted", "sum", "tuple"].contains(&name.id.as_str());
                self.takes_apart |= loops && self.is_only_parameter(only);
            }
            Expr::Compare(test)
                if let (Expr::Name(name), [ast::CmpOp::Eq | ast::CmpOp::NotEq], [other]) =
                    (&*test.left, &*test.ops, &*test.comparators) =>
            {
                let number = other.as_number_literal_expr().and_then(|literal| literal.value.as_int()?.as_i64());
                if name.id == "player" && (other.is_string_literal_expr() || number.is_some_and(|number| number > 1)) {
                    self.odd_player.get_or_insert(test.range());
                }
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        self.takes_apart |= self.is_only_parameter(&clause.iter);
        visitor::walk_comprehension(self, clause);
    }
}

/// Looks at the function `moves` of a module, and refuses a test of `player` that can never hold.
pub(super) fn examine(
    source: &Source,
    module: &[Stmt],
    is_partizan: bool,
    has_start: bool,
) -> Result<Option<Suspicion>> {
    let mut functions = module.iter().filter_map(Stmt::as_function_def_stmt);
    let Some(moves) = functions.rfind(|function| function.name == *"moves") else { return Ok(None) };
    let positional = moves.parameters.posonlyargs.iter().chain(&moves.parameters.args);
    let mut reading = Reading {
        required: positional.filter(|named| named.default.is_none()).map(|named| named.name().as_str()).collect(),
        starred: moves.parameters.vararg.as_ref().map(|starred| starred.name.as_str()),
        ..Reading::default()
    };
    reading.visit_body(&moves.body);
    let mut bindings = Bindings::default();
    bindings.visit_body(&moves.body);
    if let Some(span) = reading.odd_player.filter(|_| is_partizan && !bindings.assigned.contains(&"player")) {
        return Err(source.error(span, "`player` is only ever 0 or 1").with_hint(TWO_PLAYERS));
    }
    Ok(match () {
        () if reading.has_points => Some(Suspicion::Points),
        () if reading.takes_apart && !has_start => Some(Suspicion::OneTuple),
        () => (reading.starred.is_some() && reading.required.is_empty() && !has_start).then_some(Suspicion::Starred),
    })
}
