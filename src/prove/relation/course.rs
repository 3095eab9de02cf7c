//! Closed forms for the variables of a loop.

use std::collections::BTreeMap;

use super::value::Value;
use crate::prove::logic::{BitOperator, DigitFunction, Logic, Node, Term};
use crate::rules::typed::VariableId;

/// How a variable goes from one round to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    Same,
    Adds(i128),
    /// It is multiplied by `ratio`, a power of two, and then `added` is added.
    Grows {
        ratio: i128,
        added: i128,
    },
    /// It is divided by a power of two.
    Shrinks(i128),
    /// It adds the lowest bit of a variable that halves, perhaps without carry.
    CountsBits {
        of: VariableId,
        is_xor: bool,
    },
    /// With `other` it goes as `a, b = b, a + b`.
    Fibonacci {
        other: VariableId,
        is_first: bool,
    },
    Lost,
}

/// What the rounds of a loop are numbered by: 0, 1, 2, ..., or the powers of a ratio, or 1, 2, 3, 5, 8, ...
pub(super) struct Index {
    pub(super) variable: Term,
    /// Whether the variable is the number of a round.
    pub(super) is_round: Term,
    /// How many rounds came before.
    pub(super) count: Term,
    /// The ratio, and its power for this round.
    power: Option<(i128, Term)>,
    fibonacci: Option<Term>,
}

impl Index {
    /// The index that suits these courses. With `raises` the count is used as an exponent.
    pub(super) fn new(
        logic: &Logic,
        courses: &BTreeMap<VariableId, Course>,
        raises: bool,
        most_rounds: Option<i128>,
    ) -> Self {
        let ratio = courses.values().find_map(|course| match *course {
            Course::Grows { ratio, .. } | Course::Shrinks(ratio) => Some(ratio),
            _ => None,
        });
        if let Some(ratio) = ratio.or(raises.then_some(2)) {
            let (variable, places) = (logic.variable(None), ratio.ilog2().into());
            let is_whole = logic.is_zero(logic.remainder(logic.logarithm(variable), places));
            let is_round = logic.all([logic.is_power_of_two(variable), is_whole]);
            let count = logic.quotient(logic.logarithm(variable), places);
            return Self { variable, is_round, count, power: Some((ratio, variable)), fibonacci: None };
        }
        if courses.values().any(|course| matches!(course, Course::Fibonacci { .. })) {
            let variable = logic.variable(None);
            let is_alone = logic.equal(logic.digits(DigitFunction::LowestFibonacci, variable), variable);
            let is_round = logic.all([logic.is_not_zero(variable), is_alone]);
            let count = logic.unknown("a count of Fibonacci numbers", &[variable]);
            return Self { variable, is_round, count, power: None, fibonacci: Some(variable) };
        }
        let variable = logic.variable(most_rounds.map(|rounds| (rounds - 1).max(0)));
        Self { variable, is_round: logic.truth(true), count: variable, power: None, fibonacci: None }
    }

    /// The index once so many rounds are over.
    pub(super) fn after(&self, logic: &Logic, count: Term) -> Self {
        let power = self.power.map(|(ratio, _)| (ratio, logic.power_of_two(logic.times(count, ratio.ilog2().into()))));
        Self { count, power, fibonacci: None, ..*self }
    }
}

impl Course {
    /// The courses of `variables`, from their values before and after a round.
    pub(super) fn of_all(
        logic: &Logic,
        variables: &[VariableId],
        before: &[Value],
        after: &[Value],
    ) -> BTreeMap<VariableId, Self> {
        let ends = |variable: VariableId| Some((before[variable].number().ok()?, after[variable].number().ok()?));
        let with_other = |old: Term, new: Term, other: VariableId| {
            let (other_old, other_new) = ends(other).filter(|ends| ends.0 != old)?;
            let (bit, both) = (logic.remainder(other_old, 2), logic.add(old, other_old));
            match other_new == logic.quotient(other_old, 2) {
                true if new == logic.add(old, bit) => Some(Self::CountsBits { of: other, is_xor: false }),
                true if new == logic.bits(BitOperator::Xor, old, bit) => {
                    Some(Self::CountsBits { of: other, is_xor: true })
                }
                _ if (new, other_new) == (other_old, both) => Some(Self::Fibonacci { other, is_first: true }),
                _ => ((new, other_new) == (both, old)).then_some(Self::Fibonacci { other, is_first: false }),
            }
        };
        let course = |variable: VariableId| {
            if before[variable] == after[variable] {
                return (before[variable] != Value::Unknown).then_some(Self::Same);
            }
            let (old, new) = ends(variable)?;
            let is_ratio = |ratio: i128| (2..=256).contains(&ratio) && ratio.count_ones() == 1;
            let (added, terms) = logic.summands(new);
            match (&*logic.node(new), &terms[..]) {
                (&Node::Quotient(inner, ratio), _) if inner == old && is_ratio(ratio) => Some(Self::Shrinks(ratio)),
                (_, &[(inner, 1)]) if inner == old => Some(Self::Adds(added)),
                (_, &[(inner, ratio)]) if inner == old && is_ratio(ratio) => Some(Self::Grows { ratio, added }),
                _ => variables.iter().find_map(|&other| with_other(old, new, other)),
            }
        };
        variables.iter().map(|&variable| (variable, course(variable).unwrap_or(Self::Lost))).collect()
    }

    /// The value of `variable` at the start of a round, given all variables before the loop.
    pub(super) fn at(self, logic: &Logic, index: &Index, variable: VariableId, first: &[Value]) -> Value {
        if self == Self::Same {
            return first[variable].clone();
        }
        let number = || {
            let start = first[variable].number().ok()?;
            let power = |ratio: i128| index.power.filter(|power| power.0 == ratio).map(|power| power.1);
            Some(match self {
                Self::Adds(added) => logic.sum(0, [(start, 1), (index.count, added)]),
                Self::Grows { ratio, added } => {
                    let series = logic.quotient(logic.plus(power(ratio)?, -1), ratio - 1);
                    logic.sum(0, [(logic.product(start, power(ratio)?), 1), (series, added)])
                }
                Self::Shrinks(ratio) => logic.shifted(start, power(ratio)?),
                Self::CountsBits { of, is_xor } => {
                    let passed = logic.bits(BitOperator::And, first[of].number().ok()?, logic.plus(power(2)?, -1));
                    let count = logic.bit_count(passed);
                    if is_xor {
                        logic.bits(BitOperator::Xor, start, logic.remainder(count, 2))
                    } else {
                        logic.add(start, count)
                    }
                }
                Self::Fibonacci { other, is_first } => {
                    let (own, other) = (logic.constant(start)?, logic.constant(first[other].number().ok()?)?);
                    let (a, b) = if is_first { (own, other) } else { (other, own) };
                    // Each such sequence is a combination of 1, 2, 3, 5, ... and 2, 3, 5, 8, ...
                    let (x, y, this) = (2 * b - 3 * a, 2 * a - b, index.fibonacci?);
                    let next = logic.digits(DigitFunction::NextFibonacci, this);
                    logic.sum(0, if is_first { [(this, x), (next, y)] } else { [(this, y), (next, x + y)] })
                }
                Self::Same | Self::Lost => return None,
            })
        };
        number().map_or(Value::Unknown, Value::Number)
    }
}
