//! Valid inputs for a problem file, made by running its `main` with readers that draw.
#![expect(unused_variables, reason = "the bodies follow")]

use super::Problem;
use crate::theory::{Error, Result};

/// How far above the smallest an input may go. The readers' own bounds hold in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// The most cases.
    pub(crate) cases: u64,
    /// How many values a length may take: that of a word, or a number that decides how much more is read.
    pub(crate) lengths: u64,
    /// How many values any other number may take, from the one nearest to 0.
    pub(crate) numbers: u64,
}

/// A valid input.
#[derive(Clone, Debug)]
pub(crate) struct Drawn {
    text: String,
    output: Option<String>,
    shortfall: Option<String>,
}

impl Drawn {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The right output, if exact search found it.
    pub(crate) fn output(&self) -> Option<&str> {
        self.output.as_deref()
    }

    /// Why it is smaller than was asked for, if it is.
    pub(crate) fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }
}

/// Draws inputs, with a copy of its own of the problem.
pub(crate) struct Inputs {}

fn unfinished<T>() -> Result<T> {
    Err(Error::input("inputs cannot be drawn yet"))
}

impl Inputs {
    pub(crate) fn new(problem: &Problem) -> Result<Self> {
        unfinished()
    }

    /// An input within easy reach of exact search, with its output, and both answers about equally often.
    pub(crate) fn small(&mut self, seed: u64) -> Result<Drawn> {
        unfinished()
    }

    /// Every one of the smallest cases, about `most` of them at most, packed into few inputs with no output.
    pub(crate) fn smallest(&mut self, most: u64) -> Result<Vec<Drawn>> {
        unfinished()
    }

    /// An input whose lengths are near the top of `scale`, with no search and no output, unless none is found.
    pub(crate) fn at_scale(&mut self, scale: Scale, seed: u64) -> Result<Option<Drawn>> {
        unfinished()
    }

    /// An input at the limits, with no search and no output. The seed picks its shapes and how totals are spent.
    pub(crate) fn extreme(&mut self, seed: u64) -> Result<Drawn> {
        unfinished()
    }
}
