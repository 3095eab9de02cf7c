//! A period in words.

use super::Rules;
use super::moves::Sequence;
use crate::engine::explain::brief;
use crate::theory::{Component, Number, Period};

const MOST_VALUES: u64 = 40;
const MOST_HEAPS: usize = 6;

/// Says how the values go on past the small heaps, and what that makes of the heaps in `position`.
pub(super) fn period(rules: &Rules, sequence: Sequence<'_>, position: &[Component]) -> Vec<String> {
    let Some(period) = sequence.period else {
        return vec!["No period is proved, so the values of the larger piles were computed by the same rule.".into()];
    };
    let (start, length) = (period.preperiod, period.length);
    let shown: Vec<String> =
        (start..start + length.min(MOST_VALUES)).map(|heap| sequence.values.get(heap as usize).to_string()).collect();
    let rise = if period.saltus > 0 { format!(", rising by {} each time", period.saltus) } else { String::new() };
    let mut paragraphs = vec![format!(
        "From {start} on, the values {}{} repeat with period {length}{rise}. This is proved by {}: {}",
        shown.join(" "),
        if length > MOST_VALUES { " ..." } else { "" },
        period.theorem.unwrap_or_default(),
        reason(rules, period)
    )];
    let is_parity = (start, length, period.saltus) == (0, 2, 0) && sequence.values.get(1) == 1;
    if is_parity {
        paragraphs.push(
            "So only parity matters: an even pile has the value 0 and an odd pile the value 1. A sum of piles has the \
             value 1 exactly when their total is odd."
                .into(),
        );
    }
    let lines = position.iter().take(MOST_HEAPS).map(|heap| &heap.numbers()[0]).map(|size| {
        let value = brief(&sequence.value(size));
        match earlier_twin(period, size) {
            _ if is_parity => format!("  {} is {}: g = {value}", brief(size), if size.bit(0) { "odd" } else { "even" }),
            Some((twin, laps)) if period.saltus > 0 => {
                format!("  g({}) = g({twin}) + {} * {} = {value}", brief(size), brief(&laps), period.saltus)
            }
            Some((twin, _)) => format!("  g({}) = g({twin}) = {value}", brief(size)),
            None => format!("  g({}) = {value}", brief(size)),
        }
    });
    let last = paragraphs.last_mut().expect("there is a paragraph");
    lines.for_each(|line| *last += &format!("\n{line}"));
    paragraphs
}

/// The heap in the first period that `size` repeats, and the number of periods between them, unless that is 0.
fn earlier_twin(period: &Period, size: &Number) -> Option<(Number, Number)> {
    let past = size.checked_sub(&period.preperiod.into())?.natural();
    let (twin, laps) = (&past % period.length + period.preperiod, Number::from_natural(past / period.length));
    (!laps.is_zero()).then(|| (Number::from_natural(twin), laps))
}

fn reason(rules: &Rules, period: &Period) -> String {
    match rules {
        Rules::Only(amounts) => format!(
            "a value depends only on the {0} before it, so once {0} values in a row repeat, all later ones do.",
            amounts.largest()
        ),
        Rules::AllBut(amounts) => format!(
            "a value depends only on the {0} before it, and rises when they all do.",
            amounts.largest().max(1) * 2
        ),
        Rules::Code(_) if period.saltus > 0 => "it reads the values of a pile and of what a move leaves bit by bit, \
                                                and finds that the mex rule holds in each of its states."
            .into(),
        Rules::Code(_) => "the pattern holds so far that every move from a larger pile has a twin of the same value \
                           from the pile one period smaller."
            .into(),
        _ => "1 and 2 may be taken, but never a multiple of 3.".into(),
    }
}
