//! Runs a computation on a thread of its own, while the caller's thread waits without the GIL.
//!
//! That thread hears Ctrl-C, and makes the calls of a Python function. So a debugger, `print` in a notebook and
//! whatever else belongs to a thread work in the function as they do outside it.

use std::ffi::c_ulong;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use grundy::{Budget, Callback, Cancellation, Datum, Error, ErrorKind, Result};
use pyo3::exceptions::{PyException, PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::data::{Copier, to_python};
use crate::stopper::{Stopped, Stopper};

/// That of the command.
const STACK: usize = 8 << 20;
/// How often the caller's thread looks for Ctrl-C, and a call that lingers at its budget.
const TICK: Duration = Duration::from_millis(10);
/// How long a call has to reach its next move, once its budget is spent.
const GRACE: Duration = Duration::from_millis(50);
/// Discovery counts its work in looks at the budget, and plans this much time for each.
const WORK: Duration = Duration::from_micros(400);
/// How far the reach stays ahead of the numbers that have turned up.
const STRIDE: i64 = 1000;
/// How the error for an exception begins.
const RAISED: &str = "the Python function raised";

enum Message {
    Call { arguments: Vec<Datum>, stopper: Arc<Stopper>, reply: Sender<Result<Datum>> },
    Finished,
}

pub(crate) struct Worker {
    function: Option<Py<PyAny>>,
    megabytes: u64,
    pub(crate) cancellation: Cancellation,
    sender: Sender<Message>,
    receiver: Mutex<Receiver<Message>>,
}

impl Worker {
    pub(crate) fn new(function: Option<Py<PyAny>>, megabytes: u64) -> Self {
        let (sender, receiver) = channel();
        Self { function, megabytes, cancellation: Cancellation::default(), sender, receiver: receiver.into() }
    }

    /// What a rule calls in place of the function, if there is one, for computations that this thread waits for.
    ///
    /// A formula is tested at huge positions, where `list(range(n))` would take all memory and could not be stopped.
    /// So no call is made with a number beyond `reach`, which grows with the numbers of the calls and their results.
    pub(crate) fn callback(&self, py: Python<'_>, reach: i64) -> PyResult<Option<Callback>> {
        let thread: c_ulong = py.import("threading")?.call_method0("get_ident")?.extract()?;
        let (sender, reach, unpaid) = (self.sender.clone(), AtomicI64::new(reach), Mutex::new(Duration::ZERO));
        let callback = Callback::new(move |arguments, budget| {
            let given = arguments.iter().map(largest).max().unwrap_or(0);
            if given > reach.load(Ordering::Relaxed) {
                return Err(Error::new(ErrorKind::Time, format!("a Python function is not tried at {given}")));
            }
            let mut unpaid = unpaid.lock().unwrap_or_else(PoisonError::into_inner);
            let result = ask(&sender, arguments, Arc::new(Stopper::new(thread)), &mut unpaid, budget)?;
            reach.fetch_max(given.max(largest(&result)).saturating_add(STRIDE), Ordering::Relaxed);
            Ok(result)
        });
        Ok(self.function.is_some().then_some(callback))
    }

    /// The result of `work`. After an exception that is no answer of the library's, it can run nothing more.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (finished, (result_sender, result)) = (self.sender.clone(), channel());
        std::thread::Builder::new().name("grundy".to_owned()).stack_size(STACK).spawn(move || {
            // Both fail only if the caller has gone.
            let _ = result_sender.send(catch_unwind(AssertUnwindSafe(work)));
            let _ = finished.send(Message::Finished);
        })?;
        let raised = self.serve(py).inspect_err(|_| self.cancellation.cancel())?;
        match (result.try_recv(), raised) {
            (Ok(Ok(Ok(answer))), _) => Ok(answer),
            (Ok(Ok(Err(error))), Some(raised)) if error.to_string().contains(RAISED) => Err(raised),
            (Ok(Ok(Err(error))), _) => Err(exception(py, &error)),
            _ => Err(PyRuntimeError::new_err("the request met a bug in Grundy; standard error has the details")),
        }
    }

    /// Makes calls until the computation has finished, and gives the last exception that one of them raised. A search
    /// for a formula goes on after one, as it does after an error in a rule.
    fn serve(&self, py: Python<'_>) -> PyResult<Option<PyErr>> {
        let mut raised = None;
        loop {
            let message = py.detach(|| self.receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(TICK));
            match message {
                Ok(Message::Finished) => return Ok(raised),
                Ok(Message::Call { arguments, stopper, reply }) => {
                    let result = match stopper.run(py, || self.call(py, &arguments, &stopper)) {
                        Ok(result) => Ok(result),
                        Err(error) if error.is_instance_of::<Stopped>(py) => Err(interrupted()),
                        Err(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
                        Err(error) => {
                            let lacks_memory = error.is_instance_of::<PyMemoryError>(py);
                            let kind = if lacks_memory { ErrorKind::Memory } else { ErrorKind::Input };
                            Err(Error::new(kind, format!("{RAISED} {}", raised.insert(error))))
                        }
                    };
                    // A call that was given up has no listener.
                    let _ = reply.send(result);
                }
                Err(_) => {}
            }
            py.check_signals()?;
        }
    }

    fn call(&self, py: Python<'_>, arguments: &[Datum], stopper: &Stopper) -> PyResult<Datum> {
        let function = self.function.as_ref().ok_or_else(|| PyRuntimeError::new_err("there is no function"))?;
        let arguments = arguments.iter().map(|argument| to_python(py, argument)).collect::<PyResult<Vec<_>>>()?;
        let result = function.bind(py).call1(PyTuple::new(py, arguments)?)?;
        Copier::new(self.megabytes, &|| stopper.check()).copy(&result, 0)
    }
}

/// Has the caller's thread make one call, and stops that if it outlasts the budget. `unpaid` is the time of calls that
/// has not yet been counted as work.
fn ask(
    sender: &Sender<Message>,
    arguments: &[Datum],
    stopper: Arc<Stopper>,
    unpaid: &mut Duration,
    budget: &Budget,
) -> Result<Datum> {
    let (reply, replies) = channel();
    let call = Message::Call { arguments: arguments.to_vec(), stopper: stopper.clone(), reply };
    sender.send(call).map_err(|_| interrupted())?;
    let mut paid_until = Instant::now();
    let mut pay = || -> Result<()> {
        let since = std::mem::replace(&mut paid_until, Instant::now());
        let time = *unpaid + (paid_until - since);
        *unpaid = Duration::from_nanos((time.as_nanos() % WORK.as_nanos()) as u64);
        (0..time.as_nanos() / WORK.as_nanos()).try_for_each(|_| budget.check())
    };
    let spent = loop {
        match replies.recv_timeout(TICK) {
            Ok(result) => return result.and_then(|result| pay().map(|()| result)),
            Err(RecvTimeoutError::Disconnected) => return Err(interrupted()),
            Err(RecvTimeoutError::Timeout) if let Err(spent) = pay() => break spent,
            Err(RecvTimeoutError::Timeout) => {}
        }
    };
    while stopper.ask() && matches!(replies.recv_timeout(GRACE), Err(RecvTimeoutError::Timeout)) {
        stopper.force();
    }
    Err(spent)
}

fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}

fn largest(datum: &Datum) -> i64 {
    match datum {
        &Datum::Int(integer) => integer,
        Datum::Tuple(items)
        | Datum::List(items)
        | Datum::Split(items)
        | Datum::Set(items)
        | Datum::FrozenSet(items) => items.iter().map(largest).max().unwrap_or(0),
        Datum::Gain(_, Some(then)) | Datum::Again(then) => largest(then),
        _ => 0,
    }
}

/// The package's exception for an error of the library.
pub(crate) fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Time => "time",
        ErrorKind::Memory => "memory",
        ErrorKind::Undecided | ErrorKind::Interrupted => "undecided",
        _ => "input",
    };
    let settings = Vec::from_iter(error.settings().iter().map(grundy::Setting::name));
    let details = (kind, error.to_string(), error.hint(), settings, error.span().map(grundy::Span::line));
    py.import("grundy._errors")
        .and_then(|module| module.call_method1("of_library", details))
        .map_or_else(|error| error, PyErr::from_value)
}
