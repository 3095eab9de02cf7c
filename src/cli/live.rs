//! `grundy live`.

use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

use grundy::api::VerdictReport;
use grundy::{Error, ErrorKind, Evidence, Live, Number, Result};
use serde::Serialize;

use crate::options::{ConjectureOption, GameOptions, PositionArguments, USUAL_TIME};
use crate::output::{self, BAD_INPUT, json_line};
use crate::prompt::Prompt;
use crate::report::{caveat, write_verdict};

/// The `text` of a move repeats the whole position. For a longer one that would take far longer than the answer.
const MOST_REPEATED: usize = 100;

const COMMANDS: &str = "\
Commands, one a line, with components counted from 1:
  set I V       component I becomes V
  take I K      component I has K fewer
  push V        add a component at the end
  pop           remove the last component
  undo          reverse the last edit
  ask [L R]     solve the position, or components L to R
  moves [L R]   count the winning moves
  show          print the position
  quit";

const EXAMPLES: &str = "\
Examples:
  grundy live nim 3 4 5
  grundy live nim - --json < script.txt     the first line is the position";

/// Edit a position and ask about it, one command a line
#[derive(clap::Args)]
#[command(after_help = format!("{COMMANDS}\n\n{EXAMPLES}"))]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// Print each answer as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    options: GameOptions,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { position, json, conjecture, options } = arguments;
    let (game, words) = options.split(position.game.as_deref(), &position.position);
    let mut solver = conjecture.apply(options.open(game, USUAL_TIME)?)?;
    let (mut prompt, mut out, mut line_number) = (Prompt::new(options.budget.text_limit())?, output::stdout(), 0_u64);
    let position = if words == ["-"] {
        line_number += 1;
        solver.parse(&prompt.line("position> ", &mut out)?.unwrap_or_default()).map_err(|error| error.at("line 1"))?
    } else {
        solver.parse(&words.join(" "))?
    };
    let mut live = Live::new(solver, &position)?;
    drop(position);
    if prompt.is_terminal() {
        writeln!(out, "{COMMANDS}")?;
    }

    let mut exit = ExitCode::SUCCESS;
    while let Some(line) = prompt.line("> ", &mut out)? {
        line_number += 1;
        let command = line.split('#').next().unwrap_or_default();
        let mut words = command.split(|character: char| character.is_whitespace() || character == ',');
        let Some(verb) = words.find(|word| !word.is_empty()).map(str::to_ascii_lowercase) else { continue };
        if matches!(verb.as_str(), "quit" | "exit") {
            break;
        }
        let words = words.filter(|word| !word.is_empty());
        // A number takes far more room than its digits.
        let fits = options.budget.text_limit().check(size_of::<Number>() * words.clone().count(), "the command");
        let Err(error) = fits.and_then(|()| obey(&mut live, &verb, words, json, &mut out)) else {
            continue;
        };
        if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::Interrupted) {
            return Err(error);
        }
        out.flush()?;
        let code =
            output::fail(&if prompt.is_terminal() { error } else { error.at(format_args!("line {line_number}")) });
        if exit != ExitCode::from(BAD_INPUT) {
            exit = code;
        }
    }
    out.flush()?;
    Ok(exit)
}

fn obey<'a>(
    live: &mut Live,
    verb: &str,
    words: impl Iterator<Item = &'a str>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let usage = || COMMANDS.lines().skip(1).find(|line| line.split_whitespace().next() == Some(verb));
    let unknown = || {
        let shown: String = verb.chars().take(40).flat_map(char::escape_debug).collect();
        Error::input(format!("there is no command `{shown}`"))
            .with_hint("the commands are set, take, push, pop, undo, ask, moves, show and quit")
    };
    let numbers = words.map(str::parse).collect::<Result<Vec<Number>>>();
    let numbers = numbers.map_err(|error| if usage().is_some() { error } else { unknown() })?;
    match (verb, &numbers[..]) {
        ("set", [place, value @ ..]) if !value.is_empty() => live.set(index(place)?, value.iter().cloned()),
        ("take", [place, amount]) => live.take(index(place)?, amount.clone()),
        ("push", value @ [_, ..]) => live.push(value.iter().cloned()),
        ("pop", []) => live.pop(),
        ("undo", []) => live.undo(),
        ("ask", bounds @ ([] | [_, _])) => {
            let verdict = live.solve(range(live, bounds)?)?;
            if json {
                let position = (live.components().len() <= MOST_REPEATED).then(|| live.position());
                return json_line(out, &VerdictReport::new(&verdict, position.as_ref()));
            }
            let player = live.solver().is_partizan().then(|| live.position().player()).flatten();
            write_verdict(out, &verdict, live.solver().convention(), player, |played| live.describe(played))
        }
        ("moves", bounds @ ([] | [_, _])) => {
            let count = live.count_winning_moves(range(live, bounds)?)?;
            write_count(live, &count, json, out)
        }
        ("show", []) => show(live, json, out),
        ("help", []) => Ok(writeln!(out, "{COMMANDS}")?),
        _ => Err(usage().map_or_else(unknown, |usage| {
            Error::input(format!("expected `{}`", usage.trim().split("  ").next().unwrap_or(verb)))
        })),
    }
}

fn index(place: &Number) -> Result<usize> {
    let place = place.to_u64().and_then(|place| usize::try_from(place).ok()).unwrap_or(usize::MAX);
    place.checked_sub(1).ok_or_else(|| Error::input("components are counted from 1, so there is no component 0"))
}

fn range(live: &Live, bounds: &[Number]) -> Result<Range<usize>> {
    match bounds {
        [first, last] if first > last => Err(Error::input("the range ends before it starts")),
        [first, last] => Ok(index(first)?..index(last)? + 1),
        _ => Ok(0..live.components().len()),
    }
}

fn write_count(live: &Live, count: &Number, json: bool, out: &mut impl Write) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        count: &'a Number,
        #[serde(flatten)]
        evidence: Option<Evidence>,
    }
    let evidence = live.solver().evidence();
    match caveat(evidence) {
        caveat if json => json_line(out, &Report { count, evidence: caveat.map(|_| evidence) }),
        Some(caveat) => Ok(writeln!(out, "{count} ({caveat})")?),
        None => Ok(writeln!(out, "{count}")?),
    }
}

fn show(live: &Live, json: bool, out: &mut impl Write) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a> {
        position: Vec<&'a [Number]>,
    }
    let components = live.components().iter();
    if json {
        let position = components.map(|part| part.numbers()).collect();
        return json_line(out, &Report { position });
    }
    for (index, component) in components.enumerate() {
        write!(out, "{}{component}", if index == 0 { "" } else { " + " })?;
    }
    Ok(writeln!(out)?)
}
