//! Runs register code.

use super::heap::{Items, Object};
use super::run::{Arguments, Run};
use super::stack::Link;
use crate::rules::code::{Address, Binary, FAILED_ASSERT, Instruction, Kind, Register, Value};
use crate::rules::library::{Helper, Request};
use crate::text::{plural, quoted};
use crate::theory::{Error, Result};

fn unassigned() -> Error {
    Error::input("this variable has no value yet")
        .with_hint("assign it on every path to here; to change a variable of the file, declare it `global`")
}

/// Why the interpreter has stopped.
pub(super) enum Halt {
    Returned(Value),
    Yielded(Value),
    Requested,
}

impl Run<'_> {
    #[inline]
    pub(super) fn get(&self, register: Register) -> Value {
        self.stack.top.registers[register as usize]
    }

    #[inline]
    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.stack.top.registers[register as usize] = value;
    }

    #[inline(always)]
    pub(super) fn values(&self, registers: &[Register]) -> Arguments {
        if registers.len() > 4 {
            return Arguments::from_vec(registers.iter().map(|&register| self.get(register)).collect());
        }
        let value = |place: usize| registers.get(place).map_or(Value::Unset, |&register| self.get(register));
        Arguments::from_buf_and_len([value(0), value(1), value(2), value(3)], registers.len())
    }

    #[inline(always)]
    fn gathered(&self, registers: &[Register]) -> Items {
        self.heap.collected(registers.iter().map(|&register| self.get(register)))
    }

    /// Runs the first frame until it returns.
    #[inline]
    pub(super) fn finish(&mut self) -> Result<Value> {
        match self.interpret()? {
            Halt::Returned(value) => Ok(value),
            Halt::Yielded(_) | Halt::Requested => unreachable!("the frame is neither a generator's nor that of `main`"),
        }
    }

    /// Runs until the first frame returns or yields, or `main` makes a request.
    pub(super) fn interpret(&mut self) -> Result<Halt> {
        loop {
            match self.quick_instructions() {
                Instruction::Return { from } if self.stack.callers.is_empty() => {
                    return Ok(Halt::Returned(self.get(*from)));
                }
                Instruction::Yield { from } if self.stack.callers.is_empty() => {
                    return Ok(Halt::Yielded(self.get(*from)));
                }
                instruction => self.execute(instruction)?,
            }
            if self.stack.request.is_some() {
                return Ok(Halt::Requested);
            }
        }
    }

    #[cold]
    fn collect(&mut self) -> Result<()> {
        let roots = self.stack.roots().chain(self.parked.roots());
        let work = self.heap.collect(roots, self.room.saturating_sub(self.stack.bytes));
        self.fuel.counters.note_bytes(self.heap.bytes);
        self.spend(work)
    }

    /// Runs one instruction of any kind.
    #[inline(always)]
    pub(super) fn execute(&mut self, instruction: &Instruction) -> Result<()> {
        // Between instructions every object in use is in a register.
        if self.heap.bytes > self.heap.threshold {
            self.collect()?;
        }
        let (to, value) = match *instruction {
            Instruction::Move { to, from } => (to, self.get(from)),
            Instruction::Pick { to, index, ref table } => {
                (to, Value::Int(table[self.integer(self.get(index))? as usize]))
            }
            Instruction::Unary { operator, to, from } => (to, self.unary(operator, self.get(from))?),
            Instruction::Binary { operator, in_place, to, left, right } => {
                let (left, right) = (self.get(left), self.get(right));
                if in_place && operator == Binary::Add && self.is_running(right) {
                    return self.delegate(Helper::Concatenate, &[left, right], to);
                }
                match (operator, self.heap.get(left), self.heap.get(right)) {
                    (
                        Binary::Add,
                        Some(&Object::Sequence(kind @ (Kind::Tuple | Kind::Text), _)),
                        Some(&Object::Sequence(other, _)),
                    ) if kind == other => (to, self.concatenation(kind, left, right)?),
                    (Binary::Equal, Some(Object::Sequence(..)), _) => (to, self.equal(left, right, 0)?.into()),
                    _ => (to, self.binary(operator, in_place, left, right)?),
                }
            }
            Instruction::Contains { to, item, container } => {
                let (container, item) = (self.get(container), self.get(item));
                if self.is_lazy(container) {
                    return self.delegate(Helper::Contains, &[container, item], to);
                }
                (to, self.contains(container, item)?.into())
            }
            Instruction::LoadGlobal { to, slot } => match self.heap.globals[slot as usize] {
                Value::Unset => {
                    let message = format!("{} has no value yet", quoted(&self.program.globals[slot as usize]));
                    return Err(Error::input(message).with_hint("define it above the line that needs it"));
                }
                value => (to, value),
            },
            Instruction::NewCell { to, from } => (to, self.allocate(Object::Cell(self.get(from)))?),
            Instruction::LoadCell { to, cell } => match self.heap.get(self.get(cell)) {
                Some(&Object::Cell(value)) if value != Value::Unset => (to, value),
                _ => return Err(unassigned()),
            },
            Instruction::Build { kind, to, ref items } => (to, self.sequence(kind, self.gathered(items))?),
            Instruction::Slice { to, container, bounds } => {
                (to, self.slice(self.get(container), bounds.map(|bound| self.get(bound)))?)
            }
            Instruction::Function { to, code, ref values } => {
                (to, self.allocate(Object::Function { code, values: self.gathered(values) })?)
            }
            _ => return self.act(instruction),
        };
        self.set(to, value);
        Ok(())
    }

    /// Runs an instruction that has no single result.
    #[inline(always)]
    fn act(&mut self, instruction: &Instruction) -> Result<()> {
        match *instruction {
            Instruction::Check { variable } if self.get(variable) == Value::Unset => return Err(unassigned()),
            Instruction::Repeat { target } => {
                self.fuel.refill(self.host.budget())?;
                self.stack.top.next = target;
            }
            Instruction::Branch { condition, when, target } if self.truth(self.get(condition)) == when => {
                self.stack.top.next = target;
            }
            // The other cases of it never leave the loop over quick instructions.
            Instruction::Count { .. } => return Err(Error::input("the step of range() is zero")),
            Instruction::Next { to, source, cursor, exit } => self.next(to, source, cursor, exit)?,
            Instruction::StoreGlobal { from, slot } => self.heap.assign(slot as usize, self.get(from)),
            Instruction::StoreCell { from, cell } => {
                let (value, cell) = (self.get(from), self.get(cell));
                self.heap.get_mut(cell).into_iter().for_each(|cell| *cell = Object::Cell(value));
            }
            Instruction::Append { container, item } => self.append(self.get(container), self.get(item))?,
            Instruction::Extend { container, items } if !self.drain(&[self.get(items)])? => {
                self.extend(self.get(container), self.get(items))?;
            }
            Instruction::Unpack { from, starred, ref targets } if !self.drain(&[self.get(from)])? => {
                self.unpack(self.get(from), starred, targets)?;
            }
            Instruction::SetIndex { from, container, index } => {
                self.set_index(self.get(container), self.get(index), self.get(from))?;
            }
            Instruction::SetSlice { from, container, bounds } if !self.drain(&[self.get(from)])? => {
                self.set_slice(self.get(container), bounds.map(|bound| self.get(bound)), self.get(from))?;
            }
            Instruction::Index { to, container, index } => self.subscript(self.get(container), self.get(index), to)?,
            Instruction::Builtin { builtin, to, ref arguments } => {
                self.call_builtin(builtin, &self.values(arguments), to)?
            }
            Instruction::Method { method, spread: false, to, ref arguments } => {
                self.call_method(method, self.get(arguments[0]), &self.values(&arguments[1..]), to)?;
            }
            Instruction::Method { method, to, ref arguments, .. } => {
                let spread = self.items(self.get(arguments[1]))?;
                self.call_method(method, self.get(arguments[0]), &spread, to)?;
            }
            Instruction::Call(ref call) => self.call(call)?,
            Instruction::Return { from } => self.leave(self.get(from)),
            Instruction::Yield { from } => self.yield_value(self.get(from))?,
            Instruction::Emit { points, again, ref parts } => self.emit(points, again, parts)?,
            Instruction::Fail { message: FAILED_ASSERT } if self.stack.is_main => {
                self.stack.request = Some(Request::FailedAssert);
            }
            Instruction::Fail { message } => return Err(Error::input(message)),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn next(&mut self, to: Register, source: Register, cursor: Register, exit: Address) -> Result<()> {
        let source = self.get(source);
        if let (Value::Object(generator), true) = (source, self.is_running(source)) {
            return self.resume(generator, Link::Next { generator, to, exit });
        }
        let mut place = self.integer(self.get(cursor))?;
        match self.advance(source, &mut place)? {
            Some(item) => self.set(to, item),
            None => self.stack.top.next = exit,
        }
        self.set(cursor, Value::Int(place));
        Ok(())
    }

    #[inline(never)]
    fn unpack(&mut self, iterable: Value, starred: Option<u32>, targets: &[Register]) -> Result<()> {
        if self.length(iterable).is_none() && !matches!(iterable, Value::Object(_)) {
            return Err(self.expected(&format!("{} to unpack", plural(targets.len() as u64, "item")), iterable));
        }
        // Too many items are refused without a copy of them.
        let surplus = self.length(iterable).filter(|&length| length > targets.len() && starred.is_none());
        let mut items = if surplus.is_some() { Items::new() } else { self.items(iterable)? };
        let (needed, given) = (targets.len() - usize::from(starred.is_some()), surplus.unwrap_or(items.len()));
        if given < needed || (given > needed && starred.is_none()) {
            return Err(Error::input(format!(
                "expected {} to unpack, but found {given}",
                plural(needed as u64, "item")
            )));
        }
        if let Some(place) = starred.map(|place| place as usize) {
            let rest = items.drain(place..place + given - needed).collect();
            items.insert(place, self.sequence(Kind::List, rest)?);
        }
        targets.iter().zip(items).for_each(|(&target, item)| self.set(target, item));
        Ok(())
    }
}
