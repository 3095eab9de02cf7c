//! The types of the rule language, and the least type that holds two others.

use std::fmt;

use crate::theory::Datum;

/// How deep a type may grow before it is taken to be recursive.
const DEEPEST: usize = 6;
/// The most fields of a tuple whose length is part of its type.
pub(super) const WIDEST: usize = 12;

/// Which of Python's containers a sequence or set is. It decides what a rule may do with the container and nothing
/// else: a reader of the typed form may store all kinds alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// A tuple or a frozenset.
    Frozen,
    /// A list, a deque or a set.
    Mutable,
    /// Sometimes one and sometimes the other, or a range. It is only read.
    Either,
    /// The items of a generator, which may be read once.
    Iterator,
}

/// What reading an absent key of a dictionary does. The typed form spells it out, so its readers can ignore this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Missing {
    Fails,
    /// A `Counter`.
    Zero,
    /// A `defaultdict`, which stores this number, or an empty container where its values are containers.
    Stores(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    /// No value has been seen yet. It never appears in a finished program.
    Unknown,
    None,
    Bool,
    Int,
    /// `LOSS`, `DRAW` or `WIN`.
    Outcome,
    /// A string of one character.
    Char,
    /// A string, whose items are `Char`.
    Text,
    /// A tuple of a known length.
    Tuple(Vec<Type>),
    /// A list, or a tuple of any length.
    Sequence(Kind, Box<Type>),
    Set(Kind, Box<Type>),
    /// Keys and values, in the order in which the keys were first stored.
    Dict(Missing, Box<Type>, Box<Type>),
    /// `None` or a value, which is not itself `None`, `Optional` or `Nested`.
    Optional(Box<Type>),
    /// `None`, an integer or a tuple of these, to any depth.
    Nested,
    /// The arguments of `moves`.
    State,
    /// Anything that `moves` may yield.
    Move,
}

impl Kind {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Iterator, _) | (_, Self::Iterator) => Self::Iterator,
            _ => Self::Either,
        }
    }
}

impl Type {
    pub(crate) fn list(item: Self) -> Self {
        Self::Sequence(Kind::Mutable, Box::new(item))
    }

    /// A tuple of any length.
    pub(crate) fn row(item: Self) -> Self {
        Self::Sequence(Kind::Frozen, Box::new(item))
    }

    /// A dictionary that has no keys yet.
    pub(super) fn dictionary(missing: Missing, item: Self) -> Self {
        Self::Dict(missing, Box::new(Self::Unknown), Box::new(item))
    }

    /// The type of a value, if its items have one.
    pub(crate) fn of(value: &Datum) -> Option<Self> {
        let all = |items: &mut dyn Iterator<Item = &Datum>| {
            items.map(Self::of).try_fold(Self::Unknown, |all, item| all.join(&item?)).map(Box::new)
        };
        let ty = match value {
            Datum::Int(_) => Self::Int,
            Datum::Bool(_) => Self::Bool,
            Datum::None => Self::None,
            Datum::Text(_) => Self::Text,
            Datum::Ending(_) => Self::Outcome,
            Datum::Tuple(items) if items.len() <= WIDEST => {
                Self::Tuple(items.iter().map(Self::of).collect::<Option<_>>()?)
            }
            Datum::Tuple(items) => Self::Sequence(Kind::Frozen, all(&mut items.iter())?),
            Datum::List(items) => Self::Sequence(Kind::Mutable, all(&mut items.iter())?),
            Datum::Set(items) => Self::Set(Kind::Mutable, all(&mut items.iter())?),
            Datum::FrozenSet(items) => Self::Set(Kind::Frozen, all(&mut items.iter())?),
            Datum::Dict(entries) => {
                let (mut keys, mut items) =
                    (entries.iter().map(|entry| &entry.0), entries.iter().map(|entry| &entry.1));
                Self::Dict(Missing::Fails, all(&mut keys)?, all(&mut items)?)
            }
            _ => return None,
        };
        ty.bounded().filter(|ty| !ty.any(&|inner| *inner == Self::Move))
    }

    /// Whether arithmetic may work on a value.
    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Bool | Self::Int | Self::Nested)
            || matches!(self, Self::Optional(inner) if inner.is_number())
    }

    /// Whether a value is one machine word.
    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self, Self::None | Self::Bool | Self::Int | Self::Outcome | Self::Char)
    }

    /// The types directly inside this one.
    pub(crate) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Tuple(fields) => fields.iter().collect(),
            Self::Sequence(_, item) | Self::Set(_, item) | Self::Optional(item) => vec![item],
            Self::Dict(_, key, value) => vec![key, value],
            _ => Vec::new(),
        }
    }

    /// Whether this type or any inside it passes `test`.
    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// The same type with `change` applied to those directly inside it.
    pub(super) fn map(&self, change: impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::Tuple(fields) => Self::Tuple(fields.iter().map(change).collect()),
            Self::Sequence(kind, item) => Self::Sequence(*kind, Box::new(change(item))),
            Self::Set(kind, item) => Self::Set(*kind, Box::new(change(item))),
            Self::Optional(item) => Self::Optional(Box::new(change(item))),
            Self::Dict(missing, key, value) => Self::Dict(*missing, Box::new(change(key)), Box::new(change(value))),
            _ => self.clone(),
        }
    }

    /// Whether a value, or something inside it, may be changed in place.
    pub(crate) fn holds_mutable(&self) -> bool {
        self.any(&|inner| match inner {
            Self::Sequence(kind, _) | Self::Set(kind, _) => matches!(kind, Kind::Mutable | Kind::Either),
            other => matches!(other, Self::Dict(..)),
        })
    }

    /// The type of the items that a loop over a value sees, if it has items and one type holds them.
    pub(crate) fn item(&self) -> Option<Self> {
        match self {
            Self::Text | Self::Char => Some(Self::Char),
            Self::Tuple(fields) => fields.iter().try_fold(Self::Unknown, |all, field| all.join(field)),
            Self::Sequence(_, item) | Self::Set(_, item) | Self::Dict(_, item, _) => Some((**item).clone()),
            _ => None,
        }
    }

    /// What a value becomes as part of a position: lists turn into tuples, sets into frozensets, and booleans
    /// into integers.
    pub(crate) fn frozen(&self) -> Self {
        match self {
            Self::Sequence(_, item) => Self::row(item.frozen()),
            Self::Set(_, item) => Self::Set(Kind::Frozen, Box::new(item.frozen())),
            Self::Bool => Self::Int,
            Self::Char => Self::Text,
            _ => self.map(Self::frozen),
        }
    }

    /// The type with integers wherever no value was ever seen.
    pub(super) fn settled(&self) -> Self {
        if *self == Self::Unknown { Self::Int } else { self.map(Self::settled) }
    }

    fn is_nestable(&self) -> bool {
        use Type::*;
        !self.any(&|inner| {
            !matches!(inner, Unknown | None | Bool | Int | Nested | Tuple(_) | Optional(_) | Sequence(Kind::Frozen, _))
        })
    }

    pub(super) fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    fn depth(&self) -> usize {
        self.children().iter().map(|child| child.depth() + 1).max().unwrap_or(0)
    }

    /// The type, made `Nested` where it has grown too deep. This is what ends the inference for a recursive value.
    pub(super) fn bounded(&self) -> Option<Self> {
        if self.depth() <= DEEPEST {
            return Some(self.clone());
        }
        fn collapsed(ty: &Type) -> Type {
            if ty.is_nestable() && ty.depth() > 1 { Type::Nested } else { ty.map(collapsed) }
        }
        // A sequence stays one, since it may be a variable that is being filled.
        Some(if let Self::Sequence(..) = self { self.map(collapsed) } else { collapsed(self) })
            .filter(|ty| ty.depth() <= DEEPEST)
    }

    /// The least type that holds the values of both, if there is one.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        use Type::{Bool, Char, Dict, Int, Move, Nested, Optional, Outcome, Sequence, Set, Text, Tuple, Unknown};
        let boxed = |left: &Self, right: &Self| left.join(right).map(Box::new);
        let nested = || (self.is_nestable() && other.is_nestable()).then_some(Nested);
        match (self, other) {
            _ if self == other => Some(self.clone()),
            (Unknown, known) | (known, Unknown) => Some(known.clone()),
            (Nested, _) | (_, Nested) => nested(),
            (Optional(left), Optional(right)) => left.join(right).map(Self::optional),
            (Self::None, value) | (value, Self::None) => Some(value.clone().optional()),
            (Optional(inner), value) | (value, Optional(inner)) => inner.join(value).map(Self::optional),
            (Move | Outcome, _) | (_, Move | Outcome) => Some(Move),
            (Bool, Int) | (Int, Bool) => Some(Int),
            (Char, Text) | (Text, Char) => Some(Text),
            (Tuple(left), Tuple(right)) if left.len() == right.len() => {
                left.iter().zip(right).map(|(left, right)| left.join(right)).collect::<Option<_>>().map(Tuple)
            }
            (Tuple(_), Tuple(_)) => Some(Sequence(Kind::Frozen, boxed(&self.item()?, &other.item()?)?)),
            (tuple @ Tuple(_), Sequence(kind, item)) | (Sequence(kind, item), tuple @ Tuple(_)) => {
                Some(Sequence(kind.join(Kind::Frozen), boxed(item, &tuple.item()?)?))
            }
            (Sequence(kind, left), Sequence(other, right)) => Some(Sequence(kind.join(*other), boxed(left, right)?)),
            (Set(kind, left), Set(other, right)) => Some(Set(kind.join(*other), boxed(left, right)?)),
            (Dict(missing, key, value), Dict(other, other_key, other_value)) if missing == other => {
                Some(Dict(*missing, boxed(key, other_key)?, boxed(value, other_value)?))
            }
            _ => nested(),
        }
    }

    pub(super) fn optional(self) -> Self {
        match self {
            Self::Unknown => Self::None,
            Self::None | Self::Optional(_) | Self::Nested => self,
            _ => Self::Optional(Box::new(self)),
        }
    }
}

/// As Python's annotations would put it.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(out, "?"),
            Self::None => write!(out, "None"),
            Self::Bool => write!(out, "bool"),
            Self::Int => write!(out, "int"),
            Self::Outcome => write!(out, "outcome"),
            Self::Char | Self::Text => write!(out, "str"),
            Self::Tuple(fields) => {
                write!(out, "tuple[{}]", fields.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Sequence(Kind::Frozen, item) => write!(out, "tuple[{item}, ...]"),
            Self::Sequence(Kind::Mutable, item) => write!(out, "list[{item}]"),
            Self::Sequence(Kind::Either, item) => write!(out, "Sequence[{item}]"),
            Self::Sequence(Kind::Iterator, item) => write!(out, "Iterator[{item}]"),
            Self::Set(Kind::Frozen, item) => write!(out, "frozenset[{item}]"),
            Self::Set(_, item) => write!(out, "set[{item}]"),
            Self::Dict(_, key, value) => write!(out, "dict[{key}, {value}]"),
            Self::Optional(value) => write!(out, "{value} | None"),
            Self::Nested => write!(out, "nested tuple"),
            Self::State => write!(out, "position"),
            Self::Move => write!(out, "move"),
        }
    }
}
