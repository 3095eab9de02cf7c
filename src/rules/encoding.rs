//! Positions and moves as the search stores them: lists of words.
//!
//! A position of integers is those integers. Anything else within it is the word `ESCAPE`, its kind, a count, and so
//! many items: the code points of a string, or the sorted items of a frozenset.
//!
//! A move is a header, the points if it has `GAIN`, and then each part, behind its length if the shape has no fixed
//! width. The header is the number of parts, with the flags above it.

use super::datum::Datum;

pub(super) const ESCAPE: i64 = i64::MIN;
/// The integer `ESCAPE` itself.
pub(super) const LITERAL: i64 = 0;
pub(super) const NONE: i64 = 1;
pub(super) const TUPLE: i64 = 2;
pub(super) const TEXT: i64 = 3;
pub(super) const FROZEN_SET: i64 = 4;

/// The bits of a header that count the parts.
pub(super) const PARTS: i64 = (1 << 32) - 1;
/// The same player moves next.
pub(super) const AGAIN: i64 = 1 << 32;
/// The next word is the points that the move scores.
pub(super) const GAIN: i64 = 1 << 33;
/// The whole game ends, and the move has no parts. One of the next three may say how, for the player who moved.
pub(super) const ENDS: i64 = 1 << 34;
pub(super) const WIN: i64 = 1 << 35;
pub(super) const LOSS: i64 = 1 << 36;
pub(super) const DRAW: i64 = 1 << 37;

/// Moves are handed over when they fill this many words.
pub(super) const BATCH: usize = 512;

/// The positions that `moves` accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shape {
    /// The least and the most arguments.
    pub(super) least: usize,
    pub(super) most: usize,
    /// Whether they are always so many plain integers, which need neither a length nor escapes.
    pub(super) fixed: bool,
}

/// The integers within an encoded position.
pub(super) fn integers(mut words: &[i64]) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        while let [ESCAPE, kind, _, rest @ ..] = words {
            words = rest;
            if *kind == LITERAL {
                return Some(ESCAPE);
            }
        }
        words.split_off_first().copied()
    })
}

/// The parts of a move with no flags and no fixed width.
pub(super) struct Parts<'a>(&'a [i64]);

impl<'a> Parts<'a> {
    pub(super) fn of(words: &'a [i64]) -> Self {
        Self(&words[1..])
    }

    pub(super) fn without_header(words: &'a [i64]) -> Self {
        Self(words)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = &'a [i64];

    #[inline]
    fn next(&mut self) -> Option<&'a [i64]> {
        let length = *self.0.split_off_first()? as usize;
        self.0.split_off(..length)
    }
}

/// The arguments in a position of no fixed width.
pub(super) fn decode(mut words: &[i64]) -> Vec<Datum> {
    std::iter::from_fn(|| decode_one(&mut words)).collect()
}

fn decode_one(words: &mut &[i64]) -> Option<Datum> {
    let &[ESCAPE, kind, count, ref rest @ ..] = *words else { return words.split_off_first().copied().map(Datum::Int) };
    *words = rest;
    if kind == TEXT {
        let letters = words.split_off(..count as usize)?;
        return Some(Datum::Text(letters.iter().filter_map(|&code| char::from_u32(code as u32)).collect()));
    }
    let items = (0..count).map_while(|_| decode_one(words)).collect();
    Some(match kind {
        LITERAL => Datum::Int(ESCAPE),
        NONE => Datum::None,
        TUPLE => Datum::Tuple(items),
        _ => Datum::FrozenSet(items),
    })
}

/// A sum of positions as a move of no fixed width.
pub(super) fn encode_parts(parts: &[Vec<Datum>]) -> Vec<i64> {
    let mut words = vec![parts.len() as i64];
    for part in parts {
        let start = words.len();
        words.push(0);
        part.iter().for_each(|field| encode(field, &mut words));
        words[start] = (words.len() - start - 1) as i64;
    }
    words
}

/// Appends one argument of a position. What no position can hold counts as `None`.
pub(super) fn encode(field: &Datum, words: &mut Vec<i64>) {
    match *field {
        Datum::Int(ESCAPE) => words.extend([ESCAPE, LITERAL, 0]),
        Datum::Int(integer) => words.push(integer),
        Datum::Bool(truth) => words.push(truth.into()),
        Datum::Text(ref text) => encode_text(text, words),
        Datum::Tuple(ref items) | Datum::List(ref items) | Datum::Split(ref items) => {
            words.extend([ESCAPE, TUPLE, items.len() as i64]);
            items.iter().for_each(|item| encode(item, words));
        }
        Datum::Set(ref items) | Datum::FrozenSet(ref items) => {
            let encoded = |item| {
                let mut words = Vec::new();
                encode(item, &mut words);
                words
            };
            encode_set(items.iter().map(encoded).collect(), words);
        }
        _ => words.extend([ESCAPE, NONE, 0]),
    }
}

pub(super) fn encode_text(text: &str, words: &mut Vec<i64>) {
    words.extend([ESCAPE, TEXT, text.chars().count() as i64]);
    words.extend(text.chars().map(|letter| letter as i64));
}

/// Appends a frozenset of encoded items. They are sorted by their words, which unlike Python's order is total.
pub(super) fn encode_set(mut items: Vec<Vec<i64>>, words: &mut Vec<i64>) {
    items.sort_unstable();
    items.dedup();
    words.extend([ESCAPE, FROZEN_SET, items.len() as i64]);
    words.extend(items.into_iter().flatten());
}
