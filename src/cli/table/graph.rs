//! The table of a game on a graph: one line a vertex.

use std::io::Write;

use grundy::Result;
use grundy::survey::VertexRow;

use super::text::digits;

fn shown(entry: Option<impl ToString>) -> String {
    entry.map_or_else(|| "-".to_owned(), |entry| entry.to_string())
}

pub(super) fn write_text<R: Iterator<Item = VertexRow>>(out: &mut impl Write, rows: impl Fn() -> R) -> Result<()> {
    let margin = rows().map(|row| digits(row.vertex())).fold("vertex".len(), usize::max);
    let width = rows().filter_map(|row| Some(row.generalised_value()?.len())).fold("value".len(), usize::max);
    let names = if rows().any(|row| row.name().is_some()) { "  name" } else { "" };
    writeln!(out, "{:>margin$}  outcome  {:>width$}  moves left  best move{names}", "vertex", "value")?;
    for row in rows() {
        let (vertex, outcome, value) = (row.vertex(), row.outcome().letter(), shown(row.generalised_value()));
        let (left, best) = (shown(row.remoteness()), shown(row.best_move()));
        let name = row.name().map(|name| format!("  {name}")).unwrap_or_default();
        writeln!(out, "{vertex:>margin$}  {outcome:>7}  {value:>width$}  {left:>10}  {best:>9}{name}")?;
    }
    Ok(writeln!(out, "\nThe player to move wins at N, loses at P and draws at D.")?)
}
