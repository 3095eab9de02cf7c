//! Truth, equality, order and hashes.

use std::cmp::Ordering;

use super::heap::Object;
use super::run::Run;
use super::table::Table;
use crate::rules::code::{Binary, Kind, Value};
use crate::theory::{Error, Result};

/// How deeply containers may nest where they are walked recursively.
const DEEPEST: u32 = 100;

pub(super) fn deeper(depth: u32) -> Result<u32> {
    if depth < DEEPEST {
        Ok(depth + 1)
    } else {
        Err(Error::input(format!("a value is nested more than {DEEPEST} deep")))
    }
}

impl Run<'_> {
    /// The type of a value, with its article.
    pub(super) fn noun(&self, value: Value) -> &'static str {
        match (value, self.heap.get(value)) {
            (Value::Int(_), _) => "an integer",
            (Value::None, _) => "None",
            (_, Some(Object::Sequence(Kind::Tuple, _))) => "a tuple",
            (_, Some(Object::Sequence(Kind::List, _))) => "a list",
            (_, Some(Object::Sequence(Kind::Split, _))) => "a split",
            (_, Some(Object::Sequence(Kind::Gain, _))) => "a `gain`",
            (_, Some(Object::Sequence(Kind::Again, _))) => "an `again`",
            (Value::Ending(_), _) => "a result such as `WIN`",
            (_, Some(Object::Sequence(Kind::Text, _))) => "a string",
            (_, Some(Object::Set { frozen: false, .. })) => "a set",
            (_, Some(Object::Set { .. })) => "a frozenset",
            (_, Some(Object::Dict { .. })) => "a dictionary",
            (_, Some(Object::Range(_))) => "a range",
            (_, Some(Object::Generator(_))) => "a generator",
            _ => "a function",
        }
    }

    pub(super) fn expected(&self, what: &str, value: Value) -> Error {
        let error = Error::input(format!("expected {what}, but this is {}", self.noun(value)));
        if value == Value::None {
            error.with_hint("a function without `return`, or a method such as `sort`, gives None")
        } else {
            error
        }
    }

    #[inline]
    pub(super) fn integer(&self, value: Value) -> Result<i64> {
        if let Value::Int(integer) = value { Ok(integer) } else { Err(self.expected("an integer", value)) }
    }

    #[inline]
    pub(super) fn length(&self, value: Value) -> Option<usize> {
        match self.heap.get(value)? {
            Object::Sequence(_, items) => Some(items.len()),
            Object::Set { table, .. } | Object::Dict { table, .. } => Some(table.len()),
            Object::Range(range) => Some(range.length),
            _ => None,
        }
    }

    pub(super) fn truth(&self, value: Value) -> bool {
        !matches!(value, Value::Int(0) | Value::None) && self.length(value) != Some(0)
    }

    #[inline]
    pub(super) fn equal(&self, left: Value, right: Value, depth: u32) -> Result<bool> {
        match (left, right) {
            (Value::Object(left), Value::Object(right)) if left != right => self.equal_objects(left, right, depth),
            _ => Ok(left == right),
        }
    }

    fn equal_objects(&self, left: usize, right: usize, depth: u32) -> Result<bool> {
        let depth = deeper(depth)?;
        Ok(match (&self.heap[left], &self.heap[right]) {
            (Object::Sequence(kind, left), Object::Sequence(other, right)) => {
                kind == other && left.len() == right.len() && self.difference(left, right, depth)?.is_none()
            }
            (Object::Set { table: left, .. }, Object::Set { table: right, .. })
            | (Object::Dict { table: left, .. }, Object::Dict { table: right, .. }) => {
                left.len() == right.len() && self.is_subset(left, right, depth)?
            }
            (Object::Range(left), Object::Range(right)) => {
                left.length == right.length && (0..left.length.min(2)).all(|index| left.at(index) == right.at(index))
            }
            _ => false,
        })
    }

    /// The first items that differ.
    fn difference(&self, left: &[Value], right: &[Value], depth: u32) -> Result<Option<(Value, Value)>> {
        self.spend(left.len().min(right.len()) + 1)?;
        for (&left, &right) in left.iter().zip(right) {
            if !self.equal(left, right, depth)? {
                return Ok(Some((left, right)));
            }
        }
        Ok(None)
    }

    pub(super) fn is_subset(&self, part: &Table, whole: &Table, depth: u32) -> Result<bool> {
        self.spend(part.slots.len())?;
        for slot in part.entries() {
            match self.find(whole, slot.key, slot.hash, depth)? {
                Ok(place) if self.equal(slot.value, whole.slots[place].value, depth)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// `None` for sets of which neither holds the other.
    pub(super) fn order(&self, left: Value, right: Value, depth: u32) -> Result<Option<Ordering>> {
        if let (Value::Int(left), Value::Int(right)) = (left, right) {
            return Ok(Some(left.cmp(&right)));
        }
        let depth = deeper(depth)?;
        match (self.heap.get(left), self.heap.get(right)) {
            (Some(Object::Sequence(kind, left)), Some(Object::Sequence(other, right))) if kind == other => {
                match self.difference(left, right, depth)? {
                    Some((left, right)) => self.order(left, right, depth),
                    None => Ok(Some(left.len().cmp(&right.len()))),
                }
            }
            (Some(Object::Set { table: left, .. }), Some(Object::Set { table: right, .. })) => {
                let order = left.len().cmp(&right.len());
                let (part, whole) = if order.is_le() { (left, right) } else { (right, left) };
                Ok(self.is_subset(part, whole, depth)?.then_some(order))
            }
            _ => Err(Error::input(format!("{} cannot be compared with {}", self.noun(left), self.noun(right)))),
        }
    }

    pub(super) fn is_less(&self, left: Value, right: Value) -> Result<bool> {
        Ok(self.order(left, right, 0)? == Some(Ordering::Less))
    }

    /// Applies an operator that only compares, to operands of any type.
    pub(super) fn compare(&self, operator: Binary, left: Value, right: Value) -> Result<Option<Value>> {
        let holds = |test: fn(Ordering) -> bool| self.order(left, right, 0).map(|order| order.is_some_and(test).into());
        Ok(Some(match operator {
            Binary::Equal => self.equal(left, right, 0)?.into(),
            Binary::NotEqual => (!self.equal(left, right, 0)?).into(),
            Binary::Less => holds(Ordering::is_lt)?,
            Binary::LessOrEqual => holds(Ordering::is_le)?,
            Binary::Greater => holds(Ordering::is_gt)?,
            Binary::GreaterOrEqual => holds(Ordering::is_ge)?,
            Binary::Min if self.is_less(right, left)? => right,
            Binary::Max if self.is_less(left, right)? => right,
            Binary::Min | Binary::Max => left,
            _ => return Ok(None),
        }))
    }

    /// CPython's hash for integers and tuples of them.
    pub(super) fn hash(&self, value: Value, depth: u32) -> Result<u64> {
        const MODULUS: i64 = (1 << 61) - 1;
        const PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
        match (value, self.heap.get(value)) {
            (Value::Int(integer), _) => Ok(if integer % MODULUS == -1 { -2 } else { integer % MODULUS } as u64),
            (_, Some(Object::Sequence(Kind::List, _) | Object::Set { frozen: false, .. } | Object::Dict { .. })) => {
                let message =
                    format!("{} cannot be in a set, a key or the argument of a cached function", self.noun(value));
                Err(Error::input(message).with_hint("convert it with `tuple(...)`"))
            }
            (_, Some(Object::Sequence(_, items))) => {
                self.spend(items.len() + 1)?;
                let (mut hash, depth) = (PRIMES[2], deeper(depth)?);
                for &item in items {
                    let lane = self.hash(item, depth)?.wrapping_mul(PRIMES[1]);
                    hash = hash.wrapping_add(lane).rotate_left(31).wrapping_mul(PRIMES[0]);
                }
                Ok(hash.wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3_527_539))
            }
            (_, Some(Object::Set { table, .. })) => {
                self.spend(table.slots.len())?;
                let mixed = table
                    .entries()
                    .map(|slot| slot.hash.wrapping_mul(PRIMES[0]).rotate_left(31).wrapping_mul(PRIMES[1]));
                Ok(mixed.fold(PRIMES[2], u64::wrapping_add))
            }
            _ => Ok(PRIMES[0]),
        }
    }

    pub(super) fn find(&self, table: &Table, key: Value, hash: u64, depth: u32) -> Result<Result<usize, usize>> {
        table.find(hash, |slot| {
            self.spend(1)?;
            Ok(slot.hash == hash && self.equal(slot.key, key, depth)?)
        })
    }
}
