//! Runs the command.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const GRUNDY: &str = env!("CARGO_BIN_EXE_grundy");

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` with `input` on its standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn grundy_with(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>, input: impl AsRef<[u8]>) -> Run {
    run(Command::new(GRUNDY).args(arguments), input)
}

/// Runs the command with the words of `line`.
pub fn grundy(line: &str) -> Run {
    piped(line, "")
}

pub fn piped(line: &str, input: impl AsRef<[u8]>) -> Run {
    grundy_with(line.split_whitespace(), input)
}

impl Run {
    /// The output of a run that succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Asserts the exit code, and that the message has each of `phrases`.
    #[track_caller]
    pub fn fails(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{self:?}");
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in {:?}", self.stderr);
        }
        self
    }
}

/// A folder that is removed when the test ends.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file and gives its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name).to_str().unwrap().to_owned()
    }
}
