//! Answers that depend on only one feature of the position, or on two that each repeat.

use hashbrown::HashMap;

use super::bank::Leaf;
use super::effort::Subsearch;
use crate::discover::data::{Data, Row};
use crate::discover::formula::Binary::*;
use crate::discover::formula::Expr;
use crate::theory::{Budget, Result};

const LONGEST_AXIS: u32 = 24;
const LARGEST_KEY: u32 = 1 << 16;

/// A feature, and its value in every row.
struct Key<'a>(&'a Expr, Vec<u32>);

/// A preperiod and a period along one feature.
#[derive(Clone, Copy)]
struct Axis(u32, u32);

impl Axis {
    fn length(self) -> u32 {
        self.0 + self.1
    }

    fn reduce(self, x: u32) -> u32 {
        if x < self.0 { x } else { self.0 + (x - self.0) % self.1 }
    }

    fn formula(self, x: &Expr) -> Expr {
        let (start, period) = (i64::from(self.0), i64::from(self.1));
        let repeated = x.clone().with(Subtract, start).with(Modulo, period).with(Add, start);
        if start == 0 { repeated } else { x.clone().with(Min, repeated) }
    }
}

/// The answer in each cell, unless two rows of one cell differ.
fn cells(data: &Data, cell: impl Fn(usize) -> (u32, u32)) -> Option<HashMap<(u32, u32), i64>> {
    let mut cells = HashMap::new();
    let mut rows = data.rows.iter().enumerate();
    rows.all(|(index, row)| *cells.entry(cell(index)).or_insert(row.answer) == row.answer).then_some(cells)
}

pub(super) fn search(data: &Data, leaves: &[Leaf], subsearch: Subsearch, budget: &Budget) -> Result<Option<Expr>> {
    if data.arity.is_some_and(|arity| arity < 2) {
        return Ok(None);
    }
    let mut keys = Vec::new();
    for (leaf, _) in leaves.iter().filter(|(leaf, cost)| *cost <= 2 && !leaf.is_condition()) {
        budget.check()?;
        let value = |row| u32::try_from(data.evaluate(leaf, row)?).ok().filter(|&value| value < LARGEST_KEY);
        keys.extend(data.rows.iter().map(value).collect::<Option<_>>().map(|values| Key(leaf, values)));
    }
    let mut found = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        found.extend(by_one(data, key, subsearch, budget)?);
        for other in &keys[..index] {
            budget.check()?;
            found.extend(by_two(data, other, key));
        }
    }
    Ok(found.into_iter().min_by_key(Expr::size))
}

fn by_one(data: &Data, Key(feature, values): &Key<'_>, subsearch: Subsearch, budget: &Budget) -> Result<Option<Expr>> {
    let Some(cells) = cells(data, |index| (values[index], data.rows[index].setting as u32)) else { return Ok(None) };
    let row = |((size, setting), answer)| Row { numbers: [size][..].into(), setting: setting as usize, answer };
    let mut rows: Vec<Row> = cells.into_iter().map(row).collect();
    rows.sort_by_key(|row| (row.level(), row.setting));
    let found = subsearch.part(&Data::new(data.target, Some(1), data.settings.clone(), rows), budget)?;
    Ok(found.and_then(|function| data.complete(&function.replace(&Expr::number(0), feature)).ok()))
}

fn by_two(data: &Data, first: &Key<'_>, second: &Key<'_>) -> Option<Expr> {
    cells(data, |index| (first.1[index], second.1[index]))?;
    let axis = |along: &[u32], across: &[u32]| {
        let longest = LONGEST_AXIS.min(along.iter().max()? * 2 / 3);
        let mut axes = (1..=longest).flat_map(|length| (0..length).map(move |start| Axis(start, length - start)));
        axes.find(|axis| cells(data, |index| (axis.reduce(along[index]), across[index])).is_some())
    };
    let (down, right) = (axis(&first.1, &second.1)?, axis(&second.1, &first.1)?);
    let cells = cells(data, |index| (down.reduce(first.1[index]), right.reduce(second.1[index])))?;
    let places = (0..down.length()).flat_map(|row| (0..right.length()).map(move |column| (row, column)));
    let table: Vec<i64> = places.map(|place| cells.get(&place).copied().unwrap_or(0)).collect();
    let index = down.formula(first.0).with(Multiply, i64::from(right.length())).with(Add, right.formula(second.0));
    data.complete(&data.entry(&table, index)).ok()
}
