//! Runs register code.

use super::heap::{Items, Object};
use super::run::Run;
use super::stack::Link;
use crate::rules::code::{Address, Binary, Instruction, Kind, Register, Unary, Value};
use crate::text::{plural, quoted};
use crate::theory::{Error, Result};

fn unassigned() -> Error {
    Error::input("this variable has no value yet")
        .with_hint("assign it on every path to here; to change a variable of the file, declare it `global`")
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

    #[inline]
    pub(super) fn values(&self, registers: &[Register]) -> Items {
        let mut values = Items::with_capacity(registers.len());
        registers.iter().for_each(|&register| values.push(self.get(register)));
        values
    }

    /// Runs the first frame until it returns.
    pub(super) fn finish(&mut self) -> Result<Value> {
        loop {
            match self.integer_instructions() {
                Instruction::Return { from } if self.stack.callers.is_empty() => return Ok(self.get(*from)),
                instruction => drop(self.execute(instruction)?),
            }
        }
    }

    /// Runs one instruction of the first frame for native code, with any calls that it makes. Gives the next.
    #[cfg(feature = "native")]
    #[inline]
    pub(super) fn step(&mut self, address: Address) -> Result<Address> {
        let instruction = &self.program.codes[self.stack.top.code as usize].instructions[address as usize];
        loop {
            self.stack.top.next = address + 1;
            let mut complete = self.execute(instruction)?;
            while !self.stack.callers.is_empty() {
                let inner = self.integer_instructions();
                complete = self.execute(inner)?;
            }
            if complete {
                return Ok(self.stack.top.next);
            }
        }
    }

    /// Runs one instruction of any kind. It gives `false` if the caller's instruction has to run again.
    fn execute(&mut self, instruction: &Instruction) -> Result<bool> {
        // Between instructions every object in use is in a register.
        if self.heap.bytes > self.heap.threshold {
            let work = self.heap.collect(self.stack.roots(), self.room.saturating_sub(self.stack.bytes));
            self.spend(work)?;
        }
        let (to, value) = match *instruction {
            Instruction::Move { to, from } => (to, self.get(from)),
            Instruction::Unary { operator, to, from } => (to, self.unary(operator, self.get(from))?),
            Instruction::Binary { operator, in_place, to, left, right } => {
                if in_place && operator == Binary::Add && self.drain(&[self.get(right)])? {
                    return Ok(true);
                }
                (to, self.binary(operator, in_place, self.get(left), self.get(right))?)
            }
            Instruction::Contains { to, item, container } => {
                if self.drain(&[self.get(container)])? {
                    return Ok(true);
                }
                (to, self.contains(self.get(container), self.get(item))?.into())
            }
            Instruction::Pick { to, index, ref table } => {
                (to, Value::Int(table[self.integer(self.get(index))? as usize]))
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
            Instruction::Build { kind, to, ref items } => (to, self.sequence(kind, self.values(items))?),
            Instruction::Index { to, container, index } => (to, self.index(self.get(container), self.get(index))?),
            Instruction::Slice { to, container, bounds } => {
                (to, self.slice(self.get(container), bounds.map(|bound| self.get(bound)))?)
            }
            Instruction::Function { to, code, ref values } => {
                (to, self.allocate(Object::Function { code, values: self.values(values) })?)
            }
            Instruction::Builtin { builtin, to, ref arguments } => {
                let arguments = self.values(arguments);
                if builtin.consumes() && self.drain(&arguments)? {
                    return Ok(true);
                }
                (to, self.builtin(builtin, &arguments)?)
            }
            Instruction::Method { method, spread, to, ref arguments } => {
                let this = self.get(arguments[0]);
                let arguments = if spread { self.items(self.get(arguments[1]))? } else { self.values(&arguments[1..]) };
                if method.consumes() && self.drain(&arguments)? {
                    return Ok(true);
                }
                (to, self.method(method, this, &arguments)?)
            }
            Instruction::Return { from } => return Ok(self.leave(self.get(from))),
            _ => return self.act(instruction).map(|()| true),
        };
        self.set(to, value);
        Ok(true)
    }

    /// Runs an instruction that has no single result.
    #[inline]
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
            // The other cases of it never leave the loop over integer instructions.
            Instruction::Count { .. } => return Err(Error::input("the step of range() is zero")),
            Instruction::Next { to, source, cursor, exit } => self.next(to, source, cursor, exit)?,
            Instruction::StoreGlobal { from, slot } => self.heap.globals[slot as usize] = self.get(from),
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
            Instruction::Call(ref call) => self.call(call)?,
            Instruction::Yield { from } => self.yield_value(self.get(from))?,
            Instruction::Emit { points, again, ref parts } => self.emit(points, again, parts)?,
            Instruction::Fail { message } => return Err(Error::input(message)),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn next(&mut self, to: Register, source: Register, cursor: Register, exit: Address) -> Result<()> {
        let (source, place) = (self.get(source), self.integer(self.get(cursor))? as usize);
        let (item, after) = match (source, self.heap.get_mut(source)) {
            (_, Some(Object::Sequence(kind, items))) => {
                let (kind, item) = (*kind, items.get(place).copied());
                (item.map(|item| self.item(kind, item)).transpose()?, place as u64 + 1)
            }
            (_, Some(Object::Range(range))) => ((place < range.length).then(|| range.at(place)), place as u64 + 1),
            (_, Some(Object::Set { table, .. } | Object::Dict { table, .. })) => {
                // The upper half of the cursor remembers the size.
                let (size, start) = (table.len() as u64 + 1, place & 0xFFFF_FFFF);
                if place != 0 && place as u64 >> 32 != size {
                    return Err(
                        Error::input("this changed its size during the loop").with_hint("loop over `list(...)` of it")
                    );
                }
                let (item, after) =
                    table.next(start).map_or((None, table.slots.len()), |(slot, after)| (Some(slot.key), after));
                self.spend(after.saturating_sub(start))?;
                (item, size << 32 | after as u64)
            }
            (Value::Object(generator), Some(Object::Generator(inner))) => match inner.ready.pop_front() {
                None if !inner.finished => return self.resume(generator, Link::Next { generator, to, exit }),
                item => (item, 0),
            },
            _ => return Err(self.not_iterable(source)),
        };
        match item {
            Some(item) => self.set(to, item),
            None => self.stack.top.next = exit,
        }
        self.set(cursor, Value::Int(after as i64));
        Ok(())
    }

    fn unpack(&mut self, iterable: Value, starred: Option<u32>, targets: &[Register]) -> Result<()> {
        if self.length(iterable).is_none() && !matches!(iterable, Value::Object(_)) {
            return Err(self.expected(&format!("{} to unpack", plural(targets.len() as u64, "item")), iterable));
        }
        let mut items = self.items(iterable)?;
        let (needed, given) = (targets.len() - usize::from(starred.is_some()), items.len());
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

impl<'a> Run<'a> {
    /// The hot loop: runs instructions on integers, and gives the first that needs anything else.
    #[inline]
    fn integer_instructions(&mut self) -> &'a Instruction {
        let frame = &mut self.stack.top;
        let instructions = &self.program.codes[frame.code as usize].instructions[..];
        let (registers, mut next, mut fuel) = (&mut frame.registers[..], frame.next as usize, self.fuel.left.get());
        macro_rules! integer {
            ($register:expr, $instruction:expr) => {
                if let Value::Int(integer) = registers[$register as usize] { integer } else { break $instruction }
            };
        }
        let other = loop {
            let instruction = &instructions[next];
            next += 1;
            match *instruction {
                Instruction::Move { to, from } => registers[to as usize] = registers[from as usize],
                Instruction::Binary { operator, to, left, right, .. } => {
                    let result = operator.apply(integer!(left, instruction), integer!(right, instruction));
                    let Some(result) = result else { break instruction };
                    registers[to as usize] = Value::Int(result);
                }
                Instruction::Unary { operator, to, from } if operator != Unary::IsPrime => {
                    let Some(result) = operator.apply(integer!(from, instruction)) else { break instruction };
                    registers[to as usize] = Value::Int(result);
                }
                Instruction::Jump { target } => next = target as usize,
                Instruction::Repeat { target } if fuel > 0 => {
                    fuel -= (next - target as usize) as i64;
                    next = target as usize;
                }
                Instruction::Branch { condition, when, target } => {
                    if (integer!(condition, instruction) != 0) == when {
                        next = target as usize;
                    }
                }
                Instruction::Count { to, counter, stop, step, exit } => {
                    let (value, stop) = (integer!(counter, instruction), integer!(stop, instruction));
                    match integer!(step, instruction) {
                        0 => break instruction,
                        step if (step > 0 && value < stop) || (step < 0 && value > stop) => {
                            registers[to as usize] = Value::Int(value);
                            registers[counter as usize] = Value::Int(value.saturating_add(step));
                        }
                        _ => next = exit as usize,
                    }
                }
                _ => break instruction,
            }
        };
        frame.next = next as Address;
        self.fuel.left.set(fuel);
        other
    }
}
