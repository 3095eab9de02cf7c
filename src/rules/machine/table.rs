//! The hash table behind sets and dictionaries.
//!
//! Python leaves the order of a set open, yet a rule may depend on it by accident, as `tuple(set(piles))` does. So
//! the table probes and grows by the same rules as CPython's sets, and with the same hashes has their order.

use crate::rules::code::Value;
use crate::theory::Result;

/// How many neighbours of a slot are tried before the next jump.
const NEIGHBOURS: usize = 9;
/// The slots of a new table.
pub(super) const SMALLEST: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) hash: u64,
    pub(super) key: Value,
    pub(super) value: Value,
}

impl Slot {
    const EMPTY: Self = Self { hash: 0, key: Value::Unset, value: Value::Unset };
    const REMOVED: Self = Self { hash: u64::MAX, ..Self::EMPTY };

    fn is_live(&self) -> bool {
        !matches!(self.key, Value::Unset)
    }
}

#[derive(Clone, Default)]
pub(super) struct KeyedItems {
    pub(super) slots: Vec<Slot>,
    /// For a dictionary, its slots in the order of insertion.
    order: Option<Vec<usize>>,
    /// How many slots are live, and how many are live or removed.
    length: usize,
    used: usize,
    /// Where `pop` looks first.
    pub(super) finger: usize,
    /// Counts the entries that came and went.
    changes: u32,
}

impl KeyedItems {
    /// Makes it an empty table of `size` slots. Until then a table has no slots at all, and is only a placeholder.
    pub(super) fn reset(&mut self, size: usize, ordered: bool) {
        self.slots.clear();
        self.slots.resize(size, Slot::EMPTY);
        self.order = ordered.then(|| self.order.take().unwrap_or_default());
        self.order.iter_mut().for_each(Vec::clear);
        (self.length, self.used, self.finger) = (0, 0, 0);
    }

    /// The slots of a new set once a set of `length` items has been merged into it.
    pub(super) fn size_for(length: usize) -> usize {
        if length * 5 >= (SMALLEST - 1) * 3 { (length * 2 + 1).next_power_of_two() } else { SMALLEST }
    }

    pub(super) fn is_ordered(&self) -> bool {
        self.order.is_some()
    }

    /// Whether no slot has ever been used.
    pub(super) fn is_fresh(&self) -> bool {
        self.used == 0
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.slots.len() * (size_of::<Slot>() + size_of::<usize>())
    }

    pub(super) fn clear(&mut self) {
        let ordered = self.is_ordered();
        *self = Self { changes: self.changes.wrapping_add(1), ..Self::default() };
        self.reset(SMALLEST, ordered);
    }

    /// What must stay the same during a loop. A set may lose an item and take it back, as in Python; where a dictionary
    /// does so, what Python's loop sees depends on its spare room.
    pub(super) fn stamp(&self) -> u32 {
        if self.order.is_some() { self.changes } else { self.length as u32 }
    }

    /// The first entry at or after `cursor`, and the cursor after it.
    #[inline]
    pub(super) fn next(&self, mut cursor: usize) -> Option<(&Slot, usize)> {
        loop {
            let slot = match &self.order {
                Some(order) => &self.slots[*order.get(cursor)?],
                None => self.slots.get(cursor)?,
            };
            cursor += 1;
            if slot.is_live() {
                return Some((slot, cursor));
            }
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Slot> {
        let mut cursor = 0;
        std::iter::from_fn(move || {
            let slot;
            (slot, cursor) = self.next(cursor)?;
            Some(slot)
        })
    }

    /// The place of the live slot that `matches`, or else the place for a new one. `matches` sees each slot that is
    /// not empty.
    #[inline]
    pub(super) fn find(
        &self,
        hash: u64,
        mut matches: impl FnMut(&Slot) -> Result<bool>,
    ) -> Result<Result<usize, usize>> {
        let mask = self.slots.len() - 1;
        let (mut first, mut bits, mut removed) = (hash as usize & mask, hash, None);
        loop {
            let end = first + 1 + if first + NEIGHBOURS <= mask { NEIGHBOURS } else { 0 };
            for (place, slot) in (first..).zip(&self.slots[first..end]) {
                match slot.is_live() {
                    false if slot.hash == 0 => return Ok(Err(removed.unwrap_or(place))),
                    is_live if matches(slot)? && is_live => return Ok(Ok(place)),
                    false if self.order.is_none() => removed = Some(place),
                    _ => {}
                }
            }
            bits >>= 5;
            first = (first * 5 + 1).wrapping_add(bits as usize) & mask;
        }
    }

    /// Fills the place that `find` gave.
    #[inline]
    pub(super) fn put(&mut self, place: usize, slot: Slot) {
        self.used += usize::from(self.slots[place].hash == 0);
        (self.length, self.changes) = (self.length + 1, self.changes.wrapping_add(1));
        self.slots[place] = slot;
        self.order.iter_mut().for_each(|order| order.push(place));
    }

    /// How many slots it should grow to before `extra` more entries are merged in, or with none, after one `put`.
    #[inline]
    pub(super) fn growth(&self, extra: usize) -> Option<usize> {
        let factor = if extra > 0 || self.length > 50_000 { 2 } else { 4 };
        let crowded = (self.used + extra) * 5 >= (self.slots.len() - 1) * 3;
        crowded.then(|| ((self.length + extra) * factor + 1).next_power_of_two().max(SMALLEST))
    }

    /// Puts the entries in an empty table, calling `tick` for each collision.
    pub(super) fn move_to(&self, table: &mut Self, mut tick: impl FnMut() -> Result<()>) -> Result<()> {
        let in_order = self.order.iter().flatten().map(|&place| &self.slots[place]);
        let slots = if self.is_ordered() { &[] } else { &self.slots[..] };
        for slot in in_order.chain(slots).filter(|slot| slot.is_live()) {
            let (Ok(place) | Err(place)) = table.find(slot.hash, |_| tick().map(|()| false))?;
            table.put(place, *slot);
        }
        table.changes = self.changes;
        Ok(())
    }

    /// Copies a set slot for slot, where [`can_copy`](Self::can_copy) allows that.
    pub(super) fn copy_set(&mut self, other: &Self) {
        self.slots.copy_from_slice(&other.slots);
        (self.length, self.used) = (other.length, other.used);
    }

    /// Whether merging `other` into this table comes to copying it slot for slot.
    pub(super) fn can_copy(&self, other: &Self) -> bool {
        self.is_fresh() && self.slots.len() == other.slots.len() && other.used == other.length && other.order.is_none()
    }

    pub(super) fn remove(&mut self, place: usize) -> Slot {
        (self.length, self.changes) = (self.length - 1, self.changes.wrapping_add(1));
        std::mem::replace(&mut self.slots[place], Slot::REMOVED)
    }

    /// Removes the last entry of a dictionary.
    pub(super) fn pop_last(&mut self) -> Option<Slot> {
        let order = self.order.as_mut()?;
        let place = std::iter::from_fn(|| order.pop()).find(|&place| self.slots[place].is_live())?;
        Some(self.remove(place))
    }

    /// Removes some entry of a set.
    pub(super) fn pop(&mut self) -> Option<Slot> {
        let (_, after) = self.next(self.finger & (self.slots.len() - 1)).or_else(|| self.next(0))?;
        self.finger = after;
        Some(self.remove(after - 1))
    }
}
