//! Between values in memory and the words of [`encoding`](crate::rules::encoding).

use std::ops::Range;

use super::context::{Output, Schema};
use super::memory::{HEADER, LENGTH, Memory};
use super::order::DEEPEST;
use crate::rules::encoding::{ESCAPE, FROZEN_SET, NONE, TEXT, TUPLE};
use crate::rules::typed::Type;

/// Takes the start of a container of this kind from `words`, and gives the number of its items.
fn open(words: &mut &[i64], kind: i64) -> Option<usize> {
    let &[ESCAPE, found, count, ref rest @ ..] = *words else { return None };
    (found == kind).then(|| {
        *words = rest;
        count as usize
    })
}

impl Memory {
    /// Lays out the arguments of `moves` for a position, if it has the types of `schema`.
    #[inline]
    pub(in crate::rules) fn arguments(&mut self, mut words: &[i64], player: u8, schema: &Schema) -> Option<usize> {
        let arguments = self.allocate(schema.state.len() + 1)?;
        self.words[arguments + schema.state.len()] = player.into();
        for (index, field) in schema.state.iter().enumerate() {
            self.words[arguments + index] = match field {
                Type::Sequence(_, item) if schema.is_starred && index + 1 == schema.state.len() => {
                    self.decode_rest(&mut words, item)?
                }
                Type::Int if schema.shape.fixed => *words.split_off_first()?,
                _ if words.is_empty() => self.decode(&mut &schema.defaults.get(index)?[..], field, 0)?,
                _ => self.decode(&mut words, field, 0)?,
            };
        }
        words.is_empty().then_some(arguments)
    }

    fn decode_rest(&mut self, words: &mut &[i64], item: &Type) -> Option<i64> {
        if matches!(item, Type::Int) && !words.contains(&ESCAPE) {
            return self.sequence_of(std::mem::take(words)).map(|list| list as i64);
        }
        let (list, mut count) = (self.sequence(words.len())?, 0);
        while !words.is_empty() {
            self.words[list + HEADER + count] = self.decode(words, item, 0)?;
            count += 1;
        }
        self.words[list + LENGTH] = count as i64;
        Some(list as i64)
    }

    #[inline]
    fn decode(&mut self, words: &mut &[i64], ty: &Type, depth: u32) -> Option<i64> {
        if matches!(ty, Type::Int) {
            return words.split_off_first().copied().filter(|&word| word != ESCAPE);
        }
        self.decode_container(words, ty, depth + 1).map(|address| address as i64)
    }

    fn decode_container(&mut self, words: &mut &[i64], ty: &Type, depth: u32) -> Option<usize> {
        match ty {
            _ if depth >= DEEPEST => None,
            Type::None | Type::Optional(_) | Type::Nested if open(words, NONE).is_some() => Some(0),
            Type::Text => self.decode_items(words, TEXT, &Type::Int, depth),
            Type::Sequence(_, item) => self.decode_items(words, TUPLE, item, depth),
            Type::Set(_, item) => self.decode_items(words, FROZEN_SET, item, depth),
            Type::Tuple(fields) => {
                let tuple = self.allocate(open(words, TUPLE).filter(|&count| count == fields.len())?)?;
                for (field, place) in fields.iter().zip(tuple..) {
                    self.words[place] = self.decode(words, field, depth)?;
                }
                Some(tuple)
            }
            Type::Optional(value) => self.decode(words, value, depth).and_then(|word| self.boxed(&[word])),
            Type::Nested if words.first() == Some(&ESCAPE) => {
                self.decode_items(words, TUPLE, ty, depth).and_then(|list| self.boxed(&[1, list as i64]))
            }
            Type::Nested => self.boxed(&[0, *words.split_off_first()?]),
            _ => None,
        }
    }

    fn decode_items(&mut self, words: &mut &[i64], kind: i64, item: &Type, depth: u32) -> Option<usize> {
        let count = open(words, kind)?;
        let plain = words.get(..count).filter(|_| matches!(item, Type::Int));
        if let Some(items) = plain.filter(|items| !items.contains(&ESCAPE)) {
            *words = &words[count..];
            return self.sequence_of(items);
        }
        let list = self.sequence(count)?;
        for place in list + HEADER..list + HEADER + count {
            self.words[place] = self.decode(words, item, depth)?;
        }
        Some(list)
    }
}

impl Output {
    /// Appends one part of a move.
    pub(super) fn state(&mut self, memory: &Memory, state: usize, schema: &Schema) -> Option<()> {
        let start = self.written;
        if !schema.shape.fixed {
            self.write([0])?;
        }
        for (index, field) in schema.state[..schema.written_fields].iter().enumerate() {
            match field {
                Type::Sequence(_, item) if schema.is_starred && index + 1 == schema.state.len() => {
                    self.items(memory, memory.items(memory.address(state + index)), item, 0)?;
                }
                _ => self.value(memory, memory.words[state + index], field, 0)?,
            }
        }
        if schema.shape.fixed {
            // Anything but an integer takes several words.
            return (self.written - start == schema.state.len()).then_some(());
        }
        self.words[start] = (self.written - start - 1) as i64;
        Some(())
    }

    fn value(&mut self, memory: &Memory, word: i64, ty: &Type, depth: u32) -> Option<()> {
        let address = word as usize;
        let (kind, list, item) = match ty {
            _ if depth >= DEEPEST => return None,
            Type::Int | Type::Bool if word != ESCAPE => return self.write([word]),
            Type::Char => return self.write([ESCAPE, TEXT, 1, word]),
            Type::None | Type::Optional(_) | Type::Nested if word == 0 => return self.write([ESCAPE, NONE, 0]),
            Type::Optional(value) => return self.value(memory, memory.words[address], value, depth),
            Type::Tuple(fields) => {
                self.write([ESCAPE, TUPLE, fields.len() as i64])?;
                let mut fields = fields.iter().zip(&memory.words[address..]);
                return fields.try_for_each(|(field, &word)| self.value(memory, word, field, depth + 1));
            }
            Type::Text => (TEXT, address, &Type::Int),
            Type::Sequence(_, item) => (TUPLE, address, &**item),
            Type::Set(_, item) => (FROZEN_SET, address, &**item),
            Type::Nested if memory.words[address] == 1 => (TUPLE, memory.address(address + 1), ty),
            Type::Nested => return self.value(memory, memory.words[address + 1], &Type::Int, depth),
            _ => return None,
        };
        let items = memory.items(list);
        self.write([ESCAPE, kind, items.len() as i64])?;
        self.items(memory, items, item, depth + 1)
    }

    #[inline]
    fn items(&mut self, memory: &Memory, items: Range<usize>, ty: &Type, depth: u32) -> Option<()> {
        let items = &memory.words[items];
        if !matches!(ty, Type::Int) {
            return items.iter().try_for_each(|&item| self.value(memory, item, ty, depth));
        }
        let mut escapes = false;
        for (word, &item) in self.append(items.len())?.iter_mut().zip(items) {
            *word = item;
            escapes |= item == ESCAPE;
        }
        (!escapes).then_some(())
    }
}
