//! Sorting, binary heaps and binary search.

use super::heap::{ITEM, Items, Object};
use super::run::Run;
use crate::rules::code::{Kind, Value};
use crate::rules::library::{Builtin, HeapOperation, Side};
use crate::theory::{Error, Result, clamped_size};

/// Below this length CPython sorts by binary insertion alone.
const SHORT: usize = 64;
/// The most items that are sorted between two looks at the clock.
const UNINTERRUPTED: usize = 1 << 20;

/// An item of a list, behind the key that it is sorted by.
type Keyed = (Value, Value);

impl Run<'_> {
    pub(super) fn sort(&self, items: &mut [Value]) -> Result<()> {
        if items.len() <= UNINTERRUPTED && items.iter().all(|item| matches!(item, Value::Int(_))) {
            items.sort_unstable_by_key(|item| item.integer().unwrap_or_default());
            return self.spend(items.len() * 8);
        }
        self.fit(items.len(), 2 * ITEM)?;
        let mut keyed: Vec<Keyed> = items.iter().map(|&item| (item, item)).collect();
        self.sort_keyed(&mut keyed)?;
        items.iter_mut().zip(keyed).for_each(|(item, keyed)| *item = keyed.1);
        Ok(())
    }

    /// Sorts a list by a list of as many keys. Items with equal keys stay in their order, in reverse too.
    pub(super) fn sort_by(&mut self, list: Value, keys: Value, reverse: bool) -> Result<()> {
        let (keys, items) = (self.slice_of(keys), self.slice_of(list));
        self.fit(items.len(), 2 * ITEM)?;
        let mut keyed: Vec<Keyed> = keys.iter().copied().zip(items.iter().copied()).collect();
        let turn = |keyed: &mut [Keyed]| {
            if reverse {
                keyed.reverse()
            }
        };
        turn(&mut keyed);
        self.sort_keyed(&mut keyed)?;
        turn(&mut keyed);
        self.items_mut(list).iter_mut().zip(keyed).for_each(|(item, keyed)| *item = keyed.1);
        Ok(())
    }

    fn sort_keyed(&self, keyed: &mut [Keyed]) -> Result<()> {
        if keyed.len() < SHORT { self.insertion_sort(keyed) } else { self.merge_sort(keyed) }
    }

    /// Extends the first run by binary insertion. These are the comparisons that CPython 3.11 makes, so the result is
    /// its own even for sets, which are only partly ordered.
    fn insertion_sort(&self, keyed: &mut [Keyed]) -> Result<()> {
        let falls = keyed.len() > 1 && self.is_less(keyed[1].0, keyed[0].0)?;
        let mut run = keyed.len().min(2);
        while run < keyed.len() && self.is_less(keyed[run].0, keyed[run - 1].0)? == falls {
            run += 1;
        }
        if falls {
            keyed[..run].reverse();
        }
        for end in run..keyed.len() {
            let (mut low, mut high, new) = (0, end, keyed[end]);
            while low < high {
                let middle = (low + high) / 2;
                (low, high) = if self.is_less(new.0, keyed[middle].0)? { (low, middle) } else { (middle + 1, high) };
            }
            keyed.copy_within(low..end, low + 1);
            keyed[low] = new;
        }
        self.spend(keyed.len() * 8)
    }

    /// A stable merge sort, which unlike the standard one can stop at a failed comparison or the end of the budget.
    fn merge_sort(&self, keyed: &mut [Keyed]) -> Result<()> {
        if keyed.len() < 2 || (keyed.len() <= UNINTERRUPTED && keyed.iter().all(|item| item.0.integer().is_some())) {
            keyed.sort_by_key(|item| item.0.integer().unwrap_or_default());
            return self.spend(keyed.len() * 8);
        }
        let is_less = |left: Keyed, right: Keyed| {
            self.order(left.0, right.0, 0)?.map(|order| order.is_lt()).ok_or_else(|| {
                Error::input("these sets have no order, since neither holds the other")
                    .with_hint("sort with `key=sorted`")
            })
        };
        let middle = keyed.len() / 2;
        self.merge_sort(&mut keyed[..middle])?;
        self.merge_sort(&mut keyed[middle..])?;
        if !is_less(keyed[middle], keyed[middle - 1])? {
            return Ok(());
        }
        self.afford(middle, 2 * ITEM)?;
        let (left, mut right, mut filled) = (smallvec::SmallVec::<[Keyed; 8]>::from_slice(&keyed[..middle]), middle, 0);
        for item in left {
            while right < keyed.len() && is_less(keyed[right], item)? {
                keyed[filled] = keyed[right];
                (right, filled) = (right + 1, filled + 1);
            }
            keyed[filled] = item;
            filled += 1;
        }
        Ok(())
    }

    pub(super) fn heap_operation(
        &mut self,
        operation: HeapOperation,
        list: Value,
        arguments: &[Value],
    ) -> Result<Value> {
        if !matches!(self.heap.get(list), Some(Object::Sequence(Kind::List, _))) {
            return Err(self.expected("a list", list));
        }
        if let (HeapOperation::Push, &[item]) = (operation, arguments) {
            self.append(list, item)?;
        }
        let mut items = std::mem::take(self.items_mut(list));
        let result = self.change_heap(operation, &mut items, arguments);
        *self.items_mut(list) = items;
        result
    }

    fn change_heap(&self, operation: HeapOperation, items: &mut Items, arguments: &[Value]) -> Result<Value> {
        let (top, length) = (items.first().copied(), items.len());
        let empty = || Error::input("the heap is empty");
        self.spend(16)?;
        match (operation, arguments) {
            (HeapOperation::Push, &[item]) => self.sift_up(items, 0, length - 1, item).map(|()| Value::None),
            (HeapOperation::Heapify, []) => {
                (0..length / 2).rev().try_for_each(|root| self.spend(4).and_then(|()| self.sift_down(items, root)))?;
                Ok(Value::None)
            }
            (HeapOperation::Pop, []) if length <= 1 => items.pop().ok_or_else(empty),
            (HeapOperation::Pop, []) => {
                let top = items.swap_remove(0);
                self.sift_down(items, 0).map(|()| top)
            }
            (HeapOperation::PushPop, &[item]) if !top.map_or(Ok(false), |top| self.is_less(top, item))? => Ok(item),
            (HeapOperation::PushPop | HeapOperation::Replace, &[item]) => {
                let top = std::mem::replace(items.first_mut().ok_or_else(empty)?, item);
                self.sift_down(items, 0).map(|()| top)
            }
            _ => Err(Error::input(format!("{}() cannot take these arguments", Builtin::Heap(operation).name()))),
        }
    }

    /// Moves `item` from the hole at `place` towards `root`, for as long as it is less than its parent.
    fn sift_up(&self, items: &mut [Value], root: usize, mut place: usize, item: Value) -> Result<()> {
        while place > root && self.is_less(item, items[(place - 1) / 2])? {
            items[place] = items[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        items[place] = item;
        Ok(())
    }

    /// Floyd's way, down to a leaf and then up again, which leaves the list as `heapq` does.
    fn sift_down(&self, items: &mut [Value], root: usize) -> Result<()> {
        let (item, mut place) = (items[root], root);
        while 2 * place + 1 < items.len() {
            let left = 2 * place + 1;
            let child = left + usize::from(left + 1 < items.len() && !self.is_less(items[left], items[left + 1])?);
            items[place] = items[child];
            place = child;
        }
        self.sift_up(items, root, place, item)
    }

    pub(super) fn bisect(&mut self, side: Side, items: Value, item: Value, bounds: &[Value]) -> Result<Value> {
        let Some(Object::Sequence(..) | Object::Range(_) | Object::Deque(_)) = self.heap.get(items) else {
            return Err(self.expected("a sequence", items));
        };
        let bound = |which: usize, default: u64| match bounds.get(which) {
            None | Some(Value::None) => Ok(default as i64),
            Some(&bound) => self.integer(bound),
        };
        let (mut low, mut high) = (bound(0, 0)?, bound(1, self.full_length(items).unwrap_or(0))?);
        let outside = || Error::input("the bounds of the search are outside the sequence");
        if low < 0 || high < 0 {
            return Err(outside());
        }
        while low < high {
            let middle = low + (high - low) / 2;
            let found = match self.heap.get(items) {
                Some(Object::Deque(deque)) => deque.items.get(clamped_size(middle)).copied(),
                _ => self.advance(items, &mut { middle })?,
            };
            let found = found.ok_or_else(outside)?;
            let is_before = if side == Side::Left { self.is_less(found, item)? } else { !self.is_less(item, found)? };
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        self.spend(16).map(|()| Value::Int(low))
    }
}
