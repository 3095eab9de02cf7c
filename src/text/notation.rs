//! Numbers and positions as people type them.

use std::str::FromStr;

use num_bigint::BigUint;

use super::size::power;
use super::{plain, quoted};
use crate::theory::{Error, Number, Result};

const MOST_DIGITS: usize = 10_000;

/// Why `word` is not a whole number from 0 up, as a clause that can follow it.
pub(super) fn defect(word: &str) -> &'static str {
    let numeric = word.parse::<f64>().is_ok() && word.contains(|digit: char| digit.is_ascii_digit());
    match word.chars().next() {
        _ if word.contains('\0') => "holds a zero byte (if the file is text, save it as UTF-8)",
        Some('-' | '−') if word.chars().nth(1).is_some_and(|next| next.is_ascii_digit()) => "is negative",
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => "is larger than 2^64 - 1",
        _ if numeric && word.contains('.') => "is not a whole number",
        Some('0'..='9') if word.contains([',', ';', '，']) => "is not a number (separate numbers with spaces only)",
        Some('0'..='9' | '+') if numeric || power(word).is_some() => "is not written out in plain digits",
        _ => "is not a number",
    }
}

/// Reads up to 10,000 decimal digits, which may be full-width, or a power such as `10^9`, `2e5` or `10^9+7`.
impl FromStr for Number {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let word: String = word.trim().chars().map(plain).collect();
        if word.is_empty() {
            return Err(Error::input("a number is missing"));
        }
        if !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let refusal = || Error::input(format!("{} {}", quoted(&word), defect(&word)));
            return power(&word).ok_or_else(refusal)?.map(Self::from_natural);
        }
        if let Ok(small) = word.parse::<u64>() {
            return Ok(small.into());
        }
        let digits = word.trim_start_matches('0');
        if digits.len() > MOST_DIGITS {
            return Err(Error::input(format!("a number has {} digits, and the limit is 10,000", digits.len())));
        }
        digits.parse::<BigUint>().map(Self::from_natural).map_err(|error| Error::input(error.to_string()))
    }
}

/// Splits `text` at each `+`, except within a number such as `10^9+7`.
pub(crate) fn summands(text: &str) -> impl Iterator<Item = &str> {
    let is_within = |character: char| character.is_alphanumeric() || "^*×._".contains(character);
    let mut start = 0;
    let pluses = text.match_indices('+').map(|(at, _)| at).filter(move |&at| {
        let first = text[..at].trim_end_matches(is_within).len();
        let end = text.len() - text[at + 1..].trim_start_matches(is_within).len();
        !(text[first..at].contains(['^', '*', 'e', 'E']) && power(&text[first..end]).is_some())
    });
    pluses.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// The numbers of a position, in the groups that `+` makes. Text with no numbers is one empty group.
pub(crate) fn parse_groups(text: &str) -> Result<Vec<Vec<Number>>> {
    let text: String = text.replace("\r\n", "\n").chars().map(plain).collect();
    let several_lines = text.trim_end().contains(['\n', '\r']);
    let mut groups = vec![Vec::new()];
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        let place = |error: Error| if several_lines { error.at(format_args!("line {}", index + 1)) } else { error };
        for (piece, text) in summands(line).enumerate() {
            if piece > 0 && groups.last().is_some_and(|group| !group.is_empty()) {
                groups.push(Vec::new());
            }
            // Brackets let a position be pasted from a program, or from this one's output.
            let words = text.split([' ', '\t', ',', '，', '、', '(', ')', '[', ']']).filter(|word| !word.is_empty());
            let numbers = words.map(str::parse).collect::<Result<Vec<Number>>>().map_err(place)?;
            groups.last_mut().expect("there is always a group").extend(numbers);
        }
    }
    if groups.len() > 1 && groups.last().is_some_and(Vec::is_empty) {
        groups.pop();
    }
    Ok(groups)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_end_at_plus() {
        let shown = |text| format!("{:?}", parse_groups(text).unwrap());
        assert_eq!(shown("3,5+4 ７ +"), "[[3, 5], [4, 7]]");
        assert_eq!(shown("(3, 5) + (4, 7)"), "[[3, 5], [4, 7]]");
        assert_eq!(shown(" "), "[[]]");
        assert_eq!(shown("10^3 2e2+1 + 2^3+2^4+5+6 2**3 +1"), "[[1000, 201], [8], [21], [6, 8], [1]]");
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let error = |text: &str| parse_groups(text).unwrap_err().to_string();
        assert_eq!(error("1\r\n2 -3"), "line 2: `-3` is negative");
        assert_eq!(error("1.5"), "`1.5` is not a whole number");
        assert_eq!(error("10^x"), "`10^x` is not a number");
        assert!(error(&"9".repeat(10_001)).contains("10001 digits"));
        assert!(parse_groups(&"9".repeat(10_000)).is_ok());
    }
}
