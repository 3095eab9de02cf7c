//! `grundy new`: writes a rule file to start from.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use grundy::{Error, Result, Rule, write_whole};

use crate::output;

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

/// Write a commented rule file to start your own game from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grundy new mygame\n  grundy new horse --from knight")]
pub(crate) struct Arguments {
    /// The file to write; `.py` is added if it is missing
    #[arg(value_name = "NAME")]
    name: String,
    /// Start from a rule of the gallery
    #[arg(long, value_name = "EXAMPLE", value_parser = example_names())]
    from: Option<String>,
    /// Print the name of the file as JSON
    #[arg(long)]
    json: bool,
}

fn example_names() -> Vec<&'static str> {
    Rule::gallery().map(|example| example.name()).collect()
}

pub(crate) fn run(Arguments { name, from, json }: Arguments) -> Result<ExitCode> {
    if name.trim().is_empty() || name.ends_with(std::path::is_separator) || name.contains(char::is_control) {
        return Err(Error::input("that is not the name of a file").with_hint("try `grundy new mygame`"));
    }
    let file = if name.to_ascii_lowercase().ends_with(".py") { name } else { name + ".py" };
    if Path::new(&file).symlink_metadata().is_ok() {
        return Err(Error::input(format!("{file} exists already")).with_hint("choose another name, or remove it"));
    }
    let example = Rule::gallery().find(|example| Some(example.name()) == from.as_deref());
    let (text, position) = example.map_or((TEMPLATE, "10"), |example| (example.text(), example.position()));
    write_whole(&file, |out| Ok(out.write_all(text.as_bytes())?))?;

    let mut out = output::stdout();
    if json {
        output::json_line(&mut out, &serde_json::json!({ "file": file }))?;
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
    let file = if file.starts_with('-') { format!("./{file}") } else { file.to_owned() };
    let is_plain = file.chars().all(|letter| letter.is_alphanumeric() || "._-/".contains(letter));
    if is_plain { file } else { format!("'{}'", file.replace('\'', r"'\''")) }
}
