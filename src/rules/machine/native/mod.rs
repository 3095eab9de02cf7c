//! Runs the emitting variant of `moves` as machine code.
//!
//! Integer arithmetic, loops and moves are translated. For any other instruction, and for every failure, the code
//! calls back to have the interpreter run that one instruction, so both have one meaning and one set of messages.
#![allow(unsafe_code)]

mod arithmetic;
mod emit;
mod translate;
mod types;

use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::host::Marks;
use super::run::Run;
use super::states::{BATCH, Shape};
use crate::rules::code::{Address, Binary, Code, Unary, Value};
use crate::theory::{Error, Result};

/// Larger functions would take too long to translate, and that cannot be interrupted.
const MOST_INSTRUCTIONS: usize = 2000;
/// The most words of a move that native code writes itself.
const LONGEST_MOVE: usize = 64;
/// In place of an address: hand over the moves so far.
const FLUSH: Address = Address::MAX;
/// What a callback gives in place of a result.
const FAILED: i64 = i64::MIN;

/// What native code reads and writes.
#[repr(C)]
struct Context<'a, 'b> {
    registers: *mut Value,
    /// The end of the moves in `run.output`. `LONGEST_MOVE` words fit after any place up to `limit`.
    cursor: *mut i64,
    limit: *mut i64,
    values: *const u32,
    value_count: usize,
    marks: *mut u32,
    mark_count: usize,
    stamp: u32,
    /// Turns of loops until the budget is checked.
    turns: i64,
    run: &'a mut Run<'b>,
    error: Option<Error>,
}

impl Context<'_, '_> {
    /// Lets native code append to the output.
    fn lend_output(&mut self) {
        let output = &mut *self.run.output;
        output.reserve(BATCH + LONGEST_MOVE);
        (self.cursor, self.limit) =
            (output.as_mut_ptr().wrapping_add(output.len()), output.as_mut_ptr().wrapping_add(BATCH));
    }

    fn reclaim_output(&mut self) {
        // SAFETY: `cursor` came from this vector in `lend_output`, and native code has written every word before
        // it. It flushes on passing `limit`, so it is within the capacity reserved there.
        unsafe { self.run.output.set_len(self.cursor.offset_from_unsigned(self.run.output.as_ptr())) }
    }
}

/// Has the interpreter run the instruction at `address`, and gives the next.
extern "C" fn step(context: &mut Context<'_, '_>, address: u64) -> i64 {
    context.reclaim_output();
    let next = match address as Address {
        FLUSH => context.run.flush().map(|()| 0),
        address => context.run.step(address),
    };
    context.lend_output();
    next.map(i64::from).map_err(|error| context.error = Some(error)).unwrap_or(FAILED)
}

extern "C" fn unary(operator: &Unary, operand: i64) -> i64 {
    operator.apply(operand).unwrap_or(FAILED)
}

extern "C" fn binary(operator: &Binary, left: i64, right: i64) -> i64 {
    operator.apply(left, right).unwrap_or(FAILED)
}

type Entry = unsafe extern "C" fn(*mut Context<'_, '_>);

pub(super) struct Native {
    module: Option<JITModule>,
    entry: Entry,
    /// The parameters that were assumed to be integers.
    integers: Vec<usize>,
    turns: i64,
    /// The code points into its instructions.
    _code: std::sync::Arc<Code>,
}

impl Native {
    /// Translates `code` for parameters of the same types as in `entry`. Where that is not possible, as where the
    /// system forbids executable memory, the interpreter carries on.
    pub(super) fn new(code: &std::sync::Arc<Code>, entry: &[Value], shape: Shape) -> Option<Self> {
        let supported = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
        let size: usize =
            code.instructions.iter().map(|instruction| 1 + types::operands(instruction).0.len() / 4).sum();
        if !supported || size > MOST_INSTRUCTIONS {
            return None;
        }
        let flags =
            [("opt_level", "speed"), ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" })];
        let mut module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).ok()?);
        let (mut context, mut scratch) = (module.make_context(), FunctionBuilderContext::new());
        // A parameter that has a boolean for its default is an integer in the positions that follow.
        let mut entry = entry.to_vec();
        for parameter in entry[..code.parameters.len()].iter_mut().filter(|value| matches!(value, Value::Bool(_))) {
            *parameter = Value::None;
        }
        let holds = types::holdings(code, &entry);
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        translate::translate(&mut builder, code, &holds, shape);
        builder.finalize(module.target_config());

        let function = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(function, &mut context).ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: `translate` declares one pointer parameter and no result, in the platform's C convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(function)) };
        let integers = (0..code.parameters.len()).filter(|&parameter| holds[parameter].is_unboxed()).collect();
        Some(Self { module: Some(module), entry, integers, turns: 1, _code: code.clone() })
    }

    /// Runs the first frame of `run`, which has just entered the code that this was made from.
    pub(super) fn finish(&mut self, run: &mut Run<'_>, marks: Option<&Marks<'_>>) -> Result<()> {
        if !self.integers.iter().all(|&parameter| matches!(run.stack.top.registers[parameter], Value::Int(_))) {
            return run.finish().map(drop);
        }
        let marks = marks.unwrap_or(&Marks { values: &[], reached: &[], stamp: 0 });
        let mut context = Context {
            // Calls move the frame about, but never its registers.
            registers: run.stack.top.registers.as_mut_ptr(),
            cursor: std::ptr::null_mut(),
            limit: std::ptr::null_mut(),
            values: marks.values.as_ptr(),
            value_count: marks.values.len(),
            marks: marks.reached.as_ptr().cast::<u32>().cast_mut(),
            mark_count: marks.reached.len(),
            stamp: marks.stamp,
            turns: self.turns,
            run,
            error: None,
        };
        context.lend_output();
        // SAFETY: the module is alive. The code touches only the registers of its own function, writing whole
        // valid values; the output within its capacity; and `values` and the cells of `marks` at checked indices.
        unsafe { (self.entry)(&raw mut context) };
        context.reclaim_output();
        self.turns = context.turns;
        context.error.map_or(Ok(()), Err)
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the module, and it is not running.
            unsafe { module.free_memory() }
        }
    }
}
