//! Positions as the search stores them: lists of words.
//!
//! A position of integers is those integers. Anything else, such as a tuple within it, follows the word `ESCAPE`.
//! A move is the number of its parts and then each part, behind its length if the shape has no fixed width.

use super::Run;
use super::compare::deeper;
use super::heap::{Items, Object};
use crate::rules::code::{Kind, Part, Value};
use crate::text::plural;
use crate::theory::{Error, Result};

pub(in crate::rules) const ESCAPE: i64 = i64::MIN;
/// What may follow `ESCAPE`. After that comes a count, and so many items.
const LITERAL: i64 = 0;
const NONE: i64 = 1;
const TUPLE: i64 = 2;
const TEXT: i64 = 3;
const FROZEN_SET: i64 = 4;

/// Moves are handed over when they fill this many words.
pub(in crate::rules) const BATCH: usize = 512;

/// The positions that `moves` accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::rules) struct Shape {
    /// The least and the most arguments.
    pub(in crate::rules) least: usize,
    pub(in crate::rules) most: usize,
    /// Whether they are always so many plain integers, which need neither a length nor escapes.
    pub(in crate::rules) fixed: bool,
}

/// The integers within an encoded position.
pub(in crate::rules) fn integers(mut words: &[i64]) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        while let [ESCAPE, kind, _, rest @ ..] = words {
            words = rest;
            if *kind == LITERAL {
                return Some(ESCAPE);
            }
        }
        words.split_off_first().copied()
    })
}

impl Run<'_> {
    pub(super) fn emit(&mut self, parts: &[Part]) -> Result<()> {
        let header = self.output.len();
        self.output.push(0);
        for part in parts {
            match *part {
                Part::Whole(register) => self.emit_whole(header, self.get(register), 0)?,
                Part::Fields(ref registers) => self.emit_part(header, &self.values(registers))?,
            }
        }
        if self.output.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        let flow = self.host.take(self.output);
        self.output.clear();
        flow.map_err(|stop| {
            self.stopped = Some(stop);
            Error::input(String::new())
        })
    }

    pub(super) fn emit_whole(&mut self, header: usize, position: Value, depth: u32) -> Result<()> {
        match (position, self.heap.get(position)) {
            (Value::Int(_), _) => self.emit_part(header, &[position]),
            (_, Some(Object::Sequence(Kind::Tuple | Kind::List, _))) => {
                let fields = self.items(position)?;
                self.emit_part(header, &fields)
            }
            (_, Some(Object::Sequence(Kind::Split, _))) => {
                self.items(position)?.into_iter().try_for_each(|part| self.emit_whole(header, part, deeper(depth)?))
            }
            (_, Some(Object::Generator(_) | Object::Range(_))) => Err(self
                .expected("a position", position)
                .with_hint("`yield from` yields each of its items; `tuple(...)` makes one position of them")),
            (Value::None, _) => Err(self.expected("a position", position)),
            _ => self.emit_part(header, &[position]),
        }
    }

    fn emit_part(&mut self, header: usize, fields: &[Value]) -> Result<()> {
        let shape = self.shape;
        if !(shape.least..=shape.most).contains(&fields.len()) {
            let (bound, nearest) = match fields.len() < shape.least {
                _ if shape.least == shape.most => ("", shape.least),
                true => ("at least ", shape.least),
                false => ("at most ", shape.most),
            };
            let (has, takes) = (plural(fields.len() as u64, "number"), nearest);
            return Err(Error::input(format!("this position has {has}, but `moves` takes {bound}{takes}")).with_hint(
                "a tuple holds the arguments of `moves`; write `split(a, b)` for a sum of independent positions",
            ));
        }
        self.output[header] += 1;
        self.fit(self.output.len() + fields.len(), 32)?;
        if shape.fixed {
            return fields.iter().try_for_each(|&field| self.integer(field).map(|field| self.output.push(field)));
        }
        let start = self.output.len();
        self.output.push(0);
        fields.iter().try_for_each(|&field| self.encode(field, 0))?;
        self.output[start] = (self.output.len() - start - 1) as i64;
        Ok(())
    }

    #[inline]
    fn encode(&mut self, value: Value, depth: u32) -> Result<()> {
        match value {
            Value::Int(ESCAPE) => self.output.extend([ESCAPE, LITERAL, 0]),
            Value::Int(integer) => self.output.push(integer),
            Value::None => self.output.extend([ESCAPE, NONE, 0]),
            _ => return self.encode_container(value, deeper(depth)?),
        }
        Ok(())
    }

    fn encode_container(&mut self, value: Value, depth: u32) -> Result<()> {
        let (kind, items) = match self.heap.get(value) {
            Some(Object::Sequence(Kind::Tuple, items)) => (TUPLE, items.clone()),
            Some(Object::Sequence(Kind::Text, items)) => (TEXT, items.clone()),
            Some(Object::Set { frozen: true, .. }) => {
                let mut items = self.items(value)?;
                self.sort(&mut items)?;
                (FROZEN_SET, items)
            }
            _ => {
                let message = format!("a position cannot hold {}", self.noun(value));
                return Err(Error::input(message).with_hint("use integers and tuples, such as `tuple(sorted(...))`"));
            }
        };
        self.spend(items.len() + 1)?;
        self.fit(self.output.len() + items.len(), 32)?;
        self.output.extend([ESCAPE, kind, items.len() as i64]);
        items.into_iter().try_for_each(|item| self.encode(item, depth))
    }

    /// The arguments of `moves` for a position.
    pub(super) fn decode(&mut self, mut words: &[i64]) -> Result<Items> {
        let mut values = Items::new();
        while !words.is_empty() {
            values.push(self.decode_one(&mut words)?);
        }
        Ok(values)
    }

    fn decode_one(&mut self, words: &mut &[i64]) -> Result<Value> {
        let (&[ESCAPE, kind, count, ref rest @ ..], false) = (*words, self.shape.fixed) else {
            return Ok(words.split_off_first().map_or(Value::None, |&integer| Value::Int(integer)));
        };
        *words = rest;
        let items = (0..count).map(|_| self.decode_one(words)).collect::<Result<Items>>()?;
        match kind {
            LITERAL => Ok(Value::Int(ESCAPE)),
            NONE => Ok(Value::None),
            TEXT => self.sequence(Kind::Text, items),
            TUPLE => self.sequence(Kind::Tuple, items),
            _ => self.sequence(Kind::Tuple, items).and_then(|items| self.new_set(true, Some(items))),
        }
    }
}
