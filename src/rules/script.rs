//! Runs the `main` of a problem file, and answers its questions.

use super::code::Features;
use super::datum::Datum;
use super::load::Loaded;
use super::question::{Answer, Question};
use super::readers::{Readers, Site};
use super::source::Source;
use crate::theory::{Budget, Error, Result};

/// Why a run of `main` did not reach its end.
#[derive(Debug)]
pub(crate) enum Failure {
    /// An `assert` failed, so the input is not valid. The error is its bare message.
    Assertion(Site, Error),
    /// A method of [`Readers`] gave this error.
    Reader(Site, Error),
    /// Anything else, with its place: a fault of the file, the end of the budget, or the error of an [`Answerer`].
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

/// Sees each question of a run, and answers it. It may put questions of its own to `script`.
pub(crate) trait Answerer {
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer>;
}

impl<F: FnMut(&Question, &mut Script, &Budget) -> Result<Answer>> Answerer for F {
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer> {
        self(question, script, budget)
    }
}

/// Answers by search.
pub(crate) struct Exact;

impl Answerer for Exact {
    #[inline]
    fn answer(&mut self, question: &Question, script: &mut Script, budget: &Budget) -> Result<Answer> {
        script.answer(question, budget)
    }
}

/// Gives every question its [`dummy`](Question::dummy).
pub(crate) struct Dummies;

impl Answerer for Dummies {
    fn answer(&mut self, question: &Question, _: &mut Script, _: &Budget) -> Result<Answer> {
        Ok(question.dummy())
    }
}

/// A problem file, compiled.
pub(crate) struct Script {
    loaded: Loaded,
}

fn unfinished<T>() -> Result<T> {
    Err(Error::input("`main` cannot be run yet"))
}

#[expect(unused_variables, reason = "the bodies follow")]
impl Script {
    pub(super) fn new(source: &Source, settings: &[(String, String)], budget: &Budget) -> Result<Self> {
        Ok(Self { loaded: Loaded::new(source, settings, budget)? })
    }

    /// Runs `main` once, from the file's own constants. Input that is left over is the caller's to notice.
    pub(crate) fn run(
        &mut self,
        readers: &mut dyn Readers,
        answerer: &mut dyn Answerer,
        budget: &Budget,
    ) -> Result<(), Failure> {
        Ok(unfinished()?)
    }

    /// The exact answer under the present constants. Answers are remembered until a constant changes.
    pub(crate) fn answer(&mut self, question: &Question, budget: &Budget) -> Result<Answer> {
        unfinished()
    }

    /// The arguments of `moves` for a named component: what `start` makes of it, if there is one.
    pub(crate) fn start(&mut self, named: &[Datum], budget: &Budget) -> Result<Vec<Datum>> {
        unfinished()
    }

    /// What `moves` yields for these arguments, in its order.
    pub(crate) fn moves(&mut self, state: &[Datum], player: u8, budget: &Budget) -> Result<Vec<Datum>> {
        unfinished()
    }

    /// All that `constants` has set so far in this run, in the order of first mention.
    pub(crate) fn constants(&mut self, budget: &Budget) -> Result<Vec<(String, Datum)>> {
        unfinished()
    }

    /// Does what `constants(...)` does. The names must be ones that `main` sets.
    pub(crate) fn set_constants(&mut self, values: &[(String, Datum)], budget: &Budget) -> Result<()> {
        unfinished()
    }

    /// A number that changes whenever the constants do.
    pub(crate) fn revision(&self) -> u64 {
        0
    }

    pub(crate) fn features(&self) -> Features {
        self.loaded.features
    }

    /// Whether a question goes through `start`.
    pub(crate) fn has_start(&self) -> bool {
        self.loaded.start.is_some()
    }

    /// The names of the arguments of a question; a starred one is last, with its star.
    pub(crate) fn parameters(&self) -> &[String] {
        &self.loaded.parameters
    }

    /// `FILE:LINE`.
    pub(crate) fn place(&self, site: Site) -> String {
        self.loaded.machine.source.place(site.0)
    }

    /// An error that gives the file and the line of `site`, and underlines it.
    pub(crate) fn point(&self, site: Site, message: &str) -> Error {
        self.loaded.machine.source.error(site.0, message)
    }
}
