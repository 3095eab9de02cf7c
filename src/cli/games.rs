//! `grundy games` and `grundy completions`: two views of the catalogue.

use std::io::Write;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use grundy::{Entry, Result, catalog};

use crate::output::{self, STRONG, json_line, styled, wrapped};

/// List the built-in games, or describe one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grundy games\n  grundy games wythoff")]
pub(crate) struct Arguments {
    /// The game whose rule, theorem, example and judge problems to show
    #[arg(id = "game", value_name = "NAME")]
    name: Option<String>,
    /// Print JSON, one line a game
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let named = arguments.name.as_deref().map(Entry::find).transpose()?;
    let mut out = output::stdout();
    match named {
        Some(entry) if arguments.json => json_line(&mut out, entry)?,
        None if arguments.json => catalog().try_for_each(|entry| json_line(&mut out, entry))?,
        Some(entry) => describe(&mut out, entry)?,
        None => {
            let own = ("path/to/rule.py", "Your own game; `grundy new NAME` starts one");
            let rows: Vec<_> = catalog().map(|entry| (entry.name(), entry.rule())).chain([own]).collect();
            let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
            for (name, rule) in rows {
                writeln!(out, "{}  {rule}", styled(STRONG, format_args!("{name:width$}")))?;
            }
            writeln!(out, "\n`grundy games NAME` gives the theorem, an example and judge problems.")?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn describe(out: &mut impl Write, entry: &Entry) -> Result<()> {
    let example = format!("grundy solve {} {}", entry.example_game(), entry.example_position());
    writeln!(out, "{}", styled(STRONG, entry.name()))?;
    for (heading, text) in [
        ("Also called", entry.aliases().join(", ")),
        ("Rule", entry.rule().to_owned()),
        ("Position", entry.position().to_owned()),
        ("Theorem", entry.theorem().to_owned()),
        ("Example", format!("{} --explain", example.trim_end())),
    ] {
        if !text.is_empty() {
            writeln!(out, "{}", wrapped(&format!("{heading}: {text}")).replace('\n', "\n  "))?;
        }
    }
    if let Some(width) = entry.problems().iter().map(|problem| problem.len()).max() {
        writeln!(out, "Problems, and the command that answers each:")?;
        entry.commands().try_for_each(|(problem, command)| writeln!(out, "  {problem:width$}  {command}"))?;
    }
    Ok(())
}

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy completions bash > ~/.local/share/bash-completion/completions/grundy")]
pub(crate) struct Completions {
    /// The shell that will run the script
    shell: Shell,
}

pub(crate) fn complete(arguments: Completions, command: Command) -> Result<ExitCode> {
    // Only the script knows the names: the parser itself must also take parameters and paths.
    let offer_games = |argument: Arg| {
        let names = catalog().filter(|entry| !entry.reads_file()).map(Entry::example_game);
        let is_game = matches!(argument.get_id().as_str(), "game" | "games");
        if is_game { argument.value_parser(PossibleValuesParser::new(names)) } else { argument }
    };
    let mut command = command.mut_subcommands(|command| command.mut_args(offer_games));
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "grundy", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
