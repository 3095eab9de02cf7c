//! The readers that take each value from a [`Source`], and keep the tape and the text.

use std::cell::Cell;
use std::sync::Arc;

use foldhash::HashMap;

use super::layout::Layout;
use super::source::{Call, Place, Source};
use super::tape::{Edge, Read, Tape, Value};
use crate::rules::{More, ReadEdges, ReadInteger, ReadList, ReadWord, Readers, Site};
use crate::theory::{Budget, Error, ErrorKind, Result};

/// The largest input, in numbers. A letter counts as a quarter of one, and a call of a reader as one more.
pub(super) const MOST_NUMBERS: u64 = 10_000_000;
/// Drawing this many numbers is about as much work as the machine does between two checks of its budget.
const NUMBERS_BETWEEN_CHECKS: u64 = 1 << 13;
/// After this many invalid cases in a row, or fewer long ones, the later ones are not worth drawing.
const HOPELESS: u64 = 200;
const LONG: i64 = 300;

/// What a failed `assert` does to a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnFailure {
    Stop,
    /// Goes on where that is likely to show other failures, which can then all be mended at once.
    Collect,
    Ignore,
}

/// A place where an input is not valid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flaw {
    pub(super) site: Site,
    pub(super) part: usize,
    /// How many reads of the part came before it.
    pub(super) reads: usize,
}

/// All that one run of `main` read and printed.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub(super) tape: Tape,
    pub(super) text: String,
    pub(super) output: String,
    /// Where the output of each case begins.
    pub(super) output_starts: Vec<usize>,
    pub(super) flaws: Vec<Flaw>,
    /// The number of cases that the input announced.
    pub(super) announced: Option<u64>,
    /// The site of each read that followed a question or a `print`.
    pub(super) resumed_at: Vec<Site>,
    /// Each site that has a total, with that total and its bounds.
    pub(super) totals: Vec<(Site, i64, (i64, i64))>,
}

impl Record {
    /// Notes that what was read so far is not valid.
    pub(super) fn note_flaw(&mut self, site: Site) {
        let part = self.tape.cases();
        let flaw = Flaw { site, part, reads: self.tape.parts[part].len() };
        if self.flaws.last().is_none_or(|last| (last.part, last.reads) != (flaw.part, flaw.reads)) {
            self.flaws.push(flaw);
        }
    }

    pub(super) fn output_of(&self, part: usize) -> &str {
        let start = |part: usize| match part.checked_sub(1) {
            None => 0,
            Some(case) => self.output_starts.get(case).copied().unwrap_or(self.output.len()),
        };
        &self.output[start(part)..start(part + 1)]
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    spent: i64,
    /// How often it was read in all, and in the part where it was read last.
    calls: u64,
    calls_in_part: (usize, u64),
    last: i64,
}

/// What the readers share with whatever answers the questions.
#[derive(Default)]
pub(super) struct Cursor {
    pub(super) part: Cell<usize>,
    pub(super) has_answered: Cell<bool>,
}

pub(super) struct Recorder<'a> {
    source: &'a mut dyn Source,
    layout: &'a Layout,
    on_failure: OnFailure,
    cursor: &'a Cursor,
    budget: &'a Budget,
    record: Record,
    tallies: HashMap<Site, Tally>,
    numbers: u64,
    most_numbers: u64,
    flawed_in_a_row: u64,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        source: &'a mut dyn Source,
        layout: &'a Layout,
        on_failure: OnFailure,
        cursor: &'a Cursor,
        budget: &'a Budget,
    ) -> Self {
        let record = Record { tape: Tape { parts: vec![Vec::new()] }, ..Record::default() };
        let most_numbers = MOST_NUMBERS.min(budget.bytes() / 64);
        let tallies = HashMap::default();
        Self {
            source,
            layout,
            on_failure,
            cursor,
            budget,
            record,
            tallies,
            numbers: 0,
            most_numbers,
            flawed_in_a_row: 0,
        }
    }

    pub(super) fn finish(mut self) -> Record {
        let text = &mut self.record.text;
        if !text.is_empty() && !text.ends_with('\n') {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        self.record
    }

    fn count(&mut self, numbers: u64) -> Result<()> {
        let before = self.numbers;
        self.numbers = before.saturating_add(numbers);
        if self.numbers > self.most_numbers {
            return Err(Error::new(ErrorKind::Memory, "the input would be too large to hold"));
        }
        (before / NUMBERS_BETWEEN_CHECKS..self.numbers / NUMBERS_BETWEEN_CHECKS).try_for_each(|_| self.budget.check())
    }

    fn open_case(&mut self) {
        self.record.tape.parts.push(Vec::new());
        self.record.output_starts.push(self.record.output.len());
        self.cursor.part.set(self.record.tape.cases());
    }

    fn place(&self, call: Call<'_>, tally: Tally) -> Place {
        let part = self.record.tape.cases();
        let index = if tally.calls_in_part.0 == part { tally.calls_in_part.1 } else { 0 };
        let count = self.layout.repeated_by(call.site()).and_then(|count| self.tallies.get(&count));
        let repeats = count.map_or(1, |count| count.last.max(1) as u64);
        let cases_left = self.record.announced.map(|cases| cases.saturating_sub(part as u64));
        let (low, mut high) = call.bounds();
        let unspent = call.total().map(|total| total.saturating_sub(tally.spent));
        if let Some(unspent) = unspent {
            let to_come =
                repeats.saturating_sub(index + 1).saturating_add(cases_left.filter(|_| part > 0).unwrap_or(0));
            let kept = low.max(0).saturating_mul(i64::try_from(to_come).unwrap_or(i64::MAX));
            high = high.min(unspent.saturating_sub(kept).max(low)).min(unspent);
        }
        Place { part, index, repeats, rounds: self.record.resumed_at.len() as u64, cases_left, low, high, unspent }
    }

    fn read(&mut self, call: Call<'_>) -> Result<Value> {
        let site = call.site();
        if self.cursor.has_answered.take() {
            self.record.resumed_at.push(site);
        }
        let tally = self.tallies.get(&site).copied().unwrap_or_default();
        let opens = self.layout.opens_case(site, tally.calls);
        if opens && !matches!(call, Call::More(_)) {
            self.open_case();
        }
        let place = self.place(call, tally);
        self.count(match call {
            Call::List(call) => (call.length as u64).saturating_add(1),
            Call::Tree(call) | Call::Edges(call) => (call.edges as u64).saturating_mul(2).saturating_add(1),
            _ => 2,
        })?;
        self.source.admit(call, &place)?;
        let value = self.source.choose(call, &place)?;

        let (mut low, mut high) = call.bounds();
        let amount = match (&value, call) {
            (Value::Word(word), Call::Word(call)) => {
                self.count(word.len() as u64 / 4)?;
                low = call.alphabet.chars().next().map_or(0, |first| first as i64);
                high = low;
                word.chars().count() as i64
            }
            (Value::More(goes_on), _) => i64::from(*goes_on),
            (value, _) => value.numbers().first().copied().unwrap_or(0),
        };
        if opens && value == Value::More(true) {
            self.open_case();
        } else if self.layout.counts_cases(site) && matches!(call, Call::Integer(_)) {
            self.record.announced = Some(amount.max(0) as u64);
        }
        if let (Some(total), 0) = (call.total(), tally.calls) {
            self.record.totals.push((site, total, call.bounds()));
        }
        let calls_in_part = (place.part, place.index + 1);
        let tally =
            Tally { spent: tally.spent.saturating_add(amount), calls: tally.calls + 1, calls_in_part, last: amount };
        self.tallies.insert(site, tally);
        let part = self.record.tape.cases();
        self.record.tape.parts[part].push(Read { site, value: value.clone(), low, high });
        Ok(value)
    }

    fn write(&mut self, numbers: &[i64], end: &str) {
        let mut digits = itoa::Buffer::new();
        for (index, &number) in numbers.iter().enumerate() {
            self.record.text.push_str(if index > 0 { " " } else { "" });
            self.record.text.push_str(digits.format(number));
        }
        self.end(end);
    }

    /// Whatever `end` is, the tokens must stay apart, and no line ends with a space.
    fn end(&mut self, end: &str) {
        let text = &mut self.record.text;
        let end = if end.is_empty() || !end.chars().all(char::is_whitespace) { " " } else { end };
        if end.starts_with('\n') || text.ends_with(' ') {
            text.truncate(text.trim_end_matches(' ').len());
        }
        text.push_str(end);
    }

    fn read_edges(&mut self, call: Call<'_>) -> Result<Vec<Edge>> {
        let edges = match self.read(call)? {
            Value::Edges(edges) => edges,
            _ => Arc::default(),
        };
        edges.iter().for_each(|&(from, to)| self.write(&[from, to], "\n"));
        Ok(edges.to_vec())
    }
}

impl Readers for Recorder<'_> {
    fn integer(&mut self, call: &ReadInteger<'_>) -> Result<i64> {
        let number = self.read(Call::Integer(call))?.numbers()[0];
        self.write(&[number], call.end);
        Ok(number)
    }

    fn list(&mut self, call: &ReadList<'_>) -> Result<Vec<i64>> {
        let numbers = self.read(Call::List(call))?.numbers().to_vec();
        self.write(&numbers, call.end);
        Ok(numbers)
    }

    fn word(&mut self, call: &ReadWord<'_>) -> Result<String> {
        let word = match self.read(Call::Word(call))? {
            Value::Word(word) => word,
            _ => Arc::default(),
        };
        self.record.text.push_str(&word);
        self.end(call.end);
        Ok(word.to_string())
    }

    fn tree(&mut self, call: &ReadEdges) -> Result<Vec<Edge>> {
        self.read_edges(Call::Tree(call))
    }

    fn edges(&mut self, call: &ReadEdges) -> Result<Vec<Edge>> {
        self.read_edges(Call::Edges(call))
    }

    fn more(&mut self, call: &More<'_>) -> Result<bool> {
        let goes_on = self.read(Call::More(call))? == Value::More(true);
        if let Some(until) = call.until.filter(|until| !goes_on && !until.trim().is_empty()) {
            self.record.text.push_str(until.trim());
            self.end("\n");
        }
        Ok(goes_on)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.cursor.has_answered.set(true);
        self.record.output.push_str(text);
        self.budget.fit(self.record.output.len() as u64, "the output")
    }

    fn failed_assert(&mut self, site: Site) -> Result<()> {
        match self.record.flaws.last().map(|last| self.record.tape.cases() - last.part) {
            Some(0) => {}
            Some(1) => self.flawed_in_a_row += 1 + (self.numbers / self.record.tape.parts.len() as u64 / 100).min(20),
            _ => self.flawed_in_a_row = 1,
        }
        self.record.note_flaw(site);
        let last = self.record.tape.parts.last().and_then(|part| part.last()).map(|read| read.site);
        let is_in_loop =
            self.record.tape.cases() > 0 || last.is_some_and(|site| self.layout.repeated_by(site).is_some());
        // A long length that was refused may lead to far more than any valid input holds.
        let is_safe = !last.is_some_and(|site| self.layout.is_length(site) && self.tallies[&site].last > LONG);
        match self.on_failure {
            OnFailure::Ignore => Ok(()),
            OnFailure::Collect if is_in_loop && is_safe && self.flawed_in_a_row < HOPELESS => Ok(()),
            _ => Err(Error::input("the assertion failed")),
        }
    }
}
