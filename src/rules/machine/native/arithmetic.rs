//! Translates the operators on integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value as Word};

use super::FAILED;
use super::translate::Translator;
use crate::rules::code::{Binary, Register, Unary};

impl Translator<'_, '_> {
    fn compare(&mut self, comparison: IntCC, left: Word, right: Word) -> Word {
        let holds = self.builder.ins().icmp(comparison, left, right);
        self.builder.ins().uextend(I64, holds)
    }

    /// Leaves an operator to Rust. `operator` is within the code, which outlives its translation.
    fn call_operator<T>(&mut self, function: *const (), operator: &T, operands: &[Word]) -> Word {
        let operator = self.constant(std::ptr::from_ref(operator) as i64);
        let result = self.call(function, &[&[operator], operands].concat());
        self.detour_if(IntCC::Equal, result, FAILED);
        result
    }

    pub(super) fn unary(&mut self, operator: &Unary, from: Register) -> Word {
        let (operand, zero) = (self.read(from), self.constant(0));
        if matches!(operator, Unary::Negate | Unary::Abs) {
            let overflows = self.builder.ins().icmp_imm_s(IntCC::Equal, operand, i64::MIN);
            self.fail_if(overflows);
        }
        match operator {
            Unary::Integer => operand,
            Unary::Negate => self.builder.ins().ineg(operand),
            Unary::Abs => self.builder.ins().iabs(operand),
            Unary::Invert => self.builder.ins().bnot(operand),
            Unary::Not => self.compare(IntCC::Equal, operand, zero),
            Unary::Truth => self.compare(IntCC::NotEqual, operand, zero),
            Unary::IsNone => zero,
            _ => self.call_operator(super::unary as *const (), operator, &[operand]),
        }
    }

    pub(super) fn binary(&mut self, operator: &Binary, left: Register, right: Register) -> Word {
        let power_of_two = self.known(right).filter(|&divisor| divisor > 0 && divisor.count_ones() == 1);
        let squares = self.known(right) == Some(2);
        let (left, right) = (self.read(left), self.read(right));
        let (result, overflows) = match (operator, power_of_two) {
            (Binary::Add, _) => self.builder.ins().sadd_overflow(left, right),
            (Binary::Subtract, _) => self.builder.ins().ssub_overflow(left, right),
            (Binary::Multiply, _) => self.builder.ins().smul_overflow(left, right),
            (Binary::Power, _) if squares => self.builder.ins().smul_overflow(left, left),
            (Binary::Divide, Some(power)) => return self.builder.ins().sshr_imm_u(left, i64::from(power.ilog2())),
            (Binary::Remainder, Some(power)) => return self.builder.ins().band_imm_s(left, power - 1),
            _ => return self.without_overflow(operator, left, right),
        };
        self.fail_if(overflows);
        result
    }

    fn without_overflow(&mut self, operator: &Binary, left: Word, right: Word) -> Word {
        match operator {
            Binary::Divide | Binary::Remainder => {
                self.detour_if(IntCC::SignedLessThanOrEqual, right, 0);
                // For a negative number, a // b == ~(~a // b).
                let sign = self.builder.ins().sshr_imm_u(left, 63);
                let size = self.builder.ins().bxor(left, sign);
                let quotient = self.builder.ins().udiv(size, right);
                let quotient = self.builder.ins().bxor(quotient, sign);
                let whole = self.builder.ins().imul(quotient, right);
                if *operator == Binary::Divide { quotient } else { self.builder.ins().isub(left, whole) }
            }
            Binary::ShiftLeft => {
                self.detour_if(IntCC::UnsignedGreaterThan, right, 63);
                let shifted = self.builder.ins().ishl(left, right);
                let back = self.builder.ins().sshr(shifted, right);
                let overflows = self.builder.ins().icmp(IntCC::NotEqual, back, left);
                self.fail_if(overflows);
                shifted
            }
            Binary::ShiftRight => {
                self.detour_if(IntCC::UnsignedGreaterThan, right, 63);
                self.builder.ins().sshr(left, right)
            }
            Binary::And => self.builder.ins().band(left, right),
            Binary::Or => self.builder.ins().bor(left, right),
            Binary::Xor => self.builder.ins().bxor(left, right),
            Binary::Min => self.builder.ins().smin(left, right),
            Binary::Max => self.builder.ins().smax(left, right),
            Binary::Equal => self.compare(IntCC::Equal, left, right),
            Binary::NotEqual => self.compare(IntCC::NotEqual, left, right),
            Binary::Less => self.compare(IntCC::SignedLessThan, left, right),
            Binary::LessOrEqual => self.compare(IntCC::SignedLessThanOrEqual, left, right),
            Binary::Greater => self.compare(IntCC::SignedGreaterThan, left, right),
            Binary::GreaterOrEqual => self.compare(IntCC::SignedGreaterThanOrEqual, left, right),
            _ => self.call_operator(super::binary as *const (), operator, &[left, right]),
        }
    }
}
