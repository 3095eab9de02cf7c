//! The rule files in `gallery/`, built into the library.

use super::rule::Rule;

/// A rule file of the [gallery](Rule::gallery).
#[derive(Clone, Copy, Debug)]
pub struct Example {
    name: &'static str,
    position: &'static str,
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal $position:literal,)*) => {
        &[$(Example { name: $name, position: $position, text: include_str!(concat!("../../gallery/", $name, ".py")) }),*]
    };
}

const GALLERY: &[Example] = examples![
    "stones" "10 12",
    "digits" "2024",
    "skittles" "11",
    "knight" "7 6",
    "chocolate" "4 6",
    "no_repeat" "21",
    "silver_dollar" "2 5 9",
    "prime_factor" "360",
    "roundabout" "3",
    "islands" "1 2",
    "coin_row" "0 4",
    "odd_and_even" "9",
];

impl Example {
    /// The name of its file, without `.py`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its rule in one line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_matches('"')
    }

    /// The text of its file.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// A position to try, as [`Solver::parse`](crate::Solver::parse) reads it.
    pub fn position(&self) -> &'static str {
        self.position
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        Rule::new(&format!("{}.py", self.name), self.text)
    }
}

impl Rule {
    /// Rule files to learn from, the simplest first.
    ///
    /// ```
    /// use grundy::{Rule, Settings, Solver};
    ///
    /// for example in Rule::gallery() {
    ///     let mut game = Solver::from_rule(&example.rule(), &Settings::default())?;
    ///     let position = game.parse(example.position())?;
    ///     println!("{}: {:?}", example.summary(), game.outcome(&position)?);
    /// }
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn gallery() -> impl Iterator<Item = Example> {
        GALLERY.iter().copied()
    }
}
