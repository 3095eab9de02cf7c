//! `grundy solve`.

use std::io::Write;
use std::process::ExitCode;

use grundy::api::{SolveReport, SolveRequest};
use grundy::{Move, Result};

use crate::options::{ConjectureOption, GameOptions, PositionArguments, USUAL_TIME, size_in};
use crate::output::{self, json_line, wrapped};
use crate::report::write_verdict;

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5 --explain
  grundy solve nim 1 1 1 --misere
  grundy solve sub:1,3,9 1000000000000000000000 7 --all
  grundy solve wythoff 3 5 + 4 7 --json
  grundy solve rule.py ++-+++ --player 2
  grundy solve rule.py -- -3 '(1, (2, 3))'
  grundy solve --moves '[n - k for k in (1, 3, 4) if k <= n]' 100

An answer may take 60 seconds unless --timeout says otherwise.";

/// Say who wins a position, its Grundy value and a winning move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// List every winning move, up to --limit
    #[arg(long)]
    all: bool,
    /// The most moves that --all lists
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "all", value_parser = size_in::<usize>(1..=u32::MAX.into()))]
    limit: usize,
    /// Say why
    #[arg(long)]
    explain: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let (game, position) = arguments.position.read(&arguments.options)?;
    let mut request = SolveRequest::new(game, position);
    request.limit = arguments.all.then_some(arguments.limit);
    request.explain = arguments.explain;
    request.conjecture = arguments.conjecture.conjecture;
    let report = request.run(&arguments.options.settings(USUAL_TIME))?;

    let mut out = output::stdout();
    if arguments.json { json_line(&mut out, &report) } else { write(&mut out, &report) }?;
    out.flush()?;
    match report.explanation() {
        Some(Err(error)) => Err(error.clone().at("cannot explain the answer")),
        _ => Ok(ExitCode::SUCCESS),
    }
}

pub(crate) fn write(out: &mut impl Write, report: &SolveReport) -> Result<()> {
    let (solver, position) = (report.solver(), report.position());
    let describe = |played: &Move| {
        let board = solver.draw(position, played.component(), Some(played)).unwrap_or_default();
        board.lines().fold(solver.describe(position, played), |words, row| words + "\n    " + row)
    };
    write_verdict(out, report.verdict(), solver.convention(), position.player(), describe)?;
    for paragraph in report.explanation().and_then(Result::ok).unwrap_or_default() {
        writeln!(out, "\n{}", wrapped(paragraph))?;
    }
    Ok(())
}
