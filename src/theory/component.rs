//! One independent part of a position.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use smallvec::SmallVec;

use super::Datum;
use super::memory::Spelling;
use super::{Error, Number, Result};

/// How many numbers make one component of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly this many. With none, the game itself is the only component.
    Fixed(usize),
    /// One, and optionally a second.
    OneOrTwo,
    /// All that are given.
    Any,
}

/// What the components of a game are, for whoever draws them or speaks of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ComponentKind {
    /// One pile of stones.
    Pile,
    /// Several piles, or whatever else a rule's arguments stand for.
    Piles,
    /// A coin that shows its head.
    Coin,
    /// A token on a vertex of a graph.
    Token,
    /// A board of squares.
    Board,
    /// A graph that the moves take apart.
    Graph,
}

/// The fields of a component that are written with their names.
type NamedFields = [(String, Datum)];

/// One independent part of a position: a pile, a pair of piles, a board, a token, the arguments of a rule.
///
/// It is displayed in a form that [`Solver::parse`](crate::Solver::parse) reads back whole: `7`, `(3, 5)`, `'++-+'`.
/// What the game remembers from earlier moves has a name, as in `(9, last=2)`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component {
    numbers: SmallVec<[Number; 1]>,
    detail: Option<Arc<Detail>>,
}

/// What the numbers of a component do not tell.
#[derive(PartialEq, Eq, Hash)]
enum Detail {
    /// The whole component, of which the numbers are only a flat copy.
    Fields { given: Vec<Datum>, named: Vec<(String, Datum)> },
    /// What a built-in game keeps beside the numbers, packed for its own use.
    Memory { words: SmallVec<[u64; 2]>, spelling: Spelling },
    /// It is all the heads of a row of coins from its first number to its second.
    Run,
}

/// Any total order serves to sort the components of a sum.
impl Ord for Detail {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |detail: &Self| match detail {
            Self::Fields { given, named } => (format!("{given:?}{named:?}"), None),
            Self::Memory { words, spelling } => (String::new(), Some((words.clone(), *spelling))),
            Self::Run => (String::new(), None),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Detail {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Component {
    pub(crate) fn new(numbers: impl IntoIterator<Item = impl Into<Number>>) -> Self {
        Self { numbers: numbers.into_iter().map(Into::into).collect(), detail: None }
    }

    pub(crate) fn heap(size: impl Into<Number>) -> Self {
        Self::new([size])
    }

    pub(crate) fn run(first: Number, last: Number) -> Self {
        Self { detail: Some(Arc::new(Detail::Run)), ..Self::new([first, last]) }
    }

    /// The component with the fields `given` in order, and then those that go by a name.
    pub(crate) fn of_fields(given: Vec<Datum>, named: Vec<(String, Datum)>) -> Self {
        let mut numbers = SmallVec::new();
        for field in given.iter().chain(named.iter().map(|(_, field)| field)) {
            field.flatten(&mut |integer| numbers.push(Number::from_i64(integer)));
        }
        let is_plain = named.is_empty() && given.iter().all(|field| field.integer().is_some());
        Self { numbers, detail: (!is_plain).then(|| Arc::new(Detail::Fields { given, named })) }
    }

    pub(crate) fn with_memory(self, words: &[u64], spelling: Spelling) -> Self {
        let detail = (!words.is_empty()).then(|| Arc::new(Detail::Memory { words: words.into(), spelling }));
        Self { detail, ..self }
    }

    /// Turns a typed component into a built-in game's own form. `count` gives, from its numbers, how many squares or
    /// vertices there are to remember.
    pub(crate) fn recall(self, memory: impl FnOnce(&Self) -> Result<(Spelling, u64)>) -> Result<Self> {
        let Some((given, named)) = self.fields() else { return Ok(self) };
        let number = |field: &Datum| {
            let number = field.integer().and_then(|integer| u64::try_from(integer).ok());
            number.ok_or_else(|| Error::input(format!("{field} is not a whole number from 0 up")))
        };
        let bare = Self::new(given.iter().map(number).collect::<Result<Vec<_>>>()?);
        let (spelling, count) = memory(&bare)?;
        Ok(bare.with_memory(&spelling.read(named, count)?, spelling))
    }

    /// Its numbers. Where a rule's position holds tuples or strings, these are all the integers and code points in it.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// Whether its numbers are all there is to it.
    pub fn is_plain(&self) -> bool {
        self.detail.is_none()
    }

    /// The numbers that a player sees, without what the game remembers. There are none to tell if it holds strings
    /// or tuples.
    pub(crate) fn visible(&self) -> Option<&[Number]> {
        match self.fields() {
            Some((given, _)) if given.is_empty() || given.iter().any(|field| field.integer().is_none()) => None,
            Some((given, _)) => Some(&self.numbers[..given.len()]),
            None => Some(&self.numbers),
        }
    }

    /// Its numbers, if each fits 64 bits.
    pub(crate) fn small(&self) -> Option<SmallVec<[u64; 4]>> {
        self.numbers.iter().map(Number::to_u64).collect()
    }

    /// Its fields in order and by name, unless it is made of numbers.
    pub(crate) fn fields(&self) -> Option<(&[Datum], &NamedFields)> {
        if let Detail::Fields { given, named } = self.detail.as_deref()? { Some((given, named)) } else { None }
    }

    pub(crate) fn memory(&self) -> &[u64] {
        if let Some(Detail::Memory { words, .. }) = self.detail.as_deref() { words } else { &[] }
    }

    /// About how many bytes it takes, for memory budgets.
    pub(crate) fn bytes(&self) -> u64 {
        let numbers: u64 = self.numbers.iter().map(|number| 16 + number.bits() / 8).sum();
        let (given, named) = self.fields().unwrap_or_default();
        let fields: u64 = given.iter().chain(named.iter().map(|(_, field)| field)).map(Datum::bytes).sum();
        (size_of::<Self>() + size_of_val(self.memory())) as u64 + numbers + fields
    }
}

impl Display for Component {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.numbers.iter().map(Number::to_string);
        let items: Vec<String> = match self.detail.as_deref() {
            None if self.numbers.len() == 1 => return write!(out, "{}", self.numbers[0]),
            None => numbers.collect(),
            Some(Detail::Run) => return write!(out, "{}..{}", self.numbers[0], self.numbers[1]),
            Some(Detail::Memory { words, spelling }) => numbers.chain([spelling.write(words)]).collect(),
            Some(Detail::Fields { given, named }) => match (&given[..], &named[..]) {
                ([only @ Datum::Tuple(_)], []) => return write!(out, "({only},)"),
                ([only], []) => return write!(out, "{only}"),
                _ => {
                    let named = named.iter().map(|(name, field)| format!("{name}={field}"));
                    given.iter().map(Datum::to_string).chain(named).collect()
                }
            },
        };
        write!(out, "({})", items.join(", "))
    }
}

impl Debug for Component {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
