//! What a stress run found.

use std::ffi::OsString;
use std::time::Duration;

use crate::judge::Limits;
use crate::theory::Setting;

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// Its output is wrong.
    Wrong,
    /// It did not end within the time limit.
    Timeout,
    /// It ended with an error or by a signal.
    Crash,
    /// It held more memory than the limit.
    Memory,
}

/// Where an input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The sample of this name.
    Sample(String),
    /// The user's generator, run with these words.
    Command(Vec<OsString>),
    /// A [`Generator`](crate::judge::Generator) with these limits.
    Limits(Limits),
    /// A problem's input at the limits, with this seed.
    Large(u64),
    /// Somewhere that only the same stress run leads to.
    Search,
}

/// An input on which a program fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// How it failed.
    pub kind: FaultKind,
    /// The failure in a sentence.
    pub summary: String,
    /// The input, made as small as was possible.
    pub input: String,
    /// The right output, unless the input is beyond the solver.
    pub expected: Option<String>,
    /// The program's output, capped.
    pub got: String,
    /// The end of what it wrote to standard error.
    pub stderr: String,
    /// Why the first answer that it missed is right, in paragraphs.
    pub explanation: Vec<String>,
    /// Whether `expected` rests on a conjectured formula, because even this input is too large to solve exactly.
    pub is_conjectured: bool,
    /// The known mistakes that its output matches.
    pub hints: Vec<String>,
    /// For each hint, the setting that it speaks of, if any.
    pub(super) settings: Vec<Option<Setting>>,
    /// The limits from which a [`Generator`](crate::judge::Generator) makes the input as it was before shrinking.
    pub limits: Limits,
    /// Where the input came from, before shrinking.
    pub origin: Origin,
}

impl Fault {
    /// The setting that the hint at `index` speaks of, if any.
    pub fn setting_of_hint(&self, index: usize) -> Option<&Setting> {
        self.settings.get(index)?.as_ref()
    }
}

/// One run at one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// The size in words, such as "n = 500, q = 500".
    pub size: String,
    /// How long it took, or `None` past the time limit.
    pub time: Option<Duration>,
}

/// The result of a stress run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StressReport {
    /// The failure, if there was one.
    pub fault: Option<Fault>,
    /// How many inputs were tried before shrinking.
    pub tests: u64,
    /// How many of them were samples.
    pub samples: u64,
    /// How many samples the solver answered too, as they are answered there. The others are beyond it.
    pub samples_solved: u64,
    /// How many of them were beyond the solver, so that only time, memory and crashes were checked.
    pub only_timed: u64,
    /// The smallest inputs of which every one was checked, in words.
    pub exhausted: Option<String>,
    /// The longest run before shrinking.
    pub slowest: Duration,
    /// The most bytes that the program was seen to hold, or 0 where the system does not tell.
    pub memory: u64,
    /// For a time-out or a near miss, runs at doubling sizes.
    pub timings: Vec<Timing>,
    /// What they suggest, such as "about n x q".
    pub growth: Option<String>,
    /// Where the checking of answers stopped, in words, if the solver could not reach the limits.
    pub checked_to: Option<String>,
    /// Why the inputs stayed below the limits, if they did.
    pub shortfall: Option<String>,
}
