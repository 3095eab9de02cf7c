//! The theorems that prove a period from finitely many values. `docs/heaps.md` has their proofs.
//!
//! Each says that a period holds for ever once it holds on a long enough window. So the last values of the table are
//! sought in what comes before them, and the nearest place where they recur gives the least period.

use num_integer::Integer;

use super::{Code, Rules, Series};
use crate::theory::{Budget, Evidence, Period, Result, Values, each_width};

/// What a theorem asks of a table.
struct Demand {
    theorem: &'static str,
    /// This many values at the end of the table must recur.
    window: usize,
    /// They must do so from this heap or a later one,
    earliest: usize,
    /// at a distance that this divides,
    step: usize,
    /// and if this is set, all lower by the same amount.
    rising: bool,
}

/// Whether some table could prove a period of this game.
pub(super) fn has_theorem(rules: &Rules) -> bool {
    !matches!(rules, Rules::UnequalSplit | Rules::Series(Series::Squares | Series::Primes | Series::Fibonacci))
}

/// The fewest values that could prove a period.
pub(super) fn fewest_values(rules: &Rules) -> u64 {
    demand(rules, 0).map_or(0, |demand| demand.window as u64)
}

fn demand(rules: &Rules, length: usize) -> Option<Demand> {
    let size = |amount: u64| usize::try_from(amount).unwrap_or(usize::MAX);
    let plain = |theorem, window| Demand { theorem, window, earliest: 0, step: 1, rising: false };
    match rules {
        Rules::Only(amounts) => Some(plain("the subtraction window theorem", size(amounts.largest()))),
        Rules::AllBut(amounts) => {
            let window = size(amounts.largest()).max(1).saturating_mul(2);
            Some(Demand { rising: true, ..plain("the all-but window theorem", window) })
        }
        Rules::Code(code) => {
            let parts = code.most_parts();
            // The table must hold parts * (preperiod + period) + margin values, with a preperiod of at least 1.
            let (theorem, margin) = match (parts, code.tail.len()) {
                (0..=2, 0) => ("the Guy-Smith periodicity theorem", code.head.len() - 1),
                (_, 0) => ("the Guy-Smith theorem for three heaps", code.head.len() - 1),
                _ => ("the Guy-Smith theorem for repeating codes", code.head.len()),
            };
            let reach = length.saturating_sub(margin) / parts;
            // With a tail, the window must be longer by one period; `prove` sees to that.
            Some(Demand { earliest: 1, step: code.tail.len().max(1), ..plain(theorem, (length - reach).max(1)) })
        }
        Rules::Series(_) | Rules::UnequalSplit => None,
    }
}

/// The least period of the game, if `values` prove it.
pub(super) fn prove(rules: &Rules, values: &Values, budget: &Budget) -> Result<Option<Period>> {
    let proved = |period: Period, theorem| Period { evidence: Evidence::Proved, theorem: Some(theorem), ..period };
    if *rules == Rules::Series(Series::PowersOfTwo) {
        // 1 and 2 may be taken, and no power of two is a multiple of 3.
        let period = Period { preperiod: 0, length: 3, saltus: 0, evidence: Evidence::Proved, theorem: None };
        return Ok((values.len() >= 3).then(|| proved(period, "the residues of powers of two modulo 3")));
    }
    let Some(demand) = demand(rules, values.len()) else { return Ok(None) };
    let Some(mut period) = recurrence(values, demand.window, demand.rising, budget)? else { return Ok(None) };
    let (start, shift) = ((period.preperiod as usize).max(demand.earliest), (period.length as usize).lcm(&demand.step));
    let needed = match rules {
        Rules::Code(code) if !code.tail.is_empty() => code.most_parts() * (start + shift) + shift + code.head.len(),
        _ => start + shift + demand.window,
    };
    period = proved(period, demand.theorem);
    Ok((needed <= values.len() && demand.rising == (period.saltus > 0)).then_some(period))
}

/// The period with a saltus that the last half of `values` suggests, as it will stand if its pattern is proved. Only a
/// finite code that leaves three heaps has such a proof.
pub(super) fn suggested_saltus(code: &Code, values: &Values, budget: &Budget) -> Result<Option<Period>> {
    if code.most_parts() < 3 || !code.tail.is_empty() {
        return Ok(None);
    }
    let period = recurrence(values, values.len().div_ceil(2), true, budget)?.filter(|period| period.saltus > 0);
    Ok(period.map(|period| Period { evidence: Evidence::Proved, theorem: Some("the saltus automaton"), ..period }))
}

/// The least distance at which the last `window` values occur earlier, or if `rising`, at which they do so up to a
/// constant; and the heap from which that has held. It takes linear time and no memory, and proves nothing.
pub(crate) fn recurrence(values: &Values, window: usize, rising: bool, budget: &Budget) -> Result<Option<Period>> {
    let length = values.len();
    if window >= length || window <= usize::from(rising) {
        return Ok(None);
    }
    let found = each_width!(values, list => if rising {
        nearest_repeat(length - 1, window - 1, |at| wide(list[at + 1]).wrapping_sub(wide(list[at])), budget)?
    } else {
        nearest_repeat(length, window, |at| wide(list[at]), budget)?
    });
    Ok(found.and_then(|(start, shift)| {
        Some(Period {
            preperiod: start as u64,
            length: shift as u64,
            saltus: values.get(start + shift).checked_sub(values.get(start))?,
            evidence: Evidence::Conjectured { checked_to: length as u64 - 1 },
            theorem: None,
        })
    }))
}

#[inline]
fn wide(value: impl Into<u64>) -> u64 {
    value.into()
}

/// The search of Karp and Rabin, run backwards. Gives the place where the repetition starts, and its distance.
fn nearest_repeat(
    length: usize,
    window: usize,
    term: impl Fn(usize) -> u64,
    budget: &Budget,
) -> Result<Option<(usize, usize)>> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    const BETWEEN_CHECKS: usize = 1 << 20;
    let last = length - window;
    let (mut sought, mut weight) = (0_u64, 1_u64);
    for at in (last..length).rev() {
        if at % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 {
            budget.check()?;
        }
        (sought, weight) = (sought.wrapping_mul(BASE).wrapping_add(term(at)), weight.wrapping_mul(BASE));
    }
    let mut hash = sought;
    for at in (0..last).rev() {
        hash = hash.wrapping_mul(BASE).wrapping_add(term(at).wrapping_sub(term(at + window).wrapping_mul(weight)));
        if hash == sought {
            let shift = last - at;
            let start = (0..length - shift).rfind(|&at| term(at) != term(at + shift)).map_or(0, |at| at + 1);
            if start <= at {
                return Ok(Some((start, shift)));
            }
            budget.check()?;
        } else if at % BETWEEN_CHECKS == BETWEEN_CHECKS - 1 {
            budget.check()?;
        }
    }
    Ok(None)
}
