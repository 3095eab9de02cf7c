//! The table of a game on a graph: one line a vertex.

use std::io::Write;

use grundy::survey::VertexRow;
use grundy::{Convention, Evidence, Result};
use serde::Serialize;

use super::report::{Heading, List};
use super::text::digits;
use crate::output::json_line;

/// The value, or the generalised value of a vertex from which play can go on for ever.
fn value(row: &VertexRow) -> Option<String> {
    let infinite = |exits: &[u64]| format!("inf{{{}}}", exits.iter().map(u64::to_string).collect::<Vec<_>>().join(","));
    row.value().map(|value| value.to_string()).or_else(|| row.exits().map(infinite))
}

fn shown(number: Option<u64>, missing: &str) -> String {
    number.map_or_else(|| missing.to_owned(), |number| number.to_string())
}

pub(super) fn write_text<R: Iterator<Item = VertexRow>>(out: &mut impl Write, rows: impl Fn() -> R) -> Result<()> {
    let margin = rows().map(|row| digits(row.vertex())).fold("vertex".len(), usize::max);
    let width = rows().filter_map(|row| Some(value(&row)?.len())).fold("value".len(), usize::max);
    writeln!(out, "{:>margin$}  outcome  {:>width$}  moves left  best move", "vertex", "value")?;
    for row in rows() {
        let (vertex, outcome, value) = (row.vertex(), row.outcome().letter(), value(&row).unwrap_or("-".to_owned()));
        let (left, best) = (shown(row.remoteness(), "-"), shown(row.best_move(), "-"));
        writeln!(out, "{vertex:>margin$}  {outcome:>7}  {value:>width$}  {left:>10}  {best:>9}")?;
    }
    Ok(writeln!(out, "\nThe player to move wins at N, loses at P and draws at D.")?)
}

pub(super) fn write_csv(out: &mut impl Write, rows: impl Iterator<Item = VertexRow>) -> Result<()> {
    writeln!(out, "vertex,value,outcome,remoteness,move")?;
    for row in rows {
        let value = value(&row).map(|value| if row.value().is_some() { value } else { format!("\"{value}\"") });
        let (left, best) = (shown(row.remoteness(), ""), shown(row.best_move(), ""));
        writeln!(out, "{},{},{},{left},{best}", row.vertex(), value.unwrap_or_default(), row.outcome().letter())?;
    }
    Ok(())
}

#[derive(Serialize)]
struct VertexReport {
    vertex: u64,
    outcome: char,
    value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<Vec<u64>>,
    remoteness: Option<u64>,
    #[serde(rename = "move")]
    best_move: Option<u64>,
}

#[derive(Serialize)]
struct GraphReport<'a, V, R> {
    #[serde(flatten)]
    heading: Heading<'a>,
    values: V,
    vertices: R,
}

pub(super) fn write_json<R: Iterator<Item = VertexRow>>(
    out: &mut impl Write,
    game: &str,
    convention: Convention,
    rows: impl Fn() -> R,
) -> Result<()> {
    let report = |row: VertexRow| VertexReport {
        vertex: row.vertex(),
        outcome: row.outcome().letter(),
        value: row.value(),
        exits: row.exits().map(<[u64]>::to_vec),
        remoteness: row.remoteness(),
        best_move: row.best_move(),
    };
    let (values, vertices) = (List(|| rows().map(|row| row.value())), List(|| rows().map(report)));
    json_line(out, &GraphReport { heading: Heading::new(game, convention, Evidence::Proved), values, vertices })
}
