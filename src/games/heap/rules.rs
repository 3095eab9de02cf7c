//! The kinds of heap game.

use std::fmt::{self, Display};

use super::code::SUBTRACT;
use super::{Amounts, Code, Series};

/// What a move may do to a heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Take one of these amounts.
    Only(Amounts),
    /// Take any amount but these.
    AllBut(Amounts),
    /// Take a member of the series.
    Series(Series),
    /// Take and break as the code says.
    Code(Code),
    /// Split a heap into two of different sizes.
    UnequalSplit,
}

impl Rules {
    /// The same game in the form about which most is known.
    pub(super) fn simplified(self) -> Self {
        let Self::Code(code) = &self else { return self };
        let takes_with = |wanted: u8| {
            let digits = (0..).zip(&code.head).skip(1);
            Amounts::new(digits.filter(|&(_, &digit)| digit == wanted).map(|(take, _)| (take, take)))
        };
        match code.tail[..] {
            [] if code.only_subtracts() && code.head.len() > 1 => Self::Only(takes_with(SUBTRACT)),
            [SUBTRACT] if code.only_subtracts() => Self::AllBut(takes_with(0)),
            _ => self,
        }
    }

    pub(super) fn only_subtracts(&self) -> bool {
        match self {
            Self::Code(code) => code.only_subtracts(),
            Self::UnequalSplit => false,
            _ => true,
        }
    }
}

/// One spelling for each game, by which a checkpoint knows it.
impl Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Only(amounts) => write!(out, "sub:{amounts}"),
            Self::AllBut(amounts) if amounts.ranges().is_empty() => out.write_str("0.[3]"),
            Self::AllBut(amounts) => write!(out, "allbut:{amounts}"),
            Self::Series(series) => out.write_str(series.name()),
            Self::Code(code) => code.fmt(out),
            Self::UnequalSplit => out.write_str("grundys-game"),
        }
    }
}
