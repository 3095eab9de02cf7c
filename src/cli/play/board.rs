//! A position, drawn in text.

use std::io::Write;

use grundy::{Board, Component, ComponentKind, Position, Result, Solver};

const MOST_STONES: u64 = 60;
const MOST_LINES: usize = 50;

/// Stones in groups of five, or nothing for too many.
fn stones(count: u64) -> String {
    let count = if count <= MOST_STONES { count } else { 0 };
    (0..count).map(|stone| if stone.is_multiple_of(5) { " ●" } else { "●" }).collect()
}

/// Whether the drawing leaves a player unable to tell what the moves are, as on a graph or where they score.
pub(super) fn hides_moves(solver: &Solver, position: &Position) -> bool {
    let Some(first) = position.components().first() else { return false };
    match solver.kind() {
        ComponentKind::Token | ComponentKind::Graph => solver.draw(position, 0, None).is_none(),
        _ if solver.rule().is_some() => solver.is_scoring() || solver.is_partizan() || !first.is_plain(),
        _ => false,
    }
}

pub(super) fn write(out: &mut impl Write, solver: &Solver, position: &Position) -> Result<()> {
    let (components, noun) = (position.components(), solver.noun());
    let shown = &components[..components.len().min(MOST_LINES)];
    let (margin, width) = (shown.len().to_string().len(), widest(shown.iter()));
    writeln!(out)?;
    for (index, component) in shown.iter().enumerate() {
        let label = format!("  {noun} {:>margin$}:", index + 1);
        match (solver.draw(position, index, None), solver.board(position, index, None)) {
            (Some(picture), _) => {
                writeln!(out, "{label}")?;
                picture.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
            }
            (None, Some(Board::Stones(rows))) if solver.kind() == ComponentKind::Pile && rows.len() == 1 => {
                let line = format!("{label} {:>width$} {}", component.to_string(), stones(rows[0]));
                writeln!(out, "{}", line.trim_end())?;
            }
            // The numbers of a scoring game are more often places in a row than piles.
            (None, Some(Board::Stones(rows))) if !solver.is_scoring() => write_rows(out, &label, component, &rows)?,
            _ if solver.kind() == ComponentKind::Graph && component.numbers().is_empty() => {}
            _ => writeln!(out, "{label} {component}")?,
        }
    }
    if components.is_empty() {
        writeln!(out, "  Nothing is left.")?;
    } else if components.len() > shown.len() {
        writeln!(out, "  and {} more", components.len() - shown.len())?;
    }
    Ok(())
}

fn write_rows(out: &mut impl Write, label: &str, component: &Component, rows: &[u64]) -> Result<()> {
    writeln!(out, "{label} {component}")?;
    let width = widest(rows.iter());
    for &length in rows.iter().take(MOST_LINES) {
        writeln!(out, "{}", format!("    {length:>width$} {}", stones(length)).trim_end())?;
    }
    Ok(())
}

/// The width that aligns the short ones among `items`.
fn widest(items: impl Iterator<Item = impl ToString>) -> usize {
    items.map(|item| item.to_string().len()).filter(|&width| width <= 20).max().unwrap_or(0)
}
