//! The `grundy` command. It parses arguments and renders answers; everything else is the library's public API.

mod count;
mod discover;
mod emit;
mod games;
mod generate;
mod interrupt;
mod judge;
mod live;
mod new;
mod nimber;
mod options;
mod output;
mod period;
mod play;
mod progress;
mod prompt;
mod quotient;
mod report;
mod solve;
mod stress;
mod table;
mod web;

use std::process::ExitCode;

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

/// Solves impartial games: Nim and all its relatives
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

fn main() -> ExitCode {
    let result = run(Arguments::parse().command);
    progress::clear();
    result.unwrap_or_else(|error| output::fail(&error))
}
