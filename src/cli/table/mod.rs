//! `grundy table`.

mod columns;
mod graph;
mod plot;
mod report;
mod summary;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use grundy::survey::{Extent, Genus, GraphTable, Periodicity, Table, VertexRow};
use grundy::{Arity, Budget, Convention, Error, ErrorKind, Outcome, Period, Result, Solver, write_whole};

use crate::interrupt;
use crate::options::{GameOptions, USUAL_TIME, size};
use crate::output;
pub(crate) use plot::Plot;
pub(crate) use report::TableReport;

const EXAMPLES: &str = "\
Examples:
  grundy table kayles --to 119 --fold 12          the period shows in the columns
  grundy table sub:squares --to 200 --losing
  grundy table officers --to 10^7 --summary --checkpoint officers.grundy
  grundy table wythoff --to 15                    a grid, for a game of two numbers
  grundy table moore:2 --piles 4 --to 3           losing positions, for more
  grundy table rule.py --to 30 --set K=2..6       one row for each K
  grundy table kayles --to 20 --misere            with the genus of each heap
  grundy table dawson --to 300 --plot dawson.svg
  grundy table graph:game.txt --dot               for Graphviz

A table of a built-in game of piles has no time limit under normal play. Any other may take 60 seconds
unless --timeout says otherwise.";

/// A longer misère table is shown without the genus, which would take far longer than the values.
const LONGEST_WITH_GENUS: u64 = 1000;
/// A proof of a period looks past twice the preperiod, so it may need heaps that a short table lacks.
const HEAPS_FOR_A_PROOF: u64 = 10_000;

/// List the Grundy value of every position up to a size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// The largest number in a position, such as 100 or 10^6; a graph needs none
    #[arg(long, value_name = "N", value_parser = size)]
    to: Option<u64>,
    /// The last row of a grid, where it differs from --to
    #[arg(long, value_name = "N", value_parser = size)]
    rows: Option<u64>,
    /// How many numbers a position has [default: those of one component, or 3 where any number will do]
    #[arg(long, value_name = "K")]
    piles: Option<usize>,
    /// Start a new line after this many heaps, so that a period shows in the columns
    #[arg(long, visible_alias = "width", value_name = "W", value_parser = clap::value_parser!(u32).range(1..))]
    fold: Option<u32>,
    /// List only the positions that the player to move loses
    #[arg(long, conflicts_with = "summary")]
    losing: bool,
    /// In place of the table: the largest value, the rare values and a histogram
    #[arg(long)]
    summary: bool,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print comma-separated values, one position a line
    #[arg(long, group = "format")]
    csv: bool,
    /// Print an OEIS b-file
    #[arg(long, group = "format", conflicts_with = "summary")]
    bfile: bool,
    /// Print a graph for Graphviz, with its outcomes and winning moves
    #[arg(long, group = "format", conflicts_with_all = ["to", "rows", "piles", "fold", "losing", "summary", "plot"])]
    dot: bool,
    /// Draw the table in an SVG or PNG file, in place of the text
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Save the table of a take-and-break game here as it grows and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "misere")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

/// A table, and the constants of a sweep that it was computed with.
struct Sheet {
    constants: Vec<(String, i64)>,
    table: Table,
    /// One for each heap, or none at all.
    genera: Vec<Option<Genus>>,
}

impl Sheet {
    /// Such as "K=2 L=5"; empty outside a sweep.
    fn label(&self) -> String {
        label(&self.constants)
    }

    /// What the numbers of a position are called in headings.
    fn axes(&self) -> Vec<String> {
        match self.table.limits().len() {
            1 => vec!["n".to_owned()],
            count @ ..=26 => ('a'..='z').take(count).map(String::from).collect(),
            count => (1..=count).map(|place| format!("a{place}")).collect(),
        }
    }
}

fn label(constants: &[(String, i64)]) -> String {
    constants.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

fn is_built_in_heap_game(solver: &Solver) -> bool {
    solver.rule().is_none() && solver.arity() == Arity::Fixed(1) && solver.noun() == "pile"
}

/// The answer, unless there is none for an extra that the table can do without.
fn optional<T>(extra: Result<T>) -> Result<Option<T>> {
    match extra {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        extra => Ok(extra.ok()),
    }
}

/// The period to mark on a plot of `table`, if it has one that can be found within the budget.
pub(crate) fn period_of(solver: &mut Solver, table: &Table) -> Result<Option<Period>> {
    let (&[to], Convention::Normal) = (table.limits(), table.convention()) else { return Ok(None) };
    let to = if is_built_in_heap_game(solver) { to.max(HEAPS_FOR_A_PROOF) } else { to };
    Ok(optional(Periodicity::up_to(solver, to))?.and_then(|found| found.period().cloned()))
}

impl Arguments {
    fn open(&self, constants: &[(String, i64)]) -> Result<Solver> {
        let mut settings = self.options.settings(USUAL_TIME);
        for (name, value) in constants {
            settings = settings.with_constant(name, value);
        }
        if let Some(path) = &self.checkpoint {
            interrupt::wait_for_clean_up();
            settings = settings.with_checkpoint(path);
        }
        let mut solver = self.options.open_with(self.game.as_deref(), &settings)?;
        if self.checkpoint.is_some() && !is_built_in_heap_game(&solver) {
            return Err(Error::input(format!(
                "--checkpoint saves take-and-break games, and {} is not one",
                solver.name()
            )));
        }
        if is_built_in_heap_game(&solver) && !self.options.misere {
            solver.set_budget(self.options.budget.budget(None));
        }
        Ok(solver)
    }

    fn extent(&self, solver: &Solver) -> Result<Extent> {
        let mut extent = Extent::to(self.to.unwrap_or(0));
        if let Some(piles) = self.piles {
            extent = extent.with_piles(piles);
        }
        if let Some(rows) = self.rows {
            extent = extent.with_rows(rows);
        }
        let numbers = extent.limits(solver)?.len();
        if self.to.is_none() {
            let usual = [100, 15, 7][numbers.min(3) - 1];
            return Err(Error::input("the table needs a size").with_hint(format!("give one, such as --to {usual}")));
        }
        if numbers > 1 && self.fold.is_some() {
            return Err(Error::input(format!("--fold needs positions of one number, and these have {numbers}")));
        }
        if self.bfile && (numbers > 1 || !self.options.sweep()?.is_empty()) {
            return Err(Error::input("a b-file holds one sequence, of positions of one number")
                .with_hint("--csv and --json take any table"));
        }
        if self.plot.is_some() {
            plot::check(numbers, !self.options.sweep()?.is_empty())?;
        }
        let shows_values = !self.losing && (numbers <= 2 || self.summary || self.csv);
        Ok(if shows_values { extent } else { extent.without_values() })
    }

    /// Whether the table is printed, which a plot alone stands in for.
    fn prints(&self) -> bool {
        self.plot.is_none() || self.json || self.csv || self.bfile || self.summary
    }

    /// Whether a graph is shown by its vertices, rather than like any game of one number.
    fn lists_vertices(&self) -> bool {
        let reshaped = self.piles.is_some_and(|piles| piles != 1) || self.rows.is_some() || self.fold.is_some();
        !(reshaped || self.summary || self.bfile || self.plot.is_some())
    }

    /// The genus of each heap, where the output has a place for it.
    fn genera(&self, solver: &mut Solver, table: &Table) -> Result<Vec<Option<Genus>>> {
        let lists_values = self.prints() && !(self.summary || self.losing || self.bfile || self.fold.is_some());
        let (&[to @ ..=LONGEST_WITH_GENUS], true) = (table.limits(), self.options.misere && lists_values) else {
            return Ok(Vec::new());
        };
        if !self.options.sweep()?.is_empty() || !matches!(solver.arity(), Arity::Fixed(1) | Arity::OneOrTwo) {
            return Ok(Vec::new());
        }
        match Genus::of_heaps(solver, to) {
            Err(error) if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory) => {
                output::note(format_args!("the genus is left out: {error}"));
                Ok(Vec::new())
            }
            genera => genera,
        }
    }

    /// Every combination of the constants that sweep: one empty combination if none does.
    fn combinations(&self) -> Result<Vec<Vec<(String, i64)>>> {
        let mut combinations = vec![Vec::new()];
        for (name, range) in self.options.sweep()? {
            let extend = |earlier: &Vec<(String, i64)>| {
                range.clone().map(|value| [&earlier[..], &[(name.clone(), value)]].concat()).collect::<Vec<_>>()
            };
            combinations = combinations.iter().flat_map(extend).collect();
        }
        Ok(combinations)
    }

    /// Refuses a sweep whose tables, each as large as the first, would not fit together.
    fn fit_sweep(&self, first: &Table, tables: u64) -> Result<()> {
        let (megabytes, bytes) = (self.options.budget.memory, first.bytes().max(1));
        let room = megabytes.saturating_mul(1 << 20) / bytes;
        if tables <= room.max(1) {
            return Ok(());
        }
        let message = format!("{tables} tables would outgrow the memory budget of {megabytes} MB; {room} would fit");
        Err(Error::new(ErrorKind::Memory, message))
    }
}

pub(crate) fn run(mut arguments: Arguments) -> Result<ExitCode> {
    let combinations = arguments.combinations()?;
    let format = arguments.plot.as_deref().map(plot::Format::of).transpose()?;
    let (mut sheets, mut name, mut period) = (Vec::new(), String::new(), None);
    for constants in &combinations {
        let place = |error: Error| if constants.is_empty() { error } else { error.at(label(constants)) };
        let mut solver = arguments.open(constants).map_err(place)?;
        match GraphTable::of(&mut solver)? {
            Some(graph) if arguments.lists_vertices() => return write_graph(&arguments, &solver, &graph),
            Some(graph) => arguments.to = arguments.to.or_else(|| graph.rows().last().map(|row| row.vertex())),
            None if arguments.dot => {
                let hint = "it takes graph:FILE and geography:FILE; --plot draws other games";
                return Err(Error::input(format!("--dot cannot draw {}", solver.name())).with_hint(hint));
            }
            None => {}
        }
        let extent = arguments.extent(&solver)?;
        let table = Table::over(&mut solver, &extent).map_err(place)?;
        arguments.fit_sweep(&table, combinations.len() as u64)?;
        solver.name().clone_into(&mut name);
        if format.is_some() && constants.is_empty() {
            period = period_of(&mut solver, &table)?;
        }
        sheets.push(Sheet { constants: constants.clone(), genera: arguments.genera(&mut solver, &table)?, table });
    }
    if arguments.checkpoint.as_ref().is_some_and(|path| !path.exists()) {
        output::note(format_args!("no checkpoint was written, since {name} needs none"));
    }
    let mut out = output::stdout();
    if let (Some(path), Some(format)) = (&arguments.plot, format) {
        let plot = match &sheets[0] {
            Sheet { constants, table, .. } if constants.is_empty() => {
                Plot::new(&name, table, period.as_ref(), arguments.fold.map(|fold| fold as usize))?
            }
            _ => Plot::of_sweep(&name, &sheets),
        };
        write_whole(path, |file| Ok(file.write_all(&plot.bytes(format))?))?;
        if !arguments.prints() {
            writeln!(out, "Wrote {}", path.display())?;
        }
    }
    if arguments.prints() {
        write(&mut out, &arguments, &name, &sheets)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write_graph(arguments: &Arguments, solver: &Solver, graph: &GraphTable) -> Result<ExitCode> {
    let wanted = |row: &VertexRow| {
        arguments.to.is_none_or(|to| row.vertex() <= to) && (!arguments.losing || row.outcome() == Outcome::Loss)
    };
    let (mut out, rows) = (output::stdout(), || graph.rows().filter(wanted));
    match arguments {
        Arguments { dot: true, .. } => graph.write_dot(&mut out)?,
        Arguments { json: true, .. } => graph::write_json(&mut out, solver.name(), solver.convention(), rows)?,
        Arguments { csv: true, .. } => graph::write_csv(&mut out, rows())?,
        _ => graph::write_text(&mut out, rows)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write(out: &mut impl Write, arguments: &Arguments, game: &str, sheets: &[Sheet]) -> Result<()> {
    let budget = Budget::default().with_megabytes(arguments.options.budget.memory);
    let losing = arguments.losing || sheets[0].table.limits().len() > 2;
    match arguments {
        Arguments { summary: true, json: true, .. } => summary::write_json(out, game, sheets, &budget),
        Arguments { summary: true, csv: true, .. } => columns::write_histograms(out, sheets, &budget),
        Arguments { summary: true, .. } => summary::write_text(out, game, sheets, &budget),
        Arguments { json: true, .. } => report::write_each(out, sheets, |sheet| {
            Ok(TableReport::new(game, &sheet.table, losing).with_genera(&sheet.genera))
        }),
        Arguments { csv: true, .. } => columns::write_csv(out, sheets, arguments.losing),
        Arguments { bfile: true, .. } => columns::write_bfile(out, &sheets[0].table, losing),
        _ if losing => text::write_losing(out, game, sheets),
        _ if !sheets[0].genera.is_empty() => text::write_genera(out, game, &sheets[0]),
        _ => text::write_values(out, game, sheets, arguments.fold),
    }
}
