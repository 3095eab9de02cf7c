//! Runs one of the user's programs once, whatever it does.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::system::Group;
use crate::text::quoted;
use crate::theory::{Budget, Error, Result};

/// The stack where there is no memory limit: the usual limit of Codeforces.
const USUAL_STACK: u64 = 256 << 20;
const KEPT_OF_STDERR: usize = 2000;
/// How often a silent program is looked at.
const TICK: Duration = Duration::from_millis(2);
/// How long output is awaited after the end, in case a process that left the group holds the pipe open.
const LINGER: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It printed more than was allowed.
    Flooded,
    OutOfMemory,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) time: Duration,
    /// The most bytes that it was seen to hold.
    pub(super) memory: u64,
    pub(super) has_read_input: bool,
    pub(super) stdout: Vec<u8>,
    /// The end of it.
    pub(super) stderr: Vec<u8>,
}

/// What a program may use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    /// Bytes of memory in use at once. Judges let the stack take all of them.
    pub(super) memory: Option<u64>,
    /// About how many bytes of output are kept.
    pub(super) output: usize,
}

/// Sends what a pipe holds until it closes or nobody listens. The flag tells stdout from stderr.
fn forward(mut pipe: impl Read + Send + 'static, is_stdout: bool, to: SyncSender<(bool, Vec<u8>)>) -> io::Result<()> {
    let copy = move || {
        let mut buffer = [0; 1 << 14];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if to.send((is_stdout, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    };
    std::thread::Builder::new().spawn(copy).map(drop)
}

fn start(command: &[OsString], stdin: File, stack: u64) -> Result<Group> {
    let (program, arguments) = command.split_first().ok_or_else(|| Error::input("there is no program to run"))?;
    let mut process = Command::new(program);
    process.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    Group::start(&mut process, stack).map_err(|error| {
        let name = program.to_string_lossy();
        let hint = match error.kind() {
            io::ErrorKind::NotFound if std::path::Path::new(program).is_file() => "name it by its path, as in ./a.out",
            io::ErrorKind::NotFound if name.contains(' ') => "no shell runs it, so give each word as its own argument",
            io::ErrorKind::NotFound => "check the path, and that the program is compiled",
            _ => "compile it, or name its interpreter first, as in `python3 solution.py`",
        };
        Error::input(format!("cannot run {}: {error}", quoted(&name))).with_hint(hint)
    })
}

pub(super) fn run(command: &[OsString], input: &[u8], allowed: Allowance, budget: &Budget) -> Result<Run> {
    // A file, as on a judge: a program that never reads it blocks nobody.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut group = start(command, stdin.try_clone()?, allowed.memory.unwrap_or(USUAL_STACK))?;
    let started = Instant::now();
    let (sender, pieces) = mpsc::sync_channel(16);
    forward(group.child.stdout.take().expect("it is piped"), true, sender.clone())?;
    forward(group.child.stderr.take().expect("it is piped"), false, sender)?;

    let mut run = Run {
        ending: Ending::TimedOut,
        time: Duration::ZERO,
        memory: 0,
        has_read_input: false,
        stdout: Vec::new(),
        stderr: Vec::new(),
    };
    let mut pause = Duration::from_micros(20);
    run.ending = loop {
        match pieces.recv_timeout(TICK) {
            Ok(piece) => run.keep(piece),
            Err(RecvTimeoutError::Timeout) => {}
            // Both pipes are closed, so the end is usually moments away.
            Err(RecvTimeoutError::Disconnected) => {
                std::thread::sleep(pause);
                pause = TICK.min(pause * 2);
            }
        }
        budget.check()?;
        run.time = started.elapsed();
        let status = group.status()?;
        match status {
            _ if allowed.memory.is_some_and(|most| group.peak > most) => break Ending::OutOfMemory,
            Some(status) => break Ending::Exited(status),
            None if run.stdout.len() > allowed.output => break Ending::Flooded,
            None if run.time > allowed.time => break Ending::TimedOut,
            None => {}
        }
    };
    run.memory = group.peak;
    drop(group);
    // The program shared this file's offset.
    run.has_read_input = stdin.stream_position()? > 0;
    let ended = Instant::now();
    while let Some(piece) = LINGER.checked_sub(ended.elapsed()).and_then(|left| pieces.recv_timeout(left).ok()) {
        if run.stdout.len() <= allowed.output {
            run.keep(piece);
        }
    }
    Ok(run)
}

impl Run {
    pub(super) fn has_succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// The last line of its standard error, fit for a message.
    pub(super) fn last_words(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.stderr);
        let line = text.lines().map(str::trim).rfind(|line| !line.is_empty())?;
        Some(line.chars().filter(|character| !character.is_control()).take(300).collect())
    }

    /// What went wrong with a run that has not succeeded, as the rest of a sentence about the program.
    pub(super) fn mishap(&self, allowed: Allowance) -> String {
        match self.ending {
            Ending::TimedOut => format!("did not end within {} s", allowed.time.as_secs_f64()),
            Ending::Flooded => "printed far more than was expected, and was stopped".to_owned(),
            Ending::OutOfMemory => format!("held more than {} MB", allowed.memory.unwrap_or(0) >> 20),
            Ending::Exited(status) => format!("ended with {status}"),
        }
    }

    /// The error for a helper, such as "the checker", that has not succeeded.
    pub(super) fn failure(&self, helper: &str, allowed: Allowance) -> Error {
        let words = self.last_words().map(|words| format!(": {words}")).unwrap_or_default();
        Error::input(format!("{helper} {}{words}", self.mishap(allowed)))
    }

    fn keep(&mut self, (is_stdout, bytes): (bool, Vec<u8>)) {
        if is_stdout { &mut self.stdout } else { &mut self.stderr }.extend(bytes);
        self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_OF_STDERR));
    }
}
