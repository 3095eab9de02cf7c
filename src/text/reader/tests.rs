use proptest::prelude::*;

use super::*;
use crate::testing::config;

/// Hands out its bytes in pieces of the given sizes, in turn.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let size = into.len().min(*self.1.next().unwrap());
        self.0.read(&mut into[..size])
    }
}

/// Each number with its line, and the line of the first word that is not one.
type Reading = (Vec<(u64, u64)>, Option<u64>);

fn naive(text: &str) -> Reading {
    let mut numbers = Vec::new();
    for (line, words) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        for word in words.split([' ', '\t', '\u{a0}', '\u{3000}', '\u{1a}']).filter(|word| !word.is_empty()) {
            match word.replace('７', "7").parse() {
                Ok(number) => numbers.push((number, line)),
                Err(_) => return (numbers, Some(line)),
            }
        }
    }
    (numbers, None)
}

fn read(bytes: &[u8], sizes: &[usize], instructions: Instructions) -> Reading {
    let mut reader = Reader::with_instructions(Pieces(bytes, sizes.iter().cycle()), instructions);
    let mut numbers = Vec::new();
    loop {
        match reader.next("a number") {
            Ok(Some(number)) => numbers.push((number, reader.line())),
            Ok(None) => {
                assert_eq!(reader.line(), numbers.last().map_or(1, |last| last.1));
                return (numbers, None);
            }
            Err(error) => {
                return (numbers, error.to_string().split([' ', ':']).nth(1).map(|line| line.parse().unwrap()));
            }
        }
    }
}

fn word() -> impl Strategy<Value = String> {
    let odd = ["x", "-4", "1.5", "1e9", "你", ":", "/", "18446744073709551616", "100000000000000000000000005", "1７"];
    prop_oneof![
        300 => (any::<u64>(), 0..64_u32).prop_map(|(number, shift)| (number >> shift).to_string()),
        100 => (0..10_u8).prop_map(|digit| digit.to_string()),
        5 => (0..150_usize, any::<u64>()).prop_map(|(zeros, number)| format!("{}{number}", "0".repeat(zeros))),
        3 => Just(u64::MAX.to_string()),
        1 => (20..200_usize).prop_map(|length| "9".repeat(length)),
        2 => proptest::sample::select(odd.to_vec()).prop_map(String::from),
    ]
}

fn text() -> impl Strategy<Value = String> {
    let usual = proptest::sample::select(vec![" ", " ", "\n", "\r\n", "\r", "\t", " \n\n", "\n\r"]);
    let space = prop_oneof![50 => usual, 1 => proptest::sample::select(vec!["\u{a0}", "\u{3000}", "\u{1a}"])];
    (proptest::collection::vec((word(), space), 0..150), word())
        .prop_map(|(words, last)| words.into_iter().map(|(word, space)| word + space).collect::<String>() + &last)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_kernel_agrees_with_a_naive_reader(
        text in text(),
        sizes in proptest::collection::vec(prop_oneof![1..8_usize, 1..300_usize, Just(BLOCK)], 1..5),
    ) {
        let expected = naive(&text);
        let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for instructions in Instructions::available() {
            prop_assert_eq!(&read(text.as_bytes(), &sizes, instructions), &expected);
            prop_assert_eq!(&read(&utf16, &sizes, instructions), &expected);
        }
    }

    #[test]
    fn kernels_agree_on_any_bytes(bytes in proptest::collection::vec(prop_oneof![9 => 48..58_u8, 4 => Just(32), 1 => any::<u8>()], 0..100)) {
        let expected = read(&bytes, &[BLOCK], Instructions::Portable);
        prop_assert_eq!(read(&bytes, &[BLOCK], Instructions::best()), expected);
    }
}

#[test]
fn input_longer_than_a_block_is_read_whole() {
    let zeros = "0".repeat(3 * BLOCK) + "5";
    for (text, count, sum) in
        [("7 ".repeat(BLOCK), BLOCK, 7 * BLOCK), ("７　".repeat(BLOCK), BLOCK, 7 * BLOCK), (zeros, 1, 5)]
    {
        for instructions in Instructions::available() {
            let mut reader = Reader::with_instructions(text.as_bytes(), instructions);
            let numbers: Vec<u64> = std::iter::from_fn(|| reader.next("a number").unwrap()).collect();
            assert_eq!((numbers.len(), numbers.iter().sum::<u64>()), (count, sum as u64));
        }
    }
}

#[test]
fn an_endless_word_is_refused_at_once() {
    for byte in [b'9', b'x', 0] {
        assert!(Reader::new(io::repeat(byte)).next("a pile").unwrap_err().to_string().starts_with("line 1"));
    }
}

#[test]
fn legacy_encodings_of_spaces_and_digits_are_read() {
    assert_eq!(read(b"\xA3\xB1\xA1\xA12\xA03", &[1], Instructions::best()), (vec![(1, 1), (2, 1), (3, 1)], None));
}
