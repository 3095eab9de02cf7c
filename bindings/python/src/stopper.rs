//! Ends a call of a Python function from another thread.
#![allow(unsafe_code)]

use std::ffi::{c_long, c_ulong};
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception, ffi};

create_exception!(grundy, Stopped, PyBaseException, "Nobody waits for the result of this call any more.");

/// The state of one call. `is_running` changes only while its thread holds the GIL, and so does not while `force` runs.
pub(crate) struct Stopper {
    thread: c_ulong,
    is_asked: AtomicBool,
    is_running: AtomicBool,
    is_forced: AtomicBool,
}

impl Stopper {
    /// For a call on the thread that has this `threading.get_ident()`.
    pub(crate) fn new(thread: c_ulong) -> Self {
        Self { thread, is_asked: false.into(), is_running: false.into(), is_forced: false.into() }
    }

    /// Makes the call, unless it has been asked to stop.
    pub(crate) fn run<T>(&self, py: Python<'_>, call: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        self.is_running.store(true, Ordering::SeqCst);
        let result = self.check().and_then(|()| call());
        self.is_running.store(false, Ordering::SeqCst);
        if self.is_forced.load(Ordering::SeqCst) {
            // The call may have ended before the exception was due.
            self.set_exception(py, std::ptr::null_mut());
        }
        result
    }

    pub(crate) fn check(&self) -> PyResult<()> {
        if self.is_asked.load(Ordering::SeqCst) { Err(Stopped::new_err(())) } else { Ok(()) }
    }

    /// Stops the call between two of its moves. It tells whether the call is running.
    pub(crate) fn ask(&self) -> bool {
        self.is_asked.store(true, Ordering::SeqCst);
        self.is_running.load(Ordering::SeqCst)
    }

    /// Stops the call at its next instruction, as Ctrl-C would.
    pub(crate) fn force(&self) {
        Python::try_attach(|py| {
            if self.is_running.load(Ordering::SeqCst) {
                self.is_forced.store(true, Ordering::SeqCst);
                self.set_exception(py, Stopped::type_object(py).as_ptr());
            }
        });
    }

    fn set_exception(&self, _: Python<'_>, class: *mut ffi::PyObject) {
        // SAFETY: the GIL is held, and `class` is null or a class that lives as long as the interpreter. The function
        // takes a reference of its own, and does nothing if there is no such thread.
        unsafe { ffi::PyThreadState_SetAsyncExc(self.thread as c_long, class) };
    }
}
