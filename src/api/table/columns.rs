//! A table for other programs: CSV and OEIS b-files.

use std::io::Write;

use super::reachable::Row;
use super::sheet::Sheet;
use crate::survey::{Cell, Table, VertexRow};
use crate::theory::{Component, Error, Outcome, Result, Setting};

/// The names of the constants, each with its comma. They are Python identifiers, so none needs quoting.
fn constant_names(sheet: &Sheet) -> String {
    sheet.constants.iter().map(|(name, _)| format!("{name},")).collect()
}

fn constant_values(sheet: &Sheet) -> String {
    sheet.constants.iter().map(|(_, value)| format!("{value},")).collect()
}

/// What the numbers of a position are called in the header.
fn axes(table: &Table) -> Vec<String> {
    match table.limits().len() {
        1 => vec!["n".to_owned()],
        count @ ..=26 => ('a'..='z').take(count).map(String::from).collect(),
        count => (1..=count).map(|place| format!("a{place}")).collect(),
    }
}

/// The value of an entry, or in a scoring game its score.
fn number(cell: Cell) -> Option<i128> {
    cell.value().map(i128::from).or(cell.score().map(i128::from))
}

/// One line for each valid position, for each losing one, or for those that are listed by value, in that order.
pub(super) fn write_csv(out: &mut impl Write, sheets: &[Sheet], losing: bool) -> Result<()> {
    let columns = match (losing, sheets[0].genera.is_empty()) {
        (true, _) => "",
        (false, _) if sheets[0].table.has_scores() => ",score,outcome",
        (false, true) => ",value,outcome",
        (false, false) => ",value,outcome,genus,tame",
    };
    writeln!(out, "{}{}{columns}", constant_names(&sheets[0]), axes(&sheets[0].table).join(","))?;
    for sheet in sheets {
        let (constants, table) = (constant_values(sheet), &sheet.table);
        let grouped = sheet.groups.iter().flatten().flat_map(|(_, indices)| indices.iter().copied());
        for index in grouped.chain(if sheet.groups.is_some() { 0..0 } else { 0..table.size() }) {
            let Some(cell) = table.cell(index).filter(|cell| !losing || cell.outcome() == Outcome::Loss) else {
                continue;
            };
            out.write_all(constants.as_bytes())?;
            for (place, number) in table.numbers(index).into_iter().enumerate() {
                write!(out, "{}{number}", if place == 0 { "" } else { "," })?;
            }
            match number(cell) {
                _ if losing => {}
                Some(value) => write!(out, ",{value},{}", cell.outcome().letter())?,
                None => write!(out, ",,{}", cell.outcome().letter())?,
            }
            match sheet.genera.get(index) {
                Some(Some(genus)) => writeln!(out, ",\"{genus}\",{}", genus.is_tame())?,
                Some(None) => writeln!(out, ",,")?,
                None => writeln!(out)?,
            }
        }
    }
    Ok(())
}

pub(super) fn write_histograms(out: &mut impl Write, sheets: &[Sheet]) -> Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        let constants = constant_values(sheet);
        if index == 0 {
            writeln!(out, "{}value,count", constant_names(sheet))?;
        }
        for (value, count) in sheet.summary.iter().flat_map(|summary| summary.histogram()).enumerate() {
            writeln!(out, "{constants}{value},{count}")?;
        }
    }
    Ok(())
}

/// The values by heap or by antidiagonals, or some heaps numbered from 1.
pub(super) fn write_bfile(out: &mut impl Write, sheet: &Sheet, losing: bool) -> Result<()> {
    let table = &sheet.table;
    match (table.limits(), sheet.groups.as_deref(), losing) {
        ([_], None, true) => write_heaps(out, table.find(Outcome::Loss)),
        ([_], Some([(_, heaps)]), _) => write_heaps(out, heaps.iter().copied()),
        ([_], None, false) => {
            let first = table.cells().position(|cell| cell.is_some()).unwrap_or(table.size());
            let end = table.cells().rposition(|cell| cell.is_some()).map_or(first, |last| last + 1);
            write_terms(out, table, first, first..end)
        }
        (&[_, last], None, false) => {
            let indices = table.antidiagonals().map(move |[row, column]| (row * (last + 1) + column) as usize);
            // The OEIS numbers the terms of an array from 1 unless its rows and columns start at 0.
            write_terms(out, table, usize::from(indices.clone().next() != Some(0)), indices)
        }
        _ => Err(not_a_sequence()),
    }
}

fn write_heaps(out: &mut impl Write, heaps: impl Iterator<Item = usize>) -> Result<()> {
    heaps.zip(1_u64..).try_for_each(|(heap, place)| Ok(writeln!(out, "{place} {heap}")?))
}

/// The entries at `indices`, numbered from `offset`. A b-file may start anywhere but has no gaps.
fn write_terms(
    out: &mut impl Write,
    table: &Table,
    offset: usize,
    indices: impl Iterator<Item = usize> + Clone,
) -> Result<()> {
    let value = |index| number(table.cell(index)?);
    if let Some(gap) = indices.clone().find(|&index| value(index).is_none()) {
        return Err(Error::input(format!(
            "a b-file has no gaps, and {} has no value",
            Component::new(table.numbers(gap))
        ))
        .with_hint("CSV and JSON take any table, and the losing positions make a b-file")
        .with_setting(Setting::Csv)
        .with_setting(Setting::Losing));
    }
    (offset..).zip(indices.filter_map(value)).try_for_each(|(place, value)| Ok(writeln!(out, "{place} {value}")?))
}

pub(super) fn not_a_sequence() -> Error {
    Error::input("a b-file holds one sequence: the values for one or two numbers, or one list of single heaps")
        .with_hint("CSV and JSON take any table")
        .with_setting(Setting::Csv)
}

pub(super) fn write_rows(out: &mut impl Write, rows: &[Row]) -> Result<()> {
    fn shown(entry: Option<impl ToString>) -> String {
        entry.map(|entry| entry.to_string()).unwrap_or_default()
    }
    // A position starts with a digit, a minus before one, a bracket or a quote, so no spreadsheet runs it as a formula.
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    writeln!(out, "position,player,outcome,value,score")?;
    for row in rows {
        let (position, verdict) = (row.position(), row.verdict());
        let (text, player) = (quoted(&position.to_string()), shown(position.player().map(|player| player + 1)));
        let (value, score) = (shown(verdict.value()), shown(verdict.score()));
        writeln!(out, "{text},{player},{},{value},{score}", verdict.outcome().letter())?;
    }
    Ok(())
}

pub(super) fn write_vertices(out: &mut impl Write, rows: impl Iterator<Item = VertexRow>) -> Result<()> {
    let shown = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    writeln!(out, "vertex,value,outcome,remoteness,move")?;
    for row in rows {
        let value = match (row.value(), row.generalised_value()) {
            (None, Some(infinite)) => format!("\"{infinite}\""),
            (value, _) => shown(value),
        };
        let (left, best) = (shown(row.remoteness()), shown(row.best_move()));
        writeln!(out, "{},{value},{},{left},{best}", row.vertex(), row.outcome().letter())?;
    }
    Ok(())
}

impl VertexRow {
    /// The value as text: a number, or for a vertex from which play can go on for ever its exits, as in `inf{0,2}`.
    pub fn generalised_value(&self) -> Option<String> {
        let listed = |exits: &[u64]| exits.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        let infinite = || self.exits().map(|exits| format!("inf{{{}}}", listed(exits)));
        self.value().map(|value| value.to_string()).or_else(infinite)
    }
}
