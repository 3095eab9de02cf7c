//! Formulas for positions of any shape, once they are read as numbers and lists of numbers.
//!
//! The `grammar` says how lists are made of lists, and numbers of lists. `views` enumerates it, the cheapest first,
//! and `pairs` adds what two features of a kind give together. The bank does arithmetic on them, `pieces` turns its
//! expressions into conditions and terms, and `tree` puts those together in cases, with the help of `relations`.
//!
//! All of that looks at a few hundred probes, and every step that it takes is then checked on the whole table. Its
//! work is counted, so the result does not depend on the machine.

mod grammar;
mod pairs;
mod pieces;
mod relations;
mod tree;
mod trees;
mod views;

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::bank::Leaf;
use super::effort::{Effort, Subsearch};
use super::mask::PROBES;
use crate::discover::data::{Data, Row, Target, scramble};
use crate::discover::formula::{Expr, Op};
use crate::theory::{Budget, Result};

/// No more effort is spent once a formula costs no more than this.
const PLAIN_COST: usize = 12;
const MOST_COST: usize = 44;
/// A row with a larger number or with more items only tests formulas, unless such rows are all there is.
const LARGEST_PROBED: i128 = 1 << 13;
const LONGEST_PROBED: usize = 64;
/// The most probes that are rows which refuted a formula.
const MOST_MISSED: usize = PROBES / 2;

/// A position, as a formula sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Record {
    pub(crate) numbers: Vec<i128>,
    pub(crate) lists: Vec<Vec<i128>>,
}

impl Record {
    fn slices(&self) -> SmallVec<[&[i128]; 4]> {
        self.lists.iter().map(Vec::as_slice).collect()
    }

    pub(crate) fn evaluate(&self, expr: &Expr) -> Option<i128> {
        expr.evaluate_on(&self.numbers, &self.slices())
    }

    /// How many numbers its lists hold.
    pub(crate) fn length(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// The largest magnitude in it.
    pub(crate) fn largest(&self) -> i128 {
        self.numbers.iter().chain(self.lists.iter().flatten()).map(|number| number.abs()).max().unwrap_or(0)
    }
}

/// What the items of a list stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Items {
    Numbers,
    /// Code points.
    Letters,
    /// The row or the column of each cell of a grid.
    Places,
}

/// What the text of a rule says about the formula that it may have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// Its integers, which may be moduli or thresholds.
    pub(crate) numbers: Vec<i64>,
    /// Its strings, which may be sets of letters or windows.
    pub(crate) words: Vec<String>,
}

/// Positions and their answers.
pub(crate) struct Table<'a> {
    pub(crate) rows: Vec<(&'a Record, i64)>,
    /// Whether the answers are 1 and 0 for true and false.
    pub(crate) is_condition: bool,
    /// One for each list of a record.
    pub(crate) items: &'a [Items],
    pub(crate) hints: &'a Hints,
}

/// A formula that is right on a whole table.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) expr: Expr,
    /// How unlikely it is as the answer to a puzzle, in units of about two bits.
    pub(crate) cost: usize,
}

impl Table<'_> {
    fn literal(&self, answer: i64) -> Expr {
        if self.is_condition { Op::Truth(answer != 0).into() } else { answer.into() }
    }

    /// The most that a formula may cost, if the table is to be far from explained by chance.
    fn most_cost(&self) -> usize {
        let mut counts = BTreeMap::<i64, usize>::new();
        self.rows.iter().for_each(|row| *counts.entry(row.1).or_default() += 1);
        let bits: usize = counts.values().map(|count| count * (2 * self.rows.len() / count).ilog2() as usize).sum();
        (bits.saturating_sub(counts.values().copied().max().unwrap_or(0)) / 8).min(MOST_COST)
    }

    /// The places of the rows that tell formulas apart: the latest of `missed`, and then each answer in turn.
    fn probes(&self, missed: &[usize]) -> Vec<usize> {
        let mut chosen = Vec::new();
        for &row in missed.iter().rev() {
            let is_usable = self.rows[row].0.largest() < LARGEST_PROBED && !chosen.contains(&row);
            chosen.extend((is_usable && chosen.len() < MOST_MISSED).then_some(row));
        }
        let mut shuffled = Vec::from_iter((0..self.rows.len()).filter(|row| !chosen.contains(row)));
        shuffled.sort_by_cached_key(|&row| scramble(row as u64));
        let mut seen = BTreeMap::<i64, usize>::new();
        let rank = |row: usize| {
            let (record, answer) = self.rows[row];
            let count = seen.entry(answer.clamp(-2, 2)).or_default();
            *count += 1;
            (record.largest() >= LARGEST_PROBED || record.length() > LONGEST_PROBED, *count, row)
        };
        let mut ranked = Vec::from_iter(shuffled.into_iter().map(rank));
        ranked.sort_unstable();
        let usable = ranked.iter().filter(|row| !row.0).count().max(PROBES / 4);
        chosen.extend(ranked.iter().take(usable.min(PROBES - chosen.len())).map(|row| row.2));
        chosen
    }

    /// The cheapest formula that is found with `effort`. `missed` are rows that refuted formulas, and gains more.
    pub(crate) fn search(&self, effort: Effort, missed: &mut Vec<usize>, budget: &Budget) -> Result<Option<Found>> {
        self.search_below(self.most_cost() + 1, effort, missed, budget)
    }

    fn search_below(
        &self,
        bound: usize,
        effort: Effort,
        missed: &mut Vec<usize>,
        budget: &Budget,
    ) -> Result<Option<Found>> {
        let Some(&(_, first)) = self.rows.first() else { return Ok(None) };
        if self.rows.iter().all(|row| row.1 == first) {
            return Ok(Some(Found { expr: self.literal(first), cost: 0 }));
        }
        for _ in 0..effort.pick([2, 2, 1]) {
            let (probes, known) = (self.probes(missed), missed.len());
            let mut features = views::features(self, &probes, effort.pick([16, 110, 450]) << 20, budget)?;
            pairs::add(&mut features, self.hints, effort.pick([600, 3000, 8000]));
            let found = pieces::with_pieces(self, &probes, &features, effort, budget, |pieces| {
                tree::search(self, pieces, bound, effort.pick([8, 80, 400]) << 20, missed, budget)
            })?;
            if found.is_some() || missed.len() < known + 8 {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The same with growing effort up to `most`, and with one more try to improve on a formula that is not plain.
    pub(crate) fn best(&self, most: Effort, missed: &mut Vec<usize>, budget: &Budget) -> Result<Option<Found>> {
        let efforts = [Effort::Glance, Effort::Usual, Effort::Thorough];
        for effort in efforts.into_iter().filter(|effort| *effort <= most) {
            match self.search(effort, missed, budget)? {
                Some(found) if found.cost > PLAIN_COST && effort == Effort::Glance && most > effort => {
                    return Ok(self.search_below(found.cost, Effort::Usual, missed, budget)?.or(Some(found)));
                }
                None if effort == Effort::Usual
                    && let Some(found) = self.by_one_feature(budget)? =>
                {
                    return Ok(Some(found));
                }
                None => {}
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// If one cheap feature decides the answer, what the families for one pile make of it.
    fn by_one_feature(&self, budget: &Budget) -> Result<Option<Found>> {
        let features = views::features(self, &self.probes(&[]), 2 << 20, budget)?;
        let target = if self.is_condition { Target::Losing } else { Target::Value };
        let mut tries = 0..3;
        for (feature, cost) in features.leaves.iter().take(200) {
            let mut answers = BTreeMap::new();
            let decides = self.rows.iter().all(|&(record, answer)| {
                let key = record.evaluate(feature).and_then(|key| u64::try_from(key).ok());
                key.is_some_and(|key| *answers.entry(key).or_insert(answer) == answer)
            });
            if !decides || tries.next().is_none() {
                continue;
            }
            let row = |(&size, &answer): (&u64, &i64)| Row { numbers: [size as u32][..].into(), setting: 0, answer };
            let data = Data::new(target, Some(1), vec![Vec::new()], answers.range(..1 << 12).map(row).collect());
            let Some(function) = Subsearch(super::best).part(&data, budget)? else { continue };
            let found = Found { expr: function.replace(&Expr::number(0), feature), cost: cost + function.size() };
            let agrees = |&(record, answer): &(&Record, i64)| record.evaluate(&found.expr) == Some(answer.into());
            if found.cost <= self.most_cost() && self.rows.iter().all(agrees) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// Lists of piles as records, whose numbers are the constants.
fn records(data: &Data) -> Vec<Record> {
    let record = |row: &Row| Record {
        numbers: data.settings[row.setting].iter().map(|&constant| constant.into()).collect(),
        lists: vec![row.wide().to_vec()],
    };
    data.rows.iter().map(record).collect()
}

fn table<'a>(data: &Data, records: &'a [Record], hints: &'a Hints) -> Table<'a> {
    let rows = records.iter().zip(data.rows.iter().map(|row| row.answer)).collect();
    Table { rows, is_condition: data.target == Target::Losing, items: &[Items::Numbers], hints }
}

fn of_piles(expr: &Expr) -> Expr {
    expr.substituted(&|op| match op {
        Op::List(_) => Some(Op::Piles.into()),
        Op::Number(index) => Some(Op::Constant(*index).into()),
        _ => None,
    })
}

/// The cheapest features of lists of piles.
pub(super) fn leaves(data: &Data, budget: &Budget) -> Result<Vec<Leaf>> {
    let (records, hints) = (records(data), Hints::default());
    let table = table(data, &records, &hints);
    let features = views::features(&table, &table.probes(&[]), 2 << 20, budget)?;
    let cheap = features.leaves.iter().filter(|(feature, cost)| *cost <= 2 && !feature.args.is_empty());
    Ok(cheap.map(|(feature, cost)| (of_piles(feature), *cost)).collect())
}

/// A formula for lists of piles.
pub(super) fn search(data: &Data, effort: Effort, budget: &Budget) -> Result<Option<Expr>> {
    if data.arity.is_some() {
        return Ok(None);
    }
    // The values of lists have a formula far more seldom than their losing positions.
    let effort = if data.target == Target::Value {
        effort.pick([Effort::Glance, Effort::Glance, Effort::Usual])
    } else {
        effort
    };
    let (records, hints) = (records(data), Hints::default());
    let found = table(data, &records, &hints).search(effort, &mut Vec::new(), budget)?;
    Ok(found.and_then(|found| data.complete(&of_piles(&found.expr)).ok()))
}
