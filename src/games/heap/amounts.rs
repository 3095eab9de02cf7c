//! Finite sets of amounts, such as `1,3,9` or `2..5`.

use std::fmt::{self, Display};

use crate::text::{plain, quoted};
use crate::theory::{Error, Number, Result};

/// A finite set of positive numbers, as ascending ranges that do not touch. Both ends belong to a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Amounts(Vec<(u64, u64)>);

impl Amounts {
    pub(super) fn new(ranges: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut ranges: Vec<(u64, u64)> = ranges.into_iter().collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    /// Reads numbers and ranges, separated by commas or spaces.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let text: String = text.chars().map(plain).collect();
        let items = text.split([',', '，', '、', ' ', '{', '}']).filter(|item| !item.is_empty());
        let ranges = items.map(|item| {
            let (first, last) = item.split_once("..").unwrap_or((item, item));
            match (amount(first)?, amount(last.strip_prefix('=').unwrap_or(last))?) {
                (first, last) if first <= last => Ok((first, last)),
                _ => Err(Error::input(format!("the range {} runs backwards", quoted(item)))),
            }
        });
        let amounts = Self::new(ranges.collect::<Result<Vec<_>>>()?);
        if amounts.0.is_empty() { Err(Error::input("the set has no numbers")) } else { Ok(amounts) }
    }

    /// The amounts from 1 to the number in `text`.
    pub(crate) fn up_to(text: &str) -> Result<Self> {
        Ok(Self(vec![(1, amount(text.trim())?)]))
    }

    pub(super) fn ranges(&self) -> &[(u64, u64)] {
        &self.0
    }

    /// The largest amount, or 0 if there is none.
    pub(super) fn largest(&self) -> u64 {
        self.0.last().map_or(0, |range| range.1)
    }

    pub(super) fn contains(&self, amount: u64) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < amount)).is_some_and(|range| range.0 <= amount)
    }

    /// The ranges of all the other positive numbers. The last ends at `u128::MAX`.
    pub(super) fn gaps(&self) -> impl Iterator<Item = (u128, u128)> {
        let firsts = std::iter::once(1).chain(self.0.iter().map(|range| u128::from(range.1) + 1));
        let lasts = self.0.iter().map(|range| u128::from(range.0) - 1).chain([u128::MAX]);
        firsts.zip(lasts).filter(|(first, last)| first <= last)
    }
}

/// Reads a positive number as contest statements write it: `1000`, `10^3` or `1e3`.
fn amount(text: &str) -> Result<u64> {
    match text.parse::<Number>()?.to_u64() {
        Some(0) => Err(Error::input("a move must take at least 1, so 0 cannot be an amount")),
        Some(number) => Ok(number),
        None => Err(Error::input(format!("the amount {} is larger than 2^64 - 1", quoted(text)))),
    }
}

impl Display for Amounts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |&(first, last): &(u64, u64)| match last - first {
            0 => first.to_string(),
            _ => format!("{first}..{last}"),
        };
        out.write_str(&self.0.iter().map(shown).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_sorted_and_merged() {
        let shown = |text| Amounts::parse(text).unwrap().to_string();
        assert_eq!(shown("9, 3，１ 3"), "1,3,9");
        assert_eq!(shown("{2..5,4..=7,8}"), "2..8");
        assert_eq!(shown("1..10^3,2e3"), "1..1000,2000");
    }

    #[test]
    fn errors_name_the_cause() {
        let causes = [("0,1", "at least 1"), ("5..2", "backwards"), ("-1", "negative"), ("2^64", "2^64 - 1")];
        for (text, cause) in causes.into_iter().chain([(",", "no numbers"), ("1..", "missing"), ("even", "`even`")]) {
            assert!(Amounts::parse(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
