//! The values that a component is made of.

use std::fmt::{self, Display, Write};

/// One argument of a rule's position, or what a built-in game remembers. It is displayed as a Python literal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Field {
    None,
    Integer(i64),
    Text(String),
    Tuple(Vec<Field>),
    /// In ascending order, with no repeats.
    Set(Vec<Field>),
}

impl Field {
    pub(crate) fn set(items: impl IntoIterator<Item = Self>) -> Self {
        let mut items = Vec::from_iter(items);
        items.sort();
        items.dedup();
        Self::Set(items)
    }

    pub(crate) fn integer(&self) -> Option<i64> {
        if let Self::Integer(integer) = *self { Some(integer) } else { None }
    }

    /// The items of a tuple or a set.
    pub(crate) fn items(&self) -> Option<&[Self]> {
        if let Self::Tuple(items) | Self::Set(items) = self { Some(items) } else { None }
    }

    /// Calls `visit` with each integer within it, and with the code point of each character.
    pub(crate) fn flatten(&self, visit: &mut impl FnMut(i64)) {
        match self {
            Self::None => {}
            Self::Integer(integer) => visit(*integer),
            Self::Text(text) => text.chars().for_each(|character| visit(u32::from(character).into())),
            Self::Tuple(items) | Self::Set(items) => items.iter().for_each(|item| item.flatten(visit)),
        }
    }

    /// About how many bytes it takes, for memory budgets.
    pub(crate) fn bytes(&self) -> u64 {
        size_of::<Self>() as u64
            + match self {
                Self::Text(text) => text.len() as u64,
                other => other.items().unwrap_or_default().iter().map(Self::bytes).sum(),
            }
    }
}

impl Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: &[Self]| items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::None => out.write_str("None"),
            Self::Integer(integer) => write!(out, "{integer}"),
            Self::Text(text) => write_text(text, out),
            Self::Tuple(items) if items.len() == 1 => write!(out, "({},)", items[0]),
            Self::Tuple(items) => write!(out, "({})", list(items)),
            Self::Set(items) if items.is_empty() => out.write_str("frozenset()"),
            Self::Set(items) => write!(out, "{{{}}}", list(items)),
        }
    }
}

/// Escapes whatever would end the literal or give orders to a terminal.
fn write_text(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    out.write_char('\'')?;
    for character in text.chars() {
        match character {
            '\'' | '\\' => write!(out, "\\{character}")?,
            '\n' => out.write_str("\\n")?,
            _ if character.is_control() => write!(out, "\\x{:02x}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('\'')
}
