//! The small steps of which machine code is made: words, branches, memory and calls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, FuncRef, InstBuilder, MemFlagsData, Signature, StackSlotData, StackSlotKind, Value as Word,
};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, Variable};
use foldhash::HashMap;
use ruff_text_size::TextRange;

use super::bounds::Bounds;
use super::usage::Usage;
use crate::rules::machine::native::runtime::{Context, FAILED, Schema};
use crate::rules::typed::{Function, Label, Program, Type, Untyped};

/// Names a method of [`Context`] for machine code to call, and gives its address and its arguments.
macro_rules! library {
    ($($method:ident).+ ($([$fixed:path],)? $($argument:ident),*)) => {{
        use crate::rules::machine::native::runtime::{Context, FAILED, Returned};
        extern "C" fn entry(context: &mut Context, $($argument: i64),*) -> i64 {
            $(let $argument = crate::rules::machine::native::runtime::Argument::from_word($argument, &context.schema);)*
            context.$($method).+($($fixed,)? $($argument),*).map_or(FAILED, Returned::into_word)
        }
        (entry as *const (), vec![$($argument),*])
    }};
}
pub(super) use library;

/// A function of the library, and its arguments after the context.
pub(super) type Call = (*const (), Vec<Word>);

/// The fields of the context that loops read and that never change during a call. They are loaded once, on entry.
pub(super) const FIXED: [usize; 6] = [
    offset_of!(Context, base),
    offset_of!(Context, values),
    offset_of!(Context, value_count),
    offset_of!(Context, reached),
    offset_of!(Context, flipped_count),
    offset_of!(Context, stamp),
];

/// What the functions of a program share.
pub(super) struct Unit<'a> {
    pub(super) program: &'a Program,
    pub(super) schema: Schema,
    /// The first words of memory: one that no address names, one for each global, and then the literals.
    pub(super) image: Vec<i64>,
    /// Whether the code may fail on a number beyond 32 bits, and so do without most checks for overflow.
    pub(super) is_narrow: bool,
    pub(super) has_caches: bool,
    /// The first thing that could not be translated.
    pub(super) refusal: Option<Untyped>,
}

/// Where a variable of the rule is kept.
#[derive(Clone, Copy)]
pub(super) struct Local {
    /// Its value, or for a shared parameter a pointer to that.
    pub(super) word: Variable,
    /// Whether it has a value, if that is in doubt.
    pub(super) is_set: Option<Variable>,
    pub(super) bounds: Bounds,
    /// Whether its one assignment, which settles its bounds, is yet to come. Where a loop is written out several
    /// times, only the first copy stands for every turn.
    pub(super) awaits_bounds: bool,
}

/// Translates one function.
pub(super) struct Translator<'a, 'b> {
    pub(super) builder: FunctionBuilder<'a>,
    pub(super) unit: &'a mut Unit<'b>,
    pub(super) function: &'b Function,
    pub(super) usage: Usage,
    /// The functions of the program, and then the one that keeps all registers.
    pub(super) callees: Vec<FuncRef>,
    pub(super) context: Word,
    /// The words of [`FIXED`], by their offsets.
    pub(super) fixed: HashMap<usize, Word>,
    pub(super) locals: Vec<Local>,
    /// A copy of `Memory::steps`, which is written back around calls.
    pub(super) steps: Variable,
    pub(super) failure: Block,
    /// Where `Continue` and `Break` go.
    pub(super) labels: HashMap<Label, (Block, Block)>,
    pub(super) bounds: HashMap<Word, Bounds>,
    /// How many places that may allocate have been translated.
    pub(super) allocations: usize,
    pub(super) span: TextRange,
}

pub(super) fn signature(convention: CallConv, parameters: usize) -> Signature {
    let mut signature = Signature::new(convention);
    signature.params = vec![AbiParam::new(I64); parameters];
    signature.returns.extend((convention != CallConv::PreserveAll).then(|| AbiParam::new(I64)));
    signature
}

impl Translator<'_, '_> {
    /// Leaves the whole rule to the interpreter. The word stands in for the value that could not be made.
    pub(super) fn refuse(&mut self, what: &str) -> Word {
        let reason = format!("there is no machine code for {what}");
        self.unit.refusal.get_or_insert(Untyped { span: self.span, reason });
        self.constant(0)
    }

    pub(super) fn constant(&mut self, integer: i64) -> Word {
        let word = self.builder.ins().iconst(I64, integer);
        self.bounded(word, Bounds::exactly(integer))
    }

    /// The word by which the library knows a type.
    pub(super) fn type_word(&mut self, ty: &Type) -> Word {
        if ty.any(&|inner| matches!(inner, Type::Dict(..) | Type::State | Type::Move)) {
            return self.refuse(&format!("comparing values of type {ty}"));
        }
        self.unit.schema.types.push(ty.clone());
        self.constant(self.unit.schema.types.len() as i64 - 1)
    }

    pub(super) fn plus(&mut self, word: Word, amount: usize) -> Word {
        self.builder.ins().iadd_imm_s(word, amount as i64)
    }

    pub(super) fn block(&mut self) -> Block {
        self.builder.create_block()
    }

    pub(super) fn cold_block(&mut self) -> Block {
        let block = self.block();
        self.builder.set_cold_block(block);
        block
    }

    /// Jumps to `block`, and carries on in `next`.
    pub(super) fn jump(&mut self, block: Block, next: Block) {
        self.builder.ins().jump(block, &[]);
        self.builder.switch_to_block(next);
    }

    /// Jumps to `block` if `condition` holds, and otherwise carries on.
    pub(super) fn leave_if(&mut self, condition: Word, block: Block) {
        let rest = self.block();
        self.builder.ins().brif(condition, block, &[], rest, &[]);
        self.builder.switch_to_block(rest);
    }

    pub(super) fn leave_when(&mut self, left: Word, comparison: IntCC, right: Word, block: Block) {
        let condition = self.builder.ins().icmp(comparison, left, right);
        self.leave_if(condition, block);
    }

    pub(super) fn fail_when(&mut self, left: Word, comparison: IntCC, right: i64) {
        let right = self.constant(right);
        self.leave_when(left, comparison, right, self.failure);
    }

    /// Runs `rare` if the comparison holds.
    pub(super) fn rarely(&mut self, left: Word, comparison: IntCC, right: Word, rare: impl FnOnce(&mut Self)) {
        let (detour, rest) = (self.cold_block(), self.block());
        self.leave_when(left, comparison, right, detour);
        self.jump(rest, detour);
        rare(self);
        self.jump(rest, rest);
    }

    pub(super) fn variable(&mut self, first: Word) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, first);
        variable
    }

    /// A pointer to a new word of the stack frame.
    pub(super) fn stack_word(&mut self) -> Word {
        let slot = self.builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3));
        self.builder.ins().stack_addr(I64, slot, 0)
    }

    pub(super) fn load(&mut self, pointer: Word, offset: usize) -> Word {
        self.builder.ins().load(I64, MemFlagsData::trusted(), pointer, offset as i32)
    }

    pub(super) fn store(&mut self, word: Word, pointer: Word, offset: usize) {
        self.builder.ins().store(MemFlagsData::trusted(), word, pointer, offset as i32);
    }

    /// Loads what cannot change during a call of `moves`, so that one load may serve for several.
    pub(super) fn load_fixed(&mut self, pointer: Word, offset: usize) -> Word {
        self.builder.ins().load(I64, MemFlagsData::trusted().with_readonly().with_can_move(), pointer, offset as i32)
    }

    /// A field of the context that is among [`FIXED`].
    pub(super) fn fixed(&self, field: usize) -> Word {
        self.fixed[&field]
    }

    /// A pointer to the entry at `index` of an array whose entries have `size` bytes.
    pub(super) fn entry(&mut self, array: Word, index: Word, size: usize) -> Word {
        let offset = self.builder.ins().ishl_imm_u(index, i64::from(size.ilog2()));
        self.builder.ins().iadd(array, offset)
    }

    pub(super) fn base(&mut self) -> Word {
        self.fixed(offset_of!(Context, base))
    }

    /// The word of memory at `address + offset`.
    pub(super) fn read(&mut self, address: Word, offset: usize) -> Word {
        let base = self.base();
        let pointer = self.entry(base, address, 8);
        self.load(pointer, 8 * offset)
    }

    pub(super) fn write(&mut self, word: Word, address: Word, offset: usize) {
        let base = self.base();
        let pointer = self.entry(base, address, 8);
        self.store(word, pointer, 8 * offset);
    }

    /// The address of `count` new words. The count is far below 2^63.
    pub(super) fn allocate(&mut self, count: Word) -> Word {
        self.allocations += 1;
        let address = self.load(self.context, offset_of!(Context, memory.top));
        let top = self.builder.ins().iadd(address, count);
        let (size, full) = (self.load_fixed(self.context, offset_of!(Context, size)), self.cold_block());
        let rest = self.block();
        self.leave_when(top, IntCC::UnsignedGreaterThan, size, full);
        self.jump(rest, full);
        let truth = self.builder.ins().iconst(cranelift_codegen::ir::types::I8, 1);
        self.store(truth, self.context, offset_of!(Context, memory.is_full));
        self.jump(self.failure, rest);
        self.store(top, self.context, offset_of!(Context, memory.top));
        address
    }

    pub(super) fn boxed(&mut self, fields: &[Word]) -> Word {
        let count = self.constant(fields.len() as i64);
        let address = self.allocate(count);
        fields.iter().enumerate().for_each(|(offset, &field)| self.write(field, address, offset));
        address
    }

    /// The address of words that never change.
    pub(super) fn literal(&mut self, words: &[i64]) -> Word {
        self.unit.image.extend(words);
        self.constant((self.unit.image.len() - words.len()) as i64)
    }

    pub(super) fn spend(&mut self, steps: Word) {
        let left = self.builder.use_var(self.steps);
        let left = self.builder.ins().isub(left, steps);
        self.builder.def_var(self.steps, left);
    }

    /// Spends some steps, and checks the budget if none are left. Every loop and every function does so.
    pub(super) fn tick(&mut self, steps: i64) {
        let [steps, zero] = [steps, 0].map(|number| self.constant(number));
        self.spend(steps);
        let left = self.builder.use_var(self.steps);
        self.rarely(left, IntCC::SignedLessThan, zero, |this| this.call_rarely(library!(refuel())));
    }

    pub(super) fn save_steps(&mut self) {
        let steps = self.builder.use_var(self.steps);
        self.store(steps, self.context, offset_of!(Context, memory.steps));
    }

    pub(super) fn restore_steps(&mut self) {
        let steps = self.load(self.context, offset_of!(Context, memory.steps));
        self.builder.def_var(self.steps, steps);
    }

    /// Carries on after a call, unless it has failed.
    pub(super) fn returned(&mut self, result: Word) -> Word {
        self.allocations += 1;
        self.restore_steps();
        self.fail_when(result, IntCC::Equal, FAILED);
        result
    }

    pub(super) fn call(&mut self, (function, arguments): Call) -> Word {
        let signature = signature(self.builder.func.signature.call_conv, 1 + arguments.len());
        let (signature, function) = (self.builder.import_signature(signature), self.constant(function as i64));
        self.save_steps();
        let call = self.builder.ins().call_indirect(signature, function, &[vec![self.context], arguments].concat());
        self.returned(self.builder.inst_results(call)[0])
    }

    /// Calls a function of at most one argument through one that keeps all registers. That is slow, but the loop
    /// around the call can then keep its variables in them.
    pub(super) fn call_rarely(&mut self, (function, arguments): Call) {
        // As a constant, the address would be made outside the loop, and take a register from it.
        let (address, keeper) = (self.literal(&[function as i64]), self.callees[self.callees.len() - 1]);
        let function = self.read(address, 0);
        self.save_steps();
        self.builder.ins().call(keeper, &[self.context, function, *arguments.first().unwrap_or(&self.context)]);
        self.restore_steps();
        let status = self.load(self.context, offset_of!(Context, status));
        self.fail_when(status, IntCC::Equal, FAILED);
    }
}
