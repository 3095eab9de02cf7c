//! `grundy gen`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use grundy::judge::{Generator, Judge, Limits};
use grundy::{Error, ErrorKind, Result, Solver, write_whole};

use crate::interrupt;
use crate::judge::FormatOptions;
use crate::options::{ConjectureOption, GameOptions, size};
use crate::output::note;
use crate::report::caveat;

const EXAMPLES: &str = "\
Examples:
  grundy gen nim --format cases --cases 5 --piles 4 --max 20
  grundy gen nim --format updates --piles 1e5 --queries 1e5 --max 1e18 --seed 7 > big.in
  grundy gen sub:1,3,9 --format pairs --cases 1000 --out tests --files 20

Each count is 10 unless a flag says otherwise. One position may take 10 seconds to solve, or --timeout.";

#[derive(clap::Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub(crate) struct LimitOptions {
    /// The number of cases, or of pairs
    #[arg(long, value_name = "T", value_parser = size)]
    cases: Option<u64>,
    /// The most numbers in a position
    #[arg(long, value_name = "N", value_parser = size)]
    piles: Option<u64>,
    /// The number of updates
    #[arg(long, value_name = "Q", value_parser = size)]
    queries: Option<u64>,
    /// The smallest number
    #[arg(long, value_name = "A", value_parser = size, default_value = "1")]
    min: u64,
    /// The largest number [default: 10^9 where a formula answers, and otherwise small]
    #[arg(long, value_name = "B", value_parser = size)]
    max: Option<u64>,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = size)]
    seed: u64,
}

impl LimitOptions {
    /// `cases` and `length` stand in for the counts that were not given. `is_guessed` says that a discovered formula
    /// answers for a rule, which then needs no small numbers.
    pub(crate) fn limits(&self, cases: u64, length: u64, is_guessed: bool) -> Limits {
        let limits = Limits::default()
            .with_cases(self.cases.unwrap_or(cases))
            .with_piles(self.piles.unwrap_or(length))
            .with_queries(self.queries.unwrap_or(length))
            .with_min(self.min)
            .with_seed(self.seed);
        self.max.or(is_guessed.then_some(self.min.max(1_000_000_000))).into_iter().fold(limits, Limits::with_max)
    }
}

/// Write a test input, about half of it losing positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    #[command(flatten)]
    format: FormatOptions,
    /// Write numbered .in and .ans files into this folder, the smallest first
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many tests --out writes
    #[arg(long, value_name = "K", default_value_t = 10, requires = "out", value_parser = crate::options::size_in::<u64>(1..=9999))]
    files: u64,
    /// Let --out replace files that exist
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let solver = arguments.options.open(arguments.game.as_deref(), Some(Duration::from_secs(10)))?;
    let mut solver = arguments.conjecture.apply(solver)?;
    let limits = arguments.limits.limits(10, 10, arguments.conjecture.conjecture && solver.rule().is_some());
    let generator = Generator::new(&mut solver, arguments.format.format(), &limits)?;
    let remedy = "lower --max, raise --timeout, or let a discovered formula answer with --conjecture";
    match &arguments.out {
        Some(_) if !generator.is_balanced() => {
            let message = "the answers at these limits are beyond the solver";
            return Err(Error::new(ErrorKind::Undecided, message).with_hint(remedy));
        }
        Some(folder) => write_folder(&arguments, folder, &generator, &mut solver)?,
        None => {
            if !generator.is_balanced() {
                note(format_args!("these limits are beyond the solver, so no position is lost on purpose; {remedy}"));
            }
            generator.write(&mut solver, crate::output::unbuffered_stdout())?;
        }
    }
    if let Some(caveat) = caveat(solver.evidence()) {
        note(format_args!("some outcomes are {caveat}"));
    }
    Ok(ExitCode::SUCCESS)
}

fn write_folder(arguments: &Arguments, folder: &Path, generator: &Generator, solver: &mut Solver) -> Result<()> {
    let (count, judge): (u64, Judge) = (arguments.files, arguments.format.judge());
    let digits = count.to_string().len().max(2);
    let names = |index: u64| ["in", "ans"].map(|ending| folder.join(format!("{:0digits$}.{ending}", index + 1)));
    if let Some(taken) = (0..count).flat_map(names).find(|path| !arguments.force && path.symlink_metadata().is_ok()) {
        return Err(Error::input(format!("{} exists, so nothing was written", taken.display()))
            .with_hint("choose another folder, or replace the files with --force"));
    }
    fs::create_dir_all(folder)
        .map_err(|error| Error::from(error).at(format_args!("cannot make {}", folder.display())))?;
    interrupt::wait_for_clean_up();
    for index in 0..count {
        let [input, answers] = names(index);
        // Both are complete before either is renamed, so that a failure cannot pair an input with old answers.
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        match generator.in_series(index, count).write(solver, draft.as_file()) {
            // The smallest limits may hold no position of the game.
            Err(error) if error.kind() == ErrorKind::Input => {
                generator.in_series(index, 0).write(solver, File::create(draft.path())?)?;
            }
            written => written?,
        }
        write_whole(&input, |file| {
            io::copy(&mut draft.reopen()?, file)?;
            write_whole(&answers, |file| judge.run(solver, draft.reopen()?, file))
        })?;
    }
    note(format_args!("wrote {count} tests to {}", folder.display()));
    Ok(())
}
