//! Values that replace the constants of a rule.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::parse_size;
use crate::theory::{Error, Result};

/// A value for a constant of a rule, or a range of them.
///
/// ```
/// use grundy::api::Constant;
///
/// assert_eq!("K = 2..9".parse::<Constant>()?, Constant::Sweep("K".to_owned(), 2..=9));
/// assert_eq!(Constant::parse_list("K=10^3; S=(1, 4)")?[0], Constant::Fixed("K".to_owned(), "1000".to_owned()));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Constant {
    /// A name and a Python literal.
    Fixed(String, String),
    /// A name and the integers that it takes in turn.
    Sweep(String, RangeInclusive<i64>),
}

impl Constant {
    /// Reads several, separated by semicolons.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        text.split([';', '；']).filter(|item| !item.trim().is_empty()).map(str::parse).collect()
    }
}

/// Reads `K=5` or `K=2..9`. A lone `10^9` is the power, as in a statement, and not Python's XOR.
impl FromStr for Constant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::input("expected NAME=VALUE, such as K=5, or a sweep such as K=2..9");
        let (name, value) = text.split_once('=').ok_or_else(malformed)?;
        let (name, value) = (name.trim().to_owned(), value.trim());
        // Dots within quotes belong to a string, such as a row of a grid.
        let Some((first, last)) = value.split_once("..").filter(|_| !value.contains(['"', '\''])) else {
            return Ok(Self::Fixed(name, integer(value).map_or_else(|| value.to_owned(), |number| number.to_string())));
        };
        let end = |text: &str| i64::try_from(integer(text)?).ok();
        match (end(first), end(last.trim_start_matches('='))) {
            (Some(first), Some(last)) if first <= last => Ok(Self::Sweep(name, first..=last)),
            _ => Err(Error::input("a sweep runs from one whole number up to another, such as K=2..9")),
        }
    }
}

fn integer(text: &str) -> Option<i128> {
    let text = text.trim();
    match text.strip_prefix('-') {
        // In `-10^9+7` the sign belongs to the power alone.
        Some(rest) if rest.contains(['+', '-']) => None,
        Some(rest) => parse_size(rest).ok().map(|size| -i128::from(size)),
        None => parse_size(text.strip_prefix('+').unwrap_or(text)).ok().map(i128::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_statements_write_them_and_the_rest_is_left_to_python() {
        let read = |text: &str| text.parse::<Constant>().unwrap();
        let fixed = |value: &str| Constant::Fixed("K".to_owned(), value.to_owned());
        assert_eq!(read("K=10^9+7"), fixed("1000000007"));
        assert_eq!(read("K=-1e3"), fixed("-1000"));
        assert_eq!(read("K='#..#'"), fixed("'#..#'"));
        assert_eq!(read("K= (1, 3) "), fixed("(1, 3)"));
        assert_eq!(read("K=-2..=10^2"), Constant::Sweep("K".to_owned(), -2..=100));
        assert!("K=9..2".parse::<Constant>().is_err());
    }
}
