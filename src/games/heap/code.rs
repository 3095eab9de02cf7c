//! Take-and-break codes, such as `0.77`, `4.3f` and `0.[30]`.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthChar;

use crate::text::plain;
use crate::theory::{Error, Result};

const MOST_DIGITS: usize = 1000;

/// The digit that allows a take whatever it leaves, as long as that stays in one heap.
pub(super) const SUBTRACT: u8 = 3;

/// Bit i of the k-th digit allows taking k counters and leaving the rest in exactly i heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// The digits from the one before the point on. Without a tail, only that one may be a final zero.
    pub(super) head: Vec<u8>,
    /// The digits that then repeat for ever: none, or not all zeros.
    pub(super) tail: Vec<u8>,
}

impl Code {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let symbols: Vec<char> = text.chars().map(plain).collect();
        let fail = |place: usize, cause: &str| Err(malformed(&symbols, place, cause));
        let (prefix, point) = match symbols.first() {
            Some('.') => (0, 0),
            Some(&digit @ ('0' | '4' | '8')) => (digit as u8 - b'0', 1),
            _ => return fail(0, "a code starts with `0.`, or with `4.` if a heap may be split without taking"),
        };
        if symbols.get(point) != Some(&'.') {
            return fail(point, "expected a point, as in 0.77");
        }
        let (mut head, mut tail, mut closed) = (vec![prefix], None::<Vec<u8>>, false);
        for (place, &symbol) in symbols.iter().enumerate().skip(point + 1) {
            match (symbol, symbol.to_digit(16), &tail) {
                _ if closed => return fail(place, "nothing can follow the digits that repeat"),
                (_, Some(_), _) if head.len() + tail.as_ref().map_or(0, Vec::len) > MOST_DIGITS => {
                    return fail(place, "a code may have at most 1,000 digits");
                }
                (_, Some(digit), _) => tail.as_mut().unwrap_or(&mut head).push(digit as u8),
                ('[', _, None) => tail = Some(Vec::new()),
                (']', _, Some(digits)) if !digits.is_empty() => closed = true,
                _ => return fail(place, "expected a digit from 0 to 9 or from a to f"),
            }
        }
        match tail {
            Some(_) if !closed => fail(symbols.len(), "expected `]` after the digits that repeat"),
            None if head == [0] => fail(symbols.len(), "expected a digit after the point"),
            _ => Ok(Self::shortest(head, tail.unwrap_or_default())),
        }
    }

    /// The one spelling that all equal codes share.
    fn shortest(mut head: Vec<u8>, mut tail: Vec<u8>) -> Self {
        if tail.iter().all(|&digit| digit == 0) {
            head.truncate(head.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
            return Self { head, tail: Vec::new() };
        }
        let repeats = |&length: &usize| tail.chunks(length).all(|chunk| chunk == &tail[..length]);
        tail.truncate((1..tail.len()).find(repeats).unwrap_or(tail.len()));
        while head.len() > 1 && head.last() == tail.last() {
            head.pop();
            tail.rotate_right(1);
        }
        Self { head, tail }
    }

    pub(super) fn digit(&self, take: u128) -> u8 {
        match take.checked_sub(self.head.len() as u128) {
            None => self.head[take as usize],
            Some(past) => past.checked_rem(self.tail.len() as u128).map_or(0, |place| self.tail[place as usize]),
        }
    }

    pub(super) fn digits(&self) -> impl Iterator<Item = u8> {
        self.head.iter().chain(&self.tail).copied()
    }

    /// The most heaps that a move leaves, and at least 1.
    pub(super) fn most_parts(&self) -> usize {
        self.digits().fold(2, |all, digit| all | digit).ilog2() as usize
    }

    /// Whether it is a subtraction game.
    pub(super) fn only_subtracts(&self) -> bool {
        self.digits().all(|digit| digit == 0 || digit == SUBTRACT)
    }
}

/// Shows the code with the character at `place` underlined.
fn malformed(symbols: &[char], place: usize, cause: &str) -> Error {
    const CONTEXT: usize = 30;
    let visible = |symbols: &[char]| -> String {
        symbols.iter().map(|&symbol| if symbol.width().unwrap_or(0) == 0 { '\u{fffd}' } else { symbol }).collect()
    };
    // Only ASCII comes before the first bad character, so each character there is one column wide.
    let before = visible(&symbols[place.saturating_sub(CONTEXT)..place]);
    let after = visible(&symbols[place..symbols.len().min(place + CONTEXT)]);
    Error::input(format!("malformed code: {cause}\n  {before}{after}\n  {}^", " ".repeat(before.len())))
}

impl Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |digits: &[u8]| digits.iter().map(|digit| format!("{digit:x}")).collect::<String>();
        write!(out, "{}.{}", self.head[0], digits(&self.head[1..]))?;
        if self.tail.is_empty() { Ok(()) } else { write!(out, "[{}]", digits(&self.tail)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_codes_have_one_spelling() {
        for (text, shortest) in [(".770", "0.77"), ("4.3F[0]", "4.3f"), ("0.3[0303]", "0.[30]"), ("4.", "4.")] {
            assert_eq!(Code::parse(text).unwrap().to_string(), shortest);
        }
    }

    #[test]
    fn the_bad_character_is_underlined() {
        for (text, place) in [("0.7#", 3), ("1.7", 0), ("077", 1), ("0.[3", 4), ("0.[]", 3), ("0.[3]1", 5), ("0.", 2)] {
            let message = Code::parse(text).unwrap_err().to_string();
            assert!(message.ends_with(&format!("\n  {text}\n  {}^", " ".repeat(place))), "{message}");
        }
        assert!(Code::parse(&format!("0.{}", "7".repeat(1001))).unwrap_err().to_string().contains("1,000"));
    }
}
