//! Translates a move: it is marked for the mex if the values of its parts are at hand, and written out otherwise.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Word};

use super::bounds::Bounds;
use super::builder::{Translator, library};
use crate::rules::encoding::{AGAIN, BATCH, DRAW, ENDS, ESCAPE, GAIN, LOSS, WIN};
use crate::rules::machine::native::runtime::{Context, LONGEST_MOVE};
use crate::rules::state::LARGEST_SIDE;
use crate::rules::typed::{Expression, Move, Parts, Target, Term, Type};

impl Translator<'_, '_> {
    /// The fields of each part of a move, if they are written out and are all integers.
    pub(super) fn flat_parts<'m>(&self, step: &'m Move) -> Option<Vec<&'m [Expression]>> {
        let parts = match &step.target {
            Target::Parts(Parts::Spread(_)) => return None,
            Target::Parts(parts) => parts.operands(),
            Target::Ending(_) | Target::Stop => return Some(Vec::new()),
        };
        let schema = &self.unit.schema;
        let is_flat = schema.state[..schema.written_fields].iter().all(|field| *field == Type::Int);
        let fields = |part: &'m Expression| {
            if let Term::State(fields) = &part.term { fields.get(..schema.written_fields) } else { None }
        };
        (is_flat && 2 + parts.len() * (1 + schema.state.len()) <= LONGEST_MOVE)
            .then(|| parts.into_iter().map(fields).collect())?
    }

    /// Whether [`Marks`](crate::rules::machine::Marks) can take a move.
    pub(super) fn is_markable(&self, step: &Move) -> bool {
        let is_plain = step.points.is_none() && !step.again && matches!(step.target, Target::Parts(_));
        let features = self.unit.program.game.as_ref().map(|game| game.features).unwrap_or_default();
        let schema = &self.unit.schema;
        let has_index = if schema.shape.fixed { schema.written_fields <= 2 } else { schema.written_fields == 3 };
        is_plain && has_index && !features.gains
    }

    /// The flags of the header of a move.
    fn flags(&mut self, step: &Move) -> Word {
        let flags = if step.again { AGAIN } else { 0 } | if step.points.is_some() { GAIN } else { 0 };
        match &step.target {
            Target::Parts(_) => self.constant(flags),
            Target::Stop => self.constant(flags | ENDS),
            Target::Ending(_) if flags != 0 => self.refuse("a result with points or a next turn"),
            Target::Ending(outcome) => {
                let headers = [LOSS, DRAW, WIN].map(|flag| ENDS | flag);
                let outcome = self.value(outcome);
                if let Some(outcome) = self.bounds(outcome).known() {
                    return self.constant(headers[outcome as usize]);
                }
                let headers = self.literal(&headers);
                let address = self.builder.ins().iadd(headers, outcome);
                self.read(address, 0)
            }
        }
    }

    /// The flags of a move, its points, the address of its parts and their number.
    pub(super) fn move_fields(&mut self, step: &Move) -> [Word; 4] {
        let (flags, zero) = (self.flags(step), self.constant(0));
        let points = step.points.as_ref().map_or(zero, |points| self.value(points));
        let (parts, count) = match &step.target {
            Target::Parts(Parts::Spread(parts)) => {
                let copy = self.copy(parts);
                self.view_at(copy)
            }
            Target::Parts(parts) => {
                let parts = Vec::from_iter(parts.operands().into_iter().map(|part| self.value(part)));
                (self.boxed(&parts), self.constant(parts.len() as i64))
            }
            Target::Ending(_) | Target::Stop => (zero, zero),
        };
        [flags, points, parts, count]
    }

    pub(super) fn emit(&mut self, step: &Expression) {
        let [flags, points, parts, count] = match &step.term {
            Term::Choice(condition, if_so, if_not) => {
                let (yes, no, after) = (self.block(), self.block(), self.block());
                self.branch(condition, yes, no);
                self.builder.switch_to_block(yes);
                self.emit(if_so);
                self.jump(after, no);
                self.emit(if_not);
                return self.jump(after, after);
            }
            Term::Move(step) => match self.flat_parts(step) {
                Some(parts) => return self.emit_flat(step, &parts),
                None => self.move_fields(step),
            },
            _ => {
                let address = self.value(step);
                [0, 1, 2, 3].map(|field| self.read(address, field))
            }
        };
        self.call(library!(emit(flags, points, parts, count)));
    }

    fn emit_flat(&mut self, step: &Move, parts: &[&[Expression]]) {
        let (flags, after) = (self.flags(step), self.block());
        let mut words = vec![self.plus(flags, parts.len())];
        words.extend(step.points.as_ref().map(|points| self.value(points)));
        let parts = Vec::from_iter(parts.iter().map(|fields| self.values(fields)));
        if self.is_markable(step) {
            let unknown = self.cold_block();
            self.mark(&parts, unknown);
            self.jump(after, unknown);
        }
        for part in parts {
            if !self.unit.schema.shape.fixed {
                part.iter().for_each(|&field| self.confine(field, Bounds { low: ESCAPE + 1, high: i64::MAX }));
                words.push(self.constant(part.len() as i64));
            }
            words.extend(part);
        }

        let start = self.load(self.context, offset_of!(Context, output.start));
        let written = self.load(self.context, offset_of!(Context, output.written));
        let end = self.entry(start, written, 8);
        words.iter().enumerate().for_each(|(place, &word)| self.store(word, end, 8 * place));
        let (written, batch) = (self.plus(written, words.len()), self.constant(BATCH as i64));
        self.store(written, self.context, offset_of!(Context, output.written));
        self.rarely(written, IntCC::UnsignedGreaterThanOrEqual, batch, |this| this.call_rarely(library!(flush())));
        self.jump(after, after);
    }

    /// Marks the value of a move as reached, or jumps to `unknown`. Both arrays are indexed only within their lengths.
    fn mark(&mut self, parts: &[Vec<Word>], unknown: Block) {
        let (mut total, mut bits) = (self.constant(if parts.len() % 2 == 1 { -1 } else { 0 }), self.constant(-1));
        for part in parts {
            let index = match part[..] {
                [a, b] => self.pair_index(a, b, unknown),
                [a, b, c] => self.triple_index([a, b, c], unknown),
                _ => part[0],
            };
            self.leave_when(
                index,
                IntCC::UnsignedGreaterThanOrEqual,
                self.fixed(offset_of!(Context, value_count)),
                unknown,
            );
            let values = self.fixed(offset_of!(Context, values));
            let entry = self.entry(values, index, 4);
            let entry = self.builder.ins().sload32(MemFlagsData::trusted(), entry, 0);
            (total, bits) = (self.builder.ins().bxor(total, entry), self.builder.ins().band(bits, entry));
        }
        // The entries are the values with their bits flipped, so `bits` is their OR flipped, which bounds their XOR.
        // An entry that is no value is not negative.
        self.leave_when(bits, IntCC::UnsignedLessThanOrEqual, self.fixed(offset_of!(Context, flipped_count)), unknown);
        let stamp = self.fixed(offset_of!(Context, stamp));
        let reached = self.fixed(offset_of!(Context, reached));
        let mark = self.entry(reached, total, 4);
        self.builder.ins().istore32(MemFlagsData::trusted(), stamp, mark, 0);
    }

    /// The `index` of a state of two numbers.
    fn pair_index(&mut self, a: Word, b: Word, unknown: Block) -> Word {
        let (side, largest) = (self.builder.ins().umax(a, b), self.constant(i32::MAX.into()));
        self.leave_when(side, IntCC::UnsignedGreaterThan, largest, unknown);
        let (square, sum) = (self.builder.ins().imul(side, side), self.builder.ins().iadd(a, b));
        let less = self.builder.ins().icmp(IntCC::UnsignedLessThan, a, b);
        let rest = self.builder.ins().select(less, a, sum);
        self.builder.ins().iadd(square, rest)
    }

    /// The `index` of a state of three numbers.
    fn triple_index(&mut self, [a, b, c]: [Word; 3], unknown: Block) -> Word {
        let side = self.builder.ins().umax(a, b);
        let (side, largest) = (self.builder.ins().umax(side, c), self.constant(LARGEST_SIDE));
        self.leave_when(side, IntCC::UnsignedGreaterThan, largest, unknown);
        let edge = self.plus(side, 1);
        let [is_a, is_b] = [a, b].map(|number| self.builder.ins().icmp(IntCC::Equal, number, side));
        // The three faces of the shell come one after another, each row by row.
        let (second_row, both) = (self.builder.ins().iadd(edge, a), self.builder.ins().iadd(edge, side));
        let row = self.builder.ins().select(is_b, second_row, both);
        let row = self.builder.ins().select(is_a, b, row);
        let third = self.builder.ins().imul(a, side);
        let (third, is_early) = (self.builder.ins().iadd(third, b), self.builder.ins().umax(a, b));
        let is_early = self.builder.ins().icmp(IntCC::Equal, is_early, side);
        let column = self.builder.ins().select(is_early, c, third);
        let (square, rows) = (self.builder.ins().imul(side, side), self.builder.ins().imul(row, edge));
        let (cube, within) = (self.builder.ins().imul(square, side), self.builder.ins().iadd(rows, column));
        self.builder.ins().iadd(cube, within)
    }
}
