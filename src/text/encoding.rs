//! Encodings, and characters that stand for ASCII ones.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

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

/// A whole file as text, in the encoding that its byte-order mark names or else the one that its bytes fit best.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short comment fits several encodings, and of those our users' editors write GBK.
    detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Turns a stream into UTF-8 if its byte-order mark says UTF-16, as PowerShell's `>` writes it, and passes any other
/// through. The mark is dropped. To look for one, the first read waits for three bytes.
///
/// ```
/// let text = std::io::read_to_string(grundy::Utf8::new(&b"\xFF\xFE4\x002\x00"[..]))?;
/// assert_eq!(text, "42");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Utf8<R>(DecodeReaderBytes<R, Vec<u8>>);

impl<R: Read> Utf8<R> {
    /// Wraps `source`, without reading from it yet.
    pub fn new(source: R) -> Self {
        Self(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source))
    }
}

impl<R: Read> Read for Utf8<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(into)
    }
}

impl<R> std::fmt::Debug for Utf8<R> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Utf8").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn even_one_chinese_word_reads_back_from_each_encoding() {
        for word in
            ["是", "否", "胜", "负", "赢", "输", "先手", "后手", "平局", "石子", "小明", "甲", "乙", "取石子游戏"]
        {
            let text = format!("print('{word}')\n");
            let marked = format!("\u{feff}{text}");
            let saved: [Vec<u8>; 5] = [
                text.clone().into(),
                marked.clone().into(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                encoding_rs::GBK.encode(&text).0.into(),
            ];
            // The GBK of a few words is valid UTF-8 too, and nothing can tell which was meant.
            let is_clear =
                |bytes: &&Vec<u8>| std::str::from_utf8(bytes).ok().is_none_or(|other| marked.ends_with(other));
            saved.iter().filter(is_clear).for_each(|bytes| assert_eq!(decode(bytes), text));
        }
    }
}
