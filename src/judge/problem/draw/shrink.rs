//! Looks for a simpler tape on which a program still fails.

use std::ops::Range;

use super::layout::Layout;
use super::tape::{Read, Tape, Value, change_length};
use crate::rules::Site;
use crate::theory::Result;

/// Steps that take a run for each item, or for each pair of them, are taken for only this many.
const FEW: usize = 48;

/// Tries a tape, and gives it back as `main` read it if it is valid, is simpler and still fails.
pub(in crate::judge) type Test<'a> = dyn FnMut(&Tape) -> Result<Option<Tape>> + 'a;

/// The part and the index of a read.
type Address = (usize, usize);

struct Shrinker<'a, 'b> {
    layout: &'a Layout,
    best: Tape,
    test: &'a mut Test<'b>,
}

/// Goes on until no step helps, or until `test` gives an error.
pub(in crate::judge) fn shrink(layout: &Layout, failing: Tape, test: &mut Test<'_>) -> Result<()> {
    let mut shrinker = Shrinker { layout, best: failing, test };
    loop {
        let before = shrinker.best.complexity();
        shrinker.halve(&|tape| tape.cases(), &|tape, cut| drop(tape.parts.drain(cut.start + 1..cut.end + 1)))?;
        shrinker.lower_together()?;
        shrinker.shorten()?;
        shrinker.lower_each()?;
        if shrinker.best.complexity() == before {
            return Ok(());
        }
    }
}

fn read_at(tape: &Tape, (part, index): Address) -> Option<&Read> {
    tape.parts.get(part)?.get(index)
}

fn read_at_mut(tape: &mut Tape, (part, index): Address) -> Option<&mut Read> {
    tape.parts.get_mut(part)?.get_mut(index)
}

fn without<T: Clone>(items: &[T], cut: &Range<usize>) -> Vec<T> {
    items.iter().enumerate().filter(|(index, _)| !cut.contains(index)).map(|(_, item)| item.clone()).collect()
}

fn cut_items(value: &mut Value, cut: &Range<usize>) {
    match value {
        Value::List(numbers) => *numbers = without(numbers, cut).into(),
        Value::Word(word) => *word = String::from_iter(without(&Vec::from_iter(word.chars()), cut)).into(),
        Value::Edges(edges) => *edges = without(edges, cut).into(),
        _ => {}
    }
}

impl Shrinker<'_, '_> {
    fn attempt(&mut self, edit: &dyn Fn(&mut Tape)) -> Result<bool> {
        let mut tape = self.best.clone();
        edit(&mut tape);
        let simpler = if tape == self.best { None } else { (self.test)(&tape)? };
        Ok(simpler.map(|simpler| self.best = simpler).is_some())
    }

    /// Calls `remove` on stretches of a sequence, from half of it down to single items.
    fn halve(&mut self, length: &dyn Fn(&Tape) -> usize, remove: &dyn Fn(&mut Tape, Range<usize>)) -> Result<()> {
        let mut size = length(&self.best).div_ceil(2);
        while size > 0 {
            let (mut end, mut failures) = (length(&self.best), 0);
            // Many failures in a row mean that the other steps are a better use of the time.
            while end > 0 && failures < FEW / 3 {
                let start = end.saturating_sub(size);
                failures = if self.attempt(&|tape| remove(tape, start..end))? { 0 } else { failures + 1 };
                end = start.min(length(&self.best));
            }
            size = (size / 2).min(length(&self.best));
        }
        Ok(())
    }

    /// The address of the `nth` read that `is_wanted`, in the tape as it is now.
    fn find(&self, nth: usize, is_wanted: impl Fn(&Read) -> bool) -> Option<Address> {
        let parts = self.best.parts.iter().enumerate();
        let all =
            parts.flat_map(|(part, reads)| reads.iter().enumerate().map(move |(index, read)| ((part, index), read)));
        all.filter(|(_, read)| is_wanted(read)).map(|(address, _)| address).nth(nth).filter(|_| nth < FEW)
    }

    fn shorten(&mut self) -> Result<()> {
        let layout = self.layout;
        let mut nth = 0;
        while let Some(address) = self.find(nth, |read| layout.is_length(read.site)) {
            nth += 1;
            for item in 0..read_at(&self.best, address).map_or(0, |read| read.value.numbers().len().min(4)) {
                let length = |tape: &Tape| {
                    read_at(tape, address)
                        .and_then(|read| read.value.numbers().get(item))
                        .map_or(0, |&length| length.max(0) as usize)
                };
                self.halve(&length, &|tape, cut| cut_length(layout, tape, address, item, &cut))?;
                // A lost position rarely stays lost without one pile, but often does without two.
                for later in (1..length(&self.best).min(12)).rev() {
                    for earlier in 0..later {
                        let cuts = [later..later + 1, earlier..earlier + 1];
                        if later < length(&self.best) {
                            self.attempt(&|tape| {
                                cuts.iter().for_each(|cut| cut_length(layout, tape, address, item, cut))
                            })?;
                        }
                    }
                }
            }
        }
        let mut nth = 0;
        while let Some(address) = self.find(nth, |read| matches!(read.value, Value::Word(_))) {
            nth += 1;
            let length = |tape: &Tape| read_at(tape, address).and_then(|read| read.value.length()).unwrap_or(0);
            self.halve(&length, &|tape, cut| {
                read_at_mut(tape, address).into_iter().for_each(|read| cut_items(&mut read.value, &cut))
            })?;
            self.halve(&length, &|tape, cut| {
                if let Some(Read { value: Value::Word(word), low, .. }) = read_at_mut(tape, address) {
                    let first = char::from_u32(*low as u32).unwrap_or_default();
                    let plain = word
                        .chars()
                        .enumerate()
                        .map(|(index, letter)| if cut.contains(&index) { first } else { letter });
                    *word = String::from_iter(plain).into();
                }
            })?;
        }
        Ok(())
    }

    fn change_numbers(&mut self, change: &dyn Fn(&Read, i64) -> i64) -> Result<bool> {
        let layout = self.layout;
        self.attempt(&|tape| {
            for read in tape.parts.iter_mut().flatten().filter(|read| !layout.is_length(read.site)) {
                let old = read.clone();
                read.value.numbers_mut().iter_mut().for_each(|number| *number = change(&old, *number));
            }
        })
    }

    /// Lowers all numbers at once, which keeps much of what relates them.
    fn lower_together(&mut self) -> Result<()> {
        self.change_numbers(&|read, _| read.simplest())?;
        for digits in [1, 2, 4, 8, 16, 32] {
            self.change_numbers(&|_, number| number % (1 << digits))?;
        }
        for shift in [32, 16, 8, 4, 2, 1] {
            self.change_numbers(&|_, number| number / (1 << shift))?;
        }
        let all = self.best.reads().flat_map(|read| read.value.numbers()).fold(0, |all, number| all | number.max(&0));
        for digit in (0..63).rev().filter(|digit| all >> digit & 1 == 1) {
            self.change_numbers(&|_, number| if number > 0 { number & !(1 << digit) } else { number })?;
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Result<()> {
        let layout = self.layout;
        let is_number = |read: &Read| !layout.counts_cases(read.site) && !read.value.numbers().is_empty();
        let mut nth = 0;
        while let Some(address) = self.find(nth, is_number) {
            nth += 1;
            for item in 0..FEW {
                self.lower(address, item, true)?;
                self.lower(address, item, false)?;
            }
        }
        Ok(())
    }

    /// Moves one number towards the simplest, and with it perhaps all that equal it.
    fn lower(&mut self, address: Address, item: usize, with_equals: bool) -> Result<()> {
        let current = |tape: &Tape| read_at(tape, address).and_then(|read| read.value.numbers().get(item)).copied();
        let Some((simplest, first)) = read_at(&self.best, address).map(Read::simplest).zip(current(&self.best)) else {
            return Ok(());
        };
        let sign = if first < simplest { -1 } else { 1 };
        let lower_to = |shrinker: &mut Self, distance: u64| {
            let Some(old) = current(&shrinker.best).filter(|old| distance < old.abs_diff(simplest)) else {
                return Ok(false);
            };
            let new = (i128::from(simplest) + sign * i128::from(distance)) as i64;
            if with_equals {
                return shrinker.change_numbers(&|_, number| if number == old { new } else { number });
            }
            shrinker.attempt(&|tape| {
                read_at_mut(tape, address).into_iter().for_each(|read| read.value.numbers_mut()[item] = new)
            })
        };
        let past = |power: u32| (1_u64 << power).saturating_sub(simplest.unsigned_abs());
        for distance in [0, 1, 2, 3, past(31), past(32)] {
            if lower_to(self, distance)? {
                return Ok(());
            }
        }
        for digit in (0..=first.abs_diff(simplest).max(1).ilog2()).rev() {
            let distance = current(&self.best).map_or(0, |number| number.abs_diff(simplest));
            if let Some(distance) = distance.checked_sub(1 << digit) {
                lower_to(self, distance)?;
            }
        }
        Ok(())
    }
}

/// Lowers a length, and takes the items `cut` out of whatever seems to have that length.
fn cut_length(layout: &Layout, tape: &mut Tape, (part, index): Address, item: usize, cut: &Range<usize>) {
    let Some(read) = read_at_mut(tape, (part, index)) else { return };
    let (site, low) = (read.site, read.low);
    let Some(length) = read.value.numbers_mut().get_mut(item).filter(|length| **length - cut.len() as i64 >= low)
    else {
        return;
    };
    let old = *length as usize;
    *length -= cut.len() as i64;
    // A length before the cases holds in all of them, and one in a loop only until it is read again.
    for later in part..if part == 0 { tape.parts.len() } else { part + 1 } {
        let reads = &mut tape.parts[later];
        let start = if later == part { index + 1 } else { 0 };
        let end = reads[start..].iter().position(|read| read.site == site).map_or(reads.len(), |offset| start + offset);
        for index in start..end {
            let (before, read) = reads.split_at_mut(index);
            cut_read(layout, before, &mut read[0], old, cut);
        }
        let kept = cut_turns(layout, &reads[start..end], site, old, cut);
        reads.splice(start..end, kept);
    }
}

fn cut_read(layout: &Layout, before: &mut [Read], read: &mut Read, old: usize, cut: &Range<usize>) {
    let low = read.low;
    let is_index = read.high.abs_diff(low) == old as u64 - 1 && !layout.is_length(read.site);
    // What is cut merges into the item before it, which keeps a tree a tree.
    let renamed = |name: i64| {
        let index = name.abs_diff(low) as usize;
        low + if index >= cut.end { index - cut.len() } else { index.min(cut.start.saturating_sub(1)) } as i64
    };
    match &mut read.value {
        Value::Edges(edges) if is_index => {
            let mut seen = foldhash::HashSet::default();
            let merged = edges.iter().map(|&(from, to)| (renamed(from), renamed(to)));
            let kept: Vec<_> =
                merged.filter(|&(from, to)| from != to && seen.insert((from.min(to), from.max(to)))).collect();
            if edges.len() + 1 != old {
                change_length(before, |site| layout.is_length(site), edges.len(), kept.len());
            }
            *edges = kept.into();
        }
        value => {
            if value.length().is_some_and(|length| length.abs_diff(old) <= 1) {
                cut_items(value, cut);
            }
            if is_index {
                value.numbers_mut().iter_mut().for_each(|number| *number = renamed(*number));
            }
        }
    }
}

/// The reads without the turns `cut` of a loop that `count` drives.
fn cut_turns(layout: &Layout, reads: &[Read], count: Site, old: usize, cut: &Range<usize>) -> Vec<Read> {
    let is_driven = |site: Site| {
        std::iter::successors(layout.repeated_by(site), |&outer| layout.repeated_by(outer))
            .take(4)
            .any(|outer| outer == count)
    };
    let mut calls = foldhash::HashMap::<Site, (usize, usize)>::default();
    reads.iter().filter(|read| is_driven(read.site)).for_each(|read| calls.entry(read.site).or_default().1 += 1);
    let is_kept = |read: &&Read| {
        calls.get_mut(&read.site).is_none_or(|(seen, all)| {
            *seen += 1;
            !cut.contains(&((*seen - 1) / all.div_ceil(old)))
        })
    };
    reads.iter().filter(is_kept).cloned().collect()
}
