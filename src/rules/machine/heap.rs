//! The objects of a rule, with a mark-and-sweep collector.
//!
//! Values are plain words, so registers are copied without counting references, cycles are freed, and no
//! structure is dropped recursively.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::pool::Pool;
use super::table::KeyedItems;
use crate::rules::code::{Kind, Program, Value};
use crate::rules::library::{Builtin, Method, Selection};
use crate::rules::plan::{Globals, bit_of};

pub(super) type Items = Vec<Value>;

/// The bytes of one value.
pub(super) const ITEM: usize = size_of::<Value>();
/// The bytes to allocate between collections while little is alive: few enough to stay in the cache.
const NURSERY: usize = 192 << 10;

pub(super) enum Object {
    Free,
    Sequence(Kind, Items),
    Set {
        frozen: bool,
        table: Box<KeyedItems>,
    },
    Dict {
        missing: Missing,
        table: Box<KeyedItems>,
    },
    /// What `keys()`, `values()` or `items()` gives, which follows its dictionary.
    View(View, Value),
    Deque(Box<Deque>),
    Range(Range),
    /// A method with its receiver.
    Bound(Method, Value),
    Iterator(Iteration),
    Cell(Value),
    /// `values` are the defaults and then the captures.
    Function {
        code: u32,
        values: Items,
    },
    Generator(Box<Generator>),
}

/// What a dictionary does about a key that it lacks.
#[derive(Clone, Copy)]
pub(super) enum Missing {
    Fail,
    /// A `Counter` gives 0.
    Zero,
    /// A `defaultdict` stores what this function gives.
    Make(Value),
    /// The results of a function under `@cache` are only ever looked up once they are there.
    Memo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Keys,
    Values,
    Items,
}

#[derive(Clone, Default)]
pub(super) struct Deque {
    pub(super) items: VecDeque<Value>,
    pub(super) longest: Option<usize>,
    /// Counts the changes of its length, which a loop over it must not make.
    pub(super) changes: u32,
}

/// An iterator that runs no code of the rule.
pub(super) enum Iteration {
    Finished,
    Forwards { source: Value, cursor: i64 },
    Backwards { source: Value, left: u64 },
    Choices(Box<Choices>),
    Combined(Box<Combined>),
}

/// `zip`, `chain` or `accumulate` over containers.
pub(super) struct Combined {
    pub(super) builtin: Builtin,
    /// Each container with its cursor. Unless they are zipped, they are in reverse, and are dropped as they end.
    pub(super) sources: Vec<(Value, i64)>,
    pub(super) sum: Option<Value>,
}

pub(super) struct Choices {
    pub(super) selection: Selection,
    /// The tuple from which each item of a choice comes.
    pub(super) pools: Vec<Value>,
    /// The place of each item of the next choice. For a permutation, the places that are left over follow.
    pub(super) places: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) start: i64,
    pub(super) step: i64,
    /// Below 2^63.
    pub(super) length: u64,
}

impl Range {
    /// The item at an index that is in range.
    pub(super) fn at(self, index: u64) -> Value {
        Value::Int(self.start.wrapping_add(self.step.wrapping_mul(index as i64)))
    }

    pub(super) fn place_of(self, item: Value) -> Option<u64> {
        let (offset, step) = (i128::from(item.integer()?) - i128::from(self.start), i128::from(self.step));
        let place = if step == 1 { offset } else { (offset % step == 0).then_some(offset / step)? };
        u64::try_from(place).ok().filter(|&place| place < self.length)
    }
}

#[derive(Default)]
pub(super) struct Generator {
    pub(super) code: u32,
    pub(super) resume: u32,
    /// Empty while it runs and once it has finished.
    pub(super) registers: Vec<Value>,
    pub(super) finished: bool,
    /// Whether a waiting generator yields from it. Python closes it as soon as nothing refers to that one any more,
    /// which cannot be known here.
    pub(super) is_lent: bool,
    /// What it returned, until a `yield from` takes that.
    pub(super) result: Option<Value>,
    /// What it has yielded ahead of its reader.
    pub(super) ready: VecDeque<Value>,
}

impl Object {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Sequence(_, items) | Self::Function { values: items, .. } => items.capacity() * ITEM,
                Self::Set { table, .. } | Self::Dict { table, .. } => table.bytes(),
                Self::Generator(inner) => {
                    size_of::<Generator>() + (inner.registers.capacity() + inner.ready.capacity()) * ITEM
                }
                Self::Deque(deque) => size_of::<Deque>() + deque.items.capacity() * ITEM,
                Self::Iterator(Iteration::Choices(choices)) => (4 + choices.pools.len() + choices.places.len()) * ITEM,
                Self::Iterator(Iteration::Combined(combined)) => (4 + 2 * combined.sources.len()) * ITEM,
                _ => 0,
            }
    }

    fn children(&self, mut visit: impl FnMut(&Value)) {
        match self {
            Self::Free | Self::Range(_) | Self::Sequence(Kind::Text, _) | Self::Iterator(Iteration::Finished) => {}
            Self::Sequence(_, items) | Self::Function { values: items, .. } => items.iter().for_each(visit),
            Self::Set { table, .. } | Self::Dict { table, .. } => {
                if let Self::Dict { missing: Missing::Make(function), .. } = self {
                    visit(function);
                }
                for slot in &table.slots {
                    visit(&slot.key);
                    visit(&slot.value);
                }
            }
            Self::Deque(deque) => deque.items.iter().for_each(visit),
            Self::Cell(value) | Self::View(_, value) | Self::Bound(_, value) => visit(value),
            Self::Iterator(Iteration::Forwards { source, .. } | Iteration::Backwards { source, .. }) => visit(source),
            Self::Iterator(Iteration::Choices(choices)) => choices.pools.iter().for_each(visit),
            Self::Iterator(Iteration::Combined(combined)) => {
                combined.sources.iter().map(|source| &source.0).chain(&combined.sum).for_each(visit);
            }
            Self::Generator(inner) => inner.registers.iter().chain(&inner.ready).chain(&inner.result).for_each(visit),
        }
    }
}

fn codes(text: &str) -> impl Iterator<Item = Value> {
    text.chars().map(|letter| Value::Int(letter as i64))
}

#[derive(Default)]
pub(super) struct Heap {
    objects: Vec<Object>,
    /// How many objects at the start are string constants, which are never freed.
    permanent: usize,
    free: Vec<usize>,
    pool: RefCell<Pool>,
    marks: Vec<bool>,
    /// For each object, the bit of a global that [`claim`](Self::claim) found to reach it, or 0.
    owners: Vec<u8>,
    /// The globals that were assigned, or whose objects were changed, since this was last cleared.
    pub(super) touched: Globals,
    pub(super) globals: Vec<Value>,
    /// Other values that must stay alive.
    pub(super) kept: Vec<Value>,
    /// What was alive at the last collection, and all that was allocated since.
    pub(super) bytes: usize,
    /// Collect when `bytes` passes this.
    pub(super) threshold: usize,
}

impl Heap {
    pub(super) fn new(program: &Program) -> Self {
        let objects: Vec<Object> =
            program.texts.iter().map(|text| Object::Sequence(Kind::Text, codes(text).collect())).collect();
        Self {
            permanent: objects.len(),
            owners: vec![0; objects.len()],
            objects,
            globals: vec![Value::Unset; program.globals.len()],
            threshold: NURSERY,
            ..Self::default()
        }
    }

    /// An empty vector with room for `length` items.
    #[inline]
    pub(super) fn buffer(&self, length: usize) -> Items {
        self.pool.borrow_mut().buffer(length)
    }

    #[inline]
    pub(super) fn copy(&self, items: &[Value]) -> Items {
        let mut copy = self.buffer(items.len());
        copy.extend_from_slice(items);
        copy
    }

    #[inline]
    pub(super) fn collected(&self, items: impl ExactSizeIterator<Item = Value>) -> Items {
        let mut buffer = self.buffer(items.len());
        buffer.extend(items);
        buffer
    }

    /// The items of a string.
    pub(super) fn letters(&self, text: &str) -> Items {
        if text.is_ascii() {
            self.collected(text.bytes().map(|code| Value::Int(code.into())))
        } else {
            codes(text).collect()
        }
    }

    /// Takes back a vector that has served its purpose.
    #[inline]
    pub(super) fn keep(&mut self, buffer: Items) {
        self.pool.get_mut().keep_buffer(buffer);
    }

    pub(super) fn table(&self, size: usize, ordered: bool) -> Box<KeyedItems> {
        self.pool.borrow_mut().table(size, ordered)
    }

    pub(super) fn keep_table(&mut self, table: Box<KeyedItems>) {
        self.pool.get_mut().keep_table(table);
    }

    /// Stores an object whose bytes have been counted.
    #[inline(always)]
    pub(super) fn insert(&mut self, object: Object) -> usize {
        if let Some(place) = self.free.pop() {
            // A free place holds nothing to drop.
            std::mem::forget(std::mem::replace(&mut self.objects[place], object));
            return place;
        }
        self.objects.push(object);
        self.owners.push(0);
        self.objects.len() - 1
    }

    #[inline]
    pub(super) fn get(&self, value: Value) -> Option<&Object> {
        if let Value::Object(place) = value { Some(&self.objects[place]) } else { None }
    }

    /// An object that is about to change.
    #[inline]
    pub(super) fn get_mut(&mut self, value: Value) -> Option<&mut Object> {
        if let Value::Object(place) = value { Some(&mut self[place]) } else { None }
    }

    #[inline]
    pub(super) fn assign(&mut self, slot: usize, value: Value) {
        self.globals[slot] = value;
        self.touched |= 1 << bit_of(slot);
    }

    /// Makes a change to any object that the global at `slot` reaches show in `touched`. Objects that belong to one
    /// of the globals `preferred` stay with it.
    pub(super) fn claim(&mut self, slot: usize, preferred: Globals) {
        const VISITED: u8 = 0x80;
        let Value::Object(root) = self.globals[slot] else { return };
        let (mut reached, mut done) = (vec![root], 0);
        self.owners[root] |= VISITED;
        while let Some(&place) = reached.get(done) {
            done += 1;
            self.objects[place].children(|&child| {
                // What a cache holds follows from its function, so it is never out of date by itself.
                if let Value::Object(child) = child
                    && self.owners[child] & VISITED == 0
                    && !matches!(self.objects[child], Object::Dict { missing: Missing::Memo, .. })
                {
                    self.owners[child] |= VISITED;
                    reached.push(child);
                }
            });
        }
        for place in reached {
            let owner = self.owners[place] & !VISITED;
            self.owners[place] = if preferred >> owner & 1 == 1 { owner } else { bit_of(slot) };
        }
    }

    /// Frees what neither the globals nor `roots` reach, and gives the work that took. `room` is the most bytes
    /// that the heap may have.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = Value>, room: usize) -> usize {
        self.marks.clear();
        self.marks.resize(self.permanent, true);
        self.marks.resize(self.objects.len(), false);
        let (mut unvisited, mut bytes, mut work) = (Vec::new(), 0, self.objects.len());
        let mut mark = |value: Value, unvisited: &mut Vec<usize>| {
            work += 1;
            if let Value::Object(place) = value
                && !std::mem::replace(&mut self.marks[place], true)
            {
                unvisited.push(place);
            }
        };
        roots.chain(self.globals.iter().chain(&self.kept).copied()).for_each(|root| mark(root, &mut unvisited));
        while let Some(place) = unvisited.pop() {
            bytes += self.objects[place].bytes();
            self.objects[place].children(|&child| mark(child, &mut unvisited));
        }
        // Some free places stay at the end, so that the memory of their objects goes to the pool.
        self.objects
            .truncate(self.marks.iter().rposition(|&marked| marked).unwrap_or(0) + NURSERY / size_of::<Object>());
        self.owners.truncate(self.objects.len());
        self.free.clear();
        for (place, object) in self.objects.iter_mut().enumerate().rev().filter(|&(place, _)| !self.marks[place]) {
            match std::mem::replace(object, Object::Free) {
                Object::Sequence(_, items) | Object::Function { values: items, .. } => {
                    self.pool.get_mut().keep_buffer(items)
                }
                Object::Set { table, .. } | Object::Dict { table, .. } => self.pool.get_mut().keep_table(table),
                _ => {}
            }
            self.owners[place] = 0;
            self.free.push(place);
        }
        // Waiting in proportion to the work keeps the cost of each allocation constant.
        let wait = (work * ITEM / 2).max(bytes).min(room.saturating_sub(bytes) / 2).max(NURSERY);
        (self.bytes, self.threshold) = (bytes, bytes + wait);
        work
    }
}

impl Index<usize> for Heap {
    type Output = Object;

    #[inline]
    fn index(&self, place: usize) -> &Object {
        &self.objects[place]
    }
}

impl IndexMut<usize> for Heap {
    #[inline]
    fn index_mut(&mut self, place: usize) -> &mut Object {
        self.touched |= 1 << self.owners[place];
        &mut self.objects[place]
    }
}
