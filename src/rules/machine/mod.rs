//! The register machine. It has no instruction that reaches outside itself, it never recurses on behalf of a
//! rule, and it counts its time and memory against the budget.

mod builtins;
mod calls;
mod compare;
mod console;
mod data;
mod deque;
mod dictionaries;
mod display;
mod formatting;
mod heap;
mod host;
mod interpreter;
mod iteration;
#[cfg(feature = "native")]
mod native;
mod operators;
mod ordering;
mod pool;
mod quick;
mod run;
mod sequences;
mod session;
mod sets;
mod stack;
pub(super) mod states;
mod strings;
mod table;
#[cfg(feature = "native")]
mod tier;
#[cfg(feature = "native")]
mod typing;
mod watch;
mod work;

use self::heap::{Heap, Object};
pub(super) use self::host::Host;
use self::host::Marks;
use self::run::{Fuel, Run};
pub(super) use self::session::Event;
use self::session::Session;
use self::stack::{Frame, Stack};
pub(super) use self::watch::Watch;
pub(crate) use self::work::Work;
use super::code::{Code, Kind, Known, Program, Value};
use super::datum::Datum;
use super::encoding::{self, Shape};
use super::hints::Suspicion;
use super::source::Source;
use crate::engine::explain::brief;
use crate::theory::{Budget, Error, ErrorKind, Flow, Result};

/// A rule whose module has run.
pub(super) struct Machine {
    pub(super) source: Source,
    pub(super) program: Program,
    pub(super) shape: Shape,
    /// The function `moves`, and the code of its emitting variant.
    emitter: (Value, u32),
    heap: Heap,
    stack: Stack,
    session: Session,
    /// What to advise if `moves` fails, where its text suggests a misunderstanding.
    pub(super) suspicion: Option<Suspicion>,
    output: Vec<i64>,
    fuel: Fuel,
    #[cfg(feature = "native")]
    tier: tier::Tier,
    met_structure: bool,
    /// Changes whenever the globals may have.
    pub(super) constants_version: u64,
}

impl Machine {
    /// Runs the modules of `program`.
    pub(super) fn new(source: Source, program: Program, budget: &Budget) -> Result<Self> {
        let (heap, modules) = (Heap::new(&program), program.modules.clone());
        let (shape, emitter, stack) = (Shape::default(), (Value::None, 0), Stack::default());
        let mut machine = Self {
            source,
            program,
            shape,
            emitter,
            heap,
            stack,
            session: Session::default(),
            suspicion: None,
            output: Vec::new(),
            fuel: Fuel::default(),
            #[cfg(feature = "native")]
            tier: tier::Tier::default(),
            met_structure: false,
            constants_version: 0,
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
            callback: self.source.callback.as_ref(),
            shape: self.shape,
            heap: &mut self.heap,
            stack: &mut self.stack,
            parked: &self.session.parked,
            output: &mut self.output,
            room: usize::try_from(host.budget().bytes()).unwrap_or(usize::MAX).min(isize::MAX as usize),
            host,
            fuel: &self.fuel,
            stopped: None,
            met_structure: &mut self.met_structure,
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

    /// The globals that are integers, and the lengths of those that are sequences.
    pub(super) fn global_integers(&self) -> impl Iterator<Item = i64> {
        self.heap.globals.iter().filter_map(|&value| match (value, self.heap.get(value)) {
            (Value::Int(integer), _) => Some(integer),
            (_, Some(Object::Sequence(_, items))) => Some(items.len() as i64),
            _ => None,
        })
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

    /// Lets positions hold anything from now on. Those that were encoded before are void.
    pub(super) fn widen(&mut self) {
        (self.shape.fixed, self.met_structure) = (false, false);
        #[cfg(feature = "native")]
        drop(std::mem::take(&mut self.tier));
    }

    /// Whether a call has failed only because a position of fixed width held more than integers.
    pub(super) fn met_structure(&self) -> bool {
        self.met_structure
    }

    /// Calls a function on a position of no fixed width, and hands its result to `read`.
    fn call<T>(
        &mut self,
        function: Value,
        numbers: &[i64],
        budget: &Budget,
        read: impl FnOnce(&mut Run<'_>, Value) -> Result<T>,
    ) -> Result<T> {
        let index = self.function(function).map_or(0, |function| function.0);
        let result = self.run(&mut &*budget, |run| {
            let arguments = run.decode(numbers, false)?;
            run.enter(index, function, &arguments)?;
            let value = run.finish()?;
            read(run, value)
        });
        result.map_err(|error| self.locate(error, Some((index, numbers))))
    }

    pub(super) fn holds(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<bool> {
        self.call(function, numbers, budget, |run, value| Ok(run.truth(value)))
    }

    pub(super) fn integer(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<i64> {
        let mut words = Vec::new();
        let escapes = numbers.contains(&encoding::ESCAPE);
        if escapes {
            numbers.iter().for_each(|&number| encoding::encode(&Datum::Int(number), &mut words));
        }
        self.call(function, if escapes { &words } else { numbers }, budget, |run, value| run.integer(value))
    }

    /// The position that a function returns, in the encoding of no fixed width.
    pub(super) fn position(&mut self, function: Value, numbers: &[i64], budget: &Budget) -> Result<&[i64]> {
        self.call(function, numbers, budget, |run, value| {
            run.shape.fixed = false;
            run.output.push(0);
            run.emit_whole(0, value, 0)?;
            let sum = || Error::input("`start` must give one position").with_hint("return an integer or a tuple");
            if run.output[0] == 1 { Ok(()) } else { Err(sum()) }
        })?;
        Ok(&self.output[2..])
    }

    /// Hands `host` the moves from an encoded position, in any order and perhaps some of them twice.
    #[inline]
    #[cfg_attr(not(feature = "native"), expect(unused_variables, reason = "the interpreter marks nothing"))]
    pub(super) fn moves(
        &mut self,
        position: &[i64],
        player: u8,
        host: &mut dyn Host,
        marks: Option<&Marks<'_>>,
    ) -> Flow {
        #[cfg(feature = "native")]
        if let Some(flow) = self.compiled_moves(position, player, host, marks) {
            return flow;
        }
        self.interpreted_moves(position, player, host)
    }

    /// The same, each as often as the rule yields it and in its order.
    #[inline(never)]
    pub(super) fn interpreted_moves(&mut self, position: &[i64], player: u8, host: &mut dyn Host) -> Flow {
        let (function, code) = self.emitter;
        let (result, stopped) = self.run(host, |run| {
            let result = run.enter_position(code, function, position, player);
            (result.and_then(|()| run.finish().map(drop)).and_then(|()| run.flush()), run.stopped.take())
        });
        match (result, stopped) {
            (_, Some(stop)) => Err(stop),
            (result, None) => Ok(result.map_err(|error| self.locate(error, Some((code, position))))?),
        }
    }

    /// Without the compiler every rule is interpreted, and no line is to blame.
    #[cfg(not(feature = "native"))]
    pub(super) fn why_interpreted(&mut self, _: &Budget) -> Option<String> {
        None
    }

    /// Adds to an error the line of the rule that was running, and the call that it was part of.
    #[cold]
    fn locate(&mut self, error: Error, call: Option<(u32, &[i64])>) -> Error {
        let span = self.stack.span(&self.program);
        self.stack.start(Frame::default());
        let fields = call.map(|(_, words)| encoding::decode(words)).unwrap_or_default();
        let is_moves = call.is_some_and(|(code, _)| code == self.emitter.1);
        let call = call.map(|(code, _)| {
            let shown: Vec<String> = fields.iter().take(100).map(Datum::to_string).collect();
            format!("{}({})", self.program.codes[code as usize].name, brief(&shown.join(", ")))
        });
        if error.kind() != ErrorKind::Input {
            let call = call.map_or_else(String::new, |call| format!(", in {call}"));
            return error.after(format_args!("the rule was at {}{call}", self.source.place(span)));
        }
        let located =
            self.source.error(span, call.map_or_else(|| error.to_string(), |call| format!("in {call}: {error}")));
        match self.suspicion.filter(|_| is_moves).and_then(|suspicion| suspicion.hint(&fields)) {
            Some(hint) => located.with_hint(hint),
            None => located.with_advice_of(&error),
        }
    }
}
