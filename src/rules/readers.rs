//! What `main` reads from and prints to: a judge's input, or something that draws one.

use std::ops::Range;

use ruff_text_size::TextRange;

use crate::theory::{Error, Result};

/// A call or an `assert` in a problem file. Totals are kept for each site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Site(pub(super) TextRange);

impl Site {
    /// Its bytes within the text of the rule.
    pub(crate) fn bytes(self) -> Range<usize> {
        self.0.into()
    }
}

/// Why a run of `main` did not reach its end.
#[derive(Debug)]
pub(crate) enum Failure {
    /// An `assert` failed, so the input is not valid. The error is its bare message.
    Assertion(Site, Error),
    /// A method of [`Readers`] gave this error.
    Reader(Site, Error),
    /// Anything else, with its place: a fault of the file, the end of the budget, or the error of an answerer.
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl Failure {
    pub(crate) fn into_error(self) -> Error {
        let (Self::Assertion(_, error) | Self::Reader(_, error) | Self::Other(error)) = self;
        error
    }
}

/// `read(low, high, total, end)`. Here and below, bounds are inclusive, and may leave no choice at all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadInteger<'a> {
    pub(crate) site: Site,
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// The most that this site may read in one input, added up.
    pub(crate) total: Option<i64>,
    /// What follows it when an input is written.
    pub(crate) end: &'a str,
}

/// `read_list(length, low, high, distinct, ascending, end)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadList<'a> {
    pub(crate) site: Site,
    pub(crate) length: usize,
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) distinct: bool,
    pub(crate) ascending: bool,
    pub(crate) end: &'a str,
}

/// `read_word(alphabet, shortest, longest, total, end)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadWord<'a> {
    pub(crate) site: Site,
    pub(crate) alphabet: &'a str,
    pub(crate) shortest: usize,
    pub(crate) longest: usize,
    /// The most letters that this site may read in one input.
    pub(crate) total: Option<i64>,
    pub(crate) end: &'a str,
}

/// `read_edges(vertices, edges, acyclic, first)`, or `read_tree(vertices, first)` with one edge fewer than vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadEdges {
    pub(crate) site: Site,
    pub(crate) vertices: usize,
    pub(crate) edges: usize,
    pub(crate) acyclic: bool,
    pub(crate) first: i64,
}

/// `more(until, most)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct More<'a> {
    pub(crate) site: Site,
    pub(crate) until: Option<&'a str>,
    pub(crate) most: Option<i64>,
}

/// The input and output of one run of `main`. An implementation checks or keeps the bounds and totals itself.
pub(crate) trait Readers {
    fn integer(&mut self, call: &ReadInteger<'_>) -> Result<i64>;

    fn list(&mut self, call: &ReadList<'_>) -> Result<Vec<i64>>;

    fn word(&mut self, call: &ReadWord<'_>) -> Result<String>;

    fn tree(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>>;

    fn edges(&mut self, call: &ReadEdges) -> Result<Vec<(i64, i64)>>;

    fn more(&mut self, call: &More<'_>) -> Result<bool>;

    /// Receives all that one `print` writes, its `end` included.
    fn print(&mut self, text: &str) -> Result<()>;

    /// Hears of an `assert` that failed in `main` or its helpers. After `Ok`, `main` goes on as if it had held.
    fn failed_assert(&mut self, _site: Site) -> Result<()> {
        Err(Error::input("the assertion failed"))
    }
}
