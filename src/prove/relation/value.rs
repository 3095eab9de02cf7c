//! What a variable of a rule holds, as terms of the logic.

use crate::prove::logic::{Logic, Term};
use crate::rules::typed::Type;
use crate::theory::{Datum, Outcome};

/// The most ways in which the conditions within one container are tried.
const MOST_SHAPES: usize = 64;

/// Why the translation cannot go on, in words that can follow "it has".
pub(super) type Step<T> = Result<T, &'static str>;

pub(super) const NOT_FOLLOWED: &str = "a variable that changes in a way that the proofs cannot follow";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// Not assigned, or in a way that was not followed.
    Unknown,
    Number(Term),
    /// A tuple or a state. `None` is the empty one, and a move is its ending (or -1) and its parts.
    Fields(Vec<Value>),
    /// A sequence, a set, the pairs of a dictionary, or the one or no value of an `Optional`.
    Items(Vec<Item>),
}

/// An item for each choice of `variables` that meets `guard`. With any variables, the order of the whole container is
/// not known, nor how often an item occurs.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) variables: Vec<Term>,
    pub(super) guard: Term,
    pub(super) value: Value,
}

impl Item {
    pub(super) fn always(logic: &Logic, value: Value) -> Self {
        Self { variables: Vec::new(), guard: logic.truth(true), value }
    }

    /// The same where `guard` holds, for each choice of some more variables.
    pub(super) fn under(&self, logic: &Logic, variables: &[Term], guard: Term) -> Self {
        let variables = [variables, &self.variables].concat();
        Self { variables, guard: logic.all([guard, self.guard]), value: self.value.clone() }
    }

    /// The same with new variables, so that two uses of one container are independent.
    pub(super) fn renamed(&self, logic: &Logic) -> Self {
        let mut item = self.clone();
        for variable in &mut item.variables {
            let new = logic.variable(logic.range(*variable).most);
            item.guard = logic.substitute(item.guard, &[(*variable, new)]);
            item.value = item.value.substituted(logic, *variable, &|| Some(new));
            *variable = new;
        }
        item
    }

    fn is_plain(&self, logic: &Logic) -> bool {
        self.variables.is_empty() && logic.is_true(self.guard)
    }
}

impl Value {
    pub(super) fn list(logic: &Logic, values: impl IntoIterator<Item = Self>) -> Self {
        Self::Items(values.into_iter().map(|value| Item::always(logic, value)).collect())
    }

    /// A constant of this type.
    pub(super) fn of_datum(logic: &Logic, datum: &Datum, ty: &Type) -> Self {
        let of = |datum: &Datum, ty: &Type| Self::of_datum(logic, datum, ty);
        match (datum, ty, datum.items()) {
            (Datum::None, Type::None, _) => Self::Fields(Vec::new()),
            (Datum::None, Type::Optional(_), _) => Self::Items(Vec::new()),
            (_, Type::Optional(inner), _) => Self::list(logic, [of(datum, inner)]),
            (_, Type::Int | Type::Bool, _) => {
                datum.integer().map_or(Self::Unknown, |it| Self::Number(logic.integer(it)))
            }
            (&Datum::Ending(outcome), Type::Outcome, _) => Self::Number(logic.integer(ending_code(outcome))),
            (_, Type::Tuple(types), Some(fields)) => {
                Self::Fields(fields.iter().zip(types).map(|(it, ty)| of(it, ty)).collect())
            }
            (_, Type::Sequence(_, ty) | Type::Set(_, ty), Some(items)) => {
                Self::list(logic, items.iter().map(|it| of(it, ty)))
            }
            (Datum::Dict(entries), Type::Dict(_, keys, values), _) => Self::list(
                logic,
                entries.iter().map(|(key, value)| Self::Fields(vec![of(key, keys), of(value, values)])),
            ),
            _ => Self::Unknown,
        }
    }

    pub(super) fn number(&self) -> Step<Term> {
        if let Self::Number(term) = *self { Ok(term) } else { Err(NOT_FOLLOWED) }
    }

    pub(super) fn fields(&self) -> Step<&[Self]> {
        if let Self::Fields(fields) = self { Ok(fields) } else { Err(NOT_FOLLOWED) }
    }

    /// The items of a container, or the fields of a tuple.
    pub(super) fn items(&self, logic: &Logic) -> Step<Vec<Item>> {
        match self {
            Self::Items(items) => Ok(items.clone()),
            _ => Ok(self.fields()?.iter().map(|field| Item::always(logic, field.clone())).collect()),
        }
    }

    /// The lists that a sequence may be, each with its condition. Exactly one of these holds.
    pub(super) fn shapes(&self, logic: &Logic) -> Step<Vec<(Term, Vec<Self>)>> {
        let mut shapes = vec![(logic.truth(true), Vec::new())];
        for Item { variables, guard, value } in self.items(logic)? {
            if !variables.is_empty() || shapes.len() > MOST_SHAPES {
                return Err("a list of unknown length, of which the order or the length matters");
            }
            let mut without = Vec::new();
            for (condition, list) in &mut shapes {
                let absent = logic.all([*condition, logic.not(guard)]);
                without.extend((!logic.is_false(absent)).then(|| (absent, list.clone())));
                *condition = logic.all([*condition, guard]);
                list.push(value.clone());
            }
            shapes.retain(|shape| !logic.is_false(shape.0));
            shapes.append(&mut without);
        }
        Ok(shapes)
    }

    /// The value that `result` gives for whichever list a sequence is. It is also given the condition for that list.
    pub(super) fn by_shape(
        &self,
        logic: &Logic,
        mut result: impl FnMut(Term, Vec<Self>) -> Step<Option<Self>>,
    ) -> Step<Self> {
        let mut merged: Option<Self> = None;
        for (condition, list) in self.shapes(logic)? {
            if let Some(own) = result(condition, list)? {
                merged = Some(merged.map_or_else(|| own.clone(), |rest| Self::choice(logic, condition, &own, &rest)));
            }
        }
        merged.ok_or("an item of an empty list")
    }

    pub(super) fn choice(logic: &Logic, condition: Term, then: &Self, otherwise: &Self) -> Self {
        let choose = |then: &Self, otherwise: &Self| Self::choice(logic, condition, then, otherwise);
        match (then, otherwise) {
            _ if logic.is_true(condition) || then == otherwise => then.clone(),
            _ if logic.is_false(condition) => otherwise.clone(),
            (&Self::Number(then), &Self::Number(otherwise)) => Self::Number(logic.choice(condition, then, otherwise)),
            (Self::Fields(a), Self::Fields(b)) if a.len() == b.len() => {
                Self::Fields(a.iter().zip(b).map(|(a, b)| choose(a, b)).collect())
            }
            (Self::Items(a), Self::Items(b))
                if a.len() == b.len() && a.iter().chain(b).all(|item| item.is_plain(logic)) =>
            {
                Self::list(logic, a.iter().zip(b).map(|(a, b)| choose(&a.value, &b.value)))
            }
            (Self::Items(a), Self::Items(b)) => {
                let common = a.iter().zip(b).take_while(|(a, b)| a == b).count();
                let only =
                    |items: &[Item], guard: Term| Vec::from_iter(items.iter().map(|it| it.under(logic, &[], guard)));
                Self::Items(
                    [a[..common].to_vec(), only(&a[common..], condition), only(&b[common..], logic.not(condition))]
                        .concat(),
                )
            }
            _ => Self::Unknown,
        }
    }

    /// The same with `variable` replaced. What mentions it is given up if there is no replacement, or if it has
    /// variables of its own.
    pub(super) fn substituted(&self, logic: &Logic, variable: Term, by: &dyn Fn() -> Option<Term>) -> Self {
        let term = |term: Term| match logic.variables(term).contains(&variable) {
            true => Some(logic.substitute(term, &[(variable, by()?)])),
            false => Some(term),
        };
        let item = |item: &Item| {
            let own =
                Item { guard: term(item.guard)?, value: item.value.substituted(logic, variable, by), ..item.clone() };
            (item.variables.is_empty() || own == *item).then_some(own)
        };
        match self {
            Self::Unknown => None,
            Self::Number(number) => term(*number).map(Self::Number),
            Self::Fields(fields) => {
                Some(Self::Fields(fields.iter().map(|it| it.substituted(logic, variable, by)).collect()))
            }
            Self::Items(items) => items.iter().map(item).collect::<Option<_>>().map(Self::Items),
        }
        .unwrap_or(Self::Unknown)
    }

    /// Whether this is less than `other` in Python's order, and whether they are equal. Neither is a set.
    pub(super) fn compare(&self, logic: &Logic, other: &Self) -> Step<(Term, Term)> {
        if let (&Self::Number(left), &Self::Number(right)) = (self, other) {
            return Ok((logic.less(left, right), logic.equal(left, right)));
        }
        let (mut less, mut equal) = (Vec::new(), Vec::new());
        for (own, left) in self.shapes(logic)? {
            for (other, right) in other.shapes(logic)? {
                let mut alike = logic.all([own, other]);
                for (left, right) in left.iter().zip(&right) {
                    let (is_less, is_equal) = left.compare(logic, right)?;
                    less.push(logic.all([alike, is_less]));
                    alike = logic.all([alike, is_equal]);
                }
                less.extend((left.len() < right.len()).then_some(alike));
                equal.extend((left.len() == right.len()).then_some(alike));
            }
        }
        Ok((logic.any(less), logic.any(equal)))
    }

    /// A list in ascending order, by a network of comparisons.
    pub(super) fn sorted(logic: &Logic, mut list: Vec<Self>) -> Step<Vec<Self>> {
        if list.len() > 64 {
            return Err("a long list to sort");
        }
        for end in 1..list.len() {
            for place in (1..=end).rev() {
                let (low, high) = (list[place - 1].clone(), list[place].clone());
                let swaps = high.compare(logic, &low)?.0;
                (list[place - 1], list[place]) =
                    (Self::choice(logic, swaps, &high, &low), Self::choice(logic, swaps, &low, &high));
            }
        }
        Ok(list)
    }
}

/// As in the typed form.
pub(super) fn ending_code(outcome: Outcome) -> i128 {
    match outcome {
        Outcome::Loss => 0,
        Outcome::Draw => 1,
        Outcome::Win => 2,
    }
}
