//! `grundy judge`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grundy::judge::{Format, Judge, Words};
use grundy::{Error, Outcome, Result};

use crate::options::{ConjectureOption, GameOptions, USUAL_TIME};
use crate::output::note;
use crate::report::caveat;

const EXAMPLES: &str = "\
Examples:
  grundy judge nim input.txt
  grundy judge sub:1,3,9 --format pairs < input.txt
  grundy judge nim --format updates --words Alice,Bob input.txt

Each answer may take 60 seconds unless --timeout says otherwise.";

/// Parses `--format`, and lists the layouts in the help.
pub(crate) fn format_parser() -> impl TypedValueParser<Value = Format> {
    let describe =
        |format: &Format| PossibleValue::new(format.name()).help(format!("{} [{}]", format.layout(), format.words()));
    PossibleValuesParser::new(Format::ALL.iter().map(describe)).try_map(|name| name.parse::<Format>())
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct FormatOptions {
    /// The layout of the input
    #[arg(long, value_name = "F", default_value = "cases", value_parser = format_parser(), ignore_case = true)]
    pub(crate) format: Format,
    /// What to print when the player to move wins and loses; a third word is for draws, and `\,` is a comma in a word
    #[arg(long, value_name = "WIN,LOSE", allow_hyphen_values = true)]
    pub(crate) words: Option<Words>,
}

impl FormatOptions {
    pub(crate) fn judge(&self) -> Judge {
        self.words.iter().for_each(note_third_word);
        Judge::new(self.format).with_words(self.words.clone().unwrap_or_else(|| self.format.words()))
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
    /// A name from `grundy games`, or a rule file
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// The input [default: stdin]
    #[arg(value_name = "FILE")]
    file: Option<String>,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let (game, files) = arguments.options.split(arguments.game.as_deref(), arguments.file.as_slice());
    let mut solver = arguments.conjecture.apply(arguments.options.open(game, USUAL_TIME)?)?;
    let (mut judge, out) = (arguments.format.judge(), crate::output::unbuffered_stdout());
    let result = match files[..] {
        [] | ["-"] => {
            if io::stdin().is_terminal() {
                note(format_args!("type the input: {}", arguments.format.format.layout()));
                judge = judge.interactive();
            }
            judge.run(&mut solver, io::stdin().lock(), out)
        }
        [path] => {
            let file = File::open(path).map_err(|error| Error::from(error).at(format_args!("cannot read {path}")))?;
            judge.run(&mut solver, file, out).map_err(|error| error.at(path))
        }
        _ => Err(Error::input("--moves stands in place of GAME, so give only one of them")),
    };
    if let Some(caveat) = caveat(solver.evidence()) {
        note(format_args!("some answers are {caveat}"));
    }
    result.map(|()| ExitCode::SUCCESS)
}
