//! Strings of varied shapes.

use super::recorder::MOST_NUMBERS;
use super::source::Place;
use crate::judge::generate::Random;
use crate::theory::{Error, ErrorKind, Result};

/// The different letters of an alphabet that a word can hold.
pub(super) fn letters(alphabet: &str) -> Result<Vec<char>> {
    let mut letters = Vec::new();
    for letter in alphabet.chars().filter(|letter| !letter.is_whitespace()) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    if letters.is_empty() { Err(Error::input("the alphabet has no letters")) } else { Ok(letters) }
}

/// The length of a word, unless it is too long for any input.
pub(super) fn affordable(length: i64) -> Result<usize> {
    let length = usize::try_from(length).ok().filter(|&length| length as u64 <= 4 * MOST_NUMBERS);
    length.ok_or_else(|| Error::new(ErrorKind::Memory, "the input would be too large to hold"))
}

/// A word. `habit` decides its shape, in the same way for every length and for each row of a grid.
pub(super) fn word(
    (habit, random): (&mut Random, &mut Random),
    letters: &[char],
    length: usize,
    place: &Place,
) -> String {
    let shape = habit.index(20);
    let mut few = letters.to_vec();
    habit.shuffle(&mut few);
    few.truncate(habit.spread(2, 64) as usize);
    let any =
        |random: &mut Random, count: usize| -> Vec<char> { (0..count).map(|_| few[random.index(few.len())]).collect() };
    // Words of one letter are the cells of a grid, in which a shape would only repeat itself.
    let is_cell = length == 1 && shape > 5;
    let word: Vec<char> = match shape {
        0..=2 => marked(habit, random, letters, length, place),
        3 => vec![few[0]; length],
        4 | 5 => {
            let rarity = habit.spread(3, 200);
            (0..length)
                .map(|_| if random.one_in(rarity) { letters[random.index(letters.len())] } else { few[0] })
                .collect()
        }
        6 | 7 if !is_cell => {
            let longest = random.spread(2, length.max(2) as u64);
            let runs =
                std::iter::repeat_with(|| std::iter::repeat_n(any(random, 1)[0], random.between(1, longest) as usize));
            runs.flatten().take(length).collect()
        }
        8 if !is_cell => {
            let period = random.spread(2, 12) as usize;
            any(random, period).into_iter().cycle().take(length).collect()
        }
        9 if !is_cell => few.iter().copied().cycle().take(length).collect(),
        10 | 11 if !is_cell => {
            let mut half = any(random, length.div_ceil(2));
            half.extend(half.clone().into_iter().take(length / 2).rev());
            half
        }
        12 if !is_cell => {
            let mut word = any(random, length);
            word.sort_unstable();
            word
        }
        13 | 14 if !is_cell => balanced(random, letters, length, shape == 14),
        _ => (0..length).map(|_| letters[random.index(letters.len())]).collect(),
    };
    word.into_iter().collect()
}

/// Has each letter equally often. With `is_nested`, the first two letters match up as brackets do.
fn balanced(random: &mut Random, letters: &[char], length: usize, is_nested: bool) -> Vec<char> {
    let letters = if is_nested { &letters[..letters.len().min(2)] } else { letters };
    let mut word: Vec<char> = letters.iter().copied().cycle().take(length).collect();
    random.shuffle(&mut word);
    if is_nested {
        // By the cycle lemma, the word is well nested from the point where it is deepest in debt.
        let depths = word.iter().scan(0, |depth, &letter| {
            *depth += if letter == letters[0] { 1 } else { -1 };
            Some(*depth)
        });
        let lowest = depths.zip(1..).min().map_or(0, |(_, after)| after);
        word.rotate_left(lowest);
    }
    word
}

/// A row of a grid in which a few letters, such as a start and a goal, appear exactly once.
fn marked(habit: &mut Random, random: &mut Random, letters: &[char], length: usize, place: &Place) -> Vec<char> {
    let (mut marks, mut ground): (Vec<char>, Vec<char>) = letters.iter().partition(|letter| letter.is_alphabetic());
    if marks.is_empty() || ground.is_empty() || habit.one_in(3) {
        ground = letters.to_vec();
        habit.shuffle(&mut ground);
        marks = ground.split_off(ground.len().saturating_sub(1 + habit.index(2)).max(1));
    }
    let clutter = habit.spread(1, 10);
    let mut row: Vec<char> =
        (0..length).map(|_| ground[if random.one_in(clutter) { random.index(ground.len()) } else { 0 }]).collect();
    let cells = place.repeats.saturating_mul(length as u64);
    let first = habit.between(0, cells - 1);
    let step = habit.between(1, (cells / marks.len().max(1) as u64).max(1));
    for (index, &mark) in marks.iter().enumerate() {
        let cell = (first + step * index as u64) % cells;
        if cell / length as u64 == place.index {
            row[(cell % length as u64) as usize] = mark;
        }
    }
    row
}
