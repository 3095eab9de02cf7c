//! Translates a move: it is marked for the mex if the values of its parts are at hand, and written out otherwise.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Word};

use super::translate::Translator;
use super::types::fields;
use super::{Context, FLUSH, LONGEST_MOVE};
use crate::rules::code::Part;
use crate::rules::machine::states::ESCAPE;

impl Translator<'_, '_> {
    /// Whether a move is likely to be plain integers, as many as `moves` takes.
    pub(super) fn can_emit(&self, parts: &[Part]) -> bool {
        let fits = |part: &Part| (self.shape.least..=self.shape.most).contains(&fields(part).len());
        let is_plain =
            |part: &Part| self.shape.fixed || !matches!(*part, Part::Whole(whole) if !self.is_integer(whole));
        let words: usize = parts.iter().map(|part| 1 + fields(part).len()).sum();
        words < LONGEST_MOVE && parts.iter().all(|part| fits(part) && is_plain(part))
    }

    pub(super) fn emit(&mut self, parts: &[Part]) {
        let read = |part| fields(part).iter().map(|&field| self.read(field)).collect();
        let parts: Vec<Vec<Word>> = parts.iter().map(read).collect();
        if self.shape.fixed {
            let unknown = self.builder.create_block();
            self.mark(&parts, unknown);
            self.proceed();
            self.builder.switch_to_block(unknown);
        } else {
            parts.iter().flatten().for_each(|&field| self.detour_if(IntCC::Equal, field, ESCAPE));
        }

        let mut words = vec![self.constant(parts.len() as i64)];
        for part in parts {
            words.extend((!self.shape.fixed).then(|| self.constant(part.len() as i64)));
            words.extend(part);
        }
        let cursor = self.field(offset_of!(Context, cursor));
        words.iter().enumerate().for_each(|(place, &word)| self.store(word, cursor, 8 * place));
        let cursor = self.builder.ins().iadd_imm_s(cursor, 8 * words.len() as i64);
        self.store(cursor, self.context, offset_of!(Context, cursor));

        let flush = self.cold_block();
        self.leave_unless_below(cursor, offset_of!(Context, limit), flush);
        self.proceed();
        self.builder.switch_to_block(flush);
        self.step(FLUSH);
        self.proceed();
    }

    fn leave_unless_below(&mut self, word: Word, field: usize, block: Block) {
        let bound = self.field(field);
        let outside = self.builder.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, word, bound);
        self.leave_if(outside, block);
    }

    /// The address of an entry of the array of `u32` that a field of the context points to.
    fn entry(&mut self, field: usize, index: Word) -> Word {
        let (start, offset) = (self.field(field), self.builder.ins().ishl_imm_u(index, 2));
        self.builder.ins().iadd(start, offset)
    }

    /// Marks the value of a move as reached, or jumps to `unknown`.
    fn mark(&mut self, parts: &[Vec<Word>], unknown: Block) {
        let (mut total, mut bits) = (self.constant(0), self.constant(0));
        for part in parts {
            let index = match part[..] {
                [a, b] => self.pair_index(a, b, unknown),
                _ => part[0],
            };
            self.leave_unless_below(index, offset_of!(Context, value_count), unknown);
            let entry = self.entry(offset_of!(Context, values), index);
            let value = self.builder.ins().load(I32, MemFlagsData::trusted(), entry, 0);
            let value = self.builder.ins().bnot(value);
            let value = self.builder.ins().uextend(I64, value);
            (total, bits) = (self.builder.ins().bxor(total, value), self.builder.ins().bor(bits, value));
        }
        // The XOR is at most the OR, and an unknown value has its highest bit set.
        self.leave_unless_below(bits, offset_of!(Context, mark_count), unknown);
        let stamp =
            self.builder.ins().load(I32, MemFlagsData::trusted(), self.context, offset_of!(Context, stamp) as i32);
        let mark = self.entry(offset_of!(Context, marks), total);
        self.store(stamp, mark, 0);
    }

    /// The `index` of a state of two numbers.
    fn pair_index(&mut self, a: Word, b: Word, unknown: Block) -> Word {
        let side = self.builder.ins().umax(a, b);
        let outside = self.builder.ins().icmp_imm_s(IntCC::UnsignedGreaterThan, side, i64::from(i32::MAX));
        self.leave_if(outside, unknown);
        let (square, sum) = (self.builder.ins().imul(side, side), self.builder.ins().iadd(a, b));
        let less = self.builder.ins().icmp(IntCC::UnsignedLessThan, a, b);
        let rest = self.builder.ins().select(less, a, sum);
        self.builder.ins().iadd(square, rest)
    }
}
