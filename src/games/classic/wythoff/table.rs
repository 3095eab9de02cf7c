//! The Grundy values of Wythoff's game, for which no formula is known.

use crate::theory::{Budget, Error, Result};

/// The values g(a, b) for a below `short` and b below `long`.
#[derive(Default)]
pub(super) struct ValueGrid {
    short: u64,
    long: u64,
    values: Vec<u32>,
}

impl ValueGrid {
    #[inline]
    pub(super) fn get(&self, x: u64, y: u64) -> Option<u64> {
        let (a, b) = (x.min(y), x.max(y));
        (a < self.short && b < self.long).then(|| self.values[(b * self.short + a) as usize].into())
    }

    /// The value of (x, y). Afterwards the table holds every position that play can reach from there.
    #[inline]
    pub(super) fn value(&mut self, x: u64, y: u64, budget: &Budget) -> Result<u64> {
        if let Some(value) = self.get(x, y) {
            return Ok(value);
        }
        self.grow(x.min(y).saturating_add(1), x.max(y).saturating_add(1), budget)?;
        Ok(self.get(x, y).expect("the table has just grown to hold it"))
    }

    fn grow(&mut self, short: u64, long: u64, budget: &Budget) -> Result<()> {
        let hint = "the formula gives only the outcome of one pair; sums and tables need computed values";
        budget.fit(bytes(short, long), "the table of Wythoff values").map_err(|error| error.with_hint(hint))?;
        if short + long > u32::MAX.into() {
            return Err(Error::input("Wythoff values are computed only for pairs of fewer than 2^32 stones"));
        }
        // Grow with room to spare, unless the old table has so different a shape that keeping it is a waste.
        let roomy = |old: u64, needed: u64| if needed <= old { old } else { needed.max(old + old / 2) };
        let (wider, longer) = (roomy(self.short, short), roomy(self.long, long));
        let affordable = budget.bytes().min((1 << 22) + 4 * (bytes(short, long) + bytes(self.short, self.long)));
        let is_kept = bytes(wider, longer) <= affordable && wider + longer <= u32::MAX.into();
        let (short, long) = if is_kept { (wider.min(longer), longer) } else { (short, long) };
        *self = Self::default();
        *self = Self { short, long, values: compute(short as usize, long as usize, budget)? };
        Ok(())
    }
}

fn bytes(short: u64, long: u64) -> u64 {
    short.saturating_mul(long.saturating_mul(4).saturating_add(short).saturating_add(64))
}

/// Takes each mex from three sets of bits: the values so far in the row, the column and the diagonal.
///
/// Each earlier row keeps a value out of at most two cells of row a, so b - 2a <= g(a, b) <= a + b. The sets
/// therefore need only a window of values, which slides up as b grows.
fn compute(short: usize, long: usize, budget: &Budget) -> Result<Vec<u32>> {
    let width = 3 * short / 64 + 3;
    // Only `short` diagonals are in use at once, so each takes the place of one that has ended.
    let (mut rows, mut diagonals) = (vec![0_u64; short * width], vec![0_u64; short * width]);
    let (mut column, mut values) = (vec![0_u64; width], Vec::with_capacity(short * long));
    // For each row, the word of the window before which it has every value.
    let mut row_starts = vec![0_usize; short];
    let (mut first_word, mut meter) = (0, budget.meter());
    for b in 0..long {
        let work = (short * width) as u64;
        meter.spend(work).map_err(|error| error.after(format_args!("piles below {b} of {long} were computed")))?;
        if b % 256 == 0 {
            budget.report("positions", (b * short) as u64, Some((short * long) as u64));
        }
        if b.saturating_sub(2 * short) / 64 > first_word {
            first_word += 1;
            row_starts.iter_mut().for_each(|start| *start = start.saturating_sub(1));
            for set in rows.chunks_exact_mut(width).chain(diagonals.chunks_exact_mut(width)) {
                set.copy_within(1.., 0);
                set[width - 1] = 0;
            }
        }
        column.fill(0);
        let (mut slot, mut column_start) = (b % short, 0);
        diagonals[slot * width..][..width].fill(0);
        for (row, row_start) in rows.chunks_exact_mut(width).zip(&mut row_starts) {
            let diagonal = &mut diagonals[slot * width..][..width];
            let start = column_start.max(*row_start);
            let unions = row[start..].iter().zip(&column[start..]).zip(&diagonal[start..]).map(|((r, c), d)| r | c | d);
            let (word, seen) = (start..).zip(unions).find(|&(_, seen)| seen != !0).expect("g(a, b) <= a + b");
            let bit = seen.trailing_ones();
            for set in [&mut *row, &mut column, diagonal] {
                set[word] |= 1 << bit;
            }
            values.push(64 * (first_word + word) as u32 + bit);
            *row_start += usize::from(row[*row_start] == !0);
            column_start += usize::from(column[column_start] == !0);
            slot = slot.checked_sub(1).unwrap_or(short - 1);
        }
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sliding_window_agrees_with_the_mex_rule() {
        for (short, long) in [(1, 300), (5, 700), (70, 400), (130, 130)] {
            let values = compute(short, long, &Budget::default()).unwrap();
            let at = |a: usize, b: usize| values[b * short + a] as usize;
            for (a, b) in (0..short).flat_map(|a| (0..long).map(move |b| (a, b))) {
                let mut seen = vec![false; a + b + 1];
                let lines = (0..a).map(|x| at(x, b)).chain((0..b).map(|y| at(a, y)));
                lines.chain((1..=a.min(b)).map(|k| at(a - k, b - k))).for_each(|value| seen[value] = true);
                assert_eq!(Some(at(a, b)), seen.iter().position(|seen| !seen), "({a}, {b})");
            }
        }
    }
}
