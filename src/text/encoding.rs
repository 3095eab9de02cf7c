//! Encodings, and characters that stand for ASCII ones.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

/// The ASCII digit or space that a character stands for, or else the character itself. Line breaks stay.
pub(crate) fn plain(character: char) -> char {
    match character {
        '\n' | '\r' => character,
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        // A byte-order mark, a zero-width space, and the Ctrl-Z that ends files on DOS.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The kind of UTF-16 that starts with these bytes, with or without a byte-order mark.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// A whole file as text: UTF-8 or UTF-16, with any mark removed, and otherwise GBK.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let narrow = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { GB18030 };
    utf16(bytes).unwrap_or(narrow).decode(bytes).0.into_owned()
}

/// Turns a stream into UTF-8 if it is UTF-16, as PowerShell's `>` writes it, and passes any other through.
///
/// ```
/// let text = std::io::read_to_string(grundy::Utf8::new(&b"\xFF\xFE4\x002\x00"[..]))?;
/// assert_eq!(text, "42");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Utf8<R> {
    source: R,
    started: bool,
    ended: bool,
    decoder: Option<Decoder>,
    /// Bytes to hand out, from `taken` on, before the source is read again.
    ready: Vec<u8>,
    taken: usize,
}

impl<R: Read> Utf8<R> {
    /// Wraps `source`, without reading from it yet.
    pub fn new(source: R) -> Self {
        Self { source, started: false, ended: false, decoder: None, ready: Vec::new(), taken: 0 }
    }

    /// Reads the two bytes that tell the encoding.
    fn start(&mut self) -> io::Result<()> {
        self.source.by_ref().take(2 - self.ready.len() as u64).read_to_end(&mut self.ready)?;
        (self.started, self.ended) = (true, self.ready.len() < 2);
        self.decoder = utf16(&self.ready).map(Encoding::new_decoder_with_bom_removal);
        if self.decoder.is_some() {
            let start = std::mem::take(&mut self.ready);
            self.transcode(&start);
        }
        Ok(())
    }

    fn transcode(&mut self, raw: &[u8]) {
        let Some(decoder) = &mut self.decoder else { return };
        self.ready.resize(decoder.max_utf8_buffer_length(raw.len()).expect("the piece is short"), 0);
        let (_, _, written, _) = decoder.decode_to_utf8(raw, &mut self.ready, self.ended);
        self.ready.truncate(written);
        self.taken = 0;
    }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if !self.started {
            self.start()?;
        }
        while self.taken == self.ready.len() && !self.ended {
            if self.decoder.is_none() {
                return self.source.read(into);
            }
            let mut raw = [0; 1 << 14];
            let length = self.source.read(&mut raw)?;
            self.ended = length == 0;
            self.transcode(&raw[..length]);
        }
        let length = (&self.ready[self.taken..]).read(into)?;
        self.taken += length;
        Ok(length)
    }
}

impl<R> std::fmt::Debug for Utf8<R> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Utf8").finish_non_exhaustive()
    }
}
