//! Copies of values: within the machine, out of it, and into it.

use std::collections::HashMap;

use super::compare::deeper;
use super::heap::{ITEM, Missing, Object};
use super::run::Run;
use crate::rules::code::{ENDINGS, Kind, Value};
use crate::theory::datum::Datum;
use crate::theory::{Error, Result};

/// The copy of each object that has one already, so that what was shared stays shared.
type Copies = HashMap<usize, Value, foldhash::fast::RandomState>;

impl Run<'_> {
    pub(super) fn shallow_copy(&mut self, value: Value) -> Result<Value> {
        self.fit(self.heap.get(value).map_or(0, Object::bytes), 1)?;
        match self.heap.get(value) {
            Some(Object::Sequence(Kind::List, items)) => self.sequence(Kind::List, self.heap.copy(items)),
            Some(Object::Set { frozen: false, .. }) => self.new_set(false, Some(value)),
            Some(Object::Dict { missing, table }) => {
                self.allocate(Object::Dict { missing: *missing, table: table.clone() })
            }
            Some(Object::Deque(deque)) => self.allocate(Object::Deque(deque.clone())),
            Some(Object::Generator(_) | Object::Iterator(_) | Object::View(..)) => {
                Err(Error::input(format!("{} cannot be copied", self.noun(value))).with_hint("wrap it in `list(...)`"))
            }
            _ => Ok(value),
        }
    }

    pub(super) fn deep_copy(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Object(_) => self.copy_within(value, &mut Copies::default(), 0),
            _ => Ok(value),
        }
    }

    fn copy_within(&mut self, value: Value, copies: &mut Copies, depth: u32) -> Result<Value> {
        let Value::Object(place) = value else { return Ok(value) };
        if let Some(&copy) = copies.get(&place) {
            return Ok(copy);
        }
        let is_flat = !self.slice_of(value).iter().any(|item| matches!(item, Value::Object(_)));
        let (copy, is_root, depth) = (self.shallow_copy(value)?, depth == 0, deeper(depth)?);
        match self.heap[place] {
            Object::Sequence(..) if is_flat && (is_root || copy == value) => {
                return self.spend(self.slice_of(value).len()).map(|()| copy);
            }
            _ => drop(copies.insert(place, copy)),
        }
        match self.heap[place] {
            Object::Sequence(kind, _) if !is_flat => {
                let mut items = self.items(value)?;
                for item in &mut items {
                    *item = self.copy_within(*item, copies, depth)?;
                }
                if kind == Kind::List {
                    *self.items_mut(copy) = items;
                } else if items[..] != *self.slice_of(value) {
                    let copy = self.sequence(kind, items)?;
                    copies.insert(place, copy);
                    return Ok(copy);
                }
            }
            Object::Dict { .. } => {
                for (key, item) in self.pairs(value)? {
                    self.copy_within(item, copies, depth).and_then(|item| self.insert(copy, key, item))?;
                }
            }
            Object::Deque(_) => {
                for (index, item) in (0..).zip(self.items(value)?) {
                    let item = self.copy_within(item, copies, depth)?;
                    self.set_in_deque(copy, Value::Int(index), item)?;
                }
            }
            _ => {}
        }
        Ok(copy)
    }

    /// Copies a value out of the machine. A range becomes a tuple, and a deque a list.
    pub(super) fn datum(&mut self, value: Value, depth: u32) -> Result<Datum> {
        let wrap: fn(Vec<Datum>) -> Datum = match (value, self.heap.get(value)) {
            (Value::Int(integer), _) => return Ok(Datum::Int(integer)),
            (Value::Bool(truth), _) => return Ok(Datum::Bool(truth == 1)),
            (Value::None, _) => return Ok(Datum::None),
            (Value::Ending(ending), _) => return Ok(Datum::Ending(ENDINGS[ending])),
            (_, Some(Object::Sequence(Kind::Text, _))) => {
                return self.string(value).map(|text| Datum::Text(text.into()));
            }
            (_, Some(Object::Sequence(Kind::Tuple, _) | Object::Range(_))) => Datum::Tuple,
            (_, Some(Object::Sequence(Kind::List, _) | Object::Deque(_) | Object::View(..))) => Datum::List,
            (_, Some(Object::Sequence(Kind::Split, _))) => Datum::Split,
            (_, Some(Object::Sequence(Kind::Again, _))) => |mut then| Datum::Again(Box::new(then.remove(0))),
            (_, Some(Object::Sequence(Kind::Gain, _))) => {
                |mut items| Datum::Gain(items.remove(0).integer().unwrap_or(0), items.pop().map(Box::new))
            }
            (_, Some(Object::Set { frozen: false, .. })) => Datum::Set,
            (_, Some(Object::Set { .. })) => Datum::FrozenSet,
            (_, Some(Object::Dict { .. })) => {
                let (pairs, depth) = (self.pairs(value)?, deeper(depth)?);
                let entries =
                    pairs.into_iter().map(|(key, item)| Ok((self.datum(key, depth)?, self.datum(item, depth)?)));
                return entries.collect::<Result<_>>().map(Datum::Dict);
            }
            _ => return Err(self.expected("numbers, strings or containers of them", value)),
        };
        let (items, depth) = (self.items(value)?, deeper(depth)?);
        // The copy is counted until the next collection, so that one of shared parts cannot outgrow the budget.
        self.reserve(items.len(), 2 * ITEM)?;
        items.into_iter().map(|item| self.datum(item, depth)).collect::<Result<_>>().map(wrap)
    }

    pub(super) fn call_back(&mut self, arguments: &[Value]) -> Result<Value> {
        /// What a call and each item of its result take in a language such as Python, in steps of this machine.
        const STEPS: (usize, usize) = (4096, 64);
        let callback = self.callback.ok_or_else(|| Error::input("this rule has no callback"))?;
        let arguments = arguments.iter().map(|&argument| self.datum(argument, 0)).collect::<Result<Vec<_>>>()?;
        let result = callback.call(&arguments, self.host.budget())?;
        self.spend(STEPS.0 + STEPS.1 * result.items().map_or(0, <[Datum]>::len))?;
        self.value(&result)
    }

    pub(super) fn value(&mut self, datum: &Datum) -> Result<Value> {
        let mut sequence = |kind, items: &[Datum]| {
            let items = items.iter().map(|item| self.value(item)).collect::<Result<_>>()?;
            self.sequence(kind, items)
        };
        match datum {
            &Datum::Int(integer) => Ok(Value::Int(integer)),
            &Datum::Bool(truth) => Ok(truth.into()),
            Datum::None => Ok(Value::None),
            &Datum::Ending(outcome) => Ok(outcome.into()),
            Datum::Text(text) => self.text(text),
            Datum::Tuple(items) => sequence(Kind::Tuple, items),
            Datum::List(items) => sequence(Kind::List, items),
            Datum::Split(items) => sequence(Kind::Split, items),
            Datum::Again(then) => sequence(Kind::Again, std::slice::from_ref(then)),
            Datum::Gain(points, then) => {
                let items: Vec<Datum> = [Datum::Int(*points)].into_iter().chain(then.as_deref().cloned()).collect();
                sequence(Kind::Gain, &items)
            }
            Datum::Set(items) | Datum::FrozenSet(items) => {
                let items = sequence(Kind::Tuple, items)?;
                self.new_set(matches!(datum, Datum::FrozenSet(_)), Some(items))
            }
            Datum::Dict(entries) => {
                let dictionary = self.new_dict(Missing::Fail, None)?;
                for (key, item) in entries {
                    let (key, item) = (self.value(key)?, self.value(item)?);
                    self.insert(dictionary, key, item)?;
                }
                Ok(dictionary)
            }
        }
    }
}
