//! `grundy stress`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use grundy::judge::{Fault, FaultKind, Format, Origin, Problem, Sample, Stress, StressReport};
use grundy::{Evidence, Result, write_whole};
use serde::Serialize;

use crate::generate::LimitOptions;
use crate::interrupt;
use crate::judge::FormatOptions;
use crate::options::{ConjectureOption, Constant, GameOptions, seconds, size_in};
use crate::output::{self, BAD, FAULT_FOUND, GOOD, STRONG, json_line, styled, wrapped};
use crate::report::caveat;
use crate::shell::Shell;

const EXAMPLES: &str = "\
Examples:
  grundy stress problem.py --samples tests --time-limit 2 -- ./a.out
  grundy stress nim --format updates -- ./a.out
  grundy stress sub:1,3,9 --format pairs --max 1e18 --time-limit 2 -- python3 solution.py
  grundy stress rule.py --format each --max 1e9 --conjecture -- ./a.out

A problem file has its own limits. For a format they default to 10 cases (10,000 for `pairs` and `each`), 100,000
piles and 100,000 updates.
The exit code is 1 if the program has a fault.";

const SHOWN_LINES: usize = 12;
const SHOWN_COLUMNS: usize = 100;

/// Find the smallest input on which your program is wrong, or one on which it is too slow
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A problem file, a rule file, or a name from `grundy games`
    #[arg(value_name = "GAME", required_unless_present = "moves")]
    game: Option<String>,
    /// The program and its arguments, which are run without a shell
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    format: FormatOptions,
    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "1")]
    time_limit: Duration,
    /// The memory that the program may hold, its stack included [default: any, with a stack of 256 MB]
    #[arg(long, value_name = "MB", value_parser = size_in::<u64>(1..=1 << 40))]
    memory_limit: Option<u64>,
    /// A folder of the statement's examples, as NAME.in with NAME.out or NAME.ans, which check the rules too
    #[arg(long, value_name = "FOLDER")]
    samples: Option<PathBuf>,
    /// Where many outputs are right: a command that is given the files INPUT OUTPUT ANSWER, and exits with 0 or 1
    #[arg(long, value_name = "COMMAND", value_parser = helper, conflicts_with = "ignore_case")]
    checker: Option<Helper>,
    /// Your own command for random inputs; a seed replaces {seed}, or else is its last argument
    #[arg(long, value_name = "COMMAND", value_parser = helper)]
    generator: Option<Helper>,
    /// Take YES and Yes for the same word
    #[arg(long)]
    ignore_case: bool,
    /// About how long to look before clearing the program
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    duration: Duration,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conjecture: ConjectureOption,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    options: GameOptions,
}

/// The words of a checker's or a generator's command.
#[derive(Clone)]
struct Helper(Vec<String>);

/// Splits a command as a shell would, unless all of it is the name of a file.
fn helper(text: &str) -> Result<Helper, &'static str> {
    let words = if Path::new(text).is_file() { Some(vec![text.to_owned()]) } else { Shell::OWN.split(text) };
    words.filter(|words| !words.is_empty()).map(Helper).ok_or("expected a command, such as 'python3 check.py'")
}

impl Arguments {
    /// Adds the flags that hold for every kind of game.
    fn configure(&self, stress: Stress) -> Result<Stress> {
        let mut stress = stress.with_time_limit(self.time_limit).with_duration(self.duration);
        if let Some(megabytes) = self.memory_limit {
            stress = stress.with_memory_limit(megabytes);
        }
        if let Some(folder) = &self.samples {
            stress = stress.with_samples(Sample::read_folder(folder)?);
        }
        if let Some(Helper(words)) = &self.checker {
            stress = stress.with_checker(words);
        }
        if let Some(Helper(words)) = &self.generator {
            stress = stress.with_generator(words);
        }
        Ok(if self.ignore_case { stress.ignoring_case() } else { stress })
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let request = arguments.options.request(arguments.game.as_deref())?;
    let problem = arguments.format.problem(&request, &arguments.options.settings(None))?;
    let (report, evidence) = match &problem {
        Some(problem) => (test_problem(&arguments, problem)?, Evidence::Proved),
        None => test_format(&arguments).map_err(|error| arguments.format.advise(error, &request))?,
    };
    let report = with_flags(report);

    let mut out = output::stdout();
    let reproduce = report.fault.as_ref().map(|fault| reproduction(&arguments, fault));
    let written = if arguments.json {
        json_line(&mut out, &Report::new(&report, reproduce.as_deref(), evidence))
    } else {
        write_text(&mut out, &report, reproduce.as_deref(), evidence, problem.is_some())
    };
    let written = written.and_then(|()| Ok(out.flush()?));
    let Some(fault) = &report.fault else { return written.map(|()| ExitCode::SUCCESS) };
    if let Some(path) = &arguments.save {
        write_whole(path, |file| Ok(file.write_all(fault.input.as_bytes())?))?;
    }
    // A closed pipe must not turn a fault into a success.
    if let Err(error) = written {
        output::fail(&error);
    }
    Ok(ExitCode::from(FAULT_FOUND))
}

fn test_problem(arguments: &Arguments, problem: &Problem) -> Result<StressReport> {
    let (cases, seed) = arguments.limits.of_problem(&arguments.conjecture)?;
    let stress = arguments.configure(cases.into_iter().fold(Stress::default().with_seed(seed), Stress::with_cases))?;
    interrupt::wait_for_clean_up();
    stress.run_problem(problem, &arguments.command)
}

fn test_format(arguments: &Arguments) -> Result<(StressReport, Evidence)> {
    // The search for a formula takes its time out of the first answer that needs one.
    let time = arguments.conjecture.conjecture.then_some(Duration::from_secs(20));
    let mut solver = arguments.conjecture.apply(arguments.options.open(arguments.game.as_deref(), time)?)?;
    let cases = if matches!(arguments.format.format(), Format::Pairs | Format::Each) { 10_000 } else { 10 };
    let limits = arguments.limits.limits(cases, 100_000, arguments.conjecture.conjecture && solver.rule().is_some());
    let stress = arguments.configure(Stress::new(arguments.format.judge(), limits))?;
    interrupt::wait_for_clean_up();
    let report = stress.run(&mut solver, &arguments.command)?;
    let is_exact = report.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Wrong && !fault.is_conjectured);
    Ok((report, if is_exact { Evidence::Proved } else { solver.evidence() }))
}

/// Adds to each hint the flag that it speaks of.
fn with_flags(mut report: StressReport) -> StressReport {
    if let Some(fault) = &mut report.fault {
        for index in 0..fault.hints.len() {
            let flag = fault.setting_of_hint(index).map(|setting| format!(" ({})", output::flag(setting)));
            fault.hints[index].extend(flag);
        }
    }
    report
}

/// A shell command that gives the program the failing input again.
fn reproduction(arguments: &Arguments, fault: &Fault) -> String {
    let (shell, command) = (Shell::OWN, &arguments.command);
    let program = shell.line(command);
    let saving = |separator: &str| {
        let words: Vec<OsString> = crate::WORDS.get().into_iter().flatten().skip(2).cloned().collect();
        format!(
            "grundy stress --save failing.in {}{separator}{}",
            shell.line(&words),
            shell.feed(command, "failing.in")
        )
    };
    match (&arguments.save, &fault.origin) {
        (Some(path), _) => return shell.feed(command, &path.to_string_lossy()),
        // Its two shells have no `printf`, and no common sign between two commands.
        (None, Origin::Sample(name)) if shell == Shell::Windows => return shell.feed(command, name),
        _ if shell == Shell::Windows => return saving("\n  "),
        _ => {}
    }
    if fault.input.len() <= 400 {
        let text = fault.input.replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n").replace('\'', r"'\''");
        return format!("printf {}'{text}' | {program}", if text.starts_with('-') { "-- " } else { "" });
    }
    let recipe = match &fault.origin {
        Origin::Sample(name) => return shell.feed(command, name),
        Origin::Command(generator) => return format!("{} | {program}", shell.line(generator)),
        Origin::Limits(limits) => {
            let format = arguments.format.format();
            format!("--format {format} {}", limits.flags(format))
        }
        Origin::Large(seed) => {
            let cases = arguments.limits.cases.map(|cases| format!("--cases {cases} ")).unwrap_or_default();
            format!("{cases}--seed {seed}")
        }
        _ => return saving("; "),
    };
    let options = &arguments.options;
    let mut words: Vec<String> = arguments.game.iter().map(|game| shell.word(game)).collect();
    words.extend(options.moves.iter().map(|moves| format!("--moves {}", shell.word(moves))));
    for constant in &options.constants {
        if let Constant::Fixed(name, value) = constant {
            words.push(format!("--set {}", shell.word(&format!("{name}={value}"))));
        }
    }
    words.extend(options.layout.iter().map(|layout| format!("--layout {layout}")));
    let switches = [
        ("--misere", options.misere),
        ("--zero-based", options.zero_based),
        ("--conjecture", arguments.conjecture.conjecture),
    ];
    words.extend(switches.iter().filter(|(_, given)| *given).map(|(flag, _)| (*flag).to_owned()));
    format!("grundy gen {} {recipe} | {program}", words.join(" "))
}

#[derive(Serialize)]
struct TimingReport<'a> {
    size: &'a str,
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct Report<'a> {
    verdict: &'static str,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    got: Option<&'a str>,
    summary: Option<&'a str>,
    stderr: Option<&'a str>,
    explanation: &'a [String],
    hints: &'a [String],
    reproduce: Option<&'a str>,
    tests: u64,
    samples: u64,
    only_timed: u64,
    exhausted: Option<&'a str>,
    shortfall: Option<&'a str>,
    slowest_seconds: f64,
    peak_bytes: u64,
    timings: Vec<TimingReport<'a>>,
    growth: Option<&'a str>,
    oracle_stopped_at: Option<&'a str>,
    #[serde(flatten)]
    evidence: grundy::Evidence,
}

impl<'a> Report<'a> {
    fn new(report: &'a StressReport, reproduce: Option<&'a str>, evidence: Evidence) -> Self {
        let fault = report.fault.as_ref();
        let timings = report.timings.iter();
        Self {
            verdict: fault.map_or("ok", |fault| labels(fault.kind).0),
            input: fault.map(|fault| &*fault.input),
            expected: fault.and_then(|fault| fault.expected.as_deref()),
            got: fault.map(|fault| &*fault.got),
            summary: fault.map(|fault| &*fault.summary),
            stderr: fault.map(|fault| &*fault.stderr),
            explanation: fault.map_or(&[], |fault| &fault.explanation),
            hints: fault.map_or(&[], |fault| &fault.hints),
            reproduce,
            tests: report.tests,
            samples: report.samples,
            only_timed: report.only_timed,
            exhausted: report.exhausted.as_deref(),
            shortfall: report.shortfall.as_deref(),
            peak_bytes: report.memory,
            slowest_seconds: report.slowest.as_secs_f64(),
            timings: timings
                .map(|run| TimingReport { size: &run.size, seconds: run.time.map(|time| time.as_secs_f64()) })
                .collect(),
            growth: report.growth.as_deref(),
            oracle_stopped_at: report.checked_to.as_deref(),
            evidence,
        }
    }
}

/// The verdict in JSON, and as a headline.
fn labels(kind: FaultKind) -> (&'static str, &'static str) {
    match kind {
        FaultKind::Timeout => ("timeout", "Time limit exceeded."),
        FaultKind::Crash => ("crash", "Crash."),
        FaultKind::Memory => ("crash", "Memory limit exceeded."),
        _ => ("wrong", "Wrong answer."),
    }
}

/// The start of a text, indented, with nothing in it that a terminal would obey.
fn write_block(out: &mut impl Write, title: &str, text: &str) -> Result<()> {
    writeln!(out, "\n{}", styled(STRONG, title))?;
    for line in text.lines().take(SHOWN_LINES) {
        let harmless =
            |character: char| if character.is_control() && character != '\t' { '\u{fffd}' } else { character };
        let start: String = line.chars().take(SHOWN_COLUMNS).map(harmless).collect();
        writeln!(out, "  {start}{}", if line.chars().nth(SHOWN_COLUMNS).is_some() { " ..." } else { "" })?;
    }
    match text.lines().count() {
        0 => writeln!(out, "  (nothing)")?,
        lines if lines > SHOWN_LINES => writeln!(out, "  ... ({lines} lines)")?,
        _ => {}
    }
    Ok(())
}

fn write_fault(out: &mut impl Write, fault: &Fault) -> Result<()> {
    if fault.is_conjectured {
        writeln!(out, "{} By the formula: {}", styled(BAD, "Differs from the conjecture."), fault.summary)?;
        writeln!(out, "The input is too large to solve exactly, so the formula may be the one that errs.")?;
    } else {
        writeln!(out, "{} {}", styled(BAD, labels(fault.kind).1), fault.summary)?;
    }
    write_block(out, "Input:", &fault.input)?;
    if !matches!(fault.kind, FaultKind::Timeout | FaultKind::Memory) {
        if let Some(expected) = &fault.expected {
            write_block(out, "Expected:", expected)?;
        }
        write_block(out, "Got:", &fault.got)?;
    }
    if !fault.stderr.trim().is_empty() {
        let lines: Vec<&str> = fault.stderr.lines().collect();
        write_block(
            out,
            "Its standard error ends with:",
            &lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"),
        )?;
    }
    for paragraph in &fault.explanation {
        writeln!(out, "\n{}", wrapped(paragraph))?;
    }
    for hint in &fault.hints {
        writeln!(out, "\n{} {hint}.", styled(STRONG, "Hint:"))?;
    }
    Ok(())
}

fn write_coverage(out: &mut impl Write, report: &StressReport) -> Result<()> {
    let mut line = |label: &str, text: &str| writeln!(out, "  {label:12}{text}");
    if report.samples > 0 {
        let StressReport { samples, samples_solved, .. } = report;
        let beyond = if samples_solved < samples { ", and the rest are beyond exact search" } else { "" };
        line("Samples:", &format!("{samples}; the rules agree with {samples_solved}{beyond}"))?;
    }
    if let Some(exhausted) = &report.exhausted {
        line("Every one:", exhausted)?;
    }
    line("Compared:", &format!("{} of the inputs", report.tests - report.only_timed))?;
    if report.only_timed > 0 {
        line("Only timed:", &format!("{}, beyond exact search", report.only_timed))?;
    }
    if report.memory > 0 {
        line("Memory:", &format!("{} MB at most", report.memory.div_ceil(1 << 20)))?;
    }
    if let Some(shortfall) = &report.shortfall {
        writeln!(out, "\n{}", wrapped(&format!("Not at the limits: {shortfall}; --generator takes your own inputs.")))?;
    }
    Ok(())
}

fn write_text(
    out: &mut impl Write,
    report: &StressReport,
    reproduce: Option<&str>,
    evidence: Evidence,
    is_problem: bool,
) -> Result<()> {
    match &report.fault {
        Some(fault) => write_fault(out, fault)?,
        None => {
            let (tests, slowest) = (report.tests, report.slowest.as_secs_f64());
            writeln!(
                out,
                "{} {tests} inputs passed; the slowest took {slowest:.3} s.",
                styled(GOOD, "No fault found.")
            )?;
            if !report.timings.is_empty() {
                writeln!(out, "That is more than half of the time limit.")?;
            }
            write_coverage(out, report)?;
        }
    }
    if !report.timings.is_empty() {
        writeln!(out, "\n{}", styled(STRONG, "Times at doubling sizes:"))?;
        let width = report.timings.iter().map(|timing| timing.size.len()).max().unwrap_or(0);
        for timing in &report.timings {
            let time =
                timing.time.map_or_else(|| "over the limit".to_owned(), |time| format!("{:.3} s", time.as_secs_f64()));
            writeln!(out, "  {:width$}  {time}", timing.size)?;
        }
    }
    if let Some(growth) = &report.growth {
        writeln!(out, "That suggests a time of {growth}.")?;
    }
    if let Some(reach) = report.checked_to.as_ref().filter(|_| report.fault.is_none()) {
        let formula = if is_problem { "" } else { "--conjecture goes on with a discovered formula, and " };
        let text = format!(
            "The exact answers stop at {reach}; beyond that only time and crashes were checked. {formula}--timeout \
             lets the solver think longer."
        );
        writeln!(out, "\n{}", wrapped(&text))?;
    }
    if let Some(caveat) = caveat(evidence) {
        writeln!(out, "\nSome expected answers are {caveat}.")?;
    }
    if let Some(command) = reproduce {
        writeln!(out, "\n{}\n  {command}", styled(STRONG, "To see it again:"))?;
    }
    Ok(())
}
