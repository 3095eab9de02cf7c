//! Items, slices and methods of tuples, lists and ranges.

use super::heap::{ITEM, Items, Missing, Object, Range, View};
use super::run::Run;
use super::work::add;
use crate::rules::code::{ASCII, Kind, Register, Value};
use crate::rules::integer::OVERFLOW;
use crate::rules::library::{Helper, Method};
use crate::text::plural;
use crate::theory::{Error, Result};

/// The place that a possibly negative index means.
#[inline]
pub(super) fn place(index: i64, length: usize) -> Result<usize> {
    far_place(index, length as u64).map(|place| place as usize)
}

#[inline]
fn far_place(index: i64, length: u64) -> Result<u64> {
    let place = if index < 0 { index + length as i64 } else { index };
    u64::try_from(place)
        .ok()
        .filter(|&place| place < length)
        .ok_or_else(|| Error::input(format!("the index {index} is out of range for {}", plural(length, "item"))))
}

pub(super) fn range(start: i64, stop: i64, step: i64) -> Result<Range> {
    if step == 0 {
        return Err(Error::input("the step is zero"));
    }
    let is_empty = if step > 0 { start >= stop } else { start <= stop };
    let length = if is_empty { 0 } else { start.abs_diff(stop).div_ceil(step.unsigned_abs()) };
    Ok(Range { start, step, length: i64::try_from(length).map_err(|_| Error::input(OVERFLOW))?.cast_unsigned() })
}

/// What a slice selects in a sequence.
pub(super) struct Places {
    pub(super) start: i64,
    step: i64,
    length: usize,
}

impl Run<'_> {
    #[inline(always)]
    pub(super) fn sequence(&mut self, kind: Kind, items: Items) -> Result<Value> {
        self.reserve(items.capacity() + size_of::<Object>().div_ceil(ITEM), ITEM)?;
        add(&self.fuel.counters.allocations, 1);
        Ok(Value::Object(self.heap.insert(Object::Sequence(kind, items))))
    }

    #[inline]
    pub(super) fn sequence_of(&mut self, kind: Kind, items: &[Value]) -> Result<Value> {
        self.sequence(kind, self.heap.copy(items))
    }

    /// `left + right` for two sequences of a kind.
    #[inline]
    pub(super) fn concatenation(&mut self, kind: Kind, left: Value, right: Value) -> Result<Value> {
        let (first, second) = (self.slice_of(left), self.slice_of(right));
        self.fit(first.len() + second.len(), ITEM)?;
        let mut items = self.heap.buffer(first.len() + second.len());
        items.extend_from_slice(first);
        items.extend_from_slice(second);
        self.sequence(kind, items)
    }

    /// An item as a rule sees it: that of a string is a string.
    #[inline]
    pub(super) fn item(&mut self, kind: Kind, item: Value) -> Result<Value> {
        match (kind, item) {
            (Kind::Text, Value::Int(code)) if code < ASCII as i64 => Ok(Value::Object(code as usize)),
            (Kind::Text, _) => self.sequence_of(Kind::Text, &[item]),
            _ => Ok(item),
        }
    }

    /// The items of a sequence that is known to be one.
    #[inline]
    pub(super) fn slice_of(&self, sequence: Value) -> &[Value] {
        if let Some(Object::Sequence(_, items)) = self.heap.get(sequence) { items } else { &[] }
    }

    #[inline]
    pub(super) fn items_mut(&mut self, sequence: Value) -> &mut Items {
        match self.heap.get_mut(sequence) {
            Some(Object::Sequence(_, items)) => items,
            _ => unreachable!("callers check for a sequence"),
        }
    }

    /// Makes room in a sequence for `extra` more items.
    #[inline]
    fn grow(&mut self, sequence: Value, extra: usize) -> Result<&mut Items> {
        let items = self.items_mut(sequence);
        let (length, capacity) = (items.len(), items.capacity());
        if length + extra > capacity {
            let wanted = (length + extra).max(2 * capacity);
            self.reserve(wanted - capacity, ITEM)?;
            if length < 1 << 10 {
                let mut larger = self.heap.buffer(wanted.max(4));
                larger.extend_from_slice(self.slice_of(sequence));
                let old = std::mem::replace(self.items_mut(sequence), larger);
                self.heap.keep(old);
            } else {
                self.items_mut(sequence).reserve_exact(wanted - length);
            }
        }
        Ok(self.items_mut(sequence))
    }

    #[inline]
    pub(super) fn append(&mut self, container: Value, item: Value) -> Result<()> {
        if let Some(Object::Set { .. }) = self.heap.get(container) {
            return self.insert(container, item, Value::None);
        }
        self.grow(container, 1).map(|items| items.push(item))
    }

    pub(super) fn extend(&mut self, sequence: Value, iterable: Value) -> Result<()> {
        let more = self.items(iterable)?;
        self.grow(sequence, more.len())?.extend_from_slice(&more);
        self.heap.keep(more);
        Ok(())
    }

    /// Puts an item of a container in the register `to`.
    #[inline]
    pub(super) fn subscript(&mut self, container: Value, index: Value, to: Register) -> Result<()> {
        let item = match self.heap.get(container) {
            Some(Object::Sequence(kind, items)) => {
                self.item(*kind, items[place(self.integer(index)?, items.len())?])?
            }
            Some(Object::Range(range)) => range.at(far_place(self.integer(index)?, range.length)?),
            Some(Object::Deque(deque)) => deque.items[place(self.integer(index)?, deque.items.len())?],
            Some(&Object::Dict { missing, .. }) => match (self.lookup(container, index)?, missing) {
                (Some(value), _) => value,
                (None, Missing::Fail | Missing::Memo) => return Err(self.absent(index)),
                (None, Missing::Zero) => Value::Int(0),
                (None, Missing::Make(Value::Builtin(number))) => {
                    let value = self.builtin(number.builtin(), &[])?;
                    self.insert(container, index, value).map(|()| value)?
                }
                (None, Missing::Make(function)) => {
                    return self.delegate(Helper::Fill, &[container, index, function], to);
                }
            },
            _ => return Err(self.expected("a tuple or a list to take an item from", container)),
        };
        self.set(to, item);
        Ok(())
    }

    fn unchangeable(&self, container: Value) -> Error {
        Error::input(format!("the items of {} cannot be changed", self.noun(container))).with_hint(
            match self.heap.get(container) {
                Some(Object::Sequence(Kind::Text, _)) => "make a new one: `s[:i] + \"x\" + s[i + 1:]`",
                _ => "change a copy: `after = list(piles)`, and then yield `tuple(after)`",
            },
        )
    }

    pub(super) fn set_index(&mut self, container: Value, index: Value, value: Value) -> Result<()> {
        match (self.heap.get(container), value) {
            (Some(Object::Sequence(Kind::List, _)), Value::Unset) => {
                self.take(container, self.integer(index)?).map(drop)
            }
            (Some(Object::Sequence(Kind::List, items)), _) => {
                let place = place(self.integer(index)?, items.len())?;
                self.items_mut(container)[place] = value;
                Ok(())
            }
            (Some(Object::Deque(_)), _) => self.set_in_deque(container, index, value),
            (Some(Object::Dict { missing: Missing::Zero, .. }), Value::Unset) => {
                self.remove(container, index).map(drop)
            }
            (Some(Object::Dict { .. }), Value::Unset) => {
                self.remove(container, index)?.map(drop).ok_or_else(|| self.absent(index))
            }
            (Some(Object::Dict { .. }), _) => self.insert(container, index, value),
            _ => Err(self.unchangeable(container)),
        }
    }

    fn take(&mut self, list: Value, index: i64) -> Result<Value> {
        let length = self.slice_of(list).len();
        let place = place(index, length)?;
        self.spend(length - place)?;
        Ok(self.items_mut(list).remove(place))
    }

    /// The places that a slice selects among `length` items.
    pub(super) fn places(&self, length: usize, bounds: [Value; 3]) -> Result<Places> {
        let Range { start, step, length } = self.far_places(length as u64, bounds)?;
        Ok(Places { start, step, length: length as usize })
    }

    /// The same for a range, which may be longer than any address.
    fn far_places(&self, length: u64, [lower, upper, step]: [Value; 3]) -> Result<Range> {
        let step = if step == Value::None { 1 } else { self.integer(step)? };
        let length = length as i64;
        let (first, last) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let bound = |bound: Value, default: i64| match bound {
            Value::None => Ok(default),
            _ => self.integer(bound).map(|bound| if bound < 0 { bound + length } else { bound }.clamp(first, last)),
        };
        let (start, stop) = if step < 0 { (last, first) } else { (first, last) };
        range(bound(lower, start)?, bound(upper, stop)?, step)
    }

    pub(super) fn slice(&mut self, container: Value, bounds: [Value; 3]) -> Result<Value> {
        let kind_of = |kind: &Kind| if *kind == Kind::Split && self.stack.is_main { Kind::Tuple } else { *kind };
        match self.heap.get(container) {
            Some(Object::Sequence(kind, items)) if matches!(bounds[2], Value::None) => {
                let length = items.len() as i64;
                let bound = |bound: Value, default: i64| match bound {
                    Value::None => Ok(default),
                    _ => self
                        .integer(bound)
                        .map(|bound| if bound < 0 { (bound + length).max(0) } else { bound.min(length) }),
                };
                let start = bound(bounds[0], 0)?;
                match (kind_of(kind), &items[start as usize..bound(bounds[1], length)?.max(start) as usize]) {
                    (Kind::Text, &[letter]) => self.item(Kind::Text, letter),
                    (kind, items) => self
                        .fit(items.len(), ITEM)
                        .map(|()| self.heap.copy(items))
                        .and_then(|items| self.sequence(kind, items)),
                }
            }
            Some(Object::Sequence(kind, items)) => {
                let kind = kind_of(kind);
                let Places { start, step, length } = self.places(items.len(), bounds)?;
                self.afford(length, ITEM)?;
                let items = match step {
                    1 => self.heap.copy(&items[start as usize..][..length]),
                    _ => self.heap.collected((0..length).map(|index| items[(start + index as i64 * step) as usize])),
                };
                self.sequence(kind, items)
            }
            Some(&Object::Range(whole)) => {
                let Range { start, step, length } = self.far_places(whole.length, bounds)?;
                let step = whole.step.checked_mul(step).ok_or_else(|| Error::input(OVERFLOW))?;
                self.allocate(Object::Range(Range {
                    start: self.integer(whole.at(start.cast_unsigned()))?,
                    step,
                    length,
                }))
            }
            _ => Err(self.expected("a tuple or a list to slice", container)),
        }
    }

    pub(super) fn set_slice(&mut self, list: Value, bounds: [Value; 3], value: Value) -> Result<()> {
        let Some(Object::Sequence(Kind::List, items)) = self.heap.get(list) else {
            return Err(self.unchangeable(list));
        };
        self.spend(items.len() / 8)?;
        let Places { start, step, length } = self.places(items.len(), bounds)?;
        let new = if value == Value::Unset { Items::new() } else { self.items(value)? };
        if step == 1 {
            let (items, start) = (self.grow(list, new.len().saturating_sub(length))?, start as usize);
            if new.len() == length {
                items[start..start + length].copy_from_slice(&new);
                return Ok(());
            }
            items.splice(start..start + length, new);
            return Ok(());
        }
        if value != Value::Unset && new.len() != length {
            return Err(Error::input(format!("a slice of {length} cannot take {}", plural(new.len() as u64, "item"))));
        }
        let items = self.items_mut(list);
        for index in 0..length {
            items[(start + index as i64 * step) as usize] = new.get(index).copied().unwrap_or(Value::Unset);
        }
        if value == Value::Unset {
            items.retain(|item| *item != Value::Unset);
        }
        Ok(())
    }

    pub(super) fn position(&self, items: &[Value], wanted: Value) -> Result<Option<usize>> {
        self.spend(items.len())?;
        for (place, &item) in items.iter().enumerate() {
            if self.equal(item, wanted, 0)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// The operator `in`, for any container but a generator.
    pub(super) fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match self.heap.get(container) {
            Some(Object::Sequence(Kind::Text, text)) => Ok(self.search(text, self.letters(item)?)?.is_some()),
            Some(Object::Sequence(_, items)) => Ok(self.position(items, item)?.is_some()),
            Some(Object::Set { .. } | Object::Dict { .. }) => Ok(self.lookup(container, item)?.is_some()),
            Some(&Object::View(View::Keys, dictionary)) => Ok(self.lookup(dictionary, item)?.is_some()),
            Some(&Object::View(View::Items, dictionary)) => match self.heap.get(item) {
                Some(Object::Sequence(Kind::Tuple, pair)) if pair.len() == 2 => {
                    self.lookup(dictionary, pair[0])?.map_or(Ok(false), |value| self.equal(value, pair[1], 0))
                }
                _ => Ok(false),
            },
            Some(Object::Range(range)) => Ok(range.place_of(item).is_some()),
            _ => {
                let mut cursor = 0;
                while let Some(other) = self.advance(container, &mut cursor)? {
                    if self.spend(1).and_then(|()| self.equal(other, item, 0))? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    pub(super) fn range_method(&self, method: Method, range: Range, arguments: &[Value]) -> Result<Option<Value>> {
        Ok(match (method, arguments) {
            (Method::Count, &[item]) => Some(Value::Int(range.place_of(item).is_some().into())),
            (Method::Index, &[item]) => Some(Value::Int(range.place_of(item).ok_or_else(|| self.absent(item))? as i64)),
            _ => None,
        })
    }

    /// `None` if the sequence has no such method, or it takes other arguments.
    pub(super) fn sequence_method(
        &mut self,
        method: Method,
        this: Value,
        kind: Kind,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        let (items, found) = (self.slice_of(this), |count: usize| Ok(Some(Value::Int(count as i64))));
        match (method, arguments) {
            (Method::Count, &[wanted]) => {
                self.spend(items.len())?;
                return found(
                    items.iter().map(|&item| self.equal(item, wanted, 0).map(usize::from)).sum::<Result<_>>()?,
                );
            }
            (Method::Index, &[wanted, ref bounds @ ..]) if bounds.len() <= 2 => {
                let bounds = std::array::from_fn(|which| bounds.get(which).copied().unwrap_or(Value::None));
                let Places { start, length, .. } = self.places(items.len(), bounds)?;
                let place = self.position(&items[start as usize..][..length], wanted)?;
                return found(start as usize + place.ok_or_else(|| self.absent(wanted))?);
            }
            _ if kind != Kind::List => return Ok(None),
            (Method::Append, &[item]) => self.append(this, item)?,
            (Method::Extend, &[more]) => self.extend(this, more)?,
            (Method::Insert, &[index, item]) => {
                self.spend(items.len())?;
                let place =
                    self.places(items.len(), [Value::Int(self.integer(index)?), Value::None, Value::None])?.start;
                self.grow(this, 1)?.insert(place as usize, item);
            }
            (Method::Pop, []) if items.is_empty() => return Err(Error::input("the list is empty")),
            (Method::Pop, []) => return self.take(this, -1).map(Some),
            (Method::Pop, &[index]) => return self.take(this, self.integer(index)?).map(Some),
            (Method::Remove, &[item]) => {
                let place = self.position(items, item)?.ok_or_else(|| self.absent(item))?;
                self.take(this, place as i64)?;
            }
            (Method::Clear, []) => self.items_mut(this).clear(),
            (Method::Copy, []) => return self.slice(this, [Value::None; 3]).map(Some),
            (Method::Reverse, []) => {
                self.spend(items.len())?;
                self.items_mut(this).reverse();
            }
            (Method::Sort, []) => {
                let mut sorted = self.items(this)?;
                self.sort(&mut sorted)?;
                let unsorted = std::mem::replace(self.items_mut(this), sorted);
                self.heap.keep(unsorted);
            }
            _ => return Ok(None),
        }
        Ok(Some(Value::None))
    }
}
