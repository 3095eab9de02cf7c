//! Tables that have been computed.

use std::io::Write;

use super::columns;
use super::reachable::Row;
use super::sheet::Sheet;
use crate::survey::{GraphTable, VertexRow};
use crate::theory::{Convention, Error, Outcome, Period, Result, Setting};

/// The answer to a [`TableRequest`](super::TableRequest): [`sheets`](Self::sheets), or for a game on a graph
/// [`vertices`](Self::vertices), or for what play can reach from a position [`rows`](Self::rows).
#[derive(Debug)]
pub struct TableReport {
    pub(super) game: String,
    pub(super) convention: Convention,
    pub(super) sheets: Vec<Sheet>,
    pub(super) graph: Option<GraphTable>,
    pub(super) rows: Option<Vec<Row>>,
    pub(super) to: Option<u64>,
    pub(super) losing: bool,
    pub(super) fold: Option<usize>,
    pub(super) period: Option<Period>,
    pub(super) notes: Vec<String>,
}

impl TableReport {
    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What happens to a player who cannot move.
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The table, or in a sweep one for each combination of constants.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    /// The vertices that were asked for, if the game is listed as a graph.
    pub fn vertices(&self) -> Option<impl Iterator<Item = VertexRow>> {
        let wanted = |row: &VertexRow| {
            self.to.is_none_or(|to| row.vertex() <= to) && (!self.losing || row.outcome() == Outcome::Loss)
        };
        Some(self.graph.as_ref()?.rows().filter(wanted))
    }

    /// The positions that play can reach, if the request gave one to start from.
    pub fn rows(&self) -> Option<&[Row]> {
        self.rows.as_deref()
    }

    /// Whether it lists the losing positions instead of values, as it does for more than two numbers.
    pub fn lists_losing(&self) -> bool {
        self.losing || self.sheets.first().is_some_and(|sheet| sheet.table.limits().len() > 2 && sheet.groups.is_none())
    }

    /// How many heaps make a line, if the request said.
    pub fn fold(&self) -> Option<usize> {
        self.fold
    }

    /// The period of the values, which is looked for only if a plot was asked for.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// What was left out, and why.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Writes comma-separated values under a header: a line for each position, or for each value of a summary.
    pub fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        if let Some(rows) = self.rows() {
            return columns::write_rows(out, rows);
        }
        match self.vertices() {
            Some(rows) => columns::write_vertices(out, rows),
            None if self.sheets[0].summary.is_some() => columns::write_histograms(out, &self.sheets),
            None => columns::write_csv(out, &self.sheets, self.losing),
        }
    }

    /// Writes an OEIS b-file: the values by heap or by the antidiagonals of a grid, or numbered from 1, the heaps that
    /// lose or have one value.
    pub fn write_bfile(&self, out: &mut impl Write) -> Result<()> {
        match &self.sheets[..] {
            [sheet] => columns::write_bfile(out, sheet, self.losing),
            _ => Err(columns::not_a_sequence()),
        }
    }

    /// Writes a graph for Graphviz, with its outcomes and winning moves.
    pub fn write_dot(&self, out: &mut impl Write) -> Result<()> {
        self.graph.as_ref().ok_or_else(|| not_a_graph(&self.game))?.write_dot(out)
    }
}

pub(super) fn not_a_graph(game: &str) -> Error {
    Error::input(format!("Graphviz cannot draw {game}"))
        .with_hint("it takes graph:FILE and geography:FILE; a plot draws other games")
        .with_setting(Setting::Plot)
}

/// Refuses a table that has no picture, by how many numbers its positions have and by a constant that sweeps.
pub(in crate::api) fn check_plot(numbers: usize, swept: Option<String>) -> Result<()> {
    match (numbers, swept) {
        (1, _) | (2, None) => Ok(()),
        (2, Some(name)) => Err(Error::input("a plot shows one grid, not a sweep of them")
            .with_hint("give the constant one value")
            .with_setting(Setting::Constant(name))),
        _ => Err(Error::input(format!("a plot shows positions of one or two numbers, and these have {numbers}"))
            .with_hint("plot two piles of a game of any number of them, or take the table to another program as CSV")
            .with_setting(Setting::Piles)
            .with_setting(Setting::Csv)),
    }
}
