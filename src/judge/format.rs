//! The layouts of contest input, and the words of contest output.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::text::{closest, quoted};
use crate::theory::{Arity, Error, Outcome, Result};

/// How the numbers of an input are laid out. Line breaks carry no meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// T, then T times: n, n numbers.
    #[default]
    Cases,
    /// n, n numbers.
    Single,
    /// Two numbers, again and again until the input ends.
    Pairs,
    /// n q, n numbers, then q times `x y`: pile x, from 1, becomes y and stays so. Each update has an answer.
    Updates,
    /// T, then T single components with no count before them.
    Each,
    /// n, n numbers, again and again until n is 0 or the input ends.
    UntilZero,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Cases, Self::Single, Self::Pairs, Self::Updates, Self::Each, Self::UntilZero];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cases => "cases",
            Self::Single => "single",
            Self::Pairs => "pairs",
            Self::Updates => "updates",
            Self::Each => "each",
            Self::UntilZero => "until-zero",
        }
    }

    /// Its layout, in a few words.
    pub fn layout(self) -> &'static str {
        match self {
            Self::Cases => "T, then T times: n, n numbers",
            Self::Single => "n, n numbers",
            Self::Pairs => "two numbers, again and again until the input ends",
            Self::Updates => "n q, n numbers, q times `x y`: pile x becomes y and stays so",
            Self::Each => "T, then T single components with no count before them",
            Self::UntilZero => "n, n numbers, again and again until n is 0 or the input ends",
        }
    }

    /// The words that its best-known problems print.
    pub fn words(self) -> Words {
        match self {
            Self::Cases | Self::Each => Words::new("First", "Second"),
            Self::Single | Self::UntilZero => Words::new("Yes", "No"),
            Self::Pairs => Words::new("win", "lose"),
            Self::Updates => Words::new("Kan", "Li"),
        }
    }

    /// Whether an input has any number of positions.
    pub(crate) fn has_cases(self) -> bool {
        !matches!(self, Self::Single | Self::Updates)
    }

    /// Whether a position starts with its count of numbers.
    pub(crate) fn has_counts(self) -> bool {
        !matches!(self, Self::Pairs | Self::Each)
    }

    /// How many numbers a position in this format comes in multiples of, or why `game` cannot use the format.
    pub(crate) fn width(self, game: &str, arity: Arity) -> Result<usize> {
        let misfit = |reason: &str, hint| Err(Error::input(format!("{game} {reason}")).with_hint(hint));
        match (self, arity) {
            (_, Arity::Fixed(0)) => misfit("has no numbers in its position", "`grundy solve` answers for it"),
            (Self::Pairs, Arity::Fixed(3..)) => misfit("takes more than two numbers", "try --format each"),
            (Self::Each, Arity::Any) => {
                misfit("takes any number of numbers, so it needs a count", "try --format cases")
            }
            (_, Arity::Fixed(width)) => Ok(width),
            _ => Ok(1),
        }
    }
}

impl Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, names) = (text.trim().to_lowercase(), Self::ALL.iter().map(|format| format.name()));
        Self::ALL.iter().copied().find(|format| format.name() == name).ok_or_else(|| {
            Error::input(format!("no format is called {}", quoted(text))).with_hint(
                match closest(&name, names.clone()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the formats are {}", names.collect::<Vec<_>>().join(", ")),
                },
            )
        })
    }
}

/// What to print for each outcome. As text it is `WIN,LOSE` or `WIN,LOSE,DRAW`.
///
/// ```
/// let words: grundy::judge::Words = "Alice,Bob".parse()?;
/// assert_eq!(words.word(grundy::Outcome::Loss), "Bob");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words([String; 3]);

impl Words {
    const DRAW: &str = "Draw";

    /// `win` when the player to move wins, `lose` when they lose, and `Draw`.
    pub fn new(win: &str, lose: &str) -> Self {
        Self([win, lose, Self::DRAW].map(String::from))
    }

    /// The word for `outcome`.
    pub fn word(&self, outcome: Outcome) -> &str {
        &self.0[outcome as usize]
    }
}

impl FromStr for Words {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // A full-width comma separates the words unless it is part of one.
        let words: Vec<&str> = text.split(if text.contains(',') { ',' } else { '，' }).map(str::trim).collect();
        let words = match words[..] {
            [win, lose] => [win, lose, Self::DRAW],
            [win, lose, draw] => [win, lose, draw],
            _ => return Err(Error::input("expected two words with a comma between them, such as Yes,No")),
        };
        if words.iter().any(|word| word.is_empty() || word.contains(char::is_control)) || words[0] == words[1] {
            return Err(Error::input("the words must differ, and each must be some text on one line"));
        }
        Ok(Self(words.map(String::from)))
    }
}

impl Display for Words {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[2] == Self::DRAW { 2 } else { 3 };
        out.write_str(&self.0[..shown].join(","))
    }
}
