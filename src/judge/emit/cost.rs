//! Turns counted work into the seconds and bytes that a submission would take on a judge's machine.
//!
//! The prices are in nanoseconds, for `g++ -O2` and for CPython on a core of about 3 GHz.

use std::fmt::{self, Display};

use super::cpp::{Array, Fields};
use super::method::{Cycles, Method, Route};
use super::rehearsal::{Counts, Extent};

const MEGABYTE: f64 = 1_048_576.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    pub(super) bytes: f64,
}

impl Cost {
    pub(super) fn max(self, other: Self) -> Self {
        Self { seconds: self.seconds.max(other.seconds), bytes: self.bytes.max(other.bytes) }
    }

    pub(super) fn is_within(self, limits: Self) -> bool {
        self.seconds <= limits.seconds && self.bytes <= limits.bytes
    }

    pub(super) fn time(self) -> String {
        let decimals = if self.seconds < 0.995 { 2 } else { usize::from(self.seconds < 9.95) };
        format!("{:.decimals$} s", self.seconds.max(0.01))
    }

    pub(super) fn memory(self) -> String {
        format!("{:.0} MB", (self.bytes / MEGABYTE).max(1.0))
    }
}

impl Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} and {}", self.time(), self.memory())
    }
}

/// How the tables of a program in C++ are stored.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub(super) array: Option<Array>,
    /// The bytes of a cell that holds a value or a score.
    pub(super) cell_bytes: u64,
}

/// The program whose cost is wanted.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) method: Method,
    /// Those of a state, if the program is in C++.
    pub(super) fields: Option<Fields>,
    /// The memory that the program may take.
    pub(super) bytes: f64,
}

/// The cost of `main` and of the rule, without what answers the questions.
fn own_code(counts: &Counts, is_python: bool) -> Cost {
    let work = counts.work;
    let amounts = [work.steps, work.operations, work.allocations, work.items, counts.input_words, counts.questions];
    let prices = if is_python { [25.0, 45.0, 60.0, 10.0, 200.0, 1500.0] } else { [0.4, 0.8, 12.0, 0.6, 25.0, 30.0] };
    let nanoseconds: f64 = amounts.iter().zip(prices).map(|(&amount, price)| amount as f64 * price).sum();
    let (input, data) = (counts.input_bytes as f64, work.most_bytes as f64);
    let bytes = if is_python {
        12.0 * MEGABYTE + 2.0 * input + 90.0 * counts.input_words as f64 + data / 2.0
    } else {
        4.0 * MEGABYTE + 3.0 * input + data / 2.0
    };
    Cost { seconds: (nanoseconds + counts.asked_words as f64 * if is_python { 200.0 } else { 3.0 }) / 1e9, bytes }
}

/// The most steps of the user's code that could fit into `seconds`.
pub(super) fn steps_in(seconds: f64, is_python: bool) -> u64 {
    (seconds * 1e9 / if is_python { 10.0 } else { 0.5 }) as u64
}

/// The cost of a program whose formula takes `steps` for each number that it is asked about.
pub(super) fn by_formula(counts: &Counts, steps: f64, is_python: bool) -> Cost {
    let (own, price) = (own_code(counts, is_python), if is_python { 50.0 } else { 1.5 });
    Cost { seconds: own.seconds + counts.asked_words as f64 * steps * price / 1e9, ..own }
}

/// About how many nanoseconds it takes to draw an input and to rehearse it.
pub(super) fn effort(counts: &Counts) -> f64 {
    let Counts { work, lookups, states, input_words, .. } = counts;
    (2 * work.steps + 15 * work.operations + 3 * work.items + 30 * lookups + 200 * states + 500 * input_words) as f64
}

/// The price of a lookup in a table of so many bytes: `near` if it is in the caches, and up to `far` if not.
fn by_size(bytes: f64, near: f64, far: f64) -> f64 {
    near + (far - near) * ((bytes / MEGABYTE).log2() / 7.0).clamp(0.0, 1.0)
}

impl Model {
    /// The array for `extent`, if it is better than a hash table for the positions of `counts`.
    pub(super) fn layout(&self, extent: &Extent, counts: &Counts) -> Layout {
        // There is room for answers a few times as large as any that was seen. Larger ones go to a hash table.
        let cell_bytes = [1, 2, 4].into_iter().find(|bytes| counts.largest_answer < 1 << (8 * bytes - 3)).unwrap_or(8);
        let searches_whole = [Route::Outcomes, Route::Scores].iter().any(|&way| self.method.uses(way));
        if self.method.has_sums && (searches_whole || self.method.cycles == Cycles::Seen) {
            return Layout { array: None, cell_bytes };
        }
        let array = self.fields.as_ref().and_then(|fields| Array::new(fields, extent));
        let worthwhile = (2.0 * self.hash_bytes(counts)).max(8.0 * MEGABYTE).min(0.9 * self.bytes);
        let arrays = [array.clone(), array.and_then(Array::by_one_number)].into_iter().flatten();
        let mut layouts =
            arrays.filter(|array| array.cells() < 1 << 31).map(|array| Layout { array: Some(array), cell_bytes });
        layouts.find(|layout| self.array_bytes(layout) <= worthwhile).unwrap_or(Layout { array: None, cell_bytes })
    }

    fn array_bytes(&self, layout: &Layout) -> f64 {
        let (method, cell) = (self.method, layout.cell_bytes);
        let players = 1 + u64::from(method.is_partizan);
        let tag = 4 * u64::from(layout.array.as_ref().is_some_and(Array::has_tags));
        let tables = [
            (method.uses(Route::Values), cell + tag),
            (method.uses(Route::Outcomes), (1 + tag) * players * method.conventions()),
            (method.uses(Route::Scores), players * (cell + tag)),
            (
                method.cycles == Cycles::Seen,
                (4 + tag) * players.max(1 + u64::from(method.has_extra_turns)) * method.conventions(),
            ),
        ];
        let bytes: u64 = tables.iter().filter(|table| table.0).map(|table| table.1).sum();
        layout.array.as_ref().map_or(0.0, |array| array.cells() as f64 * bytes as f64)
    }

    /// The bytes of a position where it stands, and whether it has more on the heap.
    fn key(&self) -> (f64, bool) {
        let fields = self.fields.iter().flat_map(|fields| &fields.declared);
        let is_plain =
            |kind: &String| ["ll", "bool", "char", "std::array<ll"].iter().any(|plain| kind.starts_with(plain));
        let bytes =
            fields.clone().map(|(_, kind)| if kind.starts_with("std::") || !is_plain(kind) { 24.0 } else { 8.0 });
        let is_whole = self.method.has_sums && !self.method.uses(Route::Values);
        (bytes.sum(), is_whole || !fields.clone().all(|(_, kind)| is_plain(kind)))
    }

    fn heap_bytes(&self, counts: &Counts) -> f64 {
        let held = counts.most_held();
        if self.key().1 { 16.0 * held.states as f64 + 8.0 * held.words as f64 } else { 0.0 }
    }

    /// The table is at most two thirds full, and while it doubles the old one is there too.
    fn hash_bytes(&self, counts: &Counts) -> f64 {
        let slots = (counts.most_held().states * 3 / 2).next_power_of_two() as f64;
        1.5 * slots * (self.key().0 + 8.0) + self.heap_bytes(counts)
    }

    pub(super) fn cost(&self, counts: &Counts, layout: &Layout) -> Cost {
        let own = own_code(counts, self.fields.is_none());
        let search = if self.fields.is_some() { self.in_cpp(counts, layout) } else { self.in_python(counts) };
        Cost { seconds: own.seconds + search.seconds, bytes: own.bytes + search.bytes }
    }

    fn in_cpp(&self, counts: &Counts, layout: &Layout) -> Cost {
        let (held, (key_bytes, is_on_heap)) = (counts.most_held(), self.key());
        let table = if layout.array.is_some() { self.array_bytes(layout) } else { self.hash_bytes(counts) };
        let (lookup, state) = match (&layout.array, is_on_heap) {
            (Some(_), _) => (by_size(table, 1.5, 6.0), 18.0),
            (None, false) => (by_size(table, 6.0, 50.0), by_size(table, 40.0, 110.0)),
            (None, true) => (by_size(table, 15.0, 130.0), by_size(table, 150.0, 350.0)),
        };
        let nanoseconds = counts.lookups as f64 * lookup
            + counts.states as f64 * state
            + counts.key_words as f64 * if layout.array.is_some() { 0.3 } else { 1.5 }
            + counts.summed_words as f64 * 6.0
            + counts.edges as f64 * by_size(16.0 * held.edge_groups as f64, 3.0, 5.0)
            + table * 0.3;
        // A vector that has just doubled takes three times its contents for a moment.
        let mut bytes = table + 3.0 * counts.deepest as f64 * (key_bytes + 8.0);
        bytes += self.heap_bytes(counts) * counts.deepest as f64 / held.states.max(1) as f64;
        if self.method.cycles == Cycles::Seen {
            bytes += 2.5 * (held.states as f64 * (key_bytes + 24.0) + 16.0 * held.edge_groups as f64);
        }
        Cost { seconds: nanoseconds / 1e9, bytes }
    }

    fn in_python(&self, counts: &Counts) -> Cost {
        let held = counts.most_held();
        let is_graph = self.method.cycles == Cycles::Seen;
        let per_state = if is_graph { 480.0 } else { 130.0 };
        let bytes = per_state * held.states as f64 + 36.0 * held.words as f64 + 10.0 * held.edges as f64;
        let is_wrapped = self.method.has_points || self.method.has_sums || self.method.has_extra_turns;
        let lookup = by_size(bytes, 130.0, 350.0) + if is_wrapped { 250.0 } else { 0.0 };
        let nanoseconds = counts.lookups as f64 * (lookup + if is_graph { 500.0 } else { 0.0 })
            + counts.states as f64 * 1500.0
            + counts.key_words as f64 * 25.0
            + counts.summed_words as f64 * 200.0
            + counts.edges as f64 * 300.0;
        Cost { seconds: nanoseconds / 1e9, bytes: bytes + 900.0 * counts.deepest as f64 }
    }
}
