//! Answers that a finite automaton reads off the digits of the pile, in a base or in Fibonacci numbers.
//!
//! Two prefixes lead to the same state when every continuation in the table gives both the same answer.

use std::sync::Arc;

use crate::discover::data::{Data, Target};
use crate::discover::formula::{Automaton, Binary, Expr, Op, lists};

const MOST_STATES: usize = 32;
/// Fewer continuations than this cannot tell states apart.
const LEAST_CONTINUATIONS: usize = 8;

pub(super) fn search(data: &Data) -> Option<Expr> {
    let sequence = data.sequence()?;
    let formula = |(base, is_zeckendorf)| {
        let automaton = Numerals::new(sequence, base, is_zeckendorf).learn()?;
        let output = Expr::new(Op::Automaton(Arc::new(automaton)), [Expr::number(0)]);
        data.complete(&if data.target == Target::Losing { output.with(Binary::Equal, 1) } else { output }).ok()
    };
    (2..=10).map(|base| (base, false)).chain([(2, true)]).filter_map(formula).min_by_key(Expr::size)
}

/// The piles of a table as a tree, in which a child has one more digit.
struct Numerals<'a> {
    sequence: &'a [Option<i64>],
    base: usize,
    is_zeckendorf: bool,
    /// The pile that is written as another with one more digit, at `pile * base + digit`, if it is in the table.
    longer: Vec<Option<usize>>,
    /// How many piles of the table begin with the digits of each.
    continuations: Vec<usize>,
    /// Whether the last digit of each is a 1.
    ends_in_one: Vec<bool>,
}

impl<'a> Numerals<'a> {
    fn new(sequence: &'a [Option<i64>], base: usize, is_zeckendorf: bool) -> Self {
        let count = sequence.len();
        let (mut longer, mut ends_in_one) = (vec![None; count * base], vec![false; count]);
        for (pile, is_closed) in ends_in_one.iter_mut().enumerate() {
            let digits = lists::digits(pile as u64, base as u64, is_zeckendorf);
            let Some((&last, before)) = digits.split_last() else { continue };
            let prefix = before.iter().fold(0, |prefix, &digit| longer[prefix * base + digit as usize].unwrap_or(0));
            longer[prefix * base + last as usize] = Some(pile);
            *is_closed = last == 1;
        }
        let mut continuations = vec![1; count];
        for pile in (1..count).rev() {
            let below: usize = longer[pile * base..][..base].iter().flatten().map(|&child| continuations[child]).sum();
            continuations[pile] += below;
        }
        Self { sequence, base, is_zeckendorf, longer, continuations, ends_in_one }
    }

    fn are_alike(&self, earlier: usize, later: usize) -> bool {
        let (x, y) = (self.sequence[earlier], self.sequence[later]);
        let after = |pile: usize, digit: usize| self.longer[pile * self.base + digit];
        (x == y || x.is_none() || y.is_none())
            && (0..self.base).all(|digit| match (after(earlier, digit), after(later, digit)) {
                (Some(earlier), Some(later)) => earlier == later || self.are_alike(earlier, later),
                _ => true,
            })
    }

    fn learn(&self) -> Option<Automaton> {
        // After a 1 no other may follow, so such a prefix says nothing about what would.
        let is_closed = |pile: usize| self.is_zeckendorf && self.ends_in_one[pile];
        let (mut prefixes, mut next) = (vec![0], Vec::new());
        while next.len() < prefixes.len() * self.base {
            let (prefix, digit) = (prefixes[next.len() / self.base], next.len() % self.base);
            if prefix == 0 && digit == 0 || digit == 1 && is_closed(prefix) {
                next.push(0);
                continue;
            }
            let longer = (*self.longer.get(prefix * self.base + digit)?)?;
            if self.continuations[longer] <= LEAST_CONTINUATIONS.max(self.base) || prefixes.len() > MOST_STATES {
                return None;
            }
            let fits = |&earlier: &usize| is_closed(earlier) == is_closed(longer) && self.are_alike(earlier, longer);
            let state = prefixes.iter().position(fits).unwrap_or(prefixes.len());
            if state == prefixes.len() {
                prefixes.push(longer);
            }
            next.push(state as i64);
        }
        let output = prefixes.iter().map(|&prefix| self.sequence[prefix].unwrap_or(0)).collect();
        Some(Automaton { base: self.base as i64, is_zeckendorf: self.is_zeckendorf, next, output })
    }
}
