//! The one error type.

use std::fmt::{self, Display};
use std::io;

use super::setting::Setting;
use super::span::Span;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The game, position, rule or input is malformed, or the question does not apply to the game.
    Input,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The time budget ran out.
    Time,
    /// The memory budget is too small.
    Memory,
    /// The search ended within the budget, without finding what was asked for.
    Undecided,
    /// The computation was cancelled.
    Interrupted,
}

/// A cause, and where there is one, a next step.
///
/// ```
/// let error = grundy::Solver::new("nmi").unwrap_err();
/// assert_eq!(error.kind(), grundy::ErrorKind::Input);
/// assert!(error.hint().unwrap().contains("nim"));
/// ```
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

// Boxed so that results in hot loops stay small.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    span: Option<Span>,
    settings: Vec<Setting>,
}

impl Error {
    /// An error of any kind.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), hint: None, span: None, settings: Vec::new() }))
    }

    /// An error of the kind [`ErrorKind::Input`].
    #[cold]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Sets the next step to suggest.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Points at a setting that the hint, or else the message, suggests changing.
    #[must_use]
    pub fn with_setting(mut self, setting: Setting) -> Self {
        if !self.0.settings.contains(&setting) {
            self.0.settings.push(setting);
        }
        self
    }

    /// Records the place that the message speaks of. The message stays as it is.
    #[must_use]
    pub(crate) fn with_span(mut self, span: Span) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Takes over the hint and the settings of `cause`, which this error rewords.
    #[must_use]
    pub(crate) fn with_advice_of(mut self, cause: &Self) -> Self {
        self.0.hint = cause.0.hint.clone().or(self.0.hint);
        cause.0.settings.iter().cloned().fold(self, Self::with_setting)
    }

    /// Says where it happened, in front of the message.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    /// Says how far the computation got, if it was cut short. Other errors stay as they are.
    #[must_use]
    pub(crate) fn after(mut self, progress: impl Display) -> Self {
        if matches!(self.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Interrupted) {
            self.0.message = format!("{}; {progress}", self.0.message);
        }
        self
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What to try next.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The part of a rule or of an input that is at fault.
    pub fn span(&self) -> Option<&Span> {
        self.0.span.as_ref()
    }

    /// The settings that the hint speaks of. That more time or memory would help is told by [`kind`](Self::kind).
    pub fn settings(&self) -> &[Setting] {
        &self.0.settings
    }
}

/// Tells a failure, after which another way may be tried, from an interruption, which ends everything.
pub(crate) fn attempt<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
        other => Ok(other),
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error.to_string())
    }
}
