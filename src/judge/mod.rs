//! Contest input and output: answering it, generating it, and testing a program against it.

mod answers;
mod fit;
mod format;
mod run;
mod scorer;
mod submission;
#[cfg(test)]
mod tests;

pub use format::{Format, Words};
pub use run::Judge;
pub use submission::*;
