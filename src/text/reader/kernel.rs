//! Turns digits and ASCII spaces into numbers, in two passes: find where each number ends, then convert the bytes
//! before each end. Neither pass branches on the length of a number. This is the portable twin, a word at a time.

use crate::theory::Instructions;

/// The bytes on each side of the text that a kernel may read.
pub(super) const MARGIN: usize = 64;

const ONES: u64 = u64::MAX / 0xFF;
const HIGH: u64 = ONES << 7;

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// The line breaks in `text[1..]`. The first byte only tells whether a line feed completes a CRLF.
pub(super) fn line_breaks(text: &[u8]) -> u64 {
    text.windows(2).filter(|pair| pair[1] == b'\r' || (pair[1] == b'\n' && pair[0] != b'\r')).count() as u64
}

/// One bit for each of 64 bytes.
#[derive(Default)]
pub(super) struct Classes {
    pub(super) digits: u64,
    pub(super) feeds: u64,
    pub(super) returns: u64,
    /// Not zero if any byte is neither a digit nor a space.
    pub(super) odd: u64,
}

/// The numbers of one block.
pub(super) struct Batch {
    /// Where each number ends, as an offset into the text. Both lists have room for a kernel to run over.
    pub(super) ends: Vec<u32>,
    pub(super) numbers: Vec<u64>,
    pub(super) count: usize,
    line_breaks: u64,
    overflow: Option<usize>,
}

impl Batch {
    pub(super) fn new(block: usize) -> Self {
        let room = block / 2 + 2 * MARGIN;
        Self { ends: vec![0; room], numbers: vec![0; room], count: 0, line_breaks: 0, overflow: None }
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.line_breaks, self.overflow) = (0, 0, None);
    }

    #[inline]
    pub(super) fn numbers(&self) -> &[u64] {
        &self.numbers[..self.count]
    }

    pub(super) fn end(&self, index: usize) -> usize {
        self.ends[index] as usize
    }

    pub(super) fn line_breaks(&self) -> u64 {
        self.line_breaks
    }

    /// Where the number that cut the batch short by exceeding 64 bits ends.
    pub(super) fn overflow(&self) -> Option<usize> {
        self.overflow
    }

    /// Parses the `length` bytes after the margin. Returns false, with no numbers, if any is not a digit or a space.
    pub(super) fn parse(&mut self, instructions: Instructions, buffer: &mut [u8], length: usize) -> bool {
        self.clear();
        // Spaces stand in for what follows the text, so that the last 64 bytes are like all others.
        let after = MARGIN + length..2 * MARGIN + length;
        let mut kept = [b' '; MARGIN];
        buffer[after.clone()].swap_with_slice(&mut kept);
        let clean = match instructions {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => super::avx2::parse(self, &buffer[..after.end]),
            _ => self.find_ends(&buffer[..after.end], classify) && self.convert(buffer),
        };
        buffer[after].copy_from_slice(&kept);
        clean
    }

    /// The first pass. `buffer` is the text between two margins.
    #[inline(always)]
    pub(super) fn find_ends(&mut self, buffer: &[u8], classify: impl Fn(&[u8; 64]) -> Classes) -> bool {
        let (mut count, mut line_breaks, mut odd) = (0, 0, 0);
        let (mut after_digit, mut after_return) = (0, u64::from(buffer[MARGIN - 1] == b'\r'));
        for (index, bytes) in buffer[MARGIN..].as_chunks::<64>().0.iter().enumerate() {
            let classes = classify(bytes);
            odd |= classes.odd;
            line_breaks += (classes.returns | (classes.feeds & !(classes.returns << 1 | after_return))).count_ones();
            let mut ends = !classes.digits & (classes.digits << 1 | after_digit);
            (after_digit, after_return) = (classes.digits >> 63, classes.returns >> 63);

            let found = ends.count_ones() as usize;
            let slots = self.ends[count..].first_chunk_mut::<32>().expect("there is room to run over");
            // Writing a few too many is cheaper than a branch that depends on how many there are.
            let mut write = |slots: &mut [u32]| {
                for slot in slots {
                    *slot = index as u32 * 64 + ends.trailing_zeros();
                    ends &= ends.wrapping_sub(1);
                }
            };
            write(&mut slots[..8]);
            if found > 8 {
                write(&mut slots[8..12]);
                if found > 12 {
                    write(&mut slots[12..20]);
                    if found > 20 {
                        write(&mut slots[20..]);
                    }
                }
            }
            count += found;
        }
        if odd == 0 {
            (self.count, self.line_breaks) = (count, line_breaks.into());
        }
        odd == 0
    }

    fn convert(&mut self, buffer: &[u8]) -> bool {
        for index in 0..self.count {
            let end = MARGIN + self.end(index);
            let (low, low_is_full) = eight_digits(buffer, end);
            let (high, high_is_full) = eight_digits(buffer, end - 8);
            self.numbers[index] = low + high * 100_000_000 * u64::from(low_is_full);
            if low_is_full && high_is_full && !self.complete_long(buffer, index) {
                break;
            }
        }
        true
    }

    /// Adds the digits before the last sixteen to the number at `index`. If it overflows, the batch ends before it.
    #[inline]
    pub(super) fn complete_long(&mut self, buffer: &[u8], index: usize) -> bool {
        let end = self.end(index);
        let (top, is_full) = eight_digits(buffer, MARGIN + end - 16);
        let earlier = || buffer[..MARGIN + end - 24].iter().rev().take_while(|byte| byte.is_ascii_digit());
        let whole = top.checked_mul(10_u64.pow(16)).and_then(|top| top.checked_add(self.numbers[index]));
        match whole.filter(|_| !is_full || earlier().all(|&digit| digit == b'0')) {
            Some(number) => self.numbers[index] = number,
            None => (self.count, self.overflow) = (index, Some(end)),
        }
        self.overflow.is_none()
    }
}

/// The value of the digits that end at `end`, at most eight, and whether there are eight.
#[inline]
fn eight_digits(buffer: &[u8], end: usize) -> (u64, bool) {
    let word = u64::from_be_bytes(*buffer[..end].last_chunk().expect("the margin is wider"));
    // Of digits and spaces, only digits have the bit worth 16.
    let spaces = !word & ONES << 4;
    let before_space = if spaces == 0 { u64::MAX } else { (1 << (spaces.trailing_zeros() - 4)) - 1 };
    let digits = word & before_space & (ONES * 0x0F);
    let pairs = (digits + (digits >> 8) * 10) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs + (pairs >> 16) * 100) & 0x0000_FFFF_0000_FFFF;
    ((fours & 0xFFFF_FFFF) + (fours >> 32) * 10_000, spaces == 0)
}

fn classify(bytes: &[u8; 64]) -> Classes {
    // The product moves the top bit of each byte into the top byte.
    let gather = |flags: u64| (flags >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut classes = Classes::default();
    for (index, word) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let ascii = word & !HIGH;
        let at_least = |byte: u8| (ascii + ONES * u64::from(0x80 - byte)) & HIGH;
        let equal = |byte: u8| at_least(byte) ^ at_least(byte + 1);
        let (digits, feeds, returns) = (at_least(b'0') ^ at_least(b'9' + 1), equal(b'\n'), equal(b'\r'));
        classes.odd |= (word | !(digits | feeds | returns | equal(b' ') | equal(b'\t'))) & HIGH;
        classes.digits |= gather(digits) << (8 * index);
        classes.feeds |= gather(feeds) << (8 * index);
        classes.returns |= gather(returns) << (8 * index);
    }
    classes
}
