//! What the stress loop asks of a format or a problem file.

use std::time::Duration;

use super::report::{Origin, StressReport, Timing};
use super::trial::{Bench, Subject, Trial};
use crate::judge::generate::{Batch, Level, Random};
use crate::theory::{Result, Setting};

/// The longest that the solver may take to reach a size, and so about the longest that it spends on one answer.
pub(super) const REACH_TIME: Duration = Duration::from_secs(2);

/// The kinds of random input, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Small,
    /// Few numbers, of any size.
    Short,
    Varied,
    /// As large as the solver can answer.
    Reach,
    /// At the limits, where those are beyond the solver.
    Limits,
}

/// Advice, and the setting that it speaks of.
pub(super) type Hint = (String, Option<Setting>);

pub(super) enum Next<I> {
    /// An input, and whether it is worth asking the solver about.
    Test {
        input: I,
        origin: Origin,
        compare: bool,
    },
    Skip,
    EndOfStage,
}

pub(super) enum Confirmation {
    /// Every answer so far was exact.
    Needless,
    Exact(String),
    OutOfReach,
}

pub(super) trait Strategy: Subject + Sized {
    /// Whether its inputs are valid for certain, so that they are tried beside those of the user's generator.
    const KNOWS_GUARANTEES: bool;

    /// What to do if the statement's words are not those of the right output.
    fn other_words(differs_in_case: bool) -> Hint;

    /// The cases of `level`, unless they would take more than `most_inputs` inputs or are too many to hold.
    fn smallest(&mut self, level: Level, most_inputs: u64) -> Result<Option<Batch<Self::Input>>>;

    /// Test number `index` of a stage.
    fn next(&mut self, stage: Stage, index: u64, random: &mut Random) -> Result<Next<Self::Input>>;

    /// Says in the report where the answers and the inputs stopped.
    fn conclude(&self, report: &mut StressReport);

    /// Whether an input is so small that no honest algorithm is slow on it.
    fn is_tiny(&self, trial: &Trial<Self::Input>) -> bool;

    /// The smallest input that turns up within `time` and fails as `failing` does.
    fn shrink(bench: &mut Bench<'_, Self>, failing: Trial<Self::Input>, time: Duration) -> Result<Trial<Self::Input>>;

    /// The right output for an input by exact search, where the usual answers may rest on a conjecture.
    fn confirm(&mut self, _text: &str) -> Result<Confirmation> {
        Ok(Confirmation::Needless)
    }

    /// A small input that helps to tell one mistake from another.
    fn evidence(&mut self, index: u64, random: &mut Random) -> Result<Option<Self::Input>>;

    /// The mistakes that the runs so far point to. `smallest` is the shrunk failure.
    fn mistakes(bench: &mut Bench<'_, Self>, smallest: &Trial<Self::Input>) -> Result<Vec<Hint>>;

    /// Why the first answer that the program missed is right, in paragraphs.
    fn explain(&mut self, trial: &Trial<Self::Input>) -> Result<Vec<String>>;

    /// Timings up to the size of `slow`, and the growth that they suggest.
    fn growth(
        bench: &mut Bench<'_, Self>,
        slow: &Self::Input,
        origin: &Origin,
    ) -> Result<(Vec<Timing>, Option<String>)>;
}
