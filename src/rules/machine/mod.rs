//! The register machine. It has no instruction that reaches outside itself, it never recurses on behalf of a
//! rule, and it counts its time and memory against the budget.

mod compare;
mod heap;
mod interpreter;
#[cfg(feature = "native")]
mod native;
mod operators;
mod sequences;
mod sets;
mod stack;
pub(super) mod states;
mod table;

use std::cell::Cell;

use self::heap::{Heap, Items, Object};
use self::stack::{Frame, Stack};
use self::states::Shape;
use super::code::{Code, Kind, Program, Value};
use super::compile::Known;
use super::source::Source;
use crate::engine::explain::brief;
use crate::theory::{Budget, Error, ErrorKind, Flow, Result, Stop};

/// The steps between two looks at the clock.
const FUEL: i64 = 1 << 16;

/// How many of those it takes to run as long as translation to machine code does.
#[cfg(feature = "native")]
const WARM: u32 = 16;

#[derive(Default)]
struct Fuel {
    left: Cell<i64>,
    refills: Cell<u32>,
}

impl Fuel {
    fn refill(&self, budget: &Budget) -> Result<()> {
        self.left.set(FUEL);
        self.refills.set(self.refills.get().saturating_add(1));
        budget.check()
    }
}

/// Known values by the index of their state, and where to note that a move reaches one. Native code marks the moves
/// that it can, and hands the host only the others.
pub(super) struct Marks<'a> {
    pub(super) values: &'a [u32],
    pub(super) reached: &'a [Cell<u32>],
    pub(super) stamp: u32,
}

/// How `moves` is run.
#[derive(Default)]
enum Tier {
    /// By the interpreter, until that has taken long enough to be worth translating.
    #[default]
    Cold,
    #[cfg(feature = "native")]
    Interpreted,
    #[cfg(feature = "native")]
    Native(Box<native::Native>),
}

impl Tier {
    #[inline]
    #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "the interpreter marks nothing"))]
    fn finish(&mut self, run: &mut Run<'_>, marks: Option<&Marks<'_>>) -> Result<()> {
        #[cfg(feature = "native")]
        {
            if matches!(self, Self::Cold) && run.fuel.refills.get() >= WARM {
                let frame = &run.stack.top;
                let native = native::Native::new(&run.program.codes[frame.code as usize], &frame.registers, run.shape);
                *self = native.map_or(Self::Interpreted, |native| Self::Native(Box::new(native)));
            }
            if let Self::Native(native) = self {
                return native.finish(run, marks);
            }
        }
        run.finish().map(drop)
    }
}

/// Whoever asked for the moves.
pub(super) trait Host {
    fn budget(&self) -> &Budget;

    /// Receives some whole moves, encoded as [`states`] describes.
    fn take(&mut self, moves: &[i64]) -> Flow;
}

/// The host of a call that makes no moves.
impl Host for &Budget {
    fn budget(&self) -> &Budget {
        self
    }

    fn take(&mut self, _: &[i64]) -> Flow {
        Ok(())
    }
}

/// A rule whose module has run.
pub(super) struct Machine {
    pub(super) source: Source,
    pub(super) program: Program,
    pub(super) shape: Shape,
    /// The function `moves`, and the code of its emitting variant.
    emitter: (Value, u32),
    heap: Heap,
    stack: Stack,
    output: Vec<i64>,
    fuel: Fuel,
    tier: Tier,
}

/// The machine during one call from outside.
struct Run<'a> {
    program: &'a Program,
    shape: Shape,
    heap: &'a mut Heap,
    stack: &'a mut Stack,
    output: &'a mut Vec<i64>,
    host: &'a mut dyn Host,
    fuel: &'a Fuel,
    /// The most bytes of the heap and the stack together.
    room: usize,
    /// Why the host wants no more moves.
    stopped: Option<Stop>,
}

impl Machine {
    /// Runs the modules of `program`.
    pub(super) fn new(source: Source, program: Program, budget: &Budget) -> Result<Self> {
        let (heap, modules) = (Heap::new(program.globals.len()), program.modules.clone());
        let (shape, emitter, stack) = (Shape::default(), (Value::None, 0), Stack::default());
        let mut machine = Self {
            source,
            program,
            shape,
            emitter,
            heap,
            stack,
            output: Vec::new(),
            fuel: Fuel::default(),
            tier: Tier::Cold,
        };
        for module in modules {
            let result =
                machine.run(&mut &*budget, |run| run.enter(module, Value::None, &[]).and_then(|()| run.finish()));
            result.map_err(|error| machine.locate(error, None))?;
        }
        // Callers keep functions such as `moves`, which must stay alive even if the rule rebinds their names.
        let functions = machine.heap.globals.iter().copied().filter(|&value| machine.function(value).is_some());
        let functions: Vec<Value> = functions.collect();
        machine.heap.globals.extend(functions);
        Ok(machine)
    }

    #[inline]
    fn run<T>(&mut self, host: &mut dyn Host, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
        self.output.clear();
        work(&mut Run {
            program: &self.program,
            shape: self.shape,
            heap: &mut self.heap,
            stack: &mut self.stack,
            output: &mut self.output,
            room: usize::try_from(host.budget().bytes()).unwrap_or(usize::MAX).min(isize::MAX as usize),
            host,
            fuel: &self.fuel,
            stopped: None,
        })
    }

    /// The value of a global of the file, if it has one.
    pub(super) fn global(&self, name: &str) -> Option<Value> {
        Some(self.heap.globals[self.program.slot(name)?]).filter(|&value| value != Value::Unset)
    }

    /// The code of a function that the file defines, and how many positional arguments it needs.
    pub(super) fn function(&self, value: Value) -> Option<(u32, &Code, usize)> {
        let Some(Object::Function { code: index, values }) = self.heap.get(value) else { return None };
        let code = &self.program.codes[*index as usize];
        let needed = values[..code.positional].iter().filter(|&&default| default == Value::Unset).count();
        (!code.is_library).then_some((*index, code, needed))
    }

    /// The parameters of a function that only a keyword reaches and that have no default.
    pub(super) fn required_keywords(&self, function: Value) -> impl Iterator<Item = &str> {
        let found = self.heap.get(function).and_then(|object| match object {
            Object::Function { code, values } => Some((&self.program.codes[*code as usize], values)),
            _ => None,
        });
        let parameters =
            found.into_iter().flat_map(|(code, values)| code.parameters.iter().zip(values).skip(code.positional));
        parameters.filter(|(_, default)| **default == Value::Unset).map(|(name, _)| name.as_str())
    }

    /// What each global holds now.
    pub(super) fn known(&self) -> Vec<Known> {
        let integer = |item: &Value| if let Value::Int(integer) = *item { Some(integer) } else { None };
        let known = |&value: &Value| match (value, self.heap.get(value)) {
            (Value::Int(integer), _) => Known::Int(integer),
            (_, Some(Object::Sequence(Kind::Tuple, items))) if items.len() <= 4096 => {
                items.iter().map(integer).collect::<Option<_>>().map_or(Known::Nothing, Known::Table)
            }
            (_, Some(&Object::Function { code, .. })) => Known::Function(code),
            _ => Known::Nothing,
        };
        self.heap.globals.iter().map(known).collect()
    }

    /// Takes the program from the second stage of compilation, in which `code` emits the moves of `function`.
    pub(super) fn set_emitter(&mut self, program: Program, function: Value, code: u32, shape: Shape) {
        (self.program, self.emitter, self.shape) = (program, (function, code), shape);
    }

    /// Calls a function on integers, and hands its result to `read`.
    fn call<T>(
        &mut self,
        function: Value,
        numbers: &[i64],
        budget: &Budget,
        read: impl FnOnce(&mut Run<'_>, Value) -> Result<T>,
    ) -> Result<T> {
        let index = self.function(function).map_or(0, |function| function.0);
        let result = self.run(&mut &*budget, |run| {
            run.enter(index, function, &numbers.iter().copied().map(Value::Int).collect::<Items>())?;
            let value = run.finish()?;
            read(run, value)
        });
        result.map_err(|error| self.locate(error, Some((index, numbers))))
    }

    pub(super) fn holds(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<bool> {
        self.call(function, numbers, budget, |run, value| Ok(run.truth(value)))
    }

    pub(super) fn integer(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<i64> {
        self.call(function, numbers, budget, |run, value| run.integer(value))
    }

    /// The encoded position that a function returns.
    pub(super) fn position(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<&[i64]> {
        self.call(function, numbers, budget, |run, value| {
            run.output.push(0);
            run.emit_whole(0, value, 0)?;
            let sum = || Error::input("`start` must give one position").with_hint("return an integer or a tuple");
            if run.output[0] == 1 { Ok(()) } else { Err(sum()) }
        })?;
        Ok(&self.output[if self.shape.fixed { 1 } else { 2 }..])
    }

    /// Hands `host` the moves from an encoded position.
    pub(super) fn moves(
        &mut self,
        position: &[i64],
        player: u8,
        host: &mut dyn Host,
        marks: Option<&Marks<'_>>,
    ) -> Flow {
        let ((function, code), mut tier) = (self.emitter, std::mem::take(&mut self.tier));
        let (result, stopped) = self.run(host, |run| {
            let result = run.enter_position(code, function, position, player);
            (result.and_then(|()| tier.finish(run, marks)).and_then(|()| run.flush()), run.stopped.take())
        });
        self.tier = tier;
        match (result, stopped) {
            (_, Some(stop)) => Err(stop),
            (result, None) => Ok(result.map_err(|error| self.locate(error, Some((code, position))))?),
        }
    }

    /// Settles how `moves` is run, so that tests can compare the two ways.
    #[cfg(all(test, feature = "native"))]
    pub(super) fn with_tier(mut self, native: bool) -> Self {
        self.fuel.refills.set(WARM);
        self.tier = if native { Tier::Cold } else { Tier::Interpreted };
        self
    }

    #[cfg(all(test, feature = "native"))]
    pub(super) fn is_native(&self) -> bool {
        matches!(self.tier, Tier::Native(_))
    }

    /// Adds to an error the line of the rule that was running, and the call that it was part of.
    #[cold]
    fn locate(&mut self, error: Error, call: Option<(u32, &[i64])>) -> Error {
        let frames = self.stack.callers.iter().chain([&self.stack.top]).rev();
        let frames = frames.map(|frame| (&self.program.codes[frame.code as usize], frame.next as usize));
        let span = { frames }
            .find(|(code, _)| !code.is_library)
            .map(|(code, next)| next.checked_sub(1).map_or(code.span, |last| code.spans[last]));
        let span = span.unwrap_or_default();
        self.stack.start(Frame::default());
        let call = call.map(|(code, words)| {
            let numbers: Vec<String> = states::integers(words).take(100).map(|number| number.to_string()).collect();
            format!("{}({})", self.program.codes[code as usize].name, brief(&numbers.join(", ")))
        });
        if error.kind() != ErrorKind::Input {
            let call = call.map_or_else(String::new, |call| format!(", in {call}"));
            return error.after(format_args!("the rule was at {}{call}", self.source.place(span)));
        }
        let located =
            self.source.error(span, call.map_or_else(|| error.to_string(), |call| format!("in {call}: {error}")));
        located.with_advice_of(&error)
    }
}

impl Run<'_> {
    /// Makes a call of `function` the first frame.
    #[inline]
    fn enter(&mut self, code: u32, function: Value, arguments: &[Value]) -> Result<()> {
        self.stack.start(Frame { code, ..Frame::default() });
        self.stack.top = self.frame_of(code, function, arguments, &[])?;
        self.spend(self.stack.top.registers.len())
    }

    /// The same for an encoded position. Many rules do little more for a position than this, so the usual case
    /// skips the binding of arguments.
    #[inline]
    fn enter_position(&mut self, index: u32, function: Value, position: &[i64], player: u8) -> Result<()> {
        let code = &*self.program.codes[index as usize];
        let player = self.program.features.partizan.then_some(Value::Int(player.into()));
        let count = position.len() + usize::from(player.is_some());
        let is_plain = self.shape.fixed && code.parameters.len() == count && code.captures.is_empty();
        if !is_plain || !self.stack.callers.is_empty() {
            let arguments = self.decode(position)?;
            self.stack.start(Frame { code: index, ..Frame::default() });
            let keywords = player.map(|player| ("player", player));
            self.stack.top = self.frame_of(index, function, &arguments, keywords.as_slice())?;
            return self.spend(self.stack.top.registers.len());
        }
        let top = &mut self.stack.top;
        (top.code, top.next) = (index, 0);
        top.registers.clear();
        top.registers.extend_from_slice(&code.registers);
        top.registers.iter_mut().zip(position).for_each(|(register, &number)| *register = Value::Int(number));
        if let Some(player) = player {
            top.registers[position.len()] = player;
        }
        self.spend(code.registers.len())
    }

    /// Counts steps of a few nanoseconds against the time.
    #[inline]
    fn spend(&self, steps: usize) -> Result<()> {
        let left = self.fuel.left.get().saturating_sub_unsigned(steps as u64);
        self.fuel.left.set(left);
        if left >= 0 { Ok(()) } else { self.fuel.refill(self.host.budget()) }
    }

    /// Fails unless `count` things of `size` bytes fit beside what is there.
    #[inline]
    fn fit(&self, count: usize, size: usize) -> Result<()> {
        if count.saturating_mul(size).saturating_add(self.heap.bytes + self.stack.bytes) <= self.room {
            return Ok(());
        }
        let what = "the rule's own data";
        self.host.budget().fit(u64::MAX, what).and(Err(Error::new(ErrorKind::Memory, format!("{what} is too large"))))
    }

    /// The same, and counts the time to write them.
    #[inline]
    fn afford(&self, count: usize, size: usize) -> Result<()> {
        self.fit(count, size).and_then(|()| self.spend(count))
    }

    /// The same, for things that stay in the heap.
    #[inline]
    fn reserve(&mut self, count: usize, size: usize) -> Result<()> {
        self.afford(count, size)?;
        self.heap.bytes += count * size;
        Ok(())
    }

    #[inline]
    fn allocate(&mut self, object: Object) -> Result<Value> {
        self.reserve(object.bytes() / 8, 8)?;
        Ok(Value::Object(self.heap.insert(object)))
    }
}
