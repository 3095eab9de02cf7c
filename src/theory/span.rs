//! A place in a text that the user wrote.

use std::ops::Range;

/// The part of a file that an [`Error`](super::Error) is about, for an editor to mark.
///
/// ```
/// let rule = grundy::Rule::new("take.py", "def moves(n):\n    yield m\n");
/// let error = grundy::Solver::from_rule(&rule, &Default::default()).unwrap_err();
/// let span = error.span().unwrap();
/// assert_eq!((span.file(), span.line(), span.column(), span.length()), ("take.py", 2, 11, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    file: String,
    line: usize,
    column: usize,
    length: usize,
}

impl Span {
    /// `length` characters from `column` of `line`, which both count from 1.
    pub(crate) fn new(file: impl Into<String>, line: usize, column: usize, length: usize) -> Self {
        Self { file: file.into(), line, column, length }
    }

    /// The span of `bytes` in `text`, whose lines end with `\n`.
    pub(crate) fn within(file: impl Into<String>, text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let end = text.floor_char_boundary(bytes.end).max(start);
        let before = &text[..start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self::new(file, line, column, text[start..end].chars().count())
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line where it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character of that line where it starts, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// How many characters it covers, which may run on over later lines. It is 0 where something is missing.
    pub fn length(&self) -> usize {
        self.length
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn columns_and_lengths_count_characters() {
        let text = "a\n石子 = 甲乙\n";
        let start = text.find('甲').unwrap();
        assert_eq!(Span::within("f", text, start..start + 6), Span::new("f", 2, 6, 2));
        assert_eq!(Span::within("f", text, 99..100), Span::new("f", 3, 1, 0));
    }
}
