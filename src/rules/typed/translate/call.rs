//! Calls of functions that are written in Python, the prelude's among them.

use ruff_python_ast::{self as ast, Expr};

use super::translator::*;
use super::value::{Argument, Arguments, Closure, Key, Stream, Value, key};
use crate::rules::typed::form::*;
use crate::rules::typed::module::Meaning;
use crate::rules::typed::syntax::{Body, parameter_names};
use crate::rules::typed::tidy::tidy;
use crate::rules::typed::types::{Kind, Missing, Type};
use crate::rules::typed::walk::Root;

/// The function calls itself, so it cannot be inlined.
fn recursive(closure: Closure<'_>) -> Key {
    key(("recursive", closure.address))
}

/// The function returns something that is not data, so it is better inlined.
fn returns_lazily(address: usize) -> Key {
    key(("lazy", address))
}

fn is_cached(closure: Closure<'_>) -> bool {
    closure.decorator.is_some_and(|name| name != "inline")
}

impl<'a> Translator<'a> {
    pub(super) fn call_node(&mut self, call: &'a ast::ExprCall) -> Step<Value<'a>> {
        let callee = match &*call.func {
            Expr::Attribute(attribute) if !self.names_library(&attribute.value) => {
                match self.value(&attribute.value)? {
                    Value::Function(closure) if attribute.attr.as_str() == "cache_clear" => {
                        let cache = self.cache_of(closure)?;
                        self.emit(Action::Change(self.global(cache), Change::Clear));
                        return Ok(Expression::none().into());
                    }
                    object => {
                        let mut object = self.data(object)?;
                        let arguments = self.after_place(&mut object, |this| this.arguments(call, false))?;
                        return self.method(object, &attribute.attr, arguments);
                    }
                }
            }
            function => self.value(function)?,
        };
        if let Value::Library(name) = callee
            && let Some(value) = self.special_form(name, call)?
        {
            return Ok(value);
        }
        let arguments =
            self.arguments(call, matches!(callee, Value::Library("split" | "min" | "max" | "gcd" | "lcm")))?;
        self.call(callee, arguments)
    }

    fn names_library(&mut self, node: &'a Expr) -> bool {
        match node {
            Expr::Name(_) => matches!(self.capture(|this| this.value(node)).1, Some(Value::Library(_))),
            Expr::Attribute(attribute) => self.names_library(&attribute.value),
            _ => false,
        }
    }

    pub(super) fn arguments(&mut self, call: &'a ast::ExprCall, any_order: bool) -> Step<Arguments<'a>> {
        let mut arguments = self.listed(&call.arguments.args, any_order && call.arguments.keywords.is_empty())?;
        self.add_keywords(call, &mut arguments)?;
        Ok(arguments)
    }

    pub(super) fn add_keywords(&mut self, call: &'a ast::ExprCall, arguments: &mut Arguments<'a>) -> Step {
        for keyword in &call.arguments.keywords {
            let Some(name) = &keyword.arg else { return self.refuse("`**` arguments are not translated") };
            let value = self.after(arguments.data_mut(), |this| this.value(&keyword.value))?;
            arguments.keywords.push((name, value));
        }
        Ok(())
    }

    pub(super) fn call(&mut self, callee: Value<'a>, mut arguments: Arguments<'a>) -> Step<Value<'a>> {
        match callee {
            Value::Function(closure) => self.call_closure(closure, arguments),
            Value::Library(name) => self.builtin(name, arguments),
            Value::Method(Some(object), name) => self.method(object, name, arguments),
            Value::Method(None, name) if let Some(Argument::One(object)) = arguments.positional.first().cloned() => {
                arguments.positional.remove(0);
                let object = self.data(object)?;
                self.method(object, name, arguments)
            }
            _ => self.refuse("what is called here is not known until it runs"),
        }
    }

    pub(super) fn prelude(&self, name: &str) -> Option<Closure<'a>> {
        match self.modules[PRELUDE].defined(name)? {
            Meaning::Function(function) => Some(Closure::of(function, PRELUDE)),
            _ => None,
        }
    }

    pub(super) fn use_library(&mut self, name: &'a str, arguments: Vec<Expression>) -> Step<Expression> {
        self.use_library_on(name, arguments.into_iter().map(Value::Data).collect())
    }

    pub(super) fn use_library_on(&mut self, name: &'a str, arguments: Vec<Value<'a>>) -> Step<Expression> {
        let value = self.builtin(name, Arguments::of(arguments))?;
        self.data(value)
    }

    pub(super) fn call_closure(&mut self, closure: Closure<'a>, arguments: Arguments<'a>) -> Step<Value<'a>> {
        let values = self.match_arguments(closure, arguments)?;
        let yields = self.webs_of(closure).yields;
        let inlines = yields
            || closure.decorator == Some("inline")
            || matches!(closure.body, Body::Expression(_))
            || self.facts.marks.contains(&returns_lazily(closure.address))
            || values.iter().any(|value| value.as_data().is_none());
        if !inlines || is_cached(closure) || self.facts.marks.contains(&recursive(closure)) {
            return self.call_function(closure, values).map(Value::Data);
        }
        let mut callers =
            std::iter::successors(Some(self.frame), |&it| (it > FILE).then(|| self.pass.frames[it].caller));
        if closure.frame != PRELUDE && callers.any(|frame| self.pass.frames[frame].function == closure.address) {
            return self.mark(recursive(closure));
        }
        let own = self.key_here((closure.address, values.iter().map(Value::key).collect::<Vec<_>>()));
        if yields {
            let values = values.into_iter().map(|value| self.pin_value(value)).collect::<Step<_>>()?;
            return Ok(Stream::Generator(closure, values, own, self.frame).into());
        }
        self.inline(closure, values, own)
    }

    fn enter(&mut self, closure: Closure<'a>, values: &[Value<'a>], yielded: Sink<'_, 'a>) -> Step {
        for (name, value) in parameter_names(closure.parameters).into_iter().zip(values) {
            self.bind(name, name.range.start(), value.clone())?;
        }
        self.run(closure.body, yielded)
    }

    /// The code of a function, up to its last `return`.
    pub(super) fn run(&mut self, body: Body<'a>, yielded: Sink<'_, 'a>) -> Step {
        match body {
            Body::Block(block) => self.statements(block, yielded).and_then(|()| self.give_back(None)),
            Body::Expression(value) => self.give_back(Some(value)),
        }
    }

    fn inline(&mut self, closure: Closure<'a>, values: Vec<Value<'a>>, own: Key) -> Step<Value<'a>> {
        let (frame, result) = (self.open_call(closure, own), self.declare_growing("result", own));
        let ended = self.labelled(&mut |this, label| {
            this.pass.frames[frame].exit = Exit::Inlined(label, this.draft.depth, result);
            this.within(frame, this.span, |this| this.enter(closure, &values, &mut |_, _| Err(Dead)))
        });
        if let Exit::Returned(value) = &self.pass.frames[frame].exit {
            return Ok(value.clone());
        }
        self.draft.notes[result].is_stable = true;
        ended.map(|()| self.variable(result).into())
    }

    /// Writes out a generator, with `body` in place of each `yield`.
    pub(super) fn expand(
        &mut self,
        closure: Closure<'a>,
        values: &[Value<'a>],
        own: Key,
        caller: usize,
        body: Sink<'_, 'a>,
    ) -> Step {
        let frame = self.open_call(closure, own);
        self.pass.frames[frame].caller = caller;
        self.any_order = false;
        self.labelled(&mut |this, label| {
            this.pass.frames[frame].exit = Exit::Generator(Action::Break(label));
            this.within(frame, this.span, |this| this.enter(closure, values, body))
        })
    }

    pub(super) fn give_back(&mut self, node: Option<&'a Expr>) -> Step {
        let exit = self.here().exit.clone();
        if let Exit::Moves = exit {
            node.map_or(Ok(()), |moves| self.return_moves(moves))?;
            return self.leave(Action::Return(Expression::none()));
        }
        let value = node.map_or(Ok(Expression::none().into()), |node| self.value(node))?;
        match exit {
            Exit::Generator(jump) => {
                self.discard(&value);
                self.leave(jump)
            }
            Exit::Inlined(label, depth, _) if depth == self.draft.depth && !self.draft.broken.contains(&label) => {
                self.here().exit = Exit::Returned(value);
                Err(Dead)
            }
            Exit::Inlined(label, _, result) => {
                let value = self.data(value)?;
                self.assign_variable(result, value)?;
                self.leave(Action::Break(label))
            }
            Exit::Function(cache) => {
                let lazy = returns_lazily(self.here().function);
                if value.as_data().is_none() && !self.facts.marks.contains(&lazy) {
                    return self.mark(lazy);
                }
                let mut value = self.data(value)?;
                if let Some((cache, key)) = cache {
                    value = self.pin(value)?;
                    self.store(self.global(cache), key, value.clone())?;
                }
                self.return_data(value)
            }
            Exit::Returned(_) | Exit::Moves => Err(Dead),
        }
    }

    fn return_data(&mut self, value: Expression) -> Step {
        let ty = self.grow(self.draft.key, &value.ty)?;
        let value = self.coerce(value, &ty)?;
        self.leave(Action::Return(value))
    }

    fn cache_of(&mut self, closure: Closure<'a>) -> Step<GlobalId> {
        let cache = self.global_named(&format!("@{}@{}", closure.name, u32::from(closure.span.start())))?;
        self.facts.globals[cache].changes = true;
        self.widen_global(cache, &Type::dictionary(Missing::Fails, Type::Unknown))?;
        Ok(cache)
    }

    /// Each run of an inner `def` makes a function with a cache of its own.
    pub(super) fn reset_cache(&mut self, closure: Closure<'a>) -> Step {
        if is_cached(closure) {
            let is_reentered = self.facts.marks.contains(&key(("reentered", self.draft.key)));
            if is_reentered || self.draft.key == key("moves") {
                return self.refuse("this cached function is defined within one that is run again before it ends");
            }
            let cache = self.cache_of(closure)?;
            self.emit(Action::Change(self.global(cache), Change::Clear));
        }
        Ok(())
    }

    fn call_function(&mut self, closure: Closure<'a>, values: Vec<Value<'a>>) -> Step<Expression> {
        let mut arguments = values.into_iter().map(|value| self.data(value)).collect::<Step<Vec<_>>>()?;
        let (own, captures) = (arguments.len(), self.captures(closure)?);
        arguments.extend(captures.iter().map(|capture| capture.1.clone()));
        let types: Vec<&Type> = arguments.iter().map(|argument| &argument.ty).collect();
        let names: Vec<&str> = captures.iter().map(|capture| capture.0.1).collect();
        let origin = key((closure.address, closure.frame, &names));
        // A recursive call widens the parameters of the running version, or the versions might never end.
        let running =
            self.pass.active.iter().find(|active| active.0 == origin && closure.frame != PRELUDE).map(|it| it.1);
        let exact = key((closure.address, self.pass.frames[closure.frame].key, &names, types));
        let instance = running.unwrap_or(exact);
        if running.is_some() {
            self.facts.have_grown |= self.facts.marks.insert(key(("reentered", instance)));
        }
        for (place, argument) in arguments.iter().enumerate() {
            self.grow(key((instance, place)), &argument.ty)?;
        }
        let function = match self.pass.instances.get(&instance) {
            Some(&function) => function,
            None => {
                self.pass.active.push((origin, instance));
                let function = self.define(closure, instance, &captures);
                self.pass.active.pop();
                function
            }
        };
        let writes = self.pass.writes[function].clone();
        for (place, argument) in arguments.iter_mut().enumerate() {
            let ty = self.fact(key((instance, place)));
            if place >= own && captures[place - own].2 {
                self.admit(argument, &ty)?;
            }
            *argument = self.coerce(argument.clone(), &ty)?;
            if writes.changed.contains_key(&Root::Variable(place)) && argument.place().is_none() {
                *argument = self.pin(argument.clone())?;
            }
        }
        let mut call = Term::Call(function, arguments).of(self.fact(instance));
        if matches!(call.ty, Type::Unknown | Type::None) {
            let never_returns = call.ty == Type::Unknown;
            self.emit(Action::Evaluate(call));
            return if never_returns { self.fail("this call does not return") } else { Ok(Expression::none()) };
        }
        if !writes.is_empty() {
            call = self.outcome_of("result", call);
        }
        Ok(call)
    }

    /// Puts something with effects in a statement of its own.
    pub(super) fn outcome_of(&mut self, name: &str, value: Expression) -> Expression {
        let result = self.temporary(name, value);
        if let Term::Variable(variable) = result.term {
            // A container needs a variable whose type can widen before it can be changed.
            self.draft.notes[variable].is_stable = !result.ty.holds_mutable();
        }
        result
    }

    fn define(&mut self, closure: Closure<'a>, instance: Key, captures: &[(Slot<'a>, Expression, bool)]) -> FunctionId {
        let names = parameter_names(closure.parameters);
        let name = closure.name.trim_start_matches(|letter| letter == '_' && closure.frame == PRELUDE);
        let span = if closure.frame == PRELUDE { self.span } else { closure.span };
        self.write_function(name, span, instance, &mut |this| {
            let all = names.iter().map(|name| name.as_str()).chain(captures.iter().map(|capture| capture.0.1));
            let parameters: Vec<_> =
                all.enumerate().map(|(place, name)| this.declare_growing(name, key((instance, place)))).collect();
            this.draft.parameters = parameters.len();
            for (&(slot, _, is_shared), &variable) in captures.iter().zip(&parameters[names.len()..]) {
                this.draft.captured.insert(slot, variable);
                this.draft.notes[variable].is_stable = !is_shared;
                let variable = &mut this.draft.variables[variable];
                (variable.is_temporary, variable.is_shared, variable.is_reference) = (false, is_shared, is_shared);
            }
            if this.webs_of(closure).yields {
                return this.list_generator(closure, instance);
            }
            let frame = this.open_call(closure, instance);
            this.within(frame, span, |this| {
                if is_cached(closure) {
                    this.look_up(closure, &parameters[..names.len()])?;
                }
                for (name, &variable) in names.iter().zip(&parameters) {
                    this.bind_parameter(name, name.range.start(), variable)?;
                }
                this.run(closure.body, &mut |_, _| Err(Dead))
            })
        })
    }

    /// The body of a recursive generator, which returns all its items at once.
    fn list_generator(&mut self, closure: Closure<'a>, instance: Key) -> Step {
        let count = parameter_names(closure.parameters).len();
        self.draft.notes[..count].iter_mut().for_each(|note| note.is_stable = true);
        let values = (0..count).map(|place| self.variable(place).into()).collect();
        let stream = Stream::Generator(closure, values, instance, self.frame).into();
        let frame = self.open_frame(key((instance, "items")), closure.frame, 0, Names::Comprehension(Vec::new()));
        let (mut block, items) = self.capture(|this| {
            this.within(frame, closure.span, |this| {
                this.site = closure.address;
                this.collect_as(stream, Kind::Iterator)
            })
        });
        if is_cached(closure) || self.surroundings().writes(&block).reaches_before(self.draft.parameters) {
            return self
                .refuse(format!("`{}` is a recursive generator that changes what its caller sees", closure.name));
        }
        self.draft.block.append(&mut block);
        self.return_data(items.ok_or(Dead)?)
    }

    /// Returns at once from a function with `@cache` that has met these arguments.
    fn look_up(&mut self, closure: Closure<'a>, parameters: &[VariableId]) -> Step {
        let cache = self.cache_of(closure)?;
        let mut fields: Vec<Expression> = parameters.iter().map(|&variable| self.variable(variable)).collect();
        let arguments = if fields.len() == 1 { fields.remove(0) } else { Expression::tuple(fields) };
        let mut table = self.global(cache);
        let arguments = self.fit_key(&mut table, arguments)?;
        let arguments = self.hold("key", key((self.draft.key, "key")), arguments)?;
        self.here().exit = Exit::Function(Some((cache, arguments.clone())));
        self.when(table.clone().contains(arguments.clone()), &mut |this| {
            let known = this.index(table.clone(), arguments.clone())?;
            this.return_data(known)
        })
    }

    /// Adds a function to the program. `work` declares its parameters and writes its body.
    pub(super) fn write_function(
        &mut self,
        name: &str,
        span: ruff_text_size::TextRange,
        own: Key,
        work: &mut dyn FnMut(&mut Self) -> Step,
    ) -> FunctionId {
        let id = self.pass.functions.len();
        self.pass.functions.push(None);
        self.pass.writes.push(self.facts.writes.get(&own).cloned().unwrap_or_default());
        self.pass.instances.insert(own, id);
        let outer = (
            std::mem::replace(&mut self.draft, Draft { id, key: own, ..Draft::default() }),
            self.pass.in_module.take(),
        );
        let (mut body, _) = self.capture(work);
        let variables = &self.draft.variables;
        let is_outside = |root| !matches!(root, Root::Variable(id) if id >= self.draft.parameters);
        let mut writes = self.surroundings().writes(&body).only(is_outside);
        writes.assigned.retain(|&root| !matches!(root, Root::Variable(id) if !variables[id].is_shared));
        writes.add(&self.pass.writes[id]);
        if writes != self.pass.writes[id] {
            self.facts.have_grown = true;
            self.facts.writes.insert(own, writes.clone());
        }
        if !self.facts.have_grown && self.pass.refusal.is_none() {
            tidy(&mut body, variables, self.surroundings());
        }
        let Draft { variables, parameters, .. } = std::mem::replace(&mut self.draft, outer.0);
        let (name, result, has_effects) = (name.to_owned(), self.fact(own), !writes.is_empty());
        self.pass.functions[id] = Some(Function { name, span, parameters, variables, result, body, has_effects });
        (self.pass.writes[id], self.pass.in_module) = (writes, outer.1);
        id
    }
}
