//! `table --summary`, as text and as JSON.

use std::io::Write;

use grundy::survey::{RareValues, Summary, Table};
use grundy::{Budget, Outcome, Result};
use serde::{Serialize, Serializer};

use super::Sheet;
use super::report::{Heading, Place, write_each};
use super::text::{digits, position, subject};
use crate::output::{STRONG, styled, wrapped};

/// A longer histogram is shown in ranges of values.
const MOST_BARS: usize = 32;
const LONGEST_BAR: u64 = 50;
const MOST_RARE_VALUES: usize = 16;

#[derive(Serialize)]
struct SummaryReport<'a> {
    #[serde(flatten)]
    heading: Heading<'a>,
    last: Option<u64>,
    max: Option<u64>,
    max_at: Option<Place<'a>>,
    losing: u64,
    winning: u64,
    drawn: u64,
    rare: Option<RareReport>,
    #[serde(serialize_with = "histogram")]
    histogram: Summary,
}

fn histogram<S: Serializer>(summary: &Summary, serializer: S) -> Result<S::Ok, S::Error> {
    summary.histogram().serialize(serializer)
}

#[derive(Serialize)]
struct RareReport {
    mask: u64,
    alternates: bool,
    heaps: u64,
    last: u64,
}

fn last_value(table: &Table) -> Option<u64> {
    table.cell(table.size() - 1)?.value()
}

pub(super) fn write_json(out: &mut impl Write, game: &str, sheets: &[Sheet], budget: &Budget) -> Result<()> {
    write_each(out, sheets, |Sheet { table, .. }| {
        let summary = table.summary(budget)?;
        let rare = summary.rare().map(|rare| RareReport {
            mask: rare.mask(),
            alternates: rare.alternates(),
            heaps: rare.heaps(),
            last: rare.last(),
        });
        Ok(SummaryReport {
            heading: Heading::new(game, table.convention(), table.evidence()),
            last: last_value(table),
            max: summary.largest().map(|(value, _)| value),
            max_at: summary.largest().map(|(_, index)| Place(table, index)),
            losing: summary.count(Outcome::Loss),
            winning: summary.count(Outcome::Win),
            drawn: summary.count(Outcome::Draw),
            rare,
            histogram: summary,
        })
    })
}

pub(super) fn write_text(out: &mut impl Write, game: &str, sheets: &[Sheet], budget: &Budget) -> Result<()> {
    for (index, sheet) in sheets.iter().enumerate() {
        let (table, summary) = (&sheet.table, sheet.table.summary(budget)?);
        if index == 0 {
            writeln!(out, "Summary of {}:", subject(game, table))?;
        }
        writeln!(out)?;
        if !sheet.constants.is_empty() {
            writeln!(out, "{}", styled(STRONG, sheet.label()))?;
        }
        let [losing, winning, drawn] =
            [Outcome::Loss, Outcome::Win, Outcome::Draw].map(|outcome| summary.count(outcome));
        let drawn = if drawn > 0 { format!(", {drawn} drawn") } else { String::new() };
        writeln!(out, "Positions: {losing} losing, {winning} winning{drawn}")?;
        if let Some(value) = last_value(table) {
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
