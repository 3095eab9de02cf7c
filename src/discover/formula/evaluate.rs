//! Computes a formula, in 128 bits.

use smallvec::SmallVec;

use super::{Binary, Expr, Op, Reducer, Step};
use crate::theory::primes;

/// A recurrence that takes more steps than this is not worth having.
const MOST_STEPS: u32 = 200_000;
/// Python allows about 1,000 nested calls.
const DEEPEST: u32 = 300;
const MOST_TERMS: usize = 1000;

type List = SmallVec<[i128; 12]>;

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
    item: i128,
}

impl Expr {
    /// Its value, with 1 for true, or `None` if it is undefined there or too slow.
    pub(crate) fn evaluate(&self, point: Point<'_>) -> Option<i128> {
        self.evaluate_with(point, None)
    }

    /// The same within `most` turns of a recurrence, and how many it took.
    pub(crate) fn evaluate_within(&self, point: Point<'_>, most: u32) -> (Option<i128>, u32) {
        let first = MOST_STEPS.saturating_sub(most);
        let mut evaluation = Evaluation { whole: self, table: None, steps: first, depth: 0, item: 0 };
        (evaluation.number(self, point), evaluation.steps - first)
    }

    /// The same with smaller piles looked up in `table`, if there is one.
    pub(crate) fn evaluate_with(&self, point: Point<'_>, table: Option<&[Option<i64>]>) -> Option<i128> {
        Evaluation { whole: self, table, steps: 0, depth: 0, item: 0 }.number(self, point)
    }
}

impl Evaluation<'_> {
    fn number(&mut self, expr: &Expr, point: Point<'_>) -> Option<i128> {
        let args = &expr.args;
        match &expr.op {
            Op::Int(number) => Some((*number).into()),
            Op::Truth(truth) => Some((*truth).into()),
            Op::Number(place) => point.numbers.get(*place).copied(),
            Op::Constant(index) => point.constants.get(*index).map(|&constant| constant.into()),
            Op::Item => Some(self.item),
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
                let digits = (0..=x.checked_ilog(base).unwrap_or(0)).rev().map(|place| x / base.pow(place) % base);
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
                let modulus = args.get(1).map_or(Some(1), |modulus| self.number(modulus, point))?;
                reduce(*reducer, &list, modulus)
            }
            Op::Piles | Op::Exponents | Op::Step(_) | Op::Sequence { .. } => None,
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

    fn list(&mut self, expr: &Expr, point: Point<'_>) -> Option<List> {
        let step = match expr.op {
            Op::Piles => return Some(List::from_slice(point.numbers)),
            Op::Sequence { near, far } => return self.sequence(&expr.args, near, far, point),
            Op::Exponents => {
                let factors = primes::factors(self.number(&expr.args[0], point)?.try_into().ok()?);
                return Some(run_lengths(&factors));
            }
            Op::Step(step) => step,
            _ => return None,
        };
        let mut list = self.list(&expr.args[0], point)?;
        match step {
            Step::Sorted => list.sort_unstable(),
            Step::Reversed => list.reverse(),
            Step::ButLast => list.truncate(list.len().saturating_sub(1)),
            Step::Alternate => list = list.into_iter().step_by(2).collect(),
            Step::Rest => list = list.into_iter().skip(1).collect(),
            Step::Differences => (1..list.len()).rev().for_each(|place| list[place] -= list[place - 1]),
            Step::Distinct => {
                list.sort_unstable();
                list.dedup();
            }
            Step::NonZero => list.retain(|x| *x != 0),
            Step::Places => list = (0..).zip(list).filter(|&(_, x)| x != 0).map(|(place, _)| place).collect(),
            Step::Counts => {
                list.sort_unstable();
                list = run_lengths(&list);
            }
            Step::Map => {
                for x in &mut list {
                    self.item = *x;
                    *x = self.number(&expr.args[1], point)?;
                }
            }
        }
        Some(list)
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

fn run_lengths<T: PartialEq>(items: &[T]) -> List {
    items.chunk_by(|a, b| a == b).map(|run| run.len() as i128).collect()
}

fn reduce(reducer: Reducer, list: &[i128], modulus: i128) -> Option<i128> {
    let Some((&first, rest)) = list.split_first() else { return Some(0) };
    let count = match reducer {
        Reducer::Fold(operator) => return rest.iter().try_fold(first, |total, &x| operator.apply(total, x)),
        Reducer::First => return Some(first),
        Reducer::Last => return list.last().copied(),
        Reducer::Length => list.len(),
        Reducer::Leading => list.iter().take_while(|&&x| x != 0).count(),
        Reducer::CountOfFirst => list.iter().filter(|&&x| x == first).count(),
        Reducer::PlaceOfMin => (0..list.len()).min_by_key(|&place| list[place])?,
        Reducer::UnbalancedColumns => {
            let modulus = usize::try_from(modulus).ok().filter(|&modulus| modulus > 0)?;
            let columns = i128::BITS - list.iter().fold(0, |all, x| all | x).leading_zeros();
            (0..columns).filter(|column| list.iter().filter(|&&x| x >> column & 1 == 1).count() % modulus != 0).count()
        }
    };
    Some(count as i128)
}
