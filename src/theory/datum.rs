//! Structured values: an argument of a position, a constant, or a move as a rule yields it.

use std::fmt::{self, Display, Write};

use super::Outcome;

/// Plain data, which prints as Python would write it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Datum {
    /// An `int`.
    Int(i64),
    /// A `bool`.
    Bool(bool),
    /// `None`.
    None,
    /// A `str`.
    Text(String),
    /// A `tuple`.
    Tuple(Vec<Datum>),
    /// A `list`.
    List(Vec<Datum>),
    /// The items of a set are in the order of a loop over it, and sorted within a position.
    Set(Vec<Datum>),
    /// A `frozenset`.
    FrozenSet(Vec<Datum>),
    /// In the order of insertion.
    Dict(Vec<(Datum, Datum)>),
    /// `WIN`, `LOSS` or `DRAW`.
    Ending(Outcome),
    /// A sum of independent positions.
    Split(Vec<Datum>),
    /// The points, and what follows unless the game ends.
    Gain(i64, Option<Box<Datum>>),
    /// A move after which the same player moves.
    Again(Box<Datum>),
}

impl Datum {
    /// The integer that it is, with `True` as 1.
    pub(crate) fn integer(&self) -> Option<i64> {
        match *self {
            Self::Int(integer) => Some(integer),
            Self::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// The items of a tuple, a list or a set.
    pub(crate) fn items(&self) -> Option<&[Self]> {
        match self {
            Self::Tuple(items) | Self::List(items) | Self::Set(items) | Self::FrozenSet(items) => Some(items),
            _ => None,
        }
    }

    /// Calls `visit` with each integer within an argument of a position, and with the code point of each character.
    pub(super) fn flatten(&self, visit: &mut impl FnMut(i64)) {
        match (self, self.integer()) {
            (_, Some(integer)) => visit(integer),
            (Self::Text(text), _) => text.chars().for_each(|letter| visit(u32::from(letter).into())),
            _ => self.items().unwrap_or_default().iter().for_each(|item| item.flatten(visit)),
        }
    }

    /// About how many bytes an argument of a position takes, for memory budgets.
    pub(super) fn bytes(&self) -> u64 {
        let text = if let Self::Text(text) = self { text.len() } else { 0 };
        (size_of::<Self>() + text) as u64 + self.items().unwrap_or_default().iter().map(Self::bytes).sum::<u64>()
    }
}

/// The name that a rule gives to a result.
pub(crate) fn ending_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "WIN",
        Outcome::Loss => "LOSS",
        Outcome::Draw => "DRAW",
    }
}

/// Writes a string as Python's `repr` does.
pub(crate) fn write_quoted(out: &mut impl Write, text: &str) -> fmt::Result {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.write_char(quote)?;
    for letter in text.chars() {
        match letter {
            '\\' | '\n' | '\r' | '\t' => write!(out, "{}", letter.escape_default())?,
            _ if letter == quote => write!(out, "\\{quote}")?,
            '\0'..' ' | '\u{7f}'..='\u{a0}' | '\u{ad}' => write!(out, "\\x{:02x}", letter as u32)?,
            _ if letter.is_whitespace() && letter != ' ' => write!(out, "\\u{:04x}", letter as u32)?,
            _ => out.write_char(letter)?,
        }
    }
    out.write_char(quote)
}

impl Display for Datum {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |out: &mut fmt::Formatter<'_>, open: &str, items: &[Self], close: &str| {
            write!(out, "{open}{}{close}", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
        };
        match self {
            Self::Int(integer) => write!(out, "{integer}"),
            Self::Bool(truth) => out.write_str(if *truth { "True" } else { "False" }),
            Self::None => out.write_str("None"),
            Self::Text(text) => write_quoted(out, text),
            Self::Tuple(items) => list(out, "(", items, if items.len() == 1 { ",)" } else { ")" }),
            Self::List(items) => list(out, "[", items, "]"),
            Self::Set(items) if items.is_empty() => out.write_str("set()"),
            Self::Set(items) => list(out, "{", items, "}"),
            Self::FrozenSet(items) if items.is_empty() => out.write_str("frozenset()"),
            Self::FrozenSet(items) => list(out, "frozenset({", items, "})"),
            Self::Dict(entries) => {
                let entries: Vec<String> = entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(out, "{{{}}}", entries.join(", "))
            }
            Self::Ending(outcome) => out.write_str(ending_name(*outcome)),
            Self::Split(parts) => list(out, "split(", parts, ")"),
            Self::Gain(points, None) => write!(out, "gain({points})"),
            Self::Gain(points, Some(then)) => write!(out, "gain({points}, {then})"),
            Self::Again(then) => write!(out, "again({then})"),
        }
    }
}
