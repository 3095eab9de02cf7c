//! Positions as people type them.

use std::time::Duration;

use super::Solver;
use crate::engine::facts::Notation;
use crate::text::{Group, parse_groups, parse_literals, plural};
use crate::theory::{Arity, Component, Datum, Error, ErrorKind, Number, Position, Result, Stop, coins, until_stopped};

/// How the position with no components is typed.
pub(crate) const NOTHING: &str = "nothing";

/// A rule that has not failed on a position in this time is taken to understand it.
const TRIAL: Duration = Duration::from_millis(50);

/// One way to understand a text. Only a rule knows whether `(1, 2) (3, 4)` is four piles or two edges.
#[derive(Clone, Copy)]
enum Reading {
    /// Numbers from 0 up, among which brackets mean nothing.
    Numbers,
    /// Python literals. Brackets around a whole group hold one component, as when it is printed.
    Literals,
    /// The same, but those brackets make a tuple.
    Tuples,
    /// Digits are words too.
    Words,
}

/// About the most memory that reading the position in `text` takes, and then holding it with its values.
fn bytes_to_hold(text: &str, notation: Notation) -> u64 {
    let is_plain = matches!(notation, Notation::Numbers | Notation::Runs)
        || text.bytes().all(|byte| byte.is_ascii_digit() || byte <= b' ');
    let (mut bytes, mut is_in_word) = (3 * text.len() as u64, false);
    for character in text.chars() {
        let was_in_word = std::mem::replace(&mut is_in_word, character.is_alphanumeric());
        bytes += match character {
            _ if character.is_whitespace() => 0,
            // A letter of a word becomes a number too.
            _ if is_in_word && was_in_word => 32 * u64::from(!is_plain),
            _ if !is_plain => 256,
            '+' => 112,
            _ => 64 * u64::from(is_in_word),
        };
    }
    bytes
}

impl Solver {
    /// The position with these numbers, which the game groups into components.
    pub fn position(&mut self, numbers: impl IntoIterator<Item = u64>) -> Result<Position> {
        self.group(vec![numbers.into_iter().map(Number::from).collect()])
    }

    /// The position in `text`: numbers of up to 10,000 digits, separated by spaces or commas. `+` ends a component.
    /// A rule may also take negative numbers, words and Python literals. Whatever a [`Position`] displays is read back.
    ///
    /// ```
    /// let mut cram = grundy::Solver::new("cram")?;
    /// let position = cram.parse("2 3")?;
    /// let next = position.after(&cram.moves(&position, 1)?[0]);
    /// assert_eq!(next.to_string(), "(2, 3, taken={(1, 1), (1, 2)})");
    /// assert_eq!(cram.parse(&next.to_string())?, next);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn parse(&mut self, text: &str) -> Result<Position> {
        let fits = self.settings.budget.fit(bytes_to_hold(text, self.rules.facts().notation), "the position");
        fits.map_err(|error| error.with_hint("`grundy judge` answers a sum of any length without holding it"))?;
        let numbered = self.with_numbers(text);
        let text = numbered.as_deref().unwrap_or(text);
        match self.rules.facts().notation {
            _ if text.trim() == NOTHING => Ok(self.sum_of(Vec::new())),
            Notation::Memory if text.contains('=') => self.read(text, Reading::Literals),
            Notation::Runs if text.contains("..") => self.read_runs(text),
            Notation::Numbers | Notation::Memory | Notation::Runs => self.read(text, Reading::Numbers),
            Notation::Literals => self.first_understood(text),
        }
    }

    /// `text` with numbers in place of the names of vertices, in a game whose vertices have names.
    pub(super) fn with_numbers(&self, text: &str) -> Option<String> {
        self.rules.numbering()?.with_numbers(text)
    }

    /// Heads in a row of coins, among which `5..9` is a run.
    fn read_runs(&mut self, text: &str) -> Result<Position> {
        let mut named: Vec<Component> = Vec::new();
        for (index, piece) in text.split("..").enumerate() {
            let mut places = parse_groups(piece)?.into_iter().flatten();
            if index > 0 {
                let run = match (named.pop().as_ref().map(Component::numbers), places.next()) {
                    (Some([first]), Some(last)) if *first <= last => Component::run(first.clone(), last),
                    _ => return Err(Error::input("a run of heads goes from one place up to another, as in `5..9`")),
                };
                named.push(run);
            }
            named.extend(places.map(Component::heap));
        }
        let heads = self.started(named)?.components;
        Ok(self.sum_of(coins::cancelled(heads)))
    }

    /// The first reading on which the rule runs. If there is none, the likeliest gives the position or the error.
    fn first_understood(&mut self, text: &str) -> Result<Position> {
        use Reading::{Literals, Numbers, Tuples, Words};
        let is_number =
            |character: char| character.is_numeric() || character.is_whitespace() || ",，、+.^()[]".contains(character);
        let has_digits = text.contains(char::is_numeric) || text.trim().is_empty();
        let is_bracketed =
            || parse_literals(text, false).is_ok_and(|groups| groups.iter().any(|group| group.is_bracketed));
        let readings: &[Reading] = match (has_digits && text.chars().all(is_number), text.contains(['(', '['])) {
            (true, false) => &[Numbers, Words],
            (true, true) if !is_bracketed() => &[Numbers, Literals],
            _ => &[Literals, Numbers, Tuples, Words],
        };
        let mut likeliest = None;
        for &reading in readings {
            match self.read(text, reading) {
                Ok(position) if self.runs_on(&position) => return Ok(position),
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                refused => likeliest = likeliest.or(Some(refused)),
            }
        }
        likeliest.unwrap_or_else(|| self.read(text, Numbers))
    }

    fn runs_on(&mut self, position: &Position) -> bool {
        let Some(first) = position.components.first() else { return true };
        let trial = self.settings.budget.slice(TRIAL);
        let flow = self.rules.moves_for(self.settings.player, first, &trial, &mut |_, _| Err(Stop::ENOUGH));
        !until_stopped(flow).is_err_and(|error| error.kind() == ErrorKind::Input)
    }

    fn read(&mut self, text: &str, reading: Reading) -> Result<Position> {
        let mut named = Vec::new();
        let groups = match reading {
            Reading::Numbers => return self.group(parse_groups(text)?),
            _ => parse_literals(text, matches!(reading, Reading::Words))?,
        };
        for Group { mut given, named: by_name, mut is_bracketed } in groups {
            if is_bracketed && by_name.is_empty() && matches!(reading, Reading::Tuples) {
                (given, is_bracketed) = (vec![Datum::Tuple(given)], false);
            }
            let width = self.width(given.len());
            let is_rule_state = !by_name.is_empty() && self.rules.facts().notation == Notation::Literals;
            if is_bracketed || !by_name.is_empty() {
                if !is_rule_state && self.arity() != Arity::Any && width? != given.len() {
                    return Err(self.miscount(given.len()));
                }
                named.push(Component::of_fields(given, by_name));
            } else {
                named.extend(given.chunks(width?.max(1)).map(|chunk| Component::of_fields(chunk.to_vec(), Vec::new())));
            }
        }
        self.started(named)
    }

    pub(crate) fn group(&mut self, groups: Vec<Vec<Number>>) -> Result<Position> {
        let mut named = Vec::new();
        for numbers in groups {
            match self.width(numbers.len())? {
                0 => named.push(Component::default()),
                width => named.extend(numbers.chunks(width).map(|chunk| Component::new(chunk.iter().cloned()))),
            }
        }
        self.started(named)
    }

    fn started(&mut self, named: Vec<Component>) -> Result<Position> {
        let (rules, budget) = self.begin();
        let components = named.into_iter().map(|named| rules.start(named, budget)).collect::<Result<_>>()?;
        Ok(self.sum_of(components))
    }

    /// How many of `count` numbers make each component.
    fn width(&self, count: usize) -> Result<usize> {
        match self.arity() {
            Arity::Fixed(width) if !count.is_multiple_of(width) => Err(self.miscount(count)),
            Arity::Fixed(width) => Ok(width),
            Arity::OneOrTwo => Ok(2),
            Arity::Any => Ok(count.max(1)),
        }
    }

    fn miscount(&self, count: usize) -> Error {
        let takes = match self.arity() {
            Arity::Fixed(width @ 1..) => format!("{} for each {}", plural(width as u64, "number"), self.noun()),
            _ => "no numbers".to_owned(),
        };
        Error::input(format!("{} takes {takes}, but was given {}", self.name(), plural(count as u64, "number")))
    }
}
