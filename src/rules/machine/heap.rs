//! The objects of a rule, with a mark-and-sweep collector.
//!
//! Values are plain words, so registers are copied without counting references, cycles are freed, and no
//! structure is dropped recursively.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::table::Table;
use crate::rules::code::{Kind, Value};

pub(super) type Items = SmallVec<[Value; 4]>;

/// The bytes of one value.
pub(super) const ITEM: usize = size_of::<Value>();
/// The bytes to allocate between collections while little is alive: few enough to stay in the cache.
const NURSERY: usize = 96 << 10;

pub(super) enum Object {
    Free,
    Sequence(Kind, Items),
    Set {
        frozen: bool,
        table: Box<Table>,
    },
    Dict {
        missing: Missing,
        table: Box<Table>,
    },
    Range(Range),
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
    /// A `defaultdict` stores a new value of a built-in type.
    Make(crate::rules::library::Builtin),
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) start: i64,
    pub(super) step: i64,
    pub(super) length: usize,
}

impl Range {
    /// The item at an index that is in range.
    pub(super) fn at(self, index: usize) -> Value {
        Value::Int(self.start.wrapping_add(self.step.wrapping_mul(index as i64)))
    }
}

#[derive(Default)]
pub(super) struct Generator {
    pub(super) code: u32,
    pub(super) resume: u32,
    /// Empty while it runs and once it has finished.
    pub(super) registers: Vec<Value>,
    pub(super) finished: bool,
    /// What it has yielded ahead of its reader.
    pub(super) ready: VecDeque<Value>,
}

impl Object {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Sequence(_, items) | Self::Function { values: items, .. } if items.spilled() => {
                    items.capacity() * ITEM
                }
                Self::Set { table, .. } | Self::Dict { table, .. } => table.bytes(),
                Self::Generator(inner) => {
                    size_of::<Generator>() + (inner.registers.capacity() + inner.ready.capacity()) * ITEM
                }
                _ => 0,
            }
    }

    fn children(&self, mut visit: impl FnMut(&Value)) {
        match self {
            Self::Free | Self::Range(_) => {}
            Self::Sequence(_, items) | Self::Function { values: items, .. } => items.iter().for_each(visit),
            Self::Set { table, .. } | Self::Dict { table, .. } => table.entries().for_each(|slot| {
                visit(&slot.key);
                visit(&slot.value);
            }),
            Self::Cell(value) => visit(value),
            Self::Generator(generator) => generator.registers.iter().chain(&generator.ready).for_each(visit),
        }
    }
}

#[derive(Default)]
pub(super) struct Heap {
    objects: Vec<Object>,
    free: Vec<usize>,
    marks: Vec<bool>,
    pub(super) globals: Vec<Value>,
    /// What was alive at the last collection, and all that was allocated since.
    pub(super) bytes: usize,
    /// Collect when `bytes` passes this.
    pub(super) threshold: usize,
}

impl Heap {
    pub(super) fn new(globals: usize) -> Self {
        Self { globals: vec![Value::Unset; globals], threshold: NURSERY, ..Self::default() }
    }

    /// Stores an object whose bytes have been counted.
    #[inline]
    pub(super) fn insert(&mut self, object: Object) -> usize {
        if let Some(place) = self.free.pop() {
            self.objects[place] = object;
            return place;
        }
        self.objects.push(object);
        self.objects.len() - 1
    }

    #[inline]
    pub(super) fn get(&self, value: Value) -> Option<&Object> {
        if let Value::Object(place) = value { Some(&self.objects[place]) } else { None }
    }

    #[inline]
    pub(super) fn get_mut(&mut self, value: Value) -> Option<&mut Object> {
        if let Value::Object(place) = value { Some(&mut self.objects[place]) } else { None }
    }

    /// Frees what neither the globals nor `roots` reach, and gives the work that took. `room` is the most bytes
    /// that the heap may have.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = Value>, room: usize) -> usize {
        self.marks.clear();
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
        roots.chain(self.globals.iter().copied()).for_each(|root| mark(root, &mut unvisited));
        while let Some(place) = unvisited.pop() {
            bytes += self.objects[place].bytes();
            self.objects[place].children(|&child| mark(child, &mut unvisited));
        }
        self.objects.truncate(self.marks.iter().rposition(|&marked| marked).map_or(0, |last| last + 1));
        self.free.clear();
        for (place, object) in self.objects.iter_mut().enumerate().rev().filter(|&(place, _)| !self.marks[place]) {
            *object = Object::Free;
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

    fn index(&self, place: usize) -> &Object {
        &self.objects[place]
    }
}

impl IndexMut<usize> for Heap {
    fn index_mut(&mut self, place: usize) -> &mut Object {
        &mut self.objects[place]
    }
}
