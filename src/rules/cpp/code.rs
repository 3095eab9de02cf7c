//! Pieces of C++, and where they need brackets.

use std::fmt::{self, Write};

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Choice,
    Or,
    And,
    /// The operators on bits, which always get brackets: few readers know their order, and compilers warn of it.
    Bits,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

pub(super) struct Code(pub(super) String, pub(super) Level);

impl Code {
    pub(super) fn atom(text: impl Into<String>) -> Self {
        Self(text.into(), Level::Atom)
    }

    pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", listed(arguments)))
    }

    /// Its text as an operand that must bind at least so tightly.
    pub(super) fn at(self, level: Level) -> String {
        if self.1 < level || self.1 == Level::Bits { format!("({})", self.0) } else { self.0 }
    }

    /// With `.member` or `[index]` after it.
    pub(super) fn then(self, suffix: &str) -> Self {
        Self::atom(self.at(Level::Atom) + suffix)
    }

    pub(super) fn prefixed(self, operator: &str) -> Self {
        Self(format!("{operator}{}", self.at(Level::Atom)), Level::Prefix)
    }

    pub(super) fn infix(self, operator: &str, level: Level, right: Self) -> Self {
        let (left_level, right_level) = match level {
            Level::Bits => (Level::Prefix, Level::Prefix),
            Level::Comparison if self.0.starts_with('!') => (Level::Atom, Level::Sum),
            Level::Comparison => (Level::Sum, Level::Sum),
            Level::Or | Level::And => {
                let side = |code: &Self| if code.1 == level { level } else { Level::Comparison };
                (side(&self), side(&right))
            }
            Level::Sum => (level, Level::Product),
            _ => (level, Level::Prefix),
        };
        Self(format!("{} {operator} {}", self.at(left_level), right.at(right_level)), level)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub(super) fn listed(items: impl IntoIterator<Item = Code>) -> String {
    items.into_iter().map(|item| item.0).collect::<Vec<_>>().join(", ")
}

pub(super) fn quoted(text: &str, quote: char) -> String {
    let mut out = String::from(quote);
    for letter in text.chars() {
        match letter {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            // Two question marks may begin a trigraph.
            '?' if out.ends_with('?') => out.push_str("\\?"),
            _ if letter == quote || letter == '\\' => out.extend(['\\', letter]),
            ' '..='~' => out.push(letter),
            // Octal escapes do not depend on how the judge reads the source.
            _ => letter.to_string().bytes().for_each(|byte| write!(out, "\\{byte:03o}").unwrap_or_default()),
        }
    }
    out.push(quote);
    out
}
