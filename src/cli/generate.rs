//! `grundy gen`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use grundy::judge::{Generator, Inputs, Judge, Limits, Problem};
use grundy::{Error, ErrorKind, Result, Solver, write_whole};

use crate::interrupt;
use crate::judge::FormatOptions;
use crate::options::{ConjectureOption, GameOptions, size};
use crate::output::{self, note};
use crate::report::caveat;

const EXAMPLES: &str = "\
Examples:
  grundy gen problem.py --size small --seed 3
  grundy gen problem.py --out test --for oj
  grundy gen nim --format cases --cases 5 --piles 4 --max 20
  grundy gen nim --format updates --piles 1e5 --queries 1e5 --max 1e18 --seed 7 > big.in
  grundy gen sub:1,3,9 --format pairs --cases 1000 --out tests --files 20

A problem file has its own limits. For a format each count is 10 unless a flag says otherwise, and one position may
take 10 seconds to solve, or --timeout.";

#[derive(clap::Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub(crate) struct LimitOptions {
    /// The number of cases, or of pairs
    #[arg(long, value_name = "T", value_parser = size)]
    pub(crate) cases: Option<u64>,
    /// The most numbers in a position
    #[arg(long, value_name = "N", value_parser = size)]
    piles: Option<u64>,
    /// The number of updates
    #[arg(long, value_name = "Q", value_parser = size)]
    queries: Option<u64>,
    /// The smallest number [default: 1]
    #[arg(long, value_name = "A", value_parser = size)]
    min: Option<u64>,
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
        let min = self.min.unwrap_or(1);
        let limits = Limits::default()
            .with_cases(self.cases.unwrap_or(cases))
            .with_piles(self.piles.unwrap_or(length))
            .with_queries(self.queries.unwrap_or(length))
            .with_min(min)
            .with_seed(self.seed);
        self.max.or(is_guessed.then_some(min.max(1_000_000_000))).into_iter().fold(limits, Limits::with_max)
    }

    /// The cases and the seed, which are all that applies to a problem file.
    pub(crate) fn of_problem(&self, conjecture: &ConjectureOption) -> Result<(Option<u64>, u64)> {
        let flags = [("piles", self.piles), ("queries", self.queries), ("min", self.min), ("max", self.max)];
        if let Some((flag, _)) = flags.iter().find(|(_, value)| value.is_some()) {
            return Err(Error::input(format!(
                "a problem file has its limits in its readers, so --{flag} does not apply"
            ))
            .with_hint("write the bound as a constant, which --set can change, or choose a layout with --format"));
        }
        if conjecture.conjecture {
            return Err(Error::input("the questions of a problem file are answered only by exact search")
                .with_hint("leave out --conjecture, or choose a layout with --format"));
        }
        if self.cases == Some(0) {
            return Err(Error::input("--cases must be at least 1"));
        }
        Ok((self.cases, self.seed))
    }
}

/// Write a test input, about half of it losing positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A problem file, a rule file, or a name from `grundy games`
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    #[command(flatten)]
    format: FormatOptions,
    /// For a problem file: within reach of exact search, or at the limits [default: large]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "format")]
    size: Option<Size>,
    /// Write numbered .in and .ans files into this folder, the smallest first
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many tests --out writes
    #[arg(long, value_name = "K", default_value_t = 10, requires = "out", value_parser = crate::options::size_in::<u64>(1..=9999))]
    files: u64,
    /// Name the files of --out as this tool expects them
    #[arg(long = "for", value_name = "TOOL", value_enum, ignore_case = true, requires = "out")]
    tool: Option<Tool>,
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Size {
    Small,
    Large,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Tool {
    /// online-judge-tools: random-01.in and random-01.out
    Oj,
    /// A problem package: data/sample/01.in and .ans, and the rest in data/secret
    Kattis,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let request = arguments.options.request(arguments.game.as_deref())?;
    match arguments.format.problem(&request, &arguments.options.settings(None))? {
        Some(problem) => generate_for_problem(&arguments, &problem),
        None if arguments.size.is_some() => {
            let error = Error::input("--size is for a problem file, whose `main` reads with the readers");
            Err(arguments.format.advise(error.with_hint("for a game, give limits such as --piles and --max"), &request))
        }
        None => generate_for_format(&arguments).map_err(|error| arguments.format.advise(error, &request)),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn generate_for_problem(arguments: &Arguments, problem: &Problem) -> Result<()> {
    let (cases, seed) = arguments.limits.of_problem(&arguments.conjecture)?;
    let mut inputs = cases.into_iter().fold(Inputs::new(problem)?, Inputs::with_cases);
    let Some(folder) = &arguments.out else {
        let drawn = if arguments.size == Some(Size::Small) { inputs.small(seed) } else { inputs.large(seed) }?;
        drawn.shortfall().into_iter().for_each(|why| note(format_args!("the input is not at the limits: {why}")));
        let mut out = output::unbuffered_stdout();
        out.write_all(drawn.text().as_bytes())?;
        return Ok(out.flush()?);
    };
    let (mut shortfall, mut unanswered) = (None, 0);
    for (index, [input, answers]) in (0..).zip(prepare_folder(arguments, folder)?) {
        let drawn = match arguments.size {
            Some(Size::Small) => inputs.small(seed.wrapping_add(index)),
            Some(Size::Large) => inputs.large(seed.wrapping_add(index)),
            None => inputs.in_series(index, arguments.files, seed),
        }?;
        shortfall = shortfall.or(drawn.shortfall().map(str::to_owned));
        unanswered += u64::from(drawn.output().is_none());
        write_whole(&input, |file| {
            file.write_all(drawn.text().as_bytes())?;
            match drawn.output() {
                Some(output) => write_whole(&answers, |file| Ok(file.write_all(output.as_bytes())?)),
                // Old answers must not stay beside a new input.
                None if answers.symlink_metadata().is_ok() => Ok(fs::remove_file(&answers)?),
                None => Ok(()),
            }
        })?;
    }
    note(format_args!("wrote {} tests to {}", arguments.files, folder.display()));
    shortfall.into_iter().for_each(|why| note(format_args!("some are not at the limits: {why}")));
    if unanswered > 0 {
        note(format_args!("{unanswered} of them are beyond a short search, and have no file of answers"));
    }
    Ok(())
}

fn generate_for_format(arguments: &Arguments) -> Result<()> {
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
        Some(folder) => write_folder(arguments, folder, &generator, &mut solver)?,
        None => {
            if !generator.is_balanced() {
                note(format_args!("these limits are beyond the solver, so no position is lost on purpose; {remedy}"));
            }
            generator.write(&mut solver, output::unbuffered_stdout())?;
        }
    }
    if let Some(caveat) = caveat(solver.evidence()) {
        note(format_args!("some outcomes are {caveat}"));
    }
    Ok(())
}

/// The files of each input and of its answers, whose folders it makes. From here on a signal waits for the files.
fn prepare_folder(arguments: &Arguments, folder: &Path) -> Result<Vec<[PathBuf; 2]>> {
    let digits = arguments.files.to_string().len().max(2);
    let names = |number: u64| {
        let (stem, answers) = match arguments.tool {
            None => ("", "ans"),
            Some(Tool::Oj) => ("random-", "out"),
            Some(Tool::Kattis) if number == 1 && arguments.files > 1 => ("data/sample/", "ans"),
            Some(Tool::Kattis) => ("data/secret/", "ans"),
        };
        ["in", answers].map(|ending| folder.join(format!("{stem}{number:0digits$}.{ending}")))
    };
    let names: Vec<[PathBuf; 2]> = (1..=arguments.files).map(names).collect();
    if let Some(taken) = names.iter().flatten().find(|path| !arguments.force && path.symlink_metadata().is_ok()) {
        return Err(Error::input(format!("{} exists, so nothing was written", taken.display()))
            .with_hint("choose another folder, or replace the files with --force"));
    }
    for folder in names.iter().take(2).filter_map(|[input, _]| input.parent()) {
        fs::create_dir_all(folder)
            .map_err(|error| Error::from(error).at(format_args!("cannot make {}", folder.display())))?;
    }
    interrupt::wait_for_clean_up();
    Ok(names)
}

fn write_folder(arguments: &Arguments, folder: &Path, generator: &Generator, solver: &mut Solver) -> Result<()> {
    let (count, judge): (u64, Judge) = (arguments.files, arguments.format.judge());
    for (index, [input, answers]) in (0..).zip(prepare_folder(arguments, folder)?) {
        // Both are complete before either is renamed, so that a failure cannot pair an input with old answers.
        write_whole(&input, |file| {
            let draft = tempfile::NamedTempFile::new_in(folder)?;
            match generator.in_series(index, count).write(solver, draft.as_file()) {
                // The smallest limits may hold no position of the game.
                Err(error) if error.kind() == ErrorKind::Input => {
                    generator.in_series(index, 0).write(solver, File::create(draft.path())?)?;
                }
                written => written?,
            }
            io::copy(&mut draft.reopen()?, file)?;
            write_whole(&answers, |file| judge.run(solver, draft.reopen()?, file))
        })?;
    }
    note(format_args!("wrote {count} tests to {}", folder.display()));
    Ok(())
}
