//! Translates the typed form of a rule to machine code, by way of Cranelift.
//!
//! A function takes the context and then its arguments, one word each, and gives a word or `FAILED`. `moves` takes
//! the address of its arguments instead. The code checks every index, so it reads and writes only words of memory
//! that were allocated for the type that it has in hand.

mod arithmetic;
mod bounds;
mod builder;
mod containers;
mod expression;
mod moves;
mod progressions;
mod statement;
mod usage;

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{FuncRef, InstBuilder, MemFlagsData, Value as Word};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};

use self::bounds::Bounds;
use self::builder::{FIXED, Local, Translator, Unit, signature};
use self::usage::Usage;
use super::runtime::{Context, FAILED, Schema};
use crate::rules::typed::{Function, FunctionId, Global, Program, Type, Untyped};

/// A larger program would take too long to translate, and that cannot be interrupted.
const LARGEST: usize = 8000;

pub(super) struct Translation {
    pub(super) entry: FuncId,
    pub(super) schema: Schema,
    /// What memory starts with. The words from 1 on are for the globals.
    pub(super) image: Vec<i64>,
}

/// Whether narrow code can take a global that is this integer.
pub(super) fn is_narrow(number: i64) -> bool {
    (Bounds::NARROW.low..=Bounds::NARROW.high).contains(&number)
}

/// Defines the functions of `program` in `module`. Narrow code is faster, but fails on numbers beyond 32 bits and on
/// negative divisors.
pub(super) fn translate(
    module: &mut JITModule,
    program: &Program,
    moves: FunctionId,
    schema: Schema,
    is_narrow: bool,
) -> Result<Translation, Untyped> {
    let refusal = |reason: String| Untyped { span: program.functions[moves].span, reason };
    let declined = |error: cranelift_module::ModuleError| refusal(format!("it could not be compiled ({error})"));
    let usages = Vec::from_iter(program.functions.iter().map(|each| Usage::of(&each.body, each, program)));
    if usages.iter().map(|usage| usage.size).sum::<usize>() > LARGEST {
        return Err(refusal("the rule is too long to compile".to_owned()));
    }
    // What is added to a container that a cache keeps would be taken back at the end of the call.
    let keeps_mutable = |global: &Global| global.changes && global.ty.children().iter().any(|ty| ty.holds_mutable());
    if program.globals.iter().any(keeps_mutable)
        && usages.iter().zip(&program.functions).any(|(usage, function)| usage.changes_others(function))
    {
        return Err(refusal("the rule may change a container that `@cache` remembers".to_owned()));
    }
    let convention = module.isa().default_call_conv();
    let own = |(index, function): (usize, &Function)| 1 + if index == moves { 1 } else { function.parameters };
    let signatures = program.functions.iter().enumerate().map(|each| signature(convention, own(each)));
    let signatures = Vec::from_iter(signatures.chain([signature(CallConv::PreserveAll, 3)]));
    let mut identities = Vec::new();
    for signature in &signatures {
        identities.push(module.declare_anonymous_function(signature).map_err(declined)?);
    }

    let has_caches = program.globals.iter().any(|global| global.changes);
    let image = vec![0; 1 + program.globals.len()];
    let mut unit = Unit { program, schema, image, is_narrow, has_caches, refusal: None };
    let (mut context, mut scratch, mut usages) =
        (module.make_context(), FunctionBuilderContext::new(), usages.into_iter());
    for (index, signature) in signatures.into_iter().enumerate() {
        context.func.signature = signature;
        let callees = identities.iter().map(|&callee| module.declare_func_in_func(callee, &mut context.func)).collect();
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let entry = builder.create_block();
        builder.append_block_params_for_function_params(entry);
        builder.switch_to_block(entry);
        let parameters = builder.block_params(entry).to_vec();
        let mut builder = match usages.next() {
            Some(usage) => {
                let function = &program.functions[index];
                let mut translator = Translator::new(builder, &mut unit, function, usage, callees, parameters[0]);
                translator.function(&parameters[1..], index == moves);
                translator.builder
            }
            None => keep_registers(builder, &parameters, convention),
        };
        builder.seal_all_blocks();
        builder.finalize(module.target_config());
        unit.refusal.take().map_or(Ok(()), Err)?;
        module.define_function(identities[index], &mut context).map_err(declined)?;
        module.clear_context(&mut context);
    }
    module.finalize_definitions().map_err(declined)?;
    Ok(Translation { entry: identities[moves], schema: unit.schema, image: unit.image })
}

/// The function behind [`Translator::call_rarely`].
fn keep_registers<'a>(
    mut builder: FunctionBuilder<'a>,
    parameters: &[Word],
    convention: CallConv,
) -> FunctionBuilder<'a> {
    let (context, function, argument) = (parameters[0], parameters[1], parameters[2]);
    let signature = builder.import_signature(signature(convention, 2));
    let call = builder.ins().call_indirect(signature, function, &[context, argument]);
    let status = builder.inst_results(call)[0];
    builder.ins().store(MemFlagsData::trusted(), status, context, offset_of!(Context, status) as i32);
    builder.ins().return_(&[]);
    builder
}

impl<'a, 'b> Translator<'a, 'b> {
    fn new(
        mut builder: FunctionBuilder<'a>,
        unit: &'a mut Unit<'b>,
        function: &'b Function,
        usage: Usage,
        callees: Vec<FuncRef>,
        context: Word,
    ) -> Self {
        Self {
            steps: builder.declare_var(I64),
            failure: builder.create_block(),
            builder,
            unit,
            function,
            usage,
            callees,
            context,
            fixed: Default::default(),
            locals: Vec::new(),
            labels: Default::default(),
            bounds: Default::default(),
            allocations: 0,
            span: function.span,
        }
    }

    fn function(&mut self, arguments: &[Word], is_moves: bool) {
        let zero = self.constant(0);
        for (index, variable) in self.function.variables.iter().enumerate() {
            let is_parameter = index < self.function.parameters;
            // A variable that is assigned once has the bounds of its value.
            let is_open = if is_parameter { is_moves } else { self.usage.variables[index].assignments > 1 };
            let is_narrow = self.unit.is_narrow && is_open && variable.ty == Type::Int;
            let (word, is_set) = (self.builder.declare_var(I64), variable.may_be_unset.then(|| self.variable(zero)));
            let bounds = if is_narrow { Bounds::NARROW } else { Bounds::ANY };
            self.locals.push(Local { word, is_set, bounds, awaits_bounds: !is_parameter && !is_open });
        }
        self.fixed = FIXED.into_iter().map(|field| (field, self.load(self.context, field))).collect();
        self.restore_steps();
        for index in 0..self.function.parameters {
            let word = if is_moves { self.read(arguments[0], index) } else { arguments[index] };
            match self.function.variables[index].is_shared {
                true => self.share(index, word),
                false => self.set(index, word),
            }
        }
        if !is_moves {
            let (depth, floor) = (self.stack_word(), self.load_fixed(self.context, offset_of!(Context, stack_floor)));
            self.leave_when(depth, IntCC::UnsignedLessThan, floor, self.failure);
        }
        self.tick(if is_moves { 16 } else { 2 });
        self.statements(&self.function.body);
        if self.function.result == Type::None {
            self.give(zero);
        }
        self.jump(self.failure, self.failure);
        self.builder.set_cold_block(self.failure);
        let failed = self.constant(FAILED);
        self.builder.ins().return_(&[failed]);
    }

    /// Receives the pointer to a `nonlocal` variable, which its caller has checked to have a value.
    fn share(&mut self, parameter: usize, pointer: Word) {
        self.locals[parameter].is_set = None;
        self.builder.def_var(self.locals[parameter].word, pointer);
    }
}
