//! The positions that play can reach, one a line.

use std::io::Write;

use grundy::Result;
use grundy::api::Row;
use unicode_width::UnicodeWidthStr;

const HEADINGS: [&str; 6] = ["position", "player", "outcome", "value", "score", "best move"];

fn entries(row: &Row) -> [Option<String>; 6] {
    let (position, verdict) = (row.position(), row.verdict());
    [
        Some(position.to_string()),
        position.player().map(|player| (player + 1).to_string()),
        Some(verdict.outcome().letter().to_string()),
        verdict.value().map(ToString::to_string),
        verdict.score().map(|score| score.to_string()),
        row.best_move().map(str::to_owned),
    ]
}

pub(super) fn write_text(out: &mut impl Write, rows: &[Row]) -> Result<()> {
    // A column that no row fills has no width, and is left out.
    let mut widths = [None; HEADINGS.len()];
    for row in rows {
        for ((width, heading), entry) in widths.iter_mut().zip(HEADINGS).zip(entries(row)) {
            *width = entry.map(|entry| entry.width().max(heading.len())).max(*width);
        }
    }
    if rows.is_empty() {
        return Ok(writeln!(out, "There is no such position.")?);
    }
    for entries in std::iter::once(HEADINGS.map(|heading| Some(heading.to_owned()))).chain(rows.iter().map(entries)) {
        let mut line = String::new();
        for (entry, width) in entries.iter().zip(widths) {
            let (entry, Some(width)) = (entry.as_deref().unwrap_or("-"), width) else { continue };
            line += entry;
            line += &" ".repeat(width + 2 - entry.width());
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(writeln!(out, "\nThe player to move wins at N, loses at P and draws at D.")?)
}
