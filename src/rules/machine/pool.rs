//! Keeps the memory of collected objects for the next ones. A rule makes and drops small tuples and sets by the
//! million, and the system's allocator would take most of its time.

use super::table::KeyedItems;
use crate::rules::code::Value;

/// Memory is kept by size, for up to 2^(CLASSES - 1) items.
const CLASSES: usize = 12;
/// The most slots of tables, and half the most items of vectors, that are kept in one class. Nothing else counts them.
const MOST_ITEMS: usize = 1 << 13;

#[derive(Default)]
pub(super) struct Pool {
    /// Empty vectors, each with room for at least 2 to the power of its place.
    buffers: [Vec<Vec<Value>>; CLASSES],
    /// Tables with 2 to the power of their place slots.
    #[expect(clippy::vec_box, reason = "the box is kept too")]
    tables: [Vec<Box<KeyedItems>>; CLASSES],
}

impl Pool {
    /// An empty vector with room for `length` items.
    #[inline]
    pub(super) fn buffer(&mut self, length: usize) -> Vec<Value> {
        let class = (length.max(2) - 1).ilog2() as usize + 1;
        match self.buffers.get_mut(class).map(Vec::pop) {
            Some(Some(buffer)) => buffer,
            Some(None) => Vec::with_capacity(1 << class),
            None => Vec::with_capacity(length),
        }
    }

    #[inline]
    pub(super) fn keep_buffer(&mut self, mut buffer: Vec<Value>) {
        let class = buffer.capacity().max(1).ilog2() as usize;
        if (1..CLASSES).contains(&class) && self.buffers[class].len() << class < 2 * MOST_ITEMS {
            buffer.clear();
            self.buffers[class].push(buffer);
        }
    }

    /// An empty table of `size` slots, which is a power of two.
    pub(super) fn table(&mut self, size: usize, ordered: bool) -> Box<KeyedItems> {
        let spare = self.tables.get_mut(size.ilog2() as usize).and_then(Vec::pop);
        let mut table = spare.unwrap_or_default();
        table.reset(size, ordered);
        table
    }

    pub(super) fn keep_table(&mut self, table: Box<KeyedItems>) {
        let class = table.slots.len().ilog2() as usize;
        if let Some(tables) = self.tables.get_mut(class).filter(|tables| tables.len() << class < MOST_ITEMS) {
            tables.push(table);
        }
    }
}
