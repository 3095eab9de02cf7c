//! Moore's theorem (1910): a position is lost exactly when K + 1 divides the number of 1s in each binary column.
//!
//! Under misère play, once no pile exceeds 1, the last column must leave the remainder 1 instead.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

use super::choices::Choices;
use crate::engine::ruleset::Tally;
use crate::theory::{Budget, Component, Convention, Flow, Number, Result};

/// The places of the 1s in `word`.
fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// How many piles have a 1 in each column, from the units up.
pub(super) fn column_counts(piles: &[Number]) -> Vec<u64> {
    let mut counts = vec![0; piles.iter().map(Number::bits).max().unwrap_or(0).max(1) as usize];
    let mut add = |(index, word): (usize, u64)| ones(word).for_each(|place| counts[64 * index + place] += 1);
    for pile in piles {
        match pile.to_u64() {
            Some(word) => add((0, word)),
            None => pile.natural().iter_u64_digits().enumerate().for_each(&mut add),
        }
    }
    counts
}

pub(super) fn wins(counts: &[u64], most: usize, convention: Convention) -> bool {
    let modulus = most as u64 + 1;
    if convention == Convention::Misere && counts[1..].iter().all(|&count| count == 0) {
        return counts[0] % modulus != 1;
    }
    counts.iter().any(|&count| count != 0 && count % modulus != 0)
}

/// The counts of piles that come and go.
pub(super) struct Columns {
    counts: [u64; 64],
    most: usize,
    convention: Convention,
}

impl Columns {
    pub(super) fn new(most: usize, convention: Convention) -> Self {
        Self { counts: [0; 64], most, convention }
    }
}

impl Tally for Columns {
    fn insert(&mut self, _: u64, number: u64) {
        ones(number).for_each(|place| self.counts[place] += 1);
    }

    fn remove(&mut self, _: u64, number: u64) {
        ones(number).for_each(|place| self.counts[place] -= 1);
    }

    fn wins(&self) -> bool {
        wins(&self.counts, self.most, self.convention)
    }
}

/// Up to `limit` of the winning moves of a position that is won.
///
/// The columns are mended from the top. A pile that has lost a 1 is smaller whatever follows, so its lower digits are
/// free. With f piles free, a count can change by anything from f - K to f: every remainder once. So no choice is a
/// dead end.
pub(super) fn winning_moves(
    from: &Component,
    most: usize,
    convention: Convention,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Vec<BigUint>>> {
    let (counts, modulus) = (column_counts(from.numbers()), most + 1);
    let (mut moves, mut choices, mut meter) = (Vec::new(), Choices::default(), budget.meter());
    while moves.len() < limit && counts != [0] {
        budget.fit((moves.len() as u64 + 1) * 5 * from.bytes(), "the list of winning moves")?;
        let mut piles: Vec<BigUint> = from.numbers().iter().map(Number::natural).collect();
        let (mut free, mut is_free, mut has_large_pile) = (Vec::new(), vec![false; piles.len()], false);
        let mut holders = Vec::new();
        for place in (0..counts.len() as u64).rev() {
            meter.spend(piles.len() as u64).map_err(|error| error.after("the player to move wins"))?;
            holders.clear();
            holders.extend((0..piles.len()).filter(|&index| !is_free[index] && piles[index].bit(place)));
            let remainder = usize::from(convention == Convention::Misere && place == 0 && !has_large_pile);
            let surplus = (holders.len() + modulus - remainder) % modulus;
            let (allowed, were_free) = (most - free.len(), free.len());
            // `cleared` piles lose their 1 here and `set` free piles get one. More of both leaves the same count.
            let (cleared, set) = if surplus <= allowed { (surplus, 0) } else { (0, modulus - surplus) };
            let swaps = choices.between(0, (allowed.min(holders.len()) - cleared).min(were_free - set) as u64) as usize;
            free.iter().for_each(|&index: &usize| piles[index].set_bit(place, false));
            choices.subset(set + swaps, were_free).for_each(|chosen| piles[free[chosen]].set_bit(place, true));
            for chosen in choices.subset(cleared + swaps, holders.len()) {
                piles[holders[chosen]].set_bit(place, false);
                is_free[holders[chosen]] = true;
                free.push(holders[chosen]);
            }
            has_large_pile |= holders.len() + set > cleared;
        }
        moves.push(piles);
        if !choices.advance() {
            break;
        }
    }
    Ok(moves)
}

/// Emits what each way of taking `total` stones from any of the piles leaves. The earlier piles give first.
pub(super) fn spread(
    piles: &[Number],
    total: &BigUint,
    budget: &Budget,
    sink: &mut dyn FnMut(Vec<BigUint>) -> Flow,
) -> Flow {
    let (mut choices, mut meter) = (Choices::default(), budget.meter());
    loop {
        meter.spend(64 * piles.len() as u64)?;
        let mut to: Vec<BigUint> = piles.iter().map(Number::natural).collect();
        let (mut left, mut beyond) = (total.clone(), to.iter().sum::<BigUint>());
        for pile in &mut to {
            beyond -= &*pile;
            let (least, most) = (left.checked_sub(&beyond).unwrap_or_else(BigUint::zero), (&left).min(pile));
            // No run lasts for 2^64 choices, so there is no need to tell larger ranges apart.
            let take = most - choices.between(0, (most - least).to_u64().unwrap_or(u64::MAX));
            left -= &take;
            *pile -= take;
        }
        sink(to)?;
        if !choices.advance() {
            return Ok(());
        }
    }
}
