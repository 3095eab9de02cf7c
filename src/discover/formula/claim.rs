//! A formula as a term of the logic in which it can be proved. It means just what `evaluate` computes.

use std::rc::Rc;

use super::{Automaton, Binary, Expr, Op, Reducer, Step, Unary};
use crate::prove::logic::{BitOperator, DigitFunction, Logic, Reader, Term};
use crate::prove::{Claim, Partial, Subject};
use crate::theory::{Error, ErrorKind, Result};

const LONGEST_TABLE: usize = 1024;

impl Expr {
    pub(crate) fn claim(&self, subject: Subject, constants: &[i64]) -> Claim {
        let (formula, constants) = (self.clone(), constants.to_vec());
        Claim::new(subject, move |logic, numbers| {
            let mut writer = Writer { logic, numbers, constants: &constants, item: None, failures: Vec::new() };
            let value = writer.number(&formula, logic.truth(true))?;
            Ok(Partial { value, fails: logic.any(writer.failures) })
        })
    }
}

fn beyond<T>() -> Result<T> {
    Err(Error::new(ErrorKind::Undecided, "the formula uses a function that the proofs do not cover"))
}

struct Writer<'a> {
    logic: &'a Logic,
    numbers: &'a [Term],
    constants: &'a [i64],
    item: Option<Term>,
    failures: Vec<Term>,
}

impl Writer<'_> {
    /// Notes that the formula is undefined where `path` holds and `number` is below `least`.
    fn needs(&mut self, path: Term, least: i128, number: Term) {
        self.failures.push(self.logic.all([path, self.logic.less(number, self.logic.integer(least))]));
    }

    /// The value of `formula`, which is computed where `path` holds.
    fn number(&mut self, formula: &Expr, path: Term) -> Result<Term> {
        let (logic, args) = (self.logic, &formula.args);
        Ok(match &formula.op {
            Op::Int(number) => logic.integer(*number),
            Op::Truth(truth) => logic.truth(*truth),
            Op::Number(place) => self.numbers.get(*place).copied().map_or_else(beyond, Ok)?,
            Op::Constant(index) => logic.integer(self.constants.get(*index).copied().map_or_else(beyond, Ok)?),
            Op::Item => self.item.map_or_else(beyond, Ok)?,
            Op::Unary(function) => {
                let operand = self.number(&args[0], path)?;
                self.unary(*function, operand, path)?
            }
            Op::Binary(operator) => {
                let left = self.number(&args[0], path)?;
                let goes_on = match operator {
                    Binary::And => logic.is_not_zero(left),
                    Binary::Or => logic.is_zero(left),
                    _ => logic.truth(true),
                };
                let right = self.number(&args[1], logic.all([path, goes_on]))?;
                self.binary(*operator, left, right, path)?
            }
            Op::If => {
                let holds = logic.is_not_zero(self.number(&args[0], path)?);
                let then = self.number(&args[1], logic.all([path, holds]))?;
                logic.choice(holds, then, self.number(&args[2], logic.all([path, logic.not(holds)]))?)
            }
            Op::Lookup(table) if (1..=LONGEST_TABLE).contains(&table.len()) => {
                let index = self.number(&args[0], path)?;
                self.needs(path, 0, index);
                self.needs(path, 1 - table.len() as i128, logic.times(index, -1));
                logic.look_up(index, 0, &Vec::from_iter(table.iter().map(|&entry| logic.integer(entry))))
            }
            Op::Among(members) if members.len() <= LONGEST_TABLE => {
                let number = self.number(&args[0], path)?;
                logic.any(members.iter().map(|&member| logic.equal(number, logic.integer(member))))
            }
            Op::Automaton(automaton) => {
                let number = self.number(&args[0], path)?;
                self.needs(path, 0, number);
                logic.digits(DigitFunction::Read(Rc::new(reader(automaton).map_or_else(beyond, Ok)?)), number)
            }
            Op::Reduce(reducer) if args.len() == 1 => {
                let list = self.list(&args[0], path)?;
                let Some((&first, rest)) = list.split_first() else { return Ok(logic.integer(0)) };
                match *reducer {
                    Reducer::Fold(operator) => {
                        rest.iter().try_fold(first, |total, &next| self.binary(operator, total, next, path))?
                    }
                    Reducer::Length => logic.integer(list.len() as i128),
                    Reducer::First => first,
                    Reducer::Last => list[list.len() - 1],
                    Reducer::CountOfFirst => logic.sum(0, list.iter().map(|&item| (logic.equal(item, first), 1))),
                    Reducer::Leading => {
                        let goes_on = |end: usize| logic.all(list[..end].iter().map(|&item| logic.is_not_zero(item)));
                        logic.sum(0, (1..=list.len()).map(|end| (goes_on(end), 1)))
                    }
                    _ => return beyond(),
                }
            }
            _ => return beyond(),
        })
    }

    /// A list whose length does not depend on the numbers.
    fn list(&mut self, formula: &Expr, path: Term) -> Result<Vec<Term>> {
        let (logic, step) = match formula.op {
            Op::Piles => return Ok(self.numbers.to_vec()),
            Op::Step(step) => (self.logic, step),
            _ => return beyond(),
        };
        let mut list = self.list(&formula.args[0], path)?;
        match step {
            Step::Sorted => {
                for place in (1..list.len()).flat_map(|end| (1..=end).rev()) {
                    (list[place - 1], list[place]) =
                        (logic.min(list[place - 1], list[place]), logic.max(list[place - 1], list[place]));
                }
            }
            Step::Reversed => list.reverse(),
            Step::ButLast => drop(list.pop()),
            Step::Alternate => list = list.into_iter().step_by(2).collect(),
            Step::Rest => list = list.into_iter().skip(1).collect(),
            Step::Differences => {
                (1..list.len()).rev().for_each(|place| list[place] = logic.subtract(list[place], list[place - 1]))
            }
            // Within another map, the item that it leaves behind would differ from that of `evaluate`.
            Step::Map if self.item.is_none() => {
                for item in &mut list {
                    self.item = Some(*item);
                    *item = self.number(&formula.args[1], path)?;
                }
                self.item = None;
            }
            _ => return beyond(),
        }
        Ok(list)
    }

    fn unary(&mut self, function: Unary, number: Term, path: Term) -> Result<Term> {
        let logic = self.logic;
        if !matches!(function, Unary::Not | Unary::Absolute) {
            self.needs(path, 0, number);
        }
        let lowest = || logic.choice(logic.is_zero(number), logic.integer(1), logic.lowest_bit(number));
        Ok(match function {
            Unary::Not => logic.is_zero(number),
            Unary::Absolute => logic.absolute(number),
            Unary::SquareRoot => logic.square_root(number),
            Unary::TrailingZeros => logic.logarithm(lowest()),
            Unary::BitLength => logic.bit_length(number),
            Unary::BitCount => logic.bit_count(number),
            Unary::LowestBit => logic.lowest_bit(number),
            Unary::HighestBit => logic.digits(DigitFunction::HighestBit, number),
            Unary::OddPart => logic.shifted(number, lowest()),
            Unary::LowestFibonacci => logic.digits(DigitFunction::LowestFibonacci, number),
            _ => return beyond(),
        })
    }

    fn binary(&mut self, operator: Binary, left: Term, right: Term, path: Term) -> Result<Term> {
        let logic = self.logic;
        if matches!(operator, Binary::Divide | Binary::Modulo) {
            self.needs(path, 1, right);
        }
        Ok(match operator {
            Binary::Add => logic.add(left, right),
            Binary::Subtract => logic.subtract(left, right),
            Binary::Multiply => logic.product(left, right),
            Binary::Divide => logic.divide(left, right),
            Binary::Modulo => logic.modulo(left, right),
            Binary::Xor => logic.bits(BitOperator::Xor, left, right),
            Binary::BitAnd => logic.bits(BitOperator::And, left, right),
            Binary::BitOr => logic.bits(BitOperator::Or, left, right),
            Binary::Min => logic.min(left, right),
            Binary::Max => logic.max(left, right),
            Binary::Gcd => logic.gcd(left, right),
            Binary::Equal => logic.equal(left, right),
            Binary::Unequal => logic.not(logic.equal(left, right)),
            Binary::Less => logic.less(left, right),
            Binary::AtMost => logic.at_most(left, right),
            Binary::Greater => logic.less(right, left),
            Binary::AtLeast => logic.at_most(right, left),
            Binary::And => logic.all([logic.is_not_zero(left), logic.is_not_zero(right)]),
            Binary::Or => logic.any([logic.is_not_zero(left), logic.is_not_zero(right)]),
            _ => return beyond(),
        })
    }
}

/// The same automaton with a new first state, which passes leading zeros by. The number 0 is one digit.
fn reader(automaton: &Automaton) -> Option<Reader> {
    let Automaton { base: 2, is_zeckendorf: false, next, output } = automaton else { return None };
    let rows = next.chunks(2).map(|row| [row[0], row[1]].map(|state| state as usize + 1));
    let outputs = std::iter::once(output[next[0] as usize]).chain(output.iter().copied()).map(i128::from);
    let next = std::iter::once([0, next[1] as usize + 1]).chain(rows).collect();
    Some(Reader { is_zeckendorf: false, next, output: outputs.collect() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::discover::formula::Point;
    use crate::testing::config;

    fn formula() -> impl Strategy<Value = Expr> {
        use {Binary::*, Unary::*};
        let folds = prop::sample::select(vec![
            Reducer::Fold(Xor),
            Reducer::Fold(Min),
            Reducer::Leading,
            Reducer::CountOfFirst,
            Reducer::Last,
        ]);
        let steps =
            prop::sample::select(vec![Step::Sorted, Step::Reversed, Step::Alternate, Step::Rest, Step::Differences]);
        let leaf = prop_oneof![
            3 => (0..2_usize).prop_map(Expr::number),
            2 => (0..6_i64).prop_map(Expr::from),
            1 => (steps, folds).prop_map(|(step, fold)| Expr::from(Op::Piles).step(step).reduce(fold)),
        ];
        leaf.prop_recursive(3, 6, 2, |inner| {
            let unary = prop::sample::select(vec![Not, Absolute, TrailingZeros, BitLength, BitCount, LowestBit, HighestBit, OddPart]);
            let binary = prop::sample::select(vec![Add, Subtract, Divide, Modulo, Xor, BitAnd, Max, Equal, Less, AtLeast, And, Or]);
            prop_oneof![
                2 => (unary, inner.clone()).prop_map(|(function, operand)| operand.apply(function).with(Modulo, 4)),
                4 => (binary, inner.clone(), inner.clone()).prop_map(|(operator, left, right)| left.with(operator, right)),
                1 => inner.clone().prop_map(|index| index.look_up(&[3, 0, 2])),
                1 => (inner.clone(), inner.clone(), inner).prop_map(|(test, then, otherwise)| test.among(&[1, 4]).choose(then, otherwise)),
            ]
        })
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn the_claim_means_what_the_formula_computes(formula in formula(), numbers in [0..13_i128, 0..13_i128]) {
            let expected = formula.evaluate(Point { numbers: &numbers, constants: &[] });
            if let Ok(value) = formula.claim(Subject::Value, &[]).decide_at(&numbers, expected) {
                prop_assert!(value, "it should be {expected:?}");
            }
        }
    }
}
