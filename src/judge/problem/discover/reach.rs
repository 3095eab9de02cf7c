//! How far some positions go in each direction, and whether tests that go so far say enough about those at the limits.

use std::collections::BTreeSet;

use super::literals::Literals;
use crate::discover::structured::{Cell, Record, Shape};

/// Lists shorter than this do not show what long ones do.
const LEAST_LENGTH: usize = 4;
/// The same for the number of values that a number takes.
const LEAST_VALUES: usize = 3;
/// Only so many values are told apart, which is enough for any alphabet.
const MOST_VALUES: usize = 128;

/// That of one number of a record, or of the items of one list.
#[derive(Clone, Debug)]
struct Span {
    values: BTreeSet<i128>,
    least: i128,
    shortest: usize,
    longest: usize,
    is_always_sorted: bool,
    is_always_distinct: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extent {
    /// Those of the numbers, and then those of the lists.
    spans: Vec<Span>,
    /// The largest magnitude outside words, the largest sum of those in one record, and the most items in one list.
    pub(super) largest: i128,
    pub(super) total: i128,
    pub(super) longest: usize,
    /// Whether each list is a word.
    is_word: Vec<bool>,
}

fn columns(record: &Record) -> impl Iterator<Item = &[i128]> {
    record.numbers.iter().map(std::slice::from_ref).chain(record.lists.iter().map(Vec::as_slice))
}

fn is_distinct(items: &[i128]) -> bool {
    BTreeSet::from_iter(items).len() == items.len()
}

impl Extent {
    pub(super) fn new<'a>(shape: &Shape, records: impl IntoIterator<Item = &'a Record>) -> Self {
        let is_word = shape
            .numbers
            .iter()
            .chain(&shape.lists)
            .map(|input| input.reading.cell().is_some_and(|cell| cell != Cell::Number));
        let mut extent = Self { is_word: is_word.collect(), ..Self::default() };
        records.into_iter().for_each(|record| extent.include(record));
        extent
    }

    pub(super) fn include(&mut self, record: &Record) {
        let (values, least) = (BTreeSet::new(), i128::MAX);
        let empty =
            Span { values, least, shortest: usize::MAX, longest: 0, is_always_sorted: true, is_always_distinct: true };
        self.spans.resize(self.is_word.len(), empty);
        let mut total = 0;
        for ((span, items), is_word) in self.spans.iter_mut().zip(columns(record)).zip(&self.is_word) {
            span.values.extend(items.iter().take(if span.values.len() < MOST_VALUES { items.len() } else { 0 }));
            span.least = items.iter().fold(span.least, |least, &item| least.min(item));
            (span.shortest, span.longest) = (span.shortest.min(items.len()), span.longest.max(items.len()));
            span.is_always_sorted &= items.is_sorted();
            span.is_always_distinct = span.is_always_distinct && is_distinct(items);
            let magnitudes = items.iter().map(|item| if *is_word { 1 } else { item.abs() });
            self.largest = magnitudes.clone().fold(self.largest, i128::max);
            total += magnitudes.sum::<i128>();
        }
        self.total = self.total.max(total);
        self.longest = record.lists.iter().map(Vec::len).fold(self.longest, usize::max);
    }

    pub(super) fn is_signed(&self) -> bool {
        self.spans.iter().any(|span| span.least < 0)
    }

    /// Whether `record` keeps to the lower bounds, the order and the distinctness that all of these have.
    pub(super) fn allows(&self, record: &Record) -> bool {
        self.spans.iter().zip(columns(record)).all(|(span, items)| {
            items.len() >= span.shortest
                && items.iter().all(|&item| item >= span.least)
                && (!span.is_always_sorted || items.is_sorted())
                && (!span.is_always_distinct || is_distinct(items))
        })
    }

    /// What positions that go this far leave untested of `far` ones. `checked` is how far the formula agreed with itself.
    pub(super) fn gap(&self, checked: &Self, far: &Self, shape: &Shape, literals: &Literals) -> Option<String> {
        for (((own, far), input), is_word) in
            self.spans.iter().zip(&far.spans).zip(shape.numbers.iter().chain(&shape.lists)).zip(&self.is_word)
        {
            let name = &shape.variables[input.variable].name;
            if own.longest < far.longest.min(LEAST_LENGTH) {
                return Some(format!("exact search got no further than {} items in `{name}`", own.longest));
            }
            if own.values.len() < far.values.len().min(LEAST_VALUES) || *is_word && !far.values.is_subset(&own.values) {
                return Some(format!("exact search met too few of the values that `{name}` may have"));
            }
        }
        let is_unpassed = |&number: &i64| match i128::from(number) {
            number if number < far.largest => number >= self.largest.max(checked.largest),
            number => number < far.total && number >= self.total.max(checked.total),
        };
        let is_too_long = |&length: &i64| (self.longest.max(checked.longest)..far.longest).contains(&(length as usize));
        let mut unpassed = literals
            .hints
            .numbers
            .iter()
            .copied()
            .filter(is_unpassed)
            .chain(literals.lengths.iter().copied().filter(is_too_long));
        unpassed.next().map(|number| format!("no test got past the number {number} in the rule"))
    }
}
