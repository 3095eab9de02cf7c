//! Runs `main`, which stops at each question so that the same machine can run the rule, and keeps the globals in step
//! with `constants(...)`.

use super::Machine;
use super::heap::Object;
use super::interpreter::Halt;
use super::run::Run;
use super::stack::{Frame, Stack};
use crate::rules::code::{Kind, Value};
use crate::rules::encoding::Shape;
use crate::rules::library::Request;
use crate::rules::plan::{Globals, bit_of};
use crate::rules::question::{Answer, Question, QuestionKind};
use crate::rules::readers::{Failure, Readers};
use crate::theory::datum::Datum;
use crate::theory::{Budget, Error, Outcome, Result};

/// Why `main` has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Event {
    Ended,
    Asked,
}

/// The first of the heap's kept values are those that `constants` has given, in the order of the plan, and the last
/// is `moves`.
#[derive(Default)]
pub(super) struct Session {
    pub(super) parked: Stack,
    /// The globals that have changed since the module gave them their values.
    changed: Globals,
    /// The globals to which the module gives no value, once `main` has been run.
    unbound: Option<Vec<usize>>,
    /// The places of the given constants, in the order in which they were first given.
    order: Vec<usize>,
    printed: String,
}

/// What stops the loop over the instructions of `main`.
enum Stop {
    Event(Event),
    /// These constants have new values.
    Constants(Globals),
}

impl Machine {
    /// Gives the globals their first values again, and prepares a call of `main`.
    pub(in crate::rules) fn begin_main(&mut self, budget: &Budget) -> Result<()> {
        self.prepare_session();
        let plan = &self.program.plan;
        let given = self.session.order.drain(..).fold(0, |given, place| {
            self.heap.kept[place] = Value::Unset;
            given | 1 << bit_of(plan.settable[place].slot)
        });
        if given | self.session.changed | (self.heap.touched & !1) != 0 {
            self.session.unbound.iter().flatten().for_each(|&slot| self.heap.globals[slot] = Value::Unset);
            self.rerun_module(given, budget)?;
        }
        let main = self.global("main").unwrap_or(Value::None);
        let code = self.function(main).map_or(0, |function| function.0);
        self.in_main(budget, |run| Ok(run.enter(code, main, &[])?)).map_err(Failure::into_error)
    }

    fn prepare_session(&mut self) {
        if self.session.unbound.is_none() {
            let slots = self.program.library_globals..self.program.globals.len();
            self.session.unbound = Some(slots.filter(|&slot| self.heap.globals[slot] == Value::Unset).collect());
            self.session.parked.is_main = true;
            self.heap.kept = vec![Value::Unset; self.program.plan.settable.len() + 1];
            self.heap.touched = 0;
            self.claim(Globals::MAX);
        }
    }

    /// Runs `work` on the calls of `main`.
    fn in_main<T>(
        &mut self,
        budget: &Budget,
        work: impl FnOnce(&mut Run<'_>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        std::mem::swap(&mut self.stack, &mut self.session.parked);
        let result = self.run(&mut &*budget, work).map_err(|failure| match failure {
            Failure::Other(error) => Failure::Other(self.locate(error, None)),
            _ => failure,
        });
        std::mem::swap(&mut self.stack, &mut self.session.parked);
        result
    }

    /// Runs `main` to its end, or until it has put its next question in `question`. `answer` is that to the last one.
    pub(in crate::rules) fn resume_main(
        &mut self,
        readers: &mut dyn Readers,
        mut answer: Option<Answer>,
        (named, question): (Shape, &mut Question),
        budget: &Budget,
    ) -> Result<Event, Failure> {
        // What the rule itself changes, such as a memo of its own, leaves its answers as they are.
        self.session.changed |= std::mem::take(&mut self.heap.touched) & !1;
        loop {
            let (mut printed, mut order) =
                (std::mem::take(&mut self.session.printed), std::mem::take(&mut self.session.order));
            let stop = self.in_main(budget, |run| {
                if let Some(answer) = answer.take() {
                    let value = run.answer_value(question.kind, answer)?;
                    run.set(run.stack.result, value);
                }
                run.main(readers, (named, &mut *question), &mut printed, &mut order)
            });
            (self.session.printed, self.session.order) = (printed, order);
            match stop? {
                Stop::Constants(given) => self.rerun_module(given, budget)?,
                Stop::Event(event) => {
                    let touched = std::mem::take(&mut self.heap.touched) & !1;
                    self.session.changed |= touched;
                    if touched & self.program.plan.of_rule != 0 {
                        self.claim(touched & self.program.plan.of_rule);
                        self.constants_version += 1;
                    }
                    return Ok(event);
                }
            }
        }
    }

    fn claim(&mut self, globals: Globals) {
        for slot in self.program.library_globals..self.program.globals.len() {
            if globals >> bit_of(slot) & 1 == 1 {
                self.heap.claim(slot, self.program.plan.of_rule);
            }
        }
    }

    /// Runs those statements of the module again that depend on the constants `given`, or on what has changed.
    fn rerun_module(&mut self, given: Globals, budget: &Budget) -> Result<()> {
        let changed = self.session.changed | (self.heap.touched & !1);
        let outdated = self.program.plan.outdated(given, changed);
        // If the module fails, the next run starts by making all this again.
        self.session.changed = outdated;
        self.constants_version += 1;
        let module = self.program.modules.last().copied().unwrap_or_default();
        let result = self.run(&mut &*budget, |run| {
            run.enter(module, Value::None, &[])?;
            let plan = &run.program.plan;
            plan.steps.iter().for_each(|step| run.set(step.guard, step.is_among(outdated).into()));
            for (place, settable) in plan.settable.iter().enumerate() {
                let value = run.heap.kept[place];
                if value != Value::Unset {
                    run.heap.globals[settable.slot] = value;
                    run.set(settable.is_given, true.into());
                    run.set(settable.value, value);
                }
            }
            run.finish()
        });
        result.map_err(|error| self.locate(error, None))?;
        self.claim(outdated);
        (self.session.changed, self.heap.touched) = (0, 0);
        self.follow_moves()
    }

    /// Takes the new `moves` that the module has made, which may have other defaults and captures.
    fn follow_moves(&mut self) -> Result<()> {
        let moves = self.global("moves").filter(|&moves| moves != self.emitter.0);
        let code = |function| self.function(function).map(|found| found.0);
        let (Some(moves), Some(old)) = (moves, code(self.emitter.0)) else { return Ok(()) };
        if code(moves) != Some(old) {
            let span = self.program.codes[old as usize].span;
            let error = self.source.error(span, "the constants make `moves` another function");
            return Err(error.with_hint("define it once, and test the constants within it"));
        }
        self.emitter.0 = moves;
        self.heap.kept.last_mut().into_iter().for_each(|kept| *kept = moves);
        Ok(())
    }

    /// Does what `constants(...)` does.
    pub(in crate::rules) fn set_constants(&mut self, values: &[(String, Datum)], budget: &Budget) -> Result<()> {
        self.prepare_session();
        let mut order = std::mem::take(&mut self.session.order);
        let given = self.run(&mut &*budget, |run| {
            let mut arguments = Vec::new();
            for (name, datum) in values {
                let program = run.program;
                let place = program.plan.settable.iter().position(|settable| program.globals[settable.slot] == *name);
                let place = place.ok_or_else(|| Error::input(format!("`main` does not set the constant {name}")))?;
                arguments.extend([Value::Int(place as i64), run.value(datum)?]);
            }
            run.give(&arguments, &mut order)
        });
        self.session.order = order;
        match given? {
            0 => Ok(()),
            given => self.rerun_module(given, budget),
        }
    }

    /// All that `constants` has set in this run, in the order of first mention.
    pub(in crate::rules) fn constants(&mut self, budget: &Budget) -> Result<Vec<(String, Datum)>> {
        let order = self.session.order.clone();
        self.run(&mut &*budget, |run| {
            let constant = |place: usize| {
                let name = run.program.globals[run.program.plan.settable[place].slot].clone();
                Ok((name, run.datum(run.heap.kept[place], 0)?))
            };
            order.into_iter().map(constant).collect()
        })
    }

    /// A copy of a global of the file, if it holds plain data.
    pub(in crate::rules) fn global_datum(&mut self, name: &str) -> Option<Datum> {
        let value = self.global(name)?;
        self.run(&mut &Budget::default(), |run| run.datum(value, 0).ok())
    }

    /// What `moves` yields for a position of no fixed width, in its order.
    pub(in crate::rules) fn yielded(&mut self, position: &[i64], player: u8, budget: &Budget) -> Result<Vec<Datum>> {
        let (function, emitter) = self.emitter;
        let code = self.function(function).map_or(0, |function| function.0);
        let result = self.run(&mut &*budget, |run| {
            run.shape.fixed = false;
            run.enter_position(code, function, position, player)?;
            let mut moves = Vec::new();
            if !run.program.codes[code as usize].is_generator {
                let all = run.finish()?;
                // The prelude's `list` runs a generator that was returned.
                let list =
                    run.program.library_slot("_list").map_or(Value::None, |slot| run.heap.globals[slot as usize]);
                let all = run.call_first(list, &[all])?;
                return run
                    .for_each(all, |run, item| run.yielded_move(item).map(|item| moves.push(item)))
                    .map(|()| moves);
            }
            while let Halt::Yielded(item) = run.interpret()? {
                moves.push(run.yielded_move(item)?);
            }
            Ok(moves)
        });
        result.map_err(|error| self.locate(error, Some((emitter, position))))
    }
}

impl Run<'_> {
    /// Runs a function as the first frame.
    fn call_first(&mut self, function: Value, arguments: &[Value]) -> Result<Value> {
        let Some(&Object::Function { code, .. }) = self.heap.get(function) else {
            return Err(self.expected("a function", function));
        };
        self.enter(code, function, arguments).and_then(|()| self.finish())
    }

    /// A copy of a move, which is refused as the search would refuse it.
    fn yielded_move(&mut self, item: Value) -> Result<Datum> {
        self.output.clear();
        self.output.push(0);
        self.emit_move(0, item)?;
        self.datum(item, 0)
    }

    fn answer_value(&mut self, kind: QuestionKind, answer: Answer) -> Result<Value> {
        match answer {
            Answer::Outcome(outcome) if kind == QuestionKind::Wins => Ok((outcome == Outcome::Win).into()),
            Answer::Outcome(outcome) => Ok(outcome.into()),
            Answer::Number(number) => Ok(Value::Int(number)),
            Answer::Moves(moves) => {
                let moves = moves.iter().map(|item| self.value(item)).collect::<Result<_>>()?;
                self.sequence(Kind::List, moves)
            }
        }
    }

    /// Keeps a copy of each value of a constant that differs from the one before, and gives those constants.
    fn give(&mut self, arguments: &[Value], order: &mut Vec<usize>) -> Result<Globals> {
        let mut given = 0;
        for &[place, value] in arguments.as_chunks::<2>().0 {
            let place = self.integer(place)? as usize;
            let old = self.heap.kept[place];
            if !self.equal(old, value, 0)? {
                self.heap.kept[place] = self.deep_copy(value)?;
                order.extend((old == Value::Unset).then_some(place));
                given |= 1 << bit_of(self.program.plan.settable[place].slot);
            }
        }
        Ok(given)
    }

    fn main(
        &mut self,
        readers: &mut dyn Readers,
        (named, question): (Shape, &mut Question),
        printed: &mut String,
        order: &mut Vec<usize>,
    ) -> Result<Stop, Failure> {
        while let Some(request) = self.interpret().map(|_| self.stack.request.take())? {
            let arguments = std::mem::take(&mut self.stack.arguments);
            let (result, stop) = match request {
                Request::Ask(kind) => {
                    self.ask(kind, &arguments, named, question)?;
                    (Value::None, Some(Stop::Event(Event::Asked)))
                }
                Request::Constants => {
                    (Value::None, Some(self.give(&arguments, order)?).filter(|&given| given != 0).map(Stop::Constants))
                }
                Request::Print | Request::Write => {
                    printed.clear();
                    let result = self.print(&arguments, printed)?;
                    readers.print(printed).map_err(|error| Failure::Reader(self.site(), error))?;
                    (result, None)
                }
                Request::Exit if matches!(arguments[0], Value::Unset | Value::None | Value::Int(0)) => break,
                Request::Exit => return Err(Error::input("`main` gave up here").into()),
                Request::FailedAssert => {
                    readers.failed_assert(self.site()).map_err(|error| Failure::Assertion(self.site(), error))?;
                    continue;
                }
                _ => (self.read(request, &arguments, readers)?, None),
            };
            self.stack.arguments = arguments;
            self.set(self.stack.result, result);
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
        self.stack.start(Frame::default());
        Ok(Stop::Event(Event::Ended))
    }
}
