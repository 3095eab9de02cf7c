//! The places where a rule can go one way or another, and which ways it went.

use ruff_text_size::TextRange;

use crate::rules::code::{Binary, Code, Instruction, Value};

/// What decides at a fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ForkKind {
    /// An `if`, or any other jump on a condition.
    Branch,
    /// `<` and its like, `min`, `max`, the end of a range, or the bound of a slice.
    Order,
    /// `==` or `!=`, whose sides are equal, less and greater.
    Equality,
    /// `in`.
    Membership,
    /// `//`, `%` or `>>`, whose sides are whether the quotient is 0.
    Division,
}

/// A fork, by its place in the text, so that it is the same for every value of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fork {
    start: u32,
    end: u32,
    pub(crate) kind: ForkKind,
    /// Tells apart those with the same text, such as the copies of an inlined function.
    ordinal: u32,
}

impl Fork {
    pub(super) fn span(self) -> TextRange {
        TextRange::new(self.start.into(), self.end.into())
    }

    /// The fork at each instruction of a function, if there is one.
    pub(super) fn all_of(code: &Code) -> Vec<Option<Self>> {
        let mut counts = std::collections::BTreeMap::new();
        let fork = |(instruction, span): (&Instruction, &TextRange)| {
            let (start, end, kind) = (span.start().into(), span.end().into(), kind(code, instruction)?);
            let ordinal = *counts.entry((start, end, kind)).and_modify(|count| *count += 1).or_insert(0);
            Some(Self { start, end, kind, ordinal })
        };
        code.instructions.iter().zip(&code.spans).map(fork).collect()
    }
}

fn kind(code: &Code, instruction: &Instruction) -> Option<ForkKind> {
    match *instruction {
        Instruction::Branch { condition, .. } if code.registers[condition as usize] == Value::Unset => {
            Some(ForkKind::Branch)
        }
        Instruction::Binary { operator, .. } => match operator {
            Binary::Equal | Binary::NotEqual => Some(ForkKind::Equality),
            Binary::Divide | Binary::Remainder | Binary::ShiftRight => Some(ForkKind::Division),
            Binary::Min | Binary::Max => Some(ForkKind::Order),
            _ => operator.is_comparison().then_some(ForkKind::Order),
        },
        Instruction::Count { .. } | Instruction::Slice { .. } => Some(ForkKind::Order),
        Instruction::Contains { .. } => Some(ForkKind::Membership),
        _ => None,
    }
}

/// The ways that the rule went at one fork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    /// A bit for each side. The first is that on which the test holds.
    pub(crate) sides: u8,
    /// The least distance between the two numbers that were compared.
    pub(crate) gap: u64,
}

impl Passage {
    pub(crate) const NONE: Self = Self { sides: 0, gap: u64::MAX };

    pub(super) fn of_truth(holds: bool) -> Self {
        Self { sides: if holds { 1 } else { 2 }, ..Self::NONE }
    }

    /// The passage of an operator that is a fork, for two integers.
    #[inline]
    pub(super) fn of_operator(operator: Binary, left: i64, right: i64) -> Self {
        let holds = |test: bool| if test { 1 } else { 2 };
        let sides = match operator {
            Binary::Equal | Binary::NotEqual => [2, 1, 4][(left.cmp(&right) as i8 + 1) as usize],
            Binary::Min | Binary::Max if left == right => 0,
            Binary::Min | Binary::Max => holds(left < right),
            Binary::Divide | Binary::Remainder => holds(left.unsigned_abs() < right.unsigned_abs()),
            Binary::ShiftRight => holds(left.unsigned_abs() >> right.clamp(0, 63) == 0),
            _ => holds(operator.apply(left, right) == Some(1)),
        };
        Self { sides, gap: left.abs_diff(right) }
    }

    #[inline]
    pub(crate) fn join(&mut self, other: Self) {
        self.sides |= other.sides;
        self.gap = self.gap.min(other.gap);
    }

    /// Whether the test always held, or never did.
    pub(crate) fn is_one_sided(self) -> bool {
        self.sides & 1 == 0 || self.sides == 1
    }
}

/// How much of the moves from a position is wanted.
pub(crate) struct Sampling<'a> {
    /// The most steps, which is also about the most words of moves.
    pub(crate) steps: u64,
    /// If a long loop may have turns left out: the values of its variable that may not.
    pub(crate) stops: Option<&'a [i64]>,
}
