//! Reports, in the forms that Python takes.

use std::io;
use std::sync::Arc;

use grundy::Result;
use grundy::api::TableReport;
use pyo3::prelude::*;
use serde::Serialize;

use crate::worker::Worker;

/// A report as the command prints it, with `--json` and without.
#[pyclass(frozen, get_all, module = "grundy._native")]
pub(crate) struct Answer {
    pub(crate) json: String,
    pub(crate) text: String,
}

pub(crate) fn json(report: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(report).map_err(io::Error::from)?)
}

/// What `write` prints, without its colours.
pub(crate) fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string())
}

/// A report on a table. It may be long, so each form is made only when it is wanted.
#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Tables(pub(crate) Arc<TableReport>);

impl Tables {
    fn make<T: Send + 'static>(&self, py: Python<'_>, form: fn(&TableReport) -> Result<T>) -> PyResult<T> {
        let report = self.0.clone();
        Worker::new(None, 0).run(py, move || form(&report))
    }
}

#[pymethods]
impl Tables {
    fn json(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, json)
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |report| text(|out| crate::table::write_text(out, report)))
    }

    fn csv(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |report| text(|out| report.write_csv(out)))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        self.make(py, |report| Ok(report.plot()?.svg()))
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.make(py, |report| Ok(report.plot()?.png()))
    }

    fn size(&self) -> usize {
        let listed = self.0.rows().map(<[_]>::len).or_else(|| self.0.vertices().map(Iterator::count));
        listed.unwrap_or_else(|| self.0.sheets().iter().map(|sheet| sheet.table().size()).sum())
    }
}
