//! The table that a search must explain, and the test of a formula against it.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::formula::{Binary, Bounds, Expr, LARGEST_INPUT, Op, Point};

const MOST_EXCEPTIONS: usize = 8;
/// A formula must explain this many fitted positions for each of its symbols. At least as many again will test it.
const POSITIONS_PER_SYMBOL: usize = 2;

/// What is to be explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Value,
    /// 1 where the player to move loses, and 0 elsewhere.
    Losing,
}

/// One position and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) numbers: SmallVec<[u32; 6]>,
    /// Which of the settings of the constants applies.
    pub(super) setting: usize,
    pub(super) answer: i64,
}

impl Row {
    /// Its largest number.
    pub(super) fn level(&self) -> u32 {
        self.numbers.iter().copied().max().unwrap_or(0)
    }

    pub(super) fn wide(&self) -> SmallVec<[i128; 12]> {
        self.numbers.iter().map(|&number| number.into()).collect()
    }
}

/// Positions to fit, the small ones first.
#[derive(Clone, Debug)]
pub(super) struct Data {
    pub(super) target: Target,
    /// How many numbers a position has; `None` for lists.
    pub(super) arity: Option<usize>,
    /// The values of the swept constants. Without a sweep there is one setting, which is empty.
    pub(super) settings: Vec<Vec<i64>>,
    pub(super) rows: Vec<Row>,
    /// For single piles: the answers of each setting, by size.
    pub(super) sequences: Vec<Vec<Option<i64>>>,
    /// The largest number in any row.
    pub(super) extent: u32,
}

impl Data {
    pub(super) fn new(target: Target, arity: Option<usize>, settings: Vec<Vec<i64>>, rows: Vec<Row>) -> Self {
        let mut sequences = vec![Vec::new(); settings.len()];
        for row in rows.iter().filter(|_| arity == Some(1)) {
            let (sequence, size) = (&mut sequences[row.setting], row.numbers[0] as usize);
            sequence.resize(sequence.len().max(size + 1), None);
            sequence[size] = Some(row.answer);
        }
        let extent = rows.iter().map(Row::level).max().unwrap_or(0);
        Self { target, arity, settings, rows, sequences, extent }
    }

    /// The answers for piles 0, 1, 2, and so on.
    pub(super) fn of_sequence(target: Target, answers: impl IntoIterator<Item = i64>) -> Self {
        let row = |(size, answer)| Row { numbers: SmallVec::from_slice(&[size]), setting: 0, answer };
        Self::new(target, Some(1), vec![Vec::new()], (0..).zip(answers).map(row).collect())
    }

    /// The rows of one setting, as a game with no constants.
    pub(super) fn of_setting(&self, setting: usize) -> Self {
        let rows = self.rows.iter().filter(|row| row.setting == setting).map(|row| Row { setting: 0, ..row.clone() });
        Self::new(self.target, self.arity, vec![Vec::new()], rows.collect())
    }

    pub(super) fn constants(&self) -> usize {
        self.settings[0].len()
    }

    /// The answers by size, for single piles with no sweep.
    pub(super) fn sequence(&self) -> Option<&[Option<i64>]> {
        (self.arity == Some(1) && self.settings.len() == 1).then(|| &self.sequences[0][..])
    }

    /// An answer as a formula.
    pub(super) fn literal(&self, answer: i64) -> Expr {
        if self.target == Target::Losing { Op::Truth(answer != 0).into() } else { answer.into() }
    }

    /// The entry of `table` at `index`, as a formula for the target.
    pub(super) fn entry(&self, table: &[i64], index: Expr) -> Expr {
        if self.target == Target::Value {
            return index.look_up(table);
        }
        let (losing, winning): (Vec<i64>, Vec<i64>) = (0..table.len() as i64).partition(|&at| table[at as usize] != 0);
        if losing.len() <= winning.len() { index.among(&losing) } else { index.among(&winning).negated() }
    }

    /// `expr` at `row`, with the answers for smaller piles taken from the table.
    pub(super) fn evaluate(&self, expr: &Expr, row: &Row) -> Option<i128> {
        let point = Point { numbers: &row.wide(), constants: &self.settings[row.setting] };
        expr.evaluate_with(point, Some(&self.sequences[row.setting]))
    }

    pub(super) fn agrees(&self, expr: &Expr, row: &Row) -> bool {
        self.evaluate(expr, row) == Some(row.answer.into())
    }

    /// Whether a formula is much shorter than the rows. A long run of equal answers holds little to explain, so it must
    /// also be short for the number of runs.
    pub(super) fn justifies(&self, expr: &Expr) -> bool {
        expr.size() * POSITIONS_PER_SYMBOL <= self.rows.len() && expr.size() <= 10 + 2 * self.changes(0)
    }

    /// How many rows with a number from `level` up differ from the row before them in their setting.
    pub(super) fn changes(&self, level: u32) -> usize {
        let mut previous = vec![None; self.settings.len()];
        let changes = |row: &&Row| previous[row.setting].replace(row.answer).is_some_and(|before| before != row.answer);
        self.rows.iter().filter(changes).filter(|row| row.level() >= level).count()
    }

    /// Positions up to this size may be listed as exceptions.
    pub(super) fn small(&self) -> Option<u32> {
        match self.arity {
            Some(1) => Some((self.extent / 8).min(64)),
            Some(2 | 3) => Some((self.extent / 4).min(4)),
            _ => None,
        }
    }

    /// `expr` with the few small exceptions that make it right on every row, or else the index of a row that refutes
    /// it, if there is one to blame.
    pub(super) fn complete(&self, expr: &Expr) -> Result<Expr, Option<usize>> {
        let (mut exceptions, small) = (BTreeMap::new(), self.small());
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| !self.agrees(expr, row)) {
            exceptions.insert(&row.numbers, row.answer);
            if small.is_none_or(|small| row.level() > small) || exceptions.len() > MOST_EXCEPTIONS {
                return Err(Some(index));
            }
        }
        let contradicts = |row: &Row| exceptions.get(&row.numbers).is_some_and(|&answer| answer != row.answer);
        if let Some(row) = self.rows.iter().find(|row| contradicts(row)) {
            return Err(self.rows.iter().position(|other| other.numbers == row.numbers && !self.agrees(expr, other)));
        }
        let whole = self.with_exceptions(expr, exceptions.iter().map(|(numbers, &answer)| (&numbers[..], answer)));
        if self.reaches_far(&whole) { Ok(whole) } else { Err(None) }
    }

    /// `expr`, simplified, after a case for each answer among `exceptions`, which ascend.
    pub(super) fn with_exceptions<'a>(&self, expr: &Expr, exceptions: impl Iterator<Item = (&'a [u32], i64)>) -> Expr {
        let mut by_answer = BTreeMap::<i64, Vec<&[u32]>>::new();
        exceptions.for_each(|(numbers, answer)| by_answer.entry(answer).or_default().push(numbers));
        let case = |rest, (&answer, positions): (&i64, &Vec<_>)| one_of(positions).choose(self.literal(answer), rest);
        by_answer.iter().rev().fold(expr.clone(), case).simplified()
    }

    /// Whether `expr` is quick and free of overflow up to 10^18.
    fn reaches_far(&self, expr: &Expr) -> bool {
        let far = [LARGEST_INPUT, LARGEST_INPUT - 1, 987_654_321_987_654_321, (1 << 59) - 1, 1 << 59];
        let loops = expr.contains(&|op| matches!(op, Op::Recur | Op::Sequence { .. }));
        [self.settings.first(), self.settings.last()].into_iter().flatten().all(|constants| {
            let ends = |size: i64| expr.evaluate(Point { numbers: &[size.into()], constants }).is_some();
            Bounds::new(constants.iter().map(|&constant| (constant as f64, constant as f64))).fits(expr, 128)
                && (!loops || far.into_iter().all(ends))
        })
    }

    /// Indices of up to `count` rows that tell formulas apart: `wanted` first, then a spread in which losing positions
    /// are common. The smallest positions stay out, since they are often exceptions.
    pub(super) fn probes(&self, count: usize, wanted: &[usize]) -> Vec<usize> {
        let smallest = self
            .small()
            .filter(|_| self.rows.len() > 48)
            .map_or(0, |small| (small + 1).min(if self.arity == Some(1) { 7 } else { 3 }));
        let is_losing = |index: &usize| (self.rows[*index].answer == 0) == (self.target == Target::Value);
        let eligible = (0..self.rows.len()).filter(|&index| self.rows[index].level() >= smallest);
        let (mut rare, mut common): (Vec<usize>, Vec<usize>) = eligible.partition(is_losing);
        if rare.len() > common.len() {
            std::mem::swap(&mut rare, &mut common);
        }
        let mut chosen: Vec<usize> = wanted.iter().rev().take(count / 2).copied().collect();
        let share = if self.target == Target::Value { count / 4 } else { count / 2 };
        for (mut pool, until) in [(rare, chosen.len() + share), (common, count)] {
            // A fixed shuffle, weighted towards the early rows.
            pool.sort_by_cached_key(|&index| (scramble(index as u64) >> 40) * (index as u64 + 64).isqrt());
            pool.retain(|index| !wanted.contains(index));
            chosen.extend(pool.into_iter().take(until.min(count).saturating_sub(chosen.len())));
        }
        chosen
    }
}

/// The finaliser of SplitMix64.
pub(super) fn scramble(seed: u64) -> u64 {
    let x = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The condition that the position is one of these.
fn one_of(positions: &[&[u32]]) -> Expr {
    if positions[0].len() == 1 {
        return Expr::number(0).among(&positions.iter().map(|numbers| numbers[0].into()).collect::<Vec<_>>());
    }
    let is = |numbers: &&[u32]| {
        let each = numbers.iter().enumerate().map(|(place, &x)| Expr::number(place).with(Binary::Equal, i64::from(x)));
        each.fold(Op::Truth(true).into(), |all: Expr, next| all.with(Binary::And, next))
    };
    positions.iter().map(is).fold(Op::Truth(false).into(), |any: Expr, next| any.with(Binary::Or, next))
}
