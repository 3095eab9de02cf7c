//! Buffers the answers.

use std::io::Write;

use super::Words;
use crate::theory::{Error, Outcome, Result};

/// Words that fit are copied padded to this length, which takes one instruction and no branch on the outcome.
const PADDED: usize = 16;
const FLUSH_AT: usize = 1 << 16;

pub(super) struct Answers<'a> {
    out: &'a mut dyn Write,
    /// Each word with its line break, and its length before padding.
    words: [(Vec<u8>, usize); 3],
    /// The start of each, which needs no pointer to be followed.
    padded: [[u8; PADDED]; 3],
    longest: usize,
    buffer: Vec<u8>,
    length: usize,
}

impl<'a> Answers<'a> {
    pub(super) fn new(words: &Words, out: &'a mut dyn Write) -> Self {
        let lines = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|outcome| format!("{}\n", words.word(outcome)));
        let longest = lines.iter().map(String::len).fold(PADDED, usize::max);
        let words: [(Vec<u8>, usize); 3] =
            lines.map(|line| (line.bytes().chain(std::iter::repeat(0)).take(longest).collect(), line.len()));
        let padded = words.each_ref().map(|(word, _)| *word.first_chunk().expect("it is padded"));
        Self { out, words, padded, longest, buffer: vec![0; 2 * FLUSH_AT + longest], length: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, outcome: Outcome) -> Result<()> {
        self.extend(&[outcome], |&outcome| Ok(outcome)).1
    }

    /// Answers for each of `items` in turn. Gives how many it began, and the error that the last of those met.
    #[inline]
    pub(super) fn extend<T>(
        &mut self,
        items: &[T],
        mut answer: impl FnMut(&T) -> Result<Outcome>,
    ) -> (usize, Result<()>) {
        let mut begun = 0;
        let is_short = self.longest == PADDED;
        for items in items.chunks(if is_short { FLUSH_AT / PADDED } else { 1 }) {
            // Locals, unlike fields, stay in registers.
            let (buffer, mut length, mut failure) = (&mut self.buffer[..], self.length, None::<Error>);
            for item in items {
                begun += 1;
                let index = match answer(item) {
                    Ok(outcome) => outcome as usize,
                    Err(error) => {
                        failure = Some(error);
                        break;
                    }
                };
                let (word, size) = &self.words[index];
                if is_short {
                    buffer[length..length + PADDED].copy_from_slice(&self.padded[index]);
                } else {
                    buffer[length..length + word.len()].copy_from_slice(word);
                }
                length += size;
            }
            self.length = length;
            if let Some(error) = failure.or_else(|| (length >= FLUSH_AT).then(|| self.flush().err()).flatten()) {
                return (begun, Err(error));
            }
        }
        (begun, Ok(()))
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let length = std::mem::take(&mut self.length);
        let written = self.out.write_all(&self.buffer[..length]).and_then(|()| self.out.flush());
        written.map_err(|error| Error::from(error).at("cannot write the answers"))
    }
}
