//! `grundy period`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use grundy::api::{PeriodReport, PeriodRequest};
use grundy::{Budget, Error, ErrorKind, Period, Result, Settings, Utf8};

use crate::interrupt;
use crate::options::{Constant, GameOptions, USUAL_TIME, size};
use crate::output::{self, json_line};

const EXAMPLES: &str = "\
Examples:
  grundy period kayles dawson sub:2,5,7
  grundy period allbut:2,3,7 --json
  grundy period 0.354 --to 10^8 --checkpoint 0.354.grundy
  printf '0.%03o\\n' $(seq 1 511) | grundy period --to 10^5

Without --to, the search for each game ends at heap 10^7, or after 10 seconds unless --timeout says otherwise.
With --to it may take 60 seconds, and with --checkpoint as long as it needs.";

/// The most bytes of a list of games.
const LONGEST_LIST: u64 = 64 << 20;

/// Find the least period of a game's values, and prove it where a theorem allows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Games of one number; with none, they are read from stdin, one a line
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The largest heap to look at
    #[arg(long, value_name = "N", value_parser = size)]
    to: Option<u64>,
    /// Save the table in this file as it grows and on Ctrl-C, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["misere", "moves"])]
    checkpoint: Option<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

/// A game to search, and how to name it in an error. With `--moves` it has no name.
struct Job {
    game: Option<String>,
    place: Option<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let jobs = arguments.jobs()?;
    // Without an end, the search has a shorter time of its own. A checkpoint is for runs that are meant to be long.
    let time = USUAL_TIME.filter(|_| arguments.to.is_some() && arguments.checkpoint.is_none());
    let budget = arguments.options.budget.budget(time);
    let workers = budget.threads().min(jobs.len());
    let (threads, megabytes) = (budget.threads() / workers, arguments.options.budget.memory / workers as u64);
    let mut budget = budget.with_threads(threads).with_megabytes(megabytes.max(1));
    if workers > 1 {
        // One bar cannot show several tables, and the lines show the progress.
        budget = budget.with_progress(|_| {});
    }
    let mut settings = arguments.options.settings(None).with_budget(budget);
    if let Some(path) = &arguments.checkpoint {
        if jobs.len() > 1 {
            return Err(Error::input("a checkpoint holds one game, but several were named"));
        }
        interrupt::wait_for_clean_up();
        settings = settings.with_checkpoint(path);
    }

    let (next, failure) = (AtomicUsize::new(0), Mutex::new(None));
    let work = || -> Result<()> {
        while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            match arguments.search(job, &settings) {
                Ok(report) => arguments.print(&report)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    let mut failure = failure.lock().expect("no worker panics");
                    let code = output::fail(&job.place.iter().fold(error, Error::at));
                    // Bad input is the graver fault.
                    if *failure != Some(ExitCode::from(output::BAD_INPUT)) {
                        *failure = Some(code);
                    }
                }
            }
        }
        Ok(())
    };
    Budget::default().with_threads(workers).on_each_thread(work).into_iter().collect::<Result<()>>()?;
    Ok(failure.into_inner().expect("no worker panics").unwrap_or(ExitCode::SUCCESS))
}

impl Arguments {
    fn jobs(&self) -> Result<Vec<Job>> {
        if self.options.constants.iter().any(|constant| matches!(constant, Constant::Sweep(..))) {
            return Err(Error::input("only `table` and `discover` sweep over a constant"));
        }
        let several = self.games.len() > 1;
        let named = |game: &String| Job {
            game: Some(game.clone()),
            place: several.then(|| game.escape_debug().take(60).collect()),
        };
        let unnamed = || Ok(vec![Job { game: None, place: None }]);
        match &self.games[..] {
            [] if self.options.moves.is_some() || io::stdin().is_terminal() => return unnamed(),
            [] => {}
            [only] if only == "-" => {}
            games => return Ok(games.iter().map(named).collect()),
        }
        let mut bytes = Vec::new();
        Utf8::new(io::stdin().lock()).take(LONGEST_LIST + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LONGEST_LIST {
            return Err(Error::input("the list of games is longer than 64 MB"));
        }
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let is_blank = |character: char| character.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(character);
        let lines = (1..).zip(text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)));
        let jobs: Vec<Job> = lines
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(number, line)| Job { game: Some(line.to_owned()), place: Some(format!("line {number}")) })
            .collect();
        if jobs.is_empty() { unnamed() } else { Ok(jobs) }
    }

    fn search(&self, job: &Job, settings: &Settings) -> Result<PeriodReport> {
        let mut request = PeriodRequest::new(self.options.request(job.game.as_deref())?);
        request.to = self.to;
        request.run(settings)
    }

    fn print(&self, report: &PeriodReport) -> Result<()> {
        let mut out = output::stdout();
        if self.json {
            json_line(&mut out, report)?;
        } else {
            let found = report.periodicity();
            writeln!(out, "{}: {}", report.game(), in_words(found.period(), found.checked_to()))?;
        }
        Ok(out.flush()?)
    }
}

fn in_words(period: Option<&Period>, checked_to: u64) -> String {
    let Some(period) = period else { return format!("no period found up to {checked_to}") };
    let saltus = if period.saltus() > 0 { format!(" with saltus {}", period.saltus()) } else { String::new() };
    let evidence = match period.theorem() {
        Some(theorem) => format!("proved by {theorem}"),
        None => format!("conjectured, not proved: checked up to {checked_to}"),
    };
    format!("period {}{saltus} from {}, {evidence}", period.length(), period.preperiod())
}
