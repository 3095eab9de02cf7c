//! The items of any iterable, and the iterators that need no code of the rule.

use super::heap::{Choices, Combined, ITEM, Items, Iteration, Object, View};
use super::run::Run;
use crate::rules::code::{Binary, Kind, Value};
use crate::rules::library::{Builtin, Selection};
use crate::theory::{Error, Result, saturated_size};

/// The place in the lower half of a cursor, whose upper half remembers the `stamp` that its container had at first.
fn checked_place(cursor: i64, stamp: u32) -> Result<usize> {
    if cursor != 0 && (cursor >> 32) as u32 != stamp {
        return Err(Error::input("this changed its size during the loop").with_hint("loop over `list(...)` of it"));
    }
    Ok(cursor as u32 as usize)
}

fn stamped(place: usize, stamp: u32) -> i64 {
    i64::from(stamp) << 32 | place as i64
}

impl Choices {
    /// Moves on to the next choice in the order of the places, if there is one.
    fn step(&mut self, size: impl Fn(Value) -> usize) -> Option<()> {
        let (places, width) = (&mut self.places[..], self.pools.len());
        if self.selection == Selection::Permutations {
            places[width..].reverse();
            let column = places.windows(2).rposition(|pair| pair[0] < pair[1])?;
            let larger = places.iter().rposition(|&place| place > places[column])?;
            places.swap(column, larger);
            places[column + 1..].reverse();
            return Some(());
        }
        let gap = usize::from(self.selection == Selection::Combinations);
        let has_room = |&column: &usize| places[column] + 1 + gap * (width - 1 - column) < size(self.pools[column]);
        let column = (0..width).rev().find(has_room)?;
        places[column] += 1;
        for later in column + 1..width {
            places[later] = if self.selection == Selection::Product { 0 } else { places[later - 1] + gap };
        }
        Some(())
    }
}

impl Run<'_> {
    /// Whether the next item of `value` takes code of the rule to find.
    #[inline]
    pub(super) fn is_running(&self, value: Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Generator(inner)) if !inner.finished && inner.ready.is_empty())
    }

    /// Whether `value` makes its items one at a time.
    #[inline]
    pub(super) fn is_lazy(&self, value: Value) -> bool {
        matches!(self.heap.get(value), Some(Object::Generator(_) | Object::Iterator(_)))
    }

    fn not_iterable(&self, value: Value) -> Error {
        let error = self.expected("something to loop over", value);
        if value.integer().is_some() {
            error.with_hint("`range(n)` counts up to n; `[n]` is a list of n alone")
        } else {
            error
        }
    }

    /// The next item of `source`, for a cursor that started at 0. A generator must have been run to its end.
    #[inline(always)]
    pub(super) fn advance(&mut self, source: Value, cursor: &mut i64) -> Result<Option<Value>> {
        if let Some(Object::Sequence(Kind::Tuple | Kind::List, items)) = self.heap.get(source) {
            *cursor += 1;
            return Ok(items.get(saturated_size(cursor.cast_unsigned() - 1)).copied());
        }
        self.advance_slowly(source, cursor)
    }

    fn advance_slowly(&mut self, source: Value, cursor: &mut i64) -> Result<Option<Value>> {
        let place = cursor.cast_unsigned();
        match self.heap.get(source) {
            Some(Object::Sequence(kind, items)) => {
                let (kind, item) = (*kind, items.get(saturated_size(place)).copied());
                *cursor += 1;
                item.map(|item| self.item(kind, item)).transpose()
            }
            Some(Object::Range(range)) => {
                *cursor = cursor.saturating_add(1);
                Ok((place < range.length).then(|| range.at(place)))
            }
            Some(Object::Set { .. } | Object::Dict { .. }) => self.next_entry(source, View::Keys, cursor),
            Some(&Object::View(view, dictionary)) => self.next_entry(dictionary, view, cursor),
            Some(Object::Deque(deque)) => {
                let place = checked_place(*cursor, deque.changes)?;
                *cursor = stamped(place + 1, deque.changes);
                Ok(deque.items.get(place).copied())
            }
            Some(Object::Iterator(_) | Object::Generator(_)) => self.next_of_iterator(source),
            _ => Err(self.not_iterable(source)),
        }
    }

    fn next_entry(&mut self, container: Value, view: View, cursor: &mut i64) -> Result<Option<Value>> {
        let table = self.table(container);
        let start = checked_place(*cursor, table.stamp())?;
        let Some((&slot, after)) = table.next(start) else {
            return self.spend(table.slots.len().saturating_sub(start)).map(|()| None);
        };
        *cursor = stamped(after, table.stamp());
        self.spend(after - start)?;
        Ok(Some(match view {
            View::Keys => slot.key,
            View::Values => slot.value,
            View::Items => self.sequence_of(Kind::Tuple, &[slot.key, slot.value])?,
        }))
    }

    fn next_of_iterator(&mut self, iterator: Value) -> Result<Option<Value>> {
        let mut iteration = match self.heap.get_mut(iterator) {
            Some(Object::Iterator(iteration)) => std::mem::replace(iteration, Iteration::Finished),
            Some(Object::Generator(inner)) if inner.finished || !inner.ready.is_empty() => {
                return Ok(inner.ready.pop_front());
            }
            _ => return Err(Error::input("a generator cannot be used here").with_hint("wrap it in `list(...)`")),
        };
        let item = self.next_item(&mut iteration)?;
        if let (Some(_), Some(Object::Iterator(kept))) = (item, self.heap.get_mut(iterator)) {
            *kept = iteration;
        }
        Ok(item)
    }

    #[inline]
    fn next_item(&mut self, iteration: &mut Iteration) -> Result<Option<Value>> {
        Ok(match iteration {
            Iteration::Finished | Iteration::Backwards { left: 0, .. } => None,
            Iteration::Forwards { source, cursor } => self.advance(*source, cursor)?,
            Iteration::Backwards { source, left } => {
                *left -= 1;
                self.advance(*source, &mut (*left as i64))?
            }
            Iteration::Combined(combined) => self.next_combined(combined)?,
            Iteration::Choices(choices) => {
                let chosen =
                    choices.pools.iter().zip(&choices.places).map(|(&pool, &place)| self.slice_of(pool)[place]);
                let choice = self.sequence(Kind::Tuple, self.heap.collected(chosen))?;
                self.spend(choices.places.len())?;
                if choices.step(|pool| self.slice_of(pool).len()).is_none() {
                    *iteration = Iteration::Finished;
                }
                Some(choice)
            }
        })
    }

    fn next_combined(&mut self, Combined { builtin, sources, sum }: &mut Combined) -> Result<Option<Value>> {
        if *builtin == Builtin::Zip {
            let mut row = self.heap.buffer(sources.len());
            for (source, cursor) in sources {
                let Some(item) = self.advance(*source, cursor)? else { return Ok(None) };
                row.push(item);
            }
            return if row.is_empty() { Ok(None) } else { self.sequence(Kind::Tuple, row).map(Some) };
        }
        while let Some((source, cursor)) = sources.last_mut() {
            match self.advance(*source, cursor)? {
                Some(item) if *builtin == Builtin::Sums => {
                    *sum = Some(sum.map_or(Ok(item), |sum| self.binary(Binary::Add, false, sum, item))?);
                    return Ok(*sum);
                }
                Some(item) => return Ok(Some(item)),
                None => drop(sources.pop()),
            }
        }
        Ok(None)
    }

    /// An iterator over a tuple of containers; or `None` if there is anything else among them, which is the prelude's
    /// business.
    pub(super) fn combined(&mut self, builtin: Builtin, sources: Value) -> Result<Value> {
        let mut sources: Vec<(Value, i64)> = self.slice_of(sources).iter().map(|&source| (source, 0)).collect();
        if sources.iter().any(|source| self.length(source.0).is_none()) {
            return Ok(Value::None);
        }
        if builtin == Builtin::Chain {
            sources.reverse();
        }
        self.allocate(Object::Iterator(Iteration::Combined(Box::new(Combined { builtin, sources, sum: None }))))
    }

    /// Whether some item of a tuple or a list has this truth; or `None` for anything else.
    pub(super) fn has_truth(&self, items: Value, wanted: bool) -> Result<Value> {
        let Some(Object::Sequence(Kind::Tuple | Kind::List, items)) = self.heap.get(items) else {
            return Ok(Value::None);
        };
        let place = items.iter().position(|&item| self.truth(item) == wanted);
        self.spend(place.unwrap_or(items.len())).map(|()| place.is_some().into())
    }

    /// Hands `visit` each item of an iterable, without a copy of them all.
    pub(super) fn for_each(
        &mut self,
        iterable: Value,
        mut visit: impl FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        let mut cursor = 0;
        while let Some(item) = self.advance(iterable, &mut cursor)? {
            self.spend(1).and_then(|()| visit(self, item))?;
        }
        Ok(())
    }

    /// A copy of the items of an iterable. A generator must have been run to its end.
    pub(super) fn items(&mut self, iterable: Value) -> Result<Items> {
        let length = self.length(iterable).unwrap_or(0);
        self.afford(length, ITEM)?;
        match self.heap.get(iterable) {
            Some(Object::Sequence(kind, items)) if *kind != Kind::Text => return Ok(self.heap.copy(items)),
            Some(Object::Set { table, .. } | Object::Dict { table, .. }) => {
                let mut keys = self.heap.buffer(length);
                keys.extend(table.entries().map(|slot| slot.key));
                return self.spend(table.slots.len()).map(|()| keys);
            }
            Some(Object::Range(range)) => {
                return Ok(self.heap.collected((0..length).map(|index| range.at(index as u64))));
            }
            _ => {}
        }
        let mut items = self.heap.buffer(length.max(8));
        // The iterator is taken out of the heap once, and not for each item.
        if self.is_lazy(iterable)
            && let Some(Object::Iterator(iteration)) = self.heap.get_mut(iterable)
        {
            let mut iteration = std::mem::replace(iteration, Iteration::Finished);
            while let Some(item) = self.next_item(&mut iteration)? {
                items.push(item);
                self.fit(items.capacity(), ITEM).and_then(|()| self.spend(1))?;
            }
            return Ok(items);
        }
        self.for_each(iterable, |run, item| {
            items.push(item);
            run.fit(items.capacity(), ITEM)
        })?;
        Ok(items)
    }

    /// `iter(source)`.
    pub(super) fn forwards(&mut self, source: Value) -> Result<Value> {
        match self.length(source) {
            Some(_) => self.allocate(Object::Iterator(Iteration::Forwards { source, cursor: 0 })),
            None if self.is_lazy(source) => Ok(source),
            None => Err(self.not_iterable(source)),
        }
    }

    /// `reversed(source)`.
    pub(super) fn backwards(&mut self, source: Value) -> Result<Value> {
        let source = match self.heap.get(source) {
            Some(Object::Sequence(..) | Object::Range(_)) => source,
            Some(Object::Dict { .. } | Object::View(..) | Object::Deque(_)) => {
                self.items(source).and_then(|items| self.sequence(Kind::Tuple, items))?
            }
            _ => return Err(self.expected("a sequence to reverse", source)),
        };
        let left = self.full_length(source).unwrap_or(0);
        self.allocate(Object::Iterator(Iteration::Backwards { source, left }))
    }

    /// The product of a list of tuples, or the ways to choose `count` items of one tuple.
    pub(super) fn choices(&mut self, selection: Selection, pool: Value, count: usize) -> Result<Value> {
        let size = self.slice_of(pool).len();
        let is_empty = match selection {
            Selection::Product => self.slice_of(pool).iter().any(|&pool| self.slice_of(pool).is_empty()),
            Selection::WithReplacement => size == 0 && count > 0,
            Selection::Combinations | Selection::Permutations => count > size,
        };
        if is_empty {
            return self.allocate(Object::Iterator(Iteration::Finished));
        }
        self.afford(count.max(size), 2 * ITEM)?;
        let (pools, places) = match selection {
            Selection::Product => (self.slice_of(pool).to_vec(), vec![0; size]),
            Selection::WithReplacement => (vec![pool; count], vec![0; count]),
            Selection::Combinations => (vec![pool; count], (0..count).collect()),
            Selection::Permutations => (vec![pool; count], (0..size).collect()),
        };
        self.allocate(Object::Iterator(Iteration::Choices(Box::new(Choices { selection, pools, places }))))
    }
}
