//! Runs the user's program once, whatever it does.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use crate::text::quoted;
use crate::theory::{Budget, Error, Result};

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
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) time: Duration,
    pub(super) stdout: Vec<u8>,
    /// The end of it.
    pub(super) stderr: Vec<u8>,
}

/// Ends the program and all that it started, on every way out.
struct Group(Child);

impl Group {
    fn end(&mut self) {
        #[cfg(unix)]
        // SAFETY: `killpg` takes no pointers. The group is the child's own, made when it was started.
        unsafe {
            libc::killpg(self.0.id().cast_signed(), libc::SIGKILL);
        }
        // Both fail only if the program is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.end();
    }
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

fn start(command: &[OsString], input: &[u8]) -> Result<Group> {
    let (program, arguments) = command.split_first().ok_or_else(|| Error::input("there is no program to run"))?;
    // A file, as on a judge: a program that never reads it blocks nobody.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let mut process = Command::new(program);
    process.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut process, 0);
    process.spawn().map(Group).map_err(|error| {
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

/// Runs `command` on `input` for at most `limit`, keeping at most about `most_output` bytes of its output.
pub(super) fn run(
    command: &[OsString],
    input: &[u8],
    limit: Duration,
    most_output: usize,
    budget: &Budget,
) -> Result<Run> {
    let mut group = start(command, input)?;
    let started = Instant::now();
    let (sender, pieces) = mpsc::sync_channel(16);
    forward(group.0.stdout.take().expect("it is piped"), true, sender.clone())?;
    forward(group.0.stderr.take().expect("it is piped"), false, sender)?;

    let mut run = Run { ending: Ending::TimedOut, time: Duration::ZERO, stdout: Vec::new(), stderr: Vec::new() };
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
        match group.0.try_wait()? {
            Some(status) => break Ending::Exited(status),
            None if run.stdout.len() > most_output => break Ending::Flooded,
            None if run.time > limit => break Ending::TimedOut,
            None => {}
        }
    };
    drop(group);
    let ended = Instant::now();
    while let Some(piece) = LINGER.checked_sub(ended.elapsed()).and_then(|left| pieces.recv_timeout(left).ok()) {
        if run.stdout.len() <= most_output {
            run.keep(piece);
        }
    }
    Ok(run)
}

impl Run {
    fn keep(&mut self, (is_stdout, bytes): (bool, Vec<u8>)) {
        if is_stdout { &mut self.stdout } else { &mut self.stderr }.extend(bytes);
        self.stderr.drain(..self.stderr.len().saturating_sub(KEPT_OF_STDERR));
    }
}
