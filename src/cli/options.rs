//! The arguments that several commands share.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};
use grundy::api::GameRequest;
pub(crate) use grundy::api::{Constant, parse_size as size};
use grundy::{Budget, Error, ErrorKind, GraphLayout, Result, Settings, Solver, Utf8};

use crate::{interrupt, progress};

/// The time for one answer where a command has no default of its own.
pub(crate) const USUAL_TIME: Option<Duration> = Some(Duration::from_secs(60));

/// How much text from standard input may be held at once.
#[derive(Clone, Copy)]
pub(crate) struct TextLimit {
    megabytes_of_memory: u64,
}

impl TextLimit {
    const LONGEST: u64 = 256 << 20;

    /// Parsing copies the text, so it gets a quarter of the memory.
    pub(crate) fn bytes(self) -> u64 {
        self.megabytes_of_memory.saturating_mul(1 << 18).min(Self::LONGEST)
    }

    pub(crate) fn check(self, length: usize, what: &str) -> Result<()> {
        match self.bytes() {
            limit if length as u64 <= limit => Ok(()),
            Self::LONGEST => Err(Error::input(format!("{what} is longer than 256 MB"))),
            _ => {
                let message = format!("{what} would outgrow the memory budget of {} MB", self.megabytes_of_memory);
                Err(Error::new(ErrorKind::Memory, message))
            }
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Budget", about = None, long_about = None)]
pub(crate) struct BudgetOptions {
    /// Give up on an answer after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// The most memory for tables and searches
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = size_in::<u64>(1..=u64::MAX))]
    pub(crate) memory: u64,
    /// How many threads may run [default: one for each core]
    #[arg(long, value_name = "N", value_parser = size_in::<u16>(1..=256))]
    pub(crate) threads: Option<u16>,
}

impl BudgetOptions {
    pub(crate) fn text_limit(&self) -> TextLimit {
        TextLimit { megabytes_of_memory: self.memory }
    }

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
    let time = time.or_else(|| size(text).ok().map(Duration::from_secs));
    time.filter(|time| !time.is_zero()).ok_or_else(|| "expected a positive number of seconds, up to 10^19".to_owned())
}

/// Reads a number within `range`, as [`size`] does.
pub(crate) fn size_in<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<T> + Clone {
    move |text| {
        let number =
            Some(size(text)?).filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
        number.ok_or_else(|| Error::input(format!("expected a number from {} to {}", range.start(), range.end())))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Game", about = None, long_about = None)]
pub(crate) struct GameOptions {
    /// Whoever cannot move wins
    #[arg(long)]
    pub(crate) misere: bool,
    /// Where the two players have different moves, who moves first [default: 1]
    #[arg(long, value_name = "1|2", value_parser = size_in::<u8>(1..=2))]
    pub(crate) player: Option<u8>,
    /// In place of GAME: a Python expression for the moves, such as '[n - k for k in (1, 3, 9) if k <= n]'
    #[arg(long, value_name = "EXPR")]
    pub(crate) moves: Option<String>,
    /// Replace a constant of a rule file; `table` and `discover` also take a sweep such as K=2..9
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub(crate) constants: Vec<Constant>,
    /// The vertices of a graph file are numbered from 0
    #[arg(long)]
    pub(crate) zero_based: bool,
    /// How a graph file is laid out [default: by its extension, and otherwise counted]
    #[arg(long, value_name = "NAME", value_parser = layout_parser(), ignore_case = true)]
    pub(crate) layout: Option<String>,
    #[command(flatten)]
    pub(crate) budget: BudgetOptions,
}

fn layout_parser() -> PossibleValuesParser {
    PossibleValuesParser::new(
        GraphLayout::ALL.iter().map(|layout| PossibleValue::new(layout.name()).help(layout.description())),
    )
}

impl GameOptions {
    /// GAME, or `--moves` in its place, as the flags describe it.
    pub(crate) fn request(&self, game: Option<&str>) -> Result<GameRequest> {
        if game.is_some() && self.moves.is_some() {
            return Err(Error::input("--moves stands in place of GAME, so give only one of them"));
        }
        let mut request = GameRequest::default();
        request.game = game.map(str::to_owned);
        request.expression.clone_from(&self.moves);
        request.constants.clone_from(&self.constants);
        request.misere = self.misere;
        request.player_number = self.player;
        request.zero_based = self.zero_based;
        request.layout = self.layout.as_deref().map(str::parse).transpose()?;
        Ok(request)
    }

    /// What a request may use. `default_time` applies without `--timeout`.
    pub(crate) fn settings(&self, default_time: Option<Duration>) -> Settings {
        Settings::default().with_budget(self.budget.budget(default_time))
    }

    /// Opens the game for a command that takes no sweep.
    pub(crate) fn open(&self, game: Option<&str>, default_time: Option<Duration>) -> Result<Solver> {
        self.request(game)?.open(&self.settings(default_time))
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
        if self.conjecture { grundy::discover::assume(solver) } else { grundy::discover::with_proofs(solver) }
    }
}

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(crate) struct PositionArguments {
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves", allow_negative_numbers = true)]
    pub(crate) game: Option<String>,
    /// Numbers separated by spaces or commas; `+` ends a component, and `-` reads them from stdin. A rule may also
    /// take words and Python literals; put `--` before one that starts with a minus
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    pub(crate) position: Vec<String>,
}

impl PositionArguments {
    /// The game, and the text of the position.
    pub(crate) fn read(&self, options: &GameOptions) -> Result<(GameRequest, String)> {
        let (game, words) = options.split(self.game.as_deref(), &self.position);
        let game = options.request(game)?;
        if words != ["-"] {
            return Ok((game, words.join(" ")));
        }
        let mut bytes = Vec::new();
        let limit = options.budget.text_limit();
        Utf8::new(io::stdin().lock()).take(limit.bytes() + 1).read_to_end(&mut bytes)?;
        limit.check(bytes.len(), "the position").map_err(|error| error.with_hint("`grundy judge` takes any length"))?;
        Ok((game, String::from_utf8_lossy(&bytes).into_owned()))
    }
}
