//! `grundy discover`.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grundy::discover::{Check, Discovery, Language, Search};
use grundy::judge::{Format, Words, submission};
use grundy::{Error, ErrorKind, Result};
use serde::Serialize;

use crate::judge::format_parser;
use crate::options::GameOptions;
use crate::output::{self, FAULT_FOUND, NO_ANSWER, STRONG, json_line, styled, wrapped};
use crate::report::EvidenceReport;

/// The time for a search unless --timeout says otherwise.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  grundy discover rule.py
  grundy discover --moves '[n - k for k in range(1, n + 1, 2)]'
  grundy discover rule.py --set K=2..9 --emit cpp
  grundy discover wythoff --emit python --format pairs --words 1,0
  grundy discover rule.py --check 'n % 3 == 0'

A search takes at most 10 seconds unless --timeout says otherwise. It exits with 3 if it finds no formula, and
--check exits with 1 if the guess is wrong.";

/// Find the formula behind a game, or test your own
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A rule file, or a name from `grundy games`
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// Print the formula as code
    #[arg(long, value_name = "LANGUAGE", value_parser = language_parser(), ignore_case = true)]
    emit: Option<Language>,
    /// With --emit, print a whole program that reads this format
    #[arg(long, value_name = "F", value_parser = format_parser(), ignore_case = true, requires = "emit")]
    format: Option<Format>,
    /// What that program prints when the first player wins and loses
    #[arg(long, value_name = "WIN,LOSE", requires = "format", allow_hyphen_values = true)]
    words: Option<Words>,
    /// Test a Python expression instead: a condition for the losing positions, or the value
    #[arg(long, value_name = "EXPR", conflicts_with = "emit", allow_hyphen_values = true)]
    check: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    let names = [("python", "py"), ("cpp", "c++"), ("rust", "rs")];
    PossibleValuesParser::new(names.map(|(name, alias)| PossibleValue::new(name).alias(alias)))
        .try_map(|name| name.parse::<Language>())
}

/// A discovery as JSON.
#[derive(Serialize)]
pub(crate) struct DiscoveryReport {
    found: bool,
    losing: Option<String>,
    value: Option<String>,
    definitions: Vec<String>,
    #[serde(flatten)]
    evidence: Option<EvidenceReport>,
    grounds: String,
    notes: Vec<String>,
    views: Vec<String>,
    /// By the name of the language.
    code: BTreeMap<&'static str, String>,
}

impl From<&Discovery> for DiscoveryReport {
    fn from(found: &Discovery) -> Self {
        Self {
            found: found.evidence().is_some(),
            losing: found.losing().map(String::from),
            value: found.value().map(String::from),
            definitions: found.definitions().to_vec(),
            evidence: found.evidence().map(EvidenceReport::from),
            grounds: found.grounds().to_owned(),
            notes: found.notes().to_vec(),
            views: found.views().to_vec(),
            code: Language::ALL
                .iter()
                .filter_map(|&language| Some((language.name(), found.code(language).ok()?)))
                .collect(),
        }
    }
}

/// A check as JSON.
#[derive(Serialize)]
pub(crate) struct CheckReport {
    holds: bool,
    subject: &'static str,
    summary: String,
    #[serde(flatten)]
    evidence: Option<EvidenceReport>,
    counterexample: Option<CounterexampleReport>,
}

#[derive(Serialize)]
struct CounterexampleReport {
    position: Vec<u64>,
    constants: BTreeMap<String, i64>,
    expected: i64,
    got: i64,
}

impl From<&Check> for CheckReport {
    fn from(check: &Check) -> Self {
        Self {
            holds: check.counterexample().is_none(),
            subject: if check.is_condition() { "losing" } else { "value" },
            summary: check.summary().to_owned(),
            evidence: check.evidence().map(EvidenceReport::from),
            counterexample: check.counterexample().map(|wrong| CounterexampleReport {
                position: wrong.numbers().to_vec(),
                constants: wrong.constants().iter().cloned().collect(),
                expected: wrong.expected(),
                got: wrong.got(),
            }),
        }
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let options = &arguments.options;
    let search =
        options.sweep()?.into_iter().fold(Search::new(), |search, (name, values)| search.with_sweep(&name, values));
    let solver = options.open_with(arguments.game.as_deref(), &options.settings(Some(SEARCH_TIME)))?;
    if let Some(guess) = &arguments.check {
        return write_check(&search.check(&solver, guess)?, arguments.json);
    }
    let found = search.run(&solver)?;
    let code = arguments.emit.filter(|_| found.evidence().is_some()).map(|language| match arguments.format {
        Some(format) => submission(&found, language, format, &arguments.words.clone().unwrap_or(format.words())),
        None => found.code(language),
    });
    let (code, mut out) = (code.transpose()?, output::stdout());
    match (code, arguments.emit) {
        (code, language) if arguments.json => {
            let mut report = DiscoveryReport::from(&found);
            report.code.extend(language.map(Language::name).zip(code));
            json_line(&mut out, &report)?;
        }
        (Some(code), _) => out.write_all(code.as_bytes())?,
        (None, Some(_)) => {
            let error = Error::new(ErrorKind::Undecided, "no formula was found, so there is no code");
            return Err(error.with_hint("without --emit this shows the table; --timeout SECONDS allows larger tables"));
        }
        (None, None) => write_discovery(&mut out, &found)?,
    }
    out.flush()?;
    Ok(if found.evidence().is_some() { ExitCode::SUCCESS } else { ExitCode::from(NO_ANSWER) })
}

fn write_discovery(out: &mut impl Write, found: &Discovery) -> Result<()> {
    if let Some(losing) = found.losing() {
        writeln!(out, "{}", styled(STRONG, losing))?;
        writeln!(out, "{}", found.value().unwrap_or("No formula for the value was found."))?;
    }
    let lines = found
        .definitions()
        .iter()
        .map(String::as_str)
        .chain([found.grounds()])
        .chain(found.notes().iter().map(String::as_str));
    for line in lines {
        writeln!(out, "{}", wrapped(line))?;
    }
    for view in found.views() {
        writeln!(out, "\n{}", wrapped(view))?;
    }
    Ok(())
}

fn write_check(check: &Check, json: bool) -> Result<ExitCode> {
    let mut out = output::stdout();
    if json {
        json_line(&mut out, &CheckReport::from(check))?;
    } else {
        writeln!(out, "{}", wrapped(check.summary()))?;
    }
    out.flush()?;
    Ok(if check.counterexample().is_some() { ExitCode::from(FAULT_FOUND) } else { ExitCode::SUCCESS })
}
