//! `grundy table`.

mod columns;
mod report;
mod summary;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use grundy::survey::{Extent, Table};
use grundy::{Arity, Budget, Error, ErrorKind, Result, Solver};

use crate::interrupt;
use crate::options::{GameOptions, USUAL_TIME, size};
use crate::output::{self, json_line};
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

/// List the Grundy value of every position up to a size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// The largest number in a position, such as 100 or 10^6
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
    /// Save the table of a take-and-break game here as it grows and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "misere")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    options: GameOptions,
}

/// A table, and the constants of a sweep that it was computed with.
pub(crate) struct Sheet {
    pub(crate) constants: Vec<(String, i64)>,
    pub(crate) table: Table,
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
        let built_in_piles = solver.rule().is_none() && solver.arity() == Arity::Fixed(1) && solver.noun() == "pile";
        if built_in_piles && !self.options.misere {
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
        let shows_values = !self.losing && (numbers <= 2 || self.summary || self.csv);
        Ok(if shows_values { extent } else { extent.without_values() })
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

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let combinations = arguments.combinations()?;
    let (mut sheets, mut name) = (Vec::new(), String::new());
    for constants in &combinations {
        let place = |error: Error| if constants.is_empty() { error } else { error.at(label(constants)) };
        let mut solver = arguments.open(constants).map_err(place)?;
        let extent = arguments.extent(&solver)?;
        let table = Table::over(&mut solver, &extent).map_err(place)?;
        arguments.fit_sweep(&table, combinations.len() as u64)?;
        solver.name().clone_into(&mut name);
        sheets.push(Sheet { constants: constants.clone(), table });
    }
    let mut out = output::stdout();
    write(&mut out, &arguments, &name, &sheets)?;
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
        Arguments { json: true, .. } => {
            report::write_each(out, sheets, |sheet| Ok(TableReport::new(game, &sheet.table, losing)))
        }
        Arguments { csv: true, .. } => columns::write_csv(out, sheets, arguments.losing),
        Arguments { bfile: true, .. } => columns::write_bfile(out, &sheets[0].table, losing),
        _ if losing => text::write_losing(out, game, sheets),
        _ => text::write_values(out, game, sheets, arguments.fold),
    }
}
