//! The layouts of contest input, and the words of contest output.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::text::{closest, quoted};
use crate::theory::{Arity, Error, Outcome, Result, Setting};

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
        let misfit = |reason: &str| Error::input(format!("{game} {reason}"));
        let better = |reason, format: Self| {
            Err(misfit(reason).with_hint("try another format").with_setting(Setting::Format(format.to_string())))
        };
        match (self, arity) {
            (_, Arity::Fixed(0)) => {
                Err(misfit("has no numbers in its position").with_hint("`grundy solve` answers for it"))
            }
            (Self::Pairs, Arity::Fixed(3..)) => better("takes more than two numbers", Self::Each),
            (Self::Each, Arity::Any) => better("takes any number of numbers, so it needs a count", Self::Cases),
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

/// What to print for each outcome. As text it is `WIN,LOSE` or `WIN,LOSE,DRAW`, with `\,` for a comma in a word.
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
        let pieces = Some(split(text, ',')).filter(|pieces| pieces.len() > 1).unwrap_or_else(|| split(text, '，'));
        let words = match &pieces[..] {
            [win, lose] => [win, lose, Self::DRAW],
            // A space after only one of two commas marks that one as part of a sentence.
            [_, lose, draw] if lose.starts_with(' ') != draw.starts_with(' ') => {
                return Err(Error::input(format!("it is unclear which comma ends the first word; {COMMA_IN_A_WORD}")));
            }
            [win, lose, draw] => [win.as_str(), lose, draw],
            [_] => return Err(Error::input("expected two words with a comma between them, such as Yes,No")),
            _ => return Err(Error::input(format!("there are more than three words; {COMMA_IN_A_WORD}"))),
        }
        .map(str::trim);
        if words.iter().any(|word| word.is_empty() || word.contains(char::is_control)) || words[0] == words[1] {
            return Err(Error::input("the words must differ, and each must be some text on one line"));
        }
        Ok(Self(words.map(String::from)))
    }
}

impl Display for Words {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[2] == Self::DRAW { 2 } else { 3 };
        out.write_str(&self.0.each_ref().map(|word| word.replace(',', "\\,"))[..shown].join(","))
    }
}

const COMMA_IN_A_WORD: &str = r"write a comma within a word as `\,`, as in 'Yes\, I win,No'";

/// The pieces between the commas that no backslash comes before.
fn split(text: &str, comma: char) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in text.split(comma) {
        match pieces.last_mut().filter(|last| last.ends_with('\\')) {
            Some(last) => *last = format!("{}{comma}{piece}", &last[..last.len() - 1]),
            None => pieces.push(piece.to_owned()),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_may_hold_a_comma() {
        let texts = [
            (r"Have a try\, lxhgww.,Don't waste your time.", ["Have a try, lxhgww.", "Don't waste your time.", "Draw"]),
            (r"1\,0, 0\,1, \o/", ["1,0", "0,1", r"\o/"]),
            ("好，赢,输", ["好，赢", "输", "Draw"]),
            ("赢，输，平", ["赢", "输", "平"]),
        ];
        for (text, expected) in texts {
            let words: Words = text.parse().unwrap();
            assert_eq!(words.0, expected);
            assert_eq!(words.to_string().parse::<Words>().unwrap(), words);
        }
        for unclear in ["Yes, I win,No", "Yes,No, you lose", "Yes, I win,No, I lose"] {
            assert!(unclear.parse::<Words>().unwrap_err().to_string().contains(r"`\,`"));
        }
    }
}
