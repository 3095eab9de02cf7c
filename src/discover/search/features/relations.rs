//! Formulas in two or three quantities that are each too dear for the bank to have combined them.

use hashbrown::HashMap;

use super::Found;
use super::pieces::{Pieces, Quantity};
use crate::discover::data::scramble;
use crate::discover::formula::Binary::{self, *};
use crate::discover::formula::Expr;

/// The factors of a sum, and what each adds to its cost.
const FACTORS: [(i64, usize); 4] = [(1, 0), (-1, 0), (2, 1), (-2, 1)];
/// The largest number that is read off the data.
const LARGEST_OFFSET: i64 = 4;
/// How many probes go into the hash of a quantity.
const HASHED: usize = 48;
const MOST_FOUND: usize = 12;

fn cheapest(mut found: Vec<(usize, impl FnOnce() -> Expr)>) -> Vec<Found> {
    found.sort_by_key(|found| found.0);
    found.into_iter().take(MOST_FOUND).map(|(cost, expr)| Found { expr: expr(), cost }).collect()
}

/// Sums of multiples of up to three of the first `count` quantities that give the answers at the probes in `open`.
///
/// The hash of a quantity is linear, so that the last term of a sum can be looked up.
pub(super) fn sums(pieces: &Pieces<'_>, open: &[usize], count: usize, bound: usize) -> Vec<Found> {
    let sample = Vec::from_iter(
        open.iter().step_by(open.len().div_ceil(HASHED)).map(|&probe| (probe, scramble(probe as u64) as i64)),
    );
    let hash = |values: &[i32]| {
        let term = |&(probe, weight): &(usize, i64)| {
            weight.wrapping_mul(i64::from(values[probe]) - i64::from(values[open[0]]))
        };
        sample.iter().map(term).fold(0_i64, i64::wrapping_add)
    };
    let (mut multiples, mut by_hash) = (Vec::new(), HashMap::new());
    for quantity in pieces.quantities.iter().take(count).take_while(|quantity| quantity.cost < bound) {
        let own = hash(&quantity.values);
        for (factor, more) in FACTORS.into_iter().filter(|_| own != 0) {
            by_hash.entry(own.wrapping_mul(factor)).or_insert_with(|| {
                multiples.push((quantity, factor, quantity.cost + more, own.wrapping_mul(factor)));
                multiples.len() - 1
            });
        }
    }
    let whole = hash(&pieces.answers);
    let (mut found, few) = (Vec::new(), multiples.len().min(4 * count.isqrt()));
    let pairs = (0..few).flat_map(|a| (0..a).map(move |b| [Some(b), Some(a)]));
    for known in std::iter::once([None; 2]).chain((0..multiples.len()).map(|a| [Some(a), None])).chain(pairs) {
        for divisor in [1, 2] {
            let wanted = known
                .iter()
                .flatten()
                .fold(whole.wrapping_mul(divisor), |rest, &at| rest.wrapping_sub(multiples[at].3));
            let Some(&last) = by_hash.get(&wanted) else { continue };
            let terms = Vec::from_iter(known.iter().flatten().chain([&last]).map(|&at| multiples[at]));
            let rest = |probe: usize| {
                let sum: i64 = terms.iter().map(|term| term.1 * i64::from(term.0.values[probe])).sum();
                divisor * i64::from(pieces.answers[probe]) - sum
            };
            let offset = rest(open[0]);
            let cost = terms.iter().map(|term| term.2 + 1).sum::<usize>()
                + usize::from(offset != 0)
                + 2 * usize::from(divisor > 1);
            if cost < bound
                && found.len() < 200
                && offset.abs() <= LARGEST_OFFSET
                && open.iter().all(|&probe| rest(probe) == offset)
            {
                found.push((cost, move || {
                    sum_of(pieces, terms.iter().map(|term| (term.0, term.1)), offset).with(Divide, divisor)
                }));
            }
        }
    }
    cheapest(found)
}

fn sum_of<'a>(pieces: &Pieces<'_>, terms: impl Iterator<Item = (&'a Quantity<'a>, i64)>, offset: i64) -> Expr {
    let mut terms = Vec::from_iter(terms);
    terms.sort_by_key(|term| term.1 < 0);
    let terms =
        terms.into_iter().map(|(quantity, factor)| Expr::from(factor).with(Multiply, pieces.bank.expr(quantity.node)));
    terms.fold(Expr::from(0), |sum, term| sum.with(Add, term)).with(Add, offset)
}

/// Comparisons of two of the first `count` quantities that hold exactly at those of `open` whose answer is 1.
pub(super) fn comparisons(pieces: &Pieces<'_>, open: &[usize], count: usize, bound: usize) -> Vec<Found> {
    let (yes, no): (Vec<usize>, Vec<usize>) = open.iter().partition(|&&probe| pieces.answers[probe] == 1);
    let (quantities, mut found) = (&pieces.quantities[..count.min(pieces.quantities.len())], Vec::new());
    if yes.is_empty() || no.is_empty() {
        return Vec::new();
    }
    for (place, later) in quantities.iter().enumerate() {
        for earlier in quantities[..place].iter().take_while(|earlier| earlier.cost + later.cost + 1 < bound) {
            let (left, right) = (&earlier.values[..], &later.values[..]);
            let Some((operator, offset)) = separating(|probe| i64::from(left[probe] - right[probe]), &yes, &no) else {
                continue;
            };
            let cost = earlier.cost + later.cost + 1 + offset.unsigned_abs().min(3) as usize;
            let expr =
                move || pieces.bank.expr(earlier.node).with(operator, pieces.bank.expr(later.node).with(Add, offset));
            found.extend((cost < bound && offset.abs() <= LARGEST_OFFSET && found.len() < 200).then_some((cost, expr)));
        }
    }
    cheapest(found)
}

/// A comparison of `value` with a number that holds at all of `yes` and at none of `no`.
fn separating(value: impl Fn(usize) -> i64, yes: &[usize], no: &[usize]) -> Option<(Binary, i64)> {
    let [mut inside, mut outside] = [yes, no].map(|probes| (value(probes[0]), value(probes[0])));
    for turn in 1..yes.len().max(no.len()) {
        for (range, probes) in [(&mut inside, yes), (&mut outside, no)] {
            let next = probes.get(turn).map_or(range.0, |&probe| value(probe));
            *range = (range.0.min(next), range.1.max(next));
        }
        if inside.0 <= outside.1 && outside.0 <= inside.1 && inside.0 < inside.1 && outside.0 < outside.1 {
            return None;
        }
    }
    let avoids = |probes: &[usize], number: i64| probes.iter().all(|&probe| value(probe) != number);
    match () {
        () if inside.0 > outside.1 && outside.1 >= 0 => Some((Greater, outside.1)),
        () if inside.0 > outside.1 => Some((AtLeast, inside.0.min(0))),
        () if inside.1 < outside.0 && inside.1 >= 0 => Some((AtMost, inside.1)),
        () if inside.1 < outside.0 => Some((Less, outside.0.min(0))),
        () if inside.0 == inside.1 && avoids(no, inside.0) => Some((Equal, inside.0)),
        () if outside.0 == outside.1 && avoids(yes, outside.0) => Some((Unequal, outside.0)),
        () => None,
    }
}
