//! Tells early that play seems never to end, as when a rule takes more stones than there are.
//!
//! The sign is a number that has run far past every number in the first position and in the rule, and that goes on
//! growing wherever it is tried, up to 2^60. A position that has grown longer than those numbers explain is another.

use std::time::Duration;

use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{Expr, Operator, Stmt, UnaryOp};
use ruff_text_size::{Ranged, TextRange};

use super::encoding::{self, ESCAPE, GAIN, PARTS, integers};
use super::machine::{Host, Machine};
use super::source::on_large_stack;
use super::state::Words;
use crate::engine::explain::brief;
use crate::theory::{Budget, Component, Datum, Error, ErrorKind, Flow, Result, Stop, until_stopped};

/// How far beyond all known numbers a game may go for reasons of its own.
const SLACK: u128 = 2000;
/// A rule that is slower than this on a huge position gets the benefit of the doubt.
const PROBE_TIME: Duration = Duration::from_millis(20);

/// Fails if play seems endless. It began with `line`, and has got to `far`.
pub(super) fn doubt(machine: &mut Machine, line: &[Words], far: &[i64], budget: &Budget) -> Result<()> {
    let Some(first) = line.first() else { return Ok(()) };
    let magnitude = |integer: i64| u128::from(integer.unsigned_abs());
    let mut sizes: Vec<u128> = integers(first).map(magnitude).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let size = |rank: usize| sizes.get(rank).copied().unwrap_or(0);
    // A game may well count up to the product of two of its numbers.
    let beyond = |bound: u128, integer: i64| {
        magnitude(integer) > SLACK + 2 * bound * if integer > 0 { size(1).max(1) } else { 1 }
    };
    let has_grown = |bound: u128| far.len() as u128 > SLACK + 2 * first.len() as u128 + bound * bound;
    let is_flat = far.len() == first.len() && !far.contains(&ESCAPE);
    if !(has_grown(size(0)) || (is_flat && far.iter().any(|&integer| beyond(size(0), integer)))) {
        return Ok(());
    }

    let (largest, yields) = survey(machine)?;
    let bound = size(0).max(largest);
    let runaway = (0..far.len()).find(|&place| {
        is_flat && beyond(bound, far[place]) && goes_on_growing(machine, far, place, &budget.slice(PROBE_TIME))
    });
    if runaway.is_none() && !has_grown(bound) {
        return Ok(());
    }
    // At the very end of the integers, the line that moves on fails, and so names itself.
    let overflow = runaway.and_then(|place| {
        let end = if far[place] < 0 { i64::MIN } else { i64::MAX };
        probe(machine, far, place, end, &budget.slice(PROBE_TIME)).err()?.span().map(|span| span.line())
    });
    let text = &machine.source.text;
    let line_of = |range: &TextRange| text[..range.start().into()].matches('\n').count() + 1;
    let at = yields.iter().find(|range| overflow.is_some_and(|line| line_of(range) >= line)).or(yields.first());

    let shown = |words: &[i64]| brief(&Component::of_fields(encoding::decode(words), Vec::new()));
    let start: Vec<String> = line.iter().map(|words| shown(words)).collect();
    let message = format!("play seems never to end: it goes {} -> ... -> {}", start.join(" -> "), shown(far));
    let located = machine.source.error(at.copied().unwrap_or_default(), message);
    let hint = match runaway {
        Some(place) if far[place] < 0 => "check that a move takes no more than there is, as with `if k <= n:`",
        _ => "give this move a condition that stops it",
    };
    Err(Error::new(ErrorKind::Undecided, located.to_string()).with_advice_of(&located.with_hint(hint)))
}

fn goes_on_growing(machine: &mut Machine, far: &[i64], place: usize, budget: &Budget) -> bool {
    let larger = std::iter::successors(Some(far[place]), |integer| integer.checked_mul(8)?.checked_add(far[place]));
    let mut larger = larger.take_while(|integer| integer.unsigned_abs() < 1 << 60).skip(1).peekable();
    larger.peek().is_some() && larger.all(|integer| probe(machine, far, place, integer, budget).unwrap_or(false))
}

/// Whether one of the first moves makes the number at `place` larger still, once that is `integer`.
fn probe(machine: &mut Machine, far: &[i64], place: usize, integer: i64, budget: &Budget) -> Result<bool> {
    let mut position = Vec::new();
    for (index, &word) in far.iter().enumerate() {
        let word = if index == place { integer } else { word };
        if machine.shape.fixed { position.push(word) } else { encoding::encode(&Datum::Int(word), &mut position) }
    }
    let width = machine.shape.fixed.then_some(far.len());
    let mut host = Growth { budget, width, place, integer, grows: false };
    for player in 0..2 {
        until_stopped(machine.moves(&position, player, &mut host, None))?;
    }
    Ok(host.grows)
}

struct Growth<'a> {
    budget: &'a Budget,
    width: Option<usize>,
    place: usize,
    integer: i64,
    grows: bool,
}

impl Host for Growth<'_> {
    fn budget(&self) -> &Budget {
        self.budget
    }

    fn take(&mut self, mut moves: &[i64]) -> Flow {
        while let Some(&header) = moves.split_off_first() {
            moves = &moves[usize::from(header & GAIN != 0)..];
            for _ in 0..header & PARTS {
                let length = self.width.or_else(|| moves.split_off_first().map(|&length| length as usize));
                let next = length.and_then(|length| moves.split_off(..length)?.get(self.place));
                self.grows |= next.is_some_and(|next| next.unsigned_abs() > self.integer.unsigned_abs());
            }
        }
        Err(Stop::ENOUGH)
    }
}

/// The largest number that the rule mentions, and where `moves` gives its moves.
fn survey(machine: &Machine) -> Result<(u128, Vec<TextRange>)> {
    let source = &machine.source;
    let (mentioned, yields) = on_large_stack(|| {
        let module = source.parse()?;
        let (mut whole, mut moves) = (Survey::default(), Survey::default());
        whole.visit_body(&module.body);
        let functions = module.body.iter().filter_map(Stmt::as_function_def_stmt);
        for function in functions.filter(|function| function.name.as_str() == "moves") {
            moves.visit_body(&function.body);
            moves.yields.extend(function.body.last().map(Ranged::range));
        }
        Ok((whole.largest, moves.yields))
    })?;
    let held = machine.global_integers().map(|integer| u128::from(integer.unsigned_abs())).max();
    Ok((mentioned.max(held.unwrap_or(0)), yields))
}

#[derive(Default)]
struct Survey {
    largest: u128,
    yields: Vec<TextRange>,
}

impl Visitor<'_> for Survey {
    fn visit_expr(&mut self, expression: &Expr) {
        if matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_)) {
            self.yields.push(expression.range());
        }
        match constant(expression) {
            Some(value) => self.largest = self.largest.max(value.into()),
            None => walk_expr(self, expression),
        }
    }
}

/// A bound on the size of an expression that is made of numbers.
fn constant(expression: &Expr) -> Option<u64> {
    match expression {
        Expr::NumberLiteral(number) => number.value.as_int()?.as_u64(),
        Expr::UnaryOp(unary) if unary.op == UnaryOp::USub => constant(&unary.operand),
        Expr::BinOp(binary) => {
            let (left, right) = (constant(&binary.left)?, constant(&binary.right)?);
            Some(match binary.op {
                Operator::Pow => left.saturating_pow(right.try_into().ok()?),
                Operator::LShift => left.saturating_mul(2_u64.saturating_pow(right.try_into().ok()?)),
                Operator::Mult => left.saturating_mul(right),
                _ => left.saturating_add(right),
            })
        }
        _ => None,
    }
}
