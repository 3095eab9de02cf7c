//! Computes a formula, in 128 bits.

use super::lists::{self, List};
use super::{Binary, Expr, Op, Step};
use crate::theory::primes;

/// A recurrence that takes more steps than this is not worth having.
const MOST_STEPS: u32 = 200_000;
/// Python allows about 1,000 nested calls.
const DEEPEST: u32 = 300;
const MOST_TERMS: usize = 1000;

/// Where a formula is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Point<'a> {
    pub(crate) numbers: &'a [i128],
    pub(crate) constants: &'a [i64],
}

struct Evaluation<'a> {
    whole: &'a Expr,
    /// Stands in for the recursion, so that one wrong base case does not spoil all that rests on it.
    table: Option<&'a [Option<i64>]>,
    steps: u32,
    depth: u32,
    lists: &'a [&'a [i128]],
    item: i128,
    partner: i128,
    group: List,
}

impl Expr {
    /// Its value, with 1 for true, or `None` if it is undefined there or too slow.
    pub(crate) fn evaluate(&self, point: Point<'_>) -> Option<i128> {
        self.evaluate_with(point, None)
    }

    /// The same within `most` turns of a recurrence, and how many it took.
    pub(crate) fn evaluate_within(&self, point: Point<'_>, most: u32) -> (Option<i128>, u32) {
        let first = MOST_STEPS.saturating_sub(most);
        let mut evaluation = Evaluation { steps: first, ..Evaluation::new(self, &[]) };
        (evaluation.number(self, point), evaluation.steps - first)
    }

    /// The same with smaller piles looked up in `table`, if there is one.
    pub(crate) fn evaluate_with(&self, point: Point<'_>, table: Option<&[Option<i64>]>) -> Option<i128> {
        Evaluation { table, ..Evaluation::new(self, &[]) }.number(self, point)
    }

    /// Its value at a position that consists of `numbers` and `lists`.
    pub(crate) fn evaluate_on(&self, numbers: &[i128], lists: &[&[i128]]) -> Option<i128> {
        Evaluation::new(self, lists).number(self, Point { numbers, constants: &[] })
    }

    /// The same for a formula that gives a list.
    pub(crate) fn list_on(&self, numbers: &[i128], lists: &[&[i128]]) -> Option<List> {
        Evaluation::new(self, lists).list(self, Point { numbers, constants: &[] })
    }
}

impl<'a> Evaluation<'a> {
    fn new(whole: &'a Expr, lists: &'a [&'a [i128]]) -> Self {
        Self { whole, table: None, steps: 0, depth: 0, lists, item: 0, partner: 0, group: List::new() }
    }

    fn number(&mut self, expr: &Expr, point: Point<'_>) -> Option<i128> {
        let args = &expr.args;
        match &expr.op {
            Op::Int(number) => Some((*number).into()),
            Op::Truth(truth) => Some((*truth).into()),
            Op::Number(place) => point.numbers.get(*place).copied(),
            Op::Constant(index) => point.constants.get(*index).map(|&constant| constant.into()),
            Op::Letter(letter) => Some(u32::from(*letter).into()),
            Op::Item => Some(self.item),
            Op::Partner => Some(self.partner),
            Op::Unary(function) => function.apply(self.number(&args[0], point)?),
            Op::Binary(operator) => match (operator, self.number(&args[0], point)?) {
                (Binary::And, 0) => Some(0),
                (Binary::Or, left) if left != 0 => Some(1),
                (_, left) => operator.apply(left, self.number(&args[1], point)?),
            },
            Op::If => {
                let holds = self.number(&args[0], point)? != 0;
                self.number(&args[if holds { 1 } else { 2 }], point)
            }
            Op::Lookup(table) => table.get(usize::try_from(self.number(&args[0], point)?).ok()?).map(|&x| x.into()),
            Op::Among(members) => {
                let x = self.number(&args[0], point)?;
                Some(members.binary_search_by_key(&x, |&member| member.into()).is_ok().into())
            }
            Op::Automaton(automaton) => {
                let (x, base) = (u64::try_from(self.number(&args[0], point)?).ok()?, automaton.base as u64);
                let digits = lists::digits(x, base, automaton.is_zeckendorf).into_iter();
                let state = digits.fold(0, |state, digit| automaton.next[(state * base + digit) as usize] as u64);
                Some(automaton.output[state as usize].into())
            }
            Op::Recur => {
                let smaller = self.smaller(expr, point)?;
                match self.table {
                    Some(table) => (*table.get(usize::try_from(smaller).ok()?)?).map(i128::from),
                    None => self.recur(smaller, point.constants),
                }
            }
            Op::Reduce(reducer) => {
                let list = self.list(&args[0], point)?;
                lists::reduce(*reducer, &list, &args.get(1).map_or(Some(List::new()), |more| self.any(more, point))?)
            }
            Op::Piles | Op::List(_) | Op::Group | Op::Tuple | Op::Exponents | Op::Step(_) | Op::Sequence { .. } => None,
        }
    }

    fn smaller(&mut self, call: &Expr, point: Point<'_>) -> Option<i128> {
        self.number(&call.args[0], point).filter(|smaller| (0..point.numbers[0]).contains(smaller))
    }

    /// Calls in tail position become a loop, as they do in the emitted code.
    fn recur(&mut self, mut pile: i128, constants: &[i64]) -> Option<i128> {
        self.depth += 1;
        while self.depth < DEEPEST && self.steps < MOST_STEPS {
            self.steps += 1;
            let (point, mut branch) = (Point { numbers: &[pile], constants }, self.whole);
            while branch.op == Op::If {
                branch = &branch.args[if self.number(&branch.args[0], point)? != 0 { 1 } else { 2 }];
            }
            if branch.op != Op::Recur {
                let result = self.number(branch, point);
                self.depth -= 1;
                return result;
            }
            pile = self.smaller(branch, point)?;
        }
        None
    }

    /// A list, or a number as a list of one.
    fn any(&mut self, expr: &Expr, point: Point<'_>) -> Option<List> {
        if expr.op.gives_list() { self.list(expr, point) } else { Some(List::from_slice(&[self.number(expr, point)?])) }
    }

    fn list(&mut self, expr: &Expr, point: Point<'_>) -> Option<List> {
        let args = &expr.args[..];
        let step = match expr.op {
            Op::Piles => return Some(List::from_slice(point.numbers)),
            Op::List(index) => return self.lists.get(index).map(|list| List::from_slice(list)),
            Op::Group => return Some(self.group.clone()),
            Op::Tuple => return args.iter().map(|argument| self.number(argument, point)).collect(),
            Op::Sequence { near, far } => return self.sequence(args, near, far, point),
            Op::Exponents => {
                let factors = primes::factors(self.number(&args[0], point)?.try_into().ok()?);
                return Some(lists::run_lengths(&factors));
            }
            Op::Step(step) => step,
            _ => return None,
        };
        let mut list = self.list(&args[0], point)?;
        let has_second = args.len() > 1 + usize::from(step.scope().is_some());
        let second = if has_second { self.any(&args[1], point)? } else { List::new() };
        let function = args.last()?;
        match step {
            Step::Map | Step::Zip | Step::Beside => {
                if step == Step::Zip {
                    list.truncate(second.len());
                }
                for (place, x) in list.iter_mut().enumerate() {
                    self.item = *x;
                    self.partner = second.get(place).or(second.first()).copied().unwrap_or(0);
                    *x = self.number(function, point)?;
                }
                Some(list)
            }
            Step::Filter => {
                let mut kept = List::new();
                for x in list {
                    self.item = x;
                    kept.extend((self.number(function, point)? != 0).then_some(x));
                }
                Some(kept)
            }
            Step::DigitColumns | Step::Grouped | Step::Upward => lists::by_groups(step, list, &second, &mut |group| {
                self.group = group;
                self.number(function, point)
            }),
            Step::Visited | Step::Parents => {
                let (visited, parents) = lists::breadth_first(&list, &second, self.number(&args[2], point)?);
                Some(if step == Step::Visited { visited } else { parents })
            }
            _ => lists::step(step, list, &second),
        }
    }

    fn sequence(&mut self, args: &[Expr], near: usize, far: usize, point: Point<'_>) -> Option<List> {
        let given = args.iter().map(|argument| self.number(argument, point)).collect::<Option<List>>()?;
        let ([limit, a, b, c], first) = given.split_first_chunk()?;
        let mut terms = List::from_slice(first);
        while terms.last()? <= limit {
            let back = |lag: usize| terms.get(terms.len().checked_sub(lag)?);
            let next = a.checked_mul(*back(near)?)?.checked_add(b.checked_mul(*back(far)?)?)?.checked_add(*c)?;
            if terms.len() == MOST_TERMS {
                return None;
            }
            terms.push(next);
        }
        terms.retain(|term| *term <= *limit);
        Some(terms)
    }
}
