//! What a table is to hold, and its computation.

use super::columns::not_a_sequence;
use super::report::{TableReport, check_plot, not_a_graph};
use super::sheet::{Sheet, label};
use super::{groups, reachable};
use crate::api::game::{GameRequest, optional, required_position};
use crate::solver::{Settings, Solver};
use crate::survey::{Extent, Genus, GraphTable, Periodicity, Table};
use crate::theory::{Arity, ComponentKind, Convention, Error, ErrorKind, Outcome, Period, Result, Setting};

/// A longer misère table is shown without the genus, which would take far longer than the values.
const LONGEST_WITH_GENUS: u64 = 1000;
/// A proof of a period looks past twice the preperiod, so it may need heaps that a short table lacks.
const HEAPS_FOR_A_PROOF: u64 = 10_000;

/// How a table will be shown. A table that cannot be shown so is refused before any work, and what would not be shown
/// is not computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum TableOutput {
    /// As text or JSON.
    #[default]
    Report,
    /// By [`TableReport::write_csv`].
    Csv,
    /// By [`TableReport::write_bfile`].
    Bfile,
    /// By [`TableReport::write_dot`].
    Dot,
    /// By its plot alone.
    PlotOnly,
}

/// Asks for every position up to a size. Constants that sweep give a table for each of their combinations.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct TableRequest {
    /// The game.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub game: GameRequest,
    /// The largest number in a position. A graph needs none.
    pub to: Option<u64>,
    /// In place of a size: lists whatever play can reach from this position, which may hold strings, negative numbers
    /// and tuples.
    pub position: Option<String>,
    /// The last row of a grid, where it differs from `to`.
    pub rows: Option<u64>,
    /// How many numbers a position has, if not those of one component.
    pub piles: Option<usize>,
    /// How many heaps make a line of the text or the plot.
    pub fold: Option<usize>,
    /// Whether only the losing positions are wanted.
    pub losing: bool,
    /// Whether the positions are to be listed by their values.
    pub by_value: bool,
    /// Lists only the positions with this value.
    pub value: Option<u64>,
    /// Whether a summary is wanted in place of the entries.
    pub summary: bool,
    /// Whether a short misère table goes without the genus of each heap, which is slower than its values.
    pub without_genus: bool,
    /// Whether it will be plotted, for which its period is looked for.
    pub plot: bool,
    /// How it will be shown. The report may hold only the entries that this output shows.
    pub output: TableOutput,
}

impl TableRequest {
    /// Asks for the values of the positions whose numbers go up to `to`.
    pub fn new(game: GameRequest, to: u64) -> Self {
        Self { game, to: Some(to), ..Self::default() }
    }

    /// Answers it. In a sweep, each table has the whole time of the budget.
    pub fn run(&self, settings: &Settings) -> Result<TableReport> {
        self.run_from(None, settings)
    }

    /// The same, with the game of the first table if that is open already.
    pub(in crate::api) fn run_from(&self, mut opened: Option<&mut Solver>, settings: &Settings) -> Result<TableReport> {
        if self.fold == Some(0) {
            return Err(Error::input("a line needs at least one heap").with_setting(Setting::Fold));
        }
        if self.is_grouped() && (self.losing || self.summary || self.fold.is_some() || self.position.is_some()) {
            return Err(Error::input(match self.position {
                Some(_) => "positions by value come from a whole table up to a size, not from what a position reaches",
                None => "positions by value make a list of their own, with no fold, summary or list of losses",
            }));
        }
        let combinations = self.game.combinations()?;
        let mut report = TableReport {
            game: String::new(),
            convention: Convention::Normal,
            sheets: Vec::new(),
            graph: None,
            rows: None,
            to: self.to,
            losing: self.losing,
            fold: self.fold,
            period: None,
            notes: Vec::new(),
        };
        for constants in &combinations {
            let place = |error: Error| if constants.is_empty() { error } else { error.at(label(constants)) };
            let solver = match opened.take() {
                Some(solver) => solver,
                None => &mut self.game.open_at(constants, settings).map_err(place)?,
            };
            solver.name().clone_into(&mut report.game);
            report.convention = solver.convention();
            if settings.checkpoint.is_some() && !is_built_in_heap_game(solver) {
                let message = format!("a checkpoint saves take-and-break games, and {} is not one", solver.name());
                return Err(Error::input(message).with_hint("leave it out").with_setting(Setting::Checkpoint));
            }
            if let Some(position) = &self.position {
                return Ok(TableReport { rows: Some(self.reachable(solver, position)?), ..report });
            }
            match GraphTable::of(solver)? {
                Some(graph) if self.lists_vertices() => return Ok(TableReport { graph: Some(graph), ..report }),
                Some(graph) => report.to = self.to.or_else(|| graph.rows().last().map(|row| row.vertex())),
                None if self.output == TableOutput::Dot => return Err(not_a_graph(solver.name())),
                None => {}
            }
            let extent = self.extent(solver, report.to)?;
            let table = Table::over(solver, &extent).map_err(|error| place(on_numbers(solver, error)))?;
            fit_sweep(&table, combinations.len() as u64, settings)?;
            if self.is_plotted() && constants.is_empty() {
                report.period = period_of(solver, &table)?;
            }
            let genera = match self.genera(solver, &table) {
                Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                    report.notes.push(format!("the genus is left out: {error}"));
                    Vec::new()
                }
                genera => genera?,
            };
            let mut budget = settings.budget.clone();
            budget.restart();
            let summary = self.summary.then(|| table.summary(&budget)).transpose()?;
            let grouped = || groups::of(&table, self.value, combinations.len() as u64, &budget);
            let groups = self.is_grouped().then(grouped).transpose()?;
            if groups.is_some() && table.has_bare_outcomes() && report.notes.is_empty() {
                report.notes.push("the positions that have no value are left out".to_owned());
            }
            report.sheets.push(Sheet { constants: constants.clone(), table, genera, summary, groups });
        }
        Ok(report)
    }

    fn reachable(&self, solver: &mut Solver, position: &str) -> Result<Vec<reachable::Row>> {
        let is_shaped = self.to.or(self.rows).is_some() || self.piles.or(self.fold).is_some() || self.is_swept();
        if is_shaped || self.summary || self.plot || !matches!(self.output, TableOutput::Report | TableOutput::Csv) {
            return Err(Error::input("a table from a position is a list, with no size, sweep, summary or picture")
                .with_hint("give either a position or a size"));
        }
        let start = required_position(solver, position)?;
        let mut rows = reachable::rows(solver, &start)?;
        rows.retain(|row| !self.losing || row.verdict().outcome() == Outcome::Loss);
        Ok(rows)
    }

    fn is_grouped(&self) -> bool {
        self.by_value || self.value.is_some()
    }

    fn is_plotted(&self) -> bool {
        self.plot || self.output == TableOutput::PlotOnly
    }

    fn is_swept(&self) -> bool {
        self.game.sweeps().next().is_some()
    }

    /// Whether a graph is shown by its vertices, rather than like any game of one number.
    fn lists_vertices(&self) -> bool {
        let reshaped = self.piles.is_some_and(|piles| piles != 1) || self.rows.is_some() || self.fold.is_some();
        !(reshaped || self.summary || self.is_grouped() || self.output == TableOutput::Bfile || self.is_plotted())
    }

    fn extent(&self, solver: &Solver, to: Option<u64>) -> Result<Extent> {
        let mut extent = Extent::to(to.unwrap_or(0));
        if let Some(piles) = self.piles {
            extent = extent.with_piles(piles);
        }
        if let Some(rows) = self.rows {
            extent = extent.with_rows(rows);
        }
        let numbers = extent.limits(solver)?.len();
        if to.is_none() {
            let usual = [100, 15, 7][numbers.min(3) - 1];
            return Err(Error::input("the table needs a size")
                .with_hint("give one, or a position to start from")
                .with_setting(Setting::To(usual)));
        }
        if numbers > 1 && self.fold.is_some() {
            let message = format!("folding needs positions of one number, and these have {numbers}");
            return Err(Error::input(message).with_hint("leave it out").with_setting(Setting::Fold));
        }
        if self.is_grouped() && !solver.rules.facts().is_impartial() {
            let message = format!("{} has no Grundy values to list its positions by", solver.name());
            return Err(Error::input(message).with_hint("list the losing ones").with_setting(Setting::Losing));
        }
        if self.output == TableOutput::Bfile {
            let is_one_list = !self.is_swept() && (self.value.is_some() || !self.by_value);
            if !is_one_list || numbers > if self.losing || self.is_grouped() { 1 } else { 2 } {
                return Err(not_a_sequence());
            }
            if numbers == 2 && !self.is_plotted() {
                extent = extent.triangle();
            }
        }
        if self.is_plotted() {
            check_plot(numbers, self.game.sweeps().next().map(|(name, _)| name))?;
        }
        let shows_values =
            !self.losing && (numbers <= 2 || self.summary || self.is_grouped() || self.output == TableOutput::Csv);
        Ok(if shows_values { extent } else { extent.without_values() })
    }

    /// The genus of each heap, where the output has a place for it.
    fn genera(&self, solver: &mut Solver, table: &Table) -> Result<Vec<Option<Genus>>> {
        let lists_values = matches!(self.output, TableOutput::Report | TableOutput::Csv)
            && !(self.without_genus || self.summary || self.losing || self.fold.is_some() || self.is_swept())
            && !self.is_grouped();
        let has_heaps = matches!(solver.arity(), Arity::Fixed(1) | Arity::OneOrTwo);
        match (table.limits(), table.convention()) {
            (&[to @ ..=LONGEST_WITH_GENUS], Convention::Misere)
                if lists_values && has_heaps && solver.rules.facts().is_impartial() =>
            {
                Genus::of_heaps(solver, to)
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn is_built_in_heap_game(solver: &Solver) -> bool {
    solver.rule().is_none() && solver.arity() == Arity::Fixed(1) && solver.kind() == ComponentKind::Pile
}

/// A rule that fails on the very first position of a table may not be about numbers at all.
fn on_numbers(solver: &Solver, error: Error) -> Error {
    let fails_at_once = || solver.reopen(&solver.settings).is_ok_and(|mut solver| Table::new(&mut solver, 0).is_err());
    if error.kind() != ErrorKind::Input || solver.rule().is_none() || !fails_at_once() {
        return error;
    }
    let advice = "a table tries numbers from 0 up; if the rule takes strings or tuples, give a position to start from";
    let hint = error.hint().map_or_else(|| advice.to_owned(), |hint| format!("{hint}; {advice}"));
    error.with_hint(hint)
}

/// The period to mark on a plot of `table`, if it has one that can be found within the budget.
fn period_of(solver: &mut Solver, table: &Table) -> Result<Option<Period>> {
    let (&[to], Convention::Normal) = (table.limits(), table.convention()) else { return Ok(None) };
    if !solver.has_values() {
        return Ok(None);
    }
    let to = if is_built_in_heap_game(solver) { to.max(HEAPS_FOR_A_PROOF) } else { to };
    Ok(optional(Periodicity::up_to(solver, to))?.and_then(|found| found.period().cloned()))
}

/// Refuses a sweep whose tables, each as large as `first`, would not fit together.
fn fit_sweep(first: &Table, tables: u64, settings: &Settings) -> Result<()> {
    let room = settings.budget.bytes() / first.bytes().max(1);
    if tables <= room.max(1) {
        return Ok(());
    }
    let megabytes = settings.budget.bytes() >> 20;
    let message = format!("{tables} tables would outgrow the memory budget of {megabytes} MB; {room} would fit");
    Err(Error::new(ErrorKind::Memory, message))
}
