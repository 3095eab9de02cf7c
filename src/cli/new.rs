//! `grundy new`: writes a rule file to start from.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use grundy::{Error, Result, Rule, write_whole};

use crate::output;
use crate::shell::Shell;

const TEMPLATE: &str = r#""""Take 1 to K stones from a pile. Replace this with your own game."""

from grundy import split

# A constant can be changed without editing the file: --set K=5, or --set K=2..9 for `table` and `discover`.
K = 3


# Yield every position that is one move away. A player with no move loses.
# For two numbers write moves(a, b) and yield pairs; for any number of them, moves(*piles) and tuples.
def moves(n):
    for k in range(1, min(n, K) + 1):
        yield n - k

    # A move may leave several independent positions:
    # for a in range(1, n // 2 + 1):
    #     yield split(a, n - a)


# Optional: which positions may be named, and appear in tables.
# def valid(n):
#     return n >= 1

# Optional, for a game with a memory: turn the position that is named into the arguments of `moves`.
# def start(n):
#     return n, n - 1
"#;

const PROBLEM: &str = r#""""Each move takes 1 to K stones from one pile. Replace this with your own problem."""

from grundy import *

# Whatever the input says about the moves goes in constants: numbers, arrays, strings, grids and graphs.
# Give each a small value here, for `solve` and `table`. `main` sets the real one.
K = 3


# Yield every position that is one move away. A player with no move loses.
# For two numbers write moves(a, b) and yield pairs; for any number of them, moves(*piles) and tuples.
# If the players differ, write moves(n, *, player), where player is 0 for the first and 1 for the second.
def moves(n):
    for k in range(1, min(n, K) + 1):
        yield n - k

    # A move may also be one of these:
    # yield split(a, b)          leaves independent positions
    # yield WIN                  ends the game, as do LOSS and DRAW
    # yield gain(points, n - k)  scores
    # yield again(n - k)         gives the same player another turn


# Read the input as the statement describes it, with its limits. Grundy then also checks and generates inputs.
# A reader ends its line, unless it is given end=" ". The others are read_word, read_tree, read_edges and more.
def main():
    for _ in range(read(1, 100)):
        n = read(1, 10**5, total=2 * 10**5, end=" ")
        k = read(1, 100)
        piles = read_list(n, 1, 10**9)
        # State any other guarantee of the statement with `assert`.
        constants(K=k)
        # The other questions are outcome, value, score and winning_moves. They also take player=1 and misere=True.
        print("First" if wins(split(*piles)) else "Second")
"#;

/// Write a commented rule file or problem file to start your own from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  grundy new mygame\n  grundy new contest --problem\n  grundy new horse --from knight"
)]
pub(crate) struct Arguments {
    /// The file to write; `.py` is added if it is missing
    #[arg(value_name = "NAME")]
    name: String,
    /// Start from a rule of the gallery
    #[arg(long, value_name = "EXAMPLE", value_parser = example_names())]
    from: Option<String>,
    /// Write a problem file, whose `main` reads a judge's input
    #[arg(long, conflicts_with = "from")]
    problem: bool,
    /// Print the name of the file as JSON
    #[arg(long)]
    json: bool,
}

fn example_names() -> Vec<&'static str> {
    Rule::gallery().map(|example| example.name()).collect()
}

pub(crate) fn run(Arguments { name, from, problem, json }: Arguments) -> Result<ExitCode> {
    if name.trim().is_empty() || name.ends_with(std::path::is_separator) || name.contains(char::is_control) {
        return Err(Error::input("that is not the name of a file").with_hint("try `grundy new mygame`"));
    }
    let file = if name.to_ascii_lowercase().ends_with(".py") { name } else { name + ".py" };
    if Path::new(&file).symlink_metadata().is_ok() {
        return Err(Error::input(format!("{file} exists already")).with_hint("choose another name, or remove it"));
    }
    let example = Rule::gallery().find(|example| Some(example.name()) == from.as_deref());
    let (text, position) = example
        .map_or((if problem { PROBLEM } else { TEMPLATE }, "10"), |example| (example.text(), example.position()));
    write_whole(&file, |out| Ok(out.write_all(text.as_bytes())?))?;

    let mut out = output::stdout();
    if json {
        output::json_line(&mut out, &serde_json::json!({ "file": file }))?;
    } else if problem {
        let word = shell_word(&file);
        writeln!(out, "Wrote {file}. Edit its `moves` and its `main`, and then try:")?;
        writeln!(out, "  grundy judge {word} sample.txt\n  grundy gen {word} --size small")?;
        writeln!(out, "  grundy stress {word} -- ./solution\n  grundy emit {word} --language cpp")?;
    } else {
        let word = shell_word(&file);
        writeln!(out, "Wrote {file}. Edit its `moves`, and then try:")?;
        writeln!(out, "  grundy solve {word} {position}\n  grundy table {word} --to 20\n  grundy discover {word}")?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// The name of a file as it can be pasted into a command.
fn shell_word(file: &str) -> String {
    Shell::OWN.word(&if file.starts_with('-') { format!("./{file}") } else { file.to_owned() })
}
