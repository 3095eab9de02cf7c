//! An input as numbers, and as text.

use std::io::Write;

use crate::judge::Format;
use crate::text::quoted;
use crate::theory::{Error, Result};

/// One line's worth of an input.
pub(super) enum Item<'a> {
    Position(&'a [u64]),
    /// A place from 0, and its new number.
    Update(usize, u64),
}

/// Writes items in a format's usual layout.
pub(super) struct Printer<'a> {
    format: Format,
    updates: u64,
    text: Vec<u8>,
    out: &'a mut dyn Write,
}

impl<'a> Printer<'a> {
    pub(super) fn new(format: Format, cases: u64, updates: u64, out: &'a mut dyn Write) -> Result<Self> {
        let mut printer = Self { format, updates, text: Vec::new(), out };
        if matches!(format, Format::Cases | Format::Each) {
            printer.line(&[cases])?;
        }
        Ok(printer)
    }

    pub(super) fn item(&mut self, item: Item<'_>) -> Result<()> {
        match item {
            Item::Update(place, number) => self.line(&[place as u64 + 1, number]),
            Item::Position(numbers) => {
                match self.format {
                    Format::Updates => self.line(&[numbers.len() as u64, self.updates])?,
                    Format::Pairs | Format::Each => {}
                    _ => self.line(&[numbers.len() as u64])?,
                }
                self.line(numbers)
            }
        }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if self.format == Format::UntilZero {
            self.line(&[0])?;
        }
        self.out.write_all(&self.text)?;
        Ok(self.out.flush()?)
    }

    fn line(&mut self, numbers: &[u64]) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        for (place, &number) in (1..).zip(numbers) {
            self.text.extend_from_slice(digits.format(number).as_bytes());
            self.text.push(if place == numbers.len() { b'\n' } else { b' ' });
            if self.text.len() >= 1 << 16 {
                self.out.write_all(&self.text)?;
                self.text.clear();
            }
        }
        Ok(())
    }
}

/// A whole input, held so that it can be changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::judge) struct Input {
    pub(in crate::judge) positions: Vec<Vec<u64>>,
    /// Each a place from 0 in the only position, and its new number.
    pub(in crate::judge) updates: Vec<(usize, u64)>,
}

impl Input {
    /// Reads what [`text`](Self::text) writes. `width` is the length of a position in a format that has no counts.
    pub(in crate::judge) fn parse(text: &str, format: Format, width: usize) -> Result<Self> {
        let number = |word: &str| word.parse().map_err(|_| Error::input(format!("{} is not a number", quoted(word))));
        let numbers: Vec<u64> = text.split_whitespace().map(number).collect::<Result<_>>()?;
        let mut rest = &numbers[..];
        let mut take = |count: u64| rest.split_off(..usize::try_from(count).ok()?);
        let mut input = Self::default();
        let mut read = || {
            let cases = match format {
                Format::Cases | Format::Each => Some(take(1)?[0]),
                Format::Single | Format::Updates => Some(1),
                _ => None,
            };
            for _ in 0..cases.unwrap_or(u64::MAX) {
                let length = if format.has_counts() { take(1).map(|count| count[0]) } else { Some(width as u64) };
                let length = length.filter(|&length| length > 0 || format != Format::UntilZero);
                let updates = if format == Format::Updates { take(1)?[0] } else { 0 };
                let Some(position) = length.and_then(&mut take) else { return cases.is_none().then_some(()) };
                input.positions.push(position.to_vec());
                for update in take(updates.checked_mul(2)?)?.chunks(2) {
                    let place = (update[0] as usize).checked_sub(1).filter(|&place| place < position.len())?;
                    input.updates.push((place, update[1]));
                }
            }
            Some(())
        };
        read().ok_or_else(|| Error::input(format!("the input is not of the form: {}", format.layout())))?;
        Ok(input)
    }

    pub(in crate::judge) fn text(&self, format: Format) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        let mut printer = Printer::new(format, self.positions.len() as u64, self.updates.len() as u64, &mut text)?;
        let positions = self.positions.iter().map(|numbers| Item::Position(numbers));
        let updates = self.updates.iter().map(|&(place, number)| Item::Update(place, number));
        positions.chain(updates).try_for_each(|item| printer.item(item))?;
        printer.finish()?;
        Ok(text)
    }

    /// Every pile size, without counts and places.
    pub(in crate::judge) fn sizes(&self) -> impl Iterator<Item = u64> {
        self.positions.iter().flatten().copied().chain(self.updates.iter().map(|update| update.1))
    }

    pub(in crate::judge) fn sizes_mut(&mut self) -> impl Iterator<Item = &mut u64> {
        self.positions.iter_mut().flatten().chain(self.updates.iter_mut().map(|update| &mut update.1))
    }

    pub(in crate::judge) fn answers(&self) -> usize {
        if self.updates.is_empty() { self.positions.len() } else { self.updates.len() }
    }

    /// The position that the answer at `index` is about.
    pub(in crate::judge) fn asked(&self, index: usize) -> Vec<u64> {
        if self.updates.is_empty() {
            return self.positions[index].clone();
        }
        let mut numbers = self.positions[0].clone();
        self.updates[..=index].iter().for_each(|&(place, number)| numbers[place] = number);
        numbers
    }
}
