//! The mistakes that show in a program's output, whatever the game.

use std::collections::HashMap;
use std::ffi::OsString;

use super::strategy::Hint;
use super::trial::Trial;
use crate::text::quoted;

pub(super) const OVERFLOW: &str = "the output matches 32-bit overflow: use 64-bit integers, such as long long";

/// A win, a loss and a draw, for each of two players.
const MOST_WORDS: usize = 6;
/// Larger files are not searched for the name of a function.
const LARGEST_PROGRAM: u64 = 64 << 20;

/// What to say if the program always prints one word of its own for each right word.
pub(super) fn wording<I>(history: &[Trial<I>], remedy: fn(bool) -> Hint, ignores_case: bool) -> Option<Hint> {
    let mut theirs = HashMap::new();
    for trial in history {
        let Some(expected) = &trial.expected else { continue };
        let mut got: Vec<&str> = trial.got.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if got.len() != expected.lines().count() {
            got = trial.got.split_whitespace().collect();
        }
        let is_steady = |(right, own)| *theirs.entry(right).or_insert(own) == own;
        if got.len() != expected.lines().count() || !expected.lines().zip(got).all(is_steady) {
            return None;
        }
    }
    // Numbers that differ are wrong answers, not other words for the right ones.
    if theirs.len() > MOST_WORDS {
        return None;
    }
    let mut pairs: Vec<(&str, &str)> = theirs.into_iter().collect();
    pairs.sort_unstable();
    let is_distinct = |index: usize| pairs[..index].iter().all(|earlier| earlier.1 != pairs[index].1);
    if pairs.len() < 2 || !(0..pairs.len()).all(is_distinct) || pairs.iter().all(|(right, own)| right == own) {
        return None;
    }
    let changes: Vec<String> =
        pairs.iter().map(|(right, own)| format!("{} for {}", quoted(own), quoted(right))).collect();
    let differs_in_case = pairs.iter().all(|(right, own)| right.to_lowercase() == own.to_lowercase());
    let summary = if differs_in_case {
        if ignores_case {
            return None;
        }
        "only the letter case differs"
    } else if pairs.iter().all(|(_, own)| pairs.iter().any(|(right, _)| right == own)) {
        "every answer is the opposite of the right one"
    } else {
        "only the words differ"
    };
    let (remedy, setting) = remedy(differs_in_case);
    let changes = changes.join(" and ");
    Some((format!("{summary}: the program prints {changes}. If the statement asks for that, {remedy}"), setting))
}

/// The largest magnitude among the numbers of an input and of its right output.
fn widest<I>(trial: &Trial<I>) -> u64 {
    let tokens = trial.text.split_whitespace().chain(trial.expected.iter().flat_map(|text| text.split_whitespace()));
    tokens.filter_map(|token| token.trim_start_matches('-').parse().ok()).max().unwrap_or(0)
}

/// Whether the program is right up to 2^31 and wrong just past it, as when reading into an `int` fails.
pub(super) fn breaks_at_32_bits<I>(history: &[Trial<I>], smallest: &Trial<I>) -> bool {
    let narrow = || history.iter().filter(|trial| widest(trial) < 1 << 31);
    (1 << 31..=1 << 32).contains(&widest(smallest))
        && narrow().count() >= 10
        && narrow().all(|trial| trial.fault.is_none())
}

/// What to say if the program seems to use named files in place of its standard input or output.
pub(super) fn redirection<I>(trial: &Trial<I>, command: &[OsString]) -> Option<String> {
    let names_freopen = |word: &OsString| {
        let is_program = std::fs::metadata(word).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_PROGRAM);
        is_program && std::fs::read(word).is_ok_and(|bytes| bytes.windows(7).any(|window| window == b"freopen"))
    };
    let is_silent = trial.run.has_succeeded() && trial.got.trim().is_empty();
    let symptom = match (trial.run.has_read_input, is_silent) {
        (false, true) => "read nothing and printed nothing",
        (true, true) => "printed nothing",
        (false, false) => "never read its standard input",
        (true, false) => return None,
    };
    let advice = "the input comes on standard input and the answers go to standard output";
    if command.iter().any(names_freopen) {
        return Some(format!(
            "the program {symptom}, and it calls freopen; take that out for this run, since {advice}"
        ));
    }
    is_silent.then(|| format!("the program {symptom}; if it uses files, as with freopen, know that {advice}"))
}
