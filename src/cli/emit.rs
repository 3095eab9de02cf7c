//! `grundy emit`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grundy::discover::Language;
use grundy::judge::{Emit, Problem};
use grundy::{Error, Result, Rule, Settings, Solver};

use crate::options::{BudgetOptions, seconds, size_in};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  grundy emit problem.py --language cpp > submission.cpp
  grundy emit problem.py --language python --time-limit 1
  grundy emit problem.py --language cpp --search > brute_force.cpp

It prints a program only if it expects that to be right and within the limits. Otherwise it says what stood in the way,
and exits with 3. It takes at most 28 seconds unless --timeout says otherwise.";

/// Write the whole submission for a problem file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A rule file with a `main` that reads the judge's input
    #[arg(value_name = "PROBLEM")]
    problem: PathBuf,
    /// The language of the submission
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser(), ignore_case = true)]
    language: Language,
    /// Print the exact search however slow it is, as a brute force for small inputs
    #[arg(long)]
    search: bool,
    /// The judge's time limit for C++; Python is allowed ten times as much
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The judge's memory limit
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = size_in::<u64>(1..=1 << 20))]
    memory_limit: u64,
    #[command(flatten)]
    budget: BudgetOptions,
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new([PossibleValue::new("cpp").alias("c++"), PossibleValue::new("python").alias("py")])
        .try_map(|name| name.parse::<Language>())
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let settings = Settings::default().with_budget(arguments.budget.budget(None));
    let rule = Rule::read(&arguments.problem).map_err(|error| match arguments.problem.to_str() {
        Some(game) if !arguments.problem.exists() && Solver::new(game).is_ok() => {
            error.with_hint(format!("for a built-in game, try `grundy discover {game} --emit cpp --format cases`"))
        }
        _ => error,
    })?;
    if !rule.is_problem() {
        let advice =
            "give it a `main` that reads the judge's input; `grundy new NAME --problem` writes a starting file";
        let error = Error::input(format!("{} is not a problem file, since it has no `main` that reads", rule.name()));
        return Err(error.with_hint(rule.advice_on_main().unwrap_or(advice)));
    }
    let problem = Problem::new(&rule, &settings)?;
    let emit =
        Emit::new(arguments.language).with_time_limit(arguments.time_limit).with_memory_limit(arguments.memory_limit);
    let submission = if arguments.search { emit.with_search() } else { emit }.run(&problem)?;
    let mut out = output::stdout();
    out.write_all(submission.text().as_bytes())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
