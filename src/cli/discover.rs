//! `grundy discover`.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use grundy::api::DiscoverRequest;
use grundy::discover::{Check, Discovery, Language};
use grundy::judge::{Format, Words, submission_warnings};
use grundy::{Error, ErrorKind, Result};

use crate::judge::{format_parser, note_third_word};
use crate::options::GameOptions;
use crate::output::{self, FAULT_FOUND, NO_ANSWER, STRONG, json_line, styled, wrapped};

/// The time for a search unless --timeout says otherwise.
pub(crate) const SEARCH_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  grundy discover rule.py
  grundy discover problem.py
  grundy discover --moves '[n - k for k in range(1, n + 1, 2)]'
  grundy discover rule.py --set K=2..9 --emit cpp
  grundy discover wythoff --emit python --format pairs --words 1,0
  grundy discover rule.py --check 'n % 3 == 0'
  grundy discover rule.py --explain

A search takes at most 10 seconds unless --timeout says otherwise. It exits with 3 if it finds no formula, and
--check exits with 1 if the guess is wrong.";

/// Find the formula behind a game and prove it, or test your own
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A rule file, a problem file, or a name from `grundy games`
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// Print the formula as code, or with `smt` what its proof has to show
    #[arg(long, value_name = "LANGUAGE", value_parser = output_parser(), ignore_case = true)]
    emit: Option<Output>,
    /// Tell the proof, if there is one
    #[arg(long, conflicts_with = "emit")]
    explain: bool,
    /// With --emit, print a whole program that reads this format
    #[arg(long, value_name = "F", value_parser = format_parser(), ignore_case = true, requires = "emit")]
    format: Option<Format>,
    /// What that program prints when the first player wins and loses
    #[arg(long, value_name = "WIN,LOSE", requires = "format", allow_hyphen_values = true)]
    words: Option<Words>,
    /// Test a Python expression instead: a condition for the losing positions, or the value
    #[arg(long, value_name = "EXPR", conflicts_with = "format", allow_hyphen_values = true)]
    check: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

#[derive(Clone, Copy)]
enum Output {
    Code(Language),
    Obligations,
}

fn output_parser() -> impl TypedValueParser<Value = Output> {
    let names = [("python", "py"), ("cpp", "c++"), ("rust", "rs"), ("smt", "smt2")];
    PossibleValuesParser::new(names.map(|(name, alias)| PossibleValue::new(name).alias(alias))).try_map(|name| {
        if name.to_lowercase().starts_with("smt") { Ok(Output::Obligations) } else { name.parse().map(Output::Code) }
    })
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let request = DiscoverRequest::new(arguments.options.request(arguments.game.as_deref())?);
    let settings = arguments.options.settings(Some(SEARCH_TIME));
    let budget = arguments.options.budget.budget(Some(SEARCH_TIME));
    let language = if let Some(Output::Code(language)) = arguments.emit { Some(language) } else { None };
    let wants_obligations = arguments.emit.is_some() && language.is_none();
    if wants_obligations && (arguments.json || arguments.format.is_some()) {
        return Err(Error::input("--emit smt cannot be used with --json or --format"));
    }
    if let Some(guess) = &arguments.check {
        if language.is_some() {
            return Err(Error::input("with --check, only `smt` can be emitted"));
        }
        let check = request.check(guess, &settings)?;
        if wants_obligations && check.counterexample().is_none() {
            return write_text(&check.smt(&budget)?);
        }
        let proof = if arguments.explain { check.explain(&budget)? } else { Vec::new() };
        return write_check(&check, &proof, arguments.json);
    }
    arguments.words.iter().for_each(note_third_word);
    let mut report = request.run(&settings)?;
    if wants_obligations {
        return write_text(&report.discovery().smt(&budget)?);
    }
    let proof = if arguments.explain { report.discovery().explain(&budget)? } else { Vec::new() };
    let is_found = report.discovery().evidence().is_some();
    if let (true, Some(language), Some(format)) = (is_found, language, arguments.format) {
        report = report.with_program(language, format, &arguments.words.unwrap_or(format.words()))?;
    }
    let code = language.filter(|_| is_found).map(|language| report.code(language)).transpose()?;
    if let Some(language) = language {
        submission_warnings(report.discovery(), language, arguments.format).into_iter().for_each(output::note);
    }
    let mut out = output::stdout();
    match (code, language) {
        _ if arguments.json => json_line(&mut out, &Explained { report: &report, explanation: &proof })?,
        (Some(code), _) => out.write_all(code.as_bytes())?,
        (None, Some(_)) => {
            let error = Error::new(ErrorKind::Undecided, "no formula was found, so there is no code");
            return Err(error.with_hint("without --emit this shows the table; --timeout SECONDS allows larger tables"));
        }
        (None, None) => {
            write_discovery(&mut out, report.discovery())?;
            write_paragraphs(&mut out, &proof)?;
        }
    }
    out.flush()?;
    Ok(if is_found { ExitCode::SUCCESS } else { ExitCode::from(NO_ANSWER) })
}

pub(crate) fn write_discovery(out: &mut impl Write, found: &Discovery) -> Result<()> {
    if let Some(headline) = found.score().or(found.losing()) {
        writeln!(out, "{}", styled(STRONG, headline))?;
    }
    if let Some(value) = found.value().or(found.seeks_value().then_some("No formula for the value was found.")) {
        writeln!(out, "{value}")?;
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
    write_paragraphs(out, found.views())
}

pub(crate) fn write_paragraphs(out: &mut impl Write, paragraphs: &[String]) -> Result<()> {
    Ok(paragraphs.iter().try_for_each(|paragraph| writeln!(out, "\n{}", wrapped(paragraph)))?)
}

fn write_text(text: &str) -> Result<ExitCode> {
    let mut out = output::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// A report with the paragraphs of its proof.
#[derive(serde::Serialize)]
pub(crate) struct Explained<'a, T> {
    #[serde(flatten)]
    pub(crate) report: &'a T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) explanation: &'a [String],
}

fn write_check(check: &Check, proof: &[String], json: bool) -> Result<ExitCode> {
    let mut out = output::stdout();
    if json {
        json_line(&mut out, &Explained { report: check, explanation: proof })?;
    } else {
        writeln!(out, "{}", wrapped(check.summary()))?;
        write_paragraphs(&mut out, proof)?;
    }
    out.flush()?;
    Ok(if check.counterexample().is_some() { ExitCode::from(FAULT_FOUND) } else { ExitCode::SUCCESS })
}
