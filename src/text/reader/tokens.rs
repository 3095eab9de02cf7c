//! A stream of words and signed numbers, for input that is not all natural numbers. It takes the same encodings,
//! spaces and line breaks as the reader of numbers does.

use std::io::{self, Read};

use super::kernel::is_space;
use super::{BLOCK, LONGEST_WORD, normalise};
use crate::text::Utf8;
use crate::theory::{Error, Result};

/// Reads the words that spaces and line breaks separate, a block at a time.
pub(crate) struct Tokens<R> {
    source: Utf8<R>,
    buffer: Vec<u8>,
    /// The bytes before `ready` have been normalised, and those before `filled` read.
    ready: usize,
    filled: usize,
    ended: bool,
    at: Place,
    /// Where a look ahead began, from which on the text is kept.
    mark: Option<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    offset_line: u64,
    /// The line of the last word taken.
    line: u64,
    after_return: bool,
}

/// The value of an optional minus and some digits, which stops at the ends of 128 bits.
pub(crate) fn signed(word: &[u8]) -> Option<i128> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let mut values = digits.iter().map(|digit| digit.is_ascii_digit().then(|| i128::from(digit - b'0')));
    let size = values.try_fold(0_i128, |size, digit| Some(size.saturating_mul(10).saturating_add(digit?)))?;
    (!digits.is_empty()).then_some(if digits.len() < word.len() { -size } else { size })
}

impl<R: Read> Tokens<R> {
    pub(crate) fn new(source: R) -> Self {
        let at = Place { offset: 0, offset_line: 1, line: 1, after_return: false };
        Self { source: Utf8::new(source), buffer: Vec::new(), ready: 0, filled: 0, ended: false, at, mark: None }
    }

    /// The line of the last word taken.
    pub(crate) fn line(&self) -> u64 {
        self.at.line
    }

    /// Whether the next word takes another read, which may wait: the moment to flush answers.
    #[inline]
    pub(crate) fn is_drained(&mut self) -> bool {
        self.skip_spaces();
        self.at.offset == self.ready && !self.ended
    }

    #[inline]
    fn skip_spaces(&mut self) {
        let at = &mut self.at;
        while let Some(&byte) = self.buffer[..self.ready].get(at.offset).filter(|&&byte| is_space(byte)) {
            at.offset_line += u64::from(byte == b'\r' || (byte == b'\n' && !at.after_return));
            (at.offset, at.after_return) = (at.offset + 1, byte == b'\r');
        }
    }

    /// Whether another word follows.
    pub(crate) fn has_more(&mut self) -> Result<bool> {
        while self.is_drained() {
            self.refill()?;
        }
        Ok(self.at.offset < self.ready)
    }

    /// Takes the next word if it is at hand, and is a number of at most 18 digits.
    #[inline]
    pub(crate) fn short_number(&mut self) -> Option<i64> {
        self.skip_spaces();
        let text = &self.buffer[self.at.offset..self.ready];
        let start = usize::from(*text.first()? == b'-');
        let (mut size, mut end) = (0, start);
        while end < start + 18 && text.get(end)?.is_ascii_digit() {
            (size, end) = (size * 10 + i64::from(text[end] - b'0'), end + 1);
        }
        if end == start || !is_space(*text.get(end)?) {
            return None;
        }
        self.take(end);
        Some(if start == 1 { -size } else { size })
    }

    #[inline]
    fn take(&mut self, length: usize) {
        self.at = Place { offset: self.at.offset + length, line: self.at.offset_line, after_return: false, ..self.at };
    }

    /// The next word, or `None` at the end of the input. One that is much longer than `longest` bytes is cut short,
    /// but stays longer than that.
    pub(crate) fn word(&mut self, longest: usize) -> Result<Option<&[u8]>> {
        if !self.has_more()? {
            return Ok(None);
        }
        let mut length = 0;
        loop {
            let rest = &self.buffer[self.at.offset + length..self.ready];
            let end = rest.iter().position(|&byte| is_space(byte));
            length += end.unwrap_or(rest.len());
            if end.is_some() || self.ended || length > longest.max(BLOCK) {
                self.take(length);
                return Ok(Some(&self.buffer[self.at.offset - length..self.at.offset]));
            }
            self.refill()?;
        }
    }

    /// Takes the next words if they are these.
    pub(crate) fn skip(&mut self, words: &str) -> Result<bool> {
        self.has_more()?;
        self.mark = Some(self.at);
        let mut matches = true;
        for expected in words.split_whitespace() {
            matches = matches && self.word(expected.len())? == Some(expected.as_bytes());
        }
        self.at = self.mark.take().filter(|_| !matches).unwrap_or(self.at);
        Ok(matches)
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let done = self.mark.unwrap_or(self.at).offset;
        self.buffer.copy_within(done..self.filled, 0);
        self.mark.iter_mut().chain([&mut self.at]).for_each(|place| place.offset -= done);
        (self.ready, self.filled) = (self.ready - done, self.filled - done);
        // Many inputs are tiny, so the buffer starts small.
        let room = (2 * self.buffer.len()).clamp(1 << 10, BLOCK);
        self.buffer.resize(self.buffer.len().max(self.filled + room), 0);
        let length = loop {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| Error::from(error).at("cannot read the input"))?,
            }
        };
        (self.filled, self.ended) = (self.filled + length, length == 0);
        let fresh = &mut self.buffer[self.ready..self.filled];
        if fresh.iter().fold(true, |is_plain, &byte| is_plain & (is_space(byte) | byte.is_ascii_graphic())) {
            self.ready = self.filled;
            return Ok(());
        }
        // The last character may go on in the next read.
        let tail = fresh.iter().rev().take(LONGEST_WORD).take_while(|byte| !byte.is_ascii()).count();
        let tail = match tail {
            _ if self.ended => 0,
            LONGEST_WORD => 1 + fresh.iter().rev().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count(),
            _ => tail,
        };
        let whole = fresh.len() - tail;
        let length = normalise(&mut fresh[..whole]);
        fresh.copy_within(whole.., length);
        (self.ready, self.filled) = (self.ready + length, self.ready + length + tail);
        Ok(())
    }
}
