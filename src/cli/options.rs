//! The arguments that several commands share.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use grundy::{Arity, Budget, Convention, Entry, Error, Number, Position, Result, Rule, Settings, Solver, Utf8};

use crate::{interrupt, progress};

/// The time for one answer where a command has no default of its own.
pub(crate) const USUAL_TIME: Option<Duration> = Some(Duration::from_secs(60));

/// The most combinations of constants in a sweep.
const LARGEST_SWEEP: u64 = 1000;
/// The most bytes of a position on standard input.
const LONGEST_POSITION: u64 = 256 << 20;

#[derive(Args, Clone)]
#[command(next_help_heading = "Budget", about = None, long_about = None)]
pub(crate) struct BudgetOptions {
    /// Give up on an answer after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// The most memory for tables and searches
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) memory: u64,
    /// How many threads may run [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(crate) threads: Option<u16>,
}

impl BudgetOptions {
    /// The budget, with progress and Ctrl-C wired in. `default_time` applies without `--timeout`.
    pub(crate) fn budget(&self, default_time: Option<Duration>) -> Budget {
        let mut budget = Budget::default().with_megabytes(self.memory).with_cancellation(interrupt::cancellation());
        if let Some(time) = self.timeout.or(default_time) {
            budget = budget.with_time(time);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads.into());
        }
        progress::observe(budget)
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "expected a positive number of seconds, up to 10^19".to_owned())
}

/// Reads a size as contest statements write it: `100000`, `100_000`, `1e5`, `10^5` or `2*10^5`.
pub(crate) fn size(text: &str) -> Result<u64, String> {
    let digits = |text: &str| text.replace('_', "").parse::<Number>().map_err(|error| error.to_string());
    let too_large = || "it is larger than 2^64 - 1".to_owned();
    let small = |text: &str| digits(text)?.to_u64().ok_or_else(too_large);
    let (factor, base, exponent) = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((left, exponent)), _) => left.split_once('*').map_or(("1", left, exponent), |(a, b)| (a, b, exponent)),
        (_, Some((factor, exponent))) if factor.starts_with(|first: char| first.is_ascii_digit()) => {
            (factor, "10", exponent)
        }
        _ => return small(text),
    };
    let exponent = u32::try_from(small(exponent)?).map_err(|_| too_large())?;
    let factor = small(factor)?;
    small(base)?.checked_pow(exponent).and_then(|power| power.checked_mul(factor)).ok_or_else(too_large)
}

/// One `--set`.
#[derive(Clone)]
pub(crate) enum Constant {
    Fixed(String, String),
    Sweep(String, RangeInclusive<i64>),
}

fn constant(text: &str) -> Result<Constant, String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as K=5, or a sweep such as K=2..9")?;
    let Some((first, last)) = value.split_once("..") else {
        return Ok(Constant::Fixed(name.trim().to_owned(), value.trim().to_owned()));
    };
    match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(Constant::Sweep(name.trim().to_owned(), first..=last)),
        _ => Err("a sweep runs from one whole number up to another, such as K=2..9".to_owned()),
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Game", about = None, long_about = None)]
pub(crate) struct GameOptions {
    /// Whoever cannot move wins
    #[arg(long)]
    pub(crate) misere: bool,
    /// In place of GAME: a Python expression for the moves, such as '[n - k for k in (1, 3, 9) if k <= n]'
    #[arg(long, value_name = "EXPR")]
    pub(crate) moves: Option<String>,
    /// Replace a constant of a rule file; `table` and `discover` also take a sweep such as K=2..9
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = constant)]
    pub(crate) constants: Vec<Constant>,
    /// The vertices of a graph file are numbered from 0
    #[arg(long)]
    pub(crate) zero_based: bool,
    #[command(flatten)]
    pub(crate) budget: BudgetOptions,
}

impl GameOptions {
    /// The settings that the flags describe, without the constants of a sweep.
    pub(crate) fn settings(&self, default_time: Option<Duration>) -> Settings {
        let convention = if self.misere { Convention::Misere } else { Convention::Normal };
        let mut settings =
            Settings::default().with_convention(convention).with_budget(self.budget.budget(default_time));
        for constant in &self.constants {
            if let Constant::Fixed(name, value) = constant {
                settings = settings.with_constant(name, value);
            }
        }
        if self.zero_based { settings.with_zero_based_vertices() } else { settings }
    }

    /// The constants that sweep, with their ranges.
    pub(crate) fn sweep(&self) -> Result<Vec<(String, RangeInclusive<i64>)>> {
        let (mut sweep, mut combinations) = (Vec::new(), 1_u64);
        for constant in &self.constants {
            if let Constant::Sweep(name, range) = constant {
                combinations = combinations.saturating_mul(range.end().abs_diff(*range.start()).saturating_add(1));
                sweep.push((name.clone(), range.clone()));
            }
        }
        if combinations > LARGEST_SWEEP {
            return Err(Error::input(format!("a sweep may have at most {LARGEST_SWEEP} combinations of constants")));
        }
        Ok(sweep)
    }

    /// Opens GAME, or `--moves` in its place, with `settings`.
    pub(crate) fn open_with(&self, game: Option<&str>, settings: &Settings) -> Result<Solver> {
        match (game, &self.moves) {
            (Some(game), None) => Solver::open(game, settings),
            (None, Some(moves)) => Solver::from_rule(&Rule::from_moves(moves)?, settings),
            (Some(_), Some(_)) => Err(Error::input("--moves stands in place of GAME, so give only one of them")),
            (None, None) => {
                Err(Error::input("no game was named").with_hint("try `nim`; `grundy games` lists them all"))
            }
        }
    }

    /// Opens the game for a command that takes no sweep.
    pub(crate) fn open(&self, game: Option<&str>, default_time: Option<Duration>) -> Result<Solver> {
        if let Some((name, range)) = self.sweep()?.first() {
            let hint = format!("give one value, such as --set {name}={}", range.start());
            return Err(Error::input("only `table` and `discover` sweep over a constant").with_hint(hint));
        }
        self.open_with(game, &self.settings(default_time))
    }

    /// Tells GAME from the arguments after it: with `--moves`, what looks like GAME is the first of those.
    pub(crate) fn split<'a>(&self, game: Option<&'a str>, rest: &'a [String]) -> (Option<&'a str>, Vec<&'a str>) {
        let (game, first) = if self.moves.is_some() { (None, game) } else { (game, None) };
        (game, first.into_iter().chain(rest.iter().map(String::as_str)).collect())
    }
}

#[derive(Args, Clone)]
#[command(about = None, long_about = None)]
pub(crate) struct ConjectureOption {
    /// Where nothing proved gives an answer, use a discovered formula, labelled as conjectured
    #[arg(long)]
    pub(crate) conjecture: bool,
}

impl ConjectureOption {
    pub(crate) fn apply(&self, solver: Solver) -> Result<Solver> {
        if self.conjecture { grundy::discover::assume(solver) } else { Ok(solver) }
    }
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(crate) struct PositionArguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves", allow_negative_numbers = true)]
    pub(crate) game: Option<String>,
    /// Numbers separated by spaces or commas; `+` ends a component, and `-` reads them from stdin
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    pub(crate) position: Vec<String>,
}

impl PositionArguments {
    /// The game, and the text of the position.
    pub(crate) fn open(&self, options: &GameOptions) -> Result<(Solver, String)> {
        let (game, words) = options.split(self.game.as_deref(), &self.position);
        let solver = options.open(game, USUAL_TIME)?;
        if words != ["-"] {
            return Ok((solver, words.join(" ")));
        }
        let mut bytes = Vec::new();
        Utf8::new(io::stdin().lock()).take(LONGEST_POSITION + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LONGEST_POSITION {
            return Err(Error::input("the position is longer than 256 MB").with_hint("`grundy judge` takes any length"));
        }
        Ok((solver, String::from_utf8_lossy(&bytes).into_owned()))
    }
}

/// Parses a position that must have a component.
pub(crate) fn required_position(solver: &mut Solver, text: &str) -> Result<Position> {
    let position = solver.parse(text)?;
    if position.components().is_empty() {
        let usual = if solver.arity() == Arity::Fixed(1) { "7" } else { "3 4" };
        let example = Entry::find(solver.name()).map_or(usual, Entry::example_position);
        return Err(
            Error::input("no position was given").with_hint(format!("put one after the game, such as `{example}`"))
        );
    }
    Ok(position)
}
