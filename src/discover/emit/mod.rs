//! Formulas as sentences and as code.

mod expression;
mod library;
mod module;
mod names;
mod position;
mod sentence;
mod structured;
mod upkeep;
mod warnings;

use std::fmt::{self, Display};
use std::str::FromStr;

pub(super) use module::Module;
pub(crate) use module::{Code, Target};
pub(super) use names::Names;
pub(super) use sentence::Sentences;

use crate::text::quoted;
use crate::theory::{Error, Result};

/// A language that formulas can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.8 or later.
    Python,
    /// C++11 or later, with no extension of any one compiler.
    Cpp,
    /// Rust.
    Rust,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::Python, Self::Cpp, Self::Rust];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
        }
    }
}

impl Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "python" | "py" => Ok(Self::Python),
            "cpp" | "c++" => Ok(Self::Cpp),
            "rust" | "rs" => Ok(Self::Rust),
            _ => Err(Error::input(format!("cannot write code in {}: choose python, cpp or rust", quoted(text)))),
        }
    }
}
