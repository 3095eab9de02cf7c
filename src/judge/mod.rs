//! Contest input and output: answering it, generating it, and testing a program against it.

mod answers;
mod emit;
mod fit;
mod format;
mod generate;
mod problem;
mod run;
mod scorer;
mod stress;
mod submission;
#[cfg(test)]
mod tests;

pub(crate) use emit::discover_rule;
pub use emit::{Emit, Submission};
pub use format::{Format, Words};
pub use generate::{Generator, Limits};
pub use problem::Problem;
pub use problem::draw::{Drawn, Inputs};
pub use run::Judge;
pub use stress::{Fault, FaultKind, Origin, Sample, Stress, StressReport, Timing};
pub use submission::{submission, submission_warnings};
