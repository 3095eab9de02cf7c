//! Translates register code to Cranelift's intermediate form: registers, control flow and callbacks.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlagsData, Signature, Value as Word};
use cranelift_frontend::{FunctionBuilder, Variable};

use super::types::{Holds, operands};
use super::{Context, FAILED, step};
use crate::rules::code::{Address, Binary, Code, Instruction, Register, Value};
use crate::rules::machine::states::Shape;

/// Turns of loops between two looks at the clock.
const TURNS: i64 = 1 << 13;
/// The tags of `Value::Bool` and `Value::Int`, and the place of their number.
const BOOLEAN_TAG: i64 = 0;
const INTEGER_TAG: i64 = 1;
const PAYLOAD: usize = 8;

pub(super) struct Translator<'a, 'b> {
    pub(super) builder: &'a mut FunctionBuilder<'b>,
    pub(super) code: &'a Code,
    pub(super) shape: Shape,
    pub(super) context: Word,
    /// For each register that is always an integer, where it lives. The others stay in the frame.
    variables: Vec<Option<Variable>>,
    holds: &'a [Holds],
    turns: Variable,
    blocks: Vec<Block>,
    exit: Block,
    address: usize,
    /// Where the present instruction is left to the interpreter: to carry on afterwards, and to fail.
    detour: Option<Block>,
    failure: Option<Block>,
}

pub(super) fn translate(builder: &mut FunctionBuilder<'_>, code: &Code, holds: &[Holds], shape: Shape) {
    builder.func.signature.params.push(AbiParam::new(I64));
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let mut this = Translator {
        code,
        shape,
        context: builder.block_params(entry)[0],
        variables: holds.iter().map(|holds| holds.is_unboxed().then(|| builder.declare_var(I64))).collect(),
        holds,
        turns: builder.declare_var(I64),
        blocks: code.instructions.iter().map(|_| builder.create_block()).collect(),
        exit: builder.create_block(),
        address: 0,
        detour: None,
        failure: None,
        builder,
    };
    let turns = this.field(offset_of!(Context, turns));
    this.builder.def_var(this.turns, turns);
    (0..code.parameters.len()).for_each(|parameter| this.reload(parameter as Register));
    this.builder.ins().jump(this.blocks[0], &[]);

    for (address, instruction) in code.instructions.iter().enumerate() {
        this.address = address;
        this.builder.switch_to_block(this.blocks[address]);
        this.instruction(instruction);
        if let Some(detour) = this.detour.take() {
            this.builder.switch_to_block(detour);
            this.interpret(instruction);
        }
        if let Some(failure) = this.failure.take() {
            this.builder.switch_to_block(failure);
            this.call_interpreter(instruction);
            this.builder.ins().jump(this.exit, &[]);
        }
    }
    this.builder.switch_to_block(this.exit);
    let turns = this.builder.use_var(this.turns);
    this.store(turns, this.context, offset_of!(Context, turns));
    this.builder.ins().return_(&[]);
    this.builder.seal_all_blocks();
}

impl Translator<'_, '_> {
    pub(super) fn constant(&mut self, integer: i64) -> Word {
        self.builder.ins().iconst(I64, integer)
    }

    fn load(&mut self, base: Word, offset: usize) -> Word {
        self.builder.ins().load(I64, MemFlagsData::trusted(), base, offset as i32)
    }

    pub(super) fn store(&mut self, word: Word, base: Word, offset: usize) {
        self.builder.ins().store(MemFlagsData::trusted(), word, base, offset as i32);
    }

    /// A field of the context.
    pub(super) fn field(&mut self, offset: usize) -> Word {
        self.load(self.context, offset)
    }

    /// The frame, and the place of a register in it.
    fn slot(&mut self, register: Register) -> (Word, usize) {
        (self.field(offset_of!(Context, registers)), register as usize * size_of::<Value>())
    }

    pub(super) fn known(&self, register: Register) -> Option<i64> {
        self.code.registers[register as usize].integer()
    }

    pub(super) fn is_integer(&self, register: Register) -> bool {
        self.variables[register as usize].is_some()
    }

    /// The integer in a register. If it holds anything else, the interpreter takes the instruction.
    pub(super) fn read(&mut self, register: Register) -> Word {
        match (self.known(register), self.variables[register as usize]) {
            (Some(integer), _) => self.constant(integer),
            (_, Some(variable)) => self.builder.use_var(variable),
            _ => {
                let (frame, offset) = self.slot(register);
                let tag = self.load(frame, offset);
                self.detour_if(IntCC::UnsignedGreaterThan, tag, INTEGER_TAG);
                self.load(frame, offset + PAYLOAD)
            }
        }
    }

    fn is_boolean(&self, register: Register) -> bool {
        self.holds[register as usize] == Holds::Boolean
    }

    fn write(&mut self, register: Register, integer: Word, is_boolean: bool) {
        match self.variables[register as usize] {
            Some(variable) => self.builder.def_var(variable, integer),
            None => self.spill(register, integer, is_boolean),
        }
    }

    fn spill(&mut self, register: Register, integer: Word, is_boolean: bool) {
        let ((frame, offset), tag) =
            (self.slot(register), self.constant(if is_boolean { BOOLEAN_TAG } else { INTEGER_TAG }));
        self.store(tag, frame, offset);
        self.store(integer, frame, offset + PAYLOAD);
    }

    fn reload(&mut self, register: Register) {
        if self.is_integer(register) {
            let (frame, offset) = self.slot(register);
            let integer = self.load(frame, offset + PAYLOAD);
            self.write(register, integer, self.is_boolean(register));
        }
    }

    pub(super) fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// Jumps to `block` if `condition` holds, and otherwise carries on.
    pub(super) fn leave_if(&mut self, condition: Word, block: Block) {
        let rest = self.builder.create_block();
        self.builder.ins().brif(condition, block, &[], rest, &[]);
        self.builder.switch_to_block(rest);
    }

    /// Leaves the instruction to the interpreter if the comparison holds. Nothing may have been written yet.
    pub(super) fn detour_if(&mut self, comparison: IntCC, word: Word, bound: i64) {
        let condition = self.builder.ins().icmp_imm_s(comparison, word, bound);
        let detour = self.detour.unwrap_or_else(|| self.cold_block());
        self.detour = Some(detour);
        self.leave_if(condition, detour);
    }

    /// The same where the interpreter is sure to fail, so that no variable has to outlive the call.
    pub(super) fn fail_if(&mut self, condition: Word) {
        let failure = self.failure.unwrap_or_else(|| self.cold_block());
        self.failure = Some(failure);
        self.leave_if(condition, failure);
    }

    /// Calls a function of words that gives a word.
    pub(super) fn call(&mut self, function: *const (), arguments: &[Word]) -> Word {
        let mut signature = Signature::new(self.builder.func.signature.call_conv);
        (signature.params, signature.returns) = (vec![AbiParam::new(I64); arguments.len()], vec![AbiParam::new(I64)]);
        let (signature, function) = (self.builder.import_signature(signature), self.constant(function as i64));
        let call = self.builder.ins().call_indirect(signature, function, arguments);
        self.builder.inst_results(call)[0]
    }

    /// Calls `step`, and returns from the function if it fails.
    pub(super) fn step(&mut self, address: Address) -> Word {
        let address = self.constant(address.into());
        let next = self.call(step as *const (), &[self.context, address]);
        let failed = self.builder.ins().icmp_imm_s(IntCC::Equal, next, FAILED);
        self.leave_if(failed, self.exit);
        next
    }

    fn call_interpreter(&mut self, instruction: &Instruction) -> Word {
        for register in operands(instruction).0 {
            if self.is_integer(register) && self.known(register).is_none() {
                let integer = self.read(register);
                self.spill(register, integer, self.is_boolean(register));
            }
        }
        self.step(self.address as Address)
    }

    fn interpret(&mut self, instruction: &Instruction) {
        let next = self.call_interpreter(instruction);
        operands(instruction).1.into_iter().for_each(|register| self.reload(register));
        if let Instruction::Branch { target, .. } | Instruction::Next { exit: target, .. } = *instruction {
            let jumps = self.builder.ins().icmp_imm_s(IntCC::Equal, next, i64::from(target));
            self.leave_if(jumps, self.blocks[target as usize]);
        }
        self.proceed();
    }

    fn jump(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
    }

    pub(super) fn proceed(&mut self) {
        self.jump(self.blocks[self.address + 1]);
    }

    fn instruction(&mut self, instruction: &Instruction) {
        use crate::rules::code::Unary::IsPrime;
        match *instruction {
            Instruction::Move { to, from } if self.is_integer(from) => {
                let integer = self.read(from);
                self.write(to, integer, self.is_boolean(from));
            }
            Instruction::Move { to, from } => {
                let ((frame, from), to) = (self.slot(from), to as usize * size_of::<Value>());
                for half in [0, PAYLOAD] {
                    let word = self.load(frame, from + half);
                    self.store(word, frame, to + half);
                }
            }
            Instruction::Check { variable } => _ = self.read(variable),
            Instruction::Unary { ref operator, to, from } if *operator != IsPrime => {
                let result = self.unary(operator, from);
                self.write(to, result, operator.is_test());
            }
            Instruction::Binary { ref operator, to, left, right, .. } => {
                let chooses = matches!(operator, Binary::Min | Binary::Max);
                if chooses && (self.is_boolean(left) || self.is_boolean(right)) {
                    return self.interpret(instruction);
                }
                // These may give a boolean for a boolean, which the interpreter sees to.
                for operand in [left, right] {
                    if (chooses || operator.is_bitwise()) && !self.is_integer(operand) {
                        let (frame, offset) = self.slot(operand);
                        let tag = self.load(frame, offset);
                        self.detour_if(IntCC::NotEqual, tag, INTEGER_TAG);
                    }
                }
                let result = self.binary(operator, left, right);
                let keeps = operator.is_bitwise() && self.is_boolean(left) && self.is_boolean(right);
                self.write(to, result, keeps || operator.is_comparison());
            }
            Instruction::Jump { target } => return self.jump(self.blocks[target as usize]),
            Instruction::Repeat { target } => return self.repeat(self.blocks[target as usize]),
            Instruction::Branch { condition, when, target } => {
                let condition = self.read(condition);
                let jumps =
                    self.builder.ins().icmp_imm_s(if when { IntCC::NotEqual } else { IntCC::Equal }, condition, 0);
                self.leave_if(jumps, self.blocks[target as usize]);
            }
            Instruction::Count { to, counter, stop, step, exit } => self.count(to, counter, stop, step, exit),
            Instruction::Pick { to, index, ref table } => {
                let (index, start) = (self.read(index), self.constant(table.as_ptr() as i64));
                let offset = self.builder.ins().ishl_imm_u(index, 3);
                let place = self.builder.ins().iadd(start, offset);
                let entry = self.load(place, 0);
                self.write(to, entry, false);
            }
            Instruction::Emit { points: None, again: false, ref parts } if self.can_emit(parts) => {
                return self.emit(parts);
            }
            Instruction::Return { .. } => return self.jump(self.exit),
            _ => return self.interpret(instruction),
        }
        self.proceed();
    }

    fn repeat(&mut self, top: Block) {
        let (turns, check) = (self.builder.use_var(self.turns), self.cold_block());
        let turns = self.builder.ins().iadd_imm_s(turns, -1);
        self.builder.def_var(self.turns, turns);
        self.builder.ins().brif(turns, top, &[], check, &[]);
        self.builder.switch_to_block(check);
        let turns = self.constant(TURNS);
        self.builder.def_var(self.turns, turns);
        self.step(self.address as Address);
        self.builder.ins().jump(top, &[]);
    }

    fn count(&mut self, to: Register, counter: Register, stop: Register, step: Register, exit: Address) {
        let known = self.known(step);
        let [value, stop, step] = [counter, stop, step].map(|register| self.read(register));
        let above = self.builder.ins().icmp(IntCC::SignedGreaterThanOrEqual, value, stop);
        let below = self.builder.ins().icmp(IntCC::SignedLessThanOrEqual, value, stop);
        let finished = match known {
            Some(1..) => above,
            Some(..=-1) => below,
            _ => {
                let zero = self.builder.ins().icmp_imm_s(IntCC::Equal, step, 0);
                self.fail_if(zero);
                let rises = self.builder.ins().icmp_imm_s(IntCC::SignedGreaterThan, step, 0);
                self.builder.ins().select(rises, above, below)
            }
        };
        self.leave_if(finished, self.blocks[exit as usize]);
        let next = if matches!(known, Some(1 | -1)) {
            self.builder.ins().iadd(value, step)
        } else {
            let (next, overflows) = self.builder.ins().sadd_overflow(value, step);
            self.builder.ins().select(overflows, stop, next)
        };
        self.write(to, value, false);
        self.write(counter, next, false);
    }
}
