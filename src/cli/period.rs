//! UNBUILT

use std::process::ExitCode;

use grundy::{Error, Result};

/// UNBUILT
#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(crate) fn run(_arguments: Arguments) -> Result<ExitCode> {
    Err(Error::input("UNBUILT"))
}
