//! Calls and generators.

use smallvec::SmallVec;

use super::heap::{Generator, ITEM, Object};
use super::run::{Arguments, Run};
use super::stack::{Frame, Link, frame_bytes};
use crate::rules::code::{Binary, Call, Kind, Register, Value};
use crate::rules::library::{Builtin, Helper, Method, Request};
use crate::text::{plural, quoted};
use crate::theory::{Error, Result};

/// The most calls that may be under way at once.
const DEEPEST: usize = 200_000;

impl Run<'_> {
    /// Makes a call of `function` the first frame.
    #[inline]
    pub(super) fn enter(&mut self, code: u32, function: Value, arguments: &[Value]) -> Result<()> {
        self.stack.start(Frame { code, ..Frame::default() });
        self.stack.top = self.frame_of(code, function, arguments, &[])?;
        self.spend(self.stack.top.registers.len())
    }

    /// The same for an encoded position. Many rules do little more for a position than this, so the usual case
    /// skips the binding of arguments.
    #[inline]
    pub(super) fn enter_position(&mut self, index: u32, function: Value, position: &[i64], player: u8) -> Result<()> {
        let code = &*self.program.codes[index as usize];
        let player = self.program.features.partizan.then_some(Value::Int(player.into()));
        let count = position.len() + usize::from(player.is_some());
        let is_plain = self.shape.fixed && code.parameters.len() == count && code.captures.is_empty();
        if !is_plain || !self.stack.callers.is_empty() {
            let arguments = self.decode(position, self.shape.fixed)?;
            self.stack.start(Frame { code: index, ..Frame::default() });
            let keywords = player.map(|player| ("player", player));
            self.stack.top = self.frame_of(index, function, &arguments, keywords.as_slice())?;
            self.heap.keep(arguments);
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

    #[inline(always)]
    fn push(&mut self, frame: Frame) -> Result<()> {
        if self.stack.callers.len() >= DEEPEST {
            return Err(Error::input(format!("the recursion is more than {DEEPEST} calls deep"))
                .with_hint("check that it has a base case, and that every call comes nearer to it"));
        }
        self.afford(frame.registers.len(), ITEM)?;
        let caller = std::mem::replace(&mut self.stack.top, frame);
        self.stack.bytes += frame_bytes(&caller);
        self.stack.callers.push(caller);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn call(&mut self, call: &Call) -> Result<()> {
        let callee = self.get(call.callee);
        // Most calls give each parameter in its place.
        if let Some(Object::Function { code: index, values }) = self.heap.get(callee)
            && let code = &*self.program.codes[*index as usize]
            && [code.positional, code.parameters.len()] == [call.arguments.len(); 2]
            && !(call.spread || code.starred.is_some() || !call.keywords.is_empty())
        {
            let mut registers = self.stack.fresh(code);
            for (place, &from) in call.arguments.iter().enumerate() {
                registers[place] = self.get(from);
            }
            for (&register, &capture) in code.captures.iter().zip(&values[code.positional..]) {
                registers[register as usize] = capture;
            }
            return self.start(Frame { code: *index, next: 0, registers, link: Link::Host }, call.to);
        }
        self.call_slowly(callee, call)
    }

    #[inline(never)]
    fn call_slowly(&mut self, callee: Value, call: &Call) -> Result<()> {
        if let (Value::Builtin(number), false, []) = (callee, call.spread, &*call.keywords) {
            return self.call_builtin(number.builtin(), &self.values(&call.arguments), call.to);
        }
        let keywords: SmallVec<[_; 2]> = call.keywords.iter().map(|(name, from)| (&**name, self.get(*from))).collect();
        if !call.spread {
            return self.invoke(callee, &self.values(&call.arguments), &keywords, call.to);
        }
        let arguments = self.items(self.get(call.arguments[0]))?;
        self.invoke(callee, &arguments, &keywords, call.to).map(|()| self.heap.keep(arguments))
    }

    /// Calls any kind of function. Its result goes to the register `to`, now or when it returns.
    fn invoke(&mut self, callee: Value, arguments: &[Value], keywords: &[(&str, Value)], to: Register) -> Result<()> {
        match (callee, self.heap.get(callee)) {
            (_, Some(&Object::Function { code, .. })) => {
                let frame = self.frame_of(code, callee, arguments, keywords)?;
                self.start(frame, to)
            }
            (Value::Builtin(number), _) if keywords.is_empty() => self.call_builtin(number.builtin(), arguments, to),
            (Value::Builtin(number), _) => {
                let builtin = number.builtin();
                if let Builtin::Request(request) = builtin {
                    return self.request(request, arguments, keywords, to);
                }
                let slot = builtin.stand_in().and_then(|name| self.program.library_slot(name));
                let slot = slot.ok_or_else(|| Error::input(format!("{}() takes no keywords", builtin.name())))?;
                self.invoke(self.heap.globals[slot as usize], arguments, keywords, to)
            }
            (_, Some(&Object::Bound(method, this))) => {
                let arguments: Arguments = [this].iter().chain(arguments).copied().collect();
                self.invoke(Builtin::Method(method).into(), &arguments, keywords, to)
            }
            _ => Err(self.expected("a function", callee)),
        }
    }

    /// Runs a frame, or if it is a generator's keeps it for later.
    #[inline(always)]
    fn start(&mut self, frame: Frame, to: Register) -> Result<()> {
        if !self.program.codes[frame.code as usize].is_generator {
            return self.push(Frame { link: Link::Call { to }, ..frame });
        }
        let generator = Generator { code: frame.code, registers: frame.registers, ..Generator::default() };
        let generator = self.allocate(Object::Generator(Box::new(generator)))?;
        self.set(to, generator);
        Ok(())
    }

    /// Has the prelude do the work of the present instruction.
    pub(super) fn delegate(&mut self, helper: Helper, arguments: &[Value], to: Register) -> Result<()> {
        self.invoke(self.heap.globals[helper as usize], arguments, &[], to)
    }

    pub(super) fn call_builtin(&mut self, builtin: Builtin, arguments: &[Value], to: Register) -> Result<()> {
        match (builtin, arguments) {
            (Builtin::Request(request), _) => return self.request(request, arguments, &[], to),
            (Builtin::Method(method), &[this, ref rest @ ..]) => return self.call_method(method, this, rest, to),
            // These hold one item at a time.
            (Builtin::Sum, &[items, ..]) if self.is_lazy(items) => return self.delegate(Helper::Sum, arguments, to),
            (Builtin::Binary(operator @ (Binary::Min | Binary::Max)), &[items]) if self.is_lazy(items) => {
                return self.delegate(if operator == Binary::Min { Helper::Min } else { Helper::Max }, arguments, to);
            }
            _ if (builtin.consumes() || builtin == Builtin::Deque) && self.drain(arguments)? => return Ok(()),
            _ => {}
        }
        let result = self.builtin(builtin, arguments)?;
        self.set(to, result);
        Ok(())
    }

    pub(super) fn call_method(&mut self, method: Method, this: Value, arguments: &[Value], to: Register) -> Result<()> {
        match (method, arguments) {
            (Method::GetItem, &[index]) => return self.subscript(this, index, to),
            // A generator may look at the container that takes its items.
            (Method::Extend | Method::Update | Method::IsDisjoint, &[items]) if self.is_running(items) => {
                let helper = match method {
                    Method::Extend => Helper::Extend,
                    Method::Update => Helper::Update,
                    _ => Helper::IsDisjoint,
                };
                return self.delegate(helper, &[this, items], to);
            }
            _ if method.consumes() && self.drain(arguments)? => return Ok(()),
            _ => {}
        }
        let result = self.method(method, this, arguments)?;
        self.set(to, result);
        Ok(())
    }

    /// Leaves a request for the loop that runs `main`.
    pub(super) fn request(
        &mut self,
        request: Request,
        arguments: &[Value],
        keywords: &[(&str, Value)],
        to: Register,
    ) -> Result<()> {
        let (name, signature) = (|| Builtin::Request(request).name(), request.signature());
        if !self.stack.is_main {
            return Err(Error::input(format!("only `main` may call {}()", name()))
                .with_hint("read and print in `main`, and hand the rule its data with `constants(NAME=value)`"));
        }
        let (names, bound) = (signature.names, &mut self.stack.arguments);
        let refuse = |what: String| {
            Err(Error::input(format!("{}() {what}", name())).with_hint(format!("it takes {}", names.join(", "))))
        };
        bound.clear();
        if signature.is_starred {
            bound.resize(names.len(), Value::Unset);
        } else if arguments.len() > names.len() {
            return refuse(format!("was given {}", plural(arguments.len() as u64, "argument")));
        }
        bound.extend_from_slice(arguments);
        bound.resize(bound.len().max(names.len()), Value::Unset);
        for &(keyword, value) in keywords {
            match names.iter().position(|&name| name == keyword) {
                Some(place) if bound[place] == Value::Unset => bound[place] = value,
                Some(_) => return refuse(format!("was given {} twice", quoted(keyword))),
                None => return refuse(format!("has no parameter {}", quoted(keyword))),
            }
        }
        if let Some(place) = bound[..signature.required].iter().position(|value| matches!(value, Value::Unset)) {
            return refuse(format!("was not given {}", quoted(names[place])));
        }
        (self.stack.request, self.stack.result) = (Some(request), to);
        Ok(())
    }

    /// Binds arguments to the parameters of `index`, which is the code of `callee` or its emitting variant.
    pub(super) fn frame_of(
        &mut self,
        index: u32,
        callee: Value,
        arguments: &[Value],
        keywords: &[(&str, Value)],
    ) -> Result<Frame> {
        let code = &*self.program.codes[index as usize];
        let name = || if code.is_library { code.name.trim_start_matches('_') } else { &code.name };
        let mut registers = self.stack.fresh(code);
        let (positional, surplus) = arguments.split_at(arguments.len().min(code.positional));
        registers[..positional.len()].copy_from_slice(positional);
        if code.starred.is_some() {
            registers[code.parameters.len()] = self.sequence_of(Kind::Tuple, surplus)?;
        } else if !surplus.is_empty() {
            let takes = plural(code.positional as u64, "argument");
            return Err(Error::input(format!("{}() takes {takes}, but was given {}", name(), arguments.len())));
        }
        for &(keyword, value) in keywords {
            match code.parameters.iter().position(|parameter| parameter == keyword) {
                Some(place) if registers[place] == Value::Unset => registers[place] = value,
                Some(_) => return Err(Error::input(format!("{}() was given {} twice", name(), quoted(keyword)))),
                None => return Err(Error::input(format!("{}() has no parameter {}", name(), quoted(keyword)))),
            }
        }
        if let Some(Object::Function { values, .. }) = self.heap.get(callee) {
            let (defaults, captures) = values.split_at(code.parameters.len());
            for place in positional.len()..defaults.len() {
                if registers[place] == Value::Unset {
                    registers[place] = defaults[place];
                }
                if registers[place] == Value::Unset {
                    return Err(Error::input(format!(
                        "{}() was not given {}",
                        name(),
                        quoted(&code.parameters[place])
                    )));
                }
            }
            for (&register, &capture) in code.captures.iter().zip(captures) {
                registers[register as usize] = capture;
            }
        }
        Ok(Frame { code: index, next: 0, registers, link: Link::Host })
    }

    #[inline]
    fn generator(&mut self, place: usize) -> &mut Generator {
        match &mut self.heap[place] {
            Object::Generator(generator) => generator,
            _ => unreachable!("a link names a generator"),
        }
    }

    #[inline]
    pub(super) fn resume(&mut self, place: usize, link: Link) -> Result<()> {
        let generator = self.generator(place);
        if generator.is_lent {
            return Err(Error::input("another generator has stopped within a `yield from` of this one")
                .with_hint("there, write `for item in items: yield item`, which leaves it open"));
        }
        if generator.registers.is_empty() {
            return Err(Error::input("the generator is already running"));
        }
        let registers = std::mem::take(&mut generator.registers);
        let frame = Frame { code: generator.code, next: generator.resume, registers, link };
        self.push(frame)
    }

    /// If one of `values` is an unfinished generator, runs it to its end and then the present instruction again.
    #[inline]
    pub(super) fn drain(&mut self, values: &[Value]) -> Result<bool> {
        for &value in values {
            if let (Value::Object(generator), Some(Object::Generator(inner))) = (value, self.heap.get(value))
                && !inner.finished
            {
                return self.resume(generator, Link::Drain { generator }).map(|()| true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn yield_value(&mut self, value: Value) -> Result<()> {
        match self.stack.top.link {
            Link::Drain { generator } => {
                self.reserve(2, ITEM)?;
                self.generator(generator).ready.push_back(value);
            }
            Link::Next { generator, to, .. } => {
                let frame = self.stack.pop();
                let generator = self.generator(generator);
                (generator.registers, generator.resume) = (frame.registers, frame.next);
                self.set(to, value);
            }
            Link::Host | Link::Call { .. } => unreachable!("a generator is only ever resumed"),
        }
        Ok(())
    }

    /// Returns from a frame other than the first.
    #[inline(always)]
    pub(super) fn leave(&mut self, value: Value) {
        let frame = self.stack.pop();
        self.stack.recycle(frame.registers);
        match frame.link {
            Link::Host => {}
            Link::Call { to } => self.set(to, value),
            Link::Next { generator, exit, .. } => {
                let generator = self.generator(generator);
                (generator.finished, generator.result) = (true, Some(value));
                self.stack.top.next = exit;
            }
            Link::Drain { generator } => {
                self.generator(generator).finished = true;
                self.stack.top.next -= 1;
            }
        }
    }
}
