//! Turns the values of a rule into positions and moves, as [`encoding`](crate::rules::encoding) describes, and back.

use super::compare::deeper;
use super::heap::{Items, Object};
use super::run::Run;
use crate::rules::code::{ENDINGS, Kind, Part, Register, Value};
pub(in crate::rules) use crate::rules::encoding::*;
use crate::rules::hints;
use crate::text::plural;
use crate::theory::{Error, Outcome, Result};

impl Run<'_> {
    pub(super) fn emit(&mut self, points: Option<Register>, again: bool, parts: &[Part]) -> Result<()> {
        let header = self.output.len();
        self.output.push(if again { AGAIN } else { 0 });
        if let Some(points) = points {
            self.output[header] |= GAIN;
            self.output.push(self.integer(self.get(points))?);
        }
        for part in parts {
            match *part {
                Part::Whole(register) if parts.len() == 1 => self.emit_move(header, self.get(register))?,
                Part::Whole(register) => self.emit_whole(header, self.get(register), 0)?,
                Part::Fields(ref registers) => self.emit_part(header, &self.values(registers))?,
            }
        }
        if self.output.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    /// Finishes a move that has no parts yet with whatever `moves` may yield.
    pub(super) fn emit_move(&mut self, header: usize, then: Value) -> Result<()> {
        let flags = self.output[header];
        match (then, self.heap.get(then)) {
            (Value::Ending(_), _) if flags != 0 => {
                Err(Error::input("a result ends the game, with no points or next turn")
                    .with_hint("yield `WIN`, `LOSS` or `DRAW` alone; `gain(points)` ends a game that has a score"))
            }
            (Value::Ending(ending), _) => {
                self.output[header] = ENDS
                    | match ENDINGS[ending] {
                        Outcome::Win => WIN,
                        Outcome::Loss => LOSS,
                        Outcome::Draw => DRAW,
                    };
                Ok(())
            }
            (_, Some(Object::Sequence(Kind::Gain, items))) if flags == 0 => {
                let (points, then) = (self.integer(items[0])?, items.get(1).copied());
                self.output[header] = if then.is_some() { GAIN } else { GAIN | ENDS };
                self.output.push(points);
                then.map_or(Ok(()), |then| self.emit_move(header, then))
            }
            (_, Some(Object::Sequence(Kind::Again, items))) if flags & AGAIN == 0 => {
                self.output[header] |= AGAIN;
                self.emit_move(header, items[0])
            }
            _ => self.emit_whole(header, then, 0),
        }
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
            (Value::Int(_) | Value::Bool(_), _) => self.emit_part(header, &[position]),
            (_, Some(Object::Sequence(Kind::Tuple | Kind::List, _) | Object::View(..) | Object::Deque(_))) => {
                let fields = self.items(position)?;
                self.emit_part(header, &fields).map(|()| self.heap.keep(fields))
            }
            (_, Some(Object::Sequence(Kind::Split, _))) => {
                self.items(position)?.into_iter().try_for_each(|part| self.emit_whole(header, part, deeper(depth)?))
            }
            (_, Some(Object::Generator(_) | Object::Iterator(_) | Object::Range(_))) => Err(self
                .expected("a position", position)
                .with_hint("`yield from` yields each of its items; `tuple(...)` makes one position of them")),
            (Value::Ending(_), _) | (_, Some(Object::Sequence(Kind::Gain | Kind::Again, _))) => Err(self
                .expected("a position", position)
                .with_hint("a move is written `gain(points, again(split(a, b)))`, in this order, with any left out")),
            _ => self.emit_part(header, &[position]),
        }
    }

    pub(super) fn emit_part(&mut self, header: usize, fields: &[Value]) -> Result<()> {
        let shape = self.shape;
        if !(shape.least..=shape.most).contains(&fields.len()) {
            let (bound, nearest) = match fields.len() < shape.least {
                _ if shape.least == shape.most => ("", shape.least),
                true => ("at least ", shape.least),
                false => ("at most ", shape.most),
            };
            let (has, takes) = (plural(fields.len() as u64, "number"), nearest);
            let message = format!("this position has {has}, but `moves` takes {bound}{takes}");
            return Err(Error::input(message).with_hint(hints::for_width(fields.len(), takes)));
        }
        self.output[header] += 1;
        self.fit(self.output.len() + fields.len(), 32)?;
        if shape.fixed {
            for &field in fields {
                let integer = self.integer(field).inspect_err(|_| *self.met_structure = true)?;
                self.output.push(integer);
            }
            return Ok(());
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
            Value::Int(integer) | Value::Bool(integer) => self.output.push(integer),
            Value::None => self.output.extend([ESCAPE, NONE, 0]),
            _ => return self.encode_container(value, deeper(depth)?),
        }
        Ok(())
    }

    fn encode_container(&mut self, value: Value, depth: u32) -> Result<()> {
        let (kind, items) = match self.heap.get(value) {
            Some(Object::Sequence(Kind::Tuple | Kind::List, items)) => (TUPLE, self.heap.copy(items)),
            Some(Object::Sequence(Kind::Text, items)) => (TEXT, self.heap.copy(items)),
            Some(Object::View(..) | Object::Deque(_)) => (TUPLE, self.items(value)?),
            Some(Object::Set { table, .. })
                if table.entries().all(|slot| matches!(slot.key, Value::Int(key) if key != ESCAPE)) =>
            {
                self.spend(table.slots.len()).and_then(|()| self.fit(self.output.len() + table.len(), 32))?;
                self.output.extend([ESCAPE, FROZEN_SET, table.len() as i64]);
                let start = self.output.len();
                self.output.extend(table.entries().filter_map(|slot| slot.key.integer()));
                self.output[start..].sort_unstable();
                return Ok(());
            }
            Some(Object::Set { .. }) => {
                let (start, mut encoded) = (self.output.len(), Vec::new());
                for item in self.items(value)? {
                    self.encode(item, depth)?;
                    encoded.push(self.output.split_off(start));
                }
                encode_set(encoded, self.output);
                return Ok(());
            }
            _ => {
                let message = format!("a position cannot hold {}", self.noun(value));
                return Err(Error::input(message).with_hint("use integers and tuples, such as `tuple(sorted(...))`"));
            }
        };
        self.spend(items.len() + 1)?;
        self.fit(self.output.len() + items.len(), 32)?;
        self.output.extend([ESCAPE, kind, items.len() as i64]);
        items.iter().try_for_each(|&item| self.encode(item, depth)).map(|()| self.heap.keep(items))
    }

    /// The arguments of `moves` for a position.
    pub(super) fn decode(&mut self, mut words: &[i64], fixed: bool) -> Result<Items> {
        if fixed {
            return Ok(self.heap.collected(words.iter().copied().map(Value::Int)));
        }
        let mut values = self.heap.buffer(words.len().min(16));
        while !words.is_empty() {
            values.push(self.decode_one(&mut words)?);
        }
        Ok(values)
    }

    fn decode_one(&mut self, words: &mut &[i64]) -> Result<Value> {
        let &[ESCAPE, kind, count, ref rest @ ..] = *words else {
            return Ok(words.split_off_first().map_or(Value::None, |&integer| Value::Int(integer)));
        };
        *words = rest;
        let mut items = self.heap.buffer(count as usize);
        for _ in 0..count {
            items.push(self.decode_one(words)?);
        }
        match kind {
            LITERAL => Ok(Value::Int(ESCAPE)),
            NONE => Ok(Value::None),
            TEXT => self.sequence(Kind::Text, items),
            TUPLE => self.sequence(Kind::Tuple, items),
            _ => self.sequence(Kind::Tuple, items).and_then(|items| self.new_set(true, Some(items))),
        }
    }
}
