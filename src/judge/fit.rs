//! Works out, as the input streams by, which other formats it would fit.

use super::Format;
use crate::theory::{Error, Setting};

/// Follows a run of cases that each start with their count.
#[derive(Default)]
struct Counted {
    /// The place in the input of the next count.
    next: u64,
    cases: u64,
    closed: bool,
}

impl Counted {
    /// `numbers` start at the place `start`. `is_last` sees the number of cases so far, and the latest count.
    fn follow(&mut self, start: u64, numbers: &[u64], is_last: impl Fn(u64, u64) -> bool) {
        while !self.closed && self.next - start < numbers.len() as u64 {
            let count = numbers[(self.next - start) as usize];
            self.next = self.next.saturating_add(count).saturating_add(1);
            self.cases += 1;
            self.closed = is_last(self.cases, count);
        }
    }
}

pub(super) struct Fit {
    tried: Format,
    total: u64,
    first: Vec<u64>,
    cases: Counted,
    until_zero: Counted,
}

impl Fit {
    pub(super) fn new(tried: Format) -> Self {
        let cases = Counted { next: 1, closed: tried == Format::Cases, ..Counted::default() };
        let until_zero = Counted { closed: tried == Format::UntilZero, ..Counted::default() };
        Self { tried, total: 0, first: Vec::new(), cases, until_zero }
    }

    pub(super) fn total(&self) -> u64 {
        self.total
    }

    pub(super) fn observe(&mut self, numbers: &[u64]) {
        self.first.extend(numbers.iter().take(2 - self.first.len()));
        let Some(&claimed) = self.first.first() else { return };
        self.cases.follow(self.total, numbers, |cases, _| cases >= claimed);
        self.until_zero.follow(self.total, numbers, |_, count| count == 0);
        self.total += numbers.len() as u64;
    }

    fn fits(&self, format: Format, width: usize) -> bool {
        let number = |place: usize| self.first.get(place).map(|&number| u128::from(number));
        let length = match format {
            Format::Cases => (number(0) == Some(self.cases.cases.into())).then_some(self.cases.next.into()),
            Format::UntilZero => Some(self.until_zero.next.into()),
            Format::Single => number(0).map(|count| 1 + count),
            Format::Each => number(0).map(|count| 1 + count * width as u128),
            Format::Updates => number(0).zip(number(1)).map(|(piles, updates)| 2 + piles + 2 * updates),
            Format::Pairs => Some(u128::from(self.total) / 2 * 2),
        };
        self.total > 0 && length == Some(self.total.into())
    }

    /// Gives `error` its hint, once the whole input has been observed. `width` is that of [`Format::width`].
    pub(super) fn advise(&self, error: Error, width: impl Fn(Format) -> Option<usize>) -> Error {
        // The layouts that are least likely to fit by chance come first.
        let order = [Format::Updates, Format::Cases, Format::Single, Format::Each, Format::UntilZero, Format::Pairs];
        let fitting = order.into_iter().filter(|&format| format != self.tried);
        let fitting = fitting.filter(|&format| width(format).is_some_and(|width| self.fits(format, width)));
        let fitting: Vec<Format> = fitting.take(2).collect();
        if fitting.is_empty() {
            return self.advise_plainly(error);
        }
        let names: Vec<String> = fitting.iter().map(|format| format!("`{format}` ({})", format.layout())).collect();
        let error = error.with_hint(format!("the input would fit the format {}", names.join(" or ")));
        fitting.iter().fold(error, |error, format| error.with_setting(Setting::Format(format.to_string())))
    }

    pub(super) fn advise_plainly(&self, error: Error) -> Error {
        error.with_hint(format!("the format `{}` reads {}", self.tried, self.tried.layout()))
    }
}
