//! A table for other programs: CSV and OEIS b-files.

use std::io::Write;

use grundy::survey::Table;
use grundy::{Budget, Error, Outcome, Result};

use super::Sheet;

/// The names of the constants, each with its comma. They are Python identifiers, so none needs quoting.
fn constant_names(sheet: &Sheet) -> String {
    sheet.constants.iter().map(|(name, _)| format!("{name},")).collect()
}

fn constant_values(sheet: &Sheet) -> String {
    sheet.constants.iter().map(|(_, value)| format!("{value},")).collect()
}

/// One line for each valid position, or for each losing one.
pub(super) fn write_csv(out: &mut impl Write, sheets: &[Sheet], losing: bool) -> Result<()> {
    let columns = match (losing, sheets[0].genera.is_empty()) {
        (true, _) => "",
        (false, true) => ",value,outcome",
        (false, false) => ",value,outcome,genus,tame",
    };
    writeln!(out, "{}{}{columns}", constant_names(&sheets[0]), sheets[0].axes().join(","))?;
    for sheet in sheets {
        let (constants, table) = (constant_values(sheet), &sheet.table);
        for (index, cell) in table.cells().enumerate() {
            let Some(cell) = cell.filter(|cell| !losing || cell.outcome() == Outcome::Loss) else { continue };
            out.write_all(constants.as_bytes())?;
            for (place, number) in table.numbers(index).into_iter().enumerate() {
                write!(out, "{}{number}", if place == 0 { "" } else { "," })?;
            }
            match cell.value() {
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

pub(super) fn write_histograms(out: &mut impl Write, sheets: &[Sheet], budget: &Budget) -> Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        let (constants, summary) = (constant_values(sheet), sheet.table.summary(budget)?);
        if index == 0 {
            writeln!(out, "{}value,count", constant_names(sheet))?;
        }
        for (value, count) in summary.histogram().iter().enumerate() {
            writeln!(out, "{constants}{value},{count}")?;
        }
    }
    Ok(())
}

/// The values by heap, or the losing heaps numbered from 1. A b-file may start anywhere but has no gaps.
pub(super) fn write_bfile(out: &mut impl Write, table: &Table, losing: bool) -> Result<()> {
    if losing {
        return table
            .find(Outcome::Loss)
            .zip(1_u64..)
            .try_for_each(|(heap, place)| Ok(writeln!(out, "{place} {heap}")?));
    }
    let first = table.cells().position(|cell| cell.is_some()).unwrap_or(table.size());
    let end = table.cells().rposition(|cell| cell.is_some()).map_or(first, |last| last + 1);
    let value = |heap| table.cell(heap)?.value();
    if let Some(gap) = (first..end).find(|&heap| value(heap).is_none()) {
        return Err(Error::input(format!("a b-file has no gaps, and {gap} has no value"))
            .with_hint("--csv and --json take any table, and --losing makes a b-file of the losing positions"));
    }
    (first..end)
        .filter_map(|heap| Some((heap, value(heap)?)))
        .try_for_each(|(heap, value)| Ok(writeln!(out, "{heap} {value}")?))
}
