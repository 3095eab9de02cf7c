//! Gives the arguments of a call to the parameters of a function.

use ruff_python_ast::{Expr, ParameterWithDefault};
use ruff_text_size::Ranged;

use super::translator::*;
use super::value::{Argument, Arguments, Closure, Value};
use crate::rules::typed::form::*;
use crate::rules::typed::types::Kind;

const MISMATCH: &str = "a function is given too many or too few arguments";

impl<'a> Translator<'a> {
    /// One value for each parameter, in the order of `parameter_names`.
    pub(super) fn match_arguments(
        &mut self,
        closure: Closure<'a>,
        mut arguments: Arguments<'a>,
    ) -> Step<Vec<Value<'a>>> {
        let mut values = self.match_positional(closure, &mut arguments, false)?;
        for parameter in closure.parameters.iter().flat_map(|parameters| &parameters.kwonlyargs) {
            values.push(self.keyword_or_default(closure, parameter, &mut arguments, false)?);
        }
        match arguments.keywords.first() {
            Some((name, _)) => self.refuse(format!("the argument `{name}` is not translated")),
            None => Ok(values),
        }
    }

    /// The values of the positional parameters and of the starred one. A state has no mutable part.
    pub(super) fn match_positional(
        &mut self,
        closure: Closure<'a>,
        arguments: &mut Arguments<'a>,
        is_state: bool,
    ) -> Step<Vec<Value<'a>>> {
        let named: Vec<_> = closure.parameters.iter().flat_map(|it| it.posonlyargs.iter().chain(&it.args)).collect();
        let is_starred = closure.parameters.is_some_and(|parameters| parameters.vararg.is_some());
        if closure.parameters.is_some_and(|parameters| parameters.kwarg.is_some()) {
            return self.refuse("`**` parameters are not translated");
        }
        let (mut rest, mut values) = (std::mem::take(&mut arguments.positional), Vec::new());
        while let Some(Argument::One(value)) = rest.first().filter(|_| values.len() < named.len()) {
            values.push(value.clone());
            rest.remove(0);
        }
        let open = &named[values.len()..];
        if rest.is_empty() || open.is_empty() && is_starred {
            for parameter in open {
                values.push(self.keyword_or_default(closure, parameter, arguments, is_state)?);
            }
            values.extend(if is_starred { Some(self.pack(rest)?.into()) } else { None });
            return Ok(values);
        }
        if rest.iter().all(|argument| matches!(argument, Argument::One(_))) {
            return self.fail(MISMATCH);
        }
        let items = match &rest[..] {
            [Argument::Spread(items)] => items.clone(),
            _ => self.pack(rest)?,
        };
        let items = self.at_hand(items)?;
        let is_given =
            |parameter: &ParameterWithDefault| arguments.keywords.iter().any(|it| it.0 == parameter.name().as_str());
        let most = open.iter().take_while(|parameter| !is_given(parameter)).count();
        let least = open[..most].iter().filter(|parameter| parameter.default.is_none()).count();
        let length =
            |comparison, count: usize| items.clone().length().compare(comparison, Expression::integer(count as i64));
        let is_wrong = match (is_starred, least == most) {
            (true, _) => length(Comparison::Less, least),
            (false, true) => length(Comparison::NotEqual, least),
            (false, false) => length(Comparison::Less, least).or(length(Comparison::Greater, most)),
        };
        self.fail_if(is_wrong, MISMATCH)?;
        for (place, parameter) in open.iter().enumerate() {
            let is_there = if (least..most).contains(&place) {
                length(Comparison::Greater, place)
            } else {
                Expression::truth(place < least)
            };
            let value = self.choose(is_there, &mut |this, is_there| match is_there {
                true => this.index(items.clone(), Expression::integer(place as i64)),
                false => this.keyword_or_default(closure, parameter, arguments, is_state).and_then(|it| this.data(it)),
            })?;
            values.push(value.into());
        }
        if is_starred {
            let rest = items.slice(Some(Expression::integer(most as i64)), None);
            values.push(self.collect_as(rest.into(), Kind::Frozen)?.into());
        }
        Ok(values)
    }

    pub(super) fn keyword_or_default(
        &mut self,
        closure: Closure<'a>,
        parameter: &'a ParameterWithDefault,
        arguments: &mut Arguments<'a>,
        is_state: bool,
    ) -> Step<Value<'a>> {
        match (arguments.take(parameter.name()), &parameter.default) {
            (Some(value), _) => Ok(value),
            (None, Some(default)) => self.default(closure, default, is_state),
            (None, None) => self.fail(MISMATCH),
        }
    }

    /// Python computes a default once, at the `def`. It is computed at each call here, so it must come out the same.
    fn default(&mut self, closure: Closure<'a>, default: &'a Expr, is_state: bool) -> Step<Value<'a>> {
        self.within(closure.frame, default.range(), |this| {
            let first = this.draft.variables.len();
            let (mut block, value) = this.capture(|this| this.value(default));
            let may_change = |data: &Expression| match data.term {
                Term::Variable(variable) => variable < first && !this.is_stable(data),
                Term::Global(global) => {
                    this.modules[FILE].assigned_later.contains(this.facts.globals[global].name.as_str())
                }
                _ => false,
            };
            let data = value.as_ref().and_then(Value::as_data);
            let is_new = data.is_some_and(|data| data.ty.holds_mutable() && data.place().is_none() && !is_state);
            if is_new || data.is_some_and(|data| data.any(&may_change)) || !this.is_harmless(&block, first) {
                return this.refuse("this default may change between calls: make it a variable of the module");
            }
            this.draft.block.append(&mut block);
            value.ok_or(Dead)
        })
    }
}
