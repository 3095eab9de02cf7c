//! What to show of a table that no formula explains.

use std::collections::BTreeMap;

use super::data::Row;
use super::sample::{DRAW, LOSS, Sample, is_losing};
use crate::engine::explain::columns;

const SHOWN: usize = 24;

pub(super) fn of(sample: &Sample) -> Vec<String> {
    let parts = &sample.parts[..sample.asked];
    let mut views = Vec::new();
    if parts.len() == 1 && !parts[0].rows.is_empty() {
        let rows = &parts[0].rows;
        match sample.arity {
            Some(1) => views
                .extend([sequence(rows), losing_sizes(rows)].into_iter().chain(records(rows)).chain(near_period(rows))),
            Some(2) => views.extend([grid(rows, &sample.names.parameters), losing_positions(rows)]),
            _ => views.push(losing_positions(rows)),
        }
        return views;
    }
    for (setting, part) in parts.iter().enumerate().take(12).filter(|(_, part)| !part.rows.is_empty()) {
        let view = match sample.arity {
            Some(1) => format!("Values:\n  {}", listed(part.rows.iter().map(cell), 40, " ")),
            _ => losing_positions(&part.rows),
        };
        views.push(format!("With {}. {view}", sample.describe_setting(setting).unwrap_or_default()));
    }
    views
}

fn cell(row: &Row) -> String {
    match row.answer {
        0.. => row.answer.to_string(),
        LOSS => "P".to_owned(),
        DRAW => "D".to_owned(),
        _ => "N".to_owned(),
    }
}

fn listed(items: impl Iterator<Item = impl ToString>, most: usize, separator: &str) -> String {
    let text = crate::text::listed(items, most, separator);
    if text.is_empty() { "none".to_owned() } else { text }
}

/// Rows of `width` cells, each after its label.
fn table(cells: impl Iterator<Item = (usize, usize, String)>, width: usize, label: impl Fn(usize) -> usize) -> String {
    let mut lines = Vec::new();
    for (line, column, text) in cells {
        while lines.len() <= line {
            lines.push([vec![format!("{}:", label(lines.len()))], vec![".".to_owned(); width]].concat());
        }
        lines[line][column + 1] = text;
    }
    columns(&lines, |_| false)
}

fn sequence(rows: &[Row]) -> String {
    let first = rows[0].level() as usize / 20 * 20;
    let cells = rows.iter().map(|row| (row.level() as usize - first, row)).take_while(|pair| pair.0 < 100);
    let cells = cells.map(|(size, row)| (size / 20, size % 20, cell(row)));
    format!("Values, 20 to a line:\n{}", table(cells, 20, |line| first + 20 * line))
}

fn grid(rows: &[Row], names: &[String]) -> String {
    let cells = rows.iter().take_while(|row| row.level() < 16);
    let width = cells.clone().map(Row::level).max().unwrap_or(0) as usize + 1;
    let cells = cells.map(|row| (row.numbers[0] as usize, row.numbers[1] as usize, cell(row)));
    format!("Values, with {} down and {} across, from 0:\n{}", names[0], names[1], table(cells, width, |line| line))
}

fn losing_sizes(rows: &[Row]) -> String {
    let sizes: Vec<u32> = rows.iter().filter(|row| is_losing(row.answer)).map(Row::level).collect();
    let gaps = listed(sizes.windows(2).map(|pair| pair[1] - pair[0]), SHOWN, " ");
    let mut view = format!(
        "Losing sizes, {} of {}:\n  {}\n  gaps: {gaps}",
        sizes.len(),
        rows.len(),
        listed(sizes.iter(), SHOWN, " ")
    );
    // The modulus whose most common residue is furthest above chance.
    let bias = |modulus: u32| {
        let counts =
            (0..modulus).map(|residue| (sizes.iter().filter(|&&size| size % modulus == residue).count(), residue));
        counts.max().map(|(count, residue)| {
            ((100 * count / sizes.len()).saturating_sub(100 / modulus as usize), count, residue, modulus)
        })
    };
    if let Some((15.., count, residue, modulus)) = (2..=12).filter(|_| sizes.len() >= 50).filter_map(bias).max() {
        view += &format!("\n  {count} of them leave {residue} when divided by {modulus}");
    }
    view
}

fn records(rows: &[Row]) -> Option<String> {
    let mut first = BTreeMap::new();
    for row in rows.iter().filter(|row| row.answer >= 0) {
        first.entry(row.answer).or_insert(row.level());
    }
    let largest = first.last_key_value()?.0;
    let each = listed(first.iter().map(|(value, size)| format!("{value}:{size}")), SHOWN / 2, " ");
    Some(format!("Each value, up to {largest}, with the size where it first appears:\n  {each}"))
}

fn near_period(rows: &[Row]) -> Option<String> {
    let tail = &rows[rows.len() - (rows.len() / 2).min(4000)..];
    let agreement = |shift: usize| {
        100 * tail.iter().zip(&tail[shift..]).filter(|(a, b)| a.answer == b.answer).count() / (tail.len() - shift)
    };
    let shift = (1..=(tail.len() / 4).min(500)).rev().max_by_key(|&shift| agreement(shift))?;
    if shift == 1 {
        let starts = rows.chunk_by(|a, b| a.answer == b.answer).map(|run| run[0].level().to_string());
        let view = || format!("The answer stays the same in runs, which start at:\n  {}", listed(starts, SHOWN, " "));
        return (agreement(shift) >= 60).then(view);
    }
    let percent = Some(agreement(shift)).filter(|&percent| percent >= 60)?;
    Some(format!("The nearest thing to a period is {shift}: {percent}% of the later values repeat after it."))
}

fn losing_positions(rows: &[Row]) -> String {
    let mut by_length = BTreeMap::<usize, Vec<&Row>>::new();
    rows.iter()
        .filter(|row| is_losing(row.answer))
        .for_each(|row| by_length.entry(row.numbers.len()).or_default().push(row));
    let count: usize = by_length.values().map(Vec::len).sum();
    let line = |(length, rows): (&usize, &Vec<&Row>)| {
        let each = rows.iter().map(|row| format!("({})", listed(row.numbers.iter(), *length, ",")));
        format!("\n  {}", listed(each, 90 / (2 * length + 4) + 1, " "))
    };
    format!("Losing positions, {count} of {}:{}", rows.len(), by_length.iter().take(5).map(line).collect::<String>())
}
