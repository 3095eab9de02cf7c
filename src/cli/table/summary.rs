//! `table --summary` as text.

use std::io::Write;

use grundy::api::Sheet;
use grundy::survey::{Cell, RareValues};
use grundy::{Outcome, Result};

use super::text::{digits, position, subject};
use crate::output::{STRONG, styled, wrapped};

/// A longer histogram is shown in ranges of values.
const MOST_BARS: usize = 32;
const LONGEST_BAR: u64 = 50;
const MOST_RARE_VALUES: usize = 16;

pub(super) fn write_text(out: &mut impl Write, game: &str, sheets: &[Sheet]) -> Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        let Some(summary) = sheet.summary() else { continue };
        let table = sheet.table();
        if index == 0 {
            writeln!(out, "Summary of {}:", subject(game, table))?;
        }
        writeln!(out)?;
        if !sheet.constants().is_empty() {
            writeln!(out, "{}", styled(STRONG, sheet.label()))?;
        }
        let [losing, winning, drawn] =
            [Outcome::Loss, Outcome::Win, Outcome::Draw].map(|outcome| summary.count(outcome));
        let drawn = if drawn > 0 { format!(", {drawn} drawn") } else { String::new() };
        writeln!(out, "Positions: {losing} losing, {winning} winning{drawn}")?;
        if let Some(value) = table.cell(table.size() - 1).and_then(Cell::value) {
            writeln!(out, "Last value: {value}")?;
        }
        if let Some((value, index)) = summary.largest() {
            writeln!(out, "Largest value: {value}, first at {}", position(table, index))?;
        }
        if let Some(rare) = summary.rare() {
            writeln!(out, "{}", wrapped(&describe_rare(rare, summary.histogram().len() as u64)))?;
        }
        write_histogram(out, summary.histogram())?;
    }
    Ok(())
}

fn describe_rare(rare: &RareValues, values: u64) -> String {
    let mut listed: Vec<String> = (0..values)
        .filter(|&value| rare.holds(0, value))
        .take(MOST_RARE_VALUES + 1)
        .map(|value| value.to_string())
        .collect();
    if let Some(more) = listed.get_mut(MOST_RARE_VALUES) {
        "...".clone_into(more);
    }
    let parity = if rare.alternates() { " at even heaps, and the others at odd heaps" } else { "" };
    let last = rare.last();
    format!(
        "Rare values (mask {:#b}): {}{parity}\nHeaps with a rare value: {}, the last at {last}",
        rare.mask(),
        listed.join(" "),
        rare.heaps()
    )
}

fn write_histogram(out: &mut impl Write, histogram: &[u64]) -> Result<()> {
    if histogram.is_empty() {
        return Ok(());
    }
    let span = histogram.len().div_ceil(MOST_BARS).next_power_of_two();
    let bar = |(index, counts): (usize, &[u64])| {
        let (first, last) = (index * span, index * span + counts.len() - 1);
        (if first == last { first.to_string() } else { format!("{first}-{last}") }, counts.iter().sum::<u64>())
    };
    let bars: Vec<(String, u64)> = histogram.chunks(span).enumerate().map(bar).collect();
    let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let margin = bars.iter().map(|(label, _)| label.len()).fold("value".len(), usize::max);
    let width = digits(tallest).max("count".len());
    writeln!(out, "\n{:>margin$}  {:>width$}", "value", "count")?;
    for (label, count) in bars {
        let bar = "#".repeat(((count * LONGEST_BAR + tallest / 2) / tallest) as usize);
        writeln!(out, "{}", format!("{label:>margin$}  {count:>width$}  {bar}").trim_end())?;
    }
    if span > 1 {
        writeln!(out, "\n--csv or --json gives the count of each value.")?;
    }
    Ok(())
}
