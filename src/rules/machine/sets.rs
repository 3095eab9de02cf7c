//! Sets, and what dictionaries share with them.

use super::heap::Object;
use super::run::Run;
use super::table::{KeyedItems, Slot};
use crate::engine::explain::brief;
use crate::rules::code::{Binary, Value};
use crate::rules::library::{Builtin, Method};
use crate::theory::{Error, Result};

impl Run<'_> {
    #[inline]
    pub(super) fn table(&self, container: Value) -> &KeyedItems {
        match self.heap.get(container) {
            Some(Object::Set { table, .. } | Object::Dict { table, .. }) => table,
            _ => unreachable!("callers check for a set or a dictionary"),
        }
    }

    #[inline]
    pub(super) fn table_mut(&mut self, container: Value) -> &mut KeyedItems {
        match self.heap.get_mut(container) {
            Some(Object::Set { table, .. } | Object::Dict { table, .. }) => table,
            _ => unreachable!("callers check for a set or a dictionary"),
        }
    }

    pub(super) fn is_set(&self, value: Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Set { .. }))
    }

    fn is_range(&self, value: Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Range(_)))
    }

    pub(super) fn new_set(&mut self, frozen: bool, items: Option<Value>) -> Result<Value> {
        // A copy of a set starts at the size that it would grow to at once.
        let length = items.filter(|&items| self.is_set(items)).map_or(0, |items| self.table(items).len());
        let size = KeyedItems::size_for(length);
        self.fit(size, size_of::<Slot>())?;
        let set = self.allocate(Object::Set { frozen, table: self.heap.table(size, false) })?;
        items.map_or(Ok(()), |items| self.merge(set, items))?;
        Ok(set)
    }

    /// The value under `key`; in a set, `None` stands for presence.
    #[inline]
    pub(super) fn lookup(&self, container: Value, key: Value) -> Result<Option<Value>> {
        let table = self.table(container);
        Ok(self.find(table, key, self.hash(key, 0)?, 0)?.ok().map(|place| table.slots[place].value))
    }

    pub(super) fn insert(&mut self, container: Value, key: Value, value: Value) -> Result<()> {
        let hash = self.hash(key, 0)?;
        // The budget may have kept it from growing last time, and a search of a full table would never end.
        self.make_room(container, 0)?;
        let found = self.find(self.table(container), key, hash, 0)?;
        let table = self.table_mut(container);
        match found {
            Ok(place) => table.slots[place].value = value,
            Err(place) => table.put(place, Slot { hash, key, value }),
        }
        table.growth(0).map_or(Ok(()), |size| self.resize(container, size))
    }

    #[inline(always)]
    fn make_room(&mut self, container: Value, extra: usize) -> Result<()> {
        if let Some(size) = self.table(container).growth(extra) {
            self.resize(container, size)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn resize(&mut self, container: Value, size: usize) -> Result<()> {
        self.reserve(size, size_of::<Slot>() + size_of::<usize>())?;
        let mut other = self.heap.table(size, self.table(container).is_ordered());
        self.table(container).move_to(&mut other, || self.spend(1))?;
        other.finger = self.table(container).finger;
        std::mem::swap(self.table_mut(container), &mut other);
        self.heap.keep_table(other);
        Ok(())
    }

    pub(super) fn remove(&mut self, container: Value, key: Value) -> Result<Option<Value>> {
        let place = self.find(self.table(container), key, self.hash(key, 0)?, 0)?.ok();
        Ok(place.map(|place| self.table_mut(container).remove(place).value))
    }

    pub(super) fn absent(&self, key: Value) -> Error {
        let shown = self.shown(key, true).map_or_else(|_| self.noun(key).to_owned(), |shown| brief(&shown));
        Error::input(format!("{shown} was not found")).with_hint("test for it with `in` first")
    }

    fn merge(&mut self, set: Value, other: Value) -> Result<()> {
        if self.is_set(other) && self.truth(other) {
            self.make_room(set, self.table(other).len())?;
            if self.table(set).can_copy(self.table(other)) {
                let mut table = std::mem::take(self.table_mut(set));
                table.copy_set(self.table(other));
                *self.table_mut(set) = table;
                return self.spend(self.table(other).slots.len());
            }
            // The items of a set differ, and their hashes are known.
            if self.table(set).is_fresh() {
                let mut table = std::mem::take(self.table_mut(set));
                let moved = self.table(other).move_to(&mut table, || self.spend(1));
                *self.table_mut(set) = table;
                return moved.and_then(|()| self.spend(self.table(other).slots.len()));
            }
        }
        if set == other {
            return Ok(());
        }
        self.fit(self.length(other).filter(|_| self.is_range(other)).unwrap_or(0), size_of::<Slot>())?;
        self.for_each(other, |run, item| run.insert(set, item, Value::None))
    }

    /// Applies `|`, `&`, `-` or `^` to a set and any iterable. Which operand is walked decides the order of the result.
    pub(super) fn combine(&mut self, operator: Binary, in_place: bool, set: Value, other: Value) -> Result<Value> {
        let frozen = matches!(self.heap.get(set), Some(Object::Set { frozen: true, .. }));
        let in_place = in_place && !frozen;
        let (size, other_size) = (self.table(set).len(), self.length(other).filter(|_| self.is_set(other)));
        let result = match operator {
            Binary::And if other_size.is_some_and(|other| other > size) => self.filtered(frozen, set, other, true)?,
            Binary::And => self.filtered(frozen, other, set, true)?,
            Binary::Subtract if !in_place && other_size.is_some_and(|other| size / 4 <= other) => {
                self.filtered(frozen, set, other, false)?
            }
            Binary::Xor if !in_place => {
                let result = self.new_set(frozen, Some(other))?;
                self.toggle(result, set)?;
                result
            }
            _ => {
                let result = if in_place { set } else { self.new_set(frozen, Some(set))? };
                match operator {
                    Binary::Or => self.merge(result, other)?,
                    Binary::Xor => self.toggle(result, other)?,
                    _ if result == other => self.table_mut(result).clear(),
                    _ => self.for_each(other, |run, item| run.remove(result, item).map(drop))?,
                }
                result
            }
        };
        if in_place && result != set {
            *self.table_mut(set) = self.table(result).clone();
            return Ok(set);
        }
        Ok(result)
    }

    /// A new set of those `items` that are in `filter`, or that are not.
    fn filtered(&mut self, frozen: bool, items: Value, filter: Value, present: bool) -> Result<Value> {
        let result = self.new_set(frozen, None)?;
        // Taking the items of a set all at once is quicker than one at a time.
        let items = if self.is_set(items) { self.builtin(Builtin::Tuple, &[items])? } else { items };
        self.for_each(items, |run, item| match run.lookup(filter, item)?.is_some() == present {
            true => run.insert(result, item, Value::None),
            false => Ok(()),
        })?;
        Ok(result)
    }

    /// Whether one of `items` is in `container`, or whether one is not.
    pub(super) fn has_any(&mut self, items: Value, container: Value, present: bool) -> Result<bool> {
        let mut cursor = 0;
        while let Some(item) = self.advance(items, &mut cursor)? {
            if self.spend(1).and_then(|()| self.contains(container, item))? == present {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn toggle(&mut self, set: Value, other: Value) -> Result<()> {
        let other = if self.is_set(other) { other } else { self.new_set(false, Some(other))? };
        for item in self.items(other)? {
            if self.remove(set, item)?.is_none() {
                self.insert(set, item, Value::None)?;
            }
        }
        Ok(())
    }

    /// `None` if sets have no such method, or it takes other arguments.
    pub(super) fn set_method(
        &mut self,
        method: Method,
        set: Value,
        frozen: bool,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        let mut fold = |operator, in_place: bool| {
            let first = if arguments.is_empty() && !in_place { self.new_set(frozen, Some(set))? } else { set };
            let result =
                arguments.iter().try_fold(first, |set, &other| self.combine(operator, in_place, set, other))?;
            Ok(Some(if in_place { Value::None } else { result }))
        };
        match (method, arguments) {
            (Method::Union, _) | (Method::Copy, []) => return fold(Binary::Or, false),
            (Method::Intersection, _) => return fold(Binary::And, false),
            (Method::Difference, _) => return fold(Binary::Subtract, false),
            (Method::SymmetricDifference, [_]) => return fold(Binary::Xor, false),
            (Method::IsDisjoint, &[other]) => {
                let swaps = self.is_range(other) || (self.is_set(other) && self.length(other) > self.length(set));
                let (walked, searched) = if swaps { (set, other) } else { (other, set) };
                return Ok(Some((!self.has_any(walked, searched, true)?).into()));
            }
            (Method::IsSuperset, &[other]) => return Ok(Some((!self.has_any(other, set, false)?).into())),
            (Method::IsSubset, &[other]) => {
                let is_quick = self.is_set(other) || self.is_range(other);
                let other = if is_quick { other } else { self.new_set(false, Some(other))? };
                return Ok(Some((!self.has_any(set, other, false)?).into()));
            }
            _ if frozen => return Ok(None),
            (Method::Update, _) => return fold(Binary::Or, true),
            (Method::IntersectionUpdate, _) => return fold(Binary::And, true),
            (Method::DifferenceUpdate, _) => return fold(Binary::Subtract, true),
            (Method::SymmetricDifferenceUpdate, [_]) => return fold(Binary::Xor, true),
            (Method::Add, &[item]) => self.insert(set, item, Value::None)?,
            (Method::Discard, &[item]) => drop(self.remove(set, item)?),
            (Method::Remove, &[item]) => drop(self.remove(set, item)?.ok_or_else(|| self.absent(item))?),
            (Method::Clear, []) => self.table_mut(set).clear(),
            (Method::Pop, []) => {
                self.spend(self.table(set).slots.len() / (self.table(set).len() + 1))?;
                return Ok(Some(self.table_mut(set).pop().ok_or_else(|| Error::input("the set is empty"))?.key));
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::None))
    }
}
