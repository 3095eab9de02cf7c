//! A stream of whole numbers, read a block at a time.
//!
//! A kernel turns a block of digits and ASCII spaces into numbers. A block with anything else in it is first
//! rewritten in that form, so odd input costs the usual kind nothing.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod kernel;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::notation::defect;
use super::{Utf8, decode, plain, quoted};
use crate::theory::{Error, Instructions, Result};
use kernel::{Batch, MARGIN, is_space};
pub(crate) use tokens::{Tokens, signed};

const BLOCK: usize = 1 << 16;
/// A word longer than this is no number, once its leading zeros are gone.
const LONGEST_WORD: usize = 64;

/// Reads numbers from 0 to 2^64 - 1 that spaces and line breaks separate, in constant memory.
///
/// It takes CRLF and CR, UTF-8 marks, UTF-16, Unicode spaces, full-width digits and a final Ctrl-Z. Errors name
/// the line and what was expected there.
///
/// ```
/// let mut reader = grundy::Reader::new("2\r\n３ x".as_bytes());
/// assert_eq!(reader.expect("the count")?, 2);
/// assert_eq!(reader.next("a pile")?, Some(3));
/// let error = reader.expect("a pile").unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected a pile, but `x` is not a number");
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Reader<R> {
    source: Utf8<R>,
    instructions: Instructions,
    /// A margin of spaces, the text, and room for a margin after it.
    buffer: Vec<u8>,
    /// How much of the text is read, and how much of that the batch covers.
    filled: usize,
    parsed: usize,
    ended: bool,
    batch: Batch,
    taken: usize,
    /// The line on which the text in the buffer starts.
    first_line: u64,
    /// The line of the last number before the batch.
    earlier_line: u64,
    /// The word that follows the batch, if it is not a number, and its line.
    fault: Option<(String, u64)>,
}

impl Reader<File> {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        super::open(path.as_ref()).map(Self::new)
    }
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self::with_instructions(source, Instructions::chosen())
    }

    fn with_instructions(source: R, instructions: Instructions) -> Self {
        Self {
            source: Utf8::new(source),
            instructions,
            buffer: vec![b' '; MARGIN + BLOCK + MARGIN],
            filled: 0,
            parsed: 0,
            ended: false,
            batch: Batch::new(BLOCK),
            taken: 0,
            first_line: 1,
            earlier_line: 1,
            fault: None,
        }
    }

    /// The next number, or `None` at the end of the input. `expected` names it for messages.
    #[inline]
    pub fn next(&mut self, expected: impl Display) -> Result<Option<u64>> {
        let number = self.fill(expected)?.first().copied();
        self.taken += usize::from(number.is_some());
        Ok(number)
    }

    /// The next number, which must be there.
    #[inline]
    pub fn expect(&mut self, expected: impl Display) -> Result<u64> {
        self.next(&expected)?.ok_or_else(|| self.ended_early(expected))
    }

    /// Fails unless the input ends here. `after` names what came last.
    pub fn finish(&mut self, after: impl Display) -> Result<()> {
        let expected = format_args!("the end of the input after {after}");
        match self.next(expected)? {
            Some(number) => Err(self.error(format_args!("expected {expected}, but it goes on with {number}"))),
            None => Ok(()),
        }
    }

    /// An error on the line of the last number taken.
    #[cold]
    pub fn error(&self, message: impl Display) -> Error {
        Error::input(format!("line {}: {message}", self.line()))
    }

    /// Whether the next number takes another read, which may wait: the moment to flush answers.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.buffered().is_empty()
    }

    #[cold]
    pub(crate) fn ended_early(&self, expected: impl Display) -> Error {
        self.error(format_args!("expected {expected}, but the input ends"))
    }

    /// The line of the last number taken.
    pub(crate) fn line(&self) -> u64 {
        self.taken.checked_sub(1).map_or(self.earlier_line, |index| self.line_at(self.batch.end(index)))
    }

    /// The numbers that are ready.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u64] {
        &self.batch.numbers()[self.taken..]
    }

    /// The numbers that are ready, after reading more if there are none. Empty only at the end of the input.
    #[inline]
    pub(crate) fn fill(&mut self, expected: impl Display) -> Result<&[u64]> {
        if self.is_drained() {
            self.refill(&expected)?;
        }
        Ok(self.buffered())
    }

    /// Takes the first `count` of the numbers that are ready.
    #[inline]
    pub(crate) fn consume(&mut self, count: usize) {
        self.taken += count;
    }

    fn text(&self) -> &[u8] {
        &self.buffer[MARGIN..MARGIN + self.filled]
    }

    fn line_at(&self, offset: usize) -> u64 {
        self.first_line + kernel::line_breaks(&self.buffer[MARGIN - 1..MARGIN + offset])
    }

    #[inline(never)]
    fn refill(&mut self, expected: &dyn Display) -> Result<()> {
        while self.is_drained() {
            if let Some((word, line)) = &self.fault {
                let (shown, defect) = (quoted(word), defect(word));
                return Err(Error::input(format!("line {line}: expected {expected}, but {shown} {defect}")));
            }
            if self.ended {
                break;
            }
            self.discard_batch();
            self.read()?;
            self.parse();
        }
        Ok(())
    }

    fn discard_batch(&mut self) {
        let next_line = self.first_line + self.batch.line_breaks();
        if let Some(last) = self.batch.numbers().len().checked_sub(1) {
            // Counting back from the end is quick, since the last number is near it.
            let after = &self.buffer[MARGIN + self.batch.end(last) - 1..MARGIN + self.parsed];
            self.earlier_line = next_line - kernel::line_breaks(after);
        }
        self.first_line = next_line;
        // One byte more is kept, to tell whether a line feed follows a carriage return.
        self.buffer.copy_within(MARGIN + self.parsed - 1..MARGIN + self.filled, MARGIN - 1);
        self.filled -= self.parsed;
        (self.parsed, self.taken) = (0, 0);
        self.batch.clear();
    }

    fn read(&mut self) -> Result<()> {
        let length = loop {
            match self.source.read(&mut self.buffer[MARGIN + self.filled..MARGIN + BLOCK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Error::from(error).at("cannot read the input"))?,
            }
        };
        self.filled += length;
        self.ended = length == 0;
        Ok(())
    }

    /// Where the last whole word ends: the rest may go on in the next read.
    fn whole_words(&self) -> usize {
        if self.ended { self.filled } else { self.word_start(self.filled) }
    }

    fn word_start(&self, inside: usize) -> usize {
        self.text()[..inside].iter().rposition(|&byte| is_space(byte)).map_or(0, |space| space + 1)
    }

    fn parse(&mut self) {
        self.parsed = self.whole_words();
        if self.filled - self.parsed > LONGEST_WORD || !self.run_kernel() {
            self.normalise();
            self.parsed = self.whole_words();
            let odd = self.text()[..self.parsed].iter().position(|&byte| !is_space(byte) && !byte.is_ascii_digit());
            if let Some(odd) = odd.or((self.filled - self.parsed > LONGEST_WORD).then_some(self.filled)) {
                self.parsed = self.word_start(odd);
                self.record_fault(self.parsed);
            }
            self.run_kernel();
        }
        if let Some(end) = self.batch.overflow() {
            self.record_fault(self.word_start(end));
        }
    }

    fn run_kernel(&mut self) -> bool {
        self.batch.parse(self.instructions, &mut self.buffer, self.parsed)
    }

    fn record_fault(&mut self, start: usize) {
        let rest = &self.text()[start..];
        let word = rest.split(|&byte| is_space(byte)).next().unwrap_or(rest);
        self.fault = Some((decode(word), self.line_at(start)));
    }

    #[cold]
    fn normalise(&mut self) {
        self.filled = normalise(&mut self.buffer[MARGIN..MARGIN + self.filled]);
        // An unfinished number may have any number of leading zeros; a few stay, in case it turns out to be a word.
        let start = self.word_start(self.filled);
        let zeros = self.text()[start..].iter().take_while(|&&byte| byte == b'0').count().saturating_sub(8);
        self.buffer.copy_within(MARGIN + start + zeros..MARGIN + self.filled, MARGIN + start);
        self.filled -= zeros;
    }
}

/// Rewrites, in place, whatever stands for an ASCII digit or space, and gives the new length.
fn normalise(text: &mut [u8]) -> usize {
    let (mut from, mut to) = (0, 0);
    while from < text.len() {
        let (replacement, length) = first_character(&text[from..]);
        match replacement {
            Some(byte) => text[to] = byte,
            None => text.copy_within(from..from + length, to),
        }
        from += length;
        to += if replacement.is_some() { 1 } else { length };
    }
    to
}

/// The ASCII byte that the first character stands for, if any, and the character's length.
fn first_character(text: &[u8]) -> (Option<u8>, usize) {
    match *text {
        [byte @ 0..=0x7F, ..] => (Some(plain(char::from(byte)) as u8), 1),
        // GBK's ideographic space and full-width digits, and Latin-1's no-break space, none of which is UTF-8.
        [0xA1, 0xA1, ..] => (Some(b' '), 2),
        [0xA3, digit @ 0xB0..=0xB9, ..] => (Some(digit - 0x80), 2),
        [0xA0, ..] => (Some(b' '), 1),
        _ => {
            let chunk = text[..text.len().min(4)].utf8_chunks().next().expect("the text is not empty");
            match chunk.valid().chars().next() {
                Some(wide) => (Some(plain(wide)).filter(char::is_ascii).map(|ascii| ascii as u8), wide.len_utf8()),
                None => (None, chunk.invalid().len()),
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Reader").finish_non_exhaustive()
    }
}
