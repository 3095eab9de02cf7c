//! Translates the operators on integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value as Word};

use super::bounds::Bounds;
use super::builder::{Translator, library};
use crate::rules::integer;
use crate::rules::typed::Binary;

impl Translator<'_, '_> {
    pub(super) fn bounds(&self, word: Word) -> Bounds {
        self.bounds.get(&word).copied().unwrap_or(Bounds::ANY)
    }

    /// Notes bounds that hold wherever `word` is used.
    pub(super) fn bounded(&mut self, word: Word, bounds: Bounds) -> Word {
        self.bounds.insert(word, bounds);
        word
    }

    /// Fails unless `word` is within `allowed`.
    pub(super) fn confine(&mut self, word: Word, allowed: Bounds) {
        let bounds = self.bounds(word);
        match (bounds.low < allowed.low, bounds.high > allowed.high) {
            (true, true) => {
                let shifted = self.builder.ins().iadd_imm_s(word, allowed.low.wrapping_neg());
                self.fail_when(shifted, IntCC::UnsignedGreaterThan, allowed.high.wrapping_sub(allowed.low));
            }
            (true, false) => self.fail_when(word, IntCC::SignedLessThan, allowed.low),
            (false, true) => self.fail_when(word, IntCC::SignedGreaterThan, allowed.high),
            (false, false) => {}
        }
    }

    pub(super) fn negated(&mut self, operand: Word) -> Word {
        let zero = self.constant(0);
        self.arithmetic(Binary::Subtract, zero, operand)
    }

    pub(super) fn absolute(&mut self, operand: Word) -> Word {
        let negated = self.negated(operand);
        let size = self.builder.ins().smax(operand, negated);
        self.bounded(size, Bounds { low: 0, high: self.bounds(operand).high.max(self.bounds(negated).high) })
    }

    pub(super) fn arithmetic(&mut self, operator: Binary, left: Word, right: Word) -> Word {
        let bounds = self.bounds(left).apply(operator, self.bounds(right));
        let fits = bounds.is_some();
        let result = match operator {
            Binary::Add if fits => self.builder.ins().iadd(left, right),
            Binary::Subtract if fits => self.builder.ins().isub(left, right),
            Binary::Multiply if fits => self.builder.ins().imul(left, right),
            Binary::Add | Binary::Subtract | Binary::Multiply => {
                let (result, overflows) = match operator {
                    Binary::Add => self.builder.ins().sadd_overflow(left, right),
                    Binary::Subtract => self.builder.ins().ssub_overflow(left, right),
                    _ => self.builder.ins().smul_overflow(left, right),
                };
                self.leave_if(overflows, self.failure);
                result
            }
            Binary::Divide | Binary::Remainder => self.divide(operator, left, right),
            Binary::Power => return self.power(left, right),
            Binary::ShiftLeft => {
                self.confine(right, Bounds { low: 0, high: 63 });
                let shifted = self.builder.ins().ishl(left, right);
                if !fits {
                    let back = self.builder.ins().sshr(shifted, right);
                    self.leave_when(back, IntCC::NotEqual, left, self.failure);
                }
                shifted
            }
            Binary::ShiftRight => {
                self.confine(right, Bounds { low: 0, high: i64::MAX });
                let most = self.constant(63);
                let right = self.builder.ins().umin(right, most);
                self.builder.ins().sshr(left, right)
            }
            Binary::And => self.builder.ins().band(left, right),
            Binary::Or => self.builder.ins().bor(left, right),
            Binary::Xor => self.builder.ins().bxor(left, right),
            Binary::Min => self.builder.ins().smin(left, right),
            Binary::Max => self.builder.ins().smax(left, right),
            Binary::Gcd => self.call(library!(binary([integer::Binary::Gcd], left, right))),
            Binary::Lcm => self.call(library!(binary([integer::Binary::Lcm], left, right))),
            Binary::Choose => self.call(library!(binary([integer::Binary::Choose], left, right))),
        };
        self.bounded(result, bounds.unwrap_or(Bounds::ANY))
    }

    fn power(&mut self, base: Word, exponent: Word) -> Word {
        match (self.bounds(base).known(), self.bounds(exponent).known()) {
            (_, Some(times @ 2..=4)) => {
                (1..times).fold(base, |power, _| self.arithmetic(Binary::Multiply, power, base))
            }
            (Some(2), _) => {
                let one = self.constant(1);
                self.arithmetic(Binary::ShiftLeft, one, exponent)
            }
            _ => self.call(library!(binary([integer::Binary::Power], base, exponent))),
        }
    }

    fn divide(&mut self, operator: Binary, left: Word, right: Word) -> Word {
        let divisors = self.bounds(right);
        if let Some(power) = divisors.known().filter(|&divisor| divisor > 0 && divisor.count_ones() == 1) {
            return match operator {
                Binary::Divide => self.builder.ins().sshr_imm_u(left, i64::from(power.ilog2())),
                _ => self.builder.ins().band_imm_s(left, power - 1),
            };
        }
        let (mut dividend, mut divisor) = (left, right);
        if divisors.low <= 0 && self.unit.is_narrow {
            self.fail_when(right, IntCC::SignedLessThanOrEqual, 0);
        } else if divisors.low <= 0 {
            // a // b == -a // -b.
            self.fail_when(right, IntCC::Equal, 0);
            let (opposite, size) = (self.negated(left), self.absolute(right));
            let is_negative = self.builder.ins().icmp_imm_s(IntCC::SignedLessThan, right, 0);
            (dividend, divisor) = (self.builder.ins().select(is_negative, opposite, left), size);
        }
        // For a negative number, a // b == ~(~a // b).
        let sign =
            if self.bounds(dividend).low >= 0 { self.constant(0) } else { self.builder.ins().sshr_imm_u(dividend, 63) };
        let size = self.builder.ins().bxor(dividend, sign);
        let quotient = self.builder.ins().udiv(size, divisor);
        let quotient = self.builder.ins().bxor(quotient, sign);
        let whole = self.builder.ins().imul(quotient, right);
        if operator == Binary::Divide { quotient } else { self.builder.ins().isub(left, whole) }
    }
}
