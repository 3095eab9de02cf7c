//! `grundy judge`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grundy::api::GameRequest;
use grundy::judge::{Format, Judge, Problem, Words};
use grundy::{Error, ErrorKind, Outcome, Result, Settings};

use crate::options::{ConjectureOption, GameOptions, USUAL_TIME};
use crate::output::note;
use crate::report::caveat;

const EXAMPLES: &str = "\
Examples:
  grundy judge problem.py input.txt
  grundy judge problem.py --validate < input.txt
  grundy judge nim input.txt
  grundy judge sub:1,3,9 --format pairs < input.txt
  grundy judge nim --format updates --words Alice,Bob input.txt

Each answer, or the whole input of a problem file, may take 60 seconds unless --timeout says otherwise.";

/// Parses `--format`, and lists the layouts in the help.
pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    let describe =
        |format: &Format| PossibleValue::new(format.name()).help(format!("{} [{}]", format.layout(), format.words()));
    PossibleValuesParser::new(Format::ALL.iter().map(describe)).try_map(|name| name.parse::<Format>())
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct FormatOptions {
    /// The layout of the input [default: that of a problem file's `main`, or else cases]
    #[arg(long, value_name = "F", value_parser = format_parser(), ignore_case = true)]
    format: Option<Format>,
    /// What to print when the player to move wins and loses; a third word is for draws, and `\,` is a comma in a word
    #[arg(long, value_name = "WIN,LOSE", allow_hyphen_values = true)]
    pub(crate) words: Option<Words>,
}

impl FormatOptions {
    pub(crate) fn format(&self) -> Format {
        self.format.unwrap_or(Format::Cases)
    }

    /// The game as a problem, if it is a problem file and no `--format` makes a plain rule of it.
    pub(crate) fn problem(&self, request: &GameRequest, settings: &Settings) -> Result<Option<Problem>> {
        let problem = if self.format.is_none() { request.problem(settings)? } else { None };
        if problem.is_some() && self.words.is_some() {
            return Err(Error::input("a problem file prints its own words")
                .with_hint("leave out --words, or choose a layout with --format"));
        }
        Ok(problem)
    }

    /// Adds advice to the error of a rule whose `main` was passed over because it does not use the readers.
    pub(crate) fn advise(&self, error: Error, request: &GameRequest) -> Error {
        let rule = request.rule(&Settings::default()).ok().flatten().filter(|_| self.format.is_none());
        match rule.and_then(|rule| rule.advice_on_main()).filter(|_| error.kind() == ErrorKind::Input) {
            Some(advice) => {
                error.with_hint(format!("the file's `main` was not run, since it reads by itself; {advice}"))
            }
            None => error,
        }
    }

    pub(crate) fn judge(&self) -> Judge {
        self.words.iter().for_each(note_third_word);
        Judge::new(self.format()).with_words(self.words.clone().unwrap_or_else(|| self.format().words()))
    }
}

/// Says how three words were understood, since they may be two of which one holds a comma.
pub(crate) fn note_third_word(words: &Words) {
    let [win, lose, draw] = [Outcome::Win, Outcome::Loss, Outcome::Draw].map(|outcome| words.word(outcome));
    if !["draw", "tie"].contains(&draw.to_lowercase().as_str()) {
        note(format_args!(
            r"the words are `{win}` for a win, `{lose}` for a loss and `{draw}` for a draw; a comma in a word is written `\,`"
        ));
    }
}

/// Answer an online judge's input, in its own output format
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A name from `grundy games`, a rule file or a problem file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// The input [default: stdin]
    #[arg(value_name = "FILE")]
    file: Option<String>,
    #[command(flatten)]
    format: FormatOptions,
    /// Only check the input against the readers and assertions of a problem file, with no search
    #[arg(long, conflicts_with = "format")]
    validate: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let (game, files) = arguments.options.split(arguments.game.as_deref(), arguments.file.as_slice());
    let path = match files[..] {
        [] | ["-"] => None,
        [path] => Some(path),
        _ => return Err(Error::input("--moves stands in place of GAME, so give only one of them")),
    };
    let is_typed = path.is_none() && io::stdin().is_terminal();
    // The time of a problem file is for its whole input, so none applies while someone types that.
    let (request, settings) =
        (arguments.options.request(game)?, arguments.options.settings(USUAL_TIME.filter(|_| !is_typed)));
    match arguments.format.problem(&request, &settings)? {
        Some(problem) => judge_problem(problem, &arguments, path, is_typed)?,
        None if arguments.validate => {
            let error = Error::input("--validate is for a problem file, whose `main` reads with the readers");
            return Err(arguments.format.advise(error.with_hint("`grundy new NAME --problem` writes one"), &request));
        }
        None => {
            judge_format(&arguments, game, path, is_typed).map_err(|error| arguments.format.advise(error, &request))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Hands `read` the file at `path`, or else stdin.
fn with_input(path: Option<&str>, read: impl FnOnce(&mut dyn Read) -> Result<()>) -> Result<()> {
    let Some(path) = path else { return read(&mut io::stdin().lock()) };
    let mut file = File::open(path).map_err(|error| Error::from(error).at(format_args!("cannot read {path}")))?;
    read(&mut file).map_err(|error| error.at(path))
}

fn judge_problem(mut problem: Problem, arguments: &Arguments, path: Option<&str>, is_typed: bool) -> Result<()> {
    if is_typed {
        note(format_args!(
            "type the input that `main` reads, and end it with {}",
            crate::shell::Shell::OWN.end_of_input()
        ));
    }
    if arguments.validate {
        with_input(path, |input| problem.validate(input))?;
        note(format_args!("the input is valid"));
        return Ok(());
    }
    with_input(path, |input| problem.judge(input, crate::output::unbuffered_stdout()))
}

fn judge_format(arguments: &Arguments, game: Option<&str>, path: Option<&str>, is_typed: bool) -> Result<()> {
    let mut solver = arguments.conjecture.apply(arguments.options.open(game, USUAL_TIME)?)?;
    let mut judge = arguments.format.judge();
    if is_typed {
        note(format_args!("type the input: {}", arguments.format.format().layout()));
        judge = judge.interactive();
    }
    let result = with_input(path, |input| judge.run(&mut solver, input, crate::output::unbuffered_stdout()));
    if let Some(caveat) = caveat(solver.evidence()) {
        note(format_args!("some answers are {caveat}"));
    }
    result
}
