//! Hands the library a loop that only yields piles, if they are polynomials in its counter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value as Word};

use super::bounds::Bounds;
use super::builder::{Translator, library};
use super::statement::Range;
use crate::rules::typed::{Action, Binary, Comparison, Expression, Statement, Term, Type, Unary, VariableId};

/// A shorter loop is not worth a call of the library.
const SHORTEST_PROGRESSION: i64 = 24;

/// The degree of an expression in `variable`, if it is a polynomial.
fn degree(expression: &Expression, variable: VariableId) -> Option<u32> {
    match &expression.term {
        Term::Variable(other) => Some((*other == variable).into()),
        Term::Integer(_) | Term::Global(_) => Some(0),
        Term::Unary(Unary::Negate, inner) => degree(inner, variable),
        Term::Binary(Binary::Add | Binary::Subtract, left, right) => {
            Some(degree(left, variable)?.max(degree(right, variable)?))
        }
        Term::Binary(Binary::Multiply, left, right) => Some(degree(left, variable)? + degree(right, variable)?),
        _ => None,
    }
}

/// The variable that a statement changes by a fixed number, and that number.
fn counter(action: &Action) -> Option<(VariableId, i64)> {
    let Action::Assign(Expression { term: Term::Variable(variable), .. }, value) = action else { return None };
    let Term::Binary(operator, left, right) = &value.term else { return None };
    match (operator, &left.term, &right.term) {
        (Binary::Add, Term::Variable(own), &Term::Integer(step @ 1..1000)) if own == variable => Some((*own, step)),
        (Binary::Subtract, Term::Variable(own), &Term::Integer(step @ 1..1000)) if own == variable => {
            Some((*own, -step))
        }
        _ => None,
    }
}

/// The two sides of an inequality of integers, the lower first, and the least difference for which it holds.
fn inequality(condition: &Expression) -> Option<([&Expression; 2], i64)> {
    let Term::Compare(comparison, left, right) = &condition.term else { return None };
    match comparison {
        _ if left.ty != Type::Int || right.ty != Type::Int => None,
        Comparison::LessOrEqual => Some(([left, right], 0)),
        Comparison::Less => Some(([left, right], 1)),
        Comparison::GreaterOrEqual => Some(([right, left], 0)),
        Comparison::Greater => Some(([right, left], 1)),
        Comparison::Equal | Comparison::NotEqual => None,
    }
}

impl Translator<'_, '_> {
    /// The one or two piles that a loop yields, if it does nothing else and they are linear in its variable. A lone pile
    /// may be quadratic.
    fn progressions<'m>(&self, variable: VariableId, body: &'m [Statement]) -> Option<Vec<&'m Expression>> {
        let [Statement { action: Action::Yield(Expression { term: Term::Move(step), .. }), .. }] = body else {
            return None;
        };
        let parts = self.flat_parts(step).filter(|parts| self.is_markable(step) && matches!(parts.len(), 1 | 2))?;
        let most = if parts.len() == 1 { 2 } else { 1 };
        let pile = |fields: &'m [Expression]| match fields {
            [pile] if degree(pile, variable)? <= most => Some(pile),
            _ => None,
        };
        parts.into_iter().map(pile).collect()
    }

    /// A polynomial, with `number` for `variable`.
    fn substituted(&mut self, polynomial: &Expression, variable: VariableId, number: Word) -> Word {
        match &polynomial.term {
            Term::Variable(other) if *other == variable => number,
            Term::Unary(_, inner) => {
                let inner = self.substituted(inner, variable, number);
                self.negated(inner)
            }
            Term::Binary(operator, left, right) => {
                let [left, right] = [left, right].map(|operand| self.substituted(operand, variable, number));
                self.arithmetic(*operator, left, right)
            }
            _ => self.value(polynomial),
        }
    }

    /// Has the library mark as many of the first moves of a loop as it can, and gives the rest of the range.
    pub(super) fn mark_progression(&mut self, variable: VariableId, range: Range, body: &[Statement]) -> Range {
        let Range { start, stop, step } = range;
        let (ends, rises) = (self.bounds(start).join(self.bounds(stop)), self.bounds(step).low > 0);
        let is_simple = ends.apply(Binary::Subtract, ends).is_some()
            && self.bounds(step).known().is_some_and(|step| (1..1 << 20).contains(&step.unsigned_abs()));
        let Some(piles) = self.progressions(variable, body).filter(|_| is_simple) else { return range };

        let (after, resume, shortest) = (self.block(), self.variable(start), self.constant(SHORTEST_PROGRESSION));
        let distance = self.builder.ins().isub(stop, start);
        let count = self.builder.ins().sdiv(distance, step);
        self.leave_when(count, IntCC::SignedLessThan, shortest, after);
        let turns = self.builder.ins().iadd_imm_s(count, -1);
        let [second, last] =
            [step, self.builder.ins().imul(turns, step)].map(|way| self.builder.ins().iadd(start, way));
        let mut lines = Vec::new();
        for &pile in &piles {
            // What is linear overflows at one of its ends if it does anywhere. A parabola is followed by exact
            // differences, so no number is wrapped there either.
            let [first, second, _] = [start, second, last].map(|number| self.substituted(pile, variable, number));
            lines.push((first, self.arithmetic(Binary::Subtract, second, first)));
        }
        let (first, slope) = lines[0];
        let done = match lines.get(1) {
            Some(&(other, stride)) => self.call(library!(mark_pairs(count, first, slope, other, stride))),
            None if degree(piles[0], variable) == Some(2) => {
                let third = self.builder.ins().iadd(second, step);
                let [second, third] = [second, third].map(|number| self.substituted(piles[0], variable, number));
                self.call(library!(mark_parabola(count, first, second, third)))
            }
            None => self.call(library!(mark_singles(count, first, slope))),
        };
        let way = self.builder.ins().imul(done, step);
        let next = self.builder.ins().iadd(start, way);
        self.builder.def_var(resume, next);
        self.jump(after, after);

        let (next, first) = (self.builder.use_var(resume), self.bounds(start));
        let bounds = if rises { Bounds { low: first.low, ..ends } } else { Bounds { high: first.high, ..ends } };
        Range { start: self.bounded(next, bounds), stop, step }
    }

    /// The same for `while condition: yield ...; counter += step`. It moves the counter past the turns that are done.
    pub(super) fn mark_first_turns(&mut self, condition: &Expression, body: &[Statement]) {
        let [yielding, stepping] = body else { return };
        let (Some((variable, step)), Some((sides, least))) = (counter(&stepping.action), inequality(condition)) else {
            return;
        };
        let yielding = std::slice::from_ref(yielding);
        let is_quadratic = sides.iter().all(|side| degree(side, variable).is_some_and(|degree| degree <= 2));
        if !(self.unit.is_narrow && is_quadratic && self.progressions(variable, yielding).is_some()) {
            return;
        }
        let (after, start, least) = (self.block(), self.get(variable), self.constant(least));
        let margin_after = |this: &mut Self, turns: i64| {
            let way = this.constant(turns * step);
            let number = this.arithmetic(Binary::Add, start, way);
            let [low, high] = sides.map(|side| this.substituted(side, variable, number));
            this.arithmetic(Binary::Subtract, high, low)
        };
        let late = margin_after(self, SHORTEST_PROGRESSION);
        self.leave_when(late, IntCC::SignedLessThan, least, after);
        let [first, second, third] = [0, 1, 2].map(|turns| margin_after(self, turns));
        let turns = self.call(library!(turns_above(least, first, second, third)));
        let (turns, step) = (self.bounded(turns, Bounds::LENGTH), self.constant(step));
        let way = self.arithmetic(Binary::Multiply, turns, step);
        let stop = self.arithmetic(Binary::Add, start, way);
        let rest = self.mark_progression(variable, Range { start, stop, step }, yielding);
        self.set(variable, rest.start);
        self.jump(after, after);
    }
}
