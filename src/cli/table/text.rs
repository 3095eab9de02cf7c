//! A table as aligned text.

use std::io::Write;

use grundy::api::Sheet;
use grundy::survey::{Cell, Table};
use grundy::{Convention, Outcome, Result};

use crate::output::{BAD, STRONG, styled};

const LINE: usize = 100;
const USUAL_FOLD: usize = 10;

pub(super) fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// The position at `index`, such as "7" or "(3, 5)".
pub(super) fn position(table: &Table, index: usize) -> String {
    match &table.numbers(index)[..] {
        [heap] => heap.to_string(),
        numbers => format!("({})", numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")),
    }
}

/// Such as "kayles under misère play, from 0 to 20".
pub(super) fn subject(game: &str, table: &Table) -> String {
    let convention = if table.convention() == Convention::Misere { " under misère play" } else { "" };
    let player = table.player().map(|player| format!(" with player {} to move", player + 1)).unwrap_or_default();
    format!("{game}{convention}{player}, from {} to {}", position(table, 0), position(table, table.size() - 1))
}

/// The widest value, in characters.
fn widest(sheets: &[Sheet]) -> usize {
    let cells = || sheets.iter().flat_map(|sheet| sheet.table().cells()).flatten();
    if sheets[0].table().has_scores() {
        let width = |score: i64| digits(score.unsigned_abs()) + usize::from(score < 0);
        return cells().filter_map(Cell::score).map(width).max().unwrap_or(1);
    }
    digits(cells().filter_map(Cell::value).max().unwrap_or(0))
}

fn write_cell(out: &mut impl Write, cell: Option<Cell>, width: usize) -> Result<()> {
    let Some(cell) = cell else { return Ok(write!(out, " {:>width$}", ".")?) };
    match (cell.value(), cell.outcome()) {
        _ if let Some(score) = cell.score() => {
            let score = format!("{score:>width$}");
            write!(out, " {}", if cell.outcome() == Outcome::Loss { styled(BAD, score) } else { score })?;
        }
        (Some(0), _) => write!(out, " {}", styled(BAD, format_args!("{:>width$}", 0)))?,
        (Some(value), _) => write!(out, " {value:>width$}")?,
        (None, Outcome::Loss) => write!(out, " {}", styled(BAD, format_args!("{:>width$}", 'P')))?,
        (None, outcome) => write!(out, " {:>width$}", outcome.letter())?,
    }
    Ok(())
}

/// Lines of entries under numbered columns, each with a label in a margin.
struct Layout {
    margin: usize,
    width: usize,
}

impl Layout {
    fn write_heading(&self, out: &mut impl Write, corner: &str, columns: std::ops::Range<usize>) -> Result<()> {
        let Self { margin, width } = *self;
        write!(out, "{corner:>margin$} |")?;
        columns.clone().try_for_each(|column| write!(out, " {column:>width$}"))?;
        Ok(writeln!(out, "\n{}+{}", "-".repeat(margin + 1), "-".repeat(columns.len() * (width + 1)))?)
    }

    fn write_line(
        &self,
        out: &mut impl Write,
        label: &str,
        table: &Table,
        indices: std::ops::Range<usize>,
    ) -> Result<()> {
        write!(out, "{label:>0$} |", self.margin)?;
        indices.into_iter().try_for_each(|index| write_cell(out, table.cell(index), self.width))?;
        Ok(writeln!(out)?)
    }
}

/// Heaps folded into lines, a grid, or one line for each table of a sweep.
pub(super) fn write_values(out: &mut impl Write, game: &str, sheets: &[Sheet], fold: Option<usize>) -> Result<()> {
    let first = &sheets[0];
    let entries = match first.table() {
        table if table.has_scores() => "Scores",
        table if table.has_bare_outcomes() && table.cells().flatten().all(|cell| cell.value().is_none()) => "Outcomes",
        _ => "Grundy values",
    };
    writeln!(out, "{entries} of {}:", subject(game, first.table()))?;
    if first.table().limits().len() == 1 && !first.constants().is_empty() {
        write_sweep(out, sheets, fold)?;
    } else {
        for sheet in sheets {
            if !sheet.constants().is_empty() {
                writeln!(out, "\n{}", styled(STRONG, sheet.label()))?;
            }
            write_folded(out, sheet, fold)?;
        }
    }
    write_key(out, sheets)
}

fn write_folded(out: &mut impl Write, sheet: &Sheet, fold: Option<usize>) -> Result<()> {
    let table = sheet.table();
    let (corner, columns, step) = match *table.limits() {
        [_, last] => ("a,b", last as usize + 1, 1),
        _ => {
            let columns = fold.unwrap_or(USUAL_FOLD).min(table.size());
            ("+", columns, columns)
        }
    };
    let width = widest(std::slice::from_ref(sheet)).max(digits(columns as u64 - 1));
    let layout = Layout { margin: digits(table.limits()[0]).max(corner.len()), width };
    writeln!(out)?;
    layout.write_heading(out, corner, 0..columns)?;
    for (line, first) in (0..table.size()).step_by(columns).enumerate() {
        layout.write_line(out, &(line * step).to_string(), table, first..table.size().min(first + columns))?;
    }
    Ok(())
}

fn write_sweep(out: &mut impl Write, sheets: &[Sheet], fold: Option<usize>) -> Result<()> {
    let (size, labels) = (sheets[0].table().size(), sheets.iter().map(Sheet::label).collect::<Vec<_>>());
    let margin = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let layout = Layout { margin, width: widest(sheets).max(digits(size as u64 - 1)) };
    let room = LINE.saturating_sub(margin + 2) / (layout.width + 1);
    let columns = fold.unwrap_or(if size <= room { size } else { (room / USUAL_FOLD).max(1) * USUAL_FOLD });
    for first in (0..size).step_by(columns) {
        let heaps = first..size.min(first + columns);
        writeln!(out)?;
        layout.write_heading(out, "n", heaps.clone())?;
        for (sheet, label) in sheets.iter().zip(&labels) {
            layout.write_line(out, label, sheet.table(), heaps.clone())?;
        }
    }
    Ok(())
}

/// One line for each heap, with its genus.
pub(super) fn write_genera(out: &mut impl Write, game: &str, sheet: &Sheet) -> Result<()> {
    writeln!(out, "Grundy values of {}:\n", subject(game, sheet.table()))?;
    let margin = digits(sheet.table().limits()[0]);
    let width = sheet.genera().iter().flatten().map(|genus| genus.to_string().len()).fold("genus".len(), usize::max);
    writeln!(out, "{:>margin$}  value  genus", "n")?;
    for (heap, (cell, genus)) in sheet.table().cells().zip(sheet.genera()).enumerate() {
        write!(out, "{heap:>margin$} ")?;
        write_cell(out, cell, "value".len())?;
        match genus {
            Some(genus) => writeln!(out, "  {genus:width$}  {}", if genus.is_wild() { "wild" } else { "tame" })?,
            None => writeln!(out)?,
        }
    }
    write_key(out, std::slice::from_ref(sheet))
}

/// Explains the entries that are not numbers, if there are any.
fn write_key(out: &mut impl Write, sheets: &[Sheet]) -> Result<()> {
    let mut key = Vec::new();
    if sheets[0].table().has_scores() {
        key.push("A score is the points of the player to move less the opponent's, with best play.");
    } else if sheets.iter().any(|sheet| sheet.table().has_bare_outcomes()) {
        key.push("Where there is no value, the player to move wins at N, loses at P and draws at D.");
    }
    if sheets.iter().any(|sheet| sheet.table().cells().any(|cell| cell.is_none())) {
        key.push("A dot is not a position of this game.");
    }
    if !key.is_empty() {
        writeln!(out, "\n{}", key.join("\n"))?;
    }
    Ok(())
}

/// The losing positions, and after them any drawn ones.
pub(super) fn write_losing(out: &mut impl Write, game: &str, sheets: &[Sheet]) -> Result<()> {
    writeln!(out, "Losing positions of {}:", subject(game, sheets[0].table()))?;
    for sheet in sheets {
        let table = sheet.table();
        let label = if sheet.constants().is_empty() { String::new() } else { format!("{}: ", sheet.label()) };
        if sheet.constants().is_empty() || table.limits().len() > 1 || std::ptr::eq(sheet, &sheets[0]) {
            writeln!(out)?;
        }
        write_positions(out, &label, table, table.find(Outcome::Loss))?;
        if table.has_bare_outcomes() && table.find(Outcome::Draw).next().is_some() {
            write_positions(out, &format!("{label}drawn: "), table, table.find(Outcome::Draw))?;
        }
    }
    Ok(())
}

/// A list of positions for each value.
pub(super) fn write_by_value(out: &mut impl Write, game: &str, sheets: &[Sheet]) -> Result<()> {
    writeln!(out, "Positions by Grundy value of {}:", subject(game, sheets[0].table()))?;
    for sheet in sheets {
        writeln!(out)?;
        if !sheet.constants().is_empty() {
            writeln!(out, "{}", styled(STRONG, sheet.label()))?;
        }
        let groups = || sheet.by_value().into_iter().flatten();
        let width = groups().last().map_or(1, |(value, _)| digits(value));
        for (value, indices) in groups() {
            write_positions(out, &format!("{value:>width$}: "), sheet.table(), indices.iter().copied())?;
        }
    }
    Ok(())
}

fn write_positions(
    out: &mut impl Write,
    label: &str,
    table: &Table,
    indices: impl Iterator<Item = usize>,
) -> Result<()> {
    let indent = label.chars().count();
    let (mut used, mut any) = (indent, false);
    write!(out, "{label}")?;
    for index in indices {
        let position = position(table, index);
        if any && used + 1 + position.len() > LINE {
            write!(out, "\n{:indent$}", "")?;
            used = indent;
        } else if any {
            write!(out, " ")?;
            used += 1;
        }
        write!(out, "{position}")?;
        (used, any) = (used + position.len(), true);
    }
    Ok(writeln!(out, "{}", if any { "" } else { "none" })?)
}
