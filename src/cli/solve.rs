//! `grundy solve`.

use std::io::Write;
use std::process::ExitCode;

use grundy::{Move, Result};

use crate::options::{ConjectureOption, GameOptions, PositionArguments, required_position, size};
use crate::output::{self, json_line, wrapped};
use crate::report::{VerdictReport, write_verdict};

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5 --explain
  grundy solve nim 1 1 1 --misere
  grundy solve sub:1,3,9 1000000000000000000000 7 --all
  grundy solve wythoff 3 5 + 4 7 --json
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
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "all", value_parser = limit)]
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

fn limit(text: &str) -> Result<usize, String> {
    let limit = u32::try_from(size(text)?).ok().filter(|&limit| limit > 0);
    limit.map(|limit| limit as usize).ok_or_else(|| format!("expected a number from 1 to {}", u32::MAX))
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let (solver, text) = arguments.position.open(&arguments.options)?;
    let mut solver = arguments.conjecture.apply(solver)?;
    let position = required_position(&mut solver, &text)?;
    let verdict =
        if arguments.all { solver.solve_all(&position, arguments.limit)? } else { solver.solve(&position)? };
    // An explanation that runs out of budget must not take the answer with it.
    let explanation = arguments.explain.then(|| solver.explain(&position, &verdict)).transpose();
    let paragraphs = explanation.as_ref().ok().cloned().flatten();

    let mut out = output::stdout();
    if arguments.json {
        let mut report = VerdictReport::from(&verdict);
        report.explanation = paragraphs;
        json_line(&mut out, &report)?;
    } else {
        let describe = |played: &Move| {
            let board = solver.draw(&position, played.component(), Some(played)).unwrap_or_default();
            board.lines().fold(solver.describe(&position, played), |words, row| words + "\n    " + row)
        };
        write_verdict(&mut out, &verdict, solver.convention(), describe)?;
        for paragraph in paragraphs.unwrap_or_default() {
            writeln!(out, "\n{}", wrapped(&paragraph))?;
        }
    }
    out.flush()?;
    explanation.map(|_| ExitCode::SUCCESS).map_err(|error| error.at("cannot explain the answer"))
}
