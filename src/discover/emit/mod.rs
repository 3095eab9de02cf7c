//! Formulas as sentences and as code.

mod expression;
mod library;
mod module;
mod sentence;

use std::fmt::{self, Display};
use std::str::FromStr;

pub(super) use module::module;
pub(super) use sentence::Sentences;

use super::formula::{Bounds, LARGEST_INPUT};
use crate::text::quoted;
use crate::theory::{Error, Result};

/// Words that a name from a rule file would clash with in emitted code, besides the helpers.
const RESERVED: &str = "\
    Int TABLE Self Some None Ok Err Vec String EOF NULL terms terms_up_to limit value losing main abs int std solve \
    auto bool box case char const crate default delete do double dyn enum extern false final float fn friend gen goto \
    impl let long loop macro match mod move mut new operator pub ref register self short signed static struct super \
    switch template this trait true type union unsigned use using void where xor";

/// A language that formulas can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.8 or later.
    Python,
    /// C++11 or later, with `__int128` where 64 bits might overflow.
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

/// What the numbers of a component and the constants are called.
#[derive(Clone, Debug)]
pub(super) struct Names {
    /// One for each number, or one for the whole list.
    pub(super) parameters: Vec<String>,
    pub(super) is_list: bool,
    /// Each with the value that emitted code gives it. The swept ones come first.
    pub(super) constants: Vec<(String, i64)>,
    /// The least value that each swept constant was seen to take.
    pub(super) least: Vec<i64>,
}

impl Names {
    /// Keeps the names that a rule gave its parameters, unless one would not compile.
    pub(super) fn new(arity: Option<usize>, given: &[String], constants: Vec<(String, i64)>, least: Vec<i64>) -> Self {
        let taken = |name: &str| constants.iter().any(|constant| constant.0 == name);
        let usable =
            |name: &String| name.is_ascii() && !name.starts_with('_') && !Self::is_reserved(name) && !taken(name);
        let usual = |place: usize| {
            let name = match arity {
                None => "piles".to_owned(),
                Some(1) => "n".to_owned(),
                Some(..=8) => char::from(b'a' + place as u8).to_string(),
                Some(_) => format!("a{}", place + 1),
            };
            if taken(&name) { name + "_" } else { name }
        };
        let count = arity.unwrap_or(1);
        let own = given.len() == count && given.iter().all(usable);
        let parameters = if own { given.to_vec() } else { (0..count).map(usual).collect() };
        Self { parameters, is_list: arity.is_none(), constants, least }
    }

    pub(super) fn is_reserved(name: &str) -> bool {
        RESERVED.split(' ').any(|word| word == name) || library::has(name)
    }

    /// What an element of a list is called.
    fn item(&self) -> &'static str {
        let taken =
            |name: &str| self.parameters.iter().chain(self.constants.iter().map(|pair| &pair.0)).any(|own| own == name);
        ["x", "pile", "item"].into_iter().find(|name| !taken(name)).unwrap_or("element")
    }

    /// Allows for constants that the user raises as far as any pile.
    fn bounds(&self) -> Bounds {
        Bounds::new(self.least.iter().map(|&least| (least.min(0) as f64, LARGEST_INPUT as f64)))
    }
}
