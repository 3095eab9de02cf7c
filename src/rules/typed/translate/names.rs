//! Frames, and what a name means in one.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use ruff_python_ast::Expr;
use ruff_text_size::{Ranged, TextSize};

use super::translator::*;
use super::value::{Closure, Key, Value, key};
use crate::rules::typed::form::*;
use crate::rules::typed::module::Meaning;
use crate::rules::typed::syntax::FreeNames;
use crate::rules::typed::types::{Kind, Type};
use crate::rules::typed::webs::{Web, Webs};

impl<'a> Translator<'a> {
    pub(super) fn webs_of(&mut self, closure: Closure<'a>) -> Rc<Webs<'a>> {
        let new = || Rc::new(Webs::new(closure.parameters, closure.body, &HashSet::new()));
        self.webs.entry(closure.address).or_insert_with(new).clone()
    }

    pub(super) fn open_frame(&mut self, key: Key, parent: usize, function: usize, names: Names<'a>) -> usize {
        let is_library = self.pass.frames.get(parent).is_none_or(|around| around.is_library);
        let (caller, owner, exit) = (self.frame, self.draft.id, Exit::Function(None));
        self.pass.frames.push(Frame {
            key,
            parent,
            caller,
            function,
            owner,
            is_library,
            names,
            loops: Vec::new(),
            exit,
        });
        self.pass.frames.len() - 1
    }

    pub(super) fn open_call(&mut self, closure: Closure<'a>, key: Key) -> usize {
        let names = Names::Function(self.webs_of(closure));
        self.open_frame(key, closure.frame, closure.address, names)
    }

    /// The slot of a name that is written at `place`, or the module that it belongs to.
    fn resolve(&self, mut frame: usize, name: &'a str, place: TextSize) -> Result<Slot<'a>, usize> {
        while frame > FILE {
            match &self.pass.frames[frame].names {
                Names::Comprehension(names) if names.iter().any(|own| own.0 == name) => return Ok((frame, name, 0)),
                Names::Comprehension(_) => {}
                Names::Function(webs) if webs.globals.contains(name) => return Err(FILE),
                Names::Function(webs) if webs.locals.contains(name) => {
                    return Ok((frame, name, webs.find(name, place).unwrap_or(usize::MAX)));
                }
                Names::Function(_) => {}
            }
            frame = self.pass.frames[frame].parent;
        }
        Err(frame)
    }

    fn web(&self, (frame, _, web): Slot<'a>) -> Option<Web> {
        match &self.pass.frames[frame].names {
            Names::Function(webs) => webs.webs.get(web).copied(),
            Names::Comprehension(_) => None,
        }
    }

    fn slot_key(&self, (frame, name, web): Slot<'a>) -> Key {
        key((self.pass.frames[frame].key, name, web))
    }

    /// The variable of a slot that is assigned in several places, or of one that this function has captured.
    fn slot_variable(&mut self, slot: Slot<'a>) -> Option<VariableId> {
        if self.pass.frames[slot.0].owner != self.draft.id {
            return self.draft.captured.get(&slot).copied();
        }
        let web = self.web(slot).filter(|web| !web.is_fixed)?;
        if let Some(Value::Data(Expression { term: Term::Variable(variable), .. })) = self.pass.bindings.get(&slot) {
            return Some(*variable);
        }
        let variable = self.declare_growing(slot.1, self.slot_key(slot));
        self.settle_in(slot, web, variable);
        Some(variable)
    }

    fn settle_in(&mut self, slot: Slot<'a>, web: Web, variable: VariableId) {
        let is_library = self.pass.frames[slot.0].is_library;
        self.draft.variables[variable].is_temporary = is_library;
        self.draft.variables[variable].may_be_unset = web.may_be_unset && !is_library;
        self.draft.notes[variable].is_stable = false;
        self.draft.notes[variable].home = Some((slot.0, Some(web.extent).filter(|_| !web.may_be_unset && !is_library)));
        self.pass.bindings.insert(slot, self.variable(variable).into());
    }

    /// What a slot holds, if it has been assigned.
    pub(super) fn read_slot(&mut self, slot: Slot<'a>) -> Step<Option<Value<'a>>> {
        if let Some(variable) = self.slot_variable(slot) {
            return Ok(Some(self.variable(variable)).filter(|value| value.ty != Type::Unknown).map(Value::Data));
        }
        let is_own = self.pass.frames[slot.0].owner == self.draft.id;
        Ok(match self.pass.bindings.get(&slot).cloned() {
            Some(Value::Data(Expression { term: Term::Variable(variable), .. })) if is_own => {
                Some(self.variable(variable).into())
            }
            found @ Some(Value::Function(_) | Value::Library(_)) => found,
            found if is_own => found,
            None | Some(Value::Data(_)) => None,
            Some(_) => {
                return self.refuse(format!("`{}` is lazy, and an inner function uses it: make it a list", slot.1));
            }
        })
    }

    pub(super) fn read_name(&mut self, name: &'a str, place: TextSize) -> Step<Value<'a>> {
        match self.resolve(self.frame, name, place) {
            Ok(slot) => self.read_slot(slot)?.map_or_else(|| self.fail(&format!("`{name}` has no value")), Ok),
            Err(module) => self.read_module(module, name),
        }
    }

    pub(super) fn read_module(&mut self, module: usize, name: &'a str) -> Step<Value<'a>> {
        match self.modules[module].meaning(name) {
            Meaning::Function(function) if module == FILE || name.starts_with('_') => {
                Ok(Value::Function(Closure::of(function, module)))
            }
            Meaning::Function(_) => self.library(name),
            Meaning::Library(name) => self.library(name),
            Meaning::Alias(value) => self.within(module, value.range(), |this| this.value(value)),
            Meaning::Ambiguous => self.refuse(format!("`{name}` is defined more than once, or under a condition")),
            Meaning::Variable => {
                let global = self.global_named(name)?;
                match self.global(global) {
                    Expression { ty: Type::Unknown, .. } => self.fail(&format!("`{name}` has no value")),
                    value => Ok(value.into()),
                }
            }
        }
    }

    pub(super) fn global_named(&mut self, name: &str) -> Step<GlobalId> {
        if let Some(known) = self.facts.globals.iter().position(|global| global.name == name) {
            return Ok(known);
        }
        let ty = match self.constants {
            Constants::Known(type_of) if !name.starts_with('@') => type_of(name),
            _ => Some(Type::Unknown),
        };
        let Some(ty) = ty else { return self.refuse(format!("the value of `{name}` has no one type")) };
        let (is_set, changes) =
            (self.modules[FILE].set_later.contains(name), self.modules[FILE].assigned_later.contains(name));
        self.facts.globals.push(Global { name: name.to_owned(), ty, is_set, changes });
        self.facts.have_grown = true;
        Ok(self.facts.globals.len() - 1)
    }

    pub(super) fn widen_global(&mut self, global: GlobalId, ty: &Type) -> Step {
        let known = self.facts.globals[global].ty.clone();
        self.facts.globals[global].ty = self.join(&known, ty)?;
        self.facts.have_grown |= self.facts.globals[global].ty != known;
        Ok(())
    }

    pub(super) fn assign_global(&mut self, global: GlobalId, value: Expression) -> Step {
        if value.ty.any(&|inner| matches!(inner, Type::Sequence(Kind::Iterator, _))) {
            return self.refuse("a variable of the module holds an iterator: make it a list");
        }
        self.widen_global(global, &value.ty)?;
        let target = self.global(global);
        let value = self.coerce(value, &target.ty)?;
        self.emit(Action::Assign(target, value));
        Ok(())
    }

    pub(super) fn bind(&mut self, name: &'a str, place: TextSize, value: Value<'a>) -> Step {
        let slot = match self.resolve(self.frame, name, place) {
            Ok(slot) => slot,
            Err(_) => return self.bind_global(name, value),
        };
        let is_library = self.pass.frames[slot.0].is_library;
        let is_used_once = match &self.pass.frames[slot.0].names {
            Names::Comprehension(names) => names.contains(&(name, true)),
            Names::Function(_) => self.web(slot).is_some_and(|web| web.is_used_once),
        };
        if value.is_iterator() && !is_library && !is_used_once {
            return self.refuse(format!("`{name}` is an iterator that may be read more than once: make it a list"));
        }
        if let Some(variable) = self.slot_variable(slot) {
            let value = self.data(value)?;
            return self.assign_variable(variable, value);
        }
        let Value::Data(data) = value else {
            self.pass.bindings.insert(slot, value);
            return Ok(());
        };
        let held = match data.term {
            Term::Variable(variable)
                if self.is_stable(&data) && (is_library || self.draft.variables[variable].is_temporary) =>
            {
                data
            }
            _ if is_library && self.is_stable(&data) => data,
            _ => self.hold(name, key((self.slot_key(slot), &data.ty)), data)?,
        };
        if let Term::Variable(variable) = held.term {
            self.draft.notes[variable].is_fresh = false;
            let variable = &mut self.draft.variables[variable];
            if variable.is_temporary {
                (variable.name, variable.is_temporary) = (name.to_owned(), is_library);
            }
        }
        self.pass.bindings.insert(slot, held.into());
        Ok(())
    }

    /// Binds a parameter of the function that is being written to its variable.
    pub(super) fn bind_parameter(&mut self, name: &'a str, place: TextSize, variable: VariableId) -> Step {
        let Ok(slot) = self.resolve(self.frame, name, place) else { return Ok(()) };
        let ty = self.draft.variables[variable].ty.clone();
        self.draft.notes[variable].is_stable = true;
        match self.web(slot) {
            Some(web) if !web.is_fixed && !ty.holds_mutable() && self.grow(self.slot_key(slot), &ty)? == ty => {
                self.draft.notes[variable].key = Some(self.slot_key(slot));
                self.settle_in(slot, web, variable);
            }
            _ => self.bind(name, place, self.variable(variable).into())?,
        }
        self.draft.variables[variable].is_temporary = false;
        Ok(())
    }

    fn bind_global(&mut self, name: &'a str, value: Value<'a>) -> Step {
        let mut value = self.data(value)?;
        if self.pass.in_module == Some(false) && self.modules[FILE].set_later.contains(name) {
            self.pass.skipped.push(name);
            return Ok(());
        }
        if let (Constants::Translated(settings), Some(_)) = (&self.constants, self.pass.in_module)
            && let Some(setting) = settings.iter().find(|setting| setting.0 == name)
        {
            value = self.setting(setting.1, &value.ty)?;
        }
        let global = self.global_named(name)?;
        self.assign_global(global, value)
    }

    /// A value from `--set`, as the kind of container that the file has in its place.
    pub(super) fn setting(&mut self, literal: &'a Expr, replaced: &Type) -> Step<Expression> {
        let value = self.within(PRELUDE, self.span, |this| this.expression(literal))?;
        let constructor = match replaced {
            Type::Tuple(_) | Type::Sequence(Kind::Frozen, _) => "tuple",
            Type::Sequence(..) => "list",
            Type::Set(Kind::Frozen, _) => "frozenset",
            Type::Set(..) => "set",
            _ => return Ok(value),
        };
        let items = if value.ty.is_scalar() { Expression::tuple(vec![value]) } else { value };
        self.use_library(constructor, vec![items])
    }

    /// The variables of the functions around `closure` that it uses, each with whether it assigns it.
    pub(super) fn captures(&mut self, closure: Closure<'a>) -> Step<Vec<(Slot<'a>, Expression, bool)>> {
        let (mut captures, mut seen, mut shared) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        let mut queue = Vec::from_iter((closure.frame > FILE).then_some(closure));
        while let Some(inner) = queue.pop() {
            let free = FreeNames::of_function(inner.parameters, inner.body);
            for &name in free.names.union(&free.shared) {
                let Ok(slot) = self.resolve(inner.frame, name, inner.span.start()) else { continue };
                shared.extend(free.shared.contains(name).then_some(slot));
                if !seen.insert(slot) {
                    continue;
                }
                match self.read_slot(slot)? {
                    Some(Value::Function(other)) => queue.push(other),
                    Some(Value::Data(data)) => captures.push((slot, data)),
                    None if free.shared.contains(name) => {
                        return self.refuse(format!("`{name}` has no value yet when `{}` is called", closure.name));
                    }
                    _ => {}
                }
            }
        }
        Ok(captures.into_iter().map(|(slot, data)| (slot, data, shared.contains(&slot))).collect())
    }
}
