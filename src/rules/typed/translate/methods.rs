//! The methods of the built-in types. Those that are not here are in the prelude, under names such as `_list_pop`.

use super::translator::*;
use super::value::{Argument, Arguments, Stream, Value, View};
use crate::rules::typed::form::*;
use crate::rules::typed::types::{Kind, Missing, Type};

impl<'a> Translator<'a> {
    pub(super) fn method(
        &mut self,
        object: Expression,
        name: &'a str,
        mut arguments: Arguments<'a>,
    ) -> Step<Value<'a>> {
        if let "bit_length" | "bit_count" = name {
            let operator = if name == "bit_length" { Unary::BitLength } else { Unary::BitCount };
            return Ok(self.integer(object.into())?.unary(operator, Type::Int).into());
        }
        let is_letter = object.ty == Type::Char;
        if let Some(closure) = self.prelude(&format!("_char_{name}")).filter(|_| is_letter) {
            return self.call_closure(closure, Arguments::of([object.into()]));
        }
        let object = self.container(object.into())?;
        if let Some(values) = arguments.simple()
            && let Some(value) = self.simple_method(object.clone(), name, &values)?
        {
            return Ok(value);
        }
        let classes: &[&str] = match object.ty {
            Type::Text if name == "format" => return self.format_method(object, arguments).map(Value::Data),
            Type::Text => &["str"],
            Type::Tuple(_) | Type::Sequence(..) => &["list"],
            Type::Set(..) => &["set"],
            Type::Dict(Missing::Zero, ..) => &["counter", "dict"],
            Type::Dict(..) => &["dict"],
            _ => &[],
        };
        let Some(closure) = classes.iter().find_map(|class| self.prelude(&format!("_{class}_{name}"))) else {
            return self.refuse(format!(
                "the method `{name}` of {} is not translated, or not with these arguments",
                object.ty
            ));
        };
        arguments.positional.insert(0, Argument::One(object.into()));
        self.call_closure(closure, arguments)
    }

    fn change(&mut self, object: Expression, change: impl FnOnce(&mut Self, &mut Expression) -> Step<Change>) -> Step {
        let mut container = self.changeable(object.into())?;
        let change = change(self, &mut container)?;
        self.emit(Action::Change(container, change));
        Ok(())
    }

    fn simple_method(&mut self, object: Expression, name: &str, values: &[Value<'a>]) -> Step<Option<Value<'a>>> {
        use Type::{Dict, Sequence, Set, Text};
        let combination = match name {
            "union" => Some(Binary::Or),
            "intersection" => Some(Binary::And),
            "difference" => Some(Binary::Subtract),
            "symmetric_difference" => Some(Binary::Xor),
            _ => None,
        };
        let view = [("keys", View::Keys), ("values", View::Values), ("items", View::Items)]
            .into_iter()
            .find(|it| it.0 == name);
        let ty = object.ty.clone();
        match (&ty, name, values) {
            (Sequence(..), "append", [item]) | (Set(..), "add", [item]) => {
                let container = self.changeable(object.into())?;
                self.push(container, item.clone())?;
            }
            (Sequence(..), "extend", [_]) | (Set(..), "update", _) => {
                let container = self.changeable(object.into())?;
                values.iter().try_for_each(|items| self.extend(container.clone(), items.clone()))?;
            }
            (Sequence(..), "insert", [index, item]) => self.change(object, |this, list| {
                Ok(Change::Insert(this.integer(index.clone())?, this.fit_item(list, item.clone())?))
            })?,
            (Sequence(..), "sort", []) => {
                self.change(object, |this, list| this.require_order(&list.ty).map(|()| Change::Sort))?
            }
            (Sequence(..), "reverse", []) => self.change(object, |_, _| Ok(Change::Reverse))?,
            (_, "clear", []) => self.change(object, |_, _| Ok(Change::Clear))?,
            (Set(..), "discard", [item]) => {
                self.change(object, |this, set| Ok(Change::Remove(this.fit_item(set, item.clone())?)))?
            }
            (Sequence(..) | Set(..), "copy", []) => return Ok(Some(object.copied(ty).into())),
            (Set(..), _, _) if let Some(operator) = combination => {
                let mut all = if values.is_empty() { object.copied(ty) } else { object };
                for other in values {
                    let other = match other {
                        Value::Data(set @ Expression { ty: Set(..), .. }) => set.clone(),
                        _ => self.after(vec![&mut all], |this| this.collect_set(other.clone(), Kind::Mutable))?,
                    };
                    all = self.combine(operator, all, other)?;
                }
                return Ok(Some(all.into()));
            }
            (Dict(..), _, []) if let Some((_, view)) = view => {
                return Ok(Some(Stream::View(self.pin(object)?, view).into()));
            }
            (Text, "join", [items]) => return Ok(Some(self.join_texts(object, items.clone())?.into())),
            _ => return Ok(None),
        }
        Ok(Some(Expression::none().into()))
    }
}
