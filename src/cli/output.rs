//! Where results and messages go, and the exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use grundy::{Error, ErrorKind, Result, Setting};
use serde::Serialize;

pub(crate) const FAULT_FOUND: u8 = 1;
pub(crate) const BAD_INPUT: u8 = 2;
pub(crate) const NO_ANSWER: u8 = 3;
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

/// Buffered standard output. Flush it, so that a failed write is reported.
pub(crate) fn stdout() -> impl Write {
    crate::progress::clear();
    BufWriter::with_capacity(1 << 16, unbuffered_stdout())
}

/// Standard output, for a writer with a buffer of its own.
pub(crate) fn unbuffered_stdout() -> impl Write {
    Stdout(io::stdout().lock())
}

/// Says in its errors which file could not be written.
struct Stdout(io::StdoutLock<'static>);

impl Stdout {
    fn failure(error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write standard output: {error}"))
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(Self::failure)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(Self::failure)
    }
}

/// `text` in `style` if standard output takes colour.
pub(crate) fn styled(style: Style, text: impl Display) -> String {
    static COLOUR: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    let wanted =
        || io::stdout().is_terminal() && anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi;
    if *COLOUR.get_or_init(wanted) { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// Writes `value` as one line of JSON.
pub(crate) fn json_line(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

/// Breaks a paragraph into lines of at most 100 characters. Lines that start with a space stay as they are.
pub(crate) fn wrapped(paragraph: &str) -> String {
    const WIDTH: usize = 100;
    let mut lines = Vec::new();
    for line in paragraph.lines() {
        if line.starts_with(' ') {
            lines.push(line.to_owned());
            continue;
        }
        let mut current = String::new();
        for word in line.split(' ') {
            if !current.is_empty() && current.chars().count() + 1 + word.chars().count() > WIDTH {
                lines.push(std::mem::take(&mut current));
            }
            if !current.is_empty() {
                current.push(' ');
            }
            current.push_str(word);
        }
        lines.push(current);
    }
    lines.join("\n")
}

/// Tells the user something on stderr.
pub(crate) fn note(message: impl Display) {
    tell(STRONG, "note", message);
}

fn tell(style: Style, label: &str, message: impl Display) {
    crate::progress::clear();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// Reports `error` on stderr, and gives its exit code.
pub(crate) fn fail(error: &Error) -> ExitCode {
    let (code, remedy) = match error.kind() {
        ErrorKind::Io(io::ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        ErrorKind::Interrupted => (INTERRUPTED, None),
        ErrorKind::Time => (NO_ANSWER, Some("--timeout SECONDS allows more time")),
        ErrorKind::Memory => (NO_ANSWER, Some("--memory MB allows more memory")),
        ErrorKind::Undecided => (NO_ANSWER, None),
        _ => (BAD_INPUT, None),
    };
    tell(BAD, "error", error);
    for hint in hint(error).as_deref().into_iter().chain(remedy) {
        tell(STRONG, "hint", hint);
    }
    ExitCode::from(code)
}

/// The hint of `error`, followed by the flags for the settings that it speaks of.
pub(crate) fn hint(error: &Error) -> Option<String> {
    let flags = error.settings().iter().map(flag).collect::<Vec<_>>().join(", ");
    match error.hint() {
        hint if flags.is_empty() => hint.map(str::to_owned),
        Some(hint) => Some(format!("{hint} ({flags})")),
        None => Some(format!("see {flags}")),
    }
}

/// How `setting` is given on the command line.
pub(crate) fn flag(setting: &Setting) -> String {
    let name = setting.name();
    setting.value().map_or_else(|| format!("--{name}"), |value| format!("--{name} {value}"))
}
