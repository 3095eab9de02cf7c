//! Between Python's values and a rule's.

use grundy::{Datum, Outcome};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFrozenSet, PyInt, PyIterator, PyList, PyRange, PySet, PyString, PyTuple, PyType};

const DEEPEST: usize = 100;
/// About what an item takes, here and in the engine's copy.
const ITEM_BYTES: u64 = 64;

static SPLIT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static GAIN: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static AGAIN: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static ENDING: PyOnceLock<Py<PyType>> = PyOnceLock::new();

/// An argument of a position.
pub(crate) fn to_python<'py>(py: Python<'py>, datum: &Datum) -> PyResult<Bound<'py, PyAny>> {
    let each = |items: &[Datum]| items.iter().map(|item| to_python(py, item)).collect::<PyResult<Vec<_>>>();
    match datum {
        Datum::Int(integer) => integer.into_bound_py_any(py),
        Datum::Bool(truth) => truth.into_bound_py_any(py),
        Datum::None => Ok(py.None().into_bound(py)),
        Datum::Text(text) => text.into_bound_py_any(py),
        Datum::Tuple(items) | Datum::List(items) => Ok(PyTuple::new(py, each(items)?)?.into_any()),
        Datum::Set(items) | Datum::FrozenSet(items) => Ok(PyFrozenSet::new(py, each(items)?)?.into_any()),
        other => Err(PyTypeError::new_err(format!("{other} cannot be part of a position"))),
    }
}

/// Copies what a function returned, within a memory budget.
pub(crate) struct Copier<'a> {
    items_left: u64,
    /// Fails once nobody waits for the result.
    check: &'a dyn Fn() -> PyResult<()>,
}

impl<'a> Copier<'a> {
    pub(crate) fn new(megabytes: u64, check: &'a dyn Fn() -> PyResult<()>) -> Self {
        Self { items_left: megabytes.saturating_mul(1 << 20) / ITEM_BYTES, check }
    }

    pub(crate) fn copy(&mut self, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Datum> {
        let is = |class: &PyOnceLock<Py<PyType>>, name| {
            value.is_instance(class.import(value.py(), "grundy._moves", name)?)
        };
        if value.is_instance_of::<PyInt>() {
            integer(value).map(Datum::Int)
        } else if value.is_exact_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
            self.items(value, depth).map(Datum::Tuple)
        } else if value.is_instance_of::<PyString>() {
            value.extract().map(Datum::Text)
        } else if value.is_none() {
            Ok(Datum::None)
        } else if is(&SPLIT, "Split")? {
            self.items(value, depth).map(Datum::Split)
        } else if is(&GAIN, "Gain")? {
            let then = self.items(&value.getattr("then")?, depth)?.pop();
            Ok(Datum::Gain(integer(&value.getattr("points")?)?, then.map(Box::new)))
        } else if is(&AGAIN, "Again")? {
            Ok(Datum::Again(Box::new(self.copy(&value.getattr("then")?, deeper(depth)?)?)))
        } else if is(&ENDING, "Ending")? {
            let letter: char = value.getattr("value")?.extract()?;
            let outcome = [Outcome::Win, Outcome::Loss].into_iter().find(|outcome| outcome.letter() == letter);
            Ok(Datum::Ending(outcome.unwrap_or(Outcome::Draw)))
        } else if value.is_instance_of::<PyFrozenSet>() || value.is_instance_of::<PySet>() {
            self.items(value, depth).map(Datum::FrozenSet)
        } else if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyRange>() {
            self.items(value, depth).map(Datum::Tuple)
        } else if value.is_instance_of::<PyIterator>() && depth == 0 {
            self.items(value, depth).map(Datum::List)
        } else if value.hasattr("tolist")? {
            // An array or a number of NumPy.
            self.copy(&value.call_method0("tolist")?, deeper(depth)?)
        } else {
            let kinds = "integers, strings, None, and tuples, lists and sets of these";
            let found = format!("{} is of the type {}", value.repr()?, value.get_type().name()?);
            Err(PyTypeError::new_err(format!("a position is made of {kinds}, but {found}")))
        }
    }

    fn items(&mut self, container: &Bound<'_, PyAny>, depth: usize) -> PyResult<Vec<Datum>> {
        let (depth, mut items) = (deeper(depth)?, Vec::new());
        for item in container.try_iter()? {
            (self.check)()?;
            let too_many = || PyMemoryError::new_err("the moves of one position would outgrow the memory budget");
            self.items_left = self.items_left.checked_sub(1).ok_or_else(too_many)?;
            items.push(self.copy(&item?, depth)?);
        }
        Ok(items)
    }
}

fn deeper(depth: usize) -> PyResult<usize> {
    let too_deep = || PyValueError::new_err(format!("a position may nest at most {DEEPEST} brackets deep"));
    (depth < DEEPEST).then_some(depth + 1).ok_or_else(too_deep)
}

fn integer(value: &Bound<'_, PyAny>) -> PyResult<i64> {
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyOverflowError>(value.py()) {
        true => PyOverflowError::new_err("the integers of a position, and its points, must fit 64 bits"),
        false => error,
    })
}
