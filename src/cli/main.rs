//! The `grundy` command. It parses arguments and renders answers; everything else is the library's public API.
//!
//! The Python extension compiles this file as a module, and brings the modules below into its own root.

pub(crate) mod count;
pub(crate) mod discover;
pub(crate) mod emit;
pub(crate) mod games;
pub(crate) mod generate;
pub(crate) mod interrupt;
pub(crate) mod judge;
pub(crate) mod live;
pub(crate) mod new;
pub(crate) mod nimber;
pub(crate) mod options;
pub(crate) mod output;
pub(crate) mod period;
pub(crate) mod play;
pub(crate) mod progress;
pub(crate) mod prompt;
pub(crate) mod quotient;
pub(crate) mod report;
pub(crate) mod shell;
pub(crate) mod solve;
pub(crate) mod stress;
pub(crate) mod table;
pub(crate) mod web;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{CommandFactory, Parser, Subcommand};
use grundy::{Instructions, Result};

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5 --explain              who wins, with which move, and why
  grundy judge nim input.txt --format updates   answer a judge's input
  grundy table kayles --to 100                  Grundy values
  grundy discover rule.py                       the formula behind your own game
  grundy stress nim --format updates -- ./a.out the input that breaks your program
  grundy serve                                  all of it in a browser";

/// Solves two-player games: Nim, its relatives, and games with scores or unequal players
#[derive(Parser)]
#[command(name = "grundy", version, after_help = EXAMPLES, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Arguments),
    Judge(judge::Arguments),
    Live(live::Arguments),
    Table(table::Arguments),
    Period(period::Arguments),
    Quotient(quotient::Arguments),
    Count(count::Arguments),
    Nimber(nimber::Arguments),
    New(new::Arguments),
    Discover(discover::Arguments),
    Emit(emit::Arguments),
    Gen(generate::Arguments),
    Stress(stress::Arguments),
    Play(play::Arguments),
    Serve(web::Arguments),
    Games(games::Arguments),
    Completions(games::Completions),
}

fn run(command: Command) -> Result<ExitCode> {
    Instructions::requested()?;
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Live(arguments) => live::run(arguments),
        Command::Table(arguments) => table::run(arguments),
        Command::Period(arguments) => period::run(arguments),
        Command::Quotient(arguments) => quotient::run(arguments),
        Command::Count(arguments) => count::run(arguments),
        Command::Nimber(arguments) => nimber::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Discover(arguments) => discover::run(arguments),
        Command::Emit(arguments) => emit::run(arguments),
        Command::Gen(arguments) => generate::run(arguments),
        Command::Stress(arguments) => stress::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Serve(arguments) => web::run(arguments),
        Command::Games(arguments) => games::run(arguments),
        Command::Completions(arguments) => games::complete(arguments, Arguments::command()),
    }
}

/// The command line, from the name of the program on. Under Python it is not that of the process.
pub(crate) static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the one command line of this process.
pub(crate) fn execute(words: Vec<OsString>) -> ExitCode {
    let work = || run(Arguments::parse_from(WORDS.get_or_init(|| words)).command);
    // The main thread has 1 MB of stack on Windows, and 8 MB elsewhere.
    let result = if cfg!(windows) {
        let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(work).map_err(Into::into);
        thread.and_then(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    } else {
        work()
    };
    progress::clear();
    result.unwrap_or_else(|error| output::fail(&error))
}

fn main() -> ExitCode {
    execute(std::env::args_os().collect())
}
