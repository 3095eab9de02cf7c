//! A position, drawn in text.

use std::io::Write;

use grundy::{Arity, Component, Number, Position, Result, Solver};

const MOST_STONES: u64 = 60;
const MOST_LINES: usize = 50;

/// Stones in groups of five, or nothing for too many.
fn stones(count: &Number) -> String {
    let count = count.to_u64().filter(|&count| count <= MOST_STONES).unwrap_or(0);
    (0..count).map(|stone| if stone.is_multiple_of(5) { " ●" } else { "●" }).collect()
}

/// Whether the drawing leaves a player unable to tell what the moves are, as on a graph.
pub(super) fn hides_moves(solver: &Solver, position: &Position) -> bool {
    let bare = |component: &Component| component.numbers().is_empty() || solver.noun() == "token";
    position.components().first().is_some_and(bare) && solver.draw(position, 0, None).is_none()
}

pub(super) fn write(out: &mut impl Write, solver: &Solver, position: &Position) -> Result<()> {
    let (components, noun) = (position.components(), solver.noun());
    let shown = &components[..components.len().min(MOST_LINES)];
    let (margin, width) = (shown.len().to_string().len(), widest(shown.iter()));
    writeln!(out)?;
    for (index, component) in shown.iter().enumerate() {
        let label = format!("  {noun} {:>margin$}:", index + 1);
        match (solver.draw(position, index, None), component.numbers()) {
            (Some(picture), _) => {
                writeln!(out, "{label}")?;
                picture.lines().try_for_each(|line| writeln!(out, "    {line}"))?;
            }
            (None, []) => {}
            (None, [size, ..]) if noun == "pile" => {
                writeln!(out, "{}", format!("{label} {:>width$} {}", component.to_string(), stones(size)).trim_end())?;
            }
            // The numbers of a head are its place, not amounts.
            (None, numbers) if noun != "head" && matches!(solver.arity(), Arity::Fixed(2..) | Arity::Any) => {
                writeln!(out, "{label} {component}")?;
                let width = widest(numbers.iter());
                for number in numbers.iter().take(MOST_LINES) {
                    writeln!(out, "{}", format!("    {:>width$} {}", number.to_string(), stones(number)).trim_end())?;
                }
            }
            (None, _) => writeln!(out, "{label} {component}")?,
        }
    }
    if components.is_empty() {
        writeln!(out, "  Nothing is left.")?;
    } else if components.len() > shown.len() {
        writeln!(out, "  and {} more", components.len() - shown.len())?;
    }
    Ok(())
}

/// The width that aligns the short ones among `items`.
fn widest(items: impl Iterator<Item = impl ToString>) -> usize {
    items.map(|item| item.to_string().len()).filter(|&width| width <= 20).max().unwrap_or(0)
}
