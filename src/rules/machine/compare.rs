//! Truth, equality, order and hashes.

use std::cmp::Ordering;

use super::heap::{Missing, Object, View};
use super::run::Run;
use super::table::KeyedItems;
use crate::rules::code::{ASCII, Binary, Kind, Value};
use crate::theory::{Error, Result, saturated_size};

/// How deeply containers may nest where they are walked recursively.
const DEEPEST: u32 = 500;

/// The multipliers of the hash function xxHash, which CPython uses for tuples.
const PRIMES: [u64; 3] = [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];

#[inline]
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
            (Value::Int(_) | Value::Bool(_), _) => "an integer",
            (Value::Infinity(_), _) => "an infinity",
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
            (_, Some(Object::View(..))) => "a view of a dictionary",
            (_, Some(Object::Deque(_))) => "a deque",
            (_, Some(Object::Generator(_) | Object::Iterator(_))) => "a generator",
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
        value.integer().ok_or_else(|| self.expected("an integer", value))
    }

    #[inline]
    pub(super) fn length(&self, value: Value) -> Option<usize> {
        match self.heap.get(value)? {
            Object::Sequence(_, items) => Some(items.len()),
            Object::Set { table, .. } | Object::Dict { table, .. } => Some(table.len()),
            Object::Range(range) => Some(saturated_size(range.length)),
            Object::Deque(deque) => Some(deque.items.len()),
            &Object::View(_, dictionary) => Some(self.table(dictionary).len()),
            _ => None,
        }
    }

    /// The same in full, since a range may be longer than any address.
    #[inline]
    pub(super) fn full_length(&self, value: Value) -> Option<u64> {
        if let Object::Range(range) = self.heap.get(value)? {
            Some(range.length)
        } else {
            Some(self.length(value)? as u64)
        }
    }

    #[inline]
    pub(super) fn truth(&self, value: Value) -> bool {
        !matches!(value, Value::Int(0) | Value::Bool(0) | Value::None) && self.length(value) != Some(0)
    }

    #[inline]
    pub(super) fn equal(&self, left: Value, right: Value, depth: u32) -> Result<bool> {
        match (left, right) {
            (Value::Int(left) | Value::Bool(left), Value::Int(right) | Value::Bool(right)) => Ok(left == right),
            (Value::Object(left), Value::Object(right)) if left == right || left.max(right) < ASCII => {
                Ok(left == right)
            }
            (Value::Object(left), Value::Object(right)) => self.equal_objects(left, right, depth),
            _ => Ok(left == right),
        }
    }

    fn equal_objects(&self, left: usize, right: usize, depth: u32) -> Result<bool> {
        let depth = deeper(depth)?;
        Ok(match (&self.heap[left], &self.heap[right]) {
            (Object::Bound(method, left), Object::Bound(other, right)) => method == other && left == right,
            (Object::Sequence(kind, left), Object::Sequence(other, right)) => {
                self.are_alike(*kind, *other)
                    && left.len() == right.len()
                    && self.difference(left, right, depth)?.is_none()
            }
            (
                Object::Dict { missing: Missing::Zero, table: left },
                Object::Dict { missing: Missing::Zero, table: right },
            ) => self.order_counts(left, right, depth)? == Some(Ordering::Equal),
            (Object::Deque(left), Object::Deque(right)) => {
                let [left, right] = [left, right].map(|deque| Vec::from(deque.items.clone()));
                left.len() == right.len() && self.difference(&left, &right, depth)?.is_none()
            }
            (
                Object::View(View::Keys | View::Items, _),
                Object::View(View::Keys | View::Items, _) | Object::Set { .. },
            )
            | (Object::Set { .. }, Object::View(View::Keys | View::Items, _)) => {
                let message = "a view of a dictionary cannot be compared within another container";
                return Err(Error::input(message).with_hint("make a set of it with `set(...)`"));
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

    /// To `main`, a `split` among the winning moves is also the tuple of its parts.
    #[inline]
    fn are_alike(&self, kind: Kind, other: Kind) -> bool {
        kind == other
            || (self.stack.is_main && matches!((kind, other), (Kind::Split, Kind::Tuple) | (Kind::Tuple, Kind::Split)))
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

    pub(super) fn is_subset(&self, part: &KeyedItems, whole: &KeyedItems, depth: u32) -> Result<bool> {
        self.spend(part.slots.len())?;
        for slot in part.entries() {
            match self.find(whole, slot.key, slot.hash, depth)? {
                Ok(place) if self.equal(slot.value, whole.slots[place].value, depth)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Compares two counters, in which a missing key counts 0. `None` if each has more of something.
    fn order_counts(&self, left: &KeyedItems, right: &KeyedItems, depth: u32) -> Result<Option<Ordering>> {
        let (mut is_less, mut is_greater) = (false, false);
        self.spend(left.slots.len() + right.slots.len())?;
        for slot in left.entries().chain(right.entries()) {
            let count = |table: &KeyedItems| {
                let place = self.find(table, slot.key, slot.hash, depth)?;
                place.map_or(Ok(0), |place| self.integer(table.slots[place].value))
            };
            let (left, right) = (count(left)?, count(right)?);
            (is_less, is_greater) = (is_less || left < right, is_greater || left > right);
        }
        Ok((!(is_less && is_greater)).then(|| is_greater.cmp(&is_less)))
    }

    /// `None` for sets of which neither holds the other.
    pub(super) fn order(&self, left: Value, right: Value, depth: u32) -> Result<Option<Ordering>> {
        let rank = |value: Value| {
            if let Value::Infinity(sign) = value { Some((sign, 0)) } else { Some((0, value.integer()?)) }
        };
        if let (Some(left), Some(right)) = (rank(left), rank(right)) {
            return Ok(Some(left.cmp(&right)));
        }
        let depth = deeper(depth)?;
        match (self.heap.get(left), self.heap.get(right)) {
            (Some(Object::Sequence(kind, left)), Some(Object::Sequence(other, right)))
                if self.are_alike(*kind, *other) =>
            {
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
            (
                Some(Object::Dict { missing: Missing::Zero, table: left }),
                Some(Object::Dict { missing: Missing::Zero, table: right }),
            ) => self.order_counts(left, right, depth),
            _ => Err(Error::input(format!("{} cannot be compared with {}", self.noun(left), self.noun(right)))),
        }
    }

    #[inline]
    pub(super) fn is_less(&self, left: Value, right: Value) -> Result<bool> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(left < right),
            _ => Ok(self.order(left, right, 0)? == Some(Ordering::Less)),
        }
    }

    /// The operator `is`. Whether two equal numbers, strings or tuples are one object is an accident in Python.
    pub(super) fn is_same(&self, left: Value, right: Value) -> Result<bool> {
        let is_shared = match self.heap.get(left) {
            Some(Object::Sequence(kind, _)) => *kind != Kind::List && left != right,
            Some(Object::Set { frozen, .. }) => *frozen && left != right,
            Some(Object::Range(_)) => left != right,
            _ => matches!((left, right), (Value::Int(_), Value::Int(_)) | (Value::Infinity(_), _)),
        };
        if is_shared && self.equal(left, right, 0)? {
            let message = format!("`is` does not say whether {} is equal to another", self.noun(left));
            return Err(Error::input(message).with_hint("compare with `==` or `!=`"));
        }
        Ok(left == right)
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

    /// CPython's hash for integers, and for tuples and frozensets of them.
    #[inline]
    pub(super) fn hash(&self, value: Value, depth: u32) -> Result<u64> {
        const MODULUS: i64 = (1 << 61) - 1;
        match value {
            Value::Int(integer @ 0..MODULUS) | Value::Bool(integer) => Ok(integer as u64),
            Value::Int(integer) => Ok(if integer % MODULUS == -1 { -2 } else { integer % MODULUS } as u64),
            Value::Object(place) => self.hash_object(place, depth),
            Value::Infinity(sign) => Ok((314_159 * sign) as u64),
            Value::Ending(ending) => Ok(ending as u64),
            _ => Ok(PRIMES[0]),
        }
    }

    fn hash_object(&self, place: usize, depth: u32) -> Result<u64> {
        match &self.heap[place] {
            Object::Sequence(Kind::List, _)
            | Object::Set { frozen: false, .. }
            | Object::Dict { .. }
            | Object::Deque(_)
            | Object::View(..) => {
                let noun = self.noun(Value::Object(place));
                let message = format!("{noun} cannot be in a set, a key or the argument of a cached function");
                Err(Error::input(message).with_hint("convert it with `tuple(...)`"))
            }
            // Python's hash of a string changes with each run, so any will do.
            Object::Sequence(Kind::Text, letters) => {
                self.spend(letters.len() / 4 + 1)?;
                let code = |letter: &Value| letter.integer().unwrap_or_default() as u64;
                let hash = letters.chunks(4).fold(PRIMES[2], |hash, four| {
                    let word = four.iter().fold(0, |word: u64, letter| word.rotate_left(16) ^ code(letter));
                    (hash ^ word).wrapping_mul(PRIMES[0]).rotate_left(31)
                });
                Ok(hash.wrapping_mul(PRIMES[1]).rotate_left(31))
            }
            Object::Sequence(_, items) => {
                self.spend(items.len() + 1)?;
                let (mut hash, depth) = (PRIMES[2], deeper(depth)?);
                for &item in items {
                    let lane = self.hash(item, depth)?.wrapping_mul(PRIMES[1]);
                    hash = hash.wrapping_add(lane).rotate_left(31).wrapping_mul(PRIMES[0]);
                }
                Ok(hash.wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3_527_539))
            }
            Object::Set { table, .. } => {
                self.spend(table.slots.len())?;
                let shuffled = |hash: u64| (hash ^ 89_869_747 ^ (hash << 16)).wrapping_mul(3_644_798_167);
                let size = (table.len() as u64 + 1).wrapping_mul(1_927_868_237);
                let hash = table.entries().fold(size, |hash, slot| hash ^ shuffled(slot.hash));
                Ok((hash ^ (hash >> 11) ^ (hash >> 25)).wrapping_mul(69_069).wrapping_add(907_133_923))
            }
            Object::Range(range) => Ok(range.length),
            Object::Bound(method, _) => Ok(*method as u64),
            _ => Ok(place as u64),
        }
    }

    #[inline]
    pub(super) fn find(&self, table: &KeyedItems, key: Value, hash: u64, depth: u32) -> Result<Result<usize, usize>> {
        table.find(hash, |slot| {
            if slot.hash == hash && self.equal(slot.key, key, depth)? {
                return Ok(true);
            }
            self.spend(1).map(|()| false)
        })
    }
}
