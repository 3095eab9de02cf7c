//! The extension module `grundy._native`: requests in, reports out. The package beside it is what users call.

mod answer;
#[path = "../../../src/cli/main.rs"]
#[allow(dead_code, reason = "its `main` is for the binary")]
mod command;
mod data;
mod job;
mod stopper;
mod worker;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

// The source of the command takes itself for the root of the crate.
use command::*;
use pyo3::prelude::*;

/// Runs a command line as the `grundy` binary does, and gives the exit code. A process may do so once.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    let code = py.detach(|| execute(words));
    (0..u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(u8::MAX)
}

/// Replaces a file, or leaves it as it was.
#[pyfunction]
fn write_whole(py: Python<'_>, path: PathBuf, content: &[u8]) -> PyResult<()> {
    let written = py.detach(|| grundy::write_whole(path, |file| Ok(file.write_all(content)?)));
    written.map_err(|error| worker::exception(py, &error))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<answer::Tables>()?;
    module.add_class::<job::Job>()?;
    module.add_function(wrap_pyfunction!(write_whole, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
